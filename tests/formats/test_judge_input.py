import pytest

from tests.formats.asking import chosen, notes, plain, read, refusal


@pytest.mark.parametrize(
    ("text", "problem", "expected"),
    [
        ("2 3\n1 2 3\n4 5 6", "dungeon", [[1, 2, 3], [4, 5, 6]]),
        ("2\n1 2\n3 4", "dungeon", [[1, 2], [3, 4]]),
        ("2 1\n5\n6", "dungeon", [[5], [6]]),
        ("2 2\n1,2\n3,4", "dungeon", [[1, 2], [3, 4]]),
        ("2 3\n131\n151", "min-path-sum", [[1, 3, 1], [1, 5, 1]]),
        ("2\n10\n200", "min-path-sum", [[2], [10], [200]]),
        ("2\n10\n-5", "dungeon", [[2], [10], [-5]]),
        ("1\n2 3\n1 2 3\n4 5 6", "dungeon", [[1, 2, 3], [4, 5, 6]]),
        ("1\n2\n.#\n..", "unique-paths", [[0, 1], [0, 0]]),
        ("2\n3\n1 2 3\n4 5 6", "dungeon", [[1, 2, 3], [4, 5, 6]]),
        ("2 3\n1 2 3 4 5 6", "dungeon", [[1, 2, 3], [4, 5, 6]]),
        ("2,3\n1,2,3\n4,5,6", "dungeon", [[1, 2, 3], [4, 5, 6]]),
        ("2,3\n1 2 3\n4 5 6", "dungeon", [[1, 2, 3], [4, 5, 6]]),
        ("1, 3\n1 2 3", "dungeon", [[1, 2, 3]]),
        ("2x3\n1 2 3\n4 5 6", "dungeon", [[1, 2, 3], [4, 5, 6]]),
        ("2 3\n\n\n1 2 3\n4 5 6", "dungeon", [[1, 2, 3], [4, 5, 6]]),
        ("2 2 0 1 0 0", "unique-paths", [[0, 1], [0, 0]]),
        ("2 3 ..# ...", "unique-paths", [[0, 0, 1], [0, 0, 0]]),
        ("1,2,3,4", "dungeon", [[1, 2, 3, 4]]),
        ("2, 1", "unique-paths", [[0], [0]]),
        ("1 × 2", "unique-paths", [[0, 0]]),
        ("1x2", "unique-paths", [[0, 0]]),
        ("3 2\n1 2\n3 4", "dungeon", [[3, 2], [1, 2], [3, 4]]),
        ("2 2\nE1\n1S", "max-score", ["E1", "1S"]),
        ("2 2\n0 1\n0 0", "unique-paths", [[0, 1], [0, 0]]),
        ("2\n01\n00", "unique-paths", [[0, 1], [0, 0]]),
        ("Example\nInput:\n2\n.*\n..\n\nOutput:\n1", "unique-paths", [[0, 1], [0, 0]]),
        ("Sample Input 1Copy\nCopy\n1 2\n.#\nSample Output 1Copy\nCopy\n0", "unique-paths", [[0, 1]]),
        ("Input: m = 1, n = 2\nOutput: 1", "unique-paths", [[0, 0]]),
        ("n =\n2\nm =\n1", "unique-paths", [[0, 0]]),
        ("2\n1", "unique-paths", [[0], [0]]),
    ],
)
def test_judge_input(text, problem, expected):
    assert plain(text, problem) == expected


@pytest.mark.parametrize(
    "text",
    [
        "9 2 3 4 5\n",
        "9\n2 3\n4 5",
        "9\n\n\n2 3\n4 5",
        "[9, 2, 3, 4, 5]",
        "N A B P Q\n9 2 3 4 5",
        "A,B,N,Q,P\n2,3,9,5,4",
        "N=9, A=2, B=3, P=4, Q=5",
        '{"q": 5, "p": 4, "b": 3, "a": 2, "n": 9}',
        "N\t9\nA\t2\nB\t3\nP\t4\nQ\t5",
        "入力\nN A B P Q\n出力\n答えを出力せよ。\n入力例 1\nCopy\n9 2 3 4 5\n出力例 1\nCopy\n12345",
    ],
)
def test_a_game(text):
    assert plain(text, "sugoroku") == [9, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("text", "problem", "cause"),
    [
        ("3 3\n1 2 3\n4 5 6", "dungeon", "nor the size of the 2 × 3 grid"),
        ("3 3\n...\n...", "unique-paths", "nor the size of the 2 × 3 grid"),
        ("2 3\n1 2 3\n4 5", "dungeon", "Line 3: Row 1 has 2"),
        ("m = 9999, n = 9999", "unique-paths", "4,000,000 cells"),
        ("m = 0, n = 2", "unique-paths", "at least one row"),
        ("m = 2.5, n = 2", "unique-paths", "whole"),
        ("9 2 3 4 5 6", "sugoroku", "N A B P Q, but there are 6"),
        ("9 9 3 4 5", "sugoroku", "A must be below"),
        ("9 2 3 4 S", "sugoroku", "“S” is not a number"),
    ],
)
def test_bad_judge_input(text, problem, cause):
    assert cause in str(refusal(text, problem))


