"""Finds a memo whose key leaves out an argument that matters, by running the program without the memo.

That calls with different arguments share an entry is no fault: `parent`, or a total that follows from the
key, is rightly left out. So it is only the reason for a second, short run.
"""

import math
import threading
from contextlib import suppress

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.languages.memo import without_memo
from visualizer.languages.running import TIME_LIMIT, record
from visualizer.solver.calls import MOST_CALLS, CallArrays, count_without_memo
from visualizer.solver.program.program import Program
from visualizer.tracing.model import CallLog, Finding, Recording

# Seconds. A run that is not expected to end gives only its first calls, and those come soon.
_TO_FINISH, _TO_BEGIN = 5, 1
_LONGEST = 60


def with_memo_checked(
    program: Program,
    recording: Recording,
    progress: Progress = unwatched,
    *,
    time_limit: float = TIME_LIMIT,
    stop: threading.Event | None = None,
) -> Recording:
    """Returns the recording with the warning `memo-key`, if it earns it, and with the second run."""
    calls = recording.calls
    if calls is None or recording.error or not _shares_entries(calls):
        return recording
    plain = without_memo(program, marks_too=True)
    if plain is None:
        return recording
    by = calls.answered_by
    workers = np.where(by >= 0, by, np.arange(len(by)))
    expected = count_without_memo(
        CallArrays(calls.parents, calls.opened, calls.closed, workers, by >= 0), portion(progress, 0, 4)
    )
    seconds = min(time_limit, _TO_FINISH if expected <= MOST_CALLS else _TO_BEGIN)
    try:
        second = record(plain, lambda part: progress((1 + 3 * part) / 4), time_limit=seconds, stop=stop)
    except InputError:
        return recording
    if second.calls is None or second.calls.function != calls.function:
        return recording
    if second.complete and second.error is None and len(second.calls.parents) <= MOST_CALLS:
        recording = recording.beside(second)
    # A search may prune by a looser key on purpose, and still be right.
    warning = None if second.answer == recording.answer else _first_wrong_hit(recording, second)
    return recording.warned(warning) if warning else recording


def _shares_entries(calls: CallLog) -> bool:
    by = calls.answered_by
    return bool(((by >= 0) & (calls.first != calls.first[by])).any())


def _first_wrong_hit(on: Recording, off: Recording) -> Finding | None:
    """Until a call returns something else, the two runs differ only in what lies below each hit.

    So calls are paired by their places in the trees, which holds for arguments that have no text to compare.
    """
    assert on.calls and off.calls
    ours, theirs = on.calls, off.calls
    parents, their_parents = [*ours.parents.tolist(), -1], theirs.parents.tolist()
    past = np.searchsorted(theirs.opened, theirs.closed, "right").tolist()  # the call after each subtree
    twins, twin = {-1: -1}, 0
    for call, parent in enumerate(parents[:-1]):
        if twin >= len(their_parents) or their_parents[twin] != twins[parent]:
            return None
        twins[call] = twin
        if parents[call + 1] == call:
            twin += 1
            continue
        if theirs.return_line(twin) is None and past[twin] >= len(their_parents):
            return None
        given, right = on.values.text(int(ours.results[call])), off.values.text(int(theirs.results[twin]))
        if not _agree(given, right):
            return _warning(ours, call, given, right)
        twin = past[twin]
    return None


def _agree(one: str, other: str) -> bool:
    """Objects, such as <TreeNode 4>, are numbered anew in each run, so they are not told apart."""
    with suppress(ValueError):
        if "." in one + other:
            return math.isclose(float(one), float(other))
    return one == other or "<" in one


def _warning(calls: CallLog, call: int, given: str, right: str) -> Finding | None:
    maker = int(calls.answered_by[call])
    if maker < 0 or not (left_out := calls.differing(call, maker)):
        return None
    memo, line = calls.asked(call)
    later, earlier = (f"{calls.function}({clipped(calls.arguments(one), _LONGEST)})" for one in (call, maker))
    message = msg(
        "The key of {memo} leaves out {names}. {later} is answered with {given}, from the entry that "
        "{earlier} made, but without the memo it gives {right}.",
        memo=memo,
        names=", ".join(left_out),
        later=later,
        earlier=earlier,
        given=clipped(given, _LONGEST),
        right=clipped(right, _LONGEST),
    )
    return Finding("memo-key", line, message, write=calls.writes_by(int(calls.opened[call])), call=call)
