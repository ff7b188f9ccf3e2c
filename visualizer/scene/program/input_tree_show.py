"""A recursion played on the tree that it goes down. Its steps are those of its call tree."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from visualizer.base.messages import Words, msg
from visualizer.base.progress import unwatched
from visualizer.scene.model import Scene
from visualizer.scene.playing import Playing
from visualizer.scene.program.bare_show import ProgramShow
from visualizer.scene.program.input_tree import InputTree, layout_of
from visualizer.scene.program.node_work import NodeWork
from visualizer.scene.program.tree_show import MOST_SEARCHED, ProgramTreeShow
from visualizer.scene.recursion import TREE_PLACE, Tree
from visualizer.scene.tree.layout import TreeLayout
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import lines
from visualizer.tracing.model import CallLog, Place

_MOST_LISTED = 6


class InputTreeShow(ProgramTreeShow):
    def __init__(
        self,
        base: ProgramShow,
        playing: Playing,
        source: str,
        calls: CallLog,
        tree: Tree,
        earlier: InputTreeShow | None = None,
    ) -> None:
        """An `earlier` show of the same calls lends its layout, so that the view keeps its zoom."""
        super().__init__(base, playing, source, calls, tree)
        assert calls.visits
        self._visits = visits = calls.visits
        secret = self.recording.answer if playing.hide_answer else None
        self._nodes: NodeWork = earlier._nodes if earlier else NodeWork(visits, tree, secret)
        self._layout: TreeLayout = earlier._layout if earlier else layout_of(self._nodes, unwatched)
        # Now, rather than at the first seek.
        self._used = visits.items_used if self._traced else None

    def dressed(self, scene: Scene, step: int, selected: int | None = None) -> Scene:
        node = None if selected is None else int(self._visits.nodes[selected])
        return self._with_tree(scene, step, node)

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        if panel != TREE_PLACE or (node := cell[1]) >= self._layout.facts.count:
            return self.scene(step)
        scene = self._with_tree(self._plain(step), step, node)
        assert isinstance(scene.tree, InputTree)
        return replace(scene, explanation=self._about_node(scene.tree, node))

    def step_of(self, panel: int, cell: Cell) -> int | None:
        is_node = panel == TREE_PLACE and cell[1] < self._layout.facts.count
        calls = self._nodes.calls_at(cell[1])[:1].tolist() if is_node else []
        return self._step_of_return(calls[0]) if calls else None

    def _with_tree(self, scene: Scene, step: int, selected: int | None) -> Scene:
        time, names = min(step, self._end), ", ".join(self._visits.further_names)
        caption: list[Words] = [
            msg("Under each value is what {name} works out there.", name=self.calls.function),
            msg("Before a colon is {names}.", names=names) if names and self._nodes.returns_values else "",
        ]
        reached = self._traced if step == self.steps else self._traced[: max(0, step - self.fill_steps)]
        if self._used is not None:  # The traceback follows every item of a pair, and the answer may not.
            reached = [*self._used] if step == self.steps else [one for one in reached if one in self._used]
            reached = [call for call in reached if not self._visits.is_empty[call]]
        tree = InputTree(self._layout, time, selected, tuple(caption), frozenset(reached), work=self._nodes)
        return replace(self._beside_the_tree(scene), tree=tree)

    @cached_property
    def _traced(self) -> list[int]:
        """The calls of the traceback's steps, and then those of its other branches."""
        show, originals = self.filling, self.tree.originals.tolist()
        if show is None or show.steps == show.fill_steps or len(originals) > MOST_SEARCHED:
            return []
        calls: dict[Place | None, int] = {self.calls.place(call): call for call in reversed(originals)}
        places = [show.traced_at(step) for step in range(show.fill_steps + 1, show.steps)]
        places += [tuple(place) for branch in show.table.branches for place in branch.tolist()]
        return [calls[place] for place in places if place is not None and place in calls]

    def _plain(self, step: int) -> Scene:
        """With what the calls have changed outside themselves since the last step."""
        scene = super()._plain(step)
        if not 0 < step <= self._end:
            return scene
        call = self.tree.call_at(step)
        acting = call if self.tree.opened[call] != step else int(self.tree.parents[call])
        updates = [
            " ".join(one.working.texts())
            for one in (self._nodes.updates(acting) if acting >= 0 else ())
            if one.time == step and not (one.is_cell and self.filling)
        ]
        sentence = lines(*updates[-_MOST_LISTED:], scene.explanation.sentence)
        return replace(scene, explanation=replace(scene.explanation, sentence=sentence))

    def _about_node(self, tree: InputTree, node: int) -> Explanation:
        calls, told = self.tree, list[Words]()
        own = self._nodes.calls_at(node, tree.time)
        for call in own[calls.first[own] == own][-_MOST_LISTED:].tolist():
            result = calls.result(call) if calls.closed[call] <= tree.time else "?"
            parts = ["" if result == "?" else self._visits.arithmetic(call), result]
            told.append(
                " = ".join([calls.label(call), *filter(None, parts if self._nodes.returns_values else ())])
            )
            updates = (one for one in self._nodes.updates(call) if one.time <= tree.time)
            told += [" ".join(one.working.texts()) for one in updates][-_MOST_LISTED:]
        return Explanation(msg("Node {name}", name=tree.name(node)), lines(*told, *tree.remarks(node)))
