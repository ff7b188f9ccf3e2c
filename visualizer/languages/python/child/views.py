"""NumPy arrays that share memory. The first to be seen is the table, and the others lead to its cells."""

from __future__ import annotations

from typing import Any


def address(array: Any) -> int:
    return int(array.__array_interface__["data"][0])


class Views:
    def __init__(self) -> None:
        self._first: dict[int, Any] = {}  # by the id of what owns the memory

    def __copy__(self) -> Views:
        views = Views()
        views._first = dict(self._first)
        return views

    def whole(self, array: Any) -> Any:
        """The array that stands for this one's memory, or None if none has been seen."""
        return self._first.get(id(array if array.base is None else array.base))

    def admits(self, array: Any) -> bool:
        """Whether it is a container in its own right: the first over its memory, or a row of that."""
        whole = self._first.setdefault(id(array if array.base is None else array.base), array)
        outer = whole.ndim - array.ndim
        if outer < 0 or (array.shape, array.strides) != (whole.shape[outer:], whole.strides[outer:]):
            return False
        index = _index_at(whole, address(array))
        return whole is array or (array.dtype == whole.dtype and index is not None and not any(index[outer:]))

    def cell(self, view: Any, key: tuple[int, ...]) -> tuple[Any, tuple[int, ...]] | None:
        """The table, and the index in it, of one cell of a view."""
        whole = self.whole(view)
        if whole is None or view.dtype != whole.dtype or len(key) != view.ndim:
            return None
        if not all(-size <= part < size for part, size in zip(key, view.shape, strict=True)):
            return None
        axes = zip(key, view.shape, view.strides, strict=True)
        index = _index_at(whole, address(view) + sum(part % size * stride for part, size, stride in axes))
        return None if index is None else (whole, index)


def _index_at(array: Any, at: int) -> tuple[int, ...] | None:
    offset, index = at - address(array), [0] * array.ndim
    for axis in sorted(range(array.ndim), key=lambda axis: -array.strides[axis]):
        if array.shape[axis] > 1 and array.strides[axis]:
            index[axis], offset = divmod(offset, array.strides[axis])
    inside = all(0 <= part < size for part, size in zip(index, array.shape, strict=True))
    return tuple(index) if inside and not offset else None
