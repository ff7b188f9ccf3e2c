"""An activity that fills the scene view itself, and what it asks of the page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtWidgets import QLabel

from visualizer.base.messages import Words
from visualizer.scene.model import Scene
from visualizer.teaching.explanation import Explanation
from visualizer.ui.parts.widgets import alert, set_kind, show_words
from visualizer.ui.tab.activity import Activity


def announce(target: QLabel, what: Words, kind: str = "") -> None:
    """Show a reply, and have a screen reader say it."""
    show_words(target, what)
    set_kind(target, kind)
    alert(target)


class ActivityHost(Protocol):
    @property
    def delayed(self) -> SignalInstance | None:
        """The input is being solved afresh."""

    def lend(self, choose: Callable[[Any], None]) -> bool:
        """Send each picked cell to `choose`. False while there is nothing to show."""

    def reclaim(self) -> None: ...

    def take(self, show: Any) -> bool:
        """False if this show is of no use, and another will follow."""

    def is_new(self) -> bool:
        """Whether the show just taken makes the work so far void."""

    def scene(self) -> Scene | None:
        """What is in the view, unless it is stale."""


AnyHost = TypeVar("AnyHost", bound=ActivityHost)


class ViewActivity(Activity, Generic[AnyHost]):
    """While the input is being solved afresh, it waits."""

    fills_the_view = True
    allows_editing = False

    def __init__(self, host: AnyHost) -> None:
        super().__init__()
        self.host = host
        self._had_the_focus = False

    def start(self) -> None:
        if self.host.delayed is not None:
            self.host.delayed.connect(self._wait)
        if not self.host.lend(self.choose):
            self._had_the_focus = True
            self.hide()

    def leave(self) -> None:
        if self.host.delayed is not None:
            self.host.delayed.disconnect(self._wait)
        self.host.reclaim()

    def take(self, show: object) -> None:
        if not self.host.take(show):
            return
        self.show()
        if self.starts_afresh():
            self.restart()
        self.draw()
        if self._had_the_focus and self.isVisible():
            self.take_focus(Qt.FocusReason.TabFocusReason)
        self._had_the_focus = False

    def work(self) -> Scene | None:
        scene = self.host.scene()
        return scene and replace(scene, explanation=self.verdict_in_words())

    def verdict_in_words(self) -> Explanation:
        raise NotImplementedError

    def starts_afresh(self) -> bool:
        return self.host.is_new()

    def restart(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def choose(self, cell: Any) -> None:
        """By a click or by Enter."""
        raise NotImplementedError

    def _wait(self) -> None:
        self._had_the_focus |= self.isAncestorOf(self.window().focusWidget())
        self.hide()
