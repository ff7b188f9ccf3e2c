"""Sugoroku's tab: the game and its answer beside the track and one of six views."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget
from shiboken6 import isValid

from visualizer.base.messages import Words, msg
from visualizer.export.request import Request
from visualizer.scene.playing import TABLE, Edit, Playing
from visualizer.scene.sugoroku.charts import CHART_TITLES
from visualizer.scene.sugoroku.race_show import RACE, ROUNDS, view_on_show
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.starts import fair_start
from visualizer.teaching.sugoroku.words import INTRODUCTION
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, button, column, holding, row
from visualizer.ui.sugoroku.answer_card import ChanceCard
from visualizer.ui.sugoroku.chart_view import ChartView
from visualizer.ui.sugoroku.charts_card import ChartsCard
from visualizer.ui.sugoroku.editing import game_in
from visualizer.ui.sugoroku.game_card import GameCard
from visualizer.ui.sugoroku.race_view import WAITING, RaceView
from visualizer.ui.sugoroku.simulation_view import SimulationView
from visualizer.ui.sugoroku.stage_view import StageView
from visualizer.ui.sugoroku.table_view import READABLE, TableView
from visualizer.ui.sugoroku.track import TrackCard
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import tr, words

VIEWS = {
    ROUNDS: msg("Who wins when"),
    RACE: msg("The race"),
    "loser": msg("Where the loser stands"),
    "starts": msg("Every start"),
    TABLE: msg("State table"),
    "simulate": msg("Simulate"),
}
_SIDE_WIDTHS = 330, 400
# Heights of the page. A tall one has room for the sliders and the step together.
_LOW, _ROOMY, _TALL = 560, 760, 900
_LOWEST_WITH_A_HEADING = {TABLE: 620, RACE: _LOW, "simulate": _LOW}


@guarded
class SugorokuPage(Page):
    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__(document, preferences, INTRODUCTION)
        self._fair_lane = Lane(self)
        self.game_card, self.answer = GameCard(document, self.make_fair), ChanceCard()
        self.track_card = TrackCard(document)
        self.charts = ChartsCard(document, preferences)
        self.table, self.race = TableView(self), RaceView(self)
        self.presenter = self.table.presenter
        self._other_step: int | None = (
            0  # The document has the race's step or the table's. This is the other.
        )
        self._racing: bool | None = None  # whether the race has the player
        self._stage_view: StageView | None = None
        self.simulation = SimulationView(document, preferences)
        self.view_buttons = {name: button(words(title)) for name, title in VIEWS.items()}
        self._switch = QButtonGroup(self)
        for index, view_button in enumerate(self.view_buttons.values()):
            view_button.setCheckable(True)
            view_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._switch.addButton(view_button, index)
        self._views = QStackedWidget()
        for view in (self.charts, self.race, self.table, self.simulation):
            self._views.addWidget(view)
        self._side_panes = {TABLE: self.table.presenter.side_panes, RACE: self.race.presenter.side_panes}
        self._cards = column(
            self.activity_card, self.game_card, self.answer, *self._side_panes.values(), spacing=GAP
        )
        for index in (2, 3, 4):
            self._cards.setStretch(index, 1)
        self._side = holding(self._cards)
        main = column(row(*self.view_buttons.values(), None), self.track_card, self._views, spacing=8)
        self.fill(row(self._side, holding(main), spacing=GAP))
        self._method = self.bar.add_choice(self.table.method)
        self._values = self.bar.add_choice(self.table.values)

        self._switch.idToggled.connect(self._switch_view)
        self._switch.idClicked.connect(self._take_the_focus)
        self.player.used.connect(self._leave_the_boxes)
        self.player.used.connect(self._open_steps)
        self.table.method.activated.connect(self._open_steps)
        self.race.loaded.connect(self._take_table)
        for chart in (self.charts.bars, self.charts.map, self.simulation.chart):
            chart.chart_changed.connect(self._show_stage)
        self.answer.chance_shown.connect(self._show_stage)
        self.table.loaded.connect(self._take_table)
        self.table.moved.connect(self._follow_table)
        self.simulation.watched.moved.connect(self._show_position)
        self.activity_card.changed.connect(self._arrange)
        self.activity_card.changed.connect(self.setFocus)
        document.edited.connect(self._follow_edit)
        document.replaced.connect(self._start_afresh)
        preferences.changed.connect(self._follow_preference)
        self.follow_playing()
        self.restyle()
        self.solve()

    @property
    def view(self) -> str:
        return view_on_show(self.document.playing)

    @property
    def playing(self) -> Playing:
        return replace(super().playing, view=self.view, simulation=self.simulation.chosen)

    def follow_playing(self) -> None:
        self.view_buttons[self.view].setChecked(True)
        racing = self.view in (ROUNDS, RACE)
        if self.view not in (TABLE, RACE) or racing != self._racing:
            self.player.pause()
        self._racing, self.presenter = racing, (self.race if racing else self.table).presenter
        # The one that lets go of the player does so first.
        for part in (self.table, self.race) if racing else (self.race, self.table):
            part.follow((part is self.race) == racing)
        if self.view in CHART_TITLES:
            self.charts.show_kind(self.view)
        self.ways_in.rename("play", msg("Watch the race") if racing else "")
        self._arrange()
        self._views.setCurrentWidget(
            {TABLE: self.table, RACE: self.race, "simulate": self.simulation}.get(self.view, self.charts)
        )
        self._show_position()
        self.commands_changed.emit()

    def solve(self) -> None:
        self._fair_lane.cancel()
        self.answer.solve(game_in(self.document), self.preferences.hide_answer)
        self.game_card.refresh()
        self.table.solve()
        self.race.solve(self.charts.earlier)
        self.charts.solve()
        self.simulation.forget()
        self._show_position()

    def open_at(self, *, end: bool) -> None:
        """The chart of rounds is how the race ends, so it is reached by playing the race."""
        self.document.play(view=RACE if self.view == ROUNDS else self.view)
        super().open_at(end=end)

    def take_over(self, old: Self) -> None:
        self.simulation.take_over(old.simulation)
        self._other_step = old._other_step
        self._outline(old.charts.earlier)
        super().take_over(old)

    def settle(self) -> None:
        self.game_card.settle()

    def restyle(self) -> None:
        self._arrange()
        self.charts.restyle()
        self.simulation.restyle()
        self.table.refresh()
        self.race.presenter.redraw()
        self._show_position()

    def handlers(self) -> Handlers:
        handlers = {**super().handlers(), "make_fair": self.make_fair}
        if self._table_on_show:
            scene_view = self.table.scene_view
            handlers |= {**scene_view.zoom_handlers(), "fit": scene_view.camera.fit}
        return handlers

    def player_handlers(self) -> Handlers:
        """On the full screen a chart stays on show, unless it has a race to play."""
        if not self.preferences.presenting or self.view in (ROUNDS, RACE, TABLE):
            return super().player_handlers()
        if self.view == "simulate":
            return {
                "play": self.simulation.run_button.click,
                "forward": self.simulation.watched.watch_button.click,
            }
        return {}

    def why_no_show(self) -> Words:
        if self.view == RACE and self.race.race is None:
            return WAITING
        return "" if self.view != TABLE or self.table.ready else self.table.excuse.text()

    def stage_companion(self, magnification: Callable[[], float]) -> QWidget:
        self._stage_view = StageView(self.document, magnification)
        self._show_stage()
        return self._stage_view

    def presents_a_scene(self) -> bool:
        return self.view in (TABLE, RACE)

    def clear_marks(self) -> bool:
        on_show = self.view in (ROUNDS, RACE) and not self.preferences.hide_answer
        outlined = on_show and self.charts.earlier is not None
        if outlined:
            self._outline(None)
        return outlined

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.charts.earlier:
            self._outline(None)
        else:
            super().keyPressEvent(event)

    def givens(self) -> Words:
        game = game_in(self.document)
        return f"N = {game.n}, A = {game.a}, B = {game.b}, P = {game.p}, Q = {game.q}"

    def readable_cell(self) -> int:
        return READABLE[self.table.arithmetic]

    def request(self) -> Request:
        request, earlier = super().request(), self.charts.earlier
        return replace(request, playing=replace(request.playing, edit=Edit(earlier))) if earlier else request

    def make_fair(self) -> None:
        self._fair_lane.run(partial(fair_start, game_in(self.document)), self._take_fair_start)

    def _arrange(self) -> None:
        """The step and the code take the room of the answer's details, and in a low window the sliders'."""
        stepping = self._table_on_show or self.view == RACE
        narrowest, widest = _SIDE_WIDTHS
        self._side.setFixedWidth(round(min(max(self.width() / 5, narrowest), widest)))
        height = self.height()
        low, roomy = height < _LOW, height >= _ROOMY
        self.heading.setVisible(height >= _LOWEST_WITH_A_HEADING.get(self.view, 0))
        # Laid out half-way, with one card grown and the next not yet shrunk, they would stretch the window.
        self._cards.setEnabled(False)
        self.game_card.arrange(
            compact=low or (stepping and height < _TALL),
            roomy=roomy and not stepping,
        )
        self.answer.arrange(brief=stepping, roomy=roomy, with_method=height >= _TALL)
        self.track_card.arrange(roomy=roomy)
        self.game_card.setVisible(self.activity is None or height >= _TALL)
        self.answer.setVisible(self.activity is None or roomy or not stepping)
        for view, panes in sorted(self._side_panes.items(), key=lambda one: one[0] == self.view):
            panes.setVisible(stepping and view == self.view)
        self.track_card.setVisible(self.view != RACE)
        self._cards.setEnabled(True)
        self._cards.invalidate()
        self._values.setVisible(self._table_on_show)
        self._method.setVisible(not self._racing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    @property
    def _table_on_show(self) -> bool:
        return self.view == TABLE and self.table.ready

    def _switch_view(self, index: int, checked: bool) -> None:
        # Like radio buttons: Tab stops at the chosen one, and the arrow keys choose another.
        self._switch.button(index).setFocusPolicy(
            Qt.FocusPolicy.TabFocus if checked else Qt.FocusPolicy.NoFocus
        )
        if checked:
            self._open(list(VIEWS)[index])

    def _open(self, view: str) -> None:
        """The race and the table each keep their place."""
        step = self.document.playing.step
        if (view == RACE) != (self.view == RACE):
            step, self._other_step = self._other_step, step
        self.document.play(view=view, step=step)

    def _take_the_focus(self, index: int) -> None:
        """After a click on a view the player's keys must work, wherever the focus was."""
        if not self._switch.button(index).hasFocus():
            self.setFocus()

    def _leave_the_boxes(self) -> None:
        """A box that kept the focus would take the player's keys for typing."""
        if any(one.box.hasFocus() for one in self.game_card.inputs.values()):
            self.setFocus()

    def _open_steps(self) -> None:
        if self.view == ROUNDS:
            self._other_step = 0
        self._open(RACE if self._racing else TABLE)

    def _follow_edit(self) -> None:
        before = self.document.before
        self.charts.earlier = before if isinstance(before, Game) and before != self.document.case else None
        self.solve()

    def _outline(self, earlier: Game | None) -> None:
        self.charts.earlier = earlier
        self.charts.solve()
        self.race.solve(earlier)

    def _start_afresh(self) -> None:
        self.player.pause()
        self.charts.clear()
        self.charts.earlier, self._other_step = None, 0
        self.race.follow(False)
        self.solve()
        self.follow_playing()

    def _follow_preference(self, name: str) -> None:
        if name == "hide_answer":
            self.charts.clear()
            self.table.refresh()
            self.solve()

    def _take_table(self) -> None:
        self.bar.refresh()
        if not (self._racing or self.table.ready):
            self.bar.position.setText(tr("No table to step through"))
        self._arrange()
        self.commands_changed.emit()

    def _follow_table(self) -> None:
        if self.view == TABLE:
            self._show_position()

    def _show_position(self) -> None:
        positions = {TABLE: self.table.position, "simulate": self.simulation.watched.position}
        self.track_card.show_position(positions.get(self.view))
        self._show_stage()

    def _show_stage(self) -> None:
        if self._stage_view is None or not isValid(self._stage_view):
            return
        charts: dict[str, ChartView] = {"starts": self.charts.map, "simulate": self.simulation.chart}
        chart = None if self.presents_a_scene() else charts.get(self.view, self.charts.bars)
        remark = self.simulation.summary if self.view == "simulate" else self._chance_in_words()
        self._stage_view.show_track(self.track_card.track.position, visible=self.view != RACE)
        self._stage_view.show_chart(chart, " · ".join(filter(None, map(words, (self.givens(), remark)))))

    def _chance_in_words(self) -> Words:
        if self.preferences.hide_answer:
            return ""
        return msg("The first player's chance is {chance}.", chance=self.answer.chance.figure.text())

    def _take_fair_start(self, square: int) -> None:
        game = game_in(self.document)
        if square != game.b:
            self.document.edit(replace(game, b=square))
        self.track_card.tell(msg("The fairest start for the second player is B = {b}.", b=square))
