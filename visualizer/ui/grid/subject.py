"""A grid problem's tab."""

from visualizer.formats.document import SavedDocument
from visualizer.solver.grid.board import Board
from visualizer.solver.grid.problem import GridProblem
from visualizer.teaching.grid.catalogue import text_of
from visualizer.ui.grid.page import GridPage
from visualizer.ui.tab.tab import Tab


def _tab(problem: GridProblem) -> Tab:
    text, blank = text_of(problem), SavedDocument(Board.of(problem, [[0] * 5] * 5))
    examples = [
        (one.title, SavedDocument(problem.case_of(one.rows), method=one.method, order=one.order))
        for one in text.examples
    ]
    return Tab(problem, text.introduction.title, examples, blank, GridPage, introduction=text.introduction)


SUBJECT = _tab
