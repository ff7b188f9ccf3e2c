"""The usual mistakes in one cell. Each is a way of working the cell out that gives another entry."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

import numpy as np

from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import number
from visualizer.solver.grid.problem import MODULUS, Entry
from visualizer.solver.grid.table import Neighbour, Table, Working
from visualizer.solver.trace import Cell, Kind

# What somebody says a cell holds: a number for some of its fields, or None for no value at all.
Claim: TypeAlias = Mapping[int, int] | None
Outcomes: TypeAlias = Iterator[Entry | None]
_MOST_SUGGESTED = 2


@dataclass(frozen=True, eq=False)
class Mistake:
    """The advice never gives the right value away."""

    name: Message
    advice: Message
    outcomes: Callable[[Table, Working], Iterable[Entry | None]]


def agrees(table: Table, claim: Claim, entry: Entry | None) -> bool:
    """A count may be whole or a residue, and a count of 0 on its own means no path."""
    counting = table.method.recurrence.count_field
    if claim is None or entry is None:
        return entry is None and (claim is None or dict(claim) == {counting: 0})
    return all(
        value == entry[field] or (field == counting and value >= 0 and (value - entry[field]) % MODULUS == 0)
        for field, value in claim.items()
    )


def fitting(mistakes: Iterable[Mistake], table: Table, cell: Cell, claim: Claim) -> list[Mistake]:
    """The mistakes that lead from the right neighbours to a wrong claim, the likeliest first."""
    working = table.working(cell)
    if agrees(table, claim, working.entry):
        return []
    return [
        mistake
        for mistake in mistakes
        if any(agrees(table, claim, outcome) for outcome in mistake.outcomes(table, working))
    ]


def diagnosis(mistakes: Sequence[Mistake]) -> Words:
    if not mistakes:
        return ""
    first, *others = mistakes[:_MOST_SUGGESTED]
    return (
        msg("Likely mistake: {mistake}.", mistake=first.name),
        first.advice,
        *(msg("This would give it too: {mistake}.", mistake=other.name) for other in others),
    )


def _combined(table: Table, value: int, entries: Sequence[Entry | None]) -> Entry | None:
    """The right recurrence, on other numbers."""
    recurrence = table.method.recurrence
    neighbours = [
        [
            np.asarray(part % MODULUS if field == recurrence.count_field else part)
            for field, part in enumerate(entry or recurrence.outside)
        ]
        for entry in entries
    ]
    result = recurrence.combine(np.asarray(value), neighbours)
    return tuple(map(int, result)) if recurrence.has_path(result) else None


def _with(table: Table, working: Working, seen: Callable[[Neighbour], Entry | None]) -> Outcomes:
    if working.neighbours:
        yield _combined(table, working.value, [seen(neighbour) for neighbour in working.neighbours])


def _inputs(table: Table, cell: Cell) -> list[Entry | None]:
    if cell == table.base:
        return [table.method.recurrence.seed, *[None] * (len(table.offsets) - 1)]
    return [table.entry(offset.after(cell)) for offset in table.offsets]


def worked_out(table: Table, cell: Cell) -> Entry | None:
    """What the right recurrence makes of the table's neighbours, whatever the cell itself holds."""
    return _combined(table, int(table.board.cells[cell]), _inputs(table, cell))


def _onward(table: Table, working: Working) -> int:
    return working.chosen[0][1][0] if working.chosen else table.method.recurrence.seed[0]


def _unclamped(table: Table, working: Working) -> Outcomes:
    yield (_onward(table, working) - working.value,)


def _allowing_zero(table: Table, working: Working) -> Outcomes:
    raw = _onward(table, working) - working.value
    yield from ((max(0, raw),), (1 if raw < 0 else raw,))
    if working.kind is Kind.BASE:
        yield (max(0, -working.value),)


def _added(table: Table, working: Working) -> Outcomes:
    raw = _onward(table, working) + working.value
    yield from ((raw,), (max(1, raw),))


def _from_a_worse_neighbour(table: Table, working: Working) -> Outcomes:
    for worse, _ in working.usable:
        if not worse.chosen:
            alone = [other.entry if other is worse else None for other in working.neighbours]
            yield _combined(table, working.value, alone)
    if 0 < len(working.usable) < len(working.neighbours):
        yield None  # The infinity that should always lose has won.
    if all(neighbour.chosen for neighbour, _ in working.usable):
        yield working.entry


def _without_the_cell(table: Table, working: Working) -> Outcomes:
    if working.kind is not Kind.WALL:
        yield _combined(table, 0, _inputs(table, working.cell))


def _zeros(table: Table) -> Entry:
    return (0,) * len(table.fields)


def _zero_outside(table: Table, working: Working) -> Outcomes:
    return _with(table, working, lambda other: other.entry if other.on_grid else _zeros(table))


