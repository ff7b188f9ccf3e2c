"""Sugoroku's tab."""

from visualizer.formats.reading import SavedDocument
from visualizer.solver.subject import Problem
from visualizer.solver.sugoroku.game import Game
from visualizer.teaching.sugoroku.words import EXAMPLES, INTRODUCTION
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page
from visualizer.ui.tab.tab import Tab


def _page(document: Document, preferences: Preferences) -> Page:
    from visualizer.ui.sugoroku.page import SugorokuPage  # Late, so that the window starts sooner.

    return SugorokuPage(document, preferences)


def sugoroku_tab(problem: Problem) -> Tab:
    examples = [(title, SavedDocument(game)) for title, game in EXAMPLES]
    return Tab(
        problem,
        INTRODUCTION.title,
        examples,
        SavedDocument(Game(10, 1, 1, 6, 6)),
        _page,
    )
