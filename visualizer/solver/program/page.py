"""What a problem's page says, once it has been read."""

from dataclasses import dataclass
from typing import NamedTuple


class Example(NamedTuple):
    input: str
    expected: str | None = None


@dataclass(frozen=True)
class Page:
    title: str = ""
    number: str = ""  # the judge's
    examples: tuple[Example, ...] = ()
    # The input's format, the names that the statement gives to a list's parts, and the constraints.
    rule_lines: tuple[str, ...] = ()
    tolerance: float | None = None
    any_order: bool = False
    several_answers: bool = False
