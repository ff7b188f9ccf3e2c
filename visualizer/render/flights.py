"""Paints the numbers that are in the air at a time."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from visualizer.render.chips import draw_chip
from visualizer.render.layers import paint_layer
from visualizer.render.look import Look
from visualizer.render.spots import Spot, Spots
from visualizer.scene.model import AtCall, AtCell, AtRun, Flight
from visualizer.scene.motion import Motion, progress

_DRAWN_AT = 40  # pixels. A number is an outline of this size, scaled, so that it grows smoothly.
_HEIGHT, _PADDING, _DIE = 1.35, 0.28, 1.05  # of the text's size
_SWELL = 1.3  # in mid-air, of the larger of its sizes at the two ends
_BOW, _DEEPEST_BOW = 0.16, 5  # of the distance; of the text's size
_FALL = 2.2  # of the text's size
_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}


class Sprite(NamedTuple):
    """A flight at one time."""

    flight: Flight
    middle: QPointF
    pixels: float
    opacity: float
    lift: float  # from 0 on the page to 1 in mid-air

    def box(self, look: Look) -> QRectF:
        """Round all that is drawn of it."""
        width = (
            _outline(look, self.flight.text)[1] / _DRAWN_AT + 2 * _PADDING + 2 * _DIE * bool(self.flight.face)
        )
        half = QPointF(width + 1, _HEIGHT + 1) * (self.pixels / 2)
        return QRectF(self.middle - half, self.middle + half)


def sprites_at(motion: Motion, time: float, spots: Spots) -> list[Sprite]:
    sprites = (_sprite(flight, time, spots, motion) for flight in motion.flying(time))
    return [sprite for sprite in sprites if sprite]


def paint_flights(painter: QPainter, look: Look, sprites: Sequence[Sprite]) -> None:
    for sprite in sprites:
        paint_layer(painter, sprite, sprite.box(look), partial(_draw, look, sprite))


def _sprite(flight: Flight, time: float, spots: Spots, motion: Motion) -> Sprite | None:
    share, tail = progress(time, flight.start, flight.stop), spots.find(flight.tail)
    if flight.head is None:
        drop = QPointF(0.25 * share, share * (2 - share)) * _FALL
        return tail and Sprite(flight, tail.middle + drop * tail.pixels, tail.pixels, 1 - share**3, 0)
    head, merges = spots.find(flight.head), flight.merges
    if head is None and isinstance(flight.head, AtRun) and motion.held:
        # With the formula out of sight, numbers go straight to the cell that is worked out.
        written: AtCell = motion.held[0].cell
        head, merges = spots.find(written), True
    if tail is None or head is None:
        return None
    along = share * share * (3 - 2 * share)
    lift = math.sin(math.pi * along) if tail.middle != head.middle else 0
    pixels = tail.pixels + (head.pixels - tail.pixels) * along
    in_the_formula = isinstance(flight.tail, AtRun) and isinstance(flight.head, AtRun)
    if not in_the_formula:
        pixels += (_SWELL * max(tail.pixels, head.pixels) - pixels) * lift
    middle = tail.middle + (head.middle - tail.middle) * along
    if not isinstance(flight.tail, AtCall):  # A call's value keeps to its edge.
        middle += _bow(tail, head) * (-lift if in_the_formula else lift)
    return Sprite(flight, middle, pixels, 1 - progress(share, 0.75, 1) if merges else 1, lift)


def _bow(tail: Spot, head: Spot) -> QPointF:
    """How far the middle of a flight is from the straight line: upwards, as a thrown ball is."""
    span, length = head.middle - tail.middle, QLineF(tail.middle, head.middle).length()
    depth = min(_BOW, _DEEPEST_BOW * tail.pixels / max(length, 1))
    return QPointF(span.y(), -span.x()) * math.copysign(depth, span.x())


@lru_cache(256)
def _outline(look: Look, text: str) -> tuple[QPainterPath, float]:
    """About its middle, and its width."""
    font, path = QFont(look.families()), QPainterPath()
    font.setPixelSize(_DRAWN_AT)
    metrics = QFontMetricsF(font)
    width = metrics.horizontalAdvance(text)
    path.addText(-width / 2, metrics.capHeight() / 2, font, text)
    return path, width


def _draw(look: Look, sprite: Sprite, painter: QPainter, _: QRect) -> None:
    flight, size = sprite.flight, sprite.pixels
    path, width = _outline(look, flight.text)
    half = QPointF(width / _DRAWN_AT / 2 + _PADDING, _HEIGHT / 2) * size
    rect = QRectF(-half, half)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(sprite.opacity)
    painter.translate(sprite.middle)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, round(22 * sprite.lift)))
    for spread in (0.06 * size, 0.16 * size):
        shadow = rect.adjusted(-spread, -spread, spread, spread).translated(0, 0.2 * size * sprite.lift)
        painter.drawRoundedRect(shadow, 0.4 * size, 0.4 * size)
    draw_chip(painter, look, flight.chip, rect)
    if flight.face:
        side = _DIE * size
        _draw_die(painter, look, flight.face, QRectF(rect.left() - side - 0.1 * size, -side / 2, side, side))
    painter.scale(size / _DRAWN_AT, size / _DRAWN_AT)
    painter.fillPath(path, QColor(look.theme.text))
    painter.restore()


def _draw_die(painter: QPainter, look: Look, face: int, rect: QRectF) -> None:
    side, ink = rect.width(), QColor(look.theme.text)
    painter.save()
    painter.setPen(QPen(ink, side / 16))
    painter.setBrush(QColor(look.theme.card))
    painter.drawRoundedRect(rect, side / 5, side / 5)
    painter.translate(rect.center())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    for across, down in _PIPS.get(face, ()):
        painter.drawEllipse(QPointF(across, down) * (side / 4), side / 11, side / 11)
    if face not in _PIPS:
        path, width = _outline(look, str(face))
        scale = 0.8 * side / max(width, _DRAWN_AT)
        painter.scale(scale, scale)
        painter.drawPath(path)
    painter.restore()
