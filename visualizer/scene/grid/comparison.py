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
from visualizer.scene.grid.traceback import Phase, Traceback, phase_at, without_counts
from visualizer.scene.model import Curve, LegendEntries, Mark, Panel, Plot, Role, Scene
from visualizer.scene.traceback import traceback_counter
from visualizer.solver.grid.paths import OptimalPaths, follow
from visualizer.solver.grid.problem import Path
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.teaching.grid.catalogue import method_text, text_of
from visualizer.teaching.phrases import lines


@dataclass(frozen=True, eq=False)
class Comparison:
    """Its panels are the input, the first method's table and the second's."""

    first: GridShow
    second: GridShow

    @property
    def steps(self) -> int:
        return self.fill_steps + (0 if self.first.hide_answer else sum(self._lengths.values()) + 1)

    @property
    def fill_steps(self) -> int:
        return max(self.first.fill_steps, self.second.fill_steps)

    def scene(self, step: int) -> Scene:
        first, second = (_titled(show, self._scene_of(show, step)) for show in (self.first, self.second))
        grid, other = first.panels[0], second.panels[0]
        grid = replace(grid, marks=[*grid.marks, *other.marks])
        later = step - self.fill_steps
        if later > 0 and step < self.steps:
            grid = self._with_both_tracebacks(grid, other)
        scene = replace(
            first,
            panels=(grid, first.panels[1], second.panels[1]),
            compared=second.explanation,
            headline=first.headline if self.first.hide_answer else self._headline(first.headline),
            legend=_legend(first, second),
            uncounted=first.uncounted or second.uncounted,
            counter=traceback_counter(later, self.steps - self.fill_steps) if later > 0 else "",
        )
        finished = step == self.steps and not self.first.hide_answer
        if finished and self._right_and_wrong:
            return replace(self._with_both_paths(scene), endings=(_ending(self.first), _ending(self.second)))
        return scene

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self._behind(panel).step_of(panel, cell)

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        first, second = (
            show.asked(self._step_in(show, step), panel, cell) for show in (self.first, self.second)
        )
        first, second = _titled(self.first, first), _titled(self.second, second)
        panels = (*first.panels, second.panels[1])
        return replace(
            first,
            panels=panels,
            compared=second.explanation,
            headline=self.scene(step).headline,
            legend=_legend(first, second),
        )

    def _step_in(self, show: GridShow, step: int) -> int:
        """A method's own step, apart from the traceback's."""
        return show.steps if step == self.steps else min(step, show.fill_steps)

    def _scene_of(self, show: GridShow, step: int) -> Scene:
        if not self.fill_steps < step < self.steps:
            return show.scene(self._step_in(show, step))
        phase, index = phase_at(self._lengths, step - self.fill_steps)
        return self._tracebacks[show is self.second].scene(show.filled, phase, index)

    @cached_property
    def _tracebacks(self) -> list[Traceback]:
        """Empty if there is no path. Beside a wrong method, the right one takes the path nearest to it."""
        if self.first.traceback is None or self.second.traceback is None:
            return []
        both = [self.first.traceback, self.second.traceback]
        if self._right_and_wrong:
            right = self._right_and_wrong[0]
            both[right is self.second] = Traceback(right.analysis, self._best[0])
        return both

    @cached_property
    def _best(self) -> tuple[Path, int | None]:
        assert self._right_and_wrong is not None
        right, wrong = self._right_and_wrong
        assert wrong.path is not None
        return _nearest(right.analysis.solution.paths, wrong.path)

    @cached_property
    def _lengths(self) -> dict[Phase, int]:
        """Both find their paths together, and then both walk."""
        return {
            phase: max((one.lengths[phase] for one in self._tracebacks), default=0)
            for phase in (Phase.FIND, Phase.WALK)
        }

    def _with_both_tracebacks(self, grid: Panel, other: Panel) -> Panel:
        """Two right methods walk one path, so one token is enough."""
        if not any(show.analysis.solution.method.wrong for show in (self.first, self.second)) and grid.tokens:
            return grid
        trails = sorted((*grid.trails, *other.trails), key=lambda trail: trail.role is Role.PATH)
        flows = [panel.flow for panel in (grid, other) if panel.flow]
        return replace(
            grid,
            trails=[replace(trail, badges=None) for trail in trails],
            arrows=[*grid.arrows, *other.arrows],
            tokens=[*grid.tokens, *other.tokens],
            flow=without_counts(*flows),
            caption=msg("Both paths"),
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
        best, parting = self._best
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


def _ending(show: GridShow) -> Explanation:
    """The last step's working, then the walk along the path and the answer that it gives."""
    scene = show.scene(show.steps)
    last, headline = _titled(show, show.scene(show.fill_steps)).explanation, scene.headline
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
        Curve(_title(show), np.append([start], board.along(path)).cumsum(), role)
        for show, path, role in ((wrong, wrong.path, Role.WRONG), (right, best, Role.PATH))
    ]
    return Plot(running.plot_title(start), curves, None if parting is None else parting + 1)
