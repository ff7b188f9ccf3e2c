"""The box that takes a printed table."""

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QPlainTextEdit

from visualizer.ui.theme.appearance import tr

_LONGEST_SHOWN = 20_000  # characters; laying out more would stall the window


class TableBox(QPlainTextEdit):
    """A paste replaces the whole table. A long one is kept out of sight, and typing starts a new one."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.text = ""
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setProperty("kind", "printout")
        self.setAccessibleName(tr("Your table"))
        self.textChanged.connect(self._follow_typing)

    def put(self, text: str) -> None:
        too_long = len(text) > _LONGEST_SHOWN
        self.textChanged.disconnect(self._follow_typing)
        self.setPlainText("" if too_long else text)
        self.textChanged.connect(self._follow_typing)
        self._hold(text)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.put(source.text())

    def _follow_typing(self) -> None:
        self._hold(self.toPlainText())

    def _hold(self, text: str) -> None:
        self.text = text
        held = tr("{count:,} characters pasted", count=len(text))
        self.setPlaceholderText(held if text else tr("Paste your program's table here"))
        self.changed.emit()
