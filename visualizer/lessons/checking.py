"""Compares a printed table with the right one, and explains the first cell that differs."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from visualizer.formats.printout import Printout
from visualizer.lessons.catalogue import table_text
from visualizer.lessons.coaching import diagnose
from visualizer.lessons.conventions import PADDINGS, PAIRS, SINGLES, Convention, stand_ins_for
from visualizer.lessons.mistakes import READ_A_WALL, Claim, Mistake, agrees
from visualizer.messages import InputError, Message, Words, counted, msg
from visualizer.solver.board import Board
from visualizer.solver.counting import MOST_EXACT_CELLS
from visualizer.solver.orders import ORDERS, RECURSIVE, SweepTrace
from visualizer.solver.problem import INFINITE, MODULUS, GridProblem, TableMethod
from visualizer.solver.progress import Progress, unwatched
from visualizer.solver.recursion import RecursionTrace
from visualizer.solver.table import Table
from visualizer.solver.trace import Array, Cell

_NOTHING = 2 * INFINITE  # equals no value of any table
_WITNESSES = 60  # cells that are asked which of two mistakes is likelier


def table_methods(problem: GridProblem) -> list[TableMethod]:
    return [method for method in problem.methods.values() if isinstance(method, TableMethod)]


@dataclass(frozen=True, eq=False)
class Check:
    printout: Printout
    convention: Convention
    table: Table
    order: str
    differs: Array
    blank: Array  # the cells in which the printout holds its stand-in
    is_memo: bool

    @cached_property
    def cells(self) -> Array:
        """Those that differ, in the order of evaluation. So all that the first one reads is right."""
        cells: Array = self._order[self.differs[tuple(self._order.T)]]
        return cells

    @property
    def codes(self) -> Array:
        return self.printout.codes[self.convention.padding.inside(self.table.board.shape)]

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

    def mistakes(self, cell: Cell) -> list[Mistake]:
        """The likeliest first. One that would have spoilt cells that match is unlikely."""
        if self.table.board.is_wall(cell):
            return [READ_A_WALL]
        found = diagnose(self.table, cell, self._claim(cell))
        found = found or (diagnose(self.table, cell, None) if self.blank[cell] else [])
        return sorted(found, key=self._evidence_against) if len(found) > 1 else found

    def _claim(self, cell: Cell) -> Claim:
        return self.convention.claim(self.printout.cells[self.codes[cell]])

    def _evidence_against(self, mistake: Mistake) -> int:
        table, against = self.table, 0
        for row, column in self._order[:_WITNESSES].tolist():
            cell = row, column
            if not (self.differs[cell] or self.inherits(cell) or table.entry(cell) is None):
                outcomes = list(mistake.outcomes(table, table.working(cell)))
                against += bool(outcomes) and not any(
                    agrees(table, self._claim(cell), one) for one in outcomes
                )
        return against

    @cached_property
    def _order(self) -> Array:
        return SweepTrace(self.table, self.order).fill_order()

    def summary(self) -> Words:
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
            return msg("Every cell matches, but this method is wrong."), table_text(self.table).flaw or ""
        memo = msg("It is a memo, so the cells that a recursion never stores may be empty.")
        return msg("Every cell matches."), memo if self.is_memo else ""


class Checker:
    """Judges one printout against one grid, under any convention. All of it is slow."""

    def __init__(self, board: Board, printout: Printout, method: str, order: str | None) -> None:
        """`method` settles a tie between directions."""
        if board.cells.size > MOST_EXACT_CELLS:
            raise InputError(msg("Checking a table has a limit of {cells:,} cells.", cells=MOST_EXACT_CELLS))
        self.board, self.printout = board, printout
        self._order = ORDERS[0] if order in (None, RECURSIVE) else str(order)
        methods = sorted(table_methods(board.problem), key=lambda one: (one.wrong, one.name != method))
        self._tables = {one.name: Table.fill(board, one) for one in methods}
        self._unstored: dict[str, Array] = {}
        self._numbers: dict[tuple[int, bool], Array] = {}
        self._blanks: dict[object, Array] = {}
        self.stand_ins = stand_ins_for(printout)
        self.fields: dict[tuple[int, ...], Message] = {}  # empty where a cell holds one number
        if methods[0].recurrence.shown == 2:
            self.fields.update(PAIRS if printout.has_pairs else SINGLES)
        elif printout.has_pairs:
            raise InputError(msg("Your table holds pairs, but this problem has one number in each cell."))

    def likeliest(self, progress: Progress = unwatched) -> Check:
        """Under the convention that matches most cells. A wrong method must match them all."""
        shape, printed = self.board.shape, self.printout.codes.shape
        paddings = [padding for padding in PADDINGS if padding.around(shape) == printed]
        if not paddings:
            raise InputError(self._misfit())
        options = list(product(self._tables, paddings, self.stand_ins, self.fields or [(0,)]))
        merits = []
        for index, option in enumerate(options):
            progress(index / len(options))
            merits.append(self._merit(self.check(Convention(*option))))
        return self.check(Convention(*options[merits.index(max(merits))]))

    def check(self, convention: Convention) -> Check:
        table, shape = self._tables[convention.method], self.board.shape
        if convention.padding.around(shape) != self.printout.codes.shape:
            raise InputError(self._misfit(convention))
        codes = self.printout.codes[convention.padding.inside(shape)]
        blank, same = self._blank(convention)[codes], np.ones(shape, bool)
        counting = table.method.recurrence.count_field
        for place, field in enumerate(convention.fields):
            same &= self._number(place, field == counting)[codes] == table.fields[field]
        no_paths = self._number(0, False)[codes] == 0 if convention.fields == (counting,) else False
        matches = np.where(table.has_path(), same, blank | no_paths)
        is_memo = not matches[table.base] and _looks_like_a_memo(table, convention, blank, same)
        if is_memo:
            matches |= blank & self._never_stored(table)
        return Check(self.printout, convention, table, self._order, ~matches, blank, is_memo)

    def _merit(self, check: Check) -> tuple[int, ...]:
        """Where most cells differ anyway, the matches are luck. A sound or explained start then says more."""
        if check.table.method.wrong and check.differs.any():
            return (-1,)
        matches = int((~check.differs).sum())
        in_the_padding = int(self._blank(check.convention)[self.printout.codes].sum() - check.blank.sum())
        if 2 * matches > check.differs.size:
            return matches, in_the_padding
        sound_base = not (check.differs[check.table.base] or check.is_memo)
        return 0, sound_base + bool(check.mistakes(check.cell(0))), matches + in_the_padding

    def _blank(self, convention: Convention) -> Array:
        key = convention.stand_in, convention.fields
        if key not in self._blanks:
            self._blanks[key] = np.array([convention.is_blank(cell) for cell in self.printout.cells])
        return self._blanks[key]

    def _number(self, place: int, is_count: bool) -> Array:
        def comparable(value: int | None) -> int:
            if value is not None and is_count and value >= 0:
                return value % MODULUS
            return _NOTHING if value is None or abs(value) >= INFINITE else value

        if (place, is_count) not in self._numbers:
            values = (cell[place] if place < len(cell) else None for cell in self.printout.cells)
            self._numbers[place, is_count] = np.array([comparable(value) for value in values])
        return self._numbers[place, is_count]

    def _never_stored(self, table: Table) -> Array:
        if table.method.name not in self._unstored:
            trace = RecursionTrace(table)
            self._unstored[table.method.name] = mask = ~trace.values_at(len(trace)).filled
            mask[table.base] = True
        return self._unstored[table.method.name]

    def _misfit(self, convention: Convention | None = None) -> Message:
        printed = "{} × {}".format(*self.printout.codes.shape)
        if convention:
            wanted = "{} × {}".format(*convention.padding.around(self.board.shape))
            return msg(
                "Your table is {size}, but with this padding it would be {wanted}.",
                size=printed,
                wanted=wanted,
            )
        return msg(
            "Your table is {size}, which does not fit a grid of {wanted}, even with padding. "
            "Is this the grid that your program solved?",
            size=printed,
            wanted="{} × {}".format(*self.board.shape),
        )


def _looks_like_a_memo(table: Table, convention: Convention, blank: Array, same: Array) -> bool:
    """A recursion returns its base case without storing it, and the cells that read it are none the worse."""
    sound = [same[reader] and not blank[reader] for reader in table.readers(table.base)]
    doubtful = convention.stand_in.covers(0) or any(convention.padding)
    return bool(blank[table.base]) and any(sound) and (all(sound) or not doubtful)
