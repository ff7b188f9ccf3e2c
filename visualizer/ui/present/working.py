"""A step's words, as large as their room allows."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words, msg
from visualizer.render.text import Column, ExplanationSizes, Paragraph, Typesetter, explanation_paragraphs
from visualizer.scene.model import Scene
from visualizer.teaching.explanation import Explanation
from visualizer.ui.parts.guard import guarded
from visualizer.ui.theme.appearance import look, tr, words

_SIZES = (21, 19, 17, 16, 15, 14, 13, 12, 10, 8)
_MARGIN, _GUTTER = 2, 12
_CLOSE = ExplanationSizes(above_title=0, above_formula=0, above_sentence=0, indent=1)
_LETTER_WIDTH = 0.6  # of the size


@guarded
class WorkingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._setter = Typesetter(look(), on_screen=True)
        self._top: list[Paragraph] = []
        self._shares: list[tuple[float, list[Paragraph]]] = []  # of the width, for each column
        self._fitted: list[tuple[QPointF, Column]] | None = None

    def explain(
        self, scene: Scene, remark: Words, problem: Words, asked_with: Words, *, with_answer: bool
    ) -> None:
        """The formula and its words side by side, or else the two methods of a comparison."""
        first, second, headline, theme = scene.explanation, scene.compared, scene.headline, look().theme
        formula, prose = (
            _paragraphs(Explanation("", "", first.formula)),
            _paragraphs(Explanation(first.title, first.sentence)),
        )
        columns = [formula, prose]
        if second:
            columns = [
                _paragraphs(replace(one, sentence="") if one.formula else one) for one in (first, second)
            ]
        elif problem:
            columns = [_paragraphs(Explanation(msg("The problem"), problem)), prose + formula]
        self._top = [Paragraph(remark, colour=theme.muted)]
        if with_answer:
            name = tr("Wrong method's answer") if headline.wrong else tr("Answer")
            said = msg(
                "{name}: {figure} {meaning}", name=name, figure=headline.figure, meaning=headline.meaning
            )
            self._top.append(Paragraph(said, colour=theme.accent, bold=True))
        if problem and second:
            self._top.append(Paragraph(problem))
        if asked_with:
            columns[0].append(Paragraph(asked_with))
        shares = (0.5, 0.5) if second or problem else (0.57, 0.43)
        self._shares = [(share, one) for share, one in zip(shares, columns, strict=True) if one]
        if self._setter.look != look():
            self._setter = Typesetter(look(), on_screen=True)
        texts = (words(one.words) for one in (*self._top, *columns[0], *columns[1]))
        self.setAccessibleName("\n".join(filter(None, texts)))
        self._fitted = None
        self.update()

    @property
    def columns(self) -> Sequence[tuple[QPointF, Column]]:
        """Each with its corner in the widget, in the largest size that fits."""
        if self._fitted is None:
            for size in _SIZES:
                self._fitted = self._laid_out(size)
                if all(corner.y() + one.height <= self.height() - _MARGIN for corner, one in self._fitted):
                    break
        return self._fitted or ()

    def _laid_out(self, size: int) -> list[tuple[QPointF, Column]]:
        def column(paragraphs: Sequence[Paragraph], width: float) -> Column:
            sized = (
                one._replace(pixels=size, indent=one.indent * size * _LETTER_WIDTH) for one in paragraphs
            )
            return Column(self._setter, sized, width)

        room, corner = self.width() - 2 * _MARGIN, QPointF(_MARGIN, _MARGIN)
        if (
            len(self._shares) < 2 or self.width() < 2 * self.height()
        ):  # Beside the code, only one column fits.
            return [(corner, column([*self._top, *(one for _, some in self._shares for one in some)], room))]
        placed = [(corner, column(self._top, room))]
        left, top = corner.x(), corner.y() + placed[0][1].height
        for share, paragraphs in self._shares:
            placed.append((QPointF(round(left), top), column(paragraphs, share * room - _GUTTER)))
            left += share * room
        return placed

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fitted = None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for corner, column in self.columns:
                column.paint(painter, corner.x(), corner.y())


def _paragraphs(explanation: Explanation) -> list[Paragraph]:
    return explanation_paragraphs(explanation, look(), _CLOSE)
