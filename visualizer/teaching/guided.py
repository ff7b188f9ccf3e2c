"""The shape of a guided lesson. Each page loads an example at a step."""

from collections.abc import Sequence
from dataclasses import dataclass

from visualizer.base.messages import Message
from visualizer.formats.reading import SavedDocument
from visualizer.solver.grid.problem import Path


@dataclass(frozen=True)
class LessonPage:
    title: Message
    text: Message  # Its numbers are arguments, which a test holds to the solver.
    example: SavedDocument
    compared: str | None = None  # a method to show beside the example's
    routes: Sequence[Path] = ()  # to draw on the grid
    view: str = "table"  # for a tab that has several


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Message
    pages: Sequence[LessonPage]
    refutes: str | None = None  # the wrong method that it leads up to
