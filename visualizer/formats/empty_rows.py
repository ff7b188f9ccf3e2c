"""Empty rows among the values: one is read past, and several part two grids."""

from dataclasses import replace
from functools import partial

from visualizer.base.messages import msg
from visualizer.formats import judge_input
from visualizer.formats.interpretation import read_table
from visualizer.formats.parsing.plain_table import title_lines, trimmed
from visualizer.formats.parsing.table import TextTable
from visualizer.formats.parsing.text import shortened
from visualizer.formats.reading import MOST_CHOICES, Ambiguous, Choice, Reading, ReadRequest
from visualizer.formats.subjects import subject_of


def read_blocks(table: TextTable, request: ReadRequest) -> Reading:
    """`table` still has its titles and labels, since each block may have its own."""
    blocks = blocks_of(table)
    is_whole = sum(map(table.width, table.rows[:6])) == subject_of(request.problem).numbers
    if len(blocks) < 2 or is_whole:
        return _read_as_one(table, request)
    choices = [
        Choice(
            msg("“{text}”", text=shortened(" / ".join(row.text[:40].strip() for row in block.rows[:9]))).at(
                table.place_of_row(block.rows[0])
            ),
            partial(_read_as_one, block, request.later()),
        )
        for block in blocks[:MOST_CHOICES]
    ]
    choices.append(Choice(msg("All as one grid"), partial(_read_as_one, table, request.later())))
    question = msg(
        "A second block of values starts here, after empty rows. "
        "Keep one block, or delete the empty rows to read all as one grid."
    )
    raise Ambiguous(question.at(table.place_of_row(blocks[1].rows[0])), choices)


def blocks_of(table: TextTable) -> list[TextTable]:
    if not table.gaps:
        return [table]
    whole = trimmed(table)
    rows = whole.rows
    gaps = [table.gaps.get(row.line, 0) for row in rows[1:]]
    evenly_spaced = len(gaps) > 1 and len(set(gaps)) == 1
    if evenly_spaced or judge_input.below_the_size_line(whole):
        return [table]
    starts = [0]
    for index, row in enumerate(table.rows):
        gap = table.gaps.get(row.line, 0)
        if not gap or not rows[0].line < row.line <= rows[-1].line:
            continue
        if gap > 1 or title_lines(_part(table, index, index + 3)):
            above = _part(table, starts[-1], index)
            if title_lines(above) < len(above.rows):  # Words alone are the title of the next block.
                starts.append(index)
    ends = [*starts[1:], len(table.rows)]
    return [_part(table, start, end) for start, end in zip(starts, ends, strict=True)]


def _part(table: TextTable, start: int, end: int) -> TextTable:
    return replace(table, rows=table.rows[start:end])


def _read_as_one(table: TextTable, request: ReadRequest) -> Reading:
    table = trimmed(table)
    body = judge_input.below_the_size_line(table) or table
    if below := next((row for row in body.rows[1:] if row.line in table.gaps), None):
        note = msg("An empty row is above this one. Read on past it, as one grid.")
        table = table.noting(note.at(table.place_of_row(below)))
    return read_table(table, request)
