"""What judges write: a size line above the rows, sizes alone, and sugoroku's five numbers."""

import re
from dataclasses import replace

import numpy as np

from visualizer.base.messages import InputError, Message, counted, msg
from visualizer.formats.parsing.cells import NumberMark, Numbers, bare
from visualizer.formats.parsing.judge_pages import has_row_of_values
from visualizer.formats.parsing.table import SPACES, Row, TextTable, as_characters
from visualizer.formats.parsing.text import shortened
from visualizer.formats.reading import Reading
from visualizer.solver.catalogue import grid_problem_that
from visualizer.solver.grid.problem import Board, GridProblem, check_size
from visualizer.solver.subject import Case
from visualizer.solver.sugoroku.game import LETTERS, Game

_LETTERS = LETTERS.lower()
_LONGEST_NAMED = 2000  # characters
_SIZE_LINE = re.compile(r"([1-9]\d{0,8})(?: +([1-9]\d{0,8}))?")
_MARKED_SIZE = re.compile(r"([1-9]\d{0,8}) *[,x×*] *([1-9]\d{0,8})", re.IGNORECASE)
_ONE_SIZE = re.compile(r"[1-9]\d{0,4}")
_INTEGER = re.compile(r"-?[1-9]\d{0,9}|0")
_VALUE = r"[\"']?([-+]?\d(?:[\w.]|,(?=\d{3}\b))*)"
_NAMED = re.compile(rf"(?<!\w)([mnhwabpq])[\"']?\s*+[=:]\s*+{_VALUE}", re.IGNORECASE)
_NAMED_ROW = re.compile(rf"^\"?([nabpq])\"?[,;\t ]+{_VALUE}", re.IGNORECASE | re.MULTILINE)


def stated_size(table: TextTable) -> tuple[int, int] | None:
    """What the first line says, if it has the form `H W` or `N` and more lines follow."""
    if table.literal or len(table.rows) < 2:
        return None
    line = _SIZE_LINE.fullmatch(table.rows[0].text.strip())
    if line is None or (line[2] is None and table.separator != SPACES):
        return None
    return int(line[1]), int(line[2] or line[1])


def below_the_size_line(table: TextTable) -> TextTable | None:
    """The rows under a first line that gives their size. Digits written together may be a cell each."""
    size = stated_size(table) or _marked_size(table)
    return size and _of_size(table.without_first_row(), *size)


def below_a_count(table: TextTable) -> TextTable | None:
    """The rows under two lines: a count of one test case and a size, or the height and the width."""
    if table.literal or len(table.rows) < 3 or not _ONE_SIZE.fullmatch(count := table.rows[0].text.strip()):
        return None
    rest = table.without_first_row()
    body = below_the_size_line(rest) if count == "1" else None
    if body is None and _ONE_SIZE.fullmatch(width := rest.rows[0].text.strip()):
        body = _of_size(rest.without_first_row(), int(count), int(width))
    if body is None or body.width(body.rows[0]) == 1:
        return None
    return body.noting(msg("Read the first two lines as counts, not as cells."))


def folded(table: TextTable) -> TextTable | None:
    """A grid whose size and cells run on in one line or column, or whose cells fill the second line."""
    one_run = len(table.rows) == 1 or (len(table.rows) == 2 and stated_size(table))
    if table.literal or table.sheet is not None:
        return None
    if not one_run and (table.separator != SPACES or any(table.width(row) != 1 for row in table.rows)):
        return None
    words = [Row(row.line, cell) for row in table.rows for cell in table.cells(row)]
    # A short row or column fits a size too easily: 1,2,3,4 would be a grid of 1 × 2.
    least = 1 if table.separator == SPACES and one_run else 2
    for count, shortest in ((2, least), (1, least + 1)):
        if len(words) <= count or not all(_ONE_SIZE.fullmatch(word.text) for word in words[:count]):
            continue
        height, width, cells = int(words[0].text), int(words[count - 1].text), words[count:]
        if min(height, width) < shortest or (len(table.rows) == 2 and table.width(table.rows[0]) != count):
            continue
        if len(cells) == height * width:
            runs = (cells[start : start + width] for start in range(0, len(cells), width))
            rows = (Row(run[0].line, table.separator.join(cell.text for cell in run)) for run in runs)
            return replace(table, rows=tuple(rows))
        if (
            one_run
            and min(height, width) > 1
            and (body := _of_size(replace(table, rows=tuple(cells)), height, width))
        ):
            return body
    return None


def after_a_count(table: TextTable) -> list[TextTable]:
    """The grids of a spaced line that is a count of test cases, then each one's size and cells.

    `2 1 2 7 8 2 1 5 6` is a 1 × 2 and a 2 × 1 grid. Every size is `H W`, or every size is `N`, and the
    last grid must end where the line does. Otherwise there are none.
    """
    if table.literal or table.sheet is not None or table.separator != SPACES or len(table.rows) != 1:
        return []
    line, (count, *words) = table.rows[0].line, table.cells(table.rows[0])
    if not _ONE_SIZE.fullmatch(count):
        return []
    if count == "1":
        grid = folded(replace(table, rows=(Row(line, " ".join(words)),)))
        return [grid.noting(msg("Read the first number as a count of test cases."))] if grid else []
    for sides in (2, 1):
        grids, start = list[TextTable](), 0
        while len(size := words[start : start + sides]) == sides and all(map(_ONE_SIZE.fullmatch, size)):
            end = start + sides + int(size[0]) * int(size[-1])
            if not (grid := folded(replace(table, rows=(Row(line, " ".join(words[start:end])),)))):
                break
            grids, start = [*grids, grid], end
            if len(grids) == int(count):
                break
        if (len(grids), start) == (int(count), len(words)):
            return grids
    return []


