"""A Scene is what to show. The painter, the tooltips and the exporters read nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

import numpy as np

from visualizer.base.formula import TableCell
from visualizer.base.messages import Words, say
from visualizer.scene.tree.view import CallTree as CallTree
from visualizer.solver.trace import Array, Cell, Kind, Slot, Window
from visualizer.teaching.explanation import Explanation, Headline

if TYPE_CHECKING:
    from visualizer.scene.track import TrackDiagram

RAMP_LENGTH = 32


class Shade(IntEnum):
    """A cell's background is one byte: a flat shade, or the start of a ramp plus a level."""

    EMPTY = 0  # no value yet
    WALL = 1
    NO_PATH = 2
    PLAIN = 3
    ABSENT = 4  # no such cell, as past the end of a short row
    INITIAL = 5  # It still has the value that it was made with, which is written faintly.
    VALUE = 1 * RAMP_LENGTH
    GAIN = 2 * RAMP_LENGTH
    LOSS = 3 * RAMP_LENGTH
    PATH = 4 * RAMP_LENGTH

    def at(self, strength: Array) -> Array:
        """Shades along this ramp, for strengths from 0 to 1."""
        return (strength * (RAMP_LENGTH - 1)).astype(np.uint8) + np.uint8(self)


class Role(Enum):
    """What a mark or an arrow means. Each has one colour and one shape."""

    CURRENT = auto()
    READ = auto()
    TESTED = auto()  # read only by a condition
    READER = auto()  # reads the current cell, or is pushed to by it
    CHOSEN = auto()
    PATH = auto()
    WRONG = auto()
    OPEN_CALL = auto()
    SURVIVES = auto()
    CHANGED = auto()
    GHOST = auto()  # where the path went before an edit
    TOKEN = auto()
    DISCARDED = auto()  # a path that a cell does not keep
    OVERFLOW = auto()  # Its value did not fit in its type.
    UNSET = auto()  # It was read before anything had written it.
    WRAPPED = auto()  # A negative index came round to it.


LegendEntries = list[tuple[Role | Shade, Words]]


class Mark(NamedTuple):
    cell: Cell
    role: Role


class Arrow(NamedTuple):
    """Between any two cells of a panel. `weight`, from 0 to 1, is its thickness."""

    tail: Cell
    head: Cell
    role: Role
    weight: float = 0.5
    label: str = ""  # such as how many paths take this branch of a fork


class Link(NamedTuple):
    """An arrow from one panel to another. Each end is (the panel's place in the scene, row, column)."""

    tail: Slot
    head: Slot
    role: Role
    weight: float = 0.5


@dataclass(frozen=True, eq=False)
class Trail:
    """A walk that may jump, as an array of (row, column), perhaps with a number in each so far."""

    cells: Array
    role: Role
    badges: Array | None = None

    @cached_property
    def strides(self) -> Array:
        """How many cells each move spans: 1 to a neighbour."""
        spans: Array = np.maximum(*np.abs(np.diff(self.cells, axis=0)).T)
        return spans

    @cached_property
    def length(self) -> int:
        return int(self.strides.sum())

    @cached_property
    def area(self) -> "Area":
        """The cells that it visits, but for those off the grid."""
        rows, columns = self.cells[(self.cells >= 0).all(axis=1)].T
        mask = np.zeros((rows.max(initial=0) + 1, columns.max(initial=0) + 1), bool)
        mask[rows, columns] = True
        return Area(mask, self.role)


@dataclass(frozen=True, eq=False)
class Token:
    """A walker. During a step it glides along an array of (row, column), and then rests on the last."""

    cells: Array
    label: Callable[[int], str] | None = None  # what it carries at each of them
    levels: Array | None = None  # how full its bar is at each, up to 1. At 0 or less it has run out.
    role: Role = Role.TOKEN


