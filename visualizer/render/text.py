"""Words wrapped to a width and measured before they are drawn, for the window and every painted export."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QRegion, QTextLayout, QTextOption

from visualizer.base.formula import Runs, TextRun, text_of_runs
from visualizer.base.messages import Words
from visualizer.render.layers import paint_layer
from visualizer.render.look import Look
from visualizer.teaching.explanation import Explanation, PartStyle

_LINE_SPACING = 1.36
_LINE_BREAK = "\u2028"
_KEPT_LAYOUTS = 64
_COORDINATES = re.compile(r"(\(\d{1,4},) (\d{1,4}\))")


class Paragraph(NamedTuple):
    words: Words
    pixels: float = 14
    colour: str | None = None  # None is the theme's text colour
    bold: bool = False
    monospace: bool = False
    space_above: float = 0
    indent: float = 0
    runs: Runs = ()  # If it is a row of a formula, its words, which break only where these allow.


class ExplanationSizes(NamedTuple):
    """In pixels, before the text scale."""

    title: float = 15
    body: float = 14
    above_title: float = 22
    above_formula: float = 4
    above_sentence: float = 6
    indent: float = 0  # of a formula's rows after the first


ON_A_SHEET = ExplanationSizes()


def explanation_paragraphs(
    explanation: Explanation, look: Look, sizes: ExplanationSizes = ON_A_SHEET
) -> list[Paragraph]:
    colours = {PartStyle.TARGET: look.theme.current, PartStyle.GENERAL: look.theme.muted}
    spaces = {
        PartStyle.TITLE: sizes.above_title,
        PartStyle.TARGET: sizes.above_formula,
        PartStyle.SENTENCE: sizes.above_sentence,
    }
    return [
        Paragraph(
            text,
            sizes.title if style is PartStyle.TITLE else sizes.body,
            colours.get(style),
            style.is_bold,
            style.is_formula,
            spaces.get(style, 0),
            0 if style in spaces else sizes.indent,
            runs,
        )
        for style, text, runs in explanation.parts(look.language)
    ]


class PlacedRun(NamedTuple):
    """A run of a formula and its rectangle. One that is wider than a whole line has one on each line."""

    run: TextRun
    rect: QRectF


class _Lines(NamedTuple):
    layout: QTextLayout
    box: QRectF  # round all of its ink
    height: float
    width: float


class Typesetter:
    """Making a font costs more than laying out a line, so each is kept. One thread only."""

    def __init__(self, look: Look, *, on_screen: bool = False) -> None:
        """On the screen, text is hinted and spaced as that of a label is."""
        self.look, self._on_screen = look, on_screen
        self._fonts: dict[tuple[float, bool, bool], QFont] = {}
        self.lines = lru_cache(_KEPT_LAYOUTS)(self._lines)  # Most words stay from one step to the next.

    def font(self, paragraph: Paragraph) -> QFont:
        key = pixels, bold, monospace = paragraph.pixels, paragraph.bold, paragraph.monospace
        if key not in self._fonts:
            self._fonts[key] = self.look.font(pixels, bold=bold, monospace=monospace)
            if not self._on_screen:  # Hinted widths hold at one scale only, and a sheet is seen at any.
                self._fonts[key].setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return self._fonts[key]

    def broken(self, paragraph: Paragraph, room: float) -> Runs:
        """A formula's runs, with a line break for a space wherever the next stretch would not fit."""
        metrics = QFontMetricsF(self.font(paragraph))
        if metrics.horizontalAdvance(text_of_runs(paragraph.runs)) <= room:
            return paragraph.runs
        stretches: list[list[TextRun]] = []
        for run in paragraph.runs:
            if run.breaks or not stretches:
                stretches.append([])
            stretches[-1].append(run)
        line = ""
        for stretch in stretches:
            if line and metrics.horizontalAdvance(line + text_of_runs(stretch)) > room:
                line, stretch[0] = "", stretch[0]._replace(text=_LINE_BREAK + stretch[0].text.lstrip())
            line += text_of_runs(stretch).lstrip(_LINE_BREAK)
        return tuple(run for stretch in stretches for run in stretch)

    def _lines(self, text: str, style: Paragraph, top: float, room: float) -> _Lines:
        font, option, left = self.font(style), QTextOption(), style.indent * self.look.text_scale
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        if self._on_screen:
            text = _COORDINATES.sub("\\1\xa0\\2", text)
        layout = QTextLayout(text, font)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        height = width = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room - left)
            drop = 0 if self._on_screen else font.pixelSize() - line.ascent()
            line.setPosition(QPointF(left, top + height + drop))
            height += line.height() if self._on_screen else round(font.pixelSize() * _LINE_SPACING)
            width = max(width, left + line.naturalTextWidth())
        layout.endLayout()
        # A line that is written from the right ends at the far side of its room.
        box = QRectF(0, top, width if text.isascii() else max(width, room), height)
        spare = font.pixelSize() / 2
        return _Lines(layout, box.adjusted(-spare, -spare, spare, spare), height, width)


