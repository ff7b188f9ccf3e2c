"""From what is being played to a grid's Show: the one way there, for the window and every export."""

from collections.abc import Sequence

from visualizer.base.progress import Progress, portion
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.comparison import Comparison
from visualizer.scene.grid.lesson_routes import WithRoutes
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Area, Askable
from visualizer.scene.playing import Playing
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.solution import order_in_use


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
    analyses: Sequence[Analysis], playing: Playing, changed: Area | None = None
) -> tuple[Askable, list[GridShow]]:
    """The whole show, and each method's own. `changed` is the cells to flash after an edit."""
    shows = [
        GridShow(
            analysis,
            1 if analysis.solution.method.wrong else playing.path or 1,
            playing.hide_answer,
            playing.show_survivors,
            None if index else changed,
        )
        for index, analysis in enumerate(analyses)
    ]
    whole: Askable = Comparison(*shows) if len(shows) > 1 else shows[0]
    lesson, board = playing.routes, analyses[0].board
    if lesson and (lesson.case, lesson.method) == (board, playing.method):
        whole = WithRoutes(whole, board, lesson.step or whole.steps, [[*route] for route in lesson.routes])
    return whole, shows
