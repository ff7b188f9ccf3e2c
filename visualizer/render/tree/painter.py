"""Paints a call tree: as labelled nodes, as dots or as a silhouette, whichever there is room for."""

import math
from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from visualizer.render.look import Look
from visualizer.render.shapes import draw_arrow
from visualizer.render.theme import blend
from visualizer.render.tree.asides import ASIDE, asides
from visualizer.render.tree.frame import GAP_DOWN, HEAD, LINE, TEXT, NodeShape, TreeFrame, Widths, best_shape
from visualizer.render.tree.nodes import draw_dots, draw_node, draw_ring, edge_colour
from visualizer.render.tree.silhouette import Silhouette
from visualizer.scene.tree.facts import CallFacts
from visualizer.scene.tree.layout import TreeLayout
from visualizer.scene.tree.view import CallTree, Line, Node
from visualizer.solver.trace import Array

_PADDING, _NARROWEST_NODE = 14, 40  # at a scale of 1
_MOST_POINTERS = 24  # Past so many memo hits in sight, only those that are singled out point.
_MOST_LOOSE_EDGES = 120  # to calls out of sight
_MOST_BENDS = 120  # of the open branch
_MOST_RINGS = 60
_LEAST_GAP = 8  # pixels between levels, for every hit's arrow to pass through


