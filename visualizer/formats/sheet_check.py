"""A look through a sheet's XML before calamine loads it.

calamine holds a sheet as one full rectangle, so two far cells could take all memory. It also gives errors
and formulas without a result as empty cells, which at the edge of a grid would be dropped unnoticed.
"""

import re
from collections.abc import Iterator
from typing import IO

from visualizer.formats.table import MARGIN, too_large
from visualizer.messages import InputError, msg
from visualizer.solver.board import LONGEST_SIDE, MOST_CELLS, check_size
from visualizer.solver.progress import Progress

_CHUNK = 1 << 20
_LONGEST_ROW = 16 * _CHUNK
_ROW_END = re.compile(rb"</(?:\w{1,9}:)?row>")
_ROW_NUMBER = re.compile(rb'row [^<>]{0,200}?\br="(\d{1,9})')
_CELL = re.compile(rb"<(?:\w{1,9}:)?c[ >/]")
_ADDRESS = re.compile(rb' r="(([A-Z]{1,9})\d{1,9})')
_ERROR = re.compile(rb' t="e"')
_UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def check_sheet(xml: IO[bytes], size: int, progress: Progress) -> None:
    """The size that a sheet states is often missing or wrong, so its filled cells are measured."""
    first = number = width = 0
    for row in _rows(xml, size, progress):
        stated = _ROW_NUMBER.findall(row[: row.find(b"v>")])
        number = int(stated[-1]) if stated else number + 1
        _check_results(row, number)
        filled = row[: max(row.rfind(b"v>"), row.rfind(b"is>"), 0)]
        if filled:
            first, width = first or number, max(width, _last_column(filled))
            height = abs(number - first) + 1
            inner = max(1, height - MARGIN), max(1, width - MARGIN)
            if max(inner) > LONGEST_SIDE or inner[0] * inner[1] > MOST_CELLS:
                check_size(height, width)


def _rows(xml: IO[bytes], size: int, progress: Progress) -> Iterator[bytes]:
    rest = b""
    while chunk := xml.read(_CHUNK):
        progress(xml.tell() / size)
        *rows, rest = _ROW_END.split(rest + chunk)
        if len(rest) > _LONGEST_ROW:
            raise too_large()
        yield from rows


def _check_results(row: bytes, number: int) -> None:
    if error := _ERROR.search(row):
        address = _last_address(row[: row.find(b">", error.start())], number)
        raise InputError(msg("Cell {address} shows an error in place of a value.", address=address))
    for formula in _UNCOMPUTED.finditer(row):
        cell = row[row.rfind(b"<c", 0, formula.start()) : formula.start()]
        if b't="str"' not in cell:  # whose result is empty text
            raise InputError(
                msg(
                    "The formula in cell {address} has no result yet. Open the workbook and save it.",
                    address=_last_address(cell, number),
                )
            )


def _last_address(row: bytes, number: int) -> str:
    address = _ADDRESS.match(row, max(0, row.rfind(b' r="')))
    return address[1].decode() if address else f"R{number}C{_last_column(row)}"


def _last_column(row: bytes) -> int:
    address = _ADDRESS.match(row, max(0, row.rfind(b' r="')))
    if address is None:
        return len(_CELL.findall(row))
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(address[2])))
