"""What each step of a run is: a write or, in a recursion, a call or a return."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from visualizer.tracing.model import CallLog, Table

_MOST_OPEN = 100  # calls that are drawn


class Moment(NamedTuple):
    writes: int  # made so far
    write: int | None = None  # the one that this step makes
    call: int | None = None
    returns: bool = False


class Timeline:
    def __init__(self, table: Table) -> None:
        self._table, self._ends = table, table.step_ends
        self.steps = len(self._ends)

    def at(self, step: int) -> Moment:
        writes = self._ends[step - 1] if step else 0
        return Moment(writes, writes or None)

    def step_of_write(self, number: int) -> int:
        return bisect_left(self._ends, number) + 1 if number else 0

    def time_at(self, step: int) -> int:
        """On the clock of `Table.time_of`."""
        return self._table.time_of(self.at(step).writes)


class CallTimeline(Timeline):
    """Writes that come after the last return are a step each."""

    def __init__(self, table: Table, calls: CallLog, finished: bool) -> None:
        super().__init__(table)
        self.calls = calls
        opened, closed = calls.opened, calls.closed
        self.end = int(closed.max())
        if not finished:  # What follows the last call and the last write is only the stack falling away.
            last_write = bisect_left(range(self.end), calls.writes_by(self.end), key=calls.writes_by)
            self.end = max(int(opened.max()), last_write)
        returned = closed <= self.end
        self._call_at = np.zeros(self.end + 1, np.int64)
        self._call_at[opened] = np.arange(len(opened))
        self._call_at[closed[returned]] = np.flatnonzero(returned)
        made, ended, hits = (
            np.bincount(times, minlength=self.end + 1).cumsum()
            for times in (opened, closed[returned], opened[calls.hits.astype(bool)])
        )
        self._made, self._depth, self._hits = made, made - ended, hits
        self._within = calls.writes_by(self.end)
        self._shift = self.end - super().step_of_write(self._within)
        self.steps += self._shift

    def at(self, step: int) -> Moment:
        if step > self.end:
            return super().at(step - self._shift)
        if step == 0:
            return Moment(0)
        call, writes = int(self._call_at[step]), self.calls.writes_by(step)
        returns = bool(self.calls.closed[call] == step)
        # A call or a hit is about itself, whatever was written on the way to it.
        wrote = returns and not self.calls.hits[call] and writes > self.calls.writes_by(step - 1)
        return Moment(writes, writes if wrote else None, call, returns)

    def step_of_write(self, number: int) -> int:
        if number > self._within:
            return super().step_of_write(number) + self._shift
        return bisect_left(range(self.end + 1), number, 1, key=self.calls.writes_by)

    def time_at(self, step: int) -> int:
        return self.calls.clock(step) if 0 < step <= self.end else super().time_at(step)

    def tally(self, step: int) -> tuple[int, int, int]:
        """The calls made, the memo hits, and the calls that are open."""
        time = min(step, self.end)
        return int(self._made[time]), int(self._hits[time]), int(self._depth[time])

    def stack(self, step: int) -> list[int]:
        """The innermost of the open calls, outermost first."""
        moment, parents = self.at(min(step, self.end)), self.calls.parents
        found: list[int] = []
        call = -1 if moment.call is None else int(parents[moment.call]) if moment.returns else moment.call
        while call >= 0 and len(found) < _MOST_OPEN:
            found.append(call)
            call = int(parents[call])
        return found[::-1]


def timeline_of(table: Table, finished: bool) -> Timeline:
    calls = table.calls
    return Timeline(table) if calls is None or not len(calls.opened) else CallTimeline(table, calls, finished)
