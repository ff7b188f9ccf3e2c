"""`PlacedTable.locate`, `writer` and `place_of`, for many cells at once."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.heap import as_keys, tagged
from visualizer.tracing.model import Place
from visualizer.tracing.schema import TUPLE
from visualizer.tracing.tables.families import Stores
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.latest import LatestByKey
from visualizer.tracing.tables.passes import Passes
from visualizer.tracing.tables.scales import Level, flattened


class Accesses(NamedTuple):
    times: Array
    containers: Array  # 0 for a cached function's
    keys: list[Array]


class Located(NamedTuple):
    inside: Array  # False for a cell that is off the table, of which the rest says nothing
    places: Array  # a row for each
    writers: Array  # the last write to that very container's cell, or 0
    roots: Array


class Locator:
    def __init__(self, grid: Grid, passes: Passes | None) -> None:
        """`passes` is None unless the table is unrolled."""
        self._grid, self._passes = grid, passes

    def places_of(self, numbers: Array) -> Array:
        real = [column[numbers - 1] for column in self._grid.places]
        return self._shown(real, self._pass_of(self._passes, numbers) if self._passes else None)

    def locate(self, cells: Accesses, readers: Array) -> Located:
        grid, keys, roots = self._grid, cells.keys, cells.containers
        if not grid.family.function:
            roots, *keys = grid.paths(Stores(cells.times, cells.containers, cells.keys[0]))
        real, inside = [], np.ones(len(readers), bool)
        for level, codes in zip(grid.levels, keys, strict=True):
            real += self._along(level, codes, inside)
        made = np.searchsorted(grid.writes.time, cells.times, "right")
        writers = grid.last_writes(cells.containers, real, made)
        which = None
        if passes := self._passes:
            which = self._pass_read(passes, roots, real, writers, np.minimum(made + 1, readers))
        return Located(inside, self._shown(real, which), writers, roots)

    def last_write(self, place: Place, writes: int) -> int:
        """The latest of so many writes that was to a place, in whichever of the table's lists, or 0."""
        numbers = self._by_place.numbers(int(flattened([0, *place], self._grid.shape)))
        return numbers[made - 1] if (made := bisect_right(numbers, writes)) else 0

    @cached_property
    def _by_place(self) -> LatestByKey:
        numbers = np.arange(1, len(self._grid.writes) + 1)
        return LatestByKey(flattened([numbers * 0, *self._grid.places], self._grid.shape), numbers)

    def _along(self, level: Level, codes: Array, inside: Array) -> list[Array]:
        """The places of keys. Clears `inside` for those that have none."""
        heap, columns, found = self._grid.log.heap, [codes], []
        if level.tupled:
            fits = tagged(codes, TUPLE)
            fits[fits] = heap.tuple_sizes[codes[fits] - TUPLE] >= len(level.scales)
            inside &= fits
            starts = np.where(fits, heap.tuple_starts[np.where(fits, codes - TUPLE, 0)], 0)
            columns = [heap.tuple_parts[starts + part] for part in range(len(level.scales))]
        for scale, column in zip(level.scales, columns, strict=True):
            places = scale.places(column)
            there = (places >= 0) & (places < len(scale.codes))
            if not isinstance(scale.codes, range):
                there &= as_keys(np.array(scale.codes, np.int64))[places] == as_keys(column)
            inside &= there
            found.append(np.where(there, places, 0))
        return found

    def _shown(self, real: list[Array], which: Array | None) -> Array:
        if self._passes and which is not None:
            real = [which, *real[self._passes.cyclic :]]
        return np.stack(real, axis=1)

    @cached_property
    def _stores(self) -> LatestByKey:
        assert self._passes
        return LatestByKey(self._passes.stores, np.arange(len(self._passes)))

    @staticmethod
    def _pass_of(passes: Passes, numbers: Array) -> Array:
        return np.maximum(np.searchsorted(passes.starts, numbers, "right") - 1, 0)

    def _pass_read(
        self, passes: Passes, roots: Array, real: list[Array], writers: Array, due: Array
    ) -> Array:
        """As `Passes.of_read`, for cells that were read just before the writes `due`."""
        grid = self._grid
        stores = roots.astype(np.int64) * grid.shape[0] + real[0] if passes.cyclic else roots
        current = self._pass_of(passes, due)
        latest, first = self._stores.find(stores, current)
        which = np.where(latest < 0, first, latest)
        stale = np.flatnonzero(
            (which == current) & (which != first) & ((writers == 0) | (writers < passes.starts[current]))
        )
        before = self._stores.find(stores[stale], current[stale] - 1)[0]
        carried = (before == current[stale] - 1) | (len(real) == passes.cyclic)
        which[stale[carried]] = before[carried]
        copies = np.flatnonzero(first < 0)
        which[copies] = self._pass_of(
            passes, np.searchsorted(grid.writes.time, grid.families.bound[roots[copies]])
        )
        return which
