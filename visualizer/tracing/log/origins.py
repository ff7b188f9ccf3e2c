"""From which cells a value came, followed back through temporaries, calls and scratch lists."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.tracing.log.events import NEVER, Log
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.log.members import Members
from visualizer.tracing.log.scratch import Scratch
from visualizer.tracing.log.terms import CELL, Access, Statement, Term, argument_sites, returned_by, span_keys
from visualizer.tracing.schema import CONTAINER, FALSE, TRUE, TUPLE, UNKNOWN, Form, Nature, Site, SiteKind

MOST_FOLLOWED = 2_000  # statements, for one value; a running total can go back through the whole run


class Use(Enum):
    CHOSEN = auto()
    READ = auto()
    TESTED = auto()


@dataclass
class Origins:
    cells: dict[Use, list[Access]] = field(default_factory=lambda: {role: [] for role in Use})
    # Those that a min, a max or a comparison had a say in, whether they won or lost.
    contested: set[Access] = field(default_factory=set)
    containers: set[int] = field(default_factory=set)  # used as a whole
    picked: int | None = None  # the least or greatest of something whose cells are not known
    wraps: list[int] = field(default_factory=list)
    overflows: list[int] = field(default_factory=list)  # the times of those in the value's own arithmetic

    def read(self) -> list[Access]:
        return sorted(self.cells[Use.CHOSEN] + self.cells[Use.READ])


class Tracer:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.scratch, self.members = Scratch(log), Members(log)
        self._pushes: dict[int, dict[int, list[int]]] = {}

    def origins(self, time: int, winners_only: bool = False, since: int = 0) -> Origins:
        """Of the value of a write, a return or an output. A change by comparison has none that are known.

        Statements that ended before `since` are not followed.
        """
        is_unknown = self.log.at(time).changes and not self._is_one_of_many(time)
        return Origins() if is_unknown else self.sources(time, winners_only, since)

    def sources(self, time: int, winners_only: bool = False, since: int = 0) -> Origins:
        """As `origins`, but for a change it is whatever went into the whole of it."""
        if self._is_one_of_many(time) and self.worked_out_at(time) == time:
            found, source = Origins(), self.members.source(time)
            if source:
                found.cells[Use.CHOSEN].append(Access(source.time, source.container, (source.key,)))
            return found
        return _Search(self, winners_only, self.worked_out_at(time), since).run()

    def _is_one_of_many(self, time: int) -> bool:
        """Whether it is a member or a bit that was found by comparing."""
        return self.log.at(time).changes and self.log.nature_at(time) in (Nature.SET, Nature.BITS)

    def push_of(self, cell: Access) -> int:
        """When the item in a cell of a deque or a heap was put in. Of equal items in a heap, the latest."""
        log, container = self.log, cell.container
        time = log.contents.written(container, cell.key[0], cell.time)
        if time == NEVER or not log.at(time).changes:
            return time
        if container not in self._pushes:
            self._pushes[container] = {}
            for write in log.contents.writes_to(container).tolist():
                if not log.at(write).changes:
                    self._pushes[container].setdefault(log.value_at[write], []).append(write)
        pushes = self._pushes[container].get(log.value_at[time], [])
        made = bisect_left(pushes, cell.time)
        return pushes[made - 1] if made else NEVER

    def binding(self, name: Term) -> int:
        """When a name was given the value that it had here."""
        time = self.log.bindings(name.site).last(name.time) if name.time != NEVER else NEVER
        return time if time != NEVER and name.value in (UNKNOWN, self.log.value_at[time]) else NEVER

    def cell_at(self, time: int) -> Term:
        log = self.log
        return Term(
            CELL, time, log.value_at[time], cell=Access(time, log.container_at[time], (log.key_at[time],))
        )

    def bound_cell(self, time: int) -> Term | None:
        """The cell that a loop's variable came from, or that `x = dp[i] = ...` also wrote."""
        log, site = self.log, self.log.at(time)
        if site.twin and (write := log.last(site.twin, time)) != NEVER and log.container_at[write]:
            return self.cell_at(write)
        span = log.track((site.source,), not site.floating).last(time) if site.source else NEVER
        if span == NEVER or not (container := log.container_at[span]):
            return None
        if log.heap.natures[container] == Nature.SET:
            binds = log.sites[site.loops[-1]].binds
            parts = [log.value_at[time + bind - log.site_at[time]] for bind in binds]
            for key in (log.value_at[time], log.heap.tuple_code(parts))[:: -1 if len(parts) > 1 else 1]:
                if log.contents.cell(container, key, span) == TRUE:
                    return Term(CELL, span, log.value_at[time], cell=Access(span, container, (key,)))
            return None
        if site.of_copy:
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
            if not 0 <= turn < len(keys):
                return None
            key = keys[turn]
        return Term(CELL, time, log.value_at[time], cell=Access(time, container, (key,)))

    def stored_cell(self, bound: int, write: int) -> Term | None:
        """Where in a write's own table an earlier turn stored a variable, as by `dp[i] = best`."""
        log, site = self.log, self.log.at(write)
        storing = self._storing.get((site.variable, log.at(bound).variable))
        if storing and site.kind == SiteKind.WRITE and site.loops:
            times = log.track(storing).between(bound, log.last(site.loops[-1], write))
            if len(times) and log.bindings(log.at(bound)).last(stored := int(times[0])) == bound:
                return self.cell_at(stored) if log.value_at[stored] == log.value_at[bound] else None
        return None

    @cached_property
    def _storing(self) -> dict[tuple[str, str], list[int]]:
        """The sites that store a variable as it is, by the table's variable and that one."""
        sites = self.log.sites
        found: dict[tuple[str, str], list[int]] = {}
        for number in self.log.of_kind(SiteKind.WRITE):
            site = sites[number]
            if len(site.parts) == 1 and sites[site.parts[0]].kind == SiteKind.NAME and not site.bulk:
                found.setdefault((site.variable, sites[site.parts[0]].variable), []).append(number)
        return found

    def memo_write(self, returned: int) -> int:
        """The write of `memo[k] = res; return res`, in a recursion."""
        log, site = self.log, self.log.at(returned)
        write = log.track(self._writers.get(site.function, ())).last(returned)
        if write == NEVER or site.function not in log.recursive or not log.container_at[write]:
            return NEVER
        same = log.value_at[write] == log.value_at[returned] and log.at(write).loops == site.loops
        if log.at(returned - 1).kind == SiteKind.READ and log.site_at[returned - 1] in site.parts:
            return write if same and self._same_cell(write, returned - 1) else NEVER
        return write if same else NEVER

    def _same_cell(self, one: int, other: int) -> bool:
        return all(column[one] == column[other] for column in (self.log.container_at, self.log.key_at))

    def worked_out_at(self, time: int) -> int:
        """A cached function that also keeps a memo works its value out where it writes that.

        And a member of a set may have been worked out as an item of a comprehension.
        """
        site = self.log.at(time)
        if self._is_one_of_many(time) and (source := self.members.source(time)) and not source.container:
            return source.time
        cached = site.kind == SiteKind.RETURN and self.log.sites[site.function].cached
        return write if cached and (write := self.memo_write(time)) != NEVER else time

    @cached_property
    def _writers(self) -> dict[int, list[int]]:
        writers: dict[int, list[int]] = {}
        for number in self.log.of_kind(SiteKind.WRITE):
            if self.log.sites[number].indices:
                writers.setdefault(self.log.sites[number].function, []).append(number)
        return writers

    def joined_to(self, time: int) -> int:
        """For `dp[i] %= m`, the write to the same cell just before it, with which it makes one step."""
        log, site = self.log, self.log.at(time)
        before = log.track(self._writers.get(site.function, ())).last(time) if site.reduces else NEVER
        if (
            before == NEVER
            or log.at(before).bulk
            or log.at(before).reduces
            or log.at(before).loops != site.loops
        ):
            return NEVER
        return before if self._same_cell(before, time) else NEVER


