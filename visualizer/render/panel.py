"""Paints one panel of a scene. Only the cells in sight are ever touched."""

from collections import defaultdict
from functools import cache, partial
from itertools import count

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from visualizer.render.arcs import runs
from visualizer.render.cell_text import Fitted, TextFitter
from visualizer.render.ink import Ink, TextExtent, TextExtents
from visualizer.render.layers import Layer, Stacker, area_of
from visualizer.render.look import Look
from visualizer.render.overlays import Overlays
from visualizer.render.rulers import Rulers
from visualizer.render.shapes import AREA_TINT, corner_radius, draw_cells, hatch_lines
from visualizer.render.theme import ON_A_WALL, Theme, blend
from visualizer.render.viewport import SMALLEST_NUMBERED_CELL, Viewport
from visualizer.scene.model import RAMP_LENGTH, Panel, Role, Shade
from visualizer.solver.trace import Array, Window

_SMALLEST_TILE, _SMALLEST_RULED_CELL = 36, 7
_ABSENT = Shade.ABSENT.value
_KEY_OPENINGS = ("'", '"', "(", "{")  # Part of such a second line is better than none.
_THIRD_LINE = 0.22  # of a cell: the tallest that its small lines can be when it has three
_SIGNS = ("−", "-", "+")


class PanelPainter:
    """With `vectors`, numbered cells are always shapes, never one scaled picture. One thread only."""

    def __init__(self, look: Look, vectors: bool = False) -> None:
        self.look = look
        self._smallest_tile = SMALLEST_NUMBERED_CELL if vectors else _SMALLEST_TILE
        self._fitter = TextFitter(look)
        self.rulers = Rulers(look)
        self._colours, self._palette, self._strong_palette = _palettes(look.theme)

    def paint(self, painter: QPainter, panel: Panel, viewport: Viewport, time: float = 1.0) -> Ink:
        """`time`, from 0 to 1, is how far its marks and arrows have come in. See `Motion.panel_time`."""
        is_heat_map = not (viewport.size >= SMALLEST_NUMBERED_CELL or panel.areas or panel.diagram)
        if isinstance(painter, Stacker) and is_heat_map:
            window = viewport.window(painter.device().devicePixelRatioF())
            return self._stack_heat_map(painter, panel, viewport, window, panel.shades(window))
        ink = self.paint_cells(painter, panel, viewport)
        self.paint_overlays(painter, panel, ink, time)
        return ink

    def paint_cells(self, painter: QPainter, panel: Panel, viewport: Viewport) -> Ink:
        """The part that is the same at every time."""
        if panel.diagram:
            return Ink(viewport, {}, ())
        window = viewport.window(painter.device().devicePixelRatioF())
        shades = panel.shades(window)
        numbered = viewport.size >= SMALLEST_NUMBERED_CELL
        labels = self.rulers.paint(painter, panel, viewport, window)
        painter.save()
        painter.setClipRect(viewport.bounds, Qt.ClipOperation.IntersectClip)
        if viewport.size >= self._smallest_tile:
            self._paint_tiles(painter, panel, viewport, window, shades)
        else:
            self._paint_picture(
                painter, viewport, window, shades, self._palette if numbered else self._strong_palette
            )
            self._paint_rules(painter, viewport, window, shades)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        extents: TextExtents = {}
        if numbered:
            self._paint_walls(painter, viewport, window, shades)
            extents = self._paint_texts(painter, panel, viewport, window, shades)
        else:
            for area in panel.areas:
                seen = area.seen_through(window)
                if area.role is Role.PATH:  # Only where sampling lost it: a tint would flatten the shares.
                    seen = seen & (shades < Shade.PATH)
                if seen.any():
                    tint = [0, self.look.colour(area.role, AREA_TINT).rgba()]
                    self._paint_picture(painter, viewport, window, seen.view(np.uint8), tint)
        painter.restore()
        return Ink(viewport, extents, labels)

    def paint_overlays(self, painter: QPainter, panel: Panel, ink: Ink, time: float) -> None:
        viewport = ink.viewport
        if panel.diagram:
            from visualizer.render.track import paint_track  # Late, so that the window starts sooner.

            paint_track(painter, panel.diagram, viewport.area, self.look, time)
            return
        window = viewport.window(painter.device().devicePixelRatioF())
        numbered = viewport.size >= SMALLEST_NUMBERED_CELL
        Overlays(painter, self.look, self._fitter, viewport, window, ink, panel, numbered).paint(time)

    def _stack_heat_map(
        self, stacker: Stacker, panel: Panel, viewport: Viewport, window: Window, shades: Array
    ) -> Ink:
        rulers, labels = self.rulers.layer(panel, viewport, window)
        ink, bounds = Ink(viewport, {}, labels), viewport.bounds
        cells = partial(self._paint_heat_map, viewport, window, shades)
        # The rules of a ragged table depend on the rows round them.
        ragged = viewport.size >= _SMALLEST_RULED_CELL and (shades == _ABSENT).tobytes()
        overlays = Overlays(stacker, self.look, self._fitter, viewport, window, ink, panel, False)
        stacker.layers += [
            rulers,
            Layer((viewport, ragged), area_of([bounds]), cells, shades),
            overlays.layer(),
        ]
        return ink

    def _paint_heat_map(
        self, viewport: Viewport, window: Window, shades: Array, painter: QPainter, needed: QRect
    ) -> None:
        (rows, columns), seen = window, shades
        painter.setClipRect(viewport.bounds)
        pitch = rows.step * viewport.cell_height
        # Only at a whole scale is a part of the picture sampled just as the whole is.
        if pitch % 1 == 0 and columns.step * viewport.cell_width % 1 == 0:
            first = max(0, int((needed.top() - viewport.top) // pitch))
            seen = shades[first : int((needed.bottom() - viewport.top) // pitch) + 1]
            rows = slice(rows.start + first * rows.step, rows.stop, rows.step)
        self._paint_picture(painter, viewport, (rows, columns), seen, self._strong_palette)
        self._paint_rules(painter, viewport, window, shades)

    def _paint_picture(
        self, painter: QPainter, viewport: Viewport, window: Window, shades: Array, palette: list[int]
    ) -> None:
        draw_cells(painter, viewport, window, shades, palette)

    def _paint_rules(self, painter: QPainter, viewport: Viewport, window: Window, shades: Array) -> None:
        bounds, (rows, columns) = viewport.bounds, window
        painter.setPen(QPen(QColor(self.look.theme.border), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if viewport.size >= _SMALLEST_RULED_CELL and (shades == Shade.ABSENT).any():
            painter.drawLines(_ragged_rules(viewport, window, shades != Shade.ABSENT))
            return
        painter.drawRect(bounds.adjusted(0, 0, -1, -1))
        if viewport.size >= _SMALLEST_RULED_CELL:
            xs = (
                viewport.left + column * viewport.cell_width for column in range(columns.start, columns.stop)
            )
            ys = (viewport.top + row * viewport.cell_height for row in range(rows.start, rows.stop))
            painter.drawLines([QLineF(x, bounds.top(), x, bounds.bottom()) for x in xs])
            painter.drawLines([QLineF(bounds.left(), y, bounds.right(), y) for y in ys])

    def _paint_tiles(
        self, painter: QPainter, panel: Panel, viewport: Viewport, window: Window, shades: Array
    ) -> None:
        size, width = viewport.size, viewport.cell_width
        gap, radius = 1.5 if size >= _SMALLEST_TILE else 0.5, corner_radius(size)
        current = {mark.cell for mark in panel.marks if mark.role is Role.CURRENT and not panel.is_input}
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        border = QPen(QColor(self.look.theme.border), 1)
        for row, row_shades in enumerate(shades.tolist(), window[0].start):
            top = viewport.top + row * size + gap
            for column, shade in enumerate(row_shades, window[1].start):
                if shade == _ABSENT:
                    continue
                lit = (row, column) in current and shade != Shade.WALL
                # Shaded tiles stand out unaided, and an outline costs more than the fill.
                painter.setPen(border if shade < Shade.VALUE else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self.look.theme.current_fill) if lit else self._colours[shade])
                tile = QRectF(viewport.left + column * width + gap, top, width - 2 * gap, size - 2 * gap)
                painter.drawRoundedRect(tile, radius, radius)

    def _paint_walls(self, painter: QPainter, viewport: Viewport, window: Window, shades: Array) -> None:
        inset = 1 + viewport.size * 0.04
        lines = hatch_lines(QRectF(inset, inset, viewport.size - 2 * inset, viewport.size - 2 * inset))
        painter.setPen(QPen(QColor(self.look.theme.wall_hatch), max(1.0, viewport.size / 40)))
        for row, column in np.argwhere(shades == Shade.WALL).tolist():
            corner = viewport.rect((row + window[0].start, column + window[1].start)).topLeft()
            painter.translate(corner)
            painter.drawLines(lines)
            painter.translate(-corner)

    def _paint_texts(
        self, painter: QPainter, panel: Panel, viewport: Viewport, window: Window, shades: Array
    ) -> TextExtents:
        size, fit = viewport.size, self._fitter.fit
        room = viewport.cell_width * 0.88 - 1
        largest = number_size(size, self.look)
        upper, lower = (
            int(max(min(size * 0.36, 12), size * 0.27)),
            int(max(min(size * 0.28, 10), size * 0.17)),
        )
        # Changing the font or the pen is slow, so lines that share both are drawn together.
        batches: dict[tuple[int, str], list[tuple[float, float, Fitted]]] = defaultdict(list)
        extents: TextExtents = {}
        theme = self.look.theme
        inks = {Shade.INITIAL.value: theme.muted, Shade.WALL.value: ON_A_WALL}
        old_ink = theme.colour_of(Role.CHANGED)
        changed = np.zeros(shades.shape, bool)
        for area in panel.areas:
            if area.role is Role.CHANGED:
                changed |= area.seen_through(window)
        for row, texts, row_shades in zip(count(window[0].start), panel.texts(window), shades.tolist()):
            y = viewport.top + (row + 0.5) * size
            for column, text, shade in zip(count(window[1].start), texts, row_shades):
                if not text:
                    continue
                x = viewport.left + (column + 0.5) * viewport.cell_width
                first, _, second = text.partition("\n")
                old, note_ink = None, theme.muted
                if second.endswith(")") and changed[row - window[0].start, column - window[1].start]:
                    if "\n" in second:  # The entry keeps its two lines, and the old one takes a third.
                        second, _, third = second.partition("\n")
                        old = fit(third, room, min(lower, int(size * _THIRD_LINE)))
                    else:
                        note_ink = old_ink
                note = (
                    fit(second, room, min(lower, int(size * _THIRD_LINE)) if old else lower)
                    if second
                    else None
                )
                if note is None and second.startswith(_KEY_OPENINGS):
                    note = self._fitter.cut(second, room, lower)
                line = fit(first, room, upper if note else largest) or self._fitter.cut(first, room, largest)
                if line is None or (panel.exact and not (_says(line, first) and _says(note, second))):
                    continue
                drop = note.pixels * 0.55 if note else 0
                lift = old.pixels * 0.6 if old else 0
                batches[line.pixels, inks.get(shade, theme.text)].append((x, y - drop - lift, line))
                if note:
                    batches[note.pixels, note_ink].append((x, y + line.pixels * 0.55 - lift, note))
                if old:
                    batches[old.pixels, old_ink].append((x, y + line.pixels * 0.55 + drop, old))
                width = max(line.width, note.width if note else 0, old.width if old else 0)
                height = line.pixels + 2 * (drop + lift)
                extents[row, column] = TextExtent(width, height, first.startswith(_SIGNS))
        for (pixels, ink), lines in batches.items():
            painter.setFont(self._fitter.font(pixels))
            painter.setPen(QColor(ink))
            for x, y, line in lines:
                painter.drawStaticText(QPointF(x - line.width / 2, y - line.middle), line.text)
        return extents


def number_size(cell: float, look: Look) -> int:
    """In pixels, of a number that has a cell to itself."""
    return int(max(min(cell * 0.52, 13 * look.text_scale), min(cell * 0.38, 19), cell * 0.3))


def _ragged_rules(viewport: Viewport, window: Window, present: Array) -> list[QLineF]:
    """Only the lines that border a cell."""
    corner, padded = viewport.rect((window[0].start, window[1].start)).topLeft(), np.pad(present, 1)
    width, height = viewport.cell_width, viewport.cell_height
    level, upright = (
        [
            (at * across, start * along, stop * along)
            for at, line in enumerate(cells[:-1, 1:-1] | cells[1:, 1:-1])
            for start, stop in runs(line)
        ]
        for cells, across, along in ((padded, height, width), (padded.T, width, height))
    )
    lines = [QLineF(start, y, stop, y) for y, start, stop in level]
    lines += [QLineF(x, start, x, stop) for x, start, stop in upright]
    return [line.translated(corner) for line in lines]


def _says(fitted: Fitted | None, text: str) -> bool:
    return (fitted.text.text() if fitted else "") == text


def heat_palette(theme: Theme) -> list[int]:
    return _palettes(theme)[2]


@cache
def _palettes(theme: Theme) -> tuple[list[QColor], list[int], list[int]]:
    """Each shade's colour, its pixel, and a stronger pixel for cells with no numbers to keep readable."""
    ramp_ends = {Shade.VALUE.value: theme.accent, Shade.LOSS.value: theme.wrong}
    colours = [QColor(theme.shades.get(shade, theme.empty)) for shade in range(max(theme.shades) + 1)]
    pixels = [colour.rgba() for colour in colours]
    stronger = pixels[: Shade.VALUE]
    for shade in range(Shade.VALUE, len(colours)):
        level = shade % RAMP_LENGTH
        end = ramp_ends.get(shade - level, theme.chosen)
        stronger.append(QColor(blend(theme.shades[shade], end, 0.1 + level / 70)).rgba())
    return colours, pixels, stronger
