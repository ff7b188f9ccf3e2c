"""The first steps of a run, as a `Recording` to watch while the rest is recorded or analysed.

Its events are the first of the whole log's, so the two share a clock. They end where a turn or a call begins.
"""

import io
import json
from pathlib import Path
from typing import Any

import numpy as np

from visualizer.base.progress import Progress, unwatched
from visualizer.tracing.analysis import AnalysedRun
from visualizer.tracing.log.events import Log
from visualizer.tracing.model import Outcome, Recording
from visualizer.tracing.schema import ARRAYS_FILE, END, FACTS_FILE, INT64, SITE_BITS, SiteKind

_WORD = np.dtype(INT64).itemsize
_OF_THE_END = ("returned", "missed", "failure")


def early_log(folder: Path, early: Path, progress: Progress = unwatched) -> Recording:
    """Reads an early log that the run in `folder` left."""
    facts = json.loads((early / FACTS_FILE).read_bytes())
    facts["lengths"]["events"] += facts["shared"]
    with (folder / ARRAYS_FILE).open("rb") as shared, (early / ARRAYS_FILE).open("rb") as own:
        return _analysed(facts, _Spliced(shared, facts["shared"] * _WORD, own), progress)


def start_of_log(folder: Path, events: int, progress: Progress = unwatched) -> Recording | None:
    """Reads no more than so many events of a finished log. None if no turn or call begins among them."""
    facts = json.loads((folder / FACTS_FILE).read_bytes())
    begins = np.array([site.get("kind") in (SiteKind.LOOP, SiteKind.ENTER) for site in facts["sites"]])
    lengths = facts["lengths"]
    with (folder / ARRAYS_FILE).open("rb") as file:
        words = np.fromfile(file, INT64, min(3 * events, lengths["events"]))
        if not len(cuts := np.flatnonzero(begins[words[::3] & (1 << SITE_BITS) - 1])):
            return None
        kept = np.append(words[: 3 * cuts[-1]], [END, 0, 0])
        file.seek(lengths["events"] * _WORD)
        facts = {name: fact for name, fact in facts.items() if name not in _OF_THE_END}
        facts["lengths"] = {name: size for name, size in lengths.items() if not name.startswith("ended")}
        facts["lengths"]["events"] = len(kept)
        return _analysed(facts, _Spliced(io.BytesIO(kept.tobytes()), kept.nbytes, file), progress)


def events_in(folder: Path) -> int:
    """Of a finished log, or 0 if it was lost."""
    facts = folder / FACTS_FILE
    return json.loads(facts.read_bytes())["lengths"].get("events", 0) // 3 if facts.exists() else 0


def _analysed(facts: dict[str, Any], file: io.BufferedIOBase, progress: Progress) -> Recording:
    log = Log(facts | {"complete": False, "failed": False, "halted": True, "early": True}, file)
    return AnalysedRun(log, Outcome(None, "", (), None), progress)


class _Spliced(io.BufferedIOBase):
    """So many bytes of one file, and then the rest of another."""

    def __init__(self, first: io.BufferedIOBase, size: int, second: io.BufferedIOBase) -> None:
        self._first, self._left, self._second = first, size, second

    def readinto(self, buffer: Any) -> int:
        room = memoryview(buffer)
        if not room.nbytes:
            return 0
        room = room.cast("B")
        taken = self._first.readinto(room[: self._left])
        self._left -= taken
        return taken + self._second.readinto(room[taken:])
