"""A dialog of labelled fields that explains a bad answer in place."""

from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from visualizer.base.messages import InputError
from visualizer.ui.parts.widgets import GAP, PADDING, column, label, show_words

Field = TypeVar("Field", bound=QWidget)


class FormDialog(QDialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(340)
        self._form = QFormLayout()
        self.fault = label(kind="error", wrap=True)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = column(self._form, self.fault, self.buttons, spacing=GAP)
        layout.setContentsMargins(PADDING, PADDING, PADDING, PADDING)
        self.setLayout(layout)
        self.fault.hide()

    def add(self, caption: str, field: Field, shown: bool = True) -> Field:
        self._form.addRow(caption, field)
        self._form.setRowVisible(field, shown)
        if self._form.rowCount() == 1:
            field.setFocus()
        return field

    def answer(self) -> object:
        """What the fields say. May raise InputError."""
        raise NotImplementedError

    def accept(self) -> None:
        try:
            answer = self.answer()
        except InputError as error:
            show_words(self.fault, error.message)
            self.adjustSize()
            return
        super().accept()
        self.chosen.emit(answer)
