"""Which tables depend on which, and so which is the main one.

The main table is the recurrence that is nearest the answer. Each family gets a promise: 2 if its cells come
from its own cells, directly or by way of other tables; 1 if it is filled again and again and leads to the
answer; otherwise 0, which is never the main one. Ties go to the fewest tables between it and the answer, and
then to the most writes. Given prefix sums `totals` and a `best` that reads them and itself, both have promise
2, and `best` wins because the answer is read from it.

A deque or a heap has promise 1 at most, and it or a set with promise 1 comes after any other table with that.

What depends on what is judged from a sample of each line's writes, so a dependence that few writes have can
be missed. And a helper table that the answer is read from, such as running maxima of `dp`, outranks `dp`.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER, Log
from visualizer.tracing.log.heap import distinct, tagged
from visualizer.tracing.log.origins import Origins, Tracer, Use
from visualizer.tracing.schema import CONTAINER, Nature, Site, SiteKind
from visualizer.tracing.tables.families import Families, Family, Stores

SAMPLES = 24  # of the writes of each line
_WAITING = (Nature.QUEUE, Nature.HEAP)


def when_answered(log: Log) -> int:
    """The time of the entry's return or, in a script, of the last thing printed."""
    entry = log.facts.get("entry")
    returns = [
        each for each in log.of_kind(SiteKind.RETURN) if log.sites[log.sites[each].function].name == entry
    ]
    times = log.times(*(returns if entry else log.of_kind(SiteKind.OUTPUT)))
    finished = log.facts["complete"] and (not entry or "returned" in log.facts)
    return int(times[-1]) if len(times) and finished else NEVER


def sampled(sites: Array) -> list[int]:
    """Places among some writes, spread over those of each site."""
    places = []
    for site in np.flatnonzero(np.bincount(sites)):
        every = np.flatnonzero(sites == site)
        places += every[distinct(np.linspace(0, len(every) - 1, SAMPLES).astype(int))].tolist()
    return places


