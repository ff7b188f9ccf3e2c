"""Draws a chart onto any Matplotlib figure, touching no global state."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, StepPatch
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from visualizer.base.messages import Words
from visualizer.render.charts.frame import ChartSheet
from visualizer.render.theme import Theme
from visualizer.scene.chart import Bars, Chart, Convergence, HeatChart
from visualizer.solver.trace import Array

_HATCHES = ("", "///")  # by player
_NARROWEST_GROUP = 0.9  # ems. Bars with less room than this become overlapping steps.
_GROUP_WIDTH = 0.84
_MOST_SAMPLES = 500
_DASHES = (0, (4, 2))
_TICK_STEPS = [1, 2, 5, 10]


def draw_chart(
    figure: Figure, chart: Chart, theme: Theme, language: str = "en", text_scale: float = 1
) -> Axes:
    """Replace what the figure holds, laid out for its present size.

    Returns the axes whose data coordinates `chart.describe` takes.
    """
    sheet = ChartSheet(figure, type(chart).__name__, theme, language, text_scale)
    match chart:
        case Bars():
            return _draw_bars(sheet, chart)
        case HeatChart():
            return _draw_heat_map(sheet, chart)
        case Convergence():
            return _draw_convergence(sheet, chart)


def _draw_bars(sheet: ChartSheet, chart: Bars) -> Axes:
    shown = chart.shown
    apart = len(shown) * _NARROWEST_GROUP <= sheet.width
    looks = [_bar_look(sheet, series.player, apart) for series in chart.series]
    outline = Patch(facecolor="none", edgecolor=sheet.theme.text, linewidth=sheet.stroke, linestyle=_DASHES)
    legend = [(look, series.legend) for look, series in zip(looks, chart.series, strict=True)]
    axes = sheet.frame(chart, [*legend, (outline, chart.earlier_legend)] if chart.earlier_legend else legend)
    layers = [(index, series.values, looks[index]) for index, series in enumerate(chart.series)]
    layers += [(index, series.earlier, outline) for index, series in enumerate(chart.series)]
    for index, values, look in layers:
        if values is None or not (heights := values[shown.start - 1 : shown.stop - 1]).size:
            continue
        drawn = shown[: len(heights)]
        edges = np.arange(drawn.start, drawn.stop + 1) - 0.5
        if apart:
            heights, edges = _separated(heights, drawn, index, len(looks))
        _add_steps(axes, StepPatch(heights, edges), look)
    axes.set_xlim(shown.start - 0.5, shown.stop - 0.5)
    axes.set_ylim(0, chart.tallest * 1.04)
    _whole_ticks(axes.xaxis, sheet.ticks_across(axes, 1.8 + 0.8 * len(str(shown.stop))))
    _chance_ticks(sheet, axes)
    return axes


def _bar_look(sheet: ChartSheet, player: int, apart: bool) -> Patch:
    colour, hatch = (sheet.theme.first_player, sheet.theme.second_player)[player], _HATCHES[player]
    if apart:
        return Patch(facecolor=colour, edgecolor=sheet.theme.card, hatch=hatch, linewidth=0)
    fill = to_rgba(colour, 0.15 if hatch else 0.55)
    return Patch(facecolor=fill, edgecolor=colour, hatch=hatch, linewidth=sheet.stroke)


def _separated(heights: Array, shown: range, index: int, group: int) -> tuple[Array, Array]:
    """One series' bars as a single outline with gaps, which draws far faster than a patch for each."""
    width = _GROUP_WIDTH / group
    lefts = np.array(shown) - _GROUP_WIDTH / 2 + index * width
    gapped = np.column_stack([heights, np.full(len(heights), np.nan)]).ravel()[:-1]
    return gapped, np.column_stack([lefts, lefts + width * 0.96]).ravel()


def _add_steps(axes: Axes, steps: StepPatch, look: Patch) -> None:
    steps.set(
        facecolor=look.get_facecolor(),
        edgecolor=look.get_edgecolor(),
        hatch=look.get_hatch(),
        linewidth=look.get_linewidth(),
        linestyle=look.get_linestyle(),
    )
    axes.add_artist(steps)  # `add_patch` would walk the outline to find limits that are set anyway.


