"""A path's arrows, and the token that walks along it with what it carries."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from visualizer.render.cell_text import TextFitter
from visualizer.render.look import Look
from visualizer.render.viewport import Viewport
from visualizer.scene.model import Role, Token

_ARRIVES = 0.65  # of a step of one move. In the rest, the new cell changes what the token has.
_SMALLEST_RADIUS, _LOW = 7.0, 0.25


def draw_path_arrow(
    painter: QPainter, look: Look, role: Role, tail: QPointF, head: QPointF, width: float
) -> None:
    """A ribbon with a point and a notched tail, so that it is not taken for one of the fill's arrows."""
    length = QLineF(tail, head).length()
    if length < 1:
        return
    along = (head - tail) / length
    point, across = along * min(width * 0.65, length * 0.45), QPointF(-along.y(), along.x()) * width / 2
    corners = [head, head - point + across, tail + across, tail + point, tail - across, head - point - across]
    painter.setPen(QPen(QColor(look.theme.card), min(1.0, width / 10)))
    painter.setBrush(look.colour(role))
    painter.drawPolygon(QPolygonF(corners))


def draw_count(
    painter: QPainter, look: Look, fitter: TextFitter, role: Role, text: str, centre: QPointF, size: float
) -> None:
    """How many paths take a branch. `size` is that of a cell."""
    if (fitted := fitter.fit(text, size * 0.5, int(min(max(size * 0.18, 9), 16)))) is None:
        return
    height = fitted.pixels * 1.3
    box = QRectF(0, 0, max(height, fitted.width + height / 2), height)
    box.moveCenter(centre)
    painter.setPen(QPen(look.colour(role), 1.5))
    painter.setBrush(QColor(look.theme.card))
    painter.drawRoundedRect(box, height / 2, height / 2)
    painter.setFont(fitter.font(fitted.pixels))
    painter.setPen(QColor(look.theme.text))
    painter.drawStaticText(centre - QPointF(fitted.width / 2, fitted.middle), fitted.text)


def token_progress(token: Token, time: float) -> tuple[float, float]:
    """How far along its cells it is, and how far along what it carries, which lags on a single move."""
    moves = len(token.cells) - 1
    if moves > 1:
        return time * moves, time * moves
    gone = min(1.0, time / _ARRIVES)
    return moves * gone * gone * (3 - 2 * gone), moves * max(0.0, (time - _ARRIVES) / (1 - _ARRIVES))


def draw_token(
    painter: QPainter,
    look: Look,
    fitter: TextFitter,
    viewport: Viewport,
    token: Token,
    time: float,
    low: bool,
) -> None:
    """A ring, through which its cell is read. What it carries is above it or, if `low`, beneath."""
    gone, changed = token_progress(token, time)
    last, first = len(token.cells) - 1, int(gone)
    here, there = (
        viewport.rect((*token.cells[at].tolist(),)).center() for at in (first, min(first + 1, last))
    )
    centre = here + (there - here) * (gone - first)
    if not viewport.bounds.contains(centre):
        return
    level = None
    if token.levels is not None:
        before, after = token.levels.item(int(changed)), token.levels.item(math.ceil(changed))
        level = before + (after - before) * (changed % 1)
    spent = level is not None and level <= 0
    role = Role.WRONG if spent else token.role
    radius = max(_SMALLEST_RADIUS, viewport.size * (0.33 if low else 0.38))
    width = min(max(viewport.size * 0.06, 2.5), 5.0)
    painter.setBrush(look.colour(role, 0.35 if spent else 0.16))
    painter.setPen(QPen(QColor(look.theme.card), width + 2))
    painter.drawEllipse(centre, radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(look.colour(role), width))
    painter.drawEllipse(centre, radius, radius)
    pixels = int(min(max(viewport.size * 0.2, 11), 20))
    if token.label is None or (fitted := fitter.fit(token.label(round(changed)), 9 * pixels, pixels)) is None:
        return
    height, bar = pixels * 1.35, 0 if level is None else max(viewport.size * 0.55, 30)
    gap = height * 0.3
    box = QRectF(0, 0, max(height, fitted.width + 2 * gap + (bar and bar + gap)), height)
    box.moveCenter(centre + QPointF(0, (radius + height * 0.1) * (1 if low else -1)))
    room = viewport.bounds.adjusted(-4, -4, 4, 4)
    box.moveLeft(max(room.left(), min(box.left(), room.right() - box.width())))
    box.moveTop(max(room.top(), min(box.top(), room.bottom() - height)))
    painter.setPen(QPen(look.colour(role), 1.5))
    painter.setBrush(QColor(look.theme.wrong_fill if spent else look.theme.card))
    painter.drawRoundedRect(box, height / 2.5, height / 2.5)
    left = box.center().x() - fitted.width / 2
    if level is not None:
        _draw_bar(painter, look, QRectF(box.left() + gap, box.top() + gap, bar, height - 2 * gap), level)
        left = box.right() - gap - fitted.width
    painter.setFont(fitter.font(fitted.pixels))
    painter.setPen(QColor(look.theme.text))
    painter.drawStaticText(QPointF(left, box.center().y() - fitted.middle), fitted.text)


def _draw_bar(painter: QPainter, look: Look, track: QRectF, level: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(look.theme.border))
    painter.drawRoundedRect(track, 2, 2)
    if level > 0:  # A sliver is left for as long as there is anything at all.
        painter.setBrush(look.colour(Role.WRONG if level <= _LOW else Role.CHOSEN))
        painter.drawRoundedRect(
            QRectF(track.x(), track.y(), max(3, track.width() * level), track.height()), 2, 2
        )
