"""The ways into Check My Solution. The rest is imported on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import msg
from visualizer.formats.reading import SavedDocument
from visualizer.formats.stamp import stamp_of
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import SUFFIXES
from visualizer.solver.subject import Problem
from visualizer.ui.parts.notices import Notice
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.tab.document import Document, Origin
from visualizer.ui.tab.page import Page
from visualizer.ui.window.saving import Saving
from visualizer.ui.window.tab_registry import TABS
from visualizer.ui.window.workspace import Workspace

if TYPE_CHECKING:
    from visualizer.ui.check.draft import Draft


class Checking(QObject):
    noticed = Signal(object)
    file_changed = Signal(object)  # with a file that is to be opened again

    def __init__(self, workspace: Workspace, saving: Saving) -> None:
        super().__init__(saving)
        self._workspace, self._saving = workspace, saving
        self._drafts: dict[str, Draft] = {}
        workspace.scratch_closed.connect(self._cancel)
        workspace.solution_wanted.connect(self._show)

    @property
    def _in_front(self) -> bool:
        return self._workspace.page_maker_of(self._workspace.document) == self._page

    def begin(self) -> None:
        """For this tab's problem. Your Code has none, and brings its program."""
        own = self._workspace.own
        if isinstance(own.case, Program) and not self._in_front:
            self._find_problem(own.case.source, partial(self._copy, own))
        else:
            self._show(own.tab_name)

    def takes(self, path: Path) -> bool:
        """Code is for Your Code, unless it is opened from here."""
        return path.suffix.lower() in SUFFIXES and self._in_front

    def bring(self, origin: Origin, source: str) -> None:
        """Open the code that was read from a file."""
        self._find_problem(source, partial(self._open, origin, source))

    def _find_problem(self, source: str, take: Callable[[str], None]) -> None:
        if problem := _problem_solved_by(source):
            take(problem.name)
        elif self._in_front:
            take(self._workspace.name)
        else:
            choices = [(TABS[name].title, partial(take, name)) for name in PROBLEMS]
            self.noticed.emit(Notice(msg("Which problem does this code solve?"), choices=choices))

    def _open(self, origin: Origin, source: str, name: str) -> None:
        def take() -> None:
            if stamp_of(origin.path) != origin.stamp and origin.path.is_file():
                self.file_changed.emit(origin.path)  # The answer may have been to save over it.
                return
            self._draft(name).take(source, origin, saved=True)
            self._show(name)
            self._saving.remember(origin.path)

        self._saving.before_losing(self._workspace.solutions[name], take)

    def _copy(self, original: Document, name: str) -> None:
        """Coming a second time with the same code must not take back what was mended here."""
        program, solution = cast(Program, original.case), self._workspace.solutions[name]
        replaces = bool(program.source.strip()) and program.source != solution.given_source
        covers = replaces and solution.unsaved and solution.source != program.source
        if replaces:
            saved = not (original.unsaved or solution.unsaved)
            self._draft(name).take(program.source, None, program.function, saved=saved)
            if program.chosen_language:
                self._draft(name).choose_language(program.chosen_language)
        self._show(name)
        if covers:
            self.noticed.emit(Notice(msg("Undo brings back the code that you edited here.")))

    def _draft(self, name: str) -> "Draft":
        from visualizer.ui.check.draft import Draft

        if name not in self._drafts:
            self._drafts[name] = Draft(PROBLEMS[name], self._workspace.solutions[name], self)
        return self._drafts[name]

    def _show(self, name: str) -> None:
        self._workspace.switch_to(name)
        draft = self._draft(name)
        failing = SavedDocument(draft.failure.case) if draft.failure else TABS[name].blank
        self._workspace.open_scratch(failing, self._page, edits=draft.document)

    def _page(self, document: Document, preferences: Preferences) -> Page:
        from visualizer.ui.check.page import CheckPage

        draft = self._draft(name := document.case.problem.name)
        introduction = TABS[name].introduction
        assert introduction is not None
        return CheckPage(draft, introduction, partial(self._doubt, draft), document, preferences)

    def _doubt(self, draft: "Draft") -> None:
        """A solution to another problem would only be called wrong."""
        if (problem := _problem_solved_by(draft.source)) and problem is not draft.problem:
            move = msg("Check It There"), partial(self._copy, draft.document, problem.name)
            doubt = msg("This looks like a solution to {problem}.", problem=TABS[problem.name].title)
            self.noticed.emit(Notice(doubt, choices=[move]))

    def _cancel(self, scratch: Document) -> None:
        if draft := self._drafts.get(scratch.case.problem.name):
            draft.cancel()


def _problem_solved_by(source: str) -> Problem | None:
    from visualizer.judge.specs.registry import problem_solved_by  # Late, so that the window starts sooner.

    return problem_solved_by(source)
