"""A scene laid out as a picture: heading, panels, legend, explanation and answer, cropped to fit."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import repeat
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter

from visualizer.base.messages import Words, msg
from visualizer.render.chips import paint_working
from visualizer.render.flights import paint_flights, sprites_at
from visualizer.render.layers import fill_layer, line_layer
from visualizer.render.legend import LegendLayout
from visualizer.render.look import Look
from visualizer.render.plot import paint_plot
from visualizer.render.sheet.fitting import Arrangement
from visualizer.render.sheet.panels import Panels
from visualizer.render.text import (
    Column,
    Paragraph,
    Typesetter,
    explanation_paragraphs,
)
from visualizer.scene.model import Scene
from visualizer.scene.motion import Motion, motion_of, without_beats
from visualizer.teaching.phrases import BLANK

_MARGIN, _GAP, _PLOT_HEIGHT, _NARROW_MARGIN = 26, 14, 200, 16
_LONGEST_LARGE_FIGURE = 12
_WIDEST_FORMULA = 600


@dataclass(frozen=True)
class Heading:
    title: Words
    details: Words
    task: Words = ""  # the problem, on a sheet whose answer is left blank


class Cue(NamedTuple):
    """What a frame says beside its working."""

    problem: Words = ""
    answer: bool = True


_ANSWERED = Cue()


class Sheet:
    """One layout for the scenes of a run, so that nothing jumps from step to step. One thread only.

    Every scene has the panels of the finished one, in the same shapes.
    """

    def __init__(
        self,
        heading: Heading,
        scenes: Iterable[Scene],
        finished: Scene,
        look: Look,
        *,
        most_numbered: int,
        vectors: bool = False,
        still: bool = False,  # It is set alike in pixels and in vectors.
        arrangement: Arrangement | None = None,
        cues: Iterable[Cue] | None = None,
        page: QSize | None = None,
    ) -> None:
        """A grid of over `most_numbered` cells a side becomes a heat map.

        `cues` has one for each scene. With a `page`, the margins grow until the sheet has its shape.
        """
        narrow, stacked, side, larger, filled = arrangement or Arrangement()
        self._panels = Panels(
            finished,
            look,
            most_numbered,
            vectors,
            narrow=narrow,
            stacked=stacked,
            snug=filled and bool(side),
            filled=filled,
        )
        self._look = look = replace(look, text_scale=self._panels.text_scale * larger)
        self._setter, self._blank = Typesetter(look, plain=vectors or still), bool(heading.task)
        self._margin = round((_NARROW_MARGIN if narrow and not page else _MARGIN) * look.text_scale)
        self._gap = round(_GAP * look.text_scale)
        width = self._panels.width
        self._comparing = bool(finished.compared or finished.endings)
        self._columns = 1 if side or narrow else 3 if self._comparing or finished.plot else 2
        across = (width + 2 * self._gap) / self._columns - 2 * self._gap
        self._column_width = side * look.text_scale or across
        footnote = "" if self._panels.numbered else _too_large(most_numbered)
        self._footnote = Column(self._setter, [Paragraph(footnote, 12, look.theme.muted)], width)
        self._last_legend: tuple[object, LegendLayout] | None = None
        self._caption_height = self._legend_height = self._words_height = 0.0
        for scene, cue in zip(scenes, cues or repeat(_ANSWERED), strict=False):
            if filled:
                self._widen_for(scene)
            self._make_room_for(scene, cue)
        words_width = self._columns * (self._column_width + 2 * self._gap) - 2 * self._gap
        whole = width + 3 * self._gap + words_width if side else words_width
        self._heading = Column(self._setter, _heading_paragraphs(heading, look), whole)

        top = self._margin + self._heading.height + self._gap
        self._area = QRectF(self._margin, top, width, self._panels.height(self._caption_height))
        self._legend_top = self._area.bottom() + self._gap
        bottom = self._legend_top + self._legend_height + self._footnote.height
        if side:
            left = self._area.right() + 3 * self._gap
            self._words = QRectF(left, top + self._gap, self._column_width, self._words_height)
        else:
            self._words = QRectF(self._margin, round(bottom) + 2 * self._gap, words_width, self._words_height)
        corner = self._words.right(), max(bottom, self._words.bottom() if self._words_height else 0)
        self.size, self._offset = QSize(*(math.ceil(edge + self._margin) for edge in corner)), QPointF()
        if page:
            content, self.size = (
                self.size,
                page.scaled(self.size, Qt.AspectRatioMode.KeepAspectRatioByExpanding),
            )
            spare = self.size - content
            self._offset = QPointF(spare.width() // 2, spare.height() // 2)
            self._area.translate(self._offset)
            self._words.translate(self._offset)
            self._legend_top += self._offset.y()

    def paint(
        self,
        painter: QPainter,
        scene: Scene,
        counter: Words,
        cue: Cue = _ANSWERED,
        time: float = 1.0,
        motion: Motion | None = None,
    ) -> None:
        """`counter` says which step this is. `motion` is the scene's own, from `motion_of`."""
        if motion is None:
            language = self._look.language
            motion = motion_of(None, scene, language) if time < 1 else without_beats(scene, language)
        left = self._area.left()
        fill_layer(painter, QRectF(QPointF(), self.size), self._look.theme.card)
        self._heading.paint(painter, left, self._margin + self._offset.y())
        spots = self._panels.paint(
            painter,
            motion.scene_at(time),
            self._setter,
            self._area,
            self._caption_height,
            motion.panel_time(time),
        )
        self._legend(scene).paint(painter, QPointF(left, self._legend_top))
        self._footnote.paint(painter, left, self._legend_top + self._legend_height)
        if self._words_height:
            self._paint_rule(painter, counter)
        top, stride = self._words.top(), self._column_width + 2 * self._gap
        columns = self._columns_of(scene, cue)
        for place, column in columns.items():
            corner = QPointF(round(self._words.left() + place * stride), top)
            paint_working(painter, column, corner, motion, time)
            spots.add_column(corner, column)
        if scene.plot:
            free = min({1, 2} - columns.keys())
            box = QRectF(round(left + free * stride), top, self._column_width, self._words_height)
            if self._columns == 1:
                box = self._words.adjusted(0, columns[0].height + self._gap, 0, 0)
            paint_plot(painter, scene.plot, box, self._look)
        paint_flights(painter, self._look, sprites_at(motion, time, spots))

    def _paint_rule(self, painter: QPainter, counter: Words) -> None:
        """A line above the words, which ends in the counter."""
        theme, right, y = self._look.theme, self._words.right(), self._words.top() - self._gap + 0.5
        step = self._setter.column([Paragraph(counter, 12, theme.muted)], self._words.width())
        step.paint(painter, right - step.width, round(y - step.height / 2))
        rule = QLineF(self._words.left(), y, right - (step.width and step.width + self._gap), y)
        line_layer(painter, rule, theme.border)

    def _widen_for(self, scene: Scene) -> None:
        """A slide shrinks a little sooner than wrap a formula. The heights found so far are still enough."""
        for explanation in filter(None, (scene.explanation, scene.compared)):
            widest = self._setter.widest_formula(explanation_paragraphs(explanation, self._look))
            self._column_width = max(self._column_width, min(widest, _WIDEST_FORMULA * self._look.text_scale))

    def _make_room_for(self, scene: Scene, cue: Cue) -> None:
        captions = (column.height for column in self._panels.captions(scene, self._setter))
        self._caption_height = max(self._caption_height, *captions)
        self._legend_height = max(self._legend_height, self._legend(scene).height + 4)
        plot = _PLOT_HEIGHT * self._look.text_scale if scene.plot else 0
        words = max(column.height for column in self._columns_of(scene, cue).values())
        under = words + self._gap + plot if plot and self._columns == 1 else 0
        self._words_height = max(self._words_height, plot, words, under)

    def _legend(self, scene: Scene) -> LegendLayout:
        entries = [*(scene.legend if scene.panels else ()), *(scene.tree.legend() if scene.tree else ())]
        if self._last_legend is None or self._last_legend[0] != entries:
            self._last_legend = entries, LegendLayout(entries, self._look, self._panels.width)
        return self._last_legend[1]

    def _columns_of(self, scene: Scene, cue: Cue) -> dict[int, Column]:
        """By their places across the sheet. In a comparison, each is under the panel that it is about."""
        explanation = explanation_paragraphs(scene.explanation, self._look)
        compared = explanation_paragraphs(scene.compared, self._look, side=1) if scene.compared else []
        problem, outcome = _problem_paragraphs(cue.problem), [Paragraph(scene.summary, space_above=10)]
        if cue.answer:
            outcome = _answer_paragraphs(scene, self._look, self._blank)
        if self._columns == 1:
            places = {0: [*problem, *explanation, *compared, *outcome]}
        elif not self._comparing:
            places = {0: explanation, self._columns - 1: [*problem, *outcome]}
        elif scene.endings:  # the one explanation left is of the wrong method's flaw
            places = {0: [*problem, *outcome], 1 if scene.panels[1].wrong else 2: explanation}
        else:
            places = {0: [*problem, *outcome], 1: explanation, 2: compared}
        return {place: self._setter.column(words, self._column_width) for place, words in places.items()}


