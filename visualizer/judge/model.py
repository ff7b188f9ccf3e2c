"""The judge's vocabulary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeAlias

from visualizer.base.messages import Words
from visualizer.base.progress import Progress
from visualizer.solver.subject import Case

Language: TypeAlias = Literal["python", "cpp", "java"]
TIME_LIMIT = 5.0  # seconds, for each case


class Submission(NamedTuple):
    source: str  # exactly as it was submitted
    language: Language
    function: str | None = None  # the entry, where there are several


class Extra(NamedTuple):
    """The first thing that a whole program printed besides its answer."""

    text: str
    line: int | None  # which printed it


class Response(NamedTuple):
    """What a program did on one case."""

    kind: Literal["answered", "crashed", "slow", "extra-output"]
    got: str | None = None  # as `solve` would print it
    cause: Words = ""  # of a crash, which limit it met, or an overflow on the way to an answer
    line: int | None = None  # in the user's text
    extra: Extra | None = None
    printed: str = ""  # the start of what a function printed, which the judge ignores


class Runner(Protocol):
    """A submission that is compiled and ready."""

    @property
    def takes_sizes(self) -> bool:
        """Whether it is given only `m, n`, so that a grid may have no walls."""

    @property
    def is_function(self) -> bool:
        """If not, it is a whole program, and each case costs a process."""

    @property
    def caveat(self) -> Words:
        """Which of the judge's checks cannot be made on this computer, if any."""

    def together(self, cases: Iterable[Case], progress: Progress) -> Iterator[Response]:
        """One after another, in one process where the program is a function. It goes on after a crash.

        A generator, which takes a case only when its response is asked for.
        """

    def alone(self, case: Case, progress: Progress) -> Response:
        """In a fresh process."""

    def input_text(self, case: Case) -> str:
        """The case as this program takes it: LeetCode's arguments, or standard input."""


class Failure(NamedTuple):
    case: Case
    expected: str
    response: Response
    text: str  # the case in the judge's own form
    after: Case | None = None  # If it fails only after another case in the same process, that case.


@dataclass(frozen=True)
class Verdict:
    tried: Sequence[tuple[Words, int]]  # each kind of input, and how many
    failure: Failure | None = None  # the smallest that was found
    # Cases that it answered, rightly or not, with its answers: what a diagnosis must reproduce.
    evidence: Sequence[tuple[Case, str]] = ()
    caveat: Words = ""  # the runner's

    @property
    def cases(self) -> int:
        return sum(count for _, count in self.tried)

    @property
    def name(self) -> str:
        if self.failure is None:
            return "passed"
        return "wrong" if self.failure.response.kind == "answered" else self.failure.response.kind
