"""What a check finds."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from visualizer.base.messages import Words
from visualizer.languages.model import Response, Submission
from visualizer.solver.subject import Case

TIME_LIMIT = 5.0  # seconds, for each case


class InputForm(Hashable, Protocol):
    """How one program takes a case: as certain arguments, or in one layout of standard input."""

    @property
    def given(self) -> Collection[str]:
        """The names of the values that the program is told. One that counts paths may get only the sizes."""

    def text(self, case: Any) -> str:
        """Spells the case as the judge's page would, and as Your Code takes it."""


class JudgedProgram(NamedTuple):
    """What was run, so that it can be recorded on a case without being read and fitted again."""

    submission: Submission  # cleaned, and with its entry named
    form: InputForm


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
    caveat: Words = ""  # which of the judge's checks cannot be made on this computer, if any
    program: JudgedProgram | None = field(default=None, compare=False)

    @property
    def cases(self) -> int:
        return sum(count for _, count in self.tried)

    @property
    def name(self) -> str:
        if self.failure is None:
            return "passed"
        return "wrong" if self.failure.response.kind == "answered" else self.failure.response.kind
