"""The box that opens over a cell to take a typed value, and the bubble that explains a bad one."""

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from visualizer.messages import Words
from visualizer.ui.appearance import tr, words
from visualizer.ui.grid_view import ARROW_KEYS, ENTER_KEYS
from visualizer.ui.guard import guarded
from visualizer.ui.widgets import alert

_SMALLEST_BOX = 76, 28
_WIDEST_BUBBLE, _BUBBLE_SIDES = 280, 28


@guarded
class CellInput(QLineEdit):
    entered = Signal(object)  # how the cursor should then move, or None if the focus has gone elsewhere
    abandoned = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._arrows_leave = False
        self.setProperty("kind", "cell")
        self.setAccessibleName(tr("Cell value"))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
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

    def _move_for(self, event: QKeyEvent) -> tuple[int, int] | None:
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        moves = {
            **{
                key: move
                for key, move in ARROW_KEYS.items()
                if move[0] or (self._arrows_leave and not shifted)
            },
            **dict.fromkeys(ENTER_KEYS, (-1 if shifted else 1, 0)),
            Qt.Key.Key_Tab: (0, 1),
            Qt.Key.Key_Backtab: (0, -1),
        }
        return next((move for key, move in moves.items() if key == event.key()), None)


class Bubble(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("kind", "bubble")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def explain(self, fault: Words, beside: QRect, within: QRect) -> None:
        self.setText(words(fault))
        self.ensurePolished()
        one_line = self.fontMetrics().horizontalAdvance(self.text()) + _BUBBLE_SIDES
        width = min(one_line, _WIDEST_BUBBLE, within.width())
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
