"""A case as the arguments of a function, in any language."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from visualizer.base.messages import InputError, msg
from visualizer.solver.grid.board import Board
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.subject import Case, Problem

JUDGES_NAMES: dict[str, tuple[str, ...]] = {
    "dungeon": ("calculateMinimumHP",),
    "max-score": ("pathsWithMaxScore",),
    "min-path-sum": ("minPathSum",),
    "unique-paths": ("uniquePaths", "uniquePathsWithObstacles"),
    "sugoroku": (),
}
_GAME = list("nabpq")
_SIZE = re.compile(r"[mnhwrc]|(n|num)?_?(rows?|col(umn)?s?)|height|width|size")
_WIDTH = re.compile(r"[wc]|.*col.*|width")


class Signature(NamedTuple):
    names: tuple[str, ...]
    roles: tuple[str, ...]  # for each parameter: grid, rows, columns, or a letter of N A B P Q

    @classmethod
    def of(cls, problem: Problem, name: str, parameters: Sequence[str]) -> "Signature":
        plain = [one.lower() for one in parameters]
        if not isinstance(problem, GridProblem):
            wanted = "N, A, B, P, Q"
            roles = plain if sorted(plain) == sorted(_GAME) else _GAME
        else:
            wanted = "(grid) / (m, n)" if problem.walls_only else "grid"
            roles = _grid_roles(problem, plain)
        if len(roles) != len(parameters):
            raise InputError(
                msg(
                    "“{name}” takes ({taken}), but a solution to {problem} takes {wanted}.",
                    name=name,
                    taken=", ".join(parameters),
                    problem=problem.name,
                    wanted=wanted if "(" in wanted else f"({wanted})",
                )
            )
        return cls(tuple(parameters), tuple(roles))

    @property
    def takes_sizes(self) -> bool:
        return "rows" in self.roles and "grid" not in self.roles

    def arguments(self, case: Case) -> list[Any]:
        plain = case.plain()
        if isinstance(case.problem, GridProblem):
            values = {"grid": plain, "rows": len(plain), "columns": len(plain[0])}
        else:
            values = dict(zip(_GAME, plain, strict=True))
        return [values[role] for role in self.roles]

    def input_text(self, case: Case) -> str:
        """One value a line, as LeetCode's box for a test case takes them. AtCoder's five share a line."""
        if not isinstance(case.problem, GridProblem):
            return " ".join(map(str, case.plain()))
        return "\n".join(json.dumps(value, separators=(",", ":")) for value in self.arguments(case))


def may_overflow(case: Case) -> bool:
    """Whether the judge accepts programs that overflow an `int` on this case, by never sending its like.

    In Unique Paths II, a dead end can be reached in more than 2³¹ ways while the answer is small. The
    constraints allow that, but the usual solution, which counts from the start in an `int`, is accepted.
    So on such a grid an overflow wraps, and only the answer is judged. Counting from the goal has no such
    excuse, unless the grid overflows in both directions.
    """
    if not (isinstance(case, Board) and case.problem.walls_only):
        return False
    ways = [0, 1] + [0] * (case.shape[1] - 1)
    for row in case.walls_in(case.cells).tolist():
        for column, is_wall in enumerate(row, 1):
            ways[column] = 0 if is_wall else ways[column] + ways[column - 1]
        if max(ways) >= 2**31:
            return True
    return False


def _grid_roles(problem: GridProblem, names: list[str]) -> list[str]:
    """A grid may come with its sizes, as in `(grid, n, m)`."""
    sizes = [name for name in names if _SIZE.fullmatch(name)]
    if len(names) == 2 and problem.walls_only and len(sizes) != 1:
        sizes = names
    elif len(names) - len(sizes) != 1 or len(sizes) not in ((1, 2) if problem.lettered else (2,)):
        return ["grid"]
    order = ["columns", "rows"] if _WIDTH.fullmatch(sizes[0]) else ["rows", "columns"]
    return [order.pop(0) if name in sizes else "grid" for name in names]
