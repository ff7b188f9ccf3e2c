"""Save and Save As, and the question before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from visualizer.formats.atomic import atomic_write
from visualizer.formats.document import SUFFIX, SavedDocument, encode
from visualizer.messages import msg
from visualizer.solver.progress import Progress
from visualizer.ui.appearance import tr
from visualizer.ui.document import Document
from visualizer.ui.file_dialog import file_dialog
from visualizer.ui.jobs import Lane
from visualizer.ui.notices import Notice, fault_of
from visualizer.ui.workspace import Workspace, name_of

Then = Callable[[], object]
_Button = QMessageBox.StandardButton
_MOST_RECENT = 10


def write_document(saved: SavedDocument, path: Path, progress: Progress) -> None:
    data = encode(saved, progress)
    with atomic_write(path) as file:
        file.write(data)


class Saving(QObject):
    noticed = Signal(object)

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        # One each, so that saving one tab never cancels the saving of another.
        self.lanes = {document: Lane(self) for document in workspace.documents.values()}

    def save(self, document: Document, then: Then | None = None) -> None:
        """A grid that came from a CSV or a workbook is never written over it."""
        if document.path and document.path.suffix.lower() == SUFFIX:
            self._write(document, then, document.path)
        else:
            self.save_as(document, then)

    def save_as(self, document: Document, then: Then | None = None) -> None:
        dialog = self.file_dialog(tr("Save As"), [tr("DP Visualizer documents") + f" (*{SUFFIX})"])
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        suggested = document.path or Path(document.case.problem.name)
        dialog.selectFile(str(suggested.with_suffix(SUFFIX)))
        dialog.fileSelected.connect(partial(self._write, document, then))
        dialog.open()

    def before_losing(self, document: Document, then: Then) -> None:
        """`then` runs once the work is saved or given up, and never if the user cancels or the save fails."""
        if not document.unsaved:
            then()
            return
        self._workspace.switch_to(document.case.problem.name)
        question = QMessageBox(self._window)
        question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        question.setIcon(QMessageBox.Icon.Warning)
        question.setWindowTitle(tr("Unsaved Changes"))
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setText(tr("Save the changes to “{name}”?", name=name_of(document)))
        question.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        question.setDefaultButton(_Button.Save)
        question.finished.connect(partial(self._act_on, document, then))
        question.open()

    def file_dialog(self, title: str, filters: list[str]) -> QFileDialog:
        recent = self._workspace.preferences.recent_files
        return file_dialog(self._window, title, filters, str(Path(recent[0]).parent) if recent else "")

    def remember(self, path: Path) -> None:
        preferences = self._workspace.preferences
        preferences.recent_files = list(dict.fromkeys([str(path), *preferences.recent_files]))[:_MOST_RECENT]

    def _act_on(self, document: Document, then: Then, answer: int) -> None:
        if answer == _Button.Save:
            self.save(document, then)
        elif answer == _Button.Discard:
            then()

    def _write(self, document: Document, then: Then | None, name: Path | str) -> None:
        saved, path, generation = document.snapshot(), Path(name), document.generation

        def done(_: None) -> None:
            self.remember(path)
            self.noticed.emit(Notice(""))
            if document.generation == generation:
                document.mark_saved(saved, path)
                if then:
                    self.before_losing(document, then)  # It may have been edited during the write.

        def failed(error: Exception) -> None:
            kept = msg("“{name}” was not saved. Your work is still open.", name=path.name)
            self.noticed.emit(fault_of(error, kept))

        self.lanes[document].run(partial(write_document, saved, path), done, failed)
