"""The grids that a solution is tried on."""

from itertools import product
from random import Random

import numpy as np

from visualizer.base.messages import InputError, msg
from visualizer.judge.grid import dungeon, max_score, min_path_sum, unique_paths
from visualizer.judge.grid.rules import THIN, TIES, Grids, Shape, drawn
from visualizer.judge.grid.simpler import board_of, stages
from visualizer.judge.inputs import EXTREME, LARGE, LARGEST, SMALL, Trial
from visualizer.solver.grid.board import Board
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.grid.solution import Solution

RULES = {
    "dungeon": dungeon.RULES,
    "max-score": max_score.RULES,
    "min-path-sum": min_path_sum.RULES,
    "unique-paths": unique_paths.RULES,
}
_BY_HAND = 12  # cells
# Plain recursion is quick up to the first side and hopeless from the second. Between them it would be
# waited for again and again.
_QUICK_SIDE, _HOPELESS_SIDE = 7, 18


class GridInputs:
    def __init__(self, problem: GridProblem, takes_sizes: bool) -> None:
        if problem.name not in RULES:
            raise InputError(msg("The judge’s limits for {problem} are not known.", problem=problem.name))
        self._problem, self._rules, self._takes_sizes = problem, RULES[problem.name], takes_sizes
        self.stages = stages(self._rules)

    def trials(self, chance: Random, plenty: int) -> list[Trial]:
        rules = self._rules
        if self._takes_sizes and rules.open_grids:
            grids = rules.open_grids(chance, plenty)
        else:
            mixed = [*self._extremes(chance), *rules.traps(chance), *self._random(chance, plenty)]
            grids = sorted(mixed, key=lambda one: (one[1].size, abs(one[1]).max()))
        return [Trial(kind, board_of(self._problem, rules, cells)) for kind, cells in grids]

    def expected(self, case: Board) -> str | None:
        if not self._is_within_limits(case):
            return None
        answer, greatest = Solution.of(case).answer(), self._rules.greatest_answer
        return answer if greatest is None or int(answer) <= greatest else None

    def work(self, case: Board) -> int:
        return case.cells.size

    def is_small(self, case: Board) -> bool:
        return case.cells.size <= _BY_HAND

    def _is_within_limits(self, board: Board) -> bool:
        rules, walls = self._rules, board.walls_in(board.cells)
        if not self._may_be(board.shape) or (self._takes_sizes and walls.any()):
            return False
        values = board.cells[~walls]
        if self._problem.lettered:
            if walls[board.start] or walls[board.goal]:
                return False
            values = values[1:-1]
        return bool(((values >= rules.values[0]) & (values <= rules.values[-1])).all())

    def _may_be(self, shape: Shape) -> bool:
        return all(side in self._rules.sides for side in shape) and (
            shape[0] == shape[1] or not self._rules.square
        )

    def _extremes(self, chance: Random) -> Grids:
        rules, most = self._rules, self._rules.sides[-1]
        ends = dict.fromkeys((rules.values[0], rules.values[-1]))
        for shape in filter(self._may_be, ((1, 1), (2, 2), (3, 3))):
            yield TIES, np.full(shape, rules.plainest)
            yield from ((EXTREME, np.full(shape, value)) for value in ends)
        for shape in filter(self._may_be, ((1, most), (most, 1), (2, most), (most, 2))):
            yield THIN, drawn(chance, shape, rules.palettes[-1])
            yield from ((THIN, np.full(shape, value)) for value in ends)
        for value in ends:
            yield EXTREME, np.full((_HOPELESS_SIDE, _HOPELESS_SIDE), value)
            yield LARGEST, np.full((most, most), value)
        yield LARGEST, drawn(chance, (most, most), rules.palettes[-1])

    def _random(self, chance: Random, plenty: int) -> Grids:
        def shapes(sides: range) -> list[Shape]:
            return [
                (rows, columns) for rows, columns in product(sides, sides) if self._may_be((rows, columns))
            ]

        quick = shapes(range(1, _QUICK_SIDE + 1))
        by_hand = [shape for shape in quick if shape[0] * shape[1] <= _BY_HAND and max(shape) <= 4]
        # Most faults need a choice of paths to show, and some need two choices in a row.
        roomy = [shape for shape in by_hand if min(shape) >= 3]
        for kind, among, count in (
            (SMALL, by_hand, max(len(by_hand), 12) * plenty),
            (SMALL, roomy, 24 * plenty),
            (SMALL, [shape for shape in quick if shape not in by_hand], 10 * plenty),
            (LARGE, shapes(range(_HOPELESS_SIDE, 41)), 2 + plenty),
        ):
            chance.shuffle(among)
            for index in range(count):
                yield kind, drawn(chance, among[index % len(among)], chance.choice(self._rules.palettes))


SUBJECT = GridInputs
