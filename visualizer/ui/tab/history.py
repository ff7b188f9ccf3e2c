"""Undo and redo, capped by memory. QUndoStack can only be capped by count."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QObject, Signal

from visualizer.solver.subject import Patch

MOST_BYTES = 128 << 20
_BYTES_A_STEP = 1000  # what Python needs to hold even the smallest


class OtherStops(NamedTuple):
    steps: tuple[int, ...]

    @property
    def size(self) -> int:
        return 8 * len(self.steps)


Change: TypeAlias = Patch | OtherStops


class UndoHistory(QObject):
    """Undoing and redoing are the same swap, so only the side that is not on show is kept."""

    moved = Signal()
    status_changed = Signal()  # whether it is clean, or can undo or redo

    def __init__(self, swap: Callable[[Change], Change], parent: QObject) -> None:
        super().__init__(parent)
        self._swap = swap
        self._back: deque[Change] = deque()
        self._onward: list[Change] = []
        self._from_clean: int | None = 0  # how many undos away the saved state is; None if it is out of reach
        self._status = True, False, False

    def __len__(self) -> int:
        return len(self._back) + len(self._onward)

    @property
    def size(self) -> int:
        return sum(patch.size + _BYTES_A_STEP for side in (self._back, self._onward) for patch in side)

    @property
    def clean(self) -> bool:
        return self._from_clean == 0

    @property
    def can_undo(self) -> bool:
        return bool(self._back)

    @property
    def can_redo(self) -> bool:
        return bool(self._onward)

    def mark(self, *, clean: bool) -> None:
        self._from_clean = 0 if clean else None
        self._report()

    def clear(self, *, clean: bool) -> None:
        self._back.clear()
        self._onward.clear()
        self.mark(clean=clean)

    def take_over(self, other: "UndoHistory") -> None:
        self._back, self._onward, self._from_clean = other._back.copy(), [*other._onward], other._from_clean
        self._report()

    def record(self, way_back: Change) -> None:
        if self._from_clean is not None and self._from_clean < 0:
            self._from_clean = None
        self._onward.clear()
        self._back.append(way_back)
        excess = self.size - MOST_BYTES
        while excess > 0 and len(self._back) > 1:
            excess -= self._back.popleft().size + _BYTES_A_STEP
        self._move(1)

    def withdraw(self) -> Patch | None:
        """The last edit's way back, so that a larger one can be recorded in its place. A saved one stays."""
        if self._onward or not self._back or self.clean or isinstance(last := self._back[-1], OtherStops):
            return None
        if self._from_clean is not None:
            self._from_clean -= 1
        self._back.pop()
        return last

    def undo(self) -> None:
        if self._back:
            self._onward.append(self._swap(self._back.pop()))
            self._move(-1)

    def redo(self) -> None:
        if self._onward:
            self._back.append(self._swap(self._onward.pop()))
            self._move(1)

    def _move(self, edits: int) -> None:
        if self._from_clean is not None:
            self._from_clean += edits
        self.moved.emit()
        self._report()

    def _report(self) -> None:
        earlier, self._status = self._status, (self.clean, self.can_undo, self.can_redo)
        if self._status != earlier:
            self.status_changed.emit()
