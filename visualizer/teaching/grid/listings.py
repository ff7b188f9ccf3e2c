"""A method and an order as a judge's `class Solution`: one loop for each order, one body for each method."""

import json
from collections.abc import Iterable, Sequence
from functools import partial

from visualizer.base.messages import msg
from visualizer.solver.grid.orders import RECURSIVE
from visualizer.solver.grid.problem import DOWN, LEFT, RIGHT, UP, Board, Move, TableMethod
from visualizer.solver.grid.table import offsets_of
from visualizer.solver.trace import Kind
from visualizer.teaching.explanation import Line
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.grid.texts import Body, JudgeForm, TableText
from visualizer.teaching.listing import TOO_LARGE, WIDEST_LINE, CodeListing

_MOST_TRACED_CELLS = 40_000  # the largest that a judge gives
_SAFE_DEPTH = 900  # Python allows 1,000 open calls unless it is told otherwise.
_SIZE_ALONE = msg("This form of the problem has no walls, so only the grid's size came with the code.")
_COMPUTES = (Kind.PULL, Kind.NO_PATH)
_NAMES = {RIGHT: "right", DOWN: "down", LEFT: "left", UP: "up"}
_LOOPS = {
    "rows": ("for i in {rows}:", "  for j in {columns}:"),
    "columns": ("for j in {columns}:", "  for i in {rows}:"),
    "diagonals": (
        "for d in {diagonals}:",
        "  for i in {rows}:",
        "    j = d - i",
        "    if not 0 <= j < n:",
        "      continue",
    ),
}


def listings(board: Board, method_name: str, order: str | None, memo: bool = True) -> list[CodeListing]:
    """One for each of the judge's forms."""
    found = []
    for form in text_of(board.problem).forms:
        listing = CodeListing(_code(board, form, method_name, order, memo), title=form.title)
        if board.cells.size > _MOST_TRACED_CELLS:
            found.append(listing._replace(caveat=TOO_LARGE))
        else:
            caveat = _SIZE_ALONE if form.size_only and board.walls_in(board.cells).any() else None
            found.append(listing._replace(input=partial(_input, board, form), caveat=caveat))
    return found


def _parameter(board: Board) -> str:
    return board.problem.variable or "grid"


def _input(board: Board, form: JudgeForm) -> str:
    if form.size_only:
        return "m = {}, n = {}".format(*board.shape)
    rows = ",\n  ".join(json.dumps(row, separators=(",", ":")) for row in board.plain())
    return f"{_parameter(board)} = [\n  {rows}]"


def _code(board: Board, form: JudgeForm, method_name: str, order: str | None, memo: bool) -> list[Line]:
    text, method = text_of(board.problem).methods[method_name], board.problem.methods[method_name]
    grid, preamble = _parameter(board), []
    if isinstance(text, TableText):
        assert isinstance(method, TableMethod) and order is not None
        if form.size_only:
            text = text._replace(body=text.body._replace(wall=None))
        if order == RECURSIVE and sum(board.shape) > _SAFE_DEPTH:
            preamble += ["import sys", "sys.setrecursionlimit(30_000)"]
        if "inf" in text.body.outside:
            preamble.insert(0, "from math import inf")
        inside = _table(text, offsets_of(board, method), order, memo)
    else:
        inside = list(text.listing)
    return [
        *_lines([*preamble, ""] if preamble else []),
        *_lines(_heading(form, grid)),
        *(Line(f"    {code}".replace("grid[", f"{grid}[").rstrip(), kinds) for code, kinds in inside),
    ]


def _heading(form: JudgeForm, grid: str) -> list[str]:
    start, rest = f"  def {form.function}(", f"self, {'m, n' if form.size_only else grid}):"
    signature = _fitting(start + rest, [start, f"      {rest}"])
    sizes = _fitting(
        f"    m, n = len({grid}), len({grid}[0])", [f"    m = len({grid})", f"    n = len({grid}[0])"]
    )
    return ["class Solution:", *signature, *([] if form.size_only else sizes)]


