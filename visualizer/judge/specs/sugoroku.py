"""What AtCoder ABC298 E may send, and how."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from visualizer.base.messages import msg
from visualizer.formats.reader import read_text
from visualizer.judge.layouts import LayoutFinder
from visualizer.judge.model import InputForm
from visualizer.judge.spec import LARGE, LARGEST, SMALL, Spec, Trial
from visualizer.languages.model import Argument, Signature
from visualizer.solver.subject import Case
from visualizer.solver.sugoroku.answer import residue
from visualizer.solver.sugoroku.game import SUGOROKU, Game

_LONGEST, _MOST_FACES, _BY_HAND = 100, 10, 6
_LETTERS = tuple("nabpq")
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


class _StdinGame(NamedTuple):
    gap: str = " "
    counted: bool = False  # The number of tests comes first.

    @property
    def given(self) -> Sequence[str]:
        return _LETTERS

    def text(self, case: Game) -> str:
        return "1\n" * self.counted + self.gap.join(map(str, case.plain())) + "\n"


def _bind(parameters: Sequence[str]) -> list[Argument]:
    """Gives the five numbers by name if the parameters have the judge's letters, and otherwise in order."""
    names = [one.lower() for one in parameters]
    return [Argument(name, 0) for name in (names if sorted(names) == sorted(_LETTERS) else _LETTERS)]


class _GameSpec(Spec):
    problem = SUGOROKU
    signature = Signature(SUGOROKU.name, (), "(N, A, B, P, Q)", _bind)
    telltales = (r"998'?244'?353",)  # It has no method, but its modulus is no other problem's.
    stages = _shorter, _plainer

    def case_in(self, text: str) -> Case:
        return read_text(text, self.problem).case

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
        if case.problem is not self.problem:
            return None
        return str(residue(case)) if case.n <= _LONGEST and max(case.p, case.q) <= _MOST_FACES else None

    def work(self, case: Game) -> int:
        return case.n * case.n * (case.p + case.q) // 4

    def is_small(self, case: Game) -> bool:
        return case.n <= _BY_HAND

    def values(self, case: Game) -> dict[str, int]:
        return dict(zip(_LETTERS, case.plain(), strict=True))

    def call_text(self, case: Game, arguments: Sequence[Argument]) -> str:
        return " ".join(map(str, case.plain()))

    def probes(self, layout: InputForm) -> list[Game]:
        return [Game(5, 2, 3, 3, 2), Game(7, 1, 2, 4, 3)]

    def layout_for(self, source: str, finder: LayoutFinder) -> InputForm:
        return finder.best_of([_StdinGame(), _StdinGame("\n"), _StdinGame(counted=True)])


SPEC = _GameSpec()
