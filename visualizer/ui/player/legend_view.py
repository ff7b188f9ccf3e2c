"""A legend as a widget."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words
from visualizer.render.legend import LegendKey, LegendLayout
from visualizer.ui.parts.guard import guarded
from visualizer.ui.theme.appearance import look, words


@guarded
class LegendView(QWidget):
    def __init__(self, *, centred: bool = False) -> None:
        super().__init__()
        self._centred = centred
        self.entries: Sequence[tuple[LegendKey, Words]] = ()
        self.dots = False

    def show_entries(self, entries: Sequence[tuple[LegendKey, Words]]) -> None:
        self.entries = entries
        self.setAccessibleName(", ".join(words(meaning) for _, meaning in entries))
        self.update()

    def show_dots(self, dots: bool) -> None:
        self.dots = dots
        self.update()

    def legend(self) -> LegendLayout:
        return LegendLayout(self.entries, look(), self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            legend = self.legend()
            left = max(0, (self.width() - legend.widest_line) // 2) if self._centred else 0
            legend.paint(painter, QPointF(left, (self.height() - legend.height) / 2), dots=self.dots)
