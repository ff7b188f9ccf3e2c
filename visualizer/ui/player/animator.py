"""Plays a step's motion across the widgets that show its scene and its formula."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from visualizer.render.flights import Sprite, paint_flights, sprites_at
from visualizer.render.spots import Spots
from visualizer.render.text import Column
from visualizer.scene.motion import Motion
from visualizer.ui.parts.guard import guarded
from visualizer.ui.player.playback import Player
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.theme.appearance import look


class FormulaView(Protocol):
    """A widget that sets a step's words."""

    @property
    def columns(self) -> Sequence[tuple[QPointF, Column]]:
        """Each with its corner in the widget."""

    def show_frame(self, motion: Motion, time: float) -> None: ...

    def visibleRegion(self) -> QRegion: ...

    def mapTo(self, ancestor: QWidget, point: QPointF, /) -> QPointF: ...

    def window(self) -> QWidget: ...


@guarded
class FlightsView(QWidget):
    """A clear sheet over a window, just large enough for the numbers in the air."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.sprites: Sequence[Sprite] = ()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_sprites(self, sprites: Sequence[Sprite]) -> None:
        self.sprites, box = sprites, QRectF()
        for sprite in sprites:
            box |= sprite.box(look())
        self.setGeometry(box.toAlignedRect())
        if self.isHidden():
            self.raise_()
        self.setVisible(bool(sprites))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(-self.pos())
            paint_flights(painter, look(), self.sprites)


class Animator(QObject):
    """The widgets hold the player's step from the moment of a press. This changes only what they paint."""

    def __init__(self, player: Player, scene_view: SceneView, formulas: Sequence[FormulaView]) -> None:
        super().__init__(scene_view)
        self._player, self._scene_view, self._formulas = player, scene_view, formulas
        self._still: Motion | None = None
        self.motion: Motion | None = None  # while there is any
        self._flights: FlightsView | None = None
        player.ticked.connect(self._tick)

    @property
    def sprites(self) -> Sequence[Sprite]:
        return self._flights.sprites if self._flights else ()

    def play(self, still: Motion, motion: Motion | None) -> None:
        """`still` is the scene on show. The motion leads to it or, on the way back, away from it."""
        if motion and motion.scene is not still.scene and not _laid_out_alike(still, motion):
            motion = None
        self._still, self.motion = still, motion
        self._show()

    def _tick(self) -> None:
        if self.motion:
            self._show()

    def _show(self) -> None:
        assert self._still
        if not self._player.moving or self._scene_view.scene is not self._still.scene:
            self.motion = None
        motion, time = (self.motion, self._player.time) if self.motion else (self._still, 1.0)
        self._scene_view.show_frame(motion.scene_at(time) if self.motion else None, motion.panel_time(time))
        for formula in self._formulas:
            formula.show_frame(motion, time)
        in_the_air = self._scene_view.isVisible() and motion.flying(time)
        sprites = sprites_at(motion, time, self._spots()) if in_the_air else []
        if sprites and self._flights is None:
            self._flights = FlightsView(self._scene_view.window())
            self.destroyed.connect(self._flights.deleteLater)
        if self._flights and (sprites or self.sprites):
            self._flights.show_sprites(sprites)

    def _spots(self) -> Spots:
        spots, window, corner = Spots(look()), self._scene_view.window(), QPointF()
        for place, card in enumerate(self._scene_view.cards):
            if card.isVisible():
                spots.panels[place] = card.view.mapTo(window, corner), card.view.viewport
        if (tree := self._scene_view.tree_card.view).isVisible() and tree.tree:
            spots.tree = tree.mapTo(window, corner), tree.frame
        for formula in self._formulas:
            if formula.window() is window and not (seen := formula.visibleRegion()).isEmpty():
                origin = formula.mapTo(window, corner)
                for at, column in formula.columns:
                    spots.add_column(origin + at, column, QRectF(seen.boundingRect()).translated(origin))
        return spots


def _laid_out_alike(first: Motion, second: Motion) -> bool:
    layouts = [
        ([(panel.shape, panel.title) for panel in scene.panels], scene.compared is None)
        for scene in (first.scene, second.scene)
    ]
    return layouts[0] == layouts[1]
