"""The games that a solution is tried on: what AtCoder ABC298 E may send."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

from visualizer.base.messages import msg
from visualizer.judge.inputs import LARGE, LARGEST, SMALL, Trial
from visualizer.solver.subject import Problem
from visualizer.solver.sugoroku.answer import residue
from visualizer.solver.sugoroku.game import Game

_LONGEST, _MOST_FACES, _BY_HAND = 100, 10, 6
_CERTAIN = msg("A die with one face")
_NEAR = msg("One step from the goal")
_LEVEL = msg("A level race, which the first player wins on a tie")
_OVERSHOOT = msg("Dice that overshoot the goal")


def _traps() -> Iterator[Trial]:
    for p, q in ((1, 1), (2, 1), (1, 2), (_MOST_FACES, _MOST_FACES)):
        yield Trial(_NEAR, Game(2, 1, 1, p, q))
    for n in (3, _LONGEST):
        yield from (Trial(_NEAR, Game(n, a, b, 2, 2)) for a, b in ((1, n - 1), (n - 1, 1)))
        yield from (Trial(_CERTAIN, Game(n, a, b, 1, 1)) for a, b in ((1, 1), (1, 2), (2, 1)))
    for n in (4, 30):
        yield from (Trial(_CERTAIN, Game(n, 1, 2, p, q)) for p, q in ((1, 2), (2, 1)))
    for n, faces in product((3, 4, 6), (2, 3)):
        yield Trial(_LEVEL, Game(n, 1, 1, faces, faces))
    for faces in range(1, _MOST_FACES + 1):
        yield Trial(_OVERSHOOT, Game(5, 1, 2, faces, _MOST_FACES + 1 - faces))
    # The shortest track on which the highest face falls short of the goal.
    yield from (Trial(LARGE, Game(12, a, b, 10, 10)) for a, b in ((1, 8), (8, 1)))
    for p, q in ((2, 2), (1, 10), (9, 7), (10, 10)):
        yield Trial(LARGEST, Game(_LONGEST, 1, 1, p, q))


def _random(chance: Random, shortest: int, longest: int, faces: int) -> Game:
    n = chance.randint(shortest, longest)
    # Mostly far from the goal, where the race is open.
    a, b = (min(chance.randrange(1, n), chance.randrange(1, n)) for _ in "ab")
    return Game(n, a, b, chance.randint(1, faces), chance.randint(1, faces))


def _lower(number: int, least: int) -> Iterator[int]:
    step = number - least
    while step > 0:
        yield number - step
        step //= 2


def _shorter(game: Game) -> Iterator[Game]:
    for n in _lower(game.n, 2):
        cut = game.n - n
        yield replace(game, n=n, a=max(1, game.a - cut), b=max(1, game.b - cut))
        yield replace(game, n=n, a=min(game.a, n - 1), b=min(game.b, n - 1))


def _plainer(game: Game) -> Iterator[Game]:
    for letter in "pqab":
        yield from (replace(game, **{letter: value}) for value in _lower(getattr(game, letter), 1))


class GameInputs:
    stages = _shorter, _plainer

    def __init__(self, problem: Problem, takes_sizes: bool) -> None:
        """There is one such problem, and it has no sizes."""

    def trials(self, chance: Random, plenty: int) -> list[Trial]:
        trials = [*_traps()]
        # No track of 13 to 29, on each of which plain recursion would take just under the limit.
        for kind, count, shortest, longest, faces in (
            (SMALL, 16 * plenty, 3, _BY_HAND, 4),
            (SMALL, 8 * plenty, 3, _BY_HAND, _MOST_FACES),
            (SMALL, 6 * plenty, _BY_HAND + 1, 9, _MOST_FACES),
            (LARGE, 4 + plenty, 30, _LONGEST, _MOST_FACES),
        ):
            trials += [Trial(kind, _random(chance, shortest, longest, faces)) for _ in range(count)]
        return sorted(trials, key=lambda one: (one.case.plain()[0], sum(one.case.plain())))

    def expected(self, case: Game) -> str | None:
        return str(residue(case)) if case.n <= _LONGEST and max(case.p, case.q) <= _MOST_FACES else None

    def work(self, case: Game) -> int:
        return case.n * case.n * (case.p + case.q) // 4

    def is_small(self, case: Game) -> bool:
        return case.n <= _BY_HAND


SUBJECT = GameInputs
