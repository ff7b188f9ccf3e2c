"""The ways in which whole programs expect a case on standard input."""

import json
import re
from typing import Literal, NamedTuple, TypeAlias

from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.subject import Case

Sizes: TypeAlias = Literal["both", "apart", "one", "none"]  # apart: a line each


class Layout(NamedTuple):
    sizes: Sizes = "both"
    rows: Literal["spaced", "joined", "literal", "none"] = "spaced"
    marks: str = ""  # a free cell and a wall, where they are not 0 and 1
    counted: bool = False  # The number of tests comes first.

    def text(self, case: Case) -> str:
        return "1\n" * self.counted + self._one_test(case)

    def _one_test(self, case: Case) -> str:
        plain = case.plain()
        if not isinstance(case.problem, GridProblem):
            return ("\n" if self.sizes == "apart" else " ").join(map(str, plain)) + "\n"
        height, width = len(plain), len(plain[0])
        heads = {"both": [f"{height} {width}"], "apart": [f"{height}", f"{width}"], "one": [f"{height}"]}
        lines = heads.get(self.sizes, [])
        if self.rows == "literal":
            lines.append(json.dumps(plain, separators=(",", ":")))
        elif self.rows != "none":
            gap = " " if self.rows == "spaced" else ""
            lines += [gap.join(self.marks[one] if self.marks else str(one) for one in row) for row in plain]
        return "\n".join(lines) + "\n"


def layouts_of(problem: GridProblem, source: str) -> list[Layout]:
    """The likeliest first. Each has the whole grid."""
    bodies = [Layout()]
    if problem.lettered:
        bodies.insert(0, Layout(rows="joined"))
    elif problem.walls_only:
        quoted = set(re.findall(r"""['"]([.#*Xx])['"]""", source))
        walls = [wall for wall in "#*Xx" if wall in quoted] or ["#"]
        drawn = [Layout(rows=rows, marks="." + wall) for wall in walls for rows in ("joined", "spaced")]
        digits = [Layout(), Layout(rows="joined")]
        bodies = drawn + digits if quoted else digits + drawn
    usual: list[Sizes] = ["one", "both"] if problem.lettered else ["both"]
    rare: list[Sizes] = ["apart", "none"] if problem.lettered else ["apart", "one", "none"]
    found = [body._replace(sizes=sizes) for sizes in usual + rare for body in bodies]
    counted = [one._replace(counted=True) for one in found if one.sizes in usual]
    return [*found, Layout("none", "literal"), *counted]
