"""The shape of each role, so that nothing rests on colour alone. Grids and legends share them."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from visualizer.render.look import Look
from visualizer.render.viewport import Viewport
from visualizer.scene.model import Role
from visualizer.solver.trace import Array, Window

AREA_TINT = 0.55
_DASHES = {
    Role.READ: [2.2, 1.8],
    Role.TESTED: [1.2, 1.2],
    Role.READER: [0.6, 1.8],
    Role.OPEN_CALL: [5.0, 2.0, 0.6, 2.0],
    Role.WRONG: [3.5, 2.5],
    Role.DISCARDED: [2.0, 3.0],
}
# These are at the bottom right, which no label uses. A cell that has changed may also have a fault.
FAULT_SIGNS = (Role.OVERFLOW, Role.UNSET, Role.WRAPPED)
CORNER_SIGNS = (Role.SURVIVES, Role.CHANGED, *FAULT_SIGNS)
_THIN = (Role.TESTED, Role.PATH, Role.OPEN_CALL, Role.WRONG, Role.DISCARDED)


def pen_of(look: Look, role: Role, width: float, opacity: float = 1.0) -> QPen:
    pen = QPen(look.colour(role, opacity), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if role in _DASHES:
        pen.setDashPattern(_DASHES[role])
    return pen


def ghost_pen(look: Look, width: float) -> QPen:
    """A broad band, faint enough to read numbers through. A thin one has no numbers under it."""
    colour = look.colour(Role.GHOST, 0.22 if width > 10 else 0.6)
    return QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def corner_radius(size: float) -> float:
    return min(8.0, size * 0.1)


def beside_a_corner(rect: QRectF) -> QRectF:
    """Where a cell's sign is drawn if its corner is taken."""
    return rect.translated(-_corner_reach(rect), 0)


def _corner_reach(rect: QRectF) -> float:
    return max(5.0, rect.width() * 0.2)


def draw_mark(painter: QPainter, look: Look, role: Role, rect: QRectF, opacity: float = 1.0) -> None:
    size = min(rect.width(), rect.height())
    if role in CORNER_SIGNS:
        _draw_corner_sign(painter, look, role, rect)
        return
    if role is Role.GHOST:
        painter.setPen(ghost_pen(look, size * 0.45))
        painter.drawLine(rect.center() - QPointF(size / 4, 0), rect.center() + QPointF(size / 4, 0))
        return
    width = min(max(size * 0.05, 2.0), 4.0) * (0.65 if role in _THIN else 1)
    painter.setPen(pen_of(look, role, width, opacity))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    inner = rect.adjusted(width / 2, width / 2, -width / 2, -width / 2)
    if role is Role.TOKEN:
        painter.drawEllipse(inner)
    else:
        painter.drawRoundedRect(inner, corner_radius(size), corner_radius(size))


def _draw_corner_sign(painter: QPainter, look: Look, role: Role, rect: QRectF) -> None:
    reach = _corner_reach(rect)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.colour(role))
    if role is Role.SURVIVES:
        painter.drawEllipse(
            rect.bottomRight() - QPointF(reach * 0.8, reach * 0.8), reach * 0.42, reach * 0.42
        )
    elif role in FAULT_SIGNS:
        sign = QRectF(0, 0, reach * 0.8, reach * 0.8)
        sign.moveCenter(rect.bottomRight() - QPointF(reach * 0.8, reach * 0.8))
        painter.setPen(pen_of(look, role, max(1.5, reach * 0.2)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if role is Role.UNSET:
            painter.drawEllipse(sign)
        elif role is Role.WRAPPED:
            painter.drawPolyline(
                [sign.topRight(), QPointF(sign.left(), sign.center().y()), sign.bottomRight()]
            )
        else:
            painter.drawLines(
                [QLineF(sign.topLeft(), sign.bottomRight()), QLineF(sign.bottomLeft(), sign.topRight())]
            )
    else:
        corner = rect.bottomRight() - QPointF(1.5, 1.5)
        painter.drawPolygon(QPolygonF([corner, corner - QPointF(reach, 0), corner - QPointF(0, reach)]))


def draw_arrow(painter: QPainter, colour: QColor, tail: QPointF, head: QPointF, width: float) -> None:
    length = QLineF(tail, head).length()
    if length < 1:
        return
    along = (head - tail) / length
    point = min(length * 0.7, 4 + width * 1.7)
    neck, across = head - along * point, QPointF(-along.y(), along.x()) * max(point * 0.55, width * 0.9)
    painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(tail, neck + along * 0.5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([head, neck + across, neck - across]))


def hatch_lines(rect: QRectF) -> list[QLineF]:
    """Diagonals across a square. A pattern brush would turn into a bitmap in SVG and PDF."""
    size, left, top = rect.width(), rect.left(), rect.top()
    count = 2 * max(2, math.ceil(size / 14))
    reaches = (2 * size * index / count for index in range(1, count))
    return [
        QLineF(left + max(0, at - size), top + min(at, size), left + min(at, size), top + max(0, at - size))
        for at in reaches
    ]


def draw_cells(
    painter: QPainter, viewport: Viewport, window: Window, shades: Array, palette: list[int]
) -> None:
    """As one scaled picture. `shades` are places in the palette."""
    rows, columns = window
    pixels = np.ascontiguousarray(shades, np.uint8)
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(palette)
    target = viewport.rect((rows.start, columns.start), height * rows.step, width * columns.step)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(target, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