def _heading_paragraphs(heading: Heading, look: Look) -> list[Paragraph]:
    return [
        Paragraph(heading.title, 22, bold=True),
        Paragraph(heading.details, 13, look.theme.muted),
        Paragraph(heading.task, space_above=8),
    ]


def _problem_paragraphs(problem: Words) -> list[Paragraph]:
    return (
        [Paragraph(msg("The problem"), 15, bold=True), Paragraph(problem, space_above=4)] if problem else []
    )


def _answer_paragraphs(scene: Scene, look: Look, blank: bool) -> list[Paragraph]:
    """With `blank`, a line to write on takes the answer's place."""
    headline, theme = scene.headline, look.theme
    title = Paragraph(msg("Answer"), 15, bold=True, space_above=16)
    if headline.wrong:
        title = Paragraph(msg("Wrong method's answer"), 15, theme.wrong, bold=True, space_above=16)
    size = 32 if len(look.say(headline.figure)) <= _LONGEST_LARGE_FIGURE else 22
    answer = [Paragraph(headline.figure, size, bold=True), Paragraph(headline.meaning, 14, theme.muted)]
    return [
        title,
        *([Paragraph(BLANK, 22, theme.muted, space_above=14)] if blank else answer),
        Paragraph(scene.path, space_above=10),
        Paragraph(scene.summary, space_above=10),
    ]


def _too_large(limit: int) -> Words:
    return msg(
        "Past {limit} cells a side there is no room for numbers: a stronger colour is a larger value.",
        limit=limit,
    )
