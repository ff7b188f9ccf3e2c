"""A page's tables, working and code with no controls. It follows the page, whose player it moves."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from visualizer.base.messages import msg
from visualizer.scene.held_back import held_back
from visualizer.scene.model import Scene
from visualizer.scene.motion import without_beats
from visualizer.solver.trace import Cell
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import column, holding, label, row, show_words
from visualizer.ui.player.animator import Animator
from visualizer.ui.player.framing import Framing
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.present.code_view import LargeCodeView
from visualizer.ui.present.heading import Heading
from visualizer.ui.present.key_line import KeyLine
from visualizer.ui.present.passage_card import PassageCard
from visualizer.ui.present.place import LecturePlace
from visualizer.ui.present.working import WorkingView
from visualizer.ui.tab.activity import Passage
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import look, words

# A clicker's two commands go by a lesson's pages or by stops, and otherwise by the player's of the same way.
_CLICKS = {"onward": "forward", "backward": "back"}
_WAYS = {"forward": 1, "back": -1}
_WORKING_SHARE = 0.22  # of the height. It is fixed, so that the table stays still from step to step.
_WORKING_SHARE_BESIDE_CODE = 0.38
_TABLE_TO_CODE = 58, 42
_WIDE = 1.5  # On a screen that is squarer, several tables need the whole width, so the code goes under them.


@guarded
class PresentationStage(QWidget):
    passed_end = Signal(int)  # A step was asked for after the last (1), or before the first (-1).
    refreshed = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page, self._player = page, page.player
        self.place: LecturePlace | None = None
        self.magnification = 1.0  # on the screen
        self.question: Scene | None = None  # the next step, while its value is held back
        self.edit_cell: Callable[[int, Cell], bool] = lambda panel, cell: False
        self.scene_view, self.working = SceneView(bare=True), WorkingView()
        self._framing = Framing(self._player, self.scene_view)
        self.excuse = label(kind="long-figure", wrap=True)
        self.excuse.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.code = LargeCodeView()
        self.code.hide()
        self._revealed: Scene | None = None
        self.heading, self.passage_card, self.key = Heading(), PassageCard(), KeyLine()
        self.scene_view.tree_card.view.dotted.connect(self.key.legend.show_dots)
        tables = column(row(self.scene_view, self.excuse), self.key, spacing=3)
        self._tables = holding(tables)
        tables.setStretch(0, 1)
        self._column, self.companion = tables, page.stage_companion(lambda: self.magnification)
        if self.companion:
            tables.insertWidget(0, self.companion)
        self._tables.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._arranged: object = None
        self._foot = 0
        self._places = layout = QGridLayout()
        layout.setSpacing(6)
        whole = column(self.heading, self.passage_card, layout)
        whole.setStretch(2, 1)
        whole.setSizeConstraint(whole.SizeConstraint.SetNoConstraint)
        self.setLayout(whole)
        self._whole = whole
        for part in (self.code, self.working):  # With no parent, showing one would open a window.
            part.setParent(self)
        self.setAutoFillBackground(True)
        for presenter in page.findChildren(Presenter):
            presenter.scene_shown.connect(self._follow)
        self.animator = Animator(self._player, self.scene_view, [self.working])
        self._player.state_changed.connect(self._follow)
        page.commands_changed.connect(self.refresh)
        page.preferences.changed.connect(self._follow)
        self.scene_view.cell_chosen.connect(self._ask)
        self.refresh()

    def run(self, command: str) -> None:
        """A clicker's or one of the player's, unless an activity has taken the player away."""
        if self.page.is_arriving:
            return
        clicked, command = command in _CLICKS, _CLICKS.get(command, command)
        if clicked and self.page.activity and self.passage:
            self.page.activity.turn(_WAYS[command])
            self._follow()
            return
        if self.place and command in _WAYS and not self.question and self._is_at_the_end(_WAYS[command]):
            self.passed_end.emit(_WAYS[command])
            return
        if self.page.why_no_show() or (handler := self.page.handlers().get(command)) is None:
            return
        asked, self.question, show = self.question, None, self._presenter.show
        holds = self.page.preferences.hold_back and self.page.presents_a_scene()
        if by_stops := clicked and self.goes_by_stops:
            player = self._player
            handler = player.play_to_next_stop if command == "forward" else player.to_previous_stop
        if command == "forward" and not asked and show and holds and not (by_stops and self._player.playing):
            self._player.pause()
            self.question = held_back(show, self._player.step + 1)
        if not self.question and not (asked and command == "back"):
            handler()
        self.refresh()

    @property
    def can_step(self) -> bool:
        return not self.page.why_no_show() and "forward" in self.page.handlers()

    @property
    def goes_by_stops(self) -> bool:
        return self._player.has_stops and self.has_steps

    @property
    def has_steps(self) -> bool:
        """A chart or a simulation has none."""
        return not self.page.why_no_show() and "last" in self.page.handlers()

    @property
    def passage(self) -> Passage | None:
        return self.page.activity.passage() if self.page.activity else None

    def keep_clear(self, foot: int) -> None:
        """Leave this much free at the bottom. The working gives it up, so that the tables stay still."""
        self._foot = foot
        self._arrange(self._scene)

    def toggle_code(self) -> None:
        self.code.setVisible(self.code.isHidden())
        self._refresh_soon()

    def refresh(self) -> None:
        self.heading.follow(self.page, self.place, with_steps=self.has_steps)
        self.passage_card.show_passage(self.passage)
        self._show_scene()
        self.refreshed.emit()

    def _show_scene(self) -> None:
        excuse, scene = self.page.why_no_show(), self._scene
        show_words(self.excuse, excuse)
        alone = not self.page.presents_a_scene()
        for part in (self.scene_view, self.key, self.working):
            part.setVisible(not (excuse or alone))
        if self.companion:
            self._column.setStretch(0, alone)
            self._column.setStretch(1, not alone)
        self._arrange(scene)
        self._show_code()
        if excuse or alone or scene is None:
            return
        self.scene_view.show_scene(scene)
        context = (words(self.page.givens()), *self.scene_view.captions_left_out)
        keyed = self._presenter.scene_view.scene  # A question has no legend of its own.
        self.key.show_key(" · ".join(filter(None, context)), keyed, self._tables.width())
        activity, stepping = self.page.activity, "forward" in self.page.handlers()
        remark = self.page.caveat()
        if activity and not stepping:
            remark = msg("{activity} is open. Press Esc to go on with it.", activity=activity.title)
        show = self._presenter.show
        ended = stepping and show is not None and self._player.step in (show.fill_steps, show.steps)
        ended &= not self._player.has_more_to_come
        opening = stepping and self._player.step == 0 and not self.question and not activity
        problem = self.page.problem_statement() if opening else ""
        given = self.question.explanation.given if self.question else ""
        self.working.explain(
            scene, remark, problem, given, with_answer=ended and not self.page.preferences.hide_answer
        )
        motion = None if self.question else self._presenter.animator.motion
        self.animator.play(without_beats(scene, look().language), motion)
        self._framing.frame(self.page.readable_cell(), self._step_cell)
        self._reveal(scene)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh_soon()

    @property
    def _presenter(self) -> Presenter:
        return self.page.presenter

    @property
    def _scene(self) -> Scene | None:
        return self.question or self._presenter.scene_view.scene

    def _is_at_the_end(self, way: int) -> bool:
        if not self.has_steps:
            return True
        return self._player.finished if way > 0 else self._player.step == 0

    def _arrange(self, scene: Scene | None) -> None:
        coded, places = not self.code.isHidden(), self._places
        several = scene is not None and len(scene.panels) + bool(scene.tree) > 1
        under = coded and several and self.width() < _WIDE * self.height()
        if (wanted := (coded, under, self.size(), self._foot)) == self._arranged:
            return
        self._arranged = wanted
        for part in (self._tables, self.working, self.code):
            places.removeWidget(part)
        places.addWidget(self._tables, 0, 0, 1, 1 if coded and not under else 2)
        places.addWidget(self.code, *((1, 0) if under else (0, 1)))
        places.addWidget(self.working, *((1, 1, 1, 1) if under else (1, 0, 1, 2)))
        for index, share in enumerate(_TABLE_TO_CODE):
            places.setColumnStretch(index, share)
        places.setRowStretch(0, 1)
        self._whole.setContentsMargins(10, 6, 10, 2 + self._foot)
        share_under = _WORKING_SHARE_BESIDE_CODE if under else _WORKING_SHARE
        self.working.setFixedHeight(max(0, round(self.height() * share_under) - self._foot))
        self._whole.activate()
        self._refresh_soon()

    def _refresh_soon(self) -> None:
        QTimer.singleShot(0, self, self.refresh)  # Once the tables have their sizes.

    def _follow(self) -> None:
        self.question = None
        self.refresh()

    def _ask(self, panel: int, cell: Cell) -> None:
        """Asking tells a cell's value, so not while values are held back."""
        if self.edit_cell(panel, cell):
            return
        if not self.page.preferences.hold_back and "forward" in self.page.handlers():
            self._presenter.ask(panel, cell)

    def _reveal(self, scene: Scene) -> None:
        """As much of what a new step reads or writes as fits beside its own cell."""
        if scene is self._revealed or scene.focus is None or not scene.panels:
            return
        self._revealed, view = scene, self.scene_view.main_view
        cells = [mark.cell for panel in scene.panels if panel.shape == view.shape for mark in panel.marks]
        for cell in (min(cells, default=scene.focus), max(cells, default=scene.focus), scene.focus):
            view.reveal(cell)

    def _step_cell(self) -> Cell:
        scene, show, asked = self._scene, self._presenter.show, self._presenter.asked
        if scene and asked and asked[0] == scene.main_place:
            return asked[1]
        if scene and scene.focus:
            return scene.focus
        return (show.scene(min(self._player.step + 1, show.steps)).focus if show else None) or (0, 0)

    def _show_code(self) -> None:
        if self.code.isHidden():
            return
        source, lines, language = self.page.code_on_show()
        self.code.show_code(source, () if self.question else lines, language)
