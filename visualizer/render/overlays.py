"""What is drawn over a panel's cells: rings, arrows, paths and small labels. None covers a number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from visualizer.base.numbers import number
from visualizer.render.arcs import draw_curve, part_within, runs
from visualizer.render.cell_text import TextFitter
from visualizer.render.ink import Ink, TextExtent
from visualizer.render.layers import Layer, area_of
from visualizer.render.look import Look
from visualizer.render.rulers import ARCS_ABOVE, ARCS_BELOW, OUTSIDE, fringe
from visualizer.render.shapes import (
    AREA_TINT,
    FAULT_SIGNS,
    beside_a_corner,
    draw_arrow,
    draw_cells,
    draw_mark,
    ghost_pen,
    pen_of,
)
from visualizer.render.theme import ON_A_WALL
from visualizer.render.viewport import Viewport
from visualizer.render.walking import draw_count, draw_path_arrow, draw_token
from visualizer.scene.model import Arrow, Mark, Panel, Role, Shade, Trail
from visualizer.solver.trace import Array, Cell, Window

_SMALLEST_FLOWING_CELL, _SMALLEST_TAGGED_CELL = 26, 44
_OF_A_PATH = (Role.PATH, Role.WRONG)
_SMALLEST_RING = 11.0
_THINNEST_LINE, _HALO = 2.5, 2
_OVERHANG = 6.0  # how far a call off the grid, or a ring round a tiny cell, may reach past the edge
_MOST_CORNERS, _MOST_ARCS = 600, 60
_SHORTEST_ARC, _LOWEST_ARC = 12, 16
_OUT_OF_SIGHT = 200  # how far past the edge an arc to a distant cell comes down
_BELOW_THE_SIGNS, _LEFT_OF_THE_BADGES = 0.23, 0.15  # in cells, from the middle
_ASIDE = 0.27  # in cells: how far short of the middle an arc lands, to keep two arrowheads apart

Item = TypeVar("Item")


@dataclass(frozen=True)
class Overlays:
    painter: QPainter
    look: Look
    fitter: TextFitter
    viewport: Viewport
    window: Window
    ink: Ink
    panel: Panel
    numbered: bool

    def paint(self, ease: float) -> None:
        panel = self.panel
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.setClipRect(self._reach, Qt.ClipOperation.IntersectClip)
        if self.numbered:
            self._paint_close_up(ease)
        else:
            for trail in panel.trails:
                (self._tint if self._would_bury(trail) else self._line)(trail)
            for mark in self._apart(panel.marks):
                if mark.role is not Role.READ or self.viewport.size >= _SMALLEST_RING:
                    self._mark(mark, 1)
        for trail in panel.trails:
            if self.numbered or not self._would_bury(trail):
                self._jumps(trail)
        far = [arrow for arrow in panel.arrows if _stride(arrow) >= self._shortest_leap]
        for role in Role if far else ():  # The chosen come after the read, and so on top.
            for arrow in _sample([arrow for arrow in far if arrow.role is role], _MOST_ARCS):
                self._arc(arrow, ease, above=panel.rows is not None)
        for index, token in enumerate(panel.tokens):
            draw_token(self.painter, self.look, self.fitter, self.viewport, token, ease, low=index > 0)
        self.painter.restore()

    def layer(self) -> Layer:
        """For a heat map, where most steps have only a few rings."""
        panel = self.panel
        if (
            panel.trails
            or panel.tokens
            or any(_stride(arrow) >= self._shortest_leap for arrow in panel.arrows)
        ):
            content, area = object(), area_of([self._reach], 1)
        else:
            content = panel.marks, panel.outside
            rings = (self._rect(mark.cell) for mark in self._apart(panel.marks))
            area = area_of(rings, _SMALLEST_RING / 2 + 2)
        return Layer(content, area, lambda painter, _: replace(self, painter=painter).paint(1))

    @cached_property
    def _reach(self) -> QRectF:
        """How far anything may be drawn."""
        reach = self.viewport.bounds.marginsAdded(fringe(self.panel))
        if self.panel.rows is None:
            reach.adjust(0, self._above_the_ruler - reach.top() - ARCS_ABOVE, 0, ARCS_BELOW - _OVERHANG)
        return reach.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)

    @cached_property
    def _above_the_ruler(self) -> float:
        return min((top for _, top, _, _ in self.ink.labels), default=self.viewport.bounds.top()) - 4

    def _rect(self, cell: Cell) -> QRectF:
        rect = self.viewport.rect(cell)
        if cell not in self.panel.outside:
            return rect
        return rect & self.viewport.rect((0, 0), *self.panel.shape).adjusted(
            -OUTSIDE, -OUTSIDE, OUTSIDE, OUTSIDE
        )

    @cached_property
    def _shortest_leap(self) -> float:
        """In cells, of a move that is drawn as an arc. A strip has more room round its cells than in them."""
        if self.panel.rows is None and self.numbered:
            return 1
        return max(2, _SHORTEST_ARC / self.viewport.size)

    def _jumps(self, trail: Trail) -> None:
        moves = np.flatnonzero(trail.strides >= self._shortest_leap)
        if not len(moves):
            return
        tails, heads = trail.cells[moves], trail.cells[moves + 1]
        first, last = [part.start - 1 for part in self.window], [part.stop for part in self.window]
        near = ((np.maximum(tails, heads) >= first) & (np.minimum(tails, heads) <= last)).all(1)
        for move in _sample(moves[near].tolist(), 4 * _MOST_ARCS):
            tail, head = map(tuple, trail.cells[move : move + 2].tolist())
            self._arc(Arrow(tail, head, trail.role, 0.6), 1, above=True)

    def _arc(self, arrow: Arrow, grown: float, above: bool) -> None:
        """It keeps to the gaps between the numbers where it can: over a row, or beside a column."""
        start, end, reach = self._rect(arrow.tail), self._rect(arrow.head), self._reach
        nearby = reach.adjusted(-_OUT_OF_SIGHT, -_OUT_OF_SIGHT, _OUT_OF_SIGHT, _OUT_OF_SIGHT)
        if (ends := part_within(start.center(), end.center(), nearby)) is None:
            return
        (tail, head), size = ends, self.viewport.size
        down, right = arrow.head[0] - arrow.tail[0], arrow.head[1] - arrow.tail[1]
        level = abs(right) >= abs(down)
        across, depth = (QPointF(0, 1), start.height()) if level else (QPointF(1, 0), start.width())
        rise = size * 0.36 if self.numbered else _LOWEST_ARC
        inset, span = depth * 0.34, QLineF(tail, head).length()
        if (
            down and right and self.numbered
        ):  # From the side that faces the other cell to the side that faces back.
            leaving = across * (1 if (down if level else right) > 0 else -1)
            arriving = -leaving
        else:
            before = tail.y() - reach.top() if level else tail.x() - reach.left()
            leaving = arriving = -across if above and before > inset + rise else across
            if self.panel.rows is None:
                rise = ARCS_ABOVE if above else ARCS_BELOW
                inset = tail.y() - self._above_the_ruler if above else depth / 2
                leaving = arriving = -across if above else across
            # A longer arc is higher, so that those from one cell nest.
            rise *= span / (span + (3 * rise if self.panel.rows else 2.5 * max(size, rise)))
            rise *= 4 / 3  # A curve gets three quarters of the way to its controls.
        if self.numbered and self._gives_way(arrow, arriving):
            head -= QPointF(np.sign(right) * level, np.sign(down) * (not level)) * (size * _ASIDE)
        tail, head = tail + leaving * inset, head + arriving * inset
        controls = tail, tail + leaving * rise, head + arriving * rise, head
        draw_curve(self.painter, self.look, controls, arrow.role, arrow.weight, self.ink.boxes, grown)

    def _gives_way(self, arrow: Arrow, side: QPointF) -> bool:
        """Whether the middle of that side is for a straight arrow, or for a longer arc of another colour."""
        neighbour = arrow.head[0] + round(side.y()), arrow.head[1] + round(side.x())
        return any(
            other.tail == neighbour
            or (other.role is not arrow.role and (_stride(other), other.tail) > (_stride(arrow), arrow.tail))
            for other in self.panel.arrows
            if other.head == arrow.head
        )

    def _apart(self, marks: Sequence[Mark]) -> Iterable[Mark]:
        """Of rings that would all but cover each other, one is enough."""
        cells = max(1, int(_SMALLEST_RING / 2 / self.viewport.size))
        return {(mark.role, mark.cell[0] // cells, mark.cell[1] // cells): mark for mark in marks}.values()

    def _paint_close_up(self, ease: float) -> None:
        panel = self.panel
        top, left = (part.start for part in self.window)
        for area in panel.areas:
            if area.role is not Role.PATH:  # Close up, the shades and the arrows already show it.
                for row, column in np.argwhere(area.seen_through(self.window)).tolist():
                    self._mark(Mark((row + top, column + left), area.role), 1)
        badges = [badge for trail in panel.trails for badge in self._trail(trail)]
        for mark in panel.marks:
            if left - 1 <= mark.cell[1] <= self.window[1].stop:
                self._mark(mark, 0.3 + 0.7 * ease)
        tokens = {mark.cell for mark in panel.marks if mark.role is Role.TOKEN}
        for cell, text, colour in badges:
            self._label(cell, text, colour, backed=cell in tokens)
        if panel.flow and self.viewport.size >= _SMALLEST_FLOWING_CELL:
            for arrow in panel.flow(self.window):
                self._arrow(arrow, 1)
        for arrow in panel.arrows:
            if _stride(arrow) == 1 < self._shortest_leap:
                self._arrow(arrow, ease)
        wrong = {mark.cell for mark in panel.marks if mark.role is Role.WRONG} & {*panel.outside}
        for cell, words in panel.tags:
            text = self.look.say(words)
            if cell in wrong:
                self._label_outside(cell, text)
            else:
                self._label(cell, text, QColor(self.look.theme.muted), tag=True, low=bool(panel.trails))

    def _label_outside(self, cell: Cell, text: str) -> None:
        """A cell off the grid has no number and no ruler, so its label takes the middle."""
        rect = self._rect(cell)
        if fitted := self.fitter.fit(text, rect.width() - 7, 12):
            self.painter.setFont(self.fitter.font(fitted.pixels))
            self.painter.setPen(self.look.colour(Role.WRONG))
            self.painter.drawStaticText(rect.center() - QPointF(fitted.width, fitted.height) / 2, fitted.text)

    def _mark(self, mark: Mark, opacity: float) -> None:
        rect = self._rect(mark.cell)
        if self.numbered and mark.role in FAULT_SIGNS and self._has_changed(mark.cell):
            rect = beside_a_corner(rect)
        grow = max(-1.0, (_SMALLEST_RING - self.viewport.size) / 2)
        draw_mark(self.painter, self.look, mark.role, rect.adjusted(-grow, -grow, grow, grow), opacity)

    def _has_changed(self, cell: Cell) -> bool:
        row, column = (at - part.start for at, part in zip(cell, self.window, strict=True))
        return any(
            0 <= row < mask.shape[0] and 0 <= column < mask.shape[1] and mask[row, column]
            for mask in self._changed
        )

    @cached_property
    def _changed(self) -> list[Array]:
        return [area.seen_through(self.window) for area in self.panel.areas if area.role is Role.CHANGED]

    @cached_property
    def _lanes(self) -> tuple[float, float]:
        """How far the upright arrows move sideways, and the level ones down, in cells.

        In line with a minus, an arrow reads as part of it. All move alike, so that a path stays straight.
        """
        badged = any(trail.badges is not None for trail in self.panel.trails)
        signed = any(extent.signed for extent in self.ink.extents.values())
        return -_LEFT_OF_THE_BADGES * badged, _BELOW_THE_SIGNS * signed

    def _arrow(self, arrow: Arrow, grown: float) -> None:
        """It spans the border between its cells, and stops short of the text in each."""
        size = self.viewport.size
        down, right = arrow.head[0] - arrow.tail[0], arrow.head[1] - arrow.tail[1]
        across, along = self.viewport.cell_width, QPointF(right, down)
        border = self.viewport.rect(arrow.tail).center() + QPointF(right * across, down * size) / 2
        border += QPointF(0 if right else self._lanes[0], 0 if down else self._lanes[1]) * size

        def reach(cell: Cell) -> float:
            width, height, _ = self.ink.extents.get(cell, TextExtent())
            clear = max((across - width) / 2 * abs(right), (size - height) / 2 * abs(down))
            share = 0.2 if down and right else 0.14 if size < _SMALLEST_FLOWING_CELL else 0.27
            return max(1.5, min(size * share, clear - max(2.5, size * 0.07)))

        tail, head = border - along * reach(arrow.tail), border + along * reach(arrow.head)
        width = 1.1 + min(size * 0.055, 4.5) * arrow.weight
        if arrow.role not in _OF_A_PATH:
            draw_arrow(self.painter, self.look.colour(arrow.role), tail, tail + (head - tail) * grown, width)
            return
        width = min(max(size * (0.09 + 0.09 * arrow.weight), 5), 18)
        draw_path_arrow(self.painter, self.look, arrow.role, tail, tail + (head - tail) * grown, width)
        if arrow.label and grown == 1 and size >= _SMALLEST_FLOWING_CELL:
            centre = border - along * (size * 0.05)  # The point stays in sight.
            draw_count(self.painter, self.look, self.fitter, arrow.role, arrow.label, centre, size)

    def _trail(self, trail: Trail) -> list[tuple[Cell, str, QColor]]:
        """Returns its badges, which go on top of any marks."""
        if trail.role is Role.GHOST:
            self._line(trail)
            return []
        rows, columns = (trail.cells[:, axis] for axis in (0, 1))
        near = (rows >= self.window[0].start - 1) & (rows <= self.window[0].stop)
        near &= (columns >= self.window[1].start - 1) & (columns <= self.window[1].stop)
        cells = {index: (rows.item(index), columns.item(index)) for index in np.flatnonzero(near).tolist()}
        for cell in cells.values():
            self._mark(Mark(cell, trail.role), 1)
        for index, cell in cells.items():
            if index + 1 in cells and trail.strides[index] == 1 < self._shortest_leap:
                self._arrow(Arrow(cell, cells[index + 1], trail.role, 0.6), 1)
        if trail.badges is None:
            return []
        colour = QColor(self.look.theme.badge_colour(trail.role))
        badged = (index for index in cells if index < len(trail.badges))
        return [(cells[index], number(trail.badges.item(index)), colour) for index in badged]

    def _label(
        self,
        cell: Cell,
        text: str,
        colour: QColor,
        *,
        tag: bool = False,
        low: bool = False,
        backed: bool = False,
    ) -> None:
        """In a corner, clear of the number and of the arrows that cross each side."""
        size = self.viewport.size
        pixels = int(min(size * 0.13, 11) if tag else min(max(size * 0.17, min(size * 0.24, 10)), 16))
        if tag and not low and size >= _SMALLEST_TAGGED_CELL:  # With no path there, it can have more room.
            pixels = max(pixels, 8)
        fitted = self.fitter.fit(text, size * (0.75 if tag else 0.44), pixels)
        if fitted is None:
            return
        inside = self.viewport.rect(cell).adjusted(size * 0.08, size * 0.05, -size * 0.08, -size * 0.05)
        left = inside.left() if tag else inside.right() - fitted.width
        top = inside.bottom() - fitted.height if low and cell != (0, 0) else inside.top()
        if tag and self._is_wall(cell):  # Its hatching would run through the letters.
            patch = QRectF(left - 1, top, fitted.width + 2, fitted.height)
            self.painter.fillRect(patch, QColor(self.look.theme.shades[Shade.WALL]))
            colour = QColor(ON_A_WALL)
        if backed:
            self.painter.setPen(self.look.colour(Role.TOKEN))
            self.painter.setBrush(QColor(self.look.theme.card))
            self.painter.drawRoundedRect(QRectF(left - 3, top, fitted.width + 6, fitted.height), 4, 4)
        self.painter.setFont(self.fitter.font(fitted.pixels))
        self.painter.setPen(colour)
        self.painter.drawStaticText(QPointF(left, top), fitted.text)

    def _is_wall(self, cell: Cell) -> bool:
        (row, column), (rows, columns) = cell, self.panel.shape
        window = slice(row, row + 1), slice(column, column + 1)
        return 0 <= row < rows and 0 <= column < columns and self.panel.shades(window).item() == Shade.WALL

    def _would_bury(self, trail: Trail) -> bool:
        """Whether its line would cover half the table, as one along every row of a wrapped list does."""
        covered = trail.length * self.viewport.size * (_THINNEST_LINE + _HALO)
        return covered > (max(self.panel.shape) * self.viewport.size) ** 2 / 2

    def _tint(self, trail: Trail) -> None:
        """Only the cells that it visits, through which their colours still show."""
        if (seen := trail.area.seen_through(self.window)).any():
            self.painter.save()
            self.painter.setClipRect(self.viewport.bounds, Qt.ClipOperation.IntersectClip)
            tint = [0, self.look.colour(trail.role, AREA_TINT).rgba()]
            draw_cells(self.painter, self.viewport, self.window, seen.view(np.uint8), tint)
            self.painter.restore()

    def _line(self, trail: Trail) -> None:
        """A path over cells too small for numbers, with a halo to part it from any background."""
        view = self.viewport
        points = (trail.cells[:, ::-1] + 0.5) * (view.cell_width, view.cell_height) + (view.left, view.top)
        seen: QRectF = view.bounds.adjusted(-20, -20, 20, 20)
        within = (points >= (seen.left(), seen.top())) & (points <= (seen.right(), seen.bottom()))
        inside: Array = within[:, 0] & within[:, 1]
        width = min(max(view.size * 0.35, _THINNEST_LINE), 5.0)
        pens = [QPen(QColor(self.look.theme.card), width + _HALO), pen_of(self.look, trail.role, width)]
        for pen in pens:
            pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        if trail.role is Role.GHOST:
            pens = [ghost_pen(self.look, max(view.size * 0.5, 7))]
        # Stairs finer than the line is wide cannot be seen, and each corner is slow to draw.
        pace = view.size * max(1, trail.strides.mean() if len(trail.strides) else 1)
        stride = max(1, int(6 / pace), int(inside.sum()) // _MOST_CORNERS)
        stretches = runs(inside[:-1] & inside[1:] & (trail.strides < self._shortest_leap))
        for start, stop in _sample(stretches, _MOST_CORNERS):
            corners = [*points[start : stop + 1 : stride].tolist(), points[stop].tolist()]
            line = QPolygonF([QPointF(x, y) for x, y in corners])
            for pen in pens:
                self.painter.setPen(pen)
                self.painter.drawPolyline(line)


def _stride(arrow: Arrow) -> int:
    return max(abs(arrow.head[0] - arrow.tail[0]), abs(arrow.head[1] - arrow.tail[1]))


def _sample(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: len(items) // most + 1]
