"""Phrases and lines of arithmetic that several problems share."""

from collections.abc import Sequence
from functools import reduce

from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import number, operand
from visualizer.solver.grid.problem import DOWN, LEFT, MODULUS, RIGHT, UP, UP_LEFT
from visualizer.solver.trace import Array
from visualizer.teaching.explanation import Headline

BACKWARD, FORWARD = msg("Backward"), msg("Forward")
OPTIMAL_PATHS = msg("Optimal paths")
NO_PATH = msg("No path")
HIDDEN = Headline("?", msg("The answer is hidden."))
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
RIGHT_OR_DOWN = msg("Moves: →\u00a0right, ↓\u00a0down")
_LONGEST_LIST = 24


def shortened(terms: Sequence[str], joint: str, longest: int = _LONGEST_LIST) -> str:
    """The terms joined, with the middle of a long list left out."""
    return joint.join(
        terms if len(terms) <= longest else [*terms[: longest // 2], "…", *terms[-longest // 3 :]]
    )


def sum_line(values: Array) -> str:
    terms = [number(values[0]), *map(operand, values[1:].tolist())] if len(values) else ["0"]
    return f"{shortened(terms, ' + ')} = {number(int(values.sum()))}"


def wrapping(counts: Sequence[int]) -> Words:
    """A sentence if a sum of counts wraps in this cell."""
    if sum(count % MODULUS for count in counts) < MODULUS:
        return ""
    return msg(
        "The count wraps past 1,000,000,007 here, so a table of remainders holds {residue}.",
        residue=sum(counts) % MODULUS,
    )


def path_title(index: str, total: str) -> Message:
    return msg("Path {index} of {total}", index=index, total=total)


def paths_through(through: str, total: str) -> Message:
    return msg("Optimal paths through it: {through} of {total}.", through=through, total=total)


def lines(*parts: Words) -> Words:
    """Each part that has any words, on a line of its own."""
    said = [part for part in parts if _has_words(part)]
    return (
        reduce(lambda first, second: msg("{first}\n{second}", first=first, second=second), said)
        if said
        else ""
    )


def _has_words(words: Words) -> bool:
    return any(map(_has_words, words)) if isinstance(words, tuple) else bool(words)
