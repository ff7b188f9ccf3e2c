"""Plays the game with seeded dice: once to watch, or many times to estimate the answer."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QSpinBox, QWidget

from visualizer.base.messages import Words, counted, msg
from visualizer.base.progress import Progress
from visualizer.scene.playing import Simulation
from visualizer.scene.sugoroku.charts import games_won, simulation_chart
from visualizer.solver.sugoroku.answer import rounds
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.simulation import CONFIDENCE, LARGEST_SEED, MOST_GAMES, Estimate, simulate
from visualizer.teaching.sugoroku.words import percentage
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, Card, Chooser, button, column, label, row
from visualizer.ui.sugoroku.chart_view import ChartView
from visualizer.ui.sugoroku.editing import game_in
from visualizer.ui.sugoroku.watched_game import WatchedGame
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr, words

_FRAME_MS, _ESTIMATES_A_FRAME = 40, 4
_WATCH_WIDTH = 270
_HINT = msg("Press Run to play them all. The estimate closes in on the exact chance.")
_SIZES = (100, 1_000, 10_000, 100_000, MOST_GAMES)


class SimulationView(QWidget):
    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__()
        self._document, self._preferences, self._lane = document, preferences, Lane(self)
        self.estimates: list[Estimate] = []
        self._shown = self._planned = self._run_seed = 0
        self._exact: float | None = None
        # A million games can take a moment only, so the chart is let out at a pace that can be watched.
        self._pace = QTimer(self, interval=_FRAME_MS)
        self._pace.timeout.connect(self._show_more)
        self.seed = for_numbers(QSpinBox(minimum=0, maximum=LARGEST_SEED))
        self.seed.setWrapping(True)
        self.seed.setAccessibleName(tr("Seed"))
        self.watched = WatchedGame(document, preferences, self.seed)
        self.games = Chooser(tr("Number of games"))
        self._show_choices()
        self.games.activated.connect(self._forget_estimates)
        self.games.activated.connect(self._keep_choices)
        self.seed.valueChanged.connect(self._keep_choices)
        self.run_button = button(tr("Run"), self._run_or_stop, "primary")
        self.chart, self.result = ChartView(), label(kind="muted", wrap=True)
        header = row(label(tr("One game"), "title", wrap=True), label(tr("Seed"), "muted"), self.seed)
        header.setStretch(0, 1)
        self._one = Card()
        self._one.fill(column(header, self.watched), vertical=8)
        many = Card()
        header = row(label(tr("Many games"), "title", wrap=True), self.games, self.run_button)
        header.setStretch(0, 1)
        many.fill(column(header, self.chart, self.result, spacing=2), vertical=8)
        self.setLayout(row(self._one, many, spacing=GAP))

    @property
    def running(self) -> bool:
        return self._pace.isActive()

    @property
    def chosen(self) -> Simulation:
        """The run on the chart, as far as it has got, or else the one that Run would make."""
        if self._shown:
            return Simulation(self._planned, self._run_seed, self._shown)
        return Simulation(self._planned, self.seed.value())

    @property
    def summary(self) -> Words:
        return self._summary(self.estimates[self._shown - 1]) if self._shown else ""

    def forget(self) -> None:
        self._show_choices()
        self.watched.forget()
        self._forget_estimates()

    def take_over(self, old: "SimulationView") -> None:
        self._planned = old._planned
        self.estimates, self._shown = old.estimates[: old._shown], old._shown
        self._run_seed, self._exact = old._run_seed, old._exact
        self._refresh()

    def restyle(self) -> None:
        self._one.setFixedWidth(_WATCH_WIDTH)
        self.chart.redraw()

    def _show_choices(self) -> None:
        saved = self._document.snapshot()
        sizes = sorted({*_SIZES, saved.games})
        self.games.offer((size, counted("{count:,} game", "{count:,} games", size)) for size in sizes)
        self.games.choose(saved.games)
        with QSignalBlocker(self.seed):
            self.seed.setValue(saved.seed)

    def _keep_choices(self) -> None:
        self._document.play(simulation=Simulation(self.games.value, self.seed.value()))

    def _forget_estimates(self) -> None:
        self._lane.cancel()
        self._pace.stop()
        if self._shown:
            self.chart.clear()
        self.estimates, self._shown, self._planned, self._exact = [], 0, self.games.value, None
        self._refresh()

    def _run_or_stop(self) -> None:
        if self.running:
            self._lane.cancel()
            self._pace.stop()
        else:
            self.estimates, self._shown, self._run_seed = [], 0, self.seed.value()
            self._lane.stream(
                partial(_work, game_in(self._document), self._planned, self._run_seed), self._take
            )
            self._pace.start()
        self._refresh()

    def _take(self, found: Estimate | float) -> None:
        if isinstance(found, Estimate):
            self.estimates.append(found)
        elif not self._preferences.hide_answer:
            self._exact = found

    def _show_more(self) -> None:
        before, arrived = self._shown, len(self.estimates)
        self._shown = min(before + _ESTIMATES_A_FRAME, arrived) if self._preferences.motion else arrived
        if self._shown == arrived and not self._lane.busy:
            self._pace.stop()
        if self._shown > before or not self.running:
            self._refresh()

    def _refresh(self) -> None:
        shown, planned, exact = self.estimates[: self._shown], self._planned, self._exact
        self.run_button.setText(tr("Stop") if self.running else tr("Run"))
        self.result.setText(words(self.summary or _HINT))
        self.chart.show_chart(lambda progress: simulation_chart(shown, planned, exact))

    def _summary(self, estimate: Estimate) -> Words:
        low, high = estimate.band
        return (
            games_won(estimate, self._run_seed),
            msg(
                "The {level} band runs from {low} to {high}.",
                level=f"{CONFIDENCE:.0%}",
                low=percentage(low),
                high=percentage(high),
            ),
        )


def _work(game: Game, games: int, seed: int, progress: Progress) -> Iterator[Estimate | float]:
    """The exact chance, then the estimates."""
    yield rounds(game, lambda fraction: progress(0)).probability
    yield from simulate(game, games, seed, progress)
