"""Rows of text with a separator: what every form of input becomes before its values are read."""

from __future__ import annotations

import csv
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from visualizer.base.messages import InputError, Message, msg
from visualizer.formats.grid.cells import Mark, bare
from visualizer.formats.parsing.text import place_of_line, shortened
from visualizer.solver.grid.board import LONGEST_SIDE, MOST_CELLS

SPACES, CHARACTERS = " ", ""  # two separators: any run of white space, and none
MARGIN = 100  # rows or columns of titles and labels that may come on top of the limits
LONGEST_ROW = 100 * LONGEST_SIDE  # characters


class Row(NamedTuple):
    line: int
    text: str


def too_large() -> InputError:
    return InputError(
        msg(
            "The input is past the limit of {side:,} a side and {cells:,} cells.",
            side=LONGEST_SIDE,
            cells=MOST_CELLS,
        )
    )


def split(text: str, separator: str) -> list[str]:
    """A row's cells as they are written, without empty ones at its end."""
    if separator == CHARACTERS:
        return list(text)
    if separator == SPACES:
        return (text.replace(" (K)", "").replace(" (P)", "") if "(" in text else text).split()
    text = text.rstrip(separator + " \t\n")
    if '"' in text:
        with suppress(csv.Error):
            cells = next(csv.reader([text.replace("\n", " ")], delimiter=separator, skipinitialspace=True))
            while cells and not cells[-1].strip():
                cells.pop()
            return cells
    return text.split(separator) if text else []


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    separator: str
    literal: bool = False  # It stood in brackets, so it has no titles and no size line.
    name: str = ""  # of the variable that held it
    header: tuple[str, ...] = ()  # the cells of the last title line
    notes: tuple[Message, ...] = ()
    mark: Mark | None = None  # the user's answer about 1.000
    sheet: str | None = None
    indent: int = 0  # columns that were dropped on the left
    gaps: Mapping[int, int] = field(default_factory=dict)  # by line, the empty rows just above it

    def __post_init__(self) -> None:
        """Refuse far too long a row before it is split. The exact limits come later."""
        for _, text in self.rows:
            if (
                len(text) > 20 * LONGEST_SIDE
                and text.count(self.separator.strip(" ") or "\n") > 2 * LONGEST_SIDE
            ):
                raise too_large()
            if len(text) > LONGEST_ROW:
                raise too_large()

    def cells(self, row: Row) -> list[str]:
        return [bare(cell) for cell in split(row.text, self.separator)]

    def width(self, row: Row) -> int:
        return len(split(row.text, self.separator))

    def without_first_row(self) -> Table:
        return replace(self, rows=self.rows[1:])

    def without_columns(self, count: int) -> Table:
        """Drop columns on the left. Their cells hold no separator."""
        separator = None if self.separator == SPACES else self.separator
        rows = (Row(line, "".join(text.split(separator, count)[count:])) for line, text in self.rows)
        return replace(self, rows=tuple(rows), indent=self.indent + count)

    def noting(self, note: Message) -> Table:
        return replace(self, notes=(*self.notes, note))

    def place_of_row(self, row: Row) -> Message:
        if self.sheet is None:
            return place_of_line(row.line)
        return msg("Sheet “{sheet}”, row {row}", sheet=shortened(self.sheet, 31), row=row.line)

    def place_of_cell(self, index: int, column: int) -> Message:
        line = self.rows[index].line
        if self.sheet is None or self.separator == CHARACTERS:
            return msg("Line {line}, cell ({row}, {column})", line=line, row=index, column=column)
        address = address_of(line, self.indent + column)
        return msg("Sheet “{sheet}”, cell {address}", sheet=shortened(self.sheet, 31), address=address)


def address_of(line: int, column: int) -> str:
    """Lines count from 1 and columns from 0."""
    return f"{_column_name(column)}{line}"


def _column_name(column: int) -> str:
    before, last = divmod(column, 26)
    return (_column_name(before - 1) if before else "") + chr(ord("A") + last)
