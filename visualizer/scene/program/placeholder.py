"""Scenes with no table in them."""

from dataclasses import replace

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.scene.model import Axis, Panel, Scene, Shade
from visualizer.teaching.explanation import Explanation, Headline

UNLABELLED = Axis(key=lambda index: "")


def cellless(title: Words, caption: Words) -> Panel:
    """A panel that is only its words."""
    shades = np.full((1, 1), Shade.ABSENT, np.uint8)
    return replace(
        Panel.blank(title, caption, (1, 1)), shades=shades.__getitem__, rows=None, columns=UNLABELLED
    )


def not_run() -> Scene:
    waiting = msg("Not run yet")
    panel = cellless(msg("Table"), msg("Run the program to watch its table fill."))
    return Scene((panel,), Explanation(waiting), Headline("…", waiting))
