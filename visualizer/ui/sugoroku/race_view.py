"""The race on a scene view, driven by the page's player."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import msg
from visualizer.base.progress import Progress
from visualizer.scene.model import Scene
from visualizer.scene.sugoroku.race_show import RACE, RaceShow
from visualizer.solver.sugoroku.game import Game
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.ui.parts.jobs import Lane, debounce
from visualizer.ui.parts.widgets import column
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.sugoroku.editing import game_in
from visualizer.ui.tab.page import Page

WAITING = msg("The race is not worked out yet.")
_LONGEST_QUICK_TRACK = 200


class RaceView(QWidget):
    loaded = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self.lane, self.scene_view = page, Lane(self), SceneView(bare=True)
        self.presenter = Presenter(page.player, self.scene_view, self)
        self.race: RaceShow | None = None  # of the latest game that has been worked out
        self._wanted: tuple[Game, bool, Game | None] | None = None
        self._has_player = False
        self.setLayout(column(self.scene_view))

    def solve(self, earlier: Game | None) -> None:
        """`earlier` is a game to keep as an outline. Nothing is worked out until the race has the player."""
        wanted = game_in(self._page.document), self._page.preferences.hide_answer, earlier
        if not self._has_player or (self._wanted and self._wanted[1] != wanted[1]):
            self._withdraw()
        self._wanted = wanted
        if self._has_player:
            self.lane.run(partial(_work_out, *wanted), self._take)
        else:
            self.lane.cancel()

    def follow(self, has_player: bool) -> None:
        """Takes the player, or lets it go. Under the finished chart, it waits at the start."""
        self._has_player, page = has_player, self._page
        if not has_player:
            self.lane.cancel()
            self._withdraw()
        elif self.race:
            playing = page.document.playing
            page.player.load(self.race.steps, playing.step if playing.view == RACE else 0)
            page.bar.refresh()
            self.scene_view.show()
            self.presenter.present(self.race)
        elif self._wanted and not self.lane.busy:
            page.player.load(0, 0)
            page.bar.refresh()
            self.lane.run(partial(_work_out, *self._wanted), self._take)

    def _withdraw(self) -> None:
        if self.race:
            self.race = None
            self.presenter.hold(Scene([], Explanation(WAITING), Headline("")))
        self.scene_view.hide()

    def _take(self, race: RaceShow) -> None:
        self.race = race
        self.follow(True)
        self.loaded.emit()


def _work_out(game: Game, hidden: bool, earlier: Game | None, progress: Progress) -> RaceShow:
    if game.n > _LONGEST_QUICK_TRACK:
        debounce(progress)
    return RaceShow(game, hidden, earlier, progress)
