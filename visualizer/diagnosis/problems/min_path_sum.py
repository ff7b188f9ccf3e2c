"""Min Path Sum's mistakes, and the other numbers that a right table may hold."""

from dataclasses import replace
from functools import partial
from math import inf
from operator import add
from typing import Any

from visualizer.diagnosis.problems import common
from visualizer.diagnosis.problems.meanings import NEGATED, WITHOUT_THE_CELL
from visualizer.diagnosis.problems.wrong_solvers import Least, overflowing_infinity, small_infinities, wrapped

_RIGHT = [Least(add, seed=0, from_top_left=corner) for corner in (True, False)]


def _but(**parts: Any) -> list[Least]:
    return [replace(right, **parts) for right in _RIGHT]


MISTAKES = (
    common.MAX_FOR_MIN.made_by(*_but(pick=max, outside=-inf)),
    common.ZERO_OUTSIDE.made_by(*_but(outside=0)),
    common.LEFT_OUT_THE_CELL.made_by(*_but(base=lambda value: 0)),
    overflowing_infinity(
        _RIGHT, lambda value, across, along, _: min(wrapped(across + value), wrapped(along + value))
    ),
)
with_constants = partial(small_infinities, _RIGHT)
MEANINGS = (WITHOUT_THE_CELL, NEGATED)
