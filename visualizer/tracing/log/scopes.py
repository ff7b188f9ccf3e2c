"""What a variable held at some time, and a condition with its numbers put in.

The log has a variable's value only where it was bound. That is its value later unless something changed it
unseen, so whatever might have is taken to be unknown.
"""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.base.formula import Expression, Leaf, printed
from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, EventTimes, Log
from visualizer.tracing.log.heap import Char, tagged
from visualizer.tracing.log.terms import Statement, Term
from visualizer.tracing.log.working import filled
from visualizer.tracing.schema import CONTAINER, LONGEST_FORMULA, OTHER, STRING, UNKNOWN, SiteKind

LONGEST_VALUE = 24


class Visible(NamedTuple):
    """A variable as it is seen from one site."""

    binders: list[int]
    bindings: EventTimes
    turns: EventTimes | None  # of the loop that it belongs to: a binding from an earlier turn is stale
    escapes: bool


class Scopes:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._has_blocks = bool(log.facts.get("declared"))
        self._visible: dict[int, dict[str, Visible]] = {}

    @cached_property
    def _escaping(self) -> frozenset[str]:
        return frozenset(site.variable for site in self._log.sites if site.escapes)

    def visible(self, number: int) -> dict[str, Visible]:
        """By name: the function's own variables, and the outer ones that it mentions."""
        if number not in self._visible:
            log, function = self._log, self._log.sites[number].function
            mentioned = {site.variable for site in log.sites if site.function == function}
            # A name that is shadowed goes to the variable that was declared last.
            self._visible[number] = {
                log.sites[binders[0]].name: found
                for variable, binders in sorted(log.binders.items(), key=lambda each: each[0][0] != ".")
                if variable in mentioned and (found := self._seen_from(number, variable, binders))
            }
        return self._visible[number]

    def _seen_from(self, number: int, variable: str, binders: list[int]) -> Visible | None:
        log, site = self._log, self._log.sites[number]
        sites = [log.sites[each] for each in binders]
        local = [each for each in sites if each.local]
        escapes = variable in self._escaping
        counters = [
            at for at in binders if (loops := log.sites[at].loops) and at in log.sites[loops[-1]].binds
        ]
        # A counter in C is logged as a turn begins, and so is behind once its loop is over.
        if (
            self._has_blocks
            and counters
            and not any(log.sites[at].loops[-1] in site.loops for at in counters)
        ):
            return None
        if not local or local[0].function != site.function:
            if any(each.function in log.recursive for each in local):
                return None
            return Visible(binders, log.track(binders, framed=False), None, escapes)
        if len(local) < len(sites) and site.function in log.recursive:
            return None
        if self._has_blocks and not self._is_in_block(number, binders[0]):
            return None
        round_it = [each.loops for each in local if list(each.loops) == list(site.loops[: len(each.loops)])]
        if not round_it:
            return None
        loops = min(round_it, key=len)
        turns = log.track((loops[-1],)) if loops else None
        return Visible(binders, log.track(binders, len(local) == len(sites)), turns, escapes)

    def _is_in_block(self, number: int, declaration: int) -> bool:
        """Whether a site comes after a declaration, and is in every branch of an `if` that that is in."""
        sites = self._log.sites
        borders = [border for guard in sites[declaration].guards for border in sites[guard].branches]
        return declaration < number and not any(declaration < border <= number for border in borders)

    def codes(self, variable: Visible, times: Array) -> Array:
        """UNKNOWN where it has no value, or may have had another."""
        bound = variable.bindings.lasts(times)
        known = bound >= (np.maximum(variable.turns.lasts(times), 0) if variable.turns else 0)
        codes = self._log.value[bound]
        # What is done to a list that a name holds is in the log in any case.
        return np.where(known & (tagged(codes, CONTAINER) | (not variable.escapes)), codes, UNKNOWN)

    def _code(self, name: str, time: int) -> int:
        variable = self.visible(self._log.site_at[time]).get(name)
        return int(self.codes(variable, np.array([time]))[0]) if variable else UNKNOWN

    def _text(self, code: int) -> str:
        """Nothing for a list or an object, which may have changed since it was logged."""
        text = None if code == UNKNOWN or tagged(code, OTHER) else self._log.heap.literal(code)
        return text if text and len(text) <= LONGEST_VALUE else ""

    def at(self, time: int) -> tuple[tuple[str, str], ...]:
        """The names and values at an event, the latest to be declared first."""
        names = reversed(self.visible(self._log.site_at[time]))
        found = ((name, self._text(self._code(name, time))) for name in names if name != "_")
        return tuple((name, text) for name, text in found if text)

    def counters(self, time: int) -> tuple[tuple[str, str], ...]:
        """Only the loops' variables and a recursion's arguments."""
        found = ((name, self._text(code)) for name, code in self._log.variables(time))
        return tuple((name, text) for name, text in found if text)

    def condition(self, time: int) -> str:
        """Of a TEST, such as `9 < 2`. What the log has no value for stays as the program wrote it."""
        term = Statement(self._log, time).term(self._log.at(time).parts[0], NEVER, time)
        text = printed(self._tree(term, time), named=False)
        return text if len(text) <= LONGEST_FORMULA and "\0" not in text else ""

    def _tree(self, term: Term, time: int) -> Expression:
        site, code = term.site, term.value
        if site.kind == SiteKind.FORMULA and site.shape:
            return filled(site.shape, (self._tree(part, time) for part in term.parts))
        if site.kind == SiteKind.NAME and code == UNKNOWN and not site.parts:
            code = self._before(site.name, time)
        text = self._text(code) or (self._letter(term, time) if site.kind == SiteKind.READ else "")
        return Leaf(text, site.text if site.text and site.kind != SiteKind.CHOICE else "…")

    def _before(self, name: str, time: int) -> int:
        """Unknown if the condition itself assigns it, as it may have been read first."""
        log, variable = self._log, self.visible(self._log.site_at[time]).get(name)
        if variable and any(log.sites[each].statement == log.at(time).statement for each in variable.binders):
            return UNKNOWN
        return self._code(name, time)

    def _letter(self, term: Term, time: int) -> str:
        """A condition does not log the `s[i - 1]` of a string."""
        site = term.site
        if term.time != NEVER or site.row or len(site.indices) != 1 or site.escapes:
            return ""
        (index,), whole = site.indices, self._before(site.name, time)
        if not index.name or not tagged(whole, STRING):
            return ""
        letters, at = str(self._log.heap.value(whole)), self._before(index.name, time) + index.offset
        # C++ counts bytes and Java half-characters, and neither counts from the end.
        is_sure = "…" not in letters and (not self._has_blocks or (letters.isascii() and at >= 0))
        if not (is_sure and -len(letters) <= at < len(letters)):
            return ""
        return self._log.heap.spelt(Char(letters[at]))
