"""A run of a DP, step by step. Every frame is derived from the finished table and an order."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Cell: TypeAlias = tuple[int, int]  # row, column
Slot: TypeAlias = tuple[int, int, int]  # layer, row, column
Window: TypeAlias = tuple[slice, slice]  # rows and columns; a stride samples a table that is zoomed out

EVERYTHING: Window = (slice(None), slice(None))


class Kind(Enum):
    BASE = auto()
    PULL = auto()  # The focus gets its value from the cells that it reads.
    PUSH = auto()  # The focus adds its value to the cells that it writes.
    WALL = auto()
    NO_PATH = auto()
    CALL = auto()
    MEMO_HIT = auto()
    OFF_GRID = auto()
    MOVE = auto()  # A method with no table walks from the focus to the cell that it chose.


@dataclass(frozen=True)
class Step:
    kind: Kind
    focus: Slot
    reads: tuple[Slot, ...] = ()
    chosen: tuple[Slot, ...] = ()
    writes: tuple[Slot, ...] = ()


class StepValues(NamedTuple):
    """Part of a table at one step. Where `filled` is false, the fields mean nothing."""

    fields: tuple[Array, ...]
    filled: NDArray[np.bool_]


class Trace(Protocol):
    """Step 0 is the empty table, and step K the table after K steps."""

    def __len__(self) -> int: ...

    def step(self, number: int) -> Step:
        """What step `number`, from 1, does."""

    def values_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        """The table after `number` steps. The cost depends on the window, not on the step."""

    def step_of(self, slot: Slot) -> int | None:
        """The step that deals with a cell, if any does."""


def check_step(trace: Trace, number: int) -> None:
    if not 1 <= number <= len(trace):
        raise IndexError(f"step {number} is not between 1 and {len(trace)}")
