"""Asks for a document's new file name."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from visualizer.formats.lecture_naming import renamed
from visualizer.ui.parts.dialogs import FormDialog
from visualizer.ui.theme.appearance import tr


class RenameDialog(FormDialog):
    def __init__(self, parent: QWidget, file: Path) -> None:
        super().__init__(parent, tr("Rename"))
        self._file = file
        self.name = self.add(tr("&File name"), QLineEdit(file.stem))
        self.name.selectAll()

    def answer(self) -> Path:
        return renamed(self._file, self.name.text())
