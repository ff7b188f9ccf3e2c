"""Two methods on one grid, side by side. The shorter run holds its last frame."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import cell_name
from visualizer.scene.grid.panels import trail_of
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Curve, LegendEntries, Mark, Plot, Role, Scene
from visualizer.solver.grid.paths import OptimalPaths, follow
from visualizer.solver.grid.problem import Path
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.teaching.grid.catalogue import method_text, text_of
from visualizer.teaching.program.words import lines


@dataclass(frozen=True, eq=False)
class Comparison:
    """Its panels are the input, the first method's table and the second's."""

    first: GridShow
    second: GridShow

    @property
    def steps(self) -> int:
        return max(self.first.steps, self.second.steps)

    @property
    def fill_steps(self) -> int:
        return max(self.first.fill_steps, self.second.fill_steps)

    def scene(self, step: int) -> Scene:
        first, second = (
            _titled(show, show.scene(min(step, show.steps))) for show in (self.first, self.second)
        )
        grid = replace(first.panels[0], marks=[*first.panels[0].marks, *second.panels[0].marks])
        scene = replace(
            first,
            panels=(grid, first.panels[1], second.panels[1]),
            compared=second.explanation,
            headline=first.headline if self.first.hide_answer else self._headline(first.headline),
            legend=_legend(first, second),
            uncounted=first.uncounted or second.uncounted,
        )
        finished = step == self.steps and not self.first.hide_answer
        if finished and self._right_and_wrong:
            return replace(self._with_both_paths(scene), endings=(_ending(first), _ending(second)))
        return scene

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self._behind(panel).step_of(panel, cell)

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        first, second = (show.asked(min(step, show.steps), panel, cell) for show in (self.first, self.second))
        first, second = _titled(self.first, first), _titled(self.second, second)
        panels = (*first.panels, second.panels[1])
        return replace(
            first,
            panels=panels,
            compared=second.explanation,
            headline=self.scene(step).headline,
            legend=_legend(first, second),
        )

    def _behind(self, panel: int) -> GridShow:
        return self.second if panel == 2 else self.first

    @cached_property
    def _right_and_wrong(self) -> tuple[GridShow, GridShow] | None:
        right, wrong = sorted((self.first, self.second), key=lambda show: show.analysis.solution.method.wrong)
        differ = right.analysis.solution.method.wrong != wrong.analysis.solution.method.wrong
        return (right, wrong) if differ else None

    def _headline(self, first: Headline) -> Headline:
        if self._right_and_wrong:
            right, wrong = (show.analysis.solution.answer() for show in self._right_and_wrong)
            if right == wrong:
                return Headline(right, msg("is right, and the wrong method happens to get it on this grid"))
            return Headline(right, msg("is right; the wrong method says {answer}", answer=wrong))
        if first.wrong:
            answers = " / ".join(show.analysis.solution.answer() for show in (self.first, self.second))
            return Headline(answers, msg("are what the two wrong methods give"), wrong=True)
        return Headline(first.figure, msg("by either method: different tables, one answer"))

    def _with_both_paths(self, scene: Scene) -> Scene:
        assert self._right_and_wrong is not None
        right, wrong = self._right_and_wrong
        assert wrong.path is not None
        board = right.analysis.board
        best, parting = _nearest(right.analysis.solution.paths, wrong.path)
        marks = [] if parting is None else [Mark(best[parting], Role.CURRENT)]
        trails = [
            trail_of(board, wrong.path, Role.WRONG, False),
            trail_of(board, best, Role.PATH, False),
        ]
        grid = replace(scene.panels[0], trails=trails, caption=msg("Both paths"))
        where: Words = msg("Both take the same path.")
        if parting is not None:
            where = msg("The paths part at {cell}.", cell=cell_name(best[parting]))
        flaw = method_text(wrong.analysis.solution).flaw
        return replace(
            scene,
            panels=[replace(panel, marks=marks) for panel in (grid, *scene.panels[1:])],
            legend=[
                (Role.PATH, msg("right path")),
                (Role.WRONG, msg("wrong path")),
                *([(Role.CURRENT, msg("where they part"))] if marks else []),
            ],
            explanation=Explanation(_title(wrong), (where, flaw or "")),
            compared=None,
            path="",
            plot=_plot(right, wrong, best, parting),
        )


def _ending(scene: Scene) -> Explanation:
    """The last step's working, then the walk along the path and the answer that it gives."""
    last, headline = scene.explanation, scene.headline
    return replace(last, sentence=lines(last.sentence, scene.path, (headline.figure, headline.meaning)))


def _legend(first: Scene, second: Scene) -> LegendEntries:
    return [*first.legend, *(item for item in second.legend if item not in first.legend)]


def _title(show: GridShow) -> Message:
    return method_text(show.analysis.solution).title


def _titled(show: GridShow, scene: Scene) -> Scene:
    title = msg("{method}: {step}", method=_title(show), step=scene.explanation.title)
    panels = (scene.panels[0], replace(scene.panels[1], title=_title(show)))
    return replace(scene, panels=panels, explanation=replace(scene.explanation, title=title))


def _nearest(paths: OptimalPaths, other: Path) -> tuple[Path, int | None]:
    """The optimal path that keeps to another the longest, and the index of the cell where they part.

    So they never part over a mere tie.
    """
    for index, (here, there) in enumerate(pairwise(other)):
        if there not in paths.successors(here):
            return [*other[:index], *follow(paths.graph, paths.board.problem.moves, here)], index
    return other, None


def _plot(right: GridShow, wrong: GridShow, best: Path, parting: int | None) -> Plot | None:
    """What each walker carries, if both set out with what the best path starts with."""
    board = right.analysis.board
    running = text_of(board.problem).running
    if running is None or running.plot_title is None or wrong.path is None:
        return None
    start = running.start(board.along(best))
    curves = [
        Curve(_title(show), np.append(start, board.along(path)).cumsum(), role)
        for show, path, role in ((wrong, wrong.path, Role.WRONG), (right, best, Role.PATH))
    ]
    return Plot(running.plot_title(start), curves, None if parting is None else parting + 1)
