"""Sugoroku's input (AtCoder ABC298 E), checked against its rules and the limits."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar

from visualizer.base.messages import InputError, Message, msg
from visualizer.solver.subject import Patch, Replacement, is_list_of

LETTERS = "NABPQ"  # of the inputs, in the judge's order
PRIME = 998_244_353
LONGEST_TRACK = 10_000
MOST_FACES = 100


@dataclass(frozen=True)
class SugorokuProblem:
    subject: ClassVar[str] = "sugoroku"

    name: str
    methods: tuple[str, ...]  # the default first

    def case_of(self, plain: Any) -> "Game":
        if not is_list_of(plain, Integral) or len(plain) != 5:
            raise InputError(msg("Sugoroku needs five whole numbers: N A B P Q."))
        return Game(*map(int, plain))  # NumPy's integers would overflow in the exact answers.


SUGOROKU = SugorokuProblem("sugoroku", ("forward", "backward"))


def faults(n: int, a: int, b: int, p: int, q: int) -> dict[str, Message]:
    """What is wrong with each input, by its letter."""
    found = {}
    for letter, value, lowest, highest in (
        ("N", n, 2, LONGEST_TRACK),
        ("A", a, 1, LONGEST_TRACK - 1),
        ("B", b, 1, LONGEST_TRACK - 1),
        ("P", p, 1, MOST_FACES),
        ("Q", q, 1, MOST_FACES),
    ):
        if letter in "AB" and value >= n:
            found[letter] = msg("{letter} must be below the goal N = {goal}.", letter=letter, goal=n)
        elif not lowest <= value <= highest:
            found[letter] = msg(
                "{letter} is past the limit: it goes from {lowest} to {highest:,}.",
                letter=letter,
                lowest=lowest,
                highest=highest,
            )
    return found


@dataclass(frozen=True)
class Game:
    """The goal is square n. The first player starts on a with a die of 1..p, the second on b with 1..q."""

    problem: ClassVar[SugorokuProblem] = SUGOROKU

    n: int
    a: int
    b: int
    p: int
    q: int

    def __post_init__(self) -> None:
        for fault in faults(*self.plain()).values():
            raise InputError(fault)

    def plain(self) -> list[int]:
        """The input as a judge writes it."""
        return [self.n, self.a, self.b, self.p, self.q]

    def patch_to(self, other: "Game") -> Patch | None:
        return None if other == self else Replacement(other)
