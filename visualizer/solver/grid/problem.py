"""What a grid problem declares, and the board that is its input. A problem's own module fills it in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from visualizer.base.messages import InputError, Message, msg
from visualizer.base.progress import Progress
from visualizer.solver.grid.patches import ArrayChange, change_between
from visualizer.solver.subject import Patch, is_list_of
from visualizer.solver.trace import Array, Cell

MODULUS = 1_000_000_007
LARGEST_VALUE = 1_000_000_000
ANY_INTEGER = range(-LARGEST_VALUE, LARGEST_VALUE + 1)
# Beyond any real total, yet 20,000 of them still add up within 64 bits.
INFINITE = 1 << 48
MOST_CELLS = 4_000_000
LONGEST_SIDE = 10_000
START_LETTER, GOAL_LETTER, WALL_LETTER = "S", "E", "X"
MISPLACED_LETTER = msg("E belongs in the top-left corner and S in the bottom-right, and nowhere else.")
_UNEVEN = msg("The rows of a grid must all have the same length.")
_NO_GRID = msg("A grid is a list of rows of whole numbers.")

Path: TypeAlias = list[Cell]
Entry: TypeAlias = tuple[int, ...]  # what one table cell holds
Entries: TypeAlias = Sequence[Array]  # the same for many cells, an array for each field


class Move(NamedTuple):
    rows: int
    columns: int

    @classmethod
    def between(cls, here: Cell, there: Cell) -> Move:
        return cls(there[0] - here[0], there[1] - here[1])

    def after(self, cell: Cell) -> Cell:
        return cell[0] + self.rows, cell[1] + self.columns

    def opposite(self) -> Move:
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

    def case_of(self, plain: Any) -> Board:
        """From rows of integers, or from row strings."""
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


def place_of(cell: Cell) -> Message:
    return msg("Cell ({row}, {column})", row=cell[0], column=cell[1])


def check_size(rows: int, columns: int) -> None:
    if rows < 1 or columns < 1:
        raise InputError(msg("A grid needs at least one row and one column."))
    if max(rows, columns) > LONGEST_SIDE or rows * columns > MOST_CELLS:
        raise InputError(
            msg(
                "A grid of {rows} × {columns} is past the limit of {side:,} a side and {cells:,} cells.",
                rows=rows,
                columns=columns,
                side=LONGEST_SIDE,
                cells=MOST_CELLS,
            )
        )


def check_shape(problem: GridProblem, shape: tuple[int, ...]) -> None:
    check_size(*shape)
    if problem.lettered and shape == (1, 1):
        raise InputError(msg("A board needs at least two cells, one for S and one for E."))


def out_of_range(problem: GridProblem, value: object) -> Message:
    if len(problem.values) == 1:
        return msg("{value} is neither 0 for a free cell nor 1 for a wall.", value=value)
    return msg(
        "{value} is past the limit: values go from {lowest:,} to {highest:,}.",
        value=value,
        lowest=problem.values[0],
        highest=problem.values[-1],
    )


def not_on_a_board(text: str) -> Message:
    return msg("“{text}” is not a digit or the wall X.", text=text)


def _first(mask: Array) -> Cell:
    row, column = divmod(int(mask.argmax()), mask.shape[1])
    return row, column


@dataclass(frozen=True, eq=False)
class Board:
    """A grid, checked against its problem's rules and the limits.

    `cells` is read-only, in 32 bits: widen before adding. A wall is `problem.wall`; S and E are 0.
    """

    problem: GridProblem
    cells: Array

    @classmethod
    def of(cls, problem: GridProblem, rows: ArrayLike) -> Board:
        """From rows of integers, which are copied."""
        try:
            given = np.asarray(rows)
        except ValueError:
            raise InputError(_UNEVEN) from None
        if given.ndim != 2:
            raise InputError(_NO_GRID)
        check_shape(problem, given.shape)
        if given.dtype.kind not in "iub" and not all(isinstance(value, int) for value in given.flat):
            raise InputError(_NO_GRID)
        allowed = [problem.values[0], problem.values[-1], *([] if problem.wall is None else [problem.wall])]
        if given.min() < min(allowed) or given.max() > max(allowed):
            bad = _first((given < min(allowed)) | (given > max(allowed)))
            raise InputError(out_of_range(problem, given[bad]).at(place_of(bad)))
        return cls._sealed(problem, given.astype(np.int32, order="C"))

    @classmethod
    def _sealed(cls, problem: GridProblem, cells: Array) -> Board:
        if problem.lettered:
            for corner in problem.corners(cells.shape):
                if cells[corner] != problem.wall:
                    cells[corner] = 0
        cells.flags.writeable = False
        return cls(problem, cells)

    @classmethod
    def from_letters(cls, problem: GridProblem, rows: Sequence[str]) -> Board:
        """From rows such as "E23", "2X2", "12S", in upper case."""
        if len({len(row) for row in rows}) > 1:
            raise InputError(_UNEVEN)
        check_size(len(rows), len(rows[0]) if rows else 0)
        letters = np.array(rows).view("U1").reshape(len(rows), -1)
        values = letters.view(np.int32) - ord("0")
        walls = letters == WALL_LETTER
        stray = ~walls & ((values < 0) | (values > 9))
        for corner, letter in zip(problem.corners(letters.shape), (START_LETTER, GOAL_LETTER), strict=True):
            if letters.size > 1 and letters[corner] not in (letter, WALL_LETTER):
                raise InputError(MISPLACED_LETTER.at(place_of(corner)))
            stray[corner], values[corner] = False, 0
        if stray.any():
            found = str(letters[_first(stray)])
            cause = MISPLACED_LETTER if found in (START_LETTER, GOAL_LETTER) else not_on_a_board(found)
            raise InputError(cause.at(place_of(_first(stray))))
        assert problem.wall is not None
        return cls.of(problem, np.where(walls, problem.wall, values))

    @property
    def shape(self) -> tuple[int, int]:
        return self.cells.shape[0], self.cells.shape[1]

    @property
    def start(self) -> Cell:
        return self.problem.corners(self.shape)[0]

    @property
    def goal(self) -> Cell:
        return self.problem.corners(self.shape)[1]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.shape[0] and 0 <= cell[1] < self.shape[1]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self.problem is other.problem
            and np.array_equal(self.cells, other.cells)
        )

    def with_cells(self, where: Any, values: ArrayLike) -> Board:
        """A copy with `cells[where] = values`, which must be values that this board can hold."""
        cells = self.cells.copy()
        cells[where] = values
        return Board._sealed(self.problem, cells)

    def patch_to(self, other: Board) -> Patch | None:
        change = change_between(self.cells, other.cells)
        return None if change is None else _BoardPatch(change)

    def is_wall(self, cell: Cell) -> bool:
        return bool(self.cells[cell] == self.problem.wall)

    def walls_in(self, values: Array) -> Array:
        """Which of some of this board's values are walls."""
        wall = self.problem.wall
        return np.zeros(values.shape, bool) if wall is None else np.equal(values, wall)

    def along(self, path: Sequence[Cell]) -> Array:
        rows, columns = np.array(path).T
        values: Array = self.cells[rows, columns].astype(np.int64)
        return values

    def letters(self) -> list[str]:
        """The rows of a lettered board."""
        walls = self.walls_in(self.cells)
        codes = np.where(walls, ord(WALL_LETTER), self.cells + ord("0")).astype(np.uint8)
        for corner, letter in ((self.start, START_LETTER), (self.goal, GOAL_LETTER)):
            if not walls[corner]:
                codes[corner] = ord(letter)
        return [row.tobytes().decode() for row in codes]

    def plain(self) -> list[str] | list[list[int]]:
        """The input as a judge writes it."""
        return self.letters() if self.problem.lettered else [row.tolist() for row in self.cells]


@dataclass(frozen=True)
class _BoardPatch:
    change: ArrayChange

    @property
    def size(self) -> int:
        return self.change.size

    def swap(self, board: Board) -> tuple[Board, Patch]:
        cells, back = self.change.swap(board.cells)
        return Board._sealed(board.problem, cells), _BoardPatch(back)
