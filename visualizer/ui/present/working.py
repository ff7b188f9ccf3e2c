"""A step's words, as large as their room allows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words, msg
from visualizer.render.chips import paint_working
from visualizer.render.text import Column, ExplanationSizes, Paragraph, Typesetter, explanation_paragraphs
from visualizer.scene.model import Scene
from visualizer.scene.motion import Motion
from visualizer.teaching.explanation import Explanation
from visualizer.ui.parts.guard import guarded
from visualizer.ui.theme.appearance import look, tr, words

_SIZES = (21, 19, 17, 16, 15, 14, 13, 12, 10, 8)
_SMALLEST_UNWRAPPED = 14  # Below this, larger text is worth a line break at an operator.
_MARGIN, _GUTTER = 2, 2.2  # in pixels; of the size
_USUAL_SHARE, _LARGEST_SHARE = 0.5, 0.7  # of the width, for a formula beside its words
_CLOSE = ExplanationSizes(above_title=0, above_formula=0, above_sentence=0, indent=1)
_LETTER_WIDTH = 0.6  # of the size


class _Words(NamedTuple):
    """What is said round a step's own explanation."""

    remark: Words = ""
    problem: Words = ""
    asked_with: Words = ""
    with_answer: bool = False


@guarded
class WorkingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._setter = Typesetter(look(), on_screen=True)
        self._top: list[Paragraph] = []
        self._sides: list[list[Paragraph]] = []
        self._fitted: list[tuple[QPointF, Column]] | None = None
        self._at_rest: tuple[Scene | None, _Words] = None, _Words()
        self._scene: Scene | None = None  # whose words are set
        self._frame: tuple[Motion, float] | None = None

    def explain(
        self, scene: Scene, remark: Words, problem: Words, asked_with: Words, *, with_answer: bool
    ) -> None:
        self._at_rest, self._frame = (scene, _Words(remark, problem, asked_with, with_answer)), None
        self._set(scene, self._at_rest[1])
        texts = (words(one.words) for one in chain(self._top, *self._sides))
        self.setAccessibleName("\n".join(filter(None, texts)))

    def show_frame(self, motion: Motion, time: float) -> None:
        if motion.scene is not self._scene:
            scene, said = self._at_rest
            self._set(motion.scene, said if motion.scene is scene else _Words(said.remark))
        if self._frame is None or self._frame[0] is not motion or motion.fades_between(self._frame[1], time):
            self.update()
        self._frame = motion, time

    def _set(self, scene: Scene, said: _Words) -> None:
        """The formula and its words side by side, or else the two methods of a comparison."""
        first, second, headline, theme = scene.explanation, scene.compared, scene.headline, look().theme
        formula, prose = (
            _paragraphs(Explanation("", "", first.formula)),
            _paragraphs(Explanation(first.title, first.sentence)),
        )
        sides = [formula, prose]
        if second:
            sides = [
                _paragraphs(replace(one, sentence="") if one.formula else one, side)
                for side, one in enumerate((first, second))
            ]
        elif said.problem:
            sides = [_paragraphs(Explanation(msg("The problem"), said.problem)), prose + formula]
        self._top = [Paragraph(said.remark, colour=theme.muted)]
        if said.with_answer:
            name = tr("Wrong method's answer") if headline.wrong else tr("Answer")
            answer = msg(
                "{name}: {figure} {meaning}", name=name, figure=headline.figure, meaning=headline.meaning
            )
            self._top.append(Paragraph(answer, colour=theme.accent, bold=True))
        if said.problem and second:
            self._top.append(Paragraph(said.problem))
        if said.asked_with:
            sides[0].append(Paragraph(said.asked_with))
        if self._setter.look != look():
            self._setter = Typesetter(look(), on_screen=True)
        self._scene, self._sides, self._fitted = scene, [side for side in sides if side], None
        self.update()

    @property
    def columns(self) -> Sequence[tuple[QPointF, Column]]:
        """Each with its corner in the widget, in the largest size that fits."""
        if self._fitted is None:
            whole = (self._laid_out(size, wrapping=False) for size in _SIZES if size >= _SMALLEST_UNWRAPPED)
            wrapped = (self._laid_out(size, wrapping=True) for size in _SIZES)
            fitting = (placed for placed in chain(whole, wrapped) if placed and self._fits(placed))
            self._fitted = next(fitting, None) or self._laid_out(_SIZES[-1], wrapping=True)
        return self._fitted

    def _fits(self, placed: Sequence[tuple[QPointF, Column]]) -> bool:
        bottom = self.height() - _MARGIN
        return all(corner.y() + one.height <= bottom and not one.cuts_a_formula for corner, one in placed)

    def _laid_out(self, size: int, *, wrapping: bool) -> list[tuple[QPointF, Column]]:
        """Nothing, if a formula would wrap and may not."""
        top, *sides = (
            [one._replace(pixels=size, indent=one.indent * size * _LETTER_WIDTH) for one in paragraphs]
            for paragraphs in (self._top, *self._sides)
        )
        room, corner = float(self.width() - 2 * _MARGIN), QPointF(_MARGIN, _MARGIN)
        needs = [self._setter.widest_formula(side) for side in sides]
        if len(sides) < 2 or self.width() < 2 * self.height():  # Beside the code, only one column fits.
            fits = wrapping or max(needs, default=0) <= room
            return [(corner, Column(self._setter, chain(top, *sides), room))] if fits else []
        gutter = _GUTTER * size * look().text_scale
        both = room - gutter
        left = min(max(needs[0], _USUAL_SHARE * both), (_USUAL_SHARE if needs[1] else _LARGEST_SHARE) * both)
        if not wrapping and (needs[0] > left or needs[1] > both - left):
            return []
        above = Column(self._setter, top, room)
        return [
            (corner, above),
            (corner + QPointF(0, above.height), Column(self._setter, sides[0], left)),
            (
                corner + QPointF(round(left + gutter), above.height),
                Column(self._setter, sides[1], both - left),
            ),
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fitted = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._frame:
            with QPainter(self) as painter:
                for corner, column in self.columns:
                    paint_working(painter, column, corner, *self._frame)


def _paragraphs(explanation: Explanation, side: int = 0) -> list[Paragraph]:
    return explanation_paragraphs(explanation, look(), _CLOSE, side)
