"""One tab's work: its input, its undo history, where it is saved, and what is being played."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from visualizer.formats.reading import SavedDocument
from visualizer.scene.playing import Playing
from visualizer.solver.subject import Case
from visualizer.ui.tab.history import Change, OtherStops, UndoHistory


class Origin(NamedTuple):
    """A file, as it was when it was last read or written."""

    path: Path
    stamp: str


class Document(QObject):
    edited = Signal()  # The input changed.
    replaced = Signal()  # Everything changed: another document took its place.
    playing_changed = Signal(object)  # with the Playing that it was before
    status_changed = Signal()  # Its name, notes or unsaved mark changed, or what can be undone.

    given: Case  # as it was opened

    def __init__(self, saved: SavedDocument, parent: QObject, *, scratch: bool = False) -> None:
        """A `scratch` document belongs to an activity. It is never saved, and has no recovery copy."""
        super().__init__(parent)
        self.scratch, self.tab_name = scratch, saved.case.problem.name
        self.made: Case | None = None  # the input after the latest edit, if no undo has taken it back
        self.generation = 0  # how often it has been replaced
        self.history = UndoHistory(self._swap, self)
        self.history.status_changed.connect(self.status_changed)
        self.replace(saved)

    def replace(self, saved: SavedDocument, origin: Origin | None = None, *, unsaved: bool = False) -> None:
        self.generation += 1
        self.case: Case = saved.case
        self.before = saved.case  # the input until the latest edit, undo or redo
        self._committed, self.made = saved.case, None
        self.origin, self.title, self.notes = origin, saved.title, saved.notes
        self._saved_details = saved.title, saved.notes
        self.history.clear(clean=not unsaved)
        self._go_to(saved)
        self.status_changed.emit()

    def take_over(self, other: "Document") -> None:
        """All of its work, with what can be undone and what is unsaved."""
        self.replace(other.snapshot(), other.origin, unsaved=other.unsaved)
        self.given, self._saved_details = other.given, other._saved_details
        self.history.take_over(other.history)
        self.status_changed.emit()

    def follow_rename(self, old: Path, new: Path) -> None:
        if self.origin and self.origin.path == old:
            self.origin = self.origin._replace(path=new)
            self.status_changed.emit()

    def show_example(self, example: SavedDocument, **playing: Any) -> None:
        """Over unsaved work it is an edit, which Undo takes back, so nothing need be asked.

        The way of looking stays, unless the example opens part-way through its table.
        """
        now = self.snapshot()
        example = replace(example, view=now.view if example.step == 0 else None, survivors=now.survivors)
        example = replace(
            example, cumulative=now.cumulative, values=now.values, games=now.games, seed=now.seed
        )
        if self.unsaved:
            made = self.made
            self.edit(example.case)
            self.made = made
            self._go_to(replace(example, stops=now.stops))
        else:
            self.replace(example)
        self.play(**playing)

    def _go_to(self, saved: SavedDocument) -> None:
        self.given = saved.case
        self._playing = Playing.as_saved(saved)
        self.replaced.emit()

    @property
    def playing(self) -> Playing:
        return self._playing

    def play(self, **changes: Any) -> None:
        """The one way to change what is being played."""
        before, self._playing = self._playing, self._playing.changed(**changes)
        if self._playing != before:
            self.playing_changed.emit(before)

    @property
    def path(self) -> Path | None:
        return self.origin.path if self.origin else None

    @property
    def unsaved(self) -> bool:
        return not self.history.clean or (self.title, self.notes) != self._saved_details

    def snapshot(self) -> SavedDocument:
        return self._playing.saved_with(self.case, self.title, self.notes)

    def mark_saved(self, saved: SavedDocument, origin: Origin) -> None:
        """The user may have gone on editing while `saved` was being written."""
        self.origin, self._saved_details = origin, (saved.title, saved.notes)
        self.history.mark(clean=saved.case is self.case and saved.stops == self._playing.stops)
        self.status_changed.emit()

    def describe(self, title: str, notes: str) -> None:
        self.title, self.notes = title, notes
        self.status_changed.emit()

    def set_stops(self, steps: Iterable[int]) -> None:
        """Unlike the rest of what is being played they are work, to be saved and undone."""
        before, stops = self._playing.stops, tuple(sorted(set(steps)))
        if stops != before:
            self.play(stops=stops)
            self.history.record(OtherStops(before))
            self.status_changed.emit()

    def preview(self, case: Case) -> None:
        """Show a change that is still being made, such as a drag. `commit` makes it one undo."""
        self._change(self._committed, case)

    def commit(self) -> None:
        before, self._committed = self._committed, self.case
        if way_back := self.case.patch_to(before):
            self.made = self.case
            self.history.record(way_back)

    def edit(self, case: Case) -> None:
        self.preview(case)
        self.commit()

    def turn_to(self, case: Case) -> None:
        """The same work with another part of it in front, which is nothing to undo or to save."""
        before, self._committed = self._committed, case
        self._change(before, case)

    def amend(self, case: Case) -> None:
        """An edit that one Undo takes back together with the last, such as a word's next letter."""
        if way_back := self.history.withdraw():
            self._committed, _ = way_back.swap(self._committed)
        self.edit(case)
        self.status_changed.emit()

    def _change(self, before: Case, case: Case) -> None:
        self.before, self.case, self._playing = before, case, self._playing.changed(path=None)
        self.edited.emit()

    def _swap(self, patch: Change) -> Change:
        if isinstance(patch, OtherStops):
            stops = self._playing.stops
            self.play(stops=patch.steps)
            return OtherStops(stops)
        before = self._committed
        self._committed, way_back = patch.swap(before)
        self._change(before, self._committed)
        self.made = None if self._committed == self.given else self._committed
        return way_back
