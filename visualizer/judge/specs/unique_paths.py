"""What LeetCode 62 and 63 may send, and how it calls a solution."""

from functools import cache
from math import comb
from random import Random

import numpy as np

from visualizer.base.messages import msg
from visualizer.judge.spec import LARGE, LARGEST
from visualizer.judge.specs.grid.rules import (
    CUT_OFF,
    THIN,
    Grids,
    GridShape,
    Rules,
    diagonals,
    drawn,
    staircase,
    turned,
)
from visualizer.judge.specs.grid.spec import GridSpec
from visualizer.solver.grid.unique_paths import UNIQUE_PATHS

_SIDES, _GREATEST, _WALL = range(1, 101), 2_000_000_000, 1
_WHOLE = _SIDES[-1], _SIDES[-1]
_CORNER = msg("A wall at the start or the goal")
_GREAT = msg("Answers near 2,000,000,000")
_INNER = msg("Counts that overflow on the way to a small answer")
_EVERY = msg("Every small size")


def _paths(shape: GridShape) -> int:
    return comb(sum(shape) - 2, shape[0] - 1)


@cache
def _widest(rows: int) -> GridShape:
    return rows, max(columns for columns in _SIDES if _paths((rows, columns)) <= _GREATEST)


def _traps(chance: Random) -> Grids:
    for shape in ((1, 1), (1, 2), (2, 1), (2, 2), (3, 3), _WHOLE):
        walled = (diagonals(shape) == 0).astype(int)
        yield from ((_CORNER, walled), (_CORNER, turned(walled)))
    for rows in ([[0, 1, 0]], [[0, 1], [1, 0]], [[0, 1, 0], [0, 0, 0]], [[0, 0, 0], [0, 1, 0]]):
        yield from ((CUT_OFF, np.array(rows)), (CUT_OFF, np.array(rows).T))
    for height in (7, 16, 17):
        free = np.zeros(_widest(height), int)
        yield from ((_GREAT, free), (_GREAT, free.T))
    # An open field, where counts pass 32 bits and then 64, and whose only way on is along its edge.
    for side in (21, 40, _SIDES[-1]):
        field = np.zeros((side, side), int)
        field[2:, -2] = _WALL
        yield from ((_INNER, field), (_INNER, turned(field)))
    for shape in ((20, 30), (40, 25), (60, 60), _WHOLE, _WHOLE):
        yield LARGE, np.where(staircase(chance, shape), 0, drawn(chance, shape, (0, _WALL)))
    yield LARGEST, np.where(staircase(chance, _WHOLE), 0, _WALL)


def _open_grids(chance: Random, plenty: int) -> Grids:
    """Yields grids without walls, in the order in which they are tried."""
    legal = sorted(
        ((rows, columns) for rows in _SIDES for columns in range(1, _widest(rows)[1] + 1)), key=_area
    )
    greatest = [shape for shape in legal if shape == _widest(shape[0]) and 7 <= shape[0] <= 17]
    for kind, shapes in (
        (_EVERY, [shape for shape in legal if max(shape) <= 7]),
        (THIN, [(1, 100), (100, 1), (2, 100), (100, 2)]),
        # Before the middling ones, on each of which plain recursion would take just under the limit.
        (_GREAT, sorted(greatest + [(columns, rows) for rows, columns in greatest], key=_area)),
        (LARGE, sorted(chance.sample(legal, 15 * plenty), key=_area)),
    ):
        yield from ((kind, np.zeros(shape, int)) for shape in shapes)


def _area(shape: GridShape) -> int:
    return shape[0] * shape[1]


_RULES = Rules(
    sides=_SIDES,
    values=range(1),
    palettes=((0, 0, _WALL), (0,) * 4 + (_WALL,), (0,) * 9 + (_WALL,)),
    traps=_traps,
    greatest_answer=_GREATEST,
    open_grids=_open_grids,
)
SPEC = GridSpec(
    UNIQUE_PATHS,
    _RULES,
    methods=("uniquePaths", "uniquePathsWithObstacles"),
    easy_grids=[
        [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]],
        [[0, 0, 1], [0, 0, 0], [0, 0, 0], [1, 0, 0]],
        [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
    ],
)
