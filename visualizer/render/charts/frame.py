"""What every chart has: a title, a legend above the data, and labelled axes, laid out in fixed lengths."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from visualizer.base.messages import Words, say
from visualizer.render.charts.lettering import font_for
from visualizer.render.theme import Theme
from visualizer.scene.chart import Labelled

POINTS_PER_INCH = 72
_TEXT_POINTS = 9.5
_SMALLEST_SHEET = (30, 20)  # Like every length here, in ems. Text shrinks to keep this much room.
_EDGE = 0.7
_LEFT, _RIGHT, _BOTTOM = 5.9, 2.0, 4.0
_TITLE_SIZE, _TITLE_HEIGHT, _LEGEND_ROW = 1.2, 2.4, 1.55
_HANDLE, _HANDLE_GAP, _COLUMN_GAP = 1.6, 0.5, 1.2


class ChartSheet:
    """A figure, cleared, with the style to write on it."""

    def __init__(self, figure: Figure, kind: str, theme: Theme, language: str, text_scale: float) -> None:
        self.figure, self.theme, self.language = figure, theme, language
        width, height = (max(side * POINTS_PER_INCH, 1.0) for side in figure.get_size_inches())
        self.em = min(_TEXT_POINTS * text_scale, width / _SMALLEST_SHEET[0], height / _SMALLEST_SHEET[1])
        self.width, self.height = width / self.em, height / self.em
        self.stroke = self.em / _TEXT_POINTS  # the width of a thin line, in points
        # Making axes and their ticks is half of a redraw, so those of a like chart are used again.
        self._look = f"{kind} {theme} {self.em}"
        for artist in (*figure.texts, *figure.legends):
            artist.remove()
        for axes in figure.axes:
            if not str(axes.get_label()).startswith(self._look + "/"):
                figure.delaxes(axes)
        figure.set_layout_engine("none")
        figure.set_facecolor(theme.card)

    def frame(self, chart: Labelled, legend: Sequence[tuple[Artist, Words]], aside: float = 0) -> Axes:
        """The axes for the data, with `aside` ems left free on their right."""
        self._title(chart.title)
        top = self.height - _TITLE_HEIGHT - self._legend(legend) * _LEGEND_ROW - 0.8
        axes = self._axes("data", _LEFT, self.width - _RIGHT - aside, top)
        axes.spines[["top", "right"]].set_visible(False)
        self._write(axes.xaxis.label, chart.x_label)
        self._write(axes.yaxis.label, chart.y_label)
        # Fixed places spare Matplotlib from measuring every tick, and stop labels moving during a drag.
        box, whole = axes.get_position(), self.figure.transFigure
        axes.xaxis.set_label_coords(box.x0 + box.width / 2, 2 / self.height, whole)
        axes.yaxis.set_label_coords(1.8 / self.width, box.y0 + box.height / 2, whole)
        return axes

    def side_bar(self, beside: Axes, label: Words) -> Axes:
        """Narrow axes for a scale, in the room that `frame` left."""
        box = beside.get_position()
        left = box.x1 * self.width + 0.8
        axes = self._axes("scale", left, left + 0.9, box.y1 * self.height)
        axes.set_xticks([])
        axes.yaxis.tick_right()
        axes.yaxis.set_label_position("right")
        axes.yaxis.labelpad = 0
        self._write(axes.yaxis.label, label)
        return axes

    def ticks_across(self, axes: Axes, ems_each: float) -> int:
        return max(2, int(axes.get_position().width * self.width / ems_each))

    def ticks_up(self, axes: Axes) -> int:
        return max(2, min(8, int(axes.get_position().height * self.height / 2.6)))

    def say(self, words: Words) -> str:
        return say(words, self.language)

    def _write(self, label: Text, words: Words, size: float = 1, bold: bool = False) -> None:
        text = self.say(words)
        label.set(
            text=text, fontproperties=self._font(text, size, bold), color=self.theme.text, parse_math=False
        )

    def _font(self, text: str, size: float = 1, bold: bool = False) -> FontProperties:
        return font_for(text, self.language, size * self.em, bold)

    def _length(self, text: str, bold: bool = False) -> float:
        points = text_to_path.get_text_width_height_descent(text, self._font(text, bold=bold), ismath=False)[
            0
        ]
        return 1.04 * points / self.em  # Hinting widens small text.

    def _axes(self, purpose: str, left: float, right: float, top: float) -> Axes:
        box = (
            left / self.width,
            _BOTTOM / self.height,
            (right - left) / self.width,
            (top - _BOTTOM) / self.height,
        )
        label = f"{self._look}/{purpose}"
        for axes in self.figure.axes:
            if axes.get_label() == label:
                for artist in (*axes.patches, *axes.lines, *axes.images, *axes.collections):
                    artist.remove()
                axes.set_position(box)
                return axes
        axes = self.figure.add_axes(box, facecolor=self.theme.card, label=label)
        axes.set_title("", y=1)  # With a place given, Matplotlib does not measure the axes to find one.
        axes.spines[:].set_color(self.theme.muted)
        axes.tick_params(
            colors=self.theme.muted,
            labelsize=0.95 * self.em,
            length=0.35 * self.em,
            pad=0.3 * self.em,
        )
        return axes

    def _title(self, title: Words) -> None:
        text = self.say(title)
        size = min(_TITLE_SIZE, (self.width - 2 * _EDGE) / max(self._length(text, bold=True), 1))
        place = _EDGE / self.width, 1 - 1.7 / self.height
        self._write(self.figure.text(*place, ""), text, size, bold=True)

    def _legend(self, entries: Sequence[tuple[Artist, Words]]) -> int:
        """Returns how many rows it took."""
        labels = [self.say(words) for _, words in entries]
        lengths = [self._length(label) + _HANDLE + _HANDLE_GAP + _COLUMN_GAP for label in labels]
        room = self.width - 2 * _EDGE + _COLUMN_GAP
        rows = next((rows for rows in range(1, len(labels)) if _spread(lengths, rows) <= room), len(labels))
        legend = self.figure.legend(
            [handle for handle, _ in entries],
            labels,
            loc="upper left",
            bbox_to_anchor=(_EDGE / self.width, 1 - _TITLE_HEIGHT / self.height),
            ncols=-(-len(labels) // rows),
            prop=self._font(""),
            frameon=False,
            borderpad=0,
            borderaxespad=0.1,
            handlelength=_HANDLE,
            handleheight=0.9,
            handletextpad=_HANDLE_GAP,
            columnspacing=_COLUMN_GAP,
            labelspacing=0.35,
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            self._write(text, label)
        return rows


def _spread(lengths: Sequence[float], rows: int) -> float:
    """The width of a legend that is filled a column at a time."""
    return sum(max(lengths[start : start + rows]) for start in range(0, len(lengths), rows))
