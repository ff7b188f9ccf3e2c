"""A label that no word can make wider than its place."""

import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from visualizer.base.clipping import truncated
from visualizer.ui.parts.guard import guarded

# Chinese and Japanese text breaks by rules of its own.
_LONG_WORD = re.compile(r"[^ \t\n\u3000-\u9fff\uff00-\uffef]{12,}")
_BETWEEN_LETTERS = re.compile(r"(?<=[^\u200d])(?=[\w!-~])")  # so never before an accent
_COORDINATES = re.compile(r"(\(\d{1,4},) (\d{1,4}\))")
_MAY_BREAK, _NO_BREAK = "\u200b", "\u2060"
_WIDEST_MINIMUM = 240
_LONGEST_WORD = 400  # Past this, its lines would take the window's height instead.


@guarded
class WrappingLabel(QLabel):
    """Plain text that wraps between words, and inside a word that is wider than the label."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._text = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        self._text = text
        self._break_long_words()

    def clear(self) -> None:
        self.setText("")

    def minimumSizeHint(self) -> QSize:
        least = super().minimumSizeHint()
        return QSize(min(least.width(), _WIDEST_MINIMUM), least.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._break_long_words()

    def _break_long_words(self) -> None:
        plain = self.textFormat() == Qt.TextFormat.PlainText  # A break would spoil a tag.
        text = _COORDINATES.sub("\\1\xa0\\2", self._text)  # A copy has a plain space again.
        text = _LONG_WORD.sub(self._breakable, text) if plain else text
        can_be_copied = self.textInteractionFlags() & Qt.TextInteractionFlag.TextSelectableByMouse
        super().setText(text if can_be_copied else text.replace("][", f"]{_NO_BREAK}["))

    def _breakable(self, found: re.Match[str]) -> str:
        """A word that fits is left alone, so that a copy of it holds nothing unseen."""
        word = truncated(found[0], _LONGEST_WORD)
        room = self.contentsRect().width() - max(0, self.indent())
        if self.fontMetrics().horizontalAdvance(word) <= room:
            return word
        return _BETWEEN_LETTERS.sub(_MAY_BREAK, word)
