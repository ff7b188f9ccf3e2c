"""A column of the log, in as few bytes as its numbers need."""

from __future__ import annotations

import numpy as np

from visualizer.solver.trace import Array

_TYPES = (np.int8, np.int16, np.int32, np.int64)


class NarrowColumn:
    """What is taken out has the wide type, so that no arithmetic on it can wrap round."""

    def __init__(self, items: Array, wide: type[np.signedinteger]) -> None:
        self.items, self._wide = items, wide

    def __getitem__(self, which: Array | slice) -> Array:
        return self.items[which].astype(self._wide, copy=False)

    def __setitem__(self, which: Array | slice, numbers: Array | int) -> None:
        least, most = np.min(numbers, initial=0), np.max(numbers, initial=0)
        needed = next(kind for kind in _TYPES if np.iinfo(kind).min <= least and most <= np.iinfo(kind).max)
        self.items = self.items.astype(np.promote_types(self.items.dtype, needed), copy=False)
        self.items[which] = numbers

    def copy(self) -> NarrowColumn:
        return NarrowColumn(self.items.copy(), self._wide)
