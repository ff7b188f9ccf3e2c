"""What a grid problem's words module provides."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from visualizer.base.formula import FormulaLine, TableCell
from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import number
from visualizer.solver.grid.paths import PathCounts
from visualizer.solver.grid.problem import Entry
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import Working
from visualizer.solver.trace import Array
from visualizer.teaching import phrases
from visualizer.teaching.explanation import Headline, Introduction, Line
from visualizer.teaching.grid.formulas import CellLeaves
from visualizer.teaching.guided import Lesson

# The lines of a formula with the numbers put in, and the same in plain sentences.
Reasoning = tuple[Sequence[FormulaLine], Words]


class Body(NamedTuple):
    """A method's part of a listing, at `grid[i][j]`. The grid takes the judge's name for it.

    In `lines`, {0}, {1} and {2} stand for the neighbours' entries.
    """

    outside: str
    base: str
    lines: tuple[str, ...]  # The last is the cell's entry.
    ending: tuple[str, ...] = ("return {0}",)  # {0} is the answer cell's entry; the neighbours' follow.
    wall: str | None = None
    constants: tuple[str, ...] = ()


class JudgeForm(NamedTuple):
    """The method of `class Solution` that a judge calls."""

    function: str
    title: str = ""  # where a problem has several
    size_only: bool = False  # It is given m and n, and no grid.


class TableText(NamedTuple):
    title: Message
    function: str
    meaning: Message  # of a cell
    rule: Message  # the recurrence in general
    reason: Callable[[Working, CellLeaves], Reasoning]  # for the base case and for a cell that has a path
    body: Body
    # What a cell shows beneath its first field, from its second.
    note: Callable[[int], str] | None = None
    flaw: Message | None = None  # why a wrong method is wrong
    # The lines that state a cell's entry, given whether its count is exact. None: it is one plain number.
    stated: Callable[[Entry, bool, TableCell | None], Sequence[FormulaLine]] | None = None
    nothing: str = "∅"  # what a wall, or a cell with no path, is worth to the cells that read it
    discards: bool = False  # whether a cell keeps one path from the start, and throws the others away


class WalkText(NamedTuple):
    title: Message
    meaning: Message
    rule: Message
    listing: tuple[Line, ...]
    flaw: Message | None = None


class Example(NamedTuple):
    title: Message
    rows: Sequence[object]
    method: str | None = None
    order: str | None = None


class RunningValue(NamedTuple):
    """What a walker carries: its value after each cell of a path, and that as a line of arithmetic."""

    name: Message
    caption: Message
    values: Callable[[Array], Array]
    line: Callable[[Array], Words]
    worth_name: Message | None = None  # what a path is judged by, if that is not what it carries
    plot_title: Callable[[int], Message] | None = None  # of a right and a wrong path, from their start

    def start(self, values: Array) -> int:
        """What a walker sets out with, to get through these values."""
        return int(self.values(values)[0] - values[0])


class Coaching(NamedTuple):
    """What practice and routes need to know."""

    fields: tuple[Message, ...] = (msg("Value"),)  # the name of each number in a table cell
    choosing: Message | None = None  # which neighbour a cell builds on. None: practice does not ask.
    worth: Callable[[int], Message] | None = None  # of a route, as a phrase


class ProblemText(NamedTuple):
    introduction: Introduction
    input_caption: Message
    methods: Mapping[str, TableText | WalkText]
    headline: Callable[[Solution, PathCounts | None], Headline]
    examples: Sequence[Example]  # The window opens on the first.
    editing_hint: Message = msg("Click a cell and type.")
    forms: Sequence[JudgeForm] = (JudgeForm("solve"),)
    running: RunningValue | None = None
    coaching: Coaching = Coaching()
    lesson: Lesson | None = None
    why_not: Lesson | None = None  # leads up to a wrong method
    # The dungeon's paths are the table's routes, and must not be called all the optimal paths.
    paths_title: Message = phrases.OPTIMAL_PATHS
    path_title: Callable[[str, str], Message] = phrases.path_title  # from the path's number and the total
    through: Callable[[str, str], Message] = phrases.paths_through  # from those through a cell and the total
    value_text: Callable[[int], str] = number
    value_name: Message | None = msg("Value")  # what a brush paints
    signed: bool = False  # whether positive values are good and negative ones bad
    usual_values: tuple[int, int] = (0, 9)  # for a random grid
    shading: Message = msg("the deeper the colour, the more paths pass")
