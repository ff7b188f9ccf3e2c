"""Records the program in Your Code, with a Stop that keeps the steps so far."""

import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording
from visualizer.ui.parts.runner import CodeRunner, Refusal


class ProgramRun(NamedTuple):
    program: Program
    recording: Recording


def _record(
    program: Program, stop: threading.Event, began: Callable[[], None], progress: Progress
) -> ProgramRun:
    from visualizer.languages.running import record  # Late, so that the tab opens sooner.

    def report(fraction: float) -> None:
        progress(fraction)
        if fraction:
            began()

    return ProgramRun(program, record(program, report, stop=stop))


class ProgramRunner(CodeRunner[Program, ProgramRun]):
    _stop: threading.Event  # of the latest run
    _compiling = False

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

    def start(self, program: Program) -> None:
        self._stop, self.refusal = threading.Event(), None
        self._compiling = program.is_compiled
        self._start(program, partial(_record, program, self._stop, partial(self._begin, self._stop)))

    def _begin(self, run: threading.Event) -> None:
        """On the worker's thread, from which the signal is queued."""
        if self._compiling and run is self._stop:
            self._compiling = False
            self.changed.emit()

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
        super()._end(outcome or self.outcome, refusal)
