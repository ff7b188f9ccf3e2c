"""One evaluation of an expression, put together again from its outline and its events."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from visualizer.tracing.log.events import NEVER, Log
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.schema import (
    CAST,
    CONTAINER,
    FALSE,
    LEAVE,
    TRUE,
    TUPLE,
    UNKNOWN,
    WRAP,
    Form,
    Nature,
    Site,
    SiteKind,
)

MOST_IN_A_SPAN = 5_000


class Access(NamedTuple):
    """A cell, as it was reached at some time."""

    time: int
    container: int  # or, for a cached function, minus its ENTER
    key: tuple[int, ...]  # one code, or one for each argument


@dataclass(slots=True)
class Term:
    site: Site
    time: int = NEVER
    value: int = UNKNOWN
    parts: list[Term] = field(default_factory=list)
    cell: Access | None = None
    winner: int | None = None  # among the parts
    asked: list[Term] = field(default_factory=list)  # the conditions that decided it
    whole: bool = True  # False if the parts are not all that it was made from
    holder: Term | None = None  # what gave a cell's container, if no name did

    @property
    def is_list(self) -> bool:
        """Whether its parts are its items."""
        return self.site.form == Form.LIST or self.site.kind in (SiteKind.BUILT, SiteKind.SPAN)

    def part(self, place: int) -> Term | None:
        """Of a list or a tuple, if it is plain which it is."""
        return self.parts[place] if self.is_list and self.whole and 0 <= place < len(self.parts) else None


CELL = Site(kind=SiteKind.READ)


def returned_by(log: Log, call: int) -> int:
    """The time of the RETURN that gave a call its value, if one of the program's functions did."""
    end = call - 1
    if end > 0 and log.site_at[end] == LEAVE and log.at(end - 1).kind == SiteKind.RETURN:
        return end - 1 if log.value_at[end - 1] == log.value_at[call] else NEVER
    return NEVER


def argument_sites(log: Log, call: Site, function: Site) -> list[int | None]:
    """For each of the function's parameters, the site of the call's argument."""
    names = [log.sites[bind].name for bind in function.binds]
    given = dict(zip(call.keywords, call.parts, strict=False))
    ordered = [part for keyword, part in zip(call.keywords, call.parts, strict=False) if not keyword]
    return [ordered[place] if place < len(ordered) else given.get(name) for place, name in enumerate(names)]


