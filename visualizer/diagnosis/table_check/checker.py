"""Compares a printed table with the right one, and explains the first cell that differs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from visualizer.base.messages import InputError, Message, Words, counted, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.diagnosis.mistakes import Claim, Mistake
from visualizer.diagnosis.problems.catalogue import profile_of
from visualizer.diagnosis.problems.common import READ_A_WALL
from visualizer.diagnosis.problems.meanings import AS_IT_IS, Meaning
from visualizer.diagnosis.table_check.conventions import (
    LAYOUTS,
    PAIRS,
    SINGLES,
    UPRIGHT,
    Convention,
    StandIn,
    placings,
    stand_ins_for,
)
from visualizer.diagnosis.table_check.evidence import Evidence
from visualizer.diagnosis.table_check.optional_cells import OptionalCells
from visualizer.diagnosis.table_check.table_finder import comparable, find_table
from visualizer.formats.grid.printout import PrintedOutput, Printout
from visualizer.solver.grid.counting import MOST_EXACT_CELLS
from visualizer.solver.grid.orders import ORDERS, RECURSIVE, SweepTrace
from visualizer.solver.grid.problem import Board, GridProblem, TableMethod
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Array, Cell

_SHORTLIST = 6  # unusual conventions that get a close look


def table_methods(problem: GridProblem) -> list[TableMethod]:
    return [method for method in problem.methods.values() if isinstance(method, TableMethod)]


@dataclass(frozen=True, eq=False)
class Check:
    printout: Printout
    convention: Convention
    table: GridTable
    order: str
    differs: Array
    blank: Array  # the cells in which the printout holds its stand-in
    is_memo: bool
    wanted: Array  # the table's first field, as this convention keeps it
    note: Words  # which part of the text was read

    @cached_property
    def cells(self) -> Array:
        """Those that differ, in the order of evaluation. So all that the first one reads is right."""
        cells: Array = self._order[self.differs[tuple(self._order.T)]]
        return cells

    @property
    def codes(self) -> Array:
        return self.convention.on_the_grid(self.printout.codes, self.table.board.shape)

    def cell(self, index: int) -> Cell:
        return self.cells.item(index, 0), self.cells.item(index, 1)

    def beside(self, cell: Cell | None, onward: int) -> Cell:
        """The difference before or after another, going round; from any other cell, the first."""
        places = np.flatnonzero((self.cells == (cell or (-1, -1))).all(axis=1))
        return self.cell((int(places[0]) + onward) % len(self.cells) if len(places) else 0)

    def inherits(self, cell: Cell) -> bool:
        """Whether it reads a cell that differs."""
        return any(
            other.on_grid and self.differs[other.cell] for other in self.table.working(cell).neighbours
        )

    @property
    def is_right(self) -> bool:
        return not (self.differs.any() or self.table.method.wrong)

    def mistakes(self, cell: Cell) -> list[Mistake]:
        """The mistakes that give a cell, the one that explains most other cells first."""
        if not self.differs[cell]:
            return []
        if self.table.board.is_wall(cell):
            return [READ_A_WALL]
        return [one for one in self.evidence.ranked(cell) if one not in self.convention.meaning.misnames]

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.table, self._order, self.differs, self.blank, self._claim)

    def _claim(self, cell: Cell) -> Claim:
        claim = self.convention.claim(self.printout.cells[self.codes[cell]])
        if claim is None or 0 not in claim:
            return claim
        return {**claim, 0: self.convention.meaning.restored(claim[0], self.table.board.cells.item(cell))}

    @cached_property
    def _order(self) -> Array:
        return SweepTrace(self.table, self.order).fill_order()

    def summary(self) -> Words:
        layout = self.convention.layout
        turned = "" if layout == UPRIGHT else msg("Layout: {layout}.", layout=LAYOUTS[layout])
        return self._verdict(), self.note, turned, self.convention.meaning.note

    def _verdict(self) -> Words:
        total, wrong = self.differs.size, len(self.cells)
        if wrong:
            differ = counted(
                "{count:,} of {total:,} cells differs.",
                "{count:,} of {total:,} cells differ.",
                wrong,
                total=total,
            )
            in_vain = msg("Even a match would not help: this method is wrong.")
            return differ, in_vain if self.table.method.wrong else ""
        if self.table.method.wrong:
            known = profile_of(self.table.board.problem).wrong_methods.get(self.table.method.name)
            return msg("Every cell matches, but this method is wrong."), known.flaw if known else ""
        memo = msg("It is a memo, so the cells that a recursion never stores may be empty.")
        return msg("Every cell matches."), memo if self.is_memo else ""


class Checker:
    """Judges one printout against one grid, under any convention. All of it is slow."""

    def __init__(self, board: Board, output: PrintedOutput, method: str, order: str | None) -> None:
        """`method` settles a tie between directions."""
        if board.cells.size > MOST_EXACT_CELLS:
            raise InputError(msg("Checking a table has a limit of {cells:,} cells.", cells=MOST_EXACT_CELLS))
        self.board = board
        self._order = ORDERS[0] if order in (None, RECURSIVE) else str(order)
        methods = sorted(table_methods(board.problem), key=lambda one: (one.wrong, one.name != method))
        self._tables = {one.name: GridTable.fill(board, one) for one in methods}
        self.printout, self._note = find_table(output, list(self._tables.values()))
        printout = self.printout
        self._optional = {name: OptionalCells(table, printout) for name, table in self._tables.items()}
        self._wanted: dict[tuple[str, Meaning], Array] = {}
        self._numbers: dict[tuple[int, bool, int], Array] = {}
        self._blanks: dict[object, Array] = {}
        self.stand_ins = stand_ins_for(printout)
        self.fields: dict[tuple[int, ...], Message] = {}  # empty where a cell holds one number
        if methods[0].recurrence.shown == 2:
            self.fields.update(PAIRS if printout.has_pairs else SINGLES)

    def likeliest(self, progress: Progress = unwatched) -> Check:
        """The check under the convention that the learner most likely meant.

        The usual conventions (upright, with our own numbers) are tried first, and then the few unusual ones
        that miss fewest cells. The first that makes the table right wins. If none does, a usual one in which
        a single mistake gives every cell beats one with more matches, and an unusual one must account for
        clearly more. So a dungeon of 1 − need is found right, and one with no clamp is read as needs with
        that mistake, though few of its cells match. It fails on a tiny or even grid, which many conventions
        fit, and on a table that is both unusual and wrong from its first cell, which is read as a usual one.
        """
        meanings = (AS_IT_IS, *profile_of(self.board.problem).meanings)
        options = self.conventions(self.stand_ins[0], list(self.fields) or [(0,)], meanings)
        usual = [one for one in options if one.layout == UPRIGHT and one.meaning is AS_IT_IS]
        plain = [self._best_of(one) for one in _watched(usual, progress, 0)]
        plain.sort(key=self._merit, reverse=True)
        best = plain[0] if plain else None
        if best and best.is_right:
            return best
        others = [one for one in options if one not in usual and not self._tables[one.method].method.wrong]
        misses = {one: int(self.check(one).differs.sum()) for one in _watched(others, progress, 1)}
        shortlist = sorted(others, key=misses.__getitem__)[:_SHORTLIST]
        rivals = [self._best_of(one) for one in _watched(shortlist, progress, 2)]
        if right := next((rival for rival in rivals if rival.is_right), None):
            return right
        if best and best.differs.any():  # One mistake that gives every cell outweighs any number of matches.
            sound = (one for one in plain if not (one.table.method.wrong or one.evidence.unexplained()))
            best = next(sound, best)
        best = best or rivals[0]
        for rival in rivals:
            if _accounts_for_more(rival, best):
                best = rival
        return best

    def conventions(
        self, stand_in: StandIn, fields: Sequence[tuple[int, ...]], meanings: Sequence[Meaning] = (AS_IT_IS,)
    ) -> list[Convention]:
        """Every method, in every orientation and padding that the printout's size allows."""
        placed = placings(self.printout.codes.shape, self.board.shape)
        return [
            Convention(method, padding, stand_in, printed, layout, meaning)
            for meaning, method, (layout, padding), printed in product(meanings, self._tables, placed, fields)
        ]

    def with_each_stand_in(self, convention: Convention) -> list[Check]:
        return [self.check(replace(convention, stand_in=stand_in)) for stand_in in self.stand_ins]

    def _best_of(self, convention: Convention) -> Check:
        """The check with the stand-in that suits it best."""
        return max(self.with_each_stand_in(convention), key=self._merit)

    def check(self, convention: Convention) -> Check:
        """Compares cell by cell. Raises InputError if the convention does not fit the printout's size."""
        table, shape = self._tables[convention.method], self.board.shape
        size = convention.layout.turned(convention.padding.around(shape))
        if size != self.printout.codes.shape:
            raise InputError(
                msg(
                    "Your table is {size}, but with this padding it would be {wanted}.",
                    size="{} × {}".format(*self.printout.codes.shape),
                    wanted="{} × {}".format(*size),
                )
            )
        key = convention.method, convention.meaning
        if key not in self._wanted:
            self._wanted[key] = convention.meaning.kept(table)
        wanted, codes = self._wanted[key], convention.on_the_grid(self.printout.codes, shape)
        blank, same = self._blank(convention)[codes], np.ones(shape, bool)
        counting, sign = table.method.recurrence.count_field, convention.meaning.sign
        for place, field in enumerate(convention.fields):
            if field == counting:  # Its sign comes off before its residue is taken.
                same &= self._number(place, True, sign)[codes] == table.fields[field]
            else:
                same &= self._number(place, False)[codes] == wanted
        no_paths = self._number(0, False)[codes] == 0 if convention.fields == (counting,) else False
        matches = np.where(table.has_path(), same, blank | no_paths)
        matches, is_memo = self._optional[convention.method].allow(convention, matches, blank, same)
        return Check(
            self.printout, convention, table, self._order, ~matches, blank, is_memo, wanted, self._note
        )

    def _merit(self, check: Check) -> tuple[int, ...]:
        """A key to rank by. Where most cells differ, matches are luck, and a sound start says more."""
        if check.table.method.wrong and check.differs.any():
            return (-1,)
        matches = int((~check.differs).sum())
        in_the_padding = int(self._blank(check.convention)[self.printout.codes].sum() - check.blank.sum())
        if 2 * matches > check.differs.size:
            return matches, in_the_padding
        sound_base = not (check.differs[check.table.base] or check.is_memo)
        first = check.cell(0)
        explained = self.board.is_wall(first) or bool(check.evidence.fitting(first))
        return 0, sound_base + explained, matches + in_the_padding

    def _blank(self, convention: Convention) -> Array:
        key = convention.stand_in, convention.fields
        if key not in self._blanks:
            self._blanks[key] = np.array([convention.is_blank(cell) for cell in self.printout.cells])
        return self._blanks[key]

    def _number(self, place: int, is_count: bool, sign: int = 1) -> Array:
        key = place, is_count, sign
        if key not in self._numbers:
            self._numbers[key] = comparable(self.printout, *key)
        return self._numbers[key]


def _watched(conventions: list[Convention], progress: Progress, third: int) -> Iterator[Convention]:
    for index, convention in enumerate(conventions):
        progress((third + index / len(conventions)) / 3)
        yield convention


def _accounts_for_more(rival: Check, best: Check) -> bool:
    """Whether an unusual convention has strong support. Among many, one may match a few cells by luck."""
    if not best.differs.any() or not (doubt := best.evidence.unexplained()):
        return False
    if 2 * rival.differs.sum() < rival.differs.size:
        return rival.differs.sum() < best.differs.sum() and rival.evidence.unexplained() <= doubt
    return doubt > 2 * rival.evidence.unexplained() + 1
