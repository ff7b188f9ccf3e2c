"""All that the judge knows of a problem."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from visualizer.base.messages import Words, msg
from visualizer.judge.layouts import LayoutFinder
from visualizer.judge.model import Input, InputForm
from visualizer.languages.model import Argument, Response, Signature
from visualizer.solver.shrinking import Simplifier

STATED = msg("The examples and your own cases")
SMALL = msg("Small random inputs")
LARGE = msg("Larger random inputs")
EXTREME = msg("The least and the greatest values")
LARGEST = msg("The largest inputs")


class Trial(NamedTuple):
    kind: Words
    case: Input


class Size(NamedTuple):
    """What makes an input slow: how many values it has, and how great they are."""

    values: int
    greatest: int = 0

    def reaches(self, other: "Size") -> bool:
        return self.values >= other.values and self.greatest >= other.greatest

    def nears(self, other: "Size") -> bool:
        return (self.values, 2 * self.greatest) >= other


def key_of(case: Input) -> str:
    return str(case.plain())


class Inputs(Protocol):
    """Where inputs come from, if not from the Spec itself."""

    def trials(self, chance: Random, plenty: int) -> Iterable[Trial]: ...

    @property
    def stages(self) -> Sequence[Simplifier[Any]]: ...


class Spec(ABC):
    """A problem's legal inputs, its right answers and how to compare them, and how a solution is called."""

    @abstractmethod
    def case_in(self, text: str) -> Input:
        """Reads an input as a page or a generator writes it. May raise InputError."""

    @abstractmethod
    def trials(self, chance: Random, plenty: int) -> Iterable[Trial]:
        """Makes inputs, from small to large. `plenty` multiplies the random ones. Some may be illegal."""

    @property
    @abstractmethod
    def stages(self) -> Sequence[Simplifier[Any]]:
        """How a case gets simpler."""

    @abstractmethod
    def work(self, case: Any) -> int:
        """Returns about how many cells a solution's table has."""

    def size(self, case: Any) -> Size:
        return Size(self.work(case))

    @abstractmethod
    def is_small(self, case: Any) -> bool:
        """Returns whether it can be done by hand."""

    @abstractmethod
    def expected(self, case: Any) -> str | None:
        """Returns the right answer or UNKNOWN, or None if the judge would never send this."""

    def allows_answer(self, answer: str) -> bool:
        """Returns whether the judge may send an input that has this right answer."""
        return True

    def answer_in(self, response: Response, expected: str) -> Response:
        """Picks the answer out of a whole program's output, if no place for it was found by probes."""
        return response

    def agrees(self, got: str, expected: str) -> bool:
        return got == expected

    def may_overflow(self, case: Any) -> bool:
        """Returns whether an overflow on this case wraps round, so that only the answer is judged."""
        return False

    @property
    @abstractmethod
    def signature(self) -> Signature: ...

    @property
    def telltales(self) -> Sequence[str]:
        """Regular expressions, any of which shows that a source is a solution to this problem."""
        return [rf"{name}\s*\(" for name in self.signature.methods]

    @abstractmethod
    def values(self, case: Any) -> Mapping[str, Any]:
        """Returns the value of each argument that the signature may bind, by its name."""

    def call_text(self, case: Any, arguments: Sequence[Argument]) -> str:
        """Spells a function's arguments one a line, as LeetCode's box for a test case takes them."""
        values = self.values(case)
        return "\n".join(json.dumps(values[one.name], separators=(",", ":")) for one in arguments)

    def probes(self, layout: InputForm) -> Sequence[Input]:
        """Returns a few easy, legal cases, which even a faulty program gets right if it can read them.

        There are none if the layout is known.
        """
        return ()

    @abstractmethod
    def layout_for(self, source: str, finder: LayoutFinder) -> InputForm:
        """Returns the layout of standard input that a whole program reads. May raise InputError."""

    def narrowed_to(self, form: InputForm) -> "Spec":
        """Returns the Spec without the inputs that this form cannot express."""
        return self
