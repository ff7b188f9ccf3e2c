"""A problem's solution and what came of checking it. It outlives the page that shows it."""

from functools import partial

from PySide6.QtCore import QObject

from visualizer.judge.model import Failure
from visualizer.languages.model import Submission
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import Language
from visualizer.solver.subject import Case, Problem
from visualizer.ui.check.outcome import CheckOutcome, judged
from visualizer.ui.parts.runner import CodeRunner
from visualizer.ui.tab.document import Origin
from visualizer.ui.tab.solution import SolutionDocument


class Draft(CodeRunner[Submission, CheckOutcome]):
    """`changed` also tells of the code and its language, and `ended` of a verdict that is forgotten."""

    def __init__(self, problem: Problem, document: SolutionDocument, parent: QObject) -> None:
        super().__init__(parent)
        self.problem, self.document = problem, document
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
        self._start(self.submission, partial(judged, self.problem, self.submission, self._failing))

    def forget(self) -> None:
        """The verdict. The failing input is still tried first."""
        self.outcome = self.refusal = None
        self.ended.emit()

    def _finish(self, outcome: CheckOutcome) -> None:
        failure = outcome.verdict.failure
        self._failing = failure.case if failure else None
        super()._finish(outcome)
