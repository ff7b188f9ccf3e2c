"""What rules ask of an input, each as one simple demand that can be tried on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations, product, repeat
from typing import Any, TypeAlias

from visualizer.judge.rules import graphs
from visualizer.judge.rules import notation as kinds
from visualizer.judge.rules.evaluation import (
    RELATIONS,
    Evaluator,
    Path,
    Values,
    at,
    atoms,
    bindings,
    driver_of,
    evaluator,
    every_value,
    leaves,
    locator,
)
from visualizer.judge.rules.notation import Chain, Choice, Layout, Quality, Rule
from visualizer.judge.rules.scope import ANSWER, Scope, Shape
from visualizer.judge.rules.terms import (
    LIST,
    TUPLE,
    Constant,
    Index,
    Operation,
    Place,
    Term,
    Unread,
    indices_in,
    places_in,
)

_SPARE = tuple(map(Index, ("#0", "#1", "#2", "#3", "#4", "#5")))
_MOST_DECIMALS = 12


@dataclass(frozen=True)
class Comparison:
    rule: str
    base: int
    left: Term
    relation: str
    right: Term
    conditions: tuple["Comparison", ...] = ()

    @cached_property
    def sides(self) -> tuple[Evaluator, Evaluator]:
        return evaluator(self.left, self.base), evaluator(self.right, self.base)

    def applies(self, bound: Values) -> bool:
        return all(one.holds_at(bound) for one in self.conditions)

    def holds_at(self, bound: Values) -> bool:
        left, right = self.sides
        try:
            return RELATIONS[self.relation](left(bound), right(bound)) or not self.applies(bound)
        except LookupError:
            return True

    def holds(self, values: Values) -> bool:
        # Most rules bound a list's members by one value, and the list may have a million.
        for side, term in enumerate((self.left, self.right)):
            if (
                isinstance(term, Place)
                and not self.conditions
                and not indices_in((self.right, self.left)[side])
            ):
                try:
                    bound = self.sides[1 - side](values)
                except LookupError:
                    return True
                found = every_value(term, values, self.base)
                operands = (repeat(bound), found) if side else (found, repeat(bound))
                return all(map(RELATIONS[self.relation], *operands))
        return all(map(self.holds_at, bindings(driver_of(self.left, self.right), values, self.base)))


@dataclass(frozen=True)
class Membership:
    rule: str
    base: int
    subject: Place  # down to a number, a character or a whole word
    options: tuple[Any, ...] | Place

    def allowed(self, values: Values) -> list[Any]:
        if isinstance(self.options, Place):
            return [*dict.fromkeys(atoms(evaluator(self.options, self.base)(values)))]
        return [*self.options]

    def holds(self, values: Values) -> bool:
        allowed = set(self.allowed(values))
        return allowed.issuperset(every_value(self.subject, values, self.base))


@dataclass(frozen=True)
class Decimals:
    rule: str
    name: str
    count: int

    def holds(self, values: Values) -> bool:
        return all(round(one, self.count) == one for one in leaves(values[self.name]))


@dataclass(frozen=True)
class Arrangement:
    """A demand on the members of a sequence together: distinct, in order, or the edges of a graph."""

    rule: str
    base: int
    wording: str
    # Each run of members follows the one before. A member is one place, or several that make a tuple.
    runs: tuple[tuple[Place, ...], ...]
    within: Place | None = None  # Each `hats[i]` is a sequence of its own.
    details: tuple[Term, ...] = ()

    def sequences(self, values: Values) -> Iterator[list[list[Path]]]:
        for outer in bindings(self.within, values, self.base):
            members = []
            for run in self.runs:
                driver, locators = driver_of(*run), [locator(place, self.base) for place in run]
                if self.within:
                    whole = locator(self.within, self.base)(outer)
                    members += [[(*whole, position)] for position in range(len(at(values, whole)))]
                else:
                    each = bindings(driver, values, self.base)
                    members += [[locate(bound) for locate in locators] for bound in each]
            yield members

    def numbers(self, values: Values) -> list[int]:
        return [int(evaluator(detail, self.base)(values)) for detail in self.details]

    def holds(self, values: Values) -> bool:
        try:
            return all(
                self._suits([[at(values, path) for path in member] for member in members], values)
                for members in self.sequences(values)
            )
        except LookupError:
            return False

    def _suits(self, members: list[list[Any]], values: Values) -> bool:
        if self.wording == kinds.DISTINCT:
            return len(set(map(repr, members))) == len(members)
        if self.wording == kinds.PARENTS:
            edges = [(parent, child) for child, (parent,) in enumerate(members, self.base)][1:]
            nodes = [self.base, self.base + len(edges)]
            return graphs.suits(kinds.CONNECTS, edges, nodes)
        if self.wording in kinds.GRAPHS:
            return graphs.suits(self.wording, [(one, other) for one, other in members], self.numbers(values))
        in_order = RELATIONS[kinds.ORDERS[self.wording.removeprefix("is ")]]
        return all(in_order(one, other) for one, other in pairwise(members))


Demand: TypeAlias = Comparison | Membership | Decimals | Arrangement


def is_about_the_answer(demand: Demand, scope: Scope) -> bool:
    if not isinstance(demand, Comparison) or ANSWER in scope.shapes:
        return False
    return any(place.name == ANSWER for place in places_in(demand.left, demand.right))


def demands_of(rule: Rule, scope: Scope) -> list[Demand]:
    """Raises Unread if the rule makes no sense for this input."""
    return [*_Translator(str(rule), scope).demands(rule)]


class _Translator:
    def __init__(self, text: str, scope: Scope) -> None:
        self._text, self._scope = text, scope

    def demands(self, rule: Rule) -> Iterator[Demand]:
        match rule:
            case Chain():
                yield from self._chain(rule)
            case Choice(subjects, options):
                yield from (self._membership(subject, options) for subject in subjects)
            case Quality(subjects, wording, details):
                for subject in map(self._scope.resolved, subjects):
                    yield from self._quality(subject, wording, tuple(map(self._scope.resolved, details)))
            case Layout(parts):
                for count, fields in parts:
                    for name, length in fields:
                        counts = [one for one in (count, length) if one]
                        for depth, one in enumerate(counts):
                            yield self._compared(Place(name, _SPARE[:depth], True), "==", one)

    def _chain(self, chain: Chain) -> Iterator[Comparison]:
        resolved = self._scope.resolved
        conditions = tuple(self._pairs(chain.condition)) if chain.condition else ()
        for pair in self._pairs(chain):
            match pair.left, pair.right:
                case (Place() as row, Operation(sign, parts)) | (Operation(sign, parts), Place() as row) if (
                    sign in (LIST, TUPLE) and pair.relation == "==" and not conditions
                ):
                    yield self._compared(Place(row.name, row.indices, True), "==", Constant(len(parts)))
                    for column, part in enumerate(parts, self._scope.base):
                        cell = Place(row.name, (*row.indices, Constant(column)))
                        if cell != resolved(part):
                            yield self._compared(cell, "==", part)
                case left, right:
                    for one in conditions:
                        self._comparable(one.left, one.right)
                        if not indices_in(one.left, one.right) <= indices_in(left, right):
                            raise Unread
                    yield self._compared(left, pair.relation, right, conditions)

    def _pairs(self, chain: Chain) -> Iterator[Comparison]:
        links = [[*map(self._scope.resolved, link)] for link in chain.links]
        for relation, (before, after) in zip(chain.relations, pairwise(links), strict=True):
            if len(before) > 1 and len(after) > 1 and relation == "==":
                raise Unread  # `a, b == 1, 2` may well mean each to each.
            for left, right in product(before, after):
                yield Comparison(self._text, self._scope.base, left, relation, right)
        # In `n == a[i].length == b[i].length`, the second pair reaches only the rows that both lists have.
        for (start, sizes), (end, members) in permutations(enumerate(links), 2):
            between = chain.relations[min(start, end) : max(start, end)]
            if len(between) > 1 and set(between) == {"=="} and not indices_in(*sizes):
                for size, member in product(sizes[:1], filter(indices_in, members)):
                    yield Comparison(self._text, self._scope.base, size, "==", member)

    def _comparable(self, left: Term, right: Term) -> None:
        shapes = {self._scope.shape(left), self._scope.shape(right)}
        if shapes != {Shape(str)} and not all(shape.is_number for shape in shapes):
            raise Unread

    def _compared(
        self, left: Term, relation: str, right: Term, conditions: tuple[Comparison, ...] = ()
    ) -> Comparison:
        self._comparable(left, right)
        driver_of(left, right)
        names = {place.name for place in places_in(left, right)}
        if ANSWER in names and ANSWER not in self._scope.shapes and len(names) > 1:
            raise Unread
        if self._scope.shape(left).leaf is str and relation not in ("==", "!="):
            for side in (left, right):  # Of whole strings, such a bound is on the number that they spell.
                if isinstance(side, Place) and len(side.indices) < self._scope.shapes[side.name].axes:
                    raise Unread
        return Comparison(self._text, self._scope.base, left, relation, right, conditions)

    def _place(self, term: Term) -> Place:
        if not isinstance(term, Place) or term.name not in self._scope.shapes or term.is_length:
            raise Unread
        self._scope.shape(term)
        driver_of(term)
        return term

    def _down_to(self, place: Place, axes: int) -> Place:
        return Place(place.name, (*place.indices, *_SPARE[len(place.indices) : axes]))

    def _membership(self, subject: Term, options: tuple[Any, ...] | Place) -> Membership:
        place = self._place(self._scope.resolved(subject))
        whole = self._scope.shapes[place.name]
        if isinstance(options, Place):
            fits, axes = self._scope.shape(options).leaf is whole.leaf and not options.indices, whole.axes
        else:
            fits = all(isinstance(option, str) == (whole.leaf is str) for option in options)
            axes = whole.axes if all(len(str(option)) == 1 for option in options) else whole.depth
        if not fits or len(place.indices) > axes:
            raise Unread
        return Membership(self._text, self._scope.base, self._down_to(place, axes), options)

    def _quality(self, subject: Term, wording: str, details: tuple[Term, ...]) -> Iterator[Demand]:
        scope = self._scope
        if wording == kinds.DRAWN_FROM:
            yield self._membership(subject, self._place(details[0]))
        elif not all(scope.shape(one).is_number and not indices_in(one) for one in details):
            raise Unread
        elif wording in (kinds.EVEN, kinds.ODD):
            if isinstance(subject, Place) and scope.shape(subject).depth:
                subject = self._down_to(subject, scope.shapes[subject.name].depth)
            parity = Operation("%", (subject, Constant(2)))
            yield self._compared(parity, "==", Constant(int(wording == kinds.ODD)))
        elif wording == kinds.DECIMALS:
            name = self._place(subject).name
            match details:
                case (Constant(int(count)),) if scope.shapes[name].leaf is float and count <= _MOST_DECIMALS:
                    yield Decimals(self._text, name, count)
                case _:
                    raise Unread
        elif wording == kinds.INTEGER:
            if scope.shape(subject).leaf is not int:
                raise Unread
        elif wording == kinds.WITHIN:
            if subject != Place(ANSWER) or places_in(*details):
                raise Unread
        elif wording == kinds.BINARY_TREE:
            if self._place(subject).indices or scope.shape(subject) != Shape(int, 1):
                raise Unread
        elif wording == kinds.PERMUTATION:
            yield from self._permutation(self._place(subject), *details)
        else:
            yield self._arrangement(subject, wording, details)

    def _permutation(self, place: Place, first: Term, last: Term) -> Iterator[Demand]:
        member = Place(place.name, (*place.indices, _SPARE[0]))
        count = Operation("+", (Operation("-", (last, first)), Constant(1)))
        yield self._compared(Place(place.name, place.indices, True), "==", count)
        yield self._compared(first, "<=", member)
        yield self._compared(member, "<=", last)
        yield self._arrangement(place, kinds.DISTINCT, ())

    def _arrangement(self, subject: Term, wording: str, details: tuple[Term, ...]) -> Arrangement:
        scope, within = self._scope, None
        runs: list[tuple[Place, ...]]
        if isinstance(subject, Operation) and subject.sign in (TUPLE, LIST):
            runs = [tuple(map(self._place, subject.operands))]
        elif isinstance(subject, Operation) and subject.sign == "+" and wording == kinds.DISTINCT:
            wholes = [*map(self._place, subject.operands)]
            if any(whole.indices for whole in wholes):
                raise Unread
            runs = [(self._down_to(whole, 1),) for whole in wholes]
        elif len((place := self._place(subject)).indices) == scope.shapes[place.name].axes:
            runs = [(place,)]
        elif wording in kinds.GRAPHS:
            ends = (Constant(scope.base), Constant(scope.base + 1))
            runs = [tuple(Place(place.name, (*place.indices, _SPARE[0], end)) for end in ends)]
        else:
            within = place if place.indices else None
            runs = [(self._down_to(place, len(place.indices) + 1),)]
        for run in runs:
            shapes = [scope.shape(one) for one in run]
            is_graph = shapes == [Shape(int)] * 2 and len(indices_in(*run)) == 1
            if wording == kinds.PARENTS and (shapes != [Shape(int)] or len(indices_in(*run)) != 1 or within):
                raise Unread
            if not driver_of(*run) or (wording in kinds.GRAPHS and not is_graph):
                raise Unread
        return Arrangement(self._text, scope.base, wording, tuple(runs), within, details)
