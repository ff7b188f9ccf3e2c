"""Keeps a scene view and its panes showing the player's step, or the cell that the user asked about."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import Words, msg
from visualizer.scene.model import Askable, Scene
from visualizer.scene.motion import Motion, motion_of, without_beats
from visualizer.solver.trace import Cell
from visualizer.ui.parts.jobs import right_of_way
from visualizer.ui.player.animator import Animator
from visualizer.ui.player.code_pane import CodePane
from visualizer.ui.player.explanation_view import StepPane
from visualizer.ui.player.playback import Player
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.player.side_panes import SidePanes
from visualizer.ui.theme.appearance import look, tr

_READING, _GLANCE = (
    0.7,
    0.05,
)  # seconds at the end of a step: usually, and in one long movement such as a walk
_FIRST_HINT = msg("Press Play, or step with the . and , keys.")
_HINT = msg("Click any table cell to ask why it holds its value.")


def _invitation(scene: Scene) -> Words:
    if scene.tree:
        return scene.tree.hint
    return "" if all(panel.is_only_words or panel.diagram for panel in scene.panels) else _HINT


class Presenter(QObject):
    scene_shown = Signal(object)

    def __init__(self, player: Player, scene_view: SceneView, parent: QObject) -> None:
        super().__init__(parent)
        self.player, self.scene_view = player, scene_view
        self.show: Askable | None = None
        self.step_pane, self.code_pane, self.side_panes = StepPane(), CodePane(), SidePanes()
        self.side_panes.add(self.step_pane, tr("Step"))
        self.code_pane.setParent(self.side_panes)  # Not every page adds it.
        self.code_pane.hide()
        # What a click on a cell does. A mode may put its own in place of `ask`.
        self.on_cell: Callable[[int, Cell], None] = self.ask
        self._asked: tuple[int, Cell] | None = None
        player.moved.connect(self.stop_asking)
        self.animator = Animator(player, scene_view, (self.step_pane.first, self.step_pane.second))
        scene_view.cell_chosen.connect(self._cell_chosen)
        self.step_pane.jump_button.clicked.connect(self._jump)
        self.step_pane.back_button.clicked.connect(self.stop_asking)

    @property
    def asked(self) -> tuple[int, Cell] | None:
        """The panel and the cell that the user is asking about."""
        return self._asked

    @right_of_way()  # A new result arrives while its counts are still being worked out.
    def present(self, show: Askable) -> None:
        self.show = show
        if self._asked and self.scene_view.scene:
            before, now = self.scene_view.scene.panels, show.scene(self.player.step).panels
            if len(before) != len(now) or (now and before[0].shape != now[0].shape):
                self._asked = None
        self.refresh()

    def hold(self, scene: Scene) -> None:
        """Show one scene and nothing else, until the next `present`."""
        self.show, self._asked = None, None
        self.display(scene)

    def redraw(self) -> None:
        if self.show:
            self.refresh()
        elif self.scene_view.scene:
            self.display(self.scene_view.scene)

    def refresh(self) -> None:
        if self.show is None:
            return
        step = self.player.step
        if self._asked:
            self.display(self.show.asked(step, *self._asked))
        else:
            scene = self.show.scene(step)
            hint = _FIRST_HINT if step == 0 < self.player.steps else _invitation(scene)
            self.display(scene, hint, self._motion(self.show, scene))

    def display(self, scene: Scene, hint: Words = "", motion: Motion | None = None) -> None:
        self.scene_view.show_scene(scene)
        self.step_pane.show_scene(
            scene, hint, asking=bool(self._asked), can_jump=self._asked_step() is not None
        )
        self.animator.play(without_beats(scene, look().language), motion)
        self.code_pane.mark(scene.kind)
        self.scene_shown.emit(scene)

    def ask(self, panel: int, cell: Cell) -> None:
        if self.show:
            self.player.pause()
            self._asked = None if self._asked == (panel, cell) else (panel, cell)
            self.refresh()
            self.side_panes.bring_forward(self.step_pane)

    def stop_asking(self) -> None:
        self._asked = None
        self.refresh()

    def _cell_chosen(self, panel: int, cell: Cell) -> None:
        self.on_cell(panel, cell)

    def _asked_step(self) -> int | None:
        return self.show.step_of(*self._asked) if self.show and self._asked else None

    def _jump(self) -> None:
        if (step := self._asked_step()) is not None:
            self.player.seek(step)
            self.stop_asking()

    def _motion(self, show: Askable, scene: Scene) -> Motion | None:
        """That of the step which the player is in the middle of."""
        player, language = self.player, look().language
        if not player.moving or not 0 < player.step + player.rewinding <= show.steps:
            return None
        if player.rewinding:
            motion = motion_of(scene, show.scene(player.step + 1), language)
        elif player.hurried:
            motion = without_beats(scene, language)
        else:
            motion = motion_of(show.scene(player.step - 1), scene, language)
        player.pace(motion.seconds, _GLANCE if scene.seconds and not scene.explanation.formula else _READING)
        return motion
