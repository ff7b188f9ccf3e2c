"""A picture as a stack of layers, so that an animation repaints only those that a step changes."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtCore import QLineF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPicture, QRegion

from visualizer.solver.trace import Array


class Layer(NamedTuple):
    content: object  # Layers with equal contents and areas look the same.
    area: QRegion  # It draws nothing outside.
    draw: Callable[[QPainter, QRect], object]  # It may leave out whatever is outside the rectangle.
    rows: Array | None = None  # more content, spread evenly down the area, and compared a row at a time


class Stacker(QPainter):
    """Gathers layers in place of painting them."""

    def __init__(self, device: QPicture) -> None:
        super().__init__(device)
        self.layers: list[Layer] = []


def area_of(rects: Iterable[QRectF], spare: float = 0) -> QRegion:
    area = QRegion()
    for rect in rects:
        area += rect.adjusted(-spare, -spare, spare, spare).toAlignedRect()
    return area


def paint_layer(
    painter: QPainter, content: object, box: QRectF, draw: Callable[[QPainter, QRect], object]
) -> None:
    if isinstance(painter, Stacker):
        painter.layers.append(Layer(content, QRegion(box.toAlignedRect()), draw))
    else:
        draw(painter, box.toAlignedRect())


def fill_layer(painter: QPainter, box: QRectF, colour: str) -> None:
    paint_layer(painter, colour, box, lambda painter, _: painter.fillRect(box, QColor(colour)))


def line_layer(painter: QPainter, line: QLineF, colour: str) -> None:
    def draw(painter: QPainter, _: QRect) -> None:
        painter.setPen(QPen(QColor(colour), 1))
        painter.drawLine(line)

    paint_layer(
        painter, (line, colour), QRectF(line.p1(), line.p2()).normalized().adjusted(-1, -1, 1, 1), draw
    )


class FrameCompositor:
    """One frame after another. A picture that is not all in layers is painted whole."""

    def __init__(self, size: QSize) -> None:
        self._scratch = QImage(size, QImage.Format.Format_RGB32)
        self._scratch.fill(0)
        self._fresh = np.frombuffer(self._scratch.bits(), np.uint32).reshape(size.height(), -1)
        self.pixels: Array = np.zeros_like(self._fresh)  # No painted pixel is 0, since all are opaque.
        self._layers: list[Layer] = []
        self._layered = True

    def advance(self, paint: Callable[[QPainter], None]) -> Array:
        """Brings `pixels` up to date. Returns the places, counted along the rows, of those that changed."""
        if self._layered:
            strays = QPicture()
            stacker = Stacker(strays)
            with stacker:
                paint(stacker)
            self._layered = strays.boundingRect().isEmpty()
        with QPainter(self._scratch) as painter:
            if self._layered:
                damage = self._repaint(painter, stacker.layers)
            else:
                paint(painter)
                damage = QRegion(self._scratch.rect())
        rects = cast(Iterable[QRect], damage)
        return np.concatenate([np.empty(0, np.intp), *map(self._take, rects)])

    def _repaint(self, painter: QPainter, layers: list[Layer]) -> QRegion:
        """A clip would shift the samples of a scaled picture, so layers spill over, unseen."""
        damage = QRegion()
        for old, new in zip_longest(self._layers, layers):
            if (changed := _difference(old, new)) is not None:
                damage += changed
        self._layers, damage = layers, damage & self._scratch.rect()
        for layer in layers:
            if damage.intersects(layer.area):
                painter.save()
                if layer is layers[0]:  # the background, which is too large to paint whole
                    painter.setClipRegion(damage)
                layer.draw(painter, (damage & layer.area).boundingRect())
                painter.restore()
        return damage

    def _take(self, rect: QRect) -> Array:
        left, top, width = rect.left(), rect.top(), rect.width()
        box = slice(top, top + rect.height()), slice(left, left + width)
        fresh, kept = self._fresh[box], self.pixels[box]
        places: Array = (fresh != kept).ravel().nonzero()[0]
        kept[...] = fresh
        stride = self.pixels.shape[1]
        places += places // width * (stride - width) + (top * stride + left)
        return places


def _difference(old: Layer | None, new: Layer | None) -> QRegion | None:
    if old is None or new is None:
        return next(layer.area for layer in (old, new) if layer)
    if old.content != new.content or old.area != new.area:
        return old.area + new.area
    if old.rows is None or new.rows is None:
        return None
    if old.rows.__array_interface__ == new.rows.__array_interface__:  # two views of the same cells
        return None
    changed = (old.rows != new.rows).tobytes()
    if (first := changed.find(1)) < 0:
        return None
    first, last = first // new.rows.shape[1], changed.rfind(1) // new.rows.shape[1]
    box = new.area.boundingRect()
    pitch = box.height() / len(new.rows)
    # The last row of a sampled table can hang over the edge, which moves the others down a little.
    top, bottom = int(first * pitch) - 1, int((last + 1) * pitch) + 3
    return new.area & QRect(box.left(), box.top() + top, box.width(), bottom - top)
