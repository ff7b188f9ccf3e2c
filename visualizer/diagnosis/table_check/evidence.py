"""Weighs a mistake by working cells out again from the learner's own neighbours, with that mistake made."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from visualizer.diagnosis.mistakes import Claim, Mistake, agrees, fitting
from visualizer.diagnosis.problems import common
from visualizer.diagnosis.problems.catalogue import mistakes_giving, profile_of
from visualizer.solver.grid.problem import INFINITE, MODULUS, Entry
from visualizer.solver.grid.table import GridTable, Working
from visualizer.solver.trace import Array, Cell

_SAMPLES = 50  # cells of each sort that are worked out again, so that a large table takes no longer
_ROUND_NUMBER = re.compile(r"[1-9]0+[01]|99+|127|255|32767|65535")


@dataclass(frozen=True, eq=False)
class _Theirs(GridTable):
    said: Callable[[Cell], Entry | None] = field(kw_only=True)

    def entry(self, cell: Cell) -> Entry | None:
        return self.said(cell) if cell in self.board else None


class Evidence:
    """Decides which of the mistakes that fit one cell the rest of the table bears out.

    Several mistakes often give the same number. So each is made in a sample of cells, on the learner's own
    neighbours, and the one that gives most of what they printed comes first. If the first wrong cell of a
    dungeon holds 0, both a missing clamp and a clamp at 0 fit it; a negative need further on leaves only the
    first. A table with two mistakes has none that explains it all, so the ranking is then a guess, and a
    mistake that shows only outside the sample counts for nothing.
    """

    def __init__(
        self, table: GridTable, order: Array, differs: Array, blank: Array, claim: Callable[[Cell], Claim]
    ) -> None:
        self._table, self._order, self._claim = table, order, claim
        self._differs, self._blank = differs, blank
        self._theirs = _Theirs(table.board, table.method, table.fields, said=self._said)
        self._explained: dict[Mistake, set[Cell]] = {}
        self._ranked: dict[Cell, list[Mistake]] = {}

    def fitting(self, cell: Cell) -> list[Mistake]:
        """The usual mistakes that give this one cell."""
        found = mistakes_giving(self._table, cell, self._claim(cell))
        return found or (mistakes_giving(self._table, cell, None) if self._blank[cell] else [])

    def ranked(self, cell: Cell) -> list[Mistake]:
        """Those that the other cells bear out, the one that explains most of them first."""
        if cell not in self._ranked:
            found = [one for one in self.fitting(cell) if not self._is_a_coincidence(one, cell)]
            found = sorted([*found, *self._small_infinities(cell)], key=self._misses)
            explains_all = bool(found) and not self._misses(found[0])
            self._ranked[cell] = [one for one in found if not (explains_all and self._misses(one))]
        return self._ranked[cell]

    def unexplained(self) -> int:
        """How many samples follow neither from the right recurrence nor from the likeliest mistake."""
        first = self._differing[:1].tolist()
        mistakes = [one for row, column in first for one in self.ranked((row, column))]
        return min([len(self._slips), *map(self._misses, mistakes)])

    def _is_a_coincidence(self, mistake: Mistake, cell: Cell) -> bool:
        """Whether it gives no other slip and would spoil sound cells. A base case has code of its own."""
        explained = self._explains(mistake)
        spoilt = self._samples.keys() - explained - self._slips
        return cell != self._table.base and not explained & self._slips - {cell} and len(spoilt) > 1

    def _small_infinities(self, cell: Cell) -> list[Mistake]:
        """The infinities that are too small and give this cell.

        Some number outside gives any low value on an edge, so it must be round or give other cells too.
        """
        table, claim = self._table, self._claim(cell)
        if (
            table.method.wrong
            or not claim
            or common.ZERO_OUTSIDE not in profile_of(table.board.problem).mistakes
        ):
            return []
        value = table.board.cells.item(cell)
        return [
            mistake
            for outside in sorted({claim[0] - value, claim[0] + value})
            if 1 < outside < INFINITE
            for mistake in fitting([common.small_infinity(outside)], table, cell, claim)
            if not self._misses(mistake) and (_ROUND_NUMBER.fullmatch(str(outside)) or len(self._slips) > 1)
        ]

    def _misses(self, mistake: Mistake) -> int:
        return len(self._samples) - len(self._explains(mistake))

    def _explains(self, mistake: Mistake) -> set[Cell]:
        if mistake not in self._explained:
            self._explained[mistake] = {
                cell
                for cell, working in self._samples.items()
                for outcome in list(mistake.outcomes(self._theirs, working)) or [working.entry]
                if self._holds(cell, outcome)
            }
        return self._explained[mistake]

    def _holds(self, cell: Cell, entry: Entry | None) -> bool:
        if not self._differs[cell] and entry == self._table.entry(cell):
            return True
        if entry is None or abs(entry[0]) > INFINITE // 2:
            return bool(self._blank[cell]) or agrees(self._table, self._claim(cell), None)
        return agrees(self._table, self._claim(cell), entry)

    @cached_property
    def _slips(self) -> set[Cell]:
        """The samples that do not follow from their neighbours."""
        return {cell for cell, working in self._samples.items() if not self._holds(cell, working.entry)}

    @cached_property
    def _differing(self) -> Array:
        cells: Array = self._order[self._differs[tuple(self._order.T)]]
        return cells

    @cached_property
    def _samples(self) -> dict[Cell, Working]:
        spread = self._order[:: max(1, len(self._order) // _SAMPLES)]
        cells = np.concatenate([self._order[:_SAMPLES], self._differing[:_SAMPLES], spread])
        return {
            cell: replace(self._theirs.working(cell), entry=common.worked_out(self._theirs, cell))
            for cell in {(row, column) for row, column in cells.tolist()}
            if self._differs[cell] or not self._table.board.is_wall(cell)
        }

    def _said(self, cell: Cell) -> Entry | None:
        """The learner's entry. The fields that were not printed are taken to be right."""
        right, recurrence = self._table.entry(cell), self._table.method.recurrence
        if not self._differs[cell]:
            return right
        claim = self._claim(cell)
        if claim is None or agrees(self._table, claim, None):
            return None
        entry = tuple(
            claim.get(index, part) % MODULUS if index == recurrence.count_field else claim.get(index, part)
            for index, part in enumerate(right or recurrence.seed)
        )
        usable = abs(entry[0]) < INFINITE and recurrence.has_path([np.asarray(part) for part in entry])
        return entry if usable else None
