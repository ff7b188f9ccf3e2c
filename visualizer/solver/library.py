"""The solver as a library: plain values in, plain values out."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from visualizer.base.messages import InputError, msg
from visualizer.solver.catalogue import GRID_PROBLEMS, problem_named
from visualizer.solver.grid.paths import PathCounts
from visualizer.solver.grid.problem import Path
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import GridTable
from visualizer.solver.sugoroku import answer
from visualizer.solver.sugoroku.game import SUGOROKU, Game
from visualizer.solver.trace import Array

TableRow: TypeAlias = list[int | list[int] | None]


def table_rows(table: GridTable, filled: Array | None = None) -> Iterator[TableRow]:
    """A number or a pair for each cell; None for a wall, a cell with no path, or one that is not filled."""
    fields = table.fields[: table.method.recurrence.shown]
    present = table.has_path() if filled is None else table.has_path() & filled
    for index, row_present in enumerate(present):
        values = fields[0][index] if len(fields) == 1 else np.column_stack([field[index] for field in fields])
        row: TableRow = values.tolist()
        for column in np.flatnonzero(~row_present).tolist():
            row[column] = None
        yield row


class GridResult:
    """A solved grid. Whatever is slower than the table is worked out when first asked for."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution

    @cached_property
    def answer(self) -> str:
        """The line that a judge expects."""
        counts_paths = self._solution.board.problem.answer is None
        return self._solution.answer(self._counts if counts_paths else None)

    @property
    def path_count(self) -> int:
        """The exact number of optimal paths; for the dungeon, of the table's routes."""
        return self._counts.total

    def path(self, number: int = 1) -> Path | None:
        """Optimal path `number` as (row, column) pairs from start to goal; None if there is no path."""
        return self._solution.paths.first if number == 1 else self._counts.path(number)

    def table(self) -> list[TableRow] | None:
        """The finished table; None for a method that has none."""
        return None if self._solution.table is None else list(table_rows(self._solution.table))

    @cached_property
    def _counts(self) -> PathCounts:
        return self._solution.paths.count()


class SugorokuResult:
    """The first player's chance, in each of its forms."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def residue(self) -> int:
        """Modulo 998,244,353, as the judge expects it."""
        return answer.residue(self._game)

    @cached_property
    def fraction(self) -> Fraction | None:
        """None past N = 2,000."""
        return answer.fraction(self._game)

    @property
    def probability(self) -> float:
        return self._rounds.probability

    @property
    def first_wins_in_round(self) -> list[float]:
        return [*map(float, self._rounds.first)]

    @property
    def second_wins_in_round(self) -> list[float]:
        return [*map(float, self._rounds.second)]

    @cached_property
    def _rounds(self) -> answer.Rounds:
        return answer.rounds(self._game)


def solve_grid(problem: str, rows: ArrayLike | Sequence[str], method: str | None = None) -> GridResult:
    """Solve rows of integers or, for max-score, row strings. Bad input raises `InputError`."""
    named = problem_named(problem)
    grid = next((one for one in GRID_PROBLEMS if one is named), None)
    if grid is None:
        raise InputError(msg("{problem} is not a grid problem.", problem=problem))
    return GridResult(Solution.of(grid.case_of(rows), method))


def solve_sugoroku(n: int, a: int, b: int, p: int, q: int) -> SugorokuResult:
    """Solve a race to square n, from squares a and b, with dice of p and q faces."""
    return SugorokuResult(SUGOROKU.case_of([n, a, b, p, q]))
