"""For the speaker alone: the document's notes, and what the next press brings."""

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QScreen
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget
from shiboken6 import isValid

from visualizer.base.messages import Words, msg
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.keys import PRESENT
from visualizer.ui.parts.widgets import GAP, Card, column, label, row, show_words
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.present.heading import Heading
from visualizer.ui.present.stage import PresentationStage
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import look, tr, words

_NOTES_TO_NEXT = 42, 58
_LINES_OF_NOTES, _SMALLEST_NOTES = 32, 16  # Their size is this part of the height, and at least these pixels.
_PREVIEW_SHAPE = 0.62  # Any higher for its width, and its cards would be mostly empty.


@guarded
class Console(QWidget):
    """It covers the main window, unless it is given a screen of its own."""

    pressed = Signal(QKeySequence)

    def __init__(self, window: QWidget, screen: QScreen | None) -> None:
        super().__init__(window)
        self._own_screen, self._had_the_focus = screen, window.focusWidget()
        self.heading, self.notes = Heading(), QPlainTextEdit(readOnly=True)
        self.notes.setProperty("kind", "notes")
        self.notes.setAccessibleName(tr("Notes"))
        self.notes.setPlaceholderText(tr("No notes. Title and Notes, in the File menu, adds them."))
        self._notes_shown = ""
        self._page: Page | None = None
        self.coming, self.afterwards = (label(kind="prose-title", wrap=True) for _ in range(2))
        self.preview = SceneView(bare=True)
        self.preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.preview.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._previewed: object = None
        self.sentence = label(kind="prose", wrap=True)
        self._next = column(
            label(tr("Next press"), "place"),
            self.coming,
            self.preview,
            self.sentence,
            None,
            self.afterwards,
            spacing=6,
        )
        self._next.setStretchFactor(self.preview, 100)  # The gap under it has only what is left.
        self._next.setContentsMargins(0, GAP, 0, 0)
        notes = Card(column(label(tr("Notes"), "place"), self.notes))
        halves = row(notes, self._next, spacing=2 * GAP)
        for index, share in enumerate(_NOTES_TO_NEXT):
            halves.setStretch(index, share)
        keys = tr("The keys of the full screen work here too. Esc ends the presentation.")
        keys += " " + tr("S swaps the two screens.") if screen else ""
        whole = column(self.heading, halves, label(keys, "muted"), spacing=GAP)
        whole.setStretch(1, 1)
        whole.setContentsMargins(2 * GAP, GAP, 2 * GAP, GAP)
        whole.setSizeConstraint(whole.SizeConstraint.SetNoConstraint)
        self.setLayout(whole)
        self.setAutoFillBackground(True)
        self.notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if screen:
            self.setWindowFlag(Qt.WindowType.Window)
            self.setWindowTitle(tr("Notes"))
            self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            self.setScreen(screen)
            self.setGeometry(screen.geometry())
            self.showFullScreen()
        else:
            window.installEventFilter(self)
            self.setGeometry(window.rect())
            self.show()

    def follow(self, stage: PresentationStage) -> None:
        page, place = stage.page, stage.place
        self._page = page
        self.heading.follow(page, place, with_steps=stage.has_steps)
        if page.document.notes != self._notes_shown:  # Otherwise each step would scroll them back.
            self._notes_shown = page.document.notes
            self.notes.setPlainText(self._notes_shown)
        step, coming = _next_press(stage)
        is_fleeting = page.player.playing and not stage.goes_by_stops  # It would only slow the room's.
        is_drawn = step is not None and page.presents_a_scene() and not is_fleeting
        show = page.presenter.show if is_drawn else None
        self.preview.setVisible(show is not None)
        self.sentence.setVisible(show is not None)
        if show and step is not None and (show, step, look()) != self._previewed:
            self._previewed = show, step, look()
            self.preview.show_scene(scene := show.scene(min(step, show.steps)))
            self.sentence.setText(words(scene.explanation.sentence))
        show_words(self.coming, coming)
        is_followed = place and place.next_title and step is not None
        show_words(self.afterwards, _next_part(stage) if is_followed else "")
        if not self._own_screen:
            self.raise_()
        self.setFocus()  # Or the preview would take the keys, or else a page that is out of sight.

    def withdraw(self) -> None:
        self.hide()
        self.deleteLater()
        if self._had_the_focus and isValid(self._had_the_focus) and self._had_the_focus.isVisible():
            self._had_the_focus.setFocus()
        elif self._page and isValid(self._page):  # The lecture has moved on to another tab.
            self._page.take_focus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notes.setStyleSheet(f"font-size: {max(_SMALLEST_NOTES, self.height() // _LINES_OF_NOTES)}px")
        self.preview.setMaximumHeight(round(self.width() * _NOTES_TO_NEXT[1] / 100 * _PREVIEW_SHAPE))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.pressed.emit(QKeySequence(PRESENT.here[0]))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Some layouts need Shift for a sign, and a Mac's arrows count as keys of the keypad."""
        held = event.modifiers() & ~(Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier)
        self.pressed.emit(QKeySequence(QKeyCombination(held, Qt.Key(event.key()))))


def _next_press(stage: PresentationStage) -> tuple[int | None, Words]:
    """The step of this document that it leads to, if any, and the same in words."""
    player = stage.page.player
    if passage := stage.passage:
        title = passage.next_title
        return None, msg("Next page: {title}", title=title) if title else msg("This is the end.")
    if not stage.has_steps or player.finished:
        return None, _next_part(stage)
    if player.step == player.steps:
        return None, stage.page.caveat()  # It says that more steps are to come.
    if stage.question and not stage.goes_by_stops:
        return player.step + 1, msg("Shows what is held back.")
    if not stage.goes_by_stops:
        return player.step + 1, msg("Takes one step.")
    stops, stop = [one for one in player.stops if 0 < one <= player.steps], player.next_stop
    if stop not in stops:
        return stop, msg("Plays to the last step.")
    return stop, msg("Plays to stop {number} of {count}.", number=stops.index(stop) + 1, count=len(stops))


def _next_part(stage: PresentationStage) -> Words:
    title = stage.place.next_title if stage.place else ""
    return msg("Next part: {title}", title=title) if title else msg("This is the end.")
