"""Finds text in an editor, as it is typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextDocument
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.keys import key_name
from visualizer.ui.parts.widgets import IconButton, label, row, set_kind
from visualizer.ui.theme.appearance import tr


@guarded
class FindBar(QWidget):
    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__()
        self._editor = editor
        self.field, self._missing = QLineEdit(placeholderText=tr("Find")), label(tr("Not found"), "error")
        self.field.setAccessibleName(tr("Find"))
        self.field.textEdited.connect(self._find_from_here)
        buttons = (
            IconButton(
                "up", tr("Previous match ({key})", key=key_name("Shift+Enter")), self.previous, "flat"
            ),
            IconButton("down", tr("Next match ({key})", key=key_name("Enter")), self.next, "flat"),
            IconButton("close", tr("Close (Esc)"), self._close, "flat"),
        )
        self.setLayout(row(self.field, self._missing, *buttons, spacing=2))
        self._missing.hide()
        self.hide()

    def open(self) -> None:
        selected = self._editor.textCursor().selectedText()
        if selected and selected.isprintable():
            self.field.setText(selected)
        self.show()
        self.field.selectAll()
        self.field.setFocus()

    def next(self) -> None:
        self._find(self._editor.textCursor().selectionEnd())

    def previous(self) -> None:
        self._find(self._editor.textCursor().selectionStart(), backward=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.previous()
        else:
            self.next()

    def _find_from_here(self) -> None:
        self._find(self._editor.textCursor().selectionStart())

    def _find(self, start: int, *, backward: bool = False) -> None:
        """It goes round at either end."""
        wanted, text = self.field.text(), self._editor.document()
        flags = QTextDocument.FindFlag.FindBackward if backward else QTextDocument.FindFlag(0)
        found = text.find(wanted, start, flags)
        if found.isNull():
            found = text.find(wanted, text.characterCount() - 1 if backward else 0, flags)
        missing = bool(wanted) and found.isNull()
        self._missing.setVisible(missing)
        set_kind(self.field, "wrong" if missing else "")
        if found.isNull():
            self.show()
        else:
            self._editor.setTextCursor(found)

    def _close(self) -> None:
        self._editor.setFocus()
        self.hide()
