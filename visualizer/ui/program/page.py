"""The Your Code tab. It wires the editor, Run, Check and the player together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Self, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter

from visualizer.base.messages import Words, msg
from visualizer.export.program.heading import input_line, statement, what_runs
from visualizer.export.request import Request
from visualizer.formats.document import is_our_json
from visualizer.languages.source import BadSource, SeveralEntries
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import Language
from visualizer.teaching.explanation import Introduction
from visualizer.teaching.program.words import INTRODUCTION, STILL_RUNNING
from visualizer.ui.code.code_editor import CodeEditor
from visualizer.ui.code.findings import entries_of, entry_for
from visualizer.ui.code.text_box import edit_handlers
from visualizer.ui.code.zoom import TextZoom
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice, fault_of
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.runner import Refusal
from visualizer.ui.parts.widgets import GAP, row
from visualizer.ui.program.check_controls import CheckControls
from visualizer.ui.program.gallery_card import GalleryCard
from visualizer.ui.program.navigating import Navigator
from visualizer.ui.program.program_pane import ProgramPane
from visualizer.ui.program.run_controls import RunControls
from visualizer.ui.program.run_view import RunView
from visualizer.ui.program.running import ProgramRun, ProgramRunner
from visualizer.ui.program.side import Side
from visualizer.ui.tab.activity import Activity
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import look

_SIDE_SHARE, _NARROWEST_SIDE, _WIDEST_SIDE = 0.23, 250, 440
_LONGEST_GIVEN, _MOST_FUNCTIONS = 180, 12
_SIDE_FOR_AN_ACTIVITY = 340
_CODE_TO_TABLE = [5200, 4800]
_WORDS_SHARE = 0.4  # of the column: the most that a gallery entry's words take by themselves
_LOW_COLUMN = 490  # In a lower one, the entry's recurrence scrolls out of sight before its code does.


@guarded
class ProgramPage(Page):
    introduces = False

    def __init__(
        self,
        document: Document,
        preferences: Preferences,
        introduction: Introduction,
        practise: Callable[["ProgramPage"], Activity],
    ) -> None:
        super().__init__(document, preferences, introduction)
        self._practise = practise
        self.pane, self.view, self.running = ProgramPane(document), RunView(self), ProgramRunner(self)
        self.controls, self.checking = (
            RunControls(self.run, self.check, self._stop),
            CheckControls(self.pane, self),
        )
        self.side = Side(self.view, self.checking.card, self.activity_card)
        self._navigator = Navigator(self, self.view, self.pane.code)
        self._zoom = TextZoom(self.pane.boxes, preferences, self)
        self.scene_view, self.presenter = self.view.scene_view, self.view.presenter
        self.answer = self.side.answer
        self._split = QSplitter(childrenCollapsible=False, handleWidth=GAP)
        self.gallery_card = GalleryCard(document, preferences)
        self._column = QSplitter(Qt.Orientation.Vertical, handleWidth=GAP)

        self.asked_line: int | None = None  # marked during an activity, in place of the step's
        self._lay_out()
        self._connect()
        self._watch_running()
        self.view.present(None)

    def _lay_out(self) -> None:
        self.pane.header_row.addWidget(self.controls)
        self._column.addWidget(self.gallery_card)
        self._column.addWidget(self.pane)
        self._column.setCollapsible(1, False)
        self.gallery_card.follow()
        self._split.addWidget(self._column)
        self._split.addWidget(self.view)
        self._split.setSizes(_CODE_TO_TABLE)
        self.fill(row(self._split, self.side, spacing=GAP), self.checking.line)
        self.setFocusProxy(self.pane)
        self.setTabOrder(self.pane.input, self.pane.cases.expected)
        self.setTabOrder(self.pane.cases.expected, self.controls.run_button)
        self.setTabOrder(self.controls.run_button, self.controls.check_button)

    def _connect(self) -> None:
        self.document.edited.connect(self._refresh)
        self.gallery_card.changed.connect(self._size_the_words)
        self.document.replaced.connect(self._start_afresh)
        self.preferences.changed.connect(self._follow_preference)
        self.pane.noticed.connect(self.noticed)
        self.pane.left.connect(self.view.take_focus)
        self.pane.findings.write_chosen.connect(self.view.go_to_write)
        self.controls.function_chosen.connect(self._choose_function)
        self.view.loaded.connect(self._refresh)
        self.view.loaded.connect(self._tell_the_activity)
        self.activity_card.changed.connect(self._follow_activity)
        self.presenter.scene_shown.connect(self._mark_the_step)
        self.player.used.connect(self._free_the_keys)
        self.view.watch_button.clicked.connect(lambda: self._start(every_case=False))
        self.checking.changed.connect(self._refresh)
        self.checking.ended.connect(self._take_the_verdict)
        self.checking.card.closed.connect(self._leave_the_comparison)
        self.checking.card.case_taken.connect(self.case_taken)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _watch_running(self) -> None:
        self.running.changed.connect(self._refresh)
        self.running.advanced.connect(self._take_first_steps)
        self.running.ended.connect(self._take_the_end)

    def run(self) -> None:
        self._start(every_case=True)

    def take_run(self, result: ProgramRun | Refusal[Program]) -> None:
        """Of this program, made for a lecture. One that is here already, or under way, stays."""
        program, last = self.pane.program, self.running.outcome
        if self.running.busy or (last and last.program.bare == program.bare):
            return
        if isinstance(result, Refusal):
            self.running.refusal = result
        else:
            self.running.adopt(result._replace(program=program))
            self.follow_playing()
        self._refresh()

    def check(self) -> None:
        self._get_ready()
        self.activity_card.withdraw()
        self.running.cancel()
        self.checking.start()

    def take_focus(self) -> None:
        """Beside a run that is up to date, Space and the step keys should play it, not be typed."""
        if self.view.run and not self._staleness():
            self.view.take_focus()
        else:
            super().take_focus()

    def handlers(self) -> Handlers:
        finder, focused = self.pane.finder, self.focusWidget()
        found: dict[str, Callable[[], object]] = {
            "run": self.run,
            "check": self.check,
            **edit_handlers(focused),
        }
        found |= {"find": finder.open, "find_next": finder.next, "find_previous": finder.previous}
        if self.running.busy or self.checking.checker.busy:
            found["stop"] = self._stop
        if self.view.run and self.player.steps:
            found |= {**({} if self.activity else self.player_handlers()), **self.scene_view.zoom_handlers()}
            found |= self._navigator.handlers()
        if focused in self.pane.boxes and not self.preferences.presenting:
            found |= self._zoom.handlers()
            if (
                isinstance(focused, CodeEditor)
                and focused is not self.pane.rules.editor
                and not focused.abridged
            ):
                found["comment"] = focused.toggle_comment
        return found

    def activities(self) -> Mapping[str, Callable[[], Activity]]:
        return {} if self.view.is_early else {"practise": partial(self._practise, self)}

    def why_no_export(self) -> Words:
        if self.view.is_early:
            return msg("The program is still running. Wait for it to end, or press Stop.")
        return "" if self.view.run else msg("There is nothing to export yet. Press Run first.")

    def why_no_show(self) -> Words:
        if self.view.run:
            return ""
        if self._latest_run:
            return msg("The table is not worked out yet.")
        if self.running.refusal:
            return msg("This program could not be run."), fault_of(self.running.refusal.error).words
        return msg("There is nothing to present yet. Press Esc, then Run.")

    def problem_statement(self) -> Words:
        run, show = self.view.run, self.view.show_now
        if run is None:
            return ""
        return statement(run.program, look().language) or what_runs(
            run.program, run.recording, show.table if show else None
        )

    def givens(self) -> Words:
        given = input_line(self.view.run.program, _LONGEST_GIVEN) if self.view.run else ""
        return msg("Input: {input}", input=given) if given else ""

    def code_on_show(self) -> tuple[str, Sequence[int], Language]:
        run, line = self.view.run, None if self.activity else self.view.line
        program = run.program if run else self.pane.program
        return program.source, [line - 1] if line else [], program.language

    def request(self) -> Request:
        request, run = super().request(), self.view.run
        if request.work:  # The tab's own words are about its editor.
            request = replace(request, work=request.work._replace(introduction=INTRODUCTION))
        if run and self.view.comparison:
            request = replace(
                request, failure=run.failure, playing=request.playing.changed(hide_answer=False)
            )
        return replace(request, case=run.program, recording=run.recording) if run else request

    @property
    def _latest_run(self) -> ProgramRun | None:
        """An activity works only on one that has ended."""
        return (None if self.activity else self.running.so_far) or self.running.outcome

    def follow_playing(self) -> None:
        self.view.present(self._latest_run)

    def solve(self) -> None:
        """Only the showing is worked out afresh. Nothing but `run` and `check` start the program."""
        self.follow_playing()

    def restyle(self) -> None:
        self._size_the_side()
        for box in self.pane.boxes:
            if isinstance(box, CodeEditor):
                box.restyle()
        self._mark_the_cases()
        self.presenter.redraw()

    def take_over(self, old: Self) -> None:
        """A run that is under way goes on."""
        super().take_over(old)
        self.running.deleteLater()
        self.running, old.running = old.running, ProgramRunner(old)
        self.running.changed.disconnect()
        self.running.advanced.disconnect()
        self.running.ended.disconnect()
        self.running.setParent(self)
        self._watch_running()
        self.controls.names = old.controls.names
        self.checking.take_over(old.checking)
        self.view.take_over(old.view, self._latest_run)
        self._split.restoreState(old._split.saveState())
        self.pane.take_over(old.pane)
        self.gallery_card.take_over(old.gallery_card)
        self.follow_playing()
        if self._latest_run and not old.pane.isAncestorOf(old.focusWidget() or old) and not self.isHidden():
            self.view.take_focus()

    def take_text(self, text: str, otherwise: Callable[[], None]) -> None:
        if not text or (text.lstrip().startswith("{") and is_our_json(text)):
            otherwise()
        elif not (self.activity and self.activity.take_text(text)):
            copied = QApplication.clipboard().mimeData()
            self.pane.paste(
                text, copied.html() if copied and copied.text() == text else "", self.focusWidget()
            )

    def lanes(self) -> Sequence[Lane]:
        """A run has its own Stop, which keeps the steps so far, and a check its own Cancel."""
        own = self.running.lane, self.checking.checker.lane, self.checking.planning
        return [lane for lane in super().lanes() if lane not in own]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_the_side()

    def _size_the_words(self) -> None:
        def fit() -> None:
            if self.gallery_card.entry:
                self._share_the_column()
            self.pane.code.reveal_step()

        QTimer.singleShot(0, self, fit)  # Once the column has its size.

    def _share_the_column(self) -> None:
        width, height = self._column.size().width(), self._column.size().height() - GAP
        wanted = self.gallery_card.height_for(width, round(_WORDS_SHARE * height))
        self._column.setSizes([wanted, height - wanted])
        lacking, (code, given) = self.pane.code.height_lacking(), self.pane.sizes()
        least = self.gallery_card.height_for(width, wanted - lacking, with_recurrence=height >= _LOW_COLUMN)
        if lacking > 0 and (spare := wanted - least) > 0:
            self._column.setSizes([wanted - spare, height - wanted + spare])
            self.pane.setSizes([code + spare, given])

    def _follow_activity(self) -> None:
        self.player.pause()
        self.asked_line = None
        self._size_the_side()
        for part in (self.bar, self.presenter.side_panes):
            part.setVisible(self.activity is None)
        self.follow_playing()
        self.view.take_focus()

    def _tell_the_activity(self) -> None:
        if self.activity:
            self.activity.take(self.view.show_now)

    def _size_the_side(self) -> None:
        self._size_the_words()
        narrowest = _SIDE_FOR_AN_ACTIVITY if self.activity else _NARROWEST_SIDE
        width = min(max(self.width() * _SIDE_SHARE, narrowest), _WIDEST_SIDE)
        self.side.setFixedWidth(round(width))
        self._zoom.apply(self.width())

    def _get_ready(self) -> None:
        QApplication.inputMethod().commit()  # A click on the button leaves a composition open.
        self.noticed.emit(Notice(""))
        self.player.pause()
        self.running.refusal = self.checking.checker.refusal = None

    def _start(self, *, every_case: bool) -> None:
        self._get_ready()
        self.checking.checker.cancel()
        # Only the whole run tells which cell to hide, and what would happen without the memo.
        early = self.playing.memo and not self.playing.hide_answer
        self.running.start(self.pane.program, every_case=every_case, early=early)
        self.view.take_focus()

    def _stop(self) -> None:
        self.checking.checker.cancel()
        self.running.stop()

    def _start_afresh(self) -> None:
        self.running.forget()
        self.view.present(None)

    def _take_first_steps(self) -> None:
        if self.activity:
            return
        if run := self.running.so_far:
            self._choose_the_opening_step(run)
            self.view.present_new(run)
        else:
            self.follow_playing()

    def _choose_the_opening_step(self, run: ProgramRun) -> None:
        if self.view.goes_on_to(run):
            if run.recording.error and not self.view.growth.is_taken_up:
                self.document.play(step=None)
            return
        if self.view.is_early:  # Another case went wrong, and is played instead.
            self.player.pause()
        as_saved = self.view.run is None and run.program.bare == cast(Program, self.document.given).bare
        step = self.document.playing.step if as_saved else 0
        # After two tables, the end shows all that the mending changed.
        self.document.play(
            step=None if run.recording.error or (run.earlier and self.view.comparison) else step
        )

    def _take_the_end(self) -> None:
        run, refusal = self.running.outcome, self.running.refusal
        if refusal is None and run:
            self._choose_the_opening_step(run)
            if (
                run.program.cases == self.pane.program.cases
                and run.program.chosen != self.pane.program.chosen
            ):
                self.document.turn_to(self.pane.program.choosing(run.program.chosen))
            self.view.present_new(run)
        elif refusal:
            self._lead_to_the_cause(refusal, self.run)
        self._refresh()

    def _take_the_verdict(self) -> None:
        outcome, refusal = self.checking.checker.outcome, self.checking.checker.refusal
        if outcome and outcome.run:
            self.running.adopt(outcome.run)
            self.document.play(step=None, table=outcome.table, layer=None)
            self.follow_playing()
            if outcome.is_about(self.pane.program) and self.isVisible():
                self.view.take_focus()
        else:
            self._leave_the_comparison()
        if refusal and (isinstance(refusal.error, SeveralEntries | BadSource)):
            self._lead_to_the_cause(refusal, self.check)
        self._refresh()

    def _leave_the_comparison(self) -> None:
        """The tables of a verdict go with it."""
        if (run := self.running.outcome) and run.failure:
            is_current = run.has_the_code_of(self.pane.program)
            self.running.outcome = run._replace(failure=None) if is_current else None
            self.document.play(step=None if is_current else 0)
            self.follow_playing()

    def _lead_to_the_cause(self, refusal: Refusal[Program], again: Callable[[], None]) -> None:
        def start_from(name: str) -> None:
            self._choose_function(name)
            again()

        if isinstance(refusal.error, SeveralEntries):
            self.controls.names = names = refusal.error.names
            choices = [(name, partial(start_from, name)) for name in names[:_MOST_FUNCTIONS]]
            self.noticed.emit(Notice(msg("Which function should be run?"), choices=choices))
        elif refusal.code == self.pane.program and self.isVisible():
            entry = entry_for(refusal.error)
            if entry.line:
                self.pane.code.go_to(entry.line, entry.flaw.column)
            else:
                self.pane.tabs.setCurrentWidget(self.pane.cases)
                (self.pane.input if refusal.code.source.strip() else self.pane.code).setFocus()

    def _choose_function(self, name: str | None) -> None:
        self.document.edit(replace(self.pane.program, function=name))

    def _refresh(self) -> None:
        program, refusal = self.pane.program, self.running.refusal
        run = None if self.running.busy else self.running.outcome
        self.controls.refresh(program.function, self.running.status)
        self.view.warn(self._staleness(), None if self._other_case_on_show() is None else program.chosen + 1)
        # The marked line must be read whole, however little room two tables leave.
        wrapping = CodeEditor.LineWrapMode
        self.pane.code.setLineWrapMode(wrapping.WidgetWidth if self.view.comparison else wrapping.NoWrap)
        self.answer.setEnabled(not self._staleness())
        if run and refusal and refusal.code.source != program.source == run.program.source:
            refusal = None  # The edit that it was about has been undone.
        if refusal and not isinstance(refusal.error, SeveralEntries):
            entries, source = [entry_for(refusal.error)], refusal.code.source
        elif from_check := self.checking.findings():
            entries, source = from_check
        else:
            entries, source = (entries_of(run.recording), run.program.source) if run else ([], "")
        self.pane.findings.show_entries(entries, lines_hold=source == program.source)
        self.pane.code.mark_flaws({**self.pane.code.flaws, **self.checking.flaws()})
        self._mark_the_step()
        self._mark_the_cases()
        self.bar.setEnabled(self.player.steps > 0)
        self.commands_changed.emit()

    def caveat(self) -> Words:
        return self._staleness() or (STILL_RUNNING if self.view.is_early else "")

    def _staleness(self) -> Words:
        run, program = self.view.run, self.pane.program
        if run is None or run.program.bare == program.bare:
            return ""
        if not self.view.is_early and (self.running.busy or self.running.outcome is not run):
            return msg("This is an earlier run. The new one is under way.")
        if self.running.refusal and self.running.refusal.code == program:
            return msg("This is an earlier run. The new one could not start.")
        if (other := self._other_case_on_show()) is not None:
            return msg("This is the run of case {number}.", number=other + 1)
        if (run.program.source, run.program.language) == (program.source, program.language):
            return msg("This is a run on an earlier input. Press Run to bring it up to date.")
        return msg("This is a run of earlier code. Press Run to bring it up to date.")

    def _other_case_on_show(self) -> int | None:
        run, program = self.view.run, self.pane.program
        if run is None or self.running.busy or not run.has_the_code_of(program):
            return None
        inputs = [case.input for case in program.cases]
        is_another = run.program.input != program.input and run.program.input in inputs
        return inputs.index(run.program.input) if is_another else None

    def _mark_the_cases(self) -> None:
        run, program, verdict = self.running.outcome, self.pane.program, self.checking.checker.outcome
        results = [
            None
            if self.checking.leaves_out(case)
            else (run and run.result_of(program, case)) or (verdict and verdict.result_of(program, case))
            for case in program.cases
        ]
        self.pane.cases.show_results(results, hidden=self.preferences.hide_answer)

    def _mark_the_step(self) -> None:
        run = self.view.run
        holds = run is not None and run.program.source == self.pane.program.source
        line = self.asked_line if self.activity else self.view.line
        self.pane.code.mark_step(line if holds else None)

    def _free_the_keys(self) -> None:
        """Whoever clicks Play expects Space to pause, not to be typed."""
        if self.focusWidget() in self.pane.boxes:
            self.view.take_focus()

    def _follow_preference(self, name: str) -> None:
        if name == "hide_answer":
            self.follow_playing()
        elif name == "code_zoom":
            self._zoom.apply(self.width())

    def _follow_focus(self) -> None:
        if self.isVisible():
            self.commands_changed.emit()
