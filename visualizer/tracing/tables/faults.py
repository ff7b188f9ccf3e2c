"""What looks wrong in a run. A right program must get no warning, so a check in doubt stays silent."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence

import numpy as np

from visualizer.base.messages import msg
from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import distinct
from visualizer.tracing.log.origins import Origins, Tracer
from visualizer.tracing.log.terms import Statement
from visualizer.tracing.model import Finding, Overshoot
from visualizer.tracing.schema import CONTAINER, FALSE, TRUE, WRAP, Form, Site, SiteKind
from visualizer.tracing.tables import flaws
from visualizer.tracing.tables.placed import PlacedTable
from visualizer.tracing.tables.table import RecordedTable


def shared_rows(table: PlacedTable, main: PlacedTable) -> Finding | None:
    grid, families = table.grid, table.grid.families
    if not grid.has_shared_rows:
        return None
    containers, shared = grid.writes.container, np.zeros(len(table), bool)
    for _ in range(grid.depth):
        shared |= families.shared[containers]
        containers = families.parent[containers]
    if not shared.any():
        return None
    first = int(shared.argmax())
    facts = {"table": table.name, "cell": table.cell_name(table.place_of(first + 1))}
    message = msg(
        "The rows of {table} are one shared list, so writing {cell} changes them all. "
        "Make each row by itself, as in [[0] * n for _ in range(m)].",
        **facts,
    )
    if grid.log.facts.get("declared"):
        message = msg(
            "The rows of {table} are one shared array, so writing {cell} changes them all. "
            "Make each row by itself.",
            **facts,
        )
    line = grid.log.at(int(families.bound[grid.roots[first]])).line
    return Finding("shared-rows", line, message, write=main.grid.writes_before(grid.times[first] + 1))


def _sweeps(site: Site, table: PlacedTable) -> bool:
    """Whether a write's loops are there to visit each cell once, in an order that the program chose."""
    used = {loop for index in site.indices for loop in index.loops}
    if not used or not all(index.counted for index in site.indices):
        return False
    outer = [loop for loop in site.loops if loop <= max(used)]
    # In one loop alone, `dp[j] = max(dp[j], dp[j - w] + v)` is a pass over a rolling array.
    sites = table.grid.log.sites
    rolling = len(site.loops) == 1 and any(
        each.kind == SiteKind.READ and each.statement == site.statement and each.text == site.text
        for each in sites
    )
    return set(outer) == used and not rolling


def read_too_early(table: RecordedTable, main: PlacedTable) -> Finding | None:
    grid, log = table.grid, table.grid.log
    given = {
        grid.families.family_of(code - CONTAINER)
        for code in log.facts.get("given", ())
        if 0 < code - CONTAINER < len(grid.families.of)
    }
    if len(table.flaws.unset_reads):  # That has a warning of its own.
        return None
    if table.rolls or grid.filler or grid.has_shared_rows or not len(table) or grid.number in given:
        return None
    writers = {int(number): log.sites[number] for number in np.flatnonzero(np.bincount(grid.sites))}
    sweeping = [number for number, site in writers.items() if _sweeps(site, table)]
    targets = {site.text for site in writers.values()}
    # The outermost loop that each site is in, for those that fill the table and those that read it.
    filling = np.zeros(len(log.sites), np.int32)
    filling[sweeping] = [writers[number].loops[0] for number in sweeping]
    reading = np.array(
        [
            site.loops[0] if site.loops and not site.shown and site.text not in targets else -1
            for site in log.sites
        ],
        np.int32,
    )
    if not np.isin(reading, filling)[log.site[grid.read_times]].any():
        return None
    reads = grid.early_reads
    first = grid.first_writes(reads)
    early = (first >= 0) & (grid.writes.time[first] > reads.time)
    early &= filling[grid.sites[first]] == reading[log.site[reads.time]]
    early &= log.frames_at(reads.time) == log.frames_at(grid.writes.time[first])
    early &= ~_wrapped(table, reads.time)
    reads, first = reads[early], first[early]
    # Unless they all held one blank value, the program means to read what they were made with.
    if not len(reads) or not _starts_blank(table, sweeping):
        return None
    for time, number in zip(reads.time[:1000].tolist(), first.tolist(), strict=False):
        place = table.place_of(number + 1)
        reader = grid.writes_before(time) + 1
        final = grid.times[table.history(place)[-1] - 1]
        if (
            log.value_at[final] != log.value_at[time]
            and table.place_of(reader) != place
            and not _is_idle(table, time)
        ):
            message = msg(
                "{cell} is read on line {line} before the loop has filled it: it is still {early}, and later "
                "becomes {late}. Check the order and the direction of the loops.",
                cell=table.cell_name(place),
                line=log.at(time).line,
                early=log.heap.text(log.value_at[time]),
                late=log.heap.text(log.value_at[final]),
            )
            at = Overshoot(table.name, place, log.at(time).text)
            return Finding(
                "read-too-early",
                log.at(time).line,
                message,
                at,
                min(main.grid.writes_before(time) + 1, len(main)),
            )
    return None


