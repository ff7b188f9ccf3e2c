"""The Spec of a grid problem."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from random import Random
from typing import Any

import numpy as np

from visualizer.formats.reader import read_text
from visualizer.judge.layouts import LayoutFinder
from visualizer.judge.model import InputForm
from visualizer.judge.spec import EXTREME, LARGE, LARGEST, SMALL, Spec, Trial
from visualizer.judge.specs.grid.layouts import layout_for
from visualizer.judge.specs.grid.rules import THIN, TIES, Grids, GridShape, Rules, drawn
from visualizer.judge.specs.grid.simpler import board_of, stages
from visualizer.languages.model import Argument, Signature
from visualizer.solver.grid.problem import Board, GridProblem
from visualizer.solver.grid.solution import Solution
from visualizer.solver.shrinking import Simplifier
from visualizer.solver.subject import Case

_SIZE = re.compile(r"[mnhwrc]|(n|num)?_?(rows?|col(umn)?s?)|height|width|size")
_WIDTH = re.compile(r"[wc]|.*col.*|width")
_DEFAULT_SIDE, _DEFAULT_REACH = 100, 1000  # so that a sum along a path fits an `int`
_BY_HAND = 12  # cells
# Plain recursion is fast up to the first side and hopeless from the second. Between them it would be
# waited for again and again.
_FEASIBLE_SIDE, _HOPELESS_SIDE = 7, 18


@dataclass(frozen=True)
class GridSpec(Spec):
    problem: GridProblem
    rules: Rules
    methods: tuple[str, ...]  # the names that the judge prescribes
    easy_grids: Sequence[list[Any]]  # the probes, as documents hold them; the last is square
    takes_sizes: bool = False  # The program is told only `m, n`, so a grid may have no walls.

    def case_in(self, text: str) -> Case:
        return read_text(text, self.problem).case

    @cached_property
    def stages(self) -> list[Simplifier[Board]]:
        return stages(self.rules)

    def trials(self, chance: Random, plenty: int) -> list[Trial]:
        rules = self.rules
        if self.takes_sizes and rules.open_grids:
            grids = rules.open_grids(chance, plenty)
        else:
            mixed = [*self._extremes(chance), *rules.traps(chance), *self._random(chance, plenty)]
            grids = sorted(mixed, key=lambda one: (one[1].size, abs(one[1]).max()))
        return [Trial(kind, board_of(self.problem, rules, cells)) for kind, cells in grids]

    def expected(self, case: Board) -> str | None:
        if case.problem is not self.problem or not self._is_within_limits(case):
            return None
        answer, greatest = Solution.of(case).answer(), self.rules.greatest_answer
        return answer if greatest is None or int(answer) <= greatest else None

    def work(self, case: Board) -> int:
        return case.cells.size

    def is_small(self, case: Board) -> bool:
        return case.cells.size <= _BY_HAND

    def may_overflow(self, case: Board) -> bool:
        """Returns whether the judge accepts programs that overflow an `int` here, by never sending its like.

        In Unique Paths II, a dead end can be reached in more than 2³¹ ways while the answer is small. The
        constraints allow that, but the usual solution, which counts from the start in an `int`, is accepted.
        Counting from the goal has no such excuse, unless the grid overflows in both directions.
        """
        if not self.problem.walls_only:
            return False
        ways = [0, 1] + [0] * (case.shape[1] - 1)
        for row in case.walls_in(case.cells).tolist():
            for column, is_wall in enumerate(row, 1):
                ways[column] = 0 if is_wall else ways[column] + ways[column - 1]
            if max(ways) >= 2**31:
                return True
        return False

    @property
    def signature(self) -> Signature:
        usage = "(grid) / (m, n)" if self.problem.walls_only else "(grid)"
        return Signature(self.problem.name, self.methods, usage, self._bind)

    def values(self, case: Board) -> Mapping[str, Any]:
        return {"grid": case.plain(), "rows": case.shape[0], "columns": case.shape[1]}

    def probes(self, layout: InputForm) -> list[Board]:
        boards = [self.problem.case_of(plain) for plain in self.easy_grids]
        if "grid" in layout.given:
            return boards
        return [Board.of(self.problem, np.full(one.shape, self.rules.plainest)) for one in boards]

    def layout_for(self, source: str, finder: LayoutFinder) -> InputForm:
        return layout_for(self.problem, source, finder)

    def narrowed_to(self, form: InputForm) -> "GridSpec":
        return replace(self, takes_sizes="grid" not in form.given)

    def _bind(self, parameters: Sequence[str]) -> list[Argument]:
        """Guesses from the parameters' names which is the grid and which are its sizes.

        A name such as `n` or `rows` is a size, and the one other name is the grid: `(grid, n, m)` gets the
        grid, its rows and its columns. The rows come first unless the first size is named like a width, so
        a program that means columns by a first `n` is given them crossed.
        """
        grid = Argument("grid", [""] if self.problem.lettered else [[0]])
        names = [one.lower() for one in parameters]
        sizes = [name for name in names if _SIZE.fullmatch(name)]
        if len(names) == 2 and self.problem.walls_only and len(sizes) != 1:
            sizes = names
        elif len(names) - len(sizes) != 1 or len(sizes) not in ((1, 2) if self.rules.square else (2,)):
            return [grid]
        order = ["columns", "rows"] if _WIDTH.fullmatch(sizes[0]) else ["rows", "columns"]
        return [Argument(order.pop(0), 0) if name in sizes else grid for name in names]

    def _is_within_limits(self, board: Board) -> bool:
        rules, walls = self.rules, board.walls_in(board.cells)
        if not self._may_be(board.shape) or (self.takes_sizes and walls.any()):
            return False
        values = board.cells[~walls]
        if self.problem.lettered:
            if walls[board.start] or walls[board.goal]:
                return False
            values = values[1:-1]
        return bool(((values >= rules.values[0]) & (values <= rules.values[-1])).all())

    def _may_be(self, shape: GridShape) -> bool:
        return all(side in self.rules.sides for side in shape) and (
            shape[0] == shape[1] or not self.rules.square
        )

    def _extremes(self, chance: Random) -> Grids:
        rules, most = self.rules, self.rules.sides[-1]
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
        def shapes(sides: range) -> list[GridShape]:
            return [
                (rows, columns) for rows, columns in product(sides, sides) if self._may_be((rows, columns))
            ]

        feasible = shapes(range(1, _FEASIBLE_SIDE + 1))
        by_hand = [shape for shape in feasible if shape[0] * shape[1] <= _BY_HAND and max(shape) <= 4]
        # Most faults need a choice of paths to show, and some need two choices in a row.
        roomy = [shape for shape in by_hand if min(shape) >= 3]
        for kind, among, count in (
            (SMALL, by_hand, max(len(by_hand), 12) * plenty),
            (SMALL, roomy, 24 * plenty),
            (SMALL, [shape for shape in feasible if shape not in by_hand], 10 * plenty),
            (LARGE, shapes(range(_HOPELESS_SIDE, 41)), 2 + plenty),
        ):
            chance.shuffle(among)
            for index in range(count):
                yield kind, drawn(chance, among[index % len(among)], chance.choice(self.rules.palettes))


def default_spec(problem: GridProblem) -> GridSpec:
    """Makes a Spec from what a problem declares: its values near zero, its wall, and no traps."""

    def near_zero(reach: int) -> range:
        lowest, highest = problem.values[0], problem.values[-1]
        middle = min(max(0, lowest), highest)
        return range(max(lowest, middle - reach), min(highest, middle + reach) + 1)

    walls = [] if problem.wall is None else [problem.wall]
    rules = Rules(
        sides=range(1 + problem.lettered, _DEFAULT_SIDE + 1),
        values=near_zero(_DEFAULT_REACH),
        # One cell in five is a wall.
        palettes=[[*one] * 4 + walls * len(one) for one in map(near_zero, (1, 3, 9, _DEFAULT_REACH))],
        square=problem.lettered,
        greatest_answer=2**31 - 1 if problem.answer is None else None,
    )
    chance, easy_grids = Random(0), []
    for shape in ((4, 4), (5, 5), (3, 3)) if rules.square else ((3, 4), (4, 3), (3, 3)):
        cells = drawn(chance, shape, near_zero(20))
        if walls:
            cells[1, 1] = problem.wall
        easy_grids.append(board_of(problem, rules, cells).plain())
    return GridSpec(problem, rules, (), easy_grids)
