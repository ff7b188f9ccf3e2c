"""What to export. It is solved afresh from this, so an export shares nothing with the window."""

from dataclasses import dataclass

from visualizer.formats.result import Query


@dataclass(frozen=True)
class Subject:
    query: Query
    title: str = ""
    compare: str | None = None  # a second method, shown beside the first
    plot: str | None = None  # sugoroku: rounds (None too), loser, starts or table
    hide_answer: bool = False
    show_survivors: bool = False
    cumulative: bool = False
    arithmetic: str = "decimal"
