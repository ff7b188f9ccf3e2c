"""The words for the dungeon's methods that are wrong on purpose."""

import numpy as np

from visualizer.base.formula import (
    BestOf,
    Expression,
    FormulaLine,
    Leaf,
    LineRole,
    TableCell,
    joined,
    pieces_for,
    values_line,
)
from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import number, signed
from visualizer.diagnosis.problems.dungeon import FLAWED_METHODS
from visualizer.solver.grid.dungeon import extended
from visualizer.solver.grid.problem import LEFT, Entry
from visualizer.solver.grid.table import Neighbour, Working
from visualizer.solver.trace import Kind
from visualizer.teaching.explanation import Line
from visualizer.teaching.grid.formulas import CellLeaves
from visualizer.teaching.grid.texts import Body, Reasoning, TableText, WalkText
from visualizer.teaching.phrases import DIRECTIONS, SIDES


def _offer(value: int, entry: Entry) -> Entry:
    return tuple(map(int, extended(np.asarray(value), [*map(np.asarray, entry)])))


def _need_and_sum(entry: Entry, cell: TableCell | None, *, is_result: bool = False) -> dict[str, Leaf]:
    return {
        name: Leaf(number(entry[field]), cell=cell, field=field, is_result=is_result)
        for field, name in enumerate(("need", "sum"))
    }


def _kept(entry: Entry, exact: bool, cell: TableCell | None) -> list[FormulaLine]:
    kept = msg("kept: need {need}, sum {sum}", **_need_and_sum(entry, cell, is_result=True))
    return [FormulaLine(LineRole.RESULT, kept, "")]


def _offered(neighbour: Neighbour, offer: Entry, leaves: CellLeaves) -> Message:
    """What the neighbour holds, and what that becomes with this cell added."""
    assert neighbour.entry is not None
    held = _need_and_sum(neighbour.entry, leaves.cell_of(neighbour))
    parts: dict[str, Expression] = {
        "adding": joined(" + ", held["sum"], leaves.grid_value),
        "sum": number(offer[1]),
        "before": held["need"],
        "need": number(offer[0]),
    }
    if neighbour.offset == LEFT:
        return msg("left: need {before} → {need}, sum {adding} = {sum}", **parts)
    return msg("above: need {before} → {need}, sum {adding} = {sum}", **parts)


def _kept_reason(working: Working, leaves: CellLeaves) -> Reasoning:
    assert working.entry is not None
    gained = working.entry[1]
    if working.kind is Kind.BASE:
        return _kept(working.entry, True, leaves.cell), (
            msg("This is the start, the base case: only one path leads here."),
            msg("A path's need is the health that it takes to get this far. Its sum adds up its cells."),
        )
    offers = [(neighbour, _offer(working.value, entry)) for neighbour, entry in working.usable]
    options = tuple(_offered(one, offer, leaves) for one, offer in offers)
    winner = next(index for index, (one, _) in enumerate(offers) if one.chosen)
    choice = BestOf(pieces_for(len(options), "", "\n", ""), options, winner)
    lines = [values_line(choice, ""), *_kept(working.entry, True, leaves.cell)]
    kept = msg(
        "A cell keeps just one path: here, the one from {side}.", side=SIDES[working.chosen[0][0].offset]
    )
    if len(offers) == 1:
        return lines, kept
    neighbour, (other_need, other_sum) = next(offer for offer in offers if not offer[0].chosen)
    dropped = msg(
        "It throws away the path from {side}, with need {need} and sum {sum}.",
        side=SIDES[neighbour.offset],
        need=other_need,
        sum=number(other_sum),
    )
    may_matter = other_sum > gained and not leaves.is_answer
    risk: Words = msg("That path has gained more, which may matter later.") if may_matter else ""
    return lines, (kept, dropped, risk)


def _sum_reason(working: Working, leaves: CellLeaves) -> Reasoning:
    if working.kind is Kind.BASE:
        return [leaves.result], msg("This is the goal, the base case: the sum is the cell alone.")
    best, (gained,) = working.chosen[0]
    return [leaves.best_plus_cell("max", "−∞"), leaves.result], msg(
        "Going {way} has the largest sum, {sum}. It never asks how low the health sinks on the way.",
        way=DIRECTIONS[best.offset],
        sum=number(gained),
    )


_MOVE = frozenset({Kind.MOVE})

WRONG_METHODS: dict[str, TableText | WalkText] = {
    "forward": TableText(
        title=FLAWED_METHODS["forward"].title,
        function="kept",
        meaning=msg("dp[i][j]: the one path kept from the start: the health it needs, and its sum Σ"),
        rule=msg("= the path of least need, then largest sum"),
        reason=_kept_reason,
        stated=_kept,
        discards=True,
        note=lambda gained: f"Σ {signed(gained)}",
        body=Body(
            outside="(inf, 0)",
            base="first",
            constants=("x = grid[0][0]", "first = max(1, 1 - x), x"),
            lines=(
                "x, ways = grid[i][j], []",
                "for need, s in {0}, {1}:",
                "  need = max(need, 1 - s - x)",
                "  ways.append((need, -s - x))",
                "need, loss = min(ways)",
                "need, -loss",
            ),
            ending=("return {0}[0]",),
        ),
        flaw=FLAWED_METHODS["forward"].flaw,
    ),
    "max-sum": TableText(
        title=FLAWED_METHODS["max-sum"].title,
        function="gain",
        meaning=msg("dp[i][j]: the largest sum from this cell to the goal"),
        rule=msg("= max(right, down) + cell"),
        reason=_sum_reason,
        body=Body(
            outside="-inf",
            base="grid[i][j]",
            lines=("go = max({0}, {1})", "go + grid[i][j]"),
            ending=(
                "total = rest = {0}",
                "i = j = low = 0",
                "while i < m:",
                "  rest -= grid[i][j]",
                "  low = min(low, total - rest)",
                "  if j < n-1 and {1} == rest:",
                "    j += 1",
                "  else:",
                "    i += 1",
                "return 1 - low",
            ),
        ),
        flaw=FLAWED_METHODS["max-sum"].flaw,
    ),
    "greedy": WalkText(
        title=FLAWED_METHODS["greedy"].title,
        meaning=msg("No table: it steps to the larger neighbour, and right on a tie"),
        rule=msg("= the larger of right and down"),
        listing=(
            Line("i = j = 0"),
            Line("health = low = grid[0][0]"),
            Line("while (i, j) != (m-1, n-1):"),
            Line("  if i == m-1 or (j < n-1 and", _MOVE),
            Line("      grid[i][j+1] >=", _MOVE),
            Line("      grid[i+1][j]):", _MOVE),
            Line("    j += 1"),
            Line("  else:"),
            Line("    i += 1"),
            Line("  health += grid[i][j]"),
            Line("  low = min(low, health)"),
            Line("return max(1, 1 - low)"),
        ),
        flaw=FLAWED_METHODS["greedy"].flaw,
    ),
}
