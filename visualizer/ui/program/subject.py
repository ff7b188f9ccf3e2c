"""The Your Code tab, and the program that it opens on."""

from visualizer.base.messages import msg
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Problem
from visualizer.teaching.explanation import Introduction
from visualizer.teaching.program.gallery import entry_named
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.tab.activity import Activity
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page
from visualizer.ui.tab.tab import Tab

_TITLE = msg("Your Code")
_INTRODUCTION = Introduction(
    _TITLE,
    "",
    msg("Paste a solution in Python, C++ or Java. Run plays its table, and Check looks for a failing input."),
    msg("This is no sandbox: run only code that you trust."),
)
_FIRST = "common-subsequence/table"


def _page(document: Document, preferences: Preferences) -> Page:
    from visualizer.ui.program.page import ProgramPage  # Late, so that the window starts sooner.

    def practise(page: ProgramPage) -> Activity:
        from visualizer.ui.learn.practise import Practise
        from visualizer.ui.program.practice_host import ProgramPracticeHost

        return Practise(ProgramPracticeHost(page))

    return ProgramPage(document, preferences, _INTRODUCTION, practise)


def program_tab(problem: Problem) -> Tab:
    examples = [(_TITLE, SavedDocument(entry_named(_FIRST).program))]
    return Tab(problem, _TITLE, examples, SavedDocument(Program("")), _page, has_gallery=True)
