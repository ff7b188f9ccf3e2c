import json
from itertools import product

import pytest

from visualizer.base.messages import InputError
from visualizer.solver.catalogue import GRID_PROBLEMS
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.worthwhile import each_worthwhile, worthwhile_grids

PROBLEMS = {problem.name: problem for problem in GRID_PROBLEMS}


@pytest.mark.parametrize("shape", [(2, 5), (4, 4), (12, 12)])
@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_grids_are_different_repeatable_and_worth_doing(problem, shape):
    grids = worthwhile_grids(problem, shape, 8, seed=3)
    assert len({board.cells.tobytes() for board in grids}) == 8
    assert grids[:3] == worthwhile_grids(problem, shape, 3, seed=3) != worthwhile_grids(problem, shape, 3, -3)
    for board in grids:
        answer = Solution.of(board).answer()
        assert board.shape == shape
        assert json.loads(answer.strip("[]").split(",")[0]) not in (0, 1)
        if "greedy" in problem.methods:
            assert Solution.of(board, "greedy").answer() != answer


@pytest.mark.parametrize("seed", range(3))
def test_most_max_score_grids_have_several_best_paths(seed):
    answers = [Solution.of(one).answer() for one in worthwhile_grids(PROBLEMS["max-score"], (4, 4), 30, seed)]
    assert 0 < sum(answer.endswith(",1]") for answer in answers) <= 6


def test_grids_with_a_single_best_path_still_make_up_a_small_size():
    found = [board.plain() for board in each_worthwhile(PROBLEMS["max-score"], (2, 2), 0)]
    every = [[f"E{a}", f"{b}S"] for a, b in product("0123456789X", repeat=2) if {a, b} - set("01X")]
    assert sorted(found) == every


def test_a_small_size_gives_all_that_it_has():
    def ways(walls, row=0, column=0):
        if max(row, column) > 2 or walls[3 * row + column]:
            return 0
        return 1 if row == column == 2 else ways(walls, row + 1, column) + ways(walls, row, column + 1)

    found = [tuple(board.cells.flat) for board in each_worthwhile(PROBLEMS["unique-paths"], (3, 3), 0)]
    assert sorted(found) == [walls for walls in product((0, 1), repeat=9) if ways(walls) > 1]


@pytest.mark.parametrize(
    ("name", "shape", "fault"),
    [
        ("unique-paths", (2, 2), "Only 1 grid of 2 × 2"),
        ("dungeon", (2, 2), "No 2 × 2 grid"),
        ("dungeon", (1, 5), "Sizes go from"),
        ("dungeon", (4, 13), "Sizes go from"),
    ],
)
def test_too_few_is_said(name, shape, fault):
    with pytest.raises(InputError, match=fault):
        worthwhile_grids(PROBLEMS[name], shape, 2, 0)
