"""Answers "why is this number here?" for any cell, at any step."""

from dataclasses import replace

from visualizer.base.messages import Words, msg
from visualizer.base.numbers import ABOUT, cell_name, elided, number
from visualizer.scene.grid.analysis import Analysis
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.grid.steps import explain_cell, withheld


def about_cell(analysis: Analysis, cell: Cell, *, hide_value: bool, hide_paths: bool) -> Explanation:
    table, board = analysis.table, analysis.board
    held: Words = ""
    if not board.is_wall(cell) and len(board.problem.values) > 10:
        held = msg("The grid holds {value} here.", value=number(int(board.cells[cell])))
    if table is None:
        return Explanation(msg("Cell {cell}", cell=cell_name(cell)), held)
    explanation = (
        withheld(table, cell) if hide_value and not board.is_wall(cell) else explain_cell(table, cell)
    )
    reads = [neighbour.cell for neighbour in table.working(cell).neighbours if neighbour.on_grid]
    readers = table.readers(cell)
    sentence = (
        explanation.sentence,
        held if hide_value else "",
        msg("It reads {cells}.", cells=", ".join(map(cell_name, reads))) if reads else "",
        msg("It is read by {cells}.", cells=", ".join(map(cell_name, readers))) if readers else "",
        msg("The recursion never computes it.") if analysis.trace.step_of((0, *cell)) is None else "",
        "" if hide_paths or analysis.solution.method.wrong else _paths_through(analysis, cell),
    )
    return replace(explanation, sentence=sentence)


def _paths_through(analysis: Analysis, cell: Cell) -> Words:
    if analysis.counts is None:
        return ""
    through = text_of(analysis.board.problem).through
    if (exactly := analysis.counts.through(cell)) is not None:
        return through(elided(exactly), elided(analysis.counts.total))
    if analysis.weights is None:
        return ""
    share = analysis.weights.shares.of_move(cell, cell)
    tiny = share < 1e-300 and analysis.weights.area.mask[cell]
    return through(
        "< 1e-298%" if tiny else f"{ABOUT * bool(share)}{100 * share:.3g}%", elided(analysis.counts.total)
    )
