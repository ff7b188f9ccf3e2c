"""What an edit did to a table: the cells that it changed, and those that must be worked out again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from visualizer.base.progress import Progress, portion, unwatched
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.panels import trail_of
from visualizer.scene.model import Area, Role, Trail
from visualizer.scene.playing import Edit
from visualizer.solver.grid.orders import SweepTrace
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.sweep import neighbours_in
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Array, Cell


@dataclass(frozen=True, eq=False)
class Wave:
    """The cells that are edited or read a changed one, a diagonal at a time from the base case.

    No cell reads another of its own diagonal or a later one, so each finds its neighbours up to date.
    """

    sweep: SweepTrace  # over every cell, in the same order
    reached: Array  # turned so that the base case is at the top left
    ends: Array  # for each diagonal, how many cells have been reached by its end

    @classmethod
    def over(cls, table: GridTable, reached: Array) -> Wave:
        turned = reached if table.base == (0, 0) else reached[::-1, ::-1]
        counts = np.zeros(sum(turned.shape) - 1, np.int64)
        for row, cells in enumerate(turned):
            counts[row : row + len(cells)] += cells
        return cls(SweepTrace(table, "diagonals"), turned, counts.cumsum())

    def __len__(self) -> int:
        return int(self.ends[-1])

    def cell(self, step: int) -> Cell:
        diagonal = int(np.searchsorted(self.ends, step))
        row = int(self._rows_of(diagonal)[step - 1 - self._before(diagonal)])
        return self._turned((row, diagonal - row))

    def step_of(self, cell: Cell) -> int | None:
        row, column = self._turned(cell)
        if not self.reached[row, column]:
            return None
        return self._before(row + column) + int(np.searchsorted(self._rows_of(row + column), row)) + 1

    def swept(self, step: int) -> int:
        """The step of `sweep` that has got as far as this one."""
        if step >= len(self):
            return len(self.sweep)
        return self.sweep.step_of((0, *self.cell(step))) if step else 0

    def _before(self, diagonal: int) -> int:
        return int(self.ends[diagonal - 1]) if diagonal else 0

    def _rows_of(self, diagonal: int) -> Array:
        height, width = self.reached.shape
        rows = np.arange(max(0, diagonal - width + 1), min(diagonal + 1, height))
        found: Array = rows[self.reached[rows, diagonal - rows]]
        return found

    def _turned(self, cell: Cell) -> Cell:
        row, column = self.sweep.table.base
        return abs(cell[0] - row), abs(cell[1] - column)


@dataclass(frozen=True, eq=False)
class Change:
    """Of one method. One that has no table has only `edited` and `ghost`."""

    old: Analysis
    edited: Area  # of the grid
    ghost: Trail | None  # the old path, if there was one
    changed: Area | None = None  # of the table
    count: int = 0  # of those
    wave: Wave | None = None

    def keeping_up_with(self, new: Analysis, progress: Progress = unwatched) -> Change:
        """The old grid needs what the new one has got: its paths counted, and whole counts in its table."""
        change = self._as_exact_as(new, portion(progress, 0, 2))
        if change.wave is None or new.counts is None or change.old.counts is not None:
            return change
        counts = change.old.solution.paths.count(portion(progress, 1, 2))
        return replace(change, old=replace(change.old, counts=counts))

    def _as_exact_as(self, new: Analysis, progress: Progress) -> Change:
        table = self.old.table
        if table is None or new.table is None or (self.changed and table.exact == new.table.exact):
            return self
        assert self.old.solution.table is not None
        if table.exact != new.table.exact:
            table = table.with_exact_counts(progress) if new.table.exact else self.old.solution.table
        changed, reached = _differences(table, new.table, self.edited.mask)
        return replace(
            self,
            old=replace(self.old, table=table),
            changed=Area(changed, Role.CHANGED),
            count=int(np.count_nonzero(changed)),
            wave=Wave.over(new.table, reached),
        )


def changes_of(
    analyses: Sequence[Analysis], edit: Edit | None, progress: Progress, known: Sequence[Analysis] = ()
) -> list[Change]:
    """One for each method, or none if the edit made another grid. The old one may be among the `known`."""
    before, board = edit and edit.before, analyses[0].board
    if edit is None or not isinstance(before, Board) or before.shape != board.shape:
        return []
    edited = before.cells != board.cells
    if not 0 < np.count_nonzero(edited) <= max(1, edited.size // 2):
        return []
    changes = []
    for index, new in enumerate(analyses):
        method, parts = new.solution.method, 2 * len(analyses)
        old = next((one for one in known if one.board is before and one.solution.method is method), None)
        old = old or Analysis.begun(before, method.name, None, portion(progress, 2 * index, parts))
        path = [*edit.path] if edit.path and not method.wrong else old.first_path
        ghost = trail_of(before, path, Role.GHOST, False) if path else None
        change = Change(replace(old, weights=None, survivors=None), Area(edited, Role.CHANGED), ghost)
        changes.append(change.keeping_up_with(new, portion(progress, 2 * index + 1, parts)))
    return changes


def _differences(old: GridTable, new: GridTable, edited: Array) -> tuple[Array, Array]:
    """The cells that look different, and the cells to work out again."""
    differs = np.zeros(edited.shape, bool)
    for before, after in zip(old.fields, new.fields, strict=True):
        differs |= before != after
    had_path, has_path = old.has_path(), new.has_path()
    differs = (differs & has_path) | (had_path != has_path)
    walls, read = new.board.walls_in(new.board.cells), np.zeros(edited.shape, bool)
    for neighbour_differs in neighbours_in(differs, new.offsets, False):
        read |= neighbour_differs
    return differs | (walls != old.board.walls_in(old.board.cells)), edited | (read & ~walls)
