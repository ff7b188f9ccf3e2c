"""Fills in an input one value at a time, each within what the values before it allow."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor, inf
from string import ascii_lowercase
from typing import Any, NamedTuple

from visualizer.judge.rules.bounds import Bounds, Limit, Span, Spot, spot_of
from visualizer.judge.rules.demands import Comparison, Membership
from visualizer.judge.rules.evaluation import RELATIONS, Evaluator, Path, Values, at, evaluator
from visualizer.judge.rules.model import Rules
from visualizer.judge.rules.scope import NUMBER
from visualizer.judge.rules.terms import (
    Constant,
    Index,
    Operation,
    Place,
    Term,
    indices_in,
    is_plain,
    parts_of,
    places_in,
)

MOST_VALUES = 1_000_000
GATHERING = ("sum", "count", "repeats", "run_product")
_GREATEST = 10**4_000  # Python turns little more than this into text.
_SHORT = 8
_USUAL = Span(0, 9)


class Stuck(Exception):
    """The values so far leave none for the next."""


class TooLarge(Stuck):
    pass


class _Pattern:
    """A place in a rule, ready to be laid over a path."""

    def __init__(self, place: Place, base: int) -> None:
        self.spot, self._base = spot_of(place, base), base
        self._setters: dict[str, tuple[int, int]] = {}  # for each index, its step in the path and what to add
        self._checks: list[tuple[int, Evaluator]] = []
        for step, index in enumerate(place.indices, 1):
            match index:
                case Index(name) if name not in self._setters:
                    self._setters[name] = step, base
                case Operation("+" | "-" as sign, (Index(name), Constant(int(by)))) if (
                    name not in self._setters
                ):
                    self._setters[name] = step, base + (by if sign == "-" else -by)
                case _:
                    self._checks.append((step, evaluator(index, base)))
        # It singles out one member of a list, as `a[i][i]` and `a[H][W]` do.
        self.is_sparse = bool(self._checks) and self._checks[-1][0] == len(place.indices)

    def bind(self, values: Values, path: Path) -> bool:
        """Sets the indices so that the place is at this path, if it can be."""
        for name, (step, shift) in self._setters.items():
            values[name] = path[step] + shift
        try:
            return not self._checks or all(
                index(values) == path[step] + self._base for step, index in self._checks
            )
        except LookupError:
            return False

    def member(self, values: Values, whole: Path) -> int:
        """Returns the position that a sparse one singles out in this list, or else -1."""
        self.bind(values, (*whole, 0))
        try:
            return int(self._checks[-1][1](values)) - self._base
        except LookupError:
            return -1


class _Limiter(NamedTuple):
    pattern: _Pattern
    limit: Limit
    bound: Evaluator


@dataclass(slots=True)
class Slot:
    """What may go in a spot. A number with decimals is counted in units of its last one."""

    spot: Spot
    least: Any
    most: Any
    scale: int = 1
    options: list[Any] | None = None
    is_size: bool = False
    varying: list[_Limiter] = field(default_factory=list)  # those that depend on the position
    tests: list[tuple[_Pattern, Comparison]] = field(default_factory=list)  # those that give no bound


def gathers(term: Term) -> bool:
    return any(
        isinstance(part, Operation)
        and (part.sign in GATHERING or (part.sign in ("min", "max") and len(part.operands) == 1))
        for part in parts_of(term)
    )


class Plan:
    """What is worked out once for all the inputs of a problem."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.scope, self.bounds = rules, rules.scope, Bounds(rules)
        self.comparisons = [one for one in rules.input_demands if isinstance(one, Comparison)]
        self.memberships = [one for one in rules.input_demands if isinstance(one, Membership)]
        self.tests = [
            (_Pattern(place, self.scope.base), one)
            for one in self.comparisons
            if not gathers(one.left) and not gathers(one.right)
            for place in dict.fromkeys(places_in(one.left, one.right))
            if place not in (one.left, one.right) or one.relation == "!="
        ]
        self.limiters = [
            _Limiter(_Pattern(limit.place, self.scope.base), limit, evaluator(limit.other, self.scope.base))
            for limit in self.bounds.limits
            if limit.relation != "!=" and indices_in(limit.other) <= indices_in(limit.place)
        ]
        self.words = {  # strings that are chosen whole, with the length of their paths
            (one.subject.name, len(one.subject.indices) + 1)
            for one in self.memberships
            if len(one.subject.indices) < self.scope.shapes[one.subject.name].axes
        }
        self.named_positions: dict[tuple[str, int], set[int]] = defaultdict(set)
        subjects = [one.subject for one in self.memberships]
        for place in places_in(*subjects, *(s for one in self.comparisons for s in (one.left, one.right))):
            for depth, position in enumerate(spot_of(place, self.scope.base).positions):
                if position is not None:
                    self.named_positions[place.name, depth].add(position)
        scalars = [name for name, shape in self.scope.shapes.items() if not shape.axes]
        counting = {
            place.name
            for limit in self.bounds.limits
            if limit.place.is_length and limit.relation in ("==", "<=", "<")
            for place in places_in(limit.other)
        }
        self.sizes = [*self.scope.sizes, *(name for name in scalars if name in counting)]
        late = {limit.place.name for limit in self.bounds.limits if gathers(limit.other)}
        self.late = [name for name in scalars if name in late and name not in self.sizes]
        self.early = [name for name in scalars if name not in late and name not in self.sizes]
        lists = [name for name, shape in self.scope.shapes.items() if shape.axes]
        borrowers = {one.subject.name for one in self.memberships if isinstance(one.options, Place)}
        self.lists = sorted(lists, key=borrowers.__contains__)
        self._seen: dict[Spot, list[Any]] = {}

    def seen(self, spot: Spot) -> list[Any]:
        """Returns what the examples have there, which stands in for a bound that no rule gives."""
        if spot not in self._seen:
            found = [
                seen[spot.name]
                for seen in map(self.rules.as_rules_see, self.rules.samples)
                if spot.name in seen
            ]
            for position in spot.positions:
                found = [
                    one
                    for whole in found
                    for one in (whole if position is None else whole[position : position + 1])
                ]
            self._seen[spot] = [*map(len, found)] if spot.is_length else found
        return self._seen[spot]


