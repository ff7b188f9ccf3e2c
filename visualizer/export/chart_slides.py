"""A chart as the frames of a video or the pages of a lecture, where a slide with its problem comes first."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from visualizer.export.chart_file import chart_file
from visualizer.export.content import Graph
from visualizer.export.job import Job
from visualizer.render.look import Look
from visualizer.render.text import Column, Paragraph, Typesetter
from visualizer.render.theme import THEMES

_PROBLEM, _CHART = 0, 1
_MARGIN = 0.1  # of the width
_USUAL_SIDE = 540  # pixels, of a slide whose words have their usual size


class ChartSlides:
    def __init__(self, job: Job, graph: Graph, scale: float) -> None:
        self._job, self._theme = job, THEMES[job.options.theme]
        self.chart = QImage.fromData(chart_file(job, graph, "png", scale))
        self.size = self.chart.size() / scale  # in the units that `paint` uses
        self.frames = (_PROBLEM, _CHART) if job.in_a_lecture else (_CHART,)

    def __iter__(self) -> Iterator[int]:
        return iter(self.frames)

    def paint(self, painter: QPainter, frame: int) -> None:
        whole = QRectF(QPointF(), self.size)
        if frame == _CHART:
            painter.drawImage(whole, self.chart)
            return
        job, margin = self._job, _MARGIN * whole.width()
        look = Look(self._theme, job.options.language, text_scale=min(self.size.toTuple()) / _USUAL_SIDE)
        paragraphs = [
            Paragraph(job.title, 28, bold=True),
            Paragraph(job.details, 14, self._theme.muted),
            Paragraph(job.problem, 18, space_above=16),
        ]
        words = Column(Typesetter(look, plain=True), paragraphs, whole.width() - 2 * margin)
        painter.fillRect(whole, self._theme.card)
        words.paint(painter, margin, max(whole.height() - words.height, 0) / 2)

    def image(self, frame: int) -> QImage:
        if frame == _CHART:
            return self.chart
        image = QImage(self.chart.size(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(image.width() / self.size.width(), image.height() / self.size.height())
            self.paint(painter, frame)
        return image
