"""The passes over a rolling array, whether it is overwritten, swapped, rebuilt or indexed `% 2`.

A store is what a pass writes into: a list or, for `% 2`, one row of it. A pass ends when the store changes,
or with the turn of the loop that goes over the same cells again.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.carried import State
from visualizer.tracing.log.events import NEVER, as_sequence
from visualizer.tracing.log.heap import changes, distinct
from visualizer.tracing.model import Place
from visualizer.tracing.schema import GONE, Nature, Site, SiteKind
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.scales import flattened
from visualizer.tracing.tables.writes import Cause


def busiest(grid: Grid) -> list[Site]:
    """The sites of a table's writes: first its recursion's, then those in most loops and with most writes."""
    counts = np.bincount(grid.sites)
    working = counts * ~grid.changes.filling_sites[: len(counts)]
    numbers = np.flatnonzero(working if working.any() else counts)
    sites = [(grid.log.sites[number], int(counts[number])) for number in numbers]
    sites.sort(key=lambda each: (each[0].function != grid.filler != 0, -len(each[0].loops), -each[1]))
    return [site for site, _ in sites]


def passes_of(grid: Grid) -> Passes | None:
    if grid.family.function or grid.filler or not len(grid.writes):
        return None
    cyclic = (
        not (grid.nature and not grid.depth)
        and any(_is_cyclic(site) for site in busiest(grid))
        and len(grid.levels[0].shape) == 1
    )
    loop = None if cyclic or grid.nature in (Nature.QUEUE, Nature.HEAP) else _pass_loop(grid)
    read = distinct(grid.log.container[grid.read_times])
    roots = distinct(np.append(distinct(grid.roots), grid.families.root[read]))
    return Passes(grid, cyclic, loop) if cyclic or loop or len(roots) > 1 else None


def _is_cyclic(site: Site) -> bool:
    if not site.indices or not site.loops:
        return False
    first = site.indices[0]
    return (
        first.cyclic
        and first.counted
        and len(first.loops) == 1
        and (first.loops[0] != site.loops[-1] or len(site.loops) == 1 or len(site.indices) == 1)
        and (len(site.indices) > 1 or first.loops[0] == site.loops[0])
    )


def _pass_loop(grid: Grid) -> int | None:
    """The loop, or the function, at each turn of which the same cells are gone over again, if there is one.

    The loops round the busiest write are tried from the outside in. One is the pass loop if no index moves
    with it alone, an inner loop moves the written index, and its turns write the same cells or could. In

        for w, v in items:
            for j in range(W, w - 1, -1):
                dp[j] = max(dp[j], dp[j - w] + v)

    `w` is in an index only together with `j`, so each item is a pass. In `for i: for j in range(i): dp[i] =
    max(dp[i], dp[j] + 1)`, `dp[i]` moves with the outer loop alone, so each turn has a cell of its own and
    there are no passes. A loop that only repeats a sweep until nothing changes is taken for passes too, and a
    table that rolls along its second axis is not found.
    """
    log = grid.log
    readers = [log.sites[each] for each in np.flatnonzero(np.bincount(log.site[grid.read_times]))]
    walkers = {
        site.loops[-1]
        for site in log.sites
        if site.source and (grid.families.of[log.container[log.times(site.source)[:8]]] == grid.number).any()
    }
    # A worklist's loop, as in Dijkstra's algorithm, goes to whichever cells its next item names.
    walkers |= {
        site.loops[-1] for site in log.sites if site.takes_item and site.loops and len(grid.shape) > 1
    }
    sites = busiest(grid)
    if not any(site.loops and not site.at_once for site in sites):  # as in `dp[w:] = np.maximum(…)`
        loop = next((site.loops[0] for site in sites if site.loops and site.changes), None)
        gains = (
            grid.nature and any(site.loops and site.changes for site in sites) and (grid.codes != GONE).any()
        )
        return (
            loop
            if loop and len(grid.shape) == 1 and (gains or _rewrites(grid, loop))
            else _loop_of_cells(grid, readers, walkers)
        )
    return _loop_of_cells(grid, readers, walkers)


def _loop_of_cells(grid: Grid, readers: list[Site], walkers: set[int]) -> int | None:
    """`walkers` are the loops that go along the table, as `for x in dp` does."""
    log = grid.log
    for site in busiest(grid):
        if not site.indices or site.kind != SiteKind.WRITE:
            continue
        varying = {loop for index in site.indices for loop in index.loops}
        called = [site.function] if varying and len(log.times(site.function)) > 1 else []
        for loop in (*called, *site.loops):
            inner = set(site.loops[site.loops.index(loop) + 1 :] if loop in site.loops else site.loops)
            inside = [each for each in (site, *readers) if loop in each.loops]
            # An index that only this loop moves means that each turn has cells of its own.
            anchored = any(
                index.loops and max(index.loops) == loop for each in inside for index in each.indices
            )
            constant = not varying and all(not index.name and index.counted for index in site.indices)
            if anchored or loop in walkers:
                break
            if not (varying & inner or constant):
                continue
            if loop in called and any(not index.loops for index in site.indices):
                continue
            # On a small input, two passes may happen to write no cell in common.
            could_rewrite = (len(grid.shape) == 1 or loop not in varying) and loop not in called
            could_rewrite &= len(site.indices) >= len(grid.levels)  # or else a name stands for the row
            one_list = grid.roots.min() == grid.roots.max()
            sweeps = could_rewrite and one_list and not constant
            if (sweeps and (len(log.times(loop)) > 1 or _follows_a_first_row(grid, loop))) or _rewrites(
                grid, loop
            ):
                return loop
    return None


def _turns(grid: Grid, loop: int) -> Array:
    """For each write, the time at which the loop's turn began, or NEVER outside the loop."""
    inside = np.array([loop in site.loops or loop == site.function for site in grid.log.sites])[grid.sites]
    return np.where(inside, grid.log.track((loop,), framed=False).lasts(grid.writes.time), NEVER)


