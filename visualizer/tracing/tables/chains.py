"""The chains of winners behind the answer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import as_sequence
from visualizer.tracing.log.terms import Access
from visualizer.tracing.model import Place
from visualizer.tracing.tables.answers import answer_of, source_of
from visualizer.tracing.tables.batches import Batches, Links
from visualizer.tracing.tables.winners import Winners

MOST_BRANCHED = 2_000  # links, apart from those of the traceback itself
SEARCHED_FIRST, LINKS_FOR_A_SEARCH = 200, 40  # NumPy finds about so many links in the time of one search


def branches(winners: Winners, batches: Batches) -> list[Array]:
    """The chain behind the answer, and then those of the other winners, nearest the answer first."""
    answer = answer_of(winners.table)
    if answer is None or not answer.won or winners.adds_up:
        return []
    walk = _Walk(winners, batches)
    found = [walk.chain(answer.cell, None)]
    if not len(found[0]):
        return []
    walk.room = MOST_BRANCHED
    for number in islice(walk.forks, MOST_BRANCHED):  # The list grows as it is gone through.
        for cell in winners.of(number)[1:]:
            if walk.room > 0 and len(chain := walk.chain(cell, number)) > 1:
                found.append(chain)
    return found


class _Walk:
    """Goes from write to winner: by the general search, or by all the links at once when that is quicker."""

    def __init__(self, winners: Winners, batches: Batches) -> None:
        self._winners, self._batches = winners, batches
        self._table = table = winners.table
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
                self._links = self._batches.links()
            if self._links is not None:
                number = self._follow(self._links, number, pieces)
                if self._visited[number]:
                    break
            self._visited[number] = True
            if not (cells := self._winners.of(number)):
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
            written = self._table.locator.places_of(links.writers[readers])
            pieces.append(np.hstack([links.places[readers], written]).reshape(-1, written.shape[1]))
        return number
