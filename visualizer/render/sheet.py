"""A scene laid out as a picture: heading, panels, legend, explanation and answer, cropped to fit."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPen

from visualizer.messages import Words, msg
from visualizer.render.legend import Legend
from visualizer.render.look import Look
from visualizer.render.plot import paint_plot
from visualizer.render.sheet_panels import Panels
from visualizer.render.sheet_text import (
    Column,
    Paragraph,
    Typesetter,
    answer_paragraphs,
    explanation_paragraphs,
)
from visualizer.scene.model import Scene

_MARGIN, _GAP, _PLOT_HEIGHT = 26, 14, 200


@dataclass(frozen=True)
class Heading:
    title: Words
    details: Words
    task: Words = ""  # the problem, on a sheet whose answer is left blank


class Sheet:
    """One layout for the scenes of a run, so that nothing jumps from step to step. One thread only."""

    def __init__(
        self,
        heading: Heading,
        scenes: Iterable[Scene],
        finished: Scene,
        look: Look,
        *,
        most_numbered: int,
        vectors: bool = False,
    ) -> None:
        """A grid of over `most_numbered` cells a side becomes a heat map."""
        self._panels = Panels(finished, look, most_numbered, vectors)
        self._look = look = replace(look, text_scale=self._panels.text_scale)
        self._setter, self._blank = Typesetter(look), bool(heading.task)
        self._width = width = self._panels.width
        self._margin, self._gap = round(_MARGIN * look.text_scale), round(_GAP * look.text_scale)
        self._columns = len(finished.panels)
        self._column_width = (width + 2 * self._gap) / self._columns - 2 * self._gap
        self._heading = Column(
            self._setter,
            [
                Paragraph(heading.title, 22, bold=True),
                Paragraph(heading.details, 13, look.theme.muted),
                Paragraph(heading.task, space_above=8),
            ],
            width,
        )
        too_large = msg(
            "Past {limit} cells a side there is no room for numbers: a stronger colour is a larger value.",
            limit=most_numbered,
        )
        footnote = "" if self._panels.numbered else too_large
        self._footnote = Column(self._setter, [Paragraph(footnote, 12, look.theme.muted)], width)
        self._caption_height = self._legend_height = self._words_height = 0.0
        for scene in scenes:
            self._make_room_for(scene)
        top = self._margin + self._heading.height + self._gap
        self._area = QRectF(self._margin, top, width, self._panels.height(self._caption_height))
        self._footer_top = self._area.bottom() + self._gap
        self._rule = round(self._footer_top + self._legend_height + self._footnote.height + self._gap) + 0.5
        bottom = self._rule + self._gap + self._words_height + self._margin
        self.size = QSize(math.ceil(width + 2 * self._margin), math.ceil(bottom))

    def paint(self, painter: QPainter, scene: Scene, counter: Words) -> None:
        """`counter` says which step this is."""
        theme, left, right = self._look.theme, self._margin, self._margin + self._width
        painter.fillRect(QRectF(QPointF(), self.size), QColor(theme.card))
        self._heading.paint(painter, left, self._margin)
        self._panels.paint(painter, scene, self._setter, self._area, self._caption_height)
        self._legend(scene).paint(painter, QPointF(left, self._footer_top))
        self._footnote.paint(painter, left, self._footer_top + self._legend_height)
        step = Column(self._setter, [Paragraph(counter, 12, theme.muted)], self._width)
        middle = self._rule - step.height * 0.5
        step.paint(painter, right - step.width, middle)
        painter.setPen(QPen(QColor(theme.border), 1))
        painter.drawLine(QLineF(left, self._rule, right - step.width - bool(step.width) * 10, self._rule))
        top, stride = self._rule - 0.5 + self._gap, self._column_width + 2 * self._gap
        for place, column in self._words(scene).items():
            column.paint(painter, round(left + place * stride), top)
        if scene.plot:
            box = QRectF(round(left + stride), top, self._column_width, self._words_height)
            paint_plot(painter, scene.plot, box, self._look)

    def _make_room_for(self, scene: Scene) -> None:
        captions = (column.height for column in self._panels.captions(scene, self._setter))
        self._caption_height = max(self._caption_height, *captions)
        self._legend_height = max(self._legend_height, self._legend(scene).height + 4)
        plot = _PLOT_HEIGHT * self._look.text_scale if scene.plot else 0
        words = (column.height for column in self._words(scene).values())
        self._words_height = max(self._words_height, plot, *words)

    def _legend(self, scene: Scene) -> Legend:
        return Legend(scene.legend, self._look, self._width)

    def _words(self, scene: Scene) -> dict[int, Column]:
        """By their places across the sheet. The answer comes last."""
        places = {0: explanation_paragraphs(scene.explanation, self._look)}
        if scene.compared:
            places[1] = explanation_paragraphs(scene.compared, self._look)
        places[self._columns - 1] = answer_paragraphs(scene, self._look, self._blank)
        return {place: Column(self._setter, words, self._column_width) for place, words in places.items()}
