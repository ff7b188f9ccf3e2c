"""What a table means: which problem it is for, and which of its readings holds."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.formats import judge_input
from visualizer.formats.parsing.cells import TwoValues
from visualizer.formats.parsing.table import TextTable, as_characters
from visualizer.formats.reading import Ambiguous, Choice, Reading, ReadRequest
from visualizer.formats.subjects import subject_of
from visualizer.solver.catalogue import GRID_PROBLEMS, grid_problem_that
from visualizer.solver.subject import Problem

_PUNCTUATION = re.compile(r"[\s,;|\"']")
_BOARD = re.compile(r"[ES][\dESX#]*[ESX]|X[\dESX#]*[ES]")
_DRAWING = re.compile(r"[.#*X]{2,}")
_WALLS_AMONG_BITS = re.compile(r"(?=.*[#*X])[01#*X]{2,}")


def read_table(table: TextTable, request: ReadRequest) -> Reading:
    try:
        return _read_as_any_problem(table, request)
    except TwoValues as doubt:
        choices = (
            Choice(
                msg("Read {text} as {value}", text=doubt.text, value=value),
                partial(read_table, replace(table, mark=mark), request.later()),
            )
            for mark, value in doubt.values.items()
        )
        raise Ambiguous(doubt.message, choices) from None


def problem_shown(table: TextTable, expected: Problem) -> Problem:
    """The problem whose characters the table is written in, or else the expected one."""
    body = judge_input.below_the_size_line(table) or judge_input.below_a_count(table) or table
    rows = (*body.rows[:-1][:50], body.rows[-1])
    words = [_PUNCTUATION.sub("", text if len(text) < 200 else text[:100] + text[-100:]) for _, text in rows]
    sample = "".join(words).upper()
    if _BOARD.fullmatch(sample):
        return grid_problem_that(lambda problem: problem.lettered, expected)
    if _DRAWING.fullmatch(sample) and "." in sample:
        return grid_problem_that(lambda problem: problem.walls_only, expected)
    if subject_of(expected).has_walls(expected):
        return expected
    if _WALLS_AMONG_BITS.fullmatch(sample) or (not sample.strip("01") and _is_rows_of_bits(body)):
        return grid_problem_that(lambda problem: problem.walls_only, expected)
    return expected


def _is_rows_of_bits(table: TextTable) -> bool:
    """Rows such as 010, which nobody would write for ten."""
    rows = (as_characters(table) or replace(table, rows=())).rows
    lengths = {len(row.text) for row in rows}
    return len(lengths) == 1 and lengths != {1} and any(row.text[0] == "0" for row in rows)


def _read_as_any_problem(table: TextTable, request: ReadRequest) -> Reading:
    if request.may_switch:
        if game := judge_input.game_on_one_line(table):
            return game
        variable = table.name.lower().replace("_", "")
        named = [one for one in GRID_PROBLEMS if one.variable and one.variable.lower() == variable]
        if named and request.problem not in named:
            with suppress(InputError):
                return _read_as(table, named[0], request.progress)
    problem = problem_shown(table, request.problem)
    request.admit(problem)
    try:
        return _read_as(table, problem, request.progress)
    except (Ambiguous, TwoValues):
        raise
    except InputError as error:
        if problem is not request.problem or not _could_be_integers(table, problem):
            raise
        return _read_as_integers(table, request, error)


def _could_be_integers(table: TextTable, problem: Problem) -> bool:
    """Whether what `problem` refused is more likely another problem's grid than a slip."""
    subject = subject_of(problem)
    if wanted := subject.numbers:
        height, width = len(table.rows), table.width(table.rows[-1])
        return (
            min(height, width) > 1
            or height * width > wanted + 1
            or (table.literal and height * width != wanted)
        )
    if not subject.has_walls(problem) or as_characters(table) is not None:
        return False
    return table.literal or table.width(table.rows[-1]) > 1


def _read_as_integers(table: TextTable, request: ReadRequest, refusal: InputError) -> Reading:
    problem = grid_problem_that(lambda problem: problem.wall is None)
    try:
        reading = _read_as(table, problem, request.progress)
    except InputError as error:
        is_question = isinstance(error, Ambiguous | TwoValues)
        is_no_game = subject_of(request.problem).numbers is not None
        raise (error if request.may_switch and (is_question or is_no_game) else refusal) from None
    if request.may_switch:
        return reading
    hint = msg("{cause} This looks like input for {found}.", cause=refusal.message, found=problem.name)
    raise InputError(hint)


def _read_as(table: TextTable, problem: Problem, progress: Progress) -> Reading:
    return subject_of(problem).read_table(table, problem, progress)
