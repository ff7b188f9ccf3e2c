"""What LeetCode 174 may send, and how it calls a solution."""

from random import Random

import numpy as np

from visualizer.base.messages import msg
from visualizer.judge.spec import EXTREME, LARGEST
from visualizer.judge.specs.grid.rules import Grids, Rules, diagonals, drawn, staircase
from visualizer.judge.specs.grid.spec import GridSpec
from visualizer.solver.grid.dungeon import DUNGEON

_SIDE, _MOST = 200, 1000
_TEMPTING = msg("Dungeons that beat forward and greedy methods")


def _traps(chance: Random) -> Grids:
    # Of two ways to the last room, one dips deeper and arrives richer. Only that room says which is best.
    for last in (0, -5):
        dilemma = np.array([[0, -2, 6], [-1, 0, 0], [-9, -9, last]])
        yield from ((_TEMPTING, dilemma), (_TEMPTING, dilemma.T))
    lure = np.array([[0, 1, -5], [0, -5, -5], [0, 0, 0]])
    yield from ((_TEMPTING, lure), (_TEMPTING, lure.T))
    for row in ([1], [-1], [_MOST, -_MOST], [-_MOST, _MOST], [1, -1, -1], [-1, 2, -1]):
        yield EXTREME, np.array([row])
    whole = _SIDE, _SIDE
    # The health runs up to 399,001 and the sums to ±399,000, past a small infinity or a search's upper bound.
    yield LARGEST, np.where(diagonals(whole) < _SIDE, -_MOST, _MOST)
    yield LARGEST, np.where(staircase(chance, whole), drawn(chance, whole, range(-_MOST, -900)), -_MOST)


_RULES = Rules(
    sides=range(1, _SIDE + 1),
    values=range(-_MOST, _MOST + 1),
    palettes=(range(-2, 3), range(-5, 4), range(-9, 10), range(-9, 1), range(-_MOST, _MOST + 1)),
    traps=_traps,
)
SPEC = GridSpec(
    DUNGEON,
    _RULES,
    methods=("calculateMinimumHP",),
    easy_grids=[[[-2, -3, -14], [-6, -1, -4]], [[-1, -20], [-2, -9], [-3, -4]], [[-3, -15], [-4, -2]]],
)
