import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.asking import plain, read, refusal
from visualizer.base.messages import InputError, say
from visualizer.formats.parsing.cells import read_cell
from visualizer.formats.parsing.printed_cells import table_of_tokens
from visualizer.formats.parsing.text import MOST_BYTES
from visualizer.formats.reader import Ambiguous, read_block, read_bytes, read_file, read_stream
from visualizer.formats.result import query_for, result_json
from visualizer.solver.catalogue import GRID_PROBLEMS, PROBLEMS

DUNGEON, MAX_SCORE = PROBLEMS["dungeon"], PROBLEMS["max-score"]


@pytest.mark.parametrize(
    ("text", "current", "found"),
    [
        ("dungeon = [[1,2]]", "min-path-sum", "dungeon"),
        ("dungeon: List[List[int]] = [[1,0]]", "unique-paths", "dungeon"),
        ("obstacleGrid = [[0,1]]", "dungeon", "unique-paths"),
        ("grid = [[0,1]]", "min-path-sum", "min-path-sum"),
        ("board = [[1,2],[3,4]]", "min-path-sum", "min-path-sum"),
        ('board = ["X1","1X"]', "dungeon", "max-score"),
        ("E1\n1S", "sugoroku", "max-score"),
        ("2 2\n..\n#.", "max-score", "unique-paths"),
        ("010\n000", "dungeon", "unique-paths"),
        ("X1\n1X", "max-score", "max-score"),
        ("m = 3, n = 7", "dungeon", "unique-paths"),
        ("9 2 3 4 5", "dungeon", "sugoroku"),
        ("9,2,3,4,5", "dungeon", "dungeon"),
        ("3 9 3 4 5", "dungeon", "dungeon"),
        ("1,2\n3,4", "sugoroku", "dungeon"),
        ("[[1,2,3]]", "sugoroku", "dungeon"),
        ("[[-1],[2]]", "unique-paths", "dungeon"),
        ("[[1,2],[3,4]]", "max-score", "dungeon"),
        ("0 5\n0 0", "unique-paths", "dungeon"),
    ],
)
def test_the_window_moves_to_the_problem_that_the_text_shows(text, current, found):
    assert read(text, current, may_switch=True).case.problem.name == found


@pytest.mark.parametrize(
    ("text", "current"), [("9 9 3 4 5", "sugoroku"), ("9 2 3 4", "sugoroku"), ("123\n456", "max-score")]
)
def test_a_slip_does_not_move_the_window(text, current):
    assert "dungeon" not in str(refusal(text, current, may_switch=True))


@pytest.mark.parametrize(
    ("text", "current", "found"),
    [
        ("E1\n1S", "dungeon", "max-score"),
        ("..\n#.", "min-path-sum", "unique-paths"),
        ("m = 3, n = 7", "sugoroku", "unique-paths"),
        ("[[-1,2],[3,4]]", "unique-paths", "dungeon"),
        ("[[-1,2],[3,4]]", "sugoroku", "dungeon"),
    ],
)
def test_the_command_line_says_what_the_text_looks_like(text, current, found):
    assert f"looks like input for {found}" in str(refusal(text, current))


def test_a_name_or_five_numbers_are_no_reason_to_refuse():
    assert plain("dungeon = [[1,2]]", "min-path-sum") == [[1, 2]]
    assert plain("9 2 3 4 5") == [[9, 2, 3, 4, 5]]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Höhle", "utf-8"),
        ("Höhle", "utf-8-sig"),
        ("Höhle", "utf-16"),
        ("Höhle", "utf-32-le"),
        ("Höhle", "cp1252"),
        ("洞窟の地図", "shift_jis"),
        ("洞穴地图", "gbk"),
    ],
)
def test_encodings(title, encoding):
    data = f"{title}\r\n1;-2\r\n3;4\r\n".encode(encoding)
    assert read_stream(io.BytesIO(data), DUNGEON).case.plain() == [[1, -2], [3, 4]]


@pytest.mark.parametrize("encoding", ["gbk", "cp932"])
@pytest.mark.parametrize("text", ["8 －3\n2 6", "8，-3\n2,6", "8 -3\n2　6", "８　－３\n2 6"])
def test_a_few_full_width_signs(text, encoding):
    assert read_bytes(text.encode(encoding), DUNGEON).case.plain() == [[8, -3], [2, 6]]


@pytest.mark.parametrize("garbled", ["８,３".encode("cp932"), "８,３".encode("gbk")])
def test_a_garbled_row_is_no_title(garbled):
    with pytest.raises(InputError, match="Save the file as UTF-8"):
        read(garbled.decode("cp1252") + "\n2,6")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_our_own_result_opens_however_large_its_tables(problem, tmp_path):
    given = {"max-score": "E1\n1S", "sugoroku": "9 2 3 4 5"}.get(problem, "0,1\n0,0")
    case = read(given, problem).case
    text = "".join(result_json(query_for(case), True)).replace('"table": ', '"table": ' + " " * MOST_BYTES)
    path = tmp_path / "result.json"
    path.write_text(text)
    assert read_file(path, case.problem).case == case
    assert read(text, problem).case == case
    with path.open("rb") as stream:
        assert read_stream(stream, case.problem).case == case


def test_a_result_whose_input_is_past_the_limit_is_refused():
    text = '{"problem": "dungeon", "method": "x", "input": [[1]' + " " * MOST_BYTES + '], "table": []}'
    assert "64,000,000 bytes" in str(refusal(text))