class _How(NamedTuple):
    """How a term bears on the value that is being explained."""

    role: Use
    contested: bool = False
    # In a list that was sorted, filtered or popped, an item is known by its value, not its place.
    wanted: int | None = None
    alone: bool = False  # The other items were not looked at.
    popped: bool = False
    queued: bool = False  # It came by way of a deque or a heap.


_TESTED = _How(Use.TESTED)
_WAITING = (Nature.QUEUE, Nature.HEAP)


class _Search:
    """A walk with its own stack, since a chain of temporaries may be far deeper than Python's."""

    def __init__(self, tracer: Tracer, winners_only: bool, time: int, since: int) -> None:
        self._tracer, self._log, self._winners_only, self._time = tracer, tracer.log, winners_only, time
        self._scratch, self._found, self._since = tracer.scratch, Origins(), since
        self._waiting: list[tuple[Term, _How]] = []
        self._seen: set[tuple[int, Use, int | None]] = set()
        self._won: list[Access] = []

    def run(self) -> Origins:
        time, found = self._time, self._found
        before = self._tracer.joined_to(time)
        if before != NEVER:
            found.wraps += Statement(self._log, time).wraps
        self._follow(time if before == NEVER else before, _How(Use.CHOSEN))
        while self._waiting:
            self._visit(*self._waiting.pop())
        code = self._log.value_at[time]
        if self._won and (tagged(code, TUPLE) or self._is_value(code)):
            # Of [best score, count], the count is made from the losers too, but they were not chosen.
            found.cells[Use.READ] += [cell for cell in found.cells[Use.CHOSEN] if cell not in self._won]
            found.cells[Use.CHOSEN] = self._won
        return found

    def _is_value(self, code: int) -> bool:
        return bool(tagged(code, CONTAINER) and self._log.is_value[code - CONTAINER])

    def _follow(self, time: int, how: _How) -> None:
        if how.role is not Use.CHOSEN and not how.alone:
            how = how._replace(wanted=None if how.wanted is None else UNKNOWN)
        if (
            time < self._since
            or (time, how.role, how.wanted) in self._seen
            or len(self._seen) > MOST_FOLLOWED
        ):
            return
        self._seen.add((time, how.role, how.wanted))
        statement = Statement(self._log, time)
        site = statement.site
        self._found.wraps += statement.wraps
        if how.role is not Use.TESTED:
            self._found.overflows += statement.overflows
        self._waiting.append((statement.value(), how._replace(contested=True) if site.relaxes else how))
        if not self._winners_only:
            for guard in site.guards:
                for asked in self._asked(guard, site, time):
                    self._follow(asked, _TESTED)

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

    def _visit(self, term: Term, how: _How) -> None:
        site, kind = term.site, term.site.kind
        if tagged(term.value, CONTAINER):
            self._found.containers.add(term.value - CONTAINER)
        if term.cell:
            self._cell(term, term.cell, how)
            return
        if kind == SiteKind.NAME:
            self._name(term, how)
        elif kind == SiteKind.CALL and (returned := returned_by(self._log, term.time)) != NEVER:
            if (write := self._tracer.memo_write(returned)) != NEVER:
                self._waiting.append((self._tracer.cell_at(write), how))
            else:
                self._follow(returned, how)
            return
        elif site.takes_item and how.wanted is None and term.value != UNKNOWN:
            how = how if tagged(term.value, CONTAINER) else how._replace(wanted=term.value, popped=True)
        if not self._winners_only:
            self._waiting += [(test, _TESTED) for test in term.asked]
        choosing, winner = self._contest(term, how)
        if choosing and winner is None and not term.whole and how.wanted is None:
            self._found.picked, choosing = term.value, False
        inner = how._replace(contested=True) if choosing and not how.alone else how
        if term.is_list or kind in (SiteKind.CHOICE, SiteKind.FOLD):
            inner = inner._replace(wanted=None, alone=False)
        for place, part in enumerate(term.parts):
            if not choosing or place == winner:
                self._waiting.append((part, inner))
            elif not (self._winners_only or (how.alone and term.is_list)):
                self._waiting.append(
                    (part, inner._replace(role=Use.READ) if how.role is Use.CHOSEN else inner)
                )

    def _contest(self, term: Term, how: _How) -> tuple[bool, int | None]:
        """Whether a term takes one of its parts and leaves the others, and which."""
        site, values = term.site, [part.value for part in term.parts]
        if term.is_list and how.wanted is not None:
            return True, values.index(how.wanted) if how.wanted in values else None
        if (
            site.form == Form.EITHER
            and set(values) <= {TRUE, FALSE, 0, 1, UNKNOWN}
            and set(values) != {UNKNOWN}
        ):
            true = [place for place, value in enumerate(values) if value in (TRUE, 1)]
            if not true and term.value in (TRUE, 1):  # An operand that is itself a formula logs no value.
                true = [place for place, value in enumerate(values) if value == UNKNOWN]
            return True, true[0] if true else None
        choosing = site.kind == SiteKind.CHOICE or site.name in ("min", "max", "any") or site.text == "or"
        return choosing and site.kind in (SiteKind.CHOICE, SiteKind.FOLD, SiteKind.LOGIC), term.winner

    def _cell(self, term: Term, cell: Access, how: _How) -> None:
        """Notes it, or goes through it if it is a scratch list's."""
        container = max(cell.container, 0)
        waits = self._log.heap.natures[container] in _WAITING and not self._scratch.holds[container]
        if waits and not self._through_queue(cell, how):
            return
        if self._scratch.unnamed[container] and term.holder:
            self._waiting.append((term.holder, how._replace(wanted=term.value)))
        elif not (self._scratch.holds[container] and self._through(term, cell, how)):
            self._found.cells[how.role].append(cell)
            if how.contested:
                self._found.contested.add(cell)
                self._won += [cell] * (how.role is Use.CHOSEN)

    def _through_queue(self, cell: Access, how: _How) -> bool:
        """Follows an item back to its push, but only once, or a search would lead back to where it began.

        Returns whether the cell itself is worth noting, as it is not if another item has taken its place.
        """
        log, container = self._log, cell.container
        is_own = log.container_at[self._time] == container
        if not (is_own or how.queued):
            self._follow(self._tracer.push_of(cell), _How(how.role, how.contested, queued=True))
        if is_own and log.heap.natures[container] == Nature.QUEUE:
            return True
        then, now = (log.contents.cell(container, cell.key[0], each) for each in (cell.time, self._time))
        return then == now

    def _through(self, term: Term, cell: Access, how: _How) -> bool:
        """Follows a cell of a scratch list to where its value came from, if that is known."""
        log, bound = self._log, int(self._scratch.bound[cell.container])
        stored = self._scratch.stored(cell.container, cell.key[0], cell.time)
        in_place = bound == NEVER or log.at(bound).variable not in self._scratch.reordered
        in_place &= int(log.heap.natures[cell.container]) != Nature.HEAP
        if in_place and stored != NEVER and not log.at(stored).changes:
            self._follow(stored, how)
            if log.at(stored).kind == SiteKind.ITEM and log.at(stored).guards != log.at(bound).guards:
                self._follow_filter(bound)
        elif in_place and stored == NEVER and (original := self._original(bound, cell)):
            self._waiting.append((Term(CELL, original.time, term.value, cell=original), how))
        elif bound != NEVER:
            value = (
                term.value
                if term.value != UNKNOWN
                else log.contents.cell(cell.container, cell.key[0], cell.time)
            )
            self._among(cell.container, bound, cell.time, how._replace(wanted=value))
        return stored != NEVER or bound != NEVER

    def _follow_filter(self, bound: int) -> None:
        """What a comprehension's `if` turned away was tested."""
        if not self._winners_only:
            self._follow(bound, _TESTED._replace(wanted=UNKNOWN))

    def _original(self, bound: int, cell: Access) -> Access | None:
        """The cell that one of a slice or a copy was taken from."""
        log = self._log
        if bound == NEVER or not log.at(bound).parts or log.at(bound).unpacks is not None:
            return None
        site = log.at(bound).parts[0]
        site = log.sites[site].parts[0] if log.sites[site].in_order else site
        span = log.last(site, bound) if log.sites[site].kind == SiteKind.SPAN else NEVER
        if span == NEVER or not (container := log.container_at[span]) or self._scratch.unnamed[container]:
            return None
        if log.key_at[span] == UNKNOWN:
            return Access(span, container, cell.key)
        keys = span_keys(log, span)
        return Access(span, container, (keys[cell.key[0]],)) if 0 <= cell.key[0] < len(keys) else None

    def _among(self, container: int, bound: int, time: int, how: _How) -> None:
        """Follows all that went into a list between its naming and a time. The wanted item keeps its role."""
        log, writes = self._log, self._log.contents.writes_to(container)
        writes = writes[np.searchsorted(writes, bound) : np.searchsorted(writes, time)][
            -MOST_FOLLOWED:
        ].tolist()
        if how.wanted is None:
            for each in (bound, *writes):
                self._follow(each, how)
            return
        first = next((each for each in writes if log.value_at[each] == how.wanted), NEVER)
        came_with_it = first == NEVER or how.wanted in log.heap.parts(CONTAINER + container)
        picking = how._replace(contested=not how.alone or how.contested)
        losing = picking._replace(role=Use.READ if how.role is Use.CHOSEN else how.role, wanted=UNKNOWN)
        self._follow(
            *((bound, picking) if came_with_it else (first, picking._replace(wanted=None, alone=False)))
        )
        if not (self._winners_only or how.alone):
            for each in (bound, *writes) if not came_with_it else writes:
                if log.ends_a_step(each):
                    self._follow(each, losing)

    def _name(self, term: Term, how: _How) -> None:
        log, time = self._log, self._tracer.binding(term)
        if time == NEVER:
            return
        if self._winners_only:
            time = self._first_with_value(term.site, time)
        site, code = log.at(time), log.value_at[time]
        is_container = tagged(code, CONTAINER)
        if is_container:
            self._found.containers.add(code - CONTAINER)
        if cell := self._tracer.bound_cell(time) or self._tracer.stored_cell(time, self._time):
            self._waiting.append((cell, how))
        elif site.drawn_from:
            self._drawn(time, how)
        elif site.owner:
            self._argument(time, how)
        elif site.parts and not is_container:
            self._follow(time, how)
        elif site.parts and (
            self._is_value(code) or (self._scratch.holds[code - CONTAINER] and how.wanted is not None)
        ):
            self._among(code - CONTAINER, time, term.time, how)
        elif (
            is_container
            and how.wanted not in (None, UNKNOWN)
            and how.popped
            and not log.heap.natures[code - CONTAINER]
        ):
            self._pushed(code - CONTAINER, term.time, how)
        if how.role is not Use.TESTED and not self._winners_only:
            self._losers(term)

    def _pushed(self, container: int, time: int, how: _How) -> None:
        """Follows what is taken from a stack that outlives the turn to where it was put in."""
        log, writes = self._log, self._log.contents.writes_to(container)
        writes = writes[: np.searchsorted(writes, time)]
        if tagged(how.wanted, TUPLE) and len(found := writes[log.value[writes] == how.wanted]):
            self._follow(int(found[0]), _How(how.role, how.contested))

    def _drawn(self, time: int, how: _How) -> None:
        """Follows the variable of `for v in (dp[i], dp[j])`, or of `for v in sorted(near)`, to its item."""
        log, site = self._log, self._log.at(time)
        made = log.track((site.drawn_from,), not site.floating).last(time)
        if made == NEVER:
            return
        statement = Statement(log, made)
        self._found.wraps += statement.wraps
        turn = log.track((log.site_at[time],), not site.floating).count(made, time)
        if item := statement.value().part(turn):
            self._waiting.append((item, how))
        else:
            self._follow(made, how._replace(wanted=log.value_at[time], alone=True))

    def _first_with_value(self, use: Site, time: int) -> int:
        """Skips the turns in which `best = max(best, ...)` left it as it was."""
        log = self._log
        if log.at(time).parts and log.sites[log.at(time).parts[0]].kind == SiteKind.CHOICE:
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
                self._follow(asked, _TESTED)

    def _argument(self, time: int, how: _How) -> None:
        """A helper's parameter has the origins of what it was given. A recursion's names a cell."""
        log, function = self._log, self._log.at(time).owner
        if function in log.recursive or log.sites[function].cached:
            return
        entered = log.frame_at(time)
        call = log.sites[log.at(entered - 1).owner]  # Its last argument is logged just before.
        if call.kind == SiteKind.CALL and call.name == log.sites[function].name:
            given = argument_sites(log, call, log.sites[function])[log.site_at[time] - function - 1]
            if given:
                self._follow(log.last(given, entered), how)
