"""Open, paste and drop: one reader, off the UI thread, and what becomes of its reading.

The reader is imported on first use, so that the window starts sooner.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from visualizer.formats.document import SUFFIX, SavedDocument
from visualizer.formats.reading import Ambiguous, Choice, Reading
from visualizer.messages import msg
from visualizer.solver.progress import Progress
from visualizer.ui.appearance import tr
from visualizer.ui.jobs import Lane
from visualizer.ui.notices import UNCHANGED, Notice, fault_of
from visualizer.ui.saving import Saving
from visualizer.ui.workspace import Workspace


class Opening(QObject):
    noticed = Signal(object)

    def __init__(self, workspace: Workspace, saving: Saving) -> None:
        super().__init__(saving)
        self._workspace, self._saving = workspace, saving
        self.lane = Lane(self)

    def new(self) -> None:
        document = self._workspace.document
        self._saving.before_losing(document, partial(document.replace, self._workspace.tab.blank))

    def ask_for_a_file(self) -> None:
        usual = tr("Documents, tables and text") + f" (*{SUFFIX} *.csv *.tsv *.txt *.in *.json *.md *.xlsx)"
        dialog = self._saving.file_dialog(tr("Open"), [usual, tr("All files") + " (*)"])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self.open)
        dialog.open()

    def open(self, name: Path | str) -> None:
        from visualizer.formats.reader import read_file

        path, problem = Path(name).absolute(), self._workspace.tab.problem
        self._read(lambda progress: read_file(path, problem, may_switch=True, progress=progress), path)

    def paste(self, text: str) -> None:
        from visualizer.formats.reader import read_text

        if not text.strip():
            self.noticed.emit(Notice(msg("There is no text to paste."), fault=True))
            return
        problem = self._workspace.tab.problem
        self._read(lambda progress: read_text(text, problem, may_switch=True, progress=progress), None)

    def _read(self, read: Callable[[Progress], Reading], path: Path | None) -> None:
        self.noticed.emit(Notice(""))
        self.lane.run(read, partial(self._take, path), partial(self._refuse, path))

    def _take(self, path: Path | None, reading: Reading) -> None:
        """A pasted input is an edit, which Undo takes back. A file or a whole document replaces the tab's."""
        document = self._workspace.documents[reading.case.problem.name]

        def take() -> None:
            if path or reading.saved:
                document.replace(reading.saved or SavedDocument(reading.case), path)
            else:
                document.edit(reading.case)
            self._workspace.switch_to(reading.case.problem.name)
            if path:
                self._saving.remember(path)
            if reading.notes:
                self.noticed.emit(Notice(reading.notes))

        if path or reading.saved:
            self._saving.before_losing(document, take)
        else:
            take()

    def _refuse(self, path: Path | None, error: Exception) -> None:
        if isinstance(error, Ambiguous):
            choices = [(choice.label, partial(self._choose, path, choice)) for choice in error.choices]
            self.noticed.emit(Notice(error.message, choices=choices))
        else:
            self.noticed.emit(fault_of(error, UNCHANGED))

    def _choose(self, path: Path | None, choice: Choice) -> None:
        self._read(lambda progress: choice.read(), path)
