"""The grid page's side of the activities that fill its scene view."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.base.progress import Progress
from visualizer.formats.grid.printout import read_number
from visualizer.formats.reading import SavedDocument
from visualizer.render.viewport import fitted_size
from visualizer.scene.grid.practice import practice_scene
from visualizer.scene.grid.show import GridShow
from visualizer.scene.grid.tree_show import has_tree
from visualizer.scene.model import Scene
from visualizer.solver.grid.orders import ORDERS, WalkTrace
from visualizer.solver.grid.worthwhile import SIDES, each_worthwhile
from visualizer.solver.subject import Case, method_of
from visualizer.solver.trace import Cell
from visualizer.teaching.grid.catalogue import ORDER_TITLES, text_of
from visualizer.teaching.grid.exercise import GridExercise
from visualizer.teaching.practice.exercise import Exercise
from visualizer.teaching.practice.session import Practice
from visualizer.ui.grid.page import GridPage
from visualizer.ui.learn.practice_host import Bookmark, centre_the_cursor, keep_the_cursor_with
from visualizer.ui.parts.notices import Notice
from visualizer.ui.parts.widgets import Chooser, holding, row
from visualizer.ui.theme.appearance import tr

_SMALLEST_READABLE, _COMFORTABLE = 26, 48  # the size of a cell
_SHORTEST_SIDE = 3  # of another grid: smaller sizes have few that are worth doing, or none


class GridHost:
    """It shows a right method."""

    def __init__(self, page: GridPage) -> None:
        self.page, self.delayed = page, page.solving.delayed
        self.view = page.scene_view.cards[1].view
        self.shown: GridShow | None = None
        self._before: GridShow | None = None
        self._zoomed = False

    def lend(self, choose: Callable[[Cell], None]) -> bool:
        self.page.presenter.on_cell = partial(self._choose, choose)
        self._use_a_right_method()
        return self.page.show_now is not None

    def reclaim(self) -> None:
        self.page.presenter.on_cell = self.page.presenter.ask
        if self._zoomed:
            self.page.scene_view.camera.fit()

    def take(self, show: GridShow) -> bool:
        if show.analysis.solution.method.wrong:
            self._use_a_right_method()
            return False
        self._before, self.shown = self.shown, show
        return True

    def is_new(self) -> bool:
        return not (self._before and self.shown and self._before.analysis.board is self.shown.analysis.board)

    def scene(self) -> Scene | None:
        return self.page.scene_view.scene if self.shown is self.page.show_now else None

    def present(self, scene: Scene) -> None:
        if self.shown is self.page.show_now:
            self.page.presenter.hold(scene)

    def zoom_to(self, cell: Cell) -> None:
        """If the numbers of the whole grid would be too small to read."""
        camera = self.page.scene_view.camera
        if fitted_size(self.view.viewport.area, self.page.editor.shape) < _SMALLEST_READABLE:
            self._zoomed = True
            camera.look_at(cell, max(camera.size or 0, _COMFORTABLE))

    def _choose(self, choose: Callable[[Cell], None], panel: int, cell: Cell) -> None:
        if self.shown and self.shown is self.page.show_now:
            choose(cell)

    def _use_a_right_method(self) -> None:
        page, right = self.page, method_of(self.page.problem, None)
        if page.playing.method in page.wrong_methods():
            title = text_of(page.problem).methods[right].title
            page.noticed.emit(Notice(msg("The method was a wrong one, so it is now {method}.", method=title)))
            page.document.play(method=right, step=0)


class GridPracticeHost(GridHost):
    def __init__(self, page: GridPage) -> None:
        super().__init__(page)
        text, wrong = text_of(page.problem), page.wrong_methods()
        self.fields: Sequence[Message] = text.coaching.fields
        self.may_have_no_path = page.problem.wall is not None
        right = [(name, text.methods[name].title) for name in page.problem.methods if name not in wrong]
        self.method, self.order = Chooser(tr("Method"), right), Chooser(tr("Order"), ORDER_TITLES.items())
        self.options = holding(row(self.method, self.order, None))
        self.method.setVisible(len(right) > 1)
        self.method.activated.connect(self._change_run)
        self.order.activated.connect(self._change_run)
        self._bookmark: Bookmark

    def lend(self, choose: Callable[[Cell], None]) -> bool:
        playing = self.page.playing
        own_steps = not playing.memo and has_tree(self.page.editor.board, playing)
        self._bookmark = Bookmark(self.page.document, shares_steps=not own_steps)
        return super().lend(choose)

    def reclaim(self) -> None:
        super().reclaim()
        self._bookmark.go_back()

    def read_field(self, text: str) -> int:
        if (value := read_number(text)) is None:
            raise InputError(msg("Type a whole number."))
        return value

    def is_new(self) -> bool:
        return not (self._before and self.shown and self._before.analysis.trace is self.shown.analysis.trace)

    def obstacle(self) -> Words:
        return ""

    def another(self, met: Sequence[Case]) -> Callable[[Progress], SavedDocument]:
        problem, playing, seed = self.page.problem, self.page.playing, random.getrandbits(64)
        rows, columns = (min(max(side, _SHORTEST_SIDE), SIDES[-1]) for side in self.page.editor.shape)

        def find(progress: Progress) -> SavedDocument:
            """Once a size has no new grid left, any but the last comes round again."""
            grids = partial(each_worthwhile, problem, (rows, columns), seed, progress)
            fresh = (board for unwanted in (met, met[-1:]) for board in grids() if board not in unwanted)
            return SavedDocument(next(fresh), method=playing.method, order=playing.order, step=0)

        return find

    def prepare(self, resumed: Exercise[Cell] | None) -> Callable[[], Exercise[Cell]]:
        assert self.shown is not None
        analysis, playing = self.shown.analysis, self.page.playing
        trace = analysis.trace
        assert not isinstance(trace, WalkTrace)
        step = min(playing.step or 0, len(trace))
        self.method.choose(playing.method)
        self.order.choose(playing.order or ORDERS[0])
        self.present(GridShow(analysis, hide_answer=True).scene(step if step < len(trace) else 0))

        def make() -> Exercise[Cell]:
            if isinstance(resumed, GridExercise) and resumed.table.board is analysis.board:
                return resumed
            exercise = GridExercise(trace, step)
            return exercise if exercise.left else GridExercise(trace)

        return make

    def draw(self, practice: Practice[Cell]) -> None:
        assert self.shown is not None and isinstance(practice.exercise, GridExercise)
        self._bookmark.watch(practice)
        analysis = self.shown.analysis
        practice.exercise.table = analysis.table or practice.exercise.table  # Its exact counts arrive later.
        self.present(practice_scene(analysis, practice, self.shown.hide_answer))

    def look_at(self, cell: Cell) -> None:
        self.zoom_to(cell)
        centre_the_cursor(self.view)

    def follow(self, practice: Practice[Cell]) -> None:
        keep_the_cursor_with(self.view, practice.question, practice.cell)

    def stand_at(self, step: int | None) -> None:
        self.page.document.play(step=step)

    def _change_run(self) -> None:
        method, order, playing = self.method.value, self.order.value, self.page.playing
        if (method, order) != (playing.method, playing.order or ORDERS[0]):
            self.page.document.play(method=method, order=order, step=0)