def _is_idle(table: PlacedTable, read: int) -> bool:
    """Whether the input made a read count for nothing, with a weight of 0 or a cost of infinity."""
    log, reader = table.grid.log, table.grid.times[table.grid.writes_before(read)]
    waiting = [Statement(log, reader).value()]
    while waiting:
        term = waiting.pop()
        waiting += term.parts
        if term.site.kind == SiteKind.FORMULA and any(part.time == read for part in term.parts):
            idle = (0, math.inf, -math.inf) if term.site.form == Form.PRODUCT else (math.inf, -math.inf)
            given = [part for part in term.parts if not (part.cell and table.grid.path(part.cell))]
            return any(log.heap.value(part.value) in idle for part in given)
    return False


def _wrapped(table: PlacedTable, times: Array) -> Array:
    """Whether each read came by way of a negative index."""
    log = table.grid.log
    wrapped = log.site[times - 1] == WRAP
    for number in distinct(log.site[times]).tolist():
        these, row = log.site[times] == number, log.sites[number].row
        while row:
            wrapped[these] |= log.site[log.track((row,), framed=False).lasts(times[these]) - 1] == WRAP
            row = log.sites[row].row
    return np.asarray(wrapped)


def _starts_blank(table: PlacedTable, sweeping: list[int]) -> bool:
    grid, heap = table.grid, table.grid.log.heap
    writes = grid.writes[np.isin(grid.sites, sweeping)]
    if grid.levels[-1].keyed:
        return True
    writes = writes[writes.key < heap.sizes[writes.container]]
    return len(distinct(heap.contents[heap.starts[writes.container] + writes.key])) <= 1


def _behind(tracer: Tracer, answer: int, since: int, main: PlacedTable | None) -> Iterator[Origins]:
    """What went into the answer, and then into the cells behind it, as far back as a time.

    The losers of a min count, since a wrapped value may have lost wrongly. Conditions do
    not, so a hash that is only compared never reaches the answer.
    """
    waiting, seen = [-answer], {answer}
    while waiting and len(seen) - len(waiting) < flaws.MOST_SEARCHED:
        time = -heapq.heappop(waiting)
        origins = tracer.origins(time)
        yield origins
        for cell in origins.read():
            table = None if main is None else main.table_holding(cell.container)
            number = 0 if table is None else table.writer(cell)
            if table is not None and number and table.grid.times[number - 1] > since:
                if (written := table.grid.times[number - 1]) not in seen:
                    heapq.heappush(waiting, -written)
                seen.add(written)


def overflow(tracer: Tracer, answer: int, main: RecordedTable | None) -> Finding | None:
    """Of one that the answer is made from or, in a run with no answer, that reached the main table."""
    log = tracer.log
    if not len(log.overflows):
        return None
    if answer != NEVER:
        starts = [] if log.value_at[answer] in (TRUE, FALSE) else [answer]
    else:
        starts = [] if main is None else [main.grid.times[each - 1] for each in main.flaws.overflowed[:1]]
    behind = (origins for start in starts for origins in _behind(tracer, start, log.overflows[0], main))
    time = min((time for origins in behind for time in origins.overflows), default=NEVER)
    if time == NEVER:
        return None
    write = None if main is None else min(main.grid.writes_before(time) + 1, len(main))
    return Finding("overflow", log.at(time).line, flaws.overflow_in_words(log, time), write=write)


def never_written(tables: Sequence[RecordedTable], answer: int, main: RecordedTable) -> Finding | None:
    """Of a read that went into the answer or a condition. A right program may copy rubbish."""
    log, tracer = main.grid.log, main.grid.tracer
    conditions = {site.statement for site in log.sites if site.kind == SiteKind.TEST}
    for table in tables:
        reads = table.flaws.unset_reads
        if not len(reads):
            continue
        matter = np.array([site.statement in conditions or answer == NEVER for site in log.sites])
        matter = matter[log.site[reads.time]]
        if not matter.any():
            behind = _behind(tracer, answer, int(reads.time[0]), main)
            matter = np.isin(reads.time, [cell.time for origins in behind for cell in origins.read()])
        for cell in flaws.accesses(reads[matter]):
            site, write = log.at(cell.time), min(main.grid.writes_before(cell.time) + 1, len(main))
            at = Overshoot(table.name, table.locate(cell) or (), site.text)
            return Finding("never-written", site.line, flaws.unset_in_words(table, cell), at, write)
    return None
