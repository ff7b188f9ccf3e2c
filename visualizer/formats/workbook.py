"""The sheets of an .xlsx workbook, as tables."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import IO

from visualizer.formats.table import MARGIN, Row, Table, too_large
from visualizer.formats.text import normalised
from visualizer.messages import InputError, msg
from visualizer.solver.board import LONGEST_SIDE, MOST_CELLS, check_size
from visualizer.solver.progress import Progress, portion

MOST_UNPACKED = 512_000_000
_CHUNK = 1 << 20
_LONGEST_XML_ROW = 32 * _CHUNK
_ROW_NUMBER = re.compile(rb"row [^<>]{0,200}?\br=[\"'](\d{1,9})")
_CELL = re.compile(rb"<(?:\w{1,9}:)?c[ >/]")
_ADDRESS = re.compile(rb"r=[\"']([A-Z]{1,9})\d")
_UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def filled_sheets(data: bytes, progress: Progress) -> list[Table]:
    import python_calamine as calamine

    try:
        _check_limits(data, portion(progress, 0, 2))
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            tables = []
            for about in book.sheets_metadata:
                visible = about.visible == calamine.SheetVisibleEnum.Visible
                if visible and about.typ == calamine.SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name)
                    if sheet.start is not None:
                        rows = _rows(sheet.iter_rows(), sheet.total_height + 1, portion(progress, 1, 2))
                        tables.append(Table(tuple(rows), "\t", sheet=about.name, indent=sheet.start[1]))
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError):
        raise _unreadable() from None
    return [table for table in tables if table.rows]


def _unreadable() -> InputError:
    return InputError(
        msg("This file is damaged, locked or not an .xlsx workbook. Save it again as .xlsx or as CSV.")
    )


def _rows(rows: Iterator[Sequence[object]], height: int, progress: Progress) -> Iterator[Row]:
    for line, cells in enumerate(rows, 1):
        progress(min(1, line / height))
        text = "\t".join(map(_spelling, cells))
        if text.strip():
            yield Row(line, text)


def _spelling(cell: object) -> str:
    if isinstance(cell, float):
        # A fourth decimal keeps a true fraction such as 1.125 from passing for thousands.
        return str(int(cell)) if cell.is_integer() else re.sub(r"(\.\d{3})$", r"\g<1>0", repr(cell))
    return " ".join(normalised(str(cell)).replace('"', "'").split())


def _check_limits(data: bytes, progress: Progress) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise InputError(
                msg(
                    "The workbook unpacks to more than the limit of {limit} MB.", limit=MOST_UNPACKED // 10**6
                )
            )
        if "xl/workbook.xml" not in archive.namelist() or any(part.flag_bits & 1 for part in parts):
            raise _unreadable()
        for part in parts:
            if "sheets/" in part.filename and part.filename.endswith(".xml"):
                with archive.open(part) as xml:
                    _check_extent(_xml_rows(xml, part.file_size, progress))


def _xml_rows(xml: IO[bytes], size: int, progress: Progress) -> Iterator[bytes]:
    rest = b""
    while chunk := xml.read(_CHUNK):
        progress(xml.tell() / size)
        *rows, rest = re.split(rb"</(?:\w{1,9}:)?row>", rest + chunk)
        if len(rest) > _LONGEST_XML_ROW:
            raise too_large()
        yield from rows


def _check_extent(rows: Iterator[bytes]) -> None:
    """A sheet is loaded as one full rectangle, so two far cells could take all memory.

    The size that a sheet states is often missing or wrong, so its filled cells are measured.
    """
    first = number = width = 0
    for row in rows:
        stated = _ROW_NUMBER.findall(row[: row.find(b"v>")][-_CHUNK:])
        number = int(stated[-1]) if stated else number + 1
        if b"</f>" in row and _UNCOMPUTED.search(row):
            raise InputError(
                msg("A formula in row {row} has no result yet. Open the workbook and save it.", row=number)
            )
        filled = row[: max(row.rfind(b"v>"), row.rfind(b"is>"), 0)]
        if filled:
            first, width = first or number, max(width, _last_column(filled))
            height = abs(number - first) + 1
            inner = max(1, height - MARGIN), max(1, width - MARGIN)
            if max(inner) > LONGEST_SIDE or inner[0] * inner[1] > MOST_CELLS:
                check_size(height, width)


def _last_column(row: bytes) -> int:
    address = _ADDRESS.match(row, max(0, row.rfind(b" r=") + 1))
    if address is None:
        return len(_CELL.findall(row))
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(address[1])))
