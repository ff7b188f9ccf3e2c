"""What LeetCode 1301 may send, and how it calls a solution."""

from random import Random

import numpy as np

from visualizer.base.messages import msg
from visualizer.judge.specs.grid.rules import CUT_OFF, Grids, Rules, diagonals, drawn, turned
from visualizer.judge.specs.grid.spec import GridSpec
from visualizer.solver.grid.max_score import MAX_SCORE
from visualizer.solver.trace import Array

_SIDE, _WALL = 100, -1
_PAST = msg("Counts at or past the modulus")
_MULTIPLE = msg("Exactly 1,000,000,007 best paths")
# The rows and the columns of the walls that leave so many on 18 × 18 ones.
_PRIME_WALLS = (0, 1, 1, 2, 3, 10, 13, 14, 15, 16, 17), (14, 1, 14, 16, 17, 1, 2, 2, 1, 7, 14)
_ONE_SHORT_WALLS = ((1, 3, 4, 11, 12, 13, 13, 16, 16, 16, 17, 17), (13, 13, 16, 2, 2, 1, 9, 0, 3, 17, 0, 1))


def _ones(walls: tuple[tuple[int, ...], ...]) -> Array:
    board = np.ones((18, 18), int)
    board[walls] = _WALL
    return board


def _traps(chance: Random) -> Grids:
    for side in (2, 3, 4):
        yield CUT_OFF, np.where(np.eye(side), 1, _WALL)
    # A wall two deep cannot be stepped over. Behind it, nines lift a small minus infinity back above zero.
    for side in (3, 5, 30, _SIDE):
        steps = diagonals((side, side))
        shut = np.where((steps == 1) | (steps == 2), _WALL, 9)
        yield from ((CUT_OFF, shut), (CUT_OFF, turned(shut)))
    for side in (3, 4):
        yield CUT_OFF, np.where(diagonals((side, side)) == side - 1, _WALL, 1)
    for prime in (_ones(_PRIME_WALLS), turned(_ones(_PRIME_WALLS))):
        yield _MULTIPLE, prime
        # The same count on the way, in a cell that others read.
        yield _MULTIPLE, np.pad(prime, 1, constant_values=_WALL)
    yield _PAST, _ones(_ONE_SHORT_WALLS)  # the greatest count that must be left alone
    # Past the prime and 32 bits, then past 64 bits.
    for side in (18, 19, 36):
        yield _PAST, np.ones((side, side), int)
    for side in (40, _SIDE):
        yield _PAST, drawn(chance, (side, side), [9] * 30 + [_WALL])


_RULES = Rules(
    sides=range(2, _SIDE + 1),
    values=range(1, 10),
    palettes=((1, 1, _WALL), (1, 2), (1, 1, 2, 2, _WALL), (1, 2, 3, _WALL, _WALL), (*range(1, 10), _WALL)),
    traps=_traps,
    square=True,
)
SPEC = GridSpec(
    MAX_SCORE,
    _RULES,
    methods=("pathsWithMaxScore",),
    easy_grids=[["E12", "3X4", "56S"], ["E7", "2S"], ["E912", "1811", "X172", "113S"]],
)
