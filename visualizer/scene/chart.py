"""Charts of chances, as data. Chances are from 0 to 1, and values that are None are hidden."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.solver.trace import Array
from visualizer.teaching.sugoroku.words import percentage


class Spot(NamedTuple):
    """What a pointer or the keyboard picks out on a chart, and the room that it takes there."""

    x: float
    y: float
    width: float = 0
    height: float | None = None  # None: from top to bottom


class Rows(NamedTuple):
    """A chart's numbers, for a spreadsheet."""

    header: list[Words]
    body: Sequence[Sequence[int | float | None]]


@dataclass(frozen=True, eq=False)
class Labelled:
    title: Words
    x_label: Words
    y_label: Words


@dataclass(frozen=True, eq=False)
class Series:
    name: Words
    legend: Words
    player: int  # 0 or 1, which picks the colour and the hatching
    values: Array | None
    earlier: Array | None = None  # what an edit replaced, drawn as an outline. It covers all of `shown`.


@dataclass(frozen=True, eq=False)
class Bars(Labelled):
    """A few series of chances over x = 1, 2, ... `count`."""

    series: Sequence[Series]
    count: int
    shown: range  # the values of x that matter
    tallest: float
    place: Callable[[int], Words]  # a sentence that names one x
    earlier_legend: Words = ""

    def rows(self) -> Rows:
        columns = [[None] * self.count if one.values is None else one.values.tolist() for one in self.series]
        header = [self.x_label, *(one.name for one in self.series)]
        return Rows(header, list(zip(range(1, self.count + 1), *columns, strict=True)))

    def describe(self, x: float, y: float) -> Words | None:
        at = round(x)
        readings = [
            _reading(one.name, one.values[at - 1])
            for one in self.series
            if one.values is not None and at in self.shown and at <= self.count
        ]
        return (self.place(at), *readings) if readings else None

    def spot_at(self, x: float, y: float) -> Spot | None:
        return Spot(round(x), self.tallest / 2, 1) if self.describe(x, y) else None

    def spot_beside(self, spot: Spot | None, right: int, down: int) -> Spot | None:
        """Where some presses of the arrow keys lead. With no spot yet, where the keyboard begins."""
        x = (self.shown.start + self.shown.stop) // 2 if spot is None else spot.x + right - down
        return self.spot_at(min(max(x, self.shown[0]), self.shown[-1], self.count), 0)


@dataclass(frozen=True, eq=False)
class HeatChart(Labelled):
    """A chance for each x and y from 1, as [y - 1][x - 1]. It rises with y and falls with x."""

    size: int
    values: Array | None
    value_label: Words
    marker: tuple[int, int]  # x, y
    marker_legend: Words
    even_legend: Words
    below_legend: Words  # for where the chance is under a half
    corner: Words  # heads the first column of `rows`
    place: Callable[[int, int], Words]

    def rows(self) -> Rows:
        lines = [[None] * self.size] * self.size if self.values is None else self.values
        header = [self.corner, *(str(x) for x in range(1, self.size + 1))]
        return Rows(header, [[y, *np.asarray(line).tolist()] for y, line in enumerate(lines, 1)])

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The whole x and y under a point."""
        cell = round(x), round(y)
        return cell if min(cell) >= 1 and max(cell) <= self.size else None

    def describe(self, x: float, y: float) -> Words | None:
        cell = self.cell_at(x, y)
        if cell is None:
            return None
        if self.values is None:
            return self.place(*cell)
        return self.place(*cell), _reading(self.value_label, self.values[cell[1] - 1, cell[0] - 1])

    def spot_at(self, x: float, y: float) -> Spot | None:
        cell = self.cell_at(x, y)
        return Spot(*cell, 1, 1) if cell else None

    def spot_beside(self, spot: Spot | None, right: int, down: int) -> Spot | None:
        x, y = self.marker if spot is None else (spot.x + right, spot.y + down)
        return self.spot_at(min(max(x, 1), self.size), min(max(y, 1), self.size))

    def even_line(self) -> Array:
        """The points (x, y), in order, where the chance crosses a half between two cells."""
        if self.values is None:
            return np.zeros((0, 2))
        points = np.concatenate([_crossings(self.values), _crossings(self.values.T)[:, ::-1]])
        line: Array = points[np.argsort(points.sum(axis=1))] + 1
        return line


def _crossings(values: Array) -> Array:
    rows, columns = np.nonzero(np.diff(values >= 0.5, axis=1))
    before, after = values[rows, columns], values[rows, columns + 1]
    return np.column_stack([columns + (before - 0.5) / (before - after), rows])


@dataclass(frozen=True, eq=False)
class Convergence(Labelled):
    """An estimate and its confidence band after more and more trials, beside the exact value."""

    planned: int
    trials: Array
    estimates: Array
    lows: Array
    highs: Array
    exact: float | None
    estimate_legend: Words
    band_legend: Words
    exact_legend: Words
    place: Callable[[int], Words]

    def rows(self) -> Rows:
        header = [self.x_label, msg("Estimate"), msg("Band from"), msg("Band to"), msg("Exact")]
        columns = (self.trials, self.estimates, self.lows, self.highs)
        return Rows(header, [[*row, self.exact] for row in zip(*(c.tolist() for c in columns), strict=True)])

    def describe(self, x: float, y: float) -> Words | None:
        if not self.trials.size or not 0.5 <= x <= self.trials[-1] * 1.1:
            return None
        at = self._nearest(x)
        estimate, low, high = (percentage(line[at], 4) for line in (self.estimates, self.lows, self.highs))
        return (
            self.place(int(self.trials[at])),
            msg(
                "Estimate: {estimate}, in a band from {low} to {high}.", estimate=estimate, low=low, high=high
            ),
            "" if self.exact is None else _reading(msg("Exact"), self.exact),
        )

    def spot_at(self, x: float, y: float) -> Spot | None:
        return Spot(int(self.trials[self._nearest(x)]), 0.5) if self.describe(x, y) else None

    def spot_beside(self, spot: Spot | None, right: int, down: int) -> Spot | None:
        if not self.trials.size:
            return None
        last = self.trials.size - 1
        at = last if spot is None else self._nearest(spot.x) + right - down
        return self.spot_at(self.trials[min(max(at, 0), last)], 0)

    def _nearest(self, trials: float) -> int:
        return int(np.abs(np.log(self.trials / trials)).argmin())


Chart: TypeAlias = Bars | HeatChart | Convergence


def _reading(name: Words, chance: float) -> Words:
    return msg("{name}: {chance}.", name=name, chance=percentage(chance, 6))
