"""An edit's effect on a table, in words."""

from dataclasses import replace

from visualizer.base.messages import Words, counted, msg
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.steps import entry_text, explain_cell

BEFORE_THE_RIPPLE = Explanation(
    msg("What if?"),
    msg(
        "The grid is edited, and the table still holds its old values. "
        "Only an edited cell, or one that reads a changed cell, has to be worked out again."
    ),
)


def cells_changed(count: int) -> Words:
    if not count:
        return msg("The edit changes nothing in the table.")
    return counted(
        "The edit changes {cells:,} table cell.",
        "The edit changes {cells:,} table cells.",
        count,
        cells=count,
    )


def explain_again(old: GridTable, new: GridTable, cell: Cell) -> Explanation:
    """A cell's working on the edited grid, and whether the change goes on from there."""
    explanation, was = explain_cell(new, cell), old.entry(cell)
    if was == new.entry(cell):
        verdict = msg("It comes out as before, so it passes no change on.")
    elif old.board.is_wall(cell):
        verdict = msg("It was a wall.")
    else:
        verdict = msg("Before the edit it was {value}.", value=entry_text(old, was))
    return replace(explanation, sentence=(explanation.sentence, verdict))


def not_reached_yet(old: GridTable, cell: Cell) -> Explanation:
    explanation = explain_cell(old, cell)
    return replace(explanation, sentence=(msg("This is how it was before the edit."), explanation.sentence))


def after_the_ripple(
    count: int, reached: int, cells: int, *, had: bool, has: bool, moved: bool
) -> Explanation:
    """`had` and `has` a path; whether the one on show has `moved`."""
    if not has:
        title, path = msg("No path"), msg("No path leads from the start to the goal.")
    elif not had:
        title, path = msg("The new path"), msg("Before the edit there was no path.")
    elif moved:
        title, path = msg("The new path"), msg("The edit has moved the path.")
    else:
        title, path = msg("The same path"), msg("The path stays where it was.")
    work = msg("Worked out again: {reached:,} of {cells:,}.", reached=reached, cells=cells)
    return Explanation(title, (cells_changed(count), work, path))
