"""One game with seeded dice, played out on the track and listed roll by roll."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QListView, QSpinBox, QWidget

from visualizer.solver.sugoroku.simulation import Roll, play
from visualizer.teaching.sugoroku.words import outcome, roll_in_brief, roll_in_full
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import button, column, label, row
from visualizer.ui.player.playback import Player
from visualizer.ui.sugoroku.editing import game_in
from visualizer.ui.sugoroku.track import Position
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr, words


class _Rolls(QAbstractListModel):
    """The rolls so far. A game can have thousands, so rows are made only when they are seen."""

    rolls: Sequence[Roll] = ()
    seen = 0

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex | None = None) -> int:
        return self.seen

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return words(roll_in_brief(self.rolls[index.row()]))

    def load(self, rolls: Sequence[Roll]) -> None:
        self.beginResetModel()
        self.rolls, self.seen = rolls, 0
        self.endResetModel()

    def reveal(self, count: int) -> None:
        if count > self.seen:
            self.beginInsertRows(QModelIndex(), self.seen, count - 1)
            self.seen = count
            self.endInsertRows()


@guarded
class WatchedGame(QWidget):
    moved = Signal()

    def __init__(self, document: Document, preferences: Preferences, seed: QSpinBox) -> None:
        super().__init__()
        self._document, self._seed = document, seed
        self._lane, self.player = Lane(self), Player(preferences, self)
        self._model = _Rolls(self)
        self.watch_button = button(tr("Watch a game"), self._watch, "primary")
        self.finish_button = button(tr("To the end"), self.player.to_end)
        self.result = label(wrap=True)
        self.log = QListView()
        self.log.setProperty("kind", "code")
        self.log.setAccessibleName(tr("Rolls"))
        self.log.setUniformItemSizes(True)
        self.log.setLayoutMode(QListView.LayoutMode.Batched)
        self.log.setModel(self._model)
        self.log.selectionModel().currentChanged.connect(self._go_to_roll)
        layout = column(row(self.watch_button, self.finish_button, None), self.result, self.log, None)
        layout.setStretch(2, 100)
        self.setLayout(layout)
        self.player.moved.connect(self._refresh)
        self.player.state_changed.connect(self._refresh)
        self.player.ticked.connect(self.moved)
        seed.valueChanged.connect(self.forget)
        self._refresh()

    @property
    def position(self) -> Position | None:
        game, step, ease = game_in(self._document), self.player.step, self.player.ease
        if not step:
            return None
        roll = self._model.rolls[step - 1]
        i, j = self._model.rolls[step - 2][2:] if step > 1 else (game.a, game.b)
        return Position((i + (roll.i - i) * ease, j + (roll.j - j) * ease), roll_in_full(game, roll, step))

    def forget(self) -> None:
        self._lane.cancel()
        if self._model.rolls:
            self._load(())

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()

    def _watch(self) -> None:
        if self._model.rolls and not self.player.finished:
            self.player.toggle()
            return
        if self._model.rolls:
            self._seed.stepUp()
        game = game_in(self._document)
        seed = self._seed.value()
        self._lane.run(lambda progress: play(game, seed), self._begin)

    def _begin(self, rolls: Sequence[Roll]) -> None:
        self._load(rolls)
        self.player.toggle()

    def _load(self, rolls: Sequence[Roll]) -> None:
        self.player.load(len(rolls), 0)
        self._model.load(rolls)
        self.player.pause()
        self._refresh()

    def _go_to_roll(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() + 1 != self.player.step:
            self.player.seek(index.row() + 1)

    def _refresh(self) -> None:
        player, rolls = self.player, self._model.rolls
        self._model.reveal(player.step)
        self.log.setVisible(bool(rolls))
        self.log.setCurrentIndex(self._model.index(player.step - 1))
        self.finish_button.setVisible(not player.finished)
        if not rolls:
            action, result = (
                tr("Watch a game"),
                tr("Watch it on the track. The same seed gives the same game."),
            )
        elif player.finished:
            action, result = tr("Watch another"), words(outcome(rolls[-1], len(rolls)))
        else:
            action = tr("Pause") if player.playing else tr("Go on")
            result = tr("Round {number:,}", number=max(1, (player.step + 1) // 2))
        self.watch_button.setText(action)
        self.result.setText(result)
        self.moved.emit()
