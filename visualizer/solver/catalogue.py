"""Every problem, by name."""

from collections.abc import Callable

from visualizer.base.messages import InputError, msg
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.solver.grid.max_score import MAX_SCORE
from visualizer.solver.grid.min_path_sum import MIN_PATH_SUM
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.grid.unique_paths import UNIQUE_PATHS
from visualizer.solver.program.program import PROGRAM
from visualizer.solver.subject import Problem
from visualizer.solver.sugoroku.game import SUGOROKU

GRID_PROBLEMS = (DUNGEON, MAX_SCORE, MIN_PATH_SUM, UNIQUE_PATHS)
_ALL: tuple[Problem, ...] = (*GRID_PROBLEMS, SUGOROKU)
PROBLEMS = {problem.name: problem for problem in _ALL}  # those that `solve` takes
WITH_A_TAB: dict[str, Problem] = PROBLEMS | {PROGRAM.name: PROGRAM}


def problem_named(name: str) -> Problem:
    if name not in PROBLEMS:
        raise InputError(
            msg("There is no problem “{name}”. Choose from: {names}.", name=name, names=", ".join(PROBLEMS))
        )
    return PROBLEMS[name]


def grid_problem_that(fits: Callable[[GridProblem], bool], expected: Problem | None = None) -> GridProblem:
    """The expected problem if it fits, or else the first that does."""
    return next(filter(fits, sorted(GRID_PROBLEMS, key=lambda problem: problem is not expected)))
