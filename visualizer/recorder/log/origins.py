"""From which cells a value came, followed back through temporaries, calls and scratch lists."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np

from visualizer.recorder.child.sites import CONTAINER, DICT, UNKNOWN, Kind, Site
from visualizer.recorder.log.events import NEVER, Log
from visualizer.recorder.log.heap import tagged
from visualizer.recorder.log.terms import CELL, Cell, Statement, Term, argument_sites, returned_by, span_keys

MOST_FOLLOWED = 2_000  # statements, for one value; a running total can go back through the whole run


class Role(Enum):
    CHOSEN = auto()
    READ = auto()
    TESTED = auto()


@dataclass
class Origins:
    cells: dict[Role, list[Cell]] = field(default_factory=lambda: {role: [] for role in Role})
    # Those that a min, a max or a comparison had a say in, whether they won or lost.
    contested: set[Cell] = field(default_factory=set)
    containers: set[int] = field(default_factory=set)  # used as a whole
    picked: int | None = None  # the least or greatest of something whose cells are not known
    wraps: list[int] = field(default_factory=list)

    def read(self) -> list[Cell]:
        return sorted(self.cells[Role.CHOSEN] + self.cells[Role.READ])


class Tracer:
    def __init__(self, log: Log) -> None:
        self.log = log
        # For a cell of a scratch list, when it was stored. The tables are found first, and then set this.
        self.stored: Callable[[Cell], int] = lambda cell: NEVER

    def origins(self, time: int, winners_only: bool = False) -> Origins:
        """Of the value of a write, a return or an output."""
        return _Search(self, winners_only).run(self.worked_out_at(time))

    def binding(self, name: Term) -> int:
        """When a name was given the value that it had here."""
        time = self.log.bindings(name.site).last(name.time) if name.time != NEVER else NEVER
        return time if time != NEVER and name.value in (UNKNOWN, self.log.value_at[time]) else NEVER

    def cell_at(self, time: int) -> Term:
        log = self.log
        return Term(
            CELL, time, log.value_at[time], cell=Cell(time, log.container_at[time], (log.key_at[time],))
        )

    def bound_cell(self, time: int) -> Term | None:
        """The cell that a loop's variable came from, or that `x = dp[i] = ...` also wrote."""
        log, site = self.log, self.log.at(time)
        if site.twin and (write := log.last(site.twin, time)) != NEVER and log.container_at[write]:
            return self.cell_at(write)
        span = log.track((site.source,), not site.floating).last(time) if site.source else NEVER
        if span == NEVER or not (container := log.container_at[span]):
            return None
        if site.keyed_by:
            key = log.value_at[time - (log.site_at[time] - site.keyed_by)]
            if site.unpacks != 1:
                key = log.heap.tuple_code(
                    [log.value_at[time - back] for back in range(site.unpacks or 0, 0, -1)]
                )
        else:
            keys = span_keys(log, span)[:: -1 if site.backward else 1]
            turn = log.track((log.site_at[time],), not site.floating).count(span, time) - site.shift
            if log.heap.kinds[container] == DICT or not 0 <= turn < len(keys):
                return None
            key = keys[turn]
        return Term(CELL, time, log.value_at[time], cell=Cell(time, container, (key,)))

    def memo_write(self, returned: int) -> int:
        """The write of `memo[k] = res; return res`, in a recursion."""
        log, site = self.log, self.log.at(returned)
        write = log.track(self._writers.get(site.function, ())).last(returned)
        if write == NEVER or site.function not in log.recursive or not log.container_at[write]:
            return NEVER
        same = log.value_at[write] == log.value_at[returned] and log.at(write).loops == site.loops
        if log.at(returned - 1).kind == Kind.READ and log.site_at[returned - 1] in site.parts:
            return write if same and self._same_cell(write, returned - 1) else NEVER
        return write if same else NEVER

    def _same_cell(self, one: int, other: int) -> bool:
        return all(column[one] == column[other] for column in (self.log.container_at, self.log.key_at))

    def worked_out_at(self, time: int) -> int:
        """A cached function that also keeps a memo works its value out where it writes that."""
        site = self.log.at(time)
        cached = site.kind == Kind.RETURN and self.log.sites[site.function].cached
        return write if cached and (write := self.memo_write(time)) != NEVER else time

    @cached_property
    def _writers(self) -> dict[int, list[int]]:
        writers: dict[int, list[int]] = {}
        for number in self.log.of_kind(Kind.WRITE):
            if self.log.sites[number].indices:
                writers.setdefault(self.log.sites[number].function, []).append(number)
        return writers

    def joined_to(self, time: int) -> int:
        """For `dp[i] %= m`, the write to the same cell just before it, with which it makes one step."""
        log, site = self.log, self.log.at(time)
        before = log.track(self._writers.get(site.function, ())).last(time) if site.reduces else NEVER
        if before == NEVER or log.at(before).reduces or log.at(before).loops != site.loops:
            return NEVER
        return before if self._same_cell(before, time) else NEVER


