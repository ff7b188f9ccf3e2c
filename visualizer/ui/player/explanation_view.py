"""Shows a scene's words: the answer, and why a cell holds its value."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from visualizer.base.messages import Words
from visualizer.render.plot import paint_plot
from visualizer.scene.model import Plot, Scene
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import (
    GAP,
    Card,
    Pane,
    button,
    column,
    holding,
    label,
    row,
    set_kind,
    show_words,
)
from visualizer.ui.theme.appearance import look, tr, words

_LONGEST_FIGURE = 7
_PLACEHOLDERS = "…", "—"
_LOWEST_PLOT, _TALLEST_PLOT = 90, 180
_PLOT_STRETCH = 100  # It takes the spare room before the blank under it does.


def formula_html(explanation: Explanation) -> str:
    theme, last = look().theme, len(explanation.formula) - 1
    styles = {
        1: f"color:{theme.muted}",
        last: "font-weight:bold",
        0: f"color:{theme.current};font-weight:bold",
    }
    return "<br>".join(
        f'<span style="{styles.get(index, "")}">{"&nbsp;" * (index > 0)}{escape(words(line))}</span>'
        for index, line in enumerate(explanation.formula)
    )


class AnswerCard(Card):
    def __init__(self, *, wraps: bool = False) -> None:
        super().__init__()
        self._title = label(kind="title")
        self.figure, self.meaning = label(kind="figure", wrap=wraps), label(kind="muted", wrap=True)
        self.figure.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._line = row(self.figure, self.meaning, spacing=GAP)
        self._line.setStretch(1, 1)
        self.fill(column(self._title, self._line, spacing=2))

    def show_headline(self, headline: Headline) -> None:
        self._title.setText(tr("Wrong method's answer") if headline.wrong else tr("Answer"))
        set_kind(self._title, "wrong-title" if headline.wrong else "title")
        self.figure.setText(words(headline.figure))
        self.meaning.setText(words(headline.meaning))
        long = len(self.figure.text()) > _LONGEST_FIGURE
        absent = self.figure.text() in _PLACEHOLDERS
        set_kind(self.figure, "no-figure" if absent else "long-figure" if long else "figure")
        self._line.setDirection(
            QBoxLayout.Direction.TopToBottom if long else QBoxLayout.Direction.LeftToRight
        )
        self._line.setSpacing(2 if long else GAP)


class ExplanationView(QWidget):
    def __init__(self, *, sentence_first: bool = False) -> None:
        super().__init__()
        self.title, self.sentence = label(kind="title", wrap=True), label(wrap=True)
        self.formula = label(kind="mono", wrap=True)
        self.formula.setTextFormat(Qt.TextFormat.RichText)
        body = (self.sentence, self.formula) if sentence_first else (self.formula, self.sentence)
        self.setLayout(column(self.title, *body, spacing=8))

    def explain(self, explanation: Explanation | None) -> None:
        self.setVisible(explanation is not None)
        if explanation:
            self.title.setText(words(explanation.title))
            show_words(self.formula, formula_html(explanation))
            show_words(self.sentence, explanation.sentence)


@guarded
class PlotView(QWidget):
    def __init__(self, lowest: int = _TALLEST_PLOT) -> None:
        """It has no legend, since its curves are drawn as the paths are, whose legend is in sight."""
        super().__init__()
        self.plot: Plot | None = None
        self.setMinimumHeight(lowest)
        self.setMaximumHeight(_TALLEST_PLOT)

    def show_plot(self, plot: Plot | None) -> None:
        self.plot = plot
        self.setVisible(plot is not None)
        if plot:
            self.setAccessibleName(words(plot.title))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.plot:
            with QPainter(self) as painter:
                paint_plot(painter, self.plot, self.rect().toRectF(), look(), with_legend=False)


class StepPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second, self.plot = ExplanationView(), ExplanationView(), PlotView(_LOWEST_PLOT)
        self.summary, self.hint = label(wrap=True), label(kind="muted", wrap=True)
        self.jump_button, self.back_button = (
            button(tr("Go to its step")),
            button(tr("Back to the current step")),
        )
        self._asking = holding(row(self.jump_button, self.back_button, None))
        self.fill(self.first, self.second, self.plot, self.summary, self._asking, self.hint, None)
        self._parts.setStretchFactor(self.plot, _PLOT_STRETCH)

    @property
    def _parts(self) -> QBoxLayout:
        parts = (self.widget() or self).layout()
        assert isinstance(parts, QBoxLayout)
        return parts

    def add(self, part: QWidget) -> None:
        """Below what is said of the step."""
        self._parts.insertWidget(self._parts.indexOf(self._asking), part)

    def show_scene(self, scene: Scene, hint: Words, *, asking: bool, can_jump: bool) -> None:
        self.first.explain(scene.explanation)
        self.second.explain(scene.compared)
        self.plot.show_plot(scene.plot)
        show_words(self.summary, scene.summary)
        show_words(self.hint, hint)
        self._asking.setVisible(asking)
        self.jump_button.setVisible(can_jump)