def _draw_heat_map(sheet: ChartSheet, chart: HeatChart) -> Axes:
    theme, end = sheet.theme, chart.size + 0.5
    ring = Line2D(*zip(chart.marker), linestyle="", marker="o", markersize=1.1 * sheet.em, clip_on=False)
    ring.set(markerfacecolor="none", markeredgecolor=theme.text, markeredgewidth=1.8 * sheet.stroke, zorder=4)
    even = Line2D(*chart.even_line().T, color=theme.text, linestyle=_DASHES, linewidth=1.2 * sheet.stroke)
    below = Patch(facecolor="none", edgecolor=to_rgba(theme.card, 0.45), hatch=_HATCHES[1][1:], linewidth=0)
    legend: list[tuple[Artist, Words]] = [(ring, chart.marker_legend)]
    if chart.values is not None:
        legend += [(even, chart.even_legend), (_bar_look(sheet, 1, apart=True), chart.below_legend)]
    axes = sheet.frame(chart, legend, aside=5)

    colours = LinearSegmentedColormap.from_list(
        "", [theme.second_player, theme.card, theme.first_player], 255
    )
    if chart.values is not None:
        _add_image(axes, colours(_thinned(chart.values), bytes=True), (0.5, end, end, 0.5))
        reach = np.count_nonzero(chart.values >= 0.5, axis=1) + 0.5
        edges = np.arange(chart.size + 1) + 0.5
        _add_steps(axes, StepPatch(reach, edges, orientation="horizontal", baseline=end), below)
        axes.add_line(even)
    axes.add_line(ring)
    axes.set(xlim=(0.5, end), ylim=(end, 0.5))
    _whole_ticks(axes.xaxis, sheet.ticks_across(axes, 4))
    _whole_ticks(axes.yaxis, max(5, sheet.ticks_up(axes)))

    scale = sheet.side_bar(axes, chart.value_label)
    _add_image(scale, colours(np.linspace(1, 0, 255)[:, None], bytes=True), (0, 1, 0, 1))
    scale.set_yticks([0, 0.25, 0.5, 0.75, 1])
    scale.yaxis.set_major_formatter(FuncFormatter(_percent))
    return axes


def _thinned(values: Array) -> Array:
    """Evenly spaced samples of a large map. Its colours change slowly, and they are quicker to draw."""
    side = min(len(values), _MOST_SAMPLES)
    kept = ((np.arange(side) + 0.5) * len(values) / side).astype(int)
    samples: Array = values[np.ix_(kept, kept)]
    return samples


def _add_image(axes: Axes, pixels: Array, extent: tuple[float, float, float, float]) -> None:
    axes.imshow(pixels, extent=extent, origin="upper", aspect="auto", interpolation="nearest")


def _draw_convergence(sheet: ChartSheet, chart: Convergence) -> Axes:
    theme, right = sheet.theme, max(chart.planned, 10)
    estimate = Line2D(chart.trials, chart.estimates, color=theme.first_player, linewidth=1.6 * sheet.stroke)
    band = Patch(facecolor=to_rgba(theme.first_player, 0.22), linewidth=0)
    legend: list[tuple[Artist, Words]] = [(estimate, chart.estimate_legend), (band, chart.band_legend)]
    lines = [estimate]
    if chart.exact is not None:
        exact = Line2D(
            [1, right], [chart.exact] * 2, color=theme.text, linestyle=_DASHES, linewidth=sheet.stroke
        )
        legend.append((exact, chart.exact_legend))
        lines.append(exact)
    axes = sheet.frame(chart, legend, aside=1)  # room for half of the last tick's label
    axes.set_xscale("log")
    axes.set(xlim=(1, right), ylim=(-0.02, 1.02))
    axes.fill_between(chart.trials, chart.lows, chart.highs, facecolor=band.get_facecolor(), linewidth=0)
    for line in lines:
        axes.add_line(line)
    if chart.trials.size == 1:  # too short for a line
        estimate.set_marker("o")
    powers = [10**power for power in range(len(str(right)))]
    axes.set_xticks(powers[:: -(-len(powers) // (sheet.ticks_across(axes, 5.5) + 1))])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(FuncFormatter(lambda games, _: f"{games:,.0f}"))
    _chance_ticks(sheet, axes)
    return axes


def _whole_ticks(axis: Axis, most: int) -> None:
    axis.set_major_locator(MaxNLocator(min(most, 12), integer=True, steps=_TICK_STEPS, min_n_ticks=1))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.0f}"))


def _chance_ticks(sheet: ChartSheet, axes: Axes) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(sheet.ticks_up(axes), steps=[1, 2, 2.5, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(_percent))
    axes.grid(axis="y", color=sheet.theme.border, linewidth=0.6 * sheet.stroke)
    axes.set_axisbelow(True)


def _percent(chance: float, position: int | None) -> str:
    return f"{round(100 * chance, 6):g}%"
