from contextlib import suppress

import pytest

from tests.formats.asking import chosen, plain, refusal
from visualizer.base.messages import InputError

GRID = [[7, -1, 0], [-20, 4, 9]]
BOARD = ["E70", "X2S"]


@pytest.mark.parametrize(
    "text",
    [
        "[[7,-1,0],[-20,4,9]]",
        "Example 2:\n\nInput: dungeon = [[7,-1,0],[-20,4,9]] Output: 1\nExplanation: go [[0,0],[0,1]].",
        "**Input:** grid = \\[\\[7,-1,0\\],\\[-20,4,9\\]\\]\n**Output:** 1",
        "Case 1\ngrid =\n[[7,-1,0],[-20,4,9]]\nStdout\n[[1,1,1],[1,1,1]]\nOutput\n3\nExpected\n1",
        "输入：dungeon = 【【７，－１，０】，【−20，4，9】】\n输出：1",
        "You get an m x n grid[i][j], with i in [0, m).\nInput: grid = [[7,-1,0],[-20,4,9]]\n"
        "Output: 1\nConstraints:\n-1000 <= grid[i][j]",
        "int a[2][3] = { {7, -1, 0}, /* top {1,2} */ {-20, 4, 9} };",
        "int main() {\n  vector<vector<int>> g{{7,-1,0},{-20,4,9}};\n  cout << max(f(g), dp[0][0]);\n}",
        "auto g = {vector<long long>{7LL, -1LL, 0LL}, vector<long long>{-20, 4, 9}};",
        "int[][] g = new int[][] { new int[]{7,-1,0}, new int[]{-20,4,9} };",
        "new int[,] {{7,-1,0},{-20,4,9}}",
        "List.of(new ArrayList<>(Arrays.asList(7,-1,0)), new ArrayList<>(Arrays.asList(-20,4,9)))",
        "val g = arrayOf(intArrayOf(7,-1,0), intArrayOf(-20,4,9))",
        "g := [][]int{[]int{7,-1,0}, []int{-20,4,9}}",
        "assert_eq!(solve(vec![vec![7,-1,0], vec![-20,4,9]]), 1);",
        "grid: list[list[int]] = [\n  [7, -1, 0],  # row 0\n  # [1, 1, 1],\n  [-20, 4, 9],\n]",
        "dp = [[0] * n for _ in range(m)]\nprint(solve([[7,-1,0],[-20,4,9]]))",
        "const g = [\n  [7, -1, 0], // [the top]\n  [-20, 4, 9]\n];",
        "((7, -1, 0), (-20, 4, 9))",
        "[(7, -1, 0), (-20, 4, 9)]",
        "array([[  7,  -1,   0],\n       [-20,   4,   9]], dtype=int32)",
        "[array([7, -1, 0]), array([-20, 4, 9])]",
        "[[  7.  -1.\n    0.]\n [-20.   4.   9.]]",
        "[[np.int64(7), np.int64(-1), np.int64(0)], [np.int64(-20), np.int64(4), np.int64(9)]]",
        "[7, -1, 0]\n[-20, 4, 9]\n",
        "[7, -1, 0],\n[-20, 4, 9]",
        "A = [7 -1 0; -20 4 9];",
        "[7, -1, 0;\n -20, 4, 9]",
        '{"name": "cave (2)", "grid": [["7", "-1", "0"], [-2e1, 4.0, 9]]}',
        "[[7 (K),-1,0],[-20,4,9 (P)]]",
        "Here it is:\n```python\n[[7,-1,0],[-20,4,9]]\n```\nGood luck (really)!",
        "[ [ \x1b[33m7\x1b[39m, -1, 0 ], [ -20, 4, 9 ] ]",
        "a = [[7,-1,0],[-20,4,9]]\nassert a == [[7, -1, 0], [-20, 4, 9]]",
    ],
)
def test_a_grid_in_any_language(text):
    assert plain(text) == GRID


