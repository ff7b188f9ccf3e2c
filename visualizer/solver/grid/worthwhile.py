"""Different small grids that are worth doing by hand. One seed always gives the same ones, in one order."""

import random
from collections.abc import Iterator
from itertools import islice, product

import numpy as np

from visualizer.base.messages import InputError, counted, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.solver.grid.generator import Recipe, generate
from visualizer.solver.grid.problem import Board, GridProblem, TableMethod, WalkMethod
from visualizer.solver.grid.solution import Solution

SIDES = range(2, 13)
_WALL_DENSITY = 0.22
_PATIENCE = 600  # random grids in a row that are no use, before giving up on chance
_MOST_LISTED = 20_000
_ONE_SINGLE_IN = 5


def is_worthwhile(board: Board) -> bool:
    """It has a path, its answer is neither 0 nor 1, and the problem's greedy walk misses the best."""
    problem, paths = board.problem, Solution.of(board).paths
    if paths.first is None:
        return False
    if problem.worth is None:
        return paths.count().total > 1
    best = problem.worth(board.along(paths.first))
    walks = (one.walk(board.cells) for one in problem.methods.values() if isinstance(one, WalkMethod))
    return best not in (0, 1) and all(problem.worth(board.along(walk)) != best for walk in walks)


def worthwhile_grids(
    problem: GridProblem, shape: tuple[int, int], count: int, seed: int, progress: Progress = unwatched
) -> list[Board]:
    """Raises InputError if the size has too few. A larger count only adds to a smaller one's grids."""
    found: list[Board] = []
    grids = each_worthwhile(problem, shape, seed, lambda _: progress(len(found) / count))
    for board in islice(grids, count):
        found.append(board)
    size = "{} × {}".format(*shape)
    if count and not found:
        raise InputError(msg("No {size} grid is worth doing. Choose a larger size.", size=size))
    if len(found) < count:
        raise InputError(
            counted(
                "Only {count:,} grid of {size} is worth doing. Choose a larger size, or fewer grids.",
                "Only {count:,} grids of {size} are worth doing. Choose a larger size, or fewer grids.",
                len(found),
                size=size,
            )
        )
    return found


def each_worthwhile(
    problem: GridProblem, shape: tuple[int, int], seed: int, progress: Progress = unwatched
) -> Iterator[Board]:
    """Where the answer counts the best paths, most have several: a count of 1 is only a guess to rule out.

    So at most one in five has a single best path, until the size has no others left.
    """
    usual = next(iter(problem.methods.values()))
    counts = isinstance(usual, TableMethod) and usual.recurrence.count_field is not None
    put_off: list[Board] = []
    given = singles = 0
    for board in _candidates(problem, shape, seed, progress):
        single = counts and Solution.of(board).paths.count().total == 1
        if single and (singles + 1) * _ONE_SINGLE_IN > given + 1:
            put_off.append(board)
        else:
            given, singles = given + 1, singles + single
            yield board
    yield from put_off


def _candidates(
    problem: GridProblem, shape: tuple[int, int], seed: int, progress: Progress
) -> Iterator[Board]:
    """Random ones first. When those run dry, a size with few grids is searched to the end."""
    if not all(side in SIDES for side in shape):
        raise InputError(
            msg("Sizes go from {least} × {least} to {most} × {most}.", least=SIDES[0], most=SIDES[-1])
        )
    chance = random.Random(f"{seed}")  # As text, since an integer seed loses its sign.
    values = [value for value in problem.small_values if value in problem.values]
    met: set[bytes] = set()

    def is_of_use(board: Board) -> bool:
        progress(0)
        known = len(met)
        met.add(board.cells.tobytes())
        return len(met) > known and is_worthwhile(board)

    misses = 0
    while misses < _PATIENCE:
        board = generate(
            problem, Recipe(*shape, values[0], values[-1], chance.getrandbits(64), _WALL_DENSITY)
        )
        misses += 1
        if is_of_use(board):
            misses = 0
            yield board
    yield from filter(is_of_use, _every_grid(problem, shape, values, chance))


def _every_grid(
    problem: GridProblem, shape: tuple[int, int], values: list[int], chance: random.Random
) -> Iterator[Board]:
    """With no wall on a corner. None at all, if they are too many to list."""
    inner = values if problem.wall is None else [*values, problem.wall]
    corner, between = values[:1] if problem.lettered else values, shape[0] * shape[1] - 2
    if len(corner) ** 2 * len(inner) ** between <= _MOST_LISTED:
        grids = list(product(corner, *[inner] * between, corner))
        chance.shuffle(grids)
        yield from (Board.of(problem, np.reshape(cells, shape)) for cells in grids)