def _marked_size(table: TextTable) -> tuple[int, int] | None:
    """From `3x4` or `3,4`. Above rows of two, the second is a row."""
    if table.literal or len(table.rows) < 2:
        return None
    line = _MARKED_SIZE.fullmatch(table.rows[0].text.strip())
    if line is None or ("," in line[0] and table.width(table.rows[1]) == 2):
        return None
    return int(line[1]), int(line[2])


def _of_size(body: TextTable, height: int, width: int) -> TextTable | None:
    if len(body.rows) != height:
        return None
    if body.width(body.rows[0]) == width:
        return body
    lettered = as_characters(body)
    if lettered is None or lettered.width(lettered.rows[0]) != width:
        return None
    texts = [row.text for row in lettered.rows]
    if all(map(_INTEGER.fullmatch, texts)) and any(len(text) != width or text[0] == "-" for text in texts):
        return None  # a column of numbers
    return lettered


def size_mismatch(table: TextTable, characters: bool) -> Message | None:
    """Why a first line is neither the size of the rows below it nor one of them."""
    size = stated_size(table)
    if size is None:
        return None
    body = table.without_first_row()
    body = (as_characters(body) if characters else None) or body
    width = body.width(body.rows[0])
    as_row = (as_characters(table) if characters else None) or table
    fits_as_row = as_row.width(as_row.rows[0]) == width and as_row.separator == body.separator
    if fits_as_row or width != body.width(body.rows[-1]):
        return None
    return msg(
        "“{text}” is neither a row of {width} values nor the size of the {rows} × {width} grid below it.",
        text=table.rows[0].text.strip(),
        rows=len(body.rows),
        width=width,
    ).at(table.place_of_row(table.rows[0]))


def open_grid(problem: GridProblem, rows: int, columns: int) -> Board:
    check_size(rows, columns)
    return Board.of(problem, np.zeros((rows, columns), np.int8))


def sizes_alone(table: TextTable, problem: GridProblem) -> Reading | None:
    """`3 7` on one line or two, `3,7` or `3x7`, as a grid without walls."""
    if table.literal or len(table.rows) > 2:
        return None
    text = " ".join(cell for row in table.rows for cell in table.cells(row))
    sizes = _SIZE_LINE.fullmatch(text) or _MARKED_SIZE.fullmatch(text)
    if sizes is None or sizes[2] is None:
        return None
    note = msg("Read the two numbers as the size of a grid without walls.")
    return Reading(open_grid(problem, int(sizes[1]), int(sizes[2])), (*table.notes, note))


def named_case(text: str) -> Case | None:
    """From `m = 3, n = 7` or `N = 4, A = 2, ...`, unless there is more to the input."""
    if len(text) > _LONGEST_NAMED:
        return None
    pattern = _NAMED if _NAMED.search(text) else _NAMED_ROW
    named = [(name.lower(), value) for name, value in pattern.findall(text)]
    names = sorted(name for name, _ in named)
    if names not in (["m", "n"], ["h", "w"], sorted(_LETTERS)) or has_row_of_values(pattern.sub("()", text)):
        return None
    numbers = Numbers(comma=NumberMark.THOUSANDS)
    values = {name: _number(numbers, value.rstrip(".")) for name, value in named}
    if len(names) == 2:
        return open_grid(
            grid_problem_that(lambda problem: problem.walls_only), *(values[name] for name in names)
        )
    return Game(*(values[letter] for letter in _LETTERS))


def read_game(table: TextTable, numbers: Numbers) -> Reading:
    spellings = [cell for row in table.rows[:6] for cell in table.cells(row)]
    if len(spellings) != len(_LETTERS):
        raise InputError(
            counted(
                "Sugoroku needs five whole numbers, N A B P Q, but there is {count}.",
                "Sugoroku needs five whole numbers, N A B P Q, but there are {count}.",
                len(spellings) + sum(map(table.width, table.rows[6:])),
            )
        )
    names = [name.lower() for name in table.header if name]
    if sorted(names) != sorted(_LETTERS):
        names = list(_LETTERS)
    values = {name: _number(numbers, spelling) for name, spelling in zip(names, spellings, strict=True)}
    return Reading(Game(*(values[letter] for letter in _LETTERS)), (*table.notes, *numbers.notes))


def game_on_one_line(table: TextTable) -> Reading | None:
    """Five numbers with spaces between them, if they make a valid game."""
    if table.literal or table.separator != SPACES or len(table.rows) != 1:
        return None
    try:
        return read_game(replace(table, mark=None), Numbers())
    except InputError:
        return None


def _number(numbers: Numbers, spelling: str) -> int:
    value = numbers.read(bare(spelling))
    if value is None:
        raise InputError(msg("“{text}” is not a number.", text=shortened(spelling)))
    return value
