"""What is known of how people solve each problem, rightly and wrongly. A problem needs no entry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from visualizer.base.messages import Words
from visualizer.diagnosis.mistakes import Claim, Mistake, WrongMethod, constants_in, fitting
from visualizer.diagnosis.problems import dungeon, max_score, min_path_sum, sugoroku, unique_paths
from visualizer.diagnosis.problems.meanings import Meaning
from visualizer.solver.grid.table import GridTable
from visualizer.solver.subject import Problem
from visualizer.solver.trace import Cell


class Profile(NamedTuple):
    mistakes: Sequence[Mistake] = ()  # the likeliest first
    meanings: Sequence[Meaning] = ()  # what else a right program may keep in its cells
    # The mistakes that depend on the numbers in a program's text, such as a wrong modulus.
    with_constants: Callable[[Sequence[int]], Iterable[Mistake]] = lambda constants: ()
    wrong_methods: Mapping[str, WrongMethod] = {}
    needs_losses: bool = False  # Its table says little unless most of the grid's values are negative.
    remark: Callable[[Any, str | None], Words] = lambda case, got: ""  # on a failure and its answer

    def mistakes_in(self, source: str) -> list[Mistake]:
        """All that a program with this text might make."""
        methods = (method.as_mistake(name) for name, method in self.wrong_methods.items())
        return [*self.mistakes, *self.with_constants(constants_in(source)), *methods]


_PROFILES = {
    "dungeon": Profile(
        dungeon.MISTAKES, dungeon.MEANINGS, dungeon.with_constants, dungeon.FLAWED_METHODS, needs_losses=True
    ),
    "max-score": Profile(max_score.MISTAKES, max_score.MEANINGS, max_score.with_constants),
    "min-path-sum": Profile(min_path_sum.MISTAKES, min_path_sum.MEANINGS, min_path_sum.with_constants),
    "unique-paths": Profile(unique_paths.MISTAKES, unique_paths.MEANINGS),
    "sugoroku": Profile(sugoroku.MISTAKES, remark=sugoroku.as_fractions),
}


def profile_of(problem: Problem) -> Profile:
    return _PROFILES.get(problem.name, Profile())


def mistakes_giving(table: GridTable, cell: Cell, claim: Claim) -> list[Mistake]:
    """The problem's usual mistakes that give a wrong claim. A method that is wrong on purpose has none."""
    return fitting(() if table.method.wrong else profile_of(table.board.problem).mistakes, table, cell, claim)
