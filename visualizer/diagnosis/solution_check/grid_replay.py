"""A program's table on the failing grid, write by write, in the grid's own coordinates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.numbers import cell_name, elided
from visualizer.diagnosis.solution_check.matching import Storage, checker_of, own_indices, planes_of
from visualizer.diagnosis.solution_check.planes import Plane, joined
from visualizer.diagnosis.solution_check.replay import NO_VALUE, CellWrite, Replay, shown
from visualizer.diagnosis.table_check.checker import Check
from visualizer.solver.grid.problem import Board
from visualizer.solver.trace import Array, Cell
from visualizer.tracing.model import Place, Recording, Table, Write


class GridReplay(Replay):
    def __init__(self, check: Check, planes: Sequence[Plane], indices: dict[Cell, Cell], got: str) -> None:
        """`indices` are the program's own, for each cell of the grid."""
        self.check, self._planes, self._indices = check, planes, indices
        self.table = check.table
        if self.table.board.problem.answer is None:  # The judge wants whole counts.
            self.table = self.table.with_exact_counts()
        self._final = self.texts([len(plane.table) for plane in planes])
        self.moments = self._writes()
        self.written = {moment.cell: moment for moment in self.moments}  # each cell's last
        self.wrong = self._wrong_cells(got)
        self._place_the_unwritten()

    @classmethod
    def of(cls, recording: Recording, board: Board, storage: Storage, got: str) -> GridReplay | None:
        planes = planes_of(recording, storage.sources)
        rows, columns = storage.indices(board.shape)
        if storage.rolls and any((rows[0], columns[-1]) not in one.places for one in planes):
            if not (storage.starts_filled and len(rows) == 2 and len(planes[0].table.shape) == 1):
                return None  # Its passes cannot be told apart.
            planes = [replace(one, has_first_row=True) for one in planes]
        if not planes:
            return None
        try:
            checker = checker_of(board, planes, rows, columns)
            checks = [checker.check(storage.convention), *checker.with_each_stand_in(storage.convention)]
        except (InputError, IndexError):
            return None
        indices = own_indices(storage.convention, board.shape, rows, columns)
        # The stand-in is for cells with no path, and must not excuse a wrong value elsewhere.
        check = min(checks, key=lambda one: int((one.differs & ~one.table.has_path()).sum()))
        replay = cls(check, planes, indices, got)
        if replay.first_wrong:
            return replay if replay._accounts_for(replay.first_wrong) else None
        return replay if storage.is_certain else None

    def texts(self, writes: Sequence[int]) -> dict[Cell, str]:
        parts = [plane.texts(count) for plane, count in zip(self._planes, writes, strict=True)]
        return {cell: joined(parts, own) for cell, own in self._indices.items()}

    def held(self, step: int) -> dict[Place, str]:
        writes = self.moments[step - 1].writes if step else [0] * len(self._planes)
        return {cell: shown(text) for cell, text in self.texts(writes).items()}

    def sources(self, cell: Place) -> list[Cell]:
        return [one.cell for one in self.table.working(_on_the_grid(cell)).neighbours if one.on_grid]

    def name(self, cell: Place) -> Words:
        return cell_name(_on_the_grid(cell))

    def keys(self, cell: Place) -> list[object]:
        return [*map(int, cell)]

    def expected(self, cell: Place) -> str:
        cell = _on_the_grid(cell)
        entry, convention = self.table.entry(cell), self.check.convention
        if entry is None:
            return "0" if convention.fields == (self.table.method.recurrence.count_field,) else NO_VALUE
        first = convention.meaning.sign * entry[0] if self.table.exact else self.check.wanted.item(cell)
        return ",".join(elided((first, *entry[1:])[field]) for field in convention.fields)

    def write(self, step: int) -> Write | None:
        moment = self.moments[step - 1]
        if moment.plane is None:
            return None
        return self._planes[moment.plane].table.write(moment.writes[moment.plane])

    def own_cell(self, cell: Place) -> tuple[Table, Place] | None:
        plane, own = self._planes[0], self._indices.get(_on_the_grid(cell))
        return (plane.table, plane.places[own]) if own is not None and own in plane.places else None

    def reads(self, step: int) -> list[Cell]:
        write, plane = self.write(step), self._planes[self.moments[step - 1].plane or 0]
        read = write.reads if write else ()
        return [cell for cell, own in self._indices.items() if plane.places.get(own) in read]

    def step_of(self, cell: Place) -> int:
        """The last write to a cell. Of a score and a count, the one that left the wrong half as it is."""
        cell = _on_the_grid(cell)
        steps = [step for step, one in enumerate(self.moments, 1) if one.cell == cell]
        if len(self.check.convention.fields) < 2 or not self.wrong[cell]:
            return self.settled[cell]
        halves = self._wrong_halves(cell)
        if len(self._planes) == 2 and self.table.entry(cell):
            last = {self.moments[step - 1].plane: step for step in steps}
            return min(filter(None, map(last.get, halves)), default=self.settled[cell])

        def is_final(step: int) -> bool:
            held, final = self._held(cell, step).split(","), self._final[cell].split(",")
            return all(held[half : half + 1] == final[half : half + 1] for half in halves)

        return min(takewhile(is_final, reversed(steps)), default=self.settled[cell])

    def fault(self, cell: Place, step: int | None = None) -> Words:
        """What a cell holds and should hold; of a pair that is unfinished at `step`, only the wrong half."""
        cell = _on_the_grid(cell)
        final = shown(self._final[cell])
        facts = {"cell": cell_name(cell), "yours": _in_a_sentence(final)}
        if self.table.entry(cell) is None:
            return msg("{cell} holds {yours}, but no path passes there", **facts)
        if step and "," in final and self._held(cell, step) != self._final[cell]:
            half = self._wrong_halves(cell)[0]
            facts |= {"yours": final.split(",")[half], "right": self.expected(cell).split(",")[half]}
            if self.check.convention.fields[half] == self.table.method.recurrence.count_field:
                return msg("{cell} has a count of {yours}, but should have {right}", **facts)
            return msg("{cell} has a score of {yours}, but should have {right}", **facts)
        right = _in_a_sentence(self.expected(cell))
        return msg("{cell} holds {yours}, but should hold {right}", right=right, **facts)

    def _accounts_for(self, cell: Place) -> bool:
        """Whether the write that is blamed for a cell gave it the value on show."""
        step = self.step_of(cell)
        moment, write = self.moments[step - 1], self.write(step)
        if write is None or moment.plane is None:
            return True
        plane = self._planes[moment.plane]
        held = plane.table.state(moment.writes[moment.plane], write.place).values
        return plane.table.values.text(int(held)) == plane.table.values.text(write.value)

    def _held(self, cell: Cell, step: int) -> str:
        return self.texts(self.moments[step - 1].writes)[cell]

    def _wrong_halves(self, cell: Cell) -> list[int]:
        halves = zip(shown(self._final[cell]).split(","), self.expected(cell).split(","), strict=False)
        differing = [half for half, (held, right) in enumerate(halves) if held != right]
        return differing if differing and self.table.entry(cell) else [0, 1]

    def _writes(self) -> list[CellWrite]:
        first = self._planes[0].table
        found = []
        for at, plane in enumerate(self._planes):
            for cell, own in self._indices.items():
                for number in plane.history(own):
                    when = (
                        (number, 0)
                        if plane.table is first
                        else (first.writes_when(plane.table, number), number)
                    )
                    found.append((when, cell, at, number))
        moments, counts = [], [0] * len(self._planes)
        for _, cell, at, number in sorted(found):
            counts = [
                number if plane.table is self._planes[at].table else count
                for plane, count in zip(self._planes, counts, strict=True)
            ]
            moments.append(CellWrite(cell, at, tuple(counts)))
        return moments

    def _wrong_cells(self, got: str) -> Array:
        check, table = self.check, self.table
        wrong: Array = check.differs.copy()
        if table.exact:  # Compare a Printout lets a residue stand for a count.
            for cell, text in self._final.items():
                if text.isdecimal() and (entry := table.entry(cell)):
                    wrong[cell] |= int(text) != entry[0]
        # A mark for no path is harmless, unless it is handed in as the answer.
        is_handed_in = self._final[table.answer_cell] == got.strip("[]") and not table.entry(
            table.answer_cell
        )
        for cell in self._indices:
            if table.entry(cell) is None and is_handed_in:
                if cell == table.answer_cell:
                    wrong[cell] = not check.blank[cell]
                elif cell not in self.written:
                    wrong[cell] = False
            elif wrong[cell] and self._is_harmless(cell):
                wrong[cell] = False
        return wrong

    def _is_harmless(self, cell: Cell) -> bool:
        """Whether a right program might hold this too."""
        check, calls, last = self.check, self._planes[0].table.calls, self.written.get(cell)
        if self.table.entry(cell) is not None:  # A recursion need not store every cell.
            if calls is None:
                return False
            return last is None or (last.writes[0] <= calls.writes_by(1) and bool(check.blank[cell]))
        claim = check.convention.claim(check.printout.cells[check.codes[cell]]) or {}
        count = claim.get(self.table.method.recurrence.count_field or 0, 0)
        return last is None or count * check.convention.meaning.sign <= 0

    def _place_the_unwritten(self) -> None:
        """Gives each wrong cell that is never written a step, just before the first that builds on it."""
        end = tuple(len(plane.table) for plane in self._planes)
        cells = [cell for cell in self._indices if self.wrong[cell] and cell not in self.written]
        base = self.table.base
        for cell in sorted(cells, key=lambda one: abs(one[0] - base[0]) + abs(one[1] - base[1])):
            readers = [self.written[one] for one in self.table.readers(cell) if one in self.written]
            at = min(map(self.moments.index, readers), default=len(self.moments))
            writes = end if not readers else self.moments[at - 1].writes if at else (0,) * len(end)
            self.moments.insert(at, CellWrite(cell, None, writes))


def _on_the_grid(place: Place) -> Cell:
    return place[0], place[1]


def _in_a_sentence(entry: str) -> str:
    """A bare score and count, such as 12,345, would be read as one number."""
    return f"[{entry}]" if "," in entry else entry or NO_VALUE
