"""One table of a run as a panel: its texts and its shading."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.formula import NO_FORMULA, TableCell
from visualizer.base.messages import Words, msg
from visualizer.scene.model import RAMP_LENGTH, Mark, Panel, Role, Shade, StampedTexts
from visualizer.scene.program.layout import layout_of, whole_layout
from visualizer.solver.trace import Array, Cell, Window
from visualizer.teaching.program import moves
from visualizer.teaching.program.words import (
    short_number,
    short_numbers,
    slice_items,
    table_caption,
)
from visualizer.tracing.model import ABSENT, NOTHING, Flaw, Place, State, Table, Write

_SAMPLED_CELLS = 20_000
_LONGEST_IN_A_CELL, _LONGEST_AS_TEXT = 60, 5_000
_MOST_FLAWED = 2_000  # cells that are marked
_ROLES = {Flaw.OVERFLOW: Role.OVERFLOW, Flaw.UNSET: Role.UNSET}
FLAWS = {Role.OVERFLOW: msg("overflowed"), Role.UNSET: msg("read, but never written")}


class TableBoard:
    """A table with its layout and its shading."""

    def __init__(self, table: Table, secret: Place | None = None, as_text: bool = False) -> None:
        """`secret` is a cell whose value must not be given away. Text has room for long rows and numbers."""
        self._as_text = as_text
        self.table, self.layout, self.secret = (
            table,
            whole_layout(table) if as_text else layout_of(table),
            secret,
        )
        self.caption = table_caption(table)
        self.flaws = [_ROLES[flaw] for flaw in table.flaws_after(0)]
        self._numbers = table.values.numbers
        early, *later = (self.layout.sample(len(table) * part // 2, _SAMPLED_CELLS) for part in range(3))
        self.has_initial = bool(((early.values >= 0) & ~early.written).any()) and len(table) > 0
        numbers = np.concatenate(
            [self._numbers[one.values[one.written & (one.values >= 0)]] for one in later]
        )
        self.starts_filled = len(table) > 0 and table.write(1).fills
        self._palette = _palette(self._numbers, numbers)

    def caption_of(self, layer: int, caption: Words = "") -> Words:
        """What the slice stands for comes first, as a narrow panel cuts off the end."""
        items, rest = slice_items(self.layout.dimensions, self.layout.leading(layer)), caption or self.caption
        return (*items, rest) if items else rest

    def panel(self, writes: int, layer: int) -> Panel:
        layout = self.layout

        @lru_cache(1)
        def looked_up(rows: range, columns: range) -> State:
            window = (
                slice(rows.start, rows.stop, rows.step),
                slice(columns.start, columns.stop, columns.step),
            )
            return self._hidden(layout.state(writes, layer, window), layer, rows, columns)

        def spans(window: Window) -> tuple[range, range]:
            return range(layout.shape[0])[window[0]], range(layout.shape[1])[window[1]]

        def texts(window: Window) -> list[list[str]]:
            rows, columns = spans(window)
            return [
                [self._text(value, row, column) for value, column in zip(line, columns, strict=True)]
                for line, row in zip(looked_up(rows, columns).values.tolist(), rows, strict=True)
            ]

        def shades(window: Window) -> Array:
            lit, arguments = self._shades(looked_up(*spans(window))), layout.arguments_in(window)
            return lit if arguments is None else np.where(arguments, np.uint8(Shade.PLAIN), lit)

        def locate(cell: TableCell) -> Cell | None:
            is_here = cell.table == self.table.name and layout.layer_of(cell.place) == layer
            return layout.cell_of(cell.place) if is_here else None

        return Panel(
            layout.title(layer),
            self.caption_of(layer),
            layout.shape,
            shades,
            StampedTexts(texts, lambda window: looked_up(*spans(window)).values),
            marks=list(self._flawed(writes, layer)),
            tags=[
                (layout.cell_of(place), label)
                for place, label in moves.end_labels(self.table.ends(writes))
                if layout.layer_of(place) == layer
            ],
            rows=layout.rows,
            columns=layout.columns,
            lead=layout.lead,
            locate=locate,
        )

    def _flawed(self, writes: int, layer: int) -> Iterator[Mark]:
        for flaw, places in self.table.flaws_after(writes).items():
            cells = self.layout.cells_of(places[self.layout.layers_of(places) == layer][-_MOST_FLAWED:])
            yield from (Mark((row, column), _ROLES[flaw]) for row, column in cells.tolist())

    def write(self, number: int) -> Write:
        """Without whatever would give the secret away."""
        write = self.table.write(number)
        if write.place == self.secret:
            return replace(write, working=NO_FORMULA, chosen=(), faults=())
        return replace(write, working=NO_FORMULA) if self.secret in (*write.reads, *write.tests) else write

    def held(self, writes: int, place: Place) -> tuple[int, bool]:
        """A cell's value, and whether a write put it there."""
        values, written = self.table.state(writes, tuple(slice(index, index + 1) for index in place))
        return values.item(), written.item()

    def _hidden(self, state: State, layer: int, rows: range, columns: range) -> State:
        if self.secret is None or self.layout.layer_of(self.secret) != layer:
            return state
        row, column = self.layout.cell_of(self.secret)
        if row not in rows or column not in columns:
            return state
        values, written, at = (
            state.values.copy(),
            state.written.copy(),
            (rows.index(row), columns.index(column)),
        )
        values[at], written[at] = NOTHING, False
        return State(values, written)

    def _text(self, value: int, row: int, column: int) -> str:
        if value == ABSENT:
            return ""
        if (argument := self.layout.argument((row, column))) is not None:
            return argument.replace("\n", ": ") if self._as_text else argument
        text, note = (
            self._value_text(value) if value >= 0 else "",
            self.layout.note((row, column)),
        )
        return f"{text or ' '}\n{note}" if note else text

    def _value_text(self, value: int) -> str:
        text, number = self.table.values.text(value), self._numbers[value]
        if sign := moves.cell_text(self.table.nature, number):
            return sign
        if self._as_text and text not in self.table.limits:
            return clipped(text, _LONGEST_AS_TEXT)
        if math.isnan(number):
            return clipped(short_numbers(text), _LONGEST_IN_A_CELL)
        return short_number(str(number) if math.isinf(number) else text)

    def _shades(self, state: State) -> Array:
        lit = self._palette.take(state.values)
        if state.written.all():
            return lit
        resting = np.uint8(Shade.INITIAL if len(self.table) else Shade.PLAIN)
        return np.where(state.written | (state.values < 0), lit, resting)


def _palette(numbers: Array, sample: Array) -> Array:
    """Each value's shade, then those of ABSENT and NOTHING, which count from the end.

    Shades go by rank, so a stand-in for infinity takes one shade and leaves the others their range.
    """
    distinct = np.unique(sample[np.isfinite(sample)])
    ranked = distinct[:: len(distinct) // (4 * RAMP_LENGTH) + 1]
    rank = np.minimum(np.searchsorted(ranked, numbers) / max(1, len(ranked) - 1), 1)
    shades = Shade.VALUE.at(np.where(np.isnan(numbers) | (len(ranked) < 2), 0.5, rank))
    shades[np.isinf(numbers)] = Shade.NO_PATH
    return np.append(shades, np.array([Shade.ABSENT, Shade.EMPTY], np.uint8))
