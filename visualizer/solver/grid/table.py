"""A finished table, and the working behind any one of its cells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from visualizer.base.progress import Progress, unwatched
from visualizer.solver.grid.counting import MOST_EXACT_CELLS, exact_counts, opposite
from visualizer.solver.grid.problem import Board, Entry, Move, TableMethod
from visualizer.solver.grid.sweep import Rule, last_entry, neighbours_in, sweep
from visualizer.solver.trace import EVERYTHING, Array, Cell, Kind, Step, Window


class Neighbour(NamedTuple):
    offset: Move
    cell: Cell
    entry: Entry | None  # None off the grid, on a wall, and where there is no path
    on_grid: bool
    wall: bool
    chosen: bool


@dataclass(frozen=True)
class Working:
    """How one cell got its entry."""

    kind: Kind
    cell: Cell
    value: int
    entry: Entry | None
    neighbours: tuple[Neighbour, ...]
    exact: bool = True  # whether any counts in the entries are whole, not residues

    @property
    def usable(self) -> list[tuple[Neighbour, Entry]]:
        return [(neighbour, neighbour.entry) for neighbour in self.neighbours if neighbour.entry is not None]

    @property
    def chosen(self) -> list[tuple[Neighbour, Entry]]:
        return [(neighbour, entry) for neighbour, entry in self.usable if neighbour.chosen]

    def as_step(self) -> Step:
        return Step(
            self.kind,
            (0, *self.cell),
            reads=tuple((0, *neighbour.cell) for neighbour in self.neighbours if neighbour.on_grid),
            chosen=tuple((0, *neighbour.cell) for neighbour, _ in self.chosen),
            writes=((0, *self.cell),),
        )


def _rule_of(method: TableMethod) -> Rule:
    return Rule(method.recurrence.combine, method.recurrence.seed, method.recurrence.outside)


def answer_entry(board: Board, method: TableMethod) -> Entry | None:
    """What the table's answer cell would hold, without the time and the memory of keeping the table."""
    entries = last_entry(board.cells, offsets_of(board, method), _rule_of(method))
    return tuple(map(int, entries)) if method.recurrence.has_path(entries) else None


@dataclass(frozen=True, eq=False)
class GridTable:
    board: Board
    method: TableMethod
    fields: Sequence[Array]
    exact: bool = False  # whether the counting field holds whole counts, not residues

    @classmethod
    def fill(cls, board: Board, method: TableMethod, progress: Progress = unwatched) -> GridTable:
        return cls(board, method, sweep(board.cells, offsets_of(board, method), _rule_of(method), progress))

    @property
    def offsets(self) -> tuple[Move, ...]:
        """Where a cell's neighbours lie, in the order in which it reads them."""
        return offsets_of(self.board, self.method)

    @property
    def base(self) -> Cell:
        return self.board.start if self.method.forward else self.board.goal

    @property
    def answer_cell(self) -> Cell:
        return self.board.goal if self.method.forward else self.board.start

    def has_path(self, window: Window = EVERYTHING) -> Array:
        return self.method.recurrence.has_path([field[window] for field in self.fields])

    def entry(self, cell: Cell) -> Entry | None:
        if cell not in self.board:
            return None
        entries = [field[cell] for field in self.fields]
        return tuple(map(int, entries)) if self.method.recurrence.has_path(entries) else None

    def working(self, cell: Cell) -> Working:
        board, recurrence = self.board, self.method.recurrence
        value, entry = int(board.cells[cell]), self.entry(cell)
        if board.is_wall(cell) or cell == self.base:
            return Working(Kind.WALL if board.is_wall(cell) else Kind.BASE, cell, value, entry, ())
        cells = [offset.after(cell) for offset in self.offsets]
        entries = [self.entry(other) for other in cells]
        read = [[np.asarray(part) for part in found or recurrence.outside] for found in entries]
        neighbours = tuple(
            Neighbour(
                offset,
                other,
                found,
                on_grid=other in board,
                wall=other in board and board.is_wall(other),
                chosen=found is not None and bool(preferred),
            )
            for offset, other, found, preferred in zip(
                self.offsets, cells, entries, recurrence.prefers(np.asarray(value), read), strict=True
            )
        )
        return Working(
            Kind.NO_PATH if entry is None else Kind.PULL, cell, value, entry, neighbours, self.exact
        )

    def readers(self, cell: Cell) -> list[Cell]:
        cells = [offset.after(cell) for offset in opposite(self.offsets)]
        return [other for other in cells if other in self.board and not self.board.is_wall(other)]

    def choices(self) -> Array:
        """The graph of every cell's chosen neighbours; see `counting`."""
        recurrence = self.method.recurrence
        by_field = [
            neighbours_in(field, self.offsets, outside)
            for field, outside in zip(self.fields, recurrence.outside, strict=True)
        ]
        graph = np.zeros(self.board.shape, np.uint8)
        for bit, preferred in enumerate(
            recurrence.prefers(self.board.cells, list(zip(*by_field, strict=True)))
        ):
            graph |= preferred * np.uint8(1 << bit)
        graph *= self.has_path()
        graph[self.base] = 0
        return graph

    def with_exact_counts(self, progress: Progress = unwatched) -> GridTable:
        """This table with whole counts in place of residues, if it counts and is within the limit."""
        index = self.method.recurrence.count_field
        if index is None or self.board.cells.size > MOST_EXACT_CELLS:
            return self
        fields = list(self.fields)
        fields[index] = exact_counts(self.choices(), self.offsets, self.base, progress)
        return replace(self, fields=fields, exact=True)


def offsets_of(board: Board, method: TableMethod) -> tuple[Move, ...]:
    return opposite(board.problem.moves) if method.forward else board.problem.moves
