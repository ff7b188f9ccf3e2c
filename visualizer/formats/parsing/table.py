"""Rows of text with a separator: what every form of input becomes before its values are read."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from visualizer.base.messages import InputError, Message, msg
from visualizer.formats.parsing.cells import GRID_CHARACTERS, NumberMark, Numbers, bare
from visualizer.formats.parsing.text import place_of_line, shortened
from visualizer.solver.grid.problem import LONGEST_SIDE, MOST_CELLS

SPACES, CHARACTERS = " ", ""  # two separators: any run of white space, and none
MARGIN = 100  # rows or columns of titles and labels that may come on top of the limits
LONGEST_ROW = 100 * LONGEST_SIDE  # characters
_THREE_DECIMALS = re.compile(r"[-+]?\d{1,3},\d{3}")
_ROW_OF_CHARACTERS = re.compile(GRID_CHARACTERS + "{2,}")
_DECIMAL_POINT = re.compile(r"\d+\.\d+([eE][-+]\d+)?")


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
class TextTable:
    rows: tuple[Row, ...]
    separator: str
    literal: bool = False  # It stood in brackets, so it has no titles and no size line.
    name: str = ""  # of the variable that held it
    header: tuple[str, ...] = ()  # the cells of the last title line
    notes: tuple[Message, ...] = ()
    mark: NumberMark | None = None  # the user's answer about 1.000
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

    def without_first_row(self) -> TextTable:
        return replace(self, rows=self.rows[1:])

    def without_columns(self, count: int) -> TextTable:
        """Drop columns on the left. Their cells hold no separator."""
        separator = None if self.separator == SPACES else self.separator
        rows = (Row(line, "".join(text.split(separator, count)[count:])) for line, text in self.rows)
        return replace(self, rows=tuple(rows), indent=self.indent + count)

    def noting(self, note: Message) -> TextTable:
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


def numbers_in(table: TextTable) -> Numbers:
    """Semicolons, or three digits after the comma throughout, suggest that commas are decimal marks."""
    first = table.cells(table.rows[0])
    doubtful = table.separator == ";" or (
        table.separator != "," and len(first) > 1 and all(map(_THREE_DECIMALS.fullmatch, first))
    )
    comma = table.mark if doubtful else NumberMark.THOUSANDS
    return Numbers(table.mark, comma, spaced=table.separator != ",")


def as_characters(table: TextTable) -> TextTable | None:
    """The table with a cell for each character, if its rows are single words."""
    if table.separator == CHARACTERS:
        return table
    first = table.cells(table.rows[0])
    if len(table.rows) == 1 and len(first) > 1:  # E23 2X2 12S
        words = [Row(table.rows[0].line, cell) for cell in first if cell != "/"]
        if not all(_ROW_OF_CHARACTERS.fullmatch(word.text) for word in words) or all(map(_is_number, words)):
            return None
        return replace(table, rows=tuple(words), separator=CHARACTERS)
    rows = []
    for row in table.rows:
        cells = table.cells(row)
        if len(cells) != 1:
            return None
        rows.append(Row(row.line, cells[0]))
    if any(_DECIMAL_POINT.fullmatch(row.text[:40]) for row in rows):
        return None
    if table.literal and all(row.text.strip().lstrip("-").isdecimal() for row in table.rows):
        return None
    return replace(table, rows=tuple(rows), separator=CHARACTERS)


def _is_number(word: Row) -> bool:
    return word.text.isdecimal() or _DECIMAL_POINT.fullmatch(word.text[:40]) is not None
