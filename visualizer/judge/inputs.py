"""What the search needs to know of a problem. A subject's SUBJECT makes it."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from visualizer.base.messages import Words, msg
from visualizer.solver.shrinking import Simplifier
from visualizer.solver.subject import Case, Problem, part_in

AGAIN = msg("The input that failed last time")
SMALL = msg("Small random inputs")
LARGE = msg("Larger random inputs")
EXTREME = msg("The least and the greatest values")
LARGEST = msg("The largest inputs")


class Trial(NamedTuple):
    kind: Words
    case: Case


class Inputs(Protocol):
    @property
    def stages(self) -> Sequence[Simplifier[Any]]:
        """How a case gets simpler."""

    def trials(self, chance: Random, plenty: int) -> list[Trial]:
        """From small to large. `plenty` multiplies the random ones. Some may have no `expected`."""

    def expected(self, case: Any) -> str | None:
        """The right answer, or None if the judge would never send this."""

    def work(self, case: Any) -> int:
        """About how many cells a solution's table has."""

    def is_small(self, case: Any) -> bool:
        """Whether it can be done by hand."""


def inputs_of(problem: Problem, takes_sizes: bool = False) -> Inputs:
    inputs: Inputs = part_in("judge", problem)(problem, takes_sizes)
    return inputs