class Builder(ABC):
    """A string is a list of characters until the end, and what is not yet made is None."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.base = plan, plan.scope.base
        self.values: Values = {}
        self._slots: dict[tuple[Any, ...], Slot] = {}

    @abstractmethod
    def choose(self, path: Path, slot: Slot) -> Any:
        """Returns one of the slot's options, or else a whole number within its bounds."""

    def choose_many(self, whole: Path, slot: Slot, count: int) -> list[Any]:
        return [self.choose((*whole, position), slot) for position in range(count)]

    def mend(self) -> None:  # noqa: B027
        """May change the values, once the lists are full."""

    def measure(self) -> int:
        """Chooses the sizes, and returns about how many values there will be."""
        for name in self.plan.sizes:
            self.draw((name,))
        for name in self.plan.lists:
            self._allocate((name,))
        total = sum(not shape.axes for shape in self.plan.scope.shapes.values())
        for name in self.plan.lists:
            path: Path = (name,)
            count = len(self.values.get(name, " "))
            while (
                count
                and name in self.values
                and len(path) < self.plan.scope.shapes[name].axes
                and not self._is_word((*path, 0))
            ):
                path = (*path, 0)
                count *= self._allocate(path)
            total += count
        return total

    def build(self) -> Values:
        if self.measure() > MOST_VALUES:
            raise TooLarge
        for name in self.plan.early:
            self.draw((name,))
        for name in self.plan.lists:
            self._fill((name,))
        self.mend()
        for name in self.plan.late:
            self.draw((name,))
        shapes = self.plan.scope.shapes
        return {
            name: _joined(self.values[name], shape.depth) if shape.leaf is str else self.values[name]
            for name, shape in shapes.items()
        }

    def put(self, path: Path, value: Any) -> None:
        at(self.values, path[:-1])[path[-1]] = value

    def redraw(self, path: Path) -> None:
        """Makes a value again, or all of a list."""
        if len(path) <= self.plan.scope.shapes[path[0]].axes:
            self._allocate(path)
            self._fill(path)
        else:
            self.draw(path)

    def _is_word(self, path: Path) -> bool:
        """Returns whether it is a string that is chosen whole."""
        return (path[0], len(path)) in self.plan.words

    def _allocate(self, path: Path) -> int:
        return 1 if self._is_word(path) else len(self.draw(path, is_length=True))

    def _fill(self, path: Path) -> None:
        if self._is_word(path):
            self.draw(path)
            return
        whole = at(self.values, path)
        if len(path) < self.plan.scope.shapes[path[0]].axes:
            for position in range(len(whole)):
                self.redraw((*path, position))
            return
        positions: Iterable[int] = range(len(whole))
        if len(whole) > _SHORT:
            # No rule names the position None, so this is the slot of an ordinary member.
            slot = self._common_slot((*path, None), False)
            patterns = [one[0] for one in slot.varying] + [one[0] for one in slot.tests]
            if slot.scale == 1 and all(pattern.is_sparse for pattern in patterns):
                whole[:] = self.choose_many(path, self._closed(replace(slot)), len(whole))
                singled = {pattern.member(self.values, path) for pattern in patterns}
                singled |= self.plan.named_positions[path[0], len(path) - 1]
                positions = sorted(position for position in singled if 0 <= position < len(whole))
        for position in positions:
            self.draw((*path, position))

    def draw(self, path: Path, is_length: bool = False) -> Any:
        slot = self.slot(path, is_length)
        chosen = self.choose(path, slot)
        if slot.tests and not self._passes(path, slot, chosen):
            chosen = self._nearest_passing(path, slot, chosen)
        return self._set(path, slot, chosen)

    def _set(self, path: Path, slot: Slot, chosen: Any) -> Any:
        if slot.spot.is_length:
            if chosen > MOST_VALUES:
                raise TooLarge
            chosen = [None] * chosen
        elif slot.scale > 1:
            chosen /= slot.scale
        self.put(path, chosen)
        return chosen

    def _passes(self, path: Path, slot: Slot, chosen: Any) -> bool:
        self._set(path, slot, chosen)
        return all(not one.bind(self.values, path) or test.holds_at(self.values) for one, test in slot.tests)

    def _nearest_passing(self, path: Path, slot: Slot, chosen: Any) -> Any:
        if slot.options is not None:
            start = slot.options.index(chosen)
            near = slot.options[start:] + slot.options[:start]
        else:
            near = [
                one for step in (1, -1, 2, -2, 3, -3) if slot.least <= (one := chosen + step) <= slot.most
            ]
        for one in near:
            if self._passes(path, slot, one):
                return one
        # A test such as `m * n <= 1000` passes on one side of some value.
        for end in (slot.least, slot.most) if slot.options is None else ():
            step = 1 if end > chosen else -1
            way = range(
                chosen,
                chosen + step * min(abs(end - chosen), MOST_VALUES if slot.is_size else 2**60) + step,
                step,
            )
            if self._passes(path, slot, way[-1]):
                return way[bisect_left(way, True, key=lambda one: self._passes(path, slot, one))]
        raise Stuck

    def slot(self, path: Path, is_length: bool = False) -> Slot:
        slot = self._common_slot(path, is_length)
        if limiters := slot.varying:
            slot = Slot(
                slot.spot, slot.least, slot.most, slot.scale, slot.options, slot.is_size, [], slot.tests
            )
            for limiter in limiters:
                if limiter.pattern.bind(self.values, path) and limiter.limit.source.applies(self.values):
                    self._narrow(slot, limiter)
        return self._closed(slot)

    def _closed(self, slot: Slot) -> Slot:
        if slot.options is None and (slot.least == -inf or slot.most == inf):
            self._bound_as_the_examples(slot)
        if slot.options == [] or slot.least > slot.most:
            raise Stuck
        return slot

    def _bound_as_the_examples(self, slot: Slot) -> None:
        seen = [round(one * slot.scale) for one in self.plan.seen(slot.spot)] or [*_USUAL]
        if slot.least == -inf:
            slot.least = min(*seen, slot.most)
        if slot.most == inf:
            slot.most = max(*seen, slot.least)
            if slot.spot.is_length and not self.plan.bounds.of(slot.spot).least:
                slot.least = max(slot.least, min(seen))

    def _common_slot(self, path: Path, is_length: bool) -> Slot:
        name, named = path[0], self.plan.named_positions
        key = (
            name,
            is_length,
            *[one if one in named[name, depth] else None for depth, one in enumerate(path[1:])],
        )
        if key not in self._slots:
            self._slots[key] = self._new_slot(Spot(name, key[2:], is_length))
        return self._slots[key]

    def _new_slot(self, spot: Spot) -> Slot:
        plan = self.plan
        leaf = int if spot.is_length else plan.scope.shapes.get(spot.name, NUMBER).leaf
        scale = 10 ** plan.rules.decimals[spot.name] if leaf is float else 1
        slot = Slot(spot, -inf, inf, scale, is_size=spot.is_length or spot.name in plan.sizes)
        for relation, bound in zip((">=", "<="), plan.bounds.of(spot), strict=True):
            _bound(slot, relation, bound)
        if (
            spot.is_length
            and plan.rules.is_stdin
            and len(spot.positions) == plan.scope.shapes[spot.name].depth
        ):
            slot.least = max(slot.least, 1)  # An empty string would be no token.
        for one in plan.memberships:
            if is_plain(one.subject) and spot_of(one.subject, self.base).covers(spot):
                allowed = one.allowed(self.values)
                slot.options = [option for option in slot.options or allowed if option in allowed]
        if slot.options is None and leaf not in (int, float):
            seen = plan.seen(spot) or plan.seen(spot._replace(positions=(None,) * len(spot.positions)))
            slot.options = (
                [False, True]
                if leaf is bool
                else sorted(set(seen) or ascii_lowercase)
                if leaf is str
                else seen
            )
        elif slot.options is not None and leaf is not str:
            slot.options = [one * scale for one in slot.options if slot.least <= one * scale <= slot.most]
        for limiter in plan.limiters:
            if limiter.pattern.spot.covers(spot):
                limit = limiter.limit
                if indices_in(limit.other) or limit.source.conditions or not is_plain(limit.place):
                    slot.varying.append(limiter)
                else:
                    self._narrow(slot, limiter)
        slot.tests = [pair for pair in plan.tests if pair[0].spot.covers(spot)]
        return slot

    def _narrow(self, slot: Slot, limiter: _Limiter) -> None:
        limit = limiter.limit
        try:
            bound = limiter.bound(self.values)
        except LookupError:
            return
        if slot.options is None:
            _bound(slot, limit.relation, bound)
        elif not isinstance(bound, list):
            slot.options = [one for one in slot.options if RELATIONS[limit.relation](one, bound * slot.scale)]

    def paths_in(self, path: Path) -> Iterator[Path]:
        """Yields the path of each number and character there."""
        if isinstance(whole := at(self.values, path), list):
            for position in range(len(whole)):
                yield from self.paths_in((*path, position))
        else:
            yield path


def _bound(slot: Slot, relation: str, bound: Any) -> None:
    if bound in (inf, -inf):
        return
    bound = (Fraction(str(bound)) if isinstance(bound, float) else bound) * slot.scale
    if relation[0] in ">=":
        slot.least = max(slot.least, -_GREATEST, floor(bound) + 1 if relation == ">" else ceil(bound))
    if relation[0] in "<=":
        slot.most = min(slot.most, _GREATEST, ceil(bound) - 1 if relation == "<" else floor(bound))


def _joined(value: Any, depth: int) -> Any:
    return [_joined(part, depth - 1) for part in value] if depth else "".join(value)
