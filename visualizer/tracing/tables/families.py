"""Which containers make up one table: a list with its rows, and every list that has held its name."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.descents import find_descents
from visualizer.tracing.log.events import NEVER, Log
from visualizer.tracing.log.heap import distinct, ranges, tagged
from visualizer.tracing.schema import CONTAINER, DICT, GONE, LIST, MISS, NONE, TUPLE, Nature, Site, SiteKind

DEEPEST = 6


@dataclass
class Stores:
    """Values put into containers, in order of time."""

    time: Array
    container: Array
    key: Array

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, which: Array | slice) -> Stores:
        if not isinstance(which, slice) and which.dtype == bool and which.all():
            return self  # They are never changed, so a million need not be copied.
        return Stores(self.time[which], self.container[which], self.key[which])

    @staticmethod
    def at(log: Log, times: Array) -> Stores:
        return Stores(times, log.container[times], log.key[times])

    @staticmethod
    def merged(*every: Stores) -> Stores:
        parts = zip(*((each.time, each.container, each.key) for each in every), strict=True)
        joined = Stores(*map(np.concatenate, parts))
        return joined[np.argsort(joined.time, kind="stable")]


@dataclass
class Family:
    name: str
    writes: Stores
    roots: list[int] = field(default_factory=list)  # the outermost containers
    function: int = 0  # the ENTER, if its cells are a function's returns
    depth: int = 0  # of the containers that hold its cells
    bound: int = NEVER  # when it first had its name
    items: dict[int, Stores] = field(default_factory=dict)  # of comprehensions, which may prove to be writes


class Families:
    """Lists are one family if one holds another, a variable has held both, or a loop copies between them.

    So `new = dp[:]` and then `dp = new`, turn after turn, make one table, with the name that was bound first.
    A name that is reused for two unrelated tables joins them too.
    """

    def __init__(self, log: Log) -> None:
        self.log = log
        self.descents = find_descents(log)
        count = len(log.heap.kinds)
        self.parent, self.key = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self.bound = np.full(count, NEVER)
        self._copies: list[tuple[str, str]] = []
        self.part_sites: set[Site] = set()  # Their last index is into a value, as in `dp[i][j][0]`.
        self._functions: dict[int, int] = {}
        writes = Stores.at(log, log.writes)
        writes = writes[writes.container > 0]
        groups = self._read_names()
        self.bound[log.is_result] = NEVER
        self._find_homes(writes)
        self._free_borrowed_rows(writes)
        self.all: list[Family] = []
        self.of = np.full(count, -1)  # each container's family
        self._group(groups, writes)
        for number, family in enumerate(self.all):
            self._drop_first_remaking(family)
            self._mark_values(number, family)
        self._add_functions()

    def family_of(self, container: int) -> int:
        return self._functions[-container] if container < 0 else int(self.of[container])

    def _read_names(self) -> dict[str, Array]:
        """For each variable that is assigned, the containers that it has held."""
        log, groups = self.log, {}
        for variable, binders in log.binders.items():
            times = log.times(*binders)
            times = times[tagged(log.value[times], CONTAINER)]
            if not len(times):
                continue
            held, firsts = np.unique(log.value[times] - CONTAINER, return_index=True)
            earlier = (self.bound[held] == NEVER) | (times[firsts] < self.bound[held])
            self.bound[held[earlier]] = times[firsts][earlier]
            sites = [log.sites[each] for each in binders]
            if any(site.parts for site in sites):
                groups[variable] = held
                for site in sites:
                    if site.copies and site.loops:
                        self._copies.append((variable, site.copies))
        # One that no statement was seen to assign, such as a class's, is named where it is used.
        for number in log.of_kind(SiteKind.WRITE, SiteKind.READ, SiteKind.ROW):
            if log.sites[number].name and not log.sites[number].row:
                time = int(log.times(number)[0])
                if log.container_at[time] and self.bound[log.container_at[time]] == NEVER:
                    self.bound[log.container_at[time]] = time
        return groups

    def _find_homes(self, writes: Stores) -> None:
        log, (owners, keys, inner) = self.log, self.log.heap.nested
        held = Stores(np.full(len(owners), NEVER), owners, keys)
        stored = writes[tagged(log.value[writes.time], CONTAINER)]
        self.links = Stores(
            *(
                np.concatenate([getattr(each, part) for each in (held, stored)])
                for part in ("time", "container", "key")
            )
        )
        self.linked = np.concatenate([inner, log.value[stored.time] - CONTAINER])
        parents, children = self.links.container, self.linked
        known = self.bound != NEVER
        for _ in range(DEEPEST):
            known[children[known[parents]]] = True
        # A row that the program put somewhere is at home there, rather than where it found it.
        usable = np.flatnonzero(known[parents] & (parents != children) & (parents > 0))
        usable = usable[np.lexsort((parents[usable], self.links.time[usable] == NEVER))][::-1]
        self.parent[children[usable]], self.key[children[usable]] = parents[usable], self.links.key[usable]
        self._find_roots()

    def _find_roots(self) -> None:
        self.root, self.depth = np.arange(len(self.parent)), np.zeros(len(self.parent), np.int64)
        for _ in range(DEEPEST):
            inner = self.parent[self.root] > 0
            self.root, self.depth = np.where(inner, self.parent[self.root], self.root), self.depth + inner
        if (endless := self.parent[self.root] > 0).any():  # a linked structure, which is no table
            self.parent[endless] = 0
            self._find_roots()

    def _free_borrowed_rows(self, writes: Stores) -> None:
        """After `dp = triangle[-1]`, if only that row is ever written, it is the table."""
        written = np.flatnonzero(np.bincount(writes.container, minlength=1))
        alone = np.bincount(self.root[written], minlength=len(self.root))[self.root[written]] == 1
        for row in written[alone & (self.depth[written] > 0) & (self.bound[written] != NEVER)].tolist():
            site = self.log.at(int(self.bound[row]))
            if not site.loops and site.parts and self.log.sites[site.parts[0]].kind == SiteKind.READ:
                self.parent[row] = 0
        self._find_roots()

    def _group(self, groups: dict[str, Array], writes: Stores) -> None:
        log = self.log
        leader = np.arange(len(self.parent))
        joins = [*groups.values()]
        joins += [np.append(groups[a], groups[b]) for a, b in self._copies if a in groups and b in groups]
        for held in joins:
            roots = held[self.parent[held] == 0]
            for same in (roots[log.heap.kinds[roots] == DICT], roots[log.heap.kinds[roots] != DICT]):
                if len(same) > 1:
                    leader[np.isin(leader, leader[same])] = leader[same].min()
        named = np.flatnonzero((self.parent == 0) & (self.bound != NEVER))
        named = named[np.argsort(self.bound[named])]
        # A parameter that is given a new list at each call would otherwise make a table of each.
        numbers: dict[object, int] = {}
        for root, lead, time in zip(
            named.tolist(), leader[named].tolist(), self.bound[named].tolist(), strict=True
        ):
            site = log.at(time)
            number = numbers.get(lead, numbers.get(site.variable if not site.parts else None, len(self.all)))
            if number == len(self.all):
                self.all.append(Family(site.name, writes[writes.time[:0]], bound=time))
            numbers[lead] = number
            if not site.parts:
                numbers.setdefault(site.variable, number)
            self.all[number].roots.append(root)
            self.of[root] = number
        self.of = self.of[self.root]
        owners = self.of[writes.container]
        for number in np.flatnonzero(np.bincount(owners + 1)[1:]).tolist():
            self.all[number].writes = writes[owners == number]
        for built in log.of_kind(SiteKind.BUILT):
            items = self._items(built)
            for number in distinct(self.of[items.container]).tolist():
                if number >= 0:
                    self.all[number].items[built] = items[self.of[items.container] == number]

    def _drop_first_remaking(self, family: Family) -> None:
        """`nums = sorted(nums)`, before anything is written, only prepares the input."""
        if len(family.writes) and self.log.at(int(family.writes.time[0])).remakes:
            prepares = np.array([site.remakes and not site.loops for site in self.log.sites])
            family.writes = family.writes[
                ~np.logical_and.accumulate(prepares[self.log.site[family.writes.time]])
            ]

    def _mark_values(self, number: int, family: Family) -> None:
        """Finds whether the innermost lists are values, as in `dp[i][j] = [score, count]`, and not rows.

        They are if the program stores them whole, again and again, and never goes along one with an index
        that varies or a comprehension, nor appends to one where it stands. With one index, as in
        `dp[i] = [dp[i - 1][1], dp[i - 1][0]]`, it stays a table of two columns, which shows more and needs no
        slices. Pairs that are only ever changed in place are taken for rows.
        """
        log, writes = self.log, family.writes
        if log.heap.natures.any():  # An item of a deque or a heap is one value, even if it is a list.
            waiting = np.isin(log.heap.natures, (Nature.QUEUE, Nature.HEAP)) & (self.of == number)
            log.is_value |= waiting[self.parent]
        repeats = np.array([bool(site.loops) or site.function in log.recursive for site in log.sites])
        singly = ~np.array([site.bulk for site in log.sites])
        stored = writes[tagged(log.value[writes.time], CONTAINER) & (repeats & singly)[log.site[writes.time]]]
        if not len(stored):
            return
        depth = int(self.depth[stored.container].max())
        inner = (self.of == number) & (self.depth > depth)
        if (log.heap.kinds[inner] != LIST).any() or (self.depth[inner] > depth + 1).any():
            return
        touching = [
            log.sites[each]
            for each in distinct(log.site[np.flatnonzero(inner[log.container.items])]).tolist()
        ]
        indices = [
            site.indices[-1]
            for site in touching
            if site.indices and site.kind in (SiteKind.READ, SiteKind.WRITE)
        ]
        comprehended = any(
            log.sites[item].loops != site.loops
            for site in touching
            if site.kind == SiteKind.BUILT
            for item in site.parts
        )
        grows = any(
            site.kind == SiteKind.WRITE and not site.indices and not site.variable for site in touching
        )
        if comprehended or grows or any(index.constant is None for index in indices):
            return
        nested = (
            depth or log.heap.kinds[family.roots[0]] == DICT or len(log.at(int(stored.time[-1])).loops) > 1
        )
        if nested or not indices:
            log.is_value |= inner
            self.part_sites.update(touching)
            family.items = {
                site: items for site, items in family.items.items() if not inner[items.container[0]]
            }

    def nature_of(self, number: int, depth: int | None = None) -> Nature:
        """Of the containers at a depth, or else of any."""
        natures = self.log.heap.natures
        if not natures.any():
            return Nature.PLAIN
        among = (self.of == number) & (~self.log.is_value if depth is None else self.depth == depth)
        return Nature(natures[among].max(initial=0))

    def find_depth(self, number: int) -> int:
        """Where most of a family's plain values are written, or else where it holds them."""
        log, writes = self.log, self.all[number].writes
        codes = log.value[writes.time]
        moves = np.array([site.at_once for site in log.sites])[log.site[writes.time]]
        listed = tagged(codes, CONTAINER)
        rows = np.zeros(len(codes), bool)
        rows[listed] = ~log.is_value[codes[listed] - CONTAINER]
        outer = ~log.is_value[writes.container] & (codes != GONE)
        for among in (outer & ~rows, outer & ~moves):
            if among.any():
                return int(np.bincount(self.depth[writes.container[among]]).argmax())
        return int(self.depth[(self.of == number) & (log.heap.sizes > 0)].max(initial=0))

    @cached_property
    def moved(self) -> Array:
        """Whether each container is ever at a place other than its home."""
        links, moved = self.links, np.zeros(len(self.parent), bool)
        away = (self.parent[self.linked] != links.container) | (self.key[self.linked] != links.key)
        moved[self.linked[away & (self.of[links.container] == self.of[self.linked])]] = True
        return moved

    def _items(self, built: int) -> Stores:
        log = self.log
        made = Stores.at(log, log.times(built))
        track = log.track(log.sites[built].parts)
        ends = track.places(made.time)
        made, ends = made[ends >= made.key], ends[ends >= made.key]
        times = track.times(ranges(ends - made.key, made.key))
        keys = ranges(np.zeros(len(made), np.int64), made.key)
        for site in log.of_kind(SiteKind.KEY):
            if log.sites[site].owner == built:
                keys = log.value[log.track((site,)).lasts(times)]
        return Stores.merged(Stores(times, np.repeat(made.container, made.key), keys))

    def _add_functions(self) -> None:
        log = self.log
        for function in log.of_kind(SiteKind.ENTER):
            if log.sites[function].cached or function in log.tabled.values():
                times = log.returns_of(function)
                times = times[self.has_cell(function, log.frames_at(times))]
                self._functions[function] = len(self.all)
                first = int(log.times(function)[0])
                self.all.append(
                    Family(log.sites[function].name, Stores.at(log, times), function=function, bound=first)
                )

    def has_cell(self, function: int, frames: Array) -> Array:
        """A call for a tree's empty child has none."""
        if (descent := self.descents.get(function)) is None:
            return np.ones(len(frames), bool)
        return np.asarray(self.log.value[frames + 1 + descent.parameter] != NONE)

    def read_times(self, containers: Array) -> Array:
        """Of the cells of the containers in a mask. In `dp[i][j][0]`, a pair `dp[i][j]` is the cell."""
        log, pairs = self.log, []
        for site in log.of_kind(SiteKind.ROW):
            code = log.value_at[log.times(site)[0]]
            if tagged(code, TUPLE) or (tagged(code, CONTAINER) and log.is_value[code - CONTAINER]):
                pairs.append(site)
        times = log.times(*log.of_kind(SiteKind.READ), *pairs)
        return np.asarray(times[containers[log.container.items[times]]])

    @cached_property
    def miss(self) -> int:
        """The time of the index that ended the run by being out of range."""
        misses = self.log.times(MISS)
        return int(misses[-1]) if self.log.facts.get("missed") and len(misses) else NEVER

    @cached_property
    def shared(self) -> Array:
        """Whether each container is at two places of one list at once."""
        links, log = self.links, self.log
        appends = np.array([not site.indices for site in log.sites])
        at_once = (links.time == NEVER) | appends[log.site[links.time]] if len(log) else links.time == NEVER
        moves = [number for number in log.of_kind(SiteKind.WRITE) if log.sites[number].at_once]
        at_once &= (links.time == NEVER) | ~np.isin(links.container, log.container[log.times(*moves)])
        pairs = np.sort((links.container * len(self.parent) + self.linked)[at_once])
        shared = np.zeros(len(self.parent), bool)
        shared[pairs[1:][pairs[1:] == pairs[:-1]] % len(self.parent)] = True
        return shared
