"""Max score's words and examples."""

from collections.abc import Sequence

from visualizer.base.formula import (
    FormulaLine,
    LineRole,
    Operation,
    TableCell,
    result_line,
)
from visualizer.base.messages import Message, Words, counted, msg
from visualizer.base.numbers import rounded
from visualizer.solver.grid.paths import PathCounts
from visualizer.solver.grid.problem import Entry
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import Working
from visualizer.solver.trace import Kind
from visualizer.teaching.explanation import Headline, Introduction
from visualizer.teaching.grid.formulas import CellLeaves, Count, count_lines
from visualizer.teaching.grid.problems import max_score_lesson
from visualizer.teaching.grid.texts import (
    Body,
    Coaching,
    Example,
    JudgeForm,
    ProblemText,
    Reasoning,
    RunningValue,
    TableText,
)
from visualizer.teaching.phrases import (
    BACKWARD,
    FORWARD,
    NO_PATH,
    SIDES,
    sum_line,
    wrapping,
)


def _reason(working: Working, leaves: CellLeaves) -> Reasoning:
    if working.kind is Kind.BASE:
        return _stated((0, 1), True, leaves.cell), msg(
            "This is the base case: one path, with no moves and no coins."
        )
    counts = [(entry[1], leaves.cell_of(neighbour)) for neighbour, entry in working.chosen]
    lines = [leaves.best_plus_cell("max", "∅"), leaves.result, _paths(counts, working.exact, leaves.cell)]
    return lines, (_choice(working), _dropped(working), wrapping([count for count, _ in counts]))


def _stated(entry: Entry, exact: bool, cell: TableCell | None) -> list[FormulaLine]:
    return [result_line(str(entry[0]), cell), _paths([(entry[1], cell)], exact, cell)]


def _paths(counts: Sequence[Count], exact: bool, cell: TableCell | None) -> FormulaLine:
    """The count's whole working, on one line."""
    lines = count_lines(counts, exact, cell, field=1)
    signs = (f"{lines[0].sign} ", *(f" {line.sign} " for line in lines[1:]), "")
    chain = Operation(signs, tuple(line.expression for line in lines))
    return FormulaLine(LineRole.RESULT, msg("paths {working}", working=chain), "")


def _choice(working: Working) -> Message:
    best, (score, _) = working.chosen[0]
    if len(working.chosen) > 1:
        return msg(
            "{ties} neighbours tie on {score}, so their counts add up.", ties=len(working.chosen), score=score
        )
    if len(working.usable) == 1:
        return msg("Only {side} has a path, so its count carries over.", side=SIDES[best.offset])
    return msg("The best score, {score}, is in {side}.", score=score, side=SIDES[best.offset])


def _dropped(working: Working) -> Words:
    worse = [entry[0] for neighbour, entry in working.usable if not neighbour.chosen]
    if not worse:
        return ""
    return msg(
        "A better score replaces the count: the paths that get {score} or less are dropped.", score=max(worse)
    )


def _headline(solution: Solution, counts: PathCounts | None) -> Headline:
    answer = solution.answer()
    if solution.table is None or (entry := solution.table.entry(solution.table.answer_cell)) is None:
        return Headline(NO_PATH, msg("The walls cut S off from E, so the answer is {answer}.", answer=answer))
    if counts is None or counts.total != entry[1]:
        return Headline(answer, msg("the best score, and its paths modulo 1,000,000,007"))
    meaning = counted(
        "a score of {score} at best, by one path",
        "a score of {score} at best, by {paths} different paths",
        counts.total,
        score=entry[0],
        paths=rounded(counts.total),
    )
    return Headline(answer, meaning)


def _table(title: Message, meaning: Message, rule: Message) -> TableText:
    body = Body(
        outside="(-inf, 0)",
        base="0, 1",
        lines=(
            "near = [{0}, {1}, {2}]",
            "top = max(s for s, k in near)",
            "ways = sum(",
            "  k for s, k in near if s == top)",
            "if grid[i][j].isdigit():",
            "  top += int(grid[i][j])",
            "top, ways % MOD",
        ),
        ending=("score, paths = {0}", "return [max(score, 0), paths]"),
        wall='grid[i][j] == "X"',
        constants=("MOD = 10**9 + 7",),
    )
    return TableText(
        title, "best", meaning, rule, _reason, body, note=lambda count: f"×{count}", stated=_stated
    )


TEXT = ProblemText(
    introduction=Introduction(
        title=msg("Max Score"),
        judge="LeetCode 1301",
        rules=msg(
            "Walk from S to E round the walls, collecting the coins on each cell. What is the best score, "
            "and how many paths get it?"
        ),
        moves=msg("Moves: ↑\u00a0up, ←\u00a0left, ↖\u00a0up-left"),
    ),
    input_caption=msg("Digits are coins."),
    editing_hint=msg("Click and type one, or X for a wall."),
    methods={
        "backward": _table(
            BACKWARD,
            msg("dp[i][j]: the best score from here to E. Below it, ×2 means that 2 paths get it"),
            msg("= max(up, left, up-left) + cell"),
        ),
        "forward": _table(
            FORWARD,
            msg("dp[i][j]: the best score from S to here. Below it, ×2 means that 2 paths get it"),
            msg("= max(down, right, down-right) + cell"),
        ),
    },
    forms=(JudgeForm("pathsWithMaxScore"),),
    headline=_headline,
    examples=(
        Example(msg("Six best paths"), ["E3323", "23X11", "32122", "2X222", "2223S"]),
        Example(msg("A tie adds the counts"), ["E12", "1X1", "21S"]),
        Example(msg("A better score replaces the count"), ["E19", "111", "11S"]),
        Example(msg("A score of 0 is still a path"), ["EX", "XS"]),
        Example(msg("A wall is not the same as no path"), ["E12X", "1XX3", "2X41", "113S"]),
        Example(msg("No path at all"), ["E11", "XXX", "11S"]),
        Example(msg("The count passes 1,000,000,007"), ["E" + "0" * 14, *["0" * 15] * 13, "0" * 14 + "S"]),
    ),
    running=RunningValue(
        msg("Coins"),
        msg("with the coins collected so far"),
        lambda values: values.cumsum(),
        lambda values: sum_line(values[1:-1]),
    ),
    value_name=msg("Coins"),
    usual_values=(1, 3),
    coaching=Coaching(
        (msg("Score"), msg("Count")),
        msg("A cell builds on the neighbour with the best score."),
        lambda coins: counted("collects {count} coin", "collects {count} coins", coins),
    ),
    lesson=max_score_lesson.LESSON,
)
