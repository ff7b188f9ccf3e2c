"""The player's pictures: a drawing for each panel, tree and plot, so that the page can rearrange them."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import median_low

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from visualizer.export.svg_elements import Drawings, data_address
from visualizer.export.writers.html_heat import HeatFrames
from visualizer.render.legend import LegendKey, LegendLayout
from visualizer.render.look import Look
from visualizer.render.panel import SMALLEST_NUMBERED_CELL, heat_palette
from visualizer.render.rulers import Rulers
from visualizer.render.sheet.panels import cell_size
from visualizer.render.sheet.rows import RowPainter
from visualizer.render.viewport import Viewport
from visualizer.scene.model import Panel, Role
from visualizer.solver.trace import Array, Cell, Window

_EDGE, _RING, _SWATCH = 7, 11, 16
_READABLE = 11  # pixels of a cell's text, below which a picture pans and does not shrink
_DIAGRAM, _NARROWEST_DIAGRAM = 500, 330  # pixels across. It is to be seen whole, even on a phone.
# The cells that suit text of the usual size. Larger ones get larger text, so that they can shrink further.
_CELL_FOR_NUMBERS, _CELL_FOR_ITEMS, _CELL_FOR_INDICES = 35, 29, 42


def panel_name(place: int) -> str:
    return f"panel{place}"


class Figure:
    """An SVG drawing of a fixed size."""

    heat: HeatFrames | None = None

    def __init__(self, name: str, width: float, height: float) -> None:
        self.name, self.size = name, QSize(math.ceil(width), math.ceil(height))
        self._drawings = Drawings(self)

    def paint(self, painter: QPainter, step: int) -> None:
        self._paint(painter)

    def drawn(self, paint: Callable[[QPainter], object]) -> list[str]:
        self._paint = paint
        return [
            self._own(element) if "clip" in element else element for element in self._drawings.elements(0)
        ]

    def svg(self, elements: Sequence[str], attributes: str = 'aria-hidden="true"') -> str:
        box = f"0 0 {self.size.width()} {self.size.height()}"
        return f'<svg viewBox="{box}" {attributes}>{"".join(elements)}</svg>'

    def least_scale(self, elements: Sequence[str]) -> float:
        sizes = [size for size, _, _ in _texts(elements)]
        return 0 if self.heat or not sizes else _READABLE / median_low(sizes)

    def rulers(self) -> str:
        """Copies of the drawing's edges, which stay in sight as it pans."""
        return ""

    def backdrop(self) -> str:
        """What lies under the drawing."""
        return ""

    def _own(self, element: str) -> str:
        """The drawings share a page, so their clips need different names."""
        tag, end, rest = element.partition(">")
        return tag.replace(' id="', f' id="{self.name}').replace("url(#", f"url(#{self.name}") + end + rest


