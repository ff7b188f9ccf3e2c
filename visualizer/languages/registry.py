"""Every language. A new one has a folder, an entry here, and signs in recognising.py."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple

from visualizer.base.progress import Progress
from visualizer.languages import compiled_run
from visualizer.languages.cpp import build as cpp_build
from visualizer.languages.cpp import edits as cpp_edits
from visualizer.languages.cpp import runner as cpp_runner
from visualizer.languages.harness import Executable
from visualizer.languages.java import build as java_build
from visualizer.languages.java import runner as java_runner
from visualizer.languages.java import source as java_source
from visualizer.languages.model import EntryCall, Signature, Submission
from visualizer.languages.outline import Outline
from visualizer.languages.python import plain as python
from visualizer.languages.python import runner as python_runner
from visualizer.languages.python import task as python_task
from visualizer.process.limited import Limits
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import Language
from visualizer.tracing.model import Recording


class Toolchain(NamedTuple):
    # It is given the seconds for each case, and raises InputError if the program cannot be run.
    build: Callable[[Submission, Signature, float, Progress], AbstractContextManager[Executable]]
    record: Callable[[Program, Limits, threading.Event | None, Progress], Recording]
    # These two only read the program. Each gives None for a whole program.
    entry_name: Callable[[Program], str | None]
    planned_call: Callable[[Program], EntryCall | None]
    # A copy of a source that prints LINE_MARKs. None if the harness prints them itself.
    with_line_marks: Callable[[str], str] | None = None


def _readers(
    outline: Callable[[Program], Outline],
) -> tuple[Callable[[Program], str | None], Callable[[Program], EntryCall | None]]:
    return partial(compiled_run.entry_name, outline), partial(compiled_run.planned_call, outline)


TOOLCHAINS: dict[Language, Toolchain] = {
    "python": Toolchain(python.build, python_runner.record, python_task.entry_name, python_task.planned_call),
    "cpp": Toolchain(
        cpp_build.build, cpp_runner.record, *_readers(cpp_runner.outline), cpp_edits.with_line_marks
    ),
    "java": Toolchain(
        java_build.build, java_runner.record, *_readers(java_runner.outline), java_source.with_line_marks
    ),
}
