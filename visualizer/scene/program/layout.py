"""Where the cells of a table of any number of dimensions go in a flat grid."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import TypeVar

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.messages import msg
from visualizer.scene.model import Axis, Labels
from visualizer.scene.program.placeholder import UNLABELLED
from visualizer.solver.trace import Array, Cell, Window
from visualizer.teaching.program.words import key_text, slice_title
from visualizer.tracing.model import ABSENT, NOTHING, Dimension, Place, State, Table

_LONGEST_STRIP, _LONGEST_STRIP_OF_WORDS = 16, 8
_LONGEST_BLOCK, _WIDE = 16, 1.3  # rows of states before they may go side by side; those blocks' proportions
_BITS_IN_A_CELL = 4  # More would be rounded, like any number that is too long for its cell.
PASS, BINARY = msg("pass"), msg("binary")
Part = TypeVar("Part", bound=int | slice)


class SliceLayout:
    """The last two axes are the rows and the columns. Any before them number the slices.

    In a table such as dp[i][j][2] it is the short last axis that numbers them.
    """

    lead = 0  # See `Panel.lead`.

    def __init__(self, table: Table) -> None:
        self.table = table
        self._order = [2, 0, 1] if table.slices_by_last else list(range(len(table.shape)))
        shape = self._turned(table.shape)
        self._leading = shape[:-2]
        self.layers = math.prod(self._leading)
        self.shape: tuple[int, int] = (1, *shape)[-2:]  # type: ignore[assignment]
        self.dimensions = [table.dimensions[axis] for axis in self._order]
        axes = [axis_of(one) for one in self.dimensions[-2:]]
        if table.unrolled and len(shape) == 2 and not axes[0].name:
            axes[0] = replace(axes[0], name=PASS)
        self.rows = axes[0] if len(shape) > 1 else None
        self.columns = axes[-1]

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

    def argument(self, cell: Cell) -> str | None:
        """The text of a cell that holds one of a state's arguments, and so no value."""
        return None

    def arguments_in(self, window: Window) -> Array | None:
        """Which cells those are, if there are any."""
        return None

    def sample(self, writes: int, most: int) -> State:
        """Of about so many cells, from all over the table."""
        shape = self.table.shape
        stride = math.ceil((math.prod(shape) / most) ** (1 / len(shape)))
        return self.table.state(writes, tuple(slice(0, size, min(stride, -(-size // 4))) for size in shape))


class Wrapped(SliceLayout):
    """One long dimension, broken into rows like a text."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._along, (self._length,) = self.columns, table.shape
        across = (unit * 10**power for power in count(1) for unit in (1, 2, 5))
        self._width = next(width for width in across if 1.2 * width**2 >= self._length)
        if bits := table.dimensions[0].bits:  # The row gives a mask's high bits, and the column its low ones.
            along, digits = self._along, len(bits.binary[0])
            low = (digits + 1) // 2
            self._width = width = 2**low
            high = Labels(BINARY, lambda row: f"{row:0{digits - low}b}" + "·" * low)
            self.rows = Axis(along.name, key=lambda row: along.label(row * width), beside=(high,))
            rest = Labels("", lambda column: "·" * (digits - low) + f"{column:0{low}b}")
            self.columns = Axis(key=lambda column: f"+{column}", beside=(rest,))
        elif self._along.key:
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
        label = self._along.key or next((one.text for one in reversed(self._along.beside)), None)
        return label(cell[0] * self._width + cell[1]) if label else ""


class StateRows(SliceLayout):
    """A row for each state: its arguments, and then its value. Many go in blocks, side by side."""

    def __init__(self, table: Table, states: Array, in_blocks: bool = True) -> None:
        super().__init__(table)
        self.states, self.dimensions, self._leading, self.layers = states, list(table.dimensions), (), 1
        self._fields = [
            (at, *field) for at, one in enumerate(self.dimensions) for field in _fields(one, in_blocks)
        ]
        self.lead = len(self._fields)
        self._pitch = self.lead + 2  # with the value, and a gap
        blocks = round(math.sqrt(_WIDE * len(states) / self._pitch))
        blocks = max(1, blocks) if in_blocks and len(states) > _LONGEST_BLOCK else 1
        height = -(-len(states) // blocks)
        self.shape = height, -(-len(states) // height) * self._pitch - 1
        self.rows = UNLABELLED
        names = [*(first.name for _, first, _ in self._fields), table.name, ""]
        under = [*(second.name if second else "" for _, _, second in self._fields), "", ""]
        seconds = Labels("", lambda column: str(under[column % len(under)]))
        self.columns = Axis(
            key=lambda column: str(names[column % len(names)]),
            beside=(seconds,) * any(under),
            are_headings=True,
        )

    @cached_property
    def _keys(self) -> Array:
        return _comparable(self.states)

    def _numbers(self, places: Array) -> Array:
        """Of their states, or -1."""
        found = np.minimum(np.searchsorted(self._keys, _comparable(places)), len(self.states) - 1)
        return np.where((self.states[found] == places).all(1), found, -1)

    def title(self, layer: int) -> str:
        return self.table.name

    def layer_of(self, place: Place) -> int | None:
        is_state = len(place) == len(self.table.shape) and self._numbers(np.array([place]))[0] >= 0
        return 0 if is_state else None

    def layers_of(self, places: Array) -> Array:
        return np.asarray(np.minimum(self._numbers(places), 0))

    def cell_of(self, place: Place) -> Cell:
        row, column = self.cells_of(np.array([place]))[0].tolist()
        return row, column

    def cells_of(self, places: Array) -> Array:
        blocks, rows = np.divmod(self._numbers(places), self.shape[0])
        return np.column_stack([rows, blocks * self._pitch + self.lead])

    def place_of(self, layer: int, cell: Cell) -> Place | None:
        """Any cell of a state's row stands for the state."""
        block, field = divmod(cell[1], self._pitch)
        number = block * self.shape[0] + cell[0]
        if not self.holds(cell) or field > self.lead or number >= len(self.states):
            return None
        return tuple(self.states[number].tolist())

    def _spread(self, window: Window) -> tuple[Array, Array]:
        """Each cell's state, and its column of that state or else -1."""
        rows, columns = (
            np.arange(*part.indices(size)) for part, size in zip(window, self.shape, strict=True)
        )
        blocks, fields = np.divmod(columns, self._pitch)
        numbers = blocks * self.shape[0] + rows[:, None]
        return numbers, np.where((numbers < len(self.states)) & (fields <= self.lead), fields, -1)

    def state(self, writes: int, layer: int, window: Window) -> State:
        numbers, fields = self._spread(window)
        values, written = np.where(fields < 0, ABSENT, NOTHING), np.zeros(fields.shape, bool)
        if (wanted := fields == self.lead).any():
            found, written[wanted] = self.table.state_at(writes, self.states[numbers[wanted]])
            values[wanted] = np.maximum(found, NOTHING)
        return State(values, written)

    def argument(self, cell: Cell) -> str | None:
        place, field = self.place_of(0, cell), cell[1] % self._pitch
        if place is None or field == self.lead:
            return None
        axis, *lines = self._fields[field]
        return "\n".join(filter(None, (line.text(place[axis]) for line in lines if line)))

    def arguments_in(self, window: Window) -> Array:
        fields = self._spread(window)[1]
        return np.asarray((fields >= 0) & (fields < self.lead))

    def sample(self, writes: int, most: int) -> State:
        return self.table.state_at(writes, self.states[:: len(self.states) // most + 1])


def _comparable(places: Array) -> Array:
    """Each row as bytes, which sort as the rows do however vast the table is."""
    return np.ascontiguousarray(places, ">u4").view(f"S{4 * places.shape[1]}")[:, 0]


def _fields(dimension: Dimension, narrow: bool) -> list[tuple[Labels, Labels | None]]:
    """An argument's columns in a table of states, each with what is written under it."""
    axis = axis_of(dimension)
    own = Labels(dimension.name or "·", axis.label)
    if bits := dimension.bits:
        width = len(bits.binary[0])
        step = _BITS_IN_A_CELL if narrow else width

        def group(low: int) -> tuple[Labels, Labels | None]:
            high = min(low + step, width)
            digits = Labels(f"{own.name}₂", lambda index: bits.binary[index][width - high : width - low])
            return digits, Labels(f"{high - 1}–{low}", lambda index: "") if width > step else None

        return [(own, axis.beside[-1]), *map(group, reversed(range(0, width, step)))]
    return [(own, axis.beside[0] if axis.beside else None)]


def whole_layout(table: Table) -> SliceLayout:
    """For text, which has room for long rows and columns."""
    return SliceLayout(table) if table.states is None else StateRows(table, table.states, in_blocks=False)


def layout_of(table: Table) -> SliceLayout:
    if table.states is not None:
        return StateRows(table, table.states)
    plain = SliceLayout(table)
    if plain.rows:
        return plain
    key, length, is_mask = plain.columns.key, table.shape[0], bool(table.dimensions[0].bits)
    wordy = key is not None and any(len(key(index)) > 5 for index in range(min(length, _LONGEST_STRIP)))
    if length <= (_LONGEST_STRIP_OF_WORDS if wordy or is_mask else _LONGEST_STRIP):
        return plain
    if is_mask and (key or plain.columns.origin):
        return StateRows(table, np.arange(length)[:, None])
    return Wrapped(table)


def axis_of(dimension: Dimension) -> Axis:
    keys, items = dimension.keys, dimension.items
    beside: tuple[Labels, ...] = ()
    if bits := dimension.bits:
        picks = Labels(f"{{{bits.of}}}" if bits.of else "", bits.picks.__getitem__)
        beside = Labels(BINARY, bits.binary.__getitem__), picks
    elif any(items):
        beside = (Labels(dimension.item_name, lambda index: clipped(items[index], 40)),)
    first = keys[0]
    if type(first) is int:
        counting = range(first, first + len(keys))
        if keys == counting or list(keys) == list(counting):
            return Axis(dimension.name, first, beside=beside)
    return Axis(dimension.name, key=lambda index: key_text(dimension, index), beside=beside)
