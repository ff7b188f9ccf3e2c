"""Finds, in all that a program printed, the table that belongs to the grid."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from visualizer.base.messages import InputError, Words, counted, msg
from visualizer.diagnosis.table_check.conventions import PADDINGS, placings
from visualizer.formats.grid.printout import PrintedOutput, Printout, printout_of
from visualizer.formats.parsing.printed_tables import TokenRows
from visualizer.solver.grid.problem import INFINITE, MODULUS, Board
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Array

_NOTHING = 2 * INFINITE  # equals no value of any table


class Candidate(NamedTuple):
    printout: Printout
    note: Words = ""


def comparable(printout: Printout, place: int, is_count: bool, sign: int = 1) -> Array:
    """One number of each distinct cell, in the form that a table's field has."""

    def of(value: int | None) -> int:
        if value is not None and is_count and sign * value >= 0:
            return sign * value % MODULUS
        return _NOTHING if value is None or is_count or abs(value) >= INFINITE else value

    return np.array([of(cell[place] if place < len(cell) else None) for cell in printout.cells])


def find_table(output: PrintedOutput, tables: Sequence[GridTable]) -> Candidate:
    """Of the readings that fit the grid, the one that has most right numbers."""
    board, whole = tables[0].board, output.whole
    takes_pairs = tables[0].method.recurrence.shown == 2
    readings = [Candidate(whole)] if isinstance(whole, Printout) else []
    faults = [whole] if isinstance(whole, InputError) else []
    for found in _runs_of_tables(output, board):
        try:
            readings.append(_last_of(found, tables))
        except InputError as error:
            faults.append(error)
    sized = [one for one in readings if placings(one.printout.codes.shape, board.shape)]
    if fitting := [one for one in sized if takes_pairs or not one.printout.has_pairs]:
        return max(fitting, key=lambda one: _support(one.printout, tables)) if fitting[1:] else fitting[0]
    if sized:
        raise InputError(msg("Your table holds pairs, but this problem has one number in each cell."))
    raise faults[0] if faults else _misfit(readings[0].printout, board)


def _runs_of_tables(output: PrintedOutput, board: Board) -> Iterator[list[TokenRows]]:
    """For each way of cutting the text up, the tables in it that fit the grid."""
    if output.keyed:  # A memo lacks the last row or column if it stored nothing there.
        height, width = board.shape
        rows = [*output.keyed, *[[]] * (height - len(output.keyed))]
        yield [[row + [""] * (max(width, len(rows[0])) - len(row)) for row in rows]]
    blocks = output.blocks
    ways = [blocks, [rows for block in blocks for rows in _without_indices(block)]]
    whole = [output.whole.rows()] if isinstance(output.whole, Printout) else []
    for source in (blocks, whole):
        if not any(_fits(block, board) for block in source):
            ways += [_cut_up(block, board) for block in source[-3:]]
    grid = [list(map(str, row)) for row in board.plain()]
    for way in ways:
        found = [rows for rows in way if _fits(rows, board)]
        if found := [rows for rows in found if rows != grid] or found:
            yield found


def _fits(rows: TokenRows, board: Board) -> bool:
    return bool(placings((len(rows), len(rows[0])), board.shape))


def _without_indices(rows: TokenRows) -> Iterator[TokenRows]:
    """Where each row begins with its number. The numbers of the columns may stand above."""
    for body in (rows, rows[1:]):
        firsts = [row[0] for row in body]
        if body and any(firsts == [str(start + index) for index in range(len(body))] for start in (0, 1)):
            yield [row[1:] for row in body]
            return


def _cut_up(rows: TokenRows, board: Board) -> list[TokenRows]:
    """A table that was printed on one line, or several with nothing between them."""
    shapes = [padding.around(board.shape) for padding in PADDINGS]
    if len(rows) == 1:
        (line,) = rows
        widths = [width for height, width in shapes if height * width == len(line)]
        return [[line[at : at + width] for at in range(0, len(line), width)] for width in widths[:1]]
    heights = [height for height, width in shapes if width == len(rows[0]) and not len(rows) % height]
    return [rows[at : at + height] for height in heights[:1] for at in range(0, len(rows), height)]


def _last_of(found: list[TokenRows], tables: Sequence[GridTable]) -> Candidate:
    last = printout_of(found[-1])
    if len(found) == 1:
        return Candidate(last)
    if tables[0].method.recurrence.shown == 2 and _are_halves(printout_of(found[-2]), last, tables):
        pairs = [list(map("{},{}".format, *rows)) for rows in zip(*found[-2:], strict=True)]
        return Candidate(printout_of(pairs), msg("Two tables were read together, as scores and counts."))
    note = counted(
        "The text holds {count:,} table, and the last was checked.",
        "The text holds {count:,} tables, and the last was checked.",
        len(found),
    )
    return Candidate(last, note)


def _are_halves(one: Printout, other: Printout, tables: Sequence[GridTable]) -> bool:
    """Scores and counts, as opposed to two states of the same table."""
    if one.codes.shape != other.codes.shape or one.has_pairs or other.has_pairs:
        return False
    (a, b), (c, d) = ([_hits(half, tables, 0, field) for field in (0, 1)] for half in (one, other))
    return max(a + d, b + c) >= max(a + c, b + d)


def _support(printout: Printout, tables: Sequence[GridTable]) -> int:
    fields = range(tables[0].method.recurrence.shown)
    places = range(1 + printout.has_pairs)
    return sum(max(_hits(printout, tables, place, field) for field in fields) for place in places)


def _hits(printout: Printout, tables: Sequence[GridTable], place: int, field: int) -> int:
    """The most cells in which one of the printed numbers equals a field, however the table lies."""
    shape = tables[0].board.shape
    numbers = comparable(printout, place, field == tables[0].method.recurrence.count_field)[printout.codes]
    return max(
        int(
            (table.has_path() & (layout.upright(numbers)[padding.inside(shape)] == table.fields[field])).sum()
        )
        for table in tables
        for layout, padding in placings(numbers.shape, shape)
    )


def _misfit(printout: Printout, board: Board) -> InputError:
    height, width = printout.codes.shape
    sizes = {"size": f"{height} × {width}", "wanted": "{} × {}".format(*board.shape)}
    if height == 1 and any(0 <= width - side <= 2 for side in board.shape):
        return InputError(
            msg(
                "Your table is {size}, but the grid is {wanted}. "
                "If your program keeps one row, print that row after each pass.",
                **sizes,
            )
        )
    return InputError(
        msg(
            "Your table is {size}, which does not fit a grid of {wanted}, even with padding. "
            "Is this the grid that your program solved?",
            **sizes,
        )
    )
