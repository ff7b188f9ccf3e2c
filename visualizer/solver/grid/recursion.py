"""The memoised top-down function, recorded as a compact array of calls and returns.

It runs on a stack of its own, so Python's recursion limit plays no part.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.solver.calls import CallArrays, earliest_equal
from visualizer.solver.grid.counting import MOST_EXACT_CELLS
from visualizer.solver.grid.problem import Entries
from visualizer.solver.grid.sweep import Rule, sweep
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import EVERYTHING, Array, Cell, Kind, Slot, Step, StepValues, Window, check_step

_OUTCOMES = (Kind.PULL, Kind.MEMO_HIT, Kind.OFF_GRID, Kind.WALL, Kind.BASE)
_COMPUTED, _MEMO_HIT, _OFF_GRID, _WALL, _BASE = range(len(_OUTCOMES))
_NEVER = np.iinfo(np.int32).max
_HITS_PER_SUBTOTAL = 256
_EVENTS_PER_REPORT = 4096


@dataclass(frozen=True)
class Tally:
    """The calls made so far. The five outcomes add up to `calls`."""

    calls: int
    computed: int
    memo_hits: int
    off_grid: int
    walls: int
    base_cases: int
    without_memo: int  # the calls that the same function would have made by now with no memo


def check_recursive_size(cells: int) -> None:
    if cells > MOST_EXACT_CELLS:
        raise InputError(msg("The recursive order has a limit of {cells:,} cells.", cells=MOST_EXACT_CELLS))


class RecursionTrace:
    """Two steps a call: the call and its return."""

    def __init__(self, table: GridTable, progress: Progress = unwatched) -> None:
        check_recursive_size(table.board.cells.size)
        self.table = table
        # Each event is a call's number, or that number's complement for its return.
        self._events, calls = _record(table, progress)
        self._cells, self._callers, self._outcomes = calls[:, :2], calls[:, 2], calls[:, 3]
        called_at = np.flatnonzero(self._events >= 0) + 1
        self._by_outcome = [called_at[self._outcomes == code] for code in range(len(_OUTCOMES))]
        self._filled_at = self._first_returns()
        hits = self._cells[self._outcomes == _MEMO_HIT]
        self._saved = (_calls_without_memo(table, progress) - 1)[hits[:, 0], hits[:, 1]]
        blocks = range(0, len(hits), _HITS_PER_SUBTOTAL)
        self._subtotals = [0, *accumulate(self._saved[at : at + _HITS_PER_SUBTOTAL].sum() for at in blocks)]

    def __len__(self) -> int:
        return len(self._events)

    def step(self, number: int) -> Step:
        check_step(self, number)
        event = int(self._events[number - 1])
        if event >= 0:
            return Step(Kind.CALL, (0, *self.cell_of(event)))
        cell, outcome = self.cell_of(~event), self._outcomes[~event]
        if outcome in (_COMPUTED, _BASE):
            return self.table.working(cell).as_step()
        return Step(_OUTCOMES[outcome], (0, *cell))

    def values_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        return StepValues(
            tuple(field[window] for field in self.table.fields), self._filled_at[window] <= number
        )

    def step_of(self, slot: Slot) -> int | None:
        number = int(self._filled_at[slot[1:]])
        return None if number == _NEVER else number

    def fill_order(self) -> Array:
        cells = np.argwhere(self._filled_at != _NEVER)
        return cells[np.argsort(self._filled_at[cells[:, 0], cells[:, 1]])]

    def stack(self, number: int) -> Array:
        """The cells of the open calls, outermost first. The last is the one calling or returning."""
        calls = []
        event = int(self._events[number - 1]) if number else None
        call = -1 if event is None else max(event, ~event)
        while call >= 0:
            calls.append(call)
            call = self._callers.item(call)
        return self._cells.take(np.array(calls[::-1], int), axis=0)

    def caller(self, number: int) -> Cell:
        """The cell whose call makes the call at step `number`."""
        return self.cell_of(self._callers[self._events[number - 1]])

    def tally(self, number: int) -> Tally:
        counts = [int(np.searchsorted(steps, number, "right")) for steps in self._by_outcome]
        computed, hits, off_grid, walls, base_cases = counts
        blocks = hits // _HITS_PER_SUBTOTAL
        saved = self._subtotals[blocks] + self._saved[blocks * _HITS_PER_SUBTOTAL : hits].sum()
        return Tally(sum(counts), computed, hits, off_grid, walls, base_cases, sum(counts) + int(saved))

    @property
    def called_cells(self) -> Array:
        """The row and column of each call, which may be off the grid."""
        return self._cells

    def calls(self) -> CallArrays:
        """Their times are steps."""
        returns = np.flatnonzero(self._events < 0)
        closed = np.empty_like(returns)
        closed[~self._events[returns]] = returns + 1
        first = earliest_equal(self._cells[:, 0] * (self.table.board.shape[1] + 2) + self._cells[:, 1])
        opened = np.flatnonzero(self._events >= 0) + 1
        return CallArrays(self._callers, opened, closed, first, self._outcomes == _MEMO_HIT)

    def cell_of(self, call: int) -> Cell:
        return int(self._cells[call, 0]), int(self._cells[call, 1])

    def _first_returns(self) -> Array:
        steps = np.flatnonzero(self._events < 0)
        calls = ~self._events[steps]
        fills = np.isin(self._outcomes[calls], (_COMPUTED, _BASE))
        filled_at = np.full(self.table.board.shape, _NEVER, np.int32)
        np.minimum.at(filled_at, tuple(self._cells[calls[fills]].T), (steps[fills] + 1).astype(np.int32))
        filled_at[self.table.board.walls_in(self.table.board.cells)] = _NEVER
        return filled_at


def _record(table: GridTable, progress: Progress) -> tuple[Array, Array]:
    """The events, and a row of (row, column, caller, outcome) for each call."""
    board, base = table.board, table.base
    height, width = board.shape
    walls = board.walls_in(board.cells).tolist()
    last_first = table.offsets[::-1]
    memo = bytearray(board.cells.size)
    events, calls = array("i"), array("i")
    # Either a call still to make, with its caller, or the return of a call that is open.
    pending: list[tuple[int, int, int] | int] = [(*table.answer_cell, -1)]
    expected, report_at = 2 * len(last_first) * board.cells.size + 2, 0
    while pending:
        task = pending.pop()
        if isinstance(task, int):
            events.append(~task)
            continue
        if len(events) >= report_at:
            progress(len(events) / expected)
            report_at += _EVENTS_PER_REPORT
        row, column, caller = task
        call = len(calls) // 4
        events.append(call)
        pending.append(call)
        if (row, column) == base:
            outcome = _BASE
        elif not (0 <= row < height and 0 <= column < width):
            outcome = _OFF_GRID
        elif walls[row][column]:
            outcome = _WALL
        elif memo[row * width + column]:
            outcome = _MEMO_HIT
        else:
            # No call can come back to an open one, so marking it now is the same as on its return.
            outcome, memo[row * width + column] = _COMPUTED, True
            pending += [(row + down, column + right, call) for down, right in last_first]
        calls.extend((row, column, caller, outcome))
    return np.array(events, np.int32), np.array(calls, np.int32).reshape(-1, 4)


def _calls_without_memo(table: GridTable, progress: Progress) -> Array:
    def calls(leaf: Array, neighbours: Sequence[Entries]) -> Entries:
        return (np.where(leaf, 0, sum(below for (below,) in neighbours)) + 1,)

    leaves = table.board.walls_in(table.board.cells)
    leaves[table.base] = True
    return sweep(leaves, table.offsets, Rule(calls, (1,), (1,), object), progress)[0]
