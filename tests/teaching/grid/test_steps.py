import numpy as np
import pytest

from tests.solver.grid import brute
from visualizer.base.messages import say
from visualizer.base.numbers import abbreviated, elided, rounded
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.show import GridShow
from visualizer.solver.grid.solution import Solution
from visualizer.teaching.grid.steps import explain_cell

SAMPLE = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]


def explained(problem, rows, cell, method=None):
    table = Solution.of(brute.board(problem, rows), method).table.with_exact_counts()
    return explain_cell(table, cell)


def test_a_formula_goes_from_the_rule_to_the_result():
    assert [say(line) for line in explained("dungeon", SAMPLE, (0, 0)).formula.texts()] == [
        "dp[0][0]",
        "= max(1, min(right, down) − cell)",
        "= max(1, min(5, 6) − (−2))",
        "= 7",
    ]


@pytest.mark.parametrize(
    ("problem", "rows", "cell", "says", "never"),
    [
        ("dungeon", SAMPLE, (2, 2), "base case", "alive"),
        ("dungeon", SAMPLE, (2, 1), "covers the 6 needed afterwards. You must still arrive alive", "tie"),
        ("dungeon", SAMPLE, (1, 2), "gives 1, so 5 is enough", "alive"),
        ("dungeon", [[0, -1], [-1, 0]], (0, 0), "both need 2: a tie", "monster"),
        (
            "max-score",
            ["E12", "1X1", "21S"],
            (2, 2),
            "2 neighbours tie on 4, so their counts add up",
            "replaces",
        ),
        ("max-score", ["E9", "1S"], (1, 1), "better score replaces the count", "tie"),
        ("max-score", ["E12", "1X1", "21S"], (1, 1), "This is a wall", "it is free"),
        ("max-score", ["E11", "XXX", "11S"], (2, 0), "No path leads from this cell to the goal", "reaches"),
        ("min-path-sum", [[1, 3], [2, 5]], (1, 1), "the cell to the left, at 3", "tie"),
        ("unique-paths", np.zeros((18, 18), int), (16, 17), "holds 166803103", "Only"),
        ("unique-paths", np.zeros((18, 18), int), (16, 16), "counts add up", "wraps"),
    ],
)
def test_each_step_says_what_happened(problem, rows, cell, says, never):
    sentence = say(explained(problem, rows, cell).sentence)
    assert says in sentence
    assert never not in sentence


def test_long_numbers_keep_their_magnitude_or_their_ends():
    assert abbreviated("−1234567 ×999 0.123456") == "≈−1.2e6 ×999 0.123456"
    assert abbreviated("1000000000") == "1e9"
    assert abbreviated("−1999999999") == "≈−2e9"
    assert abbreviated("+1200000 ×1250001", places=0) == "≈+1e6 ×≈1e6"
    assert (rounded(10**15), rounded(10**15 + 1)) == ("1.00e15", "≈1.00e15")
    assert elided(10**5000 + 1234) == "100000000…1234"


@pytest.mark.parametrize(
    ("method", "cell", "says", "legend"),
    [
        ("forward", (0, 2), "No path from the start reaches this cell", "no path from the start"),
        ("backward", (0, 0), "No path leads from this cell to the goal", "no path to the goal"),
    ],
)
def test_a_cell_with_no_path_says_which_end_is_cut_off(method, cell, says, legend):
    scene = GridShow(Analysis.complete(brute.board("unique-paths", [[0, 1, 0]]), method)).scene(0)
    assert says in say(scene.panels[1].ask(cell).sentence)
    assert legend in [say(name) for _, name in scene.legend]


def test_one_call_is_singular():
    show = GridShow(Analysis.complete(brute.board("dungeon", [[0]]), order="recursive"))
    assert say(show.scene(show.steps).summary).endswith("takes 1 call.")
