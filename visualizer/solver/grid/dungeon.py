"""Dungeon (LeetCode 174): the least health to start with, and three methods that get it wrong."""

from collections.abc import Sequence

import numpy as np

from visualizer.base.progress import Progress
from visualizer.solver.grid.problem import (
    ANY_INTEGER,
    DOWN,
    INFINITE,
    LEFT,
    RIGHT,
    UP,
    Entries,
    GridProblem,
    Path,
    Recurrence,
    TableMethod,
    WalkMethod,
    by_name,
    first_field,
    ties_for,
)
from visualizer.solver.grid.surviving import count_surviving
from visualizer.solver.grid.sweep import Rule, sweep
from visualizer.solver.trace import Array

_ALIVE = np.array(1)  # An array, since NumPy would convert a plain 1 anew on every diagonal.


def _need(cell: Array, neighbours: Sequence[Entries]) -> Entries:
    (right,), (down,) = neighbours
    return (np.maximum(_ALIVE, np.minimum(right, down) - cell),)


def health_needed(values: Array) -> int:
    """The least starting health that survives these cells in turn."""
    return max(1, 1 - int(values.cumsum().min()))


def _survivors(cells: Array, table: Entries, progress: Progress) -> Array:
    """A cell is on a surviving path when the most health one can arrive with meets its need."""
    (need,) = table

    def health_after(cell: Array, neighbours: Sequence[Entries]) -> Entries:
        (left,), (above,) = neighbours
        health = np.maximum(left, above) + cell
        return (np.where(health >= 1, health, -INFINITE),)

    (health,) = sweep(cells, (LEFT, UP), Rule(health_after, (need[0, 0],), (-INFINITE,)), progress)
    survives: Array = health - cells >= need
    return survives


def _best_sum(cell: Array, neighbours: Sequence[Entries]) -> Entries:
    (right,), (down,) = neighbours
    return (np.maximum(right, down) + cell,)


def _larger_sum(cell: Array, neighbours: Sequence[Entries]) -> list[Array]:
    (right,), (down,) = neighbours
    return [right >= down, right < down]


def extended(cell: Array, path: Entries) -> tuple[Array, Array]:
    """The need and the sum of a path that goes one cell further."""
    need, gained = path
    return np.maximum(need, 1 - gained - cell), gained + cell


def _less_needy(cell: Array, neighbours: Sequence[Entries]) -> list[Array]:
    (left_need, left_sum), (above_need, above_sum) = (extended(cell, path) for path in neighbours)
    from_left = (left_need < above_need) | ((left_need == above_need) & (left_sum >= above_sum))
    return [from_left, ~from_left]


def _kept_path(cell: Array, neighbours: Sequence[Entries]) -> Entries:
    from_left, _ = _less_needy(cell, neighbours)
    return extended(cell, [np.where(from_left, *fields) for fields in zip(*neighbours, strict=True)])


def _greedy_walk(cells: Array) -> Path:
    bottom, edge = cells.shape[0] - 1, cells.shape[1] - 1
    path = [(0, 0)]
    while path[-1] != (bottom, edge):
        row, column = here = path[-1]
        right, down = RIGHT.after(here), DOWN.after(here)
        path.append(right if row == bottom or (column < edge and cells[right] >= cells[down]) else down)
    return path


_NEED = Recurrence(_need, ties_for(np.minimum), seed=(1,), outside=(INFINITE,))
_KEPT_PATH = Recurrence(_kept_path, _less_needy, seed=(1, 0), outside=(INFINITE, 0))
_BEST_SUM = Recurrence(_best_sum, _larger_sum, seed=(0,), outside=(-INFINITE,))

DUNGEON = GridProblem(
    name="dungeon",
    moves=(RIGHT, DOWN),
    values=ANY_INTEGER,
    methods=by_name(
        TableMethod("backward", _NEED, forward=False),
        TableMethod("forward", _KEPT_PATH, forward=True, wrong=True),
        TableMethod("max-sum", _BEST_SUM, forward=False, wrong=True),
        WalkMethod("greedy", _greedy_walk),
    ),
    answer=first_field,
    worth=health_needed,
    variable="dungeon",
    survivors=_survivors,
    surviving_paths=count_surviving,
)
