"""Where every call of a whole run stands, so that none moves as the tree grows."""

from __future__ import annotations

import numpy as np

from visualizer.base.progress import Progress, unwatched
from visualizer.scene.tree.facts import CallFacts, TreeCalls
from visualizer.scene.tree.tidy import tidy_places
from visualizer.solver.trace import Array


class TreeLayout:
    """A call is at a column, from 0 to `width - 1`, and at its depth. Slow to make: ask off the UI thread.

    No two edges cross, so along a level both their ends are in order, and a search finds those in sight.
    """

    def __init__(self, facts: CallFacts, folds: frozenset[int], progress: Progress) -> None:
        self.facts, self.calls, self.folds = facts, facts.calls, folds
        parents, depths, everyone = facts.calls.parents, facts.depths, np.arange(facts.count)
        self.stand_ins = everyone.astype(np.int32)  # each call itself, or the folded one that hides it
        for call in sorted(folds, reverse=True):
            self.stand_ins[call : facts.ends[call]] = call
        shown = np.flatnonzero(self.stand_ins == everyone)
        above = np.where(parents[shown] < 0, -1, np.searchsorted(shown, parents[shown]))
        sides = () if facts.sides is None else facts.sides[shown].tolist()
        places = np.array(tidy_places(above.data, progress, sides))
        places -= places.min(initial=np.inf)
        self.columns: Array = places[np.searchsorted(shown, self.stand_ins)]
        self.width = float(places.max(initial=0)) + 1
        self.height = int(depths[shown].max(initial=0)) + 1

        order = shown[np.argsort(depths[shown], kind="stable")]
        self._by_level: Array = order.astype(np.int32)
        self._ranks = depths[order] * facts.count + order
        ends = self.columns[order], self.columns[np.where(parents[order] < 0, order, parents[order])]
        self._lefts = depths[order] * self.width + np.minimum(*ends)
        self._rights = depths[order] * self.width + np.maximum(*ends)

    @classmethod
    def of(cls, calls: TreeCalls, progress: Progress = unwatched, empty: Array | None = None) -> TreeLayout:
        return cls(CallFacts(calls, progress, empty), frozenset(), progress)

    def folded(self, folds: frozenset[int], progress: Progress = unwatched) -> TreeLayout:
        """The same run, closed up round what these calls hide."""
        return TreeLayout(self.facts, folds, progress)

    def reaching(self, levels: range, left: float, right: float) -> Array:
        """The calls on some levels that lie between two columns, or whose edges from above do."""
        bases = np.arange(levels.start, levels.stop) * self.width
        starts = np.searchsorted(self._rights, bases + max(left, -0.25))
        counts = np.searchsorted(self._lefts, bases + min(right, self.width - 0.75), "right") - starts
        counts = np.maximum(counts, 0)
        places: Array = np.arange(counts.sum()) + np.repeat(starts - counts.cumsum() + counts, counts)
        return self._by_level[places]

    def ancestors(self, call: int, levels: Array) -> Array:
        """Of a call that is shown, at levels down to its own."""
        places: Array = np.searchsorted(self._ranks, levels * self.facts.count + call, "right") - 1
        return self._by_level[places]

    def beside(self, call: int, offset: int) -> int:
        """A neighbour on the same level, or the call itself if there is none."""
        depths = self.facts.depths
        place = int(np.searchsorted(self._ranks, depths[call] * self.facts.count + call)) + offset
        other = int(self._by_level[min(max(place, 0), len(self._by_level) - 1)])
        return other if depths[other] == depths[call] else call
