"""From a table's text to a grid's values."""

from itertools import pairwise

import numpy as np

from visualizer.base.messages import InputError, Message, counted, msg
from visualizer.base.progress import Progress
from visualizer.formats.parsing.cells import GOAL, START, CellValues, TwoValues
from visualizer.formats.parsing.table import CHARACTERS, SPACES, TextTable, as_characters, numbers_in, split
from visualizer.solver.grid.problem import (
    GOAL_LETTER,
    START_LETTER,
    WALL_LETTER,
    Board,
    GridProblem,
    check_size,
)
from visualizer.solver.trace import Array

_UNKNOWN = -128
_CELLS_AT_ONCE = 30_000  # a millisecond or two, during which no other thread runs


def read_board(
    table: TextTable, problem: GridProblem, progress: Progress
) -> tuple[Board, tuple[Message, ...]]:
    cells, notes = read_values(table, problem, progress)
    if not problem.lettered:
        return Board.of(problem, cells), notes
    codes = (cells + ord("0")).astype(np.uint8)
    for value, letter in ((START, START_LETTER), (GOAL, GOAL_LETTER), (problem.wall, WALL_LETTER)):
        codes[cells == value] = ord(letter)
    return Board.from_letters(problem, [row.tobytes().decode() for row in codes]), notes


def read_values(
    table: TextTable, problem: GridProblem, progress: Progress
) -> tuple[Array, tuple[Message, ...]]:
    """The cells, with START and GOAL for the letters, and the notes."""
    if problem.wall is not None:
        table = as_characters(table) or table
    width = table.width(table.rows[0])
    check_size(len(table.rows), width)
    _check_for_split_thousands(table)
    values = CellValues(problem, numbers_in(table))
    by_code = _by_code(values) if table.separator == CHARACTERS else None
    cells = np.empty((len(table.rows), width), np.int32)

    def fill(start: int, stop: int) -> None:
        """Many rows at once if they are clean; if not, one at a time, and at last cell by cell."""
        texts = [row.text for row in table.rows[start:stop]]
        found = _clean_numbers(texts, table.separator, values) if by_code is None else _coded(texts, by_code)
        if found is not None and found.shape == (len(texts), width):
            cells[start:stop] = found
        elif len(texts) == 1:
            cells[start] = _cell_by_cell(table, start, values)
        else:
            for index in range(start, start + len(texts)):
                fill(index, index + 1)

    batch = max(1, _CELLS_AT_ONCE // max(1, width))
    for first in range(0, len(table.rows), batch):
        progress(first / len(table.rows))
        fill(first, first + batch)
    return cells, (*table.notes, *values.numbers.notes)


def _check_for_split_thousands(table: TextTable) -> None:
    """Nobody writes 000 beside 1 for zero. A split in a later row makes that row too long."""
    first = table.cells(table.rows[0]) if table.separator == "," else []
    for column, (before, cell) in enumerate(pairwise(first)):
        if len(cell) == 3 and cell[0] == "0" and cell.isdecimal() and len(before.lstrip("-")) in (1, 2):
            cause = msg(
                "“{text}” could be one value or two. Write a whole number in digits alone.",
                text=f"{before},{cell}",
            )
            raise InputError(cause.at(table.place_of_cell(0, column)))


def _by_code(values: CellValues) -> Array:
    known = {str(digit): digit for digit in range(10) if digit in values.allowed} | values.symbols
    return np.array([known.get(chr(code).upper(), _UNKNOWN) for code in range(128)], np.int8)


def _coded(texts: list[str], by_code: Array) -> Array | None:
    if len(set(map(len, texts))) > 1:
        return None
    found: Array = by_code[np.frombuffer("".join(texts).encode("ascii", "replace"), np.uint8)]
    return None if (found == _UNKNOWN).any() else found.reshape(len(texts), len(texts[0]))


def _clean_numbers(texts: list[str], separator: str, values: CellValues) -> Array | None:
    """Rows of plain integers at NumPy's speed. None for any others."""
    texts = [text.rstrip(separator + " \t") for text in texts]
    texts = [
        (text + separator).replace(".0" + separator, separator)[:-1] if "." in text else text
        for text in texts
    ]
    strays = "".join(texts).encode("ascii", "replace").translate(None, b"0123456789-+ " + separator.encode())
    if strays or not all(texts):
        return None
    try:
        found = np.loadtxt(texts, np.int64, None, None if separator == SPACES else separator, ndmin=2)
    except ValueError:
        return None
    return found if int(found.min()) in values.allowed and int(found.max()) in values.allowed else None


def _cell_by_cell(table: TextTable, index: int, values: CellValues) -> list[int]:
    row = table.rows[index]
    spellings = split(row.text, table.separator)
    width = table.width(table.rows[0])
    if table.separator not in (SPACES, CHARACTERS) and not table.literal:
        _check_for_empty_end(table, index, len(spellings), width)
    try:
        found = list(map(values.__getitem__, spellings))
    except InputError:
        for column, spelling in enumerate(spellings):
            _check_cell(values, spelling, table.place_of_cell(index, column))
        raise
    if len(found) != width:
        cause = counted(
            "Row {row} has {count} value, but row 0 has {width}. All rows need the same length.",
            "Row {row} has {count} values, but row 0 has {width}. All rows need the same length.",
            len(found),
            row=index,
            width=width,
        )
        raise InputError(cause.at(table.place_of_row(row)))
    return found


def _check_for_empty_end(table: TextTable, index: int, length: int, width: int) -> None:
    """A row that is short but has all its separators ends in an empty cell."""
    if length != width:
        short, filled = (index, length) if length < width else (0, width)
        if table.rows[short].text.count(table.separator) >= max(length, width) - (table.separator != "|"):
            raise InputError(msg("The cell is empty.").at(table.place_of_cell(short, filled)))


def _check_cell(values: CellValues, spelling: str, place: Message) -> None:
    try:
        values[spelling]
    except TwoValues as error:
        raise TwoValues(error.message.at(place), error.text, error.values) from None
    except InputError as error:
        raise InputError(error.message.at(place)) from None
