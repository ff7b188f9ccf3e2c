"""Plain tables: finding the separator, and leaving out what stands round the values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from visualizer.base.messages import InputError, msg
from visualizer.formats.parsing.cells import GRID_CHARACTERS, is_like_a_value
from visualizer.formats.parsing.table import LONGEST_ROW, MARGIN, SPACES, Row, TextTable, too_large
from visualizer.formats.parsing.text import Excerpt, shortened
from visualizer.solver.grid.problem import LONGEST_SIDE

_SEPARATORS = "\t;|,"  # A comma comes last, since it can be part of a number.
_STOPS = (".", "?", "!", "。")
_MOST_LINES = 2 * LONGEST_SIDE + MARGIN  # A boxed table has a rule under each row.
_FILLED = re.compile(r'[^\s,;|"]')
_RULE = re.compile(r"(?=.*(--|==|\|))[-:+=|\s]+")
_COMMENT = re.compile(r'\s*"?(//|#+ +(?![ESXesx]+\b)[^\W\d]|sep=)')
_WORDY = re.compile(r"^[^\W\dESXesxー]|[^\W\dESXesxL]{2}")
_SENTENCE = re.compile(r"\s*(?:\S+ +)?[^\W\d]{2,}[,:]? +\S*[^\W\d]{2}|\s*[\u3040-\u9fff]{4}")
_CORNER = re.compile(r"\((iteration )?index\)|[a-z]+ ?[\\/] ?[a-z]+", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_PADDING = re.compile(r"(?<=[,;|])\s+")
_WITH_THOUSANDS = re.compile(r"[-+]?\d{1,3}(,\d{3})*")
_PAIR = re.compile(r"\d+,\d+")
_GRID_CHARACTER = re.compile(GRID_CHARACTERS)
_ROW_OF_CHARACTERS = re.compile(GRID_CHARACTERS + "+")


def plain_table(excerpt: Excerpt) -> TextTable:
    return trimmed(lines_of(excerpt))


def lines_of(excerpt: Excerpt) -> TextTable:
    """Every line that is neither empty nor a rule."""
    rows: list[Row] = []
    gaps, empty, last = {}, 0, excerpt.line - 1
    for row in _filled_lines(excerpt):
        empty, last = empty + row.line - last - 1, row.line
        if not _is_rule(row.text):
            if empty and rows:
                gaps[row.line] = empty
            rows.append(row)
            empty = 0
    return TextTable(tuple(rows), separator_of(rows), gaps=gaps)


def trimmed(table: TextTable) -> TextTable:
    """Without titles, closing words, labels and empty columns on the left."""
    if not table.rows:
        raise InputError(msg("The input is empty."))
    count = title_lines(table)
    if count == len(table.rows):
        cause = msg("Expected a grid or numbers, but found “{text}”.", text=shortened(table.rows[0].text))
        raise InputError(cause.at(table.place_of_row(table.rows[0])))
    titles, table = table.rows[:count], replace(table, rows=table.rows[count:])
    for title in titles:
        note = msg("Skipped “{text}” as a title.", text=shortened(title.text.strip(_SEPARATORS + " ")))
        table = table.noting(note.at(table.place_of_row(title)))
    table = _without_closing_words(table)
    indent = _empty_columns(table)
    header = table.cells(titles[-1])[indent:] if titles else []
    if indent:
        table = table.without_columns(indent)
    # Above spaced rows, only its indent tells pandas' header from a title of as many words.
    if table.separator == SPACES and titles and titles[-1].text.startswith("  "):
        header = ["", *header]
    return _without_labels(replace(table, header=tuple(header)))


def separator_of(rows: Sequence[Row]) -> str:
    """Judged by the last rows, which are no titles."""
    texts = [row.text[:2000] for row in rows[-MARGIN:]]
    while len(texts) > 1 and _SENTENCE.match(texts[-1]) and not is_like_a_value(texts[-1].split()[0]):
        texts.pop()
    texts = [text for text in texts[-3:] if not _is_wordy(text)] or texts[-3:]
    samples = [_PADDING.sub("", _QUOTED.sub("0", text).strip()) for text in texts]
    if samples and _PAIR.fullmatch(samples[0]) and len(samples[-1].split()) > 2:  # a size, over rows
        del samples[0]
    for separator in _SEPARATORS:
        if any(separator in sample.strip(separator) for sample in samples):
            return SPACES if separator == "," and _commas_group_digits(rows) else separator
    return next((mark for mark in ";|," if any(mark in sample for sample in samples)), SPACES)


def title_lines(table: TextTable) -> int:
    """How many lines above the values are titles, headers or comments."""
    for index, row in enumerate(table.rows[:MARGIN]):
        if not _is_title(table, row, table.rows[min(index + 1, len(table.rows) - 1)]):
            return index
    return min(len(table.rows), MARGIN)


def _is_prose(table: TextTable, row: Row) -> bool:
    """Whether a line is words, with at most a number here and there."""
    if _COMMENT.match(row.text):
        return True
    words = [word for cell in table.cells(row)[:MARGIN] for word in cell.split()]
    if not words or is_like_a_value(words[0]) or _is_part_of_a_board(words, words):
        return False
    return _is_wordy(row.text[:200]) and 2 * sum(map(is_like_a_value, words)) <= len(words)


def _without_closing_words(table: TextTable) -> TextTable:
    """Words under the values, unless they could be a last row with slips in it."""
    rows, end = table.rows, len(table.rows)
    while end > max(1, len(rows) - MARGIN) and _is_prose(table, rows[end - 1]):
        end -= 1
    if end == len(rows):
        return table
    first = rows[end]
    as_wide = table.width(first) == table.width(rows[end - 1])
    if first.line in table.gaps:
        is_a_row = as_wide and any(map(is_like_a_value, table.cells(first)))
    else:
        is_a_row = (as_wide and not first.text.rstrip().endswith(_STOPS)) or not (
            len(first.text.split()) > 2 and _SENTENCE.match(first.text)
        )
    if is_a_row and not _COMMENT.match(first.text):
        return table
    note = msg(
        "Skipped the words below the grid, from “{text}”.", text=shortened(first.text.strip(_SEPARATORS))
    )
    return replace(table, rows=rows[:end]).noting(note.at(table.place_of_row(first)))


def _filled_lines(excerpt: Excerpt) -> Iterator[Row]:
    text, line = excerpt
    end = 0
    for _ in range(_MOST_LINES):
        filled = _FILLED.search(text, end)
        if filled is None:
            return
        start = text.rfind("\n", 0, filled.start()) + 1
        line += text.count("\n", end, start)
        end = text.find("\n", filled.start())
        end = len(text) if end < 0 else end
        if end - start > LONGEST_ROW:
            break
        yield Row(line, text[start:end])
    raise too_large()


def _is_rule(text: str) -> bool:
    return not text.strip("-:+=| \t") and _RULE.fullmatch(text) is not None


def _is_wordy(text: str) -> bool:
    return _COMMENT.match(text) is not None or _WORDY.search(text) is not None


def _commas_group_digits(rows: Sequence[Row]) -> bool:
    """Whether rows such as "1,000" or "2,500 30" hold thousands. "100,200" is two values."""
    lines = [row.text[:200].split()[:8] for row in rows[-MARGIN:] if not _is_wordy(row.text[:200])]
    words = [word for line in lines for word in line]
    if not all(_WITH_THOUSANDS.fullmatch(word) for word in words):
        return False
    return len(words) > len(lines) or any(",0" in word for word in words)


def _is_title(table: TextTable, row: Row, below: Row) -> bool:
    if _COMMENT.match(row.text):
        return True
    cells = [cell for cell in table.cells(row)[: LONGEST_SIDE + MARGIN] if cell not in ("", "/")]
    if not cells:
        return True
    if _is_part_of_a_board(cells, table.cells(below) if below is not row else None):
        return False
    values = [cell for cell in cells if is_like_a_value(cell)]
    if not values or table.separator != SPACES or is_like_a_value(cells[0]):
        return not values
    # "Level 3" is a title, unless it could be a row with a slip in it.
    width = table.width(table.rows[-1])
    return (
        below is not row
        and len(cells) != width
        and len(values) <= min(len(cells) // 2, max(1, width - 1))
        and not any(value[0] in "-+" and len(value) > 1 for value in values)
    )


def _is_part_of_a_board(cells: list[str], below: list[str] | None) -> bool:
    """Whether a row is mostly letters such as E and X, so that the rest are slips."""
    if len(cells) > 1 and below is not None:
        return 2 * sum(_GRID_CHARACTER.fullmatch(cell) is not None for cell in cells) > len(cells)
    if all(_ROW_OF_CHARACTERS.fullmatch(cell) for cell in cells):
        return True
    as_long = below is not None and [len(cell) for cell in below if cell] == [len(cells[0])]
    mostly = 2 * len(_GRID_CHARACTER.findall(cells[0])) >= len(cells[0])
    return as_long and (mostly or _GRID_CHARACTER.match(cells[0]) is not None)


def _empty_columns(table: TextTable) -> int:
    if table.separator == SPACES:
        return 0
    blank = table.separator + ' "'
    return min(text.count(table.separator, 0, len(text) - len(text.lstrip(blank))) for _, text in table.rows)


def _without_labels(table: TextTable) -> TextTable:
    """Drop the row and column numbers that pandas, R and console.table write."""
    above, body = list(table.header), table
    first = ([""] if table.separator == SPACES else []) + table.cells(table.rows[0])
    above, first = _without_corner(above), _without_corner(first)
    if len(table.rows) > 1 and first[:1] == [""] and _counts(first[1:], 0):
        above, body = first, table.without_first_row()
    if len(above) < 2 or above[0] or not all(above[1:]) or len(above) != table.width(table.rows[-1]):
        return table
    separator = None if table.separator == SPACES else table.separator
    labels = [row.text.split(separator, 1)[0].strip(' "') for row in body.rows]
    if _counts(labels, 0) or (body is table and _counts(labels, 1)):
        unlabelled = replace(body.without_columns(1), header=tuple(above[1:]))
        return unlabelled.noting(msg("Skipped the labels of the rows and columns."))
    return table


def _without_corner(header: list[str]) -> list[str]:
    """With an empty first cell, where that only names the labels."""
    return ["", *header[1:]] if header and _CORNER.fullmatch(header[0]) else header


def _counts(labels: list[str], first: int) -> bool:
    return all(label == str(number) for number, label in enumerate(labels, first))
