"""Words wrapped to a width and measured before they are drawn, for the window and every painted export."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate, compress, count, pairwise
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QRegion,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from visualizer.base.formula import Runs, TextRun, text_of_runs
from visualizer.base.messages import Words
from visualizer.render.layers import paint_layer
from visualizer.render.look import Look
from visualizer.scene.model import AtRun
from visualizer.teaching.explanation import Explanation, PartStyle

_LINE_SPACING = 1.36
_LINE_BREAK = "\u2028"
_KEPT_LAYOUTS, _KEPT_COLUMNS = 64, 8
_COORDINATES = re.compile(r"(\(\d{1,4},) (\d{1,4}\))")
_SUBSCRIPTS = re.compile(r"(?<=\w)(\[(?:[^][]|\[[^][]*\]){1,24}\])+")
_NO_BREAK = "\u2060"
_CHIP_PADDING, _CHIP_LEADING = 0.36, 0.2  # of the text's size: at each side, and above and below


class Paragraph(NamedTuple):
    words: Words
    pixels: float = 14
    colour: str | None = None  # None is the theme's text colour
    bold: bool = False
    monospace: bool = False
    space_above: float = 0
    indent: float = 0
    runs: Runs = ()  # If it is a row of a formula, its words, which break only where these allow.
    row: tuple[int, int] = (0, 0)  # and which one, as in `AtRun`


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
    explanation: Explanation, look: Look, sizes: ExplanationSizes = ON_A_SHEET, side: int = 0
) -> list[Paragraph]:
    """`side` is 1 for the second of two that are compared."""
    rows = count()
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
            (side, next(rows) if runs else 0),
        )
        for style, text, runs in explanation.parts(look.language)
    ]


class PlacedRun(NamedTuple):
    """A run of a formula and its rectangle. One that is wider than a whole line has one on each line."""

    run: TextRun
    rect: QRectF
    at: AtRun
    pixels: int  # the size of its text
    chip: QRectF  # the room that is kept round it, if it is a cell's number


class _Lines(NamedTuple):
    layout: QTextLayout
    box: QRectF  # round all of its ink
    height: float
    width: float


class Typesetter:
    """Making a font costs more than laying out a line, so each is kept. One thread only."""

    def __init__(self, look: Look, *, on_screen: bool = False, plain: bool = False) -> None:
        """On the screen, text is hinted and spaced as that of a label is.

        With `plain`, each line stays one plain string, which in SVG or PDF can be searched for and copied.
        """
        self.look, self._on_screen, self.plain = look, on_screen, plain
        self._fonts: dict[tuple[float, bool, bool], QFont] = {}
        self.lines = lru_cache(_KEPT_LAYOUTS)(self._lines)  # Most words stay from one step to the next.
        self._columns: deque[tuple[object, Column]] = deque(maxlen=_KEPT_COLUMNS)

    def column(self, paragraphs: list[Paragraph], width: float) -> "Column":
        """The same one again, for words that have not changed since the last frame."""
        if any(paragraph.runs for paragraph in paragraphs):
            return Column(self, paragraphs, width)
        wanted = width, paragraphs
        for made_for, column in self._columns:
            if made_for == wanted:
                return column
        self._columns.appendleft((wanted, Column(self, paragraphs, width)))
        return self._columns[0][1]

    def font(self, paragraph: Paragraph) -> QFont:
        key = pixels, bold, monospace = paragraph.pixels, paragraph.bold, paragraph.monospace
        if key not in self._fonts:
            self._fonts[key] = self.look.font(pixels, bold=bold, monospace=monospace)
            if not self._on_screen:  # Hinted widths hold at one scale only, and a sheet is seen at any.
                self._fonts[key].setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return self._fonts[key]

    def padding(self, paragraph: Paragraph) -> int:
        """At each side of a cell's number in a formula."""
        return 0 if self.plain else round(self.font(paragraph).pixelSize() * _CHIP_PADDING)

    def width_of(self, paragraph: Paragraph, runs: Sequence[TextRun]) -> float:
        text = QFontMetricsF(self.font(paragraph)).horizontalAdvance(text_of_runs(runs).lstrip(_LINE_BREAK))
        return text + 2 * self.padding(paragraph) * sum(map(_is_chip, runs))

    def widest_formula(self, paragraphs: Iterable[Paragraph]) -> float:
        """The room in which no row of a formula wraps."""
        rows = (one for one in paragraphs if one.runs)
        widths = (self.width_of(one, one.runs) + one.indent * self.look.text_scale + 1 for one in rows)
        return max(widths, default=0)

    def broken(self, paragraph: Paragraph, room: float) -> Runs:
        """A formula's runs, with a line break for a space wherever the next stretch would not fit."""
        if self.width_of(paragraph, paragraph.runs) <= room:
            return paragraph.runs
        stretches: list[list[TextRun]] = []
        depth = 0  # of subscripts
        for run in paragraph.runs:
            if (run.breaks and depth <= 0) or not stretches:
                stretches.append([])
            stretches[-1].append(run)
            depth += run.text.count("[") - run.text.count("]")
        line: list[TextRun] = []
        for stretch in stretches:
            if line and self.width_of(paragraph, line + stretch) > room:
                line, stretch[0] = [], stretch[0]._replace(text=_LINE_BREAK + stretch[0].text.lstrip())
            line += stretch
        return tuple(run for stretch in stretches for run in stretch)

    def glued(self, text: str) -> str:
        """So that no line ends inside a subscript, or between two."""
        return text if self.plain or "[" not in text else _glued(text)

    def prose(self, text: str, paragraph: Paragraph, room: float) -> str:
        """As `glued`. Plain text may hold no glue, so it gets line breaks where the glued text would wrap."""
        text = _LINE_BREAK.join(map(str.strip, self.glued(text).splitlines()))
        if not self.plain or (glued := _glued(text)) == text:
            return text
        layout = self.lines(glued, paragraph, 0, room, ()).layout
        units = glued.encode("utf-16-le")  # as Qt counts
        starts = (2 * layout.lineAt(line).textStart() for line in range(layout.lineCount()))
        lines = (units[start:stop].decode("utf-16-le").strip() for start, stop in pairwise([*starts, None]))
        return _LINE_BREAK.join(lines).replace(_NO_BREAK, "").replace("\xa0", " ")

    def _lines(self, text: str, style: Paragraph, top: float, room: float, padded: tuple[int, ...]) -> _Lines:
        """`padded` are the letters that get a chip's padding after them."""
        font, option, left = self.font(style), QTextOption(), style.indent * self.look.text_scale
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        if self._on_screen:
            text = _COORDINATES.sub("\\1\xa0\\2", text)
        layout = QTextLayout(text, font)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        if padded and (padding := self.padding(style)):
            layout.setFormats([_spaced(letter, padding) for letter in padded if letter >= 0])
        leading = round(font.pixelSize() * _CHIP_LEADING * (1 if self._on_screen else 0.5)) if padded else 0
        layout.beginLayout()
        height = width = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room - left)
            drop = 0 if self._on_screen else font.pixelSize() - line.ascent()
            line.setPosition(QPointF(left, top + height + drop + leading))
            height += line.height() if self._on_screen else round(font.pixelSize() * _LINE_SPACING)
            height += 2 * leading
            width = max(width, left + line.naturalTextWidth())
        layout.endLayout()
        # A line that is written from the right ends at the far side of its room.
        box = QRectF(0, top, width if text.isascii() else max(width, room), height)
        spare = font.pixelSize() / 2
        return _Lines(layout, box.adjusted(-spare, -spare, spare, spare), height, width)


