"""When a long run leaves a log of its steps so far, for the window to show meanwhile."""

from contextlib import suppress
from pathlib import Path
from time import monotonic

from visualizer.languages.python.child.recording import Recorder

_FIRST_WAIT = 0.1  # seconds from the first batch of events, so that slow imports do not count
_GROWTH = 4  # Each log comes this many times as late as the last.
_REST = 10  # The program then runs for at least this many times as long as the log took.
_ENOUGH = 1_000_000  # events. To read a later log of more would hold up the whole one.


class EarlyLogs:
    def __init__(self, recorder: Recorder, folder: Path) -> None:
        self._recorder, self._folder = recorder, folder
        self._began = self._due = 0.0
        self._count = 0

    def leave_if_due(self) -> None:
        now = monotonic()
        if not self._due:
            self._began, self._due = now, now + _FIRST_WAIT
        elif now >= self._due and not (self._count and self._recorder.event_count > _ENOUGH):
            # Such as a full disk, or a stack that the program has all but used up. It must not notice.
            with suppress(OSError, RuntimeError, MemoryError):
                (folder := self._folder / str(self._count)).mkdir(exist_ok=True)
                self._count += self._recorder.hand_over_so_far(folder)
            done = monotonic()
            self._due = max(self._began + _GROWTH * (done - self._began), done + _REST * (done - now))
