"""The places of a sparse table at which the program has a state."""

import math

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.scales import flattened

FULLEST = 0.6  # the share of its places that a sparse table uses


def sparse_states(grid: Grid) -> Array | None:
    """A row for each, in order, if the table has three axes or more and is mostly empty.

    An array that loops fill is never sparse, as its untouched cells hold values that count. Nor is one with
    an index out of range, which only its axes can show.
    """
    families, keyed = grid.families, any(level.keyed for level in grid.levels)
    if len(grid.shape) < 3 or not (grid.filler or all(level.keyed for level in grid.levels)):
        return None
    if (
        not keyed
        and families.miss != NEVER
        and families.of[grid.log.container_at[families.miss]] == grid.number
    ):
        return None
    places = grid.used_places()
    places = places[((places >= 0) & (places < grid.shape)).all(1)]
    places = places[np.unique(flattened(list(places.T), grid.shape[1:]), return_index=True)[1]]
    if not 0 < len(places) <= FULLEST * math.prod(grid.shape):
        return None
    return np.asarray(places[np.lexsort(places.T[::-1])])
