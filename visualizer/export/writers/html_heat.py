"""A heat map in the player: one byte a cell, of which each frame carries only those that changed."""

from collections.abc import Sequence

import numpy as np

from visualizer.scene.model import Panel
from visualizer.solver.trace import Array, Window

HeatChange = tuple[list[int], list[int]]  # the gaps between the changed bytes, and the bits that flip in each


class HeatFrames:
    """`shades` follows the panel through the frames, seen through one window."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.shades: Array = np.zeros([len(range(p.start, p.stop, p.step)) for p in window], np.uint8)

    def changes(self, panels: Sequence[Panel]) -> list[HeatChange]:
        """For frames in a row. A cell that is the same before them and in the last is taken to stay so."""
        final = panels[-1].shades(self._window)
        whole = slice(0, final.shape[0]), slice(0, final.shape[1])
        return self._towards(panels, whole, final)

    def _towards(self, panels: Sequence[Panel], part: Window, final: Array) -> list[HeatChange]:
        """Halves the frames, and looks only at the box round the cells that differ."""
        flips = self.shades[part] ^ final
        rows = np.flatnonzero(flips.any(axis=1))
        if not len(rows):
            return [([], [])] * len(panels)
        columns = np.flatnonzero(flips.any(axis=0))
        inner = slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)
        box, final, flips = _within(part, inner), final[inner], flips[inner]
        if len(panels) == 1:
            down, across = flips.nonzero()
            places = (down + box[0].start) * self.shades.shape[1] + across + box[1].start
            self.shades[box] = final
            return [(np.diff(places, prepend=0).tolist(), flips[down, across].tolist())]
        half = len(panels) // 2
        middle = panels[half - 1].shades(_within(self._window, box))
        return [*self._towards(panels[:half], box, middle), *self._towards(panels[half:], box, final)]


def _within(outer: Window, inner: Window) -> Window:
    rows, columns = (
        slice(whole.start + part.start * stride, whole.start + (part.stop - 1) * stride + 1, stride)
        for whole, part in zip(outer, inner, strict=True)
        for stride in [whole.step or 1]
    )
    return rows, columns
