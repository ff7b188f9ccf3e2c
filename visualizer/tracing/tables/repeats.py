"""The origins of many writes at once.

Writes whose windows have one fingerprint have their origins at the same places in those windows. So the
general search is made for one write of each kind, and NumPy finds the same events for the others.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.heap import changes, distinct, ranges
from visualizer.tracing.log.origins import Use
from visualizer.tracing.log.terms import Access, argument_sites
from visualizer.tracing.schema import SiteKind
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.locating import Accesses
from visualizer.tracing.tables.windows import Windows, span_bounds

FEWEST_ALIKE = 2
FEWEST_TO_CONFIRM = 32  # Of so many alike, the last is searched too, and must agree with the first.


class BatchOrigins(NamedTuple):
    """The table's own cells among the origins of some writes, each write's in order of time."""

    known: Array  # for each write; one that is not has no cells here, and needs the general search
    owners: Array  # for each cell, the place of its write among those asked about
    cells: Accesses
    roles: Array  # the values of `Role`
    contested: Array


class _Link(NamedTuple):
    offset: int  # of an event in its window
    shift: int  # from the start of a span to the cell
    role: int
    contested: bool


class Repeats:
    def __init__(self, grid: Grid, winners_only: bool) -> None:
        self._grid, self._log, self._winners_only = grid, grid.log, winners_only
        self._windows = windows = Windows(grid, with_tests=not winners_only)
        members = np.argsort(windows.fingerprints, kind="stable").astype(np.int32)
        self._members = members[windows.safe[members] & (not (grid.has_shared_rows or grid.nature))]
        begins = changes(windows.fingerprints[self._members])
        self._bounds = np.append(np.flatnonzero(begins), [len(begins)])
        self._kinds = np.full(len(members), len(self._bounds) - 1, np.int32)  # The last is the unsafe writes.
        self._kinds[self._members] = np.cumsum(begins, dtype=np.int32) - 1
        self._patterns: dict[int, Array | None] = {len(self._bounds) - 1: None}

    def of(self, numbers: Array) -> BatchOrigins:
        kinds = self._kinds[numbers - 1]
        present = distinct(kinds)
        patterns = [self._pattern(kind) for kind in present.tolist()]
        which = np.searchsorted(present, kinds)
        lengths = np.array([0 if each is None else len(each) for each in patterns], np.int64)
        every = np.concatenate([np.zeros((0, 4), np.int64), *(each for each in patterns if each is not None)])
        sizes = lengths[which]
        rows = ranges((np.cumsum(lengths) - lengths)[which], sizes)
        offsets, shifts, roles, contested = (column[rows] for column in every.T)
        owners = np.repeat(np.arange(len(numbers)), sizes)
        cells = self._cells(
            self._windows.cell_times[self._windows.first[numbers - 1][owners] + offsets], shifts
        )
        known = np.array([each is not None for each in patterns], bool)[which]
        return BatchOrigins(known, owners, cells, roles, contested > 0)

    def _pattern(self, kind: int) -> Array | None:
        if kind not in self._patterns:
            members = self._members[self._bounds[kind] : self._bounds[kind + 1]]
            links = self._searched(int(members[0])) if len(members) >= FEWEST_ALIKE else None
            if links is not None and len(members) >= FEWEST_TO_CONFIRM:
                links = links if links == self._searched(int(members[-1])) else None
            self._patterns[kind] = None if links is None else np.array(links, np.int64).reshape(-1, 4)
        return self._patterns[kind]

    def _searched(self, index: int) -> list[_Link] | None:
        """Where a write's cells are in its window, if each is just what an event there says."""
        grid, windows = self._grid, self._windows
        origins = grid.tracer.origins(grid.times[index], self._winners_only)
        times = windows.cell_times[windows.first[index] : windows.last[index]].tolist()
        offsets = {time: offset for offset, time in enumerate(times)}
        cells = [(cell, role) for role in Use for cell in origins.cells[role] if grid.path(cell)]
        links = []
        for cell, role in sorted(cells, key=lambda each: each[0]):
            if cell.time not in offsets or (shift := self._shift(cell)) is None:
                return None
            links.append(_Link(offsets[cell.time], shift, role.value, cell in origins.contested))
        return links

    def _shift(self, cell: Access) -> int | None:
        log, site = self._log, self._log.at(cell.time)
        if self._grid.family.function:
            return 0 if self._windows.reach.calls_table(site) and site.keywords else None
        if log.container_at[cell.time] != cell.container:
            return None
        if site.kind == SiteKind.SPAN:
            return cell.key[0] - int(span_bounds(self._grid, np.array([cell.time]))[0][0])
        return 0 if (log.key_at[cell.time],) == cell.key else None

    def _cells(self, times: Array, shifts: Array) -> Accesses:
        log, sites = self._log, self._log.site[times]
        if function := self._grid.family.function:
            return Accesses(times, np.zeros(len(times), np.int64), self._arguments(function, times))
        keys = log.key[times]
        spans = np.flatnonzero(np.array([site.kind == SiteKind.SPAN for site in log.sites])[sites])
        keys[spans] = span_bounds(self._grid, times[spans])[0] + shifts[spans]
        return Accesses(times, log.container[times], [keys])

    def _arguments(self, function: int, calls: Array) -> list[Array]:
        log, callee, sites = self._log, self._log.sites[function], self._log.site[calls]
        places = log.key_parameters[function]
        keys = np.zeros((max(len(places), 1), len(calls)), np.int64)
        for site in np.flatnonzero(np.bincount(sites)).tolist():
            these = np.flatnonzero(sites == site)
            given = argument_sites(log, log.sites[site], callee)
            for column, place in zip(keys, places, strict=False):
                if argument := given[place]:
                    column[these] = log.value[log.track((argument,)).lasts(calls[these])]
                else:
                    column[these] = callee.defaults[place]
        return list(keys)
