"""Which of the cells that a write read it built on."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from visualizer.tracing.log.origins import Origins, Use
from visualizer.tracing.log.terms import Access
from visualizer.tracing.model import Place
from visualizer.tracing.schema import FALSE, TRUE
from visualizer.tracing.tables.answers import own_cells
from visualizer.tracing.tables.placed import PlacedTable
from visualizer.tracing.tables.ranking import sampled


class Winners:
    def __init__(self, table: PlacedTable) -> None:
        self.table = table

    @cached_property
    def adds_up(self) -> bool:
        """Whether the cells are sums of cells, with no choice among them, so that nothing wins.

        It is judged on a sample of each line's writes: one of them must add two cells, and none may choose
        or be a truth value. A `max` that only the unsampled writes reach is missed.
        """
        table, grid, adds = self.table, self.table.grid, False
        for place in sampled(grid.sites):
            origins = grid.tracer.origins(time := grid.times[place])
            if own_cells(table, list(origins.contested)) or grid.log.value_at[time] in (TRUE, FALSE):
                return False
            adds |= len({cell[1:] for cell in self._addends(place + 1, origins)}) > 1
        return adds

    def cells_used(self, number: int, origins: Origins) -> tuple[tuple[Place, ...], ...]:
        """What a write read, tested and chose. `Batches` does the same for many at once."""
        table = self.table

        def places(cells: Iterable[Access]) -> tuple[Place, ...]:
            return tuple(dict.fromkeys(place for cell in cells if (place := table.locate(cell, number))))

        reads = places(origins.read())
        untold = {*reads, table.place_of(number)} if table.grid.filler else set(reads)
        tests = tuple(each for each in places(sorted(origins.cells[Use.TESTED])) if each not in untold)
        return reads, tests, () if self.adds_up else places(self._addends(number, origins))

    def of(self, number: int) -> list[Access]:
        """The winners of a write. The one that a single chain goes on to comes first."""
        table, tracer, time = self.table, self.table.grid.tracer, self.table.grid.times[number - 1]
        target = table.cell_of(number)[1:]
        # Or a string that was built letter by letter would be followed back for every write that reads it.
        since = table.grid.first_touched
        cells = self._addends(number, tracer.origins(time, winners_only=True, since=since))
        if not cells and tracer.log.value_at[time] in (TRUE, 1):  # as in `if dp[j] and ...: dp[i] = True`
            tested = own_cells(table, tracer.origins(time, since=since).cells[Use.TESTED])
            return [cell for cell in tested if cell[1:] != target][-1:]
        if len(cells) > 1:  # Of the two halves of an interval, the one worked out later has the longer story.
            cells.sort(key=lambda cell: (cell[1:] == target, -table.writer(cell)))
        return cells

    def _addends(self, number: int, origins: Origins) -> list[Access]:
        """The winning cells, but for the cell's own starting value in `grid[i][j] += ...`."""
        table, target = self.table, self.table.cell_of(number)[1:]
        return [
            cell
            for cell in own_cells(table, origins.cells[Use.CHOSEN])
            if cell[1:] != target or cell in origins.contested or table.writer(cell) or table.rolls
        ]
