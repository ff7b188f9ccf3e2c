"""Where each of a scene's panels goes in the window."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from visualizer.render.viewport import panels_across
from visualizer.scene.model import Panel

_NARROWEST_CARD = 260


class CardPlace(NamedTuple):
    row: int
    column: int
    rows: int = 1
    columns: int = 1


def is_low(panel: Panel, panels: Sequence[Panel]) -> bool:
    """Tables that are all of one shape stay side by side, where their rows line up."""
    rows, columns = panel.shape
    return panel.rows is None or (columns >= 4 * rows and any(one.shape != panel.shape for one in panels))


def arrange(panels: Sequence[Panel], width: int) -> list[CardPlace]:
    """In rows, where the first grows downwards to leave no hole. Each low panel gets a row under them."""
    low = [is_low(panel, panels) for panel in panels]
    count = low.count(False)
    across = panels_across(count, 3 if width >= 3 * _NARROWEST_CARD else 2)
    rows = math.ceil(count / across)
    first = CardPlace(0, 0, rows * across - count + 1)
    rest = (CardPlace(*at) for at in product(range(rows), range(across)) if at[1] or at[0] >= first.rows)
    beside, under = iter([first, *rest]), (CardPlace(rows + row, 0, 1, across) for row in range(len(panels)))
    return [next(under if is_under else beside) for is_under in low]
