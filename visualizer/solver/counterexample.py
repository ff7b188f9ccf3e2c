"""Finds a small grid on which a wrong method gives the wrong answer."""

import random
from collections.abc import Iterator
from functools import partial

import numpy as np

from visualizer.base.progress import Progress, unwatched
from visualizer.solver.catalogue import GRID_PROBLEMS
from visualizer.solver.grid.problem import Board, GridProblem
from visualizer.solver.grid.solution import Solution
from visualizer.solver.shrinking import shrunk

_SHAPES = ((3, 4), (4, 3))
_LARGEST = 9
_USUAL_TRIES = 200
# Shrunk any further, different seeds would often end on the same grid.
_SHORTEST_SIDE, _FEWEST_VALUES = 3, 5
# Each wrong method's problem. Where several share the name, it is the first.
WRONG_METHODS = {
    name: problem
    for problem in GRID_PROBLEMS[::-1]
    for name, method in problem.methods.items()
    if method.wrong
}


def fails_on(method: str, board: Board) -> bool:
    return Solution.of(board, method).answer() != Solution.of(board).answer()


def counterexample(
    method: str, seed: int, progress: Progress = unwatched, problem: GridProblem | None = None
) -> Board:
    """At most 12 cells, each within ±9. One seed always gives one grid."""
    problem = problem or WRONG_METHODS.get(method)
    if problem is None or not problem.methods[method].wrong:
        raise ValueError(f"{method} is right on every grid")
    chance = random.Random(f"{seed}")  # As text, since an integer seed loses its sign.
    span = max(-_LARGEST, problem.values[0]), min(_LARGEST, problem.values[-1])
    tries = 0
    while True:
        tries += 1
        progress(tries / (tries + _USUAL_TRIES))
        height, width = chance.choice(_SHAPES)
        board = Board.of(problem, [[chance.randint(*span) for _ in range(width)] for _ in range(height)])
        if fails_on(method, board):
            return shrunk(board, [_simpler], partial(fails_on, method))


def _simpler(board: Board) -> Iterator[Board]:
    """Without a row, a column or a cell's value."""
    cells = board.cells
    for axis, length in enumerate(cells.shape):
        if length > _SHORTEST_SIDE:
            yield from (Board.of(board.problem, np.delete(cells, index, axis)) for index in range(length))
    if 0 in board.problem.values and np.count_nonzero(cells) > _FEWEST_VALUES:
        yield from (board.with_cells((row, column), 0) for row, column in np.argwhere(cells))
