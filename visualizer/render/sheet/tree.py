"""A scene's call tree on a sheet: whole, with its words if they can be read, and otherwise as a shape."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from visualizer.base.messages import msg
from visualizer.render.look import Look
from visualizer.render.text import Column, Paragraph, Typesetter
from visualizer.render.tree.frame import TreeFrame, Widths, compact_size, natural_size
from visualizer.render.tree.painter import TreePainter
from visualizer.scene.tree.view import CallTree

_USUAL_SCALE, _SMALLEST_SCALE = 1.1, 0.7
_PIXELS_FOR_A_CELL = 60  # which turns the limit on a numbered grid into one on a labelled tree
_PIXELS_FOR_A_BARE_CELL = 90  # the same for a tree that has left out its arithmetic to keep its results
_SHAPE = QSizeF(1080, 520)
_COLUMN, _TALLEST = 520, 900
_MOST_DOTS = 1500
_UNLABELLED = msg("There is no room for the calls' arguments, so only the tree's shape is shown.")
_UNWORKED = msg("There is no room for the arithmetic.")


class TreeBlock:
    def __init__(self, finished: CallTree, look: Look, most_numbered: int, narrow: bool = False) -> None:
        self._painter = TreePainter(look, _MOST_DOTS)
        self._shape = self._painter.node_shape(
            finished.layout, QSizeF(_COLUMN if narrow else _SHAPE.width(), _TALLEST)
        )
        whole = natural_size(finished.layout, self._shape)
        scale = min(_USUAL_SCALE, most_numbered * _PIXELS_FOR_A_CELL / max(whole.width(), whole.height()))
        size = whole * scale if scale >= _SMALLEST_SCALE else whole.boundedTo(_SHAPE)
        if narrow and scale < _SMALLEST_SCALE:
            size.setWidth(min(size.width(), _COLUMN))
        elif narrow:
            size = whole * min(scale, max(_COLUMN / whole.width(), _SMALLEST_SCALE))
        self._widths: Widths | None = None
        if scale < _SMALLEST_SCALE and self._shape.wrap:
            self._widths = self._painter.compact_widths(finished.layout.facts)
            bare = compact_size(finished.layout, self._widths)
            if not narrow and max(bare.width(), bare.height()) <= most_numbered * _PIXELS_FOR_A_BARE_CELL:
                size = bare
        self.width, self.height = math.ceil(size.width()), math.ceil(size.height())
        frame = self._frame(finished, QRectF(QPointF(), size))
        self._remark = _UNWORKED if self._widths else "" if frame.labelled else _UNLABELLED

    def _frame(self, tree: CallTree, area: QRectF) -> TreeFrame:
        return TreeFrame.of(tree.layout, area, self._shape, widths=self._widths)

    def caption(self, tree: CallTree, setter: Typesetter, width: float) -> Column:
        remarks = tree.words, self._remark
        muted = [Paragraph(words, 13, setter.look.theme.muted) for words in remarks]
        return Column(setter, [Paragraph(tree.title, 15, bold=True), *muted], width)

    def paint(self, painter: QPainter, tree: CallTree, left: float, top: float, width: float) -> TreeFrame:
        area = QRectF(round(left), round(top), width, self.height)
        frame = self._frame(tree, area)
        self._painter.paint(painter, tree, frame)
        return frame
