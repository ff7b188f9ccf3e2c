"""The Your Code tab, and the program that it opens on."""

from visualizer.base.messages import msg
from visualizer.formats.document import SavedDocument
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Problem
from visualizer.teaching.program.gallery import entry_named, gallery
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page
from visualizer.ui.tab.tab import Tab
from visualizer.ui.theme.appearance import look

TITLE = msg("Your Code")
_FIRST = "common-subsequence/table"


def _page(document: Document, preferences: Preferences) -> Page:
    from visualizer.ui.program.page import ProgramPage  # Late, so that the window starts sooner.

    return ProgramPage(document, preferences)


def _gallery() -> list[tuple[str, SavedDocument]]:
    return [(entry.full_title(look().language), SavedDocument(entry.program)) for entry in gallery()]


def _tab(problem: Problem) -> Tab:
    examples = [(TITLE, SavedDocument(entry_named(_FIRST).program))]
    return Tab(problem, TITLE, examples, SavedDocument(Program("")), _page, _gallery)


SUBJECT = _tab
