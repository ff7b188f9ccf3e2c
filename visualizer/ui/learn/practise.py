"""Practise: the table waits, and the learner fills it by answering questions."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from visualizer.base.messages import Message, Words, msg
from visualizer.formats.reading import SavedDocument
from visualizer.solver.subject import Case
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.practice.exercise import Question, Reply, Tone
from visualizer.teaching.practice.session import Practice, score_line, tally
from visualizer.ui.learn.practice_host import PracticeHost
from visualizer.ui.learn.value_form import ValueForm
from visualizer.ui.learn.view_activity import ViewActivity, announce
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.keys import Keys, key_name
from visualizer.ui.parts.widgets import Pane, button, column, holding, label, row, show_words
from visualizer.ui.tab.activity import Activity
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import tr, words

_KINDS = {Tone.RIGHT: "good", Tone.WRONG: "error", Tone.NEUTRAL: ""}


class Practise(ViewActivity[PracticeHost]):
    title = msg("Practise")
    goes_on_as = "practise"
    hide_answer = True
    shows_the_answer = True

    def __init__(self, host: PracticeHost) -> None:
        super().__init__(host)
        self.practice: Practice[Any] | None = None
        self._resumed: Practice[Any] | None = None
        self._earlier: Practice[Any] | None = None  # on the grid before, for its tally
        self._met: list[Case] = []
        self._lane, self._finding = Lane(self), Lane(self)
        self.values_only = QCheckBox(tr("Ask for values only"))
        self.values_only.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.question, self.how = label(kind="title", wrap=True), label(kind="muted", wrap=True)
        self.reply, self.tally = label(wrap=True), label(wrap=True)
        self.context = label(wrap=True)
        self.score = label(kind="muted", wrap=True)
        self.form = ValueForm(host.fields, host.read_field, may_have_no_path=host.may_have_no_path)
        self._asking = holding(
            row(
                _with_key(button(tr("Hint"), self._hint), Keys(("F6",), mac=("Ctrl+6", "F6"))),
                _with_key(button(tr("Show me"), self._show_me), Keys(("F7",), mac=("Ctrl+7", "F7"))),
                None,
                _with_key(button(tr("Finish"), self._finish), Keys(("F8",), mac=("Ctrl+8", "F8"))),
            )
        )
        self._go_on_button = button(tr("Go on"), self._go_on)
        self._again_button = button(tr("Start again"), self._start_again)
        self._ending = holding(row(self._go_on_button, self._again_button, None))
        self._another_button = button(tr("Another grid"), self._find_another)
        pane = Pane()
        pane.fill(self.question, self.context, self.how, self.form, self.reply, self.tally, None)
        foot = row(self.values_only, None, self._another_button)
        self.setLayout(column(self._asking, self._ending, pane, self.score, host.options, foot))
        self._another_button.setVisible(host.another is not None)
        self.values_only.toggled.connect(self._change_questions)
        self.form.claimed.connect(self._claim)
        self.form.refused.connect(self._refuse)
        self.keys_go_to = host.view

    def moved_to(self, page: Page) -> Activity:
        moved = self._twin_on(page)
        moved._resumed, moved._earlier = self.practice or self._resumed, self._earlier
        return moved

    def _twin_on(self, page: Page) -> "Practise":
        twin = page.activities()[self.goes_on_as]()
        assert isinstance(twin, Practise)
        twin.values_only.setChecked(self.values_only.isChecked())
        twin.scratch_page, twin._met = self.scratch_page, self._met
        return twin

    def verdict_in_words(self) -> Explanation:
        practice = self.practice
        return Explanation(msg("Your tally"), tuple(_lines(practice)) if practice else "")

    def restart(self) -> None:
        self.practice = None
        if self.host.obstacle():
            self._lane.cancel()
            return
        resumed, earlier = self._resumed, self._earlier
        make, values_only = (
            self.host.prepare(resumed.exercise if resumed else None),
            self.values_only.isChecked(),
        )

        def prepare(progress: object) -> Practice[Any]:
            exercise = make()
            if resumed and resumed.exercise is exercise:
                return resumed
            practice = Practice(exercise, values_only=values_only)
            if earlier:
                practice.count_on_from(earlier)
            return practice

        self._lane.run(prepare, self._begin)

    def draw(self) -> None:
        practice = self.practice
        question = practice.question if practice else None
        self.form.ask_about(
            (practice.cell, practice.left) if practice and question is Question.VALUE else None
        )
        self._asking.setVisible(question is not None)
        self._ending.setVisible(practice is not None and question is None)
        self.values_only.setVisible(question is not None)
        if practice is None:
            for stale in (self.question, self.how, self.reply, self.tally, self.score):
                stale.hide()
            announce(self.context, self.host.obstacle())
            return
        show_words(self.question, practice.prompt())
        show_words(self.context, practice.exercise.context(question) if question else "")
        how_to_pick = msg("Click in the table, or use the arrow keys and {key}.", key=key_name("Enter"))
        show_words(self.how, "" if question in (None, Question.VALUE) else how_to_pick)
        announce(self.reply, practice.reply.words, _KINDS[practice.reply.tone])
        show_words(self.tally, "" if question else "\n".join(map(words, tally(practice))))
        left = practice.exercise.remaining()
        show_words(self.score, (score_line(practice) if practice.results else "", left) if question else "")
        self._go_on_button.setVisible(practice.left > 0)
        self.host.draw(practice)

    def choose(self, cell: object) -> None:
        if self.practice:
            self.practice.pick(cell)
            self._moved_on()

    def _begin(self, practice: Practice[Any]) -> None:
        self.practice, self._resumed, self._earlier = practice, None, None
        self.draw()
        self.host.look_at(practice.cell)
        if not any(option.hasFocus() for option in self.host.options.findChildren(QWidget)):
            self._direct_the_keys()

    def _moved_on(self) -> None:
        assert self.practice is not None
        self.host.stand_at(self.practice.step)
        self.draw()
        self.host.follow(self.practice)
        self._direct_the_keys()

    def _direct_the_keys(self) -> None:
        """To wherever the answer is given."""
        question = self.practice.question if self.practice else None
        ending = self._go_on_button if self.practice and self.practice.left else self._again_button
        self.keys_go_to = {None: ending, Question.VALUE: self.form}.get(question, self.host.view)
        if self.isVisible():
            self.take_focus(Qt.FocusReason.TabFocusReason)

    def _claim(self, claim: object) -> None:
        if self.practice and self.practice.question is Question.VALUE:
            self.practice.claim(claim)
            self._moved_on()
            self.form.select()

    def _refuse(self, fault: Message) -> None:
        if self.practice:
            self.practice.reply = Reply(fault, Tone.WRONG)
            self.draw()

    def _hint(self) -> None:
        if self.practice:
            self.practice.hint()
            self.draw()

    def _show_me(self) -> None:
        if self.practice:
            self.practice.show()
            self._moved_on()

    def _finish(self) -> None:
        if self.practice:
            self.practice.stop()
            self._moved_on()

    def _go_on(self) -> None:
        if self.practice:
            self.practice.go_on()
            self._moved_on()

    def _change_questions(self, values_only: bool) -> None:
        if self.practice:
            self.practice.values_only = values_only
            self._go_on()

    def _find_another(self) -> None:
        if self.host.another:
            self._met.append(self.host.page.document.case)
            self._finding.run(self.host.another(tuple(self._met)), self._go_on_with)

    def _go_on_with(self, example: SavedDocument) -> None:
        if self.scratch_page and self.isVisible():
            page = self.scratch_page(example)
            twin = self._twin_on(page)
            twin._earlier = self.practice or self._resumed or self._earlier
            page.activity_card.begin(twin)

    def _start_again(self) -> None:
        self.host.stand_at(0)
        self.restart()
        self.draw()


def _with_key(made: QPushButton, keys: Keys) -> QPushButton:
    made.setText(f"{made.text()} ({keys.name})")
    for key in keys.here:
        QShortcut(QKeySequence(key), made).activated.connect(made.click)
    return made


def _lines(practice: Practice[Any]) -> Iterator[Words]:
    for line in tally(practice):
        yield from (line, "\n")
