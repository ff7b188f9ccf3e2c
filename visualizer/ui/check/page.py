"""Check My Solution, on a scratch document that holds the failing input."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSplitter

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress
from visualizer.export.request import Request, Work
from visualizer.formats.reading import SavedDocument
from visualizer.languages.source import SeveralEntries
from visualizer.scene.model import Askable
from visualizer.scene.playing import TABLE, Playing
from visualizer.scene.solution_check import FailureShow, failure_show
from visualizer.solver.program.recognising import Language
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Introduction
from visualizer.ui.check.code_card import CodeCard
from visualizer.ui.check.draft import Draft
from visualizer.ui.check.outcome import right_show
from visualizer.ui.check.verdict_card import VerdictCard
from visualizer.ui.code.code_editor import Flaw
from visualizer.ui.code.findings import entry_for
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import UNCHANGED, fault_of
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, Card, IconButton, column, holding, label, row
from visualizer.ui.player.framing import Framing
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.tab.code_page import CodePage
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Handlers
from visualizer.ui.theme.appearance import tr

TITLE = msg("Check My Solution")
_CODE_TO_RESULT, _WORDS_TO_TABLES = [3500, 6500], [4000, 6000]
_READABLE = 36  # the size of a cell


@guarded
class CheckPage(CodePage):
    def __init__(
        self,
        draft: Draft,
        introduction: Introduction,
        doubt: Callable[[], None],
        document: Document,
        preferences: Preferences,
    ) -> None:
        """`doubt` says so if the code seems to solve another problem."""
        super().__init__(document, preferences, introduction)
        self.draft, self._doubt = draft, doubt
        self._lane, self._own_change = Lane(self), False
        self._resumed = False  # The next show goes on at the document's step.
        self._theirs: FailureShow | None = None
        self._revealed: int | None = None  # the line that the editor was last scrolled to
        self.code_card = CodeCard(draft, self.check, partial(self.command_wanted.emit, "open"))
        self.code, self.verdict = self.code_card.code, VerdictCard(draft)
        self.scene_view = SceneView()
        self.presenter = Presenter(self.player, self.scene_view, self)
        self._framing = Framing(self.player, self.scene_view)
        self._lay_out()
        self._connect()
        self._show_tables(None)
        if draft.failure:  # The document holds its input already.
            self.solve()

    def _lay_out(self) -> None:
        for unused in (self.activity_card, self.notes, self.ways_in, self.presenter.side_panes):
            unused.setParent(self)
            unused.hide()
        name, close = self._introduction.title, IconButton("close", tr("Close (Esc)"), self._close, "flat")
        title = label(tr("{title}: {notes}", title=TITLE, notes=name), "title")
        note = label(tr("A scratch copy: your own work is untouched."), "muted")
        self._step_card = Card()
        self._step_card.fill(column(self.presenter.step_pane), vertical=2)
        self.presenter.step_pane.show()
        above = row(self.verdict, self._step_card, spacing=GAP)
        above.setStretch(0, 11)
        above.setStretch(1, 9)
        self._result = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP)
        self._split = QSplitter(childrenCollapsible=False, handleWidth=GAP)
        for splitter, parts, sizes in (
            (self._result, (holding(above), self.scene_view), _WORDS_TO_TABLES),
            (self._split, (self.code_card, self._result), _CODE_TO_RESULT),
        ):
            for part in parts:
                splitter.addWidget(part)
            splitter.setSizes(sizes)
        content = column(row(title, note, None, close, spacing=GAP), self._split, spacing=2)
        content.setContentsMargins(GAP, 2, GAP, GAP)
        content.setStretch(1, 1)
        layout = column(content, self.bar, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.code_card)

    def _connect(self) -> None:
        self.draft.changed.connect(self._refresh)
        self.draft.ended.connect(self._take_the_end)
        self.draft.document.status_changed.connect(self.commands_changed)
        self.document.replaced.connect(self._follow_input)
        self.document.edited.connect(self._follow_input)
        self.presenter.scene_shown.connect(self._mark_lines)
        self.player.used.connect(self._free_the_keys)
        self.player.moved.connect(self._frame)
        self.player.state_changed.connect(self._frame)

    @property
    def playing(self) -> Playing:
        """Expected and got are the point here, so Hide Answer does not apply."""
        return replace(self.document.playing, view=TABLE)

    def check(self) -> None:
        self._get_ready_to_run()
        self.draft.check()

    def handlers(self) -> Handlers:
        history, found = self.draft.document.history, self._editing_handlers(self.code_card.finder)
        found |= {"run": self.check} if self.draft.source.strip() else {}
        found |= {"stop": self.draft.cancel} if self.draft.busy else {}
        found |= {"undo": history.undo} if history.can_undo else {}
        found |= {"redo": history.redo} if history.can_redo else {}
        if self.presenter.show:
            found |= {**super().handlers(), **self.scene_view.zoom_handlers()}
        return found

    def why_no_show(self) -> Words:
        return "" if self.presenter.show else msg("There is no failing input to present.")

    def code_on_show(self) -> tuple[str, Sequence[int], Language]:
        outcome = self.draft.outcome
        line = self._theirs.line_at(self.player.step) if self._theirs else None
        shown = outcome.submission if outcome else self.draft.submission
        return shown.source, [line - 1] if line else [], shown.language

    def why_no_export(self) -> Words:
        return "" if self.presenter.show else msg("There is no failing input to export.")

    def request(self) -> Request:
        request = super().request()
        if self._theirs and (scene := self.scene_view.scene):
            work = Work(self._introduction, TITLE, scene)
            return replace(request, playing=replace(self.playing, step=None), work=work)
        return request

    def follow_playing(self) -> None:
        """Nothing here changes what is played but the step."""

    def solve(self) -> None:
        """Only the showing is worked out afresh. Nothing but `check` starts the program."""
        outcome, case, playing = self.draft.outcome, self.document.case, self.playing

        def work(progress: Progress) -> tuple[Askable, FailureShow | None]:
            theirs = (
                outcome and outcome.diagnosis and failure_show(outcome.verdict, outcome.diagnosis, playing)
            )
            return theirs or right_show(case, playing, progress), theirs or None

        self._lane.run(work, self._present)

    def restyle(self) -> None:
        self._size_the_text(self.code)
        self.code.restyle()
        if self.presenter.show:
            self.presenter.redraw()
            QTimer.singleShot(0, self, self._frame)

    def take_over(self, old: Self) -> None:
        self._split.restoreState(old._split.saveState())
        self._result.restoreState(old._result.saveState())
        self._resumed = old.presenter.show is not None
        old.draft.ended.disconnect(old._take_the_end)

    def take_text(self, text: str, otherwise: Callable[[], None]) -> None:
        try:
            if not text:
                otherwise()
            elif self.code_card.paste(text, self.focusWidget()):
                self._doubt()
        except InputError as error:
            self.noticed.emit(fault_of(error, UNCHANGED))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Tab is taken by the editor, so the first Esc only leads out of it."""
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.code.hasFocus() and self.draft.source.strip():
            self.code_card.finder.hide()
            self.code_card.check_button.setFocus()
        else:
            self._close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def _close(self) -> None:
        self.activity_card.end()

    def _take_the_end(self) -> None:
        refusal, failure = self.draft.refusal, self.draft.failure
        if failure:
            self._open(SavedDocument(failure.case, step=None))
            self._doubt()
        else:
            self._lane.cancel()
            self._show_tables(None)
        self._refresh()
        if refusal is None:
            return
        if isinstance(refusal.error, SeveralEntries):
            self._ask_which_function(refusal.error.names, self.draft.check_from)
        elif (entry := entry_for(refusal.error)).line and refusal.code.source == self.draft.source:
            self.code.go_to(entry.line, entry.flaw.column)

    def _open(self, saved: SavedDocument) -> None:
        """The user did not make this input, so nobody is asked about it later."""
        document, self._own_change = self.document, True
        made = document.made
        document.replace(saved)
        document.made, self._own_change = made, False
        self.solve()

    def _follow_input(self) -> None:
        """An example or a dropped grid takes the failing input's place, so the verdict must go."""
        if not self._own_change:
            self.draft.forget()
            self.solve()

    def _present(self, shows: tuple[Askable, FailureShow | None]) -> None:
        show, theirs = shows
        self._theirs = theirs
        if not self._resumed:
            self.document.play(step=theirs.first_wrong_step if theirs else None)
        self._resumed = False
        self.load_steps(show.steps)
        self._framing.start_afresh()
        self.presenter.hold(show.scene(self.player.step))  # A cell of another input means nothing.
        self._show_tables(show)
        QTimer.singleShot(0, self, self._frame)

    def _show_tables(self, show: Askable | None) -> None:
        self.player.pause()
        if show:
            self.presenter.present(show)
        else:
            self.presenter.show = self._theirs = None
        for part in (self.scene_view, self.bar, self._step_card):
            part.setVisible(show is not None)
        self._refresh()

    def _frame(self) -> None:
        if self.presenter.show:
            self._framing.frame(_READABLE, self._step_cell)

    def _step_cell(self) -> Cell:
        scene, show, step = self.scene_view.scene, self.presenter.show, self.player.step
        focus = scene.focus if scene else None
        if focus is None and show and step:  # A finished table has none, but its words are about its end.
            focus = show.scene(step - 1).focus
        return focus or (0, 0)

    def _refresh(self) -> None:
        refusal, findings = self.draft.refusal, self.code_card.findings
        if refusal:
            holds = refusal.code == self.draft.submission
            findings.show_entries([entry_for(refusal.error)], lines_hold=holds)
        else:
            findings.show_entries([], lines_hold=True)
        self._mark_lines()
        self.commands_changed.emit()

    def _mark_lines(self) -> None:
        outcome, failure = self.draft.outcome, self.draft.failure
        step = fault = None
        if outcome and failure and outcome.submission.source == self.draft.source:
            fault = failure.response.line or (outcome.diagnosis.line if outcome.diagnosis else None)
            step = self._theirs.line_at(self.player.step) if self._theirs else None
        if not self.draft.refusal:
            self.code.mark_flaws({fault: Flaw(True)} if fault else {})
        self.code.mark_step(step)
        if (line := step or fault) and line != self._revealed:
            self.code.reveal(line)
        self._revealed = line

    def _free_the_keys(self) -> None:
        """Whoever clicks Play expects Space to pause, not to be typed."""
        if self.code.hasFocus():
            self.scene_view.main_view.setFocus()
