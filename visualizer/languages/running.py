"""Runs a program in any language, and says what a run would call."""

import threading

from visualizer.base.progress import Progress, unwatched
from visualizer.languages.early import Viewer
from visualizer.languages.following import Stopped, cut_short
from visualizer.languages.model import EntryCall
from visualizer.languages.registry import toolchain
from visualizer.process.limited import Limits, scratch
from visualizer.solver.program.program import Program
from visualizer.tracing.analysis import analysed
from visualizer.tracing.model import Outcome, Recording

TIME_LIMIT = 30


def record(
    program: Program,
    progress: Progress = unwatched,
    *,
    time_limit: float = TIME_LIMIT,
    stop: threading.Event | None = None,
    memory_limit: int = Limits().memory,
    viewer: Viewer | None = None,
) -> Recording:
    """Runs a program and returns its steps. Raises InputError if it cannot be run.

    Raising from `progress` abandons the run. Setting `stop` ends it, and keeps the steps so far.
    A `viewer` is given the first steps of a long run meanwhile.
    """
    limits = Limits(time_limit, memory_limit)
    try:
        return toolchain(program.language).record(program, limits, stop, progress, viewer)
    except Stopped:
        with scratch() as empty:
            return analysed(empty, Outcome(None, "", [], cut_short("stopped", limits, None)))


def entry_name(program: Program) -> str | None:
    """Returns the function that a run would call, or None for a whole program. Nothing is run or compiled.

    Raises InputError: where there is a choice, SeveralEntries, which lists the names.
    """
    return toolchain(program.language).entry_name(program)


def planned_call(program: Program) -> EntryCall | None:
    """As `entry_name`, with the arguments that the input gives."""
    return toolchain(program.language).planned_call(program)
