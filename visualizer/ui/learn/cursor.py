"""Where the keyboard's cursor waits during a practice, so that it gives no answer away."""

from visualizer.solver.trace import Cell
from visualizer.teaching.practice.exercise import Question
from visualizer.ui.player.panel_view import PanelView


def centre_the_cursor(view: PanelView) -> None:
    view.move_cursor(view.viewport.nearest_cell(view.viewport.area.center()))


def keep_the_cursor_with(view: PanelView, question: Question | None, cell: Cell) -> None:
    if question in (Question.VALUE, Question.CHOICE):
        view.move_cursor(cell)
    if not view.viewport.area.contains(view.viewport.rect(view.cursor_cell).center()):
        centre_the_cursor(view)
