"""The scenes of one method filling its table, tracing its paths, and ending with them lit."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, partial

from visualizer.base.messages import Message, Words, msg
from visualizer.base.numbers import elided
from visualizer.scene.grid.analysis import Analysis, Weights
from visualizer.scene.grid.cell_explanation import about_cell
from visualizer.scene.grid.panels import (
    input_panel,
    lit_along,
    move_signs,
    offset_in,
    step_arrows,
    step_marks,
    table_panel,
    trail_of,
)
from visualizer.scene.grid.traceback import Phase, Traceback, phase_at
from visualizer.scene.model import Arrow, Calls, LegendEntries, Mark, Panel, Role, Scene, Shade, Trail
from visualizer.scene.traceback import traceback_counter
from visualizer.solver.grid.paths import follow
from visualizer.solver.grid.problem import Path
from visualizer.solver.grid.recursion import RecursionTrace
from visualizer.solver.trace import Array, Cell, Step, Window
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import coaching_of, table_text, text_of
from visualizer.teaching.grid.steps import (
    before_the_first_step,
    explain_call,
    explain_cell,
    explain_move,
    tally_words,
    withheld,
)
from visualizer.teaching.grid.surviving import how_they_differ
from visualizer.teaching.grid.traceback import NO_PATH_FOUND, conclusion, verdict
from visualizer.teaching.phrases import HIDDEN

_STEP_LEGEND = ((Role.CURRENT, msg("this step")), (Role.READ, msg("reads")), (Role.CHOSEN, msg("chosen")))


@dataclass(frozen=True, eq=False)
class GridShow:
    analysis: Analysis
    path_number: int = 1
    hide_answer: bool = False
    show_survivors: bool = False
    concludes: bool = True  # or else its finished picture keeps the last cell's working, as a still does

    @property
    def steps(self) -> int:
        if self.hide_answer:
            return self.fill_steps
        return self.fill_steps + (sum(self.traceback.lengths.values()) if self.traceback else 0) + 1

    @property
    def fill_steps(self) -> int:
        return len(self.analysis.trace)

    @cached_property
    def path(self) -> Path | None:
        counts = self.analysis.counts
        return (
            self.analysis.first_path
            if self.path_number == 1 or counts is None
            else counts.path(self.path_number)
        )

    @cached_property
    def traceback(self) -> Traceback | None:
        return None if self.hide_answer or self.path is None else Traceback(self.analysis, self.path)

    @property
    def walk_steps(self) -> int:
        """They come just before the finished picture."""
        return self.traceback.lengths[Phase.WALK] if self.traceback else 0

    @property
    def walkable(self) -> bool:
        return self.path is not None and len(self.path) > 1

    def scene(self, step: int) -> Scene:
        if (later := step - self.fill_steps) <= 0:
            return self._filling(step)
        if step == self.steps or self.traceback is None:
            scene = self._with_paths(self._filling(step))
            scene = replace(scene, explanation=self._conclusion(scene)) if self.concludes else scene
        else:
            scene = self.traceback.scene(self.filled, *phase_at(self.traceback.lengths, later))
        return replace(scene, counter=traceback_counter(later, self.steps - self.fill_steps))

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self.analysis.trace.step_of((0, *cell))

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        """A step's scene with one cell's explanation in place of the step's own."""
        scene, table = self.scene(step), self.analysis.table
        marks, arrows = [Mark(cell, Role.CURRENT)], []
        if table is not None:
            working = table.working(cell).as_step()
            working = replace(working, chosen=()) if self._is_secret(step, cell) else working
            marks = [*(Mark(reader, Role.READER) for reader in table.readers(cell)), *step_marks(working)]
            arrows = step_arrows(working)
        grid, filled = scene.panels
        scene = replace(
            scene,
            panels=(
                replace(grid, marks=marks[-1:], arrows=(), tokens=()),
                replace(filled, marks=marks, arrows=arrows, flow=None, trails=(), tokens=()),
            ),
            explanation=self._ask(step, cell),
            legend=[(Role.CURRENT, msg("this cell")), *_STEP_LEGEND[1:], (Role.READER, msg("read by"))],
            focus=None,
            summary="",
            flights=(),
        )
        return scene if self._is_secret(step, cell) else _with_discarded_path(scene, self.analysis, cell)

    @cached_property
    def filled(self) -> Scene:
        """The full table with no marks, for the traceback to draw on."""
        return replace(self._bare(self.fill_steps), legend=self._shade_legend)

    def _bare(self, step: int) -> Scene:
        analysis, ask = self.analysis, partial(self._ask, step)
        grid = replace(input_panel(analysis.board, analysis.input_shades.__getitem__), ask=ask)
        shades = analysis.table_shades
        if step == self.steps and analysis.weights and not self.hide_answer:
            shades = analysis.weights.shades
        table = table_panel(analysis, partial(self._filled, min(step, self.fill_steps)), shades)
        table = replace(table, ask=ask)
        headline = (
            HIDDEN
            if self.hide_answer
            else text_of(analysis.board.problem).headline(analysis.solution, analysis.counts)
        )
        return Scene((grid, table), Explanation(""), headline, [*_STEP_LEGEND, *self._shade_legend])

    def _filling(self, step: int) -> Scene:
        analysis, trace, bare = self.analysis, self.analysis.trace, self._bare(step)
        if (step := min(step, self.fill_steps)) == 0:
            recursive = isinstance(trace, RecursionTrace)
            return replace(bare, explanation=before_the_first_step(analysis.solution, recursive))
        grid, table = bare.panels
        now = trace.step(step)
        secret = self._is_secret(step, now.focus[1:]) and bool(now.writes)
        now = replace(now, chosen=()) if secret else now
        marks = step_marks(now)
        scene = Scene(
            (replace(grid, marks=marks[-1:]), replace(table, marks=marks, arrows=step_arrows(now))),
            self._explain(step, now, secret),
            bare.headline,
            bare.legend,
            focus=now.focus[1:],
            kind=now.kind,
        )
        scene = _with_calls(scene, trace, step) if isinstance(trace, RecursionTrace) else scene
        return _with_discarded_path(scene, analysis, now.focus[1:]) if now.chosen else scene

    def _explain(self, step: int, now: Step, secret: bool) -> Explanation:
        table, trace = self.analysis.table, self.analysis.trace
        if table is None:
            return explain_move(self.analysis.board, now)
        if secret:
            return withheld(table, now.focus[1:])
        return (
            explain_call(trace, table, step)
            if isinstance(trace, RecursionTrace)
            else explain_cell(table, now.focus[1:])
        )

    def _filled(self, step: int, window: Window) -> Array:
        table, filled = self.analysis.table, self.analysis.trace.values_at(step, window).filled
        if self.hide_answer and table and (found := offset_in(window, table.answer_cell, table.board.shape)):
            filled[found] = False
        if table is None and step:  # With no table, what a step reads is the grid's own values.
            for slot in self.analysis.trace.step(step).reads:
                if found := offset_in(window, slot[1:], self.analysis.board.shape):
                    filled[found] = True
        return filled

    def _is_secret(self, step: int, cell: Cell) -> bool:
        if not self.hide_answer or cell not in self.analysis.board:
            return False
        return not self._filled(step, (slice(cell[0], cell[0] + 1), slice(cell[1], cell[1] + 1)))[0, 0]

    def _ask(self, step: int, cell: Cell) -> Explanation:
        return about_cell(
            self.analysis, cell, hide_value=self._is_secret(step, cell), hide_paths=self.hide_answer
        )

    @property
    def _shade_legend(self) -> LegendEntries:
        table = self.analysis.table
        cut_off = (
            msg("no path from the start") if table and table.method.forward else msg("no path to the goal")
        )
        meanings = {Shade.WALL: msg("wall"), Shade.NO_PATH: cut_off}
        return [(shade, meanings[shade]) for shade in self.analysis.obstacles]

    @cached_property
    def _leaves_cells_empty(self) -> bool:
        trace, board = self.analysis.trace, self.analysis.board
        if not isinstance(trace, RecursionTrace):
            return False
        return not (trace.values_at(len(trace)).filled | board.walls_in(board.cells)).all()

    @cached_property
    def _trail(self) -> Trail:
        assert self.path is not None
        return trail_of(
            self.analysis.board, self.path, Role.WRONG if self.analysis.solution.method.wrong else Role.PATH
        )

    @cached_property
    def _path_words(self) -> Words:
        assert self.path is not None
        running = text_of(self.analysis.board.problem).running
        arrows = move_signs(self.path)
        if running is None:
            return arrows or msg("The start is the goal.")
        values = running.line(self.analysis.board.along(self.path))
        return msg("{moves}\n{values}", moves=arrows, values=values) if self.walkable else values

    @property
    def _path_title(self) -> Message:
        counts = self.analysis.counts
        total = elided(counts.total) if counts else "…"
        return text_of(self.analysis.board.problem).path_title(elided(self.path_number), total)

    def _conclusion(self, finished: Scene) -> Explanation:
        if self.path is None:
            return NO_PATH_FOUND
        board, best, moves = self.analysis.board, self.analysis.right_path, move_signs(self.path)
        worth, phrase = board.problem.worth, coaching_of(board.problem).worth
        if best and worth:
            return verdict(worth(board.along(self.path)), worth(board.along(best)), moves, move_signs(best))
        achieves = phrase(worth(board.along(self.path))) if worth and phrase else ""
        return conclusion(finished.headline.figure, self._path_title, moves, achieves)

    def _with_paths(self, scene: Scene) -> Scene:
        analysis, text = self.analysis, text_of(self.analysis.board.problem)
        legend = self._shade_legend
        if self._leaves_cells_empty:
            legend.append((Shade.EMPTY, msg("never called")))
        if self.path is None:
            return replace(
                scene, legend=legend, focus=None, path=msg("No path leads from the start to the goal.")
            )
        grid, table = (replace(panel, marks=(), arrows=(), trails=[self._trail]) for panel in scene.panels)
        name = self._path_title
        if analysis.solution.method.wrong:
            name = msg("The path that the wrong method picks")
        caption = (
            msg("{path}, {carrying}", path=name, carrying=text.running.caption) if text.running else name
        )
        grid, table = (
            replace(grid, caption=caption),
            replace(table, trails=[replace(self._trail, badges=None)]),
        )
        if not text.signed:  # Where green means a gain, the shades stay as they are.
            grid = lit_along(grid, self._trail)
        legend.insert(0, (self._trail.role, name if analysis.solution.method.wrong else text.paths_title))
        if analysis.weights:
            table = _weighted(table, analysis, analysis.weights)
            legend.insert(1, (Shade.PATH, text.shading))
        if self.show_survivors and analysis.survivors:
            grid = replace(grid, areas=[analysis.survivors])
            legend.append((Role.SURVIVES, msg("also survives")))
        scene = replace(scene, panels=(grid, table), legend=legend, focus=None, path=self._path_words)
        if analysis.surviving is None or analysis.counts is None:
            return scene
        note = how_they_differ(analysis.surviving, analysis.counts.total, analysis.solution.answer())
        return replace(scene, path=msg("{note}\n\n{path}", note=note, path=scene.path), uncounted=note)


