"""Makes a failing input simpler for as long as it fails."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

T = TypeVar("T")
# The inputs that are one step simpler in some respect, the boldest step first.
Simplifier: TypeAlias = Callable[[T], Iterable[T]]


def shrunk(
    failing: T,
    stages: Sequence[Simplifier[T]],
    fails: Callable[[T], bool],
    may_go_on: Callable[[], bool] = lambda: True,
) -> T:
    """Takes each stage as far as it goes, and then all of them again, until none has a step that fails."""
    while True:
        before = failing
        for stage in stages:
            steps = iter(stage(failing))
            while may_go_on() and (simpler := next(steps, None)) is not None:
                if fails(simpler):
                    failing, steps = simpler, iter(stage(simpler))
        if failing is before:
            return failing
