"""Builds C++ so that it records its steps, and runs it once."""

import re
import threading
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.languages.compiled import compile_error, first_error
from visualizer.languages.compiled_run import Job, Runnable, job_of, rewritten, run, unfollowed, until_stopped
from visualizer.languages.cpp.build import placed_in
from visualizer.languages.cpp.compilers import THEIRS, Compiler, Complaint, Recipe, compilers
from visualizer.languages.cpp.recorded import recorded
from visualizer.languages.cpp.units import CppProgram, Layout, readings
from visualizer.languages.early import Viewer
from visualizer.languages.outline import Outline
from visualizer.languages.source import cleaned
from visualizer.process.limited import Limits, scratch
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording

_FLAGS = (
    *("-O0", "-fwrapv", "-Wno-narrowing", "-fsanitize=return,integer-divide-by-zero"),
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"),
)
# What no other compiler would take either, and so is not worth the wait. `__names` may be a compiler's own.
_SLIP = re.compile(r"['‘](?!__)\w+['’] was not declared in this scope|expected .*['‘];['’] before")


def record(
    program: Program, limits: Limits, stop: threading.Event | None, progress: Progress, viewer: Viewer | None
) -> Recording:
    building = until_stopped(stop, progress)
    text, installed = cleaned(program.source), compilers(building)
    first = next(installed)
    programs = readings(text, first, building)
    try:
        job = job_of(program, programs[0].outline)
    except InputError:
        if programs[-1].tree.has_error:  # That may be the real cause, which the compiler words better.
            _refuse_errors(programs[-1], first, building)
        raise
    layouts = [layout for one in programs for layout in one.layouts(job.entry)]
    with scratch() as folder:
        runnable = _runnable(chain([first], installed), layouts, job, folder, building)
        return run(runnable, job, limits, stop, progress, viewer)


def outline(program: Program) -> Outline:
    """Without a compiler, so with its macros as they stand."""
    text = cleaned(program.source)
    return CppProgram(text, text).outline


def _refuse_errors(program: CppProgram, compiler: Compiler, progress: Progress) -> None:
    try:
        compiler.program(Recipe(*next(program.layouts(None)).plain([]), _FLAGS), progress)
    except Complaint as complaint:
        raise program.error(compiler, str(complaint), None) from None


def _runnable(
    installed: Iterable[Compiler], layouts: list[Layout], job: Job, folder: Path, progress: Progress
) -> Runnable:
    """Returns the first that compiles recorded, or else the first that compiles plain.

    g++ cannot capture a variable-length array in a lambda, and clang++ cannot initialise one. An error is
    always that of the plain text, which the user can read.
    """
    values = list(job.arguments.values())
    errors: list[InputError] = []
    fallback: tuple[Path, InputError] | None = None
    for compiler in installed:
        slips = 0
        for layout in layouts:
            try:
                program, facts = _with_recorder(compiler, layout, job, progress)
                return Runnable(placed_in(folder, program), facts)
            except InputError as error:
                obstacle = error
            try:
                plain = Recipe(*layout.plain(values), _FLAGS)
                fallback = fallback or (compiler.program(plain, progress), obstacle)
            except Complaint as complaint:
                errors.append(layout.program.error(compiler, str(complaint), layout.entry))
                slips += bool(_SLIP.match(first_error(str(complaint))))
        if slips == len(layouts):
            break
    if fallback is None:
        raise errors[0]
    return unfollowed(placed_in(folder, fallback[0]), fallback[1])


def _with_recorder(
    compiler: Compiler, layout: Layout, job: Job, progress: Progress
) -> tuple[Path, dict[str, Any]]:
    text, facts = rewritten(recorded, layout.expanded, job.entry)
    unit = layout.recorded(text, list(job.arguments.values()))
    try:
        return compiler.program(Recipe(*unit, _FLAGS, is_recorded=True), progress), facts
    except Complaint as complaint:
        raise compile_error(str(complaint), THEIRS, layout.program.text, None) from None
