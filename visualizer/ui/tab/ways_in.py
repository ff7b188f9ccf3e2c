"""A line of links under the problem's rules, so that a newcomer need not search the menus."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from visualizer.base.messages import Words, msg
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import button, row
from visualizer.ui.theme.appearance import words

# By the names in `commands`.
_TITLES = {
    "play": msg("Watch the table fill"),
    "lesson": msg("Take the lesson"),
    "try_route": msg("Try a route yourself"),
    "your_code": msg("Check your own code"),
}
_SPACING = 18


@guarded
class WaysIn(QWidget):
    def __init__(self, run: Callable[[str], object]) -> None:
        super().__init__()
        self._links = {
            name: button(words(title), partial(run, name), "link") for name, title in _TITLES.items()
        }
        self._available: Collection[str] = ()
        for link in self._links.values():
            link.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each has its keys in the menus.
            link.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(row(*self._links.values(), None, spacing=_SPACING))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def offer(self, available: Collection[str]) -> None:
        """In a narrow window the last ones go, so that none is clipped."""
        self._available, room = available, self.width() + _SPACING
        for name, link in self._links.items():
            room -= (link.sizeHint().width() + _SPACING) * (name in available)
            link.setVisible(name in available and (room >= 0 or name == "play"))

    def rename(self, name: str, title: Words) -> None:
        """With no title, a link gets its usual one back."""
        self._links[name].setText(words(title or _TITLES[name]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.offer(self._available)
