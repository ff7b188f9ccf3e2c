"""The player's pictures: a drawing for each panel, tree and plot, so that the page can rearrange them."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from html import unescape
from statistics import median_low

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QFontMetricsF, QPainter

from visualizer.base.clipping import clipped
from visualizer.export.svg_elements import Drawings, data_address
from visualizer.export.writers.html_cells import LONGEST_SIDE
from visualizer.export.writers.html_heat import HeatFrames
from visualizer.render.ink import Box
from visualizer.render.legend import LegendKey, LegendLayout
from visualizer.render.look import Look
from visualizer.render.panel import heat_palette
from visualizer.render.rulers import Rulers, fringe
from visualizer.render.sheet.panels import cell_size
from visualizer.render.sheet.rows import RowPainter
from visualizer.render.viewport import SMALLEST_NUMBERED_CELL, Viewport
from visualizer.scene.model import Axis, Panel, Role
from visualizer.solver.trace import EVERYTHING, Array, Cell, Window

_EDGE, _RING, _SWATCH = 7, 11, 16
READABLE = 11  # pixels. No text is shown smaller.
_DIAGRAM, _NARROWEST_DIAGRAM = 376, 330  # pixels across. It is to be seen whole, even on a phone.
# The cells that suit text of the usual size. Larger ones get larger text, so that they can shrink further.
_CELL_FOR_NUMBERS, _CELL_FOR_ITEMS, _CELL_FOR_INDICES = 35, 29, 42
_LEAST_CELLS = (26, 34, 44)  # pixels on the screen, for a text of one, two and three lines
_TEXT_SHARE = 0.84  # of a cell's width
_INDEX_GROWTH = 1.3  # A bare index has room to be this much larger than it was painted.
_MOST_TICKS = 100
_TEXT = re.compile(r'<text [^>]*font-size="([\d.]+)"[^>]* x="([-\d.]+)" y="([-\d.]+)"[^>]*>([^<]*)')


def panel_name(place: int) -> str:
    return f"panel{place}"


class Figure:
    """An SVG drawing of a fixed size."""

    heat: HeatFrames | None = None

    def __init__(self, name: str, width: float, height: float) -> None:
        self.name, self.size = name, QSize(math.ceil(width), math.ceil(height))
        self._drawings = Drawings(self)
        self._finish = cache(self._finished)

    def paint(self, painter: QPainter, step: int) -> None:
        self._paint(painter)

    def drawn(self, paint: Callable[[QPainter], object]) -> list[str]:
        self._paint = paint
        return list(map(self._finish, self._drawings.elements(0)))

    def svg(self, elements: Sequence[str], attributes: str = 'aria-hidden="true"') -> str:
        box = f"0 0 {self.size.width()} {self.size.height()}"
        return f'<svg viewBox="{box}" {attributes}>{"".join(elements)}</svg>'

    def least_scale(self, elements: Sequence[str]) -> float:
        """Below this the picture pans and does not shrink. A heat map has no such limit."""
        sizes = [float(found[1]) for found in _TEXT.finditer("".join(elements))]
        return READABLE / median_low(sizes) if sizes else 0

    def rulers(self) -> str:
        """Copies of the drawing's edges, which stay in sight as it pans."""
        return ""

    def backdrop(self) -> str:
        """What lies under the drawing."""
        return ""

    def _finished(self, element: str) -> str:
        """The page enlarges a text that would be too small to read, so it must know the size."""
        element = self._own(element) if "clip" in element else element
        if found := _TEXT.search(element):
            size, x, y = map(float, found.groups()[:3])
            kind = self._text_kind(x, y, size, found[4])
            named = f' class="{kind}"' if kind else ""
            return element.replace("<text ", f'<text style="--size:{size:g}"{named} ', 1)
        return element

    def _text_kind(self, x: float, y: float, size: float, text: str) -> str:
        """For player.css, which otherwise enlarges it about its middle."""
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
        self._metrics = QFontMetricsF(look.font(READABLE))
        axes = [axis for axis in (panel.rows, panel.columns) if axis]
        usual, least = float(_CELL_FOR_INDICES), _CELL_FOR_INDICES / _INDEX_GROWTH
        if any(axis.beside or axis.key for axis in axes):
            usual = least = max(_CELL_FOR_ITEMS, self._widest_heading(panel))
        self._least_for_rulers = min(least, cell * least / usual)
        self._painter.rulers = Rulers(_grown(look, cell / usual)) if numbered else _NoRulers(look)
        margins = self._painter.rulers.margins(panel) + _EDGE
        whole = Viewport.of(QRectF(), panel.shape, cell).rect((0, 0), *panel.shape)
        corner = QPointF(round(margins.left()), round(margins.top()))
        area = QRectF(corner, QSizeF(math.ceil(whole.width()), math.ceil(whole.height())))
        super().__init__(name, area.right() + margins.right(), area.bottom() + margins.bottom())
        self.viewport = Viewport.of(area, panel.shape, cell)
        if not numbered:
            self.heat = HeatFrames(self.viewport.window())
            self._rules = self._painted(replace(panel, marks=(), arrows=(), trails=(), areas=()))
        self._panel = panel

    def elements(self, panel: Panel, time: float = 1.0) -> list[str]:
        if not self.heat:
            return self._painted(panel, time)
        leaps = any(math.dist(arrow.head, arrow.tail) * self.viewport.size > _RING for arrow in panel.arrows)
        if panel.trails or panel.areas or panel.tokens or leaps:
            return [*self._painted(replace(panel, marks=()), time), *self._rings(panel)]
        return [*self._rules, *self._rings(panel)]

    def least_scale(self, elements: Sequence[str]) -> float:
        """That at which the longest text just fits its cell, once it is large enough to read."""
        if self._is_diagram:
            return _NARROWEST_DIAGRAM / self.size.width()
        if self.heat:
            return 0
        view = self.viewport
        written = (
            unescape(found[4])
            for found in _TEXT.finditer("".join(elements))
            if float(found[2]) > view.left and float(found[3]) > view.top
            if not self._text_kind(float(found[2]), float(found[3]), float(found[1]), found[4])
        )
        lines = max(text.count("\n") for row in self._panel.texts(EVERYTHING) for text in row)
        widest = max(map(self._metrics.horizontalAdvance, written), default=0)
        return max(widest / _TEXT_SHARE, _LEAST_CELLS[min(lines, 2)], self._least_for_rulers) / view.size

    def geometry(self) -> dict[str, object]:
        """Where its cells are. A heat map's rulers are drawn by the page, at the same size at any zoom."""
        view, panel = self.viewport, self._panel
        found: dict[str, object] = {
            "shape": view.shape,
            "corner": (view.top, view.left),
            "cell": (view.cell_height, view.cell_width),
        }
        if self.heat:
            found["ticks"] = list(map(_ticks, (panel.rows, panel.columns), view.shape))
        return found

    def _widest_heading(self, panel: Panel) -> float:
        axis = panel.columns
        texts = axis.label, *(one.text for one in axis.beside)
        labels = (text(column)[:40] for text in texts for column in range(min(panel.shape[1], LONGEST_SIDE)))
        return max(map(self._metrics.horizontalAdvance, labels)) + 6

    def _text_kind(self, x: float, y: float, size: float, text: str) -> str:
        """A cell's own text is centred in it, so any other is a label in one of its corners."""
        view = self.viewport
        if self._is_diagram:
            return "low"  # Its labels stand on bars.
        if y < view.top:
            return ""
        if x < view.left:
            return "end"
        if self.heat:
            return "corner"
        width = self._metrics.horizontalAdvance(unescape(text)) * size / READABLE
        across, down = (x + width / 2 - view.left) / view.size % 1, (y - view.top) / view.size % 1
        if abs(across - 0.5) < 0.06 and 0.3 < down < 0.87:
            return ""
        return "corner" + " end" * (across > 0.56) + " low" * (down > 0.5)

    def rulers(self) -> str:
        if self.heat:
            return ""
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
        apart = 1 if max(view.shape) <= LONGEST_SIDE else max(1, int(_RING / 2 / view.size))
        for (row, column), role in panel.marks:
            rings[role, row // apart, column // apart] = view.rect((row, column))
        return [
            f'<rect class="ring {role.name.lower()}" x="{box.center().x() - view.size / 2:.2f}" '
            f'y="{box.center().y() - view.size / 2:.2f}" width="{view.size:g}" height="{view.size:g}" '
            f'fill="none" stroke="{self._look.theme.colour_of(role)}"/>'
            for (role, _, _), box in rings.items()
            if role is not Role.READ or apart == 1
        ]


class _NoRulers(Rulers):
    def margins(self, panel: Panel) -> QMarginsF:
        return fringe(panel)

    def paint(self, painter: QPainter, panel: Panel, viewport: Viewport, window: Window) -> list[Box]:
        return []


class _OverHeat(RowPainter):
    """Leaves out the cells' colours, which the page paints. An area's tint, of two colours, stays."""

    def _paint_picture(
        self, painter: QPainter, viewport: Viewport, window: Window, shades: Array, palette: list[int]
    ) -> None:
        if len(palette) == 2:
            super()._paint_picture(painter, viewport, window, shades, palette)


def _ticks(axis: Axis | None, length: int) -> list[tuple[int, str]]:
    """Indices with their labels: all, or round ones if there are many."""
    if axis is None:
        return []
    gap = 1 if length <= LONGEST_SIDE else 10 ** math.ceil(math.log10(length / _MOST_TICKS))
    texts = axis.label, *(one.text for one in axis.beside)
    indices = range(-axis.origin % gap, length, gap)
    return [(index, " ".join(clipped(text(index), 10) for text in texts).strip()) for index in indices]


def _grown(look: Look, scale: float) -> Look:
    return replace(look, text_scale=max(1, scale))


def palette_of(look: Look) -> Array:
    """Red, green, blue and alpha for each shade of a heat map."""
    return np.roll(np.array(heat_palette(look.theme), ">u4").view(np.uint8).reshape(-1, 4), -1, axis=1)


def swatch(key: LegendKey, look: Look) -> str:
    figure, legend = Figure("swatch", _SWATCH + 2, _SWATCH + 2), LegendLayout([(key, "")], look, _SWATCH)
    return figure.svg(figure.drawn(partial(legend.paint, corner=QPointF(1, 1))))
