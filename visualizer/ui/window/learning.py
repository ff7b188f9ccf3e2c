"""What the Learn menu offers for a page. Each activity is imported on first use."""

from collections.abc import Callable
from functools import partial
from typing import cast

from visualizer.formats.reading import SavedDocument
from visualizer.teaching.guided import Lesson
from visualizer.teaching.syllabus import LESSONS, WHY_NOT_LESSONS
from visualizer.ui.grid.page import GridPage
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import words
from visualizer.ui.window.menus import MenuEntries
from visualizer.ui.window.workspace import Workspace


class Learning:
    """Lessons, Why Not…? and Another grid change the input, so they get a scratch document."""

    def __init__(self, workspace: Workspace, page_in_front: Callable[[], Page]) -> None:
        self._workspace, self._page = workspace, page_in_front
        self._bookmarks: dict[Lesson, int] = {}  # A lesson that was closed part-way opens where it was left.

    def handlers(self) -> Handlers:
        page, found = self._page(), {}
        if lesson := LESSONS.get(self._workspace.name):
            found["lesson"] = partial(self._teach, lesson)
        return found | {name: partial(self._begin, name) for name in page.activities()}

    def why_not_entries(self) -> MenuEntries:
        lesson = WHY_NOT_LESSONS.get(self._workspace.name)
        return [
            *([(words(lesson.title), partial(self._teach, lesson))] if lesson else []),
            *(
                (words(title), partial(self._refute, name))
                for name, title in self._page().wrong_methods().items()
            ),
        ]

    def _begin(self, name: str) -> None:
        page = self._page()
        if page.activity and page.activity.goes_on_as == name:
            page.activity.take_focus()
        else:
            activity = page.activities()[name]()
            activity.scratch_page = self._page_with
            page.activity_card.begin(activity)

    def _page_with(self, example: SavedDocument) -> Page:
        """A scratch copy that is open already keeps what the user made there, to offer it on closing."""
        reused, page = self._workspace.document.scratch, self._scratch_page(example)
        if reused:
            page.document.show_example(example)
        return page

    def _scratch_page(self, saved: SavedDocument) -> Page:
        self._page().activity_card.withdraw()
        self._workspace.open_scratch(saved)
        return self._page()

    def _teach(self, lesson: Lesson) -> None:
        from visualizer.ui.learn.lesson import LessonPane

        page, onward = self._scratch_page(lesson.pages[0].example), None
        if lesson.refutes:
            onward = partial(self._refute, lesson.refutes)
        elif "practise" in page.activities():
            onward = partial(self._begin, "practise")
        page.activity_card.begin(LessonPane(page, lesson, self._bookmarks, onward))

    def _refute(self, method: str) -> None:
        from visualizer.ui.grid.learn.why_not import WhyNot

        page = cast(GridPage, self._scratch_page(self._workspace.document.snapshot()))
        lesson = WHY_NOT_LESSONS.get(page.problem.name)
        story = partial(self._teach, lesson) if lesson and lesson.refutes == method else None
        page.activity_card.begin(WhyNot(page, method, story))
