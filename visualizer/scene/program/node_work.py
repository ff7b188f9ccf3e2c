"""What is written on each node of the tree that a recursion goes down, at any time."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from visualizer.base.formula import Leaf, LineRole, printed
from visualizer.base.numbers import MINUS
from visualizer.scene.program.node_lines import worked_lines
from visualizer.scene.recursion import Tree
from visualizer.scene.tree.view import Line
from visualizer.solver.trace import Array
from visualizer.teaching.program.words import short_number
from visualizer.tracing.model import Update, Visits

_MOST_RESULTS, _MOST_UPDATES = 3, 2  # on a node: the latest
_MOST_READ = 50  # of a node's calls, for their updates


class Entry(NamedTuple):
    """A call's result or an update. A later one with the same key takes its place."""

    key: int | str
    since: int
    label: str
    working: str = ""
    result: str = ""


class NodeWork:
    """Nothing is worked out for a node until it is asked about."""

    def __init__(self, visits: Visits, calls: Tree, secret: str | None) -> None:
        """`secret` is a value that no update may give away."""
        self.visits, self.calls, self._secret = visits, calls, secret
        self.returns_values = visits.returns_values
        real = np.flatnonzero(~visits.is_empty)
        self._calls = real[np.argsort(visits.nodes[real], kind="stable")]
        self._starts = np.searchsorted(visits.nodes[self._calls], np.arange(len(visits.parents) + 1))
        self.is_redone: Array = (calls.first != np.arange(len(calls.first))) & ~calls.hits & ~visits.is_empty
        self.begun, self.ended = (self._earliest(real, times) for times in (calls.opened, calls.closed))
        self.redone = self._earliest(np.flatnonzero(self.is_redone), calls.closed)
        self._entries: Callable[[int], Sequence[Entry]] = lru_cache(4096)(self._all_entries)

    def _earliest(self, calls: Array, times: Array) -> Array:
        found = np.full(len(self.visits.parents), np.iinfo(np.int64).max)
        np.minimum.at(found, self.visits.nodes[calls], times[calls])
        return found

    def calls_at(self, node: int, time: int | None = None) -> Array:
        """Those that have begun by a time."""
        calls = self._calls[self._starts[node] : self._starts[node + 1]]
        return calls if time is None else calls[: np.searchsorted(self.calls.opened[calls], time, "right")]

    def updates(self, call: int) -> Sequence[Update]:
        return [one for one in self.visits.updates(call) if _result_of(one) != self._secret]

    def value(self, node: int) -> str:
        return _shortened(self.visits.value(node))

    def entries(self, node: int, time: int) -> list[Entry]:
        latest = {entry.key: entry for entry in self._entries(node) if entry.since <= time}.values()
        results = [entry for entry in latest if isinstance(entry.key, int)]
        return results[-_MOST_RESULTS:] + [one for one in latest if isinstance(one.key, str)][-_MOST_UPDATES:]

    def results(self, node: int, time: int) -> str:
        """Without their arithmetic, for a node with little room."""
        entries = [entry for entry in self.entries(node, time) if entry.result]
        returned = [entry for entry in entries if isinstance(entry.key, int)]
        return " · ".join(entry.result for entry in returned or entries)

    def lines(self, node: int, time: int, width: int, chosen: frozenset[int] = frozenset()) -> list[Line]:
        """`width` is in letters, and `chosen` are calls."""

        def used(key: int | str) -> Collection[int] | None:
            return (self.visits.items_used or {}).get(int(key), ()) if key in chosen else None

        return [
            line
            for key, _, label, working, result in self.entries(node, time)
            for line in worked_lines(label, working, result, width, used(key))
        ]

    def _all_entries(self, node: int) -> Sequence[Entry]:
        calls, visits, entries = self.calls, self.visits, []
        own = self.calls_at(node)
        for call in own[calls.first[own] == own][-_MOST_READ:].tolist():
            further, closed = visits.further(call), int(calls.closed[call])
            if self.returns_values:
                label, result = ", ".join(further) + ": " * bool(further), calls.result(call)
                working = "" if result == "?" else visits.arithmetic(call)
                entries.append(Entry(call, int(calls.opened[call]), label, result="?"))
                entries.append(Entry(call, closed, label, _shortened(working), _shortened(result)))
            elif further:
                given = (
                    f"{name} = {value}" for name, value in zip(visits.further_names, further, strict=True)
                )
                entries.append(Entry(call, int(calls.opened[call]), ", ".join(given)))
            for update in self.updates(call):
                target, line = (
                    printed(update.working.lines[0].expression, named=True),
                    update.working.line(LineRole.VALUES),
                )
                working = (
                    printed(line.expression, named=False)
                    if line and not isinstance(line.expression, Leaf)
                    else ""
                )
                result = short_number(_result_of(update))
                entries.append(Entry(target, update.time, f"{target} = ", _shortened(working), result))
        return sorted(entries, key=lambda entry: entry.since)


def _result_of(update: Update) -> str:
    return printed(update.working.lines[-1].expression, named=False)


def _shortened(text: str) -> str:
    """A string is left as it is."""
    if "'" in text or '"' in text:
        return text
    return re.sub(r"\binf\b", "∞", re.sub(r"Math\.|std::", "", text)).replace("-", MINUS)
