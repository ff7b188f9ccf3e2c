"""Tells the user things without a modal box: a bar for notes and faults, and a sign of slow work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QProgressBar, QPushButton, QWidget

from visualizer.base.messages import InputError, Words, msg
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.widgets import Card, IconButton, alert, button, label, row, set_kind
from visualizer.ui.theme.appearance import tr, words

UNCHANGED = msg("Nothing was changed.")
_CHOICES_IN_A_ROW = 3


@dataclass(frozen=True)
class Notice:
    words: Words
    fault: bool = False
    choices: Sequence[tuple[Words, Callable[[], object]]] = ()


def fault_of(error: Exception, undone: Words = "") -> Notice:
    """The notice for an error that the user can mend. Any other is raised again."""
    if isinstance(error, InputError):
        return Notice((error.message, undone), fault=True)
    if isinstance(error, OSError):
        return Notice(
            (msg("The system says: {reason}.", reason=error.strerror or str(error)), undone), fault=True
        )
    raise error


class NoticeBar(Card):
    def __init__(self) -> None:
        super().__init__(kind="note")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._choices: dict[QPushButton, Callable[[], object]] = {}
        self._outdated = False
        self._grid = QGridLayout()
        layout = row(self.text, self._grid, IconButton("close", tr("Dismiss"), self.hide, "flat"))
        layout.setStretch(0, 1)
        self.fill(layout, vertical=4)
        self.hide()

    def tell(self, notice: Notice) -> None:
        for old in self._choices:
            old.hide()
            old.deleteLater()
        self._choices = {button(words(title), self._choose): action for title, action in notice.choices}
        for index, choice in enumerate(self._choices):
            self._grid.addWidget(choice, *divmod(index, _CHOICES_IN_A_ROW))
        self._outdated = False
        self.text.setText(words(notice.words))
        set_kind(self, "fault" if notice.fault else "note")
        self.setVisible(bool(self.text.text()))
        if self.text.text():
            alert(self.text)

    def outdate(self) -> None:
        """A fault stays, because it may be a save that failed."""
        self._outdated = self.property("kind") == "note"

    def hide_if_outdated(self) -> None:
        if self._outdated:
            self.hide()

    def _choose(self) -> None:
        chosen = self.sender()
        assert isinstance(chosen, QPushButton)
        self.hide()
        self._choices[chosen]()


class Busy(QWidget):
    """Progress and Cancel for some lanes. Work that ends quickly never shows."""

    cancelled = Signal(object)  # the lanes that were at work

    def __init__(self, lanes: Callable[[], Sequence[Lane]]) -> None:
        super().__init__()
        self._lanes, self._was_busy = lanes, False
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setFixedWidth(90)
        self._bar.setAccessibleName(tr("Progress"))
        self.setLayout(row(self._bar, button(tr("Cancel"), self._cancel)))
        self.hide()
        timer = QTimer(self)
        timer.timeout.connect(self._poll)
        timer.start(150)

    def _poll(self) -> None:
        fractions = [lane.fraction for lane in self._lanes() if lane.busy]
        self.setVisible(bool(fractions) and self._was_busy)
        self._was_busy = bool(fractions)
        self._bar.setValue(round(100 * min(fractions, default=1)))

    def _cancel(self) -> None:
        working = [lane for lane in self._lanes() if lane.busy]
        for lane in working:
            lane.cancel()
        self.hide()
        self.cancelled.emit(working)
