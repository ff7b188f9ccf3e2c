"""A grid solved by one method. The table comes first; everything slower is a call of its own."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from visualizer.base.digits import digits
from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.solver.grid.orders import ORDERS, RECURSIVE, SweepTrace, WalkTrace
from visualizer.solver.grid.paths import OptimalPaths, PathCounts, follow
from visualizer.solver.grid.problem import Board, GridProblem, Method, Path, TableMethod, WalkMethod
from visualizer.solver.grid.recursion import RecursionTrace
from visualizer.solver.grid.table import GridTable, answer_entry
from visualizer.solver.subject import method_of
from visualizer.solver.trace import Array

GridTrace: TypeAlias = SweepTrace | RecursionTrace | WalkTrace


class Surviving(NamedTuple):
    paths: int | None  # None past the limit


def order_of(method: Method, name: str | None) -> str | None:
    """The name of an order, or of the default; None for a method that has no table."""
    if isinstance(method, WalkMethod):
        if name is not None:
            raise InputError(msg("The {method} method has no table, so it has no order.", method=method.name))
        return None
    if name not in (None, *ORDERS):
        raise InputError(
            msg("There is no order “{name}”. Choose from: {names}.", name=name, names=", ".join(ORDERS))
        )
    return name or ORDERS[0]


def order_in_use(problem: GridProblem, method: str, wanted: str | None) -> str | None:
    return None if isinstance(problem.methods[method], WalkMethod) else wanted or ORDERS[0]


def answer_alone(board: Board, method: str | None = None) -> str:
    """As `Solution.answer`, and sooner where that needs no path."""
    chosen = board.problem.methods[method_of(board.problem, method)]
    if board.problem.answer and isinstance(chosen, TableMethod) and not chosen.wrong:
        return board.problem.answer(answer_entry(board, chosen))
    return Solution.of(board, method).answer()


@dataclass(frozen=True, eq=False)
class Solution:
    board: Board
    method: Method
    table: GridTable | None

    @classmethod
    def of(cls, board: Board, method: str | None = None, progress: Progress = unwatched) -> Solution:
        chosen = board.problem.methods[method_of(board.problem, method)]
        return cls(
            board,
            chosen,
            GridTable.fill(board, chosen, progress) if isinstance(chosen, TableMethod) else None,
        )

    def answer(self, counts: PathCounts | None = None) -> str:
        """The line that a judge expects. Where that is the number of paths, `counts` saves the work."""
        problem = self.board.problem
        if self.method.wrong:
            assert problem.worth is not None and self.paths.first is not None
            return str(problem.worth(self.board.along(self.paths.first)))
        if problem.answer is None:
            return digits((counts or self.paths.count()).total)
        assert self.table is not None
        return problem.answer(self.table.entry(self.table.answer_cell))

    @cached_property
    def paths(self) -> OptimalPaths:
        """The optimal paths, the same for every right method; or the one path of a wrong method."""
        if self.method.wrong:
            return OptimalPaths.only(self.board, self._picked_path())
        table = self.table
        if table is None or table.method.forward:
            right = (one for one in self.board.problem.methods.values() if not one.wrong)
            backward = next(one for one in right if isinstance(one, TableMethod) and not one.forward)
            table = GridTable.fill(self.board, backward)
        graph = table.choices()
        found = table.entry(self.board.start) is not None
        return OptimalPaths(
            self.board, graph, follow(graph, table.offsets, self.board.start) if found else None
        )

    @cached_property
    def choices(self) -> Array:
        """The graph of the table's chosen neighbours; see `counting`."""
        assert self.table is not None
        return self.table.choices()

    def trace(self, order: str | None = None, progress: Progress = unwatched) -> GridTrace:
        order = order_of(self.method, order)
        if self.table is None or order is None:
            return WalkTrace(self.board, self._picked_path())
        return RecursionTrace(self.table, progress) if order == RECURSIVE else SweepTrace(self.table, order)

    def survivors(self, progress: Progress = unwatched) -> Array | None:
        """A mask of the cells on any path that survives, for the problems where that differs from optimal."""
        find = self.board.problem.survivors
        if find is None or self.table is None or self.method.wrong:
            return None
        return find(self.board.cells, self.table.fields, progress)

    def surviving(self, progress: Progress = unwatched) -> Surviving | None:
        """How many paths survive on the answer, for the problems where that differs from optimal."""
        count = self.board.problem.surviving_paths
        if count is None or self.table is None or self.method.wrong:
            return None
        return Surviving(count(self.board.cells, self.table.fields, progress))

    def _picked_path(self) -> Path:
        if isinstance(self.method, WalkMethod):
            return self.method.walk(self.board.cells)
        assert self.table is not None
        path = follow(self.choices, self.table.offsets, self.table.answer_cell)
        return path[::-1] if self.method.forward else path