class TreePainter:
    """For the screen and for exports. One thread only."""

    def __init__(self, look: Look, most_dots: int = 500) -> None:
        self.look, self._theme, self._most_dots = look, look.theme, most_dots
        self._font = look.font(TEXT)
        self._font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self._font.setFeature(QFont.Tag("liga"), 0)  # Or a search of a PDF would not find fib.
        self._measured: tuple[CallFacts, list[NodeShape], Widths] | None = None
        self._seen: tuple[TreeFrame, float] | None = None
        self._in_sight: Array = np.zeros(0, np.int64)
        self._silhouette: Silhouette | None = None

    def node_shape(self, layout: TreeLayout, room: QSizeF) -> NodeShape:
        return best_shape(layout, self._measure(layout.facts)[1], room)

    def compact_widths(self, facts: CallFacts) -> Widths:
        return self._measure(facts)[2]

    def _measure(self, facts: CallFacts) -> tuple[CallFacts, list[NodeShape], Widths]:
        if self._measured is None or self._measured[0] is not facts:
            full = math.ceil(self._longest(facts.sample_texts, bold=True)) + _PADDING - 4
            full = max(_NARROWEST_NODE, full)
            shapes = [
                NodeShape(max(full, math.ceil(self._longest(wrap.samples)) + _PADDING + 4), wrap)
                for wrap in facts.wraps
            ]
            widths = Widths(
                self._longest(facts.sample_arguments), self._longest(facts.sample_results, bold=True)
            )
            self._measured = facts, shapes or [NodeShape(full)], widths
        return self._measured

    def _longest(self, texts: Iterable[str], *, bold: bool = False) -> float:
        return max(map(QFontMetricsF(self._sized(TEXT, bold=bold)).horizontalAdvance, texts), default=0)

    def paint(self, painter: QPainter, tree: CallTree, frame: TreeFrame, pointed: int | None = None) -> None:
        """`pointed` is the call under the pointer or the cursor."""
        self._look_through(frame, painter.device().devicePixelRatio())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        nodes = self._in_sight[:0]
        if self._silhouette:
            self._silhouette.paint(painter, tree.made)
        else:
            calls = self._in_sight[self._in_sight < tree.made]
            within = frame.within(calls)
            nodes, loose = calls[within], calls[~within]
            self._paint_edges(painter, frame, np.append(nodes, loose[:: len(loose) // _MOST_LOOSE_EDGES + 1]))
        branch = self._paint_branch(painter, tree, frame)
        self._paint_pointers(painter, tree, frame, nodes, pointed)
        if frame.labelled:
            self._paint_nodes(painter, tree, frame, nodes)
        else:
            self._paint_dots(painter, tree, frame, nodes, branch)
        if frame.shape.wrap and not frame.shows_results:
            self._paint_asides(painter, tree, frame, nodes)
        self._paint_folds(painter, tree, frame)
        self._paint_twins(painter, tree, frame)
        painter.restore()

    def _look_through(self, frame: TreeFrame, ratio: float) -> None:
        if (frame, ratio) != self._seen:
            self._seen, self._in_sight = (frame, ratio), frame.in_sight()
            crowded = not frame.labelled and len(self._in_sight) > self._most_dots
            self._silhouette = Silhouette(frame, self._in_sight, self._theme, ratio) if crowded else None

    def _sized(self, pixels: float, *, bold: bool = False) -> QFont:
        font = QFont(self._font)
        font.setPixelSize(max(1, int(pixels)))
        font.setBold(bold)
        return font

    def _paint_edges(self, painter: QPainter, frame: TreeFrame, calls: Array) -> None:
        calls = calls[frame.layout.calls.parents[calls] >= 0]
        if len(calls):
            painter.setPen(QPen(QColor(edge_colour(self._theme)), 1))
            painter.drawLines(_edges(frame, frame.layout.calls.parents[calls], calls))

    def _paint_branch(self, painter: QPainter, tree: CallTree, frame: TreeFrame) -> Array:
        """From the outermost call to the current one. Returns the calls at its bends."""
        layout, levels = frame.layout, frame.levels
        if tree.tip is None:
            return self._in_sight[:0]
        tip = int(layout.stand_ins[tree.tip])
        count = min(levels.stop, int(layout.facts.depths[tip]) + 1) - levels.start
        depths = np.linspace(levels.start, levels.start + count - 1, min(max(count, 0), _MOST_BENDS))
        branch = layout.ancestors(tip, depths.round().astype(np.int64))
        if len(branch) > 1:
            painter.setPen(QPen(QColor(self._theme.call), 2.5, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(_edges(frame, branch[:-1], branch[1:]))
        return branch

    def _paint_pointers(
        self, painter: QPainter, tree: CallTree, frame: TreeFrame, nodes: Array, pointed: int | None
    ) -> None:
        calls, stand_ins = frame.layout.calls, frame.layout.stand_ins
        hits = (
            nodes[calls.hits[nodes]].tolist()
            if frame.labelled and frame.down - frame.node.height() >= _LEAST_GAP
            else []
        )
        singled = {call for call in (tree.current, tree.selected, pointed) if call is not None}
        for call in sorted({*singled, *(hits if len(hits) <= _MOST_POINTERS else ())}):
            source = int(calls.first[call])
            if call < tree.made and calls.hits[call] and stand_ins[call] == call != source:
                colour = (
                    self._theme.read if call in singled else blend(self._theme.read, self._theme.card, 0.4)
                )
                _draw_pointer(painter, frame, call, source, QColor(colour), 2 if call in singled else 1)

    def _paint_nodes(self, painter: QPainter, tree: CallTree, frame: TreeFrame, nodes: Array) -> None:
        facts, theme = frame.layout.facts, self._theme
        current = None if tree.current is None else frame.layout.stand_ins[tree.current]
        labels, values, compact = [], [], frame.compact
        size = compact.text if compact else TEXT * frame.scale
        label = facts.arguments if compact else facts.short_label
        for call, middle in zip(nodes.tolist(), frame.points(nodes), strict=True):
            kind = tree.kind(call)
            draw_node(painter, theme, kind, frame.rect_at(middle), current=call == current)
            if not compact and frame.shape.wrap:
                lines = tree.lines(call, frame.shape.wrap)
                self._paint_working(painter, frame, frame.rect_at(middle), label(call), lines)
                continue
            valued = bool(result := tree.result(call)) and (compact is None or compact.valued)
            lift = QPointF(0, (0.55 * size if compact else 8 * frame.scale) * valued)
            labels.append((middle - lift, label(call)))
            if valued:
                values.append((middle + lift, result))
        if facts.count and not tree.made:  # where the tree will start
            draw_node(painter, theme, Node.REPEAT, frame.rect(0))
            labels.append((frame.rect(0).center(), label(0)))
        room = frame.node.width() - 4 * frame.scale
        self._write(painter, labels, self._sized(size), theme.text if compact else theme.muted, room)
        self._write(painter, values, self._sized(size, bold=True), theme.text, room)
        if tree.current is not None and tree.empty_side and current == tree.current:
            self._paint_empty_child(painter, frame, frame.rect(tree.current), tree.empty_side)

    def _paint_working(
        self, painter: QPainter, frame: TreeFrame, rect: QRectF, value: str, lines: list[Line]
    ) -> None:
        """The node's own value, and under a rule what was worked out there."""
        theme, scale, x = self._theme, frame.scale, rect.center().x()
        plain, bold = self._sized(TEXT * scale), self._sized(TEXT * scale, bold=True)
        room, rule = rect.width() - 6 * scale, rect.top() + HEAD * scale
        self._write(painter, [(QPointF(x, rule - HEAD * scale / 2 + 1), value)], bold, theme.text, room)
        faint = QColor(blend(theme.muted, theme.card, 0.55))
        across = QLineF(rect.left() + 10 * scale, rule, rect.right() - 10 * scale, rule)
        painter.setPen(QPen(faint, 1))
        painter.drawLine(across)
        top = (rule + rect.bottom() - LINE * scale * (len(lines) - 1)) / 2
        for number, line in enumerate(lines):
            y = top + number * LINE * scale
            if number and lines[number - 1].result and not all(each.result for each in lines):
                painter.setPen(QPen(faint, 1, Qt.PenStyle.DotLine))  # between sums that take several lines
                painter.drawLine(across.translated(0, y - LINE * scale / 2 - rule))
            last = min(QFontMetricsF(bold).horizontalAdvance(line.result), room)
            first = min(QFontMetricsF(plain).horizontalAdvance(line.lead), room - last)
            self._write(painter, [(QPointF(x - last / 2, y), line.lead)], plain, theme.muted, first + 1)
            colour = theme.chosen if line.chosen else theme.text
            self._write(painter, [(QPointF(x + first / 2, y), line.result)], bold, colour, room)

    def _paint_asides(self, painter: QPainter, tree: CallTree, frame: TreeFrame, nodes: Array) -> None:
        bold = self._sized(ASIDE, bold=True)
        texts = list(asides(tree, frame, nodes, QFontMetricsF(bold).horizontalAdvance))
        for one in texts:  # An edge would strike it through.
            patch = QRectF(0, 0, QFontMetricsF(bold).horizontalAdvance(one.text), ASIDE)
            patch.moveCenter(one.middle)
            painter.fillRect(patch, QColor(self._theme.card))
        values = [(one.middle, one.text) for one in texts if not one.is_result]
        results = [(one.middle, one.text) for one in texts if one.is_result]
        self._write(painter, values, self._sized(ASIDE), self._theme.muted, math.inf)
        self._write(painter, results, bold, self._theme.text, math.inf)

    def _paint_empty_child(self, painter: QPainter, frame: TreeFrame, parent: QRectF, side: int) -> None:
        """It is drawn only while it is called, on its parent's corner, and so takes no room."""
        size = max(16, 20 * frame.scale)
        rect = QRectF(0, 0, size, size)
        rect.moveCenter(QPointF(parent.center().x() + side * (parent.width() - size) / 2, parent.bottom()))
        draw_node(painter, self._theme, Node.CURRENT, rect)
        self._write(painter, [(rect.center(), "∅")], self._sized(0.65 * size), self._theme.text, math.inf)

    def _write(
        self, painter: QPainter, texts: list[tuple[QPointF, str]], font: QFont, colour: str, room: float
    ) -> None:
        metrics = QFontMetricsF(font)
        drop = metrics.capHeight() / 2
        painter.setFont(font)
        painter.setPen(QColor(colour))
        for middle, text in texts:
            if (width := metrics.horizontalAdvance(text)) > room:
                width = metrics.horizontalAdvance(
                    text := metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
                )
            painter.drawText(QPointF(middle.x() - width / 2, middle.y() + drop), text)

    def _paint_dots(
        self, painter: QPainter, tree: CallTree, frame: TreeFrame, nodes: Array, branch: Array
    ) -> None:
        waiting = tree.waiting(branch) if frame.down >= 4 else branch[:0]
        for kind, some in (*tree.settled(nodes), (Node.OPEN, waiting)):
            if len(some):
                size = max(frame.dot, 6) if kind is Node.OPEN else frame.dot
                draw_dots(painter, self._theme, kind, frame.points(some), size)
        if tree.current is not None:
            middle = [frame.rect(tree.current).center()]
            draw_dots(painter, self._theme, Node.CURRENT, middle, max(frame.dot, 8) + 4)

    def _paint_folds(self, painter: QPainter, tree: CallTree, frame: TreeFrame) -> None:
        """A tab under each folded call, with the number of calls that it hides."""
        font = self._sized(max(9, 10 * frame.scale), bold=True)
        for call in frame.layout.folds:
            if frame.layout.stand_ins[call] == call and (hidden := tree.under(call)):
                text, tab = f"+{hidden:,}", fold_handle(frame, call)
                grow = max(0, QFontMetricsF(font).horizontalAdvance(text) + 10 - tab.width()) / 2
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self._theme.muted))
                painter.drawRoundedRect(tab.adjusted(-grow, 0, grow, 0), tab.height() / 2, tab.height() / 2)
                self._write(painter, [(tab.center(), text)], font, self._theme.card, math.inf)

    def _paint_twins(self, painter: QPainter, tree: CallTree, frame: TreeFrame) -> None:
        if tree.selected is None:
            return
        twins = tree.twins[frame.within(tree.twins)]
        x, y = frame.places(twins)
        spots = np.floor(x / 6) * 65536 + np.floor(y / 6)
        points = frame.points(twins[np.unique(spots, return_index=True)[1]])
        if frame.labelled or len(points) <= _MOST_RINGS:
            for middle in points:
                draw_ring(painter, self._theme.text, frame.rect_at(middle), 1.2)
        else:
            painter.setPen(QPen(QColor(self._theme.text), 3))
            painter.drawPoints(points)
        if tree.selected < tree.made:
            draw_ring(painter, self._theme.text, frame.rect(tree.selected), 2.5)


def fold_handle(frame: TreeFrame, call: int) -> QRectF:
    size, node = max(14, 15 * frame.scale), frame.rect(call)
    return QRectF(node.center().x() - size / 2, node.bottom() - 2, size, size)


def _edges(frame: TreeFrame, parents: Array, children: Array) -> list[QLineF]:
    # Between levels that all but touch, edges from border to border would lie flat on each other.
    half = frame.node.height() / 2 if frame.labelled and frame.down - frame.node.height() >= _LEAST_GAP else 0
    (x0, y0), (x1, y1) = frame.places(parents), frame.places(children)
    return list(map(QLineF, x0.tolist(), (y0 + half).tolist(), x1.tolist(), (y1 - half).tolist()))


def _draw_pointer(
    painter: QPainter, frame: TreeFrame, hit: int, source: int, colour: QColor, width: float
) -> None:
    """It leaves and arrives through the gaps between levels, where there are no words."""
    start, end = frame.rect(hit), frame.rect(source)
    side = math.copysign(start.width() * 0.3, end.center().x() - start.center().x())
    leaves, arrives = -1 if end.top() < start.top() - 1 else 1, -1 if end.top() > start.top() + 1 else 1
    tail = start.center() + QPointF(side, leaves * start.height() / 2)
    head = end.center() + QPointF(-side, arrives * (end.height() / 2 + 1))
    bend = GAP_DOWN * max(frame.scale, 0.6) * 0.6
    approach = QPointF(-math.copysign(bend, side), arrives * bend)
    neck = head + approach * (6 / bend)
    path = QPainterPath(tail)
    path.cubicTo(tail + QPointF(side / 2, leaves * bend), head + approach * 1.2, neck)
    pen = QPen(colour, width, c=Qt.PenCapStyle.FlatCap)
    if QLineF(tail, head).length() < 4 * frame.area.width():  # Dashes cost by the length, in sight or not.
        pen.setDashPattern([3, 2])
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPath(path)
    draw_arrow(painter, colour, neck, head, width)
