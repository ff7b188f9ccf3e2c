"""The writes to one table of a program, as questions."""

from collections.abc import Callable, Mapping, Sequence

from visualizer.base.clipping import clipped
from visualizer.base.formula import LineRole, TableCell
from visualizer.base.messages import Message, Words, counted, msg
from visualizer.teaching.phrases import lines
from visualizer.teaching.practice.exercise import Exercise, Question, Reply, Tone
from visualizer.teaching.program.source import SourceLines
from visualizer.teaching.program.steps import formula, full_name, names, variables
from visualizer.teaching.program.typed import can_be_typed, is_same
from visualizer.teaching.program.working import tied_with
from visualizer.tracing.model import Place, Table


class ProgramExercise(Exercise[Place]):
    def __init__(self, table: Table, source: str, step_of_write: Callable[[int], int], made: int = 0) -> None:
        """It starts after `made` writes."""
        self.table, self._source, self._step_of_write = table, SourceLines(source), step_of_write
        self.left = len(table) - made
        self._skip_changes(at_most=self.left - 1)
        self.advance()

    @property
    def made(self) -> int:
        """How many writes the learner may see."""
        return len(self.table) - self.left

    @property
    def printed(self) -> str:
        return self.table.values.text(self.write.value)

    def advance(self) -> None:
        self.number = self.made + 1
        self.write = self.table.write(self.number)
        self.cell, self.step = self.write.place, self._step_of_write(self.number) - 1

    def fill(self) -> None:
        self.left -= 1
        self._skip_changes(at_most=self.left)

    def _skip_changes(self, at_most: int) -> None:
        """What `dp.sort()` does to each cell is no question."""
        while at_most > 0:
            step = self.table.step_of(self.made + 1)
            if len(step) == 1 and not self.table.write(step.start).by_comparison:
                return
            skipped = min(step.stop - 1 - self.made, at_most)
            self.left, at_most = self.left - skipped, at_most - skipped

    def reads(self) -> Sequence[Place]:
        return self.write.reads

    def winners(self) -> Sequence[Place]:
        reads = set(self.write.reads)
        winners = [place for place in self.write.chosen if place in reads]
        return winners if len(winners) < len(reads) else ()

    def value(self) -> str:
        return clipped(self.printed)

    def accepts(self, claim: Mapping[int, str]) -> bool:
        limit = self.table.limits.get(self.printed)
        others = () if limit is None else (str(limit), "inf" if limit > 0 else "-inf")
        in_order = isinstance(self.table.values.json(self.write.value), list)
        return any(is_same(claim[0], right, in_order) for right in (self.printed, *others))

    def name(self, cell: Place) -> str:
        return names(self.table, [cell])

    def title(self) -> Message | str:
        title = full_name(self.table, self.cell)
        assert not isinstance(title, tuple)
        return title

    def remaining(self) -> Message:
        return counted("{count:,} write to go.", "{count:,} writes to go.", self.left)

    def context(self, question: Question) -> Words:
        if question is Question.NEXT:
            return ""
        untypable = question is Question.VALUE and not can_be_typed(self.printed)
        return lines(
            self._source.quoted(self.write.line),
            variables(self.write),
            msg("This value cannot be typed. Press Show me.") if untypable else "",
        )

    def hint(self, question: Question) -> Words:
        write = self.write
        if question is Question.NEXT:
            if self.table.calls is not None:
                return msg("A call gets its value as it returns, so the innermost call comes first.")
            return lines(self._source.quoted(write.line), variables(write))
        if question is Question.READS:
            return counted(
                "It reads {count:,} cell. Put the variables into the indices.",
                "It reads {count:,} cells. Put the variables into the indices.",
                len(write.reads),
            )
        if working := write.working.only(LineRole.GENERAL, LineRole.VALUES).texts():
            return " ".join([self.name(self.cell), *working])
        return self._source.quoted(write.line)

    def solution(self, question: Question) -> Words:
        if question is Question.NEXT:
            return msg("It is the turn of {cell}.", cell=self.title())
        if question is Question.READS:
            return msg("It reads {cells}.", cells=names(self.table, self.write.reads, self.write))
        choice = (
            msg("It chooses {cells}.", cells=names(self.table, self.winners(), self.write))
            if self.winners()
            else ""
        )
        return (
            lines(" ".join(formula(self.table, self.write).texts()), choice)
            if question is Question.VALUE
            else choice
        )

    def judge(self, question: Question, picked: Place) -> Reply:
        name = self.name(picked)
        wanted = {Question.NEXT: [self.cell], Question.READS: self.reads()}.get(question, self.winners())
        if question is Question.CHOICE and picked in self.reads() and self._ties(picked):
            return Reply((msg("{cell} ties for the best.", cell=name), self.solution(question)), Tone.RIGHT)
        if self.table.unrolled and any(place[1:] == picked[1:] for place in wanted):
            return Reply(msg("The index is right, but look in another pass."))
        if question is Question.READS and picked in self.write.tests:
            return Reply(msg("Only a condition looks at {cell}. Which cells go into the value?", cell=name))
        if question is Question.NEXT:
            return Reply(msg("{cell} is not written next.", cell=name), Tone.WRONG)
        if picked in self.reads():
            return Reply(msg("{cell} is read, but the program did not choose it.", cell=name), Tone.WRONG)
        return Reply(msg("{cell} is not read here.", cell=name), Tone.WRONG)

    def _ties(self, read: Place) -> bool:
        cell, *winners = (TableCell(self.table.name, place) for place in (read, *self.winners()))
        return any(cell in tied_with(winner, self.write.working) for winner in winners)
