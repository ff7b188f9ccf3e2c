"""Which call's entry answered each call, in a recursion that keeps its own memo.

A call was answered if it made no call and wrote nothing, read a cell that a finished call had written, and
returned what that call had. That fits `return memo[k]`, `if k in dead: return False` and a pair of arrays
`known` and `value` alike. A `visited` mark fits it too where the results happen to agree, so this alone
proves no fault.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, Log
from visualizer.tracing.log.heap import as_keys, changes, distinct
from visualizer.tracing.schema import SiteKind


class Memo:
    def __init__(self, log: Log, began: Array, ended: Array, parents: Array, results: Array) -> None:
        """The arrays have an item for each call: two times in the log, its caller and its result's code."""
        self._log, self._began, self._ended = log, began, ended
        self.answered_by, self.asked_at = np.full(len(began), -1), np.full(len(began), NEVER)
        writers = self._calls_at(log.writes)
        self._writes = log.writes[(writers >= 0) & (log.container[log.writes] > 0)]
        reads = log.times(*log.of_kind(SiteKind.READ)) if len(self._writes) else self._writes
        self._reads = reads[np.isin(log.container[reads], log.container[self._writes])]
        self._readers, sources = self._calls_at(self._reads), self._last_writes(self._reads)
        self._makers = np.where(sources == NEVER, -1, self._calls_at(sources))
        is_busy = np.zeros(len(began) + 1, bool)
        is_busy[parents] = is_busy[self._calls_at(self._writes)] = is_busy[-1] = True
        readers, makers = self._readers, self._makers
        fits = ~is_busy[readers] & (makers >= 0) & (ended[makers] < began[readers])
        fits &= results[readers] == results[makers]
        self.answered_by[readers[fits]], self.asked_at[readers[fits]] = makers[fits], self._reads[fits]

    def _calls_at(self, times: Array) -> Array:
        """The call in whose own frame each event is, or -1."""
        frames = self._log.frames_at(times)
        calls = np.minimum(np.searchsorted(self._began, frames), len(self._began) - 1)
        return np.where(self._began[calls] == frames, calls, -1)

    def _last_writes(self, reads: Array) -> Array:
        """When the cell of each was last written, or NEVER."""
        log = self._log
        writes = log.writes[np.isin(log.container[log.writes], log.container[reads])]
        times = np.concatenate([writes, reads])
        containers, keys = log.container[times], as_keys(log.key[times])
        order = np.lexsort((times, keys, containers))
        is_write = order < len(writes)
        marks = is_write | changes(containers[order]) | changes(keys[order])
        latest = np.maximum.accumulate(np.where(marks, np.arange(len(order)), 0))
        found = np.empty(len(times), np.int64)
        found[order] = np.where(is_write[latest], times[order][latest], NEVER)
        return found[len(writes) :]

    @cached_property
    def _asking(self) -> list[int]:
        """The sites at which the memo answered."""
        answering = (self._readers >= 0) & (self._makers >= 0) & (self.answered_by[self._readers] >= 0)
        return list(distinct(self._log.site[self._reads[answering]]).tolist())

    @property
    def variables(self) -> set[str]:
        return {self._log.sites[site].variable for site in self._asking}

    def only_saves_work(self, first: Array) -> bool:
        """Whether each entry went to the same call again, and to nothing else.

        Otherwise what the run would do without the memo cannot be told from this one: a caller may look in it
        before it calls, a key may leave something out, or an entry may be there to break a cycle.
        """
        if not self._asking:
            return False
        log, readers, makers = self._log, self._readers, self._makers
        is_entry = np.isin(log.container[self._reads], log.container[log.times(*self._asking)])
        is_passed_on = is_entry & (makers >= 0) & (makers != readers)
        is_passed_on &= (readers >= 0) | (self._reads < self._ended.max())
        readers, makers = readers[is_passed_on], makers[is_passed_on]
        return bool(
            ((readers >= 0) & (self.answered_by[readers] >= 0) & (first[readers] == first[makers])).all()
        )
