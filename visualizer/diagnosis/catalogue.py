"""What is known of how people solve each problem, rightly and wrongly. A problem needs no entry."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from visualizer.base.messages import Message, msg
from visualizer.diagnosis import mistakes as m
from visualizer.diagnosis.table_check import other_values as v
from visualizer.solver.grid.table import Table
from visualizer.solver.subject import Problem
from visualizer.solver.trace import Cell


class WrongMethod(NamedTuple):
    title: Message
    flaw: Message


class Profile(NamedTuple):
    mistakes: Sequence[m.Mistake] = ()  # the likeliest first
    meanings: Sequence[v.Meaning] = ()  # what else a right program may keep in its cells
    wrong_methods: Mapping[str, WrongMethod] = {}
    needs_losses: bool = False  # Its table says little unless most of the grid's values are negative.


DUNGEON_WRONG_METHODS = {
    "forward": WrongMethod(
        msg("Forward (wrong)"),
        msg(
            "Each cell keeps the path that has needed least so far. But a path that has needed more may "
            "hold more health, and only the cells ahead can tell which matters."
        ),
    ),
    "max-sum": WrongMethod(
        msg("Largest sum (wrong)"),
        msg(
            "The largest sum tells how you end, but you die at the lowest point. A potion behind a monster "
            "comes too late."
        ),
    ),
    "greedy": WrongMethod(
        msg("Greedy (wrong)"),
        msg("It looks one cell ahead, so a small potion can lure it into a corner full of monsters."),
    ),
}
_PROFILES = {
    "dungeon": Profile(
        (m.NO_CLAMP, m.ADDED_THE_CELL, m.MAX_FOR_MIN, m.ALIVE_AT_ZERO, m.ZERO_OUTSIDE, m.LEFT_OUT_THE_CELL),
        (v.DEFICIT, v.SPARE_HEALTH, v.NEGATED, v.NEED_ON_LEAVING),
        DUNGEON_WRONG_METHODS,
        needs_losses=True,
    ),
    "max-score": Profile(
        (
            m.REPLACED_ON_A_TIE,
            m.COUNTED_THE_WORSE,
            m.READ_A_WALL,
            m.ZERO_FOR_NO_PATH,
            m.MIN_FOR_MAX,
            m.COUNTED_NEIGHBOURS,
            m.MISSED_A_NEIGHBOUR,
            m.LEFT_OUT_THE_CELL,
        ),
        (v.ONE_MORE, v.WITHOUT_THE_CELL),
    ),
    "min-path-sum": Profile(
        (m.MAX_FOR_MIN, m.ZERO_OUTSIDE, m.LEFT_OUT_THE_CELL), (v.WITHOUT_THE_CELL, v.NEGATED)
    ),
    "unique-paths": Profile((m.READ_A_WALL, m.MISSED_A_NEIGHBOUR, m.ADDED_ONE), (v.NEGATED,)),
}


def profile_of(problem: Problem) -> Profile:
    return _PROFILES.get(problem.name, Profile())


def mistakes_giving(table: Table, cell: Cell, claim: m.Claim) -> list[m.Mistake]:
    """The problem's usual mistakes that give a wrong claim. A method that is wrong on purpose has none."""
    return m.fitting(
        () if table.method.wrong else profile_of(table.board.problem).mistakes, table, cell, claim
    )
