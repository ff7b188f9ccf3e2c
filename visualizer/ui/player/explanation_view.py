"""Shows a scene's words: the answer, and why a cell holds its value."""

import math
from html import escape

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from visualizer.base.messages import Words
from visualizer.render.chips import paint_working
from visualizer.render.plot import paint_plot
from visualizer.render.text import Column, ExplanationSizes, Paragraph, Typesetter, explanation_paragraphs
from visualizer.scene.model import Plot, Scene
from visualizer.scene.motion import Motion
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
_USUAL_WIDTH = 240
_IN_A_PANE = ExplanationSizes(title=14, body=13, above_title=0, above_formula=8, above_sentence=8, indent=8)
_PLOT_STRETCH = 100  # It takes the spare room before the blank under it does.


def tooltip_of(explanation: Explanation) -> str:
    """As rich text, which is all that a tooltip takes."""
    mono = f"font-family:'{look().families(monospace=True)[0]}';"
    blocks: list[str] = []
    for one in explanation_paragraphs(explanation, look(), _IN_A_PANE):
        style = (
            mono * one.monospace + "font-weight:bold;" * one.bold + f"color:{one.colour};" * bool(one.colour)
        )
        margins = f"margin-top:{one.space_above if blocks else 0}px;margin-left:{one.indent}px"
        blocks.append(f'<div style="{style}{margins}">{escape(words(one.words))}</div>')
    return "".join(blocks)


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


@guarded
class ExplanationView(QLabel):
    """It paints itself. It is a label so that a screen reader finds its text."""

    def __init__(self, *, sentence_first: bool = False, side: int = 0) -> None:
        """`side` is 1 for the second of two methods that are compared."""
        super().__init__()
        self._sentence_first, self._side = sentence_first, side
        self._explanation, self._setter = Explanation(""), Typesetter(look(), on_screen=True)
        self._paragraphs: list[Paragraph] = []
        self._columns: dict[int, Column] = {}  # by width
        self._frame: tuple[Motion, float] | None = None
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)

    def explain(self, explanation: Explanation | None) -> None:
        self.setVisible(explanation is not None)
        self._frame = None
        if explanation:
            self._set(explanation)
            self.setText("\n".join(words(one.words) for one in self._paragraphs))

    def show_frame(self, motion: Motion, time: float) -> None:
        explanation = motion.scene.compared if self._side else motion.scene.explanation
        if explanation and explanation is not self._explanation:
            self._set(explanation)
        if self._frame is None or self._frame[0] is not motion or motion.fades_between(self._frame[1], time):
            self.update()
        self._frame = motion, time

    def _set(self, explanation: Explanation) -> None:
        if self._setter.look != look():
            self._setter = Typesetter(look(), on_screen=True)
        self._explanation, self._columns = explanation, {}
        self._paragraphs = explanation_paragraphs(explanation, look(), _IN_A_PANE, self._side)
        if self._sentence_first:
            self._paragraphs.sort(key=lambda paragraph: paragraph.monospace)
        self.updateGeometry()
        self.update()

    def column(self, width: int | None = None) -> Column:
        """Its layout, which knows where each leaf of the formula is in the widget."""
        if self._setter.look != look():
            self._set(self._explanation)
        width = self.width() if width is None else width
        if width not in self._columns:
            self._columns[width] = Column(self._setter, self._paragraphs, width)
        return self._columns[width]

    @property
    def columns(self) -> list[tuple[QPointF, Column]]:
        return [(QPointF(), self.column())]

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self.column(width).height)

    def sizeHint(self) -> QSize:
        """Each new width is another layout of the words, so the one in use serves once there is one."""
        return QSize(_USUAL_WIDTH, self.heightForWidth(self.width() if self.isVisible() else _USUAL_WIDTH))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._frame:
                paint_working(painter, self.column(), QPointF(), *self._frame)
            else:
                self.column().paint(painter, 0, 0)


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
        self.first, self.second, self.plot = (
            ExplanationView(),
            ExplanationView(side=1),
            PlotView(_LOWEST_PLOT),
        )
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
