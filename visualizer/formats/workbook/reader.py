"""Workbooks (.xlsx, .xls and .ods): which sheet holds the input, and its cells as a table."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from xml.etree import ElementTree

import python_calamine as calamine

from visualizer.base.messages import InputError, Message, msg
from visualizer.base.progress import Progress, portion
from visualizer.formats.empty_rows import read_blocks
from visualizer.formats.parsing.plain_table import title_lines
from visualizer.formats.parsing.table import Row, TextTable
from visualizer.formats.parsing.text import normalised, shortened
from visualizer.formats.reading import Ambiguous, Choice, Reading, ReadRequest
from visualizer.formats.workbook.ods import CONTENT, survey_ods
from visualizer.formats.workbook.sheet_notes import Survey, unreadable
from visualizer.formats.workbook.xls import survey_xls
from visualizer.formats.workbook.xlsx import survey_xlsx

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


def read_workbook(data: bytes, request: ReadRequest) -> Reading:
    try:
        sheets = dict(_filled_sheets(data, request.progress))
    except BaseException as error:
        # A panic in calamine is no Exception, and its class cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise unreadable() from None
        raise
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


def _holds_only_words(sheet: TextTable | Message) -> bool:
    return isinstance(sheet, TextTable) and title_lines(sheet) == len(sheet.rows)


def _read_sheet(sheet: TextTable | Message, request: ReadRequest) -> Reading:
    if isinstance(sheet, Message):
        raise InputError(sheet)
    return read_blocks(sheet, request)


def _filled_sheets(data: bytes, progress: Progress) -> Iterator[tuple[str, TextTable | Message]]:
    """A sheet that cannot be read comes as the reason, so that it does not block the others."""
    by_name, in_order = {}, []
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
            look = survey_ods if CONTENT in archive.namelist() else survey_xlsx
            by_name = look(archive, portion(progress, 0, 2))
    else:
        in_order = survey_xls(data)
    with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        surveys = dict(zip(book.sheet_names, in_order, strict=False)) | by_name
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        if by_name and not by_name.keys() >= set(names):
            raise unreadable()
        for index, name in enumerate(names):
            share = portion(portion(progress, 1, 2), index, len(names))
            try:
                table = _surveyed_table(book, name, surveys.get(name), share)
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
        raise unreadable()


def _surveyed_table(
    book: calamine.CalamineWorkbook, name: str, survey: Survey | None, progress: Progress
) -> TextTable:
    if survey is None:
        raise unreadable()
    if survey.fault:
        raise InputError(survey.fault)
    table = _table(book.get_sheet_by_name(name, load_merged_cells=False), progress)
    return replace(table, notes=tuple(note.at(_label(name)) for note in survey.notes()))


def _table(sheet: calamine.CalamineSheet, progress: Progress) -> TextTable:
    if sheet.start is None:
        return TextTable((), "\t")
    rows, line = [], 0
    try:
        for line, cells in enumerate(sheet.iter_rows(), 1):
            progress(min(1, line / (sheet.total_height + 1)))
            text = "\t".join(map(_spelling, cells))
            if text.strip():
                rows.append(Row(line, text))
    except (OverflowError, ValueError):
        raise InputError(
            msg("Row {row} holds a date or duration that is far out of range.", row=line + 1)
        ) from None
    gaps = {row.line: gap for above, row in pairwise(rows) if (gap := row.line - above.line - 1)}
    return TextTable(tuple(rows), "\t", sheet=sheet.name, indent=sheet.start[1], gaps=gaps)


def _spelling(cell: object) -> str:
    if isinstance(cell, float):
        # Arithmetic leaves noise past the 15 digits that a spreadsheet shows.
        if math.isfinite(cell) and math.isclose(cell, round(cell), rel_tol=1e-14, abs_tol=1e-11):
            return str(round(cell))
        # A fourth decimal keeps a true fraction such as 1.125 from passing for thousands.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", repr(cell))
    return " ".join(normalised(str(cell)).replace('"', "'").split())
