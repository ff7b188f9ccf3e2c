"""A run's tables, with the choice of which to show and how."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSpinBox, QTabBar, QWidget

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.scene.model import Scene, Show
from visualizer.scene.playing import TABLE, TREE, Playing
from visualizer.scene.program.placeholder import not_run
from visualizer.scene.program.rerun import carried_step
from visualizer.scene.program.routes import step_of_call
from visualizer.scene.program.show import ProgramShow, program_show
from visualizer.scene.program.table_show import TableShow
from visualizer.scene.program.tree_show import ProgramTreeShow
from visualizer.scene.program.views import is_switchable, view_in_use, viewed_show, views_of
from visualizer.scene.recursion import VIEWS
from visualizer.solver.trace import Cell
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.widgets import Card, Chooser, button, column, label, row
from visualizer.ui.player.framing import Framing
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.program.growth import Growth
from visualizer.ui.program.running import ProgramRun
from visualizer.ui.tab.page import Page
from visualizer.ui.tab.recursion_choices import RecursionChoices
from visualizer.ui.theme.appearance import tr, words

if TYPE_CHECKING:
    from visualizer.scene.solution_check import FailureShow

_FOLLOWING = -1
_READABLE = 36  # the size of a cell
_NARROWEST = 300  # It has the editor beside it, where other tabs have a second grid.


@guarded
class RunView(QWidget):
    loaded = Signal()  # `run` and `show_now` changed.

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._document = page, page.document
        self.run: ProgramRun | None = None  # the one on show
        self.show_now: ProgramShow | None = None
        self.comparison: FailureShow | None = None  # on show in place of that
        self.lane, self.scene_view = Lane(self), SceneView()
        self.scene_view.setMinimumWidth(_NARROWEST)
        self.presenter = Presenter(page.player, self.scene_view, self)
        self._framing = Framing(page.player, self.scene_view)
        self.growth = Growth(self._document, self.presenter)
        # Where the user last moved to. Another table may have no step at just that moment.
        self._moment: tuple[ProgramShow, int] | None = None
        self.caveat = label(wrap=True)
        self._aside = Card(kind="aside")
        self.watch_button = button("", kind="link")
        warning = row(self.caveat, self.watch_button)
        warning.setStretch(0, 1)
        self._aside.fill(warning, vertical=5)
        self.tables = QTabBar(expanding=False, drawBase=False)
        self.tables.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tables.setAccessibleName(tr("Table"))
        self.rolling = Chooser(
            tr("Rolling array"), [(True, msg("Unrolled")), (False, msg("As it really is"))]
        )
        self.slice = for_numbers(QSpinBox(minimum=_FOLLOWING))
        self.slice.setSpecialValueText(tr("Follow the step"))
        self.slice.setAccessibleName(tr("Slice"))
        self.values = Chooser(tr("Values"), [("decimal", msg("Residues")), ("fraction", msg("Fractions"))])
        choices = (self.rolling, self.slice, self.values)
        self._rolling_box, self._slice_box, self._values_box = map(page.bar.add_choice, choices)
        self.recursion = RecursionChoices(page, self.presenter)
        layout = column(self._aside, self.tables, self.scene_view)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.tables.currentChanged.connect(self._choose_table)
        self.rolling.activated.connect(self._choose_rolling)
        self.values.activated.connect(self._choose_values)
        self.slice.valueChanged.connect(self._choose_slice)
        page.player.moved.connect(self._follow_step)
        page.player.state_changed.connect(self._frame)

    @property
    def hides_the_answer(self) -> bool:
        return self._page.playing.hide_answer

    @property
    def is_early(self) -> bool:
        return self.run is not None and self.run.recording.is_early

    def goes_on_to(self, run: ProgramRun) -> bool:
        """Whether the steps on show are the first of another recording's."""
        shown = self.run
        return (
            self.is_early
            and shown is not None
            and shown is not run
            and shown.program.bare == run.program.bare
        )

    def take_over(self, old: "RunView", run: ProgramRun | None) -> None:
        """So that its step is kept."""
        self.run = run
        self.growth.is_taken_up, self.growth.displaced = old.growth.is_taken_up, old.growth.displaced

    @property
    def _table_in_sight(self) -> bool:
        show, scene = self.show_now, self.scene_view.scene
        has_a_table = self.comparison is not None or (show is not None and show.table is not None)
        return has_a_table and scene is not None and bool(scene.panels)

    @property
    def line(self) -> int | None:
        """That of the step on show."""
        show = self.comparison or self.show_now
        return show.line_at(self._page.player.step) if show else None

    def present(self, run: ProgramRun | None) -> None:
        if run is None:
            self.lane.cancel()
            self.run = self.show_now = self.comparison = self._moment = None
            self._framing.start_afresh()
            self.growth.start_afresh()
            self._page.player.pause()
            self._page.player.has_more_to_come = False
            self._page.player.load(0, 0)
            self._page.bar.refresh()
            self.presenter.hold(not_run())
            self._show_choices()
        elif run.failure and not self._page.activity:
            work = partial(_comparison, run, self._page.playing.changed(hide_answer=False, view=TABLE))
            self.lane.run(work, partial(self._take_comparison, run))
        else:
            self._present_alone(run)

    def _present_alone(self, run: ProgramRun) -> None:
        playing, lender, step = self._page.playing, self.show_now, self._page.player.step
        if self._page.activity:  # It works on the table.
            playing = playing.changed(view=TABLE, memo=True)
        left, is_new = lender, run is not self.run
        if self.growth.displaced and is_new and not (self.growth.is_taken_up and self.goes_on_to(run)):
            left, step = self.growth.displaced
        follows_on = left is not None and (
            (left.recording is run.earlier and not run.recording.error)
            or (self.is_early and is_new and left.recording is run.recording)  # The new run was given up.
        )

        def work(progress: Progress) -> tuple[ProgramShow, int | None]:
            source = run.program.source
            show = viewed_show(
                run.recording, playing, progress, source=source, earlier=lender, last_run=run.earlier
            )
            return show, carried_step(left, step, show) if left and follows_on else None

        self.lane.run(work, lambda made: self._take(run, *made))

    def present_new(self, run: ProgramRun) -> None:
        """On its main table, unless it writes to the one that the user picked."""
        if self.show_now and self.goes_on_to(run):
            self.growth.keep_the_table(self.show_now, run.recording)
        picked, recording = self._document.playing.table, run.recording
        if picked is None or recording.is_early:
            self.present(run)
            return

        def is_written(progress: Progress) -> bool:
            return picked in recording.tables and len(recording.table(picked, False)) > 0

        def go_on(written: bool) -> None:
            if not written:
                self._play(table=None)
            self.present(run)

        self.lane.run(is_written, go_on)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._frame)  # Once the grids have their sizes.

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._frame)

    def warn(self, caveat: Words, other_case: int | None) -> None:
        """`other_case` is the number of one that could be watched instead."""
        self.watch_button.setText(tr("Watch Case {number}", number=other_case or 0))
        self.watch_button.setVisible(other_case is not None)
        self.caveat.setText(words(caveat))
        self._aside.setVisible(bool(caveat))

    def take_focus(self) -> None:
        scene = self.scene_view.scene
        if scene and not scene.panels:
            self.scene_view.tree_card.view.setFocus()
        else:
            self.scene_view.cards[scene.main_place if scene else 0].view.setFocus()

    def go_to_write(self, number: int, call: int | None) -> None:
        """Of the main table, which is shown first if need be. A call that is being played is preferred."""
        if self.show_now and (step := step_of_call(self.show_now, call)):
            self._page.player.seek(step)
        elif self.run and self.show_now and self.show_now.table is not None:
            if self.show_now.table.name == self.run.recording.main:
                self._page.player.seek(self.show_now.step_of_write(number))
            else:
                run, playing = self.run, self._page.playing.changed(table=None, layer=None)
                work = partial(program_show, run.recording, playing, source=run.program.source)
                self.lane.run(work, lambda show: self._play(table=None, step=show.step_of_write(number)))

    def _take_comparison(self, run: ProgramRun, show: "FailureShow | None") -> None:
        if show is None:
            self._present_alone(run)
            return
        if run is not self.run:
            self._document.play(step=show.first_wrong_step)
        self.recursion.leave_the_tree()
        self.run, self.show_now, self.comparison, self._moment = run, None, show, None
        self.growth.start_afresh()
        self._page.player.has_more_to_come = False
        self._page.load_steps(show.steps)
        self._framing.start_afresh()
        self.presenter.hold(show.scene(self._page.player.step))  # A cell of another table means nothing.
        self.presenter.present(show)
        self._show_choices()
        QTimer.singleShot(0, self, self._show_step)

    def _take(self, run: ProgramRun, show: ProgramShow, carried: int | None) -> None:
        player, earlier = self._page.player, self.show_now
        step, goes_on = player.step, self.goes_on_to(run)
        if carried is not None:
            self._document.play(step=carried)
        if earlier and goes_on:
            self.growth.keep_the_step(earlier, show)
        had_focus = self.scene_view.isAncestorOf(self._page.focusWidget() or self)
        same = earlier is not None and earlier.table is show.table and run is self.run
        if run is not self.run:
            self._moment = None
        if not isinstance(show, ProgramTreeShow):
            self.recursion.leave_the_tree()
        was_early, was_taken_up = self.is_early, self.growth.is_taken_up
        self.run, self.show_now, self.comparison = run, show, None
        if not (was_early and self.is_early):
            self.growth.start_afresh((earlier, step) if earlier and self.is_early else None)
        player.has_more_to_come = self.is_early
        self._page.load_steps(show.steps, show.fill_steps)
        if earlier and goes_on and _names_agree(earlier, show) and (was_taken_up or player.step == step):
            same = True
            self.growth.show_in_place(show, _cell_at(earlier, step), _cell_at(show, player.step))
        else:
            if not same:
                self._hold_afresh(show.scene(player.step))
            self.presenter.present(show)
        self._show_choices()
        if had_focus:
            self.take_focus()
        QTimer.singleShot(0, self, self._frame if same else self._show_step)

    def _hold_afresh(self, scene: Scene) -> None:
        if not scene.panels or scene.panels[scene.main_place].shape != self.scene_view.main_view.shape:
            self._framing.start_afresh()
        self.presenter.hold(scene)  # A cell of another table means nothing.

    def _follow_step(self) -> None:
        self._moment = None
        self._show_step()

    def _show_step(self) -> None:
        self._frame()
        self.reveal()

    def reveal(self, cell: Cell | None = None) -> None:
        """Scrolls to a cell, or to the step's."""
        if self._table_in_sight and self.scene_view.camera.size:
            self.scene_view.camera.reveal(self.scene_view.main_view.viewport, cell or self._step_cell())

    def _frame(self) -> None:
        if self._table_in_sight:
            self._framing.frame(_READABLE, self._step_cell)

    def _step_cell(self) -> Cell:
        show, step, scene = self.presenter.show, self._page.player.step, self.scene_view.scene
        if scene and scene.focus:
            return scene.focus
        return _cell_at(show, step) if show else (0, 0)

    def _show_choices(self) -> None:
        table = self.show_now.table if self.show_now else None
        names: list[str | None] = list(self.run.recording.tables) if self.run and self.show_now else []
        stand_in: Words = msg("No table")
        if self.run and names and self.run.recording.main is None:
            names.insert(0, None)  # Or the first table would look chosen, and could not be.
            stand_in = VIEWS[TREE] if views_of(self.run.recording, None) else stand_in
        layers, playing = self.show_now.layers if self.show_now else 1, self._document.playing
        with QSignalBlocker(self.tables), QSignalBlocker(self.slice):
            if names != [self.tables.tabData(index) for index in range(self.tables.count())]:
                while self.tables.count():
                    self.tables.removeTab(0)
                for name in names:
                    self.tables.setTabData(self.tables.addTab((name or "").replace("&", "&&")), name)
            if None in names:
                self.tables.setTabText(0, words(stand_in))
            if (shown := self._name_in(playing)) in names:
                self.tables.setCurrentIndex(names.index(shown))
            self.slice.setMaximum(layers - 1)
            self.slice.setValue(_FOLLOWING if playing.layer is None else min(playing.layer, layers - 1))
        self.tables.setVisible(len(names) > (table is not None))
        self.rolling.choose(playing.unrolled)
        self._rolling_box.setVisible(table is not None and table.rolls)
        self._slice_box.setVisible(layers > 1)
        self.values.choose("fraction" if playing.in_fractions else "decimal")
        self._values_box.setVisible(table is not None and table.modulus is not None)
        self._offer_views()
        self.loaded.emit()

    def _offer_views(self) -> None:
        if self.show_now is None or self._page.activity:
            self.recursion.offer((), TABLE, switchable=False)
            return
        recording, table = self.show_now.recording, self.show_now.table
        views, shown = views_of(recording, table), view_in_use(recording, table, self._page.playing)
        lone = table is None and shown == TREE
        self.recursion.offer((TREE,) if lone else views, shown, switchable=is_switchable(recording, table))

    def _name_in(self, playing: Playing) -> str | None:
        if self.run is None:
            return None
        return playing.table if playing.table in self.run.recording.tables else self.run.recording.main

    def _play(self, **changes: object) -> None:
        self._page.player.pause()
        self._document.play(layer=None, **changes)

    def _choose_table(self, index: int) -> None:
        if self.run is None or self.show_now is None:
            return
        self._page.player.pause()
        self.growth.take_up()
        name, run = self.tables.tabData(index), self.run
        picked = None if name == run.recording.main else name
        self._moment = self._moment or (self.show_now, self._page.player.step)
        work = partial(_step_when, run, self._page.playing.changed(table=picked, layer=None), *self._moment)
        self.lane.run(work, lambda step: self._play(table=picked, step=step))

    def _choose_rolling(self) -> None:
        self._moment = None
        self._play(unrolled=self.rolling.value)

    def _choose_values(self) -> None:
        self._document.play(arithmetic=self.values.value)

    def _choose_slice(self, layer: int) -> None:
        self._document.play(layer=None if layer == _FOLLOWING else layer)


