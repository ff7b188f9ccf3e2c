"""From the log that a program leaves to a `Recording`."""

from __future__ import annotations

import io
import json
from bisect import bisect_right
from collections.abc import Collection, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.tracing.log.carried import CarriedVariables
from visualizer.tracing.log.events import NEVER, Log, as_sequence
from visualizer.tracing.log.heap import HeldValues
from visualizer.tracing.log.origins import Tracer
from visualizer.tracing.log.variables import with_variables_as_cells
from visualizer.tracing.model import Finding, Outcome, Recording
from visualizer.tracing.schema import ARRAYS_FILE, FACTS_FILE, LEAVE
from visualizer.tracing.tables import faults, infinities, overshoots
from visualizer.tracing.tables.calls import RecordedCalls
from visualizer.tracing.tables.families import Families, Family
from visualizer.tracing.tables.grid import Grid
from visualizer.tracing.tables.passes import Passes, Turns, passes_of
from visualizer.tracing.tables.ranking import Ranking
from visualizer.tracing.tables.table import FractionTable, RecordedTable

VARIABLES = "variables"  # the name of the table of those that a loop carries along
MOST_CHECKED = 8  # tables, for warnings
# A log with no events, and zeros for the dummy container.
_LOST = {
    "sites": [{}] * (LEAVE + 1),
    "lengths": dict.fromkeys(("kinds", "starts", "sizes", "key_starts"), 1),
    "complete": False,
    "lost": True,
}


def analysed(folder: Path, outcome: Outcome, progress: Progress = unwatched) -> Recording:
    """Reads the log in a folder. If there is none, the steps were lost, and only the outcome is left."""
    error, is_left = outcome.error, (folder / FACTS_FILE).exists()
    facts = json.loads((folder / FACTS_FILE).read_bytes()) if is_left else _LOST
    ending = {"failed": error is not None, "halted": error is not None and error.kind != "exception"}
    with (folder / ARRAYS_FILE).open("rb") if is_left else io.BytesIO(bytes(32)) as file:
        log = Log(facts | ending, file)
    return AnalysedRun(log, outcome, progress)


