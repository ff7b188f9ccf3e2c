import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given

from tests.solver.grid import brute
from visualizer.solver import InputError, solve_grid
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.solver.grid.max_score import MAX_SCORE
from visualizer.solver.grid.problem import MODULUS
from visualizer.solver.grid.solution import Solution, answer_alone


@given(brute.boards())
def test_every_cell_holds_what_brute_force_finds(board):
    for method in brute.right_methods(board):
        forward = board.problem.methods[method].forward
        height, width = board.shape
        expected = [[brute.entry(board, (r, c), forward) for c in range(width)] for r in range(height)]
        assert solve_grid(board.problem.name, board.plain(), method).table() == expected


@given(brute.boards())
def test_the_answer_alone_is_the_tables(board):
    for method in board.problem.methods:
        assert answer_alone(board, method) == Solution.of(board, method).answer()


@pytest.mark.parametrize(
    ("problem", "rows", "answer"),
    [
        ("dungeon", [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]], "7"),
        ("dungeon", [[0]], "1"),
        ("dungeon", [[-(10**9)] * 10_000], str(10**13 + 1)),
        ("max-score", ["E12", "1X1", "21S"], "[4,2]"),
        ("max-score", ["EX", "XS"], "[0,1]"),
        ("max-score", ["E11", "XXX", "11S"], "[0,0]"),
        ("max-score", ["X1", "1S"], "[0,0]"),
        ("max-score", ["E1", "1X"], "[0,0]"),
        ("max-score", ["E", "S"], "[0,1]"),
        ("max-score", ["E" + "X" * 9_998 + "S"], "[0,0]"),
        ("min-path-sum", [[1, 3, 1], [1, 5, 1], [4, 2, 1]], "7"),
        ("unique-paths", [[0] * 7] * 3, "28"),
        ("unique-paths", [[1]], "0"),
    ],
)
def test_known_answers(problem, rows, answer):
    assert solve_grid(problem, rows).answer == answer


@pytest.mark.parametrize(
    ("method", "rows", "says", "right"),
    [
        ("max-sum", [[0, 0, 0], [-10, -20, 0], [20, 0, 0]], "11", "1"),
        ("forward", [[0, 0, 0, 0], [-1, -9, 0, -9], [5, 0, 0, -5]], "6", "2"),
        ("forward", [[0, 10, 0], [0, -20, 0], [0, 0, -5]], "1", "1"),
        ("greedy", [[0, 1, -9], [0, -9, -9], [0, 0, 0]], "18", "1"),
    ],
)
def test_wrong_methods_fail_where_they_should(method, rows, says, right):
    assert solve_grid("dungeon", rows, method).answer == says
    assert solve_grid("dungeon", rows).answer == right


@given(brute.boards([DUNGEON]))
def test_wrong_methods_pick_the_paths_that_they_describe(board):
    kept = {(0, 0): [(0, 0)]}
    for cell in list(np.ndindex(board.shape))[1:]:
        options = [
            [*kept[before], cell]
            for before in ((cell[0], cell[1] - 1), (cell[0] - 1, cell[1]))
            if before in kept
        ]
        kept[cell] = min(options, key=lambda path: (brute.need(board, path), -brute.total(board, path)))
    paths = brute.every_path(board)
    picks = {
        "forward": kept[board.goal],
        "max-sum": max(paths, key=lambda path: brute.total(board, path)),
        "greedy": max(paths, key=lambda path: [(board.cells[cell], -cell[0]) for cell in path]),
    }
    for method, path in picks.items():
        result = solve_grid("dungeon", board.cells, method)
        assert (result.path(), result.path_count, result.answer) == (path, 1, str(brute.need(board, path)))


@given(brute.boards([DUNGEON]))
def test_survivors_are_the_cells_of_every_surviving_path(board):
    least = brute.least_need(board, (0, 0))
    expected = {cell for path in brute.every_path(board) if brute.need(board, path) == least for cell in path}
    assert set(map(tuple, np.argwhere(Solution.of(board).survivors()).tolist())) == expected


def test_exact_counts_agree_with_their_residues():
    board = brute.Board.of(MAX_SCORE, np.zeros((30, 30), int))
    table = Solution.of(board, "forward").table
    exact = table.with_exact_counts().fields[1]
    assert exact[0, 0] > MODULUS
    assert (exact % MODULUS == table.fields[1]).all()


@pytest.mark.parametrize(
    ("problem", "rows", "cause"),
    [
        ("dungeon", [[1, 2], [3]], "same length"),
        ("dungeon", [[1, [2]], [3, 4]], "same length"),
        ("dungeon", [[1.5]], "whole numbers"),
        ("dungeon", [], "list of rows"),
        ("dungeon", [[0, 10**9 + 1]], r"\(0, 1\).*limit"),
        ("dungeon", [[10**30]], "limit"),
        ("dungeon", [[0] * 10_001], "10,000 a side"),
        ("unique-paths", [[2]], "neither 0"),
        ("max-score", ["S1", "1E"], "top-left"),
        ("max-score", ["EE", "1S"], r"\(0, 1\).*nowhere else"),
        ("max-score", ["E?", "1S"], "not a digit"),
        ("max-score", ["S"], "two cells"),
        ("knapsack", [[1]], "no problem"),
    ],
)
def test_bad_input_names_its_cause(problem, rows, cause):
    with pytest.raises(InputError, match=cause):
        solve_grid(problem, rows)


def test_the_solver_loads_nothing_but_numpy():
    script = (
        "import sys, numpy; before = set(sys.modules); import visualizer.solver;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names - {'numpy'})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["visualizer"]
