"""The tables among everything else that a program printed, as rows of cell strings."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import TypeAlias

from visualizer.base.messages import InputError
from visualizer.formats.parsing.printed_cells import table_of_tokens

TokenRows: TypeAlias = list[list[str]]
_MOST_KEYED_CELLS = 300_000
_SAMPLE = 8  # words of a line that decide whether it is a row
_BRACKET_OR_LINE_END = re.compile(r"[\[\]{}\n]")
_LIST_OF_TABLES = re.compile(r"([\[{]\s*+){3}([^\s,\[\]{}]++[\s,]++){2}[^\s,\[\]{}]")  # no pair is as long
_SUBSCRIPT = re.compile(r"(?<=\w)(\[\w++\])++|\[\d++,\]|\[,\d++\]")  # dp[2], and R's [1,]
_RULE = re.compile(r"(?=.*(--|==|__))[-=_+|:\s]++")
_LABEL = re.compile(r"(?=[^:=]*[^\W\d]).*[:=]")
_PAIR = re.compile(r"\(\s*+([^\s,()]++)[,\s]++([^\s,()]++)\s*+\)")
_BARE_PAIR = re.compile(r"[^,]+,[^,]+")
_WORD = re.compile(r"[^\s,;|'\"]+")
# (1, 2): 7 and "1,2" => 7 in a dictionary, or a line such as dp[1][2] = 7.
_KEYED = re.compile(
    r"[(\[\"'](-?\d{1,5})(?:, ?|\]\[)(-?\d{1,5})[)\]\"'] *+(?:=>|->|[:=]) *+"
    r"(?:[(\[]([-\w.+]++), ?([-\w.+]++)[)\]]|([-\w.+∞]++))"
)


def keyed_rows(text: str) -> TokenRows:
    """From cells that each come with their row and column. The last word on a cell stands."""
    cells = {
        (int(row), int(column)): value or f"{first},{second}"
        for row, column, first, second, value in _KEYED.findall(text)
        if "-" not in row + column
    }
    height, width = (1 + max((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    if len(cells) < 2 or height * width > _MOST_KEYED_CELLS:
        return []
    return [[cells.get((row, column), "") for column in range(width)] for row in range(height)]


def blocks_of(text: str, is_cell: Callable[[str], bool]) -> list[TokenRows]:
    """Runs of rows of one length. Lone rows join up across the headings between them."""
    runs: list[TokenRows] = [[]]
    for piece in _pieces(_SUBSCRIPT.sub("", text), is_cell):
        if len(piece) != 1:
            runs += [piece, []]
        elif runs[-1] and len(runs[-1][0]) != len(piece[0]):
            runs.append(piece)
        else:
            runs[-1] += piece
    blocks: list[TokenRows] = []
    for (lone, _), alike in groupby(filter(None, runs), lambda run: (len(run) == 1, len(run[0]))):
        tables = list(alike)
        blocks += [[row for (row,) in tables]] if lone else tables
    return blocks


def _pieces(text: str, is_cell: Callable[[str], bool]) -> Iterator[TokenRows]:
    """Each is one row, a whole table, or nothing for a line that parts two tables."""
    for line, lists in _lines(text):
        for found in lists:
            inside = found[1:-1]
            if _LIST_OF_TABLES.match(found):
                yield from _pieces(inside, is_cell)
            elif "[" in inside or "{" in inside or inside.count("(") > len(_PAIR.findall(inside)):
                with suppress(InputError):
                    yield table_of_tokens(found)
            else:
                yield [row] if (row := _words(inside)) else []
        if not lists and not _RULE.fullmatch(line):
            label = _LABEL.match(line)
            row = _words(line[label.end() if label else 0 :])
            is_row = 2 * sum(map(is_cell, row[:_SAMPLE])) > len(row[:_SAMPLE])
            yield [row] if is_row and (is_cell(row[0]) or "|" not in line) else []


def _lines(text: str) -> Iterator[tuple[str, list[str]]]:
    """With the outermost lists of each. A line goes on until its brackets close."""
    depth = start = opened = 0
    lists: list[str] = []
    for mark in _BRACKET_OR_LINE_END.finditer(text + "\n"):
        if mark[0] in "[{":
            opened, depth = opened if depth else mark.start(), depth + 1
        elif mark[0] != "\n" and depth:
            depth -= 1
            lists += [] if depth else [text[opened : mark.end()]]
        elif mark[0] == "\n" and not depth:
            yield text[start : mark.start()], lists
            start, lists = mark.end(), []


def _words(line: str) -> list[str]:
    spaced = line.split()
    if len(spaced) > 1 and "(" not in line and all(map(_BARE_PAIR.fullmatch, spaced)):
        return spaced
    return _WORD.findall(_PAIR.sub(r"\1/\2", line))
