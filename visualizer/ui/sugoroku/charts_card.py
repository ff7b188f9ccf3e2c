"""The three charts of a game. A wide window shows the map of starts beside the rounds."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox

from visualizer.base.messages import msg
from visualizer.base.progress import Progress
from visualizer.scene.chart import Chart, Spot
from visualizer.scene.sugoroku.charts import sugoroku_chart
from visualizer.solver.sugoroku.game import Game, faults
from visualizer.solver.sugoroku.states import LONGEST_TABLE_TRACK
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, Card, column, label, row
from visualizer.ui.sugoroku.chart_view import ChartView
from visualizer.ui.sugoroku.editing import game_in
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr, words

_WIDE = 1040
_HINTS = {
    "rounds": msg("In a round, each player rolls once. Press Play to watch the race fill these bars."),
    "loser": msg(
        "Every game ends in just one of these ways, so the first player's bars add up to the answer."
    ),
    "starts": msg("Click the map to play from those two squares."),
}
_OUTLINED = msg("The dashed outline is the game before your change. Esc takes it away.")
_HIDDEN = msg("The answer is hidden, so the chart is yours to sketch.")


@guarded
class ChartsCard(Card):
    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__()
        self._document, self._preferences = document, preferences
        self._kind = "rounds"
        self.earlier: Game | None = None  # the game before an edit, which the rounds keep as an outline
        self.bars, self.map = ChartView(), ChartView()
        self.map.setCursor(Qt.CursorShape.PointingHandCursor)
        self.map.spot_chosen.connect(self._take_starts)
        self.cumulative = QCheckBox(tr("Cumulative"))
        self.cumulative.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.cumulative.setChecked(document.playing.cumulative)
        self.cumulative.toggled.connect(self._accumulate)
        self.hint = label(kind="muted", wrap=True)
        footer = row(self.cumulative, self.hint, spacing=2 * GAP)
        footer.setStretch(1, 1)
        self.fill(column(row(self.bars, self.map, spacing=GAP), footer, spacing=2), vertical=8)

    def show_kind(self, kind: str) -> None:
        if kind != self._kind:
            self._kind = kind
            self.clear()
        self.solve()

    def clear(self) -> None:
        self.bars.clear()
        self.map.clear()

    def solve(self) -> None:
        self.cumulative.setChecked(self._document.playing.cumulative)
        self._arrange()
        game, hidden = game_in(self._document), self._preferences.hide_answer
        if self._kind != "starts":
            cumulative = self._document.playing.cumulative
            self.bars.show_chart(partial(_chart, game, self._kind, cumulative, hidden, self.earlier))
        self.map.show_chart(partial(_chart, game, "starts", False, hidden, None))

    def restyle(self) -> None:
        self._arrange()
        self.bars.redraw()
        self.map.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        kind, mapped = self._kind, game_in(self._document).n <= LONGEST_TABLE_TRACK
        paired = kind == "rounds" and mapped and self.width() >= _WIDE
        self.bars.setVisible(kind != "starts")
        self.map.setVisible(kind == "starts" or paired)
        self.cumulative.setVisible(kind == "rounds")
        hint = _HIDDEN if self._preferences.hide_answer else _HINTS[kind]
        if kind == "rounds" and self.earlier and not self._preferences.hide_answer:
            hint = _OUTLINED
        self.hint.setText(words((hint, _HINTS["starts"] if paired else "")))
        self.hint.setVisible(kind != "starts" or mapped)

    def _accumulate(self, wanted: bool) -> None:
        self._document.play(cumulative=wanted)

    def _take_starts(self, spot: Spot) -> None:
        game, a, b = game_in(self._document), round(spot.y), round(spot.x)
        if not faults(game.n, a, b, game.p, game.q):  # The map may still be of a longer track.
            self._document.edit(replace(game, a=a, b=b))


def _chart(
    game: Game, kind: str, cumulative: bool, hidden: bool, earlier: Game | None, progress: Progress
) -> Chart:
    return sugoroku_chart(
        game, kind, cumulative=cumulative, hide_answer=hidden, earlier=earlier, progress=progress
    )
