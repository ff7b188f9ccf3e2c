"""A recursion's calls with their names and values, laid out as they ran or as they would with no memo."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress, portion
from visualizer.scene.playing import BOTH, TABLE, TREE
from visualizer.scene.tree.layout import TreeLayout
from visualizer.scene.tree.view import TITLE
from visualizer.solver.calls import CallArrays, count_without_memo, without_memo
from visualizer.solver.trace import Array
from visualizer.teaching.recursion import Counts

VIEWS: Mapping[str, Words] = {TABLE: msg("Table"), TREE: TITLE, BOTH: msg("Table and tree")}


@dataclass(eq=False)
class Recursion:
    """It keeps its trees, since a view keeps its zoom and its folds only while the layout is the same."""

    calls: CallArrays
    label: Callable[[int], str]
    result: Callable[[int], str]  # "?" for one that is hidden
    switchable: bool  # whether the memo can be switched off
    _unmemoised: int | None = None
    _trees: dict[bool, "Tree"] = field(default_factory=dict)

    def tree(self, memo: bool, progress: Progress) -> "Tree":
        """Slow the first time."""
        memo = memo or not self.switchable
        if self.switchable and self._unmemoised is None:
            self._unmemoised = count_without_memo(self.calls, portion(progress, 0, 3))
        if memo not in self._trees:
            calls, origins = (
                (self.calls, np.arange(len(self.calls.parents)))
                if memo
                else without_memo(self.calls, progress=portion(progress, 1, 3))
            )
            self._trees[memo] = Tree(self, memo, calls, origins, self._unmemoised, portion(progress, 2, 3))
        return self._trees[memo]


class Tree:
    """`origins` gives, for each of its calls, the one of the recursion that it is or copies."""

    def __init__(
        self,
        recursion: Recursion,
        memo: bool,
        calls: CallArrays,
        origins: Array,
        unmemoised: int | None,
        progress: Progress,
    ) -> None:
        self.recursion, self.memo, self.origins, self.unmemoised = recursion, memo, origins, unmemoised
        self.parents, self.opened, self.closed = calls.parents, calls.opened, calls.closed
        self.first, self.hits = calls.first, calls.hits
        self.originals = np.flatnonzero(self.first == np.arange(len(origins)))
        self._times = self.opened, self.opened[self.originals], self.opened[self.hits]
        self._by_return = np.argsort(self.closed, kind="stable")
        self._returns = self.closed[self._by_return]
        self.cut_short = not memo and len(origins) != unmemoised
        self.end = int((self.opened if self.cut_short else self.closed).max())
        self.layout = TreeLayout.of(self, progress)

    def label(self, call: int) -> str:
        return self.recursion.label(int(self.origins[call]))

    def result(self, call: int) -> str:
        return self.recursion.result(int(self.origins[call]))

    def counts(self, time: int) -> Counts:
        return Counts(*(int(np.searchsorted(times, time, "right")) for times in self._times))

    def call_at(self, time: int) -> int:
        """The one that begins or returns then. Time is from 1."""
        call = int(np.searchsorted(self.opened, time, "right")) - 1
        if self.opened[call] == time:
            return call
        return int(self._by_return[np.searchsorted(self._returns, time)])

    def stack(self, call: int) -> list[int]:
        """A call and those that wait for it, outermost first."""
        found = []
        while call >= 0:
            found.append(call)
            call = self.parents.item(call)
        return found[::-1]
