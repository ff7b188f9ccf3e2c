import datetime
import io
import struct
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Border, Side

from tests.formats.asking import chosen, notes
from visualizer.base.messages import InputError
from visualizer.formats.reader import Ambiguous, read_bytes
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


def changed(change):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Data=[[1, 2], [3, 4]])))
    change(book["Data"])
    book.save(file := io.BytesIO())
    return file.getvalue()


def rewritten(data, *replacements):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            text = old.read(name).decode()
            for before, after in replacements:
                text = text.replace(before, after)
            new.writestr(name, text)
    return file.getvalue()


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (lambda sheet: setattr(sheet.row_dimensions[2], "hidden", True), "hidden"),
        (lambda sheet: setattr(sheet.column_dimensions["B"], "hidden", True), "hidden"),
        (lambda sheet: setattr(sheet["A1"], "border", Border(right=Side("thick"))), "thick borders"),
        (lambda sheet: setattr(sheet.column_dimensions["F"], "hidden", True), None),
        (lambda sheet: setattr(sheet["A1"], "border", Border(right=Side("thin"))), None),
    ],
)
def test_what_the_values_do_not_show_is_noted(change, note):
    reading = read(changed(change))
    assert reading.case.plain() == [[1, 2], [3, 4]]
    assert note in notes(reading) if note else not reading.notes


def test_a_formula_stored_as_0_counts_only_if_it_was_computed():
    data = rewritten(workbook(Data=[[1, "=A1-1"]]), ("<v />", "<v>0</v>"), ("<v></v>", "<v>0</v>"))
    with pytest.raises(InputError, match="formula in cell B1"):
        read(data)
    computed = read(rewritten(data, ('fullCalcOnLoad="1"', "")))
    assert computed.case.plain() == [[1, 0]]
    assert "Every formula gives 0" in notes(computed)
    assert read(rewritten(data, ("<v>0</v>", "<v>7</v>"))).case.plain() == [[1, 7]]


def test_noise_from_arithmetic_is_no_fraction():
    data = rewritten(workbook(Data=[[77, 88]]), (">77<", ">28.999999999999996<"), (">88<", ">5.55e-17<"))
    assert read(data).case.plain() == [[29, 0]]


@pytest.mark.parametrize("form", ["yyyy-mm-dd", "[h]:mm:ss", "h:mm"])
@pytest.mark.parametrize("value", [-1e18, 1e300, -9e10, 9e10, -8e5, 4e6])
def test_a_wild_date_or_duration(form, value, capfd):
    def change(sheet):
        sheet["B2"], sheet["B2"].number_format = 123, form

    try:
        outcome = read(rewritten(changed(change), (">123<", f">{value}<"))).case.plain()
    except InputError as error:
        assert "B2" in str(error) or "Row 2" in str(error)
    else:
        assert outcome == [[1, 2], [3, value]]
    assert not capfd.readouterr().err


def test_a_second_block_on_a_sheet():
    with pytest.raises(Ambiguous, match="row 5: A second block") as question:
        read(workbook(Data={"A1": 1, "A2": 2, "A5": 3}))
    assert chosen(question.value) == [[[1], [2]], [[3]], [[1], [2], [3]]]


def scattered(data):
    """The sample with its second and third sectors swapped, and its table of sectors saying so."""
    sectors = [data[start : start + 512] for start in range(0, len(data), 512)]
    sectors[2:4], sectors[9] = sectors[3:1:-1], struct.pack("<3I", 2, 3, 1) + sectors[9][12:]
    return b"".join(sectors)


@pytest.mark.parametrize("saved", [bytes, scattered])
def test_an_xls_workbook(saved):
    with pytest.raises(Ambiguous) as question:
        read(saved((Path(__file__).parent / "samples" / "sheets.xls").read_bytes()))
    plain, marked, *faulty = question.value.choices
    assert (plain.read().case.plain(), plain.read().notes) == ([[7, -1], [-20, 4]], ())
    assert "hidden" in notes(marked.read()) and "thick borders" in notes(marked.read())
    for choice, cause in zip(faulty, ("formula in cell C1", "C1 shows an error", "C1 holds"), strict=True):
        with pytest.raises(InputError, match=cause):
            choice.read()


def ods(rows):
    spaces = {name: name for name in ("office", "table", "style", "text")} | {"fo": "xsl-fo-compatible"}
    names = " ".join(f'xmlns:{a}="urn:oasis:names:tc:opendocument:xmlns:{b}:1.0"' for a, b in spaces.items())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {names}><office:automatic-styles><style:style style:name="wall">'
            '<style:table-cell-properties fo:border-left="2.5pt solid #000000"/></style:style>'
            '</office:automatic-styles><office:body><office:spreadsheet><table:table table:name="Data">'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_row(cell="", row="", more=""):
    five = f'<table:table-cell office:value-type="float" office:value="5" {cell}/>'
    return f"<table:table-row {row}>{five}{more}</table:table-row>"


def test_an_ods_workbook():
    twice = 'table:number-columns-repeated="2"'
    plain = read(ods(ods_row(twice)))
    assert (plain.case.plain(), plain.notes) == ([[5, 5]], ())
    marked = read(ods(ods_row('table:style-name="wall"') + ods_row(row='table:visibility="collapse"')))
    assert marked.case.plain() == [[5], [5]]
    assert "hidden" in notes(marked) and "thick borders" in notes(marked)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ods_row(more='<table:table-cell table:formula="of:=1+1"/>'), "formula in cell B1"),
        (ods_row('table:number-columns-repeated="9000"', 'table:number-rows-repeated="9000"'), "9000 × 9000"),
    ],
)
def test_a_bad_ods_workbook(rows, cause):
    with pytest.raises(InputError, match=cause):
        read(ods(rows))
