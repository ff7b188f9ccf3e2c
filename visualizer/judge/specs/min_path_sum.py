"""What LeetCode 64 may send, and how it calls a solution."""

from random import Random

import numpy as np

from visualizer.base.messages import msg
from visualizer.judge.specs.grid.rules import Grids, Rules, staircase
from visualizer.judge.specs.grid.spec import GridSpec
from visualizer.solver.grid.min_path_sum import MIN_PATH_SUM

_SIDE, _MOST = 200, 200
_TEMPTING = msg("Grids that tempt a greedy or a forbidden move")


def _traps(chance: Random) -> Grids:
    lure = np.array([[0, 0, 5], [1, 5, 5], [0, 0, 0]])
    # Its free path has to go back up, which is no move.
    snake = np.array([[0, 1, 0, 0, 0], [0, 1, 0, 1, 0], [0, 0, 0, 1, 0]])
    for grid in (lure, snake):
        yield from ((_TEMPTING, grid), (_TEMPTING, grid.T))
    yield _TEMPTING, 1 - np.eye(2, dtype=int)
    yield _TEMPTING, np.where(staircase(chance, (_SIDE, _SIDE)), _MOST - 1, _MOST)


_RULES = Rules(
    sides=range(1, _SIDE + 1),
    values=range(_MOST + 1),
    palettes=(range(2), range(4), range(1, 10), range(10), range(_MOST + 1)),
    traps=_traps,
)
SPEC = GridSpec(
    MIN_PATH_SUM,
    _RULES,
    methods=("minPathSum",),
    easy_grids=[[[2, 3, 14], [6, 1, 4]], [[1, 20], [2, 9], [3, 4]], [[3, 15], [4, 2]]],
)
