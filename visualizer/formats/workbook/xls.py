"""A look through the records of an .xls workbook."""

import io
import struct
from collections.abc import Iterator

import olefile

from visualizer.base.messages import InputError, Message
from visualizer.formats.parsing.table import address_of
from visualizer.formats.workbook.sheet_notes import (
    WILDEST,
    Survey,
    check_extent,
    shows_an_error,
    uncomputed,
    wild,
)

_END, _SHEET, _STYLE, _ROW, _COLUMNS = 0x0A, 0x85, 0xE0, 0x208, 0x7D
_FORMULA, _NUMBER, _BOOLEAN_OR_ERROR, _SHORT_NUMBER, _SHORT_NUMBERS, _TEXT = (
    0x06,
    0x203,
    0x205,
    0x27E,
    0xBD,
    0xFD,
)
_CELLS = {_FORMULA, _NUMBER, _BOOLEAN_OR_ERROR, _SHORT_NUMBER, _SHORT_NUMBERS, _TEXT}
_THICK = {2, 5, 6}  # medium, thick and double lines
_ERROR, _EMPTY_TEXT = 2, b"\x03\0\0\0\0\0\xff\xff"  # results of formulas


def survey_xls(file: bytes) -> list[Survey | None]:
    """One for each sheet, in order. None where its records are damaged."""
    starts, thick = [], []
    try:
        with olefile.OleFileIO(io.BytesIO(file)) as container:
            is_old = not container.exists("Workbook")  # Excel 5 and 95, whose borders are not looked at
            data = container.openstream("Book" if is_old else "Workbook").read()
        for kind, body in _records(data, 0):
            if kind == _SHEET:
                starts.append(int.from_bytes(body[:4], "little"))
            elif kind == _STYLE and not is_old:
                sides = int.from_bytes(body[10:12], "little")
                thick.append(any(sides >> shift & 15 in _THICK for shift in (0, 4, 8, 12)))
    except (struct.error, ValueError, OverflowError):
        return []
    styles = {index for index, is_thick in enumerate(thick) if is_thick}
    return [_survey(data, at, styles) for at in starts]


def _records(data: bytes, position: int) -> Iterator[tuple[int, bytes]]:
    while True:
        kind, length = struct.unpack_from("<HH", data, position)
        if kind == _END:
            return
        yield kind, data[position + 4 : position + 4 + length]
        position += 4 + length


def _survey(data: bytes, start: int, thick: set[int]) -> Survey | None:
    survey, results = Survey(), dict[bytes, str]()  # where each result of a formula first stands
    rows, columns, hidden_rows, hidden_columns = set[int](), set[int](), set[int](), set[int]()
    try:
        for kind, body in _records(data, start):
            if kind == _ROW:
                row, flags = struct.unpack_from("<H10xB", body)
                hidden_rows.update([row] if flags & 0x20 else [])
            elif kind == _COLUMNS:
                first, last, flags = struct.unpack_from("<HH4xB", body)
                hidden_columns.update(range(first, min(last, 255) + 1) if flags & 1 else [])
            elif kind in _CELLS:
                row, first = struct.unpack_from("<HH", body)
                for column, style, value in _cells(kind, body, first):
                    rows.add(row)
                    columns.add(column)
                    survey.thick_borders |= style in thick
                    survey.fault = survey.fault or _fault(kind, value, row, column)
                    if kind == _FORMULA:
                        results.setdefault(value[:8], address_of(row + 1, column))
        if rows:
            check_extent(max(rows) - min(rows) + 1, max(columns) - min(columns) + 1)
    except struct.error:
        return None
    except InputError as error:
        survey.fault = error.message
    survey.zero_results = {not any(result) for result in results}
    if list(results) == [_EMPTY_TEXT]:  # what a program that cannot compute formulas stores for each
        survey.fault = survey.fault or uncomputed(results[_EMPTY_TEXT])
    survey.hidden = bool(rows & hidden_rows or columns & hidden_columns)
    return survey


def _cells(kind: int, body: bytes, first: int) -> Iterator[tuple[int, int, bytes]]:
    """The column, style and value of each cell in a record."""
    if kind == _SHORT_NUMBERS:
        for column, (style, value) in enumerate(struct.iter_unpack("<H4s", body[4:-2]), first):
            yield column, style, value
    else:
        yield first, int.from_bytes(body[4:6], "little"), body[6:]


def _fault(kind: int, value: bytes, row: int, column: int) -> Message | None:
    if kind == _BOOLEAN_OR_ERROR and value[1:2] == b"\x01":
        return shows_an_error(address_of(row + 1, column))
    if kind == _FORMULA and value[6:8] == b"\xff\xff":
        return shows_an_error(address_of(row + 1, column)) if value[0] == _ERROR else None
    if kind in (_SHORT_NUMBER, _SHORT_NUMBERS) and value and not value[0] & 2:  # the top half of a float
        kind, value = _NUMBER, bytes(4) + value
    if kind in (_NUMBER, _FORMULA) and not abs(struct.unpack_from("<d", value)[0]) < WILDEST:
        return wild(address_of(row + 1, column))
    return None
