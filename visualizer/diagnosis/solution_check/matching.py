"""Works out which of a recorded program's tables is ours, and how it is kept.

The matching itself is Compare a Printout's: a recorded table is printed, and handed to its `Checker`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.diagnosis.problems.meanings import AS_IT_IS
from visualizer.diagnosis.solution_check.planes import Plane, PlaneName, joined, readings
from visualizer.diagnosis.table_check.checker import Check, Checker, table_methods
from visualizer.diagnosis.table_check.conventions import Convention, Padding
from visualizer.formats.grid.printout import PrintedOutput, printout_of
from visualizer.solver.grid.problem import Board, GridProblem
from visualizer.solver.trace import Cell
from visualizer.tracing.model import Recording

_UNEVEN = np.array(
    [[3, 8, 1, 6, 2, 9], [7, 2, 9, 4, 8, 1], [1, 6, 5, 3, 7, 4], [9, 4, 2, 8, 1, 6], [5, 7, 3, 1, 9, 2]]
)
_WALLS = ((1, 3), (2, 1))


class Storage(NamedTuple):
    """How a program keeps its table, on a grid of any size."""

    sources: tuple[PlaneName, ...]
    convention: Convention
    first: Cell  # the program's lowest indices that stand for a cell of the grid
    rolls: bool
    starts_filled: bool  # Its first row is never written, as in `row = [1] * n`.
    is_certain: bool  # Every cell of the larger grid was right.

    def indices(self, shape: tuple[int, int]) -> tuple[range, range]:
        height, width = self.convention.layout.turned(shape)
        top = -height if self.rolls else self.first[0]
        return range(top, top + height), range(self.first[1], self.first[1] + width)


def probe_for(problem: GridProblem, with_walls: bool, is_signed: bool) -> Board:
    """A grid that is uneven enough to tell the conventions apart."""
    cells = _UNEVEN[:, :5] if problem.lettered else _UNEVEN
    if is_signed:  # Mostly losses, or else most needs would be 1.
        cells = np.where(cells > 7, cells - 5, -cells)
    cells = cells * (not problem.walls_only)
    if with_walls and problem.wall is not None:
        cells[tuple(np.transpose(_WALLS))] = problem.wall
    return Board.of(problem, cells)


def planes_of(recording: Recording, sources: Sequence[PlaneName]) -> list[Plane]:
    """The planes of those names, or none if one is missing."""
    planes = [plane for source in sources if (plane := Plane.of(recording, source))]
    return planes if len(planes) == len(sources) else []


def checker_of(board: Board, planes: Sequence[Plane], rows: range, columns: range) -> Checker:
    parts = [plane.texts(len(plane.table)) for plane in planes]
    printout = printout_of([[joined(parts, (row, column)) or "None" for column in columns] for row in rows])
    return Checker(board, PrintedOutput(printout, [], []), next(iter(board.problem.methods)), None)


def storage_of(recording: Recording, probe: Board, progress: Progress) -> Storage | None:
    """How a program keeps its table, from its run on the probe. None unless a table is clearly ours.

    A failing grid is so small that some convention fits any numbers, so the convention is taken from a
    larger, uneven grid. The first table that is right there wins. Otherwise a table counts if most of its
    cells are right, or follow from their neighbours, or read the neighbours that ours do; the one with most
    fields and fewest wrong cells is taken. So a dungeon that clamps at 2 is matched although nearly every
    need is too high. A table with other states, such as one by diagonals, is never matched, and nor is one
    that holds other numbers than ours and is mostly wrong.
    """
    in_pairs = table_methods(probe.problem)[0].recurrence.shown == 2
    found: list[tuple[tuple[int, ...], Storage]] = []
    for sources in readings(recording, in_pairs):
        planes = planes_of(recording, sources)
        for rows, columns in _extents(planes):
            with suppress(InputError):  # It holds something other than numbers, or has another size.
                checker = checker_of(probe, planes, rows, columns)
                check = _best_reading(checker, progress)
                if check.table.method.wrong:
                    continue
                plain = _plain_readings(checker, check.convention)
                wired = (one for one in plain if _is_wired_as_ours(one, planes[0], rows, columns))
                sound = check if _is_sound(check) else next(wired, None)
                if sound is None:
                    continue
                check = sound
                storage = _storage(sources, check, rows, columns, planes[0])
                if not check.differs.any() and len(check.convention.fields) == 1 + in_pairs:
                    return storage
                found.append(((len(check.convention.fields), -len(check.cells)), storage))
    return max(found, key=lambda one: one[0])[1] if found else None


def _extents(planes: Sequence[Plane]) -> Iterator[tuple[range, range]]:
    """The whole table and then, as it may be far larger than the grid, the part up to its last write."""
    if not planes:
        return
    cells = np.array(list(planes[0].places))
    written = np.array([cell for cell in planes[0].places if planes[0].history(cell)])
    if 2 * len(written) < _UNEVEN.size:  # such as one path's cells
        return
    top, left = cells.min(axis=0).tolist()
    for bottom, right in dict.fromkeys(tuple(each.max(axis=0).tolist()) for each in (cells, written)):
        if max(bottom - top, right - left) < 2 * len(_UNEVEN):
            yield range(top, bottom + 1), range(left, right + 1)


def _best_reading(checker: Checker, progress: Progress) -> Check:
    """The check whose cells best follow from each other, since one early slip spoils nearly every cell."""
    best = checker.likeliest(progress)
    if not best.differs.any():
        return best
    for rival in _plain_readings(checker, best.convention):
        if not best.evidence.unexplained():
            break
        progress(1)
        if 2 * rival.evidence.unexplained() < best.evidence.unexplained():
            best = rival
    return best


def _plain_readings(checker: Checker, like: Convention) -> Iterator[Check]:
    """The checks by a right method in which it holds our own numbers."""
    methods = checker.board.problem.methods
    options = checker.conventions(like.stand_in, [like.fields])
    return (checker.check(one) for one in options if not methods[one.method].wrong)


def own_indices(
    convention: Convention, shape: tuple[int, int], rows: range, columns: range
) -> dict[Cell, Cell]:
    """The program's indices for each cell of the grid."""
    own = list(product(rows, columns))
    inside = convention.on_the_grid(np.arange(len(own)).reshape(len(rows), -1), shape)
    return {(row, column): own[at] for (row, column), at in np.ndenumerate(inside)}