def test_sizes_alone_are_noted():
    assert "size of a grid" in notes(read("3 7", "unique-paths"))


def test_a_size_line_that_could_be_a_row():
    question = refusal("2 2\n5 6\n7 8")
    assert chosen(question) == [[[5, 6], [7, 8]], [[2, 2], [5, 6], [7, 8]]]
    assert plain("5 6\n7 8") == chosen(question)[0]
    assert plain("2, 2,\n5, 6,\n7, 8,") == chosen(question)[1]


@pytest.mark.parametrize(
    ("text", "grid", "run"),
    [
        ("2 2 5 -6 7 8", [[5, -6], [7, 8]], [[2, 2, 5, -6, 7, 8]]),
        ("2\t2\t5\t-6\t7\t8", [[5, -6], [7, 8]], [[2, 2, 5, -6, 7, 8]]),
        ("2,2,5,-6,7,8", [[5, -6], [7, 8]], [[2, 2, 5, -6, 7, 8]]),
        ("3 1 2 3 4 5 6 7 8 9", [[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[3, 1, 2, 3, 4, 5, 6, 7, 8, 9]]),
        ("2\n2\n5\n6\n7\n8", [[5, 6], [7, 8]], [[2], [2], [5], [6], [7], [8]]),
        ("2 5 6 7 8", [[5, 6], [7, 8]], [[2, 5, 6, 7, 8]]),
        ("1 2 3 8 0 -4 6 6 1", [[8, 0, -4], [6, 6, 1]], [[1, 2, 3, 8, 0, -4, 6, 6, 1]]),
        ("1 2 5 6 7 8\r\n", [[5, 6], [7, 8]], [[1, 2, 5, 6, 7, 8]]),
        ("2\n10\n20", [[1, 0], [2, 0]], [[2], [10], [20]]),
        ("1\n2\n13\n24", [[1, 3], [2, 4]], [[1], [2], [13], [24]]),
    ],
)
def test_a_sized_grid_that_could_be_one_row_or_column(text, grid, run):
    assert chosen(refusal(text)) == [grid, run]


@pytest.mark.parametrize(
    ("text", "grids"),
    [
        ("2 1 2 7 8 2 1 5 6", [[[7, 8]], [[5], [6]]]),
        ("2 2 9 8 7 6 2 0 1 2 3", [[[9, 8], [7, 6]], [[0, 1], [2, 3]]]),
    ],
)
def test_each_case_of_a_line_is_offered(text, grids):
    assert chosen(refusal(text)) == [*grids, [[*map(int, text.split())]]]


@pytest.mark.parametrize("text", ["1 2 3 8 0 4 6 6", "1 2 3 8 0 4 6 6 1 1", "2 1 2 7 8 2 1 5", "1 5", "1"])
def test_a_row_that_no_count_and_size_fit_is_a_row(text):
    assert plain(text) == [[*map(int, text.split())]]


@pytest.mark.parametrize("text", ["1 2 3 0 0 1 0 0 0", "1 2 3 ..# ..."])
def test_a_counted_grid_that_can_be_no_row_is_read_with_a_note(text):
    assert plain(text, "unique-paths") == [[0, 0, 1], [0, 0, 0]]
    assert "count of test cases" in notes(read(text, "unique-paths"))


def test_the_advice_settles_a_row_or_column():
    assert plain("[2 2 5 -6 7 8]") == [[2, 2, 5, -6, 7, 8]]
    assert plain("2,\n10,\n20,") == [[2], [10], [20]]
    assert plain("2\n1 0\n2 0") == [[1, 0], [2, 0]]


def test_one_question_may_lead_to_another():
    question = refusal("2 2\n5 6.000\n7 8")
    with pytest.raises(type(question)) as second:
        question.choices[0].read()
    assert chosen(second.value)[0] == [[5, 6000], [7, 8]]
