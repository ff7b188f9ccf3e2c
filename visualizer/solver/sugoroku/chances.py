"""Float chances that are 0 or 1 only when they truly are, so a float alone tells never from rarely."""

import math
from typing import overload

import numpy as np

from visualizer.solver.sugoroku.game import Game
from visualizer.solver.trace import Array

ALMOST_NEVER = math.ulp(0.0)  # stands for any chance too small for a float
ALMOST_SURE = math.nextafter(1.0, 0.0)


@overload
def fewest_rolls(distance: int, faces: int) -> int: ...
@overload
def fewest_rolls(distance: Array, faces: int) -> Array: ...
def fewest_rolls(distance: int | Array, faces: int) -> int | Array:
    return -(-distance // faces)


def first_can_win(game: Game) -> bool:
    return fewest_rolls(game.n - game.a, game.p) <= game.n - game.b


def second_can_win(game: Game) -> bool:
    return fewest_rolls(game.n - game.b, game.q) < game.n - game.a


def pinned(chances: Array, possible: Array) -> Array:
    """The chances of outcomes of which exactly one happens, with what rounding hid put back."""
    if np.count_nonzero(possible) == 1:
        return possible.astype(float)
    return np.where(possible, np.clip(chances, ALMOST_NEVER, ALMOST_SURE), 0.0)


def winning_chances(game: Game, first: float, second: float) -> tuple[float, float]:
    """Each player's chance of winning, pinned."""
    first, second = pinned(np.array([first, second]), np.array([first_can_win(game), second_can_win(game)]))
    return float(first), float(second)
