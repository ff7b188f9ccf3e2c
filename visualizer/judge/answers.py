"""Where the right answers come from: the examples, a Spec's own solver, or another program."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from visualizer.base.messages import InputError, Words, msg, say
from visualizer.base.progress import Progress
from visualizer.judge.model import UNKNOWN, HelperError, Input, JudgedProgram
from visualizer.judge.runner import Runner, ready
from visualizer.judge.spec import Size, Spec, key_of
from visualizer.languages.harness import short_answer
from visualizer.languages.model import Response, Submission
from visualizer.languages.source import BadSource

_NOTICEABLE = 0.1  # seconds
_MOST_WAITS = 2
_OUT_OF_ROOM = ("RecursionError", "The stack overflowed", "The program needed more than")


class Stated(NamedTuple):
    """An input that the page or the user gave."""

    case: Input
    expected: str  # or UNKNOWN


class Reference:
    """A right program, which is asked about inputs up to the size at which it gets slow."""

    def __init__(self, runner: Runner, progress: Progress, is_trusted: bool) -> None:
        self.program = JudgedProgram(runner.executable.submission, runner.form)
        self._runner, self._progress, self._is_trusted = runner, progress, is_trusted
        self._patience = runner.executable.time_limit
        # One that is not trusted may keep something between inputs.
        self._respond = runner.executable.enter_context(runner.session(progress, reloads=not is_trusted))
        self._answers: dict[str, str] = {}
        self._hopeless: list[Size] = []
        self._costly: list[Size] = []
        self._spent = 0.0  # on those
        self._has_answered = False

    def sit(self, examples: Sequence[Stated]) -> None:
        """Raises HelperError unless it gets them right. A brute force may be too slow for all but one."""
        spec = self._runner.spec
        known = [(number, *one) for number, one in enumerate(examples, 1) if one.expected]
        for number, case, expected in sorted(known, key=lambda one: spec.size(one[1])):
            if self._is_beyond_it(case):
                continue
            response = spec.answer_in(self._timed(case), expected)
            if self._has_answered and _is_too_much(response):
                continue
            if response.got is None or response.extra or not spec.agrees(response.got, expected):
                got = response.extra.text if response.extra else response.got
                cause = (
                    response.cause
                    if got is None
                    else msg(
                        "It gives “{got}”, and the example has “{expected}”.",
                        got=short_answer(got),
                        expected=short_answer(expected),
                    )
                )
                failing = msg("It fails example {number}.", number=number)
                raise HelperError("reference", (failing, cause), response.line)

    def answer(self, case: Input) -> str:
        key = key_of(case)
        if key not in self._answers:
            # It may take only a grid's sizes, where the program takes its walls too.
            can = self._runner.spec.expected(case) is not None and not self._is_beyond_it(case)
            self._answers[key] = self._read(case, self._timed(case)) if can else UNKNOWN
        return self._answers[key]

    def confirm(self, case: Input) -> None:
        """Raises HelperError if its answer depended on the inputs before."""
        if (before := self._answers.get(key_of(case))) and self._runner.is_function and self._is_trusted:
            alone = self._read(case, self._runner.alone(case, self._progress))
            if alone and not self._runner.spec.agrees(alone, before):
                cause = msg(
                    "Something is left from one input to the next, which changes its answer to this one:"
                )
                raise HelperError("reference", (cause, self._quoted(case)))

    def _is_beyond_it(self, case: Input) -> bool:
        size = self._runner.spec.size(case)
        if len(self._hopeless) >= _MOST_WAITS and any(size.nears(one) for one in self._hopeless):
            return True
        limits = self._hopeless + (self._costly if self._spent > self._patience else [])
        return any(size.reaches(one) for one in limits)

    def _timed(self, case: Input) -> Response:
        began, was_up = time.monotonic(), self._has_answered  # The first answer waits for its start.
        response = self._respond(case)
        seconds, size = time.monotonic() - began, self._runner.spec.size(case)
        self._has_answered |= response.got is not None
        if _is_too_much(response):
            self._hopeless.append(size)
        elif seconds > _NOTICEABLE and was_up:
            self._costly.append(size)
            self._spent += seconds
        return response

    def _read(self, case: Input, response: Response) -> str:
        if response.got is not None:
            return self._runner.spec.answer_in(response, UNKNOWN).got or UNKNOWN
        is_stuck = len(self._hopeless) >= _MOST_WAITS and not self._has_answered
        if not self._is_trusted or (_is_too_much(response) and not is_stuck):
            return UNKNOWN
        cause = msg("It gave no answer to this input: {input}", input=self._quoted(case))
        raise HelperError("reference", (response.cause, cause), response.line)

    def _quoted(self, case: Input) -> str:
        return short_answer(self.program.form.text(case).strip())


def _is_too_much(response: Response) -> bool:
    return response.kind == "slow" or any(sign in say(response.cause) for sign in _OUT_OF_ROOM)


@contextmanager
def blaming_the_reference() -> Iterator[None]:
    try:
        yield
    except HelperError:
        raise
    except BadSource as error:
        raise HelperError("reference", error.cause, error.line) from None
    except InputError as error:
        raise HelperError("reference", error.message) from None


@contextmanager
def consulted(
    spec: Spec,
    submission: Submission,
    examples: Sequence[Stated],
    patience: float,
    progress: Progress,
    *,
    is_trusted: bool,
) -> Iterator[Reference]:
    """Builds a reference, and tries it on the examples. It gets `patience` seconds for an input.

    One that is not trusted is a copy of the program, so its crash is left to be found there.
    """
    with ExitStack() as stack:
        with blaming_the_reference():
            reference = Reference(
                stack.enter_context(ready(spec, submission, patience, progress)), progress, is_trusted
            )
            reference.sit(examples)
        yield reference


class Answers:
    """An example's own answer comes first, then the reference's, then the Spec's."""

    def __init__(self, examples: Sequence[Stated] = (), reference: Reference | None = None) -> None:
        self.examples, self.reference = examples, reference
        self._stated: Mapping[str, str] = {key_of(case): answer for case, answer in examples if answer}

    def is_stated(self, case: Input) -> bool:
        return key_of(case) in self._stated

    def expected(self, spec: Spec, case: Input) -> str | None:
        """Returns None if the judge would never send the case."""
        if self._stated and (stated := self._stated.get(key_of(case))):
            return stated
        answer = spec.expected(case)
        if answer is not None and self.reference:
            with blaming_the_reference():
                answer = self.reference.answer(case)
        return answer if not answer or spec.allows_answer(answer) else None


def reach_of(compared: Size) -> Words:
    return (
        msg("The reference was too slow for the larger inputs, which were only tried for crashes and speed."),
        msg("Answers were compared on inputs of up to {values:,} values.", values=compared.values),
        msg("The greatest number in those was {most:,}.", most=compared.greatest)
        if compared.greatest
        else "",
    )
