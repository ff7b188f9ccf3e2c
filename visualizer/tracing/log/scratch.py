"""Lists that only carry values from a read to a write, so that a search for origins goes through them."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, Log


class Scratch:
    def __init__(self, log: Log) -> None:
        """It holds no list until the tables have been told from the rest."""
        self._log = log
        self.holds = np.zeros(len(log.heap.kinds), bool)  # for each container
        self.unnamed = np.zeros(len(log.heap.kinds), bool)  # as the list of `sorted(near)[0]` is
        self.bound = np.full(len(log.heap.kinds), NEVER)
        # The variables whose methods are called. `near.sort()` looks at every item, even if it moves none.
        self.reordered = {site.variable for site in log.sites if site.by_method and site.variable}
        self._items: list[tuple[Array, Array, Array]] = []

    def add(self, containers: Array, items: list[tuple[Array, Array, Array]]) -> None:
        """`items` are the times, containers and keys of what their comprehensions put in them."""
        self.holds |= containers
        self._items += items
        vars(self).pop("_made", None)

    @cached_property
    def _made(self) -> tuple[Array, Array, Array]:
        none = np.zeros(0, np.int64)
        times, containers, keys = map(np.concatenate, zip((none, none, none), *self._items, strict=True))
        order = np.argsort(containers, kind="stable")
        return times[order], containers[order], keys[order]

    def stored(self, container: int, key: int, before: int) -> int:
        """When a cell was last given a value, or NEVER if it came with the list."""
        writes = self._log.contents.writes_to(container)
        writes = writes[: np.searchsorted(writes, before)]
        for recent in (writes[-8:], writes):
            if len(found := recent[self._log.key[recent] == key]):
                return int(found[-1])
        times, containers, keys = self._made
        made = slice(*np.searchsorted(containers, [container, container + 1]))
        return int(times[made][keys[made] == key].max(initial=NEVER))
