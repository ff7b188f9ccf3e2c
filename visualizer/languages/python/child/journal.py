"""The log of a run: a short list that is quick to add to, emptied now and then into the log's file."""

from __future__ import annotations

import struct
from _thread import RLock
from array import array
from collections.abc import Callable
from contextlib import suppress
from io import BufferedWriter, FileIO
from os import getpid
from pathlib import Path
from typing import Any

from visualizer.languages.python.child.codes import Codes
from visualizer.tracing.schema import CAST, GONE

MOST_STEPS = 2_000_000
MOST_WORDS = 40_000_000  # for a program that does much between its steps
BATCH = 6_000
MOST_HELD = 250_000  # words


class Journal:
    def __init__(self, file: Path) -> None:
        self.codes = Codes()
        self.pending: list[int] = []
        self.words = array("q")  # those that come after the file's
        self.written = 0  # words
        self.live = [True]  # The rewritten program looks at this, and runs its plain self once it is empty.
        self.between_changes: Callable[[], object] = bool  # is called now and then, with all events packed
        self._lock = RLock()
        self._file, self._pid = str(file), getpid()
        file.touch()

    def flush(self) -> None:
        """For when a turn or a call begins, and so no container is half changed."""
        with self._lock:
            self.pack()
            if self.live and getpid() == self._pid:
                self.between_changes()

    def pack(self) -> None:
        with self._lock:
            batch = tuple(self.pending)
            if self.live:
                try:
                    # "n" is as wide as "q" wherever Qt runs, and quicker.
                    self.words.frombytes(struct.Struct(f"{len(batch)}n").pack(*batch))
                except (struct.error, OverflowError):
                    code = self.codes.code
                    self.words.fromlist([word if word.bit_length() < 64 else code(word) for word in batch])
            del self.pending[: len(batch)]
            if self.written + len(self.words) + self.codes.weight > MOST_WORDS:
                self._close()
            if len(self.words) > MOST_HELD:
                with suppress(OSError):  # They are held until the disk has room, or the program a descriptor.
                    self.write()

    def write(self) -> None:
        """Opens the file each time, since a program may close descriptors that are not its own."""
        words = self.words
        if getpid() == self._pid:  # A copy that the program made of this process leaves no log.
            with BufferedWriter(FileIO(self._file, "r+")) as file:
                file.seek(self.written * words.itemsize)
                file.write(words)
        self.written, self.words = self.written + len(words), array(words.typecode)

    def stop(self) -> None:
        with self._lock:
            self.pack()
            self._close()

    def _close(self) -> None:
        self.live.clear()
        self.codes.closed = True


class Steps:
    """Counts the steps, and stops the journal at the limit."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self.left = journal, MOST_STEPS

    def take(self) -> None:
        self.left -= 1
        if self.left < 0:
            self._journal.stop()

    def log_writes(self, site: int, container: Any, places: range) -> None:
        codes = self._journal.codes
        head = site + codes.number(container)
        self.left -= len(places)
        if self.left < 0:  # Half of it would be a table that never was.
            self._journal.stop()
            return
        for place in places:
            value = codes.code(container[place]) if place < len(container) else GONE
            self._journal.pending += (CAST, place, site, head, place, value)
