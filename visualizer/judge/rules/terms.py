"""The arithmetic in a rule. It is parsed as data, and never run as code."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from visualizer.base.syntax import expression_of


class Unread(ValueError):
    """Some part of a line is not understood."""


@dataclass(frozen=True)
class Constant:
    value: int | float | str


@dataclass(frozen=True)
class Index:
    """Stands for every position, as the `i` of `nums[i]` does."""

    name: str


@dataclass(frozen=True)
class Place:
    name: str
    indices: tuple[Term, ...] = ()
    is_length: bool = False


@dataclass(frozen=True)
class Operation:
    sign: str  # an operator, a function's name, NEGATIVE, TUPLE, LIST or EACH
    operands: tuple[Term, ...]


Term: TypeAlias = Constant | Index | Place | Operation

NEGATIVE, TUPLE, LIST = "negative", "()", "[]"
EACH = "each"  # the list of a term's values at all of its indices, as `sum(a[i])` needs
FUNCTIONS = ("abs", "min", "max", "sum", "count", "repeats", "run_product", "nodes")
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.Pow: "^"}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, NEGATIVE: 3, "^": 4}
_DEEPEST = 20
QUOTED = r"'(?:[^'\\]|\\.)*'|\"(?:[^\"\\]|\\.)*\""
# A name is marked before Python's parser sees it, since a page may well call something `from` or `in`.
_WORD = re.compile(
    rf"({QUOTED})|((?<![\w.])(?:\d+\.?\d*[eE]-?\d+|\d{{1,3}}(?:,\d{{3}})+\b))|(?<![\w.])(\d*)([A-Za-z]\w*)|\^"
)


def parse_terms(text: str) -> tuple[Term, ...]:
    """Reads terms with commas between them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            listed = expression_of(f"[{_WORD.sub(_as_python, text)}\n]")
    except (SyntaxError, ValueError, RecursionError, MemoryError, ArithmeticError):
        raise Unread from None
    if (
        re.search(r"#|\d\.(?!\d|length|size)", re.sub(QUOTED, "", text))
        or not isinstance(listed, ast.List)
        or not listed.elts
    ):
        raise Unread
    return tuple(_term(node, 0) for node in listed.elts)


def parse_term(text: str) -> Term:
    first, *others = parse_terms(text)
    if others:
        raise Unread
    return first


def _as_python(found: re.Match[str]) -> str:
    quoted, number, factor, name = found.groups()
    if number:
        value = Decimal(number.replace(",", ""))
        return str(int(value)) if 1 <= value < 10**30 and value == int(value) else str(float(value))
    return quoted or (f"{factor and factor + '*'}_{name}" if name else "**")


def _term(node: ast.expr, depth: int) -> Term:
    def inner(*nodes: ast.expr) -> tuple[Term, ...]:
        return tuple(_term(one, depth + 1) for one in nodes)

    if depth > _DEEPEST:
        raise Unread
    match node:
        case ast.Constant(int() | float() | str() as value) if value != float("inf"):
            return Constant(value)
        case ast.Name(name) if name.startswith("_") and name.isascii():
            return Place(name[1:])
        case ast.UnaryOp(ast.USub(), operand):
            return Operation(NEGATIVE, inner(operand))
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            return Operation(_OPERATORS[type(operator)], inner(left, right))
        case ast.Tuple(parts) | ast.List(parts) if parts:
            return Operation(TUPLE if isinstance(node, ast.Tuple) else LIST, inner(*parts))
        case ast.Call(ast.Name(name), operands, []) if name[1:] in FUNCTIONS and operands:
            return Operation(name[1:], inner(*operands))
        case (
            ast.Attribute(whole, "length" | "size")
            | ast.Call(ast.Attribute(whole, "length" | "size"), [], [])
            | ast.Call(ast.Name("_len"), [whole], [])
        ):
            place = _whole_place(*inner(whole))
            return Place(place.name, place.indices, is_length=True)
        case ast.Subscript(whole, index):
            place = _whole_place(*inner(whole))
            return Place(place.name, (*place.indices, *inner(index)))
    raise Unread


def _whole_place(term: Term) -> Place:
    if not isinstance(term, Place) or term.is_length:
        raise Unread
    return term


def spelled(term: Term, least_binding: int = 0) -> str:
    match term:
        case Constant(value):
            return repr(value)
        case Index(name):
            return name
        case Place(name, indices, is_length):
            return name + "".join(f"[{spelled(index)}]" for index in indices) + ".length" * is_length
    sign, operands = term.sign, term.operands
    if sign not in _BINDING:
        listed = ", ".join(map(spelled, operands))
        return f"[{listed}]" if sign == LIST else f"{sign.removeprefix(TUPLE)}({listed})"
    binding = _BINDING[sign]
    if sign == NEGATIVE:
        text = "-" + spelled(operands[0], binding + 1)
    elif sign == "^":
        text = f"{spelled(operands[0], binding + 1)}^{spelled(operands[1], _BINDING[NEGATIVE])}"
    else:
        text = f"{spelled(operands[0], binding)} {sign} {spelled(operands[1], binding + 1)}"
    return f"({text})" if binding < least_binding else text


def parts_of(term: Term) -> Iterator[Term]:
    """Yields the term and all that is in it, but for what EACH has gathered."""
    yield term
    if isinstance(term, Place):
        for index in term.indices:
            yield from parts_of(index)
    elif isinstance(term, Operation) and term.sign != EACH:
        for operand in term.operands:
            yield from parts_of(operand)


def is_plain(place: Place) -> bool:
    """Returns whether its indices are independent, as those of `a[i][0]` are and of `a[i][i]` are not."""
    free = [index for index in place.indices if not isinstance(index, Constant)]
    return all(isinstance(index, Index) for index in free) and len(set(free)) == len(free)


def places_in(*terms: Term) -> list[Place]:
    return [part for term in terms for part in parts_of(term) if isinstance(part, Place)]


def indices_in(*terms: Term) -> set[str]:
    return {part.name for term in terms for part in parts_of(term) if isinstance(part, Index)}
