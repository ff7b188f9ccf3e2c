"""The vocabulary of grid problems. A problem's own module fills it in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

import numpy as np

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.solver.subject import is_list_of
from visualizer.solver.trace import Array, Cell

if TYPE_CHECKING:
    from visualizer.solver.grid.board import Board

MODULUS = 1_000_000_007
LARGEST_VALUE = 1_000_000_000
ANY_INTEGER = range(-LARGEST_VALUE, LARGEST_VALUE + 1)
# Beyond any real total, yet 20,000 of them still add up within 64 bits.
INFINITE = 1 << 48

Path: TypeAlias = list[Cell]
Entry: TypeAlias = tuple[int, ...]  # what one table cell holds
Entries: TypeAlias = Sequence[Array]  # the same for many cells, an array for each field


class Move(NamedTuple):
    rows: int
    columns: int

    @classmethod
    def between(cls, here: Cell, there: Cell) -> "Move":
        return cls(there[0] - here[0], there[1] - here[1])

    def after(self, cell: Cell) -> Cell:
        return cell[0] + self.rows, cell[1] + self.columns

    def opposite(self) -> "Move":
        return Move(-self.rows, -self.columns)


RIGHT, DOWN, UP, LEFT, UP_LEFT = Move(0, 1), Move(1, 0), Move(-1, 0), Move(0, -1), Move(-1, -1)


def _everywhere(entries: Entries) -> Array:
    return np.ones(np.shape(entries[0]), bool)


@dataclass(frozen=True)
class Recurrence:
    """A cell's entry as a function of its value and its neighbours' entries, on whole arrays."""

    combine: Callable[[Array, Sequence[Entries]], Entries]
    prefers: Callable[[Array, Sequence[Entries]], Sequence[Array]]  # for each neighbour: is it chosen?
    seed: Entry  # what the base cell reads in place of its first neighbour
    outside: Entry  # what lies off the grid
    has_path: Callable[[Entries], Array] = _everywhere
    shown: int = 1  # how many leading fields are the table; the others are bookkeeping
    count_field: int | None = None  # the field that counts paths, modulo MODULUS


@dataclass(frozen=True)
class TableMethod:
    name: str
    recurrence: Recurrence
    forward: bool
    wrong: bool = False


@dataclass(frozen=True)
class WalkMethod:
    """A method with no table: it just walks."""

    name: str
    walk: Callable[[Array], Path]
    wrong: bool = True


Method: TypeAlias = TableMethod | WalkMethod


@dataclass(frozen=True, eq=False)
class GridProblem:
    subject: ClassVar[str] = "grid"

    name: str
    moves: tuple[Move, ...]
    values: range  # what a cell that is no wall may hold
    methods: Mapping[str, Method]  # the default first
    # The line that a judge expects, from the answer cell's entry. None: the exact number of paths.
    answer: Callable[[Entry | None], str] | None
    # What one path achieves, from the values along it. None: all paths are equally good.
    worth: Callable[[Array], int] | None
    wall: int | None = None  # the number just below or just above `values`
    lettered: bool = False  # The corners are written S and E, and hold no value.
    small_values: range = range(-9, 10)  # for a grid to do by hand, as far as `values` allows
    variable: str | None = None  # what the judge calls its input, if that tells it from the others
    # Further cells worth showing, from the grid and the backward table's fields.
    survivors: Callable[[Array, Entries, Progress], Array] | None = None
    # From the same, how many paths survive on the answer; None if that is too much work.
    surviving_paths: Callable[[Array, Entries, Progress], int | None] | None = None

    @property
    def walls_only(self) -> bool:
        """Whether a cell is just free or a wall, so that a drawing or a size alone is an input."""
        return self.wall is not None and len(self.values) == 1

    def case_of(self, plain: Any) -> "Board":
        """From rows of integers, or from row strings."""
        from visualizer.solver.grid.board import Board  # Late, since a board names its problem.

        if not self.lettered:
            return Board.of(self, plain)
        if not is_list_of(plain, str):
            raise InputError(msg("A board is a list of strings, one for each row."))
        return Board.from_letters(self, plain)

    def corners(self, shape: tuple[int, ...]) -> tuple[Cell, Cell]:
        """The start and the goal."""
        first, last = (0, 0), (shape[0] - 1, shape[1] - 1)
        return (first, last) if sum(self.moves[0]) > 0 else (last, first)


def by_name(*methods: Method) -> dict[str, Method]:
    return {method.name: method for method in methods}


def ties_for(best: Callable[[Array, Array], Array]) -> Callable[[Array, Sequence[Entries]], list[Array]]:
    """Prefer every neighbour whose first field is the best."""

    def prefers(value: Array, neighbours: Sequence[Entries]) -> list[Array]:
        target = neighbours[0][0]
        for neighbour in neighbours[1:]:
            target = best(target, neighbour[0])
        return [neighbour[0] == target for neighbour in neighbours]

    return prefers


def total(values: Array) -> int:
    return int(values.sum())


def first_field(entry: Entry | None) -> str:
    """The answer of a problem without walls, where every cell has an entry."""
    assert entry is not None
    return str(entry[0])
