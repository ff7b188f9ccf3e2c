"""A guided lesson's pane: a page of words, and the example that goes with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from visualizer.scene.playing import LessonRoutes
from visualizer.solver.subject import method_of
from visualizer.teaching.guided import Lesson, LessonPage
from visualizer.ui.learn.view_activity import announce
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import button, column, label, row
from visualizer.ui.tab.activity import Activity, Passage
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import tr, words

_TURNS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_PageUp: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_PageDown: 1,
}


@guarded
class LessonPane(Activity):
    hide_answer = False

    def __init__(
        self, page: Page, lesson: Lesson, bookmarks: dict[Lesson, int], onward: Callable[[], None] | None
    ) -> None:
        """`onward` starts the activity that follows the last page."""
        super().__init__()
        self.title = lesson.title
        self._page, self._lesson, self._onward = page, lesson, onward
        self._bookmarks = bookmarks
        self.number = self._bookmarks.get(lesson, 0)
        self._resumed = self._moved = False
        self.heading, self.text, self.place = label(wrap=True), label(wrap=True), label(kind="muted")
        self._back = button(tr("Back"), partial(self.turn, -1))
        self._next = button(tr("Next"), partial(self.turn, 1), "primary")
        self._reload = button(tr("Show this page's example again"), self._load)
        self._follow_up = button(
            tr("Compare on other grids") if lesson.refutes else tr("Practise this"), onward
        )
        self._done = button(tr("Finish"), self.finished.emit, "primary")
        turning = row(self.place, None, self._back, self._next, self._done)
        self.setLayout(column(turning, self.heading, self.text, row(self._reload, self._follow_up, None)))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(words(lesson.title))

    @property
    def current(self) -> LessonPage:
        return self._lesson.pages[self.number]

    def start(self) -> None:
        self._page.commands_changed.connect(self._follow_document)
        if self._resumed:
            self._show_words()
        else:
            self._load()

    def passage(self) -> Passage:
        pages, number = self._lesson.pages, self.number + 1
        following = pages[number].title if number < len(pages) else ""
        return Passage(self.current.title, self.current.text, number, len(pages), following)

    def moved_to(self, page: Page) -> Activity:
        moved = LessonPane(page, self._lesson, self._bookmarks, self._onward)
        moved.number, moved._resumed, self._moved = self.number, True, True
        return moved

    def leave(self) -> None:
        if self._moved:  # The lesson goes on, with the same document.
            return
        document = self._page.document
        document.play(routes=None)
        if self._lesson.refutes in document.playing.methods:
            document.play(method=method_of(document.case.problem, None), compared=None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _TURNS:
            self.turn(_TURNS[event.key()])
        else:
            event.ignore()

    @property
    def _on_show(self) -> bool:
        document, example = self._page.document, self.current.example
        return document.case == example.case and document.playing.method == method_of(
            example.case.problem, example.method
        )

    def turn(self, pages: int) -> None:
        if 0 <= self.number + pages < len(self._lesson.pages):
            self.number += pages
            self._load()

    def _load(self) -> None:
        current, example = self.current, self.current.example
        routes = LessonRoutes(
            example.case, method_of(example.case.problem, example.method), example.step, current.routes
        )
        self._page.document.show_example(
            example, compared=current.compared, view=current.view, routes=routes if current.routes else None
        )
        self._show_words()

    def _show_words(self) -> None:
        current, count = self.current, len(self._lesson.pages)
        last = self.number == count - 1
        self._bookmarks[self._lesson] = 0 if last else self.number
        self.place.setText(tr("Page {number} of {count}", number=self.number + 1, count=count))
        announce(self.heading, current.title, "title")
        announce(self.text, current.text)
        if not self._next.hasFocus() or last:
            self.setFocus()
        self._back.setEnabled(self.number > 0)
        self._next.setVisible(not last)
        self._done.setVisible(last)
        self._follow_document()

    def _follow_document(self) -> None:
        last = self.number == len(self._lesson.pages) - 1
        self._reload.setVisible(not self._on_show)
        self._follow_up.setVisible(last and self._on_show and self._onward is not None)
