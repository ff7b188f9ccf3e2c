"""Lets a box for numbers take them from a Chinese or Japanese input method."""

from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QWidget

from visualizer.formats.parsing.text import normalised

FieldT = TypeVar("FieldT", bound=QWidget)
_SIGNS = str.maketrans("ーｰ。｡・", "--../")  # what the keys for - . and / give


def for_numbers(box: FieldT) -> FieldT:
    """Full-width digits and signs arrive in it as plain ones."""
    box.setInputMethodHints(box.inputMethodHints() | Qt.InputMethodHint.ImhPreferLatin)
    box.installEventFilter(_Narrower(box))
    return box


class _Narrower(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent) and event.commitString():
            plain = normalised(event.commitString()).translate(_SIGNS)
            event.setCommitString(plain, event.replacementStart(), event.replacementLength())
        return False
