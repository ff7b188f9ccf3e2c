"""The strokes that a track and its bars are painted with."""

from collections.abc import Sequence
from functools import cache
from itertools import count

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from visualizer.render.look import Look
from visualizer.render.theme import blend
from visualizer.solver.trace import Array

_THINNEST = 0.15  # of a bar that is worth drawing
_FINEST_STEP = 1.5  # of a skyline


def beat(time: float, start: float = 0, end: float = 1) -> float:
    """How far a movement between two times has got, with a soft start and stop."""
    part = min(max((time - start) / (end - start), 0.0), 1.0)
    return part * part * (3 - 2 * part)


def between(start: QRectF, end: QRectF, part: float) -> QRectF:
    corners = (start.topLeft(), end.topLeft()), (start.bottomRight(), end.bottomRight())
    top_left, bottom_right = (one + (other - one) * part for one, other in corners)
    return QRectF(top_left, bottom_right)


def brief(chance: float) -> str:
    """A percentage that fits over a bar. It is 0% or 100% only when exact."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{chance:.1%}" if 0 < chance < 0.0995 else f"{chance:.0%}"


def label_gap(closest: float) -> int:
    """The least round number that is at least `closest`."""
    gaps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    return int(next(gap for gap in gaps if gap >= closest))


def skyline(left: float, pitch: float, floor: float, heights: Array) -> QPolygonF:
    """The outline of bars that touch. Those too thin to tell apart merge into the tallest of them."""
    starts = np.arange(0, len(heights), max(1, int(_FINEST_STEP / pitch)))
    edges = left + np.append(starts, [len(heights)]) * pitch
    tops = floor - np.maximum.reduceat(heights, starts)
    ys = [floor, *np.repeat(tops, 2).round(1).tolist(), floor]
    return QPolygonF([QPointF(x, y) for x, y in zip(np.repeat(edges, 2).round(1).tolist(), ys, strict=True)])


@cache
def _font(look: Look, pixels: int, bold: bool) -> QFont:
    return look.font(pixels, bold=bold)


class Brush:
    """The first player's shapes are solid, and the second's are pale with an edge."""

    def __init__(self, painter: QPainter, look: Look) -> None:
        self.painter, self.look = painter, look

    def colour(self, player: int) -> str:
        return (self.look.theme.first_player, self.look.theme.second_player)[player]

    def width(self, text: str, pixels: int, *, bold: bool = False) -> float:
        return QFontMetricsF(_font(self.look, pixels, bold)).horizontalAdvance(text)

    def write(
        self, text: str, at: QPointF, pixels: int, colour: str, *, bold: bool = False, anchor: float = 0.5
    ) -> None:
        """`anchor` is how much of the text lies to the left of `at`."""
        self.painter.setFont(_font(self.look, pixels, bold))
        self.painter.setPen(QColor(colour))
        left = at.x() - anchor * self.width(text, pixels, bold=bold)
        self.painter.drawText(QPointF(left, at.y() + 0.36 * pixels), text)

    def lines(self, lines: Sequence[QLineF], colour: str) -> None:
        self._dip(None, colour)
        self.painter.drawLines(lines)

    def box(self, rect: QRectF, fill: str | None, edge: str | None, radius: float, stroke: float = 1) -> None:
        self._dip(fill, edge, stroke)
        self.painter.drawRoundedRect(rect, radius, radius)

    def bar(self, rect: QRectF, player: int) -> None:
        if rect.height() >= _THINNEST:
            colour, card = self.colour(player), self.look.theme.card
            self._dip(blend(colour, card, 0.55 * player), colour if player else None)
            self.painter.drawRect(rect)

    def area(self, shape: QPolygonF, player: int) -> None:
        """The other player's shows through it."""
        self._dip(None, self.colour(player))
        fill = QColor(self.colour(player))
        fill.setAlphaF(0.3 if player else 0.7)
        self.painter.setBrush(fill)
        self.painter.drawPolygon(shape)

    def outline(self, shape: QPolygonF) -> None:
        self.painter.setPen(QPen(QColor(self.look.theme.text), 1.2, Qt.PenStyle.DashLine))
        self.painter.drawPolyline(shape)

    def token(self, rect: QRectF, player: int, *, hollow: bool = False) -> None:
        """The first player's is round and the second's square."""
        colour, card = self.colour(player), self.look.theme.card
        self.box(rect, card if hollow else colour, colour, 3 if player else rect.width() / 2)
        pixels = round(rect.height() * 0.6)
        self.write(str(player + 1), rect.center(), pixels, colour if hollow else card, bold=not hollow)

    def _dip(self, fill: str | None, edge: str | None, stroke: float = 1) -> None:
        self.painter.setPen(QPen(QColor(edge), stroke) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
