"""How the starting squares decide the game."""

from dataclasses import replace

import numpy as np

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.losers import second_player_beaten
from visualizer.solver.sugoroku.states import LONGEST_TABLE_TRACK
from visualizer.solver.sugoroku.tables import FIRST, win_chances
from visualizer.solver.trace import Array


def start_chances(game: Game, progress: Progress = unwatched) -> Array:
    """The first player's chance with this track and these dice, as [A - 1][B - 1]."""
    if game.n > LONGEST_TABLE_TRACK:
        raise InputError(
            msg("The map of starting squares has a limit of N = {limit:,}.", limit=LONGEST_TABLE_TRACK)
        )
    return win_chances(game, progress)[FIRST, :-1, :-1].copy()


def fair_start(game: Game, progress: Progress = unwatched) -> int:
    """The B that brings the first player's chance closest to a half."""
    # Starting on B, the second player loses just when the same rolls from 1 would end on N - B or before.
    chances = np.cumsum(second_player_beaten(replace(game, b=1), progress))[::-1]
    # The chance falls as B grows. Looking only where it crosses a half keeps rounding out of the choice.
    crossing = int(np.count_nonzero(chances > 0.5))
    either_side = (b for b in (crossing, crossing + 1) if 1 <= b < game.n)
    return min(either_side, key=lambda b: round(abs(chances[b - 1] - 0.5), 12))
