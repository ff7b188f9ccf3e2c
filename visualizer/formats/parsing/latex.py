"""Matrices and tables written in LaTeX."""

import re
from collections.abc import Iterator
from itertools import islice

from visualizer.base.messages import InputError, msg
from visualizer.formats.parsing.plain_table import trimmed
from visualizer.formats.parsing.table import MARGIN, Row, TextTable, too_large
from visualizer.formats.parsing.text import Excerpt, place_of_line
from visualizer.solver.grid.problem import LONGEST_SIDE

_MOST_MATRICES = 20
_BEGIN = re.compile(
    r"\\begin\{(?:[a-zA-Z]{0,5}matrix\*?\}(?:\[[lcr]\])?"
    r"|(?:array|tabular)\}(?:\[\w\])?\s*\{(?:[^{}]|\{[^{}]*\})*+\})"
)
_ROW_END = re.compile(r"\\\\(?:\[[\d.]+\w\w\])?|\\cr\b|\Z")
_COMMENT = re.compile(r"(?<!\\)%.*")
_LAYOUT = re.compile(
    r"\\(?:hline|(?:top|mid|bottom)rule|[,;:! ]|(?=#))"
    r"|\\(?:h?phantom|cline|(?:text|cell)?color)(?:\[\w+\])?\{[^{}]{0,40}\}"
    r"|\\(?:(?:text|math)(?:bf|it|rm|tt|sf)?|boxed|underline|boldsymbol|bf)\b|[${}]"
)


def matrices(excerpt: Excerpt) -> list[TextTable]:
    if "\\begin{" not in excerpt.text:
        return []
    tables = []
    for begin in islice(_BEGIN.finditer(excerpt.text), _MOST_MATRICES):
        end = excerpt.text.find("\\end{", begin.end())
        body = excerpt.part(begin.end(), end)
        if end < 0:
            raise InputError(msg("A matrix begins here and never ends.").at(place_of_line(body.line)))
        tables.append(trimmed(TextTable(tuple(_rows(body)), "&", literal=True)))
    return tables


def _rows(body: Excerpt) -> Iterator[Row]:
    line = body.line
    pieces = _ROW_END.split(_COMMENT.sub("", body.text), LONGEST_SIDE + MARGIN)
    if len(pieces) > LONGEST_SIDE + MARGIN:
        raise too_large()
    for piece in pieces:
        text = _LAYOUT.sub("", piece)
        if values := text.strip():
            yield Row(line + text.count("\n", 0, text.find(values[0])), values.replace("\n", " "))
        line += piece.count("\n")