def _zero_without_a_path(table: Table, working: Working) -> Outcomes:
    return _with(
        table,
        working,
        lambda other: other.entry or (_zeros(table) if other.on_grid and not other.wall else None),
    )


def _through_a_wall(table: Table, working: Working) -> Outcomes:
    def opened(cell: Cell) -> Entry | None:
        return _combined(table, 0, _inputs(table, cell))

    seed = table.method.recurrence.seed
    if working.kind is Kind.WALL:
        yield from (opened(working.cell), seed)
    yield from _with(table, working, lambda other: opened(other.cell) if other.wall else other.entry)
    yield from _with(table, working, lambda other: _zeros(table) if other.wall else other.entry)
    yield from _with(table, working, lambda other: seed if other.wall else other.entry)


def _without_a_neighbour(table: Table, working: Working) -> Outcomes:
    for missed in working.neighbours:
        others = [None if other is missed else other.entry for other in working.neighbours]
        yield _combined(table, working.value, others)


def _sums_of_some(counts: Sequence[int]) -> Iterator[int]:
    return (sum(some) for size in range(1, len(counts) + 1) for some in combinations(counts, size))


def _replaced_on_a_tie(table: Table, working: Working) -> Outcomes:
    if working.entry:
        for _, (_, count) in working.chosen:
            yield working.entry[0], count


def _counting_the_worse(table: Table, working: Working) -> Outcomes:
    if working.entry:
        worse = [entry[1] for neighbour, entry in working.usable if not neighbour.chosen]
        for extra in _sums_of_some(worse):
            yield working.entry[0], working.entry[1] + extra


def _counting_neighbours(table: Table, working: Working) -> Outcomes:
    if working.entry and working.chosen:
        yield working.entry[0], len(working.chosen)


def _one_more(table: Table, working: Working) -> Outcomes:
    if working.entry and working.chosen:
        yield (working.entry[0] + 1,)


def small_infinity(value: int) -> Mistake:
    return Mistake(
        msg("let {value} stand for infinity", value=number(value)),
        msg("What lies outside the grid must never be chosen, so it must be larger than any real value."),
        lambda table, working: _with(
            table, working, lambda other: other.entry if other.on_grid else (value,)
        ),
    )


NO_CLAMP = Mistake(
    msg("forgot the clamp"),
    msg("However large the potion, you must arrive alive, so a need is never below 1."),
    _unclamped,
)
ALIVE_AT_ZERO = Mistake(
    msg("let the health reach 0"),
    msg("Health must stay at 1 or more, even after the last cell."),
    _allowing_zero,
)
ADDED_THE_CELL = Mistake(
    msg("added the cell instead of subtracting"),
    msg("A potion lowers what you need on entering, and a monster raises it."),
    _added,
)
MAX_FOR_MIN = Mistake(
    msg("took max for min"),
    msg("The path is yours to choose, so build on the smaller neighbour."),
    _from_a_worse_neighbour,
)
MIN_FOR_MAX = Mistake(
    msg("took min for max"),
    msg("The path is yours to choose, so build on the neighbour with the best score."),
    _from_a_worse_neighbour,
)
LEFT_OUT_THE_CELL = Mistake(
    msg("left out the cell's own value"),
    msg("Each table cell includes the grid's value in the same place."),
    _without_the_cell,
)
ZERO_OUTSIDE = Mistake(
    msg("read 0 outside the grid"),
    msg("No path leaves the grid, so what lies outside must never be chosen."),
    _zero_outside,
)
ZERO_FOR_NO_PATH = Mistake(
    msg("took no path for a score of 0"),
    msg("A neighbour with no path offers nothing, not even 0."),
    _zero_without_a_path,
)
READ_A_WALL = Mistake(
    msg("read a wall"),
    msg("No path stands on a wall, so it holds nothing and offers nothing."),
    _through_a_wall,
)
MISSED_A_NEIGHBOUR = Mistake(
    msg("missed a neighbour"), msg("There is one neighbour to read for each move."), _without_a_neighbour
)
REPLACED_ON_A_TIE = Mistake(
    msg("replaced the count on a tie"),
    msg("Neighbours that tie for the best score bring different paths, so their counts add up."),
    _replaced_on_a_tie,
)
COUNTED_THE_WORSE = Mistake(
    msg("added the count of a worse neighbour"),
    msg("Only paths with the best score count, so a better score starts the count afresh."),
    _counting_the_worse,
)
COUNTED_NEIGHBOURS = Mistake(
    msg("counted neighbours instead of paths"),
    msg("Each best neighbour brings all of its paths, not just one."),
    _counting_neighbours,
)
ADDED_ONE = Mistake(
    msg("added 1 for the cell"), msg("A step makes each path longer, but makes no new path."), _one_more
)
