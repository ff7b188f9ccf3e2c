"""The track under a chart, for a file."""

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from visualizer.base.messages import msg, say
from visualizer.render.charts.frame import POINTS_PER_INCH
from visualizer.render.charts.lettering import font_for
from visualizer.render.theme import Theme
from visualizer.render.track_brush import label_gap
from visualizer.scene.track import TrackDiagram

STRIP_HEIGHT = 54  # points, like every length here
_INDENT, _GOAL, _LANE, _NUMBERS, _TEXT = 14, 38, 16, 13, 8
_NARROWEST_RULED = 6
_MARKERS = "os"  # by player


def add_track(figure: Figure, track: TrackDiagram, theme: Theme, language: str, scale: float = 1) -> None:
    """It is drawn below the figure's own edge, with a token on each player's square."""
    width, height = figure.get_size_inches() * POINTS_PER_INCH / scale
    bottom, right = 1 - STRIP_HEIGHT, width - _INDENT - _GOAL
    pitch, top = (right - _INDENT) / (track.goal - 1), bottom + _NUMBERS + 2 * _LANE

    def box(left: float, across: float, colour: str) -> None:
        corner, size = (left / width, bottom / height), (across / width, (top - bottom) / height)
        shape = Rectangle(corner, *size, facecolor=colour, edgecolor=theme.border, linewidth=0.75)
        figure.add_artist(shape).set_clip_on(False)

    def write(x: float, y: float, text: str, colour: str) -> None:
        font = font_for(text, language, _TEXT * scale, False)
        figure.text(x / width, y / height, text, fontproperties=font, color=colour, ha="center", va="center")

    cuts = track.goal - 1 if pitch >= _NARROWEST_RULED else 1
    for index in range(cuts):
        box(_INDENT + index * pitch, (right - _INDENT) / cuts, theme.plain)
    box(right, _GOAL, theme.selected)
    write(right + _GOAL / 2, top - _NUMBERS / 2, say(msg("GOAL"), language), theme.accent)
    room = _TEXT * 0.7 * len(str(track.goal)) + 2
    gap = 1 if pitch >= room else label_gap(2 * room / pitch)
    for square in range(gap, track.goal, gap):
        if (x := _INDENT + (square - 0.5) * pitch) + room / 2 <= right:
            write(x, top - _NUMBERS / 2, str(square), theme.muted)
    for player, lane in enumerate(track.lanes):
        x, y = _INDENT + (lane.standing.square - 0.5) * pitch, top - _NUMBERS - (player + 0.5) * _LANE
        token = Line2D(
            [x / width], [y / height], marker=_MARKERS[player], markersize=11 * scale, clip_on=False
        )
        token.set_color((theme.first_player, theme.second_player)[player])
        figure.add_artist(token)
        write(x, y - 0.5, str(player + 1), theme.card)