def _rewrites(grid: Grid, loop: int) -> bool:
    turns = _turns(grid, loop)
    inside = turns != NEVER
    cells = flattened([grid.writes.container, *grid.places], grid.shape)[inside]
    order = np.argsort(cells, kind="stable")
    return bool((~changes(cells[order]) & changes(turns[inside][order])).any())


def _follows_a_first_row(grid: Grid, loop: int) -> bool:
    """Whether a loop overwrites cells that an earlier one worked out, as after `for j: dp[j] = j`.

    That tells a single pass from a loop over test cases that has one turn. A row of constants does not.
    """
    inside = _turns(grid, loop) != NEVER
    working = np.array([bool(site.loops) for site in grid.log.sites])[grid.sites]
    before = np.flatnonzero(working[: inside.argmax()])
    cells = flattened([grid.writes.container, *grid.places], grid.shape)
    return len(distinct(grid.codes[before])) > 1 and bool(np.isin(cells[before], cells[inside]).any())


def _goes_on_from_clearing(grid: Grid, stores: Array, begins: Array) -> Array:
    """Where a pass would begin just after the `spare.clear()` that made its store ready, and is its start."""
    clears = np.array([site.at_once for site in grid.log.sites])[grid.sites]
    if clears.all() or not clears.any():
        return np.zeros(len(begins), bool)
    firsts = np.flatnonzero(begins)
    only_clears = np.logical_and.reduceat(clears, firsts)
    goes_on = np.zeros(len(begins), bool)
    goes_on[firsts[1:]] = only_clears[:-1] & ~only_clears[1:] & ~changes(stores)[firsts[1:]]
    return goes_on


