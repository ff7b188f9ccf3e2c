"""Indices that missed: those that wrapped round, and the one that ended a run."""

from __future__ import annotations

from visualizer.base.messages import Message, msg
from visualizer.tracing.log.events import NEVER, Log
from visualizer.tracing.log.terms import Access
from visualizer.tracing.model import Overshoot
from visualizer.tracing.schema import GONE, Index, Site, SiteKind
from visualizer.tracing.tables.families import Families
from visualizer.tracing.tables.placed import PlacedTable


def wrapped(table: PlacedTable, time: int, number: int) -> Overshoot | None:
    """Where a negative index on the way to a write really went. `dp[-1]` means to, so it is none."""
    log = table.grid.log
    site = log.sites[log.value_at[time]]
    if not site.indices or site.indices[-1].from_end:
        return None
    # A row's index is followed by the read or the write that goes on into the row.
    later = range(time + 1, table.grid.times[number - 1] + 1)
    used = next((each for each in later if _goes_through(log, each, log.value_at[time])), None)
    other = None if used is None else table.table_holding(log.container_at[used])
    if used is None or other is None:
        return None
    place = other.locate(
        Access(used, log.container_at[used], (log.key_at[used],)), number if other is table else None
    )
    key = log.key_at[time]
    return Overshoot(other.name, place, _text(log.at(used), site.indices[-1], key), key) if place else None


def _goes_through(log: Log, time: int, site: int) -> bool:
    number = log.site_at[time]
    while number and number != site:
        number = log.sites[number].row
    return number == site and log.at(time).kind in (SiteKind.READ, SiteKind.WRITE)


def out_of_range(table: PlacedTable) -> Overshoot | None:
    """Where the index that ended the run points: one step outside the table."""
    grid, families, log = table.grid, table.grid.families, table.grid.log
    time = families.miss
    container, key, site = log.container_at[time], log.key_at[time], log.sites[log.value_at[time]]
    depth = int(families.depth[container])
    if depth > grid.depth or any(level.tupled for level in grid.levels):
        return None
    # The subscript that would have gone on into the row says which column was meant.
    whole = site
    while inner := next((each for each in log.sites if each.row and log.sites[each.row] is whole), None):
        whole = inner
    missing = dict(zip(range(grid.depth, -1, -1), reversed(whole.indices), strict=False))
    place: list[int] = []
    for level in reversed(grid.levels[:depth]):
        place[:0] = level.place(int(families.key[container])) or [0]
        container = int(families.parent[container])
    place.append(-1 if key < 0 else min(key, grid.shape[depth]))
    for axis in range(depth + 1, len(grid.shape)):
        meant = _meant(log, site, missing[axis], time) if axis in missing else 0
        place.append(min(max(meant, 0), grid.shape[axis] - 1))
    if table.unrolled:
        place = [table.shape[0] - 1, *place[len(place) + 1 - len(table.shape) :]]
    return Overshoot(table.name, tuple(place), _text(whole, missing.get(depth, site.indices[-1]), key), key)


def miss_in_words(families: Families) -> Message:
    """Of the index that ended the run, in a language that may not say so itself."""
    log, time = families.log, families.miss
    container, key, site = log.container_at[time], log.key_at[time], log.sites[log.value_at[time]]
    size = (
        sum(1 for _ in log.contents.items(container, time))
        if _is_resized(log, container)
        else int(log.heap.sizes[container])
    )
    facts = {"index": str(key), "name": site.name or site.text, "axis": int(families.depth[container]) + 1}
    if not size:
        return msg("Index {index} is out of range: axis {axis} of {name} is empty.", **facts)
    return msg(
        "Index {index} is out of range: axis {axis} of {name} runs from 0 to {last}.",
        last=str(size - 1),
        **facts,
    )


def _is_resized(log: Log, container: int) -> bool:
    writes = log.contents.writes_to(container)
    return bool(((log.key[writes] >= log.heap.sizes[container]) | (log.value[writes] == GONE)).any())


def _meant(log: Log, site: Site, index: Index, time: int) -> int:
    """The value of an index that was never reached, if it is plain to see."""
    named = (
        each for each in log.sites if (each.function, each.name) == (site.function, index.name) and each.local
    )
    bound = log.bindings(next(named, Site())).last(time)
    if index.constant is not None:
        return index.constant
    return 0 if bound == NEVER else log.value_at[bound] + index.offset


def _text(subscript: Site, index: Index, key: int) -> str:
    return subscript.text if index.constant == key else f"{subscript.text}, {index.text} = {key}"
