"""The events behind each write of a table, and a fingerprint of all that can decide the write's origins.

A write's window is the events of its frame since the table's last write in that frame, but for those that
`Reach` rules out. A call that calls nothing and writes no cell counts as part of its caller's frame. Two
windows have one fingerprint if their events have the same sites, winners, truths and ties. A window is unsafe
if a value in it may come from outside it: `dp[j] = diagonal + 1` is, when `diagonal` was read a turn ago.

Among a loop's variables that is the rule, as in `a, b = b, a + b`. So there a window begins with each turn,
and a write has all of it that came before.
"""

from __future__ import annotations

from bisect import bisect_left

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, as_sequence, pieces
from visualizer.tracing.log.heap import changes, is_coded, tagged
from visualizer.tracing.schema import CONTAINER, LEAVE, NONE, TUPLE, UNKNOWN, Form, Site, SiteKind
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.reach import Reach

_ODD = np.uint64(0x9E3779B97F4A7C15)


def _mixed(marks: Array, more: Array) -> Array:
    marks = (marks + more.astype(np.uint64)) * _ODD
    marks ^= marks >> np.uint64(29)
    return np.asarray(marks * _ODD)


def _sort_of(values: Array) -> Array:
    """What a choice between values can go by, other than their being equal."""
    if not is_coded(values).any():
        return np.asarray(values == 0, np.int64)
    single = (values >= NONE) & (values <= UNKNOWN)
    others = (values == 0) + 2 * tagged(values, CONTAINER) + 3 * tagged(values, TUPLE)
    return np.asarray(np.where(single, values - NONE + 4, others))


def span_bounds(grid: Grid, times: Array) -> list[Array]:
    """The start, stop and step of what each SPAN took in, or noughts if that is not known."""
    heap, codes = grid.log.heap, grid.log.key[times]
    known = tagged(codes, TUPLE)
    bounds = np.zeros((3, len(times)), np.int64)
    bounds[:, known] = heap.tuple_parts[heap.tuple_starts[codes[known] - TUPLE] + np.arange(3)[:, None]]
    return list(bounds)


