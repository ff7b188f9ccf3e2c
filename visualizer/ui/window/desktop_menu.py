"""Puts the program in the desktop's menu, or takes it out, when the user asks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import Words
from visualizer.desktop import entry_here
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice, fault_of
from visualizer.ui.tab.page import Handlers


class DesktopMenu(QObject):
    noticed = Signal(object)
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._entry, self._lane = entry_here(), Lane(self)
        self._is_added = bool(self._entry and self._entry.exists())

    def handlers(self) -> Handlers:
        if self._entry is None:
            return {}
        if self._is_added:
            return {"remove_shortcut": partial(self._change, self._entry.remove)}
        return {"add_shortcut": partial(self._change, self._entry.add)}

    def _change(self, work: Callable[[], Words]) -> None:
        self._lane.run(
            lambda _: work(), lambda told: self._end(Notice(told)), lambda error: self._end(fault_of(error))
        )

    def _end(self, notice: Notice) -> None:
        self._is_added = bool(self._entry and self._entry.exists())
        self.noticed.emit(notice)
        self.changed.emit()
