"""What turns one grid of values into another, in little memory."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from visualizer.solver.trace import Array


@dataclass(frozen=True, eq=False)
class _Cells:
    places: Array  # flat indices
    values: Array

    @property
    def size(self) -> int:
        return self.places.nbytes + self.values.nbytes

    def swap(self, cells: Array) -> tuple[Array, ArrayChange]:
        patched = cells.copy()
        patched.put(self.places, self.values)
        return patched, _Cells(self.places, cells.take(self.places))


@dataclass(frozen=True, eq=False)
class _Splice:
    """Puts other rows, or columns, in place of those from `start` to `stop`."""

    axis: int
    start: int
    stop: int
    values: Array

    @property
    def size(self) -> int:
        return self.values.nbytes

    def swap(self, cells: Array) -> tuple[Array, ArrayChange]:
        before, old, after = np.split(cells, [self.start, self.stop], self.axis)
        parts = [part for part in (before, self.values, after) if part.size]
        back = _Splice(self.axis, self.start, self.start + self.values.shape[self.axis], _packed(old))
        return np.ascontiguousarray(np.concatenate(parts, self.axis), cells.dtype), back


# Its `swap` returns a new array, and the change that leads back.
ArrayChange: TypeAlias = _Cells | _Splice


def change_between(source: Array, target: Array) -> ArrayChange | None:
    """None if the two are equal."""
    if source.shape == target.shape:
        differs = source != target
        if not (changed := np.count_nonzero(differs)):
            return None
        if changed < differs.size // 8:
            places = np.flatnonzero(differs).astype(np.int32)
            return _Cells(places, target.take(places))
    for axis, (old, new) in enumerate(((source, target), (source.T, target.T))):
        if old.shape[1] == new.shape[1]:
            head = _lines_alike(old, new)
            tail = _lines_alike(old[head:][::-1], new[head:][::-1])
            between = np.split(target, [head, len(new) - tail], axis)[1]
            return _Splice(axis, head, len(old) - tail, _packed(between))
    return _Splice(0, 0, len(source), _packed(target))


def _lines_alike(one: Array, other: Array) -> int:
    """How many rows the two begin with in common."""
    common = min(len(one), len(other))
    return int(np.append((one[:common] != other[:common]).any(1), True).argmax())


def _packed(cells: Array) -> Array:
    largest = max(-int(cells.min(initial=0)), int(cells.max(initial=0)))
    return cells.astype(np.min_scalar_type(-largest - 1))
