"""Where a tree's calls fall in a rectangle of pixels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from visualizer.scene.tree.facts import Wrap
from visualizer.scene.tree.layout import TreeLayout
from visualizer.solver.trace import Array

HEAD, LINE, GAP_ACROSS, GAP_DOWN = 22, 16, 10, 26  # at a scale of 1. A node is a head and some lines.
SMALLEST_LABELLED, LARGEST_FITTED = 0.62, 1.3  # scales
_READABLE = 0.9
TEXT = 13  # pixels, at a scale of 1
_SMALLEST_IN_FULL = 0.85  # the scale below which compact nodes are easier to read
_SMALLEST_WORKING = 0.77  # the same for nodes with arithmetic, which compact ones would lose
_SMALLEST_TEXT, _LEADING = 10, 1.15  # of a compact node: pixels, and a line's height in those
_LONGEST_STRETCH = 1.25  # of the gaps, in the direction that has room to spare
_UNDER_WORKING = 6
_REACH = 8  # pixels, within which a dot is under the pointer


class Zoom(NamedTuple):
    scale: float
    centre: QPointF  # a column and a depth


class Widths(NamedTuple):
    """Of the longest texts on compact nodes, at a scale of 1."""

    arguments: float
    results: float


class Compact(NamedTuple):
    """A node that fills its place, and holds the bare arguments."""

    size: QSizeF
    text: int  # pixels
    valued: bool  # whether the value goes beneath


def _compact(widths: Widths, across: float, down: float) -> Compact | None:
    for lines, width, gap in ((2, max(widths), 13), (1, widths.arguments, 2)):
        text = int(min(TEXT, TEXT * (across - 9) / max(width, 1), (down - gap - 2) / lines / _LEADING))
        if text >= _SMALLEST_TEXT:
            wide = min(across - 5, max(width * text / TEXT + 12, 2.4 * text))
            return Compact(QSizeF(wide, min(down - gap, lines * text * _LEADING + 3)), text, lines == 2)
    return None


class NodeShape(NamedTuple):
    """At a scale of 1."""

    width: float
    wrap: Wrap | None = None

    @property
    def height(self) -> float:
        return HEAD + (LINE * self.wrap.most_lines + _UNDER_WORKING if self.wrap else LINE)


def natural_size(layout: TreeLayout, shape: NodeShape) -> QSizeF:
    return QSizeF(layout.width * (shape.width + GAP_ACROSS), layout.height * (shape.height + GAP_DOWN))


def best_shape(layout: TreeLayout, shapes: Sequence[NodeShape], room: QSizeF) -> NodeShape:
    """The first of those that leave out the least working and then shrink the least."""

    def merit(shape: NodeShape) -> tuple[int, float]:
        whole, omitted = natural_size(layout, shape), shape.wrap.omitted if shape.wrap else 0
        return -omitted, min(_READABLE, room.width() / whole.width(), room.height() / whole.height())

    return max(shapes, key=merit)


def compact_size(layout: TreeLayout, widths: Widths) -> QSizeF:
    """At which compact nodes hold their results in text of the usual size."""
    across, down = max(*widths, 2 * TEXT) + 10, 2 * TEXT * _LEADING + GAP_DOWN
    return QSizeF(layout.width * across, layout.height * down)


def readable_scale(layout: TreeLayout, shape: NodeShape, widths: Widths) -> float:
    """For following a large tree. Nodes with arithmetic are so large that few would be in sight."""
    if not shape.wrap:
        return _READABLE
    compact, whole = compact_size(layout, widths), natural_size(layout, shape)
    return min(_READABLE, max(compact.width() / whole.width(), compact.height() / whole.height()))


@dataclass(frozen=True)
class TreeFrame:
    """A tree may be far wider than deep, or the reverse, so it shrinks each way only as far as it must."""

    layout: TreeLayout
    area: QRectF
    node: QSizeF
    scale: float
    fitted: float  # the scale that shows everything
    across: float  # pixels to a column
    down: float  # pixels to a level
    origin: QPointF
    compact: Compact | None
    shape: NodeShape

    @classmethod
    def of(
        cls,
        layout: TreeLayout,
        area: QRectF,
        shape: NodeShape,
        zoom: Zoom | None = None,
        widths: Widths | None = None,
    ) -> TreeFrame:
        """With `widths`, nodes turn compact before they turn into dots."""
        whole = natural_size(layout, shape)
        fits = max(area.width(), 1) / whole.width(), max(area.height(), 1) / whole.height()
        fitted = min(*fits, LARGEST_FITTED)
        scale = max(zoom.scale, fitted) if zoom else fitted
        loosest = max(scale, 1) * _LONGEST_STRETCH
        across = max(scale, min(fits[0], loosest)) * (shape.width + GAP_ACROSS)
        down = max(scale, min(fits[1], loosest)) * (shape.height + GAP_DOWN)
        centre = zoom.centre if zoom else QPointF()
        spare = area.width() - layout.width * across, area.height() - layout.height * down
        left = min(0, max(spare[0], area.width() / 2 - (centre.x() + 0.5) * across))
        top = min(0, max(spare[1], area.height() / 2 - (centre.y() + 0.5) * down))
        corner = QPointF((spare[0] / 2 if spare[0] > 0 else left) + across / 2, top + down / 2)
        in_full = _SMALLEST_WORKING if shape.wrap else _SMALLEST_IN_FULL
        compact = _compact(widths, across, down) if widths and scale < in_full else None
        if compact and not compact.valued and scale >= SMALLEST_LABELLED:
            compact = None  # Larger text is not worth the values.
        node = compact.size if compact else QSizeF(shape.width, shape.height) * scale
        return cls(layout, area, node, scale, fitted, across, down, area.topLeft() + corner, compact, shape)

    @property
    def labelled(self) -> bool:
        return self.compact is not None or self.scale >= SMALLEST_LABELLED

    @property
    def shows_results(self) -> bool:
        return self.compact.valued if self.compact else self.labelled

    @property
    def levels(self) -> range:
        """Those in sight, and one more each way for the edges."""
        top, bottom = self.in_tree(self.area.topLeft()).y(), self.in_tree(self.area.bottomRight()).y()
        return range(max(0, math.floor(top)), min(self.layout.height, math.ceil(bottom) + 1))

    def in_sight(self) -> Array:
        """Calls of the whole run that are in sight, or whose edges are."""
        left, right = self.in_tree(self.area.topLeft()).x(), self.in_tree(self.area.bottomRight()).x()
        return self.layout.reaching(self.levels, left - 0.5, right + 0.5)

    def in_tree(self, point: QPointF) -> QPointF:
        return QPointF((point.x() - self.origin.x()) / self.across, (point.y() - self.origin.y()) / self.down)

    def places(self, calls: Array) -> tuple[Array, Array]:
        layout = self.layout
        return (
            self.origin.x() + layout.columns[calls] * self.across,
            self.origin.y() + layout.facts.depths[layout.stand_ins[calls]] * self.down,
        )

    def points(self, calls: Array) -> list[QPointF]:
        return list(map(QPointF, *(along.tolist() for along in self.places(calls))))

    def within(self, calls: Array) -> Array:
        """Which of some calls have a node in sight."""
        (x, y), middle, size = self.places(calls), self.area.center(), self.area.size() + self.node
        return np.asarray(
            (abs(x - middle.x()) <= size.width() / 2) & (abs(y - middle.y()) <= size.height() / 2)
        )

    def rect(self, call: int) -> QRectF:
        return self.rect_at(self.points(np.array([call]))[0])

    def rect_at(self, middle: QPointF) -> QRectF:
        size = self.node if self.labelled else QSizeF(self.dot, self.dot)
        return QRectF(
            middle.x() - size.width() / 2, middle.y() - size.height() / 2, size.width(), size.height()
        )

    @property
    def dot(self) -> float:
        """The width of a node that has no room for words."""
        return min(max(0.7 * min(self.across, self.down), 2.5), 14)

    def call_at(self, point: QPointF, made: int) -> int | None:
        """Of the first `made`."""
        size = self.rect_at(point).size()
        reach = QPointF(max(size.width() / 2, _REACH), max(size.height() / 2, _REACH))
        low, high = self.in_tree(point - reach), self.in_tree(point + reach)
        levels = range(max(0, math.ceil(low.y())), min(self.layout.height, math.floor(high.y()) + 1))
        calls = self.layout.reaching(levels, low.x(), high.x())
        x, y = self.places(calls)
        near = (calls < made) & (abs(x - point.x()) <= reach.x())
        distances = np.hypot(x - point.x(), y - point.y())[near]
        return int(calls[near][distances.argmin()]) if near.any() else None
