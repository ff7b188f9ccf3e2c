"""The log of a run: a short list that is quick to add to, emptied now and then into an array."""

from __future__ import annotations

import struct
from _thread import RLock
from array import array

from visualizer.languages.python.child.codes import Codes

MOST_STEPS = 2_000_000
MOST_WORDS = 40_000_000  # for a program that does much between its steps
BATCH = 6_000


class Journal:
    def __init__(self) -> None:
        self.codes = Codes()
        self.pending: list[int] = []
        self.words = array("q")
        self.live = [True]  # The rewritten program looks at this, and runs its plain self once it is empty.
        self._lock = RLock()

    def flush(self) -> None:
        with self._lock:
            batch = tuple(self.pending)
            if self.live:
                try:
                    self.words.frombytes(struct.Struct(f"{len(batch)}q").pack(*batch))
                except struct.error:
                    code = self.codes.code
                    self.words.fromlist([word if word.bit_length() < 64 else code(word) for word in batch])
            del self.pending[: len(batch)]
            if len(self.words) + self.codes.weight > MOST_WORDS:
                self._close()

    def stop(self) -> None:
        with self._lock:
            self.flush()
            self._close()

    def _close(self) -> None:
        self.live.clear()
        self.codes.closed = True
