"""What the two pages that edit and run a user's code share: Your Code and Check My Solution."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication

from visualizer.base.messages import msg
from visualizer.teaching.explanation import Introduction
from visualizer.ui.code.find_bar import FindBar
from visualizer.ui.code.text_box import TextBox, edit_handlers
from visualizer.ui.parts.notices import Notice
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import set_kind
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page

_ROOMY = 1700  # a window wide enough for larger code
_MOST_FUNCTIONS = 12


class CodePage(Page):
    def __init__(self, document: Document, preferences: Preferences, introduction: Introduction) -> None:
        super().__init__(document, preferences, introduction)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _editing_handlers(self, finder: FindBar) -> dict[str, Callable[[], object]]:
        finding = {"find": finder.open, "find_next": finder.next, "find_previous": finder.previous}
        return {**finding, **edit_handlers(self.focusWidget())}

    def _get_ready_to_run(self) -> None:
        QApplication.inputMethod().commit()  # A click on the button leaves a composition open.
        self.noticed.emit(Notice(""))
        self.player.pause()

    def _ask_which_function(self, names: Sequence[str], run_from: Callable[[str], None]) -> None:
        choices = [(name, partial(run_from, name)) for name in names[:_MOST_FUNCTIONS]]
        self.noticed.emit(Notice(msg("Which function should be run?"), choices=choices))

    def _size_the_text(self, *boxes: TextBox) -> None:
        for box in boxes:
            set_kind(box, "large-box" if self.width() >= _ROOMY else "box")

    def _follow_focus(self) -> None:
        if self.isVisible():
            self.commands_changed.emit()
