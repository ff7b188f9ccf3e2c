"""Where a grid's cells fall on a surface."""

from __future__ import annotations

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from visualizer.solver.trace import Cell, Window

LARGEST_FITTED_CELL = 112.0
# A grid of one row and 10,000 columns would otherwise be thinner than a pixel.
_THINNEST_GRID = 16.0
SMALLEST_NUMBERED_CELL = 18
_WIDEST_STRETCHED = 72


@dataclass(frozen=True)
class Viewport:
    area: QRectF
    shape: tuple[int, int]
    left: float  # of column 0
    top: float  # of row 0
    cell_width: float
    cell_height: float

    @classmethod
    def of(
        cls,
        area: QRectF,
        shape: tuple[int, int],
        size: float | None = None,
        centre: QPointF | None = None,
        *,
        stretched: bool = False,
    ) -> Viewport:
        """Cells of a size, or else fitted. `centre`, in cells, is in the middle if the edges allow.

        Cells that are `stretched` widen into any spare room.
        """
        size = size or fitted_size(area, shape)
        rows, columns = shape
        width, height = max(size, _THINNEST_GRID / columns), max(size, _THINNEST_GRID / rows)
        if stretched and size >= SMALLEST_NUMBERED_CELL:
            width = max(width, min(area.width() // columns, _WIDEST_STRETCHED))
        centre = QPointF(columns / 2, rows / 2) if centre is None else centre
        left = area.left() + _offset(area.width(), width * columns, width * centre.x())
        top = area.top() + _offset(area.height(), height * rows, height * centre.y())
        return cls(area, shape, left, top, width, height)

    @property
    def size(self) -> float:
        return min(self.cell_width, self.cell_height)

    @property
    def bounds(self) -> QRectF:
        """The part of the area that the grid covers."""
        return self.rect((0, 0), *self.shape).intersected(self.area)

    def rect(self, cell: Cell, rows: int = 1, columns: int = 1) -> QRectF:
        width, height = self.cell_width, self.cell_height
        return QRectF(
            self.left + cell[1] * width, self.top + cell[0] * height, columns * width, rows * height
        )

    def in_cells(self, point: QPointF) -> QPointF:
        return QPointF((point.x() - self.left) / self.cell_width, (point.y() - self.top) / self.cell_height)

    def nearest_cell(self, point: QPointF) -> Cell:
        found = self.in_cells(point)
        return (
            min(max(math.floor(found.y()), 0), self.shape[0] - 1),
            min(max(math.floor(found.x()), 0), self.shape[1] - 1),
        )

    def cell_at(self, point: QPointF) -> Cell | None:
        return self.nearest_cell(point) if self.bounds.contains(point) else None

    def window(self, pixel_ratio: float = 1.0) -> Window:
        """The cells in sight, with about one sample for each pixel."""
        first = self.nearest_cell(self.area.topLeft())
        last = self.nearest_cell(self.area.bottomRight())
        rows, columns = (
            slice(start - start % stride, stop + 1, stride)
            for start, stop, extent in zip(first, last, (self.cell_height, self.cell_width), strict=True)
            for stride in [max(1, math.ceil(1 / (extent * pixel_ratio) - 1e-6))]
        )
        return rows, columns


def fitted_size(area: QRectF, shape: tuple[int, int]) -> float:
    size = max(1e-6, min(area.width() / shape[1], area.height() / shape[0], LARGEST_FITTED_CELL))
    return math.floor(size) if size >= 16 else size


def panels_across(count: int, most: int = 3) -> int:
    """How many go side by side, for rows as even as they can be: four make a square."""
    return math.ceil(count / math.ceil(count / most)) if count else 1


def _offset(room: float, extent: float, centre: float) -> float:
    return round((room - extent) / 2 if extent <= room else min(0, max(room - extent, room / 2 - centre)))
