"""Checks the program in Your Code, and records it on the failing input."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.judge.model import TIME_LIMIT, Tried, Verdict
from visualizer.solver.program.page import Example
from visualizer.solver.program.program import Program
from visualizer.teaching.program.gallery import GalleryEntry
from visualizer.tracing.model import Recording
from visualizer.ui.parts.runner import CodeRunner
from visualizer.ui.program.planning import prospect_of
from visualizer.ui.program.running import ProgramRun

if TYPE_CHECKING:
    from visualizer.diagnosis.solution_check.verdicts import Diagnosis
    from visualizer.judge.cases import CaseResult

_JUDGING, _DIAGNOSING = 0.85, 0.1  # shares of the progress
_LONGEST_PLAYED = 20_000  # characters of a failing input that is recorded unasked


class CheckOutcome(NamedTuple):
    program: Program
    verdict: Verdict
    diagnosis: "Diagnosis | None" = None  # of a failure
    run: ProgramRun | None = None  # on the failing input
    mended: bool = False  # It now gets the last failing input right.
    table: str | None = None  # the one to show, if the run has no main table

    @property
    def failing_cases(self) -> list[Example]:
        """The last is the one that fails. If it fails only after another, that comes first."""
        failure = self.verdict.failure
        if failure is None:
            return []
        earlier = [Example(failure.after_text)] if failure.after_text else []
        return [*earlier, Example(failure.text, failure.expected or None)]

    def result_of(self, program: Program, case: Example) -> "CaseResult | None":
        """The mark of the failing case, for as long as the verdict holds."""
        from visualizer.judge.cases import CaseResult

        failure = self.verdict.failure
        if failure is None or case != self.failing_cases[-1] or not self.is_about(program):
            return None
        mark: Literal["wrong", "failed"] = "wrong" if self.verdict.name == "wrong" else "failed"
        return CaseResult(mark, failure.response.got, failure.response.cause)

    def is_about(self, program: Program) -> bool:
        """Cases come and go without outdating a verdict."""
        return self.program.with_cases([]) == program.with_cases([])


def _barely_filled(recording: Recording) -> str | None:
    """A shrunk input may reach only the base cases, which are too little to tell a main table by."""
    written = (name for name in recording.tables if len(recording.table(name, False)))
    return None if recording.main else next(written, None)


class Checker(CodeRunner[Program, CheckOutcome]):
    tried: Tried = ()  # so far; the worker sets it
    compiles = False
    _failed_on: str | None = None

    def start(self, program: Program, opened: GalleryEntry | None) -> None:
        self.tried, self.refusal, self.compiles = (), None, program.is_compiled
        self._start(program, partial(self._check, program, opened))

    def forget(self) -> None:
        self.outcome = self.refusal = self._failed_on = None
        self.cancel()

    def _check(self, program: Program, opened: GalleryEntry | None, progress: Progress) -> CheckOutcome:
        from visualizer.diagnosis.solution_check.verdicts import (
            diagnose,  # Late, so that the tab opens sooner.
        )
        from visualizer.judge.cases import examined
        from visualizer.judge.checking import checked
        from visualizer.languages.running import record

        judged = prospect_of(program, opened).program
        verdict = checked(judged, progress=lambda part: progress(_JUDGING * part), tell=self._note)
        if (failure := verdict.failure) is None:
            mended = any(case.input == self._failed_on for case in judged.cases)
            return CheckOutcome(program, verdict, mended=mended)
        diagnosis = diagnose(verdict, lambda part: progress(_JUDGING + _DIAGNOSING * part))
        run = None
        if verdict.program and verdict.name != "slow" and len(failure.text) <= _LONGEST_PLAYED:
            with suppress(InputError):  # The judge can call some programs that the recorder cannot.
                recording = record(
                    verdict.program.on(failure.case), lambda _: progress(1), time_limit=TIME_LIMIT
                )
                failing = replace(program, input=failure.text, expected=failure.expected or None)
                recording = examined(failing, recording, lambda _: progress(1))
                run = ProgramRun(failing, recording, failure=(verdict, diagnosis))
        return CheckOutcome(
            program, verdict, diagnosis, run, table=_barely_filled(run.recording) if run else None
        )

    def _note(self, tried: Tried) -> None:
        self.tried = tried

    def _finish(self, outcome: CheckOutcome) -> None:
        failure = outcome.verdict.failure
        self._failed_on = failure.text if failure else None
        super()._finish(outcome)
