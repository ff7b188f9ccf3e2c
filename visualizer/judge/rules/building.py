"""Fills in an input one value at a time, each within what the values before it allow."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor, inf
from string import ascii_lowercase
from typing import Any

from visualizer.judge.rules.bounds import Bounds, Limit, Span, Spot, is_plain, spot_of
from visualizer.judge.rules.demands import Comparison, Membership
from visualizer.judge.rules.evaluation import RELATIONS, Path, Values, at, evaluator
from visualizer.judge.rules.model import Rules
from visualizer.judge.rules.scope import NUMBER
from visualizer.judge.rules.terms import (
    Constant,
    Index,
    Operation,
    Place,
    Term,
    indices_in,
    parts_of,
    places_in,
)

MOST_VALUES = 1_000_000
GATHERING = ("sum", "count", "repeats", "run_product")
_GREATEST = 10**4_000  # Python turns little more than this into text.
_USUAL = Span(0, 9)


class Stuck(Exception):
    """The values so far leave none for the next."""


class TooLarge(Stuck):
    pass


@dataclass(slots=True)
class Slot:
    """What may go in a spot. A number with decimals is counted in units of its last one."""

    spot: Spot
    least: Any
    most: Any
    scale: int = 1
    options: list[Any] | None = None
    is_size: bool = False
    varying: list[Limit] = field(default_factory=list)  # those that depend on the position
    tests: list[tuple[Place, Comparison]] = field(default_factory=list)  # those that give no bound
    palette: list[Any] | None = None  # for a chooser to keep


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
            (place, one)
            for one in self.comparisons
            if not gathers(one.left) and not gathers(one.right)
            for place in dict.fromkeys(places_in(one.left, one.right))
            if place not in (one.left, one.right) or one.relation == "!="
        ]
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

    def mend(self) -> None:  # noqa: B027
        """May change the values, once the lists are full."""

    def measure(self) -> int:
        """Chooses the sizes, and returns about how many values there will be."""
        for name in self.plan.sizes:
            self.draw((name,))
        for name in self.plan.lists:
            self._allocate((name,))
        total = 0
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
        shape = self.plan.scope.shapes[path[0]]
        is_string = shape.leaf is str and len(path) == shape.axes
        return is_string and any(
            one.subject.name == path[0] and len(one.subject.indices) == shape.depth
            for one in self.plan.memberships
        )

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
        if len(whole) > 3 and not self.plan.named_positions.get((path[0], len(path) - 1)):
            slot = self._common_slot((*path, 0), False)
            if not slot.varying and not slot.tests and slot.scale == 1:
                slot = self.slot((*path, 0))
                whole[:] = [self.choose((*path, position), slot) for position in range(len(whole))]
                return
        for position in range(len(whole)):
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
        return all(not self._bind(place, path) or test.holds_at(self.values) for place, test in slot.tests)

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

    def _bind(self, place: Place, path: Path) -> bool:
        """Sets the indices so that the place is at this path, if it can be."""
        for name in indices_in(place) if not is_plain(place) else ():
            self.values.pop(name, None)
        for index, position in zip(place.indices, path[1:], strict=True):
            match index:
                case Index(name):
                    self.values[name] = position + self.base
                case Operation("+" | "-" as sign, (Index(name), Constant(int(step)))):
                    self.values[name] = position + self.base + (step if sign == "-" else -step)
        try:
            return all(
                evaluator(index, self.base)(self.values) == position + self.base
                for index, position in zip(place.indices, path[1:], strict=True)
            )
        except LookupError:
            return False

    def slot(self, path: Path, is_length: bool = False) -> Slot:
        slot = self._common_slot(path, is_length)
        if slot.varying:
            limits = slot.varying
            slot = Slot(
                slot.spot,
                slot.least,
                slot.most,
                slot.scale,
                slot.options,
                slot.is_size,
                [],
                slot.tests,
                slot.palette,
            )
            for limit in limits:
                if self._bind(limit.place, path) and limit.source.applies(self.values):
                    self._narrow(slot, limit)
        if slot.options is None and (slot.least == -inf or slot.most == inf):
            self._close(slot)
        if slot.options == [] or slot.least > slot.most:
            raise Stuck
        return slot

    def _close(self, slot: Slot) -> None:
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
        for limit in plan.bounds.limits:
            if spot_of(limit.place, self.base).covers(spot) and limit.relation != "!=":
                if indices_in(limit.other) or limit.source.conditions or not is_plain(limit.place):
                    slot.varying.append(limit)
                else:
                    self._narrow(slot, limit)
        slot.tests = [pair for pair in plan.tests if spot_of(pair[0], self.base).covers(spot)]
        return slot

    def _narrow(self, slot: Slot, limit: Limit) -> None:
        if not indices_in(limit.other) <= indices_in(limit.place):
            return
        try:
            bound = evaluator(limit.other, self.base)(self.values)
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
