"""The answer, the fast way. The players never interact, so each one's finishing time decides the race.

The first player wins in round t by finishing with roll t while the second is unfinished after t - 1.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from visualizer.base.progress import Progress, portion, unwatched
from visualizer.solver.sugoroku.chances import fewest_rolls, pinned, winning_chances
from visualizer.solver.sugoroku.game import PRIME, Game
from visualizer.solver.sugoroku.walk import finish, unfinished_residues, unfinished_ways
from visualizer.solver.trace import Array

LONGEST_FRACTION_TRACK = 2_000


@dataclass(frozen=True, eq=False)
class Rounds:
    """Each player's chance of winning in round 1, 2, ... A chance is 0 or 1 only if it is exactly that."""

    first: Array
    second: Array
    probability: float  # that the first player wins
    second_probability: float  # precise even where 1 - probability is not

    @property
    def expected_rounds(self) -> float:
        return float(((self.first + self.second) * np.arange(1, len(self.first) + 1)).sum())


def most_rounds(game: Game) -> int:
    return game.n - max(game.a, game.b)


def rounds(game: Game, progress: Progress = unwatched) -> Rounds:
    last = most_rounds(game)
    one = finish(game.n - game.a, game.p, last, portion(progress, 0, 2))
    two = finish(game.n - game.b, game.q, last, portion(progress, 1, 2))
    wins = np.array([one.exactly[1:] * two.later[:-1], two.exactly[1:] * one.later[1:]])
    first, second = pinned(wins, _possible_wins(game))
    return Rounds(first, second, *winning_chances(game, *wins.sum(axis=1)))


def _possible_wins(game: Game) -> Array:
    number = np.arange(1, most_rounds(game) + 1)
    first = number >= fewest_rolls(game.n - game.a, game.p)
    second = (number >= fewest_rolls(game.n - game.b, game.q)) & (number < game.n - game.a)
    return np.array([first, second])


def residue(game: Game, progress: Progress = unwatched) -> int:
    """The first player's chance modulo the prime, as the judge wants it."""
    total = 0
    for ways in _winning_ways(game, unfinished_residues, progress):
        total = (total * game.p * game.q + ways) % PRIME
    return total * pow(game.p * game.q, -most_rounds(game), PRIME) % PRIME


def fraction(game: Game, progress: Progress = unwatched) -> Fraction | None:
    """The first player's exact chance, or None past the limit."""
    if game.n > LONGEST_FRACTION_TRACK:
        return None
    total = 0
    for ways in _winning_ways(game, unfinished_ways, progress):
        total = total * (game.p * game.q) + ways
    return Fraction(total, (game.p * game.q) ** most_rounds(game))


def _winning_ways(
    game: Game, unfinished: Callable[[int, int, int, Progress], list[int]], progress: Progress
) -> Iterator[int]:
    """For each round t, in how many of the (PQ)^t ways to roll the first player wins just then."""
    last = most_rounds(game)
    one = unfinished(game.n - game.a, game.p, last, portion(progress, 0, 2))
    two = unfinished(game.n - game.b, game.q, last, portion(progress, 1, 2))
    for before in range(last):
        yield (one[before] * game.p - one[before + 1]) * two[before] * game.q
