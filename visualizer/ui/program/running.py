"""Runs the cases in Your Code and records one, with a Stop that keeps the steps so far."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.solver.program.page import Example
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording
from visualizer.ui.parts.runner import CodeRunner, Refusal
from visualizer.ui.program.planning import prospect_of

if TYPE_CHECKING:
    from visualizer.diagnosis.solution_check.verdicts import Diagnosis
    from visualizer.judge.cases import CaseResult
    from visualizer.judge.model import Verdict
    from visualizer.languages.early import Viewer


class ProgramRun(NamedTuple):
    program: Program  # Its chosen case is the one that was recorded.
    recording: Recording
    results: "Mapping[Example, CaseResult] | None" = None
    earlier: Recording | None = None  # of the run before, if that had the same input
    failure: "tuple[Verdict, Diagnosis] | None" = None  # if Check found its input

    def has_the_code_of(self, program: Program) -> bool:
        return replace(self.program.bare, input=program.input) == program.bare

    def result_of(self, program: Program, case: Example) -> "CaseResult | None":
        """None once the code, the case or the way to compare answers has changed."""
        holds = (
            self.has_the_code_of(program) and self.program.with_rules([]).page == program.with_rules([]).page
        )
        return self.results.get(case) if self.results and holds else None


def _earlier(last: ProgramRun | None, program: Program) -> Recording | None:
    return last.recording if last and last.program.input == program.input else None


def _run_all(
    program: Program,
    last: ProgramRun | None,
    stop: threading.Event,
    progress: Progress,
    viewer: "Viewer | None",
) -> ProgramRun:
    from visualizer.judge.cases import run_cases  # Late, so that the tab opens sooner.

    left_out = prospect_of(program, None).left_out if len(program.cases) > 1 else {}
    results, played, recording = run_cases(program, progress, stop=stop, left_out=left_out, viewer=viewer)
    program = program.choosing(played)
    return ProgramRun(
        program, recording, dict(zip(program.cases, results, strict=True)), _earlier(last, program)
    )


def run_one(
    program: Program,
    last: ProgramRun | None,
    stop: threading.Event,
    progress: Progress,
    viewer: "Viewer | None" = None,
) -> ProgramRun:
    from visualizer.judge.cases import examined
    from visualizer.languages.running import record

    results = last.results if last and last.has_the_code_of(program) else None
    recording = record(program, progress, stop=stop, viewer=viewer)
    return ProgramRun(program, examined(program, recording, lambda _: progress(1), stop=stop), results)


class ProgramRunner(CodeRunner[Program, ProgramRun]):
    advanced = Signal()  # `so_far` has more steps, or has been dropped with its run.
    _offered = Signal(object, object)  # from a worker: a run's `_stop`, and its first steps
    _stop: threading.Event  # of the latest run
    _compiling = False

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.so_far: ProgramRun | None = None  # the first steps of the one that is under way
        self._offered.connect(self._take_first_steps, Qt.ConnectionType.QueuedConnection)

    @property
    def status(self) -> Words:
        if not self.busy:
            return ""
        return (
            msg("Stopping…") if self.stopping else msg("Compiling…") if self._compiling else msg("Running…")
        )

    @property
    def stopping(self) -> bool:
        return self.busy and self._stop.is_set()

    def start(self, program: Program, *, every_case: bool, early: bool) -> None:
        """With `early`, a long run gives its first steps meanwhile."""
        self._drop_first_steps()
        stop = self._stop = threading.Event()
        self.refusal, self._compiling = None, program.is_compiled
        run = partial(_run_all if every_case else run_one, program, self.outcome, stop)
        earlier = _earlier(self.outcome, program) if every_case else None

        def offer(recording: Recording) -> None:
            self._offered.emit(stop, ProgramRun(program, recording, earlier=earlier))

        def report(progress: Progress, fraction: float) -> None:
            progress(fraction)
            if fraction:
                self._begin(stop)

        self._start(program, lambda progress: run(partial(report, progress), offer if early else None))

    def adopt(self, run: ProgramRun) -> None:
        """A run that Check made. What is known of the other cases stays."""
        last, self.refusal = self.outcome, None
        self.outcome = (
            run._replace(results=last.results) if last and last.has_the_code_of(run.program) else run
        )

    def _begin(self, run: threading.Event) -> None:
        """On the worker's thread, from which the signal is queued."""
        if self._compiling and run is self._stop:
            self._compiling = False
            self.changed.emit()

    def _take_first_steps(self, run: threading.Event, so_far: ProgramRun) -> None:
        if self.busy and run is self._stop:
            self.so_far = so_far
            self.advanced.emit()

    def _drop_first_steps(self) -> None:
        if self.so_far:
            self.so_far = None
            self.advanced.emit()

    def cancel(self) -> None:
        super().cancel()
        self._drop_first_steps()

    def stop(self) -> None:
        """The steps so far are kept. Asked twice, it does not wait for them."""
        if self.busy and not self.stopping:
            self._stop.set()
            self.changed.emit()
        else:
            self.cancel()

    def forget(self) -> None:
        self.outcome = self.refusal = None
        self.cancel()

    def _end(self, outcome: ProgramRun | None, refusal: Refusal[Program] | None) -> None:
        """After a refusal, the earlier run stays."""
        if refusal:
            self._drop_first_steps()
        self.so_far = None
        super()._end(outcome or self.outcome, refusal)
