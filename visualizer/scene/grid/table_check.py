"""The scene of a printed table, with the cells that differ from the right one marked."""

from dataclasses import replace
from functools import partial

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.base.numbers import cell_name, elided, with_minus
from visualizer.diagnosis.mistakes import diagnosis
from visualizer.diagnosis.table_check.checker import Check
from visualizer.scene.grid.panels import NO_PATH_SIGN, input_panel, step_marks
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Area, LegendEntries, Mark, Panel, Role, Scene, Shade
from visualizer.solver.trace import Array, Cell, Window
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import table_text, text_of
from visualizer.teaching.grid.steps import entry_text, explain_cell, withheld
from visualizer.teaching.phrases import HIDDEN

_TITLE = msg("Your table")


def check_scene(show: GridShow, check: Check | None, cell: Cell | None = None) -> Scene:
    """The grid beside the printed table, with `cell` explained. With no check, the table is empty."""
    analysis, board, hidden = show.analysis, show.analysis.board, show.hide_answer
    grid = input_panel(board, analysis.input_shades.__getitem__)
    headline = HIDDEN if hidden else text_of(board.problem).headline(analysis.solution, analysis.counts)
    if check is None:
        empty = Panel.blank(_TITLE, msg("It appears here once you have pasted it."), board.shape)
        return Scene((grid, empty), Explanation(""), headline)
    text, wrong = table_text(check.table), check.table.method.wrong
    marks = step_marks(check.table.working(cell).as_step()) if cell else []
    yours = Panel(
        msg("Your table: {method}", method=text.title) if wrong else _TITLE,
        check.convention.meaning.note or text.meaning,
        board.shape,
        partial(_shades, check),
        partial(_texts, check, hidden),
        marks=marks,
        areas=[Area(check.differs, Role.WRONG)],
        ask=partial(_explain, check, hidden),
        wrong=wrong,
    )
    legend: LegendEntries = []
    if len(check.cells):
        legend.append((Role.WRONG, msg("differs") if hidden else msg("differs; the right value is beneath")))
    if cell:
        legend += [(Role.CURRENT, msg("this cell")), (Role.READ, msg("reads"))]
    return Scene(
        (replace(grid, marks=[Mark(cell, Role.CURRENT)] if cell else []), yours),
        _explain(check, hidden, cell) if cell else Explanation(""),
        headline,
        legend,
        cell,
    )


def _shades(check: Check, window: Window) -> Array:
    board = check.table.board
    shades = np.where(check.table.has_path(window), Shade.PLAIN, Shade.NO_PATH).astype(np.uint8)
    shades[board.walls_in(board.cells[window])] = Shade.WALL
    shades[check.differs[window]] = Shade.LOSS.at(np.array(0.35))
    return shades


def _texts(check: Check, hidden: bool, window: Window) -> list[list[str]]:
    rows, columns = (
        range(*part.indices(side)) for part, side in zip(window, check.differs.shape, strict=True)
    )
    return [[_in_cell(check, hidden, (row, column)) for column in columns] for row in rows]


def _in_cell(check: Check, hidden: bool, cell: Cell) -> str:
    if not check.differs[cell]:
        return "" if check.table.board.is_wall(cell) else _printed(check, cell)
    return _printed(check, cell) + ("" if hidden else "\n" + _expected(check, cell))


def _printed(check: Check, cell: Cell) -> str:
    code = check.codes[cell]
    numbers = [value for value in check.printout.cells[code] if value is not None]
    if len(numbers) < len(check.printout.cells[code]):
        return with_minus(check.printout.texts[code]) or NO_PATH_SIGN
    return _joined(numbers)


def _expected(check: Check, cell: Cell) -> str:
    entry = check.table.entry(cell)
    if entry is None:
        return entry_text(check.table, None)
    kept = (check.wanted.item(cell), *entry[1:])
    return _joined([kept[field] for field in check.convention.fields])


def _joined(numbers: list[int]) -> str:
    return ",".join(map(elided, numbers))


def _explain(check: Check, hidden: bool, cell: Cell) -> Explanation:
    right = withheld(check.table, cell) if hidden else explain_cell(check.table, cell)
    facts = {"cell": cell_name(cell), "yours": _printed(check, cell)}
    if not check.differs[cell]:
        return replace(right, title=msg("{cell} matches: {yours}", **facts))
    title = msg("{cell} should not hold {yours}", **facts)
    if not hidden:
        title = msg("{cell} holds {yours}, but should hold {right}", right=_expected(check, cell), **facts)
    cause: Words = diagnosis(check.mistakes(cell))
    if check.inherits(cell):
        cause = msg("It reads a cell that differs too, so fix that one first.")
    return Explanation(title, cause or right.sentence, right.formula)
