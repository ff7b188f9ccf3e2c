"""The steps from a grid to a simpler one: fewer rows and columns, then plainer values."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

from visualizer.judge.specs.grid.rules import Rules
from visualizer.solver.grid.problem import Board, GridProblem
from visualizer.solver.shrinking import Simplifier
from visualizer.solver.trace import Array

_PLACES = 8  # at which a run of lines is dropped, at most
_SINGLE_CELLS = 36  # Past these, values get plainer only by the block.


def board_of(problem: GridProblem, rules: Rules, cells: Array) -> Board:
    """Makes a board. Corners that are letters are never walls, and what was a corner gets a digit."""
    if problem.lettered:
        cells = np.where(cells == 0, rules.plainest, cells)
        cells[0, 0] = cells[-1, -1] = 0
    return Board.of(problem, cells)


def stages(rules: Rules) -> list[Simplifier[Board]]:
    def stage(steps: Callable[[Rules, Board], Iterator[Array]]) -> Simplifier[Board]:
        return lambda board: (
            simpler
            for cells in steps(rules, board)
            if (simpler := board_of(board.problem, rules, cells)) != board
        )

    cells = [partial(_plainer_cell, index=index) for index in range(_SINGLE_CELLS)]
    return [stage(_smaller), stage(_plainer_whole), stage(_plainer_block), *map(stage, cells)]


def _halves(number: int) -> Iterator[int]:
    while number:
        yield number
        number //= 2


def _runs(length: int, count: int) -> list[slice]:
    """Returns some places for `count` lines in a row, both ends first."""
    inner = range(count, length - count, max(count, length // _PLACES))
    return [slice(start, start + count) for start in (length - count, 0, *inner)]


def _smaller(rules: Rules, board: Board) -> Iterator[Array]:
    cells = board.cells
    for count in _halves(max(cells.shape) // 2):
        rows, columns = (_runs(side, count) if side - count in rules.sides else [] for side in cells.shape)
        if rules.square:
            pairs = product(rows, columns) if len(rows) <= 5 else zip(rows, columns, strict=True)
            yield from (np.delete(np.delete(cells, row, 0), column, 1) for row, column in pairs)
        else:
            yield from (np.delete(cells, run, 0) for run in rows)
            yield from (np.delete(cells, run, 1) for run in columns)


def _plainer_whole(rules: Rules, board: Board) -> Iterator[Array]:
    """Yields the grid with every value plainer at once, which keeps their proportions."""
    cells, plainest = board.cells, rules.plainest
    yield np.full(cells.shape, plainest)
    above = cells - plainest
    for scaled in (np.sign(above), *(np.sign(above) * (abs(above) // by) for by in (100, 10, 2))):
        yield np.where(board.walls_in(cells), cells, plainest + scaled)


def _plainer_block(rules: Rules, board: Board) -> Iterator[Array]:
    rows, columns = board.shape
    if rows * columns <= _SINGLE_CELLS:
        return
    for parts in (2, 4):
        height, width = -(-rows // parts), -(-columns // parts)
        for top, left in product(range(0, rows, height), range(0, columns, width)):
            cells = board.cells.copy()
            cells[top : top + height, left : left + width] = rules.plainest
            yield cells


def _plainer_cell(rules: Rules, board: Board, index: int) -> Iterator[Array]:
    """Yields the grid with one cell plainer. In a large grid, only those that are not plain count, if few."""
    places = np.arange(board.cells.size)
    if len(places) > _SINGLE_CELLS:
        places = np.flatnonzero(board.cells != rules.plainest)
    if not index < len(places) <= _SINGLE_CELLS:
        return
    value = int(board.cells.flat[places[index]])
    distance = value - rules.plainest
    sign = 1 if distance > 0 else -1
    nearer = [value - sign * step for step in _halves(abs(distance))]
    for plainer in [rules.plainest] if value == board.problem.wall else nearer:
        cells = board.cells.copy()
        cells.flat[places[index]] = plainer
        yield cells
