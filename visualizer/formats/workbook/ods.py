"""A look through an .ods workbook's XML before calamine loads it."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from visualizer.base.progress import Progress
from visualizer.formats.parsing.table import address_of
from visualizer.formats.workbook.sheet_notes import (
    Survey,
    check_extent,
    shows_an_error,
    uncomputed,
    unreadable,
)

CONTENT = "content.xml"
_TABLE, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "style")
)
_RESULT_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_LINE = re.compile(r"(\d+(?:\.\d+)?)(pt|cm|mm|in)")
_POINTS = {"pt": 1, "cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72}
_THICK = 1.4  # points


def survey_ods(archive: zipfile.ZipFile, progress: Progress) -> dict[str, Survey]:
    """calamine loads every sheet at once, so one that is too large refuses them all."""
    surveys, thick = {}, set[str]()
    sheet = _Sheet(thick)
    with archive.open(CONTENT) as xml:
        for _, element in ElementTree.iterparse(xml):
            if element.tag == _TABLE + "table-row":
                progress(xml.tell() / archive.getinfo(CONTENT).file_size)
                sheet.add_row(element)
                element.clear()
            elif element.tag == _TABLE + "table-column":
                sheet.add_columns(element)
            elif element.tag == _TABLE + "table":
                surveys[element.get(_TABLE + "name", "")], sheet = sheet.finished(), _Sheet(thick)
            elif element.tag == _STYLE + "style" and any(width > _THICK for width in _borders(element)):
                thick.add(element.get(_STYLE + "name", ""))
    return surveys


def _borders(style: Element) -> Iterator[float]:
    for properties in style:
        for key, value in properties.items():
            if "}border" in key and (line := _LINE.match(value)):
                yield float(line[1]) * _POINTS[line[2]]


def _repeats(element: Element, what: str) -> int:
    count = element.get(f"{_TABLE}number-{what}-repeated", "1")
    if not count.isdecimal() or len(count) > 9:
        raise unreadable()
    return int(count)


def _is_hidden(element: Element) -> bool:
    return element.get(_TABLE + "visibility", "visible") != "visible"


class _Sheet:
    def __init__(self, thick: set[str]) -> None:
        self._thick, self._survey = thick, Survey()
        self._rows = self._first_filled = self._width = self._column_count = 0
        self._columns: list[tuple[int, Element]] = []

    def add_columns(self, columns: Element) -> None:
        self._columns.append((self._column_count, columns))
        self._column_count += _repeats(columns, "columns")

    def add_row(self, row: Element) -> None:
        number, column, width = self._rows + 1, 0, 0
        self._rows += _repeats(row, "rows")
        for cell in row:
            self._look_at(cell, number, column)
            column += _repeats(cell, "columns")
            if _OFFICE + "value-type" in cell.attrib:
                width = column
        if width:
            self._first_filled, self._width = self._first_filled or number, max(self._width, width)
            self._survey.hidden |= _is_hidden(row)
            check_extent(self._rows - self._first_filled + 1, self._width)

    def finished(self) -> Survey:
        for first, columns in self._columns:
            if first < self._width:
                self._survey.hidden |= _is_hidden(columns)
                self._survey.thick_borders |= columns.get(_TABLE + "default-cell-style-name") in self._thick
        return self._survey

    def _look_at(self, cell: Element, number: int, column: int) -> None:
        survey = self._survey
        survey.thick_borders |= cell.get(_TABLE + "style-name") in self._thick
        if survey.fault is None and _TABLE + "formula" in cell.attrib:
            is_zero = not cell.get(_OFFICE + "value", "0").strip("0.")
            if _OFFICE + "value" in cell.attrib:
                survey.zero_results.add(is_zero)
            if cell.get(_RESULT_TYPE) == "error":
                survey.fault = shows_an_error(address_of(number, column))
            elif is_zero and not len(cell):  # It shows no text.
                survey.fault = uncomputed(address_of(number, column))
