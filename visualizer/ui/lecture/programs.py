"""Runs a lecture's programs when the teacher agrees, and keeps each run for as long as its code stands."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress, portion
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Case
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice, fault_of
from visualizer.ui.parts.runner import Refusal
from visualizer.ui.tab.page import Page

if TYPE_CHECKING:
    from visualizer.tracing.model import Recording
    from visualizer.ui.program.page import ProgramPage
    from visualizer.ui.program.running import ProgramRun

    Result = ProgramRun | Refusal[Program]


def _run_each(programs: Mapping[Path, Program], progress: Progress) -> "Iterator[tuple[Path, Result] | None]":
    """None marks the end."""
    from visualizer.ui.program.running import run_one  # Late, so that the window starts sooner.

    done: dict[Program, Result] = {}
    for index, (file, program) in enumerate(programs.items()):
        if program.bare not in done:
            share = portion(progress, index, len(programs))
            try:
                done[program.bare] = run_one(program, None, threading.Event(), share)
            except (InputError, OSError) as error:
                done[program.bare] = Refusal(program, error)
        yield file, done[program.bare]
    yield None


class Programs(QObject):
    changed = Signal()
    noticed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lane = Lane(self)
        self._agreed: Mapping[Path, Program] = {}  # the latest that were agreed to
        self.then: Callable[[], object] | None = None  # what follows the runs that are under way
        self._results: dict[Program, Result] = {}

    def not_run(self, programs: Mapping[Path, Program]) -> dict[Path, Program]:
        return {file: program for file, program in programs.items() if program.bare not in self._results}

    def is_running(self, programs: Mapping[Path, Program]) -> bool:
        return self.lane.busy and programs.items() <= self._agreed.items()

    def keep_only(self, programs: Mapping[Path, Program]) -> None:
        wanted = {program.bare for program in programs.values()}
        self._results = {program: result for program, result in self._results.items() if program in wanted}

    def run(self, programs: Mapping[Path, Program], then: Callable[[], object] | None = None) -> None:
        faults: list[Words] = []

        def take(found: "tuple[Path, Result] | None") -> None:
            if found:
                file, result = found
                self._results[programs[file].bare] = result
                if isinstance(result, Refusal):
                    cause = fault_of(result.error).words
                    faults.append(msg("“{name}” could not be run. {cause}", name=file.name, cause=cause))
                    self.noticed.emit(Notice(tuple(faults), fault=True))
                self.changed.emit()
            elif self.then:
                self.then()

        self._agreed, self.then = programs, then
        self.lane.stream(partial(_run_each, programs), take)
        self.changed.emit()

    def recording_of(self, case: Case) -> "Recording | None":
        result = self._results.get(case.bare) if isinstance(case, Program) else None
        return None if result is None or isinstance(result, Refusal) else result.recording

    def borrow_from(self, page: Page) -> None:
        """What the teacher has run in Your Code need not be run again."""
        if run := cast("ProgramPage", page).running.outcome:
            self._results[run.program.bare] = run._replace(earlier=None, failure=None)

    def lend_to(self, page: Page) -> None:
        """To Your Code, if it has no run of its program."""
        program = cast(Program, page.document.case)
        if result := self._results.get(program.bare):
            cast("ProgramPage", page).take_run(result)
