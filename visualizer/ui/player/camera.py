"""The zoom, the scroll and the hover that a scene's panels of one shape share."""

from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from visualizer.render.viewport import Viewport, fitted_size
from visualizer.solver.trace import Cell

_LARGEST_CELL = 200.0
ZOOM_STEP = 1.4


class Camera(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.size: float | None = None  # of a cell; None fits the whole grid
        self.centre: QPointF | None = None
        self.hovered: Cell | None = None

    def viewport(self, area: QRectF, shape: tuple[int, int], *, stretched: bool = False) -> Viewport:
        return Viewport.of(area, shape, self.size, self.centre, stretched=stretched)

    def fit(self) -> None:
        self.size = self.centre = None
        self.changed.emit()

    def look_at(self, cell: Cell, size: float) -> None:
        self.size, self.centre = size, QPointF(cell[1] + 0.5, cell[0] + 0.5)
        self.changed.emit()

    def zoom(self, viewport: Viewport, factor: float, anchor: QPointF) -> None:
        """The cell under `anchor` stays there."""
        # A single row never outgrows its card.
        largest = min(_LARGEST_CELL, viewport.area.height()) if viewport.shape[0] == 1 else _LARGEST_CELL
        size = min(viewport.size * factor, largest)
        if size >= 8:
            size = round(size) if round(size) != viewport.size else viewport.size + (1 if factor > 1 else -1)
        if size <= fitted_size(viewport.area, viewport.shape):
            self.fit()
            return
        self.size = min(size, largest)
        self.centre = viewport.in_cells(anchor) + (viewport.area.center() - anchor) / self.size
        self.changed.emit()

    def pan(self, viewport: Viewport, pixels: QPointF) -> None:
        if self.size:
            self.centre = viewport.in_cells(viewport.area.center() - pixels)
            self.changed.emit()

    def reveal(self, viewport: Viewport, cell: Cell) -> None:
        """Scroll as little as brings a cell and its neighbours into sight."""
        room = min(viewport.size, viewport.area.width() / 4, viewport.area.height() / 4)
        wanted, area = viewport.rect(cell).adjusted(-room, -room, room, room), viewport.area
        if self.size and not area.contains(wanted):
            right = max(0, area.left() - wanted.left()) - max(0, wanted.right() - area.right())
            down = max(0, area.top() - wanted.top()) - max(0, wanted.bottom() - area.bottom())
            self.pan(viewport, QPointF(right, down))

    def hover(self, cell: Cell | None) -> None:
        if cell != self.hovered:
            self.hovered = cell
            self.changed.emit()
