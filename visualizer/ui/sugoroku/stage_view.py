"""The track and the chart that the tab has on show, again for the full screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words
from visualizer.ui.parts.widgets import Card, column, label, show_words
from visualizer.ui.sugoroku.chart_view import ChartView
from visualizer.ui.sugoroku.track import Position, TrackCard
from visualizer.ui.tab.document import Document


class StageView(QWidget):
    def __init__(self, document: Document, magnification: Callable[[], float]) -> None:
        super().__init__()
        self.track_card, self.chart = TrackCard(document), ChartView(magnification)
        self.caption = label(wrap=True)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._chart_card = Card(column(self.chart, self.caption, spacing=2))
        self.setLayout(column(self.track_card, self._chart_card, spacing=6))

    def show_track(self, position: Position | None, *, visible: bool) -> None:
        self.track_card.setVisible(visible)
        self.track_card.show_position(position)

    def show_chart(self, source: ChartView | None, caption: Words) -> None:
        self._chart_card.setVisible(source is not None)
        show_words(self.caption, caption)
        if source is None or source.make is None:
            self.chart.clear()
        elif source.make is not self.chart.make:
            self.chart.show_chart(source.make)
