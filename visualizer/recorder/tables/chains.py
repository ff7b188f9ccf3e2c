"""From cell to cell: the winners of a write, the chain of them behind the answer, and who reads a cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from visualizer.recorder.child.sites import FALSE, TRUE, Kind
from visualizer.recorder.log.events import NEVER
from visualizer.recorder.log.origins import Origins, Role
from visualizer.recorder.log.terms import Cell, span_keys
from visualizer.recorder.model import Place
from visualizer.recorder.tables.ranking import sampled
from visualizer.solver.trace import Array

if TYPE_CHECKING:
    from visualizer.recorder.tables.table import RecordedTable

MOST_READERS = 300


def _own(table: RecordedTable, cells: list[Cell]) -> list[Cell]:
    return sorted(cell for cell in cells if table.grid.path(cell))


def _addends(table: RecordedTable, number: int, origins: Origins) -> list[Cell]:
    """The winning cells, but for the cell's own starting value in `grid[i][j] += ...`."""
    target = table.cell_of(number)[1:]
    return [
        cell
        for cell in _own(table, origins.cells[Role.CHOSEN])
        if cell[1:] != target or cell in origins.contested or table.writer(cell) or table.rolls
    ]


def adds_up(table: RecordedTable) -> bool:
    """Whether its cells are sums of cells, with no choice among them."""
    adds = False
    for place in sampled(table.grid.sites):
        time = table.grid.times[place]
        origins = table.grid.tracer.origins(time)
        if _own(table, list(origins.contested)) or table.grid.log.value_at[time] in (TRUE, FALSE):
            return False
        adds |= len({cell[1:] for cell in _addends(table, place + 1, origins)}) > 1
    return adds


def winners(table: RecordedTable, number: int, origins: Origins) -> list[Cell]:
    return [] if table.sums else _addends(table, number, origins)


def answer_cell(table: RecordedTable) -> Cell | None:
    ranking, log = table.ranking, table.grid.log
    if ranking.answer_time == NEVER:
        return None
    if len(table) and table.grid.times[-1] == ranking.answer_time:  # The entry is itself the cached function.
        return table.cell_of(len(table))
    origins = ranking.answer
    if not _own(table, origins.cells[Role.CHOSEN]) and origins.picked is None:
        origins = table.grid.tracer.origins(ranking.answer_time)  # as in `"Yes" if dp[n] else "No"`
    cells = _own(table, origins.cells[Role.CHOSEN]) or _own(table, origins.cells[Role.TESTED])
    if cells:
        return cells[-1] if len({cell[1:] for cell in cells}) == 1 else None
    if origins.picked is not None and table.grid.number in ranking.families_in(origins):
        same = np.flatnonzero(log.value[table.grid.writes.time] == origins.picked)
        return table.cell_of(int(same[-1]) + 1) if len(same) else None
    return None


def branches(table: RecordedTable) -> list[Array]:
    chain = _traceback(table)
    return [np.array(chain)] if chain else []


def _traceback(table: RecordedTable) -> list[Place] | None:
    cell = answer_cell(table)
    if cell is None or table.sums:
        return None
    chain: list[Place] = []
    reader = None
    while cell and (place := table.locate(cell, reader)):
        number = table.writer(cell)
        for each in (place, table.place_of(number) if number else place):
            if not chain or chain[-1] != each:
                chain.append(each)
        if not number or (reader and number >= reader):
            break
        cell, reader = _next_link(table, number), number
    return chain


def _next_link(table: RecordedTable, number: int) -> Cell | None:
    tracer, time = table.grid.tracer, table.grid.times[number - 1]
    target = table.cell_of(number)[1:]
    cells = _addends(table, number, tracer.origins(time, winners_only=True))
    if not cells and tracer.log.value_at[time] in (TRUE, 1):  # as in `if dp[j] and ...: dp[i] = True`
        cells = [cell for cell in _own(table, tracer.origins(time).cells[Role.TESTED]) if cell[1:] != target][
            -1:
        ]
    others = [cell for cell in cells if cell[1:] != target]
    # Of the two halves of an interval, the one that was worked out later has the longer story.
    return max(others or cells, key=table.writer) if len(cells) > 1 else cells[0] if cells else None


def readers(table: RecordedTable, place: Place, real: Place) -> list[Place]:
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


def _after_reads(table: RecordedTable, place: Place, real: Place) -> list[int]:
    grid, log = table.grid, table.grid.log
    times = table.calls.returns_of(place) if table.calls else np.zeros(0, int)
    if not grid.family.function:
        reads = grid.reads
        here = np.logical_and.reduce(
            [column == at for column, at in zip(grid.read_places, real, strict=True)]
        )
        times = np.concatenate([times, reads.time[here], _walked(table, real)])
    if table.unrolled:
        history = table.history(place)
        times = times[times > (grid.times[history[0] - 1] if history else table.pass_began(place[0]))]
    times = np.sort(times)[:MOST_READERS]
    if grid.filler:  # The write that uses it is the next in the same frame.
        frames, written = log.frames_at(times), log.frames_at(grid.writes.time)
        return [int(at) + 1 for at in np.flatnonzero(np.isin(written, frames))]
    return list(dict.fromkeys((np.searchsorted(grid.writes.time, times) + 1).tolist()))


def _walked(table: RecordedTable, real: Place) -> Array:
    """When a slice or a loop took in the cell."""
    grid, log = table.grid, table.grid.log
    key, times = grid.scales[-1].codes[real[-1]], []
    for site in log.of_kind(Kind.SPAN):
        spans = log.times(site)
        walkers = [number for number, each in enumerate(log.sites) if each.source == site]
        for span in spans[grid.families.of[log.container[spans]] == grid.number][
            : 100 * MOST_READERS
        ].tolist():
            keys = span_keys(log, span)
            path = grid.path(Cell(span, log.container_at[span], (key,)))
            if key in keys and path and grid.place(path[1]) == real:
                times.append(span)
                for walker in walkers:
                    turn = (
                        keys[:: -1 if log.sites[walker].backward else 1].index(key) + log.sites[walker].shift
                    )
                    turns = log.times(walker)
                    times += turns[np.searchsorted(turns, span) + turn :][:1].tolist()
    return np.array(times, int)
