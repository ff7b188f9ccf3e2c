"""Puts cases to a program, and keeps what it answered."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager

from visualizer.base.progress import Progress
from visualizer.judge.inputs import Inputs
from visualizer.judge.model import Failure, Response, Runner
from visualizer.solver.subject import Case


def key_of(case: Case) -> str:
    return repr(case.plain())


class Examiner:
    def __init__(self, runner: Runner, inputs: Inputs, progress: Progress) -> None:
        self.runner, self.inputs = runner, inputs
        self.done = 0.0  # of the whole check
        self.has_waited = False  # for the whole of the time limit
        self.right: list[tuple[Case, str]] = []
        self.wrong: list[tuple[Case, str]] = []
        self.noisy: Failure | None = None  # the first case on which the only fault is extra output
        self._progress = progress

    def tick(self, _: float = 0) -> None:
        self._progress(self.done)

    @contextmanager
    def process(self) -> Iterator["Process"]:
        waiting: deque[Case] = deque()
        responses = self.runner.together(iter(waiting.popleft, None), self.tick)
        assert isinstance(responses, Generator)
        with closing(responses):
            yield Process(self, waiting, responses)

    def afresh(self, case: Case, expected: str, earlier: Sequence[Case] = ()) -> Failure | None:
        """In a new process, which is given the earlier cases first."""
        if not earlier:
            return self.judged(case, expected, self.runner.alone(case, self.tick))
        *_, response = self.runner.together([*earlier, case], self.tick)
        failure = self.judged(case, expected, response)
        return failure and failure._replace(after=earlier[-1])

    def judged(self, case: Case, expected: str, response: Response) -> Failure | None:
        """Its `text` is left for the one failure that is reported."""
        self.tick()
        self.has_waited |= response.kind == "slow"
        is_right = response.kind == "answered" and response.got == expected
        if response.extra and (is_right or response.got is None):
            self.noisy = self.noisy or Failure(case, expected, response, "")
            is_right = True
        if response.got is not None:
            (self.right if is_right else self.wrong).append((case, response.got))
        return None if is_right else Failure(case, expected, response, "")


class Process:
    """One run of the program, in which each case can depend on how the last went."""

    def __init__(self, examiner: Examiner, waiting: deque[Case], responses: Iterator[Response]) -> None:
        self._examiner, self._waiting, self._responses = examiner, waiting, responses

    def failure_on(self, case: Case, expected: str) -> Failure | None:
        self._waiting.append(case)
        return self._examiner.judged(case, expected, next(self._responses))
