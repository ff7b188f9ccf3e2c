import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solver.grid import brute
from visualizer.solver.counterexample import counterexample
from visualizer.solver.grid.generator import Recipe, generate
from visualizer.solver.grid.max_score import MAX_SCORE
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.unique_paths import UNIQUE_PATHS


@given(st.sampled_from([MAX_SCORE, UNIQUE_PATHS]), st.integers(1, 9), st.integers(2, 9), st.integers(0, 999))
def test_a_path_is_kept_through_the_densest_walls(problem, rows, columns, seed):
    recipe = Recipe(rows, columns, 0, problem.values[-1], seed, wall_density=1.0)
    board = generate(problem, recipe)
    assert Solution.of(board).paths.first is not None
    assert (~board.walls_in(board.cells)).sum() == rows + columns - 1
    assert board == generate(problem, recipe)


@pytest.mark.parametrize("method", ["forward", "max-sum", "greedy"])
def test_counterexamples_are_small_wrong_repeatable_and_varied(method):
    found = [counterexample(method, seed) for seed in range(5)]
    for board in found:
        assert board.cells.size <= 12
        assert abs(board.cells).max() <= 9
        assert brute.need(board, Solution.of(board, method).paths.first) > brute.least_need(board, (0, 0))
    assert len({str(board.plain()) for board in found}) == 5
    assert counterexample(method, 3) == found[3]


@pytest.mark.parametrize(
    ("method", "seed", "rows"),
    [
        ("forward", 0, [[0, -2, 4], [0, 0, 5], [0, -2, -9]]),
        ("forward", -7, [[0, 0, 0, 0], [4, -9, 0, 0], [-8, 9, 0, -9]]),
        ("max-sum", 0, [[0, -8, -7], [-9, 0, 0], [9, 6, 0]]),
        ("max-sum", -7, [[0, -1, 8], [5, 0, 3], [0, 0, -7]]),
        ("greedy", 0, [[0, 0, 0], [-1, -8, -7], [9, 6, 0]]),
        ("greedy", -7, [[0, 0, 0], [0, -4, -3], [8, -7, 6]]),
    ],
)
def test_a_seed_gives_the_grid_that_it_always_has(method, seed, rows):
    assert counterexample(method, seed).plain() == rows
