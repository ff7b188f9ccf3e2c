"""A scene's panels on a sheet: whole, each under its caption, with cells that suit their numbers."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QFontMetricsF, QPainter

from visualizer.base.numbers import abbreviated
from visualizer.render.arcs import draw_links
from visualizer.render.ink import Ink
from visualizer.render.look import Look
from visualizer.render.sheet.rows import RowPainter
from visualizer.render.sheet.tree import TreeBlock
from visualizer.render.spots import Spots
from visualizer.render.text import Column, Paragraph, Typesetter
from visualizer.render.viewport import SMALLEST_NUMBERED_CELL, Viewport, panels_across
from visualizer.scene.model import Panel, Scene
from visualizer.solver.trace import EVERYTHING

_USUAL_GRID, _HEAT_MAP, _LONG_HEAT_MAP = 420, 500, 680  # the longer side
_LONGEST_NUMBERED_STRIP = 64
_LARGEST_CELL, _USUAL_CELL, _SMALLEST_CELL = 88, 46, 30
_WIDEST_CELL = 150
_SMALL_TEXT = 10
_NARROWEST_PANEL, _GAP = 340, 32
_NARROWEST_SHEET = 2 * _NARROWEST_PANEL + _GAP
_WIDEST_WITH_USUAL_TEXT = 1100
_WIDEST_WITH_A_TREE_BESIDE = 1500
_RULER = 26
_PHONE, _LARGEST_ON_A_PHONE, _LARGEST_RULERS = 350, 108, 1.7


def is_numbered(panel: Panel, most_numbered: int) -> bool:
    """Otherwise it is a heat map."""
    return max(panel.shape) <= _longest_numbered(panel, most_numbered)


def _longest_numbered(panel: Panel, most_numbered: int) -> int:
    return most_numbered if panel.rows else max(most_numbered, _LONGEST_NUMBERED_STRIP)


def cell_size(alike: Sequence[Panel], look: Look, most_numbered: int) -> float:
    """For panels of one shape: large enough for the longest number, if their size allows it."""
    side, most_numbered = max(alike[0].shape), _longest_numbered(alike[0], most_numbered)
    if side > most_numbered:
        extent = _HEAT_MAP if alike[0].rows else _LONG_HEAT_MAP
        return min(SMALLEST_NUMBERED_CELL - 1, extent / side if side > extent else extent // side)
    texts = {text for panel in alike for row in panel.texts(EVERYTHING) for text in row}
    lines = {line for text in texts for line in text.split("\n")}
    metrics, room = QFontMetricsF(look.font(_SMALL_TEXT)), most_numbered * 40 // side
    whole, short = (
        math.ceil(max(map(metrics.horizontalAdvance, written)) / 0.8)
        for written in (lines, map(abbreviated, lines))
    )
    usual = min(_LARGEST_CELL, max(_USUAL_GRID // side, _USUAL_CELL if side <= 16 else _SMALLEST_CELL + 8))
    if whole <= min(room, _WIDEST_CELL) or alike[0].exact:
        return max(min(usual, room), min(whole, _WIDEST_CELL))
    return max(min(usual, room), min(short, _WIDEST_CELL))


class _Frame(NamedTuple):
    """What a panel takes up, apart from its caption."""

    cell: float
    grid: QSize
    margins: QMarginsF

    @property
    def low(self) -> bool:
        return self.grid.width() > max(2.5 * self.grid.height(), _NARROWEST_PANEL + 100)

    @property
    def size(self) -> QSizeF:
        return QSizeF(self.grid).grownBy(self.margins)


class Panels:
    """In rows of up to three, then each one that is long and low in a row of its own.

    A tree goes beside them if there is room, and otherwise under them.
    """

    def __init__(
        self,
        finished: Scene,
        look: Look,
        most_numbered: int,
        vectors: bool,
        *,
        narrow: bool = False,
        stacked: bool = False,
        snug: bool = False,
        filled: bool = False,
    ) -> None:
        """`snug` keeps no room for words below, and `narrow` only enough for one column of them.

        With `filled`, a small grid's cells grow to the width of its caption.
        """
        panels, self._grids = finished.panels, RowPainter(look, vectors)
        self.numbered = all(is_numbered(panel, most_numbered) for panel in panels)
        self._frames: list[_Frame] = []
        cells: dict[object, float] = {}
        for panel in panels:
            if (kind := _kind(panel)) not in cells:
                cells[kind] = cell_size([one for one in panels if _kind(one) == kind], look, most_numbered)
                if narrow or filled:
                    cells[kind] = max(
                        cells[kind], min(_LARGEST_ON_A_PHONE, (_PHONE - _RULER) // max(panel.shape))
                    )
        if narrow and panels:
            widest = max(cells[_kind(panel)] * panel.shape[1] for panel in panels)
            rulers = min(max(1, widest / _PHONE), _LARGEST_RULERS)
            self._grids = RowPainter(replace(look, text_scale=rulers), vectors)
        for panel in panels:
            kind = _kind(panel)
            # The viewport thickens a grid that would be thinner than a line.
            grid = Viewport.of(QRectF(), panel.shape, cells[kind]).rect((0, 0), *panel.shape)
            size = QSize(math.ceil(grid.width()), math.ceil(grid.height()))
            self._frames.append(_Frame(cells[kind], size, self._grids.rulers.margins(panel)))
        low = [place for place, frame in enumerate(self._frames) if frame.low or not panels[place].rows]
        others = [place for place in range(len(panels)) if place not in low]
        across = 1 if stacked else max(1, panels_across(len(others)))
        narrowest = _PHONE if narrow or snug else _NARROWEST_SHEET
        self._rows = [others[start : start + across] for start in range(0, len(others), across)]
        self._rows += [[place] for place in low]
        self._widths = {
            place: max(
                self._frames[place].size.width(),
                _NARROWEST_PANEL if row[1:] or finished.tree else narrowest,
            )
            for row in self._rows
            for place in row
        }
        self._tree = TreeBlock(finished.tree, look, most_numbered, narrow) if finished.tree else None
        spans = [(sum(self._widths[place] + _GAP for place in row) - _GAP, len(row)) for row in self._rows]
        self.width, across = max(spans, default=(0, 1))
        self._tree_left = 0.0  # which puts it under the panels
        if self._tree:
            tree_width = max(self._tree.width, _PHONE if narrow else _NARROWEST_PANEL + 100)
            if spans and not stacked and self.width + tree_width <= _WIDEST_WITH_A_TREE_BESIDE:
                self._tree_left, across = self.width + _GAP, across + 1
            self.width = max(self.width, self._tree_left + tree_width, narrowest)
        # A large sheet is seen from further off, so its words grow with it.
        self.text_scale = max(1.0, self.width / (_WIDEST_WITH_USUAL_TEXT * max(1, across / 2)))
        if stacked:
            self._widths = dict.fromkeys(self._widths, self.width)
        if narrow and not snug:
            self.text_scale = self.width / _PHONE

    def captions(self, scene: Scene, setter: Typesetter) -> list[Column]:
        theme = setter.look.theme
        captions = [
            setter.column(
                [
                    Paragraph(panel.title, 15, theme.wrong if panel.wrong else None, bold=True),
                    Paragraph(panel.caption, 13, theme.muted),
                ],
                self._widths[place],
            )
            for place, panel in enumerate(scene.panels)
        ]
        if self._tree and scene.tree:
            captions.append(self._tree.caption(scene.tree, setter, self.width - self._tree_left))
        return captions

    def height(self, caption_height: float) -> float:
        tree = caption_height + 6 + self._tree.height + _GAP / 2 if self._tree else 0
        panels = sum(self._pitch(row, caption_height) for row in self._rows)
        return (max(panels, tree) if self._tree_left else panels + tree) - _GAP / 2

    def paint(
        self, painter: QPainter, scene: Scene, setter: Typesetter, area: QRectF, caption: float, time: float
    ) -> Spots:
        """`caption` is the height kept for each title and caption. Returns where the cells and calls are."""
        spots = Spots(setter.look)
        captions, top = self.captions(scene, setter), area.top()
        inks, words = {}, []
        for row in self._rows:
            left = area.left()
            for place in row:
                captions[place].paint(painter, left, top)
                words.append(QRectF(left, top, captions[place].width, captions[place].height))
                inks[place] = self._paint_grid(
                    painter, scene.panels[place], self._frames[place], left, top + caption + 6, time
                )
                spots.panels[place] = QPointF(), inks[place].viewport
                left += self._widths[place] + _GAP
            top += self._pitch(row, caption)
        if self._tree and scene.tree:
            left, top = area.left() + self._tree_left, area.top() if self._tree_left else top
            captions[-1].paint(painter, left, top)
            frame = self._tree.paint(
                painter, scene.tree, left, top + caption + 6, self.width - self._tree_left
            )
            spots.tree = QPointF(), frame
        if scene.links:
            draw_links(
                painter,
                setter.look,
                scene.links,
                [(QPointF(), inks[place]) for place in sorted(inks)],
                words,
                time,
            )
        return spots

    def _pitch(self, row: list[int], caption: float) -> float:
        return caption + 6 + max(self._frames[place].size.height() for place in row) + _GAP / 2

    def _paint_grid(
        self, painter: QPainter, panel: Panel, frame: _Frame, left: float, top: float, time: float
    ) -> Ink:
        corner = QPointF(round(left + frame.margins.left()), round(top + frame.margins.top()))
        painter.save()
        ink = self._grids.paint(
            painter, panel, Viewport.of(QRectF(corner, frame.grid), panel.shape, frame.cell), time
        )
        painter.restore()
        return ink


def _kind(panel: Panel) -> object:
    """Panels of one kind have cells of one size."""
    return panel.shape, panel.rows is None
