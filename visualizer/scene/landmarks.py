"""The steps of a show that its timeline marks."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import TypeAlias


class Landmark(Enum):
    """A later kind is drawn over an earlier one."""

    PASS = auto()  # its first step
    END_OF_FILL = auto()
    STOP = auto()
    WARNING = auto()
    ERROR = auto()


Landmarks: TypeAlias = Mapping[Landmark, Sequence[int]]  # each kind's steps, in order


def following(steps: Sequence[int], step: int, count: int = 1) -> int | None:
    """Of steps in order, the one that is `count` on from a step."""
    at = bisect_right(steps, step) + count - 1
    return steps[at] if at < len(steps) else None


def preceding(steps: Sequence[int], step: int) -> int | None:
    at = bisect_left(steps, step)
    return steps[at - 1] if at else None
