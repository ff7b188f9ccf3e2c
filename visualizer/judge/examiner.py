"""Puts cases to a program, and keeps what it answered."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from visualizer.base.progress import Progress
from visualizer.judge.answers import Answers
from visualizer.judge.model import UNKNOWN, Failure, Input
from visualizer.judge.runner import Runner
from visualizer.judge.spec import Inputs
from visualizer.languages.model import Response

_VAST = str(10**30)  # past any bound on an answer


class Examiner:
    def __init__(self, runner: Runner, inputs: Inputs | None, answers: Answers, progress: Progress) -> None:
        self.runner, self.spec, self.answers = runner, runner.spec, answers
        self.inputs = inputs or runner.spec
        if not self.spec.allows_answer(_VAST):
            # The judge keeps answers within a bound, and an input whose answer is not known may pass it.
            runner.may_overflow = lambda case: self.expected(case) == UNKNOWN
        self.done = 0.0  # of the whole check
        self.has_waited = False  # for the whole of the time limit
        self.right: list[tuple[Input, str]] = []
        self.wrong: list[tuple[Input, str]] = []
        self.noisy: Failure | None = None  # the first case on which the only fault is extra output
        self._progress = progress

    def tick(self, _: float = 0) -> None:
        self._progress(self.done)

    def expected(self, case: Input) -> str | None:
        return self.answers.expected(self.spec, case)

    def confirm_the_answer(self, case: Input) -> None:
        if self.answers.reference:
            self.answers.reference.confirm(case)

    @contextmanager
    def session(self) -> Iterator[Callable[[Input, str], Failure | None]]:
        """Lends what tries a case against its right answer, in the process of the case before."""
        with self.runner.session(self.tick) as respond:
            yield lambda case, expected: self.judged(case, expected, respond(case))

    def afresh(self, case: Input, expected: str, earlier: Sequence[Input] = ()) -> Failure | None:
        """Tries a case in a new process, which is given the earlier cases first."""
        if not earlier:
            return self.judged(case, expected, self.runner.alone(case, self.tick))
        *_, response = self.runner.together([*earlier, case], self.tick)
        failure = self.judged(case, expected, response)
        return failure and failure._replace(after=earlier[-1])

    def judged(self, case: Input, expected: str, response: Response) -> Failure | None:
        """Notes the response, and returns it as a failure if it is one. `text` is left empty."""
        self.tick()
        self.has_waited |= response.kind == "slow"
        response = self.spec.answer_in(response, expected)
        if response.kind == "answered" and expected == UNKNOWN:
            return None
        is_right = response.kind == "answered" and self.spec.agrees(response.got or "", expected)
        if response.extra and (is_right or response.got is None):
            self.noisy = self.noisy or Failure(case, expected, response, "")
            is_right = True
        if response.got is not None and expected:
            (self.right if is_right else self.wrong).append((case, response.got))
        return None if is_right else Failure(case, expected, response, "")
