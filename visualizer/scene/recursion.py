"""A recursion played on its call tree, as it ran or as it would with no memo."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress, portion
from visualizer.scene.model import CallTree, Scene
from visualizer.scene.playing import BOTH, INPUT_TREE, TABLE, TREE
from visualizer.scene.tree.layout import TreeLayout
from visualizer.scene.tree.view import INPUT_TITLE, TITLE
from visualizer.solver.calls import CallArrays, count_without_memo, without_memo
from visualizer.solver.trace import Array, Cell, Kind
from visualizer.teaching import recursion as words
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.teaching.recursion import Counts

TREE_PLACE = -1  # A call is asked about as the cell (0, call) of a panel with this place.
VIEWS: Mapping[str, Words] = {
    TABLE: msg("Table"),
    TREE: TITLE,
    BOTH: msg("Table and tree"),
    INPUT_TREE: INPUT_TITLE,
}
CALL_VIEWS = (TABLE, TREE, BOTH)  # of a recursion that fills a table and goes down no tree


@dataclass(eq=False)
class Recursion:
    """It keeps its trees, since a view keeps its zoom and its folds only while the layout is the same."""

    calls: CallArrays
    label: Callable[[int], str]
    result: Callable[[int], str]  # "?" for one that is hidden
    switchable: bool  # whether the memo can be switched off
    empty: Array | None = None  # marks the calls for a tree's empty children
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
        self._by_return = np.argsort(self.closed, kind="stable").astype(np.int32)
        self._returns = self.closed[self._by_return]
        self.cut_short = not memo and len(origins) != unmemoised
        self.end = int((self.opened if self.cut_short else self.closed).max())
        self.layout = TreeLayout.of(
            self, progress, None if recursion.empty is None else recursion.empty[origins]
        )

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


class TreeShow:
    """Plays a call tree beside the table that its calls fill or, where they fill none, by its own steps.

    A subclass says what a step, a cell and a call look like without the tree, and `dressed` adds the tree.
    """

    tree: Tree
    _end: int  # the step at which the tree stops growing

    def scene(self, step: int) -> Scene:
        return self.dressed(self._plain(step), step)

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        if panel != TREE_PLACE:
            scene, call = self._about_cell(step, panel, cell)
            return self.dressed(scene, step, call)
        call = self._chosen_call(cell)
        return self.scene(step) if call is None else self.dressed(self._about_call(step, call), step, call)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        if panel != TREE_PLACE:
            return self._step_of_cell(panel, cell)
        return self._step_of_return(self._chosen_call(cell))

    def dressed(self, scene: Scene, step: int, selected: int | None = None) -> Scene:
        tree, time = self.tree, min(step, self._end)
        caption: list[Words] = [words.counts_words(tree.counts(time))]
        if tree.unmemoised is not None:
            caption.append(words.both_ways(len(tree.recursion.calls.parents), tree.unmemoised))
        if tree.cut_short:
            caption.append(words.past_the_limit())
        return replace(
            self._beside_the_tree(scene), tree=CallTree(tree.layout, time, selected, tuple(caption))
        )

    def _plain(self, step: int) -> Scene:
        raise NotImplementedError

    def _beside_the_tree(self, scene: Scene) -> Scene:
        """Without the panels that this view has no room for."""
        raise NotImplementedError

    def _about_cell(self, step: int, panel: int, cell: Cell) -> tuple[Scene, int | None]:
        """With the call that works the cell out."""
        raise NotImplementedError

    def _about_call(self, step: int, call: int) -> Scene:
        raise NotImplementedError

    def _step_of_cell(self, panel: int, cell: Cell) -> int | None:
        raise NotImplementedError

    def _chosen_call(self, cell: Cell) -> int | None:
        return cell[1] if cell[1] < len(self.tree.parents) else None

    def _step_of_return(self, call: int | None) -> int | None:
        return None if call is None else min(int(self.tree.closed[call]), self._end)

    def _explain_call(self, step: int, call: int) -> Explanation:
        returned = self.tree.closed[call] <= min(step, self._end)
        return words.about_call(self.tree.label(call), self.tree.result(call) if returned else "?")

    def _tableless(self, time: int, headline: Headline) -> Scene:
        """A step that has no table to speak of, and so no panels."""
        tree = self.tree
        if time == 0:
            return Scene((), words.NO_CALL_YET, headline)
        call = tree.call_at(time)
        name, parent, hit = tree.label(call), int(tree.parents[call]), bool(tree.hits[call])
        if tree.closed[call] == time:
            return Scene((), words.returning(name, tree.result(call), hit), headline)
        explanation = words.calling(
            name, tree.label(parent) if parent >= 0 else None, tree.first[call] != call
        )
        if tree.cut_short and time == tree.end:
            explanation = replace(explanation, sentence=(explanation.sentence, words.past_the_limit()))
        return Scene((), explanation, headline, kind=Kind.CALL)
