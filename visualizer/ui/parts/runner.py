"""Runs a user's code off the UI thread when asked, and keeps what came of it."""

from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.ui.parts.jobs import Lane

CodeT = TypeVar("CodeT")
OutcomeT = TypeVar("OutcomeT")


class Refusal(NamedTuple, Generic[CodeT]):
    """Why some code was not started."""

    code: CodeT
    error: Exception


class CodeRunner(QObject, Generic[CodeT, OutcomeT]):
    changed = Signal()  # It started, or was told to stop.
    ended = Signal()  # with a new `outcome` or `refusal`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lane, self.busy = Lane(self), False
        self.outcome: OutcomeT | None = None
        self.refusal: Refusal[CodeT] | None = None

    def cancel(self) -> None:
        self.lane.cancel()
        self.busy = False
        self.changed.emit()

    def _start(self, code: CodeT, work: Callable[[Progress], OutcomeT]) -> None:
        self.busy = True
        self.lane.run(work, self._finish, partial(self._fail, code))
        self.changed.emit()

    def _finish(self, outcome: OutcomeT) -> None:
        self._end(outcome, None)

    def _fail(self, code: CodeT, error: Exception) -> None:
        if not isinstance(error, InputError | OSError):
            self.cancel()
            raise error
        self._end(None, Refusal(code, error))

    def _end(self, outcome: OutcomeT | None, refusal: Refusal[CodeT] | None) -> None:
        self.busy, self.outcome, self.refusal = False, outcome, refusal
        self.ended.emit()
