"""The ways in which whole programs expect a grid on standard input."""

import json
import re
from typing import Any, Literal, NamedTuple, TypeAlias

from visualizer.base.messages import InputError, msg
from visualizer.judge.layouts import LayoutFinder
from visualizer.solver.grid.problem import Board, GridProblem

Sizes: TypeAlias = Literal["both", "apart", "one", "none"]  # apart: a line each


class StdinGrid(NamedTuple):
    sizes: Sizes = "both"
    rows: Literal["spaced", "joined", "literal", "none"] = "spaced"
    marks: str = ""  # a free cell and a wall, where they are not 0 and 1
    counted: bool = False  # The number of tests comes first.

    @property
    def given(self) -> tuple[str, ...]:
        return ("rows", "columns") if self.rows == "none" else ("grid", "rows", "columns")

    def text(self, case: Board) -> str:
        plain: list[Any] = case.plain()
        height, width = case.shape
        heads = {"both": [f"{height} {width}"], "apart": [f"{height}", f"{width}"], "one": [f"{height}"]}
        lines = ["1"] * self.counted + heads.get(self.sizes, [])
        if self.rows == "literal":
            lines.append(json.dumps(plain, separators=(",", ":")))
        elif self.rows != "none":
            gap = " " if self.rows == "spaced" else ""
            lines += [gap.join(self.marks[one] if self.marks else str(one) for one in row) for row in plain]
        return "\n".join(lines) + "\n"


def layout_for(problem: GridProblem, source: str, finder: LayoutFinder) -> StdinGrid:
    """Returns the layout in which the program does best on the probes.

    A program that reads `h w` and then rows of `.` and `#` gets all three right in only that layout. One that
    is wrong on every probe gets the first in which it prints anything, which need not be the one it reads.
    """
    layouts = _with_rows(problem, source)
    square = [] if problem.lettered else [one for one in layouts if one.sizes == "one"]
    layouts = [one for one in layouts if one not in square]

    def reads_only_sizes(bare: StdinGrid) -> bool:
        """Returns whether rows change no answer. C++ answers without them too, by reading past the end."""
        if not (problem.walls_only and all(finder.answers(bare))):
            return False
        return all(
            got in (None, without)
            for layout in layouts
            if (layout.sizes, layout.counted) == (bare.sizes, bare.counted)
            for got, without in zip(finder.answers(layout, bare), finder.answers(bare), strict=True)
        )

    best = finder.best_of(layouts)
    if all(finder.right(best)):
        return best
    for bare in (StdinGrid(rows="none"), StdinGrid("apart", "none")):
        if reads_only_sizes(bare):
            return bare
    # A program for squares takes a count of tests for its size, and may be right once by chance.
    is_unread = sum(finder.right(best)) <= best.counted
    if is_unread and any(finder.right(one)[-1] for one in square):
        raise InputError(
            msg("The program reads one size, but these grids need not be square. Read rows and columns.")
        )
    bare = StdinGrid(rows="none", counted=True)
    return bare if reads_only_sizes(bare) else best


def _with_rows(problem: GridProblem, source: str) -> list[StdinGrid]:
    """Returns the layouts that hold the whole grid, the likeliest first."""
    bodies = [StdinGrid()]
    if problem.lettered:
        bodies.insert(0, StdinGrid(rows="joined"))
    elif problem.walls_only:
        quoted = set(re.findall(r"""['"]([.#*Xx])['"]""", source))
        walls = [wall for wall in "#*Xx" if wall in quoted] or ["#"]
        drawn = [StdinGrid(rows=rows, marks="." + wall) for wall in walls for rows in ("joined", "spaced")]
        digits = [StdinGrid(), StdinGrid(rows="joined")]
        bodies = drawn + digits if quoted else digits + drawn
    usual: list[Sizes] = ["one", "both"] if problem.lettered else ["both"]
    rare: list[Sizes] = ["apart", "none"] if problem.lettered else ["apart", "one", "none"]
    found = [body._replace(sizes=sizes) for sizes in usual + rare for body in bodies]
    counted = [one._replace(counted=True) for one in found if one.sizes in usual]
    return [*found, StdinGrid("none", "literal"), *counted]
