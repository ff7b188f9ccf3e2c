"""The dungeon's words and examples."""

import numpy as np

from visualizer.base.formula import (
    BestOf,
    Leaf,
    best_of,
    joined,
    values_line,
)
from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import signed
from visualizer.solver.grid.dungeon import health_needed
from visualizer.solver.grid.paths import PathCounts
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import Working
from visualizer.solver.trace import Array, Kind
from visualizer.teaching.explanation import Headline, Introduction
from visualizer.teaching.grid.formulas import CellLeaves
from visualizer.teaching.grid.problems import dungeon_lesson
from visualizer.teaching.grid.problems.dungeon_wrong import WRONG_METHODS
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
from visualizer.teaching.phrases import BACKWARD, DIRECTIONS, RIGHT_OR_DOWN, shortened


def _reason(working: Working, leaves: CellLeaves) -> Reasoning:
    assert working.entry is not None
    need, value = working.entry[0], working.value
    options: Leaf | BestOf
    if working.kind is Kind.BASE:
        onward, options = 1, Leaf("1")
        choice = msg("This is the goal, the base case: you only have to leave it with 1 health.")
    else:
        onward, options = working.chosen[0][1][0], leaves.best("min", "∞")
        choice = _choice(working)
    rest = joined(" − ", options, leaves.grid_value)
    clamped = best_of("max", [Leaf("1"), rest], [need == 1, need == onward - value])
    return [values_line(clamped), leaves.result], (choice, _effect(value, onward, need))


def _choice(working: Working) -> Message:
    best, (need,) = working.chosen[0]
    way = DIRECTIONS[best.offset]
    if len(working.usable) == 1:
        return msg("The only way on is {way}, which needs {need}.", way=way, need=need)
    if len(working.chosen) == 2:
        return msg("Right and down both need {need}: a tie, so either will do.", need=need)
    other, (worse,) = next(pair for pair in working.usable if not pair[0].chosen)
    return msg(
        "Going {way} needs {need} and going {other} needs {worse}, so go {way}.",
        way=way,
        need=need,
        other=DIRECTIONS[other.offset],
        worse=worse,
    )


def _effect(value: int, onward: int, need: int) -> Message:
    if value < 0:
        return msg("The monster here takes {loss}, so you must arrive with {need}.", loss=-value, need=need)
    if value == 0:
        return msg("Nothing happens here, so you still need {need}.", need=need)
    if onward - value < 1:
        return msg(
            "The potion here gives {gain}, which covers the {onward} needed afterwards. You must still "
            "arrive alive, so you need 1.",
            gain=value,
            onward=onward,
        )
    return msg("The potion here gives {gain}, so {need} is enough.", gain=value, need=need)


def _headline(solution: Solution, counts: PathCounts | None) -> Headline:
    if solution.method.wrong:
        return Headline(solution.answer(), msg("is the health that this wrong method gives"), wrong=True)
    return Headline(solution.answer(), msg("is the least health to start with"))


def _health(values: Array) -> Array:
    health: Array = health_needed(values) + values.cumsum()
    return health


def _health_line(values: Array) -> Words:
    healths = np.append(health_needed(values), [_health(values)]).tolist()
    return msg("Health: {values}", values=shortened([*map(str, healths)], " → "))


_NEED = TableText(
    title=BACKWARD,
    function="need",
    meaning=msg("dp[i][j]: the health that you need here to reach the goal alive"),
    rule=msg("= max(1, min(right, down) − cell)"),
    reason=_reason,
    body=Body(
        outside="inf",
        base="max(1, 1 - grid[i][j])",
        lines=("go = min({0}, {1})", "max(1, go - grid[i][j])"),
    ),
)

TEXT = ProblemText(
    introduction=Introduction(
        title=msg("Dungeon"),
        judge="LeetCode 174",
        rules=msg(
            "Cross from the top left to the bottom right, adding each cell to your health, which must never "
            "drop below 1. How little health can you start with?"
        ),
        moves=RIGHT_OR_DOWN,
    ),
    input_caption=msg("Potions heal, monsters hurt."),
    methods={"backward": _NEED, **WRONG_METHODS},
    forms=(JudgeForm("calculateMinimumHP"),),
    headline=_headline,
    examples=(
        Example(
            msg("Potions and monsters"),
            [
                [-2, -3, 3, 0, -6],
                [-5, -10, 1, 4, -2],
                [10, 2, -7, -3, 5],
                [0, -4, 6, -8, -1],
                [-9, 3, -2, 12, -5],
            ],
        ),
        Example(msg("The judge's sample"), [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]),
        Example(msg("A late potion cannot save you"), [[-4, 20], [-9, -1]]),
        Example(msg("Ties give several routes"), [[0, -1, -2], [-1, -2, 0], [-2, 0, -1]]),
        Example(msg("One route, yet two paths survive"), [[10, -4], [-3, 0]]),
        Example(
            msg("The memo saves the repeated calls"),
            [[-1, 2, -3, 1], [4, -5, 0, -2], [-2, 1, -4, 3], [0, -3, 2, -1]],
            order="recursive",
        ),
    ),
    running=RunningValue(
        msg("Health"),
        msg("with the health after each cell"),
        _health,
        _health_line,
        msg("Health needed"),
        lambda health: msg("Health along each path, starting with {health}", health=health),
    ),
    paths_title=msg("Routes"),
    path_title=lambda index, total: msg("Route {index} of {total}", index=index, total=total),
    through=lambda through, total: msg(
        "Best routes that pass through this cell: {through} of {total}.", through=through, total=total
    ),
    value_text=signed,
    signed=True,
    usual_values=(-9, 6),
    shading=msg("the deeper the colour, the more routes pass"),
    coaching=Coaching(
        (msg("Need"),),
        msg("A cell builds on the neighbour that needs least."),
        lambda health: msg("needs {health} health at the start", health=health),
    ),
    lesson=dungeon_lesson.LESSON,
    why_not=dungeon_lesson.WHY_NOT_FORWARD,
)
