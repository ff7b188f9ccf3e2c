"""A grid problem's tab. Its activities are imported on first use, so that the window starts sooner."""

from functools import partial

from visualizer.formats.reading import SavedDocument
from visualizer.solver.grid.problem import Board, GridProblem
from visualizer.solver.subject import Problem
from visualizer.teaching.grid.catalogue import text_of
from visualizer.ui.grid.page import GridPage
from visualizer.ui.tab.activity import Activity
from visualizer.ui.tab.tab import Tab


def _practise(page: GridPage) -> Activity:
    from visualizer.ui.grid.learn.hosts import GridPracticeHost
    from visualizer.ui.learn.practise import Practise

    return Practise(GridPracticeHost(page))


def _try_route(page: GridPage) -> Activity:
    from visualizer.ui.grid.learn.try_route import TryRoute

    return TryRoute(page)


def _check_table(page: GridPage) -> Activity:
    from visualizer.ui.grid.learn.check_table import CheckTable

    return CheckTable(page)


_page = partial(
    GridPage, activities={"practise": _practise, "try_route": _try_route, "check_table": _check_table}
)


def grid_tab(problem: Problem) -> Tab:
    assert isinstance(problem, GridProblem)
    text, blank = text_of(problem), SavedDocument(Board.of(problem, [[0] * 5] * 5))
    examples = [
        (one.title, SavedDocument(problem.case_of(one.rows), method=one.method, order=one.order))
        for one in text.examples
    ]
    return Tab(problem, text.introduction.title, examples, blank, _page)
