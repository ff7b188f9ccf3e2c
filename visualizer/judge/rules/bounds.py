"""The least and the greatest that each value can be, whatever the others are."""

from collections.abc import Iterator
from math import ceil, floor, inf
from typing import Any, NamedTuple

from visualizer.judge.rules.demands import Comparison, Membership
from visualizer.judge.rules.evaluation import evaluator
from visualizer.judge.rules.model import Rules
from visualizer.judge.rules.terms import (
    EACH,
    NEGATIVE,
    Constant,
    Operation,
    Place,
    Term,
    indices_in,
    is_plain,
    places_in,
)

_REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_ROUNDS = 12


class Spot(NamedTuple):
    """Some of an input's values, or their lengths. None stands for any position."""

    name: str
    positions: tuple[int | None, ...]
    is_length: bool

    def covers(self, other: "Spot") -> bool:
        if (self.name, self.is_length, len(self.positions)) != (
            other.name,
            other.is_length,
            len(other.positions),
        ):
            return False
        return all(one in (None, two) for one, two in zip(self.positions, other.positions, strict=True))


class Span(NamedTuple):
    least: Any = -inf
    most: Any = inf


class Limit(NamedTuple):
    """A comparison, turned so that it limits one place."""

    place: Place
    relation: str
    other: Term
    source: Comparison


def limits_of(comparison: Comparison) -> Iterator[Limit]:
    left, relation, right = comparison.left, comparison.relation, comparison.right
    for side, sign, other in (left, relation, right), (right, _REVERSED[relation], left):
        match side:
            case Place():
                yield Limit(side, sign, other, comparison)
            case Operation("abs", (Place() as place,)) if sign in ("<", "<="):
                yield Limit(place, sign, other, comparison)
                yield Limit(place, _REVERSED[sign], Operation(NEGATIVE, (other,)), comparison)
            case Operation("max" | "min" as which, (Operation(each, (Place() as place,)),)) if each == EACH:
                if sign[0] == ("<" if which == "max" else ">"):
                    yield Limit(place, sign, other, comparison)


def spot_of(place: Place, base: int) -> Spot:
    positions = (int(one.value) - base if isinstance(one, Constant) else None for one in place.indices)
    return Spot(place.name, tuple(positions), place.is_length)


class Bounds:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._base = rules, rules.scope.base
        self._spans: dict[Spot, Span] = {}
        self._causes: dict[tuple[Spot, bool], str] = {}
        self.clash: list[str] = []  # rules that cannot all hold
        comparisons = [one for one in rules.input_demands if isinstance(one, Comparison)]
        self.limits = [limit for one in comparisons for limit in limits_of(one)]
        for one in rules.input_demands:
            if (
                isinstance(one, Membership)
                and isinstance(one.options, tuple)
                and self._is_number(one.subject)
            ):
                self._narrow(one.subject, Span(min(one.options), max(one.options)), one.rule)
        sure = [
            limit
            for limit in self.limits
            if is_plain(limit.place) and not limit.source.conditions and self._is_number(limit.place)
        ]
        for _ in range(_ROUNDS):
            before = dict(self._spans)
            for limit in sure:
                self._apply(limit)
            if self.clash or before == self._spans:
                break

    def of(self, spot: Spot) -> Span:
        spans = [span for known, span in self._spans.items() if known.covers(spot)]
        least = max((span.least for span in spans), default=-inf)
        return Span(max(least, 0) if spot.is_length else least, min((s.most for s in spans), default=inf))

    def _is_number(self, place: Place) -> bool:
        return self._rules.scope.shape(place).is_number

    def _apply(self, limit: Limit) -> None:
        for other in places_in(limit.other):
            # What holds of every member of a list says nothing if the list is empty, and the first
            # has no `a[i - 1]`.
            is_apart = other.indices and (other.name != limit.place.name or not limit.place.indices)
            if not is_plain(other) or (is_apart and self.of(Spot(other.name, (), True)).least < 1):
                return
        least, most = self._span(limit.other)
        if self._rules.scope.shape(limit.place).leaf is not float:
            is_strict = limit.relation in ("<", ">")
            least = least if least == -inf else floor(least) + 1 if is_strict else ceil(least)
            most = most if most == inf else ceil(most) - 1 if is_strict else floor(most)
        span = Span(least if limit.relation[0] in ">=" else -inf, most if limit.relation[0] in "<=" else inf)
        self._narrow(limit.place, span, limit.source.rule)

    def _narrow(self, place: Place, span: Span, rule: str) -> None:
        spot = spot_of(place, self._base)
        known = self.of(spot)
        if self.clash or not is_plain(place):
            return
        if span.least > known.least:
            self._causes[spot, False] = rule
        if span.most < known.most:
            self._causes[spot, True] = rule
        self._spans[spot] = span = Span(max(span.least, known.least), min(span.most, known.most))
        if span.least > span.most:
            causes = (cause for (other, _), cause in self._causes.items() if other.covers(spot))
            self.clash = [*dict.fromkeys(causes)]

    def _span(self, term: Term) -> Span:
        if isinstance(term, Place):
            return self.of(spot_of(term, self._base))
        try:
            if not indices_in(term):
                value = evaluator(term, self._base)({})
                return Span(value, value)
        except LookupError:
            pass
        if not isinstance(term, Operation) or term.sign == EACH:
            return Span()
        try:
            return _combined(term.sign, [self._span(operand) for operand in term.operands])
        except ArithmeticError:
            return Span()


def _combined(sign: str, spans: list[Span]) -> Span:
    match sign, spans:
        case "+", [one, other]:
            return Span(one.least + other.least, one.most + other.most)
        case "-", [one, other]:
            return Span(one.least - other.most, one.most - other.least)
        case "*", [one, other]:
            products = [a * b if a and b else 0 for a in one for b in other]
            return Span(min(products), max(products))
        case "/", [one, other] if other.least == other.most > 0:
            return Span(one.least / other.least, one.most / other.least)
        case (("min" | "max"), [_, _, *_]):
            choose = min if sign == "min" else max
            return Span(choose(span.least for span in spans), choose(span.most for span in spans))
        case _, [one] if sign == NEGATIVE:
            return Span(-one.most, -one.least)
    return Span()
