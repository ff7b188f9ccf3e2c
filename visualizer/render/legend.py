"""A scene's legend, wrapped to a width."""

from collections.abc import Sequence
from typing import TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from visualizer.base.messages import Words
from visualizer.render.layers import paint_layer
from visualizer.render.look import Look
from visualizer.render.shapes import CORNER_SIGNS, draw_arrow, draw_mark, hatch_lines
from visualizer.render.tree.nodes import draw_dots, draw_node
from visualizer.scene.model import RAMP_LENGTH, Role, Shade
from visualizer.scene.tree.view import Node

LegendKey: TypeAlias = Role | Shade | Node

_SPACE, _GAP = 6, 16
_WRAP = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip


class LegendLayout:
    def __init__(self, entries: Sequence[tuple[LegendKey, Words]], look: Look, width: float) -> None:
        self._look, self._font = look, look.font(12)
        self._metrics = QFontMetricsF(self._font)
        self._width = width
        self._swatch = round(16 * look.text_scale)
        self._text_room = max(1, width - self._swatch - _SPACE)
        self._placed: list[tuple[QPointF, LegendKey, str]] = []
        self.widest_line = 0.0
        x, y, self.height = 0.0, 0.0, 0.0
        for key, words in entries:
            text = look.say(words)
            length, further_lines = self._measure(text)
            extent = self._swatch + _SPACE + length
            if x and x + extent > width:
                x, y = 0, self.height + 5
            self._placed.append((QPointF(x, y), key, text))
            self.widest_line = max(self.widest_line, x + extent)
            x += extent + _GAP
            self.height = y + self._swatch + further_lines

    def _fits(self, text: str) -> bool:
        return self._metrics.horizontalAdvance(text) <= self._text_room

    def _measure(self, text: str) -> tuple[float, float]:
        """The width that an entry's text takes, and its height below the first line."""
        if self._fits(text):
            return self._metrics.horizontalAdvance(text), 0
        box = self._metrics.boundingRect(QRectF(0, 0, self._text_room, 0), _WRAP, text)
        return max(self._text_room, box.width()), max(0, box.height() - self._metrics.height())

    def paint(self, painter: QPainter, corner: QPointF, *, dots: bool = False) -> None:
        """`dots` is for a tree that is drawn as dots."""
        box = QRectF(corner.x(), corner.y(), self._width, self.height).adjusted(-3, -3, self._width, 4)
        shown = (self._placed, self._text_room, dots)
        paint_layer(painter, shown, box, lambda painter, _: self._draw(painter, corner, dots))

    def _draw(self, painter: QPainter, corner: QPointF, dots: bool) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        for offset, key, text in self._placed:
            swatch = QRectF(corner.x() + offset.x(), corner.y() + offset.y(), self._swatch, self._swatch)
            if dots and isinstance(key, Node) and key is not Node.SELECTED:
                draw_dots(painter, self._look.theme, key, [swatch.center()], 0.8 * self._swatch)
            else:
                self._paint_swatch(painter, key, swatch)
            painter.setPen(QColor(self._look.theme.muted))
            baseline = swatch.center().y() + self._metrics.capHeight() / 2
            left = swatch.right() + _SPACE
            if self._fits(text):
                painter.drawText(QPointF(left, baseline), text)
            else:
                top = baseline - self._metrics.ascent()
                painter.drawText(QRectF(left, top, self._text_room, self.height), _WRAP, text)
        painter.restore()

    def _paint_swatch(self, painter: QPainter, key: LegendKey, rect: QRectF) -> None:
        theme, middle = self._look.theme, rect.center().y()
        if isinstance(key, Node):
            draw_node(painter, theme, key, rect.adjusted(1, 1, -1, -1))
            return
        if key is Role.CHOSEN:
            tail, head = QPointF(rect.left(), middle), QPointF(rect.right(), middle)
            draw_arrow(painter, self._look.colour(key), tail, head, 2.5)
            return
        shade = key if isinstance(key, Shade) else Shade.EMPTY
        painter.setPen(QColor(theme.border))
        painter.setBrush(QColor(theme.shades[shade + (RAMP_LENGTH - 1) * (shade >= Shade.VALUE)]))
        painter.drawRoundedRect(rect, 2, 2)
        if isinstance(key, Role):
            grown = 2 * rect.width() * (key in CORNER_SIGNS)  # To scale, such a sign would be a speck.
            draw_mark(painter, self._look, key, rect.adjusted(-grown, -grown, 0, 0))
        elif key is Shade.WALL:
            painter.setPen(QPen(QColor(theme.wall_hatch), 1))
            painter.drawLines(hatch_lines(rect))
