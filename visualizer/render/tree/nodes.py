"""The shape and the colours of each kind of call. Trees and legends share them."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from visualizer.render.theme import Theme, blend
from visualizer.scene.tree.view import Node


class Style(NamedTuple):
    fill: str
    line: str
    width: float
    dot: str  # when it is too small for an outline


@cache
def styles(theme: Theme) -> dict[Node, Style]:
    def faded(colour: str, amount: float) -> str:
        return blend(colour, theme.card, amount)

    return {
        Node.RETURNED: Style(theme.value_ramp[0], faded(theme.accent, 0.6), 1, faded(theme.accent, 0.1)),
        Node.REPEAT: Style(theme.plain, faded(theme.muted, 0.35), 1, faded(theme.muted, 0.35)),
        Node.HIT: Style(theme.card, theme.read, 1.5, faded(theme.read, 0.35)),
        Node.OPEN: Style(faded(theme.call, 0.88), theme.call, 2, theme.call),
        Node.CURRENT: Style(theme.current_fill, theme.current, 3, theme.current),
        Node.UNSEEN: Style(theme.card, faded(theme.muted, 0.5), 1, faded(theme.muted, 0.65)),
        Node.CHOSEN: Style(faded(theme.chosen, 0.88), theme.chosen, 2, theme.chosen),
        Node.SELECTED: Style(theme.card, theme.text, 1.5, theme.text),
    }


def edge_colour(theme: Theme) -> str:
    return blend(theme.muted, theme.card, 0.55)


def draw_node(painter: QPainter, theme: Theme, kind: Node, rect: QRectF, *, current: bool = False) -> None:
    """The current call takes its own colours, and keeps the shape of its kind."""
    style = styles(theme)[Node.CURRENT if current else kind]
    pen = QPen(QColor(style.line), min(style.width, max(1, rect.height() / 7)))
    if kind is Node.REPEAT and not current:
        pen.setDashPattern([3, 2])
    painter.setPen(pen)
    painter.setBrush(QColor(style.fill))
    if kind is Node.HIT:
        painter.drawPolygon(_hexagon(rect))
    elif kind is Node.SELECTED:
        inset = rect.height() / 5
        draw_ring(painter, theme.text, rect.adjusted(inset, inset, -inset, -inset), 1.5)
    else:
        painter.drawRoundedRect(rect, _corner(rect), _corner(rect))


def draw_dots(painter: QPainter, theme: Theme, kind: Node, points: list[QPointF], size: float) -> None:
    """Calls with no room for words. Two kinds are hollow, so that they differ by more than colour."""
    style, rim = styles(theme)[kind], {Node.HIT: 3, Node.CURRENT: 6}.get(kind)
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, width in [(style.dot, size), *([(style.fill, size - rim)] if rim and size >= 5 else [])]:
        painter.setBrush(QColor(colour))
        for point in points:
            painter.drawEllipse(point, width / 2, width / 2)


def draw_ring(painter: QPainter, colour: str, rect: QRectF, width: float) -> None:
    """Round a node, with a gap."""
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    radius = _corner(rect) + 3
    painter.drawRoundedRect(rect.adjusted(-3.5, -3.5, 3.5, 3.5), radius, radius)


def _corner(rect: QRectF) -> float:
    return min(rect.height() / 5, 10)


def _hexagon(rect: QRectF) -> QPolygonF:
    left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
    cut, middle = _corner(rect), (top + bottom) / 2
    across = (left - 2, left + cut, right - cut, right + 2, right - cut, left + cut)
    return QPolygonF(list(map(QPointF, across, (middle, top, top, middle, bottom, bottom))))
