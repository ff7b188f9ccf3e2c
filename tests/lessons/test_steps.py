import numpy as np
import pytest

from tests.solver import brute
from visualizer.lessons.numbers import abbreviated, elided
from visualizer.lessons.steps import explain_cell
from visualizer.messages import say
from visualizer.solver.solution import Solution

SAMPLE = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]


def explained(problem, rows, cell, method=None):
    table = Solution.of(brute.board(problem, rows), method).table.with_exact_counts()
    return explain_cell(table, cell)


def test_a_formula_goes_from_the_rule_to_the_result():
    assert [say(line) for line in explained("dungeon", SAMPLE, (0, 0)).formula] == [
        "need(0, 0)",
        "= max(1, min(right, down) − cell)",
        "= max(1, min(5, 6) − (−2))",
        "= 7",
    ]


@pytest.mark.parametrize(
    ("problem", "rows", "cell", "says", "never"),
    [
        ("dungeon", SAMPLE, (2, 2), "base case", "clamp"),
        ("dungeon", SAMPLE, (2, 1), "would leave −24. You must arrive alive, so clamp it to 1", "tie"),
        ("dungeon", SAMPLE, (1, 2), "gives 1, so 5 is enough", "clamp"),
        ("dungeon", [[0, -1], [-1, 0]], (0, 0), "both need 2: a tie", "monster"),
        (
            "max-score",
            ["E12", "1X1", "21S"],
            (2, 2),
            "2 neighbours tie on 4, so their counts add up",
            "replaces",
        ),
        ("max-score", ["E9", "1S"], (1, 1), "better score replaces the count", "tie"),
        ("max-score", ["E12", "1X1", "21S"], (1, 1), "This is a wall", "reaches"),
        ("max-score", ["E11", "XXX", "11S"], (2, 0), "No path reaches this cell", "This is a wall"),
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
    assert abbreviated("−1234567 ×999 0.123456") == "−1.2e6 ×999 0.123456"
    assert abbreviated("1000000000") == "1e9"
    assert elided(10**5000 + 1234) == "100000000…1234"
