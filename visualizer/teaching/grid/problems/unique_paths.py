"""Unique paths' words and examples."""

from visualizer.base.formula import FormulaLine, TableCell
from visualizer.base.messages import counted, msg
from visualizer.base.numbers import elided
from visualizer.solver.grid.paths import PathCounts
from visualizer.solver.grid.problem import Entry
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import Working
from visualizer.solver.trace import Kind
from visualizer.teaching.explanation import Headline, Introduction
from visualizer.teaching.grid.formulas import CellLeaves, count_lines
from visualizer.teaching.grid.texts import (
    Body,
    Coaching,
    Example,
    JudgeForm,
    ProblemText,
    Reasoning,
    TableText,
)
from visualizer.teaching.phrases import (
    BACKWARD,
    FORWARD,
    NO_PATH,
    RIGHT_OR_DOWN,
    SIDES,
    wrapping,
)


def _reason(working: Working, leaves: CellLeaves) -> Reasoning:
    if working.kind is Kind.BASE:
        return [leaves.result], msg("This is the base case: there is one way to stay where you are.")
    counts = [neighbour.entry[0] if neighbour.entry else 0 for neighbour in working.neighbours]
    if len(working.usable) == 1:
        sentence = msg(
            "Only {side} has a path, so its count carries over.", side=SIDES[working.usable[0][0].offset]
        )
    else:
        sentence = msg("Every path uses exactly one of the two neighbours, so their counts add up.")
    terms = list(zip(counts, map(leaves.cell_of, working.neighbours), strict=True))
    return count_lines(terms, working.exact, leaves.cell), (sentence, wrapping(counts))


def _stated(entry: Entry, exact: bool, cell: TableCell | None) -> list[FormulaLine]:
    return count_lines([(entry[0], cell)], exact, cell)


def _headline(solution: Solution, counts: PathCounts | None) -> Headline:
    if solution.table is None or (entry := solution.table.entry(solution.table.answer_cell)) is None:
        return Headline(NO_PATH, msg("The walls cut the start off from the goal, so the answer is 0."))
    if counts is None:
        return Headline(f"≡ {entry[0]}", msg("paths, modulo 1,000,000,007. Counting them exactly…"))
    meaning = counted("path leads to the goal", "paths lead to the goal", counts.total)
    return Headline(elided(counts.total), meaning)


_BODY = Body(outside="0", base="1", lines=("{0} + {1}",), wall="grid[i][j] == 1")

TEXT = ProblemText(
    introduction=Introduction(
        title=msg("Unique Paths"),
        judge="LeetCode 62, 63",
        rules=msg(
            "Cross from the top left to the bottom right without stepping on a wall. How many different "
            "paths are there?"
        ),
        moves=RIGHT_OR_DOWN,
    ),
    input_caption=msg("A cell is free or a wall."),
    editing_hint=msg("Click one and press X, or Delete."),
    methods={
        "forward": TableText(
            FORWARD,
            "ways",
            msg("dp[i][j]: the number of paths from the start to this cell"),
            msg("= left + up"),
            _reason,
            _BODY,
            stated=_stated,
            nothing="0",
        ),
        "backward": TableText(
            BACKWARD,
            "ways",
            msg("dp[i][j]: the number of paths from this cell to the goal"),
            msg("= right + down"),
            _reason,
            _BODY,
            stated=_stated,
            nothing="0",
        ),
    },
    forms=(
        JudgeForm("uniquePaths", "LeetCode 62", size_only=True),
        JudgeForm("uniquePathsWithObstacles", "LeetCode 63"),
    ),
    headline=_headline,
    examples=(
        Example(msg("Round the walls"), [[0, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 0]]),
        Example(msg("An open grid is Pascal's triangle"), [[0] * 6] * 6),
        Example(msg("A wall casts a shadow"), [[0, 0, 1, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 0]]),
        Example(
            msg("The recursion skips cells that it never needs"),
            [[0, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0]],
            order="recursive",
        ),
        Example(msg("The count outgrows 64 bits"), [[0] * 36] * 36),
    ),
    paths_title=msg("Paths"),
    through=lambda through, total: msg(
        "Paths through it: {through} of {total}.", through=through, total=total
    ),
    value_text=lambda value: "",
    usual_values=(0, 0),
    coaching=Coaching((msg("Count"),)),
    value_name=None,
)
