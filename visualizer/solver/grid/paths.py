"""The optimal paths of a grid: counted, numbered and weighed without ever being listed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from visualizer.base.digits import digits
from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.solver.grid.counting import (
    MOST_EXACT_CELLS,
    exact_counts,
    exact_total,
    log_counts,
    opposite,
    turned_round,
)
from visualizer.solver.grid.problem import Board, Move, Path
from visualizer.solver.trace import Array, Cell

ONLY_THE_FIRST = msg("Past the limit of {cells:,} cells, only path 1 is shown.", cells=MOST_EXACT_CELLS)


def follow(graph: Array, offsets: Sequence[Move], cell: Cell) -> Path:
    """Take each cell's first edge until there is none."""
    path = [cell]
    while edges := graph.item(cell):
        cell = offsets[(edges & -edges).bit_length() - 1].after(cell)
        path.append(cell)
    return path


@dataclass(frozen=True, eq=False)
class OptimalPaths:
    """Every walk from the start along `graph` (see `counting`) is an optimal path."""

    board: Board
    graph: Array
    first: Path | None

    @classmethod
    def only(cls, board: Board, path: Path) -> OptimalPaths:
        graph = np.zeros(board.shape, np.uint8)
        for here, there in pairwise(path):
            graph[here] = 1 << board.problem.moves.index(Move.between(here, there))
        return cls(board, graph, path)

    def successors(self, cell: Cell) -> Iterator[Cell]:
        edges = self.graph.item(cell)
        return (move.after(cell) for bit, move in enumerate(self.board.problem.moves) if edges >> bit & 1)

    def count(self, progress: Progress = unwatched) -> PathCounts:
        board, moves = self.board, self.board.problem.moves
        if self.first is None:
            return PathCounts(self, 0)
        # Counting from the start is the cheap way round: cells on no optimal path stay 0.
        arrivals = turned_round(self.graph, moves)
        if board.cells.size > MOST_EXACT_CELLS:
            return PathCounts(self, exact_total(arrivals, opposite(moves), board.start, progress))
        from_start = exact_counts(arrivals, opposite(moves), board.start, portion(progress, 0, 2))
        to_goal = exact_counts(self.graph, moves, board.goal, portion(progress, 1, 2))
        return PathCounts(self, to_goal[board.start], from_start, to_goal)

    def shares(self, progress: Progress = unwatched) -> Shares | None:
        """None if there is no path."""
        if self.first is None:
            return None
        board, moves = self.board, self.board.problem.moves
        arrivals = turned_round(self.graph, moves)
        from_start = log_counts(arrivals, opposite(moves), board.start, portion(progress, 0, 2))
        to_goal = log_counts(self.graph, moves, board.goal, portion(progress, 1, 2))
        from_start -= to_goal[board.start]
        return Shares(from_start, to_goal)


@dataclass(frozen=True, eq=False)
class PathCounts:
    """The exact total and, for a grid within the limit, each cell's counts."""

    paths: OptimalPaths
    total: int
    from_start: Array | None = None
    to_goal: Array | None = None

    @property
    def numbered(self) -> int:
        """How many paths `path` can give."""
        return self.total if self.to_goal is not None else min(self.total, 1)

    def through(self, cell: Cell) -> int | None:
        """How many optimal paths pass through a cell; None past the limit."""
        if self.from_start is None or self.to_goal is None:
            return None if self.total else 0
        return int(self.from_start[cell] * self.to_goal[cell])

    def path(self, number: int) -> Path:
        """Path `number`, from 1, in dictionary order of the moves."""
        if self.paths.first is None:
            raise InputError(msg("There is no path to show."))
        if not 1 <= number <= self.total:
            raise InputError(msg("Paths are numbered from 1 to {total}.", total=digits(self.total)))
        if number == 1:
            return self.paths.first
        if self.to_goal is None:
            raise InputError(ONLY_THE_FIRST)
        path = [self.paths.board.start]
        while path[-1] != self.paths.board.goal:
            for cell in self.paths.successors(path[-1]):
                if number <= self.to_goal[cell]:
                    path.append(cell)
                    break
                number -= self.to_goal[cell]
        return path


@dataclass(frozen=True, eq=False)
class Shares:
    """What fraction of the optimal paths uses each cell and each move."""

    log_from_start: Array  # less the logarithm of the total
    log_to_goal: Array

    def log_of_cells(self) -> Array:
        """Minus infinity for a cell on no optimal path."""
        logarithms: Array = self.log_from_start + self.log_to_goal
        return logarithms

    def of_move(self, tail: Cell, head: Cell) -> float:
        """Of an optimal move, or of a cell if both ends are that cell."""
        return min(1.0, float(np.exp(self.log_from_start[tail] + self.log_to_goal[head])))
