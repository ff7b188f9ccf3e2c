"""The labels along a panel's rows and columns, and the room round its grid."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from visualizer.base.clipping import shorter_paths
from visualizer.base.messages import say
from visualizer.render.ink import Box
from visualizer.render.layers import Layer, area_of
from visualizer.render.look import Look
from visualizer.render.viewport import Viewport
from visualizer.scene.model import Axis, Panel
from visualizer.solver.trace import Window

OUTSIDE = 30  # how much is seen of a cell off the grid
ARCS_ABOVE, ARCS_BELOW = 24, 40  # a strip
_WIDEST_LABEL, _NARROWEST_ELIDED, _MOST_MEASURED = 120, 44, 64
_NARROWEST_HEADED = 18
_SPACE, _RULED_GAP = 8, 13


class _Written(NamedTuple):
    texts: dict[str, list[tuple[str, float, float]]]  # by colour: each text, and where it starts
    rules: list[QRectF]


def fringe(panel: Panel) -> QMarginsF:
    """The room for cells off the grid."""
    if not panel.outside:
        return QMarginsF()
    rows, columns = zip(*panel.outside, strict=True)
    sides = (min(columns) < 0, min(rows) < 0, max(columns) >= panel.shape[1], max(rows) >= panel.shape[0])
    return QMarginsF(*(OUTSIDE * side for side in sides))


class Rulers:
    """An item stands next to its cells, and the index's own label beyond it. Each line has its name.

    Where the rows' names fill the corner, the columns' names go above the columns.
    """

    def __init__(self, look: Look) -> None:
        self._font, self._theme = look.font(11), look.theme
        self._language = look.language
        self._metrics = metrics = QFontMetricsF(self._font)
        # Given Qt's own method, the cache would ask for its signature, which takes PySide 30 ms to work out.
        self._width: Callable[[str], float] = lru_cache(4096)(lambda text: metrics.horizontalAdvance(text))
        self._widest = lru_cache(16)(partial(_widest, self._width))  # A frame asks several times.
        self._line = round(self._metrics.height())
        self._layers: dict[tuple[float, float], tuple[object, Layer, list[Box]]] = {}

    def margins(self, panel: Panel) -> QMarginsF:
        if panel.diagram:
            return QMarginsF()
        beside = round(sum(self._row_widths(panel)) + 12) if panel.rows else _SPACE
        name = max(map(self._width, self._corner(panel)), default=0)
        above = round(self._metrics.height() + 6) + self._line * len(panel.columns.beside)
        above += self._line * (self._is_headed(panel) and any(self._names(panel.columns)))
        over, under = (0, 0) if panel.rows else (ARCS_ABOVE, ARCS_BELOW)
        return QMarginsF(max(beside, name and round(name + 12)), above + over, 0, under) + fringe(panel)

    def paint(self, painter: QPainter, panel: Panel, viewport: Viewport, window: Window) -> list[Box]:
        """Returns where it wrote."""
        written = self._written(panel, viewport, window)
        self._draw(painter, written)
        return self._boxes(written)

    def layer(self, panel: Panel, viewport: Viewport, window: Window) -> tuple[Layer, list[Box]]:
        """With where it writes. It is laid out again only if the panel's axes change."""
        place = viewport.left, viewport.top
        axes = panel.rows, panel.columns, fringe(panel), viewport, window
        if place not in self._layers or self._layers[place][0] != axes:
            written = self._written(panel, viewport, window)
            boxes = self._boxes(written)
            rects = (
                QRectF(left, top - 3, right - left, bottom - top + 4) for left, top, right, bottom in boxes
            )
            area = area_of([*rects, *written.rules], 2)
            layer = Layer(written, area, lambda painter, _: self._draw(painter, written))
            self._layers[place] = axes, layer, boxes
        return self._layers[place][1:]

    def _written(self, panel: Panel, viewport: Viewport, window: Window) -> _Written:
        metrics, muted, strong = self._metrics, self._theme.muted, self._theme.text
        bounds = viewport.bounds
        written = _Written({muted: [], strong: []}, [])
        corner = bounds.marginsAdded(fringe(panel)).topLeft() - QPointF(_SPACE, 7)

        def write(text: str, x: float, baseline: float, colour: str, behind: float) -> None:
            """`behind` is the share of the text that lies to the left of `x`."""
            if text not in ("", "…"):
                written.texts[colour].append((text, x - self._width(text) * behind, baseline))

        axis = panel.columns
        baseline = corner.y() - self._line * len(axis.beside)
        left, right = viewport.area.left() - self.margins(panel).left(), viewport.area.right() + 4
        for line, name in enumerate(self._corner(panel)):
            write(name, corner.x(), baseline + line * self._line, strong if line else muted, 1)
        if any(self._corner(panel)) or self._is_headed(panel):
            left = corner.x() + 4
        first, last, top, bottom = bounds.left(), bounds.right(), bounds.top(), bounds.bottom()
        if self._is_headed(panel):
            x = first + 2
            for line, name in enumerate(self._names(axis)):
                if name := name and self._elided(name if x == first + 2 else f"/ {name}", right - x):
                    write(name, x, baseline - self._line, strong if line else muted, 0)
                    x += self._width(f"{name} ")
        ticks = self._column_ticks(panel, viewport.cell_width, window[1])
        for column in ticks:
            x, label = viewport.left + (column + 0.5) * viewport.cell_width, axis.label(column)
            pitch, most = ticks.step * viewport.cell_width, 2 * min(x - left, right - x)
            # Part of a number would read as another number.
            if first <= x <= last and (axis.key or self._width(label) <= min(pitch - 4, most)):
                for line, text in enumerate((axis.label, *(one.text for one in axis.beside))):
                    room = self._heading_room(text, column, panel, pitch) if axis.are_headings else pitch - 4
                    label = self._elided(text(column), min(room, most))
                    write(label, x, baseline + line * self._line, strong if line else muted, 0.5)
        if not panel.rows:
            return written
        axis = panel.rows
        rows = _ticks(window[0], (metrics.height() + 2) / viewport.cell_height, axis.origin)
        middles = {row: viewport.top + (row + 0.5) * viewport.cell_height for row in rows}
        widths, names = self._row_widths(panel), self._names(axis)
        for line, text in enumerate((axis.label, *(one.text for one in axis.beside))):
            x, colour = corner.x() - sum(widths[line + 1 :]), strong if line else muted
            room = widths[line] - _RULED_GAP * bool(line)
            if self._is_headed(panel):
                write(names[line], x, corner.y(), colour, 1)
            if line:
                written.rules.append(QRectF(round(x - room - _RULED_GAP / 2), top, 1, bottom - top))
            for row, y in middles.items():
                if top <= y <= bottom:
                    label = self._elided(text(row), room) if line or axis.key else text(row)
                    write(label, x, y + metrics.capHeight() / 2, colour, 1)
        return written

    def _heading_room(self, text: Callable[[int], str], column: int, panel: Panel, pitch: float) -> float:
        """A heading may take what its neighbours leave."""
        beside = (self._width(text(at)) for at in (column - 1, column + 1) if 0 <= at < panel.shape[1])
        return max(pitch - 1, 2 * pitch - max(beside, default=0) - 5)

    def _is_headed(self, panel: Panel) -> bool:
        """Whether the rows' names head their labels, and so fill the corner."""
        rows, columns = panel.rows, panel.columns
        return rows is not None and any(one.name for one in (*rows.beside, *columns.beside))

    def _names(self, axis: Axis) -> list[str]:
        names = axis.name, *(one.name for one in axis.beside)
        return [self._elided(say(name, self._language), _WIDEST_LABEL) for name in names]

    def _corner(self, panel: Panel) -> list[str]:
        """What stands before each line of the columns' labels."""
        if not panel.rows:
            return self._names(panel.columns)
        return (
            [] if self._is_headed(panel) else [self._elided(panel.index_names(self._language), _WIDEST_LABEL)]
        )

    def _draw(self, painter: QPainter, written: _Written) -> None:
        for rule in written.rules:
            painter.fillRect(rule, QColor(self._theme.border))
        painter.setFont(self._font)
        for colour, texts in written.texts.items():
            if texts:
                painter.setPen(QColor(colour))
            for text, x, y in texts:
                painter.drawText(QPointF(x, y), text)

    def _boxes(self, written: _Written) -> list[Box]:
        rise = self._metrics.capHeight()
        return [
            (x, y - rise, x + self._width(text), y + rise / 3)
            for texts in written.texts.values()
            for text, x, y in texts
        ]

    def _row_widths(self, panel: Panel) -> list[float]:
        """Of the labels, and of each line beside them with the gap before it. Scrolling changes none."""
        axis, rows = panel.rows or Axis(), range(panel.shape[0])
        widths = [self._widest(axis.key, rows) if axis.key else self._number_width(axis, len(rows))]
        widths += [self._widest(one.text, rows) for one in axis.beside]
        if self._is_headed(panel):
            widths = list(map(max, widths, map(self._width, self._names(axis))))
        return [width + _RULED_GAP * bool(line) for line, width in enumerate(widths)]

    def _column_ticks(self, panel: Panel, cell_width: float, part: slice) -> range:
        """Wide cells each get a label, cut short if need be. Narrow ones take turns."""
        axis, seen = panel.columns, range(part.start, part.stop)
        texts = axis.key, *(one.text for one in axis.beside)
        widest = max((self._widest(text, seen) for text in texts if text), default=0)
        # A key cannot be counted from its neighbours, so it matters more than what stands beside it.
        keys_fit = panel.is_wordy and self._room_for_keys(axis, seen) <= cell_width - 4
        if keys_fit or cell_width >= (_NARROWEST_HEADED if axis.are_headings else _NARROWEST_ELIDED):
            widest = min(widest, cell_width - _SPACE)
        if not axis.key:
            widest = max(widest, self._number_width(axis, panel.shape[1]))
        return _ticks(part, (widest + _SPACE) / cell_width, axis.origin)

    def _room_for_keys(self, axis: Axis, seen: range) -> float:
        """The least room in which each could be written whole."""
        return _widest(self._width, lambda at: [label := axis.label(at), *shorter_paths(label)][-1], seen)

    def _number_width(self, axis: Axis, length: int) -> float:
        return self._width("0" * max(map(len, (str(length), axis.label(0), axis.label(length - 1)))))

    def _elided(self, text: str, room: float) -> str:
        text = _one_line(text)
        for form in (text, *shorter_paths(text)):
            if self._width(form) <= room:
                return form
        return self._metrics.elidedText(form, Qt.TextElideMode.ElideRight, room)


def _widest(width: Callable[[str], float], text: Callable[[int], str], indices: range) -> float:
    """Judged by a sample."""
    sample = [*indices[:: len(indices) // _MOST_MEASURED + 1], indices[-1]]
    return min(_WIDEST_LABEL, 1 + max(width(_one_line(text(index))) for index in sample))


def _one_line(text: str) -> str:
    """No more than could ever be shown."""
    return " ".join(text[:200].splitlines())


def _ticks(part: slice, closest: float, origin: int) -> range:
    """Indices whose numbers are round and at least `closest` apart."""
    closest = closest if closest <= 1 else closest * 1.6
    gap = next(unit * 10**power for power in count() for unit in (1, 2, 5) if unit * 10**power >= closest)
    return range(part.start + -(part.start + origin) % gap, part.stop, gap)
