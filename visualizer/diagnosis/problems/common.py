"""The mistakes that several problems share. In a cell, each works with any problem's recurrence."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from visualizer.base.messages import Message, msg
from visualizer.base.numbers import number
from visualizer.diagnosis.mistakes import Mistake, Outcomes
from visualizer.solver.grid.problem import MODULUS, Entry
from visualizer.solver.grid.table import GridTable, Neighbour, Working
from visualizer.solver.trace import Cell, Kind


def _combined(table: GridTable, value: int, entries: Sequence[Entry | None]) -> Entry | None:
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


def _with(table: GridTable, working: Working, seen: Callable[[Neighbour], Entry | None]) -> Outcomes:
    if working.neighbours:
        yield _combined(table, working.value, [seen(neighbour) for neighbour in working.neighbours])


def _inputs(table: GridTable, cell: Cell) -> list[Entry | None]:
    if cell == table.base:
        return [table.method.recurrence.seed, *[None] * (len(table.offsets) - 1)]
    return [table.entry(offset.after(cell)) for offset in table.offsets]


def worked_out(table: GridTable, cell: Cell) -> Entry | None:
    """What the right recurrence makes of the table's neighbours, whatever the cell itself holds."""
    return _combined(table, int(table.board.cells[cell]), _inputs(table, cell))


def _from_a_worse_neighbour(table: GridTable, working: Working) -> Outcomes:
    for worse, _ in working.usable:
        if not worse.chosen:
            alone = [other.entry if other is worse else None for other in working.neighbours]
            yield _combined(table, working.value, alone)
    if 0 < len(working.usable) < len(working.neighbours):
        yield None  # The infinity that should always lose has won.
    if all(neighbour.chosen for neighbour, _ in working.usable):
        yield working.entry


def _without_the_cell(table: GridTable, working: Working) -> Outcomes:
    if working.kind is not Kind.WALL:
        yield _combined(table, 0, _inputs(table, working.cell))


def _zeros(table: GridTable) -> Entry:
    return (0,) * len(table.fields)


def _zero_outside(table: GridTable, working: Working) -> Outcomes:
    return _with(table, working, lambda other: other.entry if other.on_grid else _zeros(table))


def _zero_without_a_path(table: GridTable, working: Working) -> Outcomes:
    return _with(
        table,
        working,
        lambda other: other.entry or (_zeros(table) if other.on_grid and not other.wall else None),
    )


def _through_a_wall(table: GridTable, working: Working) -> Outcomes:
    def opened(cell: Cell) -> Entry | None:
        return _combined(table, 0, _inputs(table, cell))

    seed = table.method.recurrence.seed
    if working.kind is Kind.WALL:
        yield from (opened(working.cell), seed)
    yield from _with(table, working, lambda other: opened(other.cell) if other.wall else other.entry)
    yield from _with(table, working, lambda other: _zeros(table) if other.wall else other.entry)
    yield from _with(table, working, lambda other: seed if other.wall else other.entry)


def _without_a_neighbour(table: GridTable, working: Working) -> Outcomes:
    for missed in working.neighbours:
        others = [None if other is missed else other.entry for other in working.neighbours]
        yield _combined(table, working.value, others)


def small_infinity(value: int) -> Mistake:
    return Mistake(
        msg("let {value} stand for infinity", value=number(value)),
        msg("What lies outside the grid must never be chosen, so it must be larger than any real value."),
        lambda table, working: _with(
            table, working, lambda other: other.entry if other.on_grid else (value,)
        ),
    )


def wrong_modulus(modulus: int, right: int) -> Mistake:
    return Mistake(
        msg("worked modulo {modulus:,}", modulus=modulus),
        msg("The judge wants the answer modulo {modulus:,}.", modulus=right),
    )


def unreduced(is_right_but_for_the_modulus: Callable[[Any, str], bool]) -> Mistake:
    return Mistake(
        msg("missed a modulus"),
        msg("The number is right but for the modulus. Take it again after the last addition."),
        variants=[is_right_but_for_the_modulus],
        is_broad=True,
    )


def overflow(advice: Message) -> Mistake:
    return Mistake(msg("let a 32-bit integer overflow"), advice)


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
