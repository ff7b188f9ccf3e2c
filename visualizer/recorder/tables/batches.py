"""What many writes read, tested and chose, without their workings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from visualizer.recorder.model import Batch, Lists, Place

if TYPE_CHECKING:
    from visualizer.recorder.tables.table import RecordedTable


class Batches:
    def __init__(self, table: RecordedTable) -> None:
        self._table = table

    def of(self, numbers: range) -> Batch:
        table, grid = self._table, self._table.grid
        times = grid.writes.time[numbers.start - 1 : numbers.stop - 1]
        used = [table.cells_used(each, grid.tracer.origins(grid.times[each - 1])) for each in numbers]
        reads, tests, chosen = (self._lists([each[part] for each in used]) for part in range(3))
        return Batch(
            np.array([table.place_of(each) for each in numbers]),
            table.values.ids(grid.log.value[times]),
            np.array([site.line for site in grid.log.sites])[grid.log.site[times]],
            reads,
            tests,
            chosen,
        )

    def _lists(self, lists: Sequence[Sequence[Place]]) -> Lists:
        places = np.array([place for each in lists for place in each], np.int64)
        return Lists(np.array([len(each) for each in lists]), places.reshape(-1, len(self._table.shape)))
