"""Every language. A new one has a folder, an entry here, and signs in solver/program/recognising.py."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple

from visualizer.base.progress import Progress
from visualizer.languages.early import Viewer
from visualizer.languages.harness import Executable
from visualizer.languages.model import Branches, EntryCall, Heading, Lasting, Signature, Submission
from visualizer.process.limited import Limits
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import Language
from visualizer.tracing.model import Recording


class Toolchain(NamedTuple):
    # It is given the seconds for each case, and raises InputError if the program cannot be run.
    build: Callable[[Submission, Signature, float, Progress], AbstractContextManager[Executable]]
    record: Callable[[Program, Limits, threading.Event | None, Progress, Viewer | None], Recording]
    # These two only read the program. Each gives None for a whole program.
    entry_name: Callable[[Program], str | None]
    planned_call: Callable[[Program], EntryCall | None]
    headings: Callable[[Program], list[Heading]]
    branches: Callable[[str], Branches]
    lasting: Callable[[str], tuple[list[Lasting], str]]  # with the code of the functions
    # A copy of a source that prints LINE_MARKs. None if the harness prints them itself.
    with_line_marks: Callable[[str], str] | None = None


def toolchain(language: Language) -> Toolchain:
    """Imports it when it is first needed, so that no language makes another's Run start later."""
    return _LOADERS[language]()


def _python() -> Toolchain:
    from visualizer.languages.python import branches, lasting, plain, runner, task

    return Toolchain(
        plain.build,
        runner.record,
        task.entry_name,
        task.planned_call,
        task.headings,
        branches.branches_in,
        lasting.lasting_in,
    )


def _cpp() -> Toolchain:
    from visualizer.languages.compiled_run import readers
    from visualizer.languages.cpp import build, edits, runner, source
    from visualizer.languages.trees import branches_in, lasting_in

    return Toolchain(
        build.build,
        runner.record,
        *readers(runner.outline),
        partial(branches_in, source.parsed),
        partial(lasting_in, source.parsed),
        edits.with_line_marks,
    )


def _java() -> Toolchain:
    from visualizer.languages.compiled_run import readers
    from visualizer.languages.java import build, runner, source
    from visualizer.languages.trees import branches_in, lasting_in

    return Toolchain(
        build.build,
        runner.record,
        *readers(runner.outline),
        partial(branches_in, source.parsed),
        partial(lasting_in, source.parsed),
        source.with_line_marks,
    )


_LOADERS: dict[Language, Callable[[], Toolchain]] = {"python": _python, "cpp": _cpp, "java": _java}
