"""A grid's show after an edit: with the old values and the old path, or as a ripple through the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from visualizer.base.messages import msg
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.change import Change, Wave
from visualizer.scene.grid.panels import input_panel, step_arrows, step_marks, table_panel
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Area, Askable, LegendEntries, Mark, Panel, Role, Scene, Shade
from visualizer.solver.grid.problem import WALL_LETTER
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import EVERYTHING, Array, Cell, Window
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.what_if import (
    BEFORE_THE_RIPPLE,
    Outcome,
    after_the_edit,
    after_the_ripple,
    explain_again,
    not_reached_yet,
)

_CHANGED, _OLD_PATH = (Role.CHANGED, msg("changed (old value)")), (Role.GHOST, msg("old path"))


@dataclass(frozen=True, eq=False)
class WhatIf:
    """Any show of the edited grid. The old path waits for the table to be full, as the new one does."""

    show: Askable
    changes: Sequence[Change]  # one for each table
    outcome: Explanation | None = None  # for the finished picture, in place of its last cell's working

    @property
    def steps(self) -> int:
        return self.show.steps

    @property
    def fill_steps(self) -> int:
        return self.show.fill_steps

    def scene(self, step: int) -> Scene:
        scene = self._marked(self.show.scene(step), step)
        if step == self.steps and self.outcome:
            return replace(scene, explanation=self.outcome, kind=None)
        return scene

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        return self._marked(self.show.asked(step, panel, cell), step)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self.show.step_of(panel, cell)

    def _marked(self, scene: Scene, step: int) -> Scene:
        grid, *tables = scene.panels
        tables = [
            _with_old_values(table, _full_table(change.old), change.changed) if change.changed else table
            for table, change in zip(tables, self.changes, strict=True)
        ]
        return _with_the_edit(
            replace(scene, panels=(grid, *tables)), self.changes[0], step >= self.fill_steps
        )


@dataclass(frozen=True, eq=False)
class Ripple:
    """From the old table to the new, one step for each cell that the edit reaches, and then the new path."""

    own: GridShow
    change: Change

    @property
    def steps(self) -> int:
        return self.fill_steps + 1

    @property
    def fill_steps(self) -> int:
        return len(self._wave)

    def scene(self, step: int) -> Scene:
        if step == self.steps:
            return self._ending
        scene, (old, new) = self._unexplained(step), self._tables
        if step == 0:
            return scene
        cell = self._wave.cell(step)
        now = new.working(cell).as_step()
        marks, (grid, table) = step_marks(now), scene.panels
        return replace(
            scene,
            panels=(replace(grid, marks=marks[-1:]), replace(table, marks=marks, arrows=step_arrows(now))),
            explanation=explain_again(old, new, cell),
            focus=cell,
            kind=now.kind,
        )

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        if step == self.steps:
            return self._whole.asked(self.own.steps, panel, cell)
        scene, table = self._unexplained(step), self._tables[self._is_passed(step, cell)]
        now, (grid, shown) = table.working(cell).as_step(), scene.panels
        panels = (
            replace(grid, marks=[Mark(cell, Role.CURRENT)]),
            replace(shown, marks=step_marks(now), arrows=step_arrows(now)),
        )
        legend: LegendEntries = [(Role.CURRENT, msg("this cell")), *scene.legend[1:]]
        return replace(scene, panels=panels, explanation=self._ask(step, cell), legend=legend)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self._wave.step_of(cell)

    def table_at(self, step: int) -> GridTable:
        """With the old entries in the cells that the ripple has yet to reach."""
        (old, new), passed = self._tables, self._passed(step)(EVERYTHING)
        return replace(
            new, fields=[np.where(passed, *two) for two in zip(new.fields, old.fields, strict=True)]
        )

    @property
    def _wave(self) -> Wave:
        assert self.change.wave is not None
        return self.change.wave

    @property
    def _tables(self) -> tuple[GridTable, GridTable]:
        old, new = self.change.old.table, self.own.analysis.table
        assert old is not None and new is not None
        return old, new

    @property
    def _whole(self) -> WhatIf:
        return WhatIf(self.own, [self.change])

    @cached_property
    def _opening(self) -> Scene:
        return self.own.scene(0)

    @cached_property
    def _ending(self) -> Scene:
        outcome, cells = outcome_of(self.own, self.change), self.own.analysis.board.cells.size
        explanation = after_the_ripple(outcome, len(self._wave), cells)
        finished = self._whole.scene(self.own.steps)
        return replace(finished, explanation=explanation, kind=None, counter=explanation.title, summary="")

    def _passed(self, step: int) -> Callable[[Window], Array]:
        """Which cells of a window are up to date."""
        sweep, swept = self._wave.sweep, self._wave.swept(step)
        return lambda window: sweep.values_at(swept, window).filled

    def _is_passed(self, step: int, cell: Cell) -> bool:
        return self._wave.sweep.step_of((0, *cell)) <= self._wave.swept(step)

    def _ask(self, step: int, cell: Cell) -> Explanation:
        old, new = self._tables
        return explain_again(old, new, cell) if self._is_passed(step, cell) else not_reached_yet(old, cell)

    def _unexplained(self, step: int) -> Scene:
        changed, passed, ask = self.change.changed, self._passed(step), partial(self._ask, step)
        assert changed is not None
        old, new = _full_table(self.change.old), _full_table(self.own.analysis)
        marked = _with_old_values(
            new, old, _AreaSoFar(changed.mask, changed.role, whole=changed, passed=passed)
        )

        def waiting(window: Window) -> Array:
            found: Array = changed.mask[window] & ~passed(window)
            return found

        def shades(window: Window) -> Array:
            """On one scale, or an old value's colour could not be compared with its neighbours'."""
            scale, before = self.own.analysis.scale, self.change.old.solution.table
            assert scale is not None and before is not None
            return np.where(waiting(window), scale.shades(before, window), new.shades(window))

        def texts(window: Window) -> list[list[str]]:
            return [
                [before if waits else after for waits, before, after in zip(*rows, strict=True)]
                for rows in zip(
                    waiting(window).tolist(), old.texts(window), marked.texts(window), strict=True
                )
            ]

        grid = replace(self._opening.panels[0], ask=ask)
        table = replace(marked, shades=shades, texts=texts, ask=ask)
        scene = replace(self._opening, panels=(grid, table), explanation=BEFORE_THE_RIPPLE)
        return _with_the_edit(scene, self.change, True)


@dataclass(frozen=True, eq=False)
class _AreaSoFar(Area):
    """The part of an area that a ripple has passed, without a mask of the whole grid for every step."""

    whole: Area = field(kw_only=True)
    passed: Callable[[Window], Array] = field(kw_only=True)

    def seen_through(self, window: Window) -> Array:
        seen: Array = self.whole.seen_through(window) & self.passed(window)
        return seen


def outcome_of(own: GridShow, change: Change) -> Explanation:
    """How an edit changed the answer and the paths."""
    path, ghost = own.path, change.ghost
    old, new = (
        Outcome(one.solution, one.counts) if one.counts else None for one in (change.old, own.analysis)
    )
    moved = bool(path and ghost and not np.array_equal(ghost.cells, path))
    return after_the_edit(old, new, had=ghost is not None, has=path is not None, moved=moved)


def _full_table(analysis: Analysis) -> Panel:
    shades = analysis.table_shades
    return table_panel(analysis, lambda window: np.ones(shades[window].shape, bool), shades)


def _with_the_edit(scene: Scene, change: Change, with_ghost: bool) -> Scene:
    """Marks the edited cells of the grid, and lays the old path over it."""
    grid, *tables = scene.panels
    old = input_panel(change.old.board, change.old.input_shades.__getitem__)
    grid, legend = _with_old_values(grid, old, change.edited), [*scene.legend, _CHANGED]
    if with_ghost and change.ghost:
        grid, legend = replace(grid, trails=[change.ghost, *grid.trails]), [*legend, _OLD_PATH]
    return replace(scene, panels=(grid, *tables), legend=legend)


def _with_old_values(panel: Panel, old: Panel, area: Area) -> Panel:
    """Each cell of the area that has its new value has the old one on a last line, in brackets."""

    def texts(window: Window) -> list[list[str]]:
        found = [list(row) for row in panel.texts(window)]
        marked = area.mask[window] & (panel.is_input | (panel.shades(window) != Shade.EMPTY.value))
        if marked.any():
            before, walls = old.texts(window), old.shades(window) == Shade.WALL.value
            for row, column in np.argwhere(marked).tolist():
                was = WALL_LETTER if walls[row, column] else before[row][column]
                lines = found[row][column], was and "({})".format(was.replace("\n", ", "))
                found[row][column] = "\n".join(filter(None, lines))
        return found

    return replace(panel, texts=texts, areas=[*panel.areas, area])
