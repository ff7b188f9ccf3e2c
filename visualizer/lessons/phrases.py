"""Phrases and lines of arithmetic that several problems share."""

from collections.abc import Iterable, Sequence

from visualizer.lessons.numbers import elided, number, operand
from visualizer.messages import Message, Words, msg
from visualizer.solver.problem import DOWN, LEFT, MODULUS, RIGHT, UP, UP_LEFT
from visualizer.solver.table import Working
from visualizer.solver.trace import Array, Cell

BACKWARD, FORWARD = msg("Backward"), msg("Forward")
OPTIMAL_PATHS = msg("Optimal paths")
NO_PATH = msg("No path")
BLANK = "_" * 14  # to write the answer on
ARROWS = {RIGHT: "→", DOWN: "↓", UP: "↑", LEFT: "←", UP_LEFT: "↖"}
DIRECTIONS = {
    RIGHT: msg("right"),
    DOWN: msg("down"),
    UP: msg("up"),
    LEFT: msg("left"),
    UP_LEFT: msg("up-left"),
}
SIDES = {
    RIGHT: msg("the cell to the right"),
    DOWN: msg("the cell below"),
    UP: msg("the cell above"),
    LEFT: msg("the cell to the left"),
    UP_LEFT: msg("the cell to the upper left"),
    UP_LEFT.opposite(): msg("the cell to the lower right"),
}
RIGHT_OR_DOWN = msg("Moves: → right, ↓ down")
_LONGEST_LIST = 24


def cell_name(cell: Cell) -> str:
    return f"({number(cell[0])}, {number(cell[1])})"


def shortened(terms: Sequence[str], joint: str, longest: int = _LONGEST_LIST) -> str:
    """The terms joined, with the middle of a long list left out."""
    return joint.join(
        terms if len(terms) <= longest else [*terms[: longest // 2], "…", *terms[-longest // 3 :]]
    )


def first_fields(working: Working, missing: str) -> str:
    """What each neighbour offers, as the arguments of a min or a max."""
    return ", ".join(
        missing if other.entry is None else number(other.entry[0]) for other in working.neighbours
    )


def sum_line(values: Array) -> str:
    terms = [number(values[0]), *map(operand, values[1:].tolist())] if len(values) else ["0"]
    return f"{shortened(terms, ' + ')} = {number(int(values.sum()))}"


def count_sum(counts: Iterable[int]) -> str:
    return " + ".join(elided(count, 12) for count in counts)


def wrapping(counts: Sequence[int]) -> tuple[tuple[Words, ...], Words]:
    """A line for a sum of counts that has passed the modulus, and a sentence if it wraps in this cell."""
    residue = sum(counts) % MODULUS
    lines = (f"≡ {residue} (mod 10⁹+7)",) if sum(counts) >= MODULUS else ()
    if sum(count % MODULUS for count in counts) < MODULUS:
        return lines, ""
    return lines, msg(
        "The count wraps past 1,000,000,007 here, so a table of remainders holds {residue}.", residue=residue
    )


def path_title(index: str, total: str) -> Message:
    return msg("Path {index} of {total}", index=index, total=total)


def paths_through(through: str, total: str) -> Message:
    return msg("Optimal paths through it: {through} of {total}.", through=through, total=total)
