"""The one reader behind paste, drop, Open and the command line."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.formats import document, judge_input
from visualizer.formats.document import HEAD, bytes_within_limit, starts_as_a_result, text_within_limit
from visualizer.formats.empty_rows import blocks_of, read_blocks
from visualizer.formats.grid.values import read_values
from visualizer.formats.interpretation import problem_shown, read_table
from visualizer.formats.parsing.cells import GOAL, START, read_cell
from visualizer.formats.parsing.judge_pages import inputs_on
from visualizer.formats.parsing.latex import matrices
from visualizer.formats.parsing.literal import literals
from visualizer.formats.parsing.plain_table import lines_of, trimmed
from visualizer.formats.parsing.table import TextTable
from visualizer.formats.parsing.text import (
    MOST_BYTES,
    Excerpt,
    check_length,
    normalised,
    shortened,
    text_of,
    unfenced,
)
from visualizer.formats.program.source import program_in, source_text
from visualizer.formats.reading import (
    MOST_CHOICES,
    SUFFIX,
    Ambiguous,
    Choice,
    Reading,
    ReadRequest,
    SavedDocument,
)
from visualizer.formats.sources import for_tables, read_source_or_tables, source_with_suffix
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.subject import Case, Problem
from visualizer.solver.trace import Array

__all__ = [
    "Ambiguous",
    "Choice",
    "Reading",
    "read_block",
    "read_bytes",
    "read_file",
    "read_program",
    "read_stream",
    "read_text",
]

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def _bytes_in(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(msg("“{path}” is a folder, not a file.", path=str(path)))
        with path.open("rb") as file:
            size = path.stat().st_size
            if size > MOST_BYTES:
                if not starts_as_a_result(file.read(HEAD)):
                    check_length(size)
                file.seek(0)
            return file.read(MOST_BYTES + 1)  # A pipe has no size.
    except FileNotFoundError:
        raise InputError(msg("There is no file “{path}”.", path=str(path))) from None
    except OSError as error:
        raise InputError(
            msg("Cannot read “{path}”: {reason}", path=str(path), reason=error.strerror or str(error))
        ) from None


def read_program(path: Path) -> str:
    """Source code, in any language."""
    return program_in(source_text(_bytes_in(path))).source


def read_file(
    path: Path, problem: Problem, *, may_switch: bool = False, progress: Progress = unwatched
) -> Reading:
    data = _bytes_in(path)
    if path.suffix.lower() == SUFFIX:
        return _of_our_own(document.decode(data, progress), ReadRequest(problem, may_switch))
    if source := source_with_suffix(path.suffix, ReadRequest(problem, may_switch)):
        return Reading(source.read(source_text(data), path.suffix))
    return read_bytes(data, problem, may_switch=may_switch, progress=progress)


def read_stream(stream: BinaryIO, problem: Problem) -> Reading:
    return read_bytes(stream.read(MOST_BYTES + 1), problem)


def read_bytes(
    data: bytes, problem: Problem, *, may_switch: bool = False, progress: Progress = unwatched
) -> Reading:
    data = bytes_within_limit(data)
    request = ReadRequest(problem, may_switch, progress)
    if data.startswith((_ZIP, _OLD_OFFICE)):
        from visualizer.formats.workbook.reader import (
            read_workbook,  # Late, as its libraries are slow to import.
        )

        return read_workbook(data, for_tables(request))
    return _read_page(text_of(data), request)


def read_text(
    text: str, problem: Problem, *, may_switch: bool = False, progress: Progress = unwatched
) -> Reading:
    """With `may_switch`, the result is of another problem where the text shows which."""
    return _read_page(text_within_limit(text), ReadRequest(problem, may_switch, progress))


def read_block(text: str, problem: GridProblem) -> Array | None:
    """The values to paste onto a selection. None if the text is a whole input, which replaces the grid."""
    text = text_within_limit(text)
    if document.is_our_json(unfenced(text)):
        return None
    excerpt, *others = inputs_on(Excerpt(normalised(text)))
    if others or matrices(excerpt) or literals(excerpt) or judge_input.named_case(excerpt.text):
        return None
    if problem.lettered and excerpt.text.strip().isdecimal():
        read_cell(excerpt.text, problem)  # A lone 12 is one value that is too large, not a row of two.
    lines = lines_of(excerpt)
    if len(blocks_of(lines)) > 1:
        return None
    table = trimmed(lines)
    sized = (
        (judge_input.below_the_size_line(table) and table.rows[0].text.strip() != "1")
        or judge_input.below_a_count(table)
        or (len(table.rows) < 3 and table.separator != "\t" and judge_input.folded(table))
        or judge_input.after_a_count(table)
    )
    if sized or judge_input.game_on_one_line(table) or problem_shown(table, problem) is not problem:
        return None
    cells, _ = read_values(table, problem, unwatched)
    if problem.lettered:
        cells[(cells == START) | (cells == GOAL)] = 0
    return cells.astype(np.int64)


def _of_our_own(found: SavedDocument | Case, request: ReadRequest) -> Reading:
    reading = Reading(found.case, saved=found) if isinstance(found, SavedDocument) else Reading(found)
    request.admit(reading.case.problem)
    return reading


def _read_page(text: str, request: ReadRequest) -> Reading:
    if document.is_our_json(json := unfenced(text)):
        return _of_our_own(document.read_our_json(json, request.progress), request)
    return read_source_or_tables(text, request, partial(_read_tables, text))


def _read_tables(text: str, request: ReadRequest) -> Reading:
    excerpts = inputs_on(Excerpt(normalised(text)))
    return _read_the_only([(_first_line(part), partial(_read_excerpt, part)) for part in excerpts], request)


def _first_line(excerpt: Excerpt) -> Excerpt:
    head = excerpt.text[:1000]
    return Excerpt(head, excerpt.line).part(len(head) - len(head.lstrip()), len(head))


def _read_excerpt(excerpt: Excerpt, request: ReadRequest) -> Reading:
    if tables := matrices(excerpt) or literals(excerpt):
        return _read_the_only([(_first_row(table), partial(read_table, table)) for table in tables], request)
    if case := judge_input.named_case(excerpt.text):
        request.admit(case.problem)
        return Reading(case)
    return read_blocks(lines_of(excerpt), request)


def _first_row(table: TextTable) -> Excerpt:
    return Excerpt(" / ".join(row.text[:40].strip() for row in table.rows[:9]), table.rows[0].line)


def _read_the_only(
    inputs: list[tuple[Excerpt, Callable[[ReadRequest], Reading]]], request: ReadRequest
) -> Reading:
    """Each input comes with a glimpse of it, to choose by."""
    if len(inputs) == 1:
        return inputs[0][1](request)
    question = msg(
        "There are {count} inputs here: the first starts on line {first} and the second on line {second}. "
        "Keep only one.",
        count=len(inputs),
        first=inputs[0][0].line,
        second=inputs[1][0].line,
    )
    choices = (
        Choice(
            msg("Line {line}: {text}", line=glimpse.line, text=shortened(glimpse.text)),
            partial(read, request.later()),
        )
        for glimpse, read in inputs[:MOST_CHOICES]
    )
    raise Ambiguous(question, choices)
