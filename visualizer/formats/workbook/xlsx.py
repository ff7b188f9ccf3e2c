"""A look through an .xlsx workbook's XML before calamine loads it.

calamine gives errors and formulas without a result as empty cells, which at the edge of a grid would be
dropped unnoticed.
"""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO
from xml.etree import ElementTree

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress, portion
from visualizer.formats.parsing.table import too_large
from visualizer.formats.workbook.sheet_notes import (
    WILDEST,
    Survey,
    check_extent,
    shows_an_error,
    uncomputed,
    wild,
)

_CHUNK = 1 << 20
_LONGEST_ROW = 16 * _CHUNK
_ROW_END = re.compile(rb"</(?:\w{1,9}:)?row>")
_ROW_NUMBER = re.compile(rb'row [^<>]{0,200}?\br="(\d{1,9})')
_CELL = re.compile(rb"<(?:\w{1,9}:)?c[ >/]")
_ADDRESS = re.compile(rb' r="(([A-Z]{1,9})\d{1,9})')
_ERROR = re.compile(rb' t="e"')
_FORMULA = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)\s*(<(?:\w+:)?(?:v|is)\b[^<>]*>([^<]*))?")
_LONG_NUMBER = re.compile(rb"v>(-?(?:\d{12}|[\d.]++[eE]\+?\d)[^<]*)<")
_HIDDEN_ROW = re.compile(rb'row [^<>]*\bhidden="(?:1|true)"[^<>]*(?<!/)>')
_HIDDEN_COLUMNS = re.compile(rb'col (?=[^<>]*\bhidden="(?:1|true)")[^<>]*?\bmin="(\d{1,9})"')
_STYLE = re.compile(rb' s="(\d{1,9})"')
_THICK = ("medium", "thick", "double")


def survey_xlsx(archive: zipfile.ZipFile, progress: Progress) -> dict[str, Survey]:
    """Of each visible sheet, by name."""
    parts, thick = dict(_visible_parts(archive)), _thick_styles(archive)
    # A program that cannot compute formulas stores 0 for each, and asks whoever opens the file to do it.
    settings = ElementTree.fromstring(archive.read("xl/workbook.xml")).find("{*}calcPr")
    stale = settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")
    surveys = {}
    for index, (name, part) in enumerate(parts.items()):
        try:
            with archive.open(part) as xml:
                rows = _rows(xml, archive.getinfo(part).file_size, portion(progress, index, len(parts)))
                surveys[name] = _survey(rows, thick, stale)
        except InputError as error:
            surveys[name] = Survey(error.message)
    return surveys


def _visible_parts(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    """Each sheet's name, and its file in the archive."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        target = targets[next((value for key, value in sheet.items() if key.endswith("}id")), "")]
        if sheet.get("state", "visible") == "visible" and "chartsheets/" not in target:
            yield sheet.attrib["name"], target[1:] if target.startswith("/") else f"xl/{target}"


def _thick_styles(archive: zipfile.ZipFile) -> set[bytes]:
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    borders = {
        str(index)
        for index, border in enumerate(styles.iterfind("{*}borders/{*}border"))
        if any(side.get("style", "").startswith(_THICK) for side in border)
    }
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % index for index, style in formats if style.get("borderId") in borders}


def _survey(rows: Iterator[bytes], thick: set[bytes], stale: bool) -> Survey:
    """The size that a sheet states is often missing or wrong, so its filled cells are measured."""
    survey, hidden_columns = Survey(), list[int]()
    first = number = width = 0
    for row in rows:
        if not number:
            hidden_columns = list(map(int, _HIDDEN_COLUMNS.findall(row)))
        stated = _ROW_NUMBER.findall(row[: row.find(b"v>")])
        number = int(stated[-1]) if stated else number + 1
        survey.zero_results |= _check_results(row, number, stale)
        if thick and not survey.thick_borders:
            survey.thick_borders = not thick.isdisjoint(_STYLE.findall(row))
        filled = row[: max(row.rfind(b"v>"), row.rfind(b"is>"), 0)]
        if filled:
            first, width = first or number, max(width, _last_column(filled))
            check_extent(abs(number - first) + 1, width)
            survey.hidden |= b"hidden" in row and _HIDDEN_ROW.search(row) is not None
    survey.hidden |= any(column <= width for column in hidden_columns)
    return survey


def _rows(xml: IO[bytes], size: int, progress: Progress) -> Iterator[bytes]:
    rest = b""
    while chunk := xml.read(_CHUNK):
        progress(xml.tell() / size)
        *rows, rest = _ROW_END.split(rest + chunk)
        if len(rest) > _LONGEST_ROW:
            raise too_large()
        yield from rows


def _check_results(row: bytes, number: int, stale: bool) -> set[bool]:
    """Returns whether each formula gives 0."""
    zeros = set()
    if error := _ERROR.search(row):
        raise InputError(shows_an_error(_last_address(row[: row.find(b">", error.start())], number)))
    for formula in _FORMULA.finditer(row) if b"f>" in row or b"f " in row else ():
        if formula[2]:
            zeros.add(is_zero := formula[2] in (b"0", b"0.0"))
            missing = stale and is_zero
        else:
            cell = row[row.rfind(b"c ", 0, formula.start()) : formula.start()]
            is_empty_text = formula[1] and (b't="str"' in cell or b't="inlineStr"' in cell)
            missing = stale or not is_empty_text
        if missing:
            raise InputError(uncomputed(_last_address(row[: formula.start()], number)))
    for long in _LONG_NUMBER.finditer(row) if b' s="' in row else ():
        size = 0.0
        with suppress(ValueError):
            size = abs(float(long[1]))
        if size >= WILDEST:
            raise InputError(wild(_last_address(row[: long.start()], number)))
    return zeros


def _last_address(row: bytes, number: int) -> str:
    address = _ADDRESS.match(row, max(0, row.rfind(b' r="')))
    return address[1].decode() if address else f"R{number}C{_last_column(row)}"


def _last_column(row: bytes) -> int:
    address = _ADDRESS.match(row, max(0, row.rfind(b' r="')))
    if address is None:
        return len(_CELL.findall(row))
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(address[2])))
