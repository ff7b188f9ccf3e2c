"""The Check half of Your Code: the plan, the verdict, and each fault beside its cause."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from visualizer.judge.model import HelperError
from visualizer.languages.source import SeveralEntries
from visualizer.solver.program.page import Example
from visualizer.ui.code.code_editor import Flaw
from visualizer.ui.code.findings import FindingRow, entry_for
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.program.check_panes import CheckPane
from visualizer.ui.program.checking import Checker
from visualizer.ui.program.plan_line import PlanLine
from visualizer.ui.program.planning import Prospect, prospect_soon
from visualizer.ui.program.program_pane import ProgramPane
from visualizer.ui.program.verdict_card import VerdictCard


class CheckControls(QObject):
    changed = Signal()
    ended = Signal()  # If an input failed, it is the chosen case by now.

    def __init__(self, pane: ProgramPane, parent: QObject) -> None:
        super().__init__(parent)
        self._pane, self._edits, self._document = pane, pane.edits, pane.edits.document
        self._prospect: Prospect | None = None
        self.checker, self.planning = Checker(self), Lane(self)
        self.line, self.card = PlanLine(), VerdictCard(lambda: self.checker)
        self.line.problem_chosen.connect(self._name_the_problem)
        self.line.removal_wanted.connect(self._remove_what_is_left_out)
        pane.problem_changed.connect(self._drop_an_old_verdict)
        self._document.edited.connect(self._plan)
        self._document.replaced.connect(self._start_afresh)
        self._watch()
        self._plan()

    def start(self) -> None:
        self.checker.start(self._edits.program, self._edits.opened_entry)

    def take_over(self, old: "CheckControls") -> None:
        """A check that is under way goes on."""
        self.checker.deleteLater()
        self.checker, old.checker = old.checker, Checker(old)
        self.checker.changed.disconnect()
        self.checker.ended.disconnect()
        self.checker.setParent(self)
        self._watch()
        self._refresh()

    def findings(self) -> tuple[list[FindingRow], str] | None:
        """What Check has to say under the program's editor, and the source that its lines are in."""
        refusal = self.checker.refusal
        if refusal and not (self._pane_at_fault() or isinstance(refusal.error, SeveralEntries)):
            return [entry_for(refusal.error)], refusal.code.source
        return None

    def flaws(self) -> dict[int, Flaw]:
        outcome = self.checker.outcome
        if not (outcome and outcome.verdict.failure and outcome.program.source == self._edits.program.source):
            return {}
        line = outcome.verdict.failure.response.line or (outcome.diagnosis and outcome.diagnosis.line)
        return {line: Flaw(True)} if line else {}

    def leaves_out(self, case: Example) -> bool:
        return self._prospect is not None and case in self._prospect.left_out.values()

    def _watch(self) -> None:
        self.checker.changed.connect(self._refresh)
        self.checker.ended.connect(self._take_the_end)

    def _start_afresh(self) -> None:
        self.checker.forget()
        self._plan()

    def _drop_an_old_verdict(self) -> None:
        outcome = self.checker.outcome
        if outcome and not self.checker.busy and not outcome.is_about(self._edits.program):
            self.card.dismiss()

    def _plan(self) -> None:
        self.planning.run(
            partial(prospect_soon, self._edits.program, self._edits.opened_entry), self._take_plan
        )
        self.card.follow(self._edits.program)

    def _take_plan(self, prospect: Prospect) -> None:
        self._prospect = prospect
        self.line.show_prospect(prospect, has_code=bool(self._edits.program.source.strip()))
        self._pane.rules.take_plan(prospect.plan)
        self._refresh()

    def _name_the_problem(self, name: str | None) -> None:
        self._document.edit(replace(self._edits.program, checked_as=name))

    def _remove_what_is_left_out(self) -> None:
        if self._prospect and not self.planning.busy:
            self._document.edit(self._edits.program.with_cases(self._prospect.program.cases))

    def _take_the_end(self) -> None:
        outcome, program = self.checker.outcome, self._edits.program
        if outcome and outcome.failing_cases:
            for case in outcome.failing_cases:
                program = program.adding(case)
            is_new = program.cases != self._edits.program.cases
            (self._document.edit if is_new else self._document.turn_to)(program)
            self._pane.tabs.setCurrentWidget(self._pane.cases)
        elif at_fault := self._pane_at_fault():
            self._pane.tabs.setCurrentWidget(at_fault)
        self._refresh()
        self.card.announce()
        self.ended.emit()

    def _pane_at_fault(self) -> CheckPane | None:
        error = self.checker.refusal.error if self.checker.refusal else None
        panes = {
            "rules": self._pane.rules,
            "reference": self._pane.reference,
            "generator": self._pane.generator,
        }
        return panes[error.culprit] if isinstance(error, HelperError) else None

    def _refresh(self) -> None:
        refusal, program, rules = self.checker.refusal, self._edits.program, self._pane.rules
        obstacle = self._prospect.plan.obstacle if self._prospect else None
        for pane in self._pane.check_panes:
            error, holds = None, True
            if pane is rules and isinstance(obstacle, HelperError) and obstacle.culprit == "rules":
                error = obstacle
            elif refusal and isinstance(refusal.error, HelperError) and pane is self._pane_at_fault():
                holds = (
                    refusal.code == program
                    if pane is rules
                    else pane.text_in(refusal.code) == pane.text_in(program)
                )
                is_being_mended = pane is not rules and bool(pane.text_in(program))
                error = refusal.error if holds or is_being_mended else None
            rows = [FindingRow(error.message, error.line, Flaw(True))] if error else []
            unread = rules.rows_for_the_unread() if pane is rules else []
            pane.findings.show_entries(rows + unread, lines_hold=holds or pane is rules)
        self._pane.name_the_tabs()
        self.card.follow(program)
        self.changed.emit()