class _Search:
    """A walk with its own stack, since a chain of temporaries may be far deeper than Python's."""

    def __init__(self, tracer: Tracer, winners_only: bool) -> None:
        self._tracer, self._log, self._winners_only = tracer, tracer.log, winners_only
        self._found = Origins()
        self._waiting: list[tuple[Term, Role, bool]] = []
        self._seen: set[tuple[int, Role]] = set()

    def run(self, time: int) -> Origins:
        before = self._tracer.joined_to(time)
        if before != NEVER:
            self._found.wraps += Statement(self._log, time).wraps
        self._follow(time if before == NEVER else before, Role.CHOSEN, False)
        while self._waiting:
            self._visit(*self._waiting.pop())
        return self._found

    def _follow(self, time: int, role: Role, contested: bool) -> None:
        if time == NEVER or (time, role) in self._seen or len(self._seen) > MOST_FOLLOWED:
            return
        self._seen.add((time, role))
        statement = Statement(self._log, time)
        site = statement.site
        self._found.wraps += statement.wraps
        self._waiting.append((statement.value(), role, contested or bool(site.relaxes)))
        if not self._winners_only:
            for guard in site.guards:
                for asked in self._asked(guard, site, time):
                    self._follow(asked, Role.TESTED, False)

    def _asked(self, guard: int, site: Site, time: int) -> list[int]:
        """When a test was made on the way here: once, or at each turn of an earlier loop."""
        log = self._log
        loops = log.sites[guard].loops
        shared = [loop for loop in loops if loop in site.loops]
        if len(shared) == len(loops):
            asked = log.last(guard, time)
            return [asked] if not shared or asked > log.last(shared[-1], time) else []
        start = log.last(shared[-1], time) if shared else NEVER
        return list(log.track((guard,)).between(start, time)[-MOST_FOLLOWED:].tolist())

    def _visit(self, term: Term, role: Role, contested: bool) -> None:
        kind = term.site.kind
        if tagged(term.value, CONTAINER):
            self._found.containers.add(term.value - CONTAINER)
        if term.cell:
            stored = self._tracer.stored(term.cell)
            if stored != NEVER:
                self._follow(stored, role, contested)
                return
            self._found.cells[role].append(term.cell)
            if contested:
                self._found.contested.add(term.cell)
            return
        if kind == Kind.NAME:
            self._name(term, role, contested)
        elif kind == Kind.CALL and (returned := returned_by(self._log, term.time)) != NEVER:
            if (write := self._tracer.memo_write(returned)) != NEVER:
                self._waiting.append((self._tracer.cell_at(write), role, contested))
            else:
                self._follow(returned, role, contested)
            return
        if not self._winners_only:
            self._waiting += [(test, Role.TESTED, False) for test in term.asked]
        choosing = kind == Kind.CHOICE or term.site.name in ("min", "max", "any") or term.site.text == "or"
        choosing &= kind in (Kind.CHOICE, Kind.FOLD, Kind.LOGIC)
        if choosing and term.winner is None and not term.whole:
            self._found.picked, choosing = term.value, False
        for place, part in enumerate(term.parts):
            lost = choosing and place != term.winner and role is Role.CHOSEN
            if not (lost and self._winners_only):
                self._waiting.append((part, Role.READ if lost else role, contested or choosing))

    def _name(self, term: Term, role: Role, contested: bool) -> None:
        log, time = self._log, self._tracer.binding(term)
        if time == NEVER:
            return
        if self._winners_only:
            time = self._first_with_value(term.site, time)
        site = log.at(time)
        if tagged(log.value_at[time], CONTAINER):
            self._found.containers.add(log.value_at[time] - CONTAINER)
        if cell := self._tracer.bound_cell(time):
            self._waiting.append((cell, role, contested))
        elif site.owner:
            self._argument(time, role, contested)
        elif site.parts and not tagged(log.value_at[time], CONTAINER):
            self._follow(time, role, contested)
        if role is not Role.TESTED and not self._winners_only:
            self._losers(term)

    def _first_with_value(self, use: Site, time: int) -> int:
        """Skips the turns in which `best = max(best, ...)` left it as it was."""
        log = self._log
        if log.at(time).parts and log.sites[log.at(time).parts[0]].kind == Kind.CHOICE:
            parts = log.sites[log.at(time).parts[0]].parts
            # On a tie the first argument wins, so only there does an equal value mean the same origins.
            if log.sites[parts[0]].variable == use.variable:
                times = log.bindings(use).between(NEVER, time + 1)
                for size in (64, len(times)):
                    recent = times[-size:]
                    others = (log.value[recent] != log.value_at[time]) | (
                        log.site[recent] != log.site_at[time]
                    )
                    if others.any():
                        return int(recent[np.flatnonzero(others)[-1] + 1])
        return time

    def _losers(self, term: Term) -> None:
        """The candidates that `if better: best = ...` turned down or replaced."""
        log = self._log
        binders = log.binders[term.site.variable]
        if relaxing := [each for each in binders if log.sites[each].relaxes]:
            start = log.track([each for each in binders if each not in relaxing], term.site.local).last(
                term.time
            )
            tests = log.track([log.sites[each].relaxes for each in relaxing], term.site.local)
            for asked in tests.between(start, term.time)[-MOST_FOLLOWED:].tolist():
                self._follow(asked, Role.TESTED, False)

    def _argument(self, time: int, role: Role, contested: bool) -> None:
        """A helper's parameter has the origins of what it was given. A recursion's names a cell."""
        log, function = self._log, self._log.at(time).owner
        if function in log.recursive or log.sites[function].cached:
            return
        entered = log.frame_at(time)
        call = log.sites[log.at(entered - 1).owner]  # Its last argument is logged just before.
        if call.kind == Kind.CALL and call.name == log.sites[function].name:
            given = argument_sites(log, call, log.sites[function])[log.site_at[time] - function - 1]
            if given:
                self._follow(log.last(given, entered), role, contested)
