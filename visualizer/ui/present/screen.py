"""The full screen. It is a window of its own, so the main one stays just as it was."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QScreen,
    QShortcut,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.keys import PRESENT
from visualizer.ui.parts.system import is_mac
from visualizer.ui.parts.widgets import label
from visualizer.ui.present.console import Console
from visualizer.ui.present.place import LecturePlace
from visualizer.ui.present.stage import PresentationStage
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import tr

_STAGE = 760, 620  # The stage is laid out at about this size, and magnified to fill the screen.
_HINT_MS = 6000
_CLICKER_KEYS = {"onward": ("PgDown", "Right", "Down"), "backward": ("PgUp", "Left", "Up", "Backspace")}
_PLAYER_KEYS = {
    "forward": (".",),
    "back": (",",),
    "first": ("Home", "<"),
    "last": ("End", ">"),
    "play": ("Space",),
    "next_change": ("]",),
    "previous_change": ("[",),
}


@guarded
class Screen(QGraphicsView):
    quit_wanted = Signal()
    passed_end = Signal(int)  # 1 or -1
    stage: PresentationStage

    def __init__(self, page: Page, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowFlag(Qt.WindowType.Window)
        self.setWindowTitle(tr("Presentation"))
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._preferences, self._window = page.preferences, window
        self._swapped = False
        self.console: Console | None = None
        self._acts: dict[str, Callable[[], object]] = {}  # by their keys
        self.setScene(QGraphicsScene(self))
        self.hint = label(kind="hint", wrap=True)
        self._set_the_stage(page)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hint_timer = QTimer(self, singleShot=True, interval=_HINT_MS)
        self._hint_timer.timeout.connect(self._hide_hint)
        for command, keys in (_CLICKER_KEYS | _PLAYER_KEYS).items():
            self._bind(partial(self._run, command), *keys)
        self._bind(lambda: self.stage.toggle_code(), "C")
        self._bind(self._toggle_holding, "H")
        self._bind(lambda: self.stage.scene_view.zoom_in(), "+", "=", "Ctrl++", "Ctrl+=")
        self._bind(lambda: self.stage.scene_view.zoom_out(), "-", "Ctrl+-")
        self._bind(lambda: self.stage.scene_view.fit(), "0", "Ctrl+0")
        self._bind(self._swap_displays, "S")
        self._bind(self._escape, "Esc")
        self._bind(self._leave, *PRESENT.here)
        self._bind(self.quit_wanted.emit, "Ctrl+Q")
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenAdded.connect(self._place_windows, Qt.ConnectionType.QueuedConnection)
            app.screenRemoved.connect(self._place_windows, Qt.ConnectionType.QueuedConnection)

    def fill_the_screen(self) -> None:
        room, _ = self._displays
        self.setScreen(room)
        self.setGeometry(room.geometry())
        self.showFullScreen()
        self._follow_stage()
        self.activateWindow()
        self._show_hint()

    def show_page(self, page: Page) -> None:
        """Another tab's, without leaving the full screen."""
        old, proxy = self.stage, self._proxy
        self._set_the_stage(page)
        if not old.code.isHidden():
            self.stage.toggle_code()
        self._hide_hint()
        self._magnify()
        self._follow_stage()
        proxy.hide()
        proxy.deleteLater()

    def locate(self, place: LecturePlace | None) -> None:
        if place != self.stage.place:
            self.stage.place = place
            self.stage.refresh()

    def handlers(self) -> Handlers:
        """A Mac's menu bar stays in force over this window, and takes the keys that it has first."""
        view = self.stage.scene_view
        playing = {command: partial(self._run, command) for command in _PLAYER_KEYS}
        return {**playing, **view.zoom_handlers()}

    def event(self, event: QEvent) -> bool:
        """A table or the code would otherwise keep the keys for itself once it is clicked."""
        return event.type() != QEvent.Type.ShortcutOverride and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text():
            self._show_hint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.viewport().cursor().shape() == Qt.CursorShape.BlankCursor:
            self.viewport().unsetCursor()
        super().mouseMoveEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._magnify()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._leave()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._close_console()

    @property
    def _displays(self) -> tuple[QScreen, QScreen | None]:
        """The room's and the speaker's, who sits at the window. One that mirrors it is not a second."""
        own = self._window.screen()
        others = [one for one in QGuiApplication.screens() if not one.geometry().intersects(own.geometry())]
        if not others:
            return own, None
        return (own, others[0]) if self._swapped else (others[0], own)

    def _follow_stage(self) -> None:
        """The speaker gets a console once there is something to put on it."""
        stage = self.stage
        if self.console is None and self.isVisible() and (stage.place or stage.page.document.notes.strip()):
            self.console = Console(self._window, self._displays[1])
            self.console.pressed.connect(self._press)
            self.activateWindow()
        if self.console:
            self.console.follow(stage)

    def _close_console(self) -> None:
        console, self.console = self.console, None
        if console:
            console.withdraw()

    def _swap_displays(self) -> None:
        if self._displays[1]:
            self._swapped = not self._swapped
            self._place_windows()

    def _place_windows(self) -> None:
        """Also when a projector is plugged in or pulled out."""
        if not self._preferences.presenting:
            return
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.fill_the_screen()

    def _press(self, key: QKeySequence) -> None:
        if act := self._acts.get(key.toString()):
            act()

    def _set_the_stage(self, page: Page) -> None:
        self.stage = PresentationStage(page)
        self.stage.edit_cell = page.editing_on(self, self.stage.scene_view)
        self.stage.passed_end.connect(self.passed_end)
        self.stage.refreshed.connect(self._follow_stage)
        self._proxy = self.scene().addWidget(self.stage)
        self.hint.setParent(self.stage)

    def _magnify(self) -> None:
        scale = min(self.width() / _STAGE[0], self.height() / _STAGE[1])
        room = QRectF(0, 0, self.width() / scale, self.height() / scale)
        self.stage.magnification = scale
        self.stage.setFixedSize(room.toAlignedRect().size())
        self.setSceneRect(room)
        self.setTransform(QTransform.fromScale(scale, scale))
        self._place_hint()

    def _bind(self, act: Callable[[], object], *keys: str) -> None:
        for key in keys:
            QShortcut(QKeySequence(key), self).activated.connect(act)
            self._acts[QKeySequence(key).toString()] = act

    def _run(self, command: str) -> None:
        self._hide_hint()
        self.viewport().setCursor(Qt.CursorShape.BlankCursor)  # It would cover a word until it was moved.
        self.stage.run(command)

    def _escape(self) -> None:
        if not self.stage.page.clear_marks():
            self._leave()

    def _leave(self) -> None:
        self._preferences.presenting = False

    def _toggle_holding(self) -> None:
        self._preferences.hold_back = not self._preferences.hold_back
        self._show_hint()

    def _show_hint(self) -> None:
        holding = (
            tr("H: stop holding values back") if self._preferences.hold_back else tr("H: hold values back")
        )
        keys = tr(
            "Arrows, PageUp, PageDown: step · Space: play · C: code · {holding} · Esc: leave", holding=holding
        )
        if is_mac():  # Most have no PageUp or PageDown.
            keys = tr("Arrows: step · Space: play · C: code · {holding} · Esc: leave", holding=holding)
        if self.stage.passage:
            keys = tr("Arrows, PageUp, PageDown: turn the page · [.] [,]: step · C: code · Esc: leave")
        elif self.stage.goes_by_stops:
            keys = tr(
                "Arrows, PageUp, PageDown: by stops · [.] [,]: step · C: code · {holding} · Esc: leave",
                holding=holding,
            )
        keys = keys if self.stage.can_step else tr("C: code · Esc: leave")
        self.hint.setText(keys + " · " + tr("S swaps the two screens.") if self._displays[1] else keys)
        self.hint.show()
        self._place_hint()
        self._hint_timer.start()

    def _hide_hint(self) -> None:
        self.hint.hide()
        self.stage.keep_clear(0)

    def _place_hint(self) -> None:
        width = self.stage.width() - 12
        self.hint.ensurePolished()
        height = self.hint.heightForWidth(width) + 6
        self.hint.setGeometry(6, self.stage.height() - height - 2, width, height)
        self.stage.keep_clear(0 if self.hint.isHidden() else height)