@dataclass(frozen=True, eq=False)
class Area:
    """Any number of cells with one role."""

    mask: Array
    role: Role
    _pooled: dict[tuple[int, int], Array] = field(default_factory=dict)

    def seen_through(self, window: Window) -> Array:
        """Sampling would lose a thin line, so a sample is set if any cell that it stands for is."""
        strides = (window[0].step or 1, window[1].step or 1)
        if strides not in self._pooled:
            self._pooled[strides] = _pooled_rows(_pooled_rows(self.mask, strides[0]).T, strides[1]).T
        rows, columns = (
            slice(part.start // stride, -(-part.stop // stride))
            for part, stride in zip(window, strides, strict=True)
        )
        return self._pooled[strides][rows, columns]


def _pooled_rows(mask: Array, stride: int) -> Array:
    pooled = mask[::stride].copy(order="K")
    for offset in range(1, stride):
        part = mask[offset::stride]
        pooled[: len(part)] |= part
    return pooled


class Labels(NamedTuple):
    """One line of a ruler, with what it stands for."""

    name: Words
    text: Callable[[int], str]


@dataclass(frozen=True)
class Axis:
    """How rows or columns are labelled. Its functions take an index from 0, and are asked for only a few."""

    name: Words = ""  # of the index, such as `i`
    origin: int = 0  # the number of the first
    key: Callable[[int], str] | None = None  # in place of a number, such as a dictionary's key
    beside: tuple[Labels, ...] = ()  # what each stands for, such as the item that the index walks over
    are_headings: bool = False  # A label says nothing about its neighbours, so none may be left out.

    def label(self, index: int) -> str:
        return self.key(index) if self.key else str(index + self.origin)


@dataclass(frozen=True)
class StampedTexts:
    """A panel's `texts`, with a quick way to tell which of them differ between two steps."""

    texts: Callable[[Window], list[list[str]]]
    stamps: Callable[[Window], Array]  # A cell whose text changes gets another stamp.

    def __call__(self, window: Window) -> list[list[str]]:
        return self.texts(window)


@dataclass(frozen=True)
class Panel:
    """One grid. Its contents are asked for a window at a time, so its size costs nothing."""

    title: Words
    caption: Words
    shape: tuple[int, int]
    shades: Callable[[Window], Array]
    texts: Callable[[Window], list[list[str]]]  # A line break starts a smaller second line.
    marks: Sequence[Mark] = ()
    arrows: Sequence[Arrow] = ()
    trails: Sequence[Trail] = ()
    areas: Sequence[Area] = ()
    tokens: Sequence[Token] = ()
    flow: Callable[[Window], list[Arrow]] | None = None  # arrows too many to list
    tags: Sequence[tuple[Cell, Words]] = ()  # a small word in a cell's corner
    ask: Callable[[Cell], Explanation] | None = None
    rows: Axis | None = Axis()  # None makes a strip: one row, with no ruler beside it and room for arcs
    columns: Axis = Axis()
    outside: Sequence[Cell] = ()  # cells one step off the grid that get room, for any step that marks them
    exact: bool = False  # Its texts mean nothing in part, so one that does not fit is hidden.
    lead: int = 0  # how many cells before a value say whose it is, and so are kept in sight with it
    is_input: bool = False
    wrong: bool = False
    locate: Callable[[TableCell], Cell | None] | None = None  # where it draws a formula's cell, if it does
    diagram: "TrackDiagram | None" = None  # drawn in place of cells; `shape` gives only its proportions

    def index_names(self, language: str = "en") -> str:
        """For a corner that has one line for the names of both rulers."""
        names = (
            [say(name, language) for name in (axis.name, *(one.name for one in axis.beside))]
            for axis in (self.rows, self.columns)
            if axis
        )
        return " \\ ".join(filter(None, (": ".join(filter(None, each)) for each in names)))

    @property
    def is_wordy(self) -> bool:
        """Whether each column needs its own label: a heading, or a key over a strip."""
        return self.columns.are_headings or (self.rows is None and self.columns.key is not None)

    @property
    def is_only_words(self) -> bool:
        return self.shape == (1, 1) and bool(self.shades((slice(0, 1), slice(0, 1)))[0, 0] == Shade.ABSENT)

    @classmethod
    def blank(cls, title: Words, caption: Words, shape: tuple[int, int]) -> "Panel":
        def shades(window: Window) -> Array:
            return np.broadcast_to(np.uint8(Shade.EMPTY), shape)[window].copy()

        return cls(title, caption, shape, shades, lambda window: np.full(shades(window).shape, "").tolist())

    @classmethod
    def of_diagram(
        cls, title: Words, caption: Words, shape: tuple[int, int], diagram: "TrackDiagram"
    ) -> "Panel":
        absent = np.broadcast_to(np.uint8(Shade.ABSENT), shape)
        return replace(cls.blank(title, caption, shape), shades=absent.__getitem__, diagram=diagram)


def locator(table: str, *layer: int) -> Callable[[TableCell], Cell | None]:
    """The `locate` of a panel that draws the last two axes of a table as they are."""
    return partial(_locate, table, layer)


def _locate(table: str, layer: tuple[int, ...], cell: TableCell) -> Cell | None:
    return (cell.place[-2], cell.place[-1]) if (cell.table, cell.place[:-2]) == (table, layer) else None


@dataclass(frozen=True, eq=False)
class Curve:
    label: Words
    values: Array
    role: Role


@dataclass(frozen=True)
class Plot:
    """A few small curves against the number of moves, with a line at zero."""

    title: Words
    curves: Sequence[Curve]
    marked: int | None = None


@dataclass(frozen=True, eq=False)
class Calls:
    """A recursive function's open calls, outermost first, as an array of (row, column)."""

    function: str
    cells: Array


class AtCell(NamedTuple):
    panel: int  # its place in the scene
    row: int
    column: int
    field: int = 0  # which of its numbers: a count beneath a score is 1


class AtRun(NamedTuple):
    """A run of a formula, counted as in `Explanation.rows`."""

    side: int  # 0 in the scene's explanation, 1 in the one that is compared with it
    row: int  # among the formula's rows
    run: int


class AtCall(NamedTuple):
    call: int  # of the scene's tree


Anchor: TypeAlias = AtCell | AtRun | AtCall


class Chip(NamedTuple):
    """A number away from its cell is drawn as a small copy of that cell."""

    role: Role
    shade: int = Shade.EMPTY


class Flight(NamedTuple):
    tail: Anchor
    head: Anchor | None  # None: it is dropped, and falls away
    text: str
    chip: Chip
    start: float = 0.0
    stop: float = 1.0
    merges: bool = False  # It becomes part of another number, so it fades as it lands.
    face: int = 0  # of a die, which it carries along


@dataclass(frozen=True)
class Scene:
    panels: Sequence[Panel]  # of any shapes; one or more, unless there is a tree
    explanation: Explanation
    headline: Headline
    legend: Sequence[tuple[Role | Shade, Words]] = ()
    focus: Cell | None = None  # what a view of the main panel keeps in sight when zoomed in
    kind: Kind | None = None  # of the step shown
    summary: Words = ""  # about the run so far
    path: Words = ""  # about the path shown
    plot: Plot | None = None
    compared: Explanation | None = None  # the same step of a second method
    endings: Sequence[Explanation] = ()  # how each of two methods gets its answer, once `compared` is gone
    calls: Calls | None = None
    uncounted: Words = ""  # what the number of paths leaves out
    links: Sequence[Link] = ()
    main: int = 1  # the place of the panel that has the focus, the legend and the zoom buttons
    tree: CallTree | None = None  # beside the panels, or alone
    # In place of a result's flight to its cell. Their times run from 0 to 1 over the step's last beat.
    flights: Sequence[Flight] = ()
    seconds: float = 0  # how long those take, or else its panels' own motion; 0 is the usual
    counter: Words = ""  # of a step after the fill, which is counted apart: "Path, 2 of 7"

    @property
    def main_place(self) -> int:
        """A lone panel is the main one, whatever `main` says."""
        return min(self.main, len(self.panels) - 1)

    def slot_of(self, cell: TableCell) -> Slot | None:
        """The panel, row and column at which the cell of a formula's leaf is drawn, if it is."""
        for place, panel in reversed(list(enumerate(self.panels))):
            if panel.locate and (found := panel.locate(cell)):
                return (place, *found)
        return None


class Show(Protocol):
    """What the player plays and the exporters write: a scene for each step from 0 to `steps`."""

    @property
    def steps(self) -> int: ...

    @property
    def fill_steps(self) -> int:
        """Those that fill the table. The rest are the traceback, which ends on the finished picture."""

    def scene(self, step: int) -> Scene: ...


class Askable(Show, Protocol):
    """A show whose cells can be asked about. A panel is known by its place in the scene."""

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        """A step's scene with one cell's explanation in place of the step's own."""

    def step_of(self, panel: int, cell: Cell) -> int | None: ...
