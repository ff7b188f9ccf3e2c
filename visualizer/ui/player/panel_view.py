"""Shows one panel, with zoom, pan, a tooltip and a cursor for the keyboard."""

from functools import partial

from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from visualizer.base.messages import Words, msg
from visualizer.render.ink import Ink
from visualizer.render.panel import PanelPainter
from visualizer.render.viewport import SMALLEST_NUMBERED_CELL, Viewport
from visualizer.scene.model import Axis, Panel, Shade
from visualizer.solver.trace import Cell, Window
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import right_of_way
from visualizer.ui.parts.wheel import NOTCH, pans
from visualizer.ui.player.camera import ZOOM_STEP, Camera
from visualizer.ui.player.explanation_view import tooltip_of
from visualizer.ui.player.kept_picture import KeptPicture
from visualizer.ui.theme.appearance import look, tr, words

ARROW_KEYS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_EDGE = 7  # room for what overhangs the grid


@guarded
class PanelView(QWidget):
    cell_chosen = Signal(object)  # by a click or by Enter
    crossed = Signal(int)  # The cursor was pushed off the left edge, -1, or the right, 1.

    def __init__(self, camera: Camera) -> None:
        super().__init__()
        self.camera = camera
        self.panel: Panel | None = None
        self.ink: Ink | None = None  # as last painted
        self.cursor_cell: Cell = (0, 0)
        self.least_margins = QMarginsF()  # those of the grids that it lines up with
        self._frame: tuple[Panel, float] | None = None  # what is painted in mid-step
        self._cells: KeptPicture[Ink] = KeptPicture()
        self._painter = PanelPainter(look())
        self._shows_cursor = False
        self._pressed_at: QPointF | None = None
        self._panning = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(140, 120)
        camera.changed.connect(self.update)

    def look_through(self, camera: Camera) -> None:
        if camera is not self.camera:
            self.camera.changed.disconnect(self.update)
            self.camera = camera
            camera.changed.connect(self.update)

    def show_panel(self, panel: Panel) -> None:
        self.panel, self._frame = panel, None
        self._cells.forget()
        self.cursor_cell = self.clamped(self.cursor_cell)
        self.setAccessibleName(words(panel.title))
        if self.hasFocus():
            self._announce()
        self.update()

    def show_frame(self, panel: Panel | None, time: float) -> None:
        earlier, earlier_time = self._frame or (None, time)
        self._frame = (panel, time) if panel else None
        if panel is not earlier:
            self._cells.forget()
        if panel is not earlier or time != earlier_time:
            self.update()

    def caption_of(self, panel: Panel) -> Words:
        return panel.caption

    @property
    def shape(self) -> tuple[int, int]:
        return self.panel.shape if self.panel else (1, 1)

    @property
    def margins(self) -> QMarginsF:
        return self.own_margins | self.least_margins

    @property
    def own_margins(self) -> QMarginsF:
        if self._painter.look != look():
            self._painter = PanelPainter(look())
        rulers = self._painter.rulers.margins(self.panel) if self.panel else QMarginsF()
        return rulers + QMarginsF(0, 0, _EDGE, _EDGE)

    @property
    def viewport(self) -> Viewport:
        area = QRectF(self.rect()).marginsRemoved(self.margins)
        return self.camera.viewport(area, self.shape, stretched=bool(self.panel and self.panel.is_wordy))

    def clamped(self, cell: Cell) -> Cell:
        return min(max(cell[0], 0), self.shape[0] - 1), min(max(cell[1], 0), self.shape[1] - 1)

    def reveal(self, cell: Cell) -> None:
        """With the cells before it that say whose it is, if there is room."""
        if self.panel and self.panel.lead:
            self.camera.reveal(self.viewport, (cell[0], cell[1] - self.panel.lead))
        self.camera.reveal(self.viewport, cell)

    def move_cursor(self, cell: Cell) -> None:
        self.cursor_cell = self.clamped(cell)
        self._announce()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with right_of_way(), QPainter(self) as painter:
            if self.panel is None:
                painter.fillRect(self.rect(), QColor(look().theme.card))
                return
            (panel, time), viewport = self._frame or (self.panel, 1.0), self.viewport
            cells = partial(self._paint_cells, panel, viewport)
            if self._frame and viewport.size >= SMALLEST_NUMBERED_CELL:
                self.ink = self._cells.paint(painter, self.size(), (viewport, look()), cells)
            else:
                self.ink = cells(painter)
            self._painter.paint_overlays(painter, panel, self.ink, time)
            painter.setClipRect(viewport.bounds.adjusted(-3, -3, 3, 3))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_pointers(painter, viewport)

    def _paint_cells(self, panel: Panel, viewport: Viewport, painter: QPainter) -> Ink:
        painter.fillRect(self.rect().adjusted(-2, -2, 2, 2), QColor(look().theme.card))
        return self._painter.paint_cells(painter, panel, viewport)

    def paint_pointers(self, painter: QPainter, viewport: Viewport) -> None:
        if self.camera.hovered and viewport.size >= 6:
            outline(painter, viewport.rect(self.camera.hovered), look().theme.muted, 1)
        if self.hasFocus() and self._shows_cursor:
            outline(painter, viewport.rect(self.cursor_cell), look().theme.accent, 2)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._show_tooltip(event)
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.camera.zoom(self.viewport, 1 + event.value(), event.position())
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_cursor = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        self._announce()
        super().focusInEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.camera.hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not pans(event):
            if notches := event.angleDelta().y() / NOTCH:
                self.camera.zoom(self.viewport, ZOOM_STEP ** (notches / 1.5), event.position())
        elif not event.pixelDelta().isNull():
            self.camera.pan(self.viewport, QPointF(event.pixelDelta()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._pressed_at, self._panning = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            self.camera.hover(self._cell_at(event.position()))
            return
        dragged = event.position() - self._pressed_at
        if self._panning or dragged.manhattanLength() >= QApplication.startDragDistance():
            self._pressed_at, self._panning = event.position(), True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.camera.pan(self.viewport, dragged)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed_at is not None and not self._panning
        self._pressed_at = None
        self.unsetCursor()
        if (
            clicked
            and event.button() == Qt.MouseButton.LeftButton
            and (cell := self._cell_at(event.position()))
        ):
            self.move_cursor(cell)
            self.cell_chosen.emit(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (target := self.cell_for_key(event)) is not None:
            self._shows_cursor, is_stuck = True, target == self.cursor_cell
            self.move_cursor(target)
            self.camera.reveal(self.viewport, self.cursor_cell)
            if is_stuck and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
                self.crossed.emit(ARROW_KEYS[Qt.Key(event.key())][1])
        elif event.key() in ENTER_KEYS:
            self.cell_chosen.emit(self.cursor_cell)
        else:
            event.ignore()

    def cell_for_key(self, event: QKeyEvent) -> Cell | None:
        """Where a spreadsheet's cursor would go."""
        (row, column), (height, width) = self.cursor_cell, self.shape
        far = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        page = max(1, int(self.viewport.area.height() / self.viewport.cell_height))
        reach = max(height, width) if far else 1
        targets = {
            key: (row + down * reach, column + right * reach) for key, (down, right) in ARROW_KEYS.items()
        }
        targets |= {
            Qt.Key.Key_Home: (0 if far else row, 0),
            Qt.Key.Key_End: (height if far else row, width),
            Qt.Key.Key_PageUp: (row - page, column),
            Qt.Key.Key_PageDown: (row + page, column),
        }
        return next((self.clamped(cell) for key, cell in targets.items() if key == event.key()), None)

    def _cell_at(self, point: QPointF) -> Cell | None:
        cell = self.viewport.cell_at(point)
        absent = cell and self.panel and self.panel.shades(_window_of(cell)).item() == Shade.ABSENT
        return None if absent else cell

    def _announce(self) -> None:
        if self.panel:
            row, column = self.cursor_cell
            text = self.panel.texts(_window_of(self.cursor_cell))[0][0]
            self.setAccessibleDescription(
                tr(
                    "Row {row}, column {column}: {value}",
                    row=(self.panel.rows or Axis()).label(row),
                    column=self.panel.columns.label(column),
                    value=text or msg("no number"),
                )
            )

    def _show_tooltip(self, event: QHelpEvent) -> None:
        cell = self._cell_at(QPointF(event.pos()))
        if cell is None or self.panel is None or self.panel.ask is None:
            QToolTip.hideText()
            return
        text = tooltip_of(self.panel.ask(cell))
        QToolTip.showText(event.globalPos(), text, self, self.viewport.rect(cell).toAlignedRect())


def _window_of(cell: Cell) -> Window:
    return slice(cell[0], cell[0] + 1, 1), slice(cell[1], cell[1] + 1, 1)


def outline(painter: QPainter, rect: QRectF, colour: str, width: float) -> None:
    grow = max(0.0, (7 - min(rect.width(), rect.height())) / 2)
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect.adjusted(-grow, -grow, grow, grow), 3, 3)
