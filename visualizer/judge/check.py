"""Looks for the smallest input on which a solution fails."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import TypeVar

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.judge.inputs import AGAIN, Trial, inputs_of
from visualizer.judge.model import TIME_LIMIT, Failure, Response, Runner, Submission, Verdict
from visualizer.judge.shrinking import confirmed, simplest
from visualizer.judge.trying import Examiner, key_of
from visualizer.languages.printing import with_line_marks
from visualizer.languages.running import ready
from visualizer.solver.subject import Case, Problem

T = TypeVar("T")
_COMPILING, _SEARCHING = 0.05, 0.8  # shares of the progress
_PLENTY = 12  # A call is so much cheaper than a process that a function gets more random inputs.
# Further cases after a wrong answer, which tell one mistake from another, and the most cells in one.
_CALLED_WITNESSES, _STARTED_WITNESSES, _MIDDLING = 60, 15, 36
_EVIDENCE = 40  # right answers, and as many wrong ones


def check(
    problem: Problem,
    submission: Submission,
    *,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
    first: Case | None = None,
    progress: Progress = unwatched,
) -> Verdict:
    """`first` is tried before all else. Raises InputError if the program cannot be run."""
    examining = False

    def compiling(fraction: float) -> None:
        if not examining:
            progress(fraction * _COMPILING)

    with ready(problem, submission, time_limit, compiling) as runner:
        examining = True
        verdict = replace(verdict_of(problem, runner, seed, first, progress), caveat=runner.caveat)
    if verdict.failure and verdict.name == "extra-output" and verdict.failure.response.line is None:
        return replace(verdict, failure=_with_its_line(verdict.failure, submission, time_limit, progress))
    return verdict


def _with_its_line(
    failure: Failure, submission: Submission, time_limit: float, progress: Progress
) -> Failure:
    """It runs a copy that tells which line prints. If that does not compile, the line stays unknown."""
    marked = submission._replace(source=with_line_marks(submission.source, submission.language))

    def waiting(_: float) -> None:
        progress(1)

    with suppress(InputError), ready(failure.case.problem, marked, time_limit, waiting) as runner:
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
    return noisy._replace(response=response, text=runner.input_text(noisy.case))


def verdict_of(
    problem: Problem, runner: Runner, seed: int = 0, first: Case | None = None, progress: Progress = unwatched
) -> Verdict:
    search = _Search(problem, runner, seed, progress)
    examiner, inputs = search.examiner, search.examiner.inputs
    again = [Trial(AGAIN, first)] if first is not None and first.problem is problem else []
    trials = search.trials()
    failure = search.failure_among(again + trials)
    if failure is None:
        failure = examiner.noisy and _extra_output(examiner.noisy, runner)
        return Verdict(search.tried(), failure, _spread(examiner.right))
    if not inputs.is_small(failure.case) and not examiner.has_waited:
        # A large input can be stuck on the way down, though a rare small one shows the same fault.
        smaller = search.failure_among([one for one in search.trials() if inputs.is_small(one.case)])
        failure = smaller if smaller and inputs.is_small(smaller.case) else failure
    evidence: list[tuple[Case, str]] = []
    if failure.response.got is not None and failure.after is None:
        cases = [one.case for one in trials]
        search.hear_witnesses([one for one in cases if inputs.is_small(one) or inputs.work(one) <= _MIDDLING])
        answers = [(failure.case, failure.response.got), *_spread(examiner.wrong), *_spread(examiner.right)]
        evidence = [*{key_of(case): (case, got) for case, got in answers}.values()]
    return Verdict(search.tried(), failure._replace(text=runner.input_text(failure.case)), evidence)


def _spread(items: Sequence[T], most: int = _EVIDENCE) -> list[T]:
    """Evenly chosen, the first and the last among them."""
    count = min(most, len(items))
    return [items[index * (len(items) - 1) // max(1, count - 1)] for index in range(count)]


class _Search:
    def __init__(self, problem: Problem, runner: Runner, seed: int, progress: Progress) -> None:
        self.examiner = Examiner(runner, inputs_of(problem, runner.takes_sizes), progress)
        self.examiner.done = _COMPILING
        self._chance = Random(f"{seed}")  # As text, since an integer seed loses its sign.
        self._plenty = _PLENTY if runner.is_function else 1
        self._kinds: list[Words] = []
        self._seen: set[str] = set()

    def trials(self) -> list[Trial]:
        return self.examiner.inputs.trials(self._chance, self._plenty)

    def tried(self) -> list[tuple[Words, int]]:
        return [(kind, len([*run])) for kind, run in groupby(sorted(self._kinds, key=self._kinds.index))]

    def failure_among(self, trials: Sequence[Trial]) -> Failure | None:
        """The first that can be repeated, made as simple as it gets."""
        examiner, earlier = self.examiner, list[Case]()
        with examiner.process() as process:
            for case, expected in self._new(trials):
                if failure := process.failure_on(case, expected):
                    # To confirm or shrink a slow case would be to wait all over again.
                    if failure.response.kind == "slow":
                        return failure
                    if failure := confirmed(examiner, failure, earlier):
                        break
                earlier.append(case)
            else:
                return None
        return simplest(examiner, failure)

    def hear_witnesses(self, cases: Sequence[Case]) -> None:
        examiner = self.examiner
        count = _CALLED_WITNESSES if examiner.runner.is_function else _STARTED_WITNESSES
        with examiner.process() as process:
            for case in _spread(cases, count):
                if not examiner.has_waited and (expected := examiner.inputs.expected(case)) is not None:
                    process.failure_on(case, expected)

    def _new(self, trials: Sequence[Trial]) -> Iterator[tuple[Case, str]]:
        """Those that the judge could send and that are yet to be tried, with their answers."""
        examiner = self.examiner
        step = (1 - examiner.done) * _SEARCHING / max(1, len(trials))
        for kind, case in trials:
            examiner.done += step
            key = key_of(case)
            if key not in self._seen and (expected := examiner.inputs.expected(case)) is not None:
                self._seen.add(key)
                self._kinds.append(kind)
                yield case, expected
