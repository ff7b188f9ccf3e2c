"""What a right program may keep in a cell in place of the number that our table holds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from visualizer.base.messages import Message, Words, msg
from visualizer.diagnosis import mistakes as m
from visualizer.solver.grid.problem import INFINITE
from visualizer.solver.grid.sweep import neighbours_in
from visualizer.solver.grid.table import Table
from visualizer.solver.trace import Array

# Their names speak of our numbers, and would be untrue of shifted or negated ones.
_BY_SIZE = (m.ZERO_OUTSIDE, m.ZERO_FOR_NO_PATH)
_BY_SIGN = (m.MAX_FOR_MIN, m.MIN_FOR_MAX, m.ADDED_THE_CELL)


@dataclass(frozen=True, eq=False)
class Meaning:
    title: Message
    note: Words
    kept: Callable[[Table], Array]  # in place of the table's first field
    restored: Callable[[int, int], int]  # our number, from the one kept and the grid's value
    sign: int = 1
    misnames: tuple[m.Mistake, ...] = ()


def _linear(title: Message, note: Words, sign: int, shift: int) -> Meaning:
    return Meaning(
        title,
        note,
        lambda table: sign * table.fields[0] + shift,
        lambda kept, value: sign * (kept - shift),
        sign,
        (_BY_SIZE if shift else ()) + (_BY_SIGN if sign < 0 else ()),
    )


def _need_on_leaving(table: Table) -> Array:
    least: Array = np.minimum.reduce(neighbours_in(table.fields[0], table.offsets, INFINITE))
    least[table.base] = 1
    return least


AS_IT_IS = _linear(msg("As in our table"), "", 1, 0)
NEGATED = _linear(msg("Negated"), msg("Your cells hold our values negated."), -1, 0)
DEFICIT = _linear(
    msg("1 − need"),
    msg("Your cells hold a deficit, 1 − need, so the answer is 1 minus the first cell."),
    -1,
    1,
)
SPARE_HEALTH = _linear(
    msg("Need − 1"), msg("Your cells hold need − 1, so your program must add 1 to get the answer."), 1, -1
)
ONE_MORE = _linear(
    msg("Score + 1"),
    msg("Your cells hold score + 1, so your program must subtract 1 to get the answer."),
    1,
    1,
)
WITHOUT_THE_CELL = Meaning(
    msg("Before the cell's own value"),
    msg("Your cells hold the total before their own value is added."),
    lambda table: table.fields[0] - table.board.cells,
    lambda kept, value: kept + value,
    misnames=(m.LEFT_OUT_THE_CELL, *_BY_SIZE),
)
NEED_ON_LEAVING = Meaning(
    msg("Need on leaving"),
    msg("Your cells hold the need on leaving, so the answer must still allow for the first cell."),
    _need_on_leaving,
    lambda kept, value: max(1, kept - value),
    misnames=(m.LEFT_OUT_THE_CELL, *_BY_SIZE),
)
