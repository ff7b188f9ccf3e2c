"""Games played with seeded dice. Nothing here uses the exact answer, so it is a check on it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.trace import Array

MOST_GAMES, LARGEST_SEED = 1_000_000, 999_999
CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_LARGEST_BATCH = 10_000
_ROLLS_WORTH_COUNTING = 16  # for each face


class Roll(NamedTuple):
    """`player`, 0 for the first, rolled `face`. That left the first player on i and the second on j."""

    player: int
    face: int
    i: int
    j: int


def play(game: Game, seed: int) -> list[Roll]:
    """One game. The last roll is the winner's."""
    dice = np.random.default_rng(seed)
    squares, faces = [game.a, game.b], (game.p, game.q)
    turns = cycle((0, 1))
    rolls = []
    while max(squares) < game.n:
        player = next(turns)
        face = int(dice.integers(faces[player])) + 1
        squares[player] = min(squares[player] + face, game.n)
        rolls.append(Roll(player, face, *squares))
    return rolls


@dataclass(frozen=True)
class Estimate:
    games: int
    wins: int  # of the first player

    @property
    def chance(self) -> float:
        return self.wins / self.games

    @property
    def band(self) -> tuple[float, float]:
        """Wilson's interval, which stays sound with few games and with chances near 0 or 1."""
        centre = self.wins + _Z**2 / 2
        reach = _Z * math.sqrt(self.wins * (1 - self.chance) + _Z**2 / 4)
        low, high = ((centre + side * reach) / (self.games + _Z**2) for side in (-1, 1))
        return low if self.wins else 0.0, high if self.wins < self.games else 1.0


def simulate(game: Game, games: int, seed: int, progress: Progress = unwatched) -> Iterator[Estimate]:
    """The estimate so far, a few hundred times at most: often at first, and last after all the games."""
    if not 1 <= games <= MOST_GAMES:
        raise InputError(msg("A simulation has a limit of 1 to {limit:,} games.", limit=MOST_GAMES))
    return _estimates(game, games, np.random.default_rng(seed), progress)


def _estimates(game: Game, games: int, dice: np.random.Generator, progress: Progress) -> Iterator[Estimate]:
    played = wins = 0
    while played < games:
        progress(played / games)
        batch = min(played // 16 + 1, _LARGEST_BATCH, games - played)
        first = _rolls_to_finish(game.n - game.a, game.p, batch, dice)
        second = _rolls_to_finish(game.n - game.b, game.q, batch, dice)
        played, wins = played + batch, wins + int(np.count_nonzero(first <= second))
        yield Estimate(played, wins)


def _rolls_to_finish(distance: int, faces: int, games: int, dice: np.random.Generator) -> Array:
    rolls, running, left = np.zeros(games, int), np.arange(games), np.full(games, distance)
    rolled = 0
    while running.size:
        leap = max(int(left.min()) // faces, 1)  # No game can end before the last of these rolls.
        left -= _sums(leap, faces, running.size, dice)
        rolled += leap
        rolls[running] = rolled
        running, left = running[left > 0], left[left > 0]
    return rolls


def _sums(rolls: int, faces: int, games: int, dice: np.random.Generator) -> Array:
    sums: Array
    if rolls > _ROLLS_WORTH_COUNTING * faces:  # Drawing how often each face comes up is then quicker.
        sums = dice.multinomial(rolls, np.full(faces, 1 / faces), games) @ np.arange(1, faces + 1)
    else:
        sums = dice.integers(1, faces + 1, (rolls, games), np.uint16).sum(axis=0, dtype=np.int64)
    return sums
