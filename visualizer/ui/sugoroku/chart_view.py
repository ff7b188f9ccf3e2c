"""Shows a chart that is worked out and drawn off the UI thread, and reads its values out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress
from visualizer.render.look import Look
from visualizer.scene.chart import Chart, Spot
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.widgets import label
from visualizer.ui.player.panel_view import ARROW_KEYS, ENTER_KEYS, outline
from visualizer.ui.theme.appearance import look, words

if TYPE_CHECKING:
    from visualizer.render.charts.picture import ChartPicture, Easel

Maker = Callable[[Progress], Chart]

_PATIENCE_MS = 300  # how long a chart may lag before it is veiled
_FAR = 1_000_000
_LEAPS = {
    Qt.Key.Key_Home: (0, -_FAR),
    Qt.Key.Key_End: (0, _FAR),
    Qt.Key.Key_PageUp: (-10, 0),
    Qt.Key.Key_PageDown: (10, 0),
}
_REDRAWING = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.DevicePixelRatioChange)


@guarded
class ChartView(QWidget):
    """A drawing that has begun is finished before the newest request starts, so charts follow a drag."""

    spot_chosen = Signal(object)  # by a click or by Enter
    chart_changed = Signal()  # `make` did.

    def __init__(self, magnification: Callable[[], float] = lambda: 1.0) -> None:
        super().__init__()
        self._magnification = magnification
        self.lane = Lane(self)
        self.picture: ChartPicture | None = None
        self.spot: Spot | None = None
        self.fault: Words = ""
        self.make: Maker | None = None
        self._easel: Easel | None = None
        # What is being drawn and what is on show, each as `_wanted` was at the time.
        self._drawing: object = None
        self._drawn: object = None
        self._veiled = False
        self.reading = label(kind="tip")
        self.reading.setParent(self)
        self.reading.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.reading.hide()
        self._patience = QTimer(self, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._lose_patience)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 160)

    @property
    def current(self) -> bool:
        return self._drawn == self._wanted

    @property
    def _wanted(self) -> tuple[Maker | None, QSize, float, Look]:
        return self.make, self.size(), self.devicePixelRatioF() * self._magnification(), look()

    def show_chart(self, make: Maker) -> None:
        if not self.isVisible():
            self.clear()
        self.make = make
        self.redraw()
        self.chart_changed.emit()

    def clear(self) -> None:
        """For when the chart on show must not be seen for another moment."""
        self.lane.cancel()
        self.make = self._drawing = self._drawn = self.picture = None
        self.fault, self._veiled = "", False
        self._patience.stop()
        self._point_at(None)

    def redraw(self) -> None:
        if self.make is None or self.current or not self.isVisible():
            return
        self.reading.hide()
        if not self._patience.isActive():
            self._patience.start()
        if not (self._drawing and self.lane.busy):
            self._start()

    def _start(self) -> None:
        self._drawing = make, size, ratio, style = self._wanted
        assert make
        self.lane.run(partial(self._draw, make, size, ratio, style), self._show_picture, self._show_fault)

    def _draw(self, make: Maker, size: QSize, ratio: float, style: Look, progress: Progress) -> ChartPicture:
        chart = make(progress)
        progress(1)
        from visualizer.render.charts.picture import Easel  # Late: Matplotlib is slow to import.

        self._easel = self._easel or Easel()
        return self._easel.draw(chart, size, ratio, style)

    def _show_picture(self, picture: ChartPicture) -> None:
        self.setAccessibleName(words(picture.chart.title))
        self._settle(picture, "")

    def _show_fault(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self._settle(None, error.message)

    def _settle(self, picture: ChartPicture | None, fault: Words) -> None:
        self.picture, self.fault, self._veiled = picture, fault, False
        self._drawn, self._drawing = self._drawing, None
        self._patience.stop()
        self._point_at(picture.chart.spot_beside(self.spot, 0, 0) if picture and self.spot else None)
        self.redraw()

    def _lose_patience(self) -> None:
        self._veiled = True
        self.update()
        if not self.lane.busy:
            self._patience.stop()
        elif self.lane.fraction < 1 and self._drawing != self._wanted:
            self._start()

    def _point_at(self, spot: Spot | None) -> None:
        self.spot, picture = spot, self.picture
        found = picture.chart.describe(spot.x, spot.y) if picture and spot and self.current else None
        lines = [words(part) for part in (found if isinstance(found, tuple) else [found]) if part]
        self.reading.setText("\n".join(lines))
        self.reading.setVisible(bool(lines))
        self.setAccessibleDescription(" ".join(lines) or words(self.fault))
        if picture and spot and lines:
            self.reading.adjustSize()
            rect, room = picture.rect_of(spot), self.size() - self.reading.size()
            left = rect.right() + 8
            left = left if left <= room.width() else rect.left() - 8 - self.reading.width()
            self.reading.move(max(0, round(left)), min(round(rect.top()) + 8, room.height()))
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in _REDRAWING:
            self.redraw()
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._point_at(None)
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(self.picture.chart.spot_beside(None, 0, 0) if self.picture else None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.picture.spot_at(event.position()) if self.picture else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = next((move for key, move in (ARROW_KEYS | _LEAPS).items() if key == event.key()), None)
        if move and self.picture:
            down, right = move
            self._point_at(self.picture.chart.spot_beside(self.spot, right, down))
        elif event.key() in ENTER_KEYS:
            self._choose()
        else:
            event.ignore()

    def _choose(self) -> None:
        if self.spot:
            self.spot_chosen.emit(self.spot)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, whole = look().theme, self.rect().toRectF()
        with QPainter(self) as painter:
            if self.picture:
                painter.drawImage(0, 0, self.picture.image)
            if self.picture and self.spot and self.current:
                _paint_spot(painter, self.picture.rect_of(self.spot), self.spot)
            caption = self.fault
            if self._veiled and not self.current:
                veil = QColor(theme.card)
                veil.setAlphaF(0.8)
                painter.fillRect(whole, veil)
                caption = msg("Drawing the chart…") if self.lane.busy else msg("This chart is out of date.")
            painter.setPen(QColor(theme.muted))
            painter.drawText(whole, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, words(caption))
            if self.hasFocus():
                outline(painter, whole.adjusted(1, 1, -1, -1), theme.accent, 2)


def _paint_spot(painter: QPainter, rect: QRectF, spot: Spot) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if spot.height is None:
        shade, wide = QColor(look().theme.text), rect.width() > 6
        shade.setAlphaF(0.1 if wide else 0.5)
        painter.fillRect(rect if wide else QRectF(rect.center().x() - 1, rect.top(), 2, rect.height()), shade)
    else:
        outline(painter, rect, look().theme.card, 4)
        outline(painter, rect, look().theme.text, 2)
