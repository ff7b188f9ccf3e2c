"""A set of worksheets, of random grids or of one given grid: what is asked for, and the solutions."""

from dataclasses import dataclass
from pathlib import Path

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.export.catalogue import MOST_SHEETS
from visualizer.solver.grid.problem import Board, GridProblem
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.worthwhile import SIDES, worthwhile_grids
from visualizer.solver.subject import method_of

USUAL_SHAPE = 4, 4


def right_methods(problem: GridProblem) -> list[str]:
    return [name for name, method in problem.methods.items() if not method.wrong]


def fits_a_sheet(grid: Board) -> bool:
    return max(grid.shape) <= SIDES[-1]


def _fitting(grid: Board) -> Board:
    if not fits_a_sheet(grid):
        raise InputError(
            msg(
                "This grid is {rows:,} × {columns:,}, and a sheet has room for {most} × {most}.",
                rows=grid.shape[0],
                columns=grid.shape[1],
                most=SIDES[-1],
            )
        )
    return grid


def key_path(sheets: Path) -> Path:
    return sheets.with_name(f"{sheets.stem}-key{sheets.suffix}")


@dataclass(frozen=True)
class ClassSet:
    problem: GridProblem
    count: int = 1
    shape: tuple[int, int] = USUAL_SHAPE
    seed: int = 0
    method: str | None = None
    paper: str = "a4"
    title: str = ""
    language: str = "en"
    grid: Board | None = None  # for one sheet of it, in place of the random ones

    def solved(self, progress: Progress = unwatched) -> list[Solution]:
        """One for each sheet. Raises InputError if there can be no such set."""
        method = method_of(self.problem, self.method)
        if method not in right_methods(self.problem):
            raise InputError(
                msg(
                    "The {method} method is wrong on purpose, so it makes no key. Choose from: {names}.",
                    method=method,
                    names=", ".join(right_methods(self.problem)),
                )
            )
        if self.grid is not None:
            return [Solution.of(_fitting(self.grid), method)]
        if not 1 <= self.count <= MOST_SHEETS:
            raise InputError(msg("A set has from 1 to {most} sheets.", most=MOST_SHEETS))
        boards = worthwhile_grids(self.problem, self.shape, self.count, self.seed, portion(progress, 0, 2))
        solving = portion(progress, 1, 2)
        solutions = []
        for index, board in enumerate(boards):
            solving(index / self.count)
            solutions.append(Solution.of(board, method))
        return solutions
