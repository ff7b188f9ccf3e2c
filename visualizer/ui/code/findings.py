"""A run's error and warnings, under the editor. Each is marked on its line and leads there."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget

from visualizer.base.messages import Words, msg
from visualizer.languages.source import BadSource
from visualizer.teaching.program.words import tamed, warning
from visualizer.tracing.model import Recording
from visualizer.ui.code.code_editor import CodeEditor, Flaw
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.notices import fault_of
from visualizer.ui.parts.widgets import set_kind
from visualizer.ui.theme.appearance import words

_TALLEST, _LONGEST = 120, 600
_BESIDE_THE_TEXT = 30  # the frame, the margins and a scroll bar


class FindingRow(NamedTuple):
    words: Words
    line: int | None
    flaw: Flaw
    write: int | None = None  # of the main table
    call: int | None = None  # of the main recursion


def entries_of(recording: Recording) -> list[FindingRow]:
    entries = [
        FindingRow(warning(one), one.line, Flaw(False), one.write, one.call) for one in recording.warnings
    ]
    if error := recording.error:
        flaw = Flaw(fatal=error.kind != "stopped")
        entries.insert(0, FindingRow(_placed(tamed(error.message), error.line), error.line, flaw))
    return entries


def entry_for(refusal: Exception) -> FindingRow:
    if isinstance(refusal, BadSource):
        return FindingRow(refusal.message, refusal.line, Flaw(True, refusal.column))
    return FindingRow(fault_of(refusal).words, None, Flaw(True))


def _placed(message: Words, line: int | None) -> Words:
    return msg("Line {line}: {text}", line=line, text=message) if line else message


@guarded
class FindingsList(QListWidget):
    write_chosen = Signal(int, object)  # and the call, if it is about one

    def __init__(self, editor: CodeEditor) -> None:
        super().__init__()
        self._editor = editor
        self._entries: Sequence[FindingRow] = ()
        self.setProperty("kind", "findings")
        self.setAccessibleName(words(msg("Errors and warnings")))
        self.setWordWrap(True)
        self.setSpacing(2)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(self._go)
        self.itemActivated.connect(self._go)
        self.hide()

    def show_entries(self, entries: Sequence[FindingRow], *, lines_hold: bool) -> None:
        """Once the code is edited they can still be read, but mark nothing and lead nowhere."""
        if entries != self._entries:
            self._entries = entries
            set_kind(self, "findings" if any(entry.flaw.fatal for entry in entries) else "warnings")
            self.clear()
            self.addItems([words(entry.words)[:_LONGEST] for entry in entries])
            self.setVisible(bool(entries))
            self._fit()
        self.setEnabled(lines_hold)
        self._editor.mark_flaws({one.line: one.flaw for one in entries[::-1] if one.line and lines_hold})

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """By the list's own width. The viewport's changes with the scroll bar, and so with the height."""
        room = QRect(0, 0, max(1, self.width() - _BESIDE_THE_TEXT), 0)
        needed = 2 * self.frameWidth() + 2
        for item in map(self.item, range(self.count())):
            height = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, item.text()).height() + 2
            item.setSizeHint(QSize(0, height))
            needed += height + 2 * self.spacing()
        self.setFixedHeight(min(needed, _TALLEST))

    def _go(self) -> None:
        entry = self._entries[self.currentRow()]
        if entry.write is not None:
            self.write_chosen.emit(entry.write, entry.call)
        if entry.line:
            self._editor.go_to(entry.line, entry.flaw.column)
