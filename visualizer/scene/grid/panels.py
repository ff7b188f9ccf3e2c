"""The two panels that every grid mode starts from: the input and the table."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from visualizer.base.formula import INPUT_GRID
from visualizer.base.messages import Words, msg
from visualizer.base.numbers import number
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.model import RAMP_LENGTH, Arrow, Mark, Panel, Role, Shade, StampedTexts, Trail, locator
from visualizer.solver.grid.problem import GOAL_LETTER, START_LETTER, Board, Move, Path
from visualizer.solver.trace import Array, Cell, Kind, Step, Window
from visualizer.teaching.grid.catalogue import table_text, text_of
from visualizer.teaching.phrases import ARROWS, shortened

NO_PATH_SIGN = "∅"


def offset_in(window: Window, cell: Cell, shape: tuple[int, int]) -> Cell | None:
    """Where a cell falls in what a window shows, if it does."""
    rows, columns = (range(*part.indices(side)) for part, side in zip(window, shape, strict=True))
    return (rows.index(cell[0]), columns.index(cell[1])) if cell[0] in rows and cell[1] in columns else None


def input_panel(board: Board, shades: Callable[[Window], Array]) -> Panel:
    text, wall = text_of(board.problem), board.problem.wall
    value_text = text.value_text

    def texts(window: Window) -> list[list[str]]:
        rows = [
            ["" if value == wall else value_text(value) for value in row]
            for row in board.cells[window].tolist()
        ]
        for corner, letter in letters:
            if not board.is_wall(corner) and (found := offset_in(window, corner, board.shape)):
                rows[found[0]][found[1]] = letter
        return rows

    letters = [(board.start, START_LETTER), (board.goal, GOAL_LETTER)] if board.problem.lettered else []
    tags = [(board.start, msg("START")), (board.goal, msg("GOAL"))][: board.cells.size]
    return Panel(
        msg("Grid"),
        text.input_caption,
        board.shape,
        shades,
        StampedTexts(texts, board.cells.__getitem__),
        tags=() if letters else tags,
        is_input=True,
        locate=locator(INPUT_GRID),
    )


def table_title(board: Board, method: str) -> Words:
    wrong = board.problem.methods[method].wrong
    return text_of(board.problem).methods[method].title if wrong else msg("Table")


def table_panel(analysis: Analysis, filled: Callable[[Window], Array], shades: Array) -> Panel:
    """`filled` says which cells of a window have their values."""
    board, table, method = analysis.board, analysis.table, analysis.solution.method
    text = text_of(board.problem).methods[method.name]

    def shades_in(window: Window) -> Array:
        finished = np.ascontiguousarray(shades[window])
        # NumPy widens every byte to compare it with an enum.
        shown: Array = finished * (filled(window) | (finished == Shade.WALL.value))  # EMPTY is 0.
        return shown

    def texts(window: Window) -> list[list[str]]:
        seen = shades_in(window).tolist()
        if table is None:
            value_text = text_of(board.problem).value_text
            values = [[value_text(value) for value in row] for row in board.cells[window].tolist()]
        else:
            values = [[number(value) for value in row] for row in table.fields[0][window].tolist()]
            if note := table_text(table).note:
                values = [
                    [f"{first}\n{note(second)}" for first, second in zip(*rows, strict=True)]
                    for rows in zip(values, table.fields[1][window].tolist(), strict=True)
                ]
        return [
            [_INSTEAD_OF_A_VALUE.get(shade, value) for shade, value in zip(*rows, strict=True)]
            for rows in zip(seen, values, strict=True)
        ]

    caption: Words = text.meaning
    if table and table.method.recurrence.count_field is not None and analysis.counts and not table.exact:
        caption = msg("{meaning} (counts are modulo 1,000,000,007)", meaning=text.meaning)
    return Panel(
        table_title(board, method.name),
        caption,
        board.shape,
        shades_in,
        StampedTexts(texts, shades_in),
        wrong=method.wrong,
        locate=locator(method.name),
    )


_INSTEAD_OF_A_VALUE = {Shade.EMPTY.value: "", Shade.WALL.value: "", Shade.NO_PATH.value: NO_PATH_SIGN}


def lit_along(panel: Panel, trail: Trail) -> Panel:
    def shades(window: Window) -> Array:
        seen = panel.shades(window).copy()
        starts, _, strides = zip(*map(slice.indices, window, panel.shape), strict=True)
        places, between = np.divmod(trail.cells - starts, strides)
        rows, columns = places[((between == 0) & (places >= 0) & (places < seen.shape)).all(1)].T
        seen[rows, columns] = Shade.PATH + RAMP_LENGTH // 4
        return seen

    return replace(panel, shades=shades)


def step_marks(step: Step) -> list[Mark]:
    return [*(Mark(slot[1:], Role.READ) for slot in step.reads), Mark(step.focus[1:], Role.CURRENT)]


def step_arrows(step: Step) -> list[Arrow]:
    """They point the way the data goes, into the step's cell. A walker's point the way that it may go."""
    arrows = []
    for slot in step.reads:
        ends = (step.focus[1:], slot[1:]) if step.kind is Kind.MOVE else (slot[1:], step.focus[1:])
        arrows.append(Arrow(*ends, *((Role.CHOSEN, 0.9) if slot in step.chosen else (Role.READ, 0.15))))
    return arrows


def trail_of(board: Board, path: Path, role: Role, with_badges: bool = True) -> Trail:
    running = text_of(board.problem).running
    return Trail(np.array(path), role, running.values(board.along(path)) if running and with_badges else None)


def move_signs(path: Path) -> str:
    return shortened([ARROWS[move] for move in moves_of(path)], " ", 48)


def moves_of(path: Path) -> list[Move]:
    return [Move.between(*pair) for pair in pairwise(path)]
