"""Which writes read a cell."""

from __future__ import annotations

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.terms import Access, span_keys
from visualizer.tracing.model import Place
from visualizer.tracing.schema import SiteKind
from visualizer.tracing.tables.placed import PlacedTable

MOST_READERS = 300


def readers(table: PlacedTable, place: Place, real: Place) -> list[Place]:
    """Each write that follows a read of the cell is asked, and those after it for as long as they say yes."""
    found: dict[Place, None] = {}
    asked: set[int] = set()
    for number in _after_reads(table, place, real)[:MOST_READERS]:
        misses = 0
        while misses < 3 and number <= len(table) and number not in asked and len(asked) < 4 * MOST_READERS:
            asked.add(number)
            cells = table.grid.tracer.origins(table.grid.times[number - 1]).read()
            if any(table.locate(cell, number) == place for cell in cells):
                found[table.place_of(number)] = None
            else:
                misses += 1
            number += 1
    return list(found)


def _after_reads(table: PlacedTable, place: Place, real: Place) -> list[int]:
    grid, log = table.grid, table.grid.log
    times = table.calls.returns_of(place) if table.calls else np.zeros(0, int)
    if not grid.family.function:
        here = np.logical_and.reduce(
            [column == at for column, at in zip(grid.read_places, real, strict=True)]
        )
        times = np.concatenate([times, grid.read_times[here], _walked(table, real)])
    if table.unrolled:
        history = table.history(place)
        times = times[times > (grid.times[history[0] - 1] if history else table.pass_began(place[0]))]
    times = np.sort(times)[:MOST_READERS]
    if grid.filler:  # The write that uses it is the next in the same frame.
        frames, written = log.frames_at(times), log.frames_at(grid.writes.time)
        return [int(at) + 1 for at in np.flatnonzero(np.isin(written, frames))]
    return list(dict.fromkeys((np.searchsorted(grid.writes.time, times) + 1).tolist()))


def _walked(table: PlacedTable, real: Place) -> Array:
    """When a slice or a loop took in the cell."""
    grid, log = table.grid, table.grid.log
    key, times = grid.scales[-1].codes[real[-1]], []
    for site in log.of_kind(SiteKind.SPAN):
        spans = log.times(site)
        walkers = [number for number, each in enumerate(log.sites) if each.source == site]
        for span in spans[grid.families.of[log.container[spans]] == grid.number][
            : 100 * MOST_READERS
        ].tolist():
            keys = span_keys(log, span)
            path = grid.path(Access(span, log.container_at[span], (key,)))
            if key in keys and path and grid.place(path[1]) == real:
                times.append(span)
                for walker in walkers:
                    turn = (
                        keys[:: -1 if log.sites[walker].backward else 1].index(key) + log.sites[walker].shift
                    )
                    turns = log.times(walker)
                    times += turns[np.searchsorted(turns, span) + turn :][:1].tolist()
    return np.array(times, int)