class AnalysedRun:
    without_memo: Recording | None = None

    def __init__(self, log: Log, outcome: Outcome, progress: Progress) -> None:
        self._log, self._tracer = log, Tracer(log)
        self.answer, self.output, self.complete = outcome.answer, outcome.output, bool(log.facts["complete"])
        self.is_early = log.is_early
        progress(0.2)
        self._families = Families(log)
        progress(0.4)
        self._ranking = Ranking(self._families, self._tracer)
        self._named: dict[str, Family] = {}
        for family, _ in self._ranking.ranked:
            self._named[self._free_name(family.name)] = family
        self.tables = list(self._named)
        self.main = self.tables[0] if self.tables and self._ranking.ranked[0][1] else None
        self._state = CarriedVariables(log).state(self._ranking.answer_time, interlocking=bool(self.main))
        self._variables = self._free_name(VARIABLES) if self._state else None
        is_open = not self.main or self._ranking.only_helps(self._named[self.main])
        if self._variables and is_open and not log.recursive:  # A recursion has its tree to show.
            self.main = self._variables
        if self._variables:
            self.tables.insert(0 if self.main == self._variables else len(self.tables), self._variables)
        self._grids: dict[str, tuple[Grid, Passes | None, Ranking]] = {}
        self._tables: dict[tuple[str, bool, bool], RecordedTable] = {}
        progress(0.6)
        self.warnings = [] if self.is_early else [*outcome.warnings, *self._warnings(progress)]
        self.error = outcome.error and self._placed(outcome.error)
        self.notes = [*outcome.notes, *self._notes(outcome)]
        progress(1)

    def table(self, name: str, unrolled: bool = True, fractions: bool = False) -> RecordedTable:
        table = self._table(name, unrolled, fractions and bool(self._table(name).residues))
        _ = table.seek_cache, table.modulus, table.flaws_after(0)  # Now, rather than at the first seek.
        table.ends(len(table))
        return table

    def next_run_of(self, line: int, after: int) -> int | None:
        log = self._log
        each = [as_sequence(log.times(at)) for at, site in enumerate(log.sites) if site.line == line]
        later = (times[bisect_right(times, after)] for times in each if times and times[-1] > after)
        return min(later, default=None)

    def infinity(self, spelt: Collection[float], given: Collection[float]) -> Finding | None:
        main = self._table(self.main) if self.main else None
        return infinities.leak(self._tracer, self._ranking.answer_time, main, spelt, given)

    def warned(self, warning: Finding) -> AnalysedRun:
        run = copy(self)
        run.warnings = [*self.warnings, warning]
        return run

    def _free_name(self, name: str) -> str:
        names = (name, *(f"{name} ({count})" for count in range(2, len(self._named) + 2)))
        return next(each for each in names if each not in self._named)

    def _laid_out(self, name: str) -> tuple[Grid, Passes | None, Ranking]:
        if name != self._variables or not self._state:
            grid = Grid(self._families, self._tracer, self._named[name])
            return grid, passes_of(grid), self._ranking
        log = with_variables_as_cells(self._log, self._state.variables)
        families, tracer = Families(log), Tracer(log)
        ranking = Ranking(families, tracer)
        grid = Grid(families, tracer, families.all[families.of[-1]])
        return grid, Turns(grid, self._state), ranking

    def beside(self, without_memo: Recording) -> AnalysedRun:
        run = copy(self)
        run.without_memo = without_memo
        return run

    def _table(self, name: str, unrolled: bool = True, fractions: bool = False) -> RecordedTable:
        if name not in self._grids:
            self._grids[name] = self._laid_out(name)
        grid, passes, ranking = self._grids[name]
        key = (name, unrolled and passes is not None, fractions)
        if key not in self._tables:
            kind = FractionTable if fractions else RecordedTable
            self._tables[key] = kind(name, grid, passes, key[1], ranking, self._table_holding)
        return self._tables[key]

    def _table_holding(self, container: int) -> RecordedTable | None:
        number = self._families.family_of(container)
        family = self._families.all[number] if number >= 0 else None
        return next((self._table(name) for name, each in self._named.items() if each is family), None)

    @cached_property
    def calls(self) -> RecordedCalls | None:
        log = self._log
        if self.main and (calls := self._table(self.main).calls):
            return calls
        function = max(log.recursive, key=lambda function: len(log.times(function)), default=0)
        return RecordedCalls(self._families, self._tracer, function, None) if function else None

    @cached_property
    def values(self) -> HeldValues:
        if self.calls:
            return self.calls.values
        return (
            self._table(self.main).values if self.main else HeldValues(self._log.heap, np.zeros(0, np.int64))
        )

    def _warnings(self, progress: Progress) -> Sequence[Finding]:
        checked = list(self._named)[:MOST_CHECKED]
        written = [name for name in checked if len(self._named[name].writes)]
        found = []
        for count, name in enumerate(written):
            table, stepped = self._table(name), self._table(self.main or name)
            found += [faults.shared_rows(table, stepped), faults.read_too_early(table, stepped)]
            progress(0.6 + 0.4 * (count + 1) / len(written))
        answer, main = self._ranking.answer_time, self._table(self.tables[0]) if self.tables else None
        if answer != NEVER or main is None or not main.of_variables:  # A hash may be meant to overflow.
            found.append(faults.overflow(self._tracer, answer, main))
        if main is not None and self._log.heap.has_unset:
            unset = faults.never_written(list(map(self._table, checked)), answer, main)
            found.insert(0, unset)
        return [finding if self.main else finding._replace(write=None) for finding in found if finding]

    def _placed(self, error: Finding) -> Finding:
        miss = self._families.miss
        table = None if miss == NEVER else self._table_holding(self._log.container_at[miss])
        at = None if table is None else overshoots.out_of_range(table)
        if miss != NEVER and self._log.facts.get("declared") and self._log.container_at[miss]:
            line = self._log.sites[self._log.value_at[miss]].line
            error = error._replace(line=line, message=overshoots.miss_in_words(self._families))
        return error._replace(at=at, write=len(self._table(self.main)) if self.main else None)

    def _notes(self, outcome: Outcome) -> list[Words]:
        notes: list[Words] = []
        if self._log.facts.get("lost") or self.is_early:
            return notes
        failure = self._log.facts.get("failure")
        if failure == "threads":
            notes.append(msg("Two threads ran at once, so only the steps before that are shown."))
        elif failure:
            notes.append(
                msg(
                    "The recorder failed with {error}, so only the steps before that are shown.",
                    error=failure,
                )
            )
        elif not self.complete:
            notes.append(msg("The run was too long to record whole, so only its first steps are shown."))
        if self.main is None and outcome.error is None and not self._families.descents:
            notes.append(msg("This program fills no table cell by cell."))
        return notes
