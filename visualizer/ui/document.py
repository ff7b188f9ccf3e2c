"""One tab's work: its input, its undo stack, where it is saved, and where the lesson has got to."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from visualizer.formats.document import SavedDocument
from visualizer.solver.board import Board
from visualizer.solver.catalogue import Case, method_of
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.trace import Array

_UNDO_LIMIT = 500


class Document(QObject):
    edited = Signal()  # The input changed.
    replaced = Signal()  # Everything changed: another document took its place.
    status_changed = Signal()  # Its name, notes or unsaved mark changed.

    def __init__(self, saved: SavedDocument, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.generation = 0  # how often it has been replaced
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_LIMIT)
        self.undo_stack.cleanChanged.connect(self.status_changed)
        self.replace(saved)

    def replace(self, saved: SavedDocument, path: Path | None = None, *, unsaved: bool = False) -> None:
        self.generation += 1
        self.case: Case = saved.case
        self._committed = saved.case
        self.path, self.title, self.notes = path, saved.title, saved.notes
        self._saved_details = saved.title, saved.notes
        self.undo_stack.clear()
        if unsaved:
            self.undo_stack.resetClean()
        self._go_to(saved)
        self.status_changed.emit()

    def show_example(self, example: SavedDocument) -> None:
        """Over unsaved work it is an edit, which Undo takes back, so nothing need be asked."""
        if self.unsaved:
            self.edit(example.case)
            self._go_to(example)
        else:
            self.replace(example)

    def _go_to(self, saved: SavedDocument) -> None:
        self.method, self.order = method_of(saved.case.problem, saved.method), saved.order
        self.step = saved.step  # None: the finished table
        self.replaced.emit()

    @property
    def unsaved(self) -> bool:
        return not self.undo_stack.isClean() or (self.title, self.notes) != self._saved_details

    def snapshot(self) -> SavedDocument:
        return SavedDocument(self.case, self.title, self.notes, self.method, self.order, self.step)

    def mark_saved(self, saved: SavedDocument, path: Path) -> None:
        """The user may have gone on editing while `saved` was being written."""
        self.path, self._saved_details = path, (saved.title, saved.notes)
        if saved.case is self.case:
            self.undo_stack.setClean()
        else:
            self.undo_stack.resetClean()
        self.status_changed.emit()

    def describe(self, title: str, notes: str) -> None:
        self.title, self.notes = title, notes
        self.status_changed.emit()

    def preview(self, case: Case) -> None:
        """Show a change that is still being made, such as a drag. `commit` makes it one undo."""
        self.case = case
        self.edited.emit()

    def commit(self) -> None:
        before, self._committed = self._committed, self.case
        if difference := _Difference.between(self.case, before):
            self.undo_stack.push(_Edit(self, difference))

    def edit(self, case: Case) -> None:
        self.preview(case)
        self.commit()

    def _swap(self, difference: _Difference) -> _Difference:
        now, self._committed = self._committed, difference.applied_to(self._committed)
        self.preview(self._committed)
        return difference.reversed_from(now)


@dataclass(frozen=True, eq=False)
class _Difference:
    """What turns one input into another, in little memory: only the changed cells, if they are few."""

    values: Array | Game
    places: Array | None = None  # flat indices; None for the whole input

    @classmethod
    def between(cls, source: Case, target: Case) -> _Difference | None:
        if isinstance(source, Board) and isinstance(target, Board) and source.shape == target.shape:
            differs = source.cells != target.cells
            changed = np.count_nonzero(differs)
            if changed < differs.size // 8 or not changed:
                places = np.flatnonzero(differs).astype(np.int32)
                return cls(target.cells.take(places), places) if changed else None
        return None if isinstance(target, Game) and source == target else cls._whole(target)

    @classmethod
    def _whole(cls, case: Case) -> _Difference:
        if isinstance(case, Game):
            return cls(case)
        largest = max(-int(case.cells.min()), int(case.cells.max()))
        return cls(case.cells.astype(np.min_scalar_type(-largest - 1)))

    def applied_to(self, case: Case) -> Case:
        if isinstance(self.values, Game):
            return self.values
        assert isinstance(case, Board)
        if self.places is None:
            return Board.of(case.problem, self.values)
        return case.with_cells(np.unravel_index(self.places, case.shape), self.values)

    def reversed_from(self, case: Case) -> _Difference:
        if self.places is None or isinstance(case, Game):
            return self._whole(case)
        return _Difference(case.cells.take(self.places), self.places)


class _Edit(QUndoCommand):
    """Undoing and redoing are the same swap, so only the side that is not on show is kept."""

    def __init__(self, document: Document, way_back: _Difference) -> None:
        super().__init__()
        self._document, self._other_side, self._already_done = document, way_back, True

    def undo(self) -> None:
        self._other_side = self._document._swap(self._other_side)

    def redo(self) -> None:
        if self._already_done:
            self._already_done = False
        else:
            self.undo()
