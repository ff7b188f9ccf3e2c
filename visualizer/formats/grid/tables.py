"""A table as a grid: with its size above it, in front of it, or without."""

from functools import partial

from visualizer.base.messages import InputError, counted, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.formats import judge_input
from visualizer.formats.grid.values import read_board
from visualizer.formats.parsing.cells import TwoValues
from visualizer.formats.parsing.table import CHARACTERS, TextTable
from visualizer.formats.reading import MOST_CHOICES, Ambiguous, Choice, Reading
from visualizer.solver.grid.problem import GridProblem


def read_grid(table: TextTable, problem: GridProblem, progress: Progress) -> Reading:
    characters = problem.wall is not None
    if body := judge_input.below_the_size_line(table) or judge_input.below_a_count(table):
        reading = Reading(*read_board(body, problem, progress))
        _refuse_if_also_a_row(table, body, problem, reading)
        return reading
    body = judge_input.folded(table)
    if bodies := [body] if body else judge_input.after_a_count(table):
        try:
            readings = [Reading(*read_board(one, problem, progress)) for one in bodies]
        except TwoValues:
            raise
        except InputError:
            pass  # The text is judged as it stands.
        else:
            if body:
                _refuse_if_also_one_run(table, body, problem, readings[0])
            else:
                _refuse_unless_one_case(table, bodies, problem, readings)
            return readings[0]
    try:
        return Reading(*read_board(table, problem, progress))
    except TwoValues:
        raise
    except InputError:
        if problem.walls_only and (sized := judge_input.sizes_alone(table, problem)):
            return sized
        if mismatch := judge_input.size_mismatch(table, characters):
            raise InputError(mismatch) from None
        raise


def _as_it_stands(table: TextTable, problem: GridProblem) -> Reading | None:
    if len({table.width(row) for row in table.rows[:2]}) > 1:
        return None
    try:
        return Reading(*read_board(table, problem, unwatched))
    except InputError:
        return None


def _refuse_if_also_one_run(table: TextTable, body: TextTable, problem: GridProblem, sized: Reading) -> None:
    run = _as_it_stands(table, problem)
    if run is None:
        return
    rows, columns = len(body.rows), body.width(body.rows[0])
    if len(table.rows) == 1:
        label = msg("One row")
        question = msg(
            "This could be a {rows} × {columns} grid with its size in front, or one row. "
            "For the grid, give the size and each row a line of their own. For one row, put it in brackets.",
            rows=rows,
            columns=columns,
        )
    else:
        label = msg("One column")
        question = msg(
            "This could be a {rows} × {columns} grid under its size, or one column. "
            "For the grid, give each row a line, with spaces between its cells. "
            "For one column, put a comma after each value.",
            rows=rows,
            columns=columns,
        )
    grid = msg("A {rows} × {columns} grid", rows=rows, columns=columns)
    choices = Choice(grid, lambda: sized), Choice(label, lambda: run)
    raise Ambiguous(question.at(table.place_of_row(table.rows[0])), choices)


def _refuse_unless_one_case(
    table: TextTable, bodies: list[TextTable], problem: GridProblem, cases: list[Reading]
) -> None:
    """A line that starts with a count of test cases could mean any of them, or be one row."""
    run = _as_it_stands(table, problem)
    if run is None and len(cases) == 1:
        return
    shapes = [(len(body.rows), body.width(body.rows[0])) for body in bodies]
    question = counted(
        "This could be a count of {count} test case and a {rows} × {columns} grid with its size, or one row.",
        "This could be a count of {count} test cases, the first a {rows} × {columns} grid, or one row.",
        len(cases),
        rows=shapes[0][0],
        columns=shapes[0][1],
    )
    advice = msg(
        "{question} For a grid, give its size and each row a line of their own. "
        "For one row, put it in brackets.",
        question=question,
    )
    choices = [
        Choice(
            msg("Case {number}: {rows} × {columns}", number=number, rows=rows, columns=columns),
            partial(cases.__getitem__, number - 1),
        )
        for number, (rows, columns) in enumerate(shapes[: MOST_CHOICES - 1], 1)
    ]
    if run:
        choices.append(Choice(msg("One row"), lambda: run))
    raise Ambiguous(advice.at(table.place_of_row(table.rows[0])), choices)


def _refuse_if_also_a_row(table: TextTable, body: TextTable, problem: GridProblem, without: Reading) -> None:
    if body.separator == CHARACTERS and problem.wall is None:
        _refuse_if_also_one_run(table, body, problem, without)
        return
    with_it = _as_it_stands(table, problem)
    if with_it is None:
        return
    text = " ".join(table.rows[0].text.split())
    question = msg(
        "“{text}” could be the size of the grid or its first row. If it is the size, delete the line. "
        "If it is a row, put a comma after each value.",
        text=text,
    )
    raise Ambiguous(
        question.at(table.place_of_row(table.rows[0])),
        (
            Choice(msg("“{text}” is the size", text=text), lambda: without),
            Choice(msg("“{text}” is the first row", text=text), lambda: with_it),
        ),
    )
