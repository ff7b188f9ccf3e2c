"""A mode that takes over a tab for a while, such as practice, and the card that holds it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words
from visualizer.formats.reading import SavedDocument
from visualizer.scene.model import Scene
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import stop_all
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import Card, IconButton, column, label, row, show_words
from visualizer.ui.theme.appearance import tr


class Passage(NamedTuple):
    """A page of words that goes with what is on show."""

    title: Words
    text: Words
    number: int  # from 1
    total: int
    next_title: Words  # empty on the last


class Activity(QWidget):
    finished = Signal()
    title: Words = ""
    # If so, it fills the scene view itself, through the page's presenter, and the step and the player go.
    # If not, the tab works as usual, with the pane above the step.
    fills_the_view = False
    goes_on_as = ""  # the command that returns to it, where starting afresh would lose something
    allows_editing = True
    shows_the_answer = False  # whether the answer's card stays
    hide_answer: bool | None = None  # what Hide Answer is switched to while the pane is in sight
    # Gives the page of a scratch copy that holds an example. The Learn menu sets it.
    scratch_page: Callable[[SavedDocument], Any] | None = None
    # Not a focus proxy: one that lies outside the activity would lead Tab away before it reached any button.
    keys_go_to: QWidget | None = None

    def take_focus(self, reason: Qt.FocusReason = Qt.FocusReason.OtherFocusReason) -> None:
        (self.keys_go_to or self).setFocus(reason)

    def start(self) -> None:
        """Any earlier activity has left."""

    def take(self, show: Any) -> None:
        """The input is solved: at the start, as its extras arrive, and after every change."""

    def take_text(self, text: str) -> bool:
        """Whether it has used what was pasted."""
        return False

    def work(self) -> Scene | None:
        """What the learner has done, with the verdict on it, to be exported in place of the table."""
        return None

    def passage(self) -> Passage | None:
        """For the full screen, whose clicker then turns the pages."""
        return None

    def turn(self, pages: int) -> None:
        """To another passage, if there is one."""

    def moved_to(self, page: Any) -> "Activity":
        """The same activity, as far as it has got, for the page that replaces its own."""
        raise NotImplementedError

    def leave(self) -> None:
        """It is about to be deleted."""


@guarded
class ActivityCard(Card):
    changed = Signal()
    closed = Signal()  # and no other activity has taken its place

    def __init__(self, preferences: Preferences, *, scratch: bool) -> None:
        super().__init__()
        self.activity: Activity | None = None
        self._preferences = preferences
        self._hidden_before: bool | None = None  # the switch as it was, while an activity holds it
        self._title = label(kind="title", wrap=True)
        self.close_button = IconButton("close", tr("Close (Esc)"), self.end, "flat")
        heading = row(self._title, self.close_button)
        heading.setStretch(0, 1)
        self._column = column(heading, spacing=2)
        if scratch:
            self._column.addWidget(
                label(tr("A scratch copy: your own work is untouched."), "muted", wrap=True)
            )
        self.fill(self._column, vertical=8)
        self.hide()

    def begin(self, activity: Activity) -> None:
        self.withdraw()
        self.activity = activity
        activity.finished.connect(self._end_if_finished, Qt.ConnectionType.QueuedConnection)
        show_words(self._title, activity.title)
        self._column.addWidget(activity, 1)
        activity.start()
        self.show()
        self.changed.emit()
        activity.take_focus(
            Qt.FocusReason.TabFocusReason if activity.fills_the_view else Qt.FocusReason.OtherFocusReason
        )

    def end(self) -> None:
        self.withdraw()
        self.closed.emit()

    def withdraw(self) -> None:
        if activity := self.activity:
            self.activity = None
            activity.leave()
            stop_all(activity)
            self.hide()
            activity.hide()
            activity.deleteLater()
            self.changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        wanted = self.activity.hide_answer if self.activity else None
        if wanted not in (None, self._preferences.hide_answer) and not event.spontaneous():
            self._hidden_before = self._preferences.hide_answer
            self._preferences.hide_answer = not self._hidden_before

    def hideEvent(self, event: QHideEvent) -> None:
        """Also when another tab comes to the front, but not when the whole window goes."""
        if self._hidden_before is not None and not event.spontaneous() and self.window().isVisible():
            self._preferences.hide_answer, self._hidden_before = self._hidden_before, None

    def _end_if_finished(self) -> None:
        if self.sender() is self.activity:
            self.end()
