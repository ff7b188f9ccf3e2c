"""A step's motion as data for resources/player/motion.js. Its times run from 0 to 1."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF

from visualizer.export.writers.html_figures import PanelFigure
from visualizer.export.writers.html_formula import chip_style, run_name
from visualizer.render.look import Look
from visualizer.scene.model import Anchor, AtCall, AtCell, AtRun
from visualizer.scene.motion import Motion

_BLEND = 0.15  # seconds, in which an arrow takes the colour of the chosen
_POSES = 4  # of a panel that moves by itself. The page fills in those between.

Place = str | tuple[str, float, float, float]  # a run's id, or a figure with a middle and a height in it


class Change(NamedTuple):
    """Over a span of time, a figure turns into a picture. None is the step's still one."""

    start: float
    stop: float
    picture: list[str] | None
    glides: bool = False  # Shapes move to their new places, and do not fade.


def panel_changes(figure: PanelFigure, place: int, motion: Motion) -> list[Change]:
    """From the picture of the step before."""
    scene = motion.scene
    still = scene.panels[place]
    if scene.seconds and not scene.flights:
        times = [index / _POSES for index in range(_POSES + 1)]
        poses = [figure.elements(still, motion.panel_time(time)) if time < 1 else None for time in times]
        spans = zip(pairwise(times), poses[1:], strict=True)
        return [Change(0, 0, poses[0]), *(Change(*span, pose, glides=True) for span, pose in spans)]
    landings = {one.until for one in motion.held if one.cell.panel == place}
    changes: list[Change] = []
    shown = None
    for time in sorted({0.0, motion.decided, *landings}):
        if (panel := motion.scene_at(time).panels[place]) is not shown:
            length = motion.lit if not changes else 0 if time in landings else _BLEND / motion.seconds
            changes.append(Change(time, time + length, None if panel is still else figure.elements(panel)))
            shown = panel
    return changes


def beats(
    motion: Motion, look: Look, figures: Sequence[PanelFigure], call_rect: Callable[[int], QRectF]
) -> dict[str, object]:
    """What fades in the formulas, and what flies over the page."""

    def place(anchor: Anchor) -> Place:
        match anchor:
            case AtRun():
                return run_name(anchor)
            case AtCell():
                name, box = figures[anchor.panel].name, figures[anchor.panel].number_rect(anchor)
            case AtCall():
                name, box = "tree", call_rect(anchor.call)
        return name, round(box.center().x(), 1), round(box.center().y(), 1), round(box.height(), 1)

    def flights() -> Iterator[dict[str, object]]:
        for one in motion.flights:
            ends = {"tail": place(one.tail), "head": one.head and place(one.head)}
            chip = {"text": one.text, "style": chip_style(one.chip, look), "face": one.face}
            yield {"span": rounded(one.start, one.stop), **ends, **chip, "merges": one.merges}

    fades = {run_name(run): [rounded(*fade) for fade in some] for run, some in motion.fades.items()}
    return {"seconds": round(motion.seconds, 2), "fades": fades, "flights": list(flights())}


def rounded(*times: float) -> list[float]:
    return [round(time, 3) for time in times]