def _cell_at(show: Show, step: int) -> Cell:
    """A step that has no cell, as the first, takes its neighbour's."""
    return show.scene(step).focus or show.scene(step - 1 if step else min(1, show.steps)).focus or (0, 0)


def _names_agree(one: ProgramShow, other: ProgramShow) -> bool:
    return len({None if show.table is None else show.table.name for show in (one, other)}) == 1


def _comparison(run: ProgramRun, playing: Playing, progress: Progress) -> "FailureShow | None":
    from visualizer.scene.solution_check import failure_show  # Late, so that the tab opens sooner.

    return failure_show(*run.failure, playing, run.program.source) if run.failure else None


def _step_when(
    run: ProgramRun, playing: Playing, left: ProgramShow, step: int, progress: Progress
) -> int | None:
    """The step of the table in `playing` at the moment of a step of another. None is the last."""
    if isinstance(left, ProgramTreeShow) and left.steps == left.base.steps:
        left = left.base
    if step == left.steps or step > left.fill_steps or not isinstance(left, TableShow):
        return None
    if left.table.name == (playing.table or run.recording.main):
        return step
    show = program_show(run.recording, playing, progress)
    writes = 0 if show.table is None else show.table.writes_when(left.table, left.writes_at(step))
    return show.step_of_write(writes) if writes else 0
