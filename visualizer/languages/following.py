"""Follows a recorded run in any language to its end or a limit, and says how it ended."""

import threading
from collections.abc import Callable, Sequence

import psutil

from visualizer.base.messages import Message, Words, msg
from visualizer.base.progress import Progress
from visualizer.process.limited import Cut, Ended, Limits, Process
from visualizer.tracing.model import Finding, Outcome

STEPS_LOST = msg("The steps were lost, as the program ended in the middle of one operation.")
UNREAD_INPUT = msg("The program does not seem to read its input.")
_TO_ANSWER, _TO_HAND_OVER = {"stopped": 1, "time": 1, "memory": 5}, 60  # seconds


class Stopped(Exception):
    """The user stopped a run before the program had started."""


def follow(
    child: Process,
    progress: Progress,
    stop: threading.Event | None,
    reported: Callable[[], bool],
    handed_over: Callable[[], bool] = bool,
    when_stuck: Callable[[], object] = bool,
) -> Cut | None:
    """Waits for the report and the steps, and returns what cut the run short, if anything did.

    The end of its standard input tells the child to report the line that it is on, and hand over.
    """
    if cut := child.watch(progress, stop, reported):
        assert child.stdin
        child.stdin.close()
        if child.watch(progress, None, reported, _grace(child, _TO_ANSWER[cut])):
            when_stuck()
            return cut
    child.watch(progress, None, handed_over, _grace(child, _TO_HAND_OVER))
    return cut


def _grace(child: Process, seconds: float) -> Limits:
    """Returns limits with room for one operation that doubles the memory, if the machine can spare it."""
    most = child.limits.memory
    return Limits(child.age + seconds, most + max(2**29, min(most, psutil.virtual_memory().available // 2)))


def outcome_of(
    ended: Ended,
    limits: Limits,
    returned: str | None,
    error: Finding | None,
    notes: Sequence[Words],
    status: object = 0,
) -> Outcome:
    """`returned` is None for a whole program, whose answer is what it prints."""
    said = list(notes)
    if ended.dropped:
        said.append(
            msg("The program printed more than {most} MB. The rest was dropped.", most=limits.output // 10**6)
        )
    if status:
        said.append(msg("The program ended with exit({status}).", status=status))
    answer = None if error else ended.stdout.strip() if returned is None else returned
    gap = "\n" if ended.stderr and ended.stdout[-1:] not in ("", "\n") else ""
    return Outcome(answer, ended.stdout + gap + ended.stderr, said, error)


def cut_short(cut: Cut, limits: Limits, line: int | None) -> Finding:
    return Finding(cut, line, _words_for_cut(cut, limits))


def _words_for_cut(cut: Cut, limits: Limits) -> Message:
    if cut == "time":
        return msg("The program was stopped after {seconds} s.", seconds=f"{limits.seconds:g}")
    if cut == "memory":
        return msg("The program needed more than {most} GB of memory.", most=f"{limits.memory / 10**9:g}")
    return msg("You stopped the program.")
