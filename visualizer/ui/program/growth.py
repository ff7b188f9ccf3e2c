"""Keeps the user's place while a run's first steps give way to more of them, and then to all."""

from PySide6.QtCore import QObject, QPointF, QSignalBlocker

from visualizer.base.messages import Words
from visualizer.scene.playing import TREE
from visualizer.scene.program.routes import same_moment
from visualizer.scene.program.show import ProgramShow
from visualizer.solver.trace import Cell
from visualizer.tracing.model import Recording
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.tab.document import Document


class Growth(QObject):
    """Until the user takes up the first steps, the run still opens where it would have without them."""

    def __init__(self, document: Document, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._document, self._presenter, self._player = document, presenter, presenter.player
        self.is_taken_up = False
        self.displaced: tuple[ProgramShow, int] | None = None  # the run that was on show, and its step
        self._player.used.connect(self.take_up)
        presenter.scene_view.cell_chosen.connect(self.take_up)

    def start_afresh(self, displaced: tuple[ProgramShow, int] | None = None) -> None:
        self.is_taken_up, self.displaced = False, displaced

    def take_up(self) -> None:
        if self._player.has_more_to_come and not self.is_taken_up:
            self.is_taken_up = True
            self._document.play(step=self._player.step)

    def keep_the_table(self, early: ProgramShow, later: Recording) -> None:
        """More steps may show that another is the main one, but the user is watching this."""
        if not self.is_taken_up:
            return
        if early.table is not None:
            self._document.play(table=None if early.table.name == later.main else early.table.name)
        elif later.main:
            self._document.play(view=TREE)

    def keep_the_step(self, early: ProgramShow, later: ProgramShow) -> None:
        if self.is_taken_up:
            self._document.play(step=same_moment(early, self._player.step, later))

    def show_in_place(self, later: ProgramShow, was_at: Cell, is_at: Cell) -> None:
        """A table that has grown upwards or to the left has the step's cell at another place."""
        presenter, (down, right) = self._presenter, (is_at[0] - was_at[0], is_at[1] - was_at[1])
        camera, asked, scene = presenter.scene_view.camera, presenter.asked, presenter.scene_view.scene
        size, centre = camera.size, camera.centre
        if asked:
            presenter.stop_asking()
        with QSignalBlocker(
            camera
        ):  # A table of another shape is fitted, which would pass for the user's zoom.
            presenter.present(later)
            camera.size, camera.centre = size, None if centre is None else centre + QPointF(right, down)
        camera.changed.emit()
        if asked and scene:
            self._ask_again(
                later, asked[0], (asked[1][0] + down, asked[1][1] + right), scene.explanation.title
            )

    def _ask_again(self, show: ProgramShow, panel: int, cell: Cell, title: Words) -> None:
        """Only if that is still the same cell, which a dictionary's new keys may have moved."""
        step = self._player.step
        panels = show.scene(step).panels
        rows, columns = panels[panel].shape if 0 <= panel < len(panels) else (0, 0)
        is_inside = 0 <= cell[0] < rows and 0 <= cell[1] < columns
        if is_inside and show.asked(step, panel, cell).explanation.title == title:
            self._presenter.ask(panel, cell)
