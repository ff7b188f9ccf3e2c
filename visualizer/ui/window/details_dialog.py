"""Asks for a document's title and notes."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from visualizer.ui.parts.dialogs import FormDialog
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr


class DetailsDialog(FormDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, tr("Title and Notes"))
        self._document = document
        self.title = self.add(tr("&Title"), QLineEdit(document.title))
        self.notes = self.add(tr("&Notes"), QPlainTextEdit(document.notes))
        self.notes.setTabChangesFocus(True)
        self.setMinimumWidth(480)
        self.chosen.connect(self._describe)

    def answer(self) -> tuple[str, str]:
        return self.title.text(), self.notes.toPlainText()

    def _describe(self, details: tuple[str, str]) -> None:
        self._document.describe(*details)