class PanelFigure(Figure):
    def __init__(self, name: str, panel: Panel, alike: Sequence[Panel], look: Look, most: int) -> None:
        """A grid of over `most` cells a side is a heat map."""
        cell, self._look = cell_size(alike, look, most), look
        self._is_diagram = bool(panel.diagram)
        if panel.diagram:
            cell = _DIAGRAM / panel.shape[1]
        numbered = cell >= SMALLEST_NUMBERED_CELL
        self._painter = (RowPainter if numbered else _OverHeat)(_grown(look, cell / _CELL_FOR_NUMBERS), True)
        items = any(axis and axis.beside for axis in (panel.rows, panel.columns))
        keys = any(axis and axis.key for axis in (panel.rows, panel.columns))
        usual = cell if keys else _CELL_FOR_ITEMS if items else _CELL_FOR_INDICES
        self._painter.rulers = Rulers(_grown(look, cell / usual))
        margins = self._painter.rulers.margins(panel) + _EDGE
        whole = Viewport.of(QRectF(), panel.shape, cell).rect((0, 0), *panel.shape)
        corner = QPointF(round(margins.left()), round(margins.top()))
        area = QRectF(corner, QSizeF(math.ceil(whole.width()), math.ceil(whole.height())))
        super().__init__(name, area.right() + margins.right(), area.bottom() + margins.bottom())
        self.viewport = Viewport.of(area, panel.shape, cell)
        if not numbered:
            self.heat = HeatFrames(self.viewport.window())
            self._rulers = self._painted(replace(panel, marks=(), arrows=(), trails=(), areas=()))

    def elements(self, panel: Panel, time: float = 1.0) -> list[str]:
        if not self.heat:
            return self._painted(panel, time)
        leaps = any(math.dist(arrow.head, arrow.tail) * self.viewport.size > _RING for arrow in panel.arrows)
        if panel.trails or panel.areas or panel.tokens or leaps:
            return self._painted(panel, time)
        return [*self._rulers, *self._rings(panel)]

    def least_scale(self, elements: Sequence[str]) -> float:
        """Judged by the cells' numbers. A small grid has as many labels and corner tags as those."""
        if self._is_diagram:
            return _NARROWEST_DIAGRAM / self.size.width()
        view, texts = self.viewport, _texts(elements)
        sizes = [size for size, x, y in texts if x > view.left and y > view.top]
        if self.heat or not sizes:
            return super().least_scale(elements)
        tag = max(sizes) / 2
        return _READABLE / median_low(size for size in sizes if size > tag)

    def rulers(self) -> str:
        width, height, view = self.size.width(), self.size.height(), self.viewport
        return "".join(
            f'<svg class="ruler" viewBox="0 0 {across:g} {down:g}" style="width:{across / width:.3%}" '
            f'aria-hidden="true"><use href="#{self.name}"/></svg>'
            for across, down in ((view.left, height), (width, view.top), (view.left, view.top))
        )

    def backdrop(self) -> str:
        """The heat map as it stands, and a canvas that takes its place when scripts run."""
        if not self.heat:
            return ""
        (height, width), (rows, columns) = self.heat.shades.shape, self.viewport.window()
        box = self.viewport.rect((0, 0), height * rows.step, width * columns.step)
        across, down = self.size.width(), self.size.height()
        place = (
            f'style="left:{box.left() / across:.3%};top:{box.top() / down:.3%};'
            f'width:{box.width() / across:.3%};height:{box.height() / down:.3%}"'
        )
        picture = data_address(palette_of(self._look)[self.heat.shades])
        return (
            f'<img alt="" {place} src="{picture}">'
            f'<canvas id="{self.name}-heat" width="{width}" height="{height}" {place}></canvas>'
        )

    def anchor(self, cell: Cell, attributes: str) -> str:
        """An unseen box over a cell, by which the page finds where the cell is on the screen."""
        box = self.viewport.rect(cell)
        place = f'x="{box.x():g}" y="{box.y():g}" width="{box.width():g}" height="{box.height():g}"'
        return f'<rect {place} fill="none" {attributes}/>'

    def _painted(self, panel: Panel, time: float = 1.0) -> list[str]:
        if (heat := self.heat) and not panel.areas:
            panel = replace(panel, shades=lambda _: heat.shades)
        return self.drawn(lambda painter: self._painter.paint(painter, panel, self.viewport, time))

    def _rings(self, panel: Panel) -> list[str]:
        """Written directly, since most frames of a long run differ in nothing else."""
        view, rings = self.viewport, {}
        side = max(_RING, view.size)
        for (row, column), role in panel.marks:
            if role is not Role.READ or view.size >= _RING:
                x = view.left + (column + 0.5) * view.cell_width - side / 2
                y = view.top + (row + 0.5) * view.cell_height - side / 2
                rings[role, 2 * x // side, 2 * y // side] = x, y
        return [
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{side:g}" height="{side:g}" rx="2" fill="none" '
            f'stroke="{self._look.theme.colour_of(role)}" '
            f'stroke-width="{3 if role is Role.CURRENT else 1.5}"/>'
            for (role, _, _), (x, y) in rings.items()
        ]


class _OverHeat(RowPainter):
    """Leaves out the cells' colours, which the page paints. An area's tint, of two colours, stays."""

    def _paint_picture(
        self, painter: QPainter, viewport: Viewport, window: Window, shades: Array, palette: list[int]
    ) -> None:
        if len(palette) == 2:
            super()._paint_picture(painter, viewport, window, shades, palette)


def _texts(elements: Sequence[str]) -> list[tuple[float, ...]]:
    """The font size, x and y of each."""
    found = re.findall(r'<text [^>]*font-size="([\d.]+)"[^>]* x="([-\d.]+)" y="([-\d.]+)"', "".join(elements))
    return [tuple(map(float, one)) for one in found]


def _grown(look: Look, scale: float) -> Look:
    return replace(look, text_scale=max(1, scale))


def palette_of(look: Look) -> Array:
    """Red, green, blue and alpha for each shade of a heat map."""
    return np.roll(np.array(heat_palette(look.theme), ">u4").view(np.uint8).reshape(-1, 4), -1, axis=1)


def swatch(key: LegendKey, look: Look) -> str:
    figure, legend = Figure("swatch", _SWATCH + 2, _SWATCH + 2), LegendLayout([(key, "")], look, _SWATCH)
    return figure.svg(figure.drawn(partial(legend.paint, corner=QPointF(1, 1))))
