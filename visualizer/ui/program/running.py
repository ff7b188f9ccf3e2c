"""Runs a program when asked, and keeps what came of it."""

import threading
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording
from visualizer.ui.parts.jobs import Lane


class Run(NamedTuple):
    program: Program
    recording: Recording


class Refusal(NamedTuple):
    """Why a program was not started."""

    program: Program
    error: Exception


def _record(program: Program, stop: threading.Event, progress: Progress) -> Recording:
    from visualizer.languages.python.runner import record  # Late, so that the tab opens sooner.

    return record(program, progress, stop=stop)


class Running(QObject):
    changed = Signal()  # It started, or was told to stop, or forgot.
    ended = Signal()  # with a new `run` or `refusal`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lane = Lane(self)
        self.run: Run | None = None
        self.refusal: Refusal | None = None
        self._stop: threading.Event | None = None

    @property
    def busy(self) -> bool:
        return self._stop is not None

    @property
    def stopping(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    def start(self, program: Program) -> None:
        self._stop, self.refusal = threading.Event(), None
        work = partial(_record, program, self._stop)
        self.lane.run(work, partial(self._finish, program), partial(self._refuse, program))
        self.changed.emit()

    def stop(self) -> None:
        """The steps so far are kept. Asked twice, it does not wait for them."""
        if self.stopping:
            self.lane.cancel()
            self._stop = None
        elif self._stop:
            self._stop.set()
        self.changed.emit()

    def forget(self) -> None:
        self.lane.cancel()
        self._stop = self.run = self.refusal = None
        self.changed.emit()

    def _finish(self, program: Program, recording: Recording) -> None:
        self._stop, self.run = None, Run(program, recording)
        self.ended.emit()

    def _refuse(self, program: Program, error: Exception) -> None:
        self._stop = None
        if isinstance(error, InputError | OSError):
            self.refusal = Refusal(program, error)
            self.ended.emit()
        else:
            self.changed.emit()
            raise error
