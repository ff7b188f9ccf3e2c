"""The tree that a recursion goes down, at one time. It is laid out and painted as a call tree is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.messages import Words, counted, msg
from visualizer.base.progress import Progress
from visualizer.scene.program.node_work import NodeWork
from visualizer.scene.tree.facts import LONGEST_ON_A_NODE, CallFacts, Wrap
from visualizer.scene.tree.layout import TreeLayout
from visualizer.scene.tree.view import INPUT_TITLE, CallTree, Line, Node, Returning
from visualizer.solver.trace import Array

_MEASURED = 200  # nodes, whose lines decide the size of all
_LINE_WIDTHS = 44, 32, 26, 22, 19, 16  # in letters


class _Nodes:
    """As `TreeCalls`. All are there from the start."""

    def __init__(self, work: NodeWork) -> None:
        self._work, self.parents = work, work.visits.parents
        self.first = np.arange(len(self.parents))
        self.opened = self.closed = self.first + 1
        self.hits = np.zeros(len(self.parents), bool)

    def label(self, call: int) -> str:
        return self._work.value(call)

    def result(self, call: int) -> str:
        return self._work.results(call, self._work.calls.end)


def layout_of(work: NodeWork, progress: Progress) -> TreeLayout:
    facts = CallFacts(_Nodes(work), progress)
    measured = np.unique(np.linspace(0, facts.count - 1, min(facts.count, _MEASURED)).astype(int))
    facts.sides, facts.last_time = work.visits.sides, work.calls.end
    facts.wraps = [_wrap(work, measured.tolist(), letters) for letters in _LINE_WIDTHS]
    return TreeLayout(facts, frozenset(), progress)


def _wrap(work: NodeWork, nodes: list[int], letters: int) -> Wrap:
    written = [work.lines(node, work.calls.end, letters) for node in nodes]
    texts = [line.lead + line.result for lines in written for line in lines]
    return Wrap(letters, max(1, *map(len, written)), set(texts), sum("…" in text for text in texts))


@dataclass(frozen=True)
class InputTree(CallTree):
    """What the base class knows as calls are the nodes here. Time is still that of the real calls."""

    work: NodeWork = field(kw_only=True)
    chosen: frozenset[int] = frozenset()  # the calls that the traceback has come to
    title = INPUT_TITLE
    hint = msg("Click any node to see its calls and their arithmetic.")

    @cached_property
    def made(self) -> int:
        return self.layout.facts.count

    @cached_property
    def _call(self) -> int | None:
        return self.work.calls.call_at(self.time) if self.time else None

    @cached_property
    def current(self) -> int | None:
        node = -1 if self._call is None or self.chosen else int(self.work.visits.nodes[self._call])
        return node if node >= 0 else None

    @property
    def tip(self) -> int | None:
        return self.current

    @cached_property
    def _open(self) -> set[int]:
        calls, nodes = self.work.calls, self.work.visits.nodes
        stack = [] if self._call is None else calls.stack(self._call)
        return {nodes.item(call) for call in stack if calls.closed.item(call) > self.time}

    @cached_property
    def _chosen_nodes(self) -> set[int]:
        return {self.work.visits.nodes.item(call) for call in self.chosen}

    @property
    def empty_side(self) -> int:
        return 0 if self._call is None or self.chosen else int(self.work.visits.empty_sides[self._call])

    @property
    def returning(self) -> Returning | None:
        calls, visits, call = self.work.calls, self.work.visits, self._call
        if call is None or self.current is None or calls.closed[call] != self.time:
            return None
        caller, lacks = int(calls.parents[call]), visits.is_empty[call] or not self.work.returns_values
        to = -1 if caller < 0 or lacks else int(visits.nodes[caller])
        return Returning(self.current, to, calls.label(call), clipped(calls.result(call), LONGEST_ON_A_NODE))

    def has_returned(self, call: int) -> bool:
        return bool(self.work.ended[call] <= self.time)

    def kind(self, call: int) -> Node:
        work, now = self.work, self._call
        if call in self._chosen_nodes:
            return Node.CHOSEN
        if (
            call == self.current
            and now is not None
            and work.calls.hits[now]
            and not work.visits.is_empty[now]
        ):
            return Node.HIT
        if call in self._open:
            return Node.OPEN
        if not self.has_returned(call):
            return Node.UNSEEN
        return Node.REPEAT if work.redone[call] <= self.time else Node.RETURNED

    def settled(self, calls: Array) -> list[tuple[Node, Array]]:
        unseen, redone = self.work.ended[calls] > self.time, self.work.redone[calls] <= self.time
        return [
            (Node.UNSEEN, calls[unseen]),
            (Node.RETURNED, calls[~unseen & ~redone]),
            (Node.REPEAT, calls[redone]),
            (Node.CHOSEN, calls[np.isin(calls, list(self._chosen_nodes))]),
        ]

    def waiting(self, branch: Array) -> Array:
        return branch[np.isin(branch, list(self._open))]

    def result(self, call: int) -> str:
        return clipped(self.work.results(call, self.time), LONGEST_ON_A_NODE)

    def lines(self, call: int, wrap: Wrap) -> list[Line]:
        return self.work.lines(call, self.time, wrap.letters, self.chosen)[-wrap.most_lines :]

    @property
    def words(self) -> Words:
        return self.caption

    def legend(self, *, selectable: bool = False) -> list[tuple[Node, Words]]:
        work = self.work
        entries = [
            (Node.CURRENT, msg("this call"), True),
            (Node.OPEN, msg("waiting"), True),
            (Node.RETURNED, msg("returned"), True),
            (Node.UNSEEN, msg("not reached"), True),
            (Node.REPEAT, msg("worked out again"), work.is_redone.any()),
            (Node.HIT, msg("memo hit"), (work.calls.hits & ~work.visits.is_empty).any()),
            (Node.CHOSEN, msg("result used by the answer"), self.chosen),
        ]
        return [(node, words) for node, words, wanted in entries if wanted]

    def name(self, call: int) -> str:
        name, value = self.work.visits.name(call), self.work.visits.value(call)
        return name if name == value else f"{name} ({value})"

    def equation(self, call: int) -> str:
        worked = "; ".join(
            entry.label + entry.working + " = " * bool(entry.working) + entry.result
            for entry in self.work.entries(call, self.time)
        )
        return self.name(call) + (worked and f" → {worked}")

    def remarks(self, call: int) -> Iterator[Words]:
        count = len(self.work.calls_at(call, self.time))
        yield counted("{count:,} call has come here.", "{count:,} calls have come here.", count)
