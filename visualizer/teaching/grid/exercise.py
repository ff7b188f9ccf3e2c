"""A grid's table as an exercise, with its own hints and diagnoses."""

from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import cell_name
from visualizer.diagnosis.mistakes import Claim, Mistake, agrees, diagnosis
from visualizer.diagnosis.problems.catalogue import mistakes_giving
from visualizer.solver.grid.orders import RECURSIVE, SweepTrace
from visualizer.solver.grid.problem import Move
from visualizer.solver.grid.recursion import RecursionTrace
from visualizer.solver.grid.table import Working
from visualizer.solver.trace import Cell, Kind
from visualizer.teaching.grid.catalogue import coaching_of, table_text
from visualizer.teaching.grid.steps import entry_name, entry_text, explain_cell
from visualizer.teaching.phrases import SIDES
from visualizer.teaching.practice.exercise import Exercise, Question, Reply, Tone

_ORDER_HINTS = {
    "rows": msg("Finish a row before starting the next. Each row begins on the side of the base case."),
    "columns": msg("Finish a column before starting the next. Each begins on the side of the base case."),
    "diagonals": msg("Take the empty cells that are the fewest rows plus columns away from the base case."),
    "recursive": msg(
        "These calls are open and waiting. The next value goes to a neighbour that the innermost one reads."
    ),
}


class GridExercise(Exercise[Cell]):
    """Goes on from a step of a trace. Walls are skipped. Making one is slow on a large grid."""

    def __init__(self, trace: SweepTrace | RecursionTrace, step: int = 0) -> None:
        self.trace, self.table = trace, trace.table
        self.order = trace.order if isinstance(trace, SweepTrace) else RECURSIVE
        self.filled = trace.values_at(step).filled.copy()
        cells, board = trace.fill_order(), self.table.board
        self._coaching = coaching_of(board.problem)
        self._queue = cells[~(self.filled | board.walls_in(board.cells))[tuple(cells.T)]].astype("int16")
        self._done = 0  # how many cells at the head of the queue are filled
        self.cell, self.left = self.table.answer_cell, len(self._queue)
        if self.left:
            self.advance()

    @property
    def _working(self) -> Working:
        return self.table.working(self.cell)

    def reads(self) -> list[Cell]:
        return _reads(self._working)

    def winners(self) -> list[Cell]:
        working = self._working
        has_choice = self._coaching.choosing and len(working.usable) > 1
        return [neighbour.cell for neighbour, _ in working.chosen if has_choice]

    def value(self) -> Message | str:
        return entry_text(self.table, self.table.entry(self.cell))

    def accepts(self, claim: Claim) -> bool:
        return agrees(self.table, claim, self.table.entry(self.cell))

    def fill(self) -> None:
        self.filled[self.cell] = True
        self.left -= 1

    def advance(self) -> None:
        while self.filled[cell := (self._queue.item(self._done, 0), self._queue.item(self._done, 1))]:
            self._done += 1
        self.cell, self.step = cell, (self.trace.step_of((0, *cell)) or 1) - 1

    def name(self, cell: Cell) -> str:
        return cell_name(cell)

    def title(self) -> str:
        return entry_name(*self.cell)

    def side(self, read: Cell) -> Message:
        return SIDES[Move.between(self.cell, read)]

    def hint(self, question: Question) -> Words:
        table, working = self.table, self._working
        if question is Question.NEXT and working.kind is Kind.BASE:
            return msg("The base case comes first: the one cell whose value needs no other.")
        if question is Question.NEXT:
            last = self.cell == table.answer_cell
            return msg("Only the cell that holds the answer is left.") if last else _ORDER_HINTS[self.order]
        if question is Question.READS:
            if table.method.forward:
                return msg("It reads each cell from which one move leads here.")
            return msg("It reads each cell that one move leads to from here.")
        if question is Question.CHOICE:
            return self._coaching.choosing or ""
        if working.kind is Kind.BASE:
            return msg("This is the base case. Think of a path that begins and ends in this cell.")
        return (
            msg("Use {name} {rule}.", name=self.title(), rule=table_text(table).rule),
            msg("Add up the counts of the best neighbours.") if table.method.recurrence.count_field else "",
            msg("A neighbour that is missing or has no path offers nothing.")
            if len(working.usable) < len(working.neighbours)
            else "",
        )

    def solution(self, question: Question) -> Words:
        if question is Question.VALUE:
            return self.equation(), explain_cell(self.table, self.cell).sentence
        return super().solution(question)

    def judge(self, question: Question, picked: Cell) -> Reply:
        name = cell_name(picked)
        if question is Question.NEXT:
            return self._judge_next(picked, name)
        if question is Question.CHOICE:
            return Reply(self.hint(question), Tone.WRONG)
        if any(neighbour.cell == picked for neighbour in self._working.neighbours):
            return Reply(msg("That neighbour is a wall, which has nothing to offer."))
        if picked in self.table.readers(self.cell):
            return Reply(msg("It is the other way round: {cell} reads this cell.", cell=name), Tone.WRONG)
        return Reply(msg("No single move joins {cell} and this cell.", cell=name), Tone.WRONG)

    def diagnose(self, claim: Claim) -> tuple[Mistake | None, Words]:
        table, entry = self.table, self.table.entry(self.cell)
        if found := mistakes_giving(table, self.cell, claim):
            return found[0], diagnosis(found)
        if claim is None:
            return None, msg("This cell does have a path.")
        if entry is None:
            return None, msg("Does any of its neighbours have a path?")
        for field, value in claim.items():
            if agrees(table, {field: value}, entry):
                return None, msg("This part is right: {part}.", part=self._coaching.fields[field])
        return None, msg("Try again, or take a hint.")

    def _judge_next(self, picked: Cell, name: str) -> Reply:
        if self.table.board.is_wall(picked):
            return Reply(msg("A wall holds nothing, so practice skips it."))
        if self.filled[picked]:
            return Reply(msg("{cell} has its value already.", cell=name))
        if self.order == "diagonals" and sum(picked) == sum(self.cell):
            self.cell = picked
            return Reply(msg("Any cell of this diagonal will do, since none reads another."), Tone.RIGHT)
        if not all(self.filled[other] for other in _reads(self.table.working(picked))):
            return Reply(msg("{cell} reads a cell that is still empty.", cell=name), Tone.WRONG)
        return Reply(msg("{cell} is ready too, but this order takes another cell first.", cell=name))


def _reads(working: Working) -> list[Cell]:
    return [neighbour.cell for neighbour in working.neighbours if neighbour.on_grid and not neighbour.wall]