def _is_wired_as_ours(check: Check, plane: Plane, rows: range, columns: range) -> bool:
    """Whether it starts right, and most of its cells read only neighbours that ours do.

    A table that is turned half round is wired just like one that is filled from the other corner, which
    is far commoner. So wiring never shows that a table is turned.
    """
    table, layout = check.table, check.convention.layout
    if layout.last_row_first and layout.last_column_first and not plane.table.unrolled:
        return False
    if check.differs[table.base] or (table.has_path() & ~check.differs).sum() < 3:
        return False
    indices = own_indices(check.convention, table.board.shape, rows, columns)
    places = {cell: plane.places.get(own) for cell, own in indices.items()}
    alike = 0
    for cell, own in indices.items():
        ours = {places[one] for offset in table.offsets if (one := offset.after(cell)) in places}
        theirs = {place for number in plane.history(own) for place in plane.table.write(number).reads}
        theirs &= {place for other, place in places.items() if place and other != cell}
        alike += bool(theirs) and theirs <= ours
    return 2 * alike > len(indices)


def _is_sound(check: Check) -> bool:
    """Whether most cells are right, or follow from their neighbours by our rule or a known mistake."""
    has_path = check.table.has_path()
    stored = has_path & ~check.blank
    if len(np.unique(check.codes[stored])) < 4:
        return False
    if 2 * (stored & ~check.differs).sum() > has_path.sum():
        return True
    if check.convention.meaning is not AS_IT_IS:  # A slip in a sign would pass for another meaning.
        return False
    return bool(5 * check.evidence.unexplained() <= 2 * stored.sum())


def _storage(
    sources: tuple[PlaneName, ...], check: Check, rows: range, columns: range, plane: Plane
) -> Storage:
    convention = check.convention
    first = min(own_indices(convention, check.table.board.shape, rows, columns).values())
    starts_filled = not any(plane.history((first[0], column)) for column in columns)
    bare = replace(convention, padding=Padding(0, 0, 0, 0))
    return Storage(sources, bare, first, plane.table.unrolled, starts_filled, check.is_right)
