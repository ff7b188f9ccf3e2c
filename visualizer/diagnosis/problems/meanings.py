"""What a right program may keep in a cell in place of the number that our table holds."""

from collections.abc import Callable
from dataclasses import dataclass

from visualizer.base.messages import Message, Words, msg
from visualizer.diagnosis.mistakes import Mistake
from visualizer.diagnosis.problems import common
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Array

# Their names speak of our numbers, and would be untrue of shifted or negated ones.
BY_SIZE = (common.ZERO_OUTSIDE, common.ZERO_FOR_NO_PATH)
_BY_SIGN = (common.MAX_FOR_MIN, common.MIN_FOR_MAX)


@dataclass(frozen=True, eq=False)
class Meaning:
    title: Message
    note: Words
    kept: Callable[[GridTable], Array]  # in place of the table's first field
    restored: Callable[[int, int], int]  # our number, from the one kept and the grid's value
    sign: int = 1
    misnames: tuple[Mistake, ...] = ()  # those whose names would be untrue of such a table


def linear(title: Message, note: Words, sign: int, shift: int, *misnames: Mistake) -> Meaning:
    """That of a cell that holds `sign * ours + shift`."""
    return Meaning(
        title,
        note,
        lambda table: sign * table.fields[0] + shift,
        lambda kept, value: sign * (kept - shift),
        sign,
        misnames + (BY_SIZE if shift else ()) + (_BY_SIGN if sign < 0 else ()),
    )


AS_IT_IS = linear(msg("As in our table"), "", 1, 0)
NEGATED = linear(msg("Negated"), msg("Your cells hold our values negated."), -1, 0)
WITHOUT_THE_CELL = Meaning(
    msg("Before the cell's own value"),
    msg("Your cells hold the total before their own value is added."),
    lambda table: table.fields[0] - table.board.cells,
    lambda kept, value: kept + value,
    misnames=(common.LEFT_OUT_THE_CELL, *BY_SIZE),
)
