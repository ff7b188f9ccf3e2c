"""Arrows that reach past the next cell. They curve, and break off wherever they would cross a text."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from visualizer.render.ink import Ink, boxes_of
from visualizer.render.look import Look
from visualizer.render.shapes import draw_arrow
from visualizer.scene.model import Link, Role
from visualizer.solver.trace import Array

_SPACING = 2.0  # of the points along a curve
_HEAD_DEPTH = 0.14  # of a cell: on the ring, an arrowhead would not be seen


def draw_curve(
    painter: QPainter,
    look: Look,
    controls: Sequence[QPointF],
    role: Role,
    weight: float,
    texts: Array,
    grown: float = 1.0,
) -> None:
    """A cubic Bézier curve with an arrowhead. `texts` are boxes, as in `Ink`."""
    width = 1.1 + 1.6 * weight
    length = sum(QLineF(*ends).length() for ends in pairwise(controls))
    t = np.linspace(0, grown, int(1.5 * length / _SPACING) + 2)[:, None]
    points = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ [
        (point.x(), point.y()) for point in controls
    ]
    clear = _clear_of(texts, points, width / 2 + 2)
    if not clear.any():
        return
    tip = np.flatnonzero(clear)[-1]
    back = np.hypot(*(points[: tip + 1] - points[tip]).T)
    neck = np.flatnonzero(back >= min(5 + width * 1.7, back.max()))[-1]
    clear[neck + 1 :] = False
    halo = QColor(look.theme.card)
    halo.setAlphaF(0.6)
    lines = [_polyline(points[start:stop]) for start, stop in runs(clear)]
    for colour, thickness in ((halo, width + 2), (look.colour(role), width)):
        painter.setPen(QPen(colour, thickness, c=Qt.PenCapStyle.FlatCap))
        for line in lines:
            painter.drawPolyline(line)
    draw_arrow(painter, look.colour(role), QPointF(*points[neck]), QPointF(*points[tip]), width)


def draw_links(
    painter: QPainter,
    look: Look,
    links: Sequence[Link],
    panels: Sequence[tuple[QPointF, Ink]],
    words: Sequence[QRectF],
    grown: float = 1.0,
) -> None:
    """Each panel comes with the origin that it was painted from. `words` are other texts to keep clear of."""
    texts = np.vstack([boxes_of(words), *(ink.boxes + (at.x(), at.y()) * 2 for at, ink in panels)])
    bounds = [ink.viewport.bounds.translated(at) for at, ink in panels]

    def end(place: int, row: int, column: int, facing: QPointF, toward: QPointF, depth: float = 0) -> QPointF:
        """Near a corner, out of line with the texts. At the edge, for a cell out of sight."""
        (origin, ink), seen = panels[place], bounds[place]
        rect = ink.viewport.rect((row, column)).translated(origin)
        across = QPointF(toward.x() * facing.y() ** 2 * 0.32, toward.y() * facing.x() ** 2 * 0.42)
        side = facing * (0.42 - depth) + across * (1 - 1.5 * depth)
        point = rect.center() + QPointF(side.x() * rect.width(), side.y() * rect.height())
        return QPointF(
            min(max(point.x(), seen.left()), seen.right()), min(max(point.y(), seen.top()), seen.bottom())
        )

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for link in links:
        source, target, nowhere = bounds[link.tail[0]], bounds[link.head[0]], QPointF()
        span = end(*link.head, nowhere, nowhere) - end(*link.tail, nowhere, nowhere)
        toward = QPointF(1 if span.x() >= 0 else -1, 1 if span.y() >= 0 else -1)
        level = source.top() < target.bottom() and target.top() < source.bottom()
        facing = QPointF(toward.x(), 0) if level else QPointF(0, toward.y())
        tail, head = end(*link.tail, facing, toward), end(*link.head, -facing, -toward, _HEAD_DEPTH)
        pull = facing * (QPointF.dotProduct(head - tail, facing) / 2)
        draw_curve(
            painter, look, (tail, tail + pull, head - pull, head), link.role, link.weight, texts, grown
        )
    painter.restore()


def part_within(tail: QPointF, head: QPointF, rect: QRectF) -> tuple[QPointF, QPointF] | None:
    """The ends of as much of a straight line as lies in a rectangle."""
    first, last, span = 0.0, 1.0, head - tail
    for start, run, low, high in (
        (tail.x(), span.x(), rect.left(), rect.right()),
        (tail.y(), span.y(), rect.top(), rect.bottom()),
    ):
        enters, leaves = sorted((edge - start) / (run or 1e-9) for edge in (low, high))
        first, last = max(first, enters), min(last, leaves)
    return (tail + span * first, tail + span * last) if first < last else None


def runs(flags: Array) -> list[list[int]]:
    """The start and the stop of each stretch of true values."""
    edges: list[list[int]] = np.flatnonzero(np.diff(flags, prepend=0, append=0)).reshape(-1, 2).tolist()
    return edges


def _clear_of(boxes: Array, points: Array, margin: float) -> Array:
    low, high = boxes[:, :2] - margin, boxes[:, 2:] + margin
    near = ((low <= points.max(0)) & (high >= points.min(0))).all(1)
    (left, top), (right, bottom), (x, y) = low[near].T, high[near].T, points.T[..., None]
    clear: Array = ~((left <= x) & (x <= right) & (top <= y) & (y <= bottom)).any(1)
    return clear


def _polyline(points: Array) -> QPolygonF:
    """Finding the texts needs more points than looking smooth does."""
    stride = max(1, len(points) // 40)
    return QPolygonF([QPointF(x, y) for x, y in [*points[:-1:stride].tolist(), points[-1].tolist()]])
