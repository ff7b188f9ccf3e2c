"""The ways in which programs lay out the same table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import number
from visualizer.diagnosis.mistakes import Claim
from visualizer.diagnosis.problems.meanings import AS_IT_IS, Meaning
from visualizer.formats.grid.printout import Printed, Printout
from visualizer.solver.trace import Array, Window

_HUGE = 900_000_000  # An "infinite" 1e9 drifts as cells are added to it.
_ROUND_NUMBERS = frozenset(10**power - less for power in range(3, 9) for less in (0, 1))


class Padding(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def around(self, shape: tuple[int, int]) -> tuple[int, int]:
        return shape[0] + self.top + self.bottom, shape[1] + self.left + self.right

    def inside(self, shape: tuple[int, int]) -> Window:
        return slice(self.top, self.top + shape[0]), slice(self.left, self.left + shape[1])


PADDINGS = {
    Padding(0, 0, 0, 0): msg("None"),
    Padding(0, 0, 1, 1): msg("Last row and column"),
    Padding(1, 1, 0, 0): msg("First row and column"),
    Padding(1, 1, 1, 1): msg("All round"),
    Padding(0, 0, 1, 0): msg("Last row"),
    Padding(1, 0, 0, 0): msg("First row"),
    Padding(0, 0, 0, 1): msg("Last column"),
    Padding(0, 1, 0, 0): msg("First column"),
    Padding(0, 0, 2, 2): msg("Last two rows and columns"),
}


class Orientation(NamedTuple):
    """How a table is turned: a rolling row is printed as filled, and some index by column or from the end."""

    transposed: bool = False
    last_row_first: bool = False
    last_column_first: bool = False

    def upright(self, printed: Array) -> Array:
        turned = np.transpose(printed) if self.transposed else printed
        return turned[:: -1 if self.last_row_first else 1, :: -1 if self.last_column_first else 1]

    def turned(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        return shape[::-1] if self.transposed else shape


UPRIGHT = Orientation()
LAYOUTS = {
    UPRIGHT: msg("As the grid"),
    Orientation(False, True, False): msg("Last row first"),
    Orientation(False, True, True): msg("Last row and column first"),
    Orientation(False, False, True): msg("Last column first"),
    Orientation(True, False, False): msg("Transposed"),
    Orientation(True, False, True): msg("Transposed, last column first"),
    Orientation(True, True, True): msg("Transposed, both reversed"),
    Orientation(True, True, False): msg("Transposed, last row first"),
}


def placings(printed: tuple[int, ...], shape: tuple[int, int]) -> list[tuple[Orientation, Padding]]:
    """The ways in which a table of one size can be that of a grid of another."""
    return [
        (layout, padding)
        for layout in LAYOUTS
        for padding in PADDINGS
        if padding.around(shape) == layout.turned(printed)
    ]


@dataclass(frozen=True, eq=False)
class StandIn:
    """What a program writes for infinity or no path. A word, such as inf, always means that."""

    title: Words
    includes: Callable[[int], bool]

    @classmethod
    def exactly(cls, value: int) -> "StandIn":
        return cls(number(value), value.__eq__)

    def covers(self, value: int | None) -> bool:
        return value is None or self.includes(value)


USUAL_STAND_INS = (
    StandIn(msg("inf or None"), lambda value: False),
    StandIn(msg("1e9, INT_MAX or more"), lambda value: abs(value) >= _HUGE),
    StandIn.exactly(-1),
    StandIn.exactly(0),
    StandIn(msg("Any negative number"), lambda value: value < 0),
)
# Which of a table's two fields were printed, and in what order.
SINGLES: dict[tuple[int, ...], Message] = {(0,): msg("Scores"), (1,): msg("Counts")}
PAIRS: dict[tuple[int, ...], Message] = {(0, 1): msg("Score, count"), (1, 0): msg("Count, score")}


def stand_ins_for(printout: Printout) -> list[StandIn]:
    """The usual ones, and those of the printout's numbers that look like one, such as 9999."""
    found = _ROUND_NUMBERS.intersection(cell[0] for cell in printout.cells)
    return [*USUAL_STAND_INS, *map(StandIn.exactly, sorted(found))]


@dataclass(frozen=True)
class Convention:
    """One guess at how a learner's table stands for ours."""

    method: str
    padding: Padding
    stand_in: StandIn
    fields: tuple[int, ...]
    layout: Orientation = UPRIGHT
    meaning: Meaning = AS_IT_IS

    def on_the_grid(self, theirs: Array, shape: tuple[int, int]) -> Array:
        """An array in the shape of the learner's table, turned upright and with its padding cut off."""
        return self.layout.upright(theirs)[self.padding.inside(shape)]

    def is_blank(self, printed: Printed) -> bool:
        """Whether a cell holds the stand-in. A pair does if its score is that and it counts no path."""
        if len(printed) == 1:
            return self.stand_in.covers(printed[0])
        score, count = (printed[self.fields.index(field)] for field in (0, 1))
        return score is None or (self.stand_in.covers(score) and (score != 0 or not count))

    def claim(self, printed: Printed) -> Claim:
        """The numbers as they stand, even if one of them is the stand-in."""
        numbers = [value for value in printed if value is not None]
        return dict(zip(self.fields, numbers, strict=True)) if len(numbers) == len(self.fields) else None
