"""Which places in a program can bring a table's cells to its writes, judged without following any value."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.schema import CONTAINER, Site, SiteKind
from visualizer.tracing.tables.grid import Grid

# What a container is to the table. An inert one, such as the input, can hold nothing that came from it.
INERT, OWN, ROWS, UNSURE = range(4)
_SILENT = (
    SiteKind.FORMULA,
    SiteKind.BRANCH,
    SiteKind.LOGIC,
    SiteKind.BUILT,
)  # Their parts' events stand for them.


class Reach:
    def __init__(self, grid: Grid, with_tests: bool) -> None:
        self._grid, self._log, self._with_tests = grid, grid.log, with_tests
        log = grid.log
        self.accesses = log.of_kind(SiteKind.READ, SiteKind.SPAN)
        self.containers = self._sort_containers()
        self.writers: list[int] = np.flatnonzero(np.bincount(log.site[grid.family.writes.time])).tolist()
        # Sites whose value may come from the table, and those where no event would show that it did.
        self.carriers: set[int] = set()
        self.unsure: set[int] = set()
        self._find_carriers()
        self.kept: set[int] = set()  # those whose events decide what a write's origins are
        self._keep()

    def guards(self, site: Site) -> list[int]:
        """The tests on the way to a site that may look at the table."""
        return [guard for guard in site.guards if guard in self.carriers] if self._with_tests else []

    def calls_table(self, site: Site) -> bool:
        return site.kind == SiteKind.CALL and self._log.tabled.get(site.name) == self._grid.family.function

    def _sort_containers(self) -> Array:
        grid, log, families = self._grid, self._log, self._grid.families
        members = families.of == grid.number
        own = members & (families.depth == grid.depth)
        times = [log.times(site) for site in self.accesses]
        first_use = min((int(at) for each in times for at in each[own[log.container[each]]][:1]), default=0)
        if grid.family.function:
            first_use = int(log.times(grid.family.function)[0])
        inert = (families.bound[families.root] != NEVER) & (families.bound[families.root] < first_use)
        writes = log.writes
        changed = np.zeros(len(inert), bool)
        changed[families.root[log.container[writes[writes > first_use]]]] = True
        sorts = np.where(inert & ~changed[families.root] & ~members, INERT, UNSURE).astype(np.int8)
        sorts[own], sorts[members & (families.depth < grid.depth)], sorts[0] = OWN, ROWS, INERT
        return sorts

    def _sources(self, site: Site) -> list[int]:
        """The sites that a site's value may be followed to."""
        log = self._log
        if site.kind == SiteKind.CALL and site.name in log.tabled:
            return []
        found = [*site.parts]
        if site.kind == SiteKind.NAME:
            found += log.binders.get(site.variable, ())
        elif site.kind == SiteKind.CALL:
            found += [each for each in log.of_kind(SiteKind.RETURN) if self._function_name(each) == site.name]
        elif site.kind in (SiteKind.READ, SiteKind.ROW, SiteKind.SPAN) and site.row:
            found.append(site.row)
        elif site.kind in (SiteKind.BIND, SiteKind.LOOP):
            found += filter(None, (site.source, site.drawn_from, site.twin))
            if site.owner and site.owner not in log.recursive and not log.sites[site.owner].cached:
                calls = [each for each in log.sites if each.kind == SiteKind.CALL]
                name = log.sites[site.owner].name
                found += [part for call in calls if call.name == name for part in call.parts]
        if self._with_tests:
            found += [*site.guards, *filter(None, [site.relaxes])]
        return found

    def _function_name(self, site: int) -> str:
        return self._log.sites[self._log.sites[site].function].name

    def _find_carriers(self) -> None:
        log, sites = self._log, self._log.sites
        self._from = [self._sources(site) for site in sites]
        seeds = {number for number, site in enumerate(sites) if self.calls_table(site)}
        named = log.variable_cells
        seeds |= {
            at for at, site in enumerate(sites) if site.kind == SiteKind.NAME and site.variable in named
        }
        # A variable that holds only tables has no origins. Its cells are seen where they are read.
        holders, plain = set(), set()
        for variable, binders in log.binders.items():
            values = log.value[log.times(*binders)]
            lists = tagged(values, CONTAINER)
            uses = {
                at
                for at, site in enumerate(sites)
                if site.kind == SiteKind.NAME and site.variable == variable
            }
            held = self.containers[values[lists] - CONTAINER]
            if (held != INERT).any():
                holders |= uses
            if lists.all() and (held != UNSURE).all():
                plain |= uses
        for use in plain:
            self._from[use] = [*sites[use].parts]
        unnamed: set[int] = set()
        for number in [*self.accesses, *log.of_kind(SiteKind.ROW)]:
            site, sorts = (
                sites[number],
                np.bincount(self.containers[log.container[log.times(number)]], None, 4),
            )
            if sorts[OWN]:
                seeds.add(number)
            if sorts[UNSURE] or (sorts[ROWS] and site.kind == SiteKind.SPAN):
                (self.unsure if site.variable or site.row else unnamed).add(number)
        # A variable that was stored in a cell may stand for that cell from then on.
        for part in (sites[part] for writer in self.writers for part in sites[writer].parts):
            binders = log.binders.get(part.variable, []) if part.kind == SiteKind.NAME else []
            if any(sites[each].loops for each in binders):
                seeds.update(binders)
        # A recursion's result may stand for the cell that it stored, even if the memo is never read.
        storing = {sites[writer].function for writer in self.writers}.intersection(log.recursive)
        seeds |= {each for each in log.of_kind(SiteKind.RETURN) if sites[each].function in storing}
        # A function that was called under another name may return anything.
        for number in log.of_kind(SiteKind.CALL):
            returns = log.site[log.times(number) - 2]
            for each in np.flatnonzero(np.bincount(returns)).tolist():
                known = each in self._from[number] or sites[number].name in log.tabled
                if sites[each].kind == SiteKind.RETURN and not known:
                    self._from[number].append(each)
        seeds |= {each for each, site in enumerate(sites) if site.twin in self.writers or site.takes_item}
        self.unsure |= unnamed & self._spread(seeds | self.unsure | holders)
        self.carriers = self._spread(seeds | self.unsure)

    def _spread(self, seeds: Iterable[int]) -> set[int]:
        reached = set(seeds)
        while fresh := {at for at, each in enumerate(self._from) if not reached.isdisjoint(each)} - reached:
            reached |= fresh
        return reached

    def _keep(self) -> None:
        sites, waiting = self._log.sites, [*self.writers]
        while waiting:
            if (number := waiting.pop()) in self.kept:
                continue
            self.kept.add(number)
            site = sites[number]
            if number in self.carriers or number in self.writers:
                # The parts that carry nothing still have a say in which of the others wins.
                deciding = (
                    site.parts if site.kind not in (SiteKind.READ, SiteKind.SPAN, SiteKind.CALL) else ()
                )
                rivals = site.kind in (SiteKind.NAME, SiteKind.CALL)
                waiting += [
                    each
                    for each in self._from[number]
                    if each in self.carriers or each in deciding or (rivals and each not in site.parts)
                ]
            elif site.kind in _SILENT:
                waiting += site.parts
