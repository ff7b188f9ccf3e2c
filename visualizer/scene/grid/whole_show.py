"""From what is being played to a grid's Show: the one way there, for the window and every export."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from visualizer.base.messages import msg
from visualizer.base.progress import Progress, portion
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.change import Change
from visualizer.scene.grid.comparison import Comparison
from visualizer.scene.grid.panels import trail_of
from visualizer.scene.grid.show import GridShow
from visualizer.scene.grid.what_if import Ripple, WhatIf, outcome_of
from visualizer.scene.model import Askable, Mark, Role, Scene
from visualizer.scene.playing import Playing
from visualizer.solver.grid.problem import Board, Path
from visualizer.solver.grid.solution import order_in_use
from visualizer.solver.trace import Cell


def begin_analyses(board: Board, playing: Playing, progress: Progress) -> list[Analysis]:
    """One for each method on show."""
    return [
        Analysis.begun(
            board,
            method,
            order_in_use(board.problem, method, playing.order),
            portion(progress, index, len(playing.methods)),
        )
        for index, method in enumerate(playing.methods)
    ]


def show_of(
    analyses: Sequence[Analysis], playing: Playing, changes: Sequence[Change] = (), *, concludes: bool = True
) -> tuple[Askable, list[GridShow]]:
    """The whole show, and each method's own. `changes` are those of the edit that `playing` names."""
    shows = [
        GridShow(
            analysis,
            1 if analysis.solution.method.wrong else playing.path or 1,
            playing.hide_answer,
            playing.show_survivors,
            concludes,
        )
        for analysis in analyses
    ]
    whole: Askable = Comparison(*shows) if len(shows) > 1 else shows[0]
    lesson, board = playing.routes, analyses[0].board
    if lesson and (lesson.case, lesson.method) == (board, playing.method):
        whole = WithRoutes(whole, board, lesson.step or whole.steps, [[*route] for route in lesson.routes])
    if changes and playing.edit and not playing.hide_answer:
        has_table = changes[0].wave is not None
        if playing.ripple and has_table:
            return Ripple(shows[0], changes[0]), shows
        alone = has_table and whole is shows[0]
        whole = WhatIf(whole, changes, outcome_of(shows[0], changes[0]) if alone else None)
    return whole, shows


@dataclass(frozen=True, eq=False)
class WithRoutes:
    show: Askable
    board: Board
    step: int
    routes: Sequence[Path]

    @property
    def steps(self) -> int:
        return self.show.steps

    @property
    def fill_steps(self) -> int:
        return self.show.fill_steps

    def scene(self, step: int) -> Scene:
        scene = self.show.scene(step)
        if step != self.step:
            return scene
        ends = [Mark(route[-1], Role.CURRENT) for route in self.routes]
        grid, *tables = (replace(panel, marks=ends, arrows=(), trails=()) for panel in scene.panels)
        trails = [trail_of(self.board, route, Role.READER) for route in self.routes]
        legend = [(Role.CURRENT, msg("the cells to compare")), (Role.READER, msg("the way there"))]
        return replace(scene, panels=(replace(grid, trails=trails), *tables), legend=legend)

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        return self.show.asked(step, panel, cell)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self.show.step_of(panel, cell)
