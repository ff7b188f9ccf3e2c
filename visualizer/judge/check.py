"""Looks for the smallest input on which a solution fails."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, takewhile
from random import Random
from typing import TypeVar

from visualizer.base.messages import InputError, Words, msg, say
from visualizer.base.progress import Progress, unwatched
from visualizer.judge.answers import Answers, reach_of
from visualizer.judge.examiner import Examiner
from visualizer.judge.model import TIME_LIMIT, Failure, Input, JudgedProgram, Tried, Verdict
from visualizer.judge.runner import Runner, ready
from visualizer.judge.shrinking import confirmed, simplest
from visualizer.judge.spec import STATED, Inputs, Size, Spec, Trial, key_of
from visualizer.languages.model import Response, Submission
from visualizer.languages.registry import toolchain

T = TypeVar("T")
_COMPILING, _SEARCHING = 0.05, 0.8  # shares of the progress
_PLENTY = 12  # A call is so much cheaper than a process that a function gets more random inputs.
# Further cases after a wrong answer, which tell one mistake from another, and the most cells in one.
_FURTHER_CALLS, _FURTHER_PROCESSES, _MIDDLING = 60, 15, 36
_COSTLY = 2_000  # values
_LIKELY = 40  # inputs for each unit of plenty
_FOR_EVIDENCE = 250  # inputs that are made to choose those from
_EVIDENCE = 40  # right answers, and as many wrong ones


def check(
    spec: Spec,
    submission: Submission,
    *,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
    inputs: Inputs | None = None,
    answers: Answers | None = None,
    progress: Progress = unwatched,
    tell: Callable[[Tried], None] = lambda _: None,
) -> Verdict:
    """Searches for a failure, among the examples first. Raises InputError if it cannot be run.

    Inputs and answers are the Spec's own unless they are given.
    """
    with ready(spec, submission, time_limit, lambda fraction: progress(fraction * _COMPILING)) as runner:
        verdict = _verdict_of(_Search(Examiner(runner, inputs, answers or Answers(), progress), seed, tell))
    program = JudgedProgram(runner.executable.submission, runner.form)
    verdict = replace(verdict, caveat=runner.executable.caveat, program=program)
    if verdict.failure and verdict.name == "extra-output" and verdict.failure.response.line is None:
        failure = _with_its_line(verdict.failure, spec, submission, time_limit, progress)
        return replace(verdict, failure=failure)
    return verdict


def _with_its_line(
    failure: Failure, spec: Spec, submission: Submission, time_limit: float, progress: Progress
) -> Failure:
    """Runs a copy that tells which line prints. If that does not compile, the line stays unknown."""
    if with_line_marks := toolchain(submission.language).with_line_marks:
        submission = submission._replace(source=with_line_marks(submission.source))

    def waiting(_: float) -> None:
        progress(1)

    with suppress(InputError), ready(spec, submission, time_limit, waiting) as runner:
        if extra := spec.answer_in(runner.alone(failure.case, waiting), failure.expected).extra:
            return failure._replace(response=failure.response._replace(line=extra.line))
    return failure


def _extra_output(noisy: Failure, runner: Runner) -> Failure:
    assert noisy.response.extra
    text, line = noisy.response.extra
    cause = msg(
        "It prints “{text}” besides the answer. The judge compares all of the output, so remove that, or "
        "print it to standard error.",
        text=text,
    )
    response = Response("extra-output", noisy.response.got, cause, line)
    return noisy._replace(response=response, text=runner.form.text(noisy.case))


def _verdict_of(search: "_Search") -> Verdict:
    examiner, runner, spec = search.examiner, search.examiner.runner, search.examiner.spec
    trials = search.trials()
    stated = [Trial(STATED, one.case) for one in examiner.answers.examples]
    failure = search.failure_among([*stated, *trials] if isinstance(trials, Sized) else chain(stated, trials))
    if failure is None:
        failure = examiner.noisy and _extra_output(examiner.noisy, runner)
        notes = (reach_of(search.compared),) if search.fell_short and examiner.answers.reference else ()
        return Verdict(
            search.tried(), failure, _spread(examiner.right), is_thorough=search.has_compared, notes=notes
        )
    if not spec.is_small(failure.case) and not examiner.has_waited:
        # A large input can be stuck on the way down, though a rare small one shows the same fault.
        smaller = search.failure_among(one for one in search.lesser_trials() if spec.is_small(one.case))
        failure = smaller if smaller and spec.is_small(smaller.case) else failure
    evidence: list[tuple[Input, str]] = []
    if failure.response.got is not None and failure.after is None:
        cases = (
            one.case
            for one in (
                trials if isinstance(trials, Sized) else islice(search.lesser_trials(), _FOR_EVIDENCE)
            )
        )
        search.gather_evidence([one for one in cases if spec.is_small(one) or spec.work(one) <= _MIDDLING])
        answers = [(failure.case, failure.response.got), *_spread(examiner.wrong), *_spread(examiner.right)]
        evidence = [*{key_of(case): (case, got) for case, got in answers}.values()]
    after_text = "" if failure.after is None else runner.form.text(failure.after)
    failure = failure._replace(text=runner.form.text(failure.case), after_text=after_text)
    agreed = {runner.form.text(case): got for case, got in examiner.right if spec.work(case) <= _MIDDLING}
    return Verdict(search.tried(), failure, evidence, agreed=agreed)


def _spread(items: Sequence[T], most: int = _EVIDENCE) -> list[T]:
    """Chooses items evenly, the first and the last among them."""
    count = min(most, len(items))
    return [items[index * (len(items) - 1) // max(1, count - 1)] for index in range(count)]


class _Search:
    def __init__(self, examiner: Examiner, seed: int, tell: Callable[[Tried], None]) -> None:
        self.examiner = examiner
        self.examiner.done = _COMPILING
        self.compared = Size(0, 0)  # the most of each that was in an input whose right answer was known
        self.has_compared = self.fell_short = (
            False  # whether a made input had such an answer, and one had none
        )
        self._chance = Random(f"{seed}")  # As text, since an integer seed loses its sign.
        self._plenty = _PLENTY if examiner.runner.is_function else 1
        self._tell = tell
        self._tried: dict[str, tuple[Words, int]] = {}
        self._seen: set[str] = set()

    def trials(self) -> Iterable[Trial]:
        return self.examiner.inputs.trials(self._chance, self._plenty)

    def lesser_trials(self) -> Iterator[Trial]:
        """Makes new ones, and stops before those that are costly to make."""
        return takewhile(lambda one: self.examiner.spec.size(one.case).values <= _COSTLY, self.trials())

    def tried(self) -> Tried:
        return [*self._tried.values()]

    def failure_among(self, trials: Iterable[Trial]) -> Failure | None:
        """Returns the first failure that can be repeated, made as simple as it gets."""
        examiner, earlier = self.examiner, list[Input]()
        with examiner.session() as failure_on:
            for case, expected in self._new(trials):
                failure = failure_on(case, expected)
                # To confirm a slow case would be to wait all over again.
                if failure and failure.response.kind != "slow":
                    failure = confirmed(examiner, failure, earlier)
                if failure:
                    break
                earlier.append(case)
            else:
                return None
        return simplest(examiner, failure)

    def gather_evidence(self, cases: Sequence[Input]) -> None:
        """Tries some of these, so that the examiner has more answers for a diagnosis to explain."""
        examiner = self.examiner
        count = _FURTHER_CALLS if examiner.runner.is_function else _FURTHER_PROCESSES
        with examiner.session() as failure_on:
            for case in _spread(cases, count):
                if not examiner.has_waited and (expected := examiner.expected(case)):
                    failure_on(case, expected)

    def _new(self, trials: Iterable[Trial]) -> Iterator[tuple[Input, str]]:
        """Yields those that the judge could send and that are yet to be tried, with their answers."""
        examiner = self.examiner
        began, room = examiner.done, (1 - examiner.done) * _SEARCHING
        for number, (kind, case) in enumerate(trials, 1):
            # Where their number is not known, the bar slows down as it goes.
            count = len(trials) if isinstance(trials, Sized) else number + _LIKELY * self._plenty
            examiner.done = began + room * number / count
            key = key_of(case)
            if key not in self._seen and (expected := examiner.expected(case)) is not None:
                self._seen.add(key)
                self._note(kind, case, expected)
                yield case, expected

    def _note(self, kind: Words, case: Input, expected: str) -> None:
        name = say(kind)
        self._tried[name] = kind, self._tried.get(name, (kind, 0))[1] + 1
        self._tell(self.tried())
        if expected:
            self.compared = Size(*map(max, self.compared, self.examiner.spec.size(case)))
            self.has_compared |= kind != STATED
        else:
            self.fell_short = True
