"""Looks for the smallest input on which a solution fails."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import TypeVar

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.judge.examiner import Examiner, key_of
from visualizer.judge.model import TIME_LIMIT, Failure, JudgedProgram, Verdict
from visualizer.judge.runner import Runner, ready
from visualizer.judge.shrinking import confirmed, simplest
from visualizer.judge.spec import AGAIN, Spec, Trial
from visualizer.languages.model import Response, Submission
from visualizer.languages.registry import toolchain
from visualizer.solver.subject import Case

T = TypeVar("T")
_COMPILING, _SEARCHING = 0.05, 0.8  # shares of the progress
_PLENTY = 12  # A call is so much cheaper than a process that a function gets more random inputs.
# Further cases after a wrong answer, which tell one mistake from another, and the most cells in one.
_FURTHER_CALLS, _FURTHER_PROCESSES, _MIDDLING = 60, 15, 36
_EVIDENCE = 40  # right answers, and as many wrong ones


def check(
    spec: Spec,
    submission: Submission,
    *,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
    first: Case | None = None,
    progress: Progress = unwatched,
) -> Verdict:
    """Searches for a failure, trying `first` before all else. Raises InputError if it cannot be run."""
    with ready(spec, submission, time_limit, lambda fraction: progress(fraction * _COMPILING)) as runner:
        verdict = _verdict_of(runner, seed, first, progress)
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
        if extra := runner.alone(failure.case, waiting).extra:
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


def _verdict_of(runner: Runner, seed: int, first: Case | None, progress: Progress) -> Verdict:
    search = _Search(runner, seed, progress)
    examiner, spec = search.examiner, runner.spec
    again = [] if first is None else [Trial(AGAIN, first)]
    trials = search.trials()
    failure = search.failure_among(again + trials)
    if failure is None:
        failure = examiner.noisy and _extra_output(examiner.noisy, runner)
        return Verdict(search.tried(), failure, _spread(examiner.right))
    if not spec.is_small(failure.case) and not examiner.has_waited:
        # A large input can be stuck on the way down, though a rare small one shows the same fault.
        smaller = search.failure_among([one for one in search.trials() if spec.is_small(one.case)])
        failure = smaller if smaller and spec.is_small(smaller.case) else failure
    evidence: list[tuple[Case, str]] = []
    if failure.response.got is not None and failure.after is None:
        cases = [one.case for one in trials]
        search.gather_evidence([one for one in cases if spec.is_small(one) or spec.work(one) <= _MIDDLING])
        answers = [(failure.case, failure.response.got), *_spread(examiner.wrong), *_spread(examiner.right)]
        evidence = [*{key_of(case): (case, got) for case, got in answers}.values()]
    return Verdict(search.tried(), failure._replace(text=runner.form.text(failure.case)), evidence)


def _spread(items: Sequence[T], most: int = _EVIDENCE) -> list[T]:
    """Chooses items evenly, the first and the last among them."""
    count = min(most, len(items))
    return [items[index * (len(items) - 1) // max(1, count - 1)] for index in range(count)]


class _Search:
    def __init__(self, runner: Runner, seed: int, progress: Progress) -> None:
        self.examiner = Examiner(runner, progress)
        self.examiner.done = _COMPILING
        self._chance = Random(f"{seed}")  # As text, since an integer seed loses its sign.
        self._plenty = _PLENTY if runner.is_function else 1
        self._kinds: list[Words] = []
        self._seen: set[str] = set()

    def trials(self) -> list[Trial]:
        return self.examiner.spec.trials(self._chance, self._plenty)

    def tried(self) -> list[tuple[Words, int]]:
        return [(kind, len([*run])) for kind, run in groupby(sorted(self._kinds, key=self._kinds.index))]

    def failure_among(self, trials: Sequence[Trial]) -> Failure | None:
        """Returns the first failure that can be repeated, made as simple as it gets."""
        examiner, earlier = self.examiner, list[Case]()
        with examiner.session() as failure_on:
            for case, expected in self._new(trials):
                if failure := failure_on(case, expected):
                    # To confirm or shrink a slow case would be to wait all over again.
                    if failure.response.kind == "slow":
                        return failure
                    if failure := confirmed(examiner, failure, earlier):
                        break
                earlier.append(case)
            else:
                return None
        return simplest(examiner, failure)

    def gather_evidence(self, cases: Sequence[Case]) -> None:
        """Tries some of these, so that the examiner has more answers for a diagnosis to explain."""
        examiner = self.examiner
        count = _FURTHER_CALLS if examiner.runner.is_function else _FURTHER_PROCESSES
        with examiner.session() as failure_on:
            for case in _spread(cases, count):
                if not examiner.has_waited and (expected := examiner.spec.expected(case)) is not None:
                    failure_on(case, expected)

    def _new(self, trials: Sequence[Trial]) -> Iterator[tuple[Case, str]]:
        """Yields those that the judge could send and that are yet to be tried, with their answers."""
        examiner = self.examiner
        step = (1 - examiner.done) * _SEARCHING / max(1, len(trials))
        for kind, case in trials:
            examiner.done += step
            key = key_of(case)
            if key not in self._seen and (expected := examiner.spec.expected(case)) is not None:
                self._seen.add(key)
                self._kinds.append(kind)
                yield case, expected
