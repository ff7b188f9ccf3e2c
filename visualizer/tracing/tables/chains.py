"""From cell to cell: the winners of a write, the chain of them behind the answer, and who reads a cell."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import as_sequence
from visualizer.tracing.log.origins import Origins, Use
from visualizer.tracing.log.terms import Access, span_keys
from visualizer.tracing.model import Place
from visualizer.tracing.schema import FALSE, TRUE, SiteKind
from visualizer.tracing.tables.answers import answer_of, own_cells, source_of
from visualizer.tracing.tables.batches import Links
from visualizer.tracing.tables.ranking import sampled

if TYPE_CHECKING:
    from visualizer.tracing.tables.table import RecordedTable

MOST_READERS = 300
MOST_BRANCHED = 2_000  # links, apart from those of the traceback itself
SEARCHED_FIRST, LINKS_FOR_A_SEARCH = 200, 40  # NumPy finds about so many links in the time of one search


def _addends(table: RecordedTable, number: int, origins: Origins) -> list[Access]:
    """The winning cells, but for the cell's own starting value in `grid[i][j] += ...`."""
    target = table.cell_of(number)[1:]
    return [
        cell
        for cell in own_cells(table, origins.cells[Use.CHOSEN])
        if cell[1:] != target or cell in origins.contested or table.writer(cell) or table.rolls
    ]


def adds_up(table: RecordedTable) -> bool:
    """Whether its cells are sums of cells, with no choice among them."""
    adds = False
    for place in sampled(table.grid.sites):
        time = table.grid.times[place]
        origins = table.grid.tracer.origins(time)
        if own_cells(table, list(origins.contested)) or table.grid.log.value_at[time] in (TRUE, FALSE):
            return False
        adds |= len({cell[1:] for cell in _addends(table, place + 1, origins)}) > 1
    return adds


def winners(table: RecordedTable, number: int, origins: Origins) -> list[Access]:
    return [] if table.sums else _addends(table, number, origins)


def answer_cell(table: RecordedTable) -> Access | None:
    answer = answer_of(table)
    return answer.cell if answer else None


def branches(table: RecordedTable) -> list[Array]:
    """The chain behind the answer, and then those of the other winners, nearest the answer first."""
    answer = answer_of(table)
    if answer is None or not answer.won or table.sums:
        return []
    walk = _Walk(table)
    found = [walk.chain(answer.cell, None)]
    if not len(found[0]):
        return []
    walk.room = MOST_BRANCHED
    for number in islice(walk.forks, MOST_BRANCHED):  # The list grows as it is gone through.
        for cell in winning_cells(table, number)[1:]:
            if walk.room > 0 and len(chain := walk.chain(cell, number)) > 1:
                found.append(chain)
    return found


def winning_cells(table: RecordedTable, number: int) -> list[Access]:
    """The winners of a write. The one that a single chain goes on to comes first."""
    tracer, time = table.grid.tracer, table.grid.times[number - 1]
    target = table.cell_of(number)[1:]
    cells = _addends(table, number, tracer.origins(time, winners_only=True))
    if not cells and tracer.log.value_at[time] in (TRUE, 1):  # as in `if dp[j] and ...: dp[i] = True`
        tested = own_cells(table, tracer.origins(time).cells[Use.TESTED])
        return [cell for cell in tested if cell[1:] != target][-1:]
    if len(cells) > 1:  # Of the two halves of an interval, the one worked out later has the longer story.
        cells.sort(key=lambda cell: (cell[1:] == target, -table.writer(cell)))
    return cells


class _Walk:
    """Goes from write to winner: by the general search, or by all the links at once when that is quicker."""

    def __init__(self, table: RecordedTable) -> None:
        self._table = table
        self._links: Links | None = None
        self._visited = np.zeros(len(table) + 1, bool)
        self.forks: list[int] = []  # writes with more than one winner
        self.room = 2 * len(table) + 2  # for links

    def chain(self, cell: Access, reader: int | None) -> Array:
        """From a cell, or from the write that read it, back to a base case or to a write already visited."""
        table, searched = self._table, 0
        pieces: list[Sequence[Place] | Array] = [[table.place_of(reader)]] if reader else []
        start = None
        while self.room > 0 and (place := table.locate(cell, reader)):
            number = source_of(table, cell)
            self.room -= 1
            if not number:
                if table.state(len(table), place).values >= 0:  # not the default of `dp.get(key, 0)`
                    pieces.append([place])
                break
            pieces.append([place, table.place_of(number)])
            if self._visited[number] or (reader and number >= reader):
                break
            start, searched = start or number, searched + 1
            if self._links is None and self._is_long(searched, start - number, number):
                self._links = table.batches.links()
            if self._links is not None:
                number = self._follow(self._links, number, pieces)
                if self._visited[number]:
                    break
            self._visited[number] = True
            if not (cells := winning_cells(table, number)):
                break
            if len(cells) > 1:
                self.forks.append(number)
            cell, reader = cells[0], number
        places = np.concatenate([np.zeros((0, len(table.shape)), np.int64), *pieces])
        moved = np.ones(len(places), bool)
        moved[1:] = (places[1:] != places[:-1]).any(axis=1)
        return places[moved]

    def _is_long(self, searched: int, passed: int, left: int) -> bool:
        """Whether, at its pace so far, the rest of a chain would take longer than finding every link."""
        to_come = min(searched * left / max(passed, 1), self.room)
        return searched >= SEARCHED_FIRST and to_come * LINKS_FOR_A_SEARCH >= len(self._table)

    def _follow(self, links: Links, number: int, pieces: list[Sequence[Place] | Array]) -> int:
        """Adds the places as far as the links are known. Returns the write that it came to."""
        writers, visited, passed = as_sequence(links.writers), as_sequence(self._visited), []
        for _ in range(self.room):
            if not (writer := writers[number]) or visited[number]:
                break
            passed.append(number)
            number = writer
        if passed:
            readers = np.array(passed)
            self._visited[readers], self.room = True, self.room - len(passed)
            self.forks += readers[links.forks[readers]][:MOST_BRANCHED].tolist()
            written = self._table.batches.locator.places_of(links.writers[readers])
            pieces.append(np.hstack([links.places[readers], written]).reshape(-1, written.shape[1]))
        return number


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
