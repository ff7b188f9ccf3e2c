"""The boxes in which a learner gives a table cell's value."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from visualizer.base.messages import InputError, Message
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.widgets import button, captioned, column, row
from visualizer.ui.theme.appearance import tr, words


class ValueForm(QWidget):
    claimed = Signal(object)  # each field's value by its index, or None for no path
    refused = Signal(object)  # why the text cannot be read

    def __init__(
        self, fields: Sequence[Message], read: Callable[[str], object], *, may_have_no_path: bool
    ) -> None:
        super().__init__()
        self._read = read
        self._turn: object = None
        self.boxes = [for_numbers(QLineEdit()) for _ in fields]
        for box, name in zip(self.boxes, fields, strict=True):
            box.setAccessibleName(words(name))
            box.returnPressed.connect(self._submit)
        buttons = [button(tr("Check"), self._submit, "primary")]
        buttons += [button(tr("No path"), self._claim_no_path)] if may_have_no_path else []
        self.setLayout(column(row(*map(captioned, self.boxes)), row(*buttons, None)))
        self.setFocusProxy(self.boxes[0])

    def ask_about(self, turn: object) -> None:
        """What was typed stays for as long as the turn does. None hides the form."""
        if turn != self._turn:
            for box in self.boxes:
                box.clear()
        self._turn = turn
        self.setVisible(turn is not None)

    def select(self) -> None:
        """So that the next try replaces this one."""
        self.boxes[0].selectAll()

    def _claim_no_path(self) -> None:
        self.claimed.emit(None)

    def _submit(self) -> None:
        """Enter goes on to the next box, and from the last one hands the value in."""
        typing_in = self.sender()
        if isinstance(typing_in, QLineEdit) and typing_in is not self.boxes[-1]:
            self.boxes[self.boxes.index(typing_in) + 1].setFocus(Qt.FocusReason.TabFocusReason)
            return
        claim = {}
        for field, box in enumerate(self.boxes):
            try:
                claim[field] = self._read(box.text())
            except InputError as error:
                self.refused.emit(error.message)
                box.setFocus()
                box.selectAll()
                return
        self.claimed.emit(claim)
