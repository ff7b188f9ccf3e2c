"""Weighs a mistake by working cells out again from the learner's own neighbours, with that mistake made."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from visualizer.diagnosis import mistakes as m
from visualizer.diagnosis.catalogue import mistakes_giving, profile_of
from visualizer.solver.grid.problem import INFINITE, MODULUS, Entry
from visualizer.solver.grid.table import Table, Working
from visualizer.solver.trace import Array, Cell

_WITNESSES = 50  # cells of each sort that are asked, so that a large table takes no longer
_ROUND_NUMBER = re.compile(r"[1-9]0+[01]|99+|127|255|32767|65535")


@dataclass(frozen=True, eq=False)
class _Theirs(Table):
    said: Callable[[Cell], Entry | None] = field(kw_only=True)

    def entry(self, cell: Cell) -> Entry | None:
        return self.said(cell) if cell in self.board else None


class Evidence:
    def __init__(
        self, table: Table, order: Array, differs: Array, blank: Array, claim: Callable[[Cell], m.Claim]
    ) -> None:
        self._table, self._order, self._claim = table, order, claim
        self._differs, self._blank = differs, blank
        self._theirs = _Theirs(table.board, table.method, table.fields, said=self._said)
        self._explained: dict[m.Mistake, set[Cell]] = {}
        self._suspects: dict[Cell, list[m.Mistake]] = {}

    def fitting(self, cell: Cell) -> list[m.Mistake]:
        """The usual mistakes that give this one cell."""
        found = mistakes_giving(self._table, cell, self._claim(cell))
        return found or (mistakes_giving(self._table, cell, None) if self._blank[cell] else [])

    def suspects(self, cell: Cell) -> list[m.Mistake]:
        """Those that the other cells bear out, the one that explains most of them first."""
        if cell not in self._suspects:
            found = [one for one in self.fitting(cell) if not self._is_a_coincidence(one, cell)]
            found = sorted([*found, *self._small_infinities(cell)], key=self._misses)
            explains_all = bool(found) and not self._misses(found[0])
            self._suspects[cell] = [one for one in found if not (explains_all and self._misses(one))]
        return self._suspects[cell]

    def unexplained(self) -> int:
        """How many witnesses follow neither from the right recurrence nor from the likeliest mistake."""
        first = self._differing[:1].tolist()
        suspects = [one for row, column in first for one in self.suspects((row, column))]
        return min([len(self._slips), *map(self._misses, suspects)])

    def _is_a_coincidence(self, mistake: m.Mistake, cell: Cell) -> bool:
        """It gives no other slip, and would have spoilt sound cells. The base case has code of its own."""
        explained = self._explains(mistake)
        spoilt = self._witnesses.keys() - explained - self._slips
        return cell != self._table.base and not explained & self._slips - {cell} and len(spoilt) > 1

    def _small_infinities(self, cell: Cell) -> list[m.Mistake]:
        """Some number outside gives any low value on an edge, so it must be round or give other cells too."""
        table, claim = self._table, self._claim(cell)
        if table.method.wrong or not claim or m.ZERO_OUTSIDE not in profile_of(table.board.problem).mistakes:
            return []
        value = table.board.cells.item(cell)
        return [
            mistake
            for outside in sorted({claim[0] - value, claim[0] + value})
            if 1 < outside < INFINITE
            for mistake in m.fitting([m.small_infinity(outside)], table, cell, claim)
            if not self._misses(mistake) and (_ROUND_NUMBER.fullmatch(str(outside)) or len(self._slips) > 1)
        ]

    def _misses(self, mistake: m.Mistake) -> int:
        return len(self._witnesses) - len(self._explains(mistake))

    def _explains(self, mistake: m.Mistake) -> set[Cell]:
        if mistake not in self._explained:
            self._explained[mistake] = {
                cell
                for cell, working in self._witnesses.items()
                for outcome in list(mistake.outcomes(self._theirs, working)) or [working.entry]
                if self._holds(cell, outcome)
            }
        return self._explained[mistake]

    def _holds(self, cell: Cell, entry: Entry | None) -> bool:
        if not self._differs[cell] and entry == self._table.entry(cell):
            return True
        if entry is None or abs(entry[0]) > INFINITE // 2:
            return bool(self._blank[cell]) or m.agrees(self._table, self._claim(cell), None)
        return m.agrees(self._table, self._claim(cell), entry)

    @cached_property
    def _slips(self) -> set[Cell]:
        """The witnesses that do not follow from their neighbours."""
        return {cell for cell, working in self._witnesses.items() if not self._holds(cell, working.entry)}

    @cached_property
    def _differing(self) -> Array:
        cells: Array = self._order[self._differs[tuple(self._order.T)]]
        return cells

    @cached_property
    def _witnesses(self) -> dict[Cell, Working]:
        spread = self._order[:: max(1, len(self._order) // _WITNESSES)]
        cells = np.concatenate([self._order[:_WITNESSES], self._differing[:_WITNESSES], spread])
        return {
            cell: replace(self._theirs.working(cell), entry=m.worked_out(self._theirs, cell))
            for cell in {(row, column) for row, column in cells.tolist()}
            if self._differs[cell] or not self._table.board.is_wall(cell)
        }

    def _said(self, cell: Cell) -> Entry | None:
        """The fields that were not printed are taken to be right."""
        right, recurrence = self._table.entry(cell), self._table.method.recurrence
        if not self._differs[cell]:
            return right
        claim = self._claim(cell)
        if claim is None or m.agrees(self._table, claim, None):
            return None
        entry = tuple(
            claim.get(index, part) % MODULUS if index == recurrence.count_field else claim.get(index, part)
            for index, part in enumerate(right or recurrence.seed)
        )
        usable = abs(entry[0]) < INFINITE and recurrence.has_path([np.asarray(part) for part in entry])
        return entry if usable else None
