"""Puts cases to a program, and keeps what it answered."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from visualizer.base.progress import Progress
from visualizer.judge.model import Failure
from visualizer.judge.runner import Runner
from visualizer.languages.model import Response
from visualizer.solver.subject import Case


def key_of(case: Case) -> str:
    return repr(case.plain())


class Examiner:
    def __init__(self, runner: Runner, progress: Progress) -> None:
        self.runner, self.spec = runner, runner.spec
        self.done = 0.0  # of the whole check
        self.has_waited = False  # for the whole of the time limit
        self.right: list[tuple[Case, str]] = []
        self.wrong: list[tuple[Case, str]] = []
        self.noisy: Failure | None = None  # the first case on which the only fault is extra output
        self._progress = progress

    def tick(self, _: float = 0) -> None:
        self._progress(self.done)

    @contextmanager
    def session(self) -> Iterator[Callable[[Case, str], Failure | None]]:
        """Lends what tries a case against its right answer, in the process of the case before."""
        with self.runner.session(self.tick) as respond:
            yield lambda case, expected: self.judged(case, expected, respond(case))

    def afresh(self, case: Case, expected: str, earlier: Sequence[Case] = ()) -> Failure | None:
        """Tries a case in a new process, which is given the earlier cases first."""
        if not earlier:
            return self.judged(case, expected, self.runner.alone(case, self.tick))
        *_, response = self.runner.together([*earlier, case], self.tick)
        failure = self.judged(case, expected, response)
        return failure and failure._replace(after=earlier[-1])

    def judged(self, case: Case, expected: str, response: Response) -> Failure | None:
        """Notes the response, and returns it as a failure if it is one. `text` is left empty."""
        self.tick()
        self.has_waited |= response.kind == "slow"
        is_right = response.kind == "answered" and self.spec.agrees(response.got or "", expected)
        if response.extra and (is_right or response.got is None):
            self.noisy = self.noisy or Failure(case, expected, response, "")
            is_right = True
        if response.got is not None:
            (self.right if is_right else self.wrong).append((case, response.got))
        return None if is_right else Failure(case, expected, response, "")
