"""The cells that a right program may leave unfilled, or fill with anything, since nothing builds on them."""

from functools import cached_property

import numpy as np

from visualizer.diagnosis.table_check.conventions import Convention
from visualizer.formats.grid.printout import Printout
from visualizer.solver.grid.recursion import RecursionTrace
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Array


class OptionalCells:
    def __init__(self, table: GridTable, printout: Printout) -> None:
        self._table, self._printout = table, printout

    def allow(self, convention: Convention, matches: Array, blank: Array, same: Array) -> tuple[Array, bool]:
        """The cells that match after all, and whether the table is a memo."""
        table = self._table
        is_memo = not matches[table.base] and self._skips_its_base(convention, blank, same)
        if is_memo:
            matches = matches | (blank & self._never_stored)
        if matches.all() or not (matches[table.answer_cell] or self._ends_with_no_path(convention)):
            return matches, is_memo
        # The rest is allowed only in a table that is otherwise right. Elsewhere it may be the mistake.
        left = ~matches & table.has_path()
        if (left & ~blank).any() or (left.any() and not self._is_unstored(left, blank)):
            return matches, is_memo
        if not self._marks_no_path(convention, ~matches & ~left):
            return matches, is_memo
        return np.ones_like(matches), is_memo or bool(left.any())

    def _ends_with_no_path(self, convention: Convention) -> bool:
        """A wall's sign, such as 1, in the answer's cell would pass for an answer."""
        table = self._table
        printed = self._printout.cells[
            convention.on_the_grid(self._printout.codes, table.board.shape)[table.answer_cell]
        ]
        return table.entry(table.answer_cell) is None and min(number or 0 for number in printed) <= 0

    def _skips_its_base(self, convention: Convention, blank: Array, same: Array) -> bool:
        """A recursion returns its base case without storing it, and the cells that read it are sound."""
        table = self._table
        sound = [same[reader] and not blank[reader] for reader in table.readers(table.base)]
        doubtful = convention.stand_in.covers(0) or any(convention.padding)
        return bool(blank[table.base]) and any(sound) and (all(sound) or not doubtful)

    def _is_unstored(self, cells: Array, blank: Array) -> bool:
        """A recursion may also take the whole row and column of its base for base cases."""
        table = self._table
        edges = np.zeros_like(cells)
        edges[table.base[0], :] = edges[:, table.base[1]] = True
        edges[table.base] = False
        if not edges[table.answer_cell] and blank[edges].all():
            cells = cells & ~edges
        return not blank[table.answer_cell] and not (cells & ~self._never_stored).any()

    def _marks_no_path(self, convention: Convention, cells: Array) -> bool:
        """A wall may keep the grid's sign for it, and a second stand-in may mean not visited."""
        board = self._table.board
        codes = convention.on_the_grid(self._printout.codes, board.shape)[cells]
        for code, value in set(zip(codes.tolist(), board.cells[cells].tolist(), strict=True)):
            numbers = [number or 0 for number in self._printout.cells[code]]
            if len(numbers) == 2:  # With a count of 0 it may add its own coins, but build on nothing.
                score, count = (numbers[convention.fields.index(field)] for field in (0, 1))
                marks = count <= 0 and score <= max(0, value)
            elif value == board.problem.wall:
                marks = numbers[0] in (0, -1, value)
            else:
                marks = numbers[0] == 0 or numbers[0] == -convention.meaning.sign
            if not marks:
                return False
        return True

    @cached_property
    def _never_stored(self) -> Array:
        trace = RecursionTrace(self._table)
        mask: Array = ~trace.values_at(len(trace)).filled
        mask[self._table.base] = True
        return mask
