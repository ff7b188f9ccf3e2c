"""A grid as text. The reader takes each form."""

import json
from collections.abc import Iterator

import numpy as np

from visualizer.base.progress import Progress
from visualizer.solver.grid.problem import WALL_LETTER, Board, GridProblem
from visualizer.solver.trace import Array


def json_rows(board: Board, progress: Progress) -> Iterator[str]:
    for index, row in enumerate(
        board.letters() if board.problem.lettered else map(np.ndarray.tolist, board.cells)
    ):
        progress(index / board.shape[0])
        yield json.dumps(row, separators=(",", ":"))


def as_judge_input(board: Board) -> str:
    height, width = board.shape
    # Above spaced rows of two, the size line would pass for a row. Programs skip tabs as they do spaces.
    space = "\t" if width == 2 else " "
    separator = space if board.problem.wall is None else ""
    return "".join([f"{height} {width}\n", *(separator.join(row) + "\n" for row in _drawn(board))])


def as_markdown(board: Board) -> str:
    """The header is empty, since Markdown needs one and a grid has none."""
    width = board.shape[1]
    lines = ["|" + "   |" * width, "|" + "--:|" * width, *(f"| {' | '.join(row)} |" for row in _drawn(board))]
    return "\n".join(lines) + "\n"


def as_block(problem: GridProblem, values: Array) -> str:
    """Some cells with tabs between them, as a spreadsheet copies and pastes."""
    wall = WALL_LETTER if problem.lettered else problem.wall
    return "".join(
        "\t".join([str(wall if value == problem.wall else value) for value in row.tolist()]) + "\n"
        for row in values
    )


def _drawn(board: Board) -> Iterator[str] | Iterator[list[str]]:
    """Each row's cells as text."""
    if board.problem.lettered:
        return iter(board.letters())
    if board.problem.wall is not None:
        codes = np.where(board.walls_in(board.cells), np.uint8(ord("#")), np.uint8(ord(".")))
        return (row.tobytes().decode() for row in codes)
    return (list(map(str, row.tolist())) for row in board.cells)
