"""Paints one page of a worksheet or of its key, in black and greys. Lengths are in 1/96 inch."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from visualizer.base.messages import Words, msg
from visualizer.render.look import Look
from visualizer.solver.trace import Cell

_BLACK, _FAINT, _WALL, _PATH = (QColor(grey, grey, grey) for grey in (0, 150, 110, 225))
_MARGIN, _GAP, _RULER, _BLANK = 52, 14, 18, 36
_GRID_ROOM, _LARGEST_GRID_CELL = QSizeF(340, 252), 56
_NARROWEST_GRID_CELL = 28  # for a signed digit
_LETTER, _NARROWEST_STATEMENT = 10, 260  # the width that a cell needs for each character; beside the grid
_LARGEST_TABLE_CELL = QSizeF(104, 84)
_WRAPPED = Qt.TextFlag.TextWordWrap.value
_CENTRED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextDontClip.value
_LONG_TITLE = 45


@dataclass(frozen=True)
class Cells:
    """`texts` has a block of rows for each number that a cell holds."""

    texts: Sequence[Sequence[Sequence[str]]]
    walls: Sequence[Cell]
    path: Sequence[Cell] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.texts[0]), len(self.texts[0][0])


@dataclass(frozen=True)
class WorksheetPage:
    title: str
    details: Words
    statement: Sequence[Words]  # paragraphs
    grid: Cells
    meaning: Words
    table: Cells
    question: Words
    answer: str = ""  # only in the key, which has no name line
    path: Words = ""


class WorksheetPainter:
    def __init__(self, painter: QPainter, paper: QSizeF, language: str) -> None:
        self._painter, self._look = painter, Look(language=language)
        self._room = QRectF(QPointF(), paper).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self._fonts: dict[tuple[int, bool], QFont] = {}

    def paint(self, page: WorksheetPage) -> None:
        self._painter.setPen(_BLACK)
        top = self._problem(page, self._heading(page) + _GAP) + _GAP
        below = _BLANK + _GAP + (self._height(page.path, 13) + _GAP / 2 if page.path else 0)
        top = self._answer(page, self._table(page.table, top, self._room.bottom() - below) + _GAP)
        self._write(page.path, top + _GAP / 2, 13)

    def _heading(self, page: WorksheetPage) -> float:
        room = self._room
        top = self._write(page.title, room.top(), 22 if len(page.title) < _LONG_TITLE else 14, bold=True)
        top = self._write(page.details, top + 2, 12)
        if not page.answer:
            self._blank(msg("Name:"), top, room.left(), room.width() * 0.64)
            self._blank(msg("Date:"), top, room.left() + room.width() * 0.68, room.width() * 0.32)
            return top + _BLANK
        self._painter.drawLine(QLineF(room.left(), top + _GAP / 2, room.right(), top + _GAP / 2))
        return top + _GAP / 2

    def _problem(self, page: WorksheetPage, top: float) -> float:
        """The grid stands beside the statement, which leaves the table the page's whole width.

        A wide grid of long numbers stands above it.
        """
        rows, columns = page.grid.shape
        side = min(_LARGEST_GRID_CELL, _GRID_ROOM.width() / columns, _GRID_ROOM.height() / rows)
        longest = max(len(text) for row in page.grid.texts[0] for text in row)
        across = max(side, _NARROWEST_GRID_CELL, _LETTER * longest) * columns
        across = min(across, self._room.width() - _RULER)
        box = QRectF(self._room.right() - across, top + _RULER, across, side * rows)
        self._cells(page.grid, box)
        width = box.left() - _RULER - 2 * _GAP - self._room.left()
        top += _RULER - 4
        if width < _NARROWEST_STATEMENT:
            top, width = box.bottom() + _GAP, self._room.width()
        for paragraph in page.statement:
            top = self._write(paragraph, top, 15, width=width) + _GAP / 2
        top = self._write(msg("Table"), top + _GAP / 2, 15, bold=True, width=width)
        return max(self._write(page.meaning, top + 2, 13, width=width), box.bottom())

    def _table(self, table: Cells, top: float, bottom: float) -> float:
        (rows, columns), room = table.shape, self._room.adjusted(_RULER, 0, 0, 0)
        height = min(_LARGEST_TABLE_CELL.height(), (bottom - top - _RULER) / rows)
        width = min(_LARGEST_TABLE_CELL.width(), room.width() / columns)
        box = QRectF(room.center().x() - width * columns / 2, top + _RULER, width * columns, height * rows)
        self._cells(table, box)
        return box.bottom()

    def _answer(self, page: WorksheetPage, top: float) -> float:
        line = self._blank(page.question, top, self._room.left(), self._room.width() * 0.64)
        self._use(20, bold=True)
        self._painter.drawText(line.p1() + QPointF(_GAP, -6), page.answer)
        return top + _BLANK

    def _blank(self, label: Words, top: float, left: float, width: float) -> QLineF:
        self._use(15)
        text, base = self._look.say(label), top + _BLANK
        self._painter.drawText(QPointF(left, base - 4), text)
        line = QLineF(
            left + self._painter.fontMetrics().horizontalAdvance(text) + 8, base, left + width, base
        )
        self._painter.drawLine(line)
        return line

    def _cells(self, cells: Cells, box: QRectF) -> None:
        painter, (rows, columns) = self._painter, cells.shape
        width, height = box.width() / columns, box.height() / rows

        def place(row: int, column: int) -> QRectF:
            return QRectF(box.left() + column * width, box.top() + row * height, width, height)

        for cell in cells.path:
            painter.fillRect(place(*cell), _PATH)
        xs = [box.left() + column * width for column in range(columns)]
        ys, parts = [box.top() + row * height for row in range(rows)], len(cells.texts)
        inner = [y + part * height / parts for y in ys for part in range(1, parts)]
        if inner:
            painter.setPen(QPen(_FAINT, 0.7, Qt.PenStyle.DotLine))
            painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in inner])
        for cell in cells.walls:
            painter.fillRect(place(*cell), _WALL)
        painter.setPen(QPen(_BLACK, 0.8))
        painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in xs[1:]])
        painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in ys[1:]])
        painter.setPen(QPen(_BLACK, 1.6))
        painter.drawRect(box)
        self._arrows([place(*cell).center() for cell in cells.path], min(width, height / parts) / 9)
        painter.setPen(_BLACK)
        self._use(10)
        for column, x in enumerate(xs):
            painter.drawText(QRectF(x, box.top() - _RULER, width, _RULER), _CENTRED, str(column))
        for row, y in enumerate(ys):
            painter.drawText(QRectF(box.left() - _RULER, y, _RULER, height), _CENTRED, str(row))
        for part, block in enumerate(cells.texts):
            self._numbers(block, box.topLeft() + QPointF(0, part * height / parts), width, height, parts)

    def _numbers(
        self, block: Sequence[Sequence[str]], corner: QPointF, width: float, height: float, parts: int
    ) -> None:
        """All in the largest size at which the widest fits."""
        painter, texts, pixels = (
            self._painter,
            {text for row in block for text in row},
            min(22, 0.62 * height / parts),
        )
        self._use(pixels)
        widest = max(map(painter.fontMetrics().horizontalAdvance, texts))
        self._use(pixels * min(1, 0.7 * width / max(widest, 1)))
        metrics = painter.fontMetrics()
        indents = {text: corner.x() + (width - metrics.horizontalAdvance(text)) / 2 for text in texts}
        base = corner.y() + (height / parts + metrics.capHeight()) / 2
        for row, line in enumerate(block):
            for column, text in enumerate(line):
                if text:
                    painter.drawText(QPointF(indents[text] + column * width, base + row * height), text)

    def _arrows(self, centres: Sequence[QPointF], size: float) -> None:
        """A head on each border that the path crosses, clear of the numbers."""
        painter = self._painter
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_BLACK)
        for here, there in pairwise(centres):
            middle, along = (here + there) / 2, (there - here) * (size / QLineF(here, there).length())
            across = QPointF(-along.y(), along.x())
            painter.drawPolygon([middle + along, middle - along + across, middle - along - across])
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def _use(self, pixels: float, *, bold: bool = False) -> None:
        key = int(pixels), bold
        if key not in self._fonts:
            self._fonts[key] = self._look.font(key[0], bold=bold)
            # So that the preview breaks its lines where the printed page does.
            self._fonts[key].setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self._painter.setFont(self._fonts[key])

    def _height(self, words: Words, pixels: float) -> float:
        self._use(pixels)
        return self._painter.boundingRect(self._room, _WRAPPED, self._look.say(words)).height()

    def _write(
        self, words: Words, top: float, pixels: float, *, bold: bool = False, width: float = 0
    ) -> float:
        """Returns where the text ends."""
        self._use(pixels, bold=bold)
        box = QRectF(self._room.left(), top, width or self._room.width(), self._room.height())
        text, flags = self._look.say(words), _WRAPPED
        if self._painter.boundingRect(box, flags, text).width() > box.width():
            flags = Qt.TextFlag.TextWrapAnywhere.value
        self._painter.drawText(box, flags, text)
        return top + self._painter.boundingRect(box, flags, text).height()
