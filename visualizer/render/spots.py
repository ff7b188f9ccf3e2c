"""Where a motion's anchors are on one surface."""

from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from visualizer.render.look import Look
from visualizer.render.panel import number_size
from visualizer.render.text import Column
from visualizer.render.tree.frame import TEXT, TreeFrame
from visualizer.render.viewport import Viewport
from visualizer.scene.model import Anchor, AtCall, AtCell, AtRun

_SMALLEST_TEXT = 11
_SECOND_LINE, _SECOND_SIZE = 0.16, 0.6  # below the middle, in cells; of the first line's size


class Spot(NamedTuple):
    middle: QPointF
    pixels: float  # the size of a number there


@dataclass
class Spots:
    """Each panel and tree comes with the origin that it is painted from."""

    look: Look
    panels: dict[int, tuple[QPointF, Viewport]] = field(default_factory=dict)
    tree: tuple[QPointF, TreeFrame] | None = None
    runs: dict[AtRun, Spot] = field(default_factory=dict)

    def add_column(self, corner: QPointF, column: Column, seen: QRectF | None = None) -> None:
        """`seen` is the part of the surface in which it shows, if it can be scrolled."""
        for one in column.leaves:
            middle = one.chip.center() + corner
            self.runs.setdefault(one.at, Spot(middle if seen is None else _within(middle, seen), one.pixels))

    def find(self, anchor: Anchor) -> Spot | None:
        """One that is scrolled out of sight is at the edge that it went over."""
        if isinstance(anchor, AtRun):
            return self.runs.get(anchor)
        return self._of_call(anchor) if isinstance(anchor, AtCall) else self._of_cell(anchor)

    def _of_cell(self, cell: AtCell) -> Spot | None:
        if cell.panel not in self.panels:
            return None
        origin, viewport = self.panels[cell.panel]
        middle, pixels = (
            viewport.rect((cell.row, cell.column)).center(),
            float(number_size(viewport.size, self.look)),
        )
        if cell.field:
            middle, pixels = middle + QPointF(0, viewport.size * _SECOND_LINE), pixels * _SECOND_SIZE
        return Spot(_within(middle, viewport.bounds) + origin, max(pixels, _SMALLEST_TEXT))

    def _of_call(self, call: AtCall) -> Spot | None:
        if self.tree is None:
            return None
        origin, frame = self.tree
        node = frame.rect(call.call)
        value = node.center() + QPointF(0, node.height() / 5)
        return Spot(_within(value, frame.area) + origin, max(TEXT * frame.scale, _SMALLEST_TEXT))


def _within(point: QPointF, rect: QRectF) -> QPointF:
    return QPointF(
        min(max(point.x(), rect.left()), rect.right()), min(max(point.y(), rect.top()), rect.bottom())
    )
