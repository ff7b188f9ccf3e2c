"""A class set as two PDF files, and one page of it as a picture."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from visualizer.base.progress import Progress, portion, unwatched
from visualizer.export.catalogue import PAPERS
from visualizer.export.worksheet import ClassSet, key_path
from visualizer.export.worksheet_page import key_page, sheet_page, title_of
from visualizer.formats.atomic import atomic_write
from visualizer.render.worksheet import WorksheetPage, WorksheetPainter
from visualizer.solver.grid.solution import Solution

_RESOLUTION = 96


def save(wanted: ClassSet, solutions: Sequence[Solution], path: Path, progress: Progress = unwatched) -> None:
    """Neither file is replaced until both are drawn."""
    for target in (path, key_path(path)):
        if target.exists():
            target.open("ab").close()  # If one is locked, the other must stay its match.
    with atomic_write(path) as sheets, atomic_write(key_path(path)) as key:
        sheets.write(_pdf(wanted, solutions, sheet_page, portion(progress, 0, 2)))
        key.write(_pdf(wanted, solutions, key_page, portion(progress, 1, 2)))
        sheets.flush()
        progress(1)  # the last chance to cancel


def picture_of(wanted: ClassSet, page: WorksheetPage, room: QSize) -> QImage:
    paper = _extent(wanted)
    image = QImage(
        paper.toSize().scaled(room, Qt.AspectRatioMode.KeepAspectRatio), QImage.Format.Format_RGB32
    )
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(image.width() / paper.width(), image.width() / paper.width())
        WorksheetPainter(painter, paper, wanted.language).paint(page)
    return image


def _paper(wanted: ClassSet) -> QPageSize:
    return QPageSize(QPageSize.PageSizeId[PAPERS[wanted.paper]])


def _extent(wanted: ClassSet) -> QSizeF:
    return QSizeF(_paper(wanted).sizePixels(_RESOLUTION))


def _pdf(
    wanted: ClassSet,
    solutions: Sequence[Solution],
    page_of: Callable[[ClassSet, Solution, int], WorksheetPage],
    progress: Progress,
) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("DP Visualizer")
    writer.setTitle(title_of(wanted))
    writer.setPageSize(_paper(wanted))
    writer.setResolution(_RESOLUTION)
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        pages = WorksheetPainter(painter, _extent(wanted), wanted.language)
        for index, solution in enumerate(solutions):
            progress(index / len(solutions))
            if index:
                writer.newPage()
            pages.paint(page_of(wanted, solution, index + 1))
    return bytes(buffer.data().data())
