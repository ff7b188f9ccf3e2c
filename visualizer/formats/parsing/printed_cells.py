"""A printed DP table as cell strings, whatever they hold."""

import re
from dataclasses import replace

from visualizer.formats.parsing.brackets import Group, as_data, nesting
from visualizer.formats.parsing.cells import bare
from visualizer.formats.parsing.judge_pages import inputs_on
from visualizer.formats.parsing.plain_table import plain_table
from visualizer.formats.parsing.table import SPACES
from visualizer.formats.parsing.text import Excerpt, check_text_length, normalised

_MOST_BRACKETS = 600_000
_JOINT = "\x00"  # holds a pair together while its row is split
_PAIR = re.compile(r"[(\[{]\s*+([^\s,()\[\]{}]++)[,\s]++([^\s,()\[\]{}]++)\s*+[)\]}]")
_BARE_PAIR = re.compile(r"[^,]+(,[^,]+)?")
_FLOAT = re.compile(r"float\([\"']([-+]?\w+)[\"']\)")
_TOKEN = re.compile(r"[^\s,;]+")


def table_of_tokens(text: str) -> list[list[str]]:
    """The cells of a literal or a plain table. A pair becomes one token, "7,1". Rows may differ in length."""
    check_text_length(text)
    text = normalised(text).replace(_JOINT, "")
    text = _FLOAT.sub(r"\1", text if "```" not in text else inputs_on(Excerpt(text))[0].text)
    data = as_data(text)
    rows = _bracketed_rows(data)
    if rows:
        cells = [_TOKEN.findall(_joined(data[row.start : row.end])) for row in rows]
    else:
        cells = _plain_cells(_joined(text))
    return [[bare(cell).replace(_JOINT, ",") for cell in row] for row in cells]


def _joined(text: str) -> str:
    return _PAIR.sub(rf"\1{_JOINT}\2", text)


def _bracketed_rows(text: str) -> list[Group]:
    """The lists that are rows. There are none if the brackets only hold pairs."""
    groups = [
        group.children[0] if group.opener == "(" and text[group.start : group.start + 1] == "[" else group
        for group in nesting(text, _MOST_BRACKETS).children
        if group.closed and not (group.opener == "[" and text[group.start - 2 : group.start - 1].isalnum())
    ]
    nested = [group for group in groups if group.children]
    if len(nested) == 1 and _holds_rows(nested[0], text):
        return nested[0].children
    rows = [group for group in groups if group.children or group.opener != "("]
    lines = [line for line in text.splitlines() if line.strip()]
    has_a_line_each = all(line.count("[") + line.count("{") < 2 for line in lines)
    ends_in_a_list = bool(rows) and not text[rows[-1].end + 1 :].strip(" ,;\t\n")
    return rows if ends_in_a_list and (nested or has_a_line_each) else []


def _holds_rows(group: Group, text: str) -> bool:
    pairs = all(child.opener == "(" != group.opener and not child.children for child in group.children)
    return not pairs and not re.search(r"(?i)none|null", "".join(group.gaps(text)))


def _plain_cells(text: str) -> list[list[str]]:
    table = plain_table(Excerpt(text))
    words = table.rows[-1].text.split()
    if table.separator == "," and len(words) > 1 and all(map(_BARE_PAIR.fullmatch, words)):  # 7,1 3,2
        table = replace(table, separator=SPACES)
    return [[re.sub(r"\s*,\s*", ",", cell) for cell in table.cells(row)] for row in table.rows]
