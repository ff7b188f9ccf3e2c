"""A number away from its cell keeps the cell's colour and mark, in a formula and on its way there."""

from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from visualizer.render.layers import paint_layer
from visualizer.render.look import Look
from visualizer.render.shapes import pen_of
from visualizer.render.text import Column
from visualizer.render.theme import Theme
from visualizer.scene.model import Chip, Role, Shade
from visualizer.scene.motion import Motion

_WAITING = 0.3  # the opacity of a chip whose number has yet to land


def chip_fill(chip: Chip, theme: Theme) -> str:
    fills = {Role.CURRENT: theme.current_fill, Role.WRONG: theme.wrong_fill}
    return fills.get(chip.role, theme.card) if chip.shade < Shade.NO_PATH else theme.shades[chip.shade]


def draw_chip(painter: QPainter, look: Look, chip: Chip, rect: QRectF, *, filled: bool = True) -> None:
    fill, radius = chip_fill(chip, look.theme), rect.height() * 0.2
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen_of(look, chip.role, max(1.3, rect.height() / 15)))
    painter.setBrush(QColor(fill) if filled else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius, radius)


def paint_working(painter: QPainter, column: Column, corner: QPointF, motion: Motion, time: float) -> None:
    """A column of words, with its formula as it stands at a time."""
    if not motion.chips and not motion.fades:
        column.paint(painter, corner.x(), corner.y())
        return
    for one in column.leaves:
        if (chip := motion.chips.get(one.at)) and (row := motion.row_opacity(one.at, time)):
            rect = one.chip.translated(corner)
            draw = partial(_draw_in_place, column.setter.look, chip, rect, motion.opacity(one.at, time), row)
            paint_layer(painter, draw.args, rect.adjusted(-3, -3, 3, 3), draw)
    if column.setter.plain:  # Fading draws a line more than once, and a search would find each.
        column.paint(painter, corner.x(), corner.y())
    else:
        column.paint(painter, corner.x(), corner.y(), lambda one: motion.opacity(one.at, time))


def _draw_in_place(
    look: Look, chip: Chip, rect: QRectF, opacity: float, row: float, painter: QPainter, _: QRect
) -> None:
    painter.save()
    painter.setOpacity(max(opacity, _WAITING * row))
    draw_chip(painter, look, chip, rect, filled=opacity > 0)
    painter.restore()
