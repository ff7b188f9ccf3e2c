"""An infinity that reaches the answer, as it is or with a little added to it.

A float's infinity speaks for itself. A large number counts only if the winning choices lead from the answer
back to a constant that the program spells out, through nothing but small sums, and it won no choice by being
large. So `min(INF, INF + 3)` is found, and `max(0, BUDGET - 3)`, a residue, or a count that happens to be
1000000003 is not. Nor is `10**9 - x`, where the constant is never a state or a choice by itself.
It misses an infinity that is multiplied or added to itself, and one like `amount + 1`.
"""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import NamedTuple

from visualizer.base.messages import msg
from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.log.origins import Tracer
from visualizer.tracing.log.terms import CELL, Access, Statement, Term, returned_by
from visualizer.tracing.model import Finding
from visualizer.tracing.schema import CONTAINER, DICT, TUPLE, UNKNOWN, FormulaShape, SiteKind
from visualizer.tracing.tables.placed import PlacedTable

MOST_STEPS = 10_000
_MOST_ITEMS = 1_000  # of an answer that is a list
_SLACK = 10  # as in 1e9 + 7 and INT_MAX - 1
_SURELY_LARGE = 999_999_999


class _Source(NamedTuple):
    number: float | None  # None for a constant inside a formula
    time: int
    cell: Access | None = None  # if it is what a cell was made with


def _is_near(number: float | None, size: float) -> bool:
    return number is not None and (abs(number) == size or abs(abs(number) - size) <= size / 10 < math.inf)


def _only_adds(shape: FormulaShape) -> bool:
    """Whatever it does among its constants, its parts are only added and subtracted."""
    if shape is None or len(shape) == 2 or not _has_parts(shape):
        return True
    return shape[4] in ("add", "subtract", "negate") and all(map(_only_adds, shape[3]))


def _has_parts(shape: FormulaShape) -> bool:
    return shape is None or (len(shape) != 2 and any(map(_has_parts, shape[3])))


def _number(tracer: Tracer, code: int) -> float | None:
    value = None if tagged(code, CONTAINER) else tracer.log.heap.value(code)
    if isinstance(value, float):
        return value
    return value if type(value) is int and value.bit_length() < 1000 else None


class _Trail:
    """Follows a large value back through the terms that are about as large."""

    def __init__(self, tracer: Tracer, answer: float, time: int) -> None:
        self._tracer, self._log, self._time = tracer, tracer.log, time
        self._size, self._value = abs(answer), answer
        self.is_stored = False  # It was a state's value: a cell's, or a call's result.
        self.is_worst = False  # It came through a choice that it could only win for want of a rival.
        self.is_offset = False  # Since it was last a state or a choice, it came out of a sum with a variable.

    def source(self, term: Term) -> _Source | None:
        for _ in range(MOST_STEPS):
            self._value = _number(self._tracer, term.value) or self._value
            earlier = self._before(term)
            if not isinstance(earlier, Term):
                return earlier
            term = earlier
        return None

    def _statement(self, time: int) -> Term | None:
        if time == NEVER or self._log.at(time).changes or not self._log.at(time).parts:
            return None
        self._time = time
        return Statement(self._log, time).value()

    def _before(self, term: Term) -> Term | _Source | None:
        log, kind = self._log, term.site.kind
        is_state = kind == SiteKind.NAME and len(log.binders.get(term.site.variable, ())) > 1
        if is_state or term.cell or kind in (SiteKind.CALL, SiteKind.CHOICE, SiteKind.FOLD):
            self.is_offset = False
        if term.cell:
            self.is_stored = True
            return self._written(term, term.cell)
        if kind == SiteKind.NAME and (bound := self._tracer.binding(term)) != NEVER:
            relaxes = any(log.sites[one].relaxes for one in log.binders[term.site.variable])
            self.is_worst |= relaxes and self._size >= _SURELY_LARGE
            return self._tracer.bound_cell(bound) or self._statement(bound)
        if kind == SiteKind.CALL:
            self.is_stored = True
            return self._statement(returned_by(log, term.time))
        if kind in (SiteKind.CHOICE, SiteKind.FOLD):
            return self._winner(term)
        if kind == SiteKind.FORMULA and not _only_adds(term.site.shape):
            return None
        sizes = [_number(self._tracer, one.value) for one in term.parts]
        self.is_offset |= kind == SiteKind.FORMULA and any(
            size and not _is_near(size, self._size) for size in sizes
        )
        large = [one for one, size in zip(term.parts, sizes, strict=True) if _is_near(size, self._size)]
        large = large or [one for one in term.parts if one.value == UNKNOWN]
        if large:
            return large[0] if len(large) == 1 else None
        if all(size is not None and abs(size) < self._size / 10 for size in sizes) or not term.parts:
            is_bare = not term.parts and term.value != UNKNOWN
            is_constant = kind == SiteKind.FORMULA or not term.parts
            return _Source(self._value if is_bare else None, self._time) if is_constant else None
        return None

    def _winner(self, term: Term) -> Term | None:
        log, least = self._log, "min" in (term.site.name + term.site.text[:3]).lower()
        if term.winner is None or least != (self._value > 0):
            return None
        self.is_worst, won = True, term.parts[term.winner]
        # A constant that beats something far larger, or unknown, may be a cap, as in min(count, 10**9).
        is_fixed = not (won.cell or won.parts) and len(log.binders.get(won.site.variable, ())) < 2
        rivals = (_number(self._tracer, one.value) for one in term.parts if one is not won)
        if is_fixed and any(one is None or abs(one) > 1.1 * self._size for one in rivals):
            return None
        won.value = term.value
        return won

    def _written(self, term: Term, cell: Access) -> Term | _Source | None:
        log = self._log
        if cell.container < 0:  # of a cached function, whose first call with that result will do
            own = [one for one in log.of_kind(SiteKind.RETURN) if log.sites[one].function == -cell.container]
            times = log.times(*own)
            times = times[(log.value[times] == term.value) & (times < cell.time)]
            return self._statement(int(times[0])) if len(times) else None
        writes = log.contents.writes_to(cell.container)
        writes = writes[(log.key[writes] == cell.key[0]) & (writes <= cell.time)]
        if not len(writes):
            return _Source(self._value, cell.time, cell)
        # The first with that value skips the turns that left the cell as it was.
        return self._statement(int(writes[log.value[writes] == log.value[writes[-1]]][0]))


