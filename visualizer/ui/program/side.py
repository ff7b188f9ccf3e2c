"""What is said beside the table: the verdict, the answer, the step, a cell's writes and the output."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words
from visualizer.scene.model import Scene
from visualizer.ui.code.text_box import TextBox
from visualizer.ui.parts.widgets import GAP, Card, column, holding, label, show_words
from visualizer.ui.player.explanation_view import AnswerCard
from visualizer.ui.program.run_view import RunView
from visualizer.ui.program.running import ProgramRun
from visualizer.ui.program.writes_list import WritesList
from visualizer.ui.theme.appearance import tr, words

_LONGEST_FIGURE = 18  # A longer answer is given whole in the output.


class _SoFar(Sequence[tuple[int, Words]]):
    """A cell's writes up to a step. Their lines are still made only when asked for."""

    def __init__(self, history: Sequence[tuple[int, Words]], step: int) -> None:
        self._history, self._made = history, range(bisect_right(history, step, key=itemgetter(0)))

    def __len__(self) -> int:
        return len(self._made)

    def __getitem__(self, index: int | slice) -> Any:
        made = self._made[index]
        return self._history[made] if isinstance(made, int) else [self._history[one] for one in made]


class Side(QWidget):
    def __init__(self, view: RunView, verdict: Card, activity_card: Card) -> None:
        super().__init__()
        self._view, self._presenter = view, view.presenter
        self._told: tuple[ProgramRun | None, bool] = None, False
        self.answer, self.writes = AnswerCard(wraps=True), WritesList()
        self.path, self.notes = label(kind="good", wrap=True), label(kind="muted", wrap=True)
        self.output = TextBox(tr("Output"), editable=False)
        self.output.setPlaceholderText(tr("What the program prints appears here."))
        self._output_pane = holding(column(self.output, self.notes))
        self._output_pane.setContentsMargins(0, 6, 0, 0)
        panes = self._presenter.side_panes
        panes.add(self._output_pane, tr("Output"), low=True)
        self._presenter.step_pane.add(self.writes)
        self._presenter.step_pane.add(self.path)
        layout = column(verdict, self.answer, activity_card, panes, spacing=GAP)
        for index in (0, 2, 3):
            layout.setStretch(index, 1)
        self.setLayout(layout)
        self._presenter.scene_shown.connect(self._follow_scene)
        view.loaded.connect(self._follow_run)
        self.writes.step_chosen.connect(self._jump)

    def _follow_scene(self, scene: Scene) -> None:
        show, asked = self._view.comparison or self._view.show_now, self._presenter.asked
        self.answer.show_headline(scene.headline)
        self.answer.setVisible(self._view.comparison is None)  # The verdict gives both answers.
        history = show.history(*asked) if show and asked else ()
        if self._view.hides_the_answer and self._view.comparison is None:  # A verdict hides nothing.
            history = _SoFar(history, self._presenter.player.step)
        self.writes.show_writes(history)
        self._presenter.step_pane.jump_button.hide()  # The list has one for each write.
        show_words(self.path, scene.path)

    def _follow_run(self) -> None:
        run, show = self._view.run, self._view.show_now
        hidden = run is not None and self._view.hides_the_answer
        if run is self._told[0] and hidden == self._told[1]:
            return
        self._told = run, hidden
        text = ""
        notes: Words = ""
        if run and not hidden:
            text, answer, notes = run.recording.output, run.recording.answer or "", tuple(run.recording.notes)
            if len(answer) > _LONGEST_FIGURE and answer not in text:
                text += tr("Returned: {answer}", answer=answer)
        self.output.load(tr("The answer is hidden.") if hidden else text)
        show_words(self.notes, words(notes))
        only_prints = bool(text) and show is not None and show.table is None and not show.steps
        self._presenter.side_panes.bring_forward(
            self._output_pane if only_prints else self._presenter.step_pane
        )

    def _jump(self, step: int) -> None:
        self._presenter.player.seek(step)
        self._presenter.stop_asking()
        self._view.take_focus()
