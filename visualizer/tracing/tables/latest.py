"""What happened last to each of many things, by a search."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import as_sequence
from visualizer.tracing.log.heap import changes

FEWEST_LOOKED_UP = 1_000  # keys at once, for which a table is worth making in place of a search


class LatestByKey:
    """Entries, each about a key and from a step on."""

    def __init__(self, keys: Array, numbers: Array) -> None:
        in_order = (numbers[1:] >= numbers[:-1]).all()
        self._order = (np.argsort(keys, kind="stable") if in_order else np.lexsort((numbers, keys))).astype(
            np.int32
        )
        self._keys, self._numbers = keys[self._order], numbers.astype(np.int32)[self._order]
        self._stride = int(numbers.max(initial=0)) + 1
        self._once_each = bool(changes(self._keys).all())

    @cached_property
    def _moments(self) -> Array:
        """Each key is replaced by where its entries begin, so that a key and a step fit in one integer."""
        moments = np.arange(len(self._keys), dtype=np.int64)
        moments[~changes(self._keys)] = 0
        np.maximum.accumulate(moments, out=moments)
        moments *= self._stride
        moments += self._numbers
        return moments

    @cached_property
    def _begins_by_key(self) -> Array | None:
        """From the least key on, if they are close enough together."""
        least, most = int(self._keys[0]), int(self._keys[-1])
        if most - least > 2 * len(self._keys):
            return None
        begins, firsts = np.zeros(most - least + 1, np.int32), np.flatnonzero(changes(self._keys))
        begins[self._keys[firsts] - least] = firsts
        return begins

    def _begins(self, keys: Array) -> Array:
        """Where each key's entries begin. For a key that has none, where some other's do."""
        if keys.size >= FEWEST_LOOKED_UP and (begins := self._begins_by_key) is not None:
            return np.asarray(begins.take(keys - self._keys[0], mode="clip"), np.int64)
        return np.asarray(np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1))

    def find(self, keys: Array, numbers: Array) -> tuple[Array, Array]:
        """For each key, its latest entry by a step and its first of all, or -1."""
        if not len(self._keys):
            return np.full(keys.shape, -1), np.full(keys.shape, -1)
        begins = self._begins(keys)
        known = self._keys[begins] == keys
        if self._once_each:
            latest = begins - (self._numbers[begins] > numbers)
        else:
            moments = begins * self._stride + np.minimum(numbers, self._stride - 1)
            latest = np.searchsorted(self._moments, moments, "right") - 1
        return np.where(known & (latest >= begins), self._order[latest], -1), np.where(
            known, self._order[begins], -1
        )

    def first(self, keys: Array) -> Array:
        if not len(self._keys):
            return np.full(keys.shape, -1)
        begins = self._begins(keys)
        return np.where(self._keys[begins] == keys, self._order[begins], -1)

    def numbers(self, key: int) -> Sequence[int]:
        keys = as_sequence(self._keys)
        return as_sequence(self._numbers)[bisect_left(keys, key) : bisect_right(keys, key)]
