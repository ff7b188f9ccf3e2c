"""The parts from which a grid problem's wrong solvers are built.

They use Python's own integers, since a mistake may leave the range that the solver counts on.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Any, TypeAlias

from visualizer.base.messages import msg
from visualizer.diagnosis.mistakes import Mistake
from visualizer.diagnosis.problems import common
from visualizer.solver.grid.problem import Board

INT_MAX = 2**31 - 1
_USUAL_INFINITIES = (127, 255, 32767, 65535)  # which a program may have by name
# A cell's entry, from its value and the entries before it: in its row, in its column and on its diagonal.
CellRule: TypeAlias = Callable[[int, Any, Any, Any], Any]


def last_entry(
    board: Board, from_top_left: bool, base: Callable[[int], Any], rule: CellRule, outside: Any
) -> Any:
    """Fills a table from one corner by a rule, and returns the entry in the other."""
    rows = (board.cells if from_top_left else board.cells[::-1, ::-1]).tolist()
    above = [outside] * (board.shape[1] + 1)
    for index, values in enumerate(rows):
        row = [outside] if index else [outside, base(values[0])]
        for column in range(len(row) - 1, len(values)):
            row.append(rule(values[column], row[-1], above[column + 1], above[column]))
        above = row
    return above[-1]


def wrapped(value: int, bits: int = 32) -> int:
    """As a signed integer of C++ or Java holds it."""
    half = 1 << bits - 1
    return (value + half) % (2 * half) - half


@dataclass(frozen=True)
class Least:
    """A solver whose cells build on the smaller neighbour. It is right until a part is replaced."""

    step: Callable[[Any, int], Any]  # from the chosen neighbour and the cell's value to its entry
    seed: int  # what the base case reads
    from_top_left: bool
    pick: Callable[[Any, Any], Any] = min
    outside: float = inf
    base: Callable[[int], int] | None = None  # if the base case has code of its own

    def __call__(self, board: Board) -> Any:
        return last_entry(
            board,
            self.from_top_left,
            self.base or partial(self.step, self.seed),
            lambda value, across, along, _: self.step(self.pick(across, along), value),
            self.outside,
        )

    def capped(self, infinity: int) -> Iterator["Least"]:
        """With a small infinity that lies outside, or starts the search for the least, or fills the table."""
        yield replace(self, outside=infinity)
        yield replace(self, pick=partial(min, infinity))
        yield replace(
            self, step=lambda *both: min(infinity, self.step(*both)), base=partial(self.step, self.seed)
        )


def small_infinities(right: Sequence[Least], constants: Sequence[int]) -> Iterator[Mistake]:
    """One mistake for each of a program's constants that could stand for infinity."""
    for value in (*constants, *(one - 1 for one in constants), *_USUAL_INFINITIES):
        if 9 < value < 10**6:  # No real entry reaches a larger one.
            yield common.small_infinity(value).made_by(*(way for one in right for way in one.capped(value)))


def overflowing_infinity(right: Sequence[Least], rule: CellRule) -> Mistake:
    """`rule` wraps as an int does. The base case has code of its own, or reads infinity as the others do."""

    def solve(least: Least, beside: int, board: Board) -> Any:
        return last_entry(
            board, least.from_top_left, lambda value: rule(value, least.seed, beside, None), rule, INT_MAX
        )

    return common.overflow(
        msg("The largest int stands for infinity, and wraps round when a cell's value is added to it.")
    ).made_by(*(partial(solve, one, beside) for one in right for beside in (one.seed, INT_MAX)))
