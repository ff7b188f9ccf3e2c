"""A program's table on a failing input, write by write, with what each cell should hold."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from visualizer.base.messages import Words
from visualizer.base.numbers import elided, with_minus
from visualizer.solver.trace import Array
from visualizer.tracing.model import Place, Table, Write

NO_VALUE = "∅"


class CellWrite(NamedTuple):
    """A write to a cell, or the time by which a cell that is never written should have been."""

    cell: Place
    plane: int | None  # which of the tables that make up the cell is written, if any
    writes: tuple[int, ...]  # how many each plane's table has had by then


class Hint(NamedTuple):
    words: Words = ""
    reads: Sequence[Place] = ()  # the cells that the words say the program reads


class Replay(ABC):
    """Its steps count from 1, and each is one of its moments."""

    moments: list[CellWrite]
    wrong: Array  # by place

    @cached_property
    def settled(self) -> Mapping[Place, int]:
        """Each cell's last step. Only that is judged, since a program may build a value up."""
        return {moment.cell: step for step, moment in enumerate(self.moments, 1)}

    @cached_property
    def first_wrong(self) -> Place | None:
        wrong = (cell for cell in self.settled if self.wrong[cell])
        return min(wrong, key=self.settled.__getitem__, default=None)

    def step_of(self, cell: Place) -> int:
        """The step that is to blame for a cell."""
        return self.settled[cell]

    def steps_writing(self, cell: Place) -> list[int]:
        moments = enumerate(self.moments, 1)
        return [step for step, one in moments if one.cell == cell and one.plane is not None]

    def hint(self, cell: Place) -> Hint:
        """What else there is to say of the first wrong cell."""
        return Hint()

    @abstractmethod
    def held(self, step: int) -> Mapping[Place, str]:
        """What the program's cells hold after a step."""

    @abstractmethod
    def expected(self, cell: Place) -> str:
        """A cell's right entry, as the program would keep it."""

    @abstractmethod
    def write(self, step: int) -> Write | None: ...

    @abstractmethod
    def own_cell(self, cell: Place) -> tuple[Table, Place] | None:
        """Where the program keeps it."""

    @abstractmethod
    def reads(self, step: int) -> Sequence[Place]: ...

    @abstractmethod
    def sources(self, cell: Place) -> Sequence[Place]:
        """The cells that a cell's value rests on."""

    @abstractmethod
    def name(self, cell: Place) -> Words: ...

    @abstractmethod
    def keys(self, cell: Place) -> list[object]:
        """The cell, as `check --json` gives it."""

    @abstractmethod
    def fault(self, cell: Place, step: int | None = None) -> Words:
        """What a cell holds and should hold."""


def shown(text: str) -> str:
    parts = [
        elided(int(part)) if part.lstrip("-").isdecimal() else with_minus(part) for part in text.split(",")
    ]
    return ",".join(parts).replace("inf", "∞")
