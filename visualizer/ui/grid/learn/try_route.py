"""Try a Route: walk from the start, and see the route beside the best."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from visualizer.base.messages import InputError, Words, msg
from visualizer.scene.grid.route import route_scene
from visualizer.solver.grid.problem import UP_LEFT, Move
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.route import Route
from visualizer.teaching.phrases import ARROWS, DIRECTIONS
from visualizer.ui.grid.learn.hosts import GridHost
from visualizer.ui.grid.page import GridPage
from visualizer.ui.learn.view_activity import ViewActivity, announce
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.keys import key_name
from visualizer.ui.parts.widgets import Pane, button, column, holding, label, row, show_words
from visualizer.ui.player.explanation_view import PlotView
from visualizer.ui.player.panel_view import ARROW_KEYS
from visualizer.ui.tab.activity import Activity
from visualizer.ui.theme.appearance import tr, words

# Home is up-left on a number pad.
_KEYS: dict[int, Move] = {**{key: Move(*way) for key, way in ARROW_KEYS.items()}, Qt.Key.Key_Home: UP_LEFT}
_WITHHELD = msg("Turn off Hide Answer to see how your route did.")


@guarded
class TryRoute(ViewActivity[GridHost]):
    title = msg("Try a route")

    def __init__(self, page: GridPage) -> None:
        super().__init__(GridHost(page))
        self.page = page
        self.route: Route | None = None
        self._resumed: Route | None = None
        self.carried, self.standing = label(kind="long-figure", wrap=True), label(kind="title", wrap=True)
        self.verdict, self.fault = label(wrap=True), label(wrap=True)
        self.plot = PlotView()
        self._moves = {
            button(f"{ARROWS[move]} {words(DIRECTIONS[move])}", self._press): move
            for move in page.problem.moves
        }
        how = (
            msg("Use the arrow keys, or click a cell."),
            msg("{key} goes up-left.", key=key_name("Home")) if UP_LEFT in page.problem.moves else "",
            msg("{key} takes a move back.", key=key_name("Backspace")),
        )
        self._walking = holding(column(row(*self._moves, None), label(words(how), "muted", wrap=True)))
        self._back = button(tr("Take back"), self._take_back)
        self._again = button(tr("Start again"), self._start_again)
        pane = Pane()
        pane.fill(self._walking, self.carried, self.standing, self.verdict, self.plot, self.fault, None)
        self.setLayout(column(row(self._back, self._again, None), pane))
        self.keys_go_to = page.editor
        self._views = [card.view for card in page.scene_view.cards]

    def start(self) -> None:
        super().start()
        for view in self._views:
            view.installEventFilter(self)

    def leave(self) -> None:
        super().leave()
        for view in self._views:
            view.removeEventFilter(self)

    def moved_to(self, page: GridPage) -> Activity:
        moved = TryRoute(page)
        moved._resumed = self.route or self._resumed
        return moved

    def verdict_in_words(self) -> Explanation:
        return Explanation(self.standing.text(), self.verdict.text())

    def restart(self) -> None:
        assert self.host.shown is not None
        resumed, self._resumed, analysis = self._resumed, None, self.host.shown.analysis
        self.route = (
            resumed if resumed and resumed.board is analysis.board else Route.begun(analysis.solution.paths)
        )
        self.fault.hide()
        self.draw()
        self.host.zoom_to(self.route.cells[0])

    def draw(self) -> None:
        route, shown = self.route, self.host.shown
        assert route is not None and shown is not None
        show_words(self.carried, "" if route.ended else route.so_far())
        announce(self.standing, route.standing(), "title")
        show_words(self.verdict, (_WITHHELD if shown.hide_answer else route.verdict()) if route.ended else "")
        self._walking.setVisible(not route.ended)
        for move_button, move in self._moves.items():
            move_button.setEnabled(move in route.open_moves)
        for undoing in (self._back, self._again):
            undoing.setEnabled(len(route.cells) > 1)
        scene = route_scene(shown, route)
        self.plot.show_plot(scene.plot)
        self.page.editor.move_cursor(route.cells[-1])
        self.host.present(scene)

    def choose(self, cell: Cell) -> None:
        self._change(partial(Route.led_to, cell=cell))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._use_key(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._use_key(event))

    def _use_key(self, event: QKeyEvent) -> bool:
        if event.key() in _KEYS:
            self._change(partial(Route.moved, move=_KEYS[event.key()]))
        elif event.key() == Qt.Key.Key_Backspace:
            self._take_back()
        else:
            return False
        return True

    def _press(self) -> None:
        pressed = self.sender()
        assert isinstance(pressed, QPushButton)
        self._change(partial(Route.moved, move=self._moves[pressed]))

    def _take_back(self) -> None:
        self._change(Route.taken_back)

    def _start_again(self) -> None:
        self.restart()
        self.take_focus()

    def _change(self, change: Callable[[Route], Route]) -> None:
        if self.route is None or self.host.shown is not self.page.show_now:
            return
        fault: Words = ""
        try:
            self.route = change(self.route)
        except InputError as error:
            fault = "" if self.route.ended else error.message
        announce(self.fault, fault, "error")
        self.draw()
