"""Each step and each state of the two tables, explained."""

from abc import ABC, abstractmethod

from visualizer.base.formula import Formula, FormulaLine, Leaf, LineRole, general_line, joined
from visualizer.base.messages import Message, Words, counted, msg
from visualizer.solver.sugoroku.arithmetic import Chance, share
from visualizer.solver.sugoroku.states import GameState, StateTable
from visualizer.solver.sugoroku.tables import FIRST, SECOND
from visualizer.solver.trace import Slot
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.sugoroku.formulas import (
    DICE,
    Lookup,
    divided,
    exactly,
    held,
    mean,
    name,
    named,
    pushes,
    relation,
    result,
    written,
)
from visualizer.teaching.sugoroku.words import percentage

_HIDDEN = msg("The answer is hidden, so this value is yours to work out.")


class Narrator(ABC):
    """Speaks of one table. `hidden` keeps back the answer's states, and whatever is not filled yet."""

    caption: Message

    def __init__(self, table: StateTable) -> None:
        self.table = table
        self.answer_slots = frozenset(table.answer_slots())

    @abstractmethod
    def opening(self) -> Explanation: ...

    @abstractmethod
    def step(self, number: int, hidden: bool) -> Explanation: ...

    @abstractmethod
    def state(self, slot: Slot, number: int, hidden: bool) -> Explanation: ...

    @abstractmethod
    def reads(self, slot: Slot, hidden: bool) -> list[Slot]: ...

    @abstractmethod
    def readers(self, slot: Slot, hidden: bool) -> list[Slot]: ...

    @abstractmethod
    def summary(self, number: int, hidden: bool) -> Words: ...

    def _values_at(self, number: int, hidden: bool = False) -> Lookup:
        def lookup(slot: Slot) -> Chance | None:
            found = None if hidden and slot in self.answer_slots else self.table.value_at(number, slot)
            return found[1] if found else None

        return lookup

    def _links(self, slot: Slot, hidden: bool) -> Words:
        reads, readers = len(self.reads(slot, hidden)), len(self.readers(slot, hidden))
        return (
            counted("It comes from {count} state.", "It comes from {count} states.", reads) if reads else "",
            counted("{count} state depends on it.", "{count} states depend on it.", readers)
            if readers
            else "",
        )

    def _die(self, slot: Slot) -> str:
        return f"{DICE[slot[0]]} = {self.table.faces(slot[0])}"

    def _roll(self, slot: Slot) -> Words:
        """Who rolls, and how many faces reach the goal."""
        square, faces = slot[1 + slot[0]] + 1, self.table.faces(slot[0])
        reaching = square + faces - self.table.game.n + 1
        rolls = (
            msg("The first player rolls from square {square}.", square=square)
            if slot[0] == FIRST
            else msg("The second player rolls from square {square}.", square=square)
        )
        wins = counted(
            "The die has {count} face that reaches the goal.",
            "The die has {count} faces that reach the goal.",
            reaching,
        )
        return (rolls, wins) if reaching > 0 else rolls


class ReachNarrator(Narrator):
    caption = msg("The chance that a game gets here: first player on i, second on j")

    def opening(self) -> Explanation:
        return Explanation(
            msg("Before the first roll"),
            msg(
                "Every game begins in the starting state, so its chance is 1. "
                "Each step shares one state's chance among the faces of the die."
            ),
            Formula.of(named(self.table.start), exactly("1", self.table.start)),
        )

    def step(self, number: int, hidden: bool) -> Explanation:
        slot = self.table.step(number).focus
        value, faces = self._values_at(number)(slot), self.table.faces(slot[0])
        assert value is not None
        part, sign = share(value, faces), relation([value])
        return Explanation(
            title_of(slot),
            (
                self._roll(slot),
                msg("All faces are equally likely, so each gets an equal share of this chance."),
            ),
            Formula.of(
                named(slot),
                general_line(f" share = dp[{slot[0]}][i][j] ÷ {DICE[slot[0]]}"),
                divided(held(slot, value), faces, sign),
                result(part, None, sign),
                *pushes(list(self.table.successors(slot).items()), part),
            ),
            self._die(slot),
        )

    def state(self, slot: Slot, number: int, hidden: bool) -> Explanation:
        title, cell, mover = title_of(slot), named(slot), 1 - slot[0]
        if slot == self.table.start:
            return Explanation(
                title,
                (msg("Every game begins here."), self._links(slot, hidden)),
                Formula.of(cell, exactly("1", slot)),
            )
        rule = (" = Σ dp[0][i − roll][j] ÷ P", " = Σ dp[1][i][j − roll] ÷ Q")[mover]
        overshoots: Words = ""
        if slot[1 + mover] + 1 == self.table.game.n:
            rule = (" = Σ hits × dp[0][k][j] ÷ P", " = Σ hits × dp[1][i][k] ÷ Q")[mover]
            overshoots = msg("Here “hits” is how many faces reach the goal from square k.")
        if hidden and (slot in self.answer_slots or not self._is_settled(slot, number)):
            return Explanation(title, _HIDDEN, Formula.of(cell, general_line(rule), result(None, slot)))
        if not self.table.finished[slot]:
            return Explanation(
                title, msg("No game reaches this state."), Formula.of(cell, exactly("0", slot))
            )
        lookup, faces = self._values_at(len(self.table)), self.table.predecessors(slot)
        terms = [(source, faces[source]) for source in self.reads(slot, False)]
        return Explanation(
            title,
            (self._meaning(slot), overshoots, self._links(slot, hidden)),
            Formula.of(cell, general_line(rule), *mean(slot, terms, lookup, self.table.faces(mover))),
        )

    def _is_settled(self, slot: Slot, number: int) -> bool:
        if not self.table.finished[slot]:
            return number == len(self.table)
        return all((self.table.step_of(source) or 0) <= number for source in self.table.predecessors(slot))

    def _meaning(self, slot: Slot) -> Message:
        chance = percentage(self.table.finished[slot])
        if not self.table.is_over(slot):
            return msg("The chance that a game passes through this state is {chance}.", chance=chance)
        if slot[0] == SECOND:
            return msg("The first player has won, so this {chance} counts towards the answer.", chance=chance)
        return msg("The second player has won. The chance of this ending is {chance}.", chance=chance)

    def reads(self, slot: Slot, hidden: bool) -> list[Slot]:
        if slot == self.table.start:
            return []
        return [source for source in self.table.predecessors(slot) if hidden or self.table.finished[source]]

    def readers(self, slot: Slot, hidden: bool) -> list[Slot]:
        return list(self.table.successors(slot)) if hidden or self.table.finished[slot] else []

    def summary(self, number: int, hidden: bool) -> Words:
        total = self.table.total_at(number)
        if hidden or total is None:
            return msg("The answer is the sum of row {goal}.", goal=self.table.game.n)
        if number < len(self.table):
            return msg("The first player's total so far: {total}.", total=_both(*total))
        return msg(
            "Row {goal} adds up to the first player's chance: {total}.",
            goal=self.table.game.n,
            total=_both(*total),
        )


