"""What to export. It is solved afresh from this, so an export shares nothing with the window."""

from dataclasses import dataclass
from typing import NamedTuple

from visualizer.formats.result import Query


class Simulation(NamedTuple):
    games: int
    seed: int


@dataclass(frozen=True)
class Subject:
    query: Query
    title: str = ""
    compare: str | None = None  # a second method, shown beside the first
    plot: str | None = None  # sugoroku: rounds (None too), loser, starts, table or simulate
    hide_answer: bool = False
    show_survivors: bool = False
    cumulative: bool = False
    arithmetic: str = "decimal"
    simulation: Simulation | None = None  # what the plot simulate plays


@dataclass(frozen=True)
class Options:
    """How to write it. Each format reads only those that it takes, and None is its default."""

    step: int | None = None
    steps: tuple[int, int] | None = None  # both ends included
    every_step: bool = False  # for a format that holds one step unless asked
    scale: float | None = None
    speed: float | None = None  # frames a second
    theme: str = "light"
    language: str = "en"
