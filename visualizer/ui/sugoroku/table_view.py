"""The state table on a scene view, driven by the page's player."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.scene.model import Role, Scene
from visualizer.scene.playing import Playing
from visualizer.scene.sugoroku.show import StateShow, arithmetic_of, state_show
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.states import GameState, table_fault
from visualizer.teaching.sugoroku.listings import listing
from visualizer.teaching.sugoroku.words import METHOD_TITLES, standing
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane, debounce
from visualizer.ui.parts.widgets import Card, Chooser, column, label, show_words
from visualizer.ui.player.framing import Framing
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.sugoroku.editing import game_in
from visualizer.ui.sugoroku.track import Position
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import tr, words

_GRACE_MS = 150
_ARITHMETICS = {"decimal": msg("Decimals"), "residue": msg("Residues"), "fraction": msg("Fractions")}
READABLE = {"decimal": 40, "residue": 62, "fraction": 56}  # the size of a cell


@guarded
class TableView(QWidget):
    moved = Signal()  # `position` changed.
    loaded = Signal()  # The table came or went.

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._document, player = page, page.document, page.player
        self._player = player
        self.lane, self.scene_view = Lane(self), SceneView()
        self.presenter = Presenter(player, self.scene_view, self)
        self.presenter.side_panes.add(self.presenter.code_pane, tr("Code"), low=True)
        self.presenter.code_pane.taken.connect(page.code_taken)
        self.presenter.scene_shown.connect(self._follow)
        player.state_changed.connect(self._frame)
        player.moved.connect(self._reveal_step)
        self.table: StateShow | None = None  # None while it is being worked out, or past the limit
        self.position: Position | None = None
        self._has_player = False  # Otherwise the race has it.
        self.ready = False  # whether the scene view is on show
        self._framing = Framing(player, self.scene_view)
        self.method = Chooser(tr("Method"), METHOD_TITLES.items())
        self.method.activated.connect(self._change_method)
        self.values = Chooser(tr("Values"), _ARITHMETICS.items())
        self.values.activated.connect(self._change_values)
        self.note, self.excuse = label(kind="error", wrap=True), label(kind="muted", wrap=True)
        self.excuse.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._excuse_card = Card(column(self.excuse))
        layout = column(self.note, self.scene_view, self._excuse_card)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._withdraw)
        self._withdraw()

    @property
    def arithmetic(self) -> str:
        return arithmetic_of(game_in(self._document), self._document.playing)

    def solve(self) -> None:
        game, playing = game_in(self._document), self._page.playing
        self.method.choose(playing.method)
        self.values.choose(playing.arithmetic)
        self.table = None
        fault = table_fault(game)
        lesser = None if fault else table_fault(game, playing.arithmetic)
        show_words(self.note, (lesser, msg("These are decimals.")) if lesser else "")
        if fault:
            self.lane.cancel()
            self._withdraw((fault, msg("The answer and the other views still work.")))
            self.follow(self._has_player)
            return
        if not self._grace.isActive():
            self._grace.start()
        may_wait = self.scene_view.scene is not None and not self.isVisible()
        self.lane.run(partial(_work_out, game, playing, may_wait), self._present)

    def follow(self, has_player: bool) -> None:
        """Takes the player, or lets it go."""
        self._has_player = has_player
        if not has_player:
            self.presenter.show = None
        elif self.table:
            self._page.load_steps(self.table.steps)
            self.refresh()
        elif not self.ready:
            self._player.pause()
            self._player.load(0, 0)
            self.loaded.emit()

    def refresh(self) -> None:
        if self.table and self._has_player:
            self.table.hide_answer = self._page.playing.hide_answer
            self.presenter.present(self.table)
        elif self.ready and not self.table:
            self._withdraw()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._frame)  # Once the grids have their sizes.

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._frame)

    def _present(self, table: StateShow) -> None:
        self._grace.stop()
        self.table, self.ready = table, True
        if self.scene_view.scene and self.scene_view.scene.panels[0].shape[0] != table.game.n:
            self._framing.start_afresh()
        self.presenter.code_pane.offer([listing(table.game, table.method)])
        self._excuse_card.hide()
        self.scene_view.show()
        self.follow(self._has_player)
        self.loaded.emit()
        QTimer.singleShot(0, self, self._frame)

    def _withdraw(self, excuse: Words = "") -> None:
        self._grace.stop()
        self.ready, self.position, self.presenter.show = False, None, None
        self.excuse.setText(words(excuse or msg("The table is not worked out yet.")))
        self.scene_view.hide()
        self._excuse_card.show()
        self.loaded.emit()
        self.moved.emit()

    def _follow(self, scene: Scene) -> None:
        if self.table is None:
            return
        current = (
            GameState.of((turn, *mark.cell))
            for turn, panel in enumerate(scene.panels)
            for mark in panel.marks
            if mark.role is Role.CURRENT
        )
        state = next(current, self.table.state_at(0))
        over = self.table.game.n in (state.i, state.j)
        self.position = Position(
            (state.i, state.j), standing(self.table.game, state), None if over else state.turn
        )
        self._frame()
        self.moved.emit()

    def _frame(self) -> None:
        if self.table is not None and self._has_player:
            i, j, _ = self.table.state_at(self._player.step)
            if self._framing.frame(READABLE[self.arithmetic], lambda: (i - 1, j - 1)):
                self._reveal_step()

    def _reveal_step(self) -> None:
        """As much of the roll's reach as fits beside the state that it starts from."""
        if self.table and self._has_player and self._player.step:
            step, view = self.table.trace.step(self._player.step), self.scene_view.cards[1].view
            for slot in ((*step.reads, *step.writes)[-1], step.focus):
                self.scene_view.camera.reveal(view.viewport, slot[1:])

    def _change_method(self) -> None:
        playing = self._document.playing
        if self.method.value != playing.method:
            self._player.pause()
            self._document.play(method=self.method.value, step=playing.step and 0)

    def _change_values(self) -> None:
        self._framing.take_charge()
        self._document.play(arithmetic=self.values.value)


def _work_out(game: Game, playing: Playing, may_wait: bool, progress: Progress) -> StateShow:
    """A table that is out of sight is still needed: the player counts its steps, and Play opens it."""
    if may_wait:
        debounce(progress)
    return state_show(game, playing, progress)
