"""A recursion's calls, as `model.CallLog` describes them."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, nesting
from visualizer.tracing.log.heap import HeldValues, changes, distinct, is_coded, tagged
from visualizer.tracing.log.origins import Tracer
from visualizer.tracing.log.terms import Access, argument_sites
from visualizer.tracing.model import Place
from visualizer.tracing.schema import CONTAINER, GONE, LEAVE, STRING, UNKNOWN, Nature, SiteKind
from visualizer.tracing.tables.families import Families
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.memos import Memo
from visualizer.tracing.tables.visits import LoggedCalls, RecordedVisits

_SAMPLED_CALLS = 64


class RecordedCalls:
    def __init__(self, families: Families, tracer: Tracer, function: int, grid: Grid | None) -> None:
        log, self._tracer, self._descent = families.log, tracer, families.descents.get(function)
        self._log, self._function, self._grid = log, function, grid
        self.function, self.cached = log.sites[function].name, log.sites[function].cached
        began, ended = log.spans_of(function)
        count = len(log.sites[function].binds)
        arguments = log.value[np.minimum(began[:, None] + np.arange(1, count + 1), len(log) - 1)]
        answered, given = self._cache_hits()
        order = np.argsort(np.concatenate([began, answered]), kind="stable")
        # These two are times in the log.
        self._began, self._ended = (
            np.concatenate([began, answered])[order],
            np.concatenate([ended, answered])[order],
        )
        self._arguments = np.concatenate([arguments, given])[order]
        self._cached = order >= len(began)
        self.parents = nesting(self._began, self._ended)

    @cached_property
    def visits(self) -> RecordedVisits | None:
        if self._descent is None:
            return None
        calls = LoggedCalls(self._arguments, self.parents, self._began, self._given_at, self._moments)
        return RecordedVisits(self._tracer, self._function, self._descent, calls)

    @cached_property
    def _memo(self) -> Memo:
        return Memo(self._log, self._began, self._ended, self.parents, self._result_codes)

    @property
    def answered_by(self) -> Array:
        return self._memo.answered_by

    def asked(self, call: int) -> tuple[str, int]:
        site = self._log.at(int(self._memo.asked_at[call]))
        return self._grid.family.name if self._grid else site.name, site.line

    def differing(self, call: int, other: int) -> list[str]:
        log = self._log

        def differs(column: int) -> bool:
            one, two = (int(self._arguments[each, column]) for each in (call, other))
            if one == two and (not tagged(one, CONTAINER) or self._is_constant(one)):
                return False
            frozen = log.contents.frozen
            return frozen(one, int(self._began[call])) != frozen(two, int(self._began[other]))

        binds = log.sites[self._function].binds
        return [log.sites[bind].name for column, bind in enumerate(binds) if differs(column)]

    @cached_property
    def hits_stand_for_calls(self) -> bool:
        if self.cached:
            return self.is_pure
        memo, results = self._memo, self.results
        return (
            memo.only_saves_work(self.first)
            and bool(self.hits[memo.answered_by >= 0].all() and (results == results[self.first]).all())
            and self.is_pure
        )

    @cached_property
    def is_pure(self) -> bool:
        """False if it changes something outside itself, its memo aside, and looks at that elsewhere."""
        log = self._log
        memo = self._memo.variables if self._memo.only_saves_work(self.first) else set()
        own = [site for site in log.sites if site.function == self._function and site.variable not in memo]
        logged = [log.sites[number] for number in log.of_kind(SiteKind.WRITE, SiteKind.BIND)]
        changing = [site for site in own if site in logged or site.alters]
        changed = {site.variable: site.statement for site in changing if site.variable and not site.local}
        changed |= {
            site.variable: -1
            for site in changing
            if changed.get(site.variable, site.statement) != site.statement
        }
        return not any(
            site.kind in (SiteKind.NAME, SiteKind.READ, SiteKind.ROW, SiteKind.SPAN)
            and changed.get(site.variable, site.statement) != site.statement
            for site in own
        )

    def _cache_hits(self) -> tuple[Array, Array]:
        """When the cache answered without the function's being entered, and for which arguments."""
        log, function = self._log, self._log.sites[self._function]
        times, given = [np.zeros(0, np.int64)], [np.zeros((0, len(function.binds)), np.int64)]
        for number in log.of_kind(SiteKind.CALL):
            if function.cached and log.sites[number].name == function.name:
                calls = log.times(number)
                times.append(hits := calls[log.site[calls - 1] != LEAVE])
                given.append(columns := np.zeros((len(hits), len(function.binds)), np.int64))
                for place, site in enumerate(argument_sites(log, log.sites[number], function)):
                    default = function.defaults[place]
                    columns[:, place] = log.value[log.track((site,)).lasts(hits)] if site else default
        return np.concatenate(times), np.concatenate(given)

    @cached_property
    def _given_at(self) -> Array:
        """When each call's result was logged, or NEVER."""
        log = self._log
        last = np.maximum(self._ended - 1, 0)
        returns = np.array([site.kind == SiteKind.RETURN for site in log.sites])[log.site[last]]
        return np.where(self._cached, self._began, np.where(returns & (self._ended < len(log)), last, NEVER))

    @cached_property
    def _result_codes(self) -> Array:
        return np.where(self._given_at == NEVER, UNKNOWN, self._log.value[self._given_at])

    @cached_property
    def _results_then(self) -> Array:
        """A list that is returned may be changed later. A cache's answer is as it was first returned."""
        times = np.where(self._cached, self._given_at[self.first], self._given_at)
        return self._log.contents.freeze_changeable(self._result_codes, times)

    @cached_property
    def values(self) -> HeldValues:
        return self._grid.values if self._grid else HeldValues(self._log.heap, self._results_then)

    @cached_property
    def results(self) -> Array:
        return np.asarray(self.values.ids(self._results_then))

    @cached_property
    def _memo_reads(self) -> Array:
        """For a call that only looked its answer up, when it did; otherwise NEVER."""
        grid, log, found = self._grid, self._log, np.full(len(self._began), NEVER)
        if grid is None or grid.family.function:
            return found
        calls, inside = self._calls_at(grid.read_times)
        times = grid.read_times[inside]
        same = log.value[times] == self._result_codes[calls]
        if grid.nature == Nature.SET:  # It keeps no result. One that loses members is a path, and no memo.
            same[:] = (grid.codes != GONE).all()
        found[calls[same]] = times[same]
        found[self._calls_at(grid.writes.time)[0]] = NEVER
        found[self.parents[self.parents >= 0]] = NEVER
        return found

    def _calls_at(self, times: Array) -> tuple[Array, Array]:
        """The calls in whose own frames some events are, and which of the events those are."""
        frames = self._log.frames_at(times)
        calls = np.minimum(np.searchsorted(self._began, frames), len(self._began) - 1)
        inside = self._began[calls] == frames
        return calls[inside], inside

    @cached_property
    def hits(self) -> Array:
        return np.asarray(self._cached | (self._memo_reads != NEVER))

    @cached_property
    def _moments(self) -> Array:
        """The time in the log of each beginning and each return."""
        others = np.flatnonzero(self._log.site[-len(self._log.entered) - 2 : -1][::-1] != LEAVE)
        end = (
            len(self._log) - 1 - others[0]
        )  # An exception that ends the run leaves every call without a return.
        returns = self._ended[
            ~self.hits & (self._ended <= end) & ((self._ended < end) | (self._given_at != NEVER))
        ]
        return np.sort(np.concatenate([self._began, returns]))

    @cached_property
    def opened(self) -> Array:
        return np.searchsorted(self._moments, self._began) + 1

    @cached_property
    def closed(self) -> Array:
        return np.where(self.hits, self.opened, np.searchsorted(self._moments, self._ended) + 1)

    @cached_property
    def first(self) -> Array:
        keys = self._telling
        if self.visits and not self.cached:  # Each empty child is its own, though all look alike.
            keys = np.column_stack([keys, self.visits.nodes, self.visits.empty_sides])
        order = np.lexsort((np.arange(len(keys)), *keys.T))
        begins = np.logical_or.reduce(
            [np.arange(len(keys)) == 0, *(changes(column[order]) for column in keys.T)]
        )
        first = np.empty(len(keys), np.int64)
        first[order] = order[begins][np.cumsum(begins) - 1]
        return first

    @cached_property
    def _telling(self) -> Array:
        """The arguments that tell calls apart, with each list as it was when the call began.

        The input that is only passed along does not, and nor does the memo.
        """
        columns = []
        for codes in self._arguments.T:
            later = codes[1:] if len(codes) > 2 else codes
            same, listed = (later == later[0]).all(), tagged(later[0], CONTAINER)
            if same and (
                self._is_constant(int(later[0]))
                if listed
                else tagged(codes[0], STRING) and codes[0] == later[0]
            ):
                continue
            if tagged(codes, CONTAINER).any():
                codes = np.array(list(map(self._log.contents.frozen, codes.tolist(), self._began.tolist())))
            columns.append(codes)
        return np.array(columns, np.int64).reshape(len(columns), len(self._began)).T

    def _is_constant(self, code: int) -> bool:
        """Whether a list or a dictionary stays the same through the recursion, or is its memo."""
        log, contents, within = self._log, self._log.contents, [code - CONTAINER]
        for container in within:
            rows = {
                part - CONTAINER for part in log.heap.parts(CONTAINER + container) if tagged(part, CONTAINER)
            }
            within += [row for row in rows - set(within) if contents.changeable[row]]
        times = np.concatenate([contents.writes_to(each) for each in within])
        times = times[(times > self._began[0]) & (times < self._began[-1])]
        # A memo's cell is written once, or holds what its call returns. Backtracking's `used[i]` is neither.
        calls, inside = self._calls_at(times)
        returned = log.value[times[inside]] == self._result_codes[calls]
        cells = np.stack([log.container[times], log.key[times]])
        once = np.unique(cells, axis=1).shape[1] == len(times)
        keyed = all(log.sites[site].indices for site in distinct(log.site[times]).tolist())
        return not len(times) or (keyed and (once or 2 * int(returned.sum()) > np.unique(calls).size))

    def writes_by(self, time: int) -> int:
        if self._grid is None:
            return 0
        if time >= len(self._moments):
            return len(self._grid.writes)
        return self._grid.writes_before(int(self._moments[time - 1])) if time > 0 else 0

    def clock(self, time: int) -> int:
        return int(self._moments[time - 1]) if time <= len(self._moments) else len(self._log)

    def arguments(self, call: int) -> str:
        return ", ".join(map(self._log.heap.text, self._telling[call].tolist()))

    @cached_property
    def _cell_events(self) -> Array:
        """For a home-made memo, when each call wrote or read its own cell."""
        assert self._grid
        events = self._memo_reads.copy()
        calls, inside = self._calls_at(self._grid.writes.time)
        events[calls] = self._grid.writes.time[inside]
        return np.where(events == NEVER, events[self.first], events)

    def place(self, call: int) -> Place | None:
        grid, log = self._grid, self._log
        if grid is None:
            return None
        if grid.family.function:
            return grid.place(self._arguments[call, log.key_parameters[self._function]].tolist() or [0])
        time = int(self._cell_events[call])
        path = grid.path(Access(time, log.container_at[time], (log.key_at[time],))) if time != NEVER else None
        return path and grid.place(path[1])

    def stands_at(self, call: int) -> Place | None:
        grid, place = self._grid, self.place(call)
        if place or grid is None or not self._indexing:
            return place
        given = [int(self._arguments[call, column]) for column, _ in self._indexing]
        if any(map(is_coded, given)):
            return None
        place = tuple(one + shift for one, (_, shift) in zip(given, self._indexing, strict=True))
        return place if all(0 <= at < size for at, size in zip(place, grid.shape, strict=True)) else None

    @cached_property
    def _indexing(self) -> list[tuple[int, int]]:
        """For each axis of a home-made memo, the argument that indexes it, and the place less the argument.

        It is learnt from a sample of the calls that have a cell: if go(1, 2) and go(0, 2) and go(0, 1) each
        stored at [i][j], then go(2, 2) stands at [2][2]. Empty if that is in any doubt: two arguments fit one
        axis, or one that varies indexes none, as the `tight` of a digit DP does.
        """
        grid = self._grid
        if grid is None or grid.family.function or not all(type(one.keys) is range for one in grid.scales):
            return []
        stored = np.flatnonzero(self._cell_events != NEVER)
        sample = stored[:: len(stored) // _SAMPLED_CALLS + 1].tolist()
        found = {call: place for call in sample if (place := self.place(call))}
        if len(set(found.values())) < 2:
            return []
        varying = np.flatnonzero((self._arguments != self._arguments[0]).any(0))
        given, indexing = self._arguments[list(found)][:, varying], []
        for along in np.array(list(found.values())).T:
            shifts = along[:, None] - given
            if len(fits := np.flatnonzero((shifts == shifts[0]).all(0))) != 1:
                return []
            indexing.append((int(varying[fits[0]]), int(shifts[0, fits[0]])))
        return indexing if sorted(column for column, _ in indexing) == varying.tolist() else []

    def returns_of(self, place: Place) -> Array:
        """When the calls for a cell handed its value back to their callers."""
        grid = self._grid
        assert grid
        here = np.logical_and.reduce([column == at for column, at in zip(grid.places, place, strict=True)])
        calls = self._calls_at(grid.writes.time[here])[0]
        same = np.isin(self.first, self.first[calls])
        return np.asarray(np.minimum(self._ended[same] + ~self._cached[same], len(self._log) - 1))

    def line(self, call: int) -> int:
        log, began = self._log, int(self._began[call])
        if self._cached[call]:
            return log.at(began).line
        for time in (int(self._ended[call]) + 1, began - 1):  # the call itself, or else its last argument
            if 0 <= time < len(log) and log.at(time).kind in (SiteKind.CALL, SiteKind.VALUE):
                return log.at(time).line
        return log.sites[self._function].line

    def return_line(self, call: int) -> int | None:
        time = int(self._given_at[call])
        return None if self._cached[call] or time == NEVER else self._log.at(time).line
