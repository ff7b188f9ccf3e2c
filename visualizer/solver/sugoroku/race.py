"""The race one turn at a time. Neither player affects the other, so each is followed as if alone."""

from typing import NamedTuple

import numpy as np

from visualizer.base.progress import Progress, portion, unwatched
from visualizer.solver.sugoroku.answer import most_rounds, rounds
from visualizer.solver.sugoroku.chances import ALMOST_NEVER, ALMOST_SURE, fewest_rolls
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.walk import SCALE, finish, spreads
from visualizer.solver.trace import Array

SLIGHT = 5e-5  # a chance that rounds to 0.00%
_UNSEEN = 1e-7  # of the likeliest square's chance


class Standing(NamedTuple):
    """The chance of being on each square short of the goal, without those too slight to matter."""

    square: int  # the one that `chances` begins on
    chances: Array

    @property
    def squares(self) -> range:
        return range(self.square, self.square + len(self.chances))

    def chance_on(self, square: int) -> float:
        return float(self.chances[square - self.square]) if square in self.squares else 0.0


class Runner:
    """One player, by the number of rolls from 0. A chance is 0 or 1 only if it is exactly that."""

    def __init__(self, start: int, goal: int, faces: int, rolls: int, progress: Progress) -> None:
        self.faces, distance, made = faces, goal - start, np.arange(rolls + 1)
        fewest, found = fewest_rolls(distance, faces), finish(distance, faces, rolls, portion(progress, 0, 2))
        possible = (made >= fewest) & (made <= distance)
        exactly = 1.0 if fewest == distance else _uncertain(found.exactly)
        self.arrives: Array = np.where(possible, exactly, 0.0)  # on the goal, with that roll
        self.short: Array = np.where(possible & (made < distance), _uncertain(found.later), made < fewest)
        self._standings = [
            _trimmed(start + spread.moved, spread.standing / SCALE)
            for spread in spreads(distance, faces, rolls, portion(progress, 1, 2))
        ]

    def home(self, rolls: int) -> float:
        """The chance of being on the goal."""
        return min(float(self.arrives[: rolls + 1].sum()), ALMOST_SURE) if self.short[rolls] else 1.0

    def standing(self, rolls: int) -> Standing:
        return self._standings[min(rolls, len(self._standings) - 1)]


def _uncertain(chances: Array) -> Array:
    clipped: Array = np.clip(chances, ALMOST_NEVER, ALMOST_SURE)
    return clipped


def _trimmed(square: int, chances: Array) -> Standing:
    kept = np.flatnonzero(chances > chances.max(initial=0) * _UNSEEN)
    low, high = (int(kept[0]), int(kept[-1]) + 1) if kept.size else (0, 0)
    return Standing(square + low, chances[low:high].copy())


def rolls_after(turns: int) -> tuple[int, int]:
    """How many each player has made."""
    return (turns + 1) // 2, turns // 2


class Race:
    """Making one is slow, and any turn is then looked up. Turns count both players' rolls, from 1."""

    def __init__(self, game: Game, progress: Progress = unwatched) -> None:
        self.game, self.rounds, last = game, rounds(game, portion(progress, 0, 3)), most_rounds(game)
        self.runners = (
            Runner(game.a, game.n, game.p, last, portion(progress, 1, 3)),
            Runner(game.b, game.n, game.q, last, portion(progress, 2, 3)),
        )
        self.wins = self.rounds.first, self.rounds.second
        going_on = np.repeat(self.runners[0].short, 2)[1:] * np.repeat(self.runners[1].short, 2)[:-1]
        self.turns = int(np.argmax(going_on < SLIGHT))  # until the game is as good as over

    def won_by(self, player: int, rolls: int) -> float:
        """The chance that a player has won, with at most so many rolls."""
        wins, total = self.wins[player], (self.rounds.probability, self.rounds.second_probability)[player]
        return min(float(wins[:rolls].sum()), ALMOST_SURE) if wins[rolls:].any() else total
