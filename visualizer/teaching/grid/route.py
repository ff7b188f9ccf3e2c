"""A route that somebody walks, and how it compares with the best."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.base.numbers import cell_name, number
from visualizer.solver.grid.paths import OptimalPaths, follow
from visualizer.solver.grid.problem import Board, Move, Path
from visualizer.solver.trace import Cell
from visualizer.teaching.grid.catalogue import coaching_of, text_of
from visualizer.teaching.phrases import DIRECTIONS


@dataclass(frozen=True, eq=False)
class Route:
    """`paths` are a right method's, so their graph leads on from any cell in the best way."""

    paths: OptimalPaths
    cells: Path

    @classmethod
    def begun(cls, paths: OptimalPaths) -> Route:
        return cls(paths, [paths.board.start])

    @property
    def board(self) -> Board:
        return self.paths.board

    @property
    def open_moves(self) -> list[Move]:
        here, board = self.cells[-1], self.board
        return [
            move for move in board.problem.moves if self._is_free(here) and self._is_free(move.after(here))
        ]

    @property
    def ended(self) -> bool:
        return not self.open_moves

    @property
    def arrived(self) -> bool:
        return self._arrives(self.cells)

    def moved(self, move: Move, times: int = 1) -> Route:
        if move not in self.board.problem.moves:
            raise InputError(msg("That is not one of this problem's moves."))
        cells = [*self.cells]
        for _ in range(times):
            here, there = cells[-1], move.after(cells[-1])
            if there not in self.board:
                raise InputError(msg("That move leaves the grid."))
            if self.board.is_wall(here) or self.board.is_wall(there):
                raise InputError(msg("A wall is in the way."))
            cells.append(there)
        return replace(self, cells=cells)

    def taken_back(self) -> Route:
        return replace(self, cells=self.cells[:-1] or self.cells)

    def led_to(self, cell: Cell) -> Route:
        """Back to a cell of the route, or on in a straight line."""
        if cell in self.cells:
            return replace(self, cells=self.cells[: self.cells.index(cell) + 1])
        rows, columns = Move.between(self.cells[-1], cell)
        length = max(abs(rows), abs(columns))
        move = Move(rows // length, columns // length)
        if rows % length or columns % length or move not in self.board.problem.moves:
            raise InputError(msg("No straight line of moves leads to {cell}.", cell=cell_name(cell)))
        return self.moved(move, length)

    @cached_property
    def slip(self) -> int | None:
        """The index of the cell from which the first move was made that gave the optimum away."""
        if self.paths.first is None:
            return None
        best, indices = self._outcome(self.paths.first), range(len(self.cells))
        # What is lost stays lost, so the first loss can be found by halving.
        lost = bisect_left(indices, True, key=lambda index: self._outcome(self._best_from(index)) != best)
        return lost - 1 if lost in indices else None

    @cached_property
    def best(self) -> Path | None:
        """An optimal path that keeps to this route for as long as any does."""
        if self.paths.first is None:
            return None
        return self._best_from(len(self.cells) - 1 if self.slip is None else self.slip)

    def worth(self, path: Path) -> Message | None:
        problem = self.board.problem
        phrase = coaching_of(problem).worth
        return phrase(problem.worth(self.board.along(path))) if phrase and problem.worth else None

    def so_far(self) -> Message:
        """The figure by which the route is judged, or the number of moves where all routes are as good."""
        running, worth = text_of(self.board.problem).running, self.board.problem.worth
        if running is None or worth is None:
            return msg("Move {move:,}", move=len(self.cells) - 1)
        value = number(worth(self.board.along(self.cells)))
        return msg("{name}: {value}", name=running.worth_name or running.name, value=value)

    def standing(self) -> Words:
        """What can be said without giving the answer away."""
        worth = self.worth(self.cells)
        if self.arrived:
            return msg("Your route {worth}.", worth=worth) if worth else msg("Your route reaches the goal.")
        if self.ended:
            return msg("You are stuck: no move leads on from here.")
        return msg("So far your route {worth}.", worth=worth) if worth else msg("Find a way to the goal.")

    def verdict(self) -> Words:
        if self.best is None:
            return msg("No route at all leads from the start to the goal.")
        worth = self.worth(self.best)
        if self.slip is None:
            return msg("No route does better.") if worth else msg("Here any route that arrives counts.")
        here, taken, better = self.cells[self.slip], self.cells[self.slip + 1], self.best[self.slip + 1]
        facts = {"move": self.slip + 1, "cell": cell_name(here), "way": _way(here, taken)}
        return (
            msg("The best route {worth}.", worth=worth) if worth else "",
            msg("Move {move} gave up the best result: at {cell} you went {way}.", **facts)
            if worth
            else msg("Move {move} lost the way to the goal: at {cell} you went {way}.", **facts),
            msg("Going {way} would have kept it.", way=_way(here, better)),
        )

    def _is_free(self, cell: Cell) -> bool:
        return cell in self.board and not self.board.is_wall(cell)

    def _arrives(self, path: Path) -> bool:
        return path[-1] == self.board.goal and self._is_free(path[-1])

    def _best_from(self, index: int) -> Path:
        return [*self.cells[:index], *follow(self.paths.graph, self.board.problem.moves, self.cells[index])]

    def _outcome(self, path: Path) -> int | None:
        worth = self.board.problem.worth
        if not self._arrives(path):
            return None
        return worth(self.board.along(path)) if worth else 0


def _way(here: Cell, there: Cell) -> Message:
    return DIRECTIONS[Move.between(here, there)]
