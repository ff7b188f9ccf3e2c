"""Under the tables: what their cells mean, and the legend. They share a line where they fit."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from visualizer.base.messages import Words
from visualizer.render.legend import LegendKey, LegendLayout
from visualizer.scene.model import Scene
from visualizer.ui.parts.widgets import GAP, label, row, show_words
from visualizer.ui.player.legend_view import LegendView
from visualizer.ui.theme.appearance import look

_AIR = 4  # above and below the legend, together


class KeyLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.context, self.legend = label(wrap=True), LegendView(centred=True)
        self._line = row(self.context, self.legend, spacing=0)
        self.setLayout(self._line)
        self._room, self._stacked, self._legend_height = 0, False, 0

    def show_key(self, context: str, scene: Scene | None, room: int) -> None:
        """Within one width it never gives room back, so that the tables stay still."""
        if room != self._room:
            self._room, self._stacked, self._legend_height = room, False, 0
        entries = _legend_of(scene) if scene else []
        if entries != self.legend.entries:
            self.legend.show_entries(entries)
        show_words(self.context, context)
        legend = LegendLayout(entries, look(), room)
        width = min(room, round(legend.widest_line) + GAP)
        self._stacked |= self.context.fontMetrics().horizontalAdvance(context) + 2 * GAP + width > room
        self._legend_height = max(self._legend_height, round(legend.height) + _AIR)
        beside = bool(context and entries) and not self._stacked
        direction, align = QBoxLayout.Direction, Qt.AlignmentFlag
        self._line.setDirection(direction.TopToBottom if self._stacked else direction.LeftToRight)
        self._line.setStretch(0, beside)
        self.context.setAlignment(align.AlignVCenter | (align.AlignLeft if beside else align.AlignHCenter))
        self.legend.setFixedSize(width if beside else room, self._legend_height)
        self.legend.setVisible(bool(entries))


def _legend_of(scene: Scene) -> Sequence[tuple[LegendKey, Words]]:
    return [*(scene.legend if scene.panels else ()), *(scene.tree.legend() if scene.tree else ())]
