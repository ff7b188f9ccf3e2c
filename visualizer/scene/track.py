"""A track as data: a lane of chances for each player, and perhaps a chart that its goal pours into."""

from collections.abc import Sequence
from dataclasses import dataclass

from visualizer.base.messages import Words
from visualizer.scene.chart import Bars
from visualizer.solver.sugoroku.race import Standing


@dataclass(frozen=True, eq=False)
class Lane:
    """One player. A square that is certain is drawn as a token."""

    name: Words
    standing: Standing
    tallest: float = 1  # the chance that fills the lane's height
    home: float = 0  # the chance of being on the goal
    bars: int = 0  # how many of the player's bars the chart has
    total: str = ""  # of those


@dataclass(frozen=True, eq=False)
class Move:
    """The roll that led to a picture."""

    player: int
    faces: int
    before: Lane
    winning: float  # the part of what reaches the goal that goes on into the player's newest bar
    worked: int | None = None  # the square whose chance the formula works out

    @property
    def pours(self) -> bool:
        return self.winning > 0 and self.worked is None


@dataclass(frozen=True, eq=False)
class TrackDiagram:
    goal: int
    lanes: Sequence[Lane]
    chart: Bars | None = None
    move: Move | None = None
    summed: int | None = None  # the player whose bars are being added up
