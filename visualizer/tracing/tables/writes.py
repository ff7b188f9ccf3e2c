"""Every change to a table's cells, in order, and which of them make one step.

Most are the log's own writes. The rest are worked out here: the cells of a row that was moved, a cell whose
list was changed where it stands, and the cells that ended the run other than the log says.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import islice

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.heap import as_keys, changes, distinct, ranges, tagged
from visualizer.tracing.schema import CAST, CONTAINER, DICT, FLOAT, GONE, LOST, OTHER, UNKNOWN, Nature
from visualizer.tracing.tables.families import Families, Family, Stores
from visualizer.tracing.tables.fills import filling_sites

MOST_IN_A_ROW, MOST_MOVED, MOST_REVEALED = 10_000, 200_000, 2_000_000  # cells


class Cause(IntEnum):
    WRITTEN = 0
    ROW = 1  # its row was put there. Its store is the row's, and `TableWrites.tails` has the keys within that
    INSIDE = 2  # the list that it holds was changed
    REVEALED = 3  # it was found so when the run ended


class TableWrites:
    def __init__(self, families: Families, family: Family, members: Array) -> None:
        self._families, self._family, self._log = families, family, families.log
        self._leaves = members & (families.depth == family.depth)
        log, own = self._log, family.writes
        if not family.function:
            own = self._joining_reductions(self._without_tidying(own[self._leaves[own.container]]))
        self.stores, self.codes = own, log.contents.freeze_changeable(log.value[own.time], own.time)
        self.causes = np.zeros(len(own), np.int8)
        self.tails: list[tuple[int, ...]] = []
        self.lost = Stores.at(log, log.times(LOST))
        self.lost = self.lost[members[self.lost.container]]
        if not family.function:
            inner, revealed = list(self._inside(own)), self._revealed()
            self._add(Cause.ROW, list(self._of_rows(own)))
            self._add(Cause.INSIDE, inner)
            self._add(Cause.REVEALED, revealed)
        self.filling_sites = filling_sites(log, own.time)
        self.step_ends = self._step_ends()

    @property
    def fills(self) -> Array:
        """For each write, whether it only fills the table with a constant."""
        return np.asarray(
            self.filling_sites[self._log.site[self.stores.time]] & (self.causes == Cause.WRITTEN)
        )

    def keep(self, which: Array) -> None:
        """Forgets the others, which filled cells that are not shown."""
        self.stores, self.codes, self.causes = self.stores[which], self.codes[which], self.causes[which]
        self.step_ends = self._step_ends()

    @cached_property
    def has_origins(self) -> Array:
        """For each write, whether it is known what went into it."""
        compared = np.array([site.changes for site in self._log.sites])[self._log.site[self.stores.time]]
        compared &= ~np.isin(self._log.heap.natures, (Nature.SET, Nature.BITS))[self.stores.container]
        return np.asarray(
            np.isin(self.causes, (Cause.WRITTEN, Cause.INSIDE)) & ~compared & (self.codes != GONE)
        )

    def _add(self, cause: Cause, entries: list[tuple[int, int, int, int]]) -> None:
        """Each is a time, a container, a key and a code."""
        if entries:
            *columns, codes = np.array(entries, np.int64).T
            order = np.argsort(np.concatenate([self.stores.time, columns[0]]), kind="stable")
            self.stores = Stores.merged(self.stores, Stores(*columns))
            self.codes = np.concatenate([self.codes, codes])[order]
            self.causes = np.concatenate([self.causes, np.full(len(codes), cause, np.int8)])[order]

    def _step_ends(self) -> Array | None:
        """The number of each step's last write, or None if each write is a step."""
        log, times = self._log, self.stores.time
        at_once = np.array([site.at_once for site in log.sites])[log.site[times]]
        if log.heap.natures.any():  # The source need not say that a push is onto a heap.
            at_once |= (log.heap.natures[log.container[times]] == Nature.HEAP) & (log.site[times - 1] == CAST)
        fills = self.fills
        if not at_once.any() and not self.causes.any() and not fills.any():
            return None
        moments = np.where(at_once, log.runs_of(times), times)
        loops = np.array([[number, *site.loops][-1] for number, site in enumerate(log.sites)])
        moments[fills] = -2 - loops[log.site[times[fills]]]  # below every time
        return np.append(np.flatnonzero(changes(moments))[1:], [len(times)])

    def _without_tidying(self, writes: Stores) -> Stores:
        """Without a last `spare.clear()`: after a swap, that list is no longer the table."""
        tidies = np.array([site.at_once and not site.remakes for site in self._log.sites])
        filling = np.flatnonzero(~tidies[self._log.site[writes.time]])
        if len(self._family.roots) < 2 or not len(filling):
            return writes
        roots = self._families.root[writes.container]
        remade = np.arange(len(writes)) <= filling[-1]
        return writes[remade | (roots == roots[filling[-1]])]

    def _joining_reductions(self, writes: Stores) -> Stores:
        """`dp[i] += x` and then `dp[i] %= m` are one write."""
        every, sites = self._log.sites, self._log.site[writes.time]
        reduces = np.array([site.reduces for site in every])[sites]
        if not reduces.any():
            return writes
        loops = np.array([site.loops[-1] if site.loops else -site.function for site in every])[sites]
        single = ~np.array([site.bulk for site in every])[sites]
        same = ~(changes(writes.container) | changes(writes.key) | changes(loops))
        return writes[np.append(~(same[1:] & reduces[1:] & ~reduces[:-1] & single[:-1]), True)]

    def _of_rows(self, own: Stores) -> Iterator[tuple[int, int, int, int]]:
        """A row that is simply assigned is shown with the next step, so it is one only if no step follows."""
        log, families, rows = self._log, self._families, self._family.writes
        rows = rows[families.depth[rows.container] < self._family.depth]
        at_once = np.array([site.at_once for site in log.sites])[log.site[rows.time]]
        rows = rows[at_once | (rows.time > (own.time[-1] if len(own) else len(log)))]
        for time, container, key in zip(*(each.tolist() for each in vars(rows).values()), strict=True):
            new, old = log.value_at[time], log.contents.cell(container, key, time - 1)
            was_filled = (
                not log.at(time).at_once and tagged(new, CONTAINER) and new - CONTAINER in own.container
            )
            if was_filled and not families.moved[new - CONTAINER]:
                continue  # It was on show while it was being filled.
            depth = self._family.depth - int(families.depth[container])
            most = MOST_IN_A_ROW if len(self.tails) < MOST_MOVED else 1
            cells = {tail: GONE for tail, _ in islice(self._cells(old, time, depth), most)}
            for tail, code in (cells | dict(islice(self._cells(new, time, depth), most))).items():
                self.tails.append(tail)
                yield time, container, key, code

    def _cells(self, code: int, time: int, depth: int) -> Iterator[tuple[tuple[int, ...], int]]:
        if not depth:
            yield (), self._log.contents.frozen(code, time)
        elif tagged(code, CONTAINER):
            for key, part in self._log.contents.items(code - CONTAINER, time):
                yield from (((key, *tail), each) for tail, each in self._cells(part, time, depth - 1))

    def _inside(self, own: Stores) -> Iterator[tuple[int, int, int, int]]:
        """`dp[i][j][1] += x`, where the cell holds a list, writes each cell that has that list then."""
        log, links, contents = self._log, self._families.links, self._log.contents
        held = np.flatnonzero(self._leaves[links.container])
        held = held[contents.changeable[self._families.linked[held]]] if len(held) else held
        found = set()
        for link, inner in zip(held.tolist(), self._families.linked[held].tolist(), strict=True):
            container, key, times = int(links.container[link]), int(links.key[link]), self._within(inner)
            for time in times[times > links.time[link]].tolist():
                if contents.cell(container, key, time) == CONTAINER + inner and log.ends_a_step(time):
                    found.add((time, container, key, contents.frozen(CONTAINER + inner, time)))
        return iter(sorted(found))

    def _within(self, container: int) -> Array:
        """When it, or a list that it began with, was written."""
        contents, parts = self._log.contents, self._log.heap.parts(CONTAINER + container)
        inner = [part - CONTAINER for part in parts if tagged(part, CONTAINER)]
        return np.concatenate([contents.writes_to(each) for each in (container, *inner)])

    def _revealed(self) -> list[tuple[int, int, int, int]]:
        """The cells whose last value is not the log's, as after a change by `exec` or one given up on."""
        log, heap = self._log, self._log.heap
        if log.facts["halted"]:
            return []
        ended = np.flatnonzero(self._leaves[heap.ended.containers])
        keyed = heap.kinds[heap.ended.containers[ended]] == DICT
        found = list(self._differing_in_lists(ended[~keyed]))
        for place in ended[keyed].tolist():
            found += self._differing_in_dict(place)
        if len(found) > MOST_REVEALED:
            return []
        end = len(log) - 1
        return [(end, container, key, log.contents.frozen(code, end)) for container, key, code in found]

    def _differing_in_lists(self, which: Array) -> Iterator[tuple[int, int, int]]:
        log, heap, ended = self._log, self._log.heap, self._log.heap.ended
        containers, last_sizes = ended.containers[which], ended.sizes[which]
        writes = self._family.writes
        writes = writes[np.isin(writes.container, containers, kind="table")] if len(which) else writes[which]
        sizes = np.zeros(len(heap.kinds), np.int64)
        sizes[containers] = np.maximum(heap.sizes[containers], last_sizes)
        np.maximum.at(sizes, writes.container, writes.key + 1)
        starts = np.cumsum(sizes) - sizes
        logged, real = np.full((2, sizes.sum()), GONE)
        logged[ranges(starts[containers], heap.sizes[containers])] = heap.held(containers)[2]
        logged[starts[writes.container] + writes.key] = log.value[writes.time]
        real[ranges(starts[containers], last_sizes)] = ended.contents[ranges(ended.starts[which], last_sizes)]
        places = np.flatnonzero((logged != real) & (logged != UNKNOWN))[: MOST_REVEALED + 1]
        owners = np.searchsorted(starts, places, "right") - 1
        return zip(owners.tolist(), (places - starts[owners]).tolist(), real[places].tolist(), strict=True)

    def _differing_in_dict(self, place: int) -> list[tuple[int, int, int]]:
        log, ended = self._log, self._log.heap.ended
        container, (keys, codes) = int(ended.containers[place]), ended.items(place)
        writes = log.contents.writes_to(container)
        _, first_keys, first_codes = log.heap.held(np.array([container]))
        every = np.concatenate([first_keys, log.key[writes]])
        if (tagged(every, FLOAT) | tagged(every, OTHER)).any():  # Equal keys may have different codes.
            return []
        values = np.concatenate([first_codes, log.value[writes]])
        logged = dict(zip(as_keys(every).tolist(), values.tolist(), strict=True))
        real = dict(zip(as_keys(keys).tolist(), codes.tolist(), strict=True))
        if real.keys() - logged.keys():  # A defaultdict gains a key when that is read.
            reads = self._families.read_times(np.arange(len(log.heap.kinds)) == container)
            for key in distinct(as_keys(log.key[reads])).tolist():
                logged.setdefault(key, real.get(key, GONE))
        return [
            (container, key, real.get(key, GONE))
            for key in logged | real
            if logged.get(key, GONE) != real.get(key, GONE)
        ]
