"""One table of a run, as `model.Table` describes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from visualizer.base.formula import Formula, Leaf, TableCell
from visualizer.base.messages import Words
from visualizer.solver.trace import Array
from visualizer.tracing import model
from visualizer.tracing.log.events import NEVER, as_sequence
from visualizer.tracing.log.heap import HeldValues, tagged
from visualizer.tracing.log.origins import Origins, Use
from visualizer.tracing.log.scopes import Scopes
from visualizer.tracing.log.terms import Term
from visualizer.tracing.log.working import FormulaBuilder
from visualizer.tracing.model import Flaw, Foreign, Place, Write
from visualizer.tracing.schema import CONTAINER, GONE, TUPLE, Nature
from visualizer.tracing.tables import chains, overshoots, progress
from visualizer.tracing.tables.answers import answer_of, sources_of
from visualizer.tracing.tables.batches import Batches
from visualizer.tracing.tables.flaws import Flaws, is_unset, overflow_in_words, unset_in_words
from visualizer.tracing.tables.moves import Moves
from visualizer.tracing.tables.placed import PlacedTable
from visualizer.tracing.tables.readers import readers
from visualizer.tracing.tables.refusals import Refusals
from visualizer.tracing.tables.residues import FractionValues, Residues
from visualizer.tracing.tables.winners import Winners
from visualizer.tracing.tables.writes import Cause

LONGEST_VARIABLE = 24
MOST_SPELT = 5
MOST_FRESH = 50  # reads that are looked at


class RecordedTable(PlacedTable):
    """Adds why each write was made."""

    in_fractions = False

    @property
    def is_early(self) -> bool:
        return self._log.is_early

    @cached_property
    def residues(self) -> Residues | None:
        return Residues.among(self.grid.values.numbers)

    @property
    def modulus(self) -> int | None:
        return self.residues.prime if self.residues else None

    def as_fraction(self, text: str) -> str:
        return self.residues.text(text) if self.in_fractions and self.residues else text

    @cached_property
    def flaws(self) -> Flaws:
        return Flaws(self)

    def flaws_after(self, writes: int) -> Mapping[Flaw, Array]:
        return self.flaws.after(self.step_of(writes)[-1])

    @cached_property
    def _moves(self) -> Moves:
        return Moves(self)

    def move(self, number: int) -> model.Move | None:
        return self._moves.of(number)

    def ends(self, writes: int) -> Mapping[model.End, Place]:
        return self._moves.ends(writes)

    @cached_property
    def winners(self) -> Winners:
        return Winners(self)

    @cached_property
    def traceback(self) -> Sequence[Place] | None:
        return list(map(tuple, self.branches[0].tolist())) if self.branches else None

    @cached_property
    def branches(self) -> Sequence[Array]:
        return chains.branches(self.winners, self.batches)

    @cached_property
    def batches(self) -> Batches:
        return Batches(self.winners)

    def batch(self, numbers: range) -> model.Batch:
        return self.batches.of(numbers)

    @cached_property
    def answer_place(self) -> Place | None:
        answer = answer_of(self)
        return self.locate(answer.cell) if answer else None

    @cached_property
    def answer_sources(self) -> Sequence[Place]:
        return [] if self.answer_place else sources_of(self)

    def write(self, number: int) -> Write:
        grid, log, time = self.grid, self._log, self.grid.times[number - 1]
        origins, place = grid.tracer.origins(time), self.place_of(number)
        code, fills = int(grid.codes[number - 1]), bool(grid.changes.filling_sites[log.site_at[time]])
        if not grid.changes.has_origins[number - 1]:
            value = int(self.values.ids(code))
            return Write(
                place,
                value,
                log.at(time).line,
                (),
                (),
                (),
                removed=code == GONE,
                by_comparison=True,
                fills=fills,
            )
        reads, tests, chosen = self.winners.cells_used(number, origins)
        foreign = self._foreign(origins, number)
        variables = [(name, code) for name, code in log.variables(time) if not tagged(code, CONTAINER)]
        return Write(
            place,
            int(self.values.ids(code)),
            log.at(time).line,
            reads,
            tests,
            chosen,
            foreign,
            self._working(number, place, foreign),
            tuple(
                (name, text)
                for name, code in variables
                if len(text := log.heap.text(code)) <= LONGEST_VARIABLE
            ),
            tuple(
                filter(None, (overshoots.wrapped(self, wrap, number) for wrap in sorted(set(origins.wraps))))
            ),
            self._spellings(origins, number),
            contested=not self.winners.adds_up and any(map(grid.path, origins.contested)),
            fills=fills,
            fresh=self._fresh(number, origins),
            faults=self._faults(origins),
        )

    def _fresh(self, number: int, origins: Origins) -> tuple[Place, ...]:
        """Where one list is overwritten in place, a read finds either this pass's value or the last's."""
        passes = self._passes
        if passes is None or passes.cyclic or not passes.loop:
            return ()
        turn = passes.of_write(number)
        if not turn or passes.stores[turn] != passes.stores[turn - 1]:
            return ()
        own = (cell for cell in origins.read()[-MOST_FRESH:] if self.table_holding(cell.container) is self)
        places = (self.locate(cell, number) for cell in own if self.writer(cell) >= passes.starts[turn])
        return tuple(dict.fromkeys(one for one in places if one and one != self.place_of(number)))

    def _faults(self, origins: Origins) -> tuple[Words, ...]:
        said = [overflow_in_words(self._log, time) for time in sorted(origins.overflows)[:1]]
        cells = (*origins.read(), *origins.cells[Use.TESTED]) if self._log.heap.has_unset else ()
        for cell in (cell for cell in cells if is_unset(self._log, cell)):
            if (table := self.table_holding(cell.container)) is not None and table.locate(cell):
                return (*said, unset_in_words(table, cell))
        return tuple(said)

    def _spellings(self, origins: Origins, number: int) -> tuple[tuple[Place, str], ...]:
        if len(self.grid.family.roots) < 2:
            return ()
        cells = [
            *origins.cells[Use.TESTED][-MOST_SPELT:],
            *origins.read()[:MOST_SPELT],
            *origins.read()[-1:],
        ]
        named = (
            (self.locate(cell, number), self._as_reached(cell))
            for cell in cells + origins.cells[Use.CHOSEN][:MOST_SPELT]
        )
        return tuple((place, name) for place, name in named if place and name)

    def _foreign(self, origins: Origins, number: int) -> tuple[Foreign, ...]:
        found = []
        for cell in origins.read():
            other = self.table_holding(cell.container)
            if other is not None and other is not self and (place := other.locate(cell)):
                # Of the lists that have had one name, the table shows one at a time.
                shown = other._root_after(other.writes_when(self, number))
                if other.unrolled or cell.container < 0 or other.grid.families.root[cell.container] == shown:
                    found.append(Foreign(other.name, place))
        return tuple(dict.fromkeys(found))

    def _working(self, number: int, place: Place, foreign: Sequence[Foreign]) -> Formula:
        log, time = self._log, self.grid.times[number - 1]

        def name_of(term: Term) -> str | None:
            return self._name_now(term, number)

        def cell_of(term: Term) -> TableCell | None:
            other = term.cell and self.table_holding(term.cell.container)
            if other is None or not term.cell:
                return None
            at = other.locate(term.cell, number if other is self else None)
            return (
                TableCell(other.name, at) if at and (other is self or (other.name, at) in foreign) else None
            )

        site, code = log.at(time), int(self.grid.codes[number - 1])
        target = self._spelt(
            self.cell_of(number), site.name, site.own_indices or len(site.indices)
        ) or self.cell_name(place)
        if self.grid.causes[number - 1] == Cause.INSIDE:
            target, code = f"{target}[{log.heap.text(log.key_at[time])}]", log.value_at[time]
        elif site.field and tagged(code, TUPLE):
            target, code = f"{target}.{site.field}", log.heap.parts(code)[site.field_place]
        cell = TableCell(self.name, place)
        builder = FormulaBuilder(self.grid.tracer, time, name_of, cell_of)
        if self.nature and not (site.indices and self.nature != Nature.SET):
            if self.nature == Nature.SET:
                code = log.key_at[time]
            return builder.of_item(Leaf(log.heap.text(code), cell=cell, is_result=True))
        return builder.formula(
            Leaf(name=target, cell=cell), Leaf(log.heap.text(code), cell=cell, is_result=True)
        )

    def _name_now(self, term: Term, number: int) -> str | None:
        """Unless the cell has changed between its reading and the write."""
        assert term.cell
        cell, time = term.cell, self.grid.times[number - 1]
        other = self.table_holding(cell.container)
        if other is None:
            return None
        if other.of_variables:  # As in `a, b = b, a + b`, it is the pass that says which `a` is meant.
            return other._as_reached(cell)
        if (joined := self.grid.tracer.joined_to(time)) != NEVER:
            time = joined
        if (
            other.writer(cell) != other.writer(cell._replace(time=time - 1))
            and self._log.at(cell.time).statement != self._log.at(time).statement
        ):
            return None
        if (
            other.nature == Nature.QUEUE
            and term.site.text
            and term.site.statement == self._log.at(time).statement
        ):
            return term.site.text  # An item's place is not its index.
        return other._as_reached(cell)

    def time_of(self, number: int) -> int:
        return self.grid.times[number - 1] if number else NEVER

    @cached_property
    def _scopes(self) -> Scopes:
        return Scopes(self._log)

    def scope(self, number: int) -> tuple[tuple[str, str], ...]:
        cells = {self._log.sites[self._log.binders[each][0]].name for each in self._log.variable_cells}
        return tuple(one for one in self._scopes.at(self.time_of(number)) if one[0] not in cells)

    @cached_property
    def _refusals(self) -> Refusals:
        return Refusals(self.grid, self._unrolling, self._scopes)

    def prepare_refusals(self) -> None:
        self._refusals.prepare()

    def refusals(self, place: Place, writes: int | None) -> Sequence[model.Refusal]:
        return self._refusals.of(place, len(self._log) if writes is None else self.time_of(writes))

    def unreached(self, place: Place) -> Sequence[model.Unreached]:
        return self._refusals.unreached(place)

    def next_write_on(self, line: int, after: int) -> int | None:
        return progress.next_write_on(self.grid, line, after)

    @cached_property
    def changing_writes(self) -> Sequence[int]:
        return as_sequence(progress.changing_writes(self.grid))

    @cached_property
    def pass_starts(self) -> Sequence[int]:
        return as_sequence(progress.pass_starts(self.grid, self._passes))

    @property
    def idle_turns(self) -> Sequence[int]:
        return self._passes.idle_turns() if self._passes else ()

    def readers(self, place: Place) -> Sequence[Place]:
        return readers(self, place, self._real(place))


class FractionTable(RecordedTable):
    """The same table, with its residues read as fractions."""

    in_fractions = True

    @cached_property
    def values(self) -> HeldValues:
        assert self.residues
        return FractionValues(self.grid.values, self.residues)

    def _working(self, number: int, place: Place, foreign: Sequence[Foreign]) -> Formula:
        assert self.residues
        return self.residues.working(super()._working(number, place, foreign))
