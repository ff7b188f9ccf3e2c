import datetime
import io
import zipfile

import openpyxl
import pytest

from tests.formats.asking import chosen, notes
from visualizer.formats.reader import Ambiguous, read_bytes
from visualizer.messages import InputError
from visualizer.solver.catalogue import PROBLEMS


def workbook(**sheets):
    """Each sheet is a list of rows, or values by address."""
    book = openpyxl.Workbook()
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        if isinstance(content, dict):
            for address, value in content.items():
                sheet[address] = value
        else:
            for row in content:
                sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read(data, problem="dungeon"):
    return read_bytes(data, PROBLEMS[problem])


def test_a_sheet_with_a_title_and_margins():
    reading = read(workbook(Cave=[[], ["My\ncave"], [None, 7, "−1"], [], [None, -20.0, "1,200"]]))
    assert reading.case.plain() == [[7, -1], [-20, 1200]]
    assert "My cave" in notes(reading)


@pytest.mark.parametrize(
    ("rows", "problem", "expected"),
    [
        ([["E", 7], ["x", "S"]], "max-score", ["E7", "XS"]),
        ([["E7"], [12], ["XS"]], "max-score", ["E7", "12", "XS"]),
        ([[0, "#"], [0, 0]], "unique-paths", [[0, 1], [0, 0]]),
        ([list("NABPQ"), [9, 2, 3, 4, 5]], "sugoroku", [9, 2, 3, 4, 5]),
        ([[None, 0, 1], [0, 5, 6], [1, 7, 8]], "dungeon", [[5, 6], [7, 8]]),
        ([[1], [5]], "dungeon", [[1], [5]]),
    ],
)
def test_each_problem(rows, problem, expected):
    assert read(workbook(Data=rows), problem).case.plain() == expected


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (None, "cell D4: The cell is empty"),
        ("oops", "cell D4: “oops”"),
        (1.125, "cell D4: Values are whole"),
        (True, "cell D4: “True”"),
        (datetime.date(2020, 1, 31), "cell D4: “2020-01-31”"),
        ("=C3+1", "formula in cell D4"),
    ],
)
def test_a_bad_cell_is_named_by_its_address(value, cause):
    with pytest.raises(InputError, match=cause):
        read(workbook(Data={"C3": 1, "D3": 2, "C4": 3, "D4": value}))


def test_a_column_of_errors_is_not_dropped():
    with pytest.raises(InputError, match="B1"):
        read(workbook(Data=[[1, "#DIV/0!"], [2, "#DIV/0!"]]))


def test_several_grids_are_offered_by_name():
    with pytest.raises(Ambiguous, match="“Easy”, “Hard”") as question:
        read(workbook(Easy=[[1]], Hard=[[-9]]))
    assert chosen(question.value) == [[[1]], [[-9]]]


def test_a_sheet_of_words_is_skipped():
    reading = read(workbook(About=[["For lesson two"]], Grid=[[1, 2]]))
    assert reading.case.plain() == [[1, 2]]
    assert "About" in notes(reading)


def test_two_far_cells_are_refused_before_the_sheet_is_loaded():
    with pytest.raises(InputError, match="1048576 × 16384"):
        read(workbook(Data={"A1": 1, "XFD1048576": 2}))


def test_the_unpacked_size_is_limited():
    file = io.BytesIO(workbook(Data=[[1]]))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("padding", "")
        archive.getinfo("padding").file_size = 513_000_000
    with pytest.raises(InputError, match="512 MB"):
        read(file.getvalue())


def test_an_empty_workbook():
    with pytest.raises(InputError, match="empty"):
        read(workbook())


def test_a_damaged_workbook_gives_its_grid_or_a_message():
    data = workbook(Data=[[1, 2]])
    outcomes = set()
    for position in range(4, len(data), 23):
        for damaged in (data[:position], data[:position] + b"\xff" + data[position + 1 :]):
            try:
                outcomes.add(str(read(damaged).case.plain()))
            except InputError:
                outcomes.add("refused")
    assert outcomes == {"[[1, 2]]", "refused"}


def test_a_bad_sheet_does_not_block_a_good_one():
    with pytest.raises(Ambiguous) as question:
        read(workbook(Grid=[[1]], Working=[["#REF!"]]))
    assert question.value.choices[0].read().case.plain() == [[1]]
    with pytest.raises(InputError, match="“Working”: Cell A1"):
        question.value.choices[1].read()
