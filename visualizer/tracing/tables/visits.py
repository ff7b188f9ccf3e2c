"""What a recursion does at each node of its tree, as `model.Visits` describes it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.base.formula import Formula, Leaf, LineRole, printed
from visualizer.solver.trace import Array
from visualizer.tracing.log.descents import Descent
from visualizer.tracing.log.events import NEVER, EventTimes
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.log.items import items_used
from visualizer.tracing.log.origins import Tracer
from visualizer.tracing.log.terms import Term, argument_sites
from visualizer.tracing.log.working import FormulaBuilder
from visualizer.tracing.model import Update
from visualizer.tracing.schema import CONTAINER, LEAVE, NONE, TUPLE, SiteKind
from visualizer.tracing.tables.ranking import when_answered

_MOST_UPDATES = 12  # of one call
_STEPS = {"left": -1, "right": 1}


class LoggedCalls(NamedTuple):
    """All but the last have an item for each call. Times are the log's."""

    arguments: Array
    parents: Array
    began: Array
    returned: Array  # or NEVER
    moments: Array  # of every beginning and return


class RecordedVisits:
    def __init__(self, tracer: Tracer, function: int, descent: Descent, calls: LoggedCalls) -> None:
        self._tracer, self._log, self._function = tracer, tracer.log, function
        self._descent, self._calls = descent, calls
        self.parents, self.sides = descent.parents, descent.sides
        self.nodes = descent.numbers(calls.arguments[:, descent.parameter])
        self.is_empty, self.empty_sides = self.nodes < 0, np.zeros(len(self.nodes), np.int64)
        binds = self._log.sites[function].binds
        self.further_names = [self._log.sites[binds[place]].name for place in descent.further]
        self.returns_values = bool((self._log.value[self._log.returns_of(function)] != NONE).any())
        self._place_empty_children()

    def _place_empty_children(self) -> None:
        """All are the same nothing, so the argument's last word says which is meant: `node.left`, or `left`.

        Failing that, it is the one child that the node lacks, if it lacks only one. An argument that goes two
        steps down, such as `child.left`, is from a node that is not known, so it is left with its caller's.
        """
        count, descent = len(self.parents), self._descent
        has = {side: np.isin(np.arange(count), self.parents[self.sides == side]) for side in _STEPS.values()}
        empty = np.flatnonzero(self.is_empty & (self._calls.parents >= 0))
        self.nodes[empty] = at = self.nodes[self._calls.parents[empty]]
        sides, calls = np.zeros(len(empty), np.int64), self._call_sites(empty)
        for number in np.unique(calls).tolist():
            call, function = self._log.sites[number], self._log.sites[self._function]
            if call.kind == SiteKind.CALL and (
                given := argument_sites(self._log, call, function)[descent.parameter]
            ):
                *steps, last = self._log.sites[given].text.replace("->", ".").split(".")
                owner = self._log.sites[function.binds[descent.parameter]].name
                sides[calls == number] = _STEPS.get(last, 0) if steps in ([], [owner]) else 2
        lacked = has[-1][at].astype(int) - has[1][at]
        sides = np.where(sides == 0, lacked, sides)
        fits = ((sides == -1) & ~has[-1][at]) | ((sides == 1) & ~has[1][at])
        self.empty_sides[empty] = np.where(fits & (at >= 0), sides, 0)

    def _call_sites(self, calls: Array) -> Array:
        """A call's own event follows its LEAVE. That of one which a cache answered is all there is of it."""
        log, began = self._log, self._calls.began[calls]
        ended = log.left[np.minimum(np.searchsorted(log.entered, began), len(log.left) - 1)]
        times = np.where(log.site[began] == self._function, ended + 1, began)
        return np.where(times < len(log), log.site[np.minimum(times, len(log) - 1)], LEAVE)

    def name(self, node: int) -> str:
        return self._log.heap.text(int(self._descent.codes[node]))

    def value(self, node: int) -> str:
        return self._log.heap.text(int(self._descent.values[node]))

    def further(self, call: int) -> Sequence[str]:
        log, began = self._log, int(self._calls.began[call])
        codes = self._calls.arguments[call, self._descent.further].tolist()
        return [log.heap.text(log.contents.frozen(code, began)) for code in codes]

    def arithmetic(self, call: int) -> str:
        """Temporaries are opened no further than it takes to find some."""
        time = int(self._calls.returned[call])
        if time == NEVER or self._log.at(time).kind != SiteKind.RETURN:
            return ""
        if (write := self._tracer.memo_write(time)) != NEVER:
            time = write
        for depth in range(3):
            line = self._working(time, "", depth).line(LineRole.VALUES)
            if line and not isinstance(line.expression, Leaf):
                return printed(line.expression, named=False)
        return ""

    @cached_property
    def items_used(self) -> Mapping[int, Collection[int]] | None:
        log = self._log
        results = log.value[log.returns_of(self._function)]
        has_items = (tagged(results, TUPLE) | tagged(results, CONTAINER)).any()
        used = items_used(self._tracer, self._function, when_answered(log)) if has_items else None
        if not used:
            return None
        calls = np.flatnonzero(np.isin(self._calls.returned, list(used))).tolist()
        return {call: used[self._calls.returned.item(call)] for call in calls}

    def updates(self, call: int) -> Sequence[Update]:
        log, began = self._log, int(self._calls.began[call])
        if log.site_at[began] != self._function:
            return []
        returned, ended = int(self._calls.returned[call]), int(log.left[np.searchsorted(log.entered, began)])
        kept = NEVER if returned == NEVER else self._tracer.memo_write(returned)
        times = self._updating.between(began, min(ended, len(log) - 1))[-_MOST_UPDATES:].tolist()
        return [
            Update(
                int(np.searchsorted(self._calls.moments, time)) + 1,
                self._working(time, log.at(time).text or log.at(time).name, 0),
                log.at(time).kind == SiteKind.WRITE,
            )
            for time in times
            if time != kept and log.frame_at(time) == began
        ]

    @cached_property
    def _updating(self) -> EventTimes:
        """To cells, to variables outside the function, and to parameters, which may be references."""
        log = self._log
        parameters = {log.sites[bind].variable for bind in log.sites[self._function].binds}
        return log.track(
            number
            for number in log.of_kind(SiteKind.BIND, SiteKind.WRITE)
            if (site := log.sites[number]).function == self._function
            and site.parts
            and (
                site.indices
                or (site.kind == SiteKind.BIND and (not site.local or site.variable in parameters))
            )
        )

    def _working(self, time: int, target: str, depth: int) -> Formula:
        log = self._log

        def name_of(term: Term) -> str | None:
            if term.cell and term.cell.container < 0:
                return log.call_text(-term.cell.container, map(log.heap.text, term.cell.key))
            return term.site.text or None

        result = log.heap.text(log.contents.frozen(log.value_at[time], time))
        builder = FormulaBuilder(self._tracer, time, name_of, lambda term: None, depth)
        return builder.formula(Leaf(name=target), Leaf(result))