class Ranking:
    def __init__(self, families: Families, tracer: Tracer) -> None:
        self._families, self._tracer, self._log = families, tracer, families.log
        tracer.scratch.bound, tracer.scratch.unnamed = families.bound, families.of < 0
        self._promote_items()
        self._scratch: set[int] = set()
        # The innermost first: `row` is seen to come from the last `row` only through the `near` between them.
        inward = sorted(
            range(len(families.all)), key=lambda number: -len(self._log.at(families.all[number].bound).loops)
        )
        for number in filter(self._is_scratch, inward):
            self._scratch.add(number)
            items = families.all[number].items.values()
            tracer.scratch.add(
                families.of == number, [(each.time, each.container, each.key) for each in items]
            )
        self._needs = [self._sources(family.writes) for family in families.all]

    def _sources(self, writes: Stores) -> set[int]:
        """The families whose cells some writes come from. A cell that adds to itself does not count."""
        found = set()
        for place in sampled(self._log.site[writes.time]):
            time, container = int(writes.time[place]), int(writes.container[place])
            site, own = self._log.at(time), (container, (writes.key[place],))
            cells = [cell for cells in self._tracer.sources(time).cells.values() for cell in cells]
            used = {cell.container for cell in cells if cell[1:] != own}
            if site.kind == SiteKind.ITEM or site.remakes:
                used = {each for each in used if not self._is_draft(each, container)}
            found |= used
        return {self._families.family_of(container) for container in found} - {-1}

    def _is_draft(self, earlier: int, later: int) -> bool:
        """Whether a list only refines one of the same turn, as in `near = [v for v in near if v > 0]`."""
        families, log = self._families, self._log
        if earlier < 0 or families.of[earlier] != families.of[later]:
            return False
        first, second = (int(families.bound[families.root[each]]) for each in (earlier, later))
        if not NEVER < first < second or log.frame_at(first) != log.frame_at(second):
            return False
        site = log.at(second)
        if site.loops:
            return first > log.last(site.loops[-1], second)
        return bool(log.at(first).parts) and len(log.times(site.function)) > 1

    def _promote_items(self) -> None:
        """A comprehension's items are writes if they come from its own table, and otherwise how it starts."""
        every, sites = self._families.all, self._log.sites
        copies = {site.parts[0] for site in sites if site.copies}
        for number, family in enumerate(every):
            for site, items in family.items.items():
                if site not in copies and number in self._sources(items):
                    family.writes = Stores.merged(family.writes, items)

    def _is_scratch(self, number: int) -> bool:
        """Whether it only carries values: `near` in `near = [...]; dp[i] = min(near)`, or a `best = [0]`."""
        family, log = self._families.all[number], self._log
        site = log.at(family.bound)
        if site.kind != SiteKind.BIND or not site.parts:
            return False
        repeated = bool(site.loops) or (bool(site.function) and len(log.times(site.function)) > 1)
        return self._is_box(family) or (repeated and number not in self._sources(family.writes))

    def _is_box(self, family: Family) -> bool:
        """Whether it is a list of one cell, which stands in for a variable."""
        log, writes = self._log, family.writes
        if not len(writes) or writes.key.any() or (log.heap.sizes[family.roots] != 1).any():
            return False
        return all([index.constant for index in site.indices] == [0] for site in self._writing(family))

    def _writing(self, family: Family) -> list[Site]:
        """The sites that wrote it, and those in loops that too small an input may have kept from doing so."""
        log = self._log
        sites = [log.sites[site] for site in np.flatnonzero(np.bincount(log.site[family.writes.time]))]
        variables = {site.variable for site in sites if site.variable and site.indices}
        looped = (site for site in log.sites if site.kind == SiteKind.WRITE and site.loops and site.indices)
        return sites + [site for site in looped if site.variable in variables]

    @cached_property
    def answer_time(self) -> int:
        return when_answered(self._log)

    @cached_property
    def answer(self) -> Origins:
        """The winners behind the answer."""
        if self.answer_time == NEVER:
            return Origins()
        return self._tracer.origins(self.answer_time, winners_only=True)

    @cached_property
    def _distances(self) -> dict[int, int]:
        """From the answer, in tables."""
        if (
            self.answer_time == NEVER
        ):  # A run that failed was nearest its answer in the last table that it made.
            every = self._families.all
            latest = sorted(range(len(every)), key=lambda number: -every[number].bound)
            return {number: place for place, number in enumerate(latest)}
        near = self.families_in(self.answer) | self.families_in(self._tracer.origins(self.answer_time))
        if function := self._log.tabled.get(self._log.facts.get("entry") or ""):
            near = {self._families.family_of(-function)}
        distances: dict[int, int] = {}
        for distance in range(len(self._needs)):
            distances |= dict.fromkeys(near, distance)
            near = {source for number in near for source in self._needs[number]} - distances.keys()
        return distances

    def families_in(self, origins: Origins) -> set[int]:
        containers = origins.containers | {cell.container for role in Use for cell in origins.cells[role]}
        return set(map(self._families.family_of, containers)) - {-1}

    def _depends_on_itself(self, number: int) -> bool:
        reached, fresh = set[int](), self._needs[number]
        while fresh:
            reached |= fresh
            fresh = {source for each in fresh for source in self._needs[each]} - reached
        return number in reached

    def _promise(self, number: int) -> int:
        """2 for a recurrence, 1 for a table that is filled some other way, and 0 for neither."""
        family, log = self._families.all[number], self._log
        miss = self._families.miss
        if self._is_box(family):
            return 0
        nature = self._families.nature_of(number)
        if nature in _WAITING:
            return int(number not in self._scratch and self._repeats(family))
        if family.function in self._families.descents:
            return 2 if number in self._distances or not self._distances else 1
        if family.function in log.recursive or self._depends_on_itself(number):
            return 2
        if miss != NEVER and self._families.family_of(log.container_at[miss]) == number:
            return 1
        if log.facts["failed"] and (len(family.writes) or self._is_blank(family)):
            return 1
        if number in self._scratch:
            return 0
        if not len(family.writes):
            return int(self._awaits_recurrence(family))
        sites = self._writing(family)
        repeated = self._repeats(family) or (bool(family.function) and number in self._distances)
        if nature:
            return int(repeated)
        unindexed = all(site.kind == SiteKind.WRITE and not site.indices for site in sites)
        only_appended = unindexed and not all(site.changes for site in sites)  # or used as a stack
        leads_to_answer = number in self._distances or self.answer_time == NEVER
        return int(repeated and leads_to_answer and (not only_appended or family.name in self._returned))

    def only_helps(self, family: Family) -> bool:
        """Whether it is a deque, a heap, or a set that is not made of its own members."""
        number = int(self._families.of[family.roots[0]]) if len(family.roots) else None
        return number is not None and bool(self._families.nature_of(number)) and self._promise(number) < 2

    def _repeats(self, family: Family) -> bool:
        return any(site.loops or len(self._log.times(site.function)) > 1 for site in self._writing(family))

    def _awaits_recurrence(self, family: Family) -> bool:
        """Whether a loop would fill it from its own cells, had the input been larger or passed a test."""
        log, bound = self._log, self._log.at(family.bound)
        if family.function or not bound.variable or log.recursive:
            return False
        return any(
            part.kind == SiteKind.READ and part.variable == bound.variable
            for site in log.sites
            if site.kind == SiteKind.WRITE and site.loops and site.variable == bound.variable
            for part in log.operands(site)
        )

    def _is_blank(self, family: Family) -> bool:
        """Whether it was made to be filled, though the run may have ended before it was."""
        if family.function or not self._log.at(family.bound).parts:
            return False
        values = self._log.heap.held(np.flatnonzero(np.isin(self._families.root, family.roots)))[2]
        values = values[~tagged(values, CONTAINER)]
        return len(values) > 1 and len(distinct(values)) == 1

    @cached_property
    def _returned(self) -> set[str]:
        code = self._log.facts.get("returned", 0)
        number = self._families.family_of(code - CONTAINER) if tagged(code, CONTAINER) else -1
        return {self._families.all[number].name} if number >= 0 else set()

    @cached_property
    def ranked(self) -> list[tuple[Family, bool]]:
        """Those worth showing, the best first, each with whether it could be the main one."""
        families, log = self._families, self._log
        touched = np.zeros(len(families.all) + 1, bool)
        used = np.zeros(len(families.of), bool)
        used[log.container.items] = True
        touched[families.of[used]] = True
        scores = []
        for number, family in enumerate(families.all):
            promise = self._promise(number)
            if len(family.writes) or promise or (touched[number] and log.heap.sizes[family.roots].any()):
                distance = self._distances.get(number, len(families.all))
                filled = len(family.writes) or (promise and self._is_blank(family))
                nature = families.nature_of(number)
                helps = self.only_helps(family)
                scores.append(
                    (-promise, not filled, helps, distance, bool(nature), -len(family.writes), number)
                )
        return [(families.all[score[-1]], score[0] < 0) for score in sorted(scores)]
