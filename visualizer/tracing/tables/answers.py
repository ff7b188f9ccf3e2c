"""Which cell the answer was taken from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import is_coded
from visualizer.tracing.log.origins import Origins, Use
from visualizer.tracing.log.terms import Access, Statement
from visualizer.tracing.model import Place
from visualizer.tracing.schema import DICT, SiteKind
from visualizer.tracing.tables.placed import PlacedTable

MOST_TRIED = 2_000  # cells or writes that have the answer's value
MOST_SOURCES = 300
_NEXT_WRITES = 4


class Answer(NamedTuple):
    cell: Access
    won: bool = True  # False if the cell only said that there is no way, as in `-1 if dp[n] == inf else ...`


def own_cells(table: PlacedTable, cells: list[Access]) -> list[Access]:
    return sorted(cell for cell in cells if table.grid.path(cell))


def source_of(table: PlacedTable, cell: Access) -> int:
    """The number of the write that gave a cell its value, through any number of copies, or 0."""
    grid, log = table.grid, table.grid.log
    number, path = table.writer(cell), grid.path(cell)
    place = path and grid.place(path[1])
    if not table.rolls or not path or not place or (bound := int(grid.families.bound[path[0]])) == NEVER:
        return number
    if not log.at(bound).copies or number > grid.writes_before(bound):
        return number
    number = table.locator.last_write(place, grid.writes_before(bound))
    return number if number and _written(table, number) == _held(table, cell) else 0


def _written(table: PlacedTable, number: int) -> int:
    return int(table.values.ids(table.grid.log.value_at[table.grid.times[number - 1]]))


def _held(table: PlacedTable, cell: Access, writes: int | None = None) -> int:
    """The id of the value that a cell had then, or after so many writes. Negative if it had none."""
    grid, path = table.grid, table.grid.path(cell)
    place = path and grid.place(path[1])
    if not path or not place:
        return -1
    made = grid.writes_before(cell.time + 1) if writes is None else writes
    return int(grid.lookup(np.array(path[0]), [np.array(each) for each in place], np.array(made))[0])


def _holds(table: PlacedTable, cell: Access, code: int) -> bool:
    held = _held(table, cell)
    return held >= 0 and table.grid.values.text(held) == table.grid.log.heap.text(code)


def answer_of(table: PlacedTable) -> Answer | None:
    ranking, tracer = table.ranking, table.grid.tracer
    if ranking.answer_time == NEVER:
        return None
    if len(table) and table.grid.times[-1] == ranking.answer_time:  # The entry is itself the cached function.
        return Answer(table.cell_of(len(table)))
    origins = ranking.answer
    cells = own_cells(table, origins.cells[Use.CHOSEN])
    code = _answer_code(table)
    single = cells[-1] if len({cell[1:] for cell in cells}) == 1 else None
    if not (single and _holds(table, single, code)) and (cell := _stored_too(table, origins, code)):
        return Answer(cell)
    if single:
        return Answer(single if source_of(table, single) else _tied_with(table, single, code))
    if cells:
        return None
    if origins.picked is not None:
        cell = _picked(table, origins, origins.picked)
        return Answer(cell) if cell else None
    cells = own_cells(table, tracer.origins(ranking.answer_time).cells[Use.TESTED])  # "Yes" if dp[n] else ...
    if len({cell[1:] for cell in cells}) != 1:
        return None
    return Answer(cells[-1], (is_coded(code) or code >= 0) and _was_reached(table, cells[-1]))


def sources_of(table: PlacedTable) -> list[Place]:
    """See `Table.answer_sources`."""
    if table.ranking.answer_time == NEVER:
        return []
    cells = own_cells(table, table.ranking.answer.cells[Use.CHOSEN])
    if len(cells) > MOST_SOURCES:
        return []
    places = [table.locate(cell) for cell in cells]
    for cell, place in zip(cells, places, strict=True):
        if not place or not 0 <= table.state(len(table), place).values == _held(table, cell):
            return []
    return [place for place in dict.fromkeys(places) if place]


def _answer_code(table: PlacedTable) -> int:
    """Of what was returned or printed, or UNKNOWN."""
    term = Statement(table.grid.log, table.ranking.answer_time).value()
    while term.site.kind == SiteKind.BRANCH and term.parts:
        term = term.parts[0]
    if term.site.shape and not term.parts:
        return term.site.constant
    at = table.ranking.answer_time
    return table.grid.log.value_at[at] if table.grid.log.at(at).kind == SiteKind.RETURN else term.value


def _was_reached(table: PlacedTable, cell: Access) -> bool:
    held = _held(table, cell)
    if not source_of(table, cell) or held < 0 or held == _held(table, cell, 0):
        return False
    return not np.isinf(table.values.numbers[held])


def _tied_with(table: PlacedTable, unwritten: Access, code: int) -> Access:
    """Of the cells that `max(dp)` could as well have taken, one that was worked out has a story to tell."""
    origins = table.grid.tracer.origins(table.ranking.answer_time)
    value, is_answer = _held(table, unwritten), _holds(table, unwritten, code)
    for cell in own_cells(table, origins.cells[Use.READ]) if unwritten in origins.contested else ():
        rival = cell.time == unwritten.time or (is_answer and cell in origins.contested)
        if rival and (number := source_of(table, cell)) and _written(table, number) == value:
            return cell
    return unwritten


def _stored_too(table: PlacedTable, answer: Origins, code: int) -> Access | None:
    """The cell of `dp[i] = here; best = max(best, here)`, from which the answer was never read.

    It is known by its write having come from the very same reads as the answer.
    """
    grid, log, winners = table.grid, table.grid.log, set(answer.cells[Use.CHOSEN])
    if not winners:
        return None
    latest = max(cell.time for cell in winners)
    first, stop = grid.writes_before(latest), grid.writes_before(table.ranking.answer_time)
    equal = first + np.flatnonzero(log.value[grid.writes.time[first:stop]] == code)[:_NEXT_WRITES]
    for index in (*equal.tolist(), *range(first, min(first + _NEXT_WRITES, stop))):
        time = grid.times[index]
        from_variable = any(log.sites[part].kind == SiteKind.NAME for part in log.at(time).parts)
        could_be = from_variable or log.value_at[time] == code
        if could_be and set(grid.tracer.origins(time, winners_only=True).cells[Use.CHOSEN]) == winners:
            return table.cell_of(index + 1)
    return None


def _picked(table: PlacedTable, origins: Origins, code: int) -> Access | None:
    """A cell that held the value when `max(dp.values())` or the like gave it, without saying from where."""
    grid, families = table.grid, table.grid.families
    named = np.array([each for each in origins.containers if families.of[each] == grid.number], np.int64)
    time = _when_picked(table, code)
    if not len(named) or time == NEVER or grid.family.function:
        return None
    inner = named[families.depth[named] == families.depth[named].max()]
    for _ in range(grid.depth - int(families.depth[inner[0]])):
        inner = np.flatnonzero(np.isin(families.parent, inner))
    return next((cell for cell in _cells_with(table, inner, code, time) if _holds(table, cell, code)), None)


def _when_picked(table: PlacedTable, code: int) -> int:
    log = table.grid.log
    folds = [each for each in log.of_kind(SiteKind.FOLD, SiteKind.CHOICE) if not _picks_a_key(table, each)]
    times = log.times(*folds)
    times = times[(times < table.ranking.answer_time) & (log.value[times] == code)]
    # A choice that says which of its arguments won only handed the value on.
    unsaid = np.array([site.kind == SiteKind.FOLD for site in log.sites])[log.site[times]] | (
        log.key[times] < 0
    )
    return int(times[unsaid][-1]) if unsaid.any() else NEVER


def _picks_a_key(table: PlacedTable, fold: int) -> bool:
    """As `max(memo)` does."""
    log = table.grid.log
    spans = log.times(*(part for part in log.sites[fold].parts if log.sites[part].kind == SiteKind.SPAN))
    containers = log.container[spans[-1:]]
    return bool((log.heap.kinds[containers[containers > 0]] == DICT).any())


def _cells_with(table: PlacedTable, containers: Array, code: int, time: int) -> Iterator[Access]:
    """Cells of some containers that were given a value before a time, and then those that began with it."""
    writes, log = table.grid.writes, table.grid.log
    same = (log.value[writes.time] == code) & (writes.time < time) & np.isin(writes.container, containers)
    for index in np.flatnonzero(same)[::-1][:MOST_TRIED].tolist():
        yield Access(time, int(writes.container[index]), (int(writes.key[index]),))
    owners, keys, values = log.heap.held(containers)
    first = [
        Access(time, int(owners[index]), (int(keys[index]),))
        for index in np.flatnonzero(values == code)[:MOST_TRIED]
    ]
    yield from sorted(first, key=lambda cell: not source_of(table, cell))
