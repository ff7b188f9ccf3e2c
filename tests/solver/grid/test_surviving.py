import math

import numpy as np
import pytest
from hypothesis import given, settings

from tests.solver.grid import brute
from visualizer.base.progress import unwatched
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.surviving import count_surviving


def solved(rows, method=None):
    return Solution.of(brute.board("dungeon", rows), method)


@settings(max_examples=200)
@given(brute.boards([DUNGEON], longest=6))
def test_the_count_is_that_of_trying_every_path(board):
    needs = [brute.need(board, path) for path in brute.every_path(board)]
    assert Solution.of(board).surviving().paths == needs.count(min(needs))


def test_a_grid_without_monsters_has_one_state_a_cell():
    solution = solved(np.random.default_rng(0).integers(0, 1000, (40, 50)))
    cells, table = solution.board.cells, solution.table.fields
    assert count_surviving(cells, table, unwatched, most_states=2000) == math.comb(88, 39)
    assert count_surviving(cells, table, unwatched, most_states=1999) is None


def test_past_the_limit_there_is_no_count():
    assert solved(brute.tangled_dungeon(30)).surviving().paths is None


def test_only_a_right_dungeon_has_one():
    assert solved([[1, -2]], "forward").surviving() is None
    assert Solution.of(brute.board("min-path-sum", [[1, 2]])).surviving() is None


def test_the_count_can_be_cancelled():
    def cancel(fraction):
        if fraction > 0.6:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        solved(brute.tangled_dungeon(30)).surviving(cancel)