def _glued(text: str) -> str:
    return _SUBSCRIPTS.sub(lambda found: _NO_BREAK.join(found[0].replace(" ", "\xa0")), text)


def _is_chip(run: TextRun) -> bool:
    """Whether it is a cell's value, and not its name."""
    return bool(run.leaf and run.leaf.cell and run.leaf.value and run.text != run.leaf.name)


def _spaced(letter: int, padding: float) -> QTextLayout.FormatRange:
    spaced, style = QTextLayout.FormatRange(), QTextCharFormat()
    style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
    style.setFontLetterSpacing(padding)
    spaced.start, spaced.length, spaced.format = letter, 1, style
    return spaced


def _spans(runs: Runs) -> Iterator[tuple[int, int]]:
    """Where each run starts and stops, as Qt counts."""
    return pairwise(accumulate((len(run.text.encode("utf-16-le")) // 2 for run in runs), initial=0))


class Column:
    """Paragraphs one below another. An empty one takes no room. Places are from its top left corner."""

    def __init__(self, setter: Typesetter, paragraphs: Iterable[Paragraph], width: float) -> None:
        self.height = self.width = 0.0
        self.setter = setter
        self.cuts_a_formula = False  # somewhere other than at an operator
        self._layouts: list[tuple[_Lines, Paragraph]] = []
        look = setter.look
        for paragraph in paragraphs:
            if not (text := look.say(paragraph.words)):
                continue
            runs = paragraph.runs and setter.broken(paragraph, width - paragraph.indent * look.text_scale)
            are_chips = list(map(_is_chip, runs))
            runs = tuple(
                run._replace(text=setter.glued(run.text)) if "[" in run.text else run for run in runs
            )
            style = paragraph._replace(words="", runs=())
            text = text_of_runs(runs) or setter.prose(text, style, width)
            chips = compress(_spans(runs), are_chips)
            padded = tuple(end - 1 for span in chips for end in span)
            self.height += paragraph.space_above * look.text_scale if self._layouts else 0
            lines = setter.lines(text, style, self.height, width, padded)
            self.height += lines.height
            self.width = max(self.width, lines.width)
            self.cuts_a_formula |= bool(runs) and lines.layout.lineCount() > text.count(_LINE_BREAK) + 1
            self._layouts.append((lines, paragraph._replace(runs=runs)))

    @cached_property
    def _rows(self) -> list[list[PlacedRun]]:
        return [list(self._placed(lines, one)) if one.runs else [] for lines, one in self._layouts]

    @property
    def leaves(self) -> list[PlacedRun]:
        """Where each leaf of its formulas is, in the order of reading."""
        return [one for row in self._rows for one in row if one.run.leaf]

    def paint(
        self, painter: QPainter, left: float, top: float, opacity: Callable[[PlacedRun], float] | None = None
    ) -> None:
        """`opacity` fades runs of the formulas, and at 0 hides them. Nothing else moves."""
        for index, (lines, paragraph) in enumerate(self._layouts):
            placed = self._rows[index] if opacity else ()
            faded = [(one.rect, share) for one in placed if opacity and (share := opacity(one)) < 1]
            colour = paragraph.colour or self.setter.look.theme.text
            draw = partial(_draw_lines, lines, colour, QPointF(left, top), faded)
            paint_layer(painter, draw.args, lines.box.translated(left, top), draw)

    def _placed(self, lines: _Lines, paragraph: Paragraph) -> Iterator[PlacedRun]:
        layout, runs = lines.layout, paragraph.runs
        padding, pixels = self.setter.padding(paragraph), self.setter.font(paragraph).pixelSize()
        each = map(layout.lineAt, range(layout.lineCount()))
        extents = [(line, line.textStart(), line.textStart() + line.textLength()) for line in each]
        for index, (run, (start, stop)) in enumerate(zip(runs, _spans(runs), strict=True)):
            for line, first, last in extents:
                ends = max(start, first), min(stop, last)
                if ends[0] < ends[1]:
                    left, right = sorted(cast(tuple[float, int], line.cursorToX(end))[0] for end in ends)
                    rect = QRectF(left, line.y(), right - left, line.height())
                    # Padding follows a letter, so the rectangle already has that on its right.
                    chip = (
                        rect.adjusted(1 - padding, -1.5, -1, 1.5) if padding else rect.adjusted(-1, 0, 1, 0)
                    )
                    yield PlacedRun(run, rect, AtRun(*paragraph.row, index), pixels, chip)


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
