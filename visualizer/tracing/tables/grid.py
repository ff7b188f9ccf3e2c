"""A family's cells laid out along axes, and what each held after any number of writes.

A row is looked up first, and then the cell in that row's container. So a row that is replaced, or that is
at several places at once, shows what the program would have seen.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, as_sequence, pieces
from visualizer.tracing.log.heap import HeldValues, distinct, ranges, tagged
from visualizer.tracing.log.origins import Tracer
from visualizer.tracing.log.terms import Access
from visualizer.tracing.model import ABSENT, NOTHING, Place
from visualizer.tracing.schema import CONTAINER, DICT, DOUBTFUL, GONE, TUPLE, UNKNOWN, SiteKind
from visualizer.tracing.tables.families import Families, Family, Stores
from visualizer.tracing.tables.latest import LatestByKey
from visualizer.tracing.tables.scales import MARGIN, Level, Scale, flattened, level_of
from visualizer.tracing.tables.writes import Cause, TableWrites

SHOWN_WHOLE, SHOWN_WHOLE_IF_FAILED = 400, 10_000  # cells; of a larger table only the touched part is
SHOWN_WHOLE_IF_EARLY = 2_100_000  # The rest of the run will most likely touch the rest.
NEVER_CROPPED = 50  # cells, of a declared array


def _ends(keys: Array) -> Array:
    """The least and the greatest, if there are any."""
    return np.array([keys.min(), keys.max()]) if len(keys) else keys


class Grid:
    def __init__(self, families: Families, tracer: Tracer, family: Family) -> None:
        self.families, self.tracer, self.family, self.log = families, tracer, family, families.log
        self.number = next(number for number, each in enumerate(families.all) if each is family)
        self._members = families.of == self.number
        self.depth = family.depth = 0 if family.function else families.find_depth(self.number)
        self._leaves = self._members & (families.depth == self.depth)
        self.nature = families.nature_of(self.number, self.depth)
        self.has_shared_rows = bool((families.shared & self._members & (families.depth <= self.depth)).any())
        self.has_moved_rows = bool((families.moved & self._members & (families.depth <= self.depth)).any())
        self.changes = TableWrites(families, family, self._members)
        self._take_writes()
        self.levels: list[Level] = []
        self.declared_shape: tuple[int, ...] | None = None
        if family.function:
            self._lay_out_arguments()
        else:
            self._lay_out_containers()
        self.scales: list[Scale] = [scale for level in self.levels for scale in level.scales]
        self.shape = tuple(len(scale.codes) for scale in self.scales)
        self._in_row = len(self.levels[-1].scales) if not family.function else len(self.scales)

    @cached_property
    def first_touched(self) -> int:
        """No value that was worked out before this time can have come from one of its cells."""
        log, members = self.log, self._members
        if self.family.function:
            return int(log.times(self.family.function).min(initial=len(log)))
        if any(members[container] for container, _, _ in log.variable_cells.values()):
            return 0  # Not every read of a variable is logged.
        is_use = np.array([site.kind != SiteKind.BIND for site in log.sites])
        for part in pieces(len(log)):
            values = log.value[part]
            as_a_whole = tagged(values, CONTAINER) & is_use[log.site[part]]  # as in `a, b = dp`
            touches = members[log.container[part]] | members[np.where(as_a_whole, values - CONTAINER, 0)]
            if touches.any():
                return int(part.start + touches.argmax())
        return 0

    def _take_writes(self) -> None:
        self.writes, self.codes, self.causes = self.changes.stores, self.changes.codes, self.changes.causes
        self.times = as_sequence(np.ascontiguousarray(self.writes.time))
        self.sites = self.log.site[self.writes.time]

    def _lay_out_arguments(self) -> None:
        log = self.log
        frames = log.frames_at(self.writes.time)
        places = [place + 1 for place in log.key_parameters[self.family.function]]
        self.levels = [level_of(log.heap, codes, None) for codes in self._arguments()]
        columns = [log.value[frames + place] for place in places]
        if not places:
            self.levels, columns = [level_of(log.heap, np.zeros(1, int), None)], [np.zeros(len(frames), int)]
        self.places = self._placed(columns)
        self.roots = np.zeros(len(frames), int)
        self.read_times = self.writes.time[:0]

    def _arguments(self) -> list[Array]:
        """For each parameter that makes the key, its code in every call that has a cell."""
        log, function = self.log, self.family.function
        places = [place + 1 for place in log.key_parameters[function]]
        opened = log.times(function)
        opened = opened[opened + max(places, default=0) < len(log)]
        opened = opened[self.families.has_cell(function, opened)]
        return [log.value[opened + place] for place in places]

    def _lay_out_containers(self) -> None:
        families, heap = self.families, self.log.heap
        self.read_times = families.read_times(self._leaves)
        written, read = self._paths_of_writes(), self.paths(self.reads())
        missed = families.miss != NEVER and self._members[self.log.container_at[families.miss]]

        cells = heap.sizes[self._leaves].sum() / len(self.family.roots)
        small = cells <= (SHOWN_WHOLE_IF_FAILED if self.log.facts["failed"] else SHOWN_WHOLE)
        small |= self.log.is_early and cells <= SHOWN_WHOLE_IF_EARLY
        declared, sizes = self.log.facts.get("declared"), []
        for depth in range(self.depth + 1):
            holders = np.flatnonzero(self._members & (families.depth == depth))
            keys = written[depth + 1], read[depth + 1]
            if (heap.kinds[holders] == DICT).any():
                linked = families.links.key[np.isin(families.links.container, holders)]
                self.levels.append(
                    level_of(heap, np.concatenate([heap.held(holders)[1], linked, *keys]), None)
                )
            else:
                used = np.concatenate([*map(_ends, keys)])
                size = int(max(heap.sizes[holders].max(initial=0), used.max(initial=0) + 1))
                if depth < self.depth:
                    linked = families.links.key[np.isin(families.links.container, holders)]
                    size = int(max(size, linked.max(initial=0) + 1))
                sizes.append(size)
                whole = declared or missed or small or not len(self.writes)
                self.levels.append(level_of(heap, used[:0] if whole else self._with_spans(used, depth), size))
        self.roots, self.places = written[0], self._placed(written[1:])
        if declared and len(sizes) == len(self.levels):
            self._crop(sizes, written, read)
        elif len(sizes) == len(self.levels) and sizes != [level.shape[0] for level in self.levels]:
            self.declared_shape = tuple(sizes)

    def _crop(self, sizes: list[int], written: list[Array], read: list[Array]) -> None:
        """Of an array that is declared for the largest input, keeps the corner that this one used."""
        log, fills, miss, levels = self.log, self.changes.fills, self.families.miss, []
        whole = [*sizes]
        for number, length in log.facts.get("longer", ()):
            if self._members[number] and (depth := self.families.depth[number]) < len(whole):
                whole[depth] = max(whole[depth], length)
        for depth, size in enumerate(sizes):
            ends = np.concatenate([_ends(written[depth + 1][~fills]), _ends(read[depth + 1])])
            used = self._with_spans(ends, depth)
            if miss != NEVER and self._members[container := log.container_at[miss]]:
                overshot = log.key_at[miss] >= 0 and self.families.depth[container] == depth
                used = np.append(used, [0, size - 1 if overshot else 0])
                if depth < self.families.depth[container]:
                    path = self.paths(
                        Stores.at(log, np.array([miss])), self.depth - self.families.depth[container]
                    )
                    used = np.append(used, [path[depth + 1]])
            filled = written[depth + 1][fills]
            if len(filled) and (not len(used) or filled.max() <= 2 * used.max() + MARGIN):
                used = np.append(used, _ends(filled))  # It was filled to suit the input.
            level = level_of(log.heap, used, size)
            # Slices stand side by side, and have no room to spare.
            if len(sizes) > 2 and len(used) and level.shape[0] < whole[depth]:
                level = Level(log.heap, [Scale(log.heap, range(used.min(), used.max() + 1))], keyed=False)
            levels.append(level)
        cells, kept = math.prod(whole), math.prod(level.shape[0] for level in levels)
        if whole != sizes or kept < cells > SHOWN_WHOLE or 4 * kept <= cells > NEVER_CROPPED:
            self.levels, self.declared_shape = levels, tuple(whole)
            places = self._placed(written[1:])
            inside = np.all(
                [(at >= 0) & (at < one.shape[0]) for at, one in zip(places, levels, strict=True)], 0
            )
            self.roots, self.places = self.roots[inside], [column[inside] for column in places]
            self.changes.keep(inside)
            self._take_writes()

    @cached_property
    def blank_writes(self) -> int:
        """How many of the first writes only give the whole table its starting value, as a memo's -1 is."""
        first = len(self.step_of(1)) if self.changes.fills[:1].any() else 0
        return first if first < len(self.writes) and 2 * first > math.prod(self.shape) else 0

    def _paths_of_writes(self) -> list[Array]:
        paths, rows = self.paths(self.writes), np.flatnonzero(self.causes == Cause.ROW)
        sizes = np.array([len(tail) for tail in self.changes.tails])
        for size in distinct(sizes).tolist():
            these = rows[sizes == size]
            tails = np.array([tail for tail in self.changes.tails if len(tail) == size]).T
            paths = [column.copy() for column in paths]
            for column, keys in zip(paths, [*self.paths(self.writes[these], size), *tails], strict=True):
                column[these] = keys
        return paths

    def _with_spans(self, used: Array, depth: int) -> Array:
        """The keys that were used, with the ends of the slices that were."""
        log = self.log
        sliced = [each for each in log.of_kind(SiteKind.SPAN) if log.sites[each].sliced]
        spans = Stores.at(log, log.times(*sliced))
        spans = spans[self._leaves[spans.container] & tagged(spans.key, TUPLE)]
        if depth < self.depth:
            return np.concatenate([used, self.paths(spans)[depth + 1]])
        starts = log.heap.tuple_starts[distinct(spans.key) - TUPLE]
        first, stop = log.heap.tuple_parts[starts], log.heap.tuple_parts[starts + 1]
        return np.concatenate([used, first[first < stop], stop[first < stop] - 1])

    @cached_property
    def _moves(self) -> LatestByKey:
        return LatestByKey(
            self.families.linked[self._own_links], self.families.links.time[self._own_links] + 1
        )

    @cached_property
    def _own_links(self) -> Array:
        return np.flatnonzero(
            (self._members & (self.families.depth < self.depth))[self.families.links.container]
        )

    def paths(self, stores: Stores, above: int = 0) -> list[Array]:
        """The root, and then the key at each depth, for containers so many levels above the cells."""
        families, log = self.families, self.log
        keys, containers = [stores.key], stores.container
        sites = log.site[stores.time].astype(int) if self.has_shared_rows else None
        for _ in range(self.depth - above):
            key, parents = families.key[containers], families.parent[containers]
            if self.has_moved_rows:  # A row is where it was last put.
                last, first = self._moves.find(containers.astype(np.int64), stores.time + 1)
                links, known = self._own_links[np.where(last < 0, first, last)], first >= 0
                key[known], parents[known] = (
                    families.links.key[links[known]],
                    families.links.container[links[known]],
                )
            if sites is not None:  # Only the program's own subscript says which of the places it meant.
                sites = np.array([site.row for site in log.sites])[sites]
                for site in distinct(sites[sites > 0]).tolist():
                    these = np.flatnonzero(sites == site)
                    rows = log.track((site,), framed=False).lasts(stores.time[these])
                    right = (log.value[rows] == CONTAINER + containers[these].astype(int)) & (rows != NEVER)
                    right &= self._members[log.container[rows]]
                    key[these[right]], parents[these[right]] = (
                        log.key[rows[right]],
                        log.container[rows[right]],
                    )
            keys.append(key)
            containers = parents
        return [containers.astype(np.int32, copy=False), *reversed(keys)]

    def _placed(self, keys: Sequence[Array]) -> list[Array]:
        return [
            place for level, codes in zip(self.levels, keys, strict=True) for place in level.places(codes)
        ]

    def reads(self, which: Array | slice = slice(None)) -> Stores:
        """They are not kept, being four times the size of their times."""
        return Stores.at(self.log, self.read_times[which])

    def places_of(self, stores: Stores) -> list[Array]:
        return self._placed(self.paths(stores)[1:])

    @cached_property
    def read_places(self) -> list[Array]:
        return self.places_of(self.reads())

    def used_places(self) -> Array:
        """A row for each call, read or write, and for what a dictionary began with. Filling is no use."""
        if self.family.function:
            return np.column_stack(self._placed(self._arguments()))
        written = np.column_stack(self.places)[self.blank_writes :]
        if not self.levels[-1].keyed:
            return np.concatenate(
                [written[~self.changes.fills[self.blank_writes :]], np.column_stack(self.read_places)]
            )
        unwritten = Stores.merged(self._held()[0], self.reads())
        return np.concatenate([written, np.column_stack(self.places_of(unwritten))])

    @cached_property
    def _homes(self) -> tuple[Sequence[int], Sequence[int]]:
        return as_sequence(self.families.parent), as_sequence(self.families.key)

    def path(self, cell: Access) -> tuple[int, Sequence[int]] | None:
        """A cell's root and keys, if it is one of this table's."""
        if cell.container < 0 or self.family.function:
            return (0, cell.key or (0,)) if cell.container == -self.family.function else None
        if not self._leaves[cell.container]:
            return None
        if self.has_shared_rows or self.has_moved_rows:
            stores = Stores(np.array([cell.time]), np.array([cell.container]), np.array(cell.key))
            root, *keys = (int(column[0]) for column in self.paths(stores))
            return root, keys
        (parents, homes), container, keys = self._homes, cell.container, [*cell.key]
        for _ in range(self.depth):
            container, keys = parents[container], [homes[container], *keys]
        return container, keys

    def place(self, keys: Sequence[int]) -> Place | None:
        place: list[int] = []
        for level, code in zip(self.levels, keys, strict=True):
            if (found := level.place(code)) is None:
                return None
            place += found
        return tuple(place)

    def writes_before(self, time: int) -> int:
        return bisect_left(self.times, time)

    def _cell_keys(self, containers: Array | int, places: Sequence[Array | int]) -> Array:
        count = self._in_row
        return flattened([containers, *places[-count:]], self.shape[-count:])

    @cached_property
    def _first_values(self) -> tuple[Stores, Array]:
        """What dictionaries held before any write, and what a defaultdict made up when it was read."""
        if not self._is_dictionary:
            return self.writes[self.writes.time[:0]], np.zeros(0, int)
        (held, values), reads = self._held(), self.early_reads
        return Stores.merged(held, reads), np.concatenate([values, self.log.value[reads.time]])

    @cached_property
    def early_reads(self) -> Stores:
        """Those of cells that had not been written yet."""
        early = np.ones(len(self.read_times), bool)
        for part in pieces(len(early) if len(self.writes) else 0):
            first = self.first_writes(self.reads(part))
            early[part] = (first < 0) | (self.writes.time[first] >= self.read_times[part])
        return self.reads(early)

    @property
    def _is_dictionary(self) -> bool:
        return not self.family.function and self.levels[-1].keyed

    def _held(self) -> tuple[Stores, Array]:
        owners, keys, values = self.log.heap.held(np.flatnonzero(self._leaves))
        return Stores(np.full(len(keys), NEVER), owners, keys), values

    @cached_property
    def _cells(self) -> LatestByKey:
        return LatestByKey(
            self._cell_keys(self.writes.container, self.places),
            np.arange(1, len(self.writes) + 1, dtype=np.int32),
        )

    @cached_property
    def _unwritten(self) -> LatestByKey:
        first, _ = self._first_values
        keys = self._cell_keys(first.container, self.levels[-1].places(first.key))
        return LatestByKey(keys, np.where(first.time == NEVER, 0, self.appearance(first.time)))

    def appearance(self, times: Array) -> Array:
        """What happens between two writes is shown with the second."""
        return np.minimum(np.searchsorted(self.writes.time, times) + 1, len(self.writes))

    @cached_property
    def first_write_into(self) -> Array:
        """For each container, or the last write of all if it has none."""
        first = np.full(len(self.families.of), len(self.writes))
        first[self.writes.container[::-1]] = np.arange(len(self.writes), 0, -1)
        return first

    @cached_property
    def _rows(self) -> list[tuple[LatestByKey, Array]]:
        """For each depth but the last, which container was at each key of each container, and when."""
        families, rows = self.families, []
        for depth, level in enumerate(self.levels[: self.depth]):
            holders = self._members & (families.depth == depth)
            here = holders[families.links.container]
            links, children = families.links[here], families.linked[here]
            # A row that is filled and then appended is shown in its place while it is filled.
            firsts = np.unique(children, return_index=True)[1]
            early = firsts[(links.time[firsts] != NEVER)]
            emptied = self.family.writes[holders[self.family.writes.container]]
            emptied = emptied[~tagged(self.log.value[emptied.time], CONTAINER)]
            numbers = np.concatenate(
                [
                    np.minimum(self.appearance(links.time[early]), self.first_write_into[children[early]]),
                    np.where(links.time == NEVER, 0, self.appearance(links.time)),
                    self.appearance(emptied.time),
                ]
            )
            every = (links[early], links, emptied)
            order = np.argsort(np.concatenate([each.time for each in every]), kind="stable")
            children = np.concatenate([children[early], children, np.zeros(len(emptied), int)])[order]
            links, numbers = Stores.merged(*every), numbers[order]
            places = level.places(links.key)
            inside = np.logical_and.reduce(
                [(place >= 0) & (place < size) for place, size in zip(places, level.shape, strict=True)]
            )
            keys = flattened([links.container, *places], level.shape)
            rows.append((LatestByKey(keys[inside], numbers[inside]), children[inside]))
        return rows

    @cached_property
    def values(self) -> HeldValues:
        log, heap = self.log, self.log.heap
        codes = [self.codes, self._first_values[1], np.array([DOUBTFUL] * self.is_in_doubt, np.int64)]
        if not self.family.function:
            codes.append(self._starting_codes)
        if self._is_dictionary:
            codes.append(log.value[self.read_times])
        returns = [each for each in log.of_kind(SiteKind.RETURN) if log.sites[each].function == self.filler]
        if self.filler:
            times = log.times(*returns)
            codes += [log.contents.freeze_changeable(log.value[times], times), np.array([UNKNOWN])]
        return HeldValues(heap, np.concatenate([*map(distinct, codes)]))

    @cached_property
    def _starting_codes(self) -> Array:
        heap = self.log.heap
        return distinct(heap.contents[ranges(heap.starts[self._leaves], heap.sizes[self._leaves])])

    @cached_property
    def limits(self) -> dict[str, int]:
        heap = self.log.heap
        held = self._starting_codes if heap.limits else ()
        return {name: code for code, name in heap.limits.items() if code in self.codes or code in held}

    @cached_property
    def filler(self) -> int:
        """The recursive function that writes the table, if one does."""
        if self.family.function:
            return self.family.function
        counts = np.bincount(self.sites[self.causes != Cause.REVEALED])
        functions = (
            self.log.sites[site].function for site in np.argsort(-counts)[: np.count_nonzero(counts)]
        )
        return next((function for function in functions if function in self.log.recursive), 0)

    def lookup(self, roots: Array, places: Sequence[Array], writes: Array) -> tuple[Array, Array]:
        """The ids of cells' values after so many writes, and the number of the last write to each, or 0."""
        roots, writes, *places = np.broadcast_arrays(roots, writes, *places)
        containers, coming, start = roots, np.zeros(roots.shape, bool), 0
        for level, (timeline, children) in zip(self.levels, self._rows, strict=False):
            keys = flattened([containers, *places[start : start + len(level.shape)]], level.shape)
            now, first = timeline.find(keys, writes)
            coming |= now < 0
            containers = np.append(children, [0])[np.where(now < 0, first, now)]
            start += len(level.shape)
        keys = self._cell_keys(containers, places)
        last, first = self._cells.find(keys, writes)
        ids = np.asarray(np.where(first < 0, ABSENT, NOTHING))
        codes, held = self._starting(containers, places, keys, writes, ids)
        if len(self.writes):
            # What a comprehension made was not there before its items were.
            held &= ~((first >= 0) & self._is_item[self.sites[first]])
            codes = np.where(last >= 0, self.codes[last], codes)
        held |= last >= 0
        if self.is_in_doubt:
            doubtful = self._doubted(containers, keys, writes) & (last + 1 != writes)
            codes, held = np.where(doubtful, DOUBTFUL, codes), held | (doubtful & (first >= 0))
        ids = np.where(held, np.where(codes == GONE, ABSENT, self.values.ids(codes)), ids)
        return np.where(coming & (ids >= 0), NOTHING, ids), last + 1

    @cached_property
    def is_in_doubt(self) -> bool:
        """Whether some change to it went unseen."""
        return bool(len(self.changes.lost) or (self.causes[-1:] == Cause.REVEALED).any())

    def _doubted(self, containers: Array, keys: Array, writes: Array) -> Array:
        """Whether cells may have changed unseen by then.

        All of a container's may once it has been given up. Otherwise it is those that the end of the run
        found changed, from their last write on.
        """
        lost, revealed = self.changes.lost, self.causes == Cause.REVEALED
        since = np.full(len(self.families.of), len(self.writes) + 1)
        since[lost.container[::-1]] = self.appearance(lost.time)[::-1]
        before_the_end = len(self.writes) - np.count_nonzero(revealed)
        last_logged, _ = self._cells.find(keys, np.full(keys.shape, before_the_end))
        last, _ = self._cells.find(keys, np.full(keys.shape, len(self.writes)))
        unseen = (
            (last >= before_the_end) & (writes > last_logged + 1) & (since[containers] > len(self.writes))
        )
        return np.asarray(
            (unseen | (writes >= since[containers])) & ((writes <= before_the_end) | ~revealed.any())
        )

    def step_of(self, number: int) -> range:
        """The numbers of the writes that make one step with a write."""
        ends = self.changes.step_ends
        if ends is None or not 0 < number <= len(self.writes):
            return range(number, number + 1)
        at = int(np.searchsorted(ends, number))
        return range(int(ends[at - 1]) + 1 if at else 1, int(ends[at]) + 1)

    @cached_property
    def _is_item(self) -> Array:
        return np.array([site.kind == SiteKind.ITEM or site.remakes for site in self.log.sites])

    def _starting(
        self, containers: Array, places: Sequence[Array], keys: Array, writes: Array, ids: Array
    ) -> tuple[Array, Array]:
        """The codes that cells hold until they are written, and which of them hold any."""
        heap, level = self.log.heap, self.levels[-1]
        if self.family.function or (not level.keyed and not len(heap.contents)):
            return np.zeros(keys.shape, int), np.zeros(keys.shape, bool)
        if not level.keyed:
            index = places[-1] + level.scales[0].codes[0]
            held = index < heap.sizes[containers]
            codes = heap.contents[np.where(held, heap.starts[containers] + index, 0)]
            if heap.has_unset:
                ids[held & (codes == UNKNOWN)] = NOTHING
                held = held & (codes != UNKNOWN)
            return codes, held
        now, first = self._unwritten.find(keys, writes)
        ids[first >= 0] = NOTHING
        return np.append(self._first_values[1], [0])[first], now >= 0

    def writes_to(self, container: int, place: Sequence[int]) -> Sequence[int]:
        """The numbers of the writes to one cell of one container."""
        return self._cells.numbers(int(self._cell_keys(container, place)))

    def last_writes(self, containers: Array, places: Sequence[Array], writes: Array) -> Array:
        """For each cell, the number of the last of so many writes that was to it, or 0."""
        return self._cells.find(self._cell_keys(containers, places), writes)[0] + 1

    def first_writes(self, reads: Stores) -> Array:
        """For each read, the place among the writes of the first to its cell, or -1."""
        keys = self._cell_keys(reads.container, self.levels[-1].places(reads.key))
        return self._cells.first(keys)
