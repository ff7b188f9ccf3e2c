"""Fits texts into cells. They are never clipped: they shrink, then a number is rounded and a word cut."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QStaticText

from visualizer.base.clipping import shorter_paths
from visualizer.base.numbers import ABOUT, MINUS, abbreviated
from visualizer.render.look import Look

_SMALLEST, _COMFORTABLE = 8, 12
_MOST_CACHED = 20_000
_NUMBER = re.compile(r"[+−-]?\d+(\.\d*)?(e[+−-]?\d+)?")
_WORDY = re.compile(r"""['"A-Za-z_]""")


class Fitted(NamedTuple):
    """A line of text that is ready to draw."""

    pixels: int
    text: QStaticText
    width: float
    height: float
    middle: float  # of a digit, from the top. Fonts differ in the room that they keep above and below.


class TextFitter:
    """Laying text out costs more than drawing it, so each result is kept. One thread only."""

    def __init__(self, look: Look) -> None:
        self._family = look.font(10)
        self._fonts: dict[int, QFont] = {}
        self._metrics: dict[int, QFontMetricsF] = {}
        self._fitted: dict[tuple[str, float, int], Fitted | None] = {}

    def font(self, pixels: int) -> QFont:
        if pixels not in self._fonts:
            self._fonts[pixels] = font = QFont(self._family)
            font.setPixelSize(pixels)
            self._metrics[pixels] = QFontMetricsF(font)
        return self._fonts[pixels]

    def fit(self, text: str, room: float, largest: int) -> Fitted | None:
        """The text in a width of `room`, at `largest` pixels if it can be."""
        key = text, room, largest
        if key not in self._fitted:
            if len(self._fitted) > _MOST_CACHED:
                self._fitted.clear()
            fitting = (self._shrunk(form, room, largest) for form in _forms(text))
            self._fitted[key] = next(filter(None, fitting), None)
        return self._fitted[key]

    def cut(self, text: str, room: float, largest: int) -> Fitted | None:
        """For a text that does not fit. Left blank, its cell would look as if it had none yet."""
        if not _NUMBER.match(text) and text[:1] != ABOUT:  # Part of a number would read as another number.
            pixels = min(largest, _SMALLEST + 2)
            self.font(pixels)
            start = self._metrics[pixels].elidedText(text[:100], Qt.TextElideMode.ElideRight, room - 1)
            if len(start) > 1:
                return self.fit(start, room, pixels)
        return self.fit("…", room, largest)

    def _shrunk(self, text: str, room: float, largest: int) -> Fitted | None:
        if largest < _SMALLEST or len(text) * _SMALLEST * 0.3 > room:
            return None
        per_pixel = self._width(text, largest) / largest
        # Leave space for arrows at the sides, unless that would make the text hard to read.
        pixels = min(largest, int(max(0.7 * room / per_pixel, min(_COMFORTABLE, room / per_pixel))))
        while pixels >= _SMALLEST and (width := self._width(text, pixels)) > room:
            pixels -= 1
        if pixels < _SMALLEST:
            return None
        ready = QStaticText(text)
        ready.setTextFormat(Qt.TextFormat.PlainText)
        metrics = self._metrics[pixels]
        return Fitted(pixels, ready, width, metrics.height(), metrics.ascent() - metrics.capHeight() / 2)

    def _width(self, text: str, pixels: int) -> float:
        self.font(pixels)
        return self._metrics[pixels].horizontalAdvance(text)


def _forms(text: str) -> Iterator[str]:
    """The text, then shorter ways to say it. Digits in a string or a name are no number, so they stay."""
    yield text
    yield from shorter_paths(text)
    if (found := _NUMBER.fullmatch(text.removeprefix(ABOUT))) and any(found.groups()):
        value = float(found[0].replace(MINUS, "-"))
        for figures in (3, 2, 1):
            short = re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.{figures}g}")
            rough = ABOUT * (float(short) != value or text[0] == ABOUT)
            yield rough + short.replace("-", MINUS)
            if short.startswith("0."):
                yield rough + short[1:]
    elif not _WORDY.search(text):
        yield from (abbreviated(text), abbreviated(text, places=0))
