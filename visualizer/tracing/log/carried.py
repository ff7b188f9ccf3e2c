"""Which plain variables are the state of a loop, as `prev` and `cur` are in `prev, cur = cur, prev + cur`.

A loop carries a variable if it assigns it, and a turn can see the value from before that turn. So the `c` of
`c = a + b; a = b; b = c` is only a temporary. Of what is carried, these are not state:

    a counter      `i += 1` at every turn
    an index       it is in a subscript, and comes from counters alone
    an input       `last = x`, or a parameter that is only used up, as by `n //= 10`
    no plain value a list or a node, or a field of one object after another
    one in doubt   a read found something other than what was last assigned, so a change went unseen

The loop that is taken leads to the answer and carries the most. Counters and indices are state after all if
the answer comes from them and from no other state. Otherwise a count that is also used as an index, as in
`cells[found] = x; found += 1`, is taken for an index. Loops in a recursion are left to its call tree.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, Log
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.schema import CONTAINER, OTHER, UNKNOWN, Site, SiteKind

SAMPLES = 200  # of the uses at one site


class State(NamedTuple):
    loops: dict[int, Array]  # those whose turns are the passes, the chief one first, each with its sites
    variables: list[str]


def is_bare_declaration(log: Log, site: Site) -> bool:
    """Such as `int best;`, whose value is rubbish, or is about to be read in."""
    given = [log.sites[part] for part in site.parts]
    return bool(given) and all(
        part.kind == SiteKind.FORMULA and not part.parts and part.shape is None for part in given
    )


class CarriedVariables:
    def __init__(self, log: Log) -> None:
        self._log, self._sites = log, log.sites
        self._uses: dict[str, list[int]] = defaultdict(list)
        for number, site in enumerate(log.sites):
            if site.kind == SiteKind.NAME and site.variable and site.text:
                self._uses[site.variable].append(number)
        loops = [site for site in log.sites if site.kind == SiteKind.LOOP]
        self._turning = {log.sites[bind].variable for loop in loops for bind in loop.binds}
        self._plain: dict[str, bool] = {}

    def state(self, answer: int, interlocking: bool) -> State | None:
        """`answer` is a time. If `interlocking`, one variable must feed another, as no mere total does."""
        needed = self._behind([self._log.site_at[answer]]) if answer != NEVER else set(self._log.binders)
        state = self._state(needed, interlocking, counting=set())
        if interlocking or (state and not needed.isdisjoint(state.variables)):
            return state
        return self._state(needed, interlocking, counting=needed) or state

    def _state(self, needed: set[str], interlocking: bool, counting: set[str]) -> State | None:
        """The answer comes from the variables `needed`. Those of `counting` may be counters or indices."""
        log, found = self._log, {}
        for loop, site in enumerate(self._sites):
            if site.kind == SiteKind.LOOP and site.function not in log.recursive:
                inside = self._inside(loop)
                variables = [
                    each
                    for each in log.binders
                    if self._may_be_state(each, inside)
                    and (each in counting or not self._only_counts(each, loop, inside))
                ]
                if interlocking and not self._interlock(variables, inside):
                    continue
                variables = [each for each in variables if self._is_carried(each, loop, inside)]
                variables = list(filter(self._is_plain, variables))
                if variables and (not interlocking or self._interlock(variables, inside)):
                    found[loop] = inside, variables

        def merit(loop: int) -> tuple[int, ...]:
            inside, variables = found[loop]
            binders = [self._sites[bind] for each in variables for bind in self._binders(each, inside)]
            directly = any(site.loops[-1:] == [loop] for site in binders)
            turns, depth = len(log.times(loop)), len(self._sites[loop].loops)
            return turns > 0, len(needed.intersection(variables)), len(variables), directly, -depth, turns

        if not found:
            return None
        chief = max(found, key=merit)
        loops, variables = {chief: found[chief][0]}, found[chief][1]
        if interlocking and needed.isdisjoint(variables):
            return None
        for loop, (inside, more) in found.items():  # A second loop may take the same variables further.
            if set(more) & set(variables) and not any((inside & each).any() for each in loops.values()):
                loops[loop], variables = inside, list(dict.fromkeys([*variables, *more]))
        for loop in found.keys() & self._sites[chief].loops:  # An outer one may gather what it works out.
            variables = [*variables, *(each for each in found[loop][1] if each in needed - set(variables))]
        return State(loops, variables)

    def _inside(self, loop: int) -> Array:
        """For each site, whether it is in the loop, or in a function that only the loop calls."""
        inside = np.array([loop in site.loops for site in self._sites])
        for function, calls in self._callers.items():
            if calls and inside[calls].all():
                inside |= np.array([site.function == function for site in self._sites])
        return inside

    @cached_property
    def _callers(self) -> dict[int, list[int]]:
        calls = [(at, site.name) for at, site in enumerate(self._sites) if site.kind == SiteKind.CALL]
        return {
            function: [at for at, name in calls if name == self._sites[function].name]
            for function in self._log.of_kind(SiteKind.ENTER)
        }

    def _binders(self, variable: str, inside: Array) -> list[int]:
        return [each for each in self._log.binders.get(variable, ()) if inside[each]]

    def _may_be_state(self, variable: str, inside: Array) -> bool:
        """As far as the source alone can say."""
        sites, binders = self._sites, self._binders(variable, inside)
        if not binders or variable in self._turning or variable not in self._uses:
            return False
        every = [sites[each] for each in self._log.binders[variable]]
        if any(site.function in self._log.recursive or sites[site.function].cached for site in every):
            return False
        return not all(self._copies_input(sites[each]) for each in binders)

    def _copies_input(self, binder: Site) -> bool:
        given = self._sites[binder.parts[0]] if binder.parts else binder
        is_item = given.kind == SiteKind.NAME and given.variable in self._turning
        return (is_item or given.kind == SiteKind.READ) and not binder.guards

    def _only_counts(self, variable: str, loop: int, inside: Array) -> bool:
        sites, binders = self._sites, self._binders(variable, inside)
        operands = [each for bind in binders for each in self._log.operands(sites[bind])]
        if any(each.kind not in (SiteKind.FORMULA, SiteKind.NAME) for each in operands):
            return False
        others = {each.variable for each in operands if each.kind == SiteKind.NAME} - {variable}
        if sites[binders[0]].name in self._subscripts:
            return all(each in self._turning or not self._binders(each, inside) for each in others)
        if others or len(binders) > 1:
            return False
        is_parameter = any(sites[each].owner for each in self._log.binders[variable])
        asked = any(inside[guard] for guard in sites[binders[0]].guards)
        shapes = [each.shape for each in operands if each.shape and len(each.shape) != 2]
        uses = sum(each.kind == SiteKind.NAME for each in operands)
        steps = uses == 1 and all(shape[4] in ("add", "subtract") and None in shape[3] for shape in shapes)
        return not asked and (is_parameter or (steps and sites[binders[0]].loops[-1:] == [loop]))

    @cached_property
    def _subscripts(self) -> set[str]:
        texts = (index.text for site in self._sites for index in site.indices)
        return {word for text in texts for word in re.findall(r"\w+", text)}

    def _interlock(self, variables: list[str], inside: Array) -> bool:
        return any(
            self._behind(self._binders(each, inside), inside, guards=False) & (set(variables) - {each})
            for each in variables
        )

    def _behind(self, starts: Iterable[int], among: Array | None = None, guards: bool = True) -> set[str]:
        """The variables that may go into some sites' values, by way of the sites `among`."""
        waiting, seen = list(starts), set()
        while waiting:
            if (number := waiting.pop()) in seen or (among is not None and not among[number]):
                continue
            seen.add(number)
            site = self._sites[number]
            waiting += [*site.parts, *(site.guards if guards else filter(None, [site.relaxes]))]
            if site.kind == SiteKind.NAME:
                waiting += self._log.binders.get(site.variable, ())
            elif site.kind == SiteKind.CALL:
                waiting += [
                    each
                    for each in self._log.of_kind(SiteKind.RETURN)
                    if self._sites[self._sites[each].function].name == site.name
                ]
        return {self._sites[each].variable for each in seen if self._sites[each].kind == SiteKind.NAME}

    def _is_carried(self, variable: str, loop: int, inside: Array) -> bool:
        log, sites, binders = self._log, self._sites, self._binders(variable, inside)
        uses = [each for each in self._uses[variable] if inside[each]]
        outer = [each for each in log.binders[variable] if not inside[each]]
        starts = len(log.times(*outer)) > 0
        if starts and uses and uses[0] < binders[0] and sites[uses[0]].function == sites[loop].function:
            return True  # whether or not this input took it that way
        turns = log.track((loop,), framed=False)
        for use in uses:
            times = self._when_used(use)
            if (log.bindings(sites[use]).lasts(times) < turns.lasts(times)).any():
                return True
        # As with `if better: where = i`, which is looked at only after the loop.
        kept = all(any(inside[guard] for guard in sites[each].guards) for each in binders)
        return starts and not uses and kept and len(log.times(*binders)) < len(log.times(loop))

    def _when_used(self, use: int) -> Array:
        """A name in a condition logs nothing, so the next event of its statement stands for it."""
        log, statement = self._log, self._sites[use].statement
        later = (at for at in range(use, len(self._sites)) if self._sites[at].statement == statement)
        own = next((log.times(at) for at in later if len(log.times(at))), log.times(use))
        return own[:SAMPLES].astype(np.int64)

    def _is_plain(self, variable: str) -> bool:
        if variable not in self._plain:
            self._plain[variable] = self._has_one_owner(variable) and self._is_followed(variable)
        return self._plain[variable]

    def _has_one_owner(self, variable: str) -> bool:
        """Whether it is no field of `node` or `items[i]`, which are another object at each turn."""
        owners = [each for use in self._uses[variable] for each in self._log.operands(self._sites[use])]
        binders = [bind for owner in owners for bind in self._log.binders.get(owner.variable, ())]
        return not any(self._sites[bind].loops for bind in binders) and not any(
            owner.indices for owner in owners
        )

    def _is_followed(self, variable: str) -> bool:
        """Whether it holds only plain values, and each read found the one that the log says it had."""
        log = self._log
        bare = np.array([is_bare_declaration(log, site) for site in self._sites])
        binds = log.times(*(each for each in log.binders[variable] if not bare[each]))
        codes = log.value[binds]
        if not len(binds) or (tagged(codes, CONTAINER) | tagged(codes, OTHER) | (codes == UNKNOWN)).any():
            return False
        for use in self._uses[variable]:
            reads = log.times(use).astype(np.int64)
            bound = log.bindings(self._sites[use]).lasts(reads)
            # What it began with is known only from reading it.
            first = (reads < binds[0]) & (log.value[reads] == log.value[reads[:1]])
            if not (first | ((bound != NEVER) & ~bare[log.site[bound]] & self._same(bound, reads))).all():
                return False
        return True

    def _same(self, these: Array, those: Array) -> Array:
        """Whether events have equal values. Equal floats, for one, need not have one code."""
        log = self._log
        same = log.value[these] == log.value[those]
        for place in np.flatnonzero(~same).tolist():
            one, other = (repr(log.heap.value(log.value_at[times[place]])) for times in (these, those))
            if one != other:
                break
            same[place] = True
        return np.asarray(same)
