"""Until the user zooms: close enough to read a step, or whole when there is none to read."""

from collections.abc import Callable

from visualizer.render.viewport import fitted_size
from visualizer.solver.trace import Cell
from visualizer.ui.player.playback import Player
from visualizer.ui.player.scene_view import SceneView

_FASTEST_FOLLOWED = 20  # steps a second
_LEGIBLE = 0.75  # of the readable size: small, but worth it to see the whole table
_THINNEST = 0.25  # of the pane: a whole table that fills less is a strip that tells nothing


class Framing:
    def __init__(self, player: Player, scene_view: SceneView) -> None:
        self._player, self._scene_view, self._camera = player, scene_view, scene_view.camera
        self._framed: float | None = None  # the camera's size, as `frame` left it
        self._user_zoomed = False
        self._camera.changed.connect(self._notice_zoom)

    def take_charge(self) -> None:
        """Again, even if the user has zoomed."""
        self._framed, self._user_zoomed = self._camera.size, False

    def start_afresh(self) -> None:
        self._framed, self._user_zoomed = None, False
        self._camera.fit()

    def frame(self, readable: int, step_cell: Callable[[], Cell]) -> bool:
        """`readable` is the size of a readable cell. Returns whether it zoomed in on the step."""
        scene = self._scene_view.scene
        if self._user_zoomed or not self._scene_view.isVisible() or (scene and not scene.panels):
            return False
        player, view = self._player, self._scene_view.main_view
        area, (rows, columns) = view.viewport.area, view.shape
        fitted = fitted_size(area, view.shape)
        strip = rows * fitted < _THINNEST * area.height() or columns * fitted < _THINNEST * area.width()
        oblong = max(rows, columns) > 2 * min(rows, columns)
        unread = player.finished or (player.playing and player.rate > _FASTEST_FOLLOWED)
        if (unread and not (strip and oblong)) or fitted >= _LEGIBLE * readable:
            if self._camera.size:
                self._framed = None
                self._camera.fit()
        elif self._camera.size != readable:
            self._framed = readable
            self._camera.look_at(cell := step_cell(), readable)
            view.reveal(cell)
            return True
        return False

    def _notice_zoom(self) -> None:
        self._user_zoomed |= self._camera.size != self._framed
