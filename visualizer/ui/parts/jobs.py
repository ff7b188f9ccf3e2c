"""Runs slow work off the UI thread. In each lane the newest request wins."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from visualizer.base.progress import Progress
from visualizer.ui.parts.memory import give_back

ResultT = TypeVar("ResultT")

_WORKERS = ThreadPoolExecutor(8, "job")
# Each Qt call gives up the interpreter lock, and by default a busy worker would keep it for 5 ms.
sys.setswitchinterval(0.0002)
_MAY_WORK = threading.Event()
_MAY_WORK.set()
_LONGEST_YIELD = 0.25  # seconds: the UI thread may itself be waiting for the worker
_NAPS, _NAP_SECONDS = 20, 0.004
_WORK_PER_SWEEP = 0.4  # seconds of processor time
_SWEEP_DELAY_MS = 400  # for the window to put the new result in place of the old


@contextmanager
def right_of_way() -> Iterator[None]:
    """Workers wait meanwhile. A frame is hundreds of Qt calls, and each would queue for the lock again."""
    _MAY_WORK.clear()
    try:
        yield
    finally:
        _MAY_WORK.set()


class _Sweeper:
    """Frees the results that newer ones have replaced.

    A recording or a call tree is a few objects, in a cycle, that hold very large arrays.
    Python's collector counts objects, not bytes, and would let many pile up. Work done stands in for bytes.
    """

    def __init__(self) -> None:
        self._unswept = 0.0

    def add_work(self, seconds: float) -> None:
        """On the UI thread."""
        self._unswept += seconds
        if self._unswept >= _WORK_PER_SWEEP:
            self._unswept = 0.0
            sweep_soon()


_SWEEPER = _Sweeper()


def sweep_soon() -> None:
    QTimer.singleShot(_SWEEP_DELAY_MS, give_back)


class _Cancelled(BaseException):
    """Not an Exception, so that no handler inside the work can swallow it."""


@dataclass(eq=False)
class _Request:
    work: Callable[[Progress], Iterable[Any]]
    deliver: Callable[[Any], None]
    fail: Callable[[Exception], None] | None
    cancelled: bool = False
    fraction: float = 0.0

    def progress(self, fraction: float) -> None:
        if self.cancelled:
            raise _Cancelled
        self.fraction = fraction
        if not _MAY_WORK.is_set():
            _MAY_WORK.wait(_LONGEST_YIELD)


class Lane(QObject):
    """One request runs at a time. A new one cancels the last, whose results are then never delivered.

    Callbacks run on the UI thread. An exception goes to `fail`; with none, or if `fail` raises it
    again, it is an unexpected one. `stop_all` must be called before a lane's parent is deleted.
    """

    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._latest: _Request | None = None
        self._running: Future[None] | None = None
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._latest is not None

    @property
    def fraction(self) -> float:
        return self._latest.fraction if self._latest else 1.0

    def run(
        self,
        work: Callable[[Progress], ResultT],
        deliver: Callable[[ResultT], None],
        fail: Callable[[Exception], None] | None = None,
    ) -> None:
        self.stream(lambda progress: [work(progress)], deliver, fail)

    def stream(
        self,
        work: Callable[[Progress], Iterable[ResultT]],
        deliver: Callable[[ResultT], None],
        fail: Callable[[Exception], None] | None = None,
    ) -> None:
        """Like `run`, for work that yields one result after another."""
        self.cancel()
        self._latest = _Request(work, deliver, fail)
        self._start_if_free()

    def cancel(self) -> None:
        if self._latest:
            self._latest.cancelled = True
        self._latest = None

    def stop(self) -> None:
        """Cancel, and wait until the worker has let go."""
        self.cancel()
        if self._running:
            wait([self._running])

    def _start_if_free(self) -> None:
        if self._latest and not self._running:
            self._running = _WORKERS.submit(self._work, self._latest)

    def _work(self, request: _Request) -> None:
        error, began = None, time.thread_time()
        try:
            for result in request.work(request.progress):
                self._posted.emit(partial(self._deliver, request, result))
                request.progress(request.fraction)
        except _Cancelled:
            pass
        except Exception as raised:
            error = raised
        self._posted.emit(partial(_SWEEPER.add_work, time.thread_time() - began))
        self._posted.emit(partial(self._finish, request, error))

    def _call(self, callback: Callable[[], None]) -> None:
        callback()

    def _deliver(self, request: _Request, result: object) -> None:
        if request is self._latest:
            request.deliver(result)

    def _finish(self, request: _Request, error: Exception | None) -> None:
        self._running = None
        if request is not self._latest:
            self._start_if_free()
            return
        self._latest = None
        if error and request.fail:
            request.fail(error)
        elif error:
            raise error


def stop_all(owner: QObject) -> None:
    lanes = owner.findChildren(Lane)
    for lane in lanes:
        lane.cancel()
    for lane in lanes:
        lane.stop()


def debounce(progress: Progress) -> None:
    """Makes a worker wait a moment, so that the next edit of a drag cancels it before it costs anything."""
    for _ in range(_NAPS):
        time.sleep(_NAP_SECONDS)
        progress(0)
