"""A table's cells in their places, unrolled or not: their names, their writes and what they hold."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing import model
from visualizer.tracing.log.events import NEVER, as_sequence, pieces
from visualizer.tracing.log.heap import HeldValues
from visualizer.tracing.log.terms import Access
from visualizer.tracing.model import NOTHING, Dimension, Place, Region, State
from visualizer.tracing.schema import ARRAY, Nature
from visualizer.tracing.tables import axes
from visualizer.tracing.tables.calls import RecordedCalls
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.latest import LatestByKey
from visualizer.tracing.tables.locating import Locator
from visualizer.tracing.tables.passes import Passes
from visualizer.tracing.tables.ranking import Ranking
from visualizer.tracing.tables.scales import Lazy, flattened
from visualizer.tracing.tables.seek_cache import SeekCache, seek_cache_of
from visualizer.tracing.tables.states import sparse_states

MOST_SLICES = 3  # that a last axis numbers
MOST_SCANS = 3  # for a cell's history, before an index is worth its memory. A picture asks for few.


class PlacedTable:
    def __init__(
        self,
        name: str,
        grid: Grid,
        passes: Passes | None,
        unrolled: bool,
        ranking: Ranking,
        table_of: Callable[[int], PlacedTable | None],
    ) -> None:
        self.name, self.grid, self.ranking, self._table_of = name, grid, ranking, table_of
        self._log, self._passes = grid.log, passes
        self._unrolling = passes if unrolled else None
        self.rolls, self.unrolled = passes is not None, self._unrolling is not None
        self._hidden = int(bool(self._unrolling and self._unrolling.cyclic))  # the `% 2` axis
        self.shape = (len(self._unrolling), *grid.shape[self._hidden :]) if self._unrolling else grid.shape
        self.dimensions: Sequence[Dimension] = axes.dimensions_of(grid)[self._hidden :]
        self._variables = {cell.key: cell.text for cell in self._log.variable_cells.values()}
        self.of_variables = bool(self._variables)
        if self.of_variables:
            self.dimensions = [Dimension("", grid.scales[0].keys, spelt=str)]
        if self._unrolling:
            self.dimensions = [axes.pass_dimension(grid, self._unrolling), *self.dimensions]
        self.nature = grid.nature
        self._histories_asked = count()
        self.declared_shape, self.limits = grid.declared_shape, grid.limits
        is_declared_block = self._log.facts.get("declared") and len(self.shape) == 3 and not self.unrolled
        rows = (self.declared_shape or self.shape)[0]
        self.slices_by_last = bool(is_declared_block) and self.shape[2] <= min(MOST_SLICES, rows - 1)

    def __len__(self) -> int:
        return len(self.grid.writes)

    @property
    def values(self) -> HeldValues:
        return self.grid.values

    @cached_property
    def calls(self) -> RecordedCalls | None:
        grid = self.grid
        return RecordedCalls(grid.families, grid.tracer, grid.filler, grid) if grid.filler else None

    @cached_property
    def states(self) -> Array | None:
        return None if self.rolls else sparse_states(self.grid)

    def place_of(self, number: int) -> Place:
        place = tuple(int(column[number - 1]) for column in self.grid.places)
        return (self._unrolling.of_write(number), *place[self._hidden :]) if self._unrolling else place

    def cell_of(self, number: int) -> Access:
        """A cell that is reached at the time of a write has that write's value."""
        grid, log, time = self.grid, self._log, self.grid.times[number - 1]
        if function := grid.family.function:
            frame = log.frame_at(time)
            key = tuple(log.value_at[frame + 1 + place] for place in log.key_parameters[function])
            return Access(time + 1, -function, key)
        return Access(time, int(grid.writes.container[number - 1]), (int(grid.writes.key[number - 1]),))

    def locate(self, cell: Access, reader: int | None = None) -> Place | None:
        path = self.grid.path(cell)
        place = path and self.grid.place(path[1])
        if not path or not place or not self._unrolling:
            return place
        history = self.grid.writes_to(cell.container, place)
        return (self._unrolling.of_read(path[0], place, history, cell.time, reader), *place[self._hidden :])

    def writer(self, cell: Access) -> int:
        """The number of the write whose value a cell had then, or 0."""
        grid = self.grid
        path = grid.path(cell)
        place = path and grid.place(path[1])
        if not path or not place:
            return 0
        history = grid.writes_to(max(cell.container, 0), place)
        made = bisect_right(history, grid.writes_before(cell.time + 1))
        if made or not self._passes or (bound := int(grid.families.bound[path[0]])) == NEVER:
            return history[made - 1] if made else 0
        # A copy has the values of the list that was written last before it was made.
        before = grid.writes_before(bound)
        if not self._log.at(bound).copies or not before:
            return 0
        root = np.array(grid.roots[before - 1])
        return int(grid.lookup(root, [np.array(each) for each in place], np.array(before))[1])

    @cached_property
    def step_ends(self) -> Sequence[int]:
        ends = self.grid.changes.step_ends
        return range(1, len(self) + 1) if ends is None else as_sequence(ends)

    @property
    def is_in_doubt(self) -> bool:
        return self.grid.is_in_doubt

    def step_of(self, number: int) -> range:
        return self.grid.step_of(number)

    def table_holding(self, container: int) -> PlacedTable | None:
        number = self.grid.families.family_of(container)
        return self if number == self.grid.number else self._table_of(container)

    def _as_reached(self, cell: Access) -> str | None:
        site = self._log.at(cell.time)
        site = self._log.sites[site.source] if site.source else site
        return self._spelt(cell, site.name, site.own_indices or len(site.indices) or 1)

    def _spelt(self, cell: Access, written_as: str, subscripts: int) -> str | None:
        """A rolling array's cell goes by the name that the program used, which says which pass it is from."""
        path = self.grid.path(cell)
        if path is None:
            return None
        if self.of_variables:
            return self._variables[path[1][0]]
        several = len(self.grid.family.roots) > 1 and subscripts >= len(path[1]) and written_as
        return self._subscripted(
            written_as if several else self.grid.family.name, map(self._log.heap.text, path[1])
        )

    def _subscripted(self, name: str, keys: Iterable[str]) -> str:
        family = self.grid.family
        if family.function:
            return self._log.call_text(family.function, keys)
        if self._log.heap.kinds[family.roots[0]] == ARRAY:
            return f"{name}[{', '.join(keys)}]"
        if self.nature in (Nature.SET, Nature.QUEUE):
            *outer, last = keys
            name += "".join(f"[{key}]" for key in outer)
            return f"{last} in {name}" if self.nature == Nature.SET else f"{name}#{last}"
        return name + "".join(
            (key[1:-1] if level.tupled and len(level.shape) > 1 and key[0] == "(" else key).join(brackets)
            for level, key, brackets in zip(self.grid.levels, keys, self._brackets, strict=True)
        )

    @cached_property
    def _brackets(self) -> Sequence[Sequence[str]]:
        """What the program reads it with at each level, such as ".get(" and ")"."""
        grid = self.grid
        sites = (self._log.at(int(time)) for time in (*grid.read_times[:1], *grid.writes.time[-1:]))
        indices = next((site.indices for site in sites if len(site.indices) == len(grid.levels)), None)
        return [index.brackets for index in indices] if indices else ["[]"] * len(grid.levels)

    def _real(self, place: Place) -> Place:
        if not self._unrolling:
            return place
        return (int(self._unrolling.rows[place[0]]), *place[1:]) if self._hidden else place[1:]

    def keys(self, place: Place) -> list[object]:
        pairs = zip(self.grid.scales[self._hidden :], place[self.unrolled :], strict=True)
        return [*place[: self.unrolled], *(self._log.heap.json(scale.codes[at]) for scale, at in pairs)]

    def cell_name(self, place: Place) -> str:
        if self.of_variables:
            return self._variables[self.grid.scales[0].codes[place[-1]]]
        keys = iter(
            scale.keys[at] if 0 <= at < len(scale.codes) else scale.codes[0] + at
            for scale, at in zip(self.grid.scales, self._real(place), strict=True)
        )
        grouped = [
            tuple(next(keys) for _ in level.scales) if level.tupled else next(keys)
            for level in self.grid.levels
        ]
        return self._subscripted(self.grid.family.name, map(self._log.heap.spelt, grouped))

    @cached_property
    def seek_cache(self) -> SeekCache | None:
        return seek_cache_of(self.grid, self._unrolling, self.shape, self._search)

    def state(self, writes: int, region: Region) -> State:
        writes = self.step_of(writes)[-1]
        if self.seek_cache and any(isinstance(part, slice) for part in region):
            return self.seek_cache.state(writes, region)
        ranges = [range(size)[part] for size, part in zip(self.shape, region, strict=True)]
        mesh = iter(
            np.ix_(
                *(np.arange(each.start, each.stop, each.step) for each in ranges if isinstance(each, range))
            )
        )
        return self._search(
            writes, [next(mesh) if isinstance(each, range) else np.array(each) for each in ranges]
        )

    def state_at(self, writes: int, places: Array) -> State:
        return self._search(self.step_of(writes)[-1], list(places.T))

    def _search(self, writes: int, places: Sequence[Array]) -> State:
        grid, passes = self.grid, self._unrolling
        if not passes:
            ids, last = grid.lookup(np.array(self._root_after(writes)), places, np.array(writes))
            return State(ids, last > grid.blank_writes)
        which, *rest = places
        real = [passes.rows[which], *rest] if self._hidden else rest
        ids, last = grid.lookup(passes.roots[which], real, np.minimum(passes.ends[which], writes))
        begun = (passes.appears[which] <= writes) & ~passes.is_stale(which, real, last)
        return State(
            np.where(begun | (ids < 0), ids, NOTHING), begun & (last >= np.maximum(passes.starts[which], 1))
        )

    def _root_after(self, writes: int) -> int:
        if self._passes:
            return int(self._passes.roots[self._passes.of_write(writes)])
        if len(self):
            return int(self.grid.roots[max(writes - 1, 0)])
        return (
            int(self.grid.families.root[self._log.container_at[self.grid.read_times[0]]])
            if len(self.grid.read_times)
            else [*self.grid.family.roots, 0][0]
        )

    def _places_written(self, part: slice) -> tuple[Array, Array]:
        """Each write's place as one integer, and its number."""
        places = [column[part] for column in self.grid.places[self._hidden :]]
        numbers = np.arange(part.start + 1, part.stop + 1, dtype=np.int32)
        which = np.searchsorted(self._unrolling.starts, numbers, "right") - 1 if self._unrolling else 0
        return flattened([which, *places], self.grid.shape[self._hidden :]), numbers

    @cached_property
    def _by_place(self) -> LatestByKey:
        return LatestByKey(*self._places_written(slice(0, len(self))))

    def history(self, place: Place) -> Sequence[int]:
        key = flattened(place if self.unrolled else [0, *place], self.grid.shape[self._hidden :])
        if len(self) and next(self._histories_asked) < MOST_SCANS:
            parts = map(self._places_written, pieces(len(self)))
            numbers = as_sequence(np.concatenate([these[written == key] for written, these in parts]))
        else:
            numbers = self._by_place.numbers(int(key))
        return list(numbers) if len(numbers) < 1000 else Lazy(len(numbers), numbers.__getitem__)

    def pass_began(self, number: int) -> int:
        """A time just before its first write."""
        start = int(self._unrolling.starts[number]) if self._unrolling else 0
        return self.grid.times[start - 2] if start > 1 else NEVER

    def writes_when(self, other: model.Table, writes: int) -> int:
        assert isinstance(other, PlacedTable)
        if writes >= len(other):
            return len(self)
        return self.grid.writes_before(other.grid.times[writes - 1] + 1) if writes else 0

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.grid, self._unrolling)