class Windows:
    def __init__(self, grid: Grid, with_tests: bool) -> None:
        self._grid, self._log, self._with_tests = grid, grid.log, with_tests
        self.reach, log = Reach(grid, with_tests), grid.log
        self._has_ors = any(log.sites[each].form == Form.EITHER for each in self.reach.kept)
        kept = np.zeros(len(log.sites), bool)
        kept[list(self.reach.kept)] = True
        # Window after window. For a call of a memo, it becomes the time when the callee stored its result.
        self.cell_times = np.arange(len(log), dtype=np.int32)[kept[log.site]]
        begins = self._split()
        firsts = np.flatnonzero(begins).astype(np.int32)
        # `first`, `last`, `fingerprints` and `safe` have an item for each write.
        self.last = self._places()[grid.writes.time]
        self._window = np.full(len(log) + 1, -1, np.int32)  # of each time
        for part in pieces(len(begins)):
            earlier = bisect_left(as_sequence(firsts), part.start)
            self._window[self.cell_times[part]] = earlier - 1 + np.cumsum(begins[part])
        self._unsafe = np.zeros(len(firsts), bool)
        self._stored: list[tuple[Array, Array]] = []  # calls of a memo, and when each stored its result
        self.fingerprints = self._fingerprints(firsts)
        own = self._window[grid.writes.time]
        self.first, self.safe = firsts[own], ~self._unsafe[own] & (own >= 0)
        del self._window  # It is as long as the log.
        if self._stored:
            calls, stored = map(np.concatenate, zip(*self._stored, strict=True))
            self.cell_times[self._places()[calls]] = stored

    def _places(self) -> Array:
        """For each time, where it is in `cell_times`."""
        places = np.zeros(len(self._log), np.int32)
        for part in pieces(len(self.cell_times)):
            places[self.cell_times[part]] = np.arange(part.start, part.stop)
        return places

    def _fingerprints(self, firsts: Array) -> Array:
        """For each write, the sum of the marks of its window so far, each mixed with its place there."""
        fingerprints, carried = np.zeros(len(self.last), np.uint64), np.zeros(1, np.uint64)
        writes = np.argsort(self.last, kind="stable").astype(np.int32)
        lasts = as_sequence(self.last[writes])
        for part in pieces(len(self.cell_times)):
            times = self.cell_times[part].astype(np.int64)
            sites, marks = self._log.site[times], np.zeros(len(times), np.uint64)
            for number in np.flatnonzero(np.bincount(sites)).tolist():
                these = np.flatnonzero(sites == number)
                marks[these] = self._marks(number, times[these])
            starts = firsts[self._window[times]] - part.start
            sums = np.cumsum(np.append(carried, _mixed(marks, np.arange(len(times)) - starts)))
            sums = sums[1:] - np.where(starts < 0, 0, sums[np.maximum(starts, 0)])
            ending = writes[bisect_left(lasts, part.start) : bisect_left(lasts, part.stop)]
            fingerprints[ending], carried = sums[self.last[ending] - part.start], sums[-1:]
        return fingerprints

    def _split(self) -> Array:
        """Puts the events in order of frame, and says where each window begins."""
        log, steps, times = self._log, self._grid.writes.time, self.cell_times
        owners = np.concatenate([[-1], log.entered])
        self._folded = np.zeros(len(owners), bool)
        homes = owners
        if len(log.entered) > 1:
            self._folded[1:] = log.left < np.append(log.entered[1:], [len(log) + 1])
            self._folded[np.searchsorted(owners, log.frames_at(steps))] = False
            homes = np.where(self._folded, log.frames_at(np.maximum(owners, 0)), owners)
        frames = np.empty(len(times), np.int32)
        for part in pieces(len(times)):
            frames[part] = homes[np.searchsorted(owners, log.frames_at(times[part]))]
        if (frames[1:] < frames[:-1]).any():
            order = np.argsort(frames, kind="stable")
            times[:], frames = times[order], frames[order]
        begins = changes(frames)
        if log.variable_cells:
            return begins | changes(np.searchsorted(log.times(*log.of_kind(SiteKind.LOOP)), times, "right"))
        is_step = np.zeros(len(log), bool)
        is_step[steps] = True
        begins[1:] |= is_step[times[:-1]]
        return begins

    def _distrust(self, times: Array) -> None:
        self._unsafe[self._window[times]] = True

    def _need(self, times: Array, earlier: Array) -> None:
        """Each event's window is unsafe unless it holds the earlier event too."""
        self._distrust(times[self._window[times] != self._window[earlier]])

    def _marks(self, number: int, times: Array) -> Array:
        log, reach, site = self._log, self.reach, self._log.sites[number]
        values = log.value[times]
        traits = [_sort_of(values) + 8 * number]
        if self._has_ors:
            traits.append(values == 1)
        if site.kind in (SiteKind.CHOICE, SiteKind.FOLD):
            traits.append(log.key[times])
        elif site.kind == SiteKind.ITEM:
            traits += self._equals_fold(site, times)
        elif site.kind in (SiteKind.READ, SiteKind.SPAN, SiteKind.ROW):
            traits.append(reach.containers[log.container[times]] + 4 * (log.container[times] == 0))
            if site.kind == SiteKind.SPAN:
                start, stop, step = span_bounds(self._grid, times)
                traits += [stop - start, step]
        elif site.kind == SiteKind.BIND and site.variable:
            traits.append(log.value[log.bindings(site).lasts(times)] == values)
        if number in reach.carriers or number in reach.writers:
            traits += self._check(number, times)
        marks = np.zeros(len(times), np.uint64)
        for trait in traits:
            marks = _mixed(marks, trait)
        return marks

    def _equals_fold(self, item: Site, times: Array) -> list[Array]:
        log, traits = self._log, []
        for fold in log.of_kind(SiteKind.FOLD):
            if item.owner in log.sites[fold].parts:
                track = log.track((fold,))
                following = track.times(np.minimum(track.places(times), len(track.keys) - 1))
                traits.append(log.value[following] == log.value[times])
        return traits

    def _check(self, number: int, times: Array) -> list[Array]:
        """Marks the windows in which a site's value may come from elsewhere. Returns more traits."""
        log, site, traits = self._log, self._log.sites[number], []
        if self._is_opaque(number):
            self._distrust(times)
            return []
        if site.kind == SiteKind.NAME:
            traits.append(log.value[self._need_binding(site, times)] == log.value[times])
        elif site.kind == SiteKind.CALL and site.name not in log.tabled:
            traits.append(self._callees(times))
        for use in self._unlogged_names(site):
            self._need_binding(use, times)
        for guard in self.reach.guards(site):
            loops, asked = log.sites[guard].loops, log.track((guard,)).lasts(times)
            self._need(times, asked)
            if not set(loops) <= set(site.loops):
                self._distrust(times)
            elif loops:
                self._distrust(times[asked < log.track((loops[-1],)).lasts(times)])
        return traits

    def _is_opaque(self, number: int) -> bool:
        log, reach, site = self._log, self.reach, self._log.sites[number]
        # As in `dp[i], dp[j] = ...`, where one window would begin in the middle of the statement.
        shares = any(log.sites[each].statement == site.statement for each in reach.writers if each != number)
        shares &= not log.variable_cells
        if number in reach.writers:
            keeps_memo = site.kind == SiteKind.RETURN and any(
                log.sites[each].function == site.function for each in log.of_kind(SiteKind.WRITE)
            )
            return shares or keeps_memo or site.bulk or site.kind not in (SiteKind.WRITE, SiteKind.RETURN)
        if site.kind in (SiteKind.BIND, SiteKind.LOOP):
            walks = not reach.carriers.isdisjoint((site.source, site.drawn_from))
            return walks or bool(site.twin) or (shares and bool(site.parts))
        # What is not looked into, such as `next(...)`, may be matched with a cell by its value.
        return number in reach.unsure or (site.kind == SiteKind.VALUE and bool(site.text) and not site.owner)

    def _unlogged_names(self, site: Site) -> list[Site]:
        """The variables of a condition or an argument, which have no events of their own."""
        log, found, waiting = self._log, [], [*site.parts]
        while waiting:
            number = waiting.pop()
            if number in self.reach.carriers and number in self.reach.kept and not len(log.times(number)):
                waiting += log.sites[number].parts
                found += [log.sites[number]] * (log.sites[number].kind == SiteKind.NAME)
        return found

    def _need_binding(self, use: Site, times: Array) -> Array:
        log = self._log
        bound = log.bindings(use).lasts(times)
        self._need(times, bound)
        binders = log.binders.get(use.variable, [])
        fresh = [each for each in binders if not log.sites[each].relaxes]
        if self._with_tests and len(fresh) < len(binders):  # All that it has turned down since are tested.
            self._need(times, log.track(fresh, use.local).lasts(times))
        return bound

    def _callees(self, calls: Array) -> Array:
        """A call is safe if it was folded in, or if it returned what it had just stored in the table."""
        log, grid = self._log, self._grid
        returns = calls - 2
        entered = log.site[calls - 1] == LEAVE
        frames = np.searchsorted(log.entered, log.frames_at(returns), "right")
        deep = entered & ~self._folded[frames]
        writers = [each for each in log.of_kind(SiteKind.WRITE) if log.sites[each].indices]
        stored = log.track(writers).lasts(returns)
        loops = np.array([site.loops[-1] if site.loops else 0 for site in log.sites])
        reread = np.array([site.kind == SiteKind.READ for site in log.sites])[log.site[returns - 1]]
        same_cell = (log.container[stored] == log.container[returns - 1]) & (
            log.key[stored] == log.key[returns - 1]
        )
        plain = (
            (stored != NEVER)
            & np.isin(log.site[stored], self.reach.writers)
            & (log.value[stored] == log.value[returns])
            & (loops[log.site[stored]] == loops[log.site[returns]])
            & (same_cell | ~reread)
            & bool(grid.filler)
        )
        self._distrust(calls[deep & ~plain])
        self._stored.append((calls[deep], stored[deep]))
        ending = np.where(deep, log.site[returns].astype(np.int64) * len(log.sites) + log.site[stored], 0)
        return np.asarray(4 * ending + 2 * entered + (entered & (log.value[returns] == log.value[calls])))
