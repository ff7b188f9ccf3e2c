"""Min path sum's words and examples."""

from visualizer.base.messages import msg
from visualizer.base.numbers import number
from visualizer.solver.grid.paths import PathCounts
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import Working
from visualizer.solver.trace import Kind
from visualizer.teaching.explanation import Headline, Introduction
from visualizer.teaching.grid.formulas import CellLeaves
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
from visualizer.teaching.phrases import BACKWARD, FORWARD, RIGHT_OR_DOWN, SIDES, sum_line


def _reason(working: Working, leaves: CellLeaves) -> Reasoning:
    assert working.entry is not None
    result = number(working.entry[0])
    if working.kind is Kind.BASE:
        return [leaves.result], msg("This is the base case: a path of one cell costs just that cell.")
    best, entry = working.chosen[0]
    side, cost = SIDES[best.offset], number(entry[0])
    if len(working.usable) == 1:
        choice = msg("Its only neighbour is {side}, which costs {cost}.", side=side, cost=cost)
    elif len(working.chosen) == 2:
        choice = msg("Both neighbours cost {cost}: a tie, so either will do.", cost=cost)
    else:
        choice = msg("The cheaper neighbour is {side}, at {cost}.", side=side, cost=cost)
    return [leaves.best_plus_cell("min", "∞"), leaves.result], (
        choice,
        msg("This cell adds {value}, making {sum}.", value=number(working.value), sum=result),
    )


def _headline(solution: Solution, counts: PathCounts | None) -> Headline:
    return Headline(number(int(solution.answer())), msg("is the least sum of any path"))


_BODY = Body(outside="inf", base="grid[i][j]", lines=("go = min({0}, {1})", "go + grid[i][j]"))

TEXT = ProblemText(
    introduction=Introduction(
        title=msg("Min Path Sum"),
        judge="LeetCode 64",
        rules=msg(
            "Cross from the top left to the bottom right, paying for every cell that you stand on. "
            "What is the least that you can pay?"
        ),
        moves=RIGHT_OR_DOWN,
    ),
    input_caption=msg("Each cell is a cost."),
    methods={
        "forward": TableText(
            FORWARD,
            "cost",
            msg("dp[i][j]: the least sum from the start to this cell"),
            msg("= min(left, up) + cell"),
            _reason,
            _BODY,
        ),
        "backward": TableText(
            BACKWARD,
            "cost",
            msg("dp[i][j]: the least sum from this cell to the goal"),
            msg("= min(right, down) + cell"),
            _reason,
            _BODY,
        ),
    },
    forms=(JudgeForm("minPathSum"),),
    headline=_headline,
    examples=(
        Example(
            msg("Follow the valley"), [[1, 2, 8, 7, 6], [7, 1, 3, 9, 5], [8, 6, 1, 2, 7], [5, 9, 4, 1, 2]]
        ),
        Example(msg("The judge's sample"), [[1, 3, 1], [1, 5, 1], [4, 2, 1]]),
        Example(msg("A cheap first step can cost dearly"), [[1, 1, 9], [3, 9, 9], [1, 1, 1]]),
        Example(msg("When every path ties"), [[1] * 4] * 4),
    ),
    running=RunningValue(msg("Sum"), msg("with the sum so far"), lambda values: values.cumsum(), sum_line),
    value_name=msg("Cost"),
    usual_values=(1, 9),
    coaching=Coaching(
        (msg("Cost"),),
        msg("A cell builds on the neighbour that costs least."),
        lambda cost: msg("costs {cost}", cost=number(cost)),
    ),
)
