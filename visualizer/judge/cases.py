"""Runs a program's own cases, and marks each right or wrong."""

import re
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from visualizer.base.messages import InputError, Words
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.judge.comparing import Comparison
from visualizer.judge.leftovers import leftover_state
from visualizer.judge.memo_keys import with_memo_checked
from visualizer.languages.constants import numbers_in, possible_infinities
from visualizer.languages.early import Viewer
from visualizer.languages.running import TIME_LIMIT, entry_name, record
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording


class CaseResult(NamedTuple):
    mark: Literal["right", "wrong", "unchecked", "failed", "not-run"]
    answer: str | None = None
    cause: Words = ""  # of a failure


class CasesRun(NamedTuple):
    results: Sequence[CaseResult]
    played: int  # the case that the recording is of
    recording: Recording


def run_cases(
    program: Program,
    progress: Progress = unwatched,
    *,
    time_limit: float = TIME_LIMIT,
    stop: threading.Event | None = None,
    left_out: Collection[int] = (),
    viewer: Viewer | None = None,
) -> CasesRun:
    """Runs each case in a process of its own, the chosen one first. The first that goes wrong is played.

    Raises InputError if the chosen case cannot be run. Once a case has met a limit, the rest are not run.
    One that is `left_out` is run only if it is the chosen one. A `viewer` sees the first steps of that.
    """
    count = len(program.cases)
    results = [CaseResult("not-run")] * count
    first_part = portion(progress, 0, count + (count > 1))
    recording = record(program, first_part, time_limit=time_limit, stop=stop, viewer=viewer)
    results[played := program.chosen] = result_of(program, recording)
    skipped = {played, *left_out}
    others = [at for at, case in enumerate(program.cases) if at not in skipped and case.input.strip()]
    latest = recording
    for done, index in enumerate(others, 1):
        if _was_cut_short(latest):
            break
        case = program.choosing(index)
        try:
            latest = record(case, portion(progress, done, count + 1), time_limit=time_limit, stop=stop)
        except InputError as error:
            results[index] = CaseResult("failed", cause=error.message)
            continue
        results[index] = result_of(case, latest)
        if _went_wrong(results[index]) and not _went_wrong(results[played]):
            played, recording = index, latest
    if not _was_cut_short(latest):
        recording = examined(
            program.choosing(played),
            recording,
            lambda _: progress(count / (count + (count > 1))),
            time_limit=time_limit,
            stop=stop,
        )
    if others and not _was_cut_short(latest):
        answers = {index: one.answer for index, one in enumerate(results) if one.answer is not None}
        last_part = portion(progress, count, count + 1)
        if warning := leftover_state(program, answers, last_part, time_limit=time_limit, stop=stop):
            recording = recording.warned(warning)
    return CasesRun(results, played, recording)


def examined(
    program: Program,
    recording: Recording,
    progress: Progress = unwatched,
    *,
    time_limit: float = TIME_LIMIT,
    stop: threading.Event | None = None,
) -> Recording:
    """Adds the warnings that the log alone cannot give. A case that is known to be right gets none."""
    if result_of(program, recording).mark == "right":
        return recording
    if recording.answer and re.search(r"\d{5}|\de\+?\d|(?i:inf)", recording.answer):
        warning = recording.infinity(possible_infinities(program.source), numbers_in(program.input))
        recording = recording.warned(warning) if warning else recording
    return with_memo_checked(program, recording, progress, time_limit=time_limit, stop=stop)


def result_of(program: Program, recording: Recording) -> CaseResult:
    """Marks a run on the chosen case."""
    error, answer, expected = recording.error, recording.answer or "", (program.expected or "").strip()
    if error:
        return CaseResult("not-run" if error.kind == "stopped" else "failed", cause=error.message)
    comparison, is_printed = Comparison.of(program.page_with_cases), True
    if not expected:
        return CaseResult("unchecked", answer)
    with suppress(InputError):  # Macros may hide `main` from all but the compiler.
        is_printed = entry_name(program) is None
    if not comparison.agrees(answer, expected, is_printed):
        return CaseResult("wrong", answer)
    # Where several answers are allowed, one that is not the page's may be right or wrong.
    is_known = not comparison.several_answers or Comparison().agrees(answer, expected, is_printed)
    return CaseResult("right" if is_known else "unchecked", answer)


def _went_wrong(result: CaseResult) -> bool:
    return result.mark in ("wrong", "failed")


def _was_cut_short(recording: Recording) -> bool:
    return recording.error is not None and recording.error.kind != "exception"
