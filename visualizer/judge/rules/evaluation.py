"""The value of a term, for an input that may be only partly made."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeAlias

from visualizer.judge.rules.terms import (
    EACH,
    NEGATIVE,
    Constant,
    Index,
    Operation,
    Place,
    Term,
    Unread,
    indices_in,
    is_plain,
    places_in,
)

Values: TypeAlias = dict[str, Any]  # by name. While a rule is tried, its indices are there too.
Path: TypeAlias = tuple[Any, ...]  # a name, and then positions from 0
# It raises LookupError where there is no value: past the end of a list, or not yet made.
Evaluator: TypeAlias = Callable[[Values], Any]

RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_MOST_BITS = 1_000_000


def leaves(value: Any) -> list[Any]:
    if not isinstance(value, list):
        return [value]
    if not value or not isinstance(value[0], list):
        return value
    return [leaf for part in value for leaf in leaves(part)]


def atoms(value: Any) -> list[Any]:
    """Returns the numbers and the characters."""
    found = leaves(value)
    return [*"".join(found)] if found and isinstance(found[0], str) else found


def at(values: Values, path: Path) -> Any:
    value: Any = values
    for step in path:
        value = value[step]
    return value


def _power(base: Any, exponent: Any) -> Any:
    if abs(exponent) * int(base).bit_length() > _MOST_BITS or exponent != int(exponent):
        raise OverflowError
    return base ** int(exponent) if exponent >= 0 else float(Fraction(base) ** int(exponent))


def _made(*wholes: Any) -> list[Any]:
    found = leaves([*wholes] if len(wholes) > 1 else wholes[0])
    if not found or None in found:
        raise LookupError
    return found


def _count(whole: Any, wanted: Any) -> int:
    if not isinstance(wanted, str):
        return leaves(whole).count(wanted)
    if len(wanted) == 1:
        return atoms(whole).count(wanted)
    return "".join(whole).count(wanted)


def _run_product(whole: Any) -> Any:
    """Returns the largest product of neighbouring values, whatever its sign."""
    return max(accumulate(map(abs, _made(whole)), lambda run, value: max(run, 1) * value))


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda one, other: Fraction(one) / Fraction(other),
    "%": operator.mod,
    "^": _power,
    NEGATIVE: operator.neg,
    "abs": abs,
    "min": lambda *wholes: min(_made(*wholes)),
    "max": lambda *wholes: max(_made(*wholes)),
    "sum": lambda whole: sum(_made(whole)) if leaves(whole) else 0,
    "count": _count,
    "run_product": _run_product,
    "repeats": lambda whole: max(Counter(_made(atoms(whole))).values()),
}


@lru_cache(maxsize=4096)
def evaluator(term: Term, base: int) -> Evaluator:
    """`base` is the number of a list's first position."""
    match term:
        case Constant(value):
            return lambda _: value
        case Index(name):
            return operator.itemgetter(name)
        case Place():
            return _place_evaluator(term, base)
        case Operation(sign, (inner,)) if sign == EACH:
            return _each_evaluator(inner, base)
    apply, operands = _OPERATIONS[term.sign], [evaluator(operand, base) for operand in term.operands]

    def evaluate(values: Values) -> Any:
        try:
            return apply(*[operand(values) for operand in operands])
        except ArithmeticError:
            raise LookupError from None

    try:
        constant = evaluate({})
    except LookupError:
        return evaluate
    return lambda _: constant


def _each_evaluator(term: Term, base: int) -> Evaluator:
    one, driver = evaluator(term, base), driver_of(term)

    def evaluate(values: Values) -> list[Any]:
        if driver and driver.name not in values:
            raise LookupError
        return [one(bound) for bound in bindings(driver, values, base)]

    return evaluate


def _place_evaluator(place: Place, base: int) -> Evaluator:
    name, is_length = place.name, place.is_length
    indices = [evaluator(index, base) for index in place.indices]

    def evaluate(values: Values) -> Any:
        value = values[name]
        for index in indices:
            position = int(index(values)) - base
            if value is None or position < 0:
                raise LookupError
            value = value[position]
        if value is None:
            raise LookupError
        return len(value) if is_length else value

    return evaluate


def driver_of(*terms: Term) -> Place | None:
    """Returns the place whose positions the indices run over. With none, a rule would compare all pairs."""
    if not (wanted := indices_in(*terms)):
        return None
    for place in places_in(*terms):
        if {index.name for index in place.indices if isinstance(index, Index)} == wanted:
            return place
    raise Unread


def bindings(driver: Place | None, values: Values, base: int) -> Iterator[Values]:
    """Yields the values with each setting of the indices. It is one dictionary, changed as it goes."""
    bound = dict(values)
    loops: dict[str, Evaluator] = {}
    for depth, index in enumerate(driver.indices if driver else ()):
        if driver and isinstance(index, Index):
            loops.setdefault(index.name, evaluator(Place(driver.name, driver.indices[:depth], True), base))

    def nested(remaining: Sequence[tuple[str, Evaluator]]) -> Iterator[Values]:
        (name, length), *inner = remaining
        try:
            count = length(bound)
        except LookupError:
            return
        for bound[name] in range(base, base + count):
            if inner:
                yield from nested(inner)
            else:
                yield bound

    return nested([*loops.items()]) if loops else iter([bound])


def locator(place: Place, base: int) -> Callable[[Values], Path]:
    indices = [evaluator(index, base) for index in place.indices]
    return lambda bound: (place.name, *[int(index(bound)) - base for index in indices])


def every_value(place: Place, values: Values, base: int) -> list[Any]:
    """Returns what the place holds at each setting of its indices."""
    if place.name in values and is_plain(place):
        found = [values[place.name]]
        for index in place.indices:
            if isinstance(index, Constant):
                position = int(index.value) - base
                found = [whole[position] for whole in found if 0 <= position < len(whole)]
            else:
                found = [part for whole in found for part in whole]
        return [*map(len, found)] if place.is_length else found
    value, found = evaluator(place, base), []
    for bound in bindings(driver_of(place), values, base):
        with suppress(LookupError):
            found.append(value(bound))
    return found
