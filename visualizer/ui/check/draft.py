"""A problem's solution and what came of checking it. It outlives the page that shows it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import InputError
from visualizer.judge.model import Failure, Language, Submission
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Case, Problem
from visualizer.ui.check.outcome import Outcome, Refusal, judged
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.tab.document import Origin
from visualizer.ui.tab.solution import SolutionDocument


class Draft(QObject):
    changed = Signal()  # the code, its language, or whether a check is under way
    ended = Signal()  # with a new `outcome` or `refusal`, or with neither any more

    def __init__(self, problem: Problem, document: SolutionDocument, parent: QObject) -> None:
        super().__init__(parent)
        self.problem, self.document, self.lane = problem, document, Lane(self)
        self.outcome: Outcome | None = None
        self.refusal: Refusal | None = None
        self.busy = False
        self._function: str | None = None
        self._failing: Case | None = None
        document.edited.connect(self.changed)
        document.replaced.connect(self.changed)

    @property
    def source(self) -> str:
        return self.document.source

    @property
    def language(self) -> Language:
        return self.document.language

    @property
    def submission(self) -> Submission:
        function = self._function
        stays = function and function.rpartition(".")[2] in self.source
        return Submission(self.source, self.language, function if stays else None)

    @property
    def failure(self) -> Failure | None:
        return self.outcome.verdict.failure if self.outcome else None

    def take(
        self, source: str, origin: Origin | None = None, function: str | None = None, *, saved: bool = False
    ) -> None:
        """A whole solution from elsewhere. Undo brings back the one before."""
        self.cancel()
        self._function = function
        self.document.take(source, origin, saved=saved)
        self.forget()

    def write(self, source: str, goes_on: bool) -> None:
        (self.document.amend if goes_on else self.document.edit)(Program(source))

    def choose_language(self, language: Language) -> None:
        self.document.chosen_language = language
        self.changed.emit()

    def check_from(self, function: str) -> None:
        self._function = function
        self.check()

    def check(self) -> None:
        submission, self.busy = self.submission, True
        work = partial(judged, self.problem, submission, self._failing)
        self.lane.run(work, self._finish, partial(self._refuse, submission))
        self.changed.emit()

    def cancel(self) -> None:
        self.lane.cancel()
        self.busy = False
        self.changed.emit()

    def forget(self) -> None:
        """The verdict. The failing input is still tried first."""
        self.outcome = self.refusal = None
        self.ended.emit()

    def _finish(self, outcome: Outcome) -> None:
        self.busy, self.outcome, self.refusal = False, outcome, None
        self._failing = self.failure.case if self.failure else None
        self.ended.emit()

    def _refuse(self, submission: Submission, error: Exception) -> None:
        self.busy = False
        if not isinstance(error, InputError | OSError):
            self.changed.emit()
            raise error
        self.outcome, self.refusal = None, Refusal(submission, error)
        self.ended.emit()
