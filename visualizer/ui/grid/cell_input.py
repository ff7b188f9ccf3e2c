"""The box that opens over a cell to take a typed value, and the bubble that explains a bad one."""

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from visualizer.base.messages import Words
from visualizer.ui.grid.typing_order import CursorMove, wrapping_move
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.widgets import alert
from visualizer.ui.parts.wrapping_label import WrappingLabel
from visualizer.ui.player.panel_view import ARROW_KEYS
from visualizer.ui.theme.appearance import tr, words

_SMALLEST_BOX = 76, 28
_WIDEST_BUBBLE, _BUBBLE_SIDES = 280, 28


@guarded
class CellInput(QLineEdit):
    entered = Signal(object)  # the cursor's Move, or None if the focus has gone elsewhere
    abandoned = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._arrows_leave = False
        self.setProperty("kind", "cell")
        self.setAccessibleName(tr("Cell value"))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for_numbers(self)
        self.hide()

    def begin(self, text: str, *, replacing: bool) -> None:
        """As in a spreadsheet, Left and Right leave a value that is being typed afresh."""
        self._arrows_leave = replacing
        self.setText(text)
        if not replacing:
            self.selectAll()
        self.show()
        self.setFocus()

    def cover(self, cell: QRectF, within: QRect) -> None:
        box = QRect(0, 0, *map(max, _SMALLEST_BOX, (round(cell.width()), round(cell.height()))))
        box.moveCenter(cell.toRect().center())
        self.setGeometry(_kept_inside(box, within))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                self.abandoned.emit()
                return True
            if move := self._move_for(event):
                self.entered.emit(move)
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
        if not self.isHidden() and event.reason() not in passing:
            self.entered.emit(None)

    def _move_for(self, event: QKeyEvent) -> CursorMove | None:
        sideways = self._arrows_leave and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        arrows = (CursorMove(*move) for key, move in ARROW_KEYS.items() if key == event.key())
        return next((move for move in arrows if move.down or sideways), wrapping_move(event))


class Bubble(WrappingLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("kind", "bubble")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def explain(self, fault: Words, beside: QRect, within: QRect) -> None:
        self.ensurePolished()
        one_line = self.fontMetrics().horizontalAdvance(words(fault)) + _BUBBLE_SIDES
        width = min(one_line, _WIDEST_BUBBLE, within.width())
        self.resize(width, self.height())
        self.setText(words(fault))
        box = QRect(beside.left(), beside.bottom() + 4, width, self.heightForWidth(width))
        if box.bottom() > within.bottom():
            box.moveBottom(beside.top() - 4)
        self.setGeometry(_kept_inside(box, within))
        self.show()
        alert(self)


def _kept_inside(box: QRect, within: QRect) -> QRect:
    left = max(within.left(), min(box.left(), within.right() + 1 - box.width()))
    top = max(within.top(), min(box.top(), within.bottom() + 1 - box.height()))
    return QRect(left, top, box.width(), box.height())
