"""What a worksheet says, and what its key adds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.messages import Words, msg, say
from visualizer.base.numbers import cell_name, number
from visualizer.export.job import LONGEST_TITLE
from visualizer.export.worksheet import ClassSet
from visualizer.render.worksheet import Cells, WorksheetPage
from visualizer.scene.grid.analysis import input_shades
from visualizer.scene.grid.panels import input_panel
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import EVERYTHING, Cell
from visualizer.teaching.grid.catalogue import table_text, text_of
from visualizer.teaching.grid.traceback import NO_PATH_FOUND


def title_of(wanted: ClassSet) -> str:
    return clipped(wanted.title, LONGEST_TITLE).strip() or _name(wanted)


def sheet_page(wanted: ClassSet, solution: Solution, place: int) -> WorksheetPage:
    """`place` counts from 1."""
    board, table, text = solution.board, solution.table, text_of(wanted.problem)
    assert table is not None
    method, (rows, columns), fields = table_text(table), board.shape, table.method.recurrence.shown
    walls = [(row, column) for row, column in np.argwhere(board.walls_in(board.cells)).tolist()]
    statement: list[Words] = [text.introduction.rules, text.introduction.moves, text.input_caption]
    hints: list[Words] = []
    question: Words = msg("Answer:")
    if fields > 1:
        first, second = text.coaching.fields
        hints.append(msg("Upper half: {first}. Lower half: {second}.", first=first, second=second))
        question = msg("Answer [{first}, {second}]:", first=first, second=second)
    if walls:
        statement[-1] = (statement[-1], msg("Dark cells are walls."))
        hints.append(msg("Write {sign} in a cell with no path.", sign=method.nothing))
    return WorksheetPage(
        title_of(wanted),
        _details(wanted, board, msg("Sheet {number}", number=place), ""),
        statement,
        Cells([input_panel(board, input_shades(board)).texts(EVERYTHING)], walls),
        "\n".join(say(line, wanted.language) for line in (method.meaning, tuple(hints)) if line),
        Cells([[[""] * columns] * rows] * fields, walls),
        question,
    )


def key_page(wanted: ClassSet, solution: Solution, place: int) -> WorksheetPage:
    page, path = sheet_page(wanted, solution, place), solution.paths.first or ()
    assert solution.table is not None
    return replace(
        page,
        details=_details(wanted, solution.board, msg("Key to Sheet {number}", number=place), msg("Key")),
        grid=replace(page.grid, path=path),
        table=replace(page.table, texts=_finished(solution.table), path=path),
        answer=solution.answer(),
        path=_listed(wanted, path),
    )


def _listed(wanted: ClassSet, path: Sequence[Cell]) -> Words:
    if not path:
        return NO_PATH_FOUND.sentence
    # A line may break at an arrow, but not inside a cell's name.
    cells = " → ".join(cell_name(cell).replace(" ", "\N{NO-BREAK SPACE}") for cell in path)
    if wanted.problem.worth is None:
        return msg("One of the paths: {cells}", cells=cells)
    return msg("A best path: {cells}", cells=cells)


def _name(wanted: ClassSet) -> str:
    return say(text_of(wanted.problem).introduction.title, wanted.language)


def _details(wanted: ClassSet, board: Board, in_a_set: Words, alone: Words) -> str:
    """It names the problem if the title does not. A given grid has neither a number nor a seed."""
    parts = [in_a_set, msg("Seed {seed}", seed=wanted.seed)] if wanted.grid is None else [alone]
    parts.append("{} × {}".format(*board.shape))
    parts += [] if title_of(wanted) == _name(wanted) else [_name(wanted)]
    return " · ".join(say(part, wanted.language) for part in parts if part)


def _finished(table: GridTable) -> list[list[list[str]]]:
    """The counts are whole: no grid of a worksheet has as many paths as the modulus."""
    walls, has_path = table.board.walls_in(table.board.cells), table.has_path()
    blocks, note = [], table_text(table).note
    for index, field in enumerate(table.fields[: table.method.recurrence.shown]):
        written = note if index and note else number
        texts = np.array([[written(value) for value in row] for row in field.tolist()], object)
        texts[~has_path] = "" if index else table_text(table).nothing
        texts[walls] = ""
        blocks.append(texts.tolist())
    return blocks