def _fitting(line: str, otherwise: list[str], indent: int = 0) -> list[str]:
    return [line] if indent + len(line) <= WIDEST_LINE else otherwise


def _table(text: TableText, offsets: Sequence[Move], order: str, memo: bool) -> list[Line]:
    body, reverse = text.body, sum(offsets[0]) > 0
    base, far = (("m-1", "n-1"), ("0", "0")) if reverse else (("0", "0"), ("m-1", "n-1"))
    is_base = "if i == {} and j == {}:".format(*base)
    names = [_NAMES.get(offset, "diag") for offset in offsets]
    *steps, last = (line.format(*names) for line in body.lines)
    stored = f"dp[i][j] = {last}"
    entry = text.function + "({}, {})" if order == RECURSIVE else "dp[{}][{}]"
    near = [entry.format(*_indices(offset)) for offset in offsets]
    if order == RECURSIVE:
        reads = [f"{name} = {call}" for name, call in zip(names, near, strict=True)]
        result = [stored, "return dp[i][j]"] if memo else [f"return {last}"]
        filling = _recursion(text, is_base, [*reads, *steps, *result], memo)
    else:
        reads = [line for one in zip(names, near, offsets, strict=True) for line in _read(body, *one)]
        filling = _sweep(body, is_base, [*reads, *steps, stored], order, reverse)
    ending = (line.format(entry.format(*far), *near) for line in body.ending)
    return [*_lines(body.constants), *filling, *_lines(ending)]


def _read(body: Body, name: str, entry: str, offset: Move) -> list[str]:
    """With a test of its own, since an index of -1 would wrap round."""
    axes = zip("ij", "mn", offset, strict=True)
    inside = " and ".join(f"{at} < {side}-1" if step > 0 else f"{at} > 0" for at, side, step in axes if step)
    spread = [f"{name} = {body.outside}", f"if {inside}:", f"  {name} = {entry}"]
    return _fitting(f"{name} = {entry} if {inside} else {body.outside}", spread, indent=8)


def _sweep(body: Body, is_base: str, work: list[str], order: str, reverse: bool) -> list[Line]:
    ranges = {"rows": "range(m)", "columns": "range(n)", "diagonals": "range(m + n - 1)"}
    ranges = {name: f"reversed({code})" if reverse else code for name, code in ranges.items()}
    wall = [f"if {body.wall}:", f"  dp[i][j] = {body.outside}", "  continue"] if body.wall else []
    return [
        Line(f"dp = [[{body.outside}] * n for _ in range(m)]"),
        *_lines(line.format_map(ranges) for line in _LOOPS[order]),
        *_lines(wall, 2, Kind.WALL),
        *_lines([is_base, f"  dp[i][j] = {body.base}", "  continue"], 2, Kind.BASE),
        *_lines(work, 2, *_COMPUTES),
    ]


def _recursion(text: TableText, is_base: str, work: list[str], memo: bool) -> list[Line]:
    nothing = f"  return {text.body.outside}"
    wall = [f"if {text.body.wall}:", nothing] if text.body.wall else []
    return [
        *_lines(["dp = [[None] * n for _ in range(m)]", ""] if memo else []),
        *_lines([f"def {text.function}(i, j):"], 0, Kind.CALL),
        *_lines(["if not (0 <= i < m and 0 <= j < n):", nothing], 1, Kind.OFF_GRID),
        *_lines(wall, 1, Kind.WALL),
        *_lines([is_base, f"  return {text.body.base}"], 1, Kind.BASE),
        *_lines(["if dp[i][j] is not None:", "  return dp[i][j]"] if memo else [], 1, Kind.MEMO_HIT),
        *_lines(work, 1, *_COMPUTES),
        Line(""),
    ]


def _indices(offset: Move) -> list[str]:
    return [f"{name}{step:+}" if step else name for name, step in zip("ij", offset, strict=True)]


def _lines(code: Iterable[str], depth: int = 0, *kinds: Kind) -> list[Line]:
    return [Line("  " * depth + line, frozenset(kinds)) for line in code]
