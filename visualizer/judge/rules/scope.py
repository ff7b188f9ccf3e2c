"""What the names in a rule mean. A rule that names anything else, or misuses a name, is unread."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from visualizer.judge.rules.evaluation import driver_of, evaluator
from visualizer.judge.rules.notation import Chain
from visualizer.judge.rules.terms import (
    EACH,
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

ANSWER = "answer"
_INDICES = ("i", "j", "k")


class Shape(NamedTuple):
    leaf: type  # int, float, bool, str, or object for a mixture
    depth: int = 0  # of the lists round it

    @property
    def is_number(self) -> bool:
        return not self.depth and self.leaf in (int, float, bool)

    @property
    def axes(self) -> int:
        """How many indices reach a number or a character."""
        return self.depth + (self.leaf is str)


NUMBER = Shape(int)


def shape_of(samples: list[Any]) -> Shape:
    samples = [sample for sample in samples if sample is not None]
    kinds = {type(sample) for sample in samples}
    if kinds == {list}:
        inner = shape_of([part for sample in samples for part in sample])
        return Shape(inner.leaf, inner.depth + 1) if inner.leaf is not object else inner
    if kinds == {int, float}:
        return Shape(float)
    if len(kinds) > 1 or not kinds <= {int, float, bool, str}:
        return Shape(object)
    return Shape(kinds.pop() if kinds else int)


@dataclass
class Scope:
    shapes: dict[str, Shape]  # of the input's values
    base: int = 0
    sizes: dict[str, Term] = field(default_factory=dict)  # the `n` of `n == nums.length`
    columns: dict[str, tuple[str, int]] = field(default_factory=dict)  # the `u` of `edges[i] == [u[i], v[i]]`

    def knows(self, name: str) -> bool:
        return name in self.shapes or name in self.sizes or name in self.columns or name == ANSWER

    def learn(self, chain: Chain) -> None:
        """Notes the names that this defines."""
        for sign, before, after in zip(chain.relations, chain.links, chain.links[1:], strict=False):
            if sign == "==" and not chain.condition:
                for one, other in [(one, other) for one in before for other in after]:
                    self._define(one, other)
                    self._define(other, one)

    def _define(self, new: Term, known: Term) -> None:
        match new, known:
            case _, Place(whole, indices, True) if (
                whole in self.shapes and len(indices) < self.shapes[whole].axes
            ):
                self._define_size(new, Place(whole, (Constant(self.base),) * len(indices), True))
            case Place(name, (row,), False), Place(whole, (same, Constant(int(column))), False):
                if row == same and whole in self.shapes and not self.knows(name):
                    self.columns[name] = whole, column
            case Operation(sign, parts), Place(whole, (_,), False) if sign in (LIST, TUPLE):
                for column, part in enumerate(parts, self.base):
                    if isinstance(part, Place) and whole in self.shapes and not self.knows(part.name):
                        self.columns[part.name] = whole, column

    def _define_size(self, new: Term, size: Term) -> None:
        match new:
            case Place(name, (), False) if not self.knows(name) and name not in _INDICES[:2]:
                self.sizes[name] = size
            case Operation("+" | "-" as sign, (inner, Constant(int()) as step)):
                self._define_size(inner, Operation("-" if sign == "+" else "+", (size, step)))
            case Operation("*", (Constant(int()) as factor, inner) | (inner, Constant(int()) as factor)):
                # Rounded down, so that a length which is no multiple breaks the rule.
                multiple = Operation("-", (size, Operation("%", (size, factor))))
                self._define_size(inner, Operation("/", (multiple, factor)))

    def resolved(self, term: Term) -> Term:
        """Returns the term about the input's own names."""
        match term:
            case Place(name, (), False) if name in _INDICES and not self.knows(name):
                return Index(name)
            case Place(name, indices, is_length):
                indices = tuple(map(self.resolved, indices))
                if name in self.columns:
                    name, column = self.columns[name]
                    row, *rest = indices or (Index("i"),)
                    indices = (row, Constant(column), *rest)
                return Place(name, indices, is_length)
            case Operation(sign, operands):
                return self._operation(sign, tuple(map(self.resolved, operands)))
        return term

    def _operation(self, sign: str, operands: tuple[Term, ...]) -> Term:
        first = operands[0]
        if sign == "nodes" and isinstance(first, Place) and len(operands) == 1:
            return Place(first.name, first.indices, is_length=True)
        gathers = sign in ("sum", "count", "repeats") or (sign in ("min", "max") and len(operands) == 1)
        if gathers and self.shape(first).is_number and indices_in(first):
            driver_of(first)
            return Operation(sign, (Operation(EACH, (first,)), *operands[1:]))
        return Operation(sign, operands)

    def shape(self, term: Term) -> Shape:
        """Takes a resolved term, and raises Unread if it makes no sense."""
        match term:
            case Constant(value):
                return Shape(type(value))
            case Place():
                return self._shape_of_place(term)
            case Operation():
                return self._shape_of_operation(term)
        return NUMBER

    def _shape_of_place(self, place: Place) -> Shape:
        if not self.knows(place.name) or not all(self.shape(index).is_number for index in place.indices):
            raise Unread
        whole = self.shapes.get(place.name, NUMBER)
        if whole.leaf is object or len(place.indices) + place.is_length > whole.axes:
            raise Unread
        return NUMBER if place.is_length else Shape(whole.leaf, max(0, whole.depth - len(place.indices)))

    def _shape_of_operation(self, term: Operation) -> Shape:
        shapes = [self.shape(operand) for operand in term.operands]
        match term.sign, shapes:
            case sign, [_] if sign == EACH:
                return Shape(int, 1)
            case "count", [whole, wanted] if whole.axes and (whole.leaf is str) == (wanted.leaf is str):
                sought = term.operands[1]
                fits = isinstance(sought, Constant) and (
                    not whole.depth or wanted.leaf is not str or len(str(sought.value)) == 1
                )
                fits = fits or wanted.is_number
            case "repeats", [whole]:
                fits = whole.axes > 0
            case (("sum" | "min" | "max" | "run_product"), [whole]):
                fits = whole.depth > 0 and whole.leaf is not str
            case sign, _:
                fits = sign not in (LIST, TUPLE, "sum", "count", "repeats", "run_product", "nodes")
                fits = fits and all(one.is_number for one in shapes) and (sign != "abs" or len(shapes) == 1)
        if not fits:
            raise Unread
        if term.sign in "^/%" and not places_in(term) and not indices_in(term):
            try:
                evaluator(term, self.base)({})
            except LookupError:  # a division by zero, or a power too large to hold
                raise Unread from None
        return NUMBER
