"""What editing does to a board. Each function returns a new one, with S and E still in their corners."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.solver.grid.problem import Board, check_size
from visualizer.solver.trace import Array, Cell, Window

ROWS, COLUMNS = 0, 1
BLANK = 0


@dataclass(frozen=True)
class CellRange:
    """A rectangle of cells."""

    corner: Cell  # top left
    shape: tuple[int, int]

    @classmethod
    def spanning(cls, one: Cell, other: Cell) -> CellRange:
        top, left = map(min, one, other)
        bottom, right = map(max, one, other)
        return cls((top, left), (bottom - top + 1, right - left + 1))

    @property
    def window(self) -> Window:
        (top, left), (height, width) = self.corner, self.shape
        return slice(top, top + height), slice(left, left + width)

    def __contains__(self, cell: Cell) -> bool:
        return all(part.start <= index < part.stop for part, index in zip(self.window, cell, strict=True))


def painted(board: Board, where: Any, values: ArrayLike) -> Board:
    """`cells[where] = values`."""
    return _with_the_corners_of(board, board.with_cells(where, values))


def typed(board: Board, block: CellRange, value: int) -> Board:
    """Only a wall that is typed on S or E alone takes its place."""
    problem = board.problem
    if not (problem.lettered and block.shape == (1, 1) and block.corner in (board.start, board.goal)):
        return painted(board, block.window, value)
    if value not in (BLANK, problem.wall):
        raise InputError(msg("S and E stay in their corners, and score nothing."))
    return board.with_cells(block.corner, value)


def line(one: Cell, other: Cell) -> tuple[Array, Array]:
    """The rows and the columns of an unbroken line of cells."""
    length = max(abs(one[0] - other[0]), abs(one[1] - other[1])) + 1
    rows, columns = np.linspace(one, other, length).round().astype(int).T
    return rows, columns


def flooded(board: Board, cell: Cell, value: int, progress: Progress = unwatched) -> Board:
    """Paint the cells that equal this one and join it side by side, a run of a row at a time."""
    outside, waiting, reached = 0, 1, 2
    framed = np.pad(board.cells == board.cells[cell], 1)
    marks, width = bytearray(framed), framed.shape[1]
    seeds, done = [(cell[0] + 1) * width + cell[1] + 1], 0
    while seeds:
        seed = seeds.pop()
        if marks[seed] != waiting:
            continue
        start, stop = marks.rfind(outside, 0, seed) + 1, marks.find(outside, seed)
        marks[start:stop] = bytes([reached]) * (stop - start)
        done += stop - start
        progress(done / board.cells.size)
        for shift in (-width, width):
            found = marks.find(waiting, start + shift, stop + shift)
            while found >= 0:
                seeds.append(found)
                found = marks.find(waiting, marks.find(outside, found), stop + shift)
    region = np.frombuffer(marks, np.uint8).reshape(framed.shape)[1:-1, 1:-1] == reached
    return painted(board, region, value)


def resized(board: Board, shape: tuple[int, int]) -> Board:
    check_size(*shape)
    cells, kept = np.full(shape, BLANK), board.cells[: shape[0], : shape[1]]
    cells[: kept.shape[0], : kept.shape[1]] = kept
    return _with_the_corners_of(board, Board.of(board.problem, cells))


def inserted(board: Board, axis: int, before: int, count: int) -> Board:
    shape = list(board.shape)
    shape[axis] += count
    check_size(*shape)
    shape[axis] = count
    first, second = np.split(board.cells, [before], axis)
    cells = np.concatenate([first, np.full(shape, BLANK), second], axis)
    return _with_the_corners_of(board, Board.of(board.problem, cells))


def deleted(board: Board, axis: int, block: CellRange) -> Board:
    cells = np.delete(board.cells, block.window[axis], axis)
    return _with_the_corners_of(board, Board.of(board.problem, cells))


def pasted(board: Board, block: CellRange, values: Array) -> tuple[Board, CellRange]:
    """As in a spreadsheet: values that tile the selection repeat, and the grid grows to hold the rest."""
    repeats, left_over = np.divmod(block.shape, values.shape)
    if not left_over.any():
        values = np.tile(values, repeats)
    block = CellRange(block.corner, (values.shape[0], values.shape[1]))
    rows, columns = (max(side, part.stop) for side, part in zip(board.shape, block.window, strict=True))
    return painted(resized(board, (rows, columns)), block.window, values), block


def _with_the_corners_of(old: Board, new: Board) -> Board:
    if old.problem.lettered:
        for was, now in ((old.start, new.start), (old.goal, new.goal)):
            if new.is_wall(now) and not old.is_wall(was):
                new = new.with_cells(now, BLANK)
    return new
