"""The calls that a tree is drawn from, and what is worked out once about them so that no seek has to."""

from array import array
from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.progress import Progress
from visualizer.solver.trace import Array

LONGEST_ON_A_NODE = 24
_LONGEST_WITH_A_NAME = 8
_MEASURED = 200  # calls, whose texts decide the width of a node
_REPORT_EVERY = 4096


class TreeCalls(Protocol):
    """A recursion's calls in the order in which they began. Time counts beginnings and returns."""

    @property
    def parents(self) -> Array:
        """-1 for an outermost call."""

    @property
    def opened(self) -> Array:
        """The time at which each began, from 1."""

    @property
    def closed(self) -> Array:
        """A hit closes as it opens. One that never returned closes past the end."""

    @property
    def first(self) -> Array:
        """The earliest call with the same arguments."""

    @property
    def hits(self) -> Array:
        """Whether a memo answered it."""

    def label(self, call: int) -> str:
        """The call with its arguments, such as fib(3)."""

    def result(self, call: int) -> str:
        """What it returned. Asked only of a call that has."""


class Wrap(NamedTuple):
    """A way to break the working on the nodes into lines."""

    letters: int
    most_lines: int  # on a node
    samples: Collection[str]
    omitted: int  # how many sums it has no room for


class CallFacts:
    wraps: Sequence[Wrap] = ()  # the widest first. There are none where nodes have no working.
    sides: Array | None = None  # -1 for a left child and 1 for a right, where an only child must show which

    def __init__(self, calls: TreeCalls, progress: Progress, empty: Array | None = None) -> None:
        """`empty` marks the calls for a tree's empty children, which have nothing to work out again."""
        self.calls, self.count = calls, len(calls.parents)
        everyone = np.arange(self.count)
        self.depths, self.ends = _depths_and_ends(calls.parents.astype(np.int32).data, progress)
        again = (calls.first != everyone) & ~calls.hits
        if empty is not None:
            again &= ~empty
        # Beside a memo, a call that makes no other and is never a hit was answered before the memo was asked.
        unstored = (self.ends == everyone + 1) & ~np.isin(calls.first, calls.first[calls.hits])
        self.bases_again: Array = again & unstored & calls.hits.any()
        self.bases_again_by = _counted(self.bases_again)
        self.repeats: Array = again & ~self.bases_again  # worked out again
        self.distinct_by = _counted(calls.first == everyone)
        self.hits_by = _counted(calls.hits)
        self.has_repeats = bool(self.repeats.any())
        self._actors = np.full(int(calls.closed.max(initial=0)) + 1, -1, np.int32)
        self._actors[calls.closed] = everyone
        self._actors[calls.opened] = everyone
        # Calls that never returned share one time, past the end.
        sharing = np.bincount(calls.closed, minlength=1)
        self.last_time = len(self._actors) - 1 - int(sharing[-1] > 1)
        self._named = bool(self.count) and len(calls.label(0)) <= _LONGEST_WITH_A_NAME
        measured = np.unique(np.linspace(0, self.count - 1, min(self.count, _MEASURED)).astype(int)).tolist()
        self.sample_texts = {self.short_label(call) for call in measured}
        # The last call to close may not have returned, so a digit is kept spare for its value.
        returned = (call for call in measured if calls.closed[call] < len(self._actors) - 1)
        self.sample_results = {self.short_result(call) + "0" for call in returned}
        self.sample_texts |= self.sample_results
        self.sample_arguments = {self.arguments(call) for call in measured}

    def made_by(self, time: int) -> int:
        """How many calls have begun, which are the first so many."""
        return int(np.searchsorted(self.calls.opened, time, "right"))

    def actor(self, time: int) -> int | None:
        """The call that begins or returns at a time."""
        call = int(self._actors[time]) if time <= self.last_time else -1
        return call if call >= 0 else None

    def short_label(self, call: int) -> str:
        """The function's name is the same on every node, so it goes unless labels are short."""
        _, bracket, rest = (label := self.calls.label(call)).partition("(")
        return clipped(bracket + rest if bracket and not self._named else label, LONGEST_ON_A_NODE)

    def arguments(self, call: int) -> str:
        """With no name and no brackets, for a node with little room."""
        _, bracket, rest = (label := self.calls.label(call)).partition("(")
        return clipped(rest.removesuffix(")") if bracket else label, LONGEST_ON_A_NODE)

    def short_result(self, call: int) -> str:
        return clipped(self.calls.result(call), LONGEST_ON_A_NODE)


def _counted(marks: Array) -> Array:
    """How many of the first so many calls are marked."""
    return np.concatenate([[0], np.cumsum(marks)]).astype(np.int32)


def _depths_and_ends(parents: Sequence[int], progress: Progress) -> tuple[Array, Array]:
    """A call's subtree is the calls from itself up to its end."""
    depths, ends = array("q", [0]) * len(parents), array("i", [len(parents)]) * len(parents)
    stack = [-1]
    for call, parent in enumerate(parents):
        if call % _REPORT_EVERY == 0:
            progress(0)
        while stack[-1] != parent:
            ends[stack.pop()] = call
        depths[call] = len(stack) - 1
        stack.append(call)
    return np.array(depths), np.array(ends)
