"""Open, paste and drop: one reader, off the UI thread, and what becomes of its reading.

The reader is imported on first use, so that the window starts sooner.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.formats.reading import SUFFIX, Ambiguous, Choice, Reading, SavedDocument
from visualizer.formats.stamp import stamp_of
from visualizer.solver.subject import Case, Problem
from visualizer.teaching.listing import CodeListing
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import UNCHANGED, Notice, fault_of
from visualizer.ui.tab.document import Origin
from visualizer.ui.theme.appearance import tr
from visualizer.ui.window.saving import Saving
from visualizer.ui.window.workspace import Workspace


def _still_readable(
    files: Sequence[tuple[Problem, Path]], progress: Progress
) -> Iterator[tuple[Origin, Reading]]:
    """Nobody has asked for these now, so one that has gone or is damaged is passed over."""
    from visualizer.formats.reader import read_file

    for problem, path in files:
        with suppress(InputError, OSError):
            yield Origin(path, stamp_of(path)), read_file(path, problem, progress=progress)


class Opening(QObject):
    noticed = Signal(object)
    lecture_wanted = Signal(object)  # a folder, or several files
    cleared = Signal()  # The tab in front has a blank input, or one from the gallery.

    def __init__(self, workspace: Workspace, saving: Saving) -> None:
        super().__init__(saving)
        self._workspace, self._saving = workspace, saving
        self.lane, self._reopening = Lane(self), Lane(self)

    def new(self) -> None:
        self._start_from(self._workspace.tab.blank)

    def ask_for_a_classic(self, window: QWidget) -> None:
        from visualizer.ui.program.gallery_picker import GalleryPicker

        picker = GalleryPicker(window)
        picker.chosen.connect(lambda entry: self._start_from(entry.document))
        picker.open()

    def _start_from(self, saved: SavedDocument) -> None:
        name = saved.case.problem.name
        document = self._workspace.documents[name]

        def clear() -> None:
            self._workspace.show_own(name)
            self.cleared.emit()
            document.replace(saved)

        self._saving.before_losing(document, clear)

    def ask_for_files(self, take: Callable[[Sequence[str]], None]) -> None:
        usual = (
            tr("Documents, tables and text") + f" (*{SUFFIX} *.py *.cpp *.cc *.cxx *.java "
            "*.csv *.tsv *.txt *.in *.json *.md *.xlsx *.xls *.ods)"
        )
        dialog = self._saving.file_dialog(tr("Open"), [usual, tr("All files") + " (*)"])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.filesSelected.connect(take)
        dialog.open()

    def open(self, *names: Path | str) -> None:
        """A folder, or more than one file, is a lecture."""
        from visualizer.formats.reader import read_file

        paths = [Path(name).absolute() for name in names]
        if len(paths) > 1 or os.path.isdir(paths[0]):  # noqa: PTH112 (Path raises for a name that is too long)
            self.lecture_wanted.emit(paths)
            return
        path, problem = paths[0], self._workspace.tab.problem
        origin = Origin(path, stamp_of(path))
        self._read(lambda progress: read_file(path, problem, may_switch=True, progress=progress), origin)

    def paste(self, text: str) -> None:
        from visualizer.formats.reader import read_text

        if not text.strip():
            self.noticed.emit(Notice(msg("There is no text to paste."), fault=True))
            return
        problem = self._workspace.tab.problem
        self._read(lambda progress: read_text(text, problem, may_switch=True, progress=progress), None)

    def remember_open_files(self) -> None:
        documents = self._workspace.documents.items()
        self._workspace.preferences.open_files = [f"{name}:{one.path}" for name, one in documents if one.path]

    def reopen(self) -> None:
        """The files that were open at the last quit, each in its tab, unless the user gets there first."""
        documents, remembered = self._workspace.documents, self._workspace.preferences.open_files
        entries = [entry.partition(":")[::2] for entry in remembered]
        files = [(documents[name].case.problem, Path(path)) for name, path in entries if name in documents]
        generations = {name: document.generation for name, document in documents.items()}

        def take(found: tuple[Origin, Reading]) -> None:
            origin, reading = found
            document = documents[name := reading.case.problem.name]
            if document.generation == generations[name] and not document.unsaved:
                document.replace(reading.saved or SavedDocument(reading.case), origin)

        if files:
            self._reopening.stream(partial(_still_readable, files), take)

    def show_case(self, case: Case) -> None:
        """In its own tab, solved. It is an edit there, which Undo takes back."""
        document = self._workspace.shown_in(case.problem.name)
        document.play(step=None)
        self._take(None, Reading(case))
        self.noticed.emit(Notice(msg("This is the failing input. Undo brings back the one that was here.")))

    def take_code(self, listing: CodeListing) -> None:
        """Into Your Code, as a document of its own."""

        def read(progress: Progress) -> Reading:
            program = listing.program()
            notes = (listing.caveat,) if listing.caveat else ()
            return Reading(program, notes=notes, saved=SavedDocument(program))

        self._read(read, None)

    def _read(self, read: Callable[[Progress], Reading], origin: Origin | None) -> None:
        self.noticed.emit(Notice(""))
        self.lane.run(read, partial(self._take, origin), partial(self._refuse, origin))

    def _take(self, origin: Origin | None, reading: Reading) -> None:
        """A pasted input is an edit, which Undo takes back. A file or a whole document replaces the tab's."""
        name = reading.case.problem.name
        if origin or reading.saved:
            self._saving.before_losing(
                self._workspace.documents[name], partial(self._replace, origin, reading)
            )
        else:
            self._workspace.shown_in(name).edit(reading.case)
            self._workspace.switch_to(name)
            self._note(origin, reading)

    def _replace(self, origin: Origin | None, reading: Reading) -> None:
        if origin and stamp_of(origin.path) != origin.stamp and origin.path.is_file():
            self.open(origin.path)  # The answer to the question may have been to save over it.
            return
        name = reading.case.problem.name
        self._workspace.documents[name].replace(reading.saved or SavedDocument(reading.case), origin)
        self._workspace.show_own(name)
        if origin:
            self._saving.remember(origin.path)
        self._note(origin, reading)

    def _note(self, origin: Origin | None, reading: Reading) -> None:
        other = reading.instead
        choices = [(other.label, partial(self._choose_instead, origin, reading, other))] if other else []
        if reading.notes:
            self.noticed.emit(Notice(reading.notes, choices=choices))

    def _choose_instead(self, origin: Origin | None, taken: Reading, choice: Choice) -> None:
        document = self._workspace.shown_in(taken.case.problem.name)
        if document.made is taken.case:
            document.history.undo()
        self._choose(origin, choice)

    def _refuse(self, origin: Origin | None, error: Exception) -> None:
        if isinstance(error, Ambiguous):
            choices = [(choice.label, partial(self._choose, origin, choice)) for choice in error.choices]
            self.noticed.emit(Notice(error.message, choices=choices))
        else:
            self.noticed.emit(fault_of(error, UNCHANGED))

    def _choose(self, origin: Origin | None, choice: Choice) -> None:
        self._read(lambda progress: choice.read(), origin)
