"""What Practise asks of a tab, and the parts that every tab's answer shares."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Message, Words
from visualizer.base.progress import Progress
from visualizer.formats.reading import SavedDocument
from visualizer.solver.subject import Case
from visualizer.solver.trace import Cell
from visualizer.teaching.practice.exercise import Exercise, Question
from visualizer.teaching.practice.session import Practice
from visualizer.ui.learn.view_activity import ActivityHost
from visualizer.ui.player.panel_view import PanelView
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page


class PracticeHost(ActivityHost, Protocol):
    options: QWidget  # to choose which run is practised
    fields: Sequence[Message]  # the parts of a value
    may_have_no_path: bool

    @property
    def page(self) -> Page: ...

    @property
    def view(self) -> QWidget:
        """Where cells are picked."""

    @property
    def another(self) -> Callable[[Sequence[Case]], Callable[[Progress], SavedDocument]] | None:
        """From the inputs met so far, a job that finds a fresh one. None if the subject makes none."""

    def obstacle(self) -> Words:
        """Why there is nothing to practise on, if so."""

    def read_field(self, text: str) -> object:
        """Raises InputError."""

    def prepare(self, resumed: Exercise[Any] | None) -> Callable[[], Exercise[Any]]:
        """A job for a worker. It gives `resumed` if that still fits, or starts where the player stands."""

    def draw(self, practice: Practice[Any]) -> None: ...

    def look_at(self, cell: Any) -> None: ...

    def follow(self, practice: Practice[Any]) -> None:
        """Keep the cursor with the question."""

    def stand_at(self, step: int | None) -> None: ...


class Bookmark:
    """Where the player stood when Practise opened."""

    def __init__(self, document: Document, *, shares_steps: bool) -> None:
        """A tree with no memo has steps of its own, in which a step of practice means nothing."""
        self._document, self._shares_steps = document, shares_steps
        self._case, self._playing = document.case, document.playing
        self._answered = False

    def watch(self, practice: Practice[Any]) -> None:
        self._answered |= bool(practice.results)

    def go_back(self) -> None:
        """Unless the learner has moved the run on, or it is another run by now."""
        document = self._document
        same_run = document.case is self._case and document.playing.solves_as(self._playing)
        if same_run and not (self._answered and self._shares_steps):
            document.play(step=self._playing.step)


def centre_the_cursor(view: PanelView) -> None:
    view.move_cursor(view.viewport.nearest_cell(view.viewport.area.center()))


def keep_the_cursor_with(view: PanelView, question: Question | None, cell: Cell) -> None:
    """Moves the keyboard's cursor to the cell, unless that would give the answer away."""
    if question in (Question.VALUE, Question.CHOICE):
        view.move_cursor(cell)
    if not view.viewport.area.contains(view.viewport.rect(view.cursor_cell).center()):
        centre_the_cursor(view)
