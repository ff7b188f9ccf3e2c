"""What each step puts into a set, a deque, a heap or a bitset and takes out, and where its ends then are."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.terms import Access
from visualizer.tracing.model import End, Items, Move, Place
from visualizer.tracing.schema import GONE, TRUE, Nature
from visualizer.tracing.tables.placed import PlacedTable

MOST_SPELT = 8
MOST_SIFTED = 64  # cells. A step that changes more of a heap is no one push or pop


class Moves:
    def __init__(self, table: PlacedTable) -> None:
        self._table, self._grid, self._log = table, table.grid, table.grid.log

    def of(self, number: int) -> Move | None:
        grid, numbers = self._grid, self._table.step_of(number)
        step = slice(numbers.start - 1, numbers.stop - 1)
        if not grid.nature or grid.causes[step].any() or len(grid.changes.lost):
            return None
        keys, codes, first = grid.writes.key[step], grid.codes[step], grid.times[step.start]
        container, contents = self._log.container_at[first], self._log.contents
        path = grid.path(Access(first, container, (int(keys[0]),)))
        outer = path[1][:-1] if path else ()
        holder = self._table.name + "".join(f"[{self._log.heap.text(key)}]" for key in outer)
        if grid.nature == Nature.BITS and not self._log.at(first).changes:
            return None  # One bit is assigned as any cell is.
        if grid.nature in (Nature.SET, Nature.BITS):
            is_old = (
                not self._log.at(first).changes and contents.cell(container, keys[0], first - 1) == codes[0]
            )
            return Move(
                holder, self._items(keys[codes == TRUE]), self._items(keys[codes != TRUE]), is_idle=is_old
            )
        if grid.nature == Nature.HEAP and len(keys) > MOST_SIFTED:
            return None
        olds = [contents.frozen(contents.cell(container, key, first - 1), first) for key in keys.tolist()]
        if grid.nature == Nature.HEAP:
            before, after = Counter(olds), Counter(codes.tolist())
            entered, left = (
                np.array([*more.elements()], np.int64) for more in (after - before, before - after)
            )
            top = contents.frozen(contents.cell(container, 0, first - 1), first)
            end = End.TOP if left[left != GONE].tolist() == [top] else None
        else:
            entered, left = codes, np.array(olds, np.int64)
            if ((entered != GONE) & (left != GONE)).any():
                return None
            near = (int(keys.min()) - 1, int(keys.max()) + 1)
            behind, ahead = (contents.cell(container, key, first - 1) != GONE for key in near)
            end = None if behind == ahead else End.BACK if behind else End.FRONT
        return Move(holder, self._items(entered[entered != GONE]), self._items(left[left != GONE]), end)

    def _items(self, codes: Array) -> Items:
        return Items([self._log.heap.text(code) for code in codes[:MOST_SPELT].tolist()], len(codes))

    def ends(self, writes: int) -> dict[End, Place]:
        grid = self._grid
        if grid.nature not in (Nature.QUEUE, Nature.HEAP) or not len(grid.writes) or grid.is_in_doubt:
            return {}
        writes = self._table.step_of(writes)[-1]
        time = grid.times[writes - 1] if writes else grid.times[0] - 1
        container = int(grid.writes.container[max(writes - 1, 0)])
        keys = {End.TOP: 0}
        if grid.nature == Nature.QUEUE:
            front, back = self._spans[writes - 1].tolist() if writes else self._first_span(container)
            keys = {End.FRONT: front, End.BACK: back}
        return {
            end: place
            for end, key in keys.items()
            if self._log.contents.cell(container, key, time) != GONE
            and (place := self._table.locate(Access(time, container, (key,))))
        }

    def _first_span(self, container: int) -> tuple[int, int]:
        keys = self._log.heap.held(np.array([container]))[1]
        return (int(keys.min()), int(keys.max())) if len(keys) else (0, -1)

    @cached_property
    def _spans(self) -> Array:
        """After each write to a deque, the keys of its front and its back."""
        writes = self._grid.writes
        found: list[int] = []
        spans: dict[int, tuple[int, int]] = {}
        columns = (writes.container, writes.key, self._grid.codes == GONE)
        for container, key, is_gone in zip(*(column.tolist() for column in columns), strict=True):
            front, back = spans.get(container) or self._first_span(container)
            if is_gone:
                front, back = (front + 1, back) if key == front else (front, min(back, key - 1))
            else:
                front, back = (key, key) if front > back else (min(front, key), max(back, key))
            spans[container] = front, back
            found += front, back
        return np.array(found, np.int64).reshape(-1, 2)
