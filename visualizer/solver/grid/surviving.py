"""Counts the dungeon's paths that survive on the least starting health.

A state is a cell and the health with which one enters it. The states of a diagonal give those of the next.
Cost: O(states log states), after one sweep of the grid.
"""

from collections.abc import Sequence

import numpy as np

from visualizer.base.progress import Progress, portion
from visualizer.solver.grid.problem import DOWN, INFINITE, RIGHT, Entries
from visualizer.solver.grid.sweep import Rule, sweep
from visualizer.solver.trace import Array

MOST_STATES = 500_000


def count_surviving(
    cells: Array, table: Entries, progress: Progress, most_states: int = MOST_STATES
) -> int | None:
    """From the backward table's fields. None past `most_states`."""
    (need,), (height, width) = table, cells.shape
    (ample,) = sweep(cells, (RIGHT, DOWN), Rule(_ample, (1,), (-INFINITE,)), portion(progress, 0, 2))
    rows, healths, counts = np.zeros(1, np.int64), need[0, :1], np.ones(1, object)
    states, last = 1, height + width - 2
    for diagonal in range(1, last + 1):
        progress((1 + max(diagonal / last, states / most_states)) / 2)
        healths = healths + cells[rows, diagonal - 1 - rows]
        sources, rows = np.tile(np.arange(len(rows)), 2), np.concatenate([rows, rows + 1])
        inside = (rows < height) & (diagonal - rows < width)
        sources, rows = sources[inside], rows[inside]
        # More than ample health makes no difference, so those states become one.
        healths = np.minimum(healths[sources], ample[rows, diagonal - rows])
        alive = np.flatnonzero(healths >= need[rows, diagonal - rows])
        alive = alive[np.lexsort((healths[alive], rows[alive]))]
        sources, rows, healths = sources[alive], rows[alive], healths[alive]
        firsts = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]) | (healths[1:] != healths[:-1])))
        states += len(firsts)
        if states > most_states:
            return None
        rows, healths, counts = rows[firsts], healths[firsts], np.add.reduceat(counts[sources], firsts)
    return int(counts.sum())


def _ample(cell: Array, neighbours: Sequence[Entries]) -> Entries:
    """The least health with which every path onward survives."""
    (right,), (down,) = neighbours
    return (np.maximum(1, np.maximum(right, down) - cell),)
