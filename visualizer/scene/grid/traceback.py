"""The steps between a grid's fill and its finished picture: the paths are found, listed and walked."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.base.numbers import elided, number
from visualizer.scene.grid.analysis import Analysis, Weights
from visualizer.scene.grid.panels import lit_along, move_signs, trail_of
from visualizer.scene.model import (
    Arrow,
    AtCell,
    Chip,
    Flight,
    LegendEntries,
    Mark,
    Panel,
    Role,
    Scene,
    Token,
    Trail,
)
from visualizer.scene.traceback import MOST_TRACED, MOST_WALKED, gliding_seconds, stops_along
from visualizer.solver.grid.problem import Path
from visualizer.solver.trace import Array, Cell, Window
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.grid.traceback import WITHOUT_A_TABLE, explain_choice, explain_listed, explain_walk

_ALL_LISTED, _FIRST_LISTED = 7, 4  # Up to seven paths all get a step, and of more, the first four.
_MOST_CELLS_LISTED = 900  # In a larger grid the first paths look alike.
_LARGEST_LABEL = 999
_FIND_SECONDS, _WALK_SECONDS = 0.6, 0.9


class Phase(Enum):
    FIND = auto()
    LIST = auto()
    WALK = auto()


def phase_at(lengths: dict[Phase, int], step: int) -> tuple[Phase, int]:
    """The phase of a step, which counts from 1, and its place there, from 0."""
    for phase, length in lengths.items():
        if step <= length:
            return phase, step - 1
        step -= length
    raise IndexError(step)


@dataclass(frozen=True, eq=False)
class Traceback:
    """`path` is the one to walk. The number of steps does not change as a large grid's counts arrive."""

    analysis: Analysis
    path: Path

    @cached_property
    def lengths(self) -> dict[Phase, int]:
        return {Phase.FIND: len(self._stops), Phase.LIST: self._listed, Phase.WALK: len(self._halts)}

    def scene(self, filled: Scene, phase: Phase, index: int) -> Scene:
        """Drawn on `filled`, the full table with no marks. A phase holds its last scene past its end."""
        if phase is Phase.FIND and not self._stops:
            return replace(self._lit(filled, self._trail), explanation=WITHOUT_A_TABLE)
        draw = {Phase.FIND: self._finding, Phase.LIST: self._listing, Phase.WALK: self._walking}[phase]
        if index < self.lengths[phase]:
            return draw(filled, index)
        last = draw(filled, self.lengths[phase] - 1)
        panels = [replace(panel, tokens=[*map(_at_rest, panel.tokens)]) for panel in last.panels]
        return replace(last, panels=panels)

    @property
    def _wrong(self) -> bool:
        return self.analysis.solution.method.wrong

    @property
    def _forward(self) -> bool:
        """Whether the table fills from the start, and so is traced against the way of travel."""
        return self.analysis.table is not None and self.analysis.table.method.forward

    @cached_property
    def _trail(self) -> Trail:
        return Trail(np.array(self.path), Role.WRONG if self._wrong else Role.PATH)

    @cached_property
    def _from_the_answer(self) -> Path:
        return self.path[::-1] if self._forward else self.path

    @cached_property
    def _every_cell(self) -> list[Cell] | None:
        """Of all the best paths, nearest the answer first, if they are few enough to get a step each."""
        found = self._from_the_answer[:1]
        if self._wrong or len(self.path) > MOST_TRACED:
            return None
        for cell in found:  # The list grows as it is gone through.
            found += [source for source in self._chosen(cell) if source not in found]
            if len(found) > MOST_TRACED:
                return None
        return sorted(found, key=lambda cell: (self._distance(*cell), cell))

    @cached_property
    def _stops(self) -> list[int]:
        """Places in `_every_cell`, or else along the path."""
        if self.analysis.table is None:
            return []
        return stops_along(len(self._every_cell or self.path), MOST_TRACED)

    @property
    def _fan(self) -> Weights | None:
        counts = self.analysis.counts
        return self.analysis.weights if counts and counts.total > 1 else None

    @property
    def _counts(self) -> Array | None:
        """The paths between each cell and the base case."""
        counts = self.analysis.counts
        if counts is None or self._wrong:
            return None
        return counts.from_start if self._forward else counts.to_goal

    @property
    def _listed(self) -> int:
        counts = self.analysis.counts
        if counts is None or counts.total < 2 or self.analysis.board.cells.size > _MOST_CELLS_LISTED:
            return 0
        return counts.total if counts.total <= _ALL_LISTED else _FIRST_LISTED

    @cached_property
    def _carried(self) -> Array | None:
        """What the walker sets out with, which is what a best path needs, and then has after each cell."""
        board = self.analysis.board
        if (running := text_of(board.problem).running) is None:
            return None
        values, best = board.cells[*self._trail.cells.T].astype(np.int64), self.analysis.right_path
        return np.append([running.start(board.along(best) if best else values)], values).cumsum()

    @cached_property
    def _halts(self) -> list[int]:
        """The places along the path at which the walk's steps end. It stops where it runs out."""
        cells, carried = len(self.path), self._carried
        if cells == 1 or carried is None:  # With nothing to add up, one step walks it all.
            return [cells - 1] if cells > 1 else []
        if carried[0] and (carried < 1).any():
            return stops_along(int((carried < 1).argmax()), MOST_WALKED)
        return stops_along(cells, MOST_WALKED)

    def _chosen(self, cell: Cell) -> list[Cell]:
        assert self.analysis.table is not None
        return [neighbour.cell for neighbour, _ in self.analysis.table.working(cell).chosen]

    def _distance(self, row: int, column: int) -> int:
        first = self._from_the_answer[0]
        return abs(row - first[0]) + abs(column - first[1])

    def _lit(self, filled: Scene, trail: Trail, caption: Words | None = None) -> Scene:
        grid, table = filled.panels
        text = text_of(self.analysis.board.problem)
        grid = replace(grid, trails=[trail], caption=caption or grid.caption)
        table = replace(table, trails=[replace(trail, badges=None)])
        if not self._wrong:
            table = lit_along(table, trail)
        if not text.signed:  # Where green means a gain, the shades stay as they are.
            grid = lit_along(grid, trail)
        name = msg("wrong path") if self._wrong else msg("path")
        return replace(filled, panels=(grid, table), legend=[(trail.role, name), *filled.legend])

    def _finding(self, filled: Scene, index: int) -> Scene:
        table, stop, fan = self.analysis.table, self._stops[index], self._fan
        assert table is not None
        cells = self._every_cell or self._from_the_answer
        cell = cells[stop]
        sources = cells[stop + 1 : stop + 2] if self._wrong else self._chosen(cell)
        if fan and self._every_cell:
            scene = replace(filled, legend=[(Role.PATH, msg("path")), *filled.legend])
        else:
            whole = self._trail.cells
            scene = self._lit(
                filled, replace(self._trail, cells=whole[-stop - 1 :] if self._forward else whole[: stop + 1])
            )
        grid, panel = scene.panels
        if fan:
            traced = partial(self._traced, fan, cell)
            flow = partial(self._flow, fan, traced, cell)
            grid, panel = (
                replace(grid, flow=flow),
                _lit_where(replace(panel, flow=without_counts(flow)), traced, fan.shades),
            )
            if not text_of(table.board.problem).signed:
                grid = _lit_where(grid, traced, fan.shades)
        arrows = [self._arrow(cell, source) for source in sources]
        here = Mark(cell, Role.CURRENT)
        marks = [*(Mark(one.cell, Role.READ) for one, _ in table.working(cell).usable), here]
        counts = self._counts
        counted = {} if counts is None else {one: int(counts[one]) for one in (cells[0], cell, *sources)}
        parting = [
            Flight(AtCell(1, *cell), AtCell(1, *source), arrow.label, Chip(Role.PATH), merges=True)
            for source, arrow in zip(sources, arrows, strict=True)
            if arrow.label
        ]
        passed = stop - self._stops[index - 1] - 1 if index else 0
        legend: LegendEntries = [(Role.CURRENT, msg("this step")), (Role.READ, msg("reads")), *scene.legend]
        return replace(
            scene,
            panels=(replace(grid, marks=[here], arrows=arrows), replace(panel, marks=marks, arrows=arrows)),
            explanation=explain_choice(table, cell, sources, counted, passed),
            legend=legend,
            focus=cell,
            flights=parting,
            seconds=_FIND_SECONDS,
        )

    def _traced(self, fan: Weights, latest: Cell, window: Window) -> Array:
        """Which cells of a window are on a best path, and have been reached by the time of `latest`."""
        rows, columns = (
            np.arange(side, dtype=np.int16)[part]
            for side, part in zip(self.analysis.board.shape, window, strict=True)
        )
        first = self._from_the_answer[0]
        left = self._distance(*latest) - np.abs(rows - first[0])
        if self._every_cell:  # A diagonal is taken from the top, a cell at a time.
            left -= rows > latest[0]
        traced: Array = fan.area.mask[window] & (np.abs(columns - first[1]) <= left[:, None])
        return traced

    def _flow(
        self, fan: Weights, traced: Callable[[Window], Array], latest: Cell, window: Window
    ) -> list[Arrow]:
        """The choices of the cells before `latest`."""
        board, paths = self.analysis.board, self.analysis.solution.paths
        cells = np.argwhere(traced(window)) + [part.start or 0 for part in window]

        def sources(cell: Cell) -> list[Cell]:
            if not self._forward:
                return list(paths.successors(cell))
            before = (move.opposite().after(cell) for move in board.problem.moves)
            return [
                one for one in before if one in board and fan.area.mask[one] and cell in paths.successors(one)
            ]

        return [
            self._arrow((row, column), source)
            for row, column in cells.tolist()
            if (row, column) != latest
            for source in sources((row, column))
        ]

    def _arrow(self, cell: Cell, source: Cell) -> Arrow:
        """It points the way of travel. At a fork it says how many of the cell's paths take it."""
        tail, head = (source, cell) if self._forward else (cell, source)
        counts, fan = self._counts, self._fan
        labelled = counts is not None and counts[source] != counts[cell] <= _LARGEST_LABEL
        label = str(counts[source]) if counts is not None and labelled else ""
        return Arrow(tail, head, self._trail.role, fan.shares.of_move(tail, head) if fan else 0.6, label)

    def _listing(self, filled: Scene, index: int) -> Scene:
        board, counts = self.analysis.board, self.analysis.counts
        assert counts is not None
        path, before = counts.path(index + 1), counts.path(index) if index else None
        title = text_of(board.problem).path_title(str(index + 1), elided(counts.total))
        more = counts.total - self._listed if index == self._listed - 1 else 0
        scene = self._lit(filled, trail_of(board, path, Role.PATH, False), title)
        return replace(scene, explanation=explain_listed(title, move_signs(path), path, before, more))

    def _walking(self, filled: Scene, index: int) -> Scene:
        board, carried = self.analysis.board, self._carried
        since, at = self._halts[index - 1] if index else -1, self._halts[index]
        # At the start it stands still, while the first cell changes what it has.
        token = Token(
            self._trail.cells[np.arange(since, at + 1).clip(0)],
            role=Role.WRONG if self._wrong else Role.TOKEN,
        )
        laden, trail = token, self._trail
        if carried is not None:
            held = carried[since + 1 : at + 2]
            levels = held / carried.max() if carried[0] else None
            laden = replace(token, label=lambda place: number(held.item(place)), levels=levels)
            trail = replace(trail, badges=carried[1 : at + 1])
        running = text_of(board.problem).running
        caption = running and msg("{path}, {carrying}", path=msg("The walk"), carrying=running.caption)
        scene = self._lit(filled, trail, caption)
        grid, table = scene.panels
        return replace(
            scene,
            panels=(replace(grid, tokens=[laden]), replace(table, tokens=[token])),
            explanation=explain_walk(board, self.path, carried, since, at, self._wrong),
            focus=self.path[at],
            seconds=_WALK_SECONDS if carried is not None else gliding_seconds(at),
        )


def _at_rest(token: Token) -> Token:
    label, levels, last = token.label, token.levels, len(token.cells) - 1
    return Token(
        token.cells[last:],
        label and (lambda _: label(last)),
        None if levels is None else levels[last:],
        token.role,
    )


def without_counts(*flows: Callable[[Window], list[Arrow]]) -> Callable[[Window], list[Arrow]]:
    return lambda window: [arrow._replace(label="") for flow in flows for arrow in flow(window)]


def _lit_where(panel: Panel, lit: Callable[[Window], Array], shades: Array) -> Panel:
    return replace(panel, shades=lambda window: np.where(lit(window), shades[window], panel.shades(window)))