def test_files_that_cannot_be_read_are_named(tmp_path):
    for path, cause in ((tmp_path / "gone.csv", "no file"), (tmp_path, "folder")):
        with pytest.raises(InputError, match=cause) as caught:
            read_file(path, DUNGEON)
        assert str(path) in str(caught.value)


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(2 * MOST_BYTES)
    with pytest.raises(InputError, match="64,000,000 bytes"):
        read_file(path, DUNGEON)
    with path.open("rb") as stream:
        with pytest.raises(InputError, match="64,000,000 bytes"):
            read_stream(stream, DUNGEON)
        assert stream.tell() == MOST_BYTES + 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: "1\n" * 10_001,
        lambda: "1\n" * 100_000,
        lambda: "1," * 10_001,
        lambda: "[" + "[1]," * 10_001 + "]",
        lambda: ("1," * 2001 + "\n") * 2000,
    ],
)
def test_a_grid_past_the_limit_is_refused(make):
    assert "10,000 a side and 4,000,000 cells" in str(refusal(make()))


def test_the_longest_sides_are_read():
    assert read("Title\n" + "-1\n" * 10_000).case.shape == (10_000, 1)
    assert read("[[" + "-1," * 10_000 + "]]").case.shape == (1, 10_000)


def test_reading_reports_progress_and_can_be_cancelled():
    class Cancelled(Exception):
        pass

    def cancel_halfway(fraction):
        if fraction > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        read(("1," * 400 + "\n") * 400, progress=cancel_halfway)


@pytest.mark.parametrize(
    ("text", "problem", "values"),
    [
        ("-5\r\n", "dungeon", [[-5]]),
        ("1,000\r\n", "dungeon", [[1000]]),
        ("1\t2\r\n3\t4\r\n", "dungeon", [[1, 2], [3, 4]]),
        ("1\n5\n", "dungeon", [[1], [5]]),
        ("x", "max-score", [[MAX_SCORE.wall]]),
        ("S\t3\nX\tE", "max-score", [[0, 3], [MAX_SCORE.wall, 0]]),
        (".#", "unique-paths", [[0, 1]]),
    ],
)
def test_a_block(text, problem, values):
    assert read_block(text, PROBLEMS[problem]).tolist() == values


@pytest.mark.parametrize(
    "text",
    [
        "[[1,2]]",
        "1 3\n1 2 3",
        "2 2\n1 2\n3 4",
        "E1\n1S",
        "..\n.#",
        "m = 2, n = 2",
        "9 2 3 4 5",
        "1\t2\n\n\n3\t4",
        "2 2 5 6 7 8",
    ],
)
def test_a_whole_input_is_no_block(text):
    assert read_block(text, DUNGEON) is None


def test_a_bad_block_names_the_place():
    with pytest.raises(InputError, match=r"Line 2, cell \(1, 0\)"):
        read_block("1\t2\n12\t4", MAX_SCORE)
    with pytest.raises(InputError, match="12 is past the limit"):
        read_block("12", MAX_SCORE)


@pytest.mark.parametrize(
    ("text", "problem", "value"),
    [
        (" −１２ ", "dungeon", -12),
        ("1,200", "dungeon", 1200),
        ("1.2e1", "dungeon", 12),
        ("x", "max-score", MAX_SCORE.wall),
        ("#", "unique-paths", 1),
        ("1", "unique-paths", 1),
        (".", "unique-paths", 0),
    ],
)
def test_a_typed_cell(text, problem, value):
    assert read_cell(text, PROBLEMS[problem]) == value


@pytest.mark.parametrize(
    ("text", "problem", "cause"),
    [
        ("", "dungeon", "empty"),
        ("x", "dungeon", "not a number"),
        ("1.000", "dungeon", "1 or 1000"),
        ("-1", "max-score", "from 0 to 9"),
        ("s", "max-score", "E belongs"),
        ("2", "unique-paths", "neither"),
    ],
)
def test_a_bad_typed_cell(text, problem, cause):
    with pytest.raises(InputError, match=cause):
        read_cell(text, PROBLEMS[problem])


PIECES = [
    *"[]{}()\"',;|\t\n .#*-ESXx012",
    *(
        "\n",
        ",",
        "[[",
        "]]",
        "],[",
        "1.000",
        "1,000",
        "1e9",
        "(K)",
        "2 2\n",
        "//",
        "/*",
        "```\n",
        "\\",
        "٣",
        "\0",
    ),
    *("Input:", "Output:", "m=", "n=", "dungeon =", "Level", "vec!", '{"problem":', '"input":', '"dungeon",'),
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30)
problems = st.sampled_from(list(PROBLEMS.values()))


def follow(read_it, depth=0):
    """Every way through the questions ends in a valid case or a short message."""
    try:
        case = read_it().case
    except Ambiguous as question:
        assert question.choices and depth < 5
        for choice in question.choices:
            assert say(choice.label)
            follow(choice.read, depth + 1)
    except InputError as error:
        assert 0 < len(str(error)) < 400
    else:
        assert case.problem.case_of(case.plain()) == case


@settings(max_examples=400)
@given(texts.map(str.encode) | st.binary(max_size=40), problems, st.booleans())
def test_any_bytes_give_a_case_or_a_message(data, problem, may_switch):
    follow(lambda: read_bytes(data, problem, may_switch=may_switch))


@settings(max_examples=200)
@given(texts, st.sampled_from(GRID_PROBLEMS))
def test_any_text_gives_cells_or_a_message(text, problem):
    with suppress(InputError):
        value = read_cell(text, problem)
        assert value in problem.values or value == problem.wall
    with suppress(InputError):
        block = read_block(text, problem)
        assert block is None or all(v in problem.values or v == problem.wall for v in block.ravel().tolist())
    with suppress(InputError):
        assert all(isinstance(token, str) for row in table_of_tokens(text) for token in row)
