"""Each built-in problem's Spec."""

import re

from visualizer.base.messages import InputError, msg
from visualizer.judge.spec import Spec
from visualizer.judge.specs import dungeon, max_score, min_path_sum, sugoroku, unique_paths
from visualizer.judge.specs.grid.spec import default_spec
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.subject import Problem

SPECS: dict[Problem, Spec] = {
    dungeon.SPEC.problem: dungeon.SPEC,
    max_score.SPEC.problem: max_score.SPEC,
    min_path_sum.SPEC.problem: min_path_sum.SPEC,
    unique_paths.SPEC.problem: unique_paths.SPEC,
    sugoroku.SPEC.problem: sugoroku.SPEC,
}


def spec_of(problem: Problem) -> Spec:
    """Returns the problem's own Spec, or for a grid problem that has none, one made from its declaration."""
    if problem in SPECS:
        return SPECS[problem]
    if isinstance(problem, GridProblem):
        return default_spec(problem)
    raise InputError(msg("The judge’s limits for {problem} are not known.", problem=problem.name))


def problem_solved_by(source: str) -> Problem | None:
    """Returns the one problem whose telltales are in the source, whatever its case and underscores."""
    joined = source.replace("_", "")
    found = [
        problem
        for problem, spec in SPECS.items()
        if any(re.search(sign, joined, re.IGNORECASE) for sign in spec.telltales)
    ]
    return found[0] if len(found) == 1 else None
