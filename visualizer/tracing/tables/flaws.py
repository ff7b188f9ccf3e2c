"""Values that cannot be trusted: those that overflowed, and those of cells that nothing had written."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from visualizer.base.messages import Message, msg
from visualizer.solver.trace import Array
from visualizer.tracing.log.events import Log
from visualizer.tracing.log.heap import distinct
from visualizer.tracing.log.origins import Use
from visualizer.tracing.log.terms import Access
from visualizer.tracing.model import Flaw
from visualizer.tracing.schema import DICT, UNKNOWN
from visualizer.tracing.tables.families import Stores
from visualizer.tracing.tables.placed import PlacedTable

MOST_SEARCHED = 3_000  # writes
_EXACTLY: dict[str, Callable[[Sequence[int]], int]] = {
    "+": sum,
    "*": math.prod,
    "-": lambda operands: operands[0] - operands[1] if len(operands) > 1 else -operands[0],
}


def overflow_in_words(log: Log, time: int) -> Message:
    sign, bits = log.at(time).text, log.value_at[time]
    operands = [int(str(log.heap.value(code))) for code in log.heap.parts(log.key_at[time])]
    exact, half = _EXACTLY.get(sign, sum)(operands), 1 << bits - 1
    texts = [
        f"({one})" if one < 0 and (at or len(operands) == 1) else str(one) for at, one in enumerate(operands)
    ]
    return msg(
        "{arithmetic} does not fit in {bits} bits, and wraps round to {wrapped}.",
        arithmetic=f" {sign} ".join(texts) if len(texts) > 1 else sign + texts[0] if sign else str(exact),
        bits=bits,
        wrapped=str((exact + half) % (2 * half) - half),
    )


def unset_in_words(table: PlacedTable, cell: Access) -> Message:
    return msg(
        "{cell} is read before anything has written it, so it could hold anything. "
        "Give {table} starting values.",
        cell=table.cell_name(table.locate(cell) or ()),
        table=table.name,
    )


def is_unset(log: Log, cell: Access) -> bool:
    heap, container, key = log.heap, cell.container, cell.key[0]
    if (
        not heap.has_unset
        or container <= 0
        or heap.kinds[container] == DICT
        or not 0 <= key < heap.sizes[container]
    ):
        return False
    was_unset = heap.contents[heap.starts[container] + key] == UNKNOWN
    return bool(was_unset) and log.contents.cell(container, key, cell.time) == UNKNOWN


class Flaws:
    """Which of a table's cells to mark, and from which write until which."""

    def __init__(self, table: PlacedTable) -> None:
        self._table, self._grid, self._log = table, table.grid, table.grid.log

    def after(self, writes: int) -> dict[Flaw, Array]:
        return {
            flaw: places[(since <= writes) & (writes < until)]
            for flaw, (places, since, until) in self._spans.items()
        }

    @cached_property
    def _spans(self) -> dict[Flaw, tuple[Array, Array, Array]]:
        spans, table, grid = {}, self._table, self._grid
        if len(numbers := self.overflowed):
            spans[Flaw.OVERFLOW] = table.locator.places_of(numbers), numbers, self._next_writes[numbers - 1]
        reads = self.unset_reads[np.arange(min(len(self.unset_reads), MOST_SEARCHED))]
        if len(reads):
            since, first = grid.appearance(reads.time), grid.first_writes(reads) + 1
            places = [table.locate(cell) for cell in accesses(reads)]
            # The step that reads it is marked, even if that writes it too, as dp[i] += x does.
            until = np.maximum(np.where(first > 0, first, len(table) + 1), since + 1)
            spans[Flaw.UNSET] = np.array(places), since, until
        return spans

    @cached_property
    def _next_writes(self) -> Array:
        """For each write, the number of the next to the same place, or one past the last."""
        count = len(self._table)
        places = self._table.locator.places_of(np.arange(1, count + 1))
        order, following = np.lexsort(places.T), np.full(count, count + 1)
        same = (places[order[1:]] == places[order[:-1]]).all(axis=1)
        following[order[:-1][same]] = order[1:][same] + 1
        return following

    @cached_property
    def overflowed(self) -> Array:
        """The writes whose arithmetic overflowed, and those that keep or add to such a value in its cell."""
        log, grid = self._log, self._grid
        times = log.overflows[log.overflows < (grid.times[-1] if len(grid.times) else 0)]
        if not len(times):
            return times
        statements = np.array([site.statement for site in log.sites])
        following = np.searchsorted(grid.writes.time, times)
        direct = statements[grid.sites[following]] == statements[log.site[times]]
        direct &= log.frames_at(grid.writes.time[following]) == log.frames_at(times)
        found = set((following[direct] + 1).tolist())
        # By way of a variable, it reaches the next write or, in a recursion, its own call's.
        in_frames = np.isin(log.frames_at(grid.writes.time), log.frames_at(times[~direct])) & bool(
            grid.filler
        )
        for index in distinct(np.append(following[~direct], np.flatnonzero(in_frames)))[
            :MOST_SEARCHED
        ].tolist():
            if grid.tracer.origins(grid.times[index]).overflows:
                found.add(index + 1)
        waiting = sorted(found)
        for _ in range(MOST_SEARCHED):
            if not waiting:
                break
            later = int(self._next_writes[(number := heapq.heappop(waiting)) - 1])
            if later <= len(self._table) and later not in found and self._builds_on(later, number):
                found.add(later)
                heapq.heappush(waiting, later)
        return np.array(sorted(found), np.int64)

    def _builds_on(self, later: int, earlier: int) -> bool:
        chosen = self._grid.tracer.origins(self._grid.times[later - 1], winners_only=True).cells[Use.CHOSEN]
        return any(self._table.writer(cell) == earlier for cell in chosen)

    @cached_property
    def unset_reads(self) -> Stores:
        grid, heap = self._grid, self._log.heap
        if not heap.has_unset or grid.levels[-1].keyed:
            return grid.reads(slice(0))
        reads = grid.reads()
        reads = reads[(reads.key >= 0) & (reads.key < heap.sizes[reads.container])]
        reads = reads[heap.contents[heap.starts[reads.container] + reads.key] == UNKNOWN]
        first = grid.first_writes(reads)
        return reads[(first < 0) | (np.append(grid.writes.time, [0])[first] > reads.time)]


def accesses(reads: Stores) -> Iterator[Access]:
    for time, container, key in zip(*(each.tolist() for each in vars(reads).values()), strict=True):
        yield Access(time, container, (key,))
