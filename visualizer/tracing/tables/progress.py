"""Where a table's filling gets somewhere: the writes that change a cell, and those that begin a pass."""

from __future__ import annotations

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import pieces
from visualizer.tracing.log.heap import distinct
from visualizer.tracing.model import ABSENT
from visualizer.tracing.schema import GONE
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.passes import Passes, busiest


def changing_writes(grid: Grid) -> Array:
    found = [np.zeros(0, np.int64)]
    for part in pieces(len(grid.writes)):
        made = np.arange(part.start, part.stop)
        before, _ = grid.lookup(grid.roots[part], [column[part] for column in grid.places], made)
        after = np.where(grid.codes[part] == GONE, ABSENT, grid.values.ids(grid.codes[part]))
        found.append(made[before != after] + 1)
    return np.concatenate(found)


def pass_starts(grid: Grid, passes: Passes | None) -> Array:
    if passes:
        return np.asarray(passes.starts[passes.starts > 0])
    loops = busiest(grid)[0].loops if len(grid.writes) and not grid.filler else ()
    if len(loops) < 2:
        return np.zeros(0, np.int64)
    firsts = np.searchsorted(grid.writes.time, grid.log.times(loops[0]))
    firsts = firsts[firsts < len(grid.writes)]
    inside = np.array([loops[0] in site.loops for site in grid.log.sites])[grid.sites[firsts]]
    return distinct(firsts[inside] + 1)


def next_write_on(grid: Grid, line: int, after: int) -> int | None:
    there = np.array([site.line == line for site in grid.log.sites])[grid.sites[after:]]
    return after + int(there.argmax()) + 1 if there.any() else None
