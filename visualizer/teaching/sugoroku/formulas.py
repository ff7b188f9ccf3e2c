"""The arithmetic of the state tables, in lines short enough for the side pane."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

from visualizer.base.numbers import ABOUT, elided
from visualizer.solver.sugoroku.arithmetic import Chance
from visualizer.solver.sugoroku.game import PRIME
from visualizer.solver.trace import Slot
from visualizer.teaching.sugoroku.words import SMALLEST_SHOWN, decimal

WIDTH = 36
UNKNOWN = "?"
TURNS = "₁₂"
DICE = "PQ"
_MOST_TERMS = 6
_MOST_LINES = 3

# A state's value, or None if it is not to be shown.
Lookup: TypeAlias = Callable[[Slot], Chance | None]


def name(table: str, slot: Slot) -> str:
    turn, row, column = slot
    return f"{table}{TURNS[turn]}({row + 1},{column + 1})"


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


def result(value: Chance | None, after: str = "=") -> str:
    """`after` is the sign of the line above: what follows from rounded values is not exact."""
    if isinstance(value, int):
        return f" ≡ {value} (mod {PRIME})"
    text = written(value, 15)
    return (
        f" {text[0]} {text[1:]}"
        if text[0] in "<>"
        else f" {ABOUT if after == ABOUT else relation([value])} {text}"
    )


def times(count: int, text: str) -> str:
    return text if count == 1 else f"{count}×{text}"


def mean(terms: Sequence[tuple[Slot, int]], lookup: Lookup, faces: int, value: Chance | None) -> list[str]:
    """The states' values, each taken so many times, over the number of faces. A long sum loses its middle."""
    sign = relation(lookup(slot) for slot, _ in (*terms[: _MOST_TERMS - 1], terms[-1]))
    head = [times(count, written(lookup(slot))) for slot, count in terms[: min(_MOST_TERMS, len(terms)) - 1]]
    last = times(terms[-1][1], written(lookup(terms[-1][0])))
    if not head:
        return [f" {sign} {last} ÷ {faces}", result(value, sign)]
    while True:
        gap = ["…"] if len(head) + 1 < len(terms) else []
        lines = _wrapped(sign, [*head, *gap, f"{last}) ÷ {faces}"])
        if len(lines) <= _MOST_LINES:
            return [*lines, result(value, sign)]
        head.pop()


def _wrapped(sign: str, terms: Sequence[str]) -> list[str]:
    lines = [f" {sign} ({terms[0]}"]
    for term in terms[1:]:
        if len(lines[-1]) + len(term) + 3 > WIDTH:
            lines.append(" ")
        lines[-1] += f" + {term}"
    return lines


def pushes(targets: Sequence[tuple[Slot, int]], share: Chance) -> list[str]:
    """What each state is given. A long list loses its middle."""

    def line(slot: Slot, count: int) -> str:
        start = f" {name('reach', slot)} += "
        full = start + times(count, written(share))
        return full if len(full) <= WIDTH and not _is_rounded(share) else start + times(count, "share")

    if len(targets) > _MOST_LINES:
        return [line(*targets[0]), " …", line(*targets[-1])]
    return [line(*target) for target in targets]
