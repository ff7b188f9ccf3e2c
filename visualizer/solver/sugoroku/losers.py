"""Where the loser stands when the game ends."""

from typing import NamedTuple

import numpy as np

from visualizer.base.progress import Progress, portion, unwatched
from visualizer.solver.sugoroku.answer import most_rounds
from visualizer.solver.sugoroku.chances import fewest_rolls, pinned
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.walk import SCALE, finish, spreads
from visualizer.solver.trace import Array


class Losers(NamedTuple):
    """By the loser's square, 1 to N - 1. Together they add up to 1."""

    first_wins: Array  # and the second player stands there
    second_wins: Array  # and the first player stands there


def losers(game: Game, progress: Progress = unwatched) -> Losers:
    sides = [_beaten(game, winner, portion(progress, winner, 2)) for winner in (0, 1)]
    chances, possible = (np.array(part) for part in zip(*sides, strict=True))
    return Losers(*pinned(chances, possible))


def second_player_beaten(game: Game, progress: Progress = unwatched) -> Array:
    """`losers(game).first_wins`, at half the cost."""
    return _beaten(game, 0, progress)[0]


def _beaten(game: Game, winner: int, progress: Progress) -> tuple[Array, Array]:
    """For each square, the chance that this player wins with the other on it, and whether that can be."""
    players = [(game.a, game.p), (game.b, game.q)]
    (ahead, winning_faces), (start, faces) = players[winner], players[1 - winner]
    last, lag = most_rounds(game), 1 - winner  # When the first player wins, the second is a roll behind.
    arrivals = finish(game.n - ahead, winning_faces, last, portion(progress, 0, 2)).exactly[lag:]
    chances = np.zeros(game.n - 1)
    walk = spreads(game.n - start, faces, last, portion(progress, 1, 2))
    for arrival, (moved, standing, _) in zip(arrivals, walk, strict=False):
        if arrival:
            chances[start - 1 + moved :][: len(standing)] += arrival * standing

    distance = np.arange(1, game.n) - start
    fewest = np.maximum(fewest_rolls(distance, faces), fewest_rolls(game.n - ahead, winning_faces) - lag)
    return chances / SCALE, fewest <= np.minimum(distance, game.n - ahead - lag)
