"""What the scenes of every practice share."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.scene.model import Panel, Role, Shade
from visualizer.solver.trace import Array, Window

_MEANINGS = {
    Role.CURRENT: msg("this cell"),
    Role.READ: msg("reads"),
    Role.CHOSEN: msg("chosen"),
    Role.WRONG: msg("not this one"),
    Role.OPEN_CALL: msg("open calls"),
}


def legend_of(roles: Collection[Role]) -> list[tuple[Role | Shade, Words]]:
    return [(role, meaning) for role, meaning in _MEANINGS.items() if role in roles]


def flattened(panel: Panel) -> Panel:
    """A ramp runs up to the finished table's largest value, so it would hint at cells still to come."""

    def shades(window: Window) -> Array:
        ramped = panel.shades(window)
        return np.where(ramped >= Shade.VALUE, Shade.VALUE.at(np.array(0.3)), ramped)

    return replace(panel, shades=shades)
