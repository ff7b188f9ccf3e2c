"""Excel workbooks: which sheet holds the input, and its cells as a table."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from xml.etree import ElementTree

import python_calamine as calamine

from visualizer.formats.meaning import read_table
from visualizer.formats.plain import title_lines, trimmed
from visualizer.formats.reading import Ambiguous, Choice, Reading, Request
from visualizer.formats.sheet_check import check_sheet
from visualizer.formats.table import Row, Table
from visualizer.formats.text import normalised, shortened
from visualizer.messages import InputError, Message, msg
from visualizer.solver.progress import Progress, portion

MOST_UNPACKED = 512_000_000
_DAMAGE = (
    calamine.CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    EOFError,
    KeyError,
    NotImplementedError,
    OSError,
    UnicodeError,
)


def read_workbook(data: bytes, request: Request) -> Reading:
    try:
        sheets = dict(_filled_sheets(data, request.progress))
    except _DAMAGE:
        raise _unreadable() from None
    if not sheets:
        raise InputError(msg("The workbook is empty."))
    wordy = [name for name, sheet in sheets.items() if _holds_only_words(sheet)]
    names = [name for name in sheets if name not in wordy] or wordy[:1]
    if len(names) > 1:
        question = msg(
            "Several sheets are filled: {names}. Save the one that you want as a workbook or CSV of its own.",
            names=", ".join(f"“{shortened(name, 31)}”" for name in names),
        )
        choices = (
            Choice(_label(name), partial(_read_sheet, sheets[name], request.later())) for name in names
        )
        raise Ambiguous(question, choices)
    notes = (msg("Skipped, as it holds only words.").at(_label(name)) for name in wordy)
    return _read_sheet(sheets[names[0]], request).noting(*notes)


def _label(name: str) -> Message:
    return msg("Sheet “{sheet}”", sheet=shortened(name, 31))


def _unreadable() -> InputError:
    return InputError(
        msg("This file is damaged, locked or not an .xlsx workbook. Save it again as .xlsx or as CSV.")
    )


def _holds_only_words(sheet: Table | Message) -> bool:
    return isinstance(sheet, Table) and title_lines(sheet) == len(sheet.rows)


def _read_sheet(sheet: Table | Message, request: Request) -> Reading:
    if isinstance(sheet, Message):
        raise InputError(sheet)
    return read_table(trimmed(sheet), request)


def _filled_sheets(data: bytes, progress: Progress) -> Iterator[tuple[str, Table | Message]]:
    """A sheet that cannot be read comes as the reason, so that it does not block the others."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_archive(archive)
        parts = dict(_visible_parts(archive))
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for index, (name, part) in enumerate(parts.items()):
                share = portion(progress, index, len(parts))
                try:
                    with archive.open(part) as xml:
                        check_sheet(xml, archive.getinfo(part).file_size, portion(share, 0, 2))
                    table = _table(book.get_sheet_by_name(name), portion(share, 1, 2))
                except InputError as error:
                    yield name, error.message.at(_label(name))
                else:
                    if table.rows:
                        yield name, table


def _check_archive(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        limit = MOST_UNPACKED // 1_000_000
        raise InputError(msg("The workbook unpacks to more than the limit of {limit} MB.", limit=limit))
    if any(part.flag_bits & 1 or part.header_offset < 0 for part in archive.infolist()):  # locked, or cut
        raise _unreadable()


def _visible_parts(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    """Each sheet's name, and its file in the archive."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        target = targets[next((value for key, value in sheet.items() if key.endswith("}id")), "")]
        if sheet.get("state", "visible") == "visible" and "chartsheets/" not in target:
            yield sheet.attrib["name"], target[1:] if target.startswith("/") else f"xl/{target}"


def _table(sheet: calamine.CalamineSheet, progress: Progress) -> Table:
    if sheet.start is None:
        return Table((), "\t")
    rows = []
    for line, cells in enumerate(sheet.iter_rows(), 1):
        progress(min(1, line / (sheet.total_height + 1)))
        text = "\t".join(map(_spelling, cells))
        if text.strip():
            rows.append(Row(line, text))
    return Table(tuple(rows), "\t", sheet=sheet.name, indent=sheet.start[1])


def _spelling(cell: object) -> str:
    if isinstance(cell, float):
        # A fourth decimal keeps a true fraction such as 1.125 from passing for thousands.
        return str(int(cell)) if cell.is_integer() else re.sub(r"(\.\d{3})$", r"\g<1>0", repr(cell))
    return " ".join(normalised(str(cell)).replace('"', "'").split())