class WinNarrator(Narrator):
    caption = msg("The chance that the first player wins from here: first on i, second on j")

    def opening(self) -> Explanation:
        won = joined(" = ", Leaf(name=f"dp[1][{self.table.game.n}][j]"), Leaf("1"))
        lost = joined(" = ", Leaf(name=f"dp[0][i][{self.table.game.n}]"), Leaf("0"))
        return Explanation(
            msg("Begin at the end"),
            msg(
                "A finished game needs no working out: 1 if the first player is on the goal, else 0. "
                "Each step averages the states that one roll leads to."
            ),
            Formula.of(won, FormulaLine(LineRole.RESULT, lost, "")),
        )

    def step(self, number: int, hidden: bool) -> Explanation:
        slot = self.table.step(number).focus
        sentence = self._roll(slot), msg("All faces are equally likely, so take the average.")
        return Explanation(title_of(slot), sentence, self._formula(slot, number, hidden), self._die(slot))

    def state(self, slot: Slot, number: int, hidden: bool) -> Explanation:
        shown = number if hidden else len(self.table)
        found = self.table.value_at(shown, slot)
        if found is None or (hidden and slot in self.answer_slots):
            meaning = _HIDDEN
        elif not self.table.is_over(slot):
            meaning = msg("From here the first player's chance is {chance}.", chance=percentage(found[0]))
        else:
            meaning = msg("The first player has won.") if found[0] else msg("The second player has won.")
        return Explanation(
            title_of(slot), (meaning, self._links(slot, hidden)), self._formula(slot, shown, hidden)
        )

    def _formula(self, slot: Slot, number: int, hidden: bool) -> Formula:
        lookup, terms = self._values_at(number, hidden), list(self.table.successors(slot).items())
        if not terms:
            return Formula.of(named(slot), exactly(written(lookup(slot)), slot))
        rule = (" = Σ dp[1][i + roll][j] ÷ P", " = Σ dp[0][i][j + roll] ÷ Q")[slot[0]]
        if terms[-1][1] > 1:  # Some rolls would pass the goal.
            rule = (" = Σ dp[1][min(i+roll, N)][j] ÷ P", " = Σ dp[0][i][min(j+roll, N)] ÷ Q")[slot[0]]
        return Formula.of(
            named(slot), general_line(rule), *mean(slot, terms, lookup, self.table.faces(slot[0]))
        )

    def reads(self, slot: Slot, hidden: bool) -> list[Slot]:
        return list(self.table.successors(slot))

    def readers(self, slot: Slot, hidden: bool) -> list[Slot]:
        return list(self.table.predecessors(slot))

    def summary(self, number: int, hidden: bool) -> Words:
        total, start = self.table.total_at(number), name(self.table.start)
        if hidden or total is None:
            return msg("The answer is the value of the starting state, {state}.", state=start)
        return msg(
            "The starting state, {state}, holds the answer: {total}.", state=start, total=_both(*total)
        )


NARRATORS: dict[str, type[ReachNarrator | WinNarrator]] = {"forward": ReachNarrator, "backward": WinNarrator}


def title_of(slot: Slot) -> Message:
    i, j, turn = GameState.of(slot)
    if turn == FIRST:
        return msg("State ({i}, {j}), first to move", i=i, j=j)
    return msg("State ({i}, {j}), second to move", i=i, j=j)


def _both(chance: float, value: Chance) -> str:
    return percentage(chance) if isinstance(value, float) else f"{written(value, 12)} ({percentage(chance)})"
