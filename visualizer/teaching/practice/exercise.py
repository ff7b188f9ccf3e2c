"""What practice asks of a run: the next cell, its reads, its value and its winners."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from visualizer.base.messages import Message, Words, counted, msg

AnyCell = TypeVar("AnyCell")  # whatever tells one cell from another


class Question(IntEnum):
    """In the order in which they are asked about a cell."""

    NEXT = auto()
    READS = auto()
    VALUE = auto()
    CHOICE = auto()


class Tone(Enum):
    RIGHT = auto()
    WRONG = auto()
    NEUTRAL = auto()


class Reply(NamedTuple):
    words: Words = ""
    tone: Tone = Tone.NEUTRAL
    refused: Any = None  # the cell that was picked in error


class NamedMistake(Protocol):
    @property
    def name(self) -> Message: ...


class Exercise(ABC, Generic[AnyCell]):
    """A run's writes, one at a time. A cell that is written several times has several turns."""

    cell: AnyCell  # whose turn it is
    left: int  # how many writes are not yet filled in
    step: int  # where a player stands just before this turn

    @abstractmethod
    def reads(self) -> Sequence[AnyCell]: ...

    @abstractmethod
    def winners(self) -> Sequence[AnyCell]:
        """The reads that the value builds on. Empty if there was no choice to make."""

    @abstractmethod
    def value(self) -> Message | str: ...

    @abstractmethod
    def accepts(self, claim: Any) -> bool: ...

    @abstractmethod
    def fill(self) -> None:
        """The value is known now. The turn goes on, for the question about its winner."""

    @abstractmethod
    def advance(self) -> None:
        """To the next turn, while any is left."""

    @abstractmethod
    def name(self, cell: AnyCell) -> str: ...

    @abstractmethod
    def hint(self, question: Question) -> Words: ...

    # The rest is for a subject that has more to say.

    def title(self) -> Message | str:
        """What the questions call the cell."""
        return self.name(self.cell)

    def context(self, question: Question) -> Words:
        """What a learner needs to know, beside the table, to answer."""
        return ""

    def remaining(self) -> Message:
        return counted("{count:,} cell to go.", "{count:,} cells to go.", self.left)

    def equation(self) -> Message:
        return msg("{name} = {value}.", name=self.title(), value=self.value())

    def solution(self, question: Question) -> Words:
        cell = self.name(self.cell)
        if question is Question.NEXT:
            return msg("It is the turn of {cell}.", cell=cell)
        if question is Question.READS:
            return msg("It reads {cells}.", cells=", ".join(map(self.name, self.reads())))
        if question is Question.VALUE:
            return self.equation()
        if len(self.winners()) > 1:
            return msg("{cell} had a tie, so any of its best neighbours will do.", cell=cell)
        return msg("{cell} built on {side}.", cell=cell, side=self.side(self.winners()[0]))

    def side(self, read: AnyCell) -> Message | str:
        """Where a read lies, seen from the cell."""
        return self.name(read)

    def judge(self, question: Question, picked: AnyCell) -> Reply:
        """For a pick other than the expected one. To allow it as the next cell, make it `cell`."""
        return Reply(tone=Tone.WRONG)

    def diagnose(self, claim: Any) -> tuple[NamedMistake | None, Words]:
        """For a wrong value: the mistake to tally, and what to say."""
        return None, msg("Try again, or take a hint.")
