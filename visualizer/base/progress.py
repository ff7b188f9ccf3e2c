"""How slow work reports, and how it is stopped."""

from collections.abc import Callable
from typing import TypeAlias

# Called often with the fraction done. To cancel the work, raise from it.
Progress: TypeAlias = Callable[[float], None]


def unwatched(fraction: float) -> None:
    """The progress of work that nobody is watching."""


def portion(progress: Progress, index: int, parts: int) -> Progress:
    """The progress of part `index` of `parts` equal parts."""
    return lambda fraction: progress((index + fraction) / parts)
