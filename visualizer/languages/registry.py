"""Every language. A new one has a folder, an entry here, and signs in recognising.py."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from visualizer.base.progress import Progress
from visualizer.languages.cpp import build as cpp_build
from visualizer.languages.cpp import edits as cpp_edits
from visualizer.languages.harness import Executable
from visualizer.languages.java import build as java_build
from visualizer.languages.java import source as java_source
from visualizer.languages.model import Language, Signature, Submission
from visualizer.languages.python import plain as python


class Toolchain(NamedTuple):
    # It is given the seconds for each case, and raises InputError if the program cannot be run.
    build: Callable[[Submission, Signature, float, Progress], AbstractContextManager[Executable]]
    # A copy of a source that prints LINE_MARKs. None if the harness prints them itself.
    with_line_marks: Callable[[str], str] | None = None


TOOLCHAINS: dict[Language, Toolchain] = {
    "python": Toolchain(python.build),
    "cpp": Toolchain(cpp_build.build, cpp_edits.with_line_marks),
    "java": Toolchain(java_build.build, java_source.with_line_marks),
}
