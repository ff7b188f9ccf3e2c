"""Asks for a grid's size, or for the recipe of a random one."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from visualizer.base.messages import InputError, msg
from visualizer.solver.grid.generator import Recipe, check_recipe
from visualizer.solver.grid.problem import Board, check_shape
from visualizer.teaching.grid.catalogue import text_of
from visualizer.ui.parts.dialogs import FormDialog
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.theme.appearance import tr

# A box that stopped at the limit would swallow a digit and take 20000 for 2000.
_LARGEST_TYPED = 2**31 - 1


def _number_box(value: int, lowest: int = 0) -> QSpinBox:
    box = for_numbers(QSpinBox())
    box.setRange(lowest, _LARGEST_TYPED)
    box.setValue(value)
    return box


class SizeDialog(FormDialog):
    def __init__(self, parent: QWidget, board: Board, title: str = "") -> None:
        super().__init__(parent, title or tr("Grid Size"))
        self._problem = board.problem
        self.rows = self.add(tr("&Rows"), _number_box(board.shape[0]))
        self.columns = self.add(tr("&Columns"), _number_box(board.shape[1]))
        self.rows.selectAll()

    def answer(self) -> object:
        shape = self.rows.value(), self.columns.value()
        check_shape(self._problem, shape)
        return shape


class RandomDialog(SizeDialog):
    def __init__(self, parent: QWidget, board: Board, last: Recipe | None) -> None:
        super().__init__(parent, board, tr("Random Grid"))
        problem = board.problem
        usual = Recipe(*board.shape, *text_of(problem).usual_values, seed=1, wall_density=0.15)
        recipe = replace(last, seed=(last.seed + 1) % _LARGEST_TYPED) if last else usual
        valued, walled = len(problem.values) > 1, problem.wall is not None
        self.lowest = self.add(tr("&Lowest value"), _number_box(recipe.lowest, -_LARGEST_TYPED), valued)
        self.highest = self.add(tr("&Highest value"), _number_box(recipe.highest, -_LARGEST_TYPED), valued)
        self.walls = self.add(tr("&Walls"), _number_box(round(100 * recipe.wall_density)), walled)
        self.walls.setSuffix("%")
        self.must_have_path = self.add("", QCheckBox(tr("Must have a &path")), walled)
        self.must_have_path.setChecked(recipe.must_have_path)
        self.seed = self.add(tr("&Seed"), _number_box(recipe.seed))
        self.seed.setToolTip(tr("The same seed always gives the same grid."))

    def answer(self) -> Recipe:
        if self.walls.value() > 100:
            raise InputError(msg("Walls can cover 100% of the grid at most."))
        recipe = Recipe(
            self.rows.value(),
            self.columns.value(),
            self.lowest.value(),
            self.highest.value(),
            self.seed.value(),
            wall_density=self.walls.value() / 100,
            must_have_path=self.must_have_path.isChecked(),
        )
        check_recipe(self._problem, recipe)
        return recipe
