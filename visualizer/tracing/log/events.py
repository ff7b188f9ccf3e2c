"""The events of a run, with indexes that answer "when did this last happen?" by a search.

An event is known by its time, which is its place in the log. A frame is one call of a function, known by
the time of its ENTER; the top level is frame -1.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from io import BufferedIOBase
from typing import Any, NamedTuple

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.contents import Contents
from visualizer.tracing.log.heap import Heap, changes, ranges
from visualizer.tracing.log.narrow import NarrowColumn
from visualizer.tracing.schema import ARRAYS, CAST, INT64, LEAVE, SITE_BITS, Index, Nature, Site, SiteKind

NEVER = -1
PIECE = 1 << 16


def pieces(count: int, size: int = 0) -> list[slice]:
    """For work on a long array whose temporaries would otherwise take several times its memory."""
    size = size or PIECE
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def _read(file: BufferedIOBase, kind: str, count: int) -> Array:
    items = np.empty(count, kind)
    return items[: file.readinto(items.data) // items.itemsize]


def as_sequence(numbers: Array) -> Sequence[int]:
    """The same numbers, several times as fast to read one at a time."""
    return numbers.data


def nesting(opened: Array, closed: Array) -> Array:
    """For spans that nest and begin in order, the one directly round each, or -1."""
    order = np.arange(len(opened))
    depths = order - np.searchsorted(np.sort(closed), opened)
    keys = np.sort(depths * len(opened) + order)
    outer = keys[np.searchsorted(keys, (depths - 1) * len(opened) + order) - 1] % max(len(opened), 1)
    return np.where(depths > 0, outer, -1)


class EventTimes:
    """The times of some events, a frame at a time if `framed`."""

    def __init__(self, log: Log, times: Array, framed: bool) -> None:
        self._log, self._stride = log, len(log) + 1
        self._framed = framed and len(log.entered) > 0
        self._base_of_all = self._base(int(times[0])) if len(times) else 0
        # Events that no call or return comes between are in order already, and need no copy.
        if self._framed and len(times) and log.has_a_border(int(times[0]), int(times[-1])):
            times, self._base_of_all = np.sort(self._keys(times), kind="stable"), 0
        self._from_base, self._sequence = times, as_sequence(times)

    @cached_property
    def keys(self) -> Array:
        keys = self._from_base.astype(np.int64, copy=False)
        return keys + self._base_of_all if self._base_of_all else keys

    def _keys(self, times: Array) -> Array:
        return (self._log.frames_at(times) + 1) * self._stride + times if self._framed else times

    def _base(self, time: int) -> int:
        return (self._log.frame_at(time) + 1) * self._stride if self._framed else 0

    def last(self, before: int) -> int:
        base = self._base(before) - self._base_of_all
        place = bisect_left(self._sequence, base + before)
        return max(self._sequence[place - 1] - base, NEVER) if place else NEVER

    def lasts(self, before: Array) -> Array:
        if not len(self._sequence):
            return np.full(len(before), NEVER)
        if before.shape == (1,):  # It is not worth making `keys` for.
            return np.array([self.last(int(before[0]))])
        keys = self._keys(before)
        places = np.searchsorted(self.keys, keys)
        return np.where(places > 0, np.maximum(self.keys[places - 1] - (keys - before), NEVER), NEVER)

    def places(self, before: Array) -> Array:
        return np.searchsorted(self.keys, self._keys(before))

    def times(self, places: Array) -> Array:
        return self.keys[places] % self._stride

    def between(self, after: int, before: int) -> Array:
        base = self._base(before) - self._base_of_all
        first, last = (bisect_left(self._sequence, base + time) for time in (after + 1, before))
        return self._from_base[first:last].astype(np.int64) - base

    def count(self, after: int, before: int) -> int:
        base = self._base(before) - self._base_of_all
        return bisect_left(self._sequence, base + before) - bisect_left(self._sequence, base + after + 1)


class VariableCell(NamedTuple):
    container: int
    key: int
    text: str  # as the program writes it


class Log:
    def __init__(self, facts: dict[str, Any], file: BufferedIOBase) -> None:
        """`file` is the log's ARRAYS_FILE."""
        self.facts, self.sites = facts, [Site(**fields) for fields in facts["sites"]]
        for site in self.sites:
            site.indices = [Index(*index) for index in site.indices]
        lengths = facts["lengths"]
        self._read_events(file, lengths.get("events", 0) // 3)
        rest = {name: kind for name, kind in ARRAYS.items() if name != "events"}
        self.heap = Heap(
            facts, {name: _read(file, kind, lengths.get(name, 0)) for name, kind in rest.items()}
        )
        self.site_at, self.value_at = as_sequence(self.site), as_sequence(self.value)
        self._sort_by_site()
        self._tracks: dict[tuple[tuple[int, ...], bool], EventTimes] = {}
        self._find_frames()
        self._follow_row_names()
        self.overflows = self.times(*self.of_kind(SiteKind.OVERFLOW))
        self.heap.limits = {code: name for name, code in self.heap.spelling.limits if self._is_given(code)}
        self.variable_cells: dict[str, VariableCell] = {}  # the variables that are taken for cells
        self.find_cells()

    def find_cells(self) -> None:
        """Works out all that depends on which events are about which containers."""
        self.container_at, self.key_at = as_sequence(self.container.items), as_sequence(self.key.items)
        self.writes = self.times(*self.of_kind(SiteKind.WRITE))
        self.contents = Contents(self.heap, self.writes, self.container, self.key, self.value)
        # For each container, whether it is one value, as a [score, count] is. `Families` finds those.
        self.is_value = np.zeros(len(self.heap.kinds), bool)
        # The functions whose returns are a table's cells, by name: the cached ones, and any that `descents`
        # adds. Those may have parameters that are no part of the key, and return lists that are no tables.
        functions = self.of_kind(SiteKind.ENTER)
        self.tabled = {self.sites[each].name: each for each in functions if self.sites[each].cached}
        self.key_parameters = {each: list(range(len(self.sites[each].binds))) for each in functions}
        self.is_result = self.is_value.copy()

    def __len__(self) -> int:
        return len(self.site)

    @property
    def is_early(self) -> bool:
        """Whether it is only the start of a run that is under way."""
        return "early" in self.facts

    def _read_events(self, file: BufferedIOBase, count: int) -> None:
        self.site = np.empty(count, np.min_scalar_type(len(self.sites)))
        self.container = NarrowColumn(np.zeros(count, np.int8), np.int32)
        self.key, self.value = NarrowColumn(np.zeros(count, np.int8), np.int64), np.empty(count, np.int64)
        for part in pieces(count):
            heads, self.key[part], self.value[part] = (
                _read(file, INT64, 3 * (part.stop - part.start)).reshape(-1, 3).T
            )
            self.site[part], self.container[part] = heads & (1 << SITE_BITS) - 1, heads >> SITE_BITS

    def _sort_by_site(self) -> None:
        """A counting sort of the times."""
        parts = pieces(len(self))
        counts = np.zeros((len(parts), len(self.sites)), np.int64)
        for row, part in zip(counts, parts, strict=True):
            row[:] = np.bincount(self.site[part], minlength=len(self.sites))
        self._by_site, self._ends = np.empty(len(self), np.int32), np.cumsum(counts.sum(0))
        filled = self._ends - counts.sum(0)
        for row, part in zip(counts, parts, strict=True):
            self._by_site[ranges(filled, row)] = part.start + np.argsort(self.site[part], kind="stable")
            filled += row

    def _is_given(self, code: int) -> bool:
        """Whether a number did not first come of arithmetic. A count that reaches 2³¹ - 1 is no infinity."""
        first = np.flatnonzero(self.value == code)[:1].tolist()
        parts = [self.sites[part] for time in first for part in self.at(time).parts]
        return not any(part.kind == SiteKind.FORMULA and part.parts for part in parts)

    def of_kind(self, *kinds: int) -> list[int]:
        """The sites that ever logged."""
        logged = np.flatnonzero(np.diff(self._ends, prepend=0)).tolist()
        return [number for number in logged if self.sites[number].kind in kinds]

    def times(self, *sites: int) -> Array:
        each = [self._by_site[self._ends[site - 1] if site else 0 : self._ends[site]] for site in sites]
        return (
            each[0] if len(each) == 1 else np.sort(np.concatenate([self._by_site[:0], *each]), kind="stable")
        )

    def track(self, sites: Iterable[int], framed: bool = True) -> EventTimes:
        key = (tuple(sites), framed)
        if key not in self._tracks:
            self._tracks[key] = EventTimes(self, self.times(*key[0]), framed)
        return self._tracks[key]

    def last(self, site: int, before: int) -> int:
        """In the same frame."""
        return self.track((site,)).last(before)

    def at(self, time: int) -> Site:
        return self.sites[self.site_at[time]]

    def nature_at(self, time: int) -> int:
        """Of an event's container."""
        return int(self.heap.natures[self.container_at[time]])

    def stored_at(self, time: int) -> int:
        """The value of an event's expression, which for a write to a set is the member."""
        return self.key_at[time] if self.nature_at(time) == Nature.SET else self.value_at[time]

    def operands(self, site: Site) -> Iterator[Site]:
        """Of an expression, at any depth."""
        for part in site.parts:
            yield self.sites[part]
            yield from self.operands(self.sites[part])

    def first_of_run(self, write: int) -> int:
        """The first of the writes that one slice assignment made."""
        return self._runs[bisect_left(self._runs, write) - 1] + 1

    def runs_of(self, writes: Array) -> Array:
        """`first_of_run` of each, less one."""
        runs = np.append(self._runs, [NEVER])
        return np.asarray(runs[np.searchsorted(runs[:-1], writes) - 1])

    def ends_a_step(self, write: int) -> bool:
        following = write + 2 < len(self) and self.site_at[write + 2] == self.site_at[write]
        return not (self.at(write).at_once and following and self.site_at[write + 1] == CAST)

    @cached_property
    def _runs(self) -> Sequence[int]:
        casts = self.times(CAST)
        begins = (np.diff(casts, prepend=-3) != 2) | changes(self.value[casts])
        return as_sequence(casts[begins])

    def _follow_row_names(self) -> None:
        """After `row = dp[i]` in a loop, `row[j]` has the indices of `dp[i][j]`."""
        for site in self.sites:
            binders = [self.sites[each] for each in self.binders.get(site.variable, ())]
            if site.indices and len(binders) == 1 and binders[0].loops and binders[0].unpacks is None:
                given = self.sites[binders[0].parts[0]] if binders[0].parts else None
                if given and given.kind == SiteKind.READ and given.variable != site.variable:
                    site.own_indices = len(site.indices)
                    site.indices = [*given.indices, *site.indices]

    def _find_frames(self) -> None:
        self.entered = self.times(*self.of_kind(SiteKind.ENTER)).astype(np.int64)
        leaves = self.times(LEAVE).astype(np.int64)
        self._borders = np.sort(np.concatenate([self.entered, leaves]), kind="stable")
        opens = self.site[self._borders] != LEAVE
        depths = np.cumsum(np.where(opens, 1, -1))
        stride = len(self) + 1
        keys = np.sort(depths[opens] * stride + self.entered, kind="stable")

        def open_at(depths: Array, times: Array) -> Array:
            found = keys[np.searchsorted(keys, depths * stride + times, "right") - 1] % stride
            return np.where(depths > 0, found, -1)

        self._frames = np.concatenate([[-1], open_at(depths, self._borders)])
        self.left = np.full(len(self.entered), len(self))
        closing = self._frames[:-1][~opens]
        self.left[np.searchsorted(self.entered, closing[closing >= 0])] = leaves[closing >= 0]
        self._border_at, self._frame_after = as_sequence(self._borders), as_sequence(self._frames)

    def frame_at(self, time: int) -> int:
        """An ENTER is in the caller's frame, and a LEAVE in the frame that it ends."""
        return self._frame_after[bisect_left(self._border_at, time)]

    def has_a_border(self, first: int, last: int) -> bool:
        """Whether the frame changes anywhere between two times."""
        return bisect_left(self._border_at, first) != bisect_left(self._border_at, last)

    def frames_at(self, times: Array) -> Array:
        return np.asarray(self._frames[np.searchsorted(self._borders, times)])

    def spans_of(self, function: int) -> tuple[Array, Array]:
        """When each of its calls began and ended."""
        opened = self.times(function).astype(np.int64)
        return opened, self.left[np.searchsorted(self.entered, opened)]

    @cached_property
    def recursive(self) -> frozenset[int]:
        spans = {function: self.spans_of(function) for function in self.of_kind(SiteKind.ENTER)}
        return frozenset(each for each, (opened, closed) in spans.items() if (opened[1:] < closed[:-1]).any())

    def call_text(self, function: int, keys: Iterable[str]) -> str:
        """With "…" for the arguments that are no part of the key."""
        given, site = dict(zip(self.key_parameters[function], keys, strict=False)), self.sites[function]
        places = (at for at in range(len(site.binds)) if at in given or at - 1 in given or not at)
        return f"{site.name}({', '.join(given.get(place, '…') for place in places)})"

    def returns_of(self, function: int) -> Array:
        returns = self.of_kind(SiteKind.RETURN)
        return self.times(*(each for each in returns if self.sites[each].function == function))

    @cached_property
    def binders(self) -> dict[str, list[int]]:
        """For each variable, the sites that give it a value."""
        binders = defaultdict(list)
        for number, site in enumerate(self.sites):
            if site.kind in (SiteKind.BIND, SiteKind.LOOP) and site.variable:
                binders[site.variable].append(number)
        return dict(binders)

    def bindings(self, use: Site) -> EventTimes:
        binders = self.binders.get(use.variable, ())
        return self.track(binders, use.local and all(self.sites[each].local for each in binders))

    def variables(self, time: int) -> tuple[tuple[str, int], ...]:
        """The arguments of a recursion and the variables of the loops, with the codes of their values."""
        site = self.at(time)
        function = self.sites[site.function]
        binds = [*function.binds] if function.cached or site.function in self.recursive else []
        binds += [bind for loop in site.loops for bind in self.sites[loop].binds]
        found = [(self.sites[bind].name, self.last(bind, time)) for bind in binds]
        found += [(self.sites[use].name, self.bindings(self.sites[use]).last(time)) for use in site.uses]
        return tuple({name: self.value_at[at] for name, at in found if at != NEVER and name != "_"}.items())
