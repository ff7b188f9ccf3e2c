"""The slider through a show's steps, with its landmarks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QMenu, QToolTip

from visualizer.base.messages import Message, msg
from visualizer.scene.landmarks import Landmark
from visualizer.scene.model import Role
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import Slider
from visualizer.ui.theme.appearance import look, tr, words

_HANDLE = 18
_WITHIN_THE_HANDLE = 0.7  # of a mark's size
_CLOSEST = 5  # pixels for each mark. More marks than fit would only be a smear.


class _Style(NamedTuple):
    title: Message
    role: Role | None  # for its colour; None is muted
    outline: Sequence[tuple[float, float]]  # about its place on the groove


def _bar(half_width: float, half_height: float) -> list[tuple[float, float]]:
    return [(x * half_width, y * half_height) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


_STYLES = {
    Landmark.PASS: _Style(msg("A pass begins"), None, _bar(0.6, 6)),
    Landmark.END_OF_FILL: _Style(msg("The fill ends"), Role.PATH, _bar(1.5, 7)),
    Landmark.STOP: _Style(msg("A stop"), Role.CURRENT, [(0, -7), (7, 0), (0, 7), (-7, 0)]),
    Landmark.WARNING: _Style(msg("A warning"), Role.WRONG, [(0, -8), (7, 6), (-7, 6)]),
    Landmark.ERROR: _Style(msg("The error"), Role.WRONG, _bar(6, 6)),
}


def paint_landmark(painter: QPainter, kind: Landmark, place: QPointF, scale: float = 1.0) -> None:
    style = _STYLES[kind]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look().colour(style.role) if style.role else QColor(look().theme.muted))
    painter.drawPolygon(QPolygonF([place + QPointF(*corner) * scale for corner in style.outline]))


@guarded
class Timeline(Slider):
    stop_toggled = Signal(int)
    stops_cleared = Signal()

    def __init__(self) -> None:
        super().__init__(tr("Timeline"))
        self.marks: dict[Landmark, Sequence[int]] = {}
        self.takes_stops = False

    def mark(self, kind: Landmark, steps: Sequence[int]) -> None:
        """In place of the earlier marks of that kind."""
        if steps != self.marks.get(kind):
            self.marks[kind] = steps
            self.update()

    def x_of(self, step: int) -> float:
        return _HANDLE / 2 + (self.width() - _HANDLE) * step / max(1, self.maximum())

    def _drawn(self) -> Iterator[tuple[Landmark, int]]:
        for kind in Landmark:
            if len(steps := self.marks.get(kind, ())) * _CLOSEST <= self.width():
                yield from ((kind, step) for step in steps if step <= self.maximum())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for kind, step in self._drawn():
                place = QPointF(self.x_of(step), self.height() / 2)
                if abs(place.x() - self.x_of(self.value())) > _HANDLE / 2:
                    paint_landmark(painter, kind, place)
                elif kind is Landmark.STOP and step == self.value():
                    paint_landmark(painter, kind, place, _WITHIN_THE_HANDLE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """In a long run a pixel is many steps, so a stop could not be hit otherwise."""
        stop = self._stop_near(event.position().x())
        if stop is None or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        else:
            self.setSliderDown(True)
            self.setSliderPosition(stop)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self.takes_stops and self.maximum() and event.button() == Qt.MouseButton.LeftButton:
            self.stop_toggled.emit(self.value())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not (self.takes_stops and self.maximum()):
            return
        step, stops = self.value(), self.marks.get(Landmark.STOP, ())
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            near = self._stop_near(event.x())
            step = self.value_at(event.x()) if near is None else near
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        title = tr("Remove This Stop") if step in stops else tr("Mark a Stop Here")
        menu.addAction(title, lambda: self.stop_toggled.emit(step))
        menu.addAction(tr("Remove All Stops"), self.stops_cleared.emit).setEnabled(bool(stops))
        menu.popup(event.globalPos())

    def _stop_near(self, x: float) -> int | None:
        near = [
            (distance, step)
            for kind, step in self._drawn()
            if kind is Landmark.STOP and (distance := abs(self.x_of(step) - x)) <= _CLOSEST
        ]
        return min(near)[1] if near else None

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        near = {kind: step for kind, step in self._drawn() if abs(self.x_of(step) - event.x()) <= _CLOSEST}
        told = (msg("Step {step:,}: {what}", step=at, what=_STYLES[kind].title) for kind, at in near.items())
        QToolTip.showText(event.globalPos(), "\n".join(map(words, told)), self)
        return True
