"""A recursive program on its call tree, with its table or with none."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from visualizer.base.messages import Words
from visualizer.scene.model import Scene
from visualizer.scene.playing import BOTH, Playing
from visualizer.scene.program.bare_show import ProgramShow
from visualizer.scene.program.table_show import TableShow
from visualizer.scene.recursion import TREE_PLACE, Tree, TreeShow
from visualizer.solver.trace import Cell
from visualizer.teaching.phrases import lines
from visualizer.teaching.program.steps import calls_made
from visualizer.tracing.model import CallLog

_MOST_LISTED = 6
MOST_SEARCHED = 2_000  # calls, within a frame


class ProgramTreeShow(TreeShow, ProgramShow):
    """Its steps are those of the table that the calls fill or, where they fill none, the tree's own."""

    def __init__(self, base: ProgramShow, playing: Playing, source: str, calls: CallLog, tree: Tree) -> None:
        recording = base.recording
        super().__init__(recording, playing, source)
        self.base, self.calls, self.tree, self.hidden = base, calls, tree, playing.hide_answer
        self._headline = base._headline
        second = recording.without_memo
        self.plays_the_run = tree.memo and (second is None or calls is not second.calls)  # as it was recorded
        self.table, self.both = base.table, playing.view == BOTH
        self.filling = (
            base if isinstance(base, TableShow) and base.table.calls is calls and tree.memo else None
        )
        self.layers = base.layers if self.both else 1
        finished = recording.complete and recording.error is None
        self._end = self._work = tree.end if finished else int(tree.opened[-1])
        if self.filling:
            self._end, self._work = (
                self.filling.last_call_step,
                base.fill_steps - (recording.error is not None),
            )
            self._traceback_steps = base.steps - base.fill_steps
        self._call_of_place = lru_cache(1)(self._search)

    def scene(self, step: int) -> Scene:
        """The traceback picks out the call of the cell that it has come to."""
        few = len(self.tree.originals) <= MOST_SEARCHED
        place = self.filling.traced_at(step) if self.filling and few else None
        return self.dressed(self._plain(step), step, None if place is None else self._call_of_place(place))

    def history(self, panel: int, cell: Cell) -> Sequence[tuple[int, Words]]:
        return self.filling.history(panel, cell) if self.filling and panel != TREE_PLACE else ()

    def line_at(self, step: int) -> int | None:
        if self.filling:
            return self.filling.line_at(step)
        if not 0 < step <= self._work:
            return super().line_at(step)
        call, returns = self._recorded(step)
        return self._source.return_line(self.calls, call) if returns else self.calls.line(call)

    def step_of_write(self, number: int) -> int:
        return self.filling.step_of_write(number) if self.filling else self._work

    def _recorded(self, step: int) -> tuple[int, bool]:
        """The call of the run that a step of the tree stands for, and whether it returns."""
        call = self.tree.call_at(step)
        origin, returns = int(self.tree.origins[call]), bool(self.tree.closed[call] == step)
        # With the memo off, what was a hit ends as the first such call did.
        redone = returns and self.calls.hits[origin] and not self.tree.hits[call]
        return int(self.calls.first[origin]) if redone else origin, returns

    def _quoted(self, step: int) -> Words:
        call, returns = self._recorded(step)
        source = self._source
        return source.quoted_return(self.calls, call) if returns else source.quoted(self.calls.line(call))

    def _search(self, place: tuple[int, ...]) -> int | None:
        return next((call for call in self.tree.originals.tolist() if self.calls.place(call) == place), None)

    def _calls_made(self, call: int, time: int) -> Words:
        """By then, and what they returned."""
        tree, closed = self.tree, int(self.tree.closed[call])
        end = int(np.searchsorted(tree.opened, min(time, closed), "right"))
        made = call + 1 + np.flatnonzero(tree.parents[call + 1 : end] == call)
        if tree.hits[call] or (closed > time and not len(made)):
            return ""
        listed = [
            (tree.label(one), tree.result(one) if tree.closed[one] <= time else "?")
            for one in made[:_MOST_LISTED].tolist()
        ]
        return calls_made(listed, len(made))

    def _plain(self, step: int) -> Scene:
        if self.filling:
            return self.filling.scene(step)
        if step > self._work:
            return replace(ProgramShow.scene(self, step), summary="")
        scene = self._tableless(step, self._headline)
        call = self.tree.call_at(step) if step else None
        made = self._calls_made(call, step) if call is not None and self.tree.closed[call] == step else ""
        sentence = lines(made, scene.explanation.sentence, self._quoted(step) if step else "")
        explanation = replace(scene.explanation, sentence=sentence)
        ends = step in (0, self.steps)
        return replace(scene, explanation=self._with_notices(explanation) if ends else explanation)

    def _beside_the_tree(self, scene: Scene) -> Scene:
        return scene if self.both else replace(scene, panels=(), links=(), legend=(), focus=None)

    def _about_cell(self, step: int, panel: int, cell: Cell) -> tuple[Scene, int | None]:
        if self.filling is None:
            return self._plain(step), None
        scene, place = self.filling.asked(step, panel, cell), self.filling.place_asked(panel, cell)
        return scene, None if place is None else self._call_of_place(place)

    def _about_call(self, step: int, call: int) -> Scene:
        if self.filling and (place := self.calls.place(call)) is not None:
            return self.filling.asked_place(step, place)
        made = self._calls_made(call, min(step, self._end))
        return replace(self._plain(step), explanation=replace(self._explain_call(step, call), sentence=made))

    def _step_of_cell(self, panel: int, cell: Cell) -> int | None:
        return ProgramShow.step_of(self, panel, cell)