class Column:
    """Paragraphs one below another. An empty one takes no room. Places are from its top left corner."""

    def __init__(self, setter: Typesetter, paragraphs: Iterable[Paragraph], width: float) -> None:
        self.height = self.width = 0.0
        self._layouts: list[tuple[_Lines, str, Runs]] = []
        look = setter.look
        for paragraph in paragraphs:
            if not (text := look.say(paragraph.words)):
                continue
            runs = paragraph.runs and setter.broken(paragraph, width - paragraph.indent * look.text_scale)
            text = text_of_runs(runs) or _LINE_BREAK.join(line.strip() for line in text.splitlines())
            self.height += paragraph.space_above * look.text_scale if self._layouts else 0
            lines = setter.lines(text, paragraph._replace(words="", runs=()), self.height, width)
            self.height += lines.height
            self.width = max(self.width, lines.width)
            self._layouts.append((lines, paragraph.colour or look.theme.text, runs))

    @property
    def leaves(self) -> list[PlacedRun]:
        """Where each leaf of its formulas is, in the order of reading."""
        return [
            one for lines, _, runs in self._layouts for one in _placed(lines.layout, runs) if one.run.leaf
        ]

    @property
    def results(self) -> list[PlacedRun]:
        """The leaves that the step arrives at: one, or a score and its count, or a share for each state."""
        return [one for one in self.leaves if one.run.leaf and one.run.leaf.is_result]

    def paint(
        self, painter: QPainter, left: float, top: float, opacity: Callable[[TextRun], float] | None = None
    ) -> None:
        """`opacity` fades runs of the formulas, and at 0 hides them. Nothing else moves."""
        for lines, colour, runs in self._layouts:
            placed = _placed(lines.layout, runs) if opacity else ()
            faded = [(rect, share) for run, rect in placed if opacity and (share := opacity(run)) < 1]
            box = lines.box.translated(left, top)
            draw = partial(_draw_lines, lines, colour, QPointF(left, top), faded)
            paint_layer(painter, draw.args, box, draw)


def _placed(layout: QTextLayout, runs: Runs) -> Iterator[PlacedRun]:
    stop = 0
    for run in runs:
        start, stop = stop, stop + len(run.text.encode("utf-16-le")) // 2  # as Qt counts
        for line in map(layout.lineAt, range(layout.lineCount())):
            ends = max(start, line.textStart()), min(stop, line.textStart() + line.textLength())
            if ends[0] < ends[1]:
                left, right = sorted(cast(tuple[float, int], line.cursorToX(end))[0] for end in ends)
                yield PlacedRun(run, QRectF(left, line.y(), right - left, line.height()))


def _draw_lines(
    lines: _Lines,
    colour: str,
    corner: QPointF,
    faded: list[tuple[QRectF, float]],
    painter: QPainter,
    _: QRect,
) -> None:
    """The layout is drawn once for each opacity, through a clip, so that no letter shifts as it fades."""
    painter.setPen(QColor(colour))
    if not faded:
        lines.layout.draw(painter, corner)
        return
    areas = {1.0: QRegion(lines.box.translated(corner).toAlignedRect())}
    for rect, opacity in faded:
        area = QRegion(rect.translated(corner).toRect())
        areas[1.0] -= area
        areas[opacity] = areas.get(opacity, QRegion()) + area
    for opacity, area in areas.items():
        painter.save()
        painter.setClipRegion(area, Qt.ClipOperation.IntersectClip)
        painter.setOpacity(painter.opacity() * opacity)
        lines.layout.draw(painter, corner)
        painter.restore()
