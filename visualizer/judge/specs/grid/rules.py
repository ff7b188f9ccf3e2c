"""A judge's limits for a grid, and pieces from which a problem's own module makes its traps."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.solver.trace import Array

GridShape: TypeAlias = tuple[int, int]
Grids: TypeAlias = Iterable[tuple[Words, Array]]  # each with its kind

THIN = msg("Only one or two rows or columns")
TIES = msg("Every path ties")
CUT_OFF = msg("Walls that leave one way or none")


@dataclass(frozen=True)
class Rules:
    sides: range
    values: range  # of a cell that is no wall
    palettes: Sequence[Sequence[int]]  # Each random grid draws its cells from one. The plainest come first.
    traps: Callable[[Random], Grids] = lambda _: ()  # grids that are made to show a certain mistake
    square: bool = False
    greatest_answer: int | None = None
    open_grids: Callable[[Random, int], Grids] | None = None  # for a program that takes only the size

    @property
    def plainest(self) -> int:
        """The value nearest to zero."""
        return min(max(0, self.values[0]), self.values[-1])


def drawn(chance: Random, shape: GridShape, palette: Sequence[int]) -> Array:
    return np.reshape(chance.choices(palette, k=shape[0] * shape[1]), shape)


def staircase(chance: Random, shape: GridShape) -> Array:
    """Returns a mask of one random path between the corners."""
    downs = [1] * (shape[0] - 1) + [0] * (shape[1] - 1)
    chance.shuffle(downs)
    rows = np.cumsum([0, *downs])
    mask = np.zeros(shape, bool)
    mask[rows, np.arange(len(rows)) - rows] = True
    return mask


def diagonals(shape: GridShape) -> Array:
    """Returns how many steps each cell is from the top-left corner."""
    steps: Array = np.indices(shape).sum(axis=0)
    return steps


def turned(grid: Array) -> Array:
    """Returns the same trap for a table that is filled from the other corner."""
    return grid[::-1, ::-1]