def _weighted(table: Panel, analysis: Analysis, weights: Weights) -> Panel:
    def flow(window: Window) -> list[Arrow]:
        top, left = (part.start or 0 for part in window)
        rows, columns = weights.area.mask[window].nonzero()
        return [
            Arrow(cell, onward, Role.PATH, weights.shares.of_move(cell, onward))
            for cell in zip((rows + top).tolist(), (columns + left).tolist(), strict=True)
            for onward in analysis.solution.paths.successors(cell)
        ]

    return replace(table, trails=(), flow=flow, areas=[weights.area, *table.areas])


def _with_calls(scene: Scene, trace: RecursionTrace, step: int) -> Scene:
    stack = trace.stack(step)
    grid, table = scene.panels
    chain = [Trail(stack, Role.OPEN_CALL)]
    return replace(
        scene,
        panels=(replace(grid, trails=chain), replace(table, trails=chain)),
        legend=[*scene.legend, (Role.OPEN_CALL, msg("open calls"))],
        calls=Calls(table_text(trace.table).function, stack),
        summary=tally_words(trace.tally(step)),
    )


def _with_discarded_path(scene: Scene, analysis: Analysis, cell: Cell) -> Scene:
    """Where a table keeps one path into each cell, adds the one that this cell gives up."""
    table = analysis.table
    if table is None or not table_text(table).discards:
        return scene
    losers = [neighbour.cell for neighbour, _ in table.working(cell).usable if not neighbour.chosen]
    if not losers:
        return scene
    path = [*follow(analysis.solution.choices, table.offsets, losers[0])[::-1], cell]
    grid, panel = scene.panels
    panel = replace(
        panel,
        marks=[mark for mark in panel.marks if mark.cell != losers[0]],
        arrows=[arrow for arrow in panel.arrows if arrow.tail != losers[0]],
        trails=[*panel.trails, trail_of(table.board, path, Role.DISCARDED, False)],
    )
    return replace(scene, panels=(grid, panel), legend=[*scene.legend, (Role.DISCARDED, msg("thrown away"))])
