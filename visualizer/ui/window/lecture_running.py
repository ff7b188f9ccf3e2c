"""Which of the open lecture's programs have not run, and the one question before they do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from visualizer.solver.program.program import PROGRAM, Program
from visualizer.ui.lecture.contents import Contents
from visualizer.ui.lecture.programs import Programs
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import tr
from visualizer.ui.window.saving import Saving, Then
from visualizer.ui.window.workspace import Workspace


class LectureRunning:
    def __init__(
        self, contents: Contents, workspace: Workspace, saving: Saving, page_of: Callable[[Document], Page]
    ) -> None:
        self._contents, self._workspace, self._saving, self._page_of = contents, workspace, saving, page_of
        self.programs = Programs(contents)
        self._declined: set[Program] = set()
        self.programs.changed.connect(self.lend_the_run)

    def not_run(self) -> dict[Path, Program]:
        """As they stand now, saved or not. A run that the teacher has made counts."""
        self.borrow_the_run()
        cases = {
            one.path: (self._workspace.document_of(one.path) or one.saved).case
            for one in self._contents.documents
        }
        programs = {file: case for file, case in cases.items() if isinstance(case, Program)}
        self.programs.keep_only(programs)
        return self.programs.not_run(programs)

    def has_a_question(self) -> bool:
        return any(program.bare not in self._declined for program in self.not_run().values())

    def settle(self, then: Then) -> None:
        """`then` follows once each program has been run or declined."""
        if self.has_a_question():
            self.ask(then)
        else:
            then()

    def ask(self, then: Then = lambda: None) -> None:
        programs = self.not_run()

        def decline() -> None:
            self._declined |= {program.bare for program in programs.values()}
            then()

        if self.programs.is_running(programs):
            self.programs.then = then
            return
        self._saving.ask(
            tr("Run the Lecture's Programs"),
            tr("Run these programs? This is no sandbox: run only code that you trust."),
            {tr("Run Them"): partial(self.programs.run, programs, then), tr("Do Not Run"): decline},
            [file.name for file in programs],
        )

    def borrow_the_run(self) -> None:
        if page := self._page():
            self.programs.borrow_from(page)

    def lend_the_run(self) -> None:
        if page := self._page():
            self.programs.lend_to(page)

    def forget(self) -> None:
        self.programs.lane.cancel()
        self._declined = set()

    def _page(self) -> Page | None:
        """Your Code, if it holds one of the lecture's documents."""
        document = self._workspace.documents[PROGRAM.name]
        return self._page_of(document) if document.path in self._contents.files else None