class Statement:
    """The events of one execution of a statement, as far as one of them."""

    def __init__(self, log: Log, time: int) -> None:
        self._log, self.time, self.site = log, time, log.at(time)
        self._times: dict[int, list[int]] = {}
        self.wraps: list[int] = []
        self.overflows: list[int] = []
        in_a_run = self.site.bulk or log.nature_at(time) == Nature.HEAP
        self.cast = time > 0 and log.site_at[time - 1] == CAST and not in_a_run
        self._first = log.first_of_run(time) if self.site.bulk else time
        self._gather(self._first)

    def _gather(self, time: int) -> None:
        log, statement = self._log, self.site.statement
        # One item of a comprehension needs only its own turn.
        turn = self.site.loops[-1] if self.site.loops else None
        while (time := time - 1) >= 0:
            number = log.site_at[time]
            site = log.sites[number]
            if number == LEAVE:
                time = log.frame_at(time)
            elif number == WRAP and log.sites[log.value_at[time]].statement == statement:
                self.wraps.append(time)
            elif site.kind == SiteKind.OVERFLOW:
                self.overflows += [time] * (site.statement == statement)
            elif site.statement == statement and number != turn:
                self._times.setdefault(number, []).append(time)
            elif number == turn or not site.floating:
                break
        for times in self._times.values():
            times.reverse()

    def value(self) -> Term:
        """What was stored, returned, printed or asked."""
        site, code = self.site, self._log.stored_at(self.time)
        parts = [self.term(part, NEVER, self.time) for part in site.parts]
        if len(parts) != 1 or site.changes:
            return Term(Site(kind=SiteKind.FORMULA), self.time, code, parts)
        (term,) = parts
        if term.site.kind == SiteKind.FORMULA and site.unpacks is None and not site.bulk and not self.cast:
            term.value = code
        place = (self.time - self._first) // 2 if site.bulk else site.unpacks
        return term if place is None else self._unpacked(term, place, code)

    def _unpacked(self, term: Term, place: int, code: int) -> Term:
        if place >= 0 and tagged(term.value, CONTAINER) and not self._log.is_value[term.value - CONTAINER]:
            cell = Access(term.time, term.value - CONTAINER, (place,))
            return Term(CELL, term.time, code, cell=cell, holder=term)
        part = term.part(place)
        return (
            part
            if part and part.value in (code, UNKNOWN)
            else Term(Site(kind=SiteKind.FORMULA), self.time, code, [term])
        )

    def _find(self, site: int, after: int, before: int) -> int:
        times = self._times.get(site, ())
        place = bisect_left(times, before)
        return times[place - 1] if place and times[place - 1] > after else NEVER

    def term(self, number: int, after: int, before: int) -> Term:
        log = self._log
        site, time = log.sites[number], self._find(number, after, before)
        term = Term(site, time, UNKNOWN if time == NEVER else log.value_at[time])
        if site.kind == SiteKind.BUILT:
            term.parts = self._items(site, after, before)
            term.asked = self._filters(site, after, before)
        elif site.kind == SiteKind.BRANCH:
            test = self.term(site.parts[0], after, before)
            if test.time != NEVER:
                term.parts = [self.term(site.parts[1 if test.value == TRUE else 2], after, before)]
                term.asked, term.time, term.value = [test], test.time, term.parts[0].value
        elif site.kind in (SiteKind.READ, SiteKind.ROW) and time != NEVER:
            self._read(term, after)
        elif site.kind == SiteKind.SPAN and time != NEVER and self._has_cells(time):
            self._span(term, after)
        elif site.kind == SiteKind.SPAN and site.row:  # part or all of a list or a tuple that a cell holds
            row = self._row(site, after, before if time == NEVER else time)
            return row if site.copies_cell else Term(site, time, UNKNOWN, [row], whole=False)
        elif time != NEVER or site.kind in (SiteKind.FORMULA, SiteKind.LOGIC, SiteKind.SPAN):
            term.parts = [self.term(part, after, before) for part in site.parts]
            self._decide(term)
        elif site.kind == SiteKind.NAME and site.variable in log.variable_cells:
            self._unlogged_cell(term, after, before)
        elif site.kind == SiteKind.NAME:  # In a condition, its value is not logged.
            term.time, term.parts = before, [self.term(part, after, before) for part in site.parts]
        return term

    def _unlogged_cell(self, term: Term, after: int, before: int) -> None:
        """A variable that is taken for a cell is read before its statement assigns anything."""
        log, (container, key, _) = self._log, self._log.variable_cells[term.site.variable]
        own = (time for times in self._times.values() for time in times if time > after)
        term.time = min([before, *own]) - 1
        term.cell = Access(term.time, container, (key,))
        if (bound := log.bindings(term.site).last(term.time + 1)) != NEVER:
            term.value = log.value_at[bound]

    def _decide(self, term: Term) -> None:
        log, site = self._log, term.site
        if site.kind == SiteKind.CHOICE:
            term.winner = log.key_at[term.time] if log.key_at[term.time] >= 0 else None
        elif site.kind == SiteKind.LOGIC:
            term.parts = [part for part in term.parts if part.time != NEVER]
            if term.parts:
                term.time, term.value = term.parts[-1].time, term.parts[-1].value
                term.winner = len(term.parts) - 1 if site.text == "or" and term.value != FALSE else None
        elif site.kind == SiteKind.SPAN:
            term.whole = False
        elif site.kind == SiteKind.FOLD:
            (over,) = term.parts
            term.parts, term.whole, term.asked = over.parts, over.whole, over.asked
            if over.site.kind == SiteKind.SPAN and not over.parts:
                term.parts, term.whole = [over], False
            if site.name == "any" and term.value == TRUE and over.site.kind == SiteKind.BUILT:
                falsy = (FALSE, 0)
                term.winner = next(
                    (at for at, part in enumerate(term.parts) if part.value not in falsy), None
                )
            elif site.name in ("min", "max") and over.site.kind == SiteKind.BUILT:
                term.winner = next(
                    (at for at, part in enumerate(term.parts) if part.value == term.value), None
                )
            elif site.name in ("min", "max") and term.parts and term.parts[0].cell and over.time != NEVER:
                self._winner_of_span(term, over)
        elif site.kind == SiteKind.CALL and site.name in log.tabled:
            function = log.tabled[site.name]
            given = argument_sites(log, site, log.sites[function])
            values = {number: part.value for number, part in zip(site.parts, term.parts, strict=True)}
            defaults = log.sites[function].defaults
            key = tuple(
                values[each] if (each := given[place]) else defaults[place]
                for place in log.key_parameters[function]
            )
            term.cell = Access(term.time, -function, key)

    def _winner_of_span(self, term: Term, over: Term) -> None:
        place = self._log.key_at[term.time]
        if 0 <= place < len(term.parts):
            term.winner = place
        elif place > 0:
            key = span_keys(self._log, over.time)[place]
            term.winner = len(term.parts)
            term.parts.append(
                Term(CELL, over.time, cell=Access(over.time, self._log.container_at[over.time], (key,)))
            )

    def _items(self, built: Site, after: int, before: int) -> list[Term]:
        log, items = self._log, []
        for time in sorted(time for site in built.parts for time in self._times.get(site, ())):
            if after < time < before:
                site = log.at(time)
                start = max(after, self._find(site.loops[-1], after, time)) if site.loops else after
                items.append(Term(site, time, log.value_at[time], [self.term(site.parts[0], start, time)]))
        return items

    def _filters(self, built: Site, after: int, before: int) -> list[Term]:
        """The tests of a comprehension, whether they let an item in or not."""
        guards = {guard for item in built.parts for guard in self._log.sites[item].guards}
        asked = []
        for guard in sorted(guards & self._times.keys()):
            for time in self._times[guard]:
                if after < time < before:
                    start = max(after, self._find(self._log.sites[guard].loops[-1], after, time))
                    asked.append(self.term(guard, start, time + 1))
        return asked

    def _has_cells(self, time: int) -> bool:
        container = self._log.container_at[time]
        return bool(container) and not self._log.is_value[container]

    def _holder(self, term: Term, after: int) -> Term | None:
        site = term.site
        return self.term(site.parts[0], after, term.time) if site.parts and not site.variable else None

    def _read(self, term: Term, after: int) -> None:
        log, site, time = self._log, term.site, term.time
        if self._has_cells(time):
            term.cell = Access(time, log.container_at[time], (log.key_at[time],))
            term.holder = self._holder(term, after)
        elif site.row:  # It is part of a pair or a string, which may itself be in a cell.
            term.parts = [self._row(site, after, time)]
        else:
            term.parts = [self.term(part, after, time) for part in site.parts]

    def _row(self, site: Site, after: int, time: int) -> Term:
        """The `dp[i][j]` of `dp[i][j][0]`. The same list at the same index is logged only the first time."""
        log = self._log
        row = log.track((site.row,), framed=False).last(time)
        if row == NEVER or not (self._has_cells(row) and tagged(log.value_at[row], CONTAINER)):
            return self.term(site.row, after, time)
        # It is reached when its part is, since the list may have been changed in between.
        reached = time if log.at(time).row == site.row else row
        cell = Access(reached, log.container_at[row], (log.key_at[row],))
        return Term(log.sites[site.row], reached, log.value_at[row], cell=cell)

    def _span(self, term: Term, after: int) -> None:
        log, time = self._log, term.time
        keys, container = span_keys(log, time), log.container_at[time]
        values = log.heap.parts(term.value) if tagged(term.value, TUPLE) else [UNKNOWN] * MOST_IN_A_SPAN
        term.whole = len(keys) <= MOST_IN_A_SPAN and log.key_at[time] != UNKNOWN
        term.value = CONTAINER + container if not term.site.indices else UNKNOWN
        holder = self._holder(term, after)
        term.parts = [
            Term(CELL, time, value, cell=Access(time, container, (key,)), holder=holder)
            for key, value in zip(keys, values, strict=False)
        ]


def span_keys(log: Log, span: int) -> range:
    code = log.key_at[span]
    return range(*log.heap.parts(code)) if tagged(code, TUPLE) else range(0)
