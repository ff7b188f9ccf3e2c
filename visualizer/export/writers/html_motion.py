"""A step's motion as data for resources/player/motion.js. Its times run from 0 to 1."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from visualizer.export.writers.html_figures import PanelFigure, panel_name
from visualizer.export.writers.html_formula import chip_style, formula_id
from visualizer.render.spots import Spots
from visualizer.scene.model import Anchor, AtCell, AtRun, Panel
from visualizer.scene.motion import Motion

_BLEND = 0.15  # seconds, in which an arrow takes the colour of the chosen
_POSES_A_SECOND, _MOST_POSES = 8, 600  # The second is for a page of diagrams, to keep it small.
_CROWD = 20  # shapes
_FINE_PLACE = re.compile(r'( (?:x|y|width|height)="-?\d+\.\d)\d+')

Place = str | tuple[str, int, int, int]  # a run's id, or a figure with a number's middle and size in it


class Change(NamedTuple):
    """Over a span of time, a figure turns into a picture. None is the step's still one."""

    start: float
    stop: float
    picture: list[str] | None
    glides: bool = False  # Shapes move to their new places, and do not fade.


def panel_changes(figure: PanelFigure, place: int, motion: Motion, frames: int) -> list[Change]:
    """From the picture of the step before. `frames` is how many the page has."""
    still = motion.scene.panels[place]
    if still.tokens or still.diagram:
        wanted = math.ceil(motion.seconds * _POSES_A_SECOND)
        wanted = min(wanted, _MOST_POSES // frames) if still.diagram else wanted
        if wanted > 1 and figure.elements(still, 0) != figure.elements(still):
            return _gliding(figure, still, motion, wanted)
    landings = {one.until for one in motion.held if one.cell.panel == place}
    changes: list[Change] = []
    shown = None
    for time in sorted({0.0, motion.decided, *landings}):
        if (panel := motion.scene_at(time).panels[place]) is not shown:
            length = motion.lit if not changes else 0 if time in landings else _BLEND / motion.seconds
            changes.append(Change(time, time + length, None if panel is still else figure.elements(panel)))
            shown = panel
    return changes


def _gliding(figure: PanelFigure, panel: Panel, motion: Motion, count: int) -> list[Change]:
    """A panel that moves by itself is painted at several times, and the page fills in those between.

    Where many shapes move at once, only every other pose is kept, but for those at which shapes come or go.
    """
    times = [index / count for index in range(count + 1)]
    poses = [figure.elements(panel, motion.panel_time(time)) for time in times]
    changes, resting = [Change(0, 0, poses[0])], {*poses[0], *poses[-1]}
    for index in range(1, count):
        before, pose, after = poses[index - 1 : index + 2]
        is_crowded = len(before) == len(pose) == len(after) and len({*pose} - {*before}) > _CROWD
        if not (is_crowded and index % 2):
            rough = [shape if shape in resting else _rough(shape) for shape in pose]
            changes.append(Change(changes[-1].stop, times[index], rough, glides=True))
    return [*changes, Change(changes[-1].stop, 1, None, glides=True)]


def _rough(shape: str) -> str:
    """Placed to a tenth of a pixel, which is enough in passing and packs smaller."""
    tag, end, rest = shape.partition(">")
    return _FINE_PLACE.sub(r"\1", tag) + end + rest


def beats(motion: Motion, spots: Spots) -> dict[str, object]:
    """What fades in the formulas, and what flies over the page."""

    def place(anchor: Anchor) -> Place:
        if isinstance(anchor, AtRun):
            return formula_id(*anchor)
        spot, name = spots.find(anchor), panel_name(anchor.panel) if isinstance(anchor, AtCell) else "tree"
        assert spot
        return name, round(spot.middle.x()), round(spot.middle.y()), round(spot.pixels)

    def flights() -> Iterator[dict[str, object]]:
        for one in motion.flights:
            ends = {"tail": place(one.tail), "head": one.head and place(one.head)}
            chip = {"text": one.text, "style": chip_style(one.chip, spots.look), "face": one.face}
            yield {"span": rounded(one.start, one.stop), **ends, **chip, "merges": one.merges}

    fades = {formula_id(*run): [rounded(*fade) for fade in some] for run, some in motion.fades.items()}
    fades |= {formula_id(*row): [rounded(*fade)] for row, fade in motion.rows.items()}
    return {"seconds": round(motion.seconds, 2), "fades": fades, "flights": list(flights())}


def rounded(*times: float) -> list[float]:
    return [round(time, 3) for time in times]
