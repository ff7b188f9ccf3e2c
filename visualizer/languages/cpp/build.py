"""Builds C++ with resources/judge/harness.cpp, under the conditions of the judge that it is written for."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from visualizer.base.messages import msg
from visualizer.base.progress import Progress
from visualizer.languages.compiled import Built, executable_of, tool
from visualizer.languages.cpp.addresses import AddressLines
from visualizer.languages.cpp.compilers import PROGRAM, Compiler, Complaint, Recipe, compilers
from visualizer.languages.cpp.units import CppProgram, Layout, readings
from visualizer.languages.harness import Executable
from visualizer.languages.model import Signature, Submission
from visualizer.languages.outline import entry_of, misfit
from visualizer.languages.source import cleaned
from visualizer.process.limited import scratch

_CHECKS = (
    "-fsanitize=return,signed-integer-overflow,integer-divide-by-zero",
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"),
)
# The harness catches the signals and finds the lines. A judge does not mind a leak.
_ENVIRONMENT = {
    "ASAN_OPTIONS": "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
    "use_sigaltstack=0:detect_stack_use_after_return=0:quarantine_size_mb=64:malloc_context_size=0:"
    "verify_asan_link_order=0"
}
_UNWATCHED = msg(
    "AddressSanitizer is missing or cannot run on this computer, so a use of memory outside an array may "
    "have gone unnoticed."
)


@contextmanager
def build(
    submission: Submission, signature: Signature, time_limit: float, progress: Progress
) -> Iterator[Executable]:
    text, wanted = cleaned(submission.source), submission.function
    installed = compilers(progress)
    first = next(installed)
    programs = readings(text, first, progress)
    layouts = [layout for program in programs for layout in _layouts(program, signature, wanted)]
    with scratch() as folder:
        complaints = []
        # Clang, which LeetCode uses, takes more than GCC does.
        for compiler, layout in ((one, layout) for one in chain([first], installed) for layout in layouts):
            try:
                built = _Build(compiler, layout, signature, folder).checked(progress)
                break
            except Complaint as complaint:
                complaints.append(str(complaint))
        else:
            raise programs[-1].error(first, complaints[0], layouts[0].entry)
        if layout.entry is None:
            raise misfit(layout.program.outline, signature, wanted)
        as_run = submission._replace(source=text)
        with executable_of(built, as_run, layout.entry, signature, time_limit) as ready:
            yield ready


def placed_in(folder: Path, program: Path) -> Built:
    """Copies a program from the cache to the folder that it is to run in."""
    folder.mkdir(exist_ok=True)
    shutil.copy(program, folder / PROGRAM)
    return Built([str(folder / PROGRAM)], folder, AddressLines(folder).at, _ENVIRONMENT)


def _layouts(program: CppProgram, signature: Signature, wanted: str | None) -> Iterator[Layout]:
    entry, main = entry_of(program.outline, signature, wanted), program.outline.main
    yield from program.layouts(entry)
    # A function outside `Solution` may take what only its own main can give, such as `int grid[][100]`.
    if entry and main and not entry.is_main and not wanted and "Solution" not in entry.scopes:
        yield Layout(program, main)


class _Build:
    """One layout, built to find faults and, if it then meets a limit, again to be fast."""

    def __init__(self, compiler: Compiler, layout: Layout, signature: Signature, folder: Path) -> None:
        arguments = layout.entry.arguments(signature) if layout.entry and layout.is_function else []
        self._unit = layout.plain([one.like for one in arguments])
        self._compiler, self._is_function, self._folder = compiler, layout.is_function, folder
        self._watches_memory = sys.platform != "win32"
        self._optimised: list[Built | None] = []  # once it has been asked for
        self._checks = [*_CHECKS]
        if layout.is_function:  # LeetCode stops at an index outside its row. A contest's judge does not.
            self._checks.append("-fsanitize=array-bounds" if compiler.is_clang else "-fsanitize=bounds")

    def checked(self, progress: Progress) -> Built:
        """Returns the program, or raises Complaint."""
        # More optimising would drop endless loops, turn endless recursion into one, and blur the lines.
        flags = ["-O0" if self._compiler.is_clang else "-Og", *self._checks]
        built = self._built("checked", flags, self._watches_memory, progress)
        if built is None:
            self._watches_memory = False
            built = self._built("checked", flags, False, progress)
        assert built is not None
        return built._replace(optimised=self.optimised, caveat="" if self._watches_memory else _UNWATCHED)

    def optimised(self, progress: Progress) -> Built | None:
        """Builds it as the judge does: LeetCode keeps its checks, and AtCoder has none."""
        if not self._optimised:
            flags = ["-O2", "-fno-finite-loops", "-fno-optimize-sibling-calls"]
            flags += self._checks if self._is_function else ["-fwrapv"]
            built = None
            with suppress(Complaint):
                built = self._built("fast", flags, self._is_function and self._watches_memory, progress)
            self._optimised.append(built)
        return self._optimised[0]

    def _built(self, name: str, flags: list[str], watches: bool, progress: Progress) -> Built | None:
        """Returns the program, or None if the trouble may be AddressSanitizer's. It may raise Complaint."""
        recipe = Recipe(*self._unit, tuple(flags), watches, precompiles=name == "checked")
        try:
            built = placed_in(self._folder / name, self._compiler.program(recipe, progress))
        except Complaint as complaint:
            if watches and re.search("sanitize=address|asan", str(complaint)):
                return None
            raise
        # It cannot start where the address space is limited. In this role none of their code runs.
        trial = {**_ENVIRONMENT, "DPV_ROLE": "trial"}
        return None if watches and tool(built.command, built.folder, progress, trial).status else built
