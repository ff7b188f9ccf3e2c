"""What nodes are too small to hold goes beside them, on the levels that have room for it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from visualizer.render.tree.frame import TreeFrame
from visualizer.scene.tree.view import CallTree
from visualizer.solver.trace import Array

ASIDE = 11  # pixels, of the text
_GAP = 5
_ENOUGH = 0.7  # of a level's nodes. A few labels in a crowded level could be read as their neighbours'.


class Aside(NamedTuple):
    middle: QPointF
    text: str
    is_result: bool


def asides(
    tree: CallTree, frame: TreeFrame, nodes: Array, measure: Callable[[str], float]
) -> Iterator[Aside]:
    if frame.down < ASIDE + 2:
        return
    xs, ys = frame.places(nodes)
    for y in np.unique(ys).tolist():
        level = sorted(zip(xs[ys == y].tolist(), nodes[ys == y].tolist(), strict=True))
        placed = list(_beside(tree, frame, level, y, measure))
        if len(placed) >= _ENOUGH * len(level):
            yield from (aside for some in placed for aside in some)


def _beside(
    tree: CallTree,
    frame: TreeFrame,
    level: list[tuple[float, int]],
    y: float,
    measure: Callable[[str], float],
) -> Iterator[list[Aside]]:
    """To the right of each node that has room there. One that is alone may use its left."""
    half, stacked = frame.rect_at(QPointF()).width() / 2 + _GAP, frame.down >= 3 * ASIDE
    limits = [*(x - half for x, _ in level[1:]), frame.area.right()]
    for (x, node), limit in zip(level, limits, strict=True):
        value, result = "" if frame.labelled else frame.layout.facts.arguments(node), tree.result(node)
        first, second = measure(value), measure(result)
        indent = first + _GAP if value and not stacked else 0
        width, left = max(first, indent + second), x + half
        if left + width > limit and len(level) == 1:
            left = x - half - width
        if frame.area.left() <= left <= limit - width:
            lift = 0.6 * ASIDE * bool(stacked and value and result)
            yield [
                Aside(QPointF(left + first / 2, y - lift), value, False),
                Aside(QPointF(left + indent + second / 2, y + lift), result, True),
            ]
