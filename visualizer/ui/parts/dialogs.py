"""The dialogs that ask for labelled fields, or for a file's name."""

from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QWidget

from visualizer.base.messages import InputError
from visualizer.ui.parts.widgets import GAP, PADDING, column, label, show_words
from visualizer.ui.theme.appearance import tr

Field = TypeVar("Field", bound=QWidget)


class FormDialog(QDialog):
    """Explains a bad answer in place."""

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
        caption_label = label(caption)
        caption_label.setBuddy(field)
        self._form.addRow(caption_label, field)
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


def file_dialog(parent: QWidget, title: str, filters: list[str], folder: str = "") -> QFileDialog:
    dialog = QFileDialog(parent, title, folder)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)
    # Qt's own Chinese and Japanese catalogues lack these two labels.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))
    return dialog