def _answers(tracer: Tracer, answer: int) -> list[Term]:
    """What was returned or printed, or its items."""
    log, term = tracer.log, Statement(tracer.log, answer).value()
    code = log.value_at[answer]
    if log.at(answer).kind == SiteKind.OUTPUT:
        return [term] if len(log.at(answer).parts) == 1 else term.parts
    if tagged(code, CONTAINER) and log.heap.kinds[code - CONTAINER] != DICT:
        items = list(log.contents.items(code - CONTAINER, answer))[:_MOST_ITEMS]
        return [Term(CELL, answer, one, cell=Access(answer, code - CONTAINER, (key,))) for key, one in items]
    if tagged(code, TUPLE):
        return term.parts if term.is_list else []
    term.value = code
    return [term]


def leak(
    tracer: Tracer, answer: int, main: PlacedTable | None, spelt: Collection[float], given: Collection[float]
) -> Finding | None:
    """`spelt` are the sizes of the source's large constants, and `given` those of the input's numbers."""
    log = tracer.log
    for term in _answers(tracer, answer) if answer != NEVER else ():
        number = _number(tracer, term.value)
        if number is None or abs(number) in given:
            continue
        near = [one for one in spelt if _is_near(number, one)]
        if not (near or math.isinf(number)):
            continue
        trail = _Trail(tracer, number, answer)
        source = trail.source(term)
        if math.isinf(number):
            seen = msg("An infinity reaches the answer: {value}.", value=log.heap.text(term.value))
        elif source and _stands_for_infinity(trail, source, near, given):
            constant = source.number or math.copysign(
                min(near, key=lambda one: abs(one - abs(number))), number
            )
            name = log.heap.limits.get(int(constant)) or str(int(constant))
            seen = msg("The answer is made from {constant}, which stands for infinity here.", constant=name)
        else:
            return None
        advice = msg("If that means “impossible”, test for it before you add to it or return it.")
        write = None if main is None else main.grid.writes_before((source.time if source else answer) + 1)
        if main is not None and write is not None and source and source.cell:
            write += 1  # the one that read it
        return Finding(
            "infinity",
            log.at(answer).line,
            (seen, advice),
            write=None if main is None or write is None else min(max(write, 1), len(main)),
        )
    return None


def _stands_for_infinity(trail: _Trail, source: _Source, near: list[float], given: Collection[float]) -> bool:
    size = near[0] if source.number is None else abs(source.number)
    if trail.is_offset or size in given or all(abs(size - one) > _SLACK for one in near):
        return False
    return trail.is_worst or (trail.is_stored and size >= _SURELY_LARGE)
