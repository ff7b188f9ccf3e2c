"""The words on a sheet, wrapped to a width and measured before they are drawn."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QTextLayout, QTextOption

from visualizer.base.messages import Words, msg
from visualizer.render.layers import paint_layer
from visualizer.render.look import Look
from visualizer.scene.model import Scene
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import BLANK

_LINE_SPACING = 1.36
_LINE_BREAK = "\u2028"
_LONGEST_LARGE_FIGURE = 12
_KEPT_LAYOUTS = 64


class Paragraph(NamedTuple):
    words: Words
    pixels: float = 14
    colour: str | None = None  # None is the theme's text colour
    bold: bool = False
    monospace: bool = False
    space_above: float = 0


class _Lines(NamedTuple):
    layout: QTextLayout
    box: QRectF  # round all of its ink
    height: float
    width: float


class Typesetter:
    """Making a font costs more than laying out a line, so each is kept. One thread only."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self._fonts: dict[tuple[float, bool, bool], QFont] = {}
        self.lines = lru_cache(_KEPT_LAYOUTS)(self._lines)  # Most words stay from one step to the next.

    def font(self, paragraph: Paragraph) -> QFont:
        key = pixels, bold, monospace = paragraph.pixels, paragraph.bold, paragraph.monospace
        if key not in self._fonts:
            self._fonts[key] = self.look.font(pixels, bold=bold, monospace=monospace)
            # Hinted widths hold at one scale only, and a sheet is seen at any.
            self._fonts[key].setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return self._fonts[key]

    def _lines(self, text: str, style: Paragraph, top: float, room: float) -> _Lines:
        font, option = self.font(style), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout = QTextLayout(_LINE_BREAK.join(line.strip() for line in text.splitlines()), font)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        height = width = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            line.setPosition(QPointF(0, top + height + font.pixelSize() - line.ascent()))
            height += round(font.pixelSize() * _LINE_SPACING)
            width = max(width, line.naturalTextWidth())
        layout.endLayout()
        # A line that is written from the right ends at the far side of its room.
        box = QRectF(0, top, width if text.isascii() else max(width, room), height)
        spare = font.pixelSize() / 2
        return _Lines(layout, box.adjusted(-spare, -spare, spare, spare), height, width)


class Column:
    """Paragraphs one below another. An empty one takes no room."""

    def __init__(self, setter: Typesetter, paragraphs: Iterable[Paragraph], width: float) -> None:
        self.height = self.width = 0.0
        self._layouts: list[tuple[_Lines, str]] = []
        look = setter.look
        for paragraph in paragraphs:
            if not (text := look.say(paragraph.words)):
                continue
            self.height += paragraph.space_above * look.text_scale if self._layouts else 0
            lines = setter.lines(text, Paragraph("", *paragraph[1:]), self.height, width)
            self.height += lines.height
            self.width = max(self.width, lines.width)
            self._layouts.append((lines, paragraph.colour or look.theme.text))

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        for lines, colour in self._layouts:
            box = lines.box.translated(left, top)
            draw = partial(_draw_lines, lines.layout, colour, QPointF(left, top))
            paint_layer(painter, draw.args, box, draw)


def _draw_lines(layout: QTextLayout, colour: str, corner: QPointF, painter: QPainter, _: QRect) -> None:
    painter.setPen(QColor(colour))
    layout.draw(painter, corner)


def explanation_paragraphs(explanation: Explanation, look: Look) -> list[Paragraph]:
    paragraphs = [Paragraph(explanation.title, 15, bold=True, space_above=22)]
    if explanation.formula:
        name, *lines = explanation.formula
        paragraphs.append(Paragraph(name, 14, look.theme.current, True, True, space_above=4))
        for number, line in enumerate(lines, 1):
            last = number == len(lines)
            colour = look.theme.muted if number == 1 and not last else None
            paragraphs.append(Paragraph(line, 14, colour, last, True))
    return [*paragraphs, Paragraph(explanation.sentence, space_above=6)]


def problem_paragraphs(problem: Words) -> list[Paragraph]:
    return (
        [Paragraph(msg("The problem"), 15, bold=True), Paragraph(problem, space_above=4)] if problem else []
    )


def answer_paragraphs(scene: Scene, look: Look, blank: bool) -> list[Paragraph]:
    """With `blank`, a line to write on takes the answer's place."""
    headline, theme = scene.headline, look.theme
    title = Paragraph(msg("Answer"), 15, bold=True, space_above=16)
    if headline.wrong:
        title = Paragraph(msg("Wrong method's answer"), 15, theme.wrong, bold=True, space_above=16)
    size = 32 if len(look.say(headline.figure)) <= _LONGEST_LARGE_FIGURE else 22
    answer = [Paragraph(headline.figure, size, bold=True), Paragraph(headline.meaning, 14, theme.muted)]
    return [
        title,
        *([Paragraph(BLANK, 22, theme.muted, space_above=14)] if blank else answer),
        Paragraph(scene.path, space_above=10),
        Paragraph(scene.summary, space_above=10),
    ]
