"""Paints a grid a row at a time, for a painter that can reuse the rows that a step leaves alone."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import groupby
from typing import TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPagedPaintDevice, QPainter

from visualizer.render.ink import TextExtents
from visualizer.render.panel import PanelPainter
from visualizer.render.viewport import Viewport
from visualizer.scene.model import Panel, Role, Shade
from visualizer.solver.trace import Array, Window

_MOST_ROUNDED = 24 * 24  # cells

PaintedT = TypeVar("PaintedT")


class ReusingPainter(QPainter):
    def reuse(self, place: Hashable, content: object, paint: Callable[[QPainter], PaintedT]) -> PaintedT:
        """As `paint(self)`, which need not be called if this place last had an equal content."""
        raise NotImplementedError


class RowPainter(PanelPainter):
    """For a whole grid, at rest."""

    def _paint_tiles(
        self, painter: QPainter, panel: Panel, viewport: Viewport, window: Window, shades: Array
    ) -> None:
        tiles = super()._paint_tiles
        if shades.size > _MOST_ROUNDED and isinstance(painter.device(), QPagedPaintDevice):
            self._paint_squares(painter, panel, viewport, window, shades)
            return
        if not isinstance(painter, ReusingPainter):
            tiles(painter, panel, viewport, window, shades)
            return
        for (row, strip), line in zip(_rows(window), shades, strict=True):
            marks = [mark for mark in panel.marks if mark.cell[0] == row]
            paint = partial(tiles, panel=panel, viewport=viewport, window=strip, shades=line[None])
            painter.reuse(("tiles", viewport.left, viewport.top, row), (line.tobytes(), marks), paint)

    def _paint_squares(
        self, painter: QPainter, panel: Panel, viewport: Viewport, window: Window, shades: Array
    ) -> None:
        """Every page of a PDF repeats every tile, and thousands of round corners are most of its cost."""
        size, corner = viewport.size, viewport.rect((window[0].start, window[1].start)).topLeft()
        painter.setPen(Qt.PenStyle.NoPen)
        bars: dict[int, list[QRectF]] = defaultdict(list)
        for row, line in enumerate(shades.tolist()):
            left, top = corner.x(), corner.y() + row * size
            for shade, run in groupby(line):
                bars[shade].append(bar := QRectF(left, top, len(list(run)) * size, size))
                left = bar.right()
        bars.pop(Shade.ABSENT, None)
        for shade, rects in bars.items():
            painter.setBrush(self._colours[shade])
            painter.drawRects(rects)
        for mark in panel.marks:
            if (
                mark.role is Role.CURRENT
                and not panel.is_input
                and viewport.bounds.contains(rect := viewport.rect(mark.cell))
            ):
                painter.fillRect(rect, QColor(self.look.theme.current_fill))
        self._paint_rules(painter, viewport, window, shades)

    def _paint_texts(
        self, painter: QPainter, panel: Panel, viewport: Viewport, window: Window, shades: Array
    ) -> TextExtents:
        texts = super()._paint_texts
        if not isinstance(painter, ReusingPainter):
            return texts(painter, panel, viewport, window, shades)
        extents: TextExtents = {}
        for (row, strip), line, tints in zip(_rows(window), panel.texts(window), shades, strict=True):
            paint = partial(texts, panel=panel, viewport=viewport, window=strip, shades=tints[None])
            extents |= painter.reuse(
                ("texts", viewport.left, viewport.top, row), (line, (tints == Shade.INITIAL).tobytes()), paint
            )
        return extents


def _rows(window: Window) -> Iterator[tuple[int, Window]]:
    rows, columns = window
    return ((row, (slice(row, row + 1, 1), columns)) for row in range(rows.start, rows.stop))
