"""The parts that a grid problem builds a cell's formula from."""

from collections.abc import Sequence
from typing import NamedTuple

from visualizer.base.formula import (
    INPUT_GRID,
    BestOf,
    FormulaLine,
    Leaf,
    LineRole,
    Operation,
    TableCell,
    best_of,
    joined,
    result_line,
    values_line,
)
from visualizer.base.numbers import elided, number
from visualizer.solver.grid.problem import MODULUS
from visualizer.solver.grid.table import Neighbour, Working

Count = tuple[int, TableCell | None]  # and the cell that holds it


class CellLeaves(NamedTuple):
    """The numbers in one cell's working, each with the cell that it belongs to."""

    table: str  # the method's name
    working: Working
    is_answer: bool = False  # No cell builds on this one.

    @property
    def cell(self) -> TableCell:
        return TableCell(self.table, self.working.cell)

    @property
    def grid_value(self) -> Leaf:
        return Leaf(number(self.working.value), cell=TableCell(INPUT_GRID, self.working.cell))

    def cell_of(self, neighbour: Neighbour) -> TableCell | None:
        return TableCell(self.table, neighbour.cell) if neighbour.on_grid else None

    def best(self, function: str, missing: str) -> BestOf:
        """The min or the max of the neighbours' first numbers. `missing` stands for one that has none."""
        neighbours = self.working.neighbours
        options = [
            Leaf(missing if one.entry is None else number(one.entry[0]), cell=self.cell_of(one))
            for one in neighbours
        ]
        return best_of(function, options, [one.chosen for one in neighbours])

    def best_plus_cell(self, function: str, missing: str) -> FormulaLine:
        """Such as = min(4, ∞) + 3."""
        return values_line(joined(" + ", self.best(function, missing), self.grid_value))

    @property
    def result(self) -> FormulaLine:
        """The cell's first number."""
        assert self.working.entry is not None
        return result_line(number(self.working.entry[0]), self.cell)


def count_lines(
    counts: Sequence[Count], exact: bool, cell: TableCell | None, field: int = 0
) -> list[FormulaLine]:
    """A sum of counts, worked out. Counts that are not exact are remainders, and equal nothing."""
    total = sum(count for count, _ in counts)
    terms = [Leaf(elided(count, 12), cell=source, field=field) for count, source in counts]
    lines = [values_line(joined(" + ", *terms), "=" if exact else "≡")] if len(terms) > 1 else []
    if exact:
        lines.append(
            FormulaLine(LineRole.RESULT, Leaf(elided(total), cell=cell, field=field, is_result=True))
        )
    if total >= MODULUS or not exact:
        remainder = Leaf(str(total % MODULUS), cell=None if exact else cell, field=field, is_result=not exact)
        lines.append(FormulaLine(LineRole.RESULT, Operation(("", " (mod 10⁹+7)"), (remainder,)), "≡"))
    return lines
