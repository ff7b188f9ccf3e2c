"""The orders that sweep a table, and the trace of a walk that has no table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from visualizer.solver.grid.problem import Board, Path
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import EVERYTHING, Array, Kind, Slot, Step, StepValues, Window, check_step

ORDERS = ("rows", "columns", "diagonals", "recursive")
RECURSIVE = "recursive"


@dataclass(frozen=True, eq=False)
class SweepTrace:
    """One step a cell. A cell's rank is arithmetic, so the order takes no memory."""

    table: GridTable
    order: str

    def __len__(self) -> int:
        return self.table.board.cells.size

    def step(self, number: int) -> Step:
        check_step(self, number)
        row, column = self._cells_ranked(np.asarray(number - 1))
        return self.table.working((int(row), int(column))).as_step()

    def values_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        rows, columns = (
            np.arange(*part.indices(side), dtype=np.int32)
            for part, side in zip(window, self.table.board.shape, strict=True)
        )
        filled = self._ranked_below(number, *self._from_base(rows[:, None], columns[None, :]))
        return StepValues(tuple(field[window] for field in self.table.fields), filled)

    def step_of(self, slot: Slot) -> int:
        height, width = self.table.board.shape
        row, column = self._from_base(np.asarray(slot[1]), np.asarray(slot[2]))
        if self.order == "rows":
            return int(row * width + column) + 1
        if self.order == "columns":
            return int(column * height + row) + 1
        return int(self._diagonal_starts[row + column] + np.minimum(row, width - 1 - column)) + 1

    def fill_order(self) -> Array:
        return np.column_stack(self._cells_ranked(np.arange(len(self), dtype=np.int32)))

    def _from_base(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        """To coordinates counted from the base case's corner, or back again."""
        base_row, base_column = self.table.base
        return abs(rows - base_row), abs(columns - base_column)

    def _cells_ranked(self, ranks: Array) -> tuple[Array, Array]:
        height, width = self.table.board.shape
        if self.order == "rows":
            return self._from_base(ranks // width, ranks % width)
        if self.order == "columns":
            return self._from_base(ranks % height, ranks // height)
        diagonals = np.searchsorted(self._diagonal_starts, ranks, "right") - 1
        rows = ranks - self._diagonal_starts[diagonals] + np.maximum(0, diagonals - width + 1)
        return self._from_base(rows, diagonals - rows)

    def _ranked_below(self, number: int, rows: Array, columns: Array) -> Array:
        """Every order fills a row from the base's side, so one number a row says how far it has got."""
        height, width = self.table.board.shape
        if self.order == "rows":
            reach = number - rows * width
        elif self.order == "columns":
            reach = number // height + (rows < number % height)
        else:
            diagonal = int(np.searchsorted(self._diagonal_starts, number, "right")) - 1
            next_row = number - int(self._diagonal_starts[diagonal]) + max(0, diagonal - width + 1)
            reach = diagonal - rows + (rows < next_row)
        below: Array = columns < reach.astype(np.int32)
        return below

    @cached_property
    def _diagonal_starts(self) -> Array:
        height, width = self.table.board.shape
        diagonals = np.arange(height + width - 1)
        lengths = np.minimum(diagonals, height - 1) - np.maximum(0, diagonals - width + 1) + 1
        return np.concatenate(([0], lengths.cumsum()))


@dataclass(frozen=True, eq=False)
class WalkTrace:
    """One step a move. Its values are the grid's, and a cell is filled once it is walked on."""

    board: Board
    path: Path

    def __len__(self) -> int:
        return len(self.path) - 1

    def step(self, number: int) -> Step:
        check_step(self, number)
        here = self.path[number - 1]
        options = [move.after(here) for move in self.board.problem.moves]
        reads = tuple((0, *cell) for cell in options if cell in self.board)
        return Step(Kind.MOVE, (0, *here), reads, chosen=((0, *self.path[number]),))

    def values_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        return StepValues((self.board.cells[window],), self._arrival[window] <= number)

    def step_of(self, slot: Slot) -> int | None:
        number = int(self._arrival[slot[1:]]) + 1
        return number if number <= len(self) else None

    @cached_property
    def _arrival(self) -> Array:
        arrival = np.full(self.board.shape, len(self.path), np.int16)
        arrival[tuple(np.array(self.path).T)] = np.arange(len(self.path))
        return arrival