@pytest.mark.parametrize(
    "text",
    [
        '["E70","X2S"]',
        "board = ['e70', 'x2s']\n[7, 1]",
        "Input: board = [“E70”,“X2S”]\nOutput: [9,1]",
        '"[\\"E70\\",\\"X2S\\"]"',
        'vector<string> b = {"E70", "X2S"};',
        'Arrays.asList("E70", "X2S")',
        'vec!["E70".to_string(), "X2S".to_string()]',
        'vec![String::from("E70"), String::from("X2S")]',
        "[E70, X2S]",
        "{{'E','7','0'},{'X','2','S'}}",
        "['E', '7', '0']\n['X', '2', 'S']",
        "[[E, 7, 0], [X, 2, S]]",
        '["E 7 0", "X 2 S"]',
        '"E70","X2S"',
        '"E70",\n"X2S"',
    ],
)
def test_a_board_in_any_language(text):
    assert plain(text, "max-score") == BOARD


@pytest.mark.parametrize(
    "text", ['["..#", "#.."]', '["001", "100"]', "[['.','.','#'], ['#','.','.']]", "[[0,0,1],[1,0,0]]"]
)
def test_walls_in_a_literal(text):
    assert plain(text, "unique-paths") == [[0, 0, 1], [1, 0, 0]]


@pytest.mark.parametrize(
    "text", ["[3, -5, 8]", "row = {3, -5, 8};", "[\n3,\n-5,\n8\n]", "np.array([3, -5, 8])"]
)
def test_a_flat_list_is_one_row(text):
    assert plain(text) == [[3, -5, 8]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[1,2],\n[3],\n[4,5]]", "Line 2: Row 1 has 1 value, but row 0 has 2"),
        ("[[1,2],[3,4]", "never closed"),
        ("[[1,2],[3,4", "never closed"),
        ("{{1,2},\n{3,4},", "never closed"),
        ("[[1,2]],[3,4]]", "do not match"),
        ("[[1,2],3,4]", "found “3,4”"),
        ("[1,2,[3,4]]", "found “1,2,”"),
        ("[[1,2],[[3,4]]]", "values alone"),
        ("[[1,,2],[3,4,5]]", "cell (0, 1): The cell is empty"),
        ("[[1,null],[3,4]]", "“null” is not a number"),
        ("[[null,null],[3,4]]", "“null” is not a number"),
        ("[[1 2],[3,4]]", "“1 2” is not a number"),
        ("[[1 2 ... 8 9]\n ...\n [1 2 ... 8 9]]", "..."),
        ("[[1, ..., 9], [1, ..., 9]]", "left out"),
        ("[[0] * 3 for _ in range(3)]", "Expected a row"),
        ("[[0, 0]] * 3", "not run"),
        ("[[1+1, 2]]", "“1+1” is not a number"),
        ("int a[2][2] = {1, 2, 3, 4};", "each row in brackets"),
        ("[[]]", "Expected a grid"),
        ("[" * 100_000, "too deeply"),
    ],
)
def test_a_broken_literal_is_refused(text, cause):
    assert cause in str(refusal(text))


def test_a_row_without_its_quotes_is_not_dropped():
    assert "123" in str(refusal('["E70", 123, "X2S"]', "max-score"))


def test_a_number_in_a_literal_is_no_row_of_walls():
    assert "10 is neither" in str(refusal("[[10],[11]]", "unique-paths"))


def test_two_literals_are_both_offered():
    question = refusal("a = [[1,2]]\n\nb = [[3],[4]]")
    assert "line 1 and the second on line 3" in str(question)
    assert chosen(question) == [[[1, 2]], [[3], [4]]]


def test_the_examples_of_a_whole_page_are_offered():
    page = "Example 1:\nInput: grid = [[1,2]]\nOutput: 3\nExample 2:\nInput: grid = [[5]]\nOutput: 5"
    assert chosen(refusal(page)) == [[[1, 2]], [[5]]]


@pytest.mark.parametrize(
    "text",
    [
        "[[11,-22],[33,44],[55,66]]",
        "{{11,-22},\n{33,44},\n{55,66}}",
        "g = [(11,-22),(33,44),(55,66)]",
        "((11,-22),(33,44),(55,66))",
        "[11, -22]\n[33, 44]\n[55, 66]",
    ],
)
def test_a_missing_or_doubled_bracket_never_loses_a_row(text):
    for index in (index for index, mark in enumerate(text) if mark in "[]{}()"):
        for slip in ("", text[index] * 2, ")", "}"):
            with suppress(InputError):
                assert plain(text[:index] + slip + text[index + 1 :]) == [[11, -22], [33, 44], [55, 66]]
