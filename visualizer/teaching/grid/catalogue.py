"""Each grid problem's words."""

from functools import cache
from importlib import import_module

from visualizer.base.messages import msg
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import Table
from visualizer.teaching.grid import problems
from visualizer.teaching.grid.texts import Coaching, ProblemText, TableText, WalkText

ORDER_TITLES = {
    "rows": msg("Row by row"),
    "columns": msg("Column by column"),
    "diagonals": msg("Diagonal by diagonal"),
    "recursive": msg("Recursive, with a memo"),
}


@cache
def text_of(problem: GridProblem) -> ProblemText:
    """From the module that is named after the problem."""
    text: ProblemText = import_module(f"{problems.__name__}.{problem.name.replace('-', '_')}").TEXT
    return text


def method_text(solution: Solution) -> TableText | WalkText:
    return text_of(solution.board.problem).methods[solution.method.name]


def table_text(table: Table) -> TableText:
    text = text_of(table.board.problem).methods[table.method.name]
    assert isinstance(text, TableText)
    return text


def coaching_of(problem: GridProblem) -> Coaching:
    return text_of(problem).coaching
