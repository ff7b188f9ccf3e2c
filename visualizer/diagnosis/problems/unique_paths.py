"""Unique Paths' mistakes, and the other numbers that a right table may hold."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from visualizer.base.messages import msg
from visualizer.diagnosis.mistakes import Mistake, Outcomes, Solver
from visualizer.diagnosis.problems import common
from visualizer.diagnosis.problems.meanings import NEGATED
from visualizer.diagnosis.problems.wrong_solvers import last_entry, wrapped
from visualizer.solver.grid.problem import MODULUS, Board
from visualizer.solver.grid.table import GridTable, Working

_BOTH = (True, False)
_SIDES: tuple[Callable[[int, int], int], ...] = (min, max, lambda m, n: m, lambda m, n: n)


def _ways(
    forward: bool,
    board: Board,
    *,
    free: Callable[[int, int], int] = int.__add__,
    wall: Callable[[int, int], int] = lambda across, along: 0,
    base: Callable[[int], int] = lambda is_wall: 1 - is_wall,
) -> Any:
    return last_entry(
        board, forward, base, lambda is_wall, across, along, _: (wall if is_wall else free)(across, along), 0
    )


def _but(**parts: Any) -> list[Solver]:
    return [partial(_ways, forward, **parts) for forward in _BOTH]


def _one_more(table: GridTable, working: Working) -> Outcomes:
    if working.entry and working.chosen:
        yield (working.entry[0] + 1,)


def _one_more_inside(across: int, along: int) -> int:
    return across + along + (across > 0 and along > 0)


def _with_open_edges(forward: bool, past_a_wall_only: bool, board: Board) -> Any:
    """The first row and column are filled with 1, whatever walls lie before."""

    def rule(is_wall: int, across: int | None, along: int | None, _: object) -> int:
        if across is None or along is None:
            return 1 - is_wall * past_a_wall_only
        return 0 if is_wall else across + along

    return last_entry(board, forward, lambda is_wall: rule(is_wall, None, None, None), rule, None)


def _binomial(choose: Callable[[int, int], int], from_the_top: bool, board: Board) -> int:
    moves, chosen = sum(board.shape) - 2, choose(*board.shape) - 1
    ways = 1
    for index in range(1, chosen + 1):
        ways = wrapped(ways * (moves + 1 - index if from_the_top else moves - chosen + index))
        ways = abs(ways) // index * (1 if ways > 0 else -1)
    return ways


MISTAKES = (
    common.READ_A_WALL.made_by(
        *_but(base=lambda is_wall: 1),
        *_but(wall=int.__add__, base=lambda is_wall: 1),
        *_but(wall=int.__add__),
        *_but(wall=lambda across, along: 1, base=lambda is_wall: 1),
        *_but(wall=lambda across, along: along),  # in a rolling row
    ),
    Mistake(
        msg("filled the first row and column with 1"), msg("Along an edge, no path gets past a wall.")
    ).made_by(*(partial(_with_open_edges, *way) for way in product(_BOTH, _BOTH))),
    common.MISSED_A_NEIGHBOUR.made_by(
        *_but(free=lambda across, along: across), *_but(free=lambda across, along: along)
    ),
    Mistake(
        msg("added 1 for the cell"), msg("A step makes each path longer, but makes no new path."), _one_more
    ).made_by(*_but(free=lambda across, along: across + along + 1), *_but(free=_one_more_inside)),
    Mistake(
        msg("worked modulo {modulus:,}", modulus=MODULUS), msg("This judge wants the whole number of paths.")
    ).made_by(lambda board: _ways(True, board) % MODULUS),
    common.overflow(msg("The answer fits in 32 bits, but a product on the way to it does not.")).made_by(
        *(partial(_binomial, *way) for way in product(_SIDES, _BOTH))
    ),
)
MEANINGS = (NEGATED,)
