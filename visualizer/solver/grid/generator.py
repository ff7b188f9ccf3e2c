"""Random grids. One recipe always gives one grid."""

from dataclasses import dataclass

import numpy as np

from visualizer.base.messages import InputError, msg
from visualizer.solver.grid.problem import Board, GridProblem, check_shape, out_of_range
from visualizer.solver.trace import Array


@dataclass(frozen=True)
class Recipe:
    rows: int
    columns: int
    lowest: int
    highest: int
    seed: int
    wall_density: float = 0.0
    must_have_path: bool = True


def check_recipe(problem: GridProblem, recipe: Recipe) -> None:
    check_shape(problem, (recipe.rows, recipe.columns))
    for value in (recipe.lowest, recipe.highest):
        if value not in problem.values:
            raise InputError(out_of_range(problem, value))
    if recipe.lowest > recipe.highest:
        raise InputError(msg("The lowest value is above the highest."))


def generate(problem: GridProblem, recipe: Recipe) -> Board:
    check_recipe(problem, recipe)
    shape = recipe.rows, recipe.columns
    random = np.random.default_rng(recipe.seed)
    cells = random.integers(recipe.lowest, recipe.highest, shape, endpoint=True)
    if problem.wall is not None:
        walls = random.random(shape) < recipe.wall_density
        walls[_staircase(shape, random) if recipe.must_have_path else ([0, -1], [0, -1])] = False
        cells[walls] = problem.wall
    return Board.of(problem, cells)


def _staircase(shape: tuple[int, int], random: "np.random.Generator") -> tuple[Array, Array]:
    """The rows and columns of a random path between the corners, which every problem can walk."""
    downs = random.permutation(np.arange(sum(shape) - 2) < shape[0] - 1)
    return np.append([0], downs.cumsum()), np.append([0], (~downs).cumsum())
