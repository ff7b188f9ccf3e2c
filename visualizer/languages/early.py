"""Hands over the first steps of a long run in any language, long before its whole recording is ready."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from visualizer.base.progress import Progress
from visualizer.tracing.early import early_log, events_in, start_of_log
from visualizer.tracing.model import Recording
from visualizer.tracing.schema import EARLY_FOLDER, FACTS_FILE

# It is given longer and longer early recordings, on any thread, and none once the run has returned.
Viewer: TypeAlias = Callable[[Recording], None]

_TICK = 0.005  # seconds
_LONG_LOG, _ITS_START = 1_500_000, 150_000  # events


class EarlySteps:
    """With no viewer it does nothing, and the run pays nothing."""

    def __init__(self, folder: Path, viewer: Viewer | None) -> None:
        self._folder, self._viewer = folder, viewer
        self._ended = threading.Event()
        self._has_shown = self._is_abandoned = False

    @contextmanager
    def during_the_run(self) -> Iterator[None]:
        """Asks for early logs. They are read on another thread, so that this one can keep the limits."""
        if self._viewer is None:
            yield
            return
        (self._folder / EARLY_FOLDER).mkdir()
        # An error stays in that thread: it costs the early steps, and not the run.
        with ThreadPoolExecutor(1, "early") as reader:
            reader.submit(self._read_early_logs)
            try:
                yield
            except BaseException:
                self._is_abandoned = True
                raise
            finally:
                self._ended.set()

    def before_the_analysis(self, progress: Progress) -> None:
        """For a run that was quick but left a long log, as a compiled one does."""
        if self._viewer and not self._has_shown and events_in(self._folder) > _LONG_LOG:
            self._offer(start_of_log(self._folder, _ITS_START, progress))

    def _read_early_logs(self) -> None:
        early, read = self._folder / EARLY_FOLDER, 0
        while not self._ended.wait(_TICK):
            left = read
            while (early / str(left) / FACTS_FILE).exists():
                left += 1
            if left > read:
                self._offer(early_log(self._folder, early / str(left - 1), self._go_on))
                read = left

    def _go_on(self, fraction: float) -> None:
        """Once the run has ended, only the first steps are worth delaying its analysis for."""
        if self._is_abandoned or (self._has_shown and self._ended.is_set()):
            raise CancelledError

    def _offer(self, recording: Recording | None) -> None:
        if recording and self._viewer and _has_steps(recording):
            self._has_shown = True
            self._viewer(recording)


def _has_steps(recording: Recording) -> bool:
    return bool(recording.main and len(recording.table(recording.main))) or recording.calls is not None
