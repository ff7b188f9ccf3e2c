"""The slider through a show's steps, with its landmarks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QToolTip

from visualizer.base.messages import Message, msg
from visualizer.scene.landmarks import Landmark
from visualizer.scene.model import Role
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import Slider
from visualizer.ui.theme.appearance import look, tr, words

_HANDLE = 18
_CLOSEST = 5  # pixels for each mark. More marks than fit would only be a smear.


class _Style(NamedTuple):
    title: Message
    role: Role | None  # for its colour; None is muted
    outline: Sequence[tuple[float, float]]  # about its place on the groove


def _bar(half_width: float, half_height: float) -> list[tuple[float, float]]:
    return [(x * half_width, y * half_height) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


_STYLES = {
    Landmark.PASS: _Style(msg("A pass begins"), None, _bar(0.6, 6)),
    Landmark.END_OF_FILL: _Style(msg("The fill ends"), Role.PATH, _bar(1.5, 7)),
    Landmark.WARNING: _Style(msg("A warning"), Role.WRONG, [(0, -8), (7, 6), (-7, 6)]),
    Landmark.ERROR: _Style(msg("The error"), Role.WRONG, _bar(6, 6)),
}


@guarded
class Timeline(Slider):
    def __init__(self) -> None:
        super().__init__(tr("Timeline"))
        self.marks: dict[Landmark, Sequence[int]] = {}

    def mark(self, kind: Landmark, steps: Sequence[int]) -> None:
        """In place of the earlier marks of that kind."""
        if steps != self.marks.get(kind):
            self.marks[kind] = steps
            self.update()

    def x_of(self, step: int) -> float:
        return _HANDLE / 2 + (self.width() - _HANDLE) * step / max(1, self.maximum())

    def _drawn(self) -> Iterator[tuple[Landmark, int]]:
        for kind in Landmark:
            if len(steps := self.marks.get(kind, ())) * _CLOSEST <= self.width():
                yield from ((kind, step) for step in steps if step <= self.maximum())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for kind, step in self._drawn():
                style, x = _STYLES[kind], self.x_of(step)
                if abs(x - self.x_of(self.value())) > _HANDLE / 2:
                    painter.setBrush(look().colour(style.role) if style.role else QColor(look().theme.muted))
                    outline = QPolygonF([QPointF(*corner) for corner in style.outline])
                    painter.drawPolygon(outline.translated(x, self.height() / 2))

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        near = {kind: step for kind, step in self._drawn() if abs(self.x_of(step) - event.x()) <= _CLOSEST}
        told = (msg("Step {step:,}: {what}", step=at, what=_STYLES[kind].title) for kind, at in near.items())
        QToolTip.showText(event.globalPos(), "\n".join(map(words, told)), self)
        return True
