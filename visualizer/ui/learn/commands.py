"""What the Learn menu offers for a page. Each activity is imported on first use."""

from functools import partial

from visualizer.lessons.catalogue import text_of
from visualizer.lessons.guided import Lesson
from visualizer.lessons.syllabus import LESSONS, WHY_NOT_LESSONS
from visualizer.ui.appearance import words
from visualizer.ui.grid.page import GridPage
from visualizer.ui.menus import Entries
from visualizer.ui.page import Handlers, Page


def learn_handlers(page: Page) -> Handlers:
    found = {}
    if lesson := LESSONS.get(page.document.case.problem.name):
        found["lesson"] = partial(_teach, page, lesson)
    if isinstance(page, GridPage):
        found |= {
            "practise": partial(_practise, page),
            "try_route": partial(_try_route, page),
            "check_table": partial(_check_table, page),
        }
    return found


def why_not_entries(page: Page) -> Entries:
    if not isinstance(page, GridPage):
        return []
    lesson, texts = WHY_NOT_LESSONS.get(page.problem.name), text_of(page.problem).methods
    wrong = [name for name, method in page.problem.methods.items() if method.wrong]
    return [
        *([(words(lesson.title), partial(_teach, page, lesson))] if lesson else []),
        *((words(texts[name].title), partial(_refute, page, name)) for name in wrong),
    ]


def _teach(page: Page, lesson: Lesson) -> None:
    from visualizer.ui.learn.lesson import LessonPane

    onward = None
    if isinstance(page, GridPage):
        onward = partial(_refute, page, lesson.refutes) if lesson.refutes else partial(_practise, page)
    page.activity_card.begin(LessonPane(page, lesson, onward))


def _refute(page: GridPage, method: str) -> None:
    from visualizer.ui.learn.why_not import WhyNot

    lesson = WHY_NOT_LESSONS.get(page.problem.name)
    story = partial(_teach, page, lesson) if lesson and lesson.refutes == method else None
    page.activity_card.begin(WhyNot(page, method, story))


def _practise(page: GridPage) -> None:
    from visualizer.ui.learn.practise import Practise

    if isinstance(page.activity, Practise):
        page.activity.setFocus()
    else:
        page.activity_card.begin(Practise(page))


def _try_route(page: GridPage) -> None:
    from visualizer.ui.learn.try_route import TryRoute

    page.activity_card.begin(TryRoute(page))


def _check_table(page: GridPage) -> None:
    from visualizer.ui.learn.check_table import CheckTable

    page.activity_card.begin(CheckTable(page))
