"""From a program's keys to places along axes, and back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar, overload

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import pieces
from visualizer.tracing.log.heap import Heap, as_keys, distinct, is_coded, tagged
from visualizer.tracing.schema import FALSE, TRUE, TUPLE

MARGIN = 3  # Untouched cells at an end are shown if they are so few.
MOST_PARTS = 6  # A longer tuple is one key.

Element = TypeVar("Element")


class Lazy(Sequence[Element]):
    """A sequence whose items are made when they are asked for."""

    def __init__(self, size: int, item: Callable[[int], Element]) -> None:
        self._places, self._item = range(size), item

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, place: int) -> Element: ...

    @overload
    def __getitem__(self, place: slice) -> list[Element]: ...

    def __getitem__(self, place: int | slice) -> Element | list[Element]:
        if isinstance(place, slice):
            return [self._item(each) for each in self._places[place]]
        return self._item(self._places[place])


def flattened(places: Sequence[Any], shape: Sequence[int]) -> Array:
    """One integer for each cell. The first of `places` has no size in `shape`."""
    flat = np.asarray(places[0], np.int64)
    with np.errstate(over="ignore"):  # A vast, sparse table wraps round, which still tells its cells apart.
        for place, size in zip(places[1:], shape, strict=True):
            flat = flat * (size | 1) + place
    return flat


class Scale:
    """The keys along one axis. A dictionary's are sorted if they are numbers, and otherwise as they came."""

    def __init__(self, heap: Heap, codes: range | Array) -> None:
        self._heap = heap
        self.codes: Sequence[int] = codes if isinstance(codes, range) else self._ordered(codes)

    def _ordered(self, codes: Array) -> list[int]:
        if not is_coded(codes).any():
            return list(distinct(codes).tolist())
        arrivals: list[int] = codes[np.sort(np.unique(as_keys(codes), return_index=True)[1])].tolist()
        values: list[Any] = [self._heap.value(code) for code in arrivals]
        if all(isinstance(value, int | float) for value in values):
            return [code for _, code in sorted(zip(values, arrivals, strict=True))]
        return arrivals

    @cached_property
    def keys(self) -> Sequence[object]:
        if isinstance(self.codes, range):
            return self.codes
        return [self._heap.value(code) for code in self.codes]

    def places(self, codes: Array) -> Array:
        if isinstance(self.codes, range):
            return codes - self.codes.start if self.codes.start else codes
        known = as_keys(np.array(self.codes, np.int64))
        order = np.argsort(known)
        return np.asarray(np.append(order, [-1])[np.searchsorted(known[order], as_keys(codes))])

    def place(self, code: int) -> int | None:
        if isinstance(self.codes, range):
            return code - self.codes.start if code in self.codes else None
        return self._places.get(1 if code == TRUE else 0 if code == FALSE else code)

    @cached_property
    def _places(self) -> dict[int, int]:
        return {code: place for place, code in enumerate(as_keys(np.array(self.codes, np.int64)).tolist())}


class Level:
    """One subscript or one argument. It has an axis for each part of its keys, if they are tuples."""

    def __init__(self, heap: Heap, scales: list[Scale], keyed: bool, tupled: bool = False) -> None:
        self._heap, self.scales, self.keyed, self.tupled = heap, scales, keyed, tupled
        self.shape = [len(scale.codes) for scale in scales]

    def places(self, codes: Array) -> list[Array]:
        columns = _columns(self._heap, codes, len(self.scales)) if self.tupled else [codes]
        return [scale.places(column) for scale, column in zip(self.scales, columns, strict=True)]

    def place(self, code: int) -> list[int] | None:
        parts = self._heap.parts(code) if self.tupled and tagged(code, TUPLE) else [code]
        places = [scale.place(part) for scale, part in zip(self.scales, parts, strict=False)]
        found = [place for place in places if place is not None]
        return found if len(found) == len(self.scales) else None


def _columns(heap: Heap, codes: Array, count: int) -> list[Array]:
    starts = heap.tuple_starts[codes - TUPLE]
    return [heap.tuple_parts[starts + place] for place in range(count)]


def _thinned(heap: Heap, tuples: Array) -> Array:
    """Without most of the repeats. The first of each stays, in its order."""
    seen, kept = np.zeros(len(heap.tuple_sizes), bool), np.empty(len(tuples), bool)
    for part in pieces(len(tuples)):
        numbers = tuples[part] - TUPLE
        kept[part] = ~seen[numbers]
        seen[numbers] = True
    return np.asarray(tuples[kept])


def level_of(heap: Heap, codes: Array, size: int | None) -> Level:
    """For the keys that were used, of a list that has a size or else of a dictionary."""
    if size is not None:
        first, stop = (int(codes.min()), int(codes.max()) + 1) if len(codes) else (0, size)
        spare = max(MARGIN, (stop - first) // 4)
        shown = range(0 if first <= max(spare, 16) else first, size if size - stop <= spare else stop)
        return Level(heap, [Scale(heap, shown)], keyed=False)
    if len(codes) and tagged(codes, TUPLE).all():
        codes = _thinned(heap, codes)
        sizes = heap.tuple_sizes[codes - TUPLE]
        if 0 < sizes.min() == sizes.max() <= MOST_PARTS:
            columns = _columns(heap, codes, int(sizes[0]))
            return Level(heap, [Scale(heap, column) for column in columns], keyed=True, tupled=True)
    return Level(heap, [Scale(heap, codes if len(codes) else np.zeros(1, np.int64))], keyed=True)
