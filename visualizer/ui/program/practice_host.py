"""The Your Code tab's side of Practise. It never runs the program."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from visualizer.base.messages import Message, Words, msg
from visualizer.scene.model import Scene
from visualizer.scene.program.practice import PracticeScenes
from visualizer.scene.program.tree_show import ProgramTreeShow
from visualizer.solver.trace import Cell
from visualizer.teaching.practice.exercise import Exercise, Question
from visualizer.teaching.practice.session import Practice
from visualizer.teaching.program.exercise import ProgramExercise
from visualizer.teaching.program.typed import check_readable
from visualizer.tracing.model import Place, Table
from visualizer.ui.learn.practice_host import Bookmark, centre_the_cursor, keep_the_cursor_with
from visualizer.ui.parts.widgets import Chooser, holding, row
from visualizer.ui.player.panel_view import PanelView
from visualizer.ui.program.page import ProgramPage
from visualizer.ui.theme.appearance import tr


class ProgramPracticeHost:
    fields: Sequence[Message] = (msg("Value"),)
    may_have_no_path = False
    delayed = None  # The earlier run stays on show until the next has ended.
    another = None

    def __init__(self, page: ProgramPage) -> None:
        self.page = page
        self.rolling = Chooser(
            tr("Rolling array"), [(True, msg("Unrolled")), (False, msg("As it really is"))]
        )
        self.options = holding(row(self.rolling, None))
        self.rolling.activated.connect(self._choose_rolling)
        self._table: Table | None = None
        self._new = True
        self._scenes: dict[Exercise[Place], PracticeScenes] = {}
        self._drawn: ProgramExercise | None = None
        self._panel: int | None = None  # that the learner is at, of two slices
        self._bookmark: Bookmark

    @property
    def view(self) -> PanelView:
        scene_view = self.page.scene_view
        return scene_view.main_view if self._panel is None else scene_view.cards[self._panel].view

    def lend(self, choose: Callable[[Place], None]) -> bool:
        self.page.presenter.on_cell = partial(self._choose, choose)
        show = self.page.view.show_now
        own_steps = isinstance(show, ProgramTreeShow) and show.steps != show.base.steps
        self._bookmark = Bookmark(self.page.document, shares_steps=not own_steps)
        return True

    def reclaim(self) -> None:
        self.page.presenter.on_cell = self.page.presenter.ask
        self._bookmark.go_back()

    def take(self, show: object) -> bool:
        shown = self.page.view.show_now
        table = shown.table if shown else None
        self._new, self._table = table is not self._table, table
        if self._new:
            self._drawn = self._panel = self.page.asked_line = None
        self.rolling.choose(self.page.playing.unrolled)
        self.options.setVisible(table is not None and table.rolls)
        return True

    def is_new(self) -> bool:
        return self._new

    def obstacle(self) -> Words:
        if self.page.view.run is None:
            return msg("There is no table to practise on yet. Press Run.")
        if self._table is None:
            return msg("This run has no table to practise on.")
        return "" if len(self._table) else msg("The program never writes to {name}.", name=self._table.name)

    def scene(self) -> Scene | None:
        return self.page.scene_view.scene if self._drawn else None

    def read_field(self, text: str) -> str:
        if self._drawn:
            check_readable(text, self._drawn.printed)
        return text

    def prepare(self, resumed: Exercise[Place] | None) -> Callable[[], Exercise[Place]]:
        run, show, table = self.page.view.run, self.page.view.show_now, self._table
        assert run is not None and show is not None and table is not None
        step, self._scenes, self._drawn = self.page.player.step, {}, None
        scenes = self._scenes

        def make() -> Exercise[Place]:
            exercise = resumed
            if not (isinstance(exercise, ProgramExercise) and exercise.table is table):
                made = bisect_right(range(1, len(table) + 1), step, key=show.step_of_write)
                exercise = ProgramExercise(table, run.program.source, show.step_of_write, made % len(table))
            scenes[exercise] = PracticeScenes(run.recording, table)
            return exercise

        return make

    def draw(self, practice: Practice[Place]) -> None:
        exercise, page = practice.exercise, self.page
        assert isinstance(exercise, ProgramExercise)
        self._drawn = exercise
        self._bookmark.watch(practice)
        page.asked_line = None if practice.question in (None, Question.NEXT) else exercise.write.line
        page.presenter.hold(self._scenes[exercise].scene(practice, page.playing.hide_answer))

    def look_at(self, cell: Place) -> None:
        if self._drawn:
            self.stand_at(self._drawn.step if self._drawn.left else None)
        centre_the_cursor(self.view)

    def follow(self, practice: Practice[Place]) -> None:
        scenes = self._scenes[practice.exercise]
        if practice.question in (Question.VALUE, Question.CHOICE):
            self._panel = scenes.panel_of(practice.cell)
        keep_the_cursor_with(self.view, practice.question, scenes.cell_of(practice.cell))

    def stand_at(self, step: int | None) -> None:
        self.page.player.seek(self.page.player.steps if step is None else step)

    def _choose(self, choose: Callable[[Place], None], panel: int, cell: Cell) -> None:
        if self._drawn and (place := self._scenes[self._drawn].place_at(panel, cell)):
            self._panel = panel
            choose(place)

    def _choose_rolling(self) -> None:
        self.page.document.play(unrolled=self.rolling.value, layer=None)
