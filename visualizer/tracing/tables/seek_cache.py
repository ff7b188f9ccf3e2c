"""A large table at its start and its end, so that a seek searches only the cells that are between the two."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, PIECE, pieces
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.model import Region, State
from visualizer.tracing.schema import CONTAINER
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.passes import Passes

FEWEST_CELLS, MOST_CELLS = 4_000, 5_000_000

Search = Callable[[int, Sequence[Array]], State]


class SeekCache:
    def __init__(self, search: Search, writes: int, begins: Array, settles: Array) -> None:
        """A cell is as at the start until the write `begins`, and as at the end from `settles` on."""
        self._search, self._begins, self._settles = search, begins, settles
        self._first, self._last = np.empty_like(begins), np.empty_like(begins)
        self._written = np.empty(begins.shape, bool)
        for rows in pieces(len(begins), max(PIECE // begins[0].size, 1)):
            places = np.ix_(np.arange(rows.start, rows.stop), *map(np.arange, begins.shape[1:]))
            self._first[rows] = search(0, places).values
            self._last[rows], self._written[rows] = search(writes, places)

    def state(self, writes: int, region: Region) -> State:
        settled = self._settles[region] <= writes
        values = np.where(settled, self._last[region], self._first[region])
        written = settled & self._written[region]
        between = (self._begins[region] <= writes) & ~settled
        if between.any():
            found = np.nonzero(between)
            along = iter(found)
            places = [
                np.arange(size)[part][next(along)] if isinstance(part, slice) else np.array(part % size)
                for size, part in zip(self._begins.shape, region, strict=True)
            ]
            values[found], written[found] = self._search(writes, places)
        return State(values, written)


def seek_cache_of(
    grid: Grid, passes: Passes | None, shape: tuple[int, ...], search: Search
) -> SeekCache | None:
    """None where searching every cell is as quick, or the table is too sparse to lay out whole."""
    count = len(grid.writes)
    if not count or not FEWEST_CELLS <= math.prod(shape) <= MOST_CELLS or grid.has_shared_rows:
        return None
    if grid.has_moved_rows or grid.is_in_doubt or grid.changes.tails:
        return None
    if grid.log.is_early:  # It is soon replaced, and this would double the wait for it.
        return None
    begins, settles = np.full(shape, count + 1, np.int32), np.zeros(shape, np.int32)

    def note(places: Sequence[Array], numbers: Array) -> None:
        """These cells, or rows, change at these writes."""
        lead = shape[: len(places)]
        flat, numbers = np.ravel_multi_index(tuple(places), lead), numbers.astype(np.int32)
        first, last = np.full(math.prod(lead), count + 1, np.int32), np.zeros(math.prod(lead), np.int32)
        np.minimum.at(first, flat, numbers)
        np.maximum.at(last, flat, numbers)
        spread = (*lead, *[1] * (len(shape) - len(lead)))
        np.minimum(begins, first.reshape(spread), out=begins)
        np.maximum(settles, last.reshape(spread), out=settles)

    if passes:
        for numbers in (passes.appears, passes.ends):
            note([np.arange(len(passes))], numbers)
        return SeekCache(search, count, begins, settles)
    families, rows_written = grid.families, grid.family.writes
    rows_written = rows_written[families.depth[rows_written.container] < grid.depth]
    if not tagged(grid.log.value[rows_written.time], CONTAINER).all():  # as in `dp[i - 2] = None`
        return None
    links = families.links[
        (families.of[families.links.container] == grid.number) & (families.links.time != NEVER)
    ]
    links = links[families.depth[links.container] < grid.depth]
    if len(grid.family.roots) > 1 or families.depth[links.container].any():
        return None
    note(grid.places, np.arange(1, count + 1))
    if len(links):
        rows = grid.levels[0].places(links.key)
        inside = np.all([(row >= 0) & (row < size) for row, size in zip(rows, shape, strict=False)], axis=0)
        numbers, children = grid.appearance(links.time), grid.log.value[links.time] - CONTAINER
        for each in (numbers, np.minimum(numbers, grid.first_write_into[children])):
            note([row[inside] for row in rows], each[inside])
    # A defaultdict's cell appears when it is first read.
    if grid.levels[-1].keyed and len(reads := grid.early_reads):
        places, numbers = grid.places_of(reads), grid.appearance(reads.time)
        unwritten = settles[tuple(places)] == 0
        note([column[unwritten] for column in places], numbers[unwritten])
        np.minimum.at(begins, tuple(places), numbers.astype(np.int32))
    return SeekCache(search, count, begins, settles)
