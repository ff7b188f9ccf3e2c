"""PDF: one picture, or a page for each step. Pages are as large as the sheet, and leave memory when done."""

from collections.abc import Iterable
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QTransform

from visualizer.export.chart_file import chart_file
from visualizer.export.chart_slides import ChartSlides
from visualizer.export.content import Graph
from visualizer.export.job import Job
from visualizer.export.pages import Pages

_PIXELS_PER_INCH, _POINTS_PER_PIXEL = 96, 0.75
_CHART_SCALE = 3  # Among other pages a chart is pixels, since Qt cannot take in a page of Matplotlib's.


def write(file: BinaryIO, job: Job) -> None:
    if isinstance(job.content, Graph):
        file.write(chart_file(job, job.content, "pdf", 2))
    else:
        write_all(file, job.title, [job])


def write_all(file: BinaryIO, title: str, jobs: Iterable[Job]) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setTitle(title)
    writer.setCreator("DP Visualizer")
    writer.setResolution(_PIXELS_PER_INCH)
    try:
        for job in jobs:
            content = job.content
            pages = (
                ChartSlides(job, content, _CHART_SCALE) if isinstance(content, Graph) else Pages(job, content)
            )
            width, height = pages.size.width(), pages.size.height()
            # Qt rounds a page to whole points, and rounding up would leave a white edge.
            points = QSizeF(*(job.page or (int(side * _POINTS_PER_PIXEL) for side in (width, height))))
            page = points / _POINTS_PER_PIXEL if job.page else QSizeF(pages.size)
            writer.setPageSize(
                QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
            )
            writer.setPageMargins(QMarginsF())
            for step in pages:
                if painter.isActive():
                    writer.newPage()
                    _drain(buffer, file)
                else:
                    painter.begin(writer)
                    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
                painter.setTransform(QTransform.fromScale(page.width() / width, page.height() / height))
                pages.paint(painter, step)
    finally:
        if painter.isActive():
            painter.end()
    _drain(buffer, file)


def _drain(buffer: QBuffer, file: BinaryIO) -> None:
    file.write(buffer.data().data()[: buffer.pos()])
    buffer.seek(0)
