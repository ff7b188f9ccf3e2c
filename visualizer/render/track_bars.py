"""Paints the bars under a track, as far as its players have filled them."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from visualizer.render.track_brush import Brush, brief, label_gap, skyline
from visualizer.scene.chart import Bars
from visualizer.scene.track import TrackDiagram
from visualizer.solver.trace import Array

_LEGEND, _AXIS, _TICKS = 36, 20, 46
_NARROWEST_PAIR, _NARROWEST_LABELLED = 9, 58
_WIDEST_BAR = 60
_PAIR = 0.84  # of a round's width


class RoundBars:
    def __init__(self, brush: Brush, diagram: TrackDiagram, chart: Bars, room: QRectF) -> None:
        self._brush, self._diagram, self._chart, self._theme = brush, diagram, chart, brush.look.theme
        left = max(_TICKS, brush.width(brush.look.say(chart.x_label), 11) + 12)
        self._room, self._frame = room, room.adjusted(left, _LEGEND, -2, -_AXIS)
        self._pitch = self._frame.width() / len(chart.shown)
        self._unit = self._frame.height() / chart.tallest

    def rect(self, player: int, number: int) -> QRectF:
        """Of a player's bar for a round. One that is off the chart is flat, at the nearest edge."""
        shown, values = self._chart.shown, self._chart.series[player].values
        height = values[number - 1] * self._unit if values is not None and number in shown else 0
        return self._bar(player, min(max(number, shown[0]), shown[-1]), height)

    def paint(self, arrived: float) -> None:
        """`arrived`, from 0 to 1, is how far the step's own bar or sum has got."""
        diagram, move = self._diagram, self._diagram.move
        lanes = [
            move.before if move and move.player == player and arrived < 1 else lane
            for player, lane in enumerate(diagram.lanes)
        ]
        self._paint_axes()
        for player, (lane, series) in enumerate(zip(lanes, self._chart.series, strict=True)):
            if series.values is not None:
                faded = diagram.summed not in (None, player)
                self._brush.painter.setOpacity(1 - 0.45 * arrived * faded)
                self._paint_bars(player, series.values[: lane.bars])
                self._brush.painter.setOpacity(1)
            if series.earlier is not None:
                self._paint_outline(player, series.earlier)
        self._paint_legend([lane.total for lane in lanes], arrived)

    def _middle(self, number: int) -> float:
        return self._frame.left() + (number - self._chart.shown.start + 0.5) * self._pitch

    def _bar(self, player: int, number: int, height: float) -> QRectF:
        width = min(self._pitch * _PAIR / 2, _WIDEST_BAR)
        left = self._middle(number) + (player - 1) * width
        return QRectF(left, self._frame.bottom() - height, width * 0.94, height)

    def _in_sight(self, values: Array) -> Array:
        return values[self._chart.shown.start - 1 : self._chart.shown.stop - 1]

    def _skyline(self, values: Array) -> QPolygonF:
        return skyline(self._frame.left(), self._pitch, self._frame.bottom(), values * self._unit)

    def _paint_axes(self) -> None:
        brush, frame, theme, shown = self._brush, self._frame, self._theme, self._chart.shown
        if (move := self._diagram.move) and (number := self._diagram.lanes[move.player].bars) in shown:
            width = min(max(2, self._pitch), 2 * _WIDEST_BAR / _PAIR)
            band = QRectF(
                self._middle(number) - width / 2, frame.top() - 14, width, frame.height() + _AXIS + 12
            )
            brush.box(band, theme.current_fill, None, 3)
        tallest = self._chart.tallest
        rise = label_gap(tallest * 1e6 / max(1, min(4, frame.height() // 22))) / 1e6
        for line in range(math.floor(tallest / rise + 1e-9) + 1):
            y = frame.bottom() - line * rise * self._unit
            brush.lines([QLineF(frame.left(), y, frame.right(), y)], theme.border if line else theme.muted)
            brush.write(f"{100 * line * rise:g}%", QPointF(frame.left() - 5, y), 10, theme.muted, anchor=1)
        room, y = brush.width(str(shown.stop), 11) + 10, frame.bottom() + 11
        gap = 1 if self._pitch >= room else label_gap(1.6 * room / self._pitch)
        for number in range(-(-shown.start // gap) * gap, shown.stop, gap):
            if frame.left() + room / 2 - 5 <= self._middle(number) <= frame.right() - room / 2 + 5:
                brush.write(str(number), QPointF(self._middle(number), y), 11, theme.muted)
        name = brush.look.say(self._chart.x_label)
        brush.write(name, QPointF(frame.left() - 5, y + 1), 11, theme.muted, anchor=1)

    def _paint_bars(self, player: int, values: Array) -> None:
        brush, values = self._brush, self._in_sight(values)
        if self._pitch < _NARROWEST_PAIR:
            if values.size:
                brush.area(self._skyline(values), player)
            return
        for number, chance in enumerate(values.tolist(), self._chart.shown.start):
            brush.bar(rect := self._bar(player, number, chance * self._unit), player)
            if self._pitch >= _NARROWEST_LABELLED and chance >= 0.0005:
                brush.write(brief(chance), QPointF(rect.center().x(), rect.top() - 7), 10, self._theme.text)

    def _paint_outline(self, player: int, values: Array) -> None:
        values = self._in_sight(values)
        if self._pitch < _NARROWEST_PAIR:
            self._brush.outline(self._skyline(values))
            return
        for number, chance in enumerate(values.tolist(), self._chart.shown.start):
            if (rect := self._bar(player, number, chance * self._unit)).height() >= 1:
                self._brush.outline(_three_sides(rect))

    def _paint_legend(self, totals: list[str], arrived: float) -> None:
        brush, theme, x, y = self._brush, self._theme, self._frame.left(), self._room.top() + 11
        for player, (series, total) in enumerate(zip(self._chart.series, totals, strict=True)):
            name = brush.look.say(series.name)
            indent = 18 + brush.width(name, 13) + 7
            width = indent + max(brush.width(one, 14, bold=True) for one in (total, "00.00%"))
            if self._diagram.summed == player:
                brush.painter.setOpacity(arrived)
                brush.box(QRectF(x - 6, y - 11, width + 12, 22), theme.current_fill, theme.current, 5, 1.5)
                brush.painter.setOpacity(1)
            brush.bar(QRectF(x, y - 6, 12, 12), player)
            brush.write(name, QPointF(x + 18, y), 13, theme.text, anchor=0)
            brush.write(total, QPointF(x + indent, y), 14, brush.colour(player), bold=True, anchor=0)
            x += width + 20
        if self._chart.earlier_legend:
            brush.outline(_three_sides(QRectF(x, y - 6, 12, 12)))
            brush.write(
                brush.look.say(self._chart.earlier_legend), QPointF(x + 18, y), 12, theme.muted, anchor=0
            )


def _three_sides(rect: QRectF) -> QPolygonF:
    return QPolygonF([rect.bottomLeft(), rect.topLeft(), rect.topRight(), rect.bottomRight()])
