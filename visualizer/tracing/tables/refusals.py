"""Why a cell was not written: the tests that turned it away, and the loops that never came to it.

A write that did not happen is not in the log. Its tests are, and so are the variables in its index. In

    for i in range(n):
        for j in range(i):
            if nums[j] < nums[i]:
                dp[i] = max(dp[i], dp[j] + 1)

each time that the test is false, `i` says which cell lost its write. Nothing is claimed where the index is
not known by then: if it is worked out after the test, calls a function, or has a variable that escapes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import as_keys, distinct, is_coded, ranges
from visualizer.tracing.log.indices import index_codes
from visualizer.tracing.log.scopes import Scopes
from visualizer.tracing.model import Place, Refusal, Unreached
from visualizer.tracing.schema import FALSE, TRUE, UNKNOWN, Index, SiteKind
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.latest import LatestByKey
from visualizer.tracing.tables.passes import Passes, Turns
from visualizer.tracing.tables.scales import Lazy, Scale, flattened


class _TurnedAway(NamedTuple):
    """By one test, from one write."""

    axes: list[int]  # of the table as it is shown: those along which the cell is known
    times: LatestByKey


class Refusals:
    def __init__(self, grid: Grid, passes: Passes | None, scopes: Scopes) -> None:
        """`passes` is None unless the table is unrolled."""
        self._grid, self._log, self._passes, self._scopes = grid, grid.log, passes, scopes
        self._hidden = int(bool(passes and passes.cyclic))
        self._shape = [*([len(passes)] if passes else []), *grid.shape[self._hidden :]]

    def prepare(self) -> None:
        _ = self._turned_away

    def of(self, place: Place, before: int) -> Sequence[Refusal]:
        exact, loose = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        for axes, turned in self._turned_away:
            key = flattened([0, *(place[axis] for axis in axes)], [self._shape[axis] for axis in axes])
            times = np.asarray(turned.numbers(int(key)))
            (exact if len(axes) == len(place) else loose).append(times[times < before])
        certain = np.concatenate(exact)
        every = distinct(np.concatenate([certain, *loose]))
        return Lazy(len(every), lambda at: self._refusal(int(every[at]), every[at] not in certain))

    def _refusal(self, time: int, skips_a_loop: bool) -> Refusal:
        log, scopes = self._log, self._scopes
        outcome = log.heap.text(log.value_at[time])
        return Refusal(
            time, log.at(time).line, scopes.condition(time), outcome, scopes.counters(time), skips_a_loop
        )

    @cached_property
    def _writers(self) -> list[int]:
        """The sites that write one cell of this table and of no other, even those that never ran."""
        grid, log = self._grid, self._log
        used = distinct(np.concatenate([grid.sites, log.site[grid.read_times]])).tolist()
        names = {log.sites[each].variable for each in used} - {""}
        return [
            number
            for number, site in enumerate(log.sites)
            if site.kind == SiteKind.WRITE
            and site.variable in names
            and not site.bulk
            and (len(site.indices) == len(grid.scales) or site.variable in log.variable_cells)
            and (grid.families.of[log.container[log.times(number)]] == grid.number).all()
        ]

    def _axes(self, writer: int) -> Iterator[tuple[int, Index, Scale]]:
        pairs = list(zip(self._log.sites[writer].indices, self._grid.scales, strict=True))
        return ((axis, *pair) for axis, pair in enumerate(pairs[self._hidden :], bool(self._passes)))

    @cached_property
    def _turned_away(self) -> list[_TurnedAway]:
        sites = self._log.sites
        found = (self._by_test(writer, test) for writer in self._writers for test in sites[writer].guards)
        return [each for each in found if each]

    def _by_test(self, writer: int, test: int) -> _TurnedAway | None:
        times = self._times_refused(writer, test)
        if not len(times):
            return None
        places = {0: self._passes_at(writer, test, times)} if self._passes else {}
        if cell := self._log.variable_cells.get(self._log.sites[writer].variable):
            places[len(places)] = _places(self._grid.scales[0], np.full(len(times), cell.key))
        for axis, index, scale in () if cell else self._axes(writer):
            loop = self._loop_counting(writer, index)
            if loop is None or loop in self._log.sites[test].loops:
                variable = partial(self._variable, writer, test, times)
                places[axis] = _places(scale, index_codes(self._log, index.text, times, variable))
        if not places:
            return None
        known = np.all([column >= 0 for column in places.values()], 0)
        columns = [column[known] for column in places.values()]
        keys = flattened([columns[0] * 0, *columns], [self._shape[axis] for axis in places])
        return _TurnedAway(list(places), LatestByKey(keys, times[known])) if len(keys) else None

    def _times_refused(self, writer: int, test: int) -> Array:
        """When a test came out the way that leads past a write."""
        log, site, asked = self._log, self._log.sites[writer], self._log.sites[test]
        if not asked.branches or list(asked.loops) != list(site.loops[: len(asked.loops)]):
            return log.times(test)[:0]
        middle, end = asked.branches
        refusing = (writer >= middle, writer < middle) if writer < end else asked.leaves
        outcomes = [code for code, refuses in zip((TRUE, FALSE), refusing, strict=True) if refuses]
        times = log.times(test).astype(np.int64)
        times = times[np.isin(log.value[times], outcomes)]
        # The other branch may write the same cell, and a `break` may have left only a `switch`.
        after_all = [each for each in self._alike(writer, test) if each != writer or writer >= end]
        if not after_all or not len(times):
            return times
        written = log.times(*after_all).astype(np.int64)
        tested = log.track((test,)).lasts(written)
        turned = log.track((asked.loops[-1],)).lasts(written) if asked.loops else NEVER
        return times[~np.isin(times, tested[tested > turned])]

    def _alike(self, writer: int, test: int) -> list[int]:
        """The writes that a test decides on, and that spell their cell as this one does."""
        sites = self._log.sites

        def cell(number: int) -> list[str]:
            return [sites[number].variable, *(index.text for index in sites[number].indices)]

        return [each for each in self._writers if test in sites[each].guards and cell(each) == cell(writer)]

    def _variable(self, writer: int, test: int, times: Array, name: str) -> Array:
        seen = self._scopes.visible(test).get(name)
        meant = self._scopes.visible(writer).get(name)
        if not seen or not meant or seen.binders != meant.binders:
            return np.full(len(times), UNKNOWN)
        is_assigned_between = any(test < binder < writer for binder in seen.binders)
        return np.full(len(times), UNKNOWN) if is_assigned_between else self._scopes.codes(seen, times)

    def _loop_counting(self, writer: int, index: Index) -> int | None:
        """The loop of whose own variable an index is, give or take a constant."""
        counter = self._counter(writer, index)
        return None if counter is None else self._log.sites[counter].loops[-1]

    def _counter(self, writer: int, index: Index) -> int | None:
        """The site that binds it at each turn, if nothing else in that loop changes it."""
        sites, variable = self._log.sites, self._scopes.visible(writer).get(index.name)
        for loop in reversed(sites[writer].loops) if variable and not variable.escapes else ():
            inside = [each for each in variable.binders if loop in sites[each].loops] if variable else []
            if inside:
                return inside[0] if len(inside) == 1 and inside[0] in sites[loop].binds else None
        return None

    def _pass_turns(self, writer: int) -> tuple[int, Array] | None:
        """The loop or function that has a turn for each pass, and when each began, or NEVER."""
        grid, log, passes = self._grid, self._log, self._passes
        assert passes
        site = log.sites[writer]
        for loop in [passes.loop] if passes.loop else site.loops:
            inside = np.array([loop in each.loops or loop == each.function for each in log.sites])
            first, last = (
                np.where(
                    (numbers > 0) & inside[grid.sites[numbers - 1]],
                    log.track((loop,), framed=False).lasts(grid.writes.time[numbers - 1]),
                    NEVER,
                )
                for numbers in (passes.starts, passes.ends)
            )
            begun = last[last != NEVER]
            is_one_each = ((first == last) | (first == NEVER)).all() and (np.diff(begun) > 0).all()
            if inside[writer] and len(begun) and is_one_each:
                return loop, last
        return None

    def _passes_at(self, writer: int, test: int, times: Array) -> Array:
        """The pass that was under way, or -1: one that writes nothing has no row."""
        if isinstance(self._passes, Turns):
            inside = self._passes.loop in self._log.sites[test].loops
            return np.where(inside, np.searchsorted(self._passes.began, times, "right") - 1, -1)
        if (found := self._pass_turns(writer)) is None:
            return np.full(len(times), -1)
        loop, began = found
        numbers = np.flatnonzero(began != NEVER)
        turns = self._log.track((loop,), framed=False).lasts(times)
        at = numbers[np.minimum(np.searchsorted(began[numbers], turns), len(numbers) - 1)]
        return np.where(began[at] == turns, at, -1)

    def unreached(self, place: Place) -> list[Unreached]:
        if not self._log.facts["complete"] or self._log.variable_cells:
            return []
        fills, recursive = self._grid.changes.filling_sites, self._log.recursive
        writers = [each for each in self._writers if self._log.sites[each].function not in recursive]

        def rank(writer: int) -> tuple[bool, int, int]:
            """A line such as `dp[0][j] = …` is the likeliest to be meant for a cell of row 0."""
            site = self._log.sites[writer]
            return fills[writer], -sum(one.constant is not None for one in site.indices), -len(site.loops)

        writers.sort(key=rank)
        return list(dict.fromkeys(filter(None, (self._missed_by(each, place) for each in writers))))

    def _missed_by(self, writer: int, place: Place) -> Unreached | None:
        """Goes into the loops round a write, keeping only the turns that could lead to the cell."""
        log, loops, needs = self._log, list(self._log.sites[writer].loops), {}
        for axis, index, scale in self._axes(writer):
            key = scale.codes[place[axis]]
            if is_coded(np.array(key)) or index.constant not in (None, key):
                return None
            if (counter := self._counter(writer, index)) is not None:
                needs[counter] = key - index.offset
        starts, stops = np.array([NEVER]), np.array([len(log)])
        if self._passes:
            if (found := self._pass_turns(writer)) is None or found[1][place[0]] == NEVER:
                return None
            starts = found[1][place[0] : place[0] + 1]
            stops = self._ends_of(found[0], starts, stops)
            loops = loops[loops.index(found[0]) :] if found[0] in loops else loops
        given: list[tuple[str, str]] = []
        for loop in loops:
            every = log.times(loop)
            first, last = (np.searchsorted(every, each.astype(every.dtype)) for each in (starts, stops))
            turns, limits = every[ranges(first, last - first)], np.repeat(stops, last - first)
            for place_in_turn, counter in enumerate(log.sites[loop].binds):
                if counter not in needs:
                    continue
                name = log.sites[counter].name
                had = log.value[np.minimum(turns + place_in_turn, len(log) - 1)]
                if is_coded(had).any():
                    return None
                if not (fits := had == needs[counter]).any():
                    span = (int(had.min()), int(had.max())) if len(had) else None
                    return Unreached(log.sites[loop].line, name, needs[counter], span, tuple(given))
                turns, limits = turns[fits], limits[fits]
                given.append((name, str(needs[counter])))
            starts, stops = turns, self._ends_of(loop, turns, limits)
        return None

    def _ends_of(self, loop: int, turns: Array, limits: Array) -> Array:
        every = self._log.times(loop)
        following = np.searchsorted(every, turns.astype(every.dtype), "right")
        return np.asarray(np.minimum(np.append(every, [len(self._log)])[following], limits))


def _places(scale: Scale, codes: Array) -> Array:
    """Along an axis, or -1 for a key that it does not have."""
    places = scale.places(codes)
    there = (codes != UNKNOWN) & (places >= 0) & (places < len(scale.codes))
    if not isinstance(scale.codes, range):
        there &= as_keys(np.array(scale.codes, np.int64))[places] == as_keys(codes)
    return np.where(there, places, -1)
