"""What a subject declares about a problem's tab."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from visualizer.base.messages import Message
from visualizer.formats.reading import SavedDocument
from visualizer.solver.subject import Problem
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page

PageMaker = Callable[[Document, Preferences], Page]


class Tab(NamedTuple):
    problem: Problem
    title: Message
    examples: Sequence[tuple[Message, SavedDocument]]  # The window opens on the first.
    blank: SavedDocument
    make_page: PageMaker
    has_gallery: bool = False  # It is offered in place of `examples`.