class Passes:
    def __init__(self, grid: Grid, cyclic: bool, loop: int | None) -> None:
        self._grid, self.cyclic, self.loop = grid, cyclic, loop
        self._width = grid.shape[0] if cyclic else 1
        stores = grid.roots.astype(np.int64) * self._width + (grid.places[0] if cyclic else 0)
        begins = changes(stores)
        turns = _turns(grid, loop) if loop else None
        if turns is not None:
            begins |= changes(turns)
        begins[1:] &= (grid.causes != Cause.REVEALED)[1:] | changes(stores)[1:]
        begins &= ~_goes_on_from_clearing(grid, stores, begins)
        firsts = np.flatnonzero(begins)
        leading = self._leading(stores[firsts], firsts)
        if not leading and turns is not None and turns[0] != NEVER:
            leading = [int(stores[0])]
        self._lay_out(leading, stores[firsts], firsts)

    def _lay_out(self, leading: list[int], stores: Array, firsts: Array) -> None:
        """`firsts` has how many writes came before each pass that is not a leading one."""
        self.stores = np.concatenate([np.array(leading, np.int64), stores])
        # The numbers of each pass's first and last writes. A leading pass has none, and shows how it began.
        self.starts = np.concatenate([np.zeros(len(leading), np.int64), firsts + 1])
        self.ends = np.concatenate([np.zeros(len(leading), np.int64), firsts[1:], [len(self._grid.writes)]])
        # A pass that writes nothing appears with the next write, or with the last.
        self.appears = np.minimum(self.starts, len(self._grid.writes))
        self.roots, self.rows = np.divmod(self.stores, self._width)
        self._by_store: dict[int, list[int]] = {}
        for number, store in enumerate(self.stores.tolist()):
            self._by_store.setdefault(store, []).append(number)
        self._starts = as_sequence(self.starts)

    def __len__(self) -> int:
        return len(self.stores)

    def _leading(self, stores: Array, firsts: Array) -> list[int]:
        """The stores that are read before any pass has written them."""
        grid = self._grid
        root, first_key, *_ = grid.paths(grid.reads())
        read = root.astype(np.int64) * self._width + (
            grid.levels[0].places(first_key)[0] if self.cyclic else 0
        )
        runs = np.flatnonzero(changes(read))
        first_reads = dict(zip(read[runs][::-1].tolist(), grid.read_times[runs][::-1].tolist(), strict=True))
        for number in grid.log.of_kind(SiteKind.SPAN):
            time = int(grid.log.times(number)[0])
            if not self.cyclic and grid.families.of[container := grid.log.container_at[time]] == grid.number:
                store = int(grid.families.root[container])
                first_reads[store] = min(time, first_reads.get(store, time))
        first_writes = dict(zip(stores[::-1].tolist(), firsts[::-1].tolist(), strict=True))
        one_cell = self.cyclic and len(grid.shape) == 1
        leading = []
        for store, time in sorted(first_reads.items()):
            if store not in first_writes:
                early = self.cyclic or grid.families.bound[store] < grid.times[0]
            else:
                before = first_writes[store] - (not one_cell)
                early = before >= 0 and time < grid.times[before]
            if early:
                leading.append(store)
        return leading

    def idle_turns(self) -> list[int]:
        counts, grid = [0] * len(self), self._grid
        if self.loop:
            for time in np.setdiff1d(grid.log.times(self.loop), _turns(grid, self.loop)).tolist():
                counts[self.of_write(grid.writes_before(time))] += 1
        return counts

    def is_stale(self, which: Array, places: Sequence[Array], writes: Array) -> Array:
        """Whether cells of some passes no longer exist, given the last write to each."""
        return np.zeros((), bool)

    def of_write(self, number: int) -> int:
        return max(bisect_right(self._starts, number) - 1, 0)

    def of_read(self, root: int, place: Place, history: Sequence[int], time: int, reader: int | None) -> int:
        """The pass whose value a cell had when it was read for a write, or after the last of them."""
        grid = self._grid
        own = self._by_store.get(root * self._width + (place[0] if self.cyclic else 0))
        if own is None:  # a copy, as in `previous = current[:]`
            return self.of_write(grid.writes_before(int(grid.families.bound[root])))
        made = grid.writes_before(time + 1)
        current = self.of_write(min(made + 1, reader) if reader else made)
        at = max(bisect_right(own, current) - 1, 0)
        if own[at] != current or not at or not reader:
            return own[at]
        written = bisect_right(history, made)
        if written and history[written - 1] >= self._starts[current]:
            return current
        return own[at - 1] if own[at - 1] == current - 1 or len(place) == self.cyclic else current


class Turns(Passes):
    """The passes of a loop's variables: each turn, and each stretch outside the loop that assigns any."""

    loop: int

    def __init__(self, grid: Grid, state: State) -> None:
        self._grid, self.cyclic, self.loop, self._width = grid, False, next(iter(state.loops)), 1
        log, times = grid.log, grid.writes.time.astype(np.int64)
        turns = log.times(*state.loops).astype(np.int64)
        outside = ~np.logical_or.reduce(list(state.loops.values()))[grid.sites]
        local = np.flatnonzero(np.array([site.local for site in log.sites])[grid.sites])
        calls = log.frames_at(times[local])
        begins = changes(np.searchsorted(turns, times)) | changes(outside)
        begins[local[1:]] |= changes(calls)[1:] & (times[local[1:]] > turns[:1].sum())
        self.began = np.sort(np.concatenate([turns, times[begins & outside]]))  # a time for each pass
        root = grid.family.roots[0]
        leading = [root] if len(turns) and self.began[0] == turns[0] else []
        self._lay_out(leading, np.full(len(self.began), root), np.searchsorted(times, self.began))
        self.began = np.concatenate([np.full(len(leading), NEVER), self.began])
        # A function that is called again starts without its own variables.
        self._is_local = np.zeros(grid.shape[0], bool)
        self._is_local[grid.places[0][local]] = True
        fresh = np.append([0], local[changes(calls)] + 1)
        self._fresh_from = fresh[np.searchsorted(fresh, self.starts, "right") - 1]
        empty = np.flatnonzero(self.ends < self.starts)
        self._fresh_from[empty] = fresh[np.searchsorted(fresh, self.ends[empty], "right") - 1]

    def idle_turns(self) -> list[int]:
        return [0] * len(self)

    def is_stale(self, which: Array, places: Sequence[Array], writes: Array) -> Array:
        return np.asarray(self._is_local[places[0]] & (writes > 0) & (writes < self._fresh_from[which]))

    def of_read(self, root: int, place: Place, history: Sequence[int], time: int, reader: int | None) -> int:
        if reader:
            return super().of_read(root, place, history, time, reader)
        return max(int(np.searchsorted(self.began, time, "right")) - 1, 0)
