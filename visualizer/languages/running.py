"""Runs a submission on cases. Each language has a module of its own name."""

from contextlib import AbstractContextManager
from importlib import import_module

from visualizer.base.progress import Progress, unwatched
from visualizer.judge.model import TIME_LIMIT, Runner, Submission
from visualizer.solver.subject import Problem


def ready(
    problem: Problem, submission: Submission, time_limit: float = TIME_LIMIT, progress: Progress = unwatched
) -> AbstractContextManager[Runner]:
    """Raises InputError if it cannot be run. Leaving the `with` ends every process that it started."""
    module = {"python": "python.plain", "cpp": "cpp.build", "java": "java.build"}[submission.language]
    language = import_module(f"{__package__}.{module}")
    runner: AbstractContextManager[Runner] = language.ready(problem, submission, time_limit, progress)
    return runner
