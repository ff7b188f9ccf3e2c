"""What many writes read, tested and chose, without their workings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import pieces
from visualizer.tracing.log.heap import changes
from visualizer.tracing.log.origins import Use
from visualizer.tracing.model import Batch, Lists, Place
from visualizer.tracing.schema import GONE
from visualizer.tracing.tables.locating import Located
from visualizer.tracing.tables.repeats import BatchOrigins, Repeats
from visualizer.tracing.tables.scales import flattened
from visualizer.tracing.tables.winners import Winners


class Links(NamedTuple):
    """For each write, by its number, the winner that a chain goes on to."""

    writers: Array  # the write that gave the winner its value, or 0 if only the general search can say
    places: Array  # where it was read
    forks: Array  # whether there are other winners


class Batches:
    def __init__(self, winners: Winners) -> None:
        self._winners, self._table = winners, winners.table
        self._grid, self._locator = winners.table.grid, winners.table.locator

    @cached_property
    def repeats(self) -> Repeats:
        return Repeats(self._grid, winners_only=False)

    def of(self, numbers: range) -> Batch:
        table, grid, wanted = self._table, self._grid, np.arange(numbers.start, numbers.stop, numbers.step)
        found, places = self.repeats.of(wanted), self._locator.places_of(wanted)
        located = self._locator.locate(found.cells, wanted[found.owners])
        tested = found.roles == Use.TESTED.value
        keys = flattened([found.owners, *located.places.T], table.shape)
        reads = located.inside & ~tested
        tests = located.inside & tested & ~np.isin(keys, keys[reads])
        if grid.filler:
            tests &= (located.places != places[found.owners]).any(axis=1)
        chosen = located.inside & self._addends(found, located, wanted)[0] & (not self._winners.adds_up)
        has_origins = grid.changes.has_origins[wanted - 1]
        reads, tests, chosen = (each & has_origins[found.owners] for each in (reads, tests, chosen))
        others = np.flatnonzero(~found.known & has_origins)
        searched = [
            self._winners.cells_used(number, grid.tracer.origins(grid.times[number - 1]))
            for number in wanted[others].tolist()
        ]
        lists = []
        for part, which in enumerate(map(np.flatnonzero, (reads, tests, chosen))):
            which = which[np.sort(np.unique(keys[which], return_index=True)[1])]
            more = [each[part] for each in searched]
            lists.append(_joined(len(wanted), found.owners[which], located.places[which], others, more))
        times = grid.writes.time[wanted - 1]
        lines = np.array([site.line for site in grid.log.sites])[grid.log.site[times]]
        codes = grid.codes[wanted - 1]
        return Batch(places, table.values.ids(codes), lines, codes == GONE, *lists)

    def _addends(self, found: BatchOrigins, located: Located, numbers: Array) -> tuple[Array, Array]:
        """As `Winners._addends`: which cells won. And which are not the cell that was being written."""
        grid, written = self._grid, numbers[found.owners] - 1
        if grid.family.function:
            other = (located.places != self._locator.places_of(written + 1)).any(axis=1)
        else:
            other = found.cells.containers != grid.writes.container[written]
            other |= found.cells.keys[0] != grid.writes.key[written]
        counts = other | found.contested | (located.writers > 0) | self._table.rolls
        return (found.roles == Use.CHOSEN.value) & counts, other

    def links(self) -> Links:
        """As `Winners.of` gives first, wherever the winners are plainly cells that were written."""
        count, repeats = len(self._table), Repeats(self._grid, winners_only=True)
        places = np.zeros((count + 1, len(self._table.shape)), np.int32)
        links = Links(np.zeros(count + 1, np.int32), places, np.zeros(count + 1, bool))
        for part in pieces(count):
            self._link(links, repeats, np.arange(part.start + 1, part.stop + 1))
        links.writers[links.writers >= np.arange(count + 1)] = 0
        return links

    def _link(self, links: Links, repeats: Repeats, numbers: Array) -> None:
        found = repeats.of(numbers)
        readers = numbers[found.owners]
        located = self._locator.locate(found.cells, readers)
        addends, other = self._addends(found, located, numbers)
        which = np.flatnonzero(addends)
        winners = np.bincount(found.owners[which], minlength=len(numbers))
        doubtful = which[~located.inside[which] | (located.writers[which] == 0)]
        if winners.max() > 1:
            which = which[np.lexsort((-located.writers[which], ~other[which], found.owners[which]))]
            which = which[changes(found.owners[which])]
        links.writers[readers[which]] = located.writers[which]
        links.places[readers[which]] = located.places[which]
        links.writers[readers[doubtful]] = 0
        links.forks[numbers] = winners > 1


def _joined(
    count: int, owners: Array, places: Array, others: Array, more: Sequence[Sequence[Place]]
) -> Lists:
    """The cells that were found together with those that were searched for."""
    owners = np.concatenate([owners, np.repeat(others, np.array([len(each) for each in more], np.int64))])
    extra = np.array([place for each in more for place in each], np.int64).reshape(-1, places.shape[1])
    order = np.argsort(owners, kind="stable")
    return Lists(np.bincount(owners, minlength=count), np.concatenate([places, extra])[order])
