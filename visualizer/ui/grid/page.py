"""A grid problem's tab: the editor, the table, the answer and the panes that explain them."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsView

from visualizer.base.messages import InputError, Words, msg
from visualizer.formats.grid.copying import as_markdown
from visualizer.scene.grid.placeholder import unsolved
from visualizer.scene.grid.show import GridShow
from visualizer.scene.grid.tree_show import GridTreeShow, has_tree, shows_tree
from visualizer.scene.grid.whole_show import show_of
from visualizer.scene.model import Askable, Scene
from visualizer.scene.playing import TABLE, TREE
from visualizer.scene.recursion import CALL_VIEWS
from visualizer.solver.grid.orders import RECURSIVE
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.recursion import check_recursive_size
from visualizer.solver.grid.solution import order_in_use
from visualizer.solver.trace import Cell
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.grid.listings import listings
from visualizer.ui.grid.choices import Choices
from visualizer.ui.grid.edit_commands import EditCommands
from visualizer.ui.grid.editor import GridEditor
from visualizer.ui.grid.paths_pane import PathsPane
from visualizer.ui.grid.screen_editing import ScreenEditing
from visualizer.ui.grid.solving import Solving
from visualizer.ui.grid.tools import ToolBar
from visualizer.ui.grid.trees import Trees
from visualizer.ui.grid.what_if import WhatIfCard
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.notices import Notice
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, button, column, holding, row, show_words
from visualizer.ui.player.code_pane import CallsPane
from visualizer.ui.player.explanation_view import AnswerCard
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.tab.activity import Activity
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.tab.recursion_choices import RecursionChoices
from visualizer.ui.theme.appearance import tr, words

_SIDE_SHARE, _MOST_SIDE_SHARE, _NARROWEST_SIDE, _WIDEST_SIDE = 0.28, 0.38, 340, 470


@guarded
class GridPage(Page):
    def __init__(
        self,
        document: Document,
        preferences: Preferences,
        activities: Mapping[str, Callable[["GridPage"], Activity]],
    ) -> None:
        self._activities = activities
        self.problem = cast(Board, document.case).problem
        text = text_of(self.problem)
        super().__init__(document, preferences, text.introduction)
        self.show_now: GridShow | None = None  # the first method's, once the grid is solved
        self.scene_view = SceneView(partial(GridEditor, document))
        editor = self.scene_view.cards[0].view
        assert isinstance(editor, GridEditor)
        self.editor = editor
        self.presenter = Presenter(self.player, self.scene_view, self)
        self.solving = Solving(self)
        self.edits = EditCommands(editor, self.clipboard_lane)
        self.choices = Choices(document, self.problem, self.bar)
        self.recursion, self._trees = RecursionChoices(self, self.presenter), Trees(self)
        self.tools, self.answer, self.calls = ToolBar(editor), AnswerCard(), CallsPane()
        self.paths = PathsPane(document, text, has_survivors=self.problem.survivors is not None)
        self.what_if = WhatIfCard(self)
        self._lay_out(words(text.paths_title))
        self._connect()
        self.setFocusProxy(editor)
        self._show_controls()
        self.solve()

    def _lay_out(self, paths_title: str) -> None:
        self.size_button = button("", self.edits.ask_size)
        self.size_button.setToolTip(tr("Change the grid's size"))
        shapers = button(tr("Random…"), self.edits.ask_recipe), self.size_button
        self._shapers = holding(row(*shapers, spacing=4))
        self.scene_view.cards[0].header_row.addWidget(self._shapers)
        self.scene_view.cards[0].footer_row.addWidget(self.tools)
        side_panes = self.presenter.side_panes
        side_panes.add(self.presenter.code_pane, tr("Code"), low=True)
        side_panes.add(self.calls, tr("Call stack"), low=True)
        side_panes.add(self.paths, paths_title, low=True)
        side = column(self.answer, self.what_if, self.activity_card, spacing=GAP)
        side.addWidget(side_panes, 1)
        self._side = holding(side)
        self.fill(row(self.scene_view, self._side, spacing=GAP))
        for pair in pairwise([self.editor, *self.tools.buttons.values(), self.tools.value, *shapers]):
            self.setTabOrder(*pair)

    def _connect(self) -> None:
        self.document.edited.connect(self._solve_the_edit)
        self.document.replaced.connect(self._start_afresh)
        self.preferences.changed.connect(self._follow_preference)
        self.choices.noticed.connect(self.noticed)
        self.edits.noticed.connect(self.noticed)
        self.presenter.code_pane.taken.connect(self.code_taken)
        self.editor.selection_changed.connect(self.commands_changed)
        self.solving.arrived.connect(self.follow_playing)
        self._trees.arrived.connect(self.follow_playing)
        self.solving.delayed.connect(self._wait)
        self.presenter.scene_shown.connect(self._follow_scene)
        self.player.used.connect(self.settle)
        self.activity_card.changed.connect(self._follow_activity)
        self.paths.walk_wanted.connect(self._walk)
        self.editor.escaped.connect(self.what_if.clear)

    def handlers(self) -> Handlers:
        paths = self.paths
        found: dict[str, Callable[[], object]] = {
            **super().handlers(),
            **self.scene_view.zoom_handlers(),
            **self.what_if.handlers(),
            "copy_markdown": partial(self.copy_slowly, as_markdown),
        }
        if not self.editor.locked:
            found |= {**self.edits.handlers(), **({} if self.activity else self.tools.handlers())}
        if self.presenter.side_panes.offers(paths) and self.show_now and self.show_now.walkable:
            found["walk"] = self._walk
            if paths.numbered > 1:
                found |= {"previous_path": paths.previous, "next_path": paths.next}
        if self._view_is_taken:
            return {name: handler for name, handler in found.items() if name not in self.player_handlers()}
        return found

    def activities(self) -> Mapping[str, Callable[[], Activity]]:
        return {name: partial(make, self) for name, make in self._activities.items()}

    def wrong_methods(self) -> Mapping[str, Words]:
        texts = text_of(self.problem).methods
        return {name: texts[name].title for name, method in self.problem.methods.items() if method.wrong}

    def solve(self) -> None:
        board = self.editor.board
        try:
            if self.playing.order == RECURSIVE:
                check_recursive_size(board.cells.size)
        except InputError as error:
            self.document.play(order=None)
            self.noticed.emit(Notice((error.message, msg("The table fills row by row instead."))))
            return
        self.choices.refresh()
        self._offer_views()
        self.show_now = None
        self.size_button.setText("{} × {}".format(*board.shape))
        self.solving.solve(board, self.playing)

    def restyle(self) -> None:
        self._size_the_side()
        self.presenter.redraw()

    def settle(self) -> None:
        self.editor.finish_typing()

    def take_text(self, text: str, otherwise: Callable[[], None]) -> None:
        if not (self.activity and self.activity.take_text(text)):
            self.edits.paste(text, otherwise)

    def caveat(self) -> Words:
        return self.what_if.remark

    def problem_statement(self) -> Words:
        return "" if self.playing.ripple else super().problem_statement()

    def editing_on(self, screen: QGraphicsView, scene_view: SceneView) -> Callable[[int, Cell], bool]:
        return ScreenEditing(self.editor, screen, scene_view).begin

    def clear_marks(self) -> bool:
        marked = self.what_if.change is not None
        self.what_if.clear()
        return marked

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear_marks()
        super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_the_side()

    @property
    def _order(self) -> str | None:
        return order_in_use(self.problem, self.playing.method, self.playing.order)

    @property
    def _view_is_taken(self) -> bool:
        return self.activity is not None and self.activity.fills_the_view

    def _size_the_side(self) -> None:
        widest = min(_WIDEST_SIDE, round(self.width() * _MOST_SIDE_SHARE))
        self._side.setFixedWidth(min(max(round(self.width() * _SIDE_SHARE), _NARROWEST_SIDE), widest))

    def _show_controls(self) -> None:
        activity = self.activity
        locked = bool(activity and not activity.allows_editing)
        self.editor.lock(locked)
        self.tools.setVisible(not locked and activity is None)
        self._shapers.setVisible(not locked)
        self.answer.setVisible(activity is None or activity.shows_the_answer)
        self.presenter.side_panes.setVisible(not self._view_is_taken)
        self.bar.setVisible(not self._view_is_taken)
        self.commands_changed.emit()

    def _follow_activity(self) -> None:
        self.tools.buttons["select_tool"].click()
        self.player.pause()
        self.what_if.clear()
        self._show_controls()
        self.follow_playing()
        self.setFocus()

    def _solve_the_edit(self) -> None:
        self.solving.solved = None  # It is of the old grid, so nothing may be drawn from it meanwhile.
        self.what_if.note_the_edit(self.show_now)
        self.solve()

    def _start_afresh(self) -> None:
        self.what_if.follow(())
        self.player.pause()
        self.solve()

    def _follow_preference(self, name: str) -> None:
        if name == "hide_answer":
            self.follow_playing()

    def _wait(self) -> None:
        self.paths.forget()
        self.presenter.hold(unsolved(self.editor.board, self.playing.methods))

    def follow_playing(self) -> None:
        solved, activity = self.solving.solved, self.activity
        if solved is None:
            return
        counts = solved.analyses[0].counts
        if counts and (self.playing.path or 0) > counts.numbered:  # A document's grid may be edited by hand.
            self.document.play(path=None)
            return
        self.what_if.follow(solved.changes)
        memo = self.playing.memo or not has_tree(self.editor.board, self.playing)
        code = listings(self.editor.board, self.playing.method, self._order, memo)
        self.presenter.code_pane.offer(code)
        whole, (show, *_) = show_of(solved.analyses, self.playing, solved.changes)
        self.show_now = show
        self.paths.describe(show)
        self._offer_views()
        if not self._view_is_taken:
            self._present(whole, show)
        # A new layout can take the focus from a cell that is being typed, and so edit the grid.
        if activity and self.solving.solved is solved:
            activity.take(show)
        self.commands_changed.emit()

    def _offer_views(self) -> None:
        playing = self.playing
        offered = has_tree(self.editor.board, playing)
        shown = (playing.view or TABLE) if playing.memo else TREE
        self.recursion.offer(CALL_VIEWS if offered else (), shown, switchable=offered)

    def _present(self, whole: Askable, show: GridShow) -> None:
        playing = self.playing
        if shows_tree(show.analysis.board, playing):
            if (tree := self._trees.tree(show.analysis, playing)) is None:
                scene = self.scene_view.scene
                if scene and scene.panels[0].shape == show.analysis.board.shape:
                    self.presenter.hold(scene)  # It may be of another tree, which must not be played.
                return
            whole = GridTreeShow(whole, show, tree, playing.view)
        else:
            self.recursion.leave_the_tree()
            if self._trees.drop_unless_of(show.analysis if has_tree(show.analysis.board, playing) else None):
                self.scene_view.tree_card.view.forget()
        self.load_steps(whole.steps, whole.fill_steps)
        self.presenter.present(whole)

    def _follow_scene(self, scene: Scene) -> None:
        side_panes = self.presenter.side_panes
        self.answer.show_headline(scene.headline)
        self.calls.show_scene(scene)
        show_words(self.paths.route, scene.path)
        side_panes.offer(self.calls, self._order == RECURSIVE)
        has_paths = bool(scene.path) and not self.playing.compared
        if has_paths != side_panes.offers(self.paths):
            side_panes.offer(self.paths, has_paths)
            side_panes.bring_forward(self.paths)
            self.commands_changed.emit()

    def _walk(self) -> None:
        """Play the walk, which comes just before the finished picture."""
        self.document.play(ripple=False, step=None)
        if self.show_now:
            self.player.seek(self.player.steps - self.show_now.walk_steps - 1)
            self.player.toggle()
