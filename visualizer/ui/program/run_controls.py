"""Run, Check and Stop, and the choice of the function to start from."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words, msg
from visualizer.ui.parts.keys import key_name
from visualizer.ui.parts.widgets import Chooser, button, label, row
from visualizer.ui.theme.appearance import tr, words

_WIDEST_CHOICE = 170


class RunControls(QWidget):
    function_chosen = Signal(object)  # a name, or None

    def __init__(self, run: Callable[[], None], check: Callable[[], None], stop: Callable[[], None]) -> None:
        super().__init__()
        self.names: Sequence[str] = ()  # those that the user was last asked to choose from
        self._offered: list[str] = []
        self.status = label(kind="muted")
        self.function = Chooser(tr("Function to start from"))
        self.function.setToolTip(self.function.accessibleName())
        self.function.setMaximumWidth(_WIDEST_CHOICE)
        self.function.setMinimumWidth(_WIDEST_CHOICE // 2)
        self.function.activated.connect(self._choose)
        self.stop_button, self.run_button = button(tr("Stop"), stop), button(tr("Run"), run, "primary")
        self.run_button.setToolTip(tr("Run the program ({key})", key=key_name("Ctrl+Enter")))
        self.run_button.setMinimumWidth(72)
        self.check_button = button(tr("Check"), check, "primary")
        hint = tr("Look for an input on which this code fails ({key})", key=key_name("Ctrl+Shift+Enter"))
        self.check_button.setToolTip(hint)
        self.check_button.setMinimumWidth(72)
        self.setLayout(row(self.status, self.function, self.stop_button, self.run_button, self.check_button))

    def refresh(self, function: str | None, status: Words) -> None:
        """There is a status for as long as a run is under way."""
        self.status.setText(words(status))
        self.stop_button.setVisible(bool(status))
        self.function.setVisible(function is not None)
        names = [*self.names] if function in self.names else [function] if function else []
        if names != self._offered:
            self._offered = names
            self.function.offer([*((name, name) for name in names), (None, msg("Ask at the next run"))])
        if function:
            self.function.choose(function)

    def _choose(self) -> None:
        self.function_chosen.emit(self.function.value)
