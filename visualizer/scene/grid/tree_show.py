"""The recursive order of a grid problem, on its call tree."""

from dataclasses import dataclass, replace

import numpy as np

from visualizer.base.messages import msg
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Askable, Calls, Mark, Role, Scene, Shade, Trail
from visualizer.scene.playing import BOTH, TREE, Playing
from visualizer.scene.recursion.model import Recursion, Tree
from visualizer.scene.recursion.show import TREE_PLACE, about_call, chosen_call, tableless, with_tree
from visualizer.solver.grid.board import Board
from visualizer.solver.grid.orders import RECURSIVE
from visualizer.solver.grid.recursion import RecursionTrace
from visualizer.solver.grid.solution import order_in_use
from visualizer.solver.trace import Array, Cell
from visualizer.teaching.grid.catalogue import table_text
from visualizer.teaching.grid.steps import call_text, returned_text

_ONLY_IN_THE_TABLE = (
    Role.READ,
    Role.CHOSEN,
    Role.READER,
    Role.CHANGED,
    Shade.NO_PATH,
    Shade.PATH,
    Shade.EMPTY,
)


def has_tree(board: Board, playing: Playing) -> bool:
    """Two methods side by side have no room for one."""
    return not playing.compared and order_in_use(board.problem, playing.method, playing.order) == RECURSIVE


def shows_tree(board: Board, playing: Playing) -> bool:
    return has_tree(board, playing) and (playing.view in (TREE, BOTH) or not playing.memo)


def grid_recursion(analysis: Analysis, hide_answer: bool) -> Recursion:
    trace, table = analysis.trace, analysis.table
    assert isinstance(trace, RecursionTrace) and table is not None

    def result(call: int) -> str:
        cell = trace.cell_of(call)
        return "?" if hide_answer and cell == table.answer_cell else returned_text(table, cell)

    return Recursion(trace.calls(), lambda call: call_text(table, trace.cell_of(call)), result, True)


@dataclass(frozen=True, eq=False)
class GridTreeShow:
    """The grid stays, to be edited. With no memo there is no table, and the steps are the tree's own."""

    whole: Askable
    own: GridShow
    tree: Tree
    view: str | None

    @property
    def steps(self) -> int:
        return self.tree.end

    def scene(self, step: int) -> Scene:
        return self.dressed(self._plain(step), step)

    def dressed(self, scene: Scene, step: int, selected: int | None = None) -> Scene:
        """A scene of the table's, with the tree."""
        if self.view != BOTH or not self.tree.memo:
            legend = [entry for entry in scene.legend if entry[0] not in _ONLY_IN_THE_TABLE]
            scene = replace(scene, panels=scene.panels[:1], legend=legend)
        return with_tree(scene, self.tree, step, selected)

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        call = self._call_of(panel, cell)
        if panel == TREE_PLACE:
            if call is None:
                return self.scene(step)
            row, column = self._cells(np.array(call)).tolist()
            cell = row, column
        on_the_grid = cell in self.own.analysis.board
        if self.tree.memo and on_the_grid:
            return self.dressed(self.whole.asked(step, 1, cell), step, call)
        scene = self._plain(step)
        marks = [Mark(cell, Role.CURRENT)] if on_the_grid else []
        scene = replace(
            scene,
            panels=[replace(one, marks=marks, arrows=()) for one in scene.panels],
            explanation=scene.explanation if call is None else about_call(self.tree, step, call),
        )
        return self.dressed(scene, step, call)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        call = self._call_of(panel, cell)
        return None if call is None else min(int(self.tree.closed[call]), self.steps)

    def _cells(self, calls: Array) -> Array:
        trace = self.own.analysis.trace
        assert isinstance(trace, RecursionTrace)
        return np.asarray(trace.called_cells[self.tree.origins[calls]])

    def _call_of(self, panel: int, cell: Cell) -> int | None:
        if panel == TREE_PLACE:
            return chosen_call(self.tree, panel, cell)
        found = self.tree.originals[(self._cells(self.tree.originals) == cell).all(axis=1)]
        return int(found[0]) if len(found) else None

    def _plain(self, step: int) -> Scene:
        if self.tree.memo:
            return self.whole.scene(step)
        start, table = self.own.scene(0), self.own.analysis.table
        scene, grid = tableless(self.tree, step, start.headline), replace(start.panels[0], ask=None)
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
