"""Where the cells of a table of any number of dimensions go in a flat grid."""

import math
from itertools import count
from typing import TypeVar

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.scene.model import Axis
from visualizer.scene.program.placeholder import UNLABELLED
from visualizer.solver.trace import Array, Cell, Window
from visualizer.teaching.program.words import key_text, slice_title
from visualizer.tracing.model import ABSENT, Dimension, Place, State, Table

_LONGEST_STRIP, _LONGEST_STRIP_OF_WORDS = 16, 8
Part = TypeVar("Part", bound=int | slice)


class SliceLayout:
    """The last two axes are the rows and the columns. Any before them number the slices.

    In a table such as dp[i][j][2] it is the short last axis that numbers them.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self._order = [2, 0, 1] if table.slices_by_last else list(range(len(table.shape)))
        shape = self._turned(table.shape)
        self._leading = shape[:-2]
        self.layers = math.prod(self._leading)
        self.shape: tuple[int, int] = (1, *shape)[-2:]  # type: ignore[assignment]
        self.dimensions = [table.dimensions[axis] for axis in self._order]
        self.rows = axis_of(self.dimensions[-2]) if len(shape) > 1 else None
        self.columns = axis_of(self.dimensions[-1])

    def _turned(self, place: Place) -> Place:
        """With the axes of the slices first."""
        return (place[-1], *place[:-1]) if self.table.slices_by_last else place

    def _in_table(self, layer: int, rest: tuple[Part, ...]) -> tuple[Part | int, ...]:
        leading = self.leading(layer)
        return (*rest, *leading) if self.table.slices_by_last else (*leading, *rest)

    def leading(self, layer: int) -> Place:
        return tuple(map(int, np.unravel_index(layer, self._leading))) if self._leading else ()

    def title(self, layer: int) -> str:
        return slice_title(self.table, self.dimensions, self.leading(layer))

    def layer_of(self, place: Place) -> int | None:
        """None if the place is in no slice."""
        layer = 0
        for index, length in zip(self._turned(place), self._leading, strict=False):
            if not 0 <= index < length:
                return None
            layer = layer * length + index
        return layer if len(place) == len(self.table.shape) else None

    def cell_of(self, place: Place) -> Cell:
        place = self._turned(place)
        return (place[-2] if self.rows else 0), place[-1]

    def layers_of(self, places: Array) -> Array:
        """Of places inside the table, which have a row each."""
        if not self._leading:
            return np.zeros(len(places), np.int64)
        return np.asarray(np.ravel_multi_index(tuple(places.T[self._order[:-2]]), self._leading))

    def cells_of(self, places: Array) -> Array:
        return places[:, self._order[-2:]] if self.rows else np.hstack([np.zeros_like(places), places])

    def place_of(self, layer: int, cell: Cell) -> Place | None:
        if not self.holds(cell):
            return None
        return self._in_table(layer, cell) if self.rows else cell[1:]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.shape[0] and 0 <= cell[1] < self.shape[1]

    def state(self, writes: int, layer: int, window: Window) -> State:
        if self.rows:
            return self.table.state(writes, self._in_table(layer, window))
        values, written = self.table.state(writes, window[1:])
        return State(values[None][window[0]], written[None][window[0]])

    def note(self, cell: Cell) -> str:
        """What the rulers cannot say about a cell."""
        return ""


class Wrapped(SliceLayout):
    """One long dimension, broken into rows like a text."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._along, (self._length,) = self.columns, table.shape
        across = (unit * 10**power for power in count(1) for unit in (1, 2, 5))
        self._width = next(width for width in across if 1.2 * width**2 >= self._length)
        if self._along.key:
            self._width = max(5, math.ceil(math.sqrt(self._length)))
            self.rows = self.columns = UNLABELLED
        else:
            along, width = self._along, self._width  # An axis may be cached, and must not keep the table.
            self.rows = Axis(along.name, key=lambda row: along.label(row * width))
            self.columns = Axis(key=lambda column: f"+{column}")
        self.shape = -(-self._length // self._width), self._width

    def cell_of(self, place: Place) -> Cell:
        return (0, -1) if place[0] < 0 else divmod(place[0], self._width)

    def cells_of(self, places: Array) -> Array:
        return np.hstack(np.divmod(places, self._width))

    def place_of(self, layer: int, cell: Cell) -> Place | None:
        index = cell[0] * self._width + cell[1]
        return (index,) if self.holds(cell) and index < self._length else None

    def state(self, writes: int, layer: int, window: Window) -> State:
        rows, columns = (
            np.arange(*part.indices(size)) for part, size in zip(window, self.shape, strict=True)
        )
        wanted = rows[:, None] * self._width + columns
        start, stop = int(wanted[0, 0]), min(int(wanted[-1, -1]) + 1, self._length)
        if start >= stop:
            return State(np.full(wanted.shape, ABSENT), np.zeros(wanted.shape, bool))
        stride = window[1].step or 1  # Zoomed out, a cell may stand in for its neighbour.
        values, written = self.table.state(writes, (slice(start, stop, stride),))
        nearest, there = np.minimum((wanted - start) // stride, len(values) - 1), wanted < self._length
        return State(np.where(there, values[nearest], ABSENT), written[nearest] & there)

    def note(self, cell: Cell) -> str:
        label = self._along.key or self._along.item
        return label(cell[0] * self._width + cell[1]) if label else ""


def layout_of(table: Table) -> SliceLayout:
    plain = SliceLayout(table)
    if plain.rows:
        return plain
    key, length = plain.columns.key, table.shape[0]
    wordy = key is not None and any(len(key(index)) > 5 for index in range(min(length, _LONGEST_STRIP)))
    return Wrapped(table) if length > (_LONGEST_STRIP_OF_WORDS if wordy else _LONGEST_STRIP) else plain


def axis_of(dimension: Dimension) -> Axis:
    keys, items = dimension.keys, dimension.items
    item = (lambda index: clipped(items[index], 40)) if any(items) else None
    first = keys[0]
    if type(first) is int:
        counting = range(first, first + len(keys))
        if keys == counting or list(keys) == list(counting):
            return Axis(dimension.name, first, item=item)
    return Axis(dimension.name, key=lambda index: key_text(dimension, index), item=item)
