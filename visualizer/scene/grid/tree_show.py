"""The recursive order of a grid problem, on its call tree."""

from dataclasses import replace

import numpy as np

from visualizer.base.messages import msg
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Askable, Calls, Mark, Role, Scene, Shade, Trail
from visualizer.scene.playing import BOTH, TREE, Playing
from visualizer.scene.recursion import Recursion, Tree, TreeShow
from visualizer.solver.grid.orders import RECURSIVE
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.recursion import RecursionTrace
from visualizer.solver.grid.solution import order_in_use
from visualizer.solver.trace import Array, Cell
from visualizer.teaching.grid.catalogue import table_text
from visualizer.teaching.grid.steps import call_text, returned_text

_MOST_SEARCHED = 20_000  # calls, within a frame
_ONLY_IN_THE_TABLE = (
    Role.READ,
    Role.CHOSEN,
    Role.READER,
    Shade.NO_PATH,
    Shade.PATH,
    Shade.EMPTY,
)


def has_tree(board: Board, playing: Playing) -> bool:
    """Two methods side by side have no room for one."""
    return not playing.compared and order_in_use(board.problem, playing.method, playing.order) == RECURSIVE


def shows_tree(board: Board, playing: Playing) -> bool:
    return (
        has_tree(board, playing) and not playing.ripple and (playing.view in (TREE, BOTH) or not playing.memo)
    )


def grid_recursion(analysis: Analysis, hide_answer: bool) -> Recursion:
    trace, table = analysis.trace, analysis.table
    assert isinstance(trace, RecursionTrace) and table is not None

    def result(call: int) -> str:
        cell = trace.cell_of(call)
        return "?" if hide_answer and cell == table.answer_cell else returned_text(table, cell)

    return Recursion(trace.calls(), lambda call: call_text(table, trace.cell_of(call)), result, True)


class GridTreeShow(TreeShow):
    """The grid stays, to be edited. With no memo there is no table."""

    def __init__(self, whole: Askable, own: GridShow, tree: Tree, view: str | None) -> None:
        self.whole, self.own, self.tree, self.view = whole, own, tree, view
        self.fill_steps = self._end = tree.end
        self.steps = tree.end + (0 if tree.cut_short else whole.steps - whole.fill_steps)

    def scene(self, step: int) -> Scene:
        """The traceback picks out the call of the cell that it has come to."""
        scene = self._plain(step)
        traced = (
            scene.focus if step > self.fill_steps and len(self.tree.originals) <= _MOST_SEARCHED else None
        )
        return self.dressed(scene, step, self._call_of(traced) if traced else None)

    def _beside_the_tree(self, scene: Scene) -> Scene:
        if self.view == BOTH and self.tree.memo:
            return scene
        legend = [entry for entry in scene.legend if entry[0] not in _ONLY_IN_THE_TABLE]
        return replace(scene, panels=scene.panels[:1], legend=legend, flights=())

    def _about_cell(self, step: int, panel: int, cell: Cell) -> tuple[Scene, int | None]:
        call = self._call_of(cell)
        return self._about(step, cell, call), call

    def _about_call(self, step: int, call: int) -> Scene:
        row, column = self._cells(np.array(call)).tolist()
        return self._about(step, (row, column), call)

    def _about(self, step: int, cell: Cell, call: int | None) -> Scene:
        on_the_grid = cell in self.own.analysis.board
        if self.tree.memo and on_the_grid:
            return self.whole.asked(step, 1, cell)
        scene = self._plain(min(step, self.fill_steps))
        marks = [Mark(cell, Role.CURRENT)] if on_the_grid else []
        return replace(
            scene,
            panels=[replace(one, marks=marks, arrows=()) for one in scene.panels],
            explanation=scene.explanation if call is None else self._explain_call(step, call),
        )

    def _step_of_cell(self, panel: int, cell: Cell) -> int | None:
        return self._step_of_return(self._call_of(cell))

    def _cells(self, calls: Array) -> Array:
        trace = self.own.analysis.trace
        assert isinstance(trace, RecursionTrace)
        return np.asarray(trace.called_cells[self.tree.origins[calls]])

    def _call_of(self, cell: Cell) -> int | None:
        found = self.tree.originals[(self._cells(self.tree.originals) == cell).all(axis=1)]
        return int(found[0]) if len(found) else None

    def _plain(self, step: int) -> Scene:
        if self.tree.memo:
            return self.whole.scene(step)
        if step > self.fill_steps:
            return replace(self.whole.scene(step - self.fill_steps + self.whole.fill_steps), summary="")
        start, table = self.own.scene(0), self.own.analysis.table
        scene, grid = self._tableless(step, start.headline), replace(start.panels[0], ask=None)
        if step == 0 or table is None:
            return replace(scene, panels=(grid,))
        stack = self._cells(np.array(self.tree.stack(self.tree.call_at(step))))
        row, column = stack[-1].tolist()
        grid = replace(grid, marks=[Mark((row, column), Role.CURRENT)], trails=[Trail(stack, Role.OPEN_CALL)])
        return replace(
            scene,
            panels=(grid,),
            legend=[(Role.CURRENT, msg("this step")), (Role.OPEN_CALL, msg("open calls"))],
            focus=(row, column),
            calls=Calls(table_text(table).function, stack),
        )
