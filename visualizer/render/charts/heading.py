"""A title and a few lines above a chart, for a file."""

from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from visualizer.base.messages import Words, say
from visualizer.render.charts.frame import POINTS_PER_INCH
from visualizer.render.charts.lettering import font_for
from visualizer.render.theme import Theme

_MARGIN, _INDENT = 12, 7  # points, like every length here
_TITLE, _TEXT, _LINE_SPACING = 16.5, 10.5, 1.45


def add_heading(
    figure: Figure, title: str, lines: Sequence[Words], theme: Theme, language: str, text_scale: float = 1
) -> Bbox:
    """It is written above the figure's own edge. Returns the box, in inches, that holds both."""
    width, height = figure.get_size_inches() * POINTS_PER_INCH
    paragraphs = [(title, _TITLE, True), *((say(line, language), _TEXT, False) for line in lines)]
    rule = y = height + 4
    y += _TEXT * text_scale
    for index, (text, size, bold) in reversed(list(enumerate(paragraphs))):
        font = font_for(text, language, size * text_scale, bold)
        for line in reversed(list(_wrapped(text, font, width - 2 * _INDENT))):
            colour = theme.muted if index == 1 else theme.text
            figure.text(
                _INDENT / width, y / height, line, fontproperties=font, color=colour, parse_math=False
            )
            y += max(size, _TEXT * 1.15) * _LINE_SPACING * text_scale
    ends = [_INDENT / width, 1 - _INDENT / width]
    figure.add_artist(Line2D(ends, [rule / height] * 2, color=theme.border, linewidth=0.75, clip_on=False))
    return Bbox(
        Bbox.from_extents(-_MARGIN, -_MARGIN / 2, width + _MARGIN, y + _MARGIN).get_points() / POINTS_PER_INCH
    )


def _wrapped(text: str, font: FontProperties, width: float) -> Iterator[str]:
    """At spaces where there are any, since Chinese and Japanese have none."""
    while text:
        end = len(text)
        while (length := text_to_path.get_text_width_height_descent(text[:end], font, False)[0]) > width:
            end = max(1, min(end - 1, int(end * width / length)))
        if end < len(text) and " " in text[end // 2 : end + 1]:
            end = text.rindex(" ", 0, end + 1)
        yield text[:end]
        text = text[end:].lstrip()
