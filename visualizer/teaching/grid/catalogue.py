"""Each grid problem's words."""

from visualizer.base.messages import msg
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import GridTable
from visualizer.teaching.grid.problems import dungeon, max_score, min_path_sum, unique_paths
from visualizer.teaching.grid.texts import Coaching, ProblemText, TableText, WalkText

ORDER_TITLES = {
    "rows": msg("Row by row"),
    "columns": msg("Column by column"),
    "diagonals": msg("Diagonal by diagonal"),
    "recursive": msg("Recursive, with a memo"),
}
_TEXTS = {
    "dungeon": dungeon.TEXT,
    "max-score": max_score.TEXT,
    "min-path-sum": min_path_sum.TEXT,
    "unique-paths": unique_paths.TEXT,
}


def text_of(problem: GridProblem) -> ProblemText:
    return _TEXTS[problem.name]


def method_text(solution: Solution) -> TableText | WalkText:
    return text_of(solution.board.problem).methods[solution.method.name]


def table_text(table: GridTable) -> TableText:
    text = text_of(table.board.problem).methods[table.method.name]
    assert isinstance(text, TableText)
    return text


def coaching_of(problem: GridProblem) -> Coaching:
    return text_of(problem).coaching
