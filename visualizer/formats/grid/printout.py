"""The table that somebody's program printed, as numbers. Nothing is evaluated, and nothing is guessed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

import numpy as np

from visualizer.base.messages import InputError, counted, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.formats.parsing.printed_cells import table_of_tokens
from visualizer.formats.parsing.printed_tables import TokenRows, blocks_of, keyed_rows
from visualizer.formats.parsing.text import normalised, shortened
from visualizer.solver.trace import Array

MOST_CHARACTERS = 4_000_000
_LONGEST_NUMBER = 1000
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_NO_VALUE = re.compile(
    r"[-+]?((math\.|np\.)?inf(inity)?|∞|oo|nan|none|null|nil|undefined|∅|[x#*._-]|"
    r"(int|long|llong)_(max|min)|(integer|long|number)\.(max|min)_(value|safe_integer)|"
    r"sys\.maxsize)?",
    re.IGNORECASE,
)
_ROW_LABEL = re.compile(r"^ *+(row \d++|\w++\[\d++\]|\d++) *+[:=][ \t]", re.IGNORECASE | re.MULTILINE)
# Words, then at most one number or one pair in brackets.
_REMARK = re.compile(r"([^\W\d][^\d\[]*+)?(-?\d++|\[\d++, ?\d++\])?\.?")
_MOST_REMARKS = 2
_WRAPPED = re.compile(r"\b(?:(?:np\.\w++|Some)\(([-+\w.]++)\)|float\([\"']([-+]?\w++)[\"']\))")
_BETWEEN_A_PAIR = re.compile(r"[,/:|×]")

Printed: TypeAlias = tuple[int | None, ...]  # one number or a pair; None for a word such as inf


@dataclass(frozen=True, eq=False)
class Printout:
    """Each distinct cell is kept once, and `codes` holds its index."""

    codes: Array
    cells: list[Printed]
    texts: list[str]

    @property
    def has_pairs(self) -> bool:
        return any(len(cell) == 2 for cell in self.cells)

    def rows(self) -> TokenRows:
        return [[self.texts[code] for code in row] for row in self.codes.tolist()]


@dataclass(frozen=True, eq=False)
class PrintedOutput:
    """The ways to read a text. Which of them is meant depends on the grid."""

    whole: Printout | InputError  # all of it as one table
    blocks: list[TokenRows]  # the tables in it
    keyed: TokenRows  # the cells that came with their row and column


def read_number(text: str) -> int | None:
    """None for a word that stands for no value."""
    text = normalised(text).strip()
    if _NO_VALUE.fullmatch(text):
        return None
    if len(text) > _LONGEST_NUMBER or not _NUMBER.fullmatch(text):
        raise InputError(msg("“{text}” is not a number.", text=shortened(text)))
    value = Decimal(text)
    if value != int(value):
        raise InputError(msg("Values are whole numbers, and “{text}” is not.", text=shortened(text)))
    return int(value)


def read_printout(text: str, progress: Progress = unwatched) -> PrintedOutput:
    if len(text) > MOST_CHARACTERS:
        raise InputError(msg("The table is past the limit of {limit:,} characters.", limit=MOST_CHARACTERS))
    text = _WRAPPED.sub(r"\1\2", normalised(text))
    keyed, text = keyed_rows(text), _ROW_LABEL.sub("", text)
    whole: Printout | InputError
    try:
        whole = _read_whole(text, progress)
    except InputError as error:
        whole = error
    return PrintedOutput(whole, blocks_of(text, _is_cell), keyed)


def _is_cell(word: str) -> bool:
    parts = _BETWEEN_A_PAIR.split(word, maxsplit=1)
    return all(_NUMBER.fullmatch(part) or _NO_VALUE.fullmatch(part) for part in parts)


def _read_whole(text: str, progress: Progress) -> Printout:
    table = _without_remarks(text)
    if table != text:
        with suppress(InputError):
            whole = printout_of(table_of_tokens(text), progress)
            if len(whole.codes) > 1:  # Otherwise an answer such as [7, 1] was taken for the table.
                return whole
    return printout_of(table_of_tokens(table), progress)


def _without_remarks(text: str) -> str:
    """A program tends to print its answer after its table. Two lines are always kept."""
    lines = [line for line in text.splitlines() if line.strip()]
    kept = len(lines)
    while kept > max(2, len(lines) - _MOST_REMARKS) and _is_remark(lines[kept - 1].strip()):
        kept -= 1
    return "\n".join(lines[:kept]) if kept < len(lines) else text


def _is_remark(line: str) -> bool:
    return bool(_REMARK.fullmatch(line)) and not _NO_VALUE.fullmatch(re.split(r"[\s,;]", line)[0])


def printout_of(rows: TokenRows, progress: Progress = unwatched) -> Printout:
    if any("..." in row for row in rows):
        raise InputError(msg("The “...” shows that part of the table was left out. Print all of it."))
    if not rows or not rows[0]:
        raise InputError(msg("The input is empty."))
    known: dict[str, int] = {}
    cells: list[Printed] = []
    codes = []
    for index, row in enumerate(rows):
        progress(index / len(rows))
        if len(row) != len(rows[0]):
            raise InputError(
                counted(
                    "Row {row} has {count} value, but row 0 has {first}. Paste one table and nothing else.",
                    "Row {row} has {count} values, but row 0 has {first}. Paste one table and nothing else.",
                    len(row),
                    row=index,
                    first=len(rows[0]),
                )
            )
        for column, token in enumerate(row):
            if token not in known:
                known[token] = len(cells)
                cells.append(_read_cell(token, index, column))
        codes.append(np.array([known[token] for token in row], np.int32))
    return Printout(np.array(codes), cells, list(known))


def _read_cell(token: str, row: int, column: int) -> Printed:
    try:
        return tuple(map(read_number, _BETWEEN_A_PAIR.split(token, maxsplit=1)))
    except InputError as error:
        raise InputError(
            error.message.at(msg("Row {row}, column {column}", row=row, column=column))
        ) from None
