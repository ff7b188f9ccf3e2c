"""What a check finds."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from visualizer.base.messages import InputError, Words, msg
from visualizer.formats.classics import Classic
from visualizer.languages.model import Response, Submission
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Problem

TIME_LIMIT = 5.0  # seconds, for each case
UNKNOWN = ""  # the right answer to a legal input, where nothing can tell it

Against: TypeAlias = Literal["reference", "solver", "gallery", "memo-off", "examples"]
Tried: TypeAlias = Sequence[tuple[Words, int]]  # each kind of input, and how many
# A built-in problem's Case, or a Given. Its `plain()` is what a report shows, and tells it from others.
Input: TypeAlias = Any


class HelperError(InputError):
    """The fault is not the program's, but that of what was to check it."""

    def __init__(
        self, culprit: Literal["reference", "generator", "rules"], cause: Words, line: int | None = None
    ) -> None:
        names = {
            "reference": msg("The reference"),
            "generator": msg("The generator"),
            "rules": msg("The rules"),
        }
        place = names[culprit] if line is None else msg("{name}, line {line}", name=names[culprit], line=line)
        super().__init__(msg("{place}: {cause}", place=place, cause=cause))
        self.culprit, self.cause, self.line = culprit, cause, line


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

    def on(self, case: Input) -> Program:
        source, language, function = self.submission
        return Program(source, self.form.text(case), function, language)


class Failure(NamedTuple):
    case: Input
    expected: str  # or UNKNOWN
    response: Response
    text: str  # the case in the judge's own form
    after: Input | None = None  # If it fails only after another case in the same process, that case.
    after_text: str = ""


@dataclass(frozen=True)
class Verdict:
    tried: Tried
    failure: Failure | None = None  # the smallest that was found
    # Cases that it answered, rightly or not, with its answers: what a diagnosis must reproduce.
    evidence: Sequence[tuple[Input, str]] = ()
    caveat: Words = ""  # which of the judge's checks cannot be made on this computer, if any
    program: JudgedProgram | None = field(default=None, compare=False)
    reference: JudgedProgram | None = field(default=None, compare=False)  # which gave the right answers
    # After a wrong answer, middling inputs on which the program was right, with its answers.
    agreed: Mapping[str, str] = field(default_factory=dict)
    against: Against = "solver"
    is_thorough: bool = True  # Inputs beyond the examples were compared with right answers.
    rules: tuple[str, ...] = ()
    unread_rules: tuple[str, ...] = ()  # A failing input may break them.
    notes: tuple[Words, ...] = ()  # what was assumed, and what was left untried
    problem: Problem | None = None  # if it is a built-in one, whose Case the failure then holds
    classic: Classic | None = None

    @property
    def cases(self) -> int:
        return sum(count for _, count in self.tried)

    @property
    def name(self) -> str:
        if self.failure is None:
            return "passed" if self.is_thorough else "examples-passed"
        return "wrong" if self.failure.response.kind == "answered" else self.failure.response.kind
