"""Paints a scene's small plot of curves."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from visualizer.base.messages import msg
from visualizer.base.numbers import abbreviated, number
from visualizer.render.legend import LegendLayout
from visualizer.render.look import Look
from visualizer.render.shapes import draw_mark, pen_of
from visualizer.scene.model import Plot, Role
from visualizer.solver.trace import Array

_MOST_POINTS, _MOST_DOTS = 400, 30


def paint_plot(painter: QPainter, plot: Plot, rect: QRectF, look: Look, *, with_legend: bool = True) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(look.font(12))
    painter.setPen(QColor(look.theme.text))
    title = painter.drawText(rect, Qt.TextFlag.TextWordWrap, look.say(plot.title))
    legend = LegendLayout(
        [(curve.role, curve.label) for curve in plot.curves if with_legend], look, rect.width()
    )
    legend.paint(painter, QPointF(rect.left(), rect.bottom() - legend.height))

    lowest = min(0, *(int(curve.values.min()) for curve in plot.curves))
    highest = max(1, *(int(curve.values.max()) for curve in plot.curves))
    last = max(len(curve.values) for curve in plot.curves) - 1
    painter.setFont(look.font(11))
    metrics = QFontMetricsF(painter.font())
    labels = {value: abbreviated(number(value)) for value in (0, lowest, highest)}
    indent = max(map(metrics.horizontalAdvance, labels.values())) + 10
    foot = metrics.height() + 4 + (legend.height + 8 if with_legend else 0)
    area = rect.adjusted(indent, title.height() + 10, -8, -foot)

    def point(index: int, value: int) -> QPointF:
        height = (value - lowest) / (highest - lowest)
        return QPointF(
            area.left() + area.width() * index / max(1, last), area.bottom() - area.height() * height
        )

    zero = point(0, 0).y()
    painter.fillRect(QRectF(QPointF(area.left(), zero), area.bottomRight()), QColor(look.theme.wrong_fill))
    painter.setPen(QPen(QColor(look.theme.muted), 1))
    painter.drawLine(point(0, 0), point(last, 0))
    for value, label in labels.items():
        y = point(0, value).y()
        if not value or abs(y - zero) > metrics.height():
            left = area.left() - 8 - metrics.horizontalAdvance(label)
            painter.drawText(QPointF(left, y + metrics.capHeight() / 2), label)
    below = QRectF(area.left(), area.bottom() + 4, area.width(), metrics.height())
    painter.drawText(below, Qt.AlignmentFlag.AlignLeft, look.say(msg("start")))
    painter.drawText(below, Qt.AlignmentFlag.AlignRight, look.say(msg("goal")))

    for curve in plot.curves:
        points = [point(index, int(curve.values[index])) for index in _low_points(curve.values)]
        painter.setPen(pen_of(look, curve.role, 2))
        painter.drawPolyline(QPolygonF(points))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colour(curve.role))
        for dot in points if len(points) <= _MOST_DOTS else ():
            painter.drawEllipse(dot, 2.5, 2.5)
    if plot.marked is not None:
        centre = point(plot.marked, int(plot.curves[0].values[plot.marked]))
        draw_mark(painter, look, Role.CURRENT, QRectF(centre.x() - 6, centre.y() - 6, 12, 12))
    painter.restore()


def _low_points(values: Array) -> list[int]:
    """A few hundred indices at most. Each stretch keeps its lowest point, since the dips are the story."""
    stretches = np.array_split(np.arange(len(values)), min(len(values), _MOST_POINTS))
    return [int(stretch[values[stretch].argmin()]) for stretch in stretches]
