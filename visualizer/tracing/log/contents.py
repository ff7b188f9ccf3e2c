"""What any container held at any time of the run."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.heap import MOST_ITEMS, MOST_NESTED, Heap, TextOnly, tagged
from visualizer.tracing.log.narrow import NarrowColumn
from visualizer.tracing.schema import CONTAINER, DICT, GONE

KeyHistory = dict[int, tuple[list[int], list[int]]]  # for each key, when it was written and with what


class Contents:
    def __init__(
        self, heap: Heap, writes: Array, containers: NarrowColumn, keys: NarrowColumn, values: Array
    ) -> None:
        """`writes` are times, and the other arrays have an item for every event."""
        self._heap, self._times, self._containers = heap, writes, containers
        self._keys, self._values = keys, values
        self._histories: dict[int, KeyHistory] = {}

    @cached_property
    def _writes(self) -> tuple[Array, Array]:
        """Their times and containers, a container at a time."""
        times = self._times[np.argsort(self._containers[self._times], kind="stable")]
        return times, self._containers[times]

    def writes_to(self, container: int) -> Array:
        times, containers = self._writes
        first, stop = np.searchsorted(containers, np.array([container, container + 1], containers.dtype))
        return times[first:stop]

    @cached_property
    def changeable(self) -> Array:
        """Whether each container is ever written, or starts with one inside it that is."""
        heap = self._heap
        changes = np.zeros(len(heap.kinds), bool)
        changes[self._containers[self._times]] = True
        owners, _, inner = heap.nested
        for _ in range(MOST_NESTED):
            changes[owners[changes[inner]]] = True
        return changes

    def _history(self, container: int) -> KeyHistory:
        if container not in self._histories:
            _, keys, codes = self._heap.held(np.array([container]))
            history = {key: ([-1], [code]) for key, code in zip(keys.tolist(), codes.tolist(), strict=True)}
            writes = self.writes_to(container)
            columns = (writes, self._keys[writes], self._values[writes])
            for time, key, code in zip(*(column.tolist() for column in columns), strict=True):
                times, values = history.setdefault(key, ([], []))
                times.append(time)
                values.append(code)
            self._histories[container] = history
        return self._histories[container]

    def cell(self, container: int, key: int, time: int) -> int:
        """Just after a time. GONE if there was no such cell."""
        times, codes = self._history(container).get(key, ((), ()))
        made = bisect_right(times, time)
        return codes[made - 1] if made else GONE

    def written(self, container: int, key: int, time: int) -> int:
        """When a cell was given the value that it had just after a time, or -1 if it began with that."""
        times, _ = self._history(container).get(key, ((), ()))
        made = bisect_right(times, time)
        return times[made - 1] if made else -1

    def items(self, container: int, time: int) -> Iterator[tuple[int, int]]:
        """The codes of its keys and values just after a time."""
        for key in self._history(container):
            if (code := self.cell(container, key, time)) != GONE:
                yield key, code

    def frozen(self, code: int, time: int) -> int:
        """A code for what a container held just after a time. Equal contents have one code."""
        if not tagged(code, CONTAINER):
            return code
        value = self._value(code, time, 0)
        return self._heap.freeze(value, self._version(code, time, 0) if "…" in repr(value) else ())

    def freeze_changeable(self, codes: Array, times: Array) -> Array:
        """The codes, with each container that ever changes as it was at its time."""
        places = np.flatnonzero(tagged(codes, CONTAINER))
        if len(places):
            codes, places = codes.copy(), places[self.changeable[codes[places] - CONTAINER]]
            codes[places] = list(map(self.frozen, codes[places].tolist(), times[places].tolist()))
        return codes

    def _value(self, code: int, time: int, depth: int) -> object:
        if not tagged(code, CONTAINER):
            return self._heap.value(code)
        container = code - CONTAINER
        if depth >= MOST_NESTED or len(self._history(container)) > MOST_ITEMS >> 2 * depth:
            return TextOnly("…")
        items = [(key, self._value(part, time, depth + 1)) for key, part in self.items(container, time)]
        return (
            self._heap.keyed_value(container, items)
            if self._heap.kinds[container] == DICT
            else [v for _, v in items]
        )

    def _version(self, code: int, time: int, depth: int) -> tuple[object, ...]:
        """Tells apart the states of a container that is too large to spell out."""
        container = code - CONTAINER
        inner = (
            self._heap.parts(code)[:MOST_ITEMS] if depth < MOST_NESTED and self.changeable[container] else []
        )
        rows = (self._version(each, time, depth + 1) for each in inner if tagged(each, CONTAINER))
        return container, int(np.searchsorted(self.writes_to(container), time, "right")), *rows
