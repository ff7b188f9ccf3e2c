"""A call tree at one time, and the words that go with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.messages import Words, msg
from visualizer.scene.tree.facts import LONGEST_ON_A_NODE, Wrap
from visualizer.scene.tree.layout import TreeLayout
from visualizer.solver.trace import Array

TITLE, INPUT_TITLE = msg("Call tree"), msg("Input tree")
_LONGEST_IN_A_SENTENCE = 200


class Node(Enum):
    """How a call is drawn. Each has one colour and one shape."""

    RETURNED = auto()
    REPEAT = auto()  # returned, after doing again what an earlier call did
    HIT = auto()
    OPEN = auto()
    CURRENT = auto()
    SELECTED = auto()  # a ring round any of the others
    UNSEEN = auto()  # a node of the input that no call has returned from
    CHOSEN = auto()  # one that the traceback has come to


class Line(NamedTuple):
    """Of the working on a node."""

    lead: str
    result: str = ""  # It stands out.
    chosen: bool = False


class Returning(NamedTuple):
    """A value on its way up the tree."""

    tail: int
    head: int  # -1 if it goes to no other node
    call: str
    value: str


@dataclass(frozen=True)
class CallTree:
    layout: TreeLayout
    time: int  # as in `TreeCalls`; 0 is before the first call
    selected: int | None = None  # a call, which is marked with every repeat of it
    caption: Words = ""  # in place of the counts so far
    title: ClassVar[Words] = TITLE
    hint: ClassVar[Words] = msg("Click any call to see its value and its repeats.")

    @cached_property
    def made(self) -> int:
        """The calls so far are the first so many."""
        return self.layout.facts.made_by(self.time)

    @cached_property
    def current(self) -> int | None:
        """The call that has just begun or returned."""
        return self.layout.facts.actor(self.time)

    @cached_property
    def twins(self) -> Array:
        """The calls so far with the selected one's arguments."""
        if self.selected is None:
            return np.zeros(0, np.int64)
        first = self.layout.calls.first
        return np.flatnonzero(first[: self.made] == first[self.selected])

    @property
    def tip(self) -> int | None:
        """Of the branch that is lit."""
        if not self.made or (self.current is None and self.has_returned(0)):
            return None
        return self.made - 1 if self.current is None else self.current

    @property
    def empty_side(self) -> int:
        """-1 or 1 while the current call is for an empty child that has no node of its own."""
        return 0

    @property
    def returning(self) -> Returning | None:
        if (call := self.current) is None or not self.has_returned(call):
            return None
        calls = self.layout.calls
        return Returning(call, int(calls.parents[call]), calls.label(call), self.result(call))

    def has_returned(self, call: int) -> bool:
        return bool(self.layout.calls.closed[call] <= self.time)

    def kind(self, call: int) -> Node:
        """Leaving aside whether it is current or selected."""
        if self.layout.calls.hits[call]:
            return Node.HIT
        if not self.has_returned(call):
            return Node.OPEN
        return Node.REPEAT if self.layout.facts.repeats[call] else Node.RETURNED

    def settled(self, calls: Array) -> list[tuple[Node, Array]]:
        """Many calls by their kinds, as if none were waiting."""
        hits, repeats = self.layout.calls.hits[calls], self.layout.facts.repeats[calls]
        return [
            (Node.RETURNED, calls[~hits & ~repeats]),
            (Node.REPEAT, calls[repeats]),
            (Node.HIT, calls[hits]),
        ]

    def waiting(self, branch: Array) -> Array:
        return np.asarray(branch[self.layout.calls.closed[branch] > self.time])

    def result(self, call: int) -> str:
        """For its node. Empty until it has one."""
        return self.layout.facts.short_result(call) if self.has_returned(call) else ""

    def lines(self, call: int, wrap: Wrap) -> list[Line]:
        """Its working, where that is written on it in place of the bare result."""
        return []

    def under(self, call: int) -> int:
        """How many calls it has led to so far."""
        return max(0, min(int(self.layout.facts.ends[call]), self.made) - call - 1)

    @property
    def words(self) -> Words:
        """What goes under the title."""
        facts = self.layout.facts
        counts = self.caption or msg(
            "Calls made: {made:,}. Distinct: {distinct:,}. Memo hits: {hits:,}.",
            made=self.made,
            distinct=int(facts.distinct_by[self.made]),
            hits=int(facts.hits_by[self.made]),
        )
        if bases := int(facts.bases_again_by[self.made]):
            counts = (
                counts,
                msg("Repeated base cases, answered at once and never stored: {count:,}.", count=bases),
            )
        if self.selected is None or not len(self.twins):
            return counts
        label = clipped(facts.calls.label(self.selected), LONGEST_ON_A_NODE)
        return counts, msg("Calls of {call}: {same:,}.", call=label, same=len(self.twins))

    def legend(self, *, selectable: bool = False) -> list[tuple[Node, Words]]:
        """The same at every time."""
        facts = self.layout.facts
        entries = [
            (Node.CURRENT, msg("this call"), True),
            (Node.OPEN, msg("waiting"), True),
            (Node.RETURNED, msg("returned"), True),
            (Node.REPEAT, msg("worked out again"), facts.has_repeats),
            (Node.HIT, msg("memo hit"), facts.hits_by[-1] > 0),
            (Node.SELECTED, msg("same arguments"), selectable or self.selected is not None),
        ]
        return [(node, words) for node, words, wanted in entries if wanted]

    def equation(self, call: int) -> str:
        """The call, with its value if it has one yet."""
        calls = self.layout.calls
        parts = [calls.label(call), *([calls.result(call)] if self.has_returned(call) else [])]
        return " = ".join(clipped(part, _LONGEST_IN_A_SENTENCE) for part in parts)

    def remarks(self, call: int) -> Iterator[Words]:
        """For a tooltip or a screen reader."""
        kind, first = self.kind(call), self.layout.calls.first
        if kind is Node.HIT:
            yield msg("The memo answered it, from the earlier call that its arrow points to.")
        elif kind is Node.OPEN:
            yield msg("It has not returned yet.")
        elif kind is Node.REPEAT:
            yield msg("An earlier call had already worked this out.")
        elif self.layout.facts.bases_again[call]:
            yield msg("A base case is answered at once and never stored, so this is no memo hit.")
        yield msg(
            "Depth: {depth:,} · Calls under it: {under:,} · Calls with these arguments: {same:,}",
            depth=int(self.layout.facts.depths[call]),
            under=self.under(call),
            same=int(np.count_nonzero(first[: self.made] == first[call])),
        )
