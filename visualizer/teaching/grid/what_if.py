"""An edit's effect on a table, in words."""

from dataclasses import replace
from typing import NamedTuple

from visualizer.base.messages import Words, counted, msg
from visualizer.base.numbers import elided
from visualizer.solver.grid.paths import PathCounts
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.grid.steps import entry_text, explain_cell

BEFORE_THE_RIPPLE = Explanation(
    msg("Replay: how the change spread"),
    msg("This is the table before the edit. Each step works out again one cell that the edit reaches."),
)


class Outcome(NamedTuple):
    """What a grid comes to, once its paths are counted."""

    solution: Solution
    counts: PathCounts

    @property
    def figure(self) -> Words:
        return text_of(self.solution.board.problem).headline(self.solution, self.counts).figure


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


def after_the_edit(
    old: Outcome | None, new: Outcome | None, *, had: bool, has: bool, moved: bool
) -> Explanation:
    """`had` and `has` a path; whether the one on show has `moved`. An outcome is None until it is counted."""
    gained = new.counts.total - old.counts.total if old and new and not new.solution.method.wrong else 0
    path: Words = ""
    if not has:
        title, path = msg("No path"), msg("No path leads from the start to the goal.")
    elif not had:
        title, path = msg("The new path"), msg("Before the edit there was no path.")
    elif moved:
        title = msg("The new path")
    elif gained:
        title = msg("More paths") if gained > 0 else msg("Fewer paths")
    else:
        title = msg("The same path")
    return Explanation(title, (_compared(old, new) if old and new else "", path))


def after_the_ripple(outcome: Explanation, reached: int, cells: int) -> Explanation:
    work = msg("Worked out again: {reached:,} of {cells:,}.", reached=reached, cells=cells)
    return replace(outcome, sentence=(outcome.sentence, work))


def _compared(old: Outcome, new: Outcome) -> Words:
    problem, before, after = new.solution.board.problem, old.counts.total, new.counts.total
    if old.solution.answer(old.counts) == new.solution.answer(new.counts):
        answer = msg("The answer is still {answer}.", answer=new.figure)
    else:
        answer = msg("The answer was {old} and is now {new}.", old=old.figure, new=new.figure)
    if new.solution.method.wrong or problem.answer is None:  # It has one path, or the answer is their number.
        return answer
    paths = text_of(problem).paths_title
    if before == after:
        return answer, msg("{paths}: still {count}.", paths=paths, count=elided(after))
    return answer, msg(
        "{paths}: {old} before, {new} now.", paths=paths, old=elided(before), new=elided(after)
    )
