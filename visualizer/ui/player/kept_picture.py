"""Keeps the picture of what stands still in a widget, while other things move over it."""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPixmap

PaintedT = TypeVar("PaintedT")


class KeptPicture(Generic[PaintedT]):
    def __init__(self) -> None:
        self._kept: tuple[object, QPixmap, PaintedT] | None = None

    def forget(self) -> None:
        self._kept = None

    def paint(
        self, painter: QPainter, size: QSize, content: object, draw: Callable[[QPainter], PaintedT]
    ) -> PaintedT:
        """As `draw(painter)`, which is called only when the content changes. It must fill the whole size."""
        # The full screen magnifies its widgets, so the picture is made on the screen's own grid of pixels.
        transform = painter.deviceTransform()
        scale = transform.m11()
        shift = QPointF(transform.dx() % 1, transform.dy() % 1) / scale
        content = content, size, scale, shift
        if self._kept is None or self._kept[0] != content:
            picture = QPixmap(math.ceil(size.width() * scale) + 1, math.ceil(size.height() * scale) + 1)
            picture.setDevicePixelRatio(scale)
            with QPainter(picture) as own:
                own.translate(shift)
                painted = draw(own)
            self._kept = content, picture, painted
        painter.drawPixmap(-shift, self._kept[1])
        return self._kept[2]
