"""The dungeon's mistakes, its wrong methods, and the other numbers that a right table may hold."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

import numpy as np

from visualizer.base.messages import msg
from visualizer.diagnosis.mistakes import Mistake, Outcomes, WrongMethod
from visualizer.diagnosis.problems import common
from visualizer.diagnosis.problems.meanings import BY_SIZE, NEGATED, Meaning, linear
from visualizer.diagnosis.problems.wrong_solvers import Least, overflowing_infinity, small_infinities, wrapped
from visualizer.solver.grid.problem import INFINITE
from visualizer.solver.grid.sweep import neighbours_in
from visualizer.solver.grid.table import GridTable, Working
from visualizer.solver.trace import Array, Kind


def _need(onward: Any, value: int) -> Any:
    return max(1, onward - value)


def _unclamped(onward: Any, value: int) -> Any:
    return onward - value


def _added(onward: Any, value: int) -> Any:
    return max(1, onward + value)


def _at_least_0(onward: Any, value: int) -> Any:
    return max(0, onward - value)


def _clamped_below_0(onward: Any, value: int) -> Any:
    return 1 if onward < value else onward - value


def _by_steps(*steps: Callable[[Any, int], Any]) -> Callable[[GridTable, Working], Outcomes]:
    """The outcomes of a mistake that puts one of these in place of `_need`."""

    def outcomes(table: GridTable, working: Working) -> Outcomes:
        onward = working.chosen[0][1][0] if working.chosen else _RIGHT.seed
        return ((step(onward, working.value),) for step in steps)

    return outcomes


def _allowing_zero(table: GridTable, working: Working) -> Outcomes:
    yield from _by_steps(_at_least_0, _clamped_below_0)(table, working)
    if working.kind is Kind.BASE:
        yield (_at_least_0(0, working.value),)


def _need_on_leaving(table: GridTable) -> Array:
    least: Array = np.minimum.reduce(neighbours_in(table.fields[0], table.offsets, INFINITE))
    least[table.base] = 1
    return least


_RIGHT = Least(_need, seed=1, from_top_left=False)
_but = partial(replace, _RIGHT)
_right_base = partial(_need, 1)
_ADDED_THE_CELL = Mistake(
    msg("added the cell instead of subtracting"),
    msg("A potion lowers what you need on entering, and a monster raises it."),
    _by_steps(int.__add__, _added),
)

MISTAKES = (
    Mistake(
        msg("forgot the clamp"),
        msg("However large the potion, you must arrive alive, so a need is never below 1."),
        _by_steps(_unclamped),
    ).made_by(
        _but(step=_unclamped),
        _but(step=_unclamped, base=_right_base),
        _but(base=partial(_unclamped, 1)),
        lambda board: max(1, _but(step=_unclamped)(board)),
    ),
    _ADDED_THE_CELL.made_by(_but(step=_added), _but(step=_added, base=_right_base)),
    common.MAX_FOR_MIN.made_by(_but(pick=max, outside=-inf)),
    Mistake(
        msg("let the health reach 0"),
        msg("Health must stay at 1 or more, even after the last cell."),
        _allowing_zero,
    ).made_by(
        _but(step=_at_least_0),
        _but(step=_at_least_0, seed=0),
        _but(step=_at_least_0, base=_right_base),
        _but(seed=0),
        _but(step=_clamped_below_0),
    ),
    common.ZERO_OUTSIDE.made_by(_but(outside=0)),
    common.LEFT_OUT_THE_CELL.made_by(_but(base=lambda value: 1)),
    overflowing_infinity(
        [_RIGHT], lambda value, across, along, _: max(1, min(wrapped(across - value), wrapped(along - value)))
    ),
)
with_constants = partial(small_infinities, [_RIGHT])
FLAWED_METHODS = {
    "forward": WrongMethod(
        msg("Forward (wrong)"),
        msg(
            "Each cell keeps the path that has needed least so far. But a path that has needed more may "
            "hold more health, and only the cells ahead can tell which matters."
        ),
    ),
    "max-sum": WrongMethod(
        msg("Largest sum (wrong)"),
        msg(
            "The largest sum tells how you end, but you die at the lowest point. A potion behind a monster "
            "comes too late."
        ),
    ),
    "greedy": WrongMethod(
        msg("Greedy (wrong)"),
        msg("It looks one cell ahead, so a small potion can lure it into a corner full of monsters."),
    ),
}
MEANINGS = (
    linear(
        msg("1 − need"),
        msg("Your cells hold a deficit, 1 − need, so the answer is 1 minus the first cell."),
        -1,
        1,
        _ADDED_THE_CELL,
    ),
    linear(
        msg("Need − 1"), msg("Your cells hold need − 1, so your program must add 1 to get the answer."), 1, -1
    ),
    replace(NEGATED, misnames=(*NEGATED.misnames, _ADDED_THE_CELL)),
    Meaning(
        msg("Need on leaving"),
        msg("Your cells hold the need on leaving, so the answer must still allow for the first cell."),
        _need_on_leaving,
        lambda kept, value: max(1, kept - value),
        misnames=(common.LEFT_OUT_THE_CELL, *BY_SIZE),
    ),
)
