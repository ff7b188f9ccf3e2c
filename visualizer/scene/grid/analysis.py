"""Everything worked out about one grid. It is built off the UI thread, the answer first."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from visualizer.base.progress import Progress, portion, unwatched
from visualizer.scene.model import Area, Role, Shade
from visualizer.solver.grid.paths import PathCounts, Shares
from visualizer.solver.grid.problem import Board, Path
from visualizer.solver.grid.solution import GridTrace, Solution, Surviving
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import EVERYTHING, Array, Window
from visualizer.teaching.grid.catalogue import text_of

_SKEWED = 0.15


@dataclass(frozen=True, eq=False)
class Weights:
    """How the optimal paths spread over the grid."""

    shares: Shares
    area: Area
    shades: Array  # the finished table's, with the paths lit


@dataclass(frozen=True, eq=False)
class Analysis:
    """The fields from `counts` on are the slow extras, which `deepened` and `with_surviving` add."""

    solution: Solution
    trace: GridTrace
    table: GridTable | None
    first_path: Path | None
    input_shades: Array
    table_shades: Array
    scale: ShadeScale | None  # of those
    obstacles: tuple[Shade, ...]  # those of WALL and NO_PATH that the table has
    right_path: Path | None = None  # for a wrong method: a best path, to be measured against
    counts: PathCounts | None = None
    weights: Weights | None = None
    survivors: Area | None = None
    surviving: Surviving | None = None

    @classmethod
    def begun(
        cls, board: Board, method: str | None = None, order: str | None = None, progress: Progress = unwatched
    ) -> Analysis:
        solution = Solution.of(board, method, portion(progress, 0, 3))
        trace = solution.trace(order, portion(progress, 1, 3))
        table, given = solution.table, input_shades(board)(EVERYTHING)
        scale = ShadeScale.fitting(table) if table else None
        filled = scale.shades(table) if table and scale else given
        obstacles = tuple(shade for shade in (Shade.WALL, Shade.NO_PATH) if (filled == shade.value).any())
        right = (
            Solution.of(board, None, portion(progress, 2, 3)).paths.first if solution.method.wrong else None
        )
        return cls(solution, trace, table, solution.paths.first, given, filled, scale, obstacles, right)

    @classmethod
    def complete(
        cls, board: Board, method: str | None = None, order: str | None = None, progress: Progress = unwatched
    ) -> Analysis:
        return cls.begun(board, method, order, portion(progress, 0, 2)).completed(portion(progress, 1, 2))

    def completed(self, progress: Progress = unwatched) -> Analysis:
        deepest = deque(self.deepened(portion(progress, 0, 2)), maxlen=1)[0]
        return deepest.with_surviving(portion(progress, 1, 2))

    @property
    def board(self) -> Board:
        return self.solution.board

    def deepened(self, progress: Progress = unwatched) -> Iterator[Analysis]:
        """This analysis with ever more of its extras."""
        paths = self.solution.paths
        analysis = replace(
            self,
            counts=paths.count(portion(progress, 0, 4)),
            table=self.table and self.table.with_exact_counts(portion(progress, 1, 4)),
        )
        yield analysis
        if self.solution.method.wrong:
            return
        shares = paths.shares(portion(progress, 2, 4))
        survivors = self.solution.survivors(portion(progress, 3, 4))
        yield replace(
            analysis,
            weights=None if shares is None else _weights(shares, self.table_shades),
            survivors=None if survivors is None else Area(survivors, Role.SURVIVES),
        )

    def with_surviving(self, progress: Progress = unwatched) -> Analysis:
        """Apart from the other extras, as it can be slow on a small grid too."""
        surviving = self.surviving or self.solution.surviving(progress)
        return self if surviving is self.surviving else replace(self, surviving=surviving)


def input_shades(board: Board) -> Callable[[Window], Array]:
    signed = text_of(board.problem).signed
    least, most = int(board.cells.min()), int(board.cells.max())
    # On one ramp, a negative cost must not look like a large one.
    lowest = 0 if signed or board.problem.wall is not None else min(least, 0)
    strongest = np.float32(max(1, most - lowest, -least))

    def shades_in(window: Window) -> Array:
        cells = board.cells[window]
        strength = np.abs(cells - lowest if lowest else cells).astype(np.float32)
        strength /= strongest
        if signed:
            shades = Shade.GAIN.at(strength)
            shades += (cells < 0) * np.uint8(Shade.LOSS - Shade.GAIN)
        else:
            shades = Shade.VALUE.at(strength * np.float32(0.45))
        np.putmask(shades, cells == lowest, Shade.PLAIN)
        np.putmask(shades, board.walls_in(cells), Shade.WALL)
        return shades

    return shades_in


class ShadeScale(NamedTuple):
    """From a table's values to the strength of their shades."""

    lowest: float
    span: float
    skewed: bool  # A few large values would leave the rest in one shade, so their roots are used.

    @classmethod
    def fitting(cls, table: GridTable) -> ShadeScale:
        has_path, values = table.has_path(), _magnitudes(table, EVERYTHING)
        lowest = float(values.min(where=has_path, initial=np.inf)) if has_path.any() else 0
        values -= lowest
        values *= has_path
        span = max(1.0, float(values.max()))
        return cls(lowest, span, bool(values.mean() < _SKEWED * span))

    def shades(self, table: GridTable, window: Window = EVERYTHING) -> Array:
        """The table may be another than the one that the scale fits."""
        values = _magnitudes(table, window)
        values -= self.lowest
        values /= self.span
        np.clip(values, 0, 1, out=values)
        if self.skewed:
            np.sqrt(values, out=values)
        shades = Shade.VALUE.at(values)
        np.putmask(shades, ~table.has_path(window), Shade.NO_PATH)
        np.putmask(shades, table.board.walls_in(table.board.cells[window]), Shade.WALL)
        return shades


def _magnitudes(table: GridTable, window: Window) -> Array:
    values: Array = table.fields[0][window].astype(np.float32)
    return np.log1p(values) if table.method.recurrence.count_field == 0 else values  # Counts grow by factors.


def _weights(shares: Shares, table_shades: Array) -> Weights:
    logarithms = shares.log_of_cells().astype(np.float32)
    on_a_path = logarithms > -np.inf
    lit = Shade.PATH.at(np.exp(np.minimum(logarithms, 0) / 2))  # The root keeps small shares visible.
    unlit = np.where(table_shades >= Shade.VALUE, np.uint8(Shade.PLAIN), table_shades)
    return Weights(shares, Area(on_a_path, Role.PATH), np.where(on_a_path, lit, unlit))
