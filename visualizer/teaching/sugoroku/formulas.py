"""The arithmetic of the state tables, in lines short enough for the side pane."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

from visualizer.base.formula import (
    Expression,
    FormulaLine,
    Leaf,
    LineRole,
    Operation,
    TableCell,
    joined,
    printed,
    result_line,
    values_line,
)
from visualizer.base.numbers import ABOUT, elided
from visualizer.solver.sugoroku.arithmetic import Chance
from visualizer.solver.sugoroku.game import PRIME
from visualizer.solver.trace import Slot
from visualizer.teaching.sugoroku.words import SMALLEST_SHOWN, decimal

STATES = "states"  # the table's name in a formula. A place in it is a `Slot`.
WIDTH = 36
UNKNOWN = "?"
DICE = "PQ"
_MOST_TERMS = 6
_MOST_LINES = 3

# A state's value, or None if it is not to be shown.
Lookup: TypeAlias = Callable[[Slot], Chance | None]


def name(slot: Slot) -> str:
    """As the listings write it."""
    turn, row, column = slot
    return f"dp[{turn}][{row + 1}][{column + 1}]"


def named(slot: Slot) -> Leaf:
    return Leaf(name=name(slot), cell=TableCell(STATES, slot))


def held(slot: Slot, value: Chance | None) -> Leaf:
    return Leaf(written(value), cell=TableCell(STATES, slot))


def written(value: Chance | None, longest: int = 7) -> str:
    """`longest` is the room for each half of a fraction."""
    if value is None:
        return UNKNOWN
    if isinstance(value, float):
        return decimal(value).replace(" ", "")
    if isinstance(value, Fraction) and value.denominator > 1:
        if len(whole := str(value)) <= 2 * longest + 1:
            return whole
        return f"{elided(value.numerator, longest)}/{elided(value.denominator, longest)}"
    return str(value)


def in_cell(value: Chance) -> str:
    if isinstance(value, float):
        # Fewer figures for smaller chances, so that a cell that holds one can hold them all.
        if value >= 0.001 or value < SMALLEST_SHOWN:
            return decimal(value, 3 if value >= 0.1 else 2).replace(" ", "")
        return f"{value:.{int(value >= 1e-9)}e}".replace("e-0", "e-")
    text = str(value)
    return text if len(text) <= 5 else text.replace("/", "\n/")


def _is_rounded(value: Chance | None) -> bool:
    if not isinstance(value, float):
        return False
    text = written(value)
    return text[0] in "<>" or not math.isclose(float(text), value, rel_tol=1e-14)


def relation(values: Iterable[Chance | None]) -> str:
    """The sign that starts a line made of these values, as they are written."""
    values = list(values)
    if any(isinstance(value, int) for value in values):
        return "≡"
    return ABOUT if any(map(_is_rounded, values)) else "="


def exactly(value: str, slot: Slot) -> FormulaLine:
    return result_line(value, TableCell(STATES, slot), " =")


def result(value: Chance | None, slot: Slot | None, after: str = "=") -> FormulaLine:
    """`after` is the sign of the line above: what follows from rounded values is not exact."""
    cell = slot and TableCell(STATES, slot)
    if isinstance(value, int):
        residue = Leaf(str(value), cell=cell, is_result=True)
        return FormulaLine(LineRole.RESULT, Operation(("", f" (mod {PRIME})"), (residue,)), " ≡")
    text = written(value, 15)
    if text[0] in "<>":
        return result_line(text[1:], cell, f" {text[0]}")
    return result_line(text, cell, f" {ABOUT if after == ABOUT else relation([value])}")


def _times(count: int, term: Leaf) -> Expression:
    return term if count == 1 else joined("×", Leaf(str(count)), term)


def divided(term: Expression, faces: int, sign: str) -> FormulaLine:
    return values_line(joined(" ÷ ", term, Leaf(str(faces))), f" {sign}")


def mean(slot: Slot, terms: Sequence[tuple[Slot, int]], lookup: Lookup, faces: int) -> list[FormulaLine]:
    """The states' values, each taken so many times, over the number of faces. A long sum loses its middle."""
    shown = (*terms[: min(_MOST_TERMS, len(terms)) - 1], terms[-1])
    sign = relation(lookup(source) for source, _ in shown)
    *head, last = (_times(count, held(source, lookup(source))) for source, count in shown)
    total = last
    while head:
        gap = ["…"] if len(head) + 1 < len(terms) else []
        total, rows = _wrapped_sum([*head, *gap, last], len(f" {sign} ("), len(f") ÷ {faces}"))
        if rows <= _MOST_LINES:
            break
        head.pop()
    return [divided(total, faces, sign), result(lookup(slot), slot, sign)]


def _wrapped_sum(terms: Sequence[Expression], before: int, after: int) -> tuple[Operation, int]:
    """The sum in brackets, and how many rows it takes with so many letters before it and after it."""
    first, *lengths = (len(printed(term, named=False)) for term in terms)
    lengths[-1] += after
    joints, column, rows = [], before + first, 1
    for length in lengths:
        wraps = column + len(" + ") + length > WIDTH
        joints.append("\n  + " if wraps else " + ")
        column, rows = (1 if wraps else column) + len(" + ") + length, rows + wraps
    return Operation(("(", *joints, ")"), tuple(terms)), rows


def pushes(targets: Sequence[tuple[Slot, int]], share: Chance) -> list[FormulaLine]:
    """What each state is given. A long list loses its middle."""

    def push(slot: Slot, count: int, text: str) -> Operation:
        given = Leaf(text, cell=TableCell(STATES, slot), is_result=True)
        return Operation((" ", " += ", ""), (named(slot), _times(count, given)))

    def line(slot: Slot, count: int) -> FormulaLine:
        full = push(slot, count, written(share))
        fits = len(printed(full, named=False)) <= WIDTH and not _is_rounded(share)
        return FormulaLine(LineRole.RESULT, full if fits else push(slot, count, "share"), "")

    if len(targets) > _MOST_LINES:
        return [line(*targets[0]), FormulaLine(LineRole.RESULT, " …", ""), line(*targets[-1])]
    return [line(*target) for target in targets]
