"""The grid problems, solved with each of their usual mistakes.

These use Python's own integers, since a mistake may leave the range that the solver counts on.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import inf
from typing import Any, TypeAlias

from visualizer.base.messages import msg
from visualizer.diagnosis import mistakes as m
from visualizer.diagnosis.catalogue import profile_of
from visualizer.diagnosis.suspect import OVERFLOW, Suspect, answering, wrapped
from visualizer.solver.grid.board import Board
from visualizer.solver.grid.problem import MODULUS, GridProblem
from visualizer.solver.grid.solution import Solution

INT_MAX = 2**31 - 1
_USUAL_INFINITIES = (127, 255, 32767, 65535)  # which a program may have by name
# A cell's entry, from its value and the entries before it: in its row, in its column and on its diagonal.
Rule: TypeAlias = Callable[[int, Any, Any, Any], Any]


def last_entry(
    board: Board, from_top_left: bool, base: Callable[[int], Any], rule: Rule, outside: Any
) -> Any:
    rows = (board.cells if from_top_left else board.cells[::-1, ::-1]).tolist()
    above = [outside] * (board.shape[1] + 1)
    for index, values in enumerate(rows):
        row = [outside] if index else [outside, base(values[0])]
        for column in range(len(row) - 1, len(values)):
            row.append(rule(values[column], row[-1], above[column + 1], above[column]))
        above = row
    return above[-1]


def making(mistake: m.Mistake, answer: Callable[[Board], object]) -> Suspect:
    return answering(mistake.name, mistake.advice, answer)


def wrong_methods(problem: GridProblem) -> Iterator[Suspect]:
    for name, (title, flaw) in profile_of(problem).wrong_methods.items():
        yield answering(msg("used the method “{method}”", method=title), flaw, partial(_answer_by, name))


def _answer_by(method: str, board: Board) -> str:
    return Solution.of(board, method).answer()


def _least(
    step: Callable[[Any, int], Any],
    seed: int,
    from_top_left: bool,
    board: Board,
    *,
    pick: Callable[[Any, Any], Any] = min,
    outside: float = inf,
    base: Callable[[int], int] | None = None,
) -> Any:
    """`step` leads from the chosen neighbour and the cell's value to its entry."""
    return last_entry(
        board,
        from_top_left,
        base or partial(step, seed),
        lambda value, across, along, _: step(pick(across, along), value),
        outside,
    )


def _infinities(
    step: Callable[[Any, int], Any], seed: int, from_top_left: bool, constants: Sequence[int]
) -> Iterator[Suspect]:
    """It lies outside the grid, or starts the search for the least, or fills the table at first."""
    least = partial(_least, step, seed, from_top_left)

    def of(value: int) -> Iterator[Callable[[Board], object]]:
        yield partial(least, outside=value)
        yield partial(least, pick=partial(min, value))
        yield partial(
            _least, lambda *both: min(value, step(*both)), seed, from_top_left, base=partial(step, seed)
        )

    for value in (*constants, *(one - 1 for one in constants), *_USUAL_INFINITIES):
        if 9 < value < 10**6:  # No real entry reaches a larger one.
            yield from (making(m.small_infinity(value), answer) for answer in of(value))


def _overflows(rule: Rule, seed: int, from_top_left: bool) -> Iterator[Suspect]:
    """The base case has code of its own, or reads infinity as the other cells do."""
    for beside in (seed, INT_MAX):
        base = partial(_seeded, rule, seed, beside)
        yield answering(
            OVERFLOW,
            msg("The largest int stands for infinity, and wraps round when a cell's value is added to it."),
            partial(last_entry, from_top_left=from_top_left, base=base, rule=rule, outside=INT_MAX),
        )


def _seeded(rule: Rule, seed: int, beside: int, value: int) -> Any:
    return rule(value, seed, beside, None)


def _need(onward: Any, value: int) -> Any:
    return max(1, onward - value)


def dungeon(constants: Sequence[int]) -> Iterator[Suspect]:
    def by(step: Callable[[Any, int], Any], seed: int = 1, **changes: Any) -> Callable[[Board], Any]:
        return partial(_least, step, seed, False, **changes)

    def unclamped(onward: Any, value: int) -> Any:
        return onward - value

    def at_least_0(onward: Any, value: int) -> Any:
        return max(0, onward - value)

    yield making(m.NO_CLAMP, by(unclamped))
    yield making(m.NO_CLAMP, by(unclamped, base=partial(_need, 1)))
    yield making(m.NO_CLAMP, by(_need, base=partial(unclamped, 1)))
    yield making(m.NO_CLAMP, lambda board: max(1, by(unclamped)(board)))
    yield making(m.ALIVE_AT_ZERO, by(at_least_0))
    yield making(m.ALIVE_AT_ZERO, by(at_least_0, 0))
    yield making(m.ALIVE_AT_ZERO, by(at_least_0, base=partial(_need, 1)))
    yield making(m.ALIVE_AT_ZERO, by(_need, 0))
    yield making(m.ALIVE_AT_ZERO, by(lambda onward, value: 1 if onward < value else onward - value))
    yield making(m.ADDED_THE_CELL, by(lambda onward, value: max(1, onward + value)))
    yield making(m.ADDED_THE_CELL, by(lambda onward, value: max(1, onward + value), base=partial(_need, 1)))
    yield making(m.MAX_FOR_MIN, by(_need, pick=max, outside=-inf))
    yield making(m.ZERO_OUTSIDE, by(_need, outside=0))
    yield making(m.LEFT_OUT_THE_CELL, by(_need, base=lambda value: 1))
    yield from _infinities(_need, 1, False, constants)
    yield from _overflows(
        lambda value, across, along, _: max(1, min(wrapped(across - value), wrapped(along - value))),
        1,
        False,
    )


def _cost(before: Any, value: int) -> Any:
    return before + value


def min_path_sum(constants: Sequence[int]) -> Iterator[Suspect]:
    for forward in (True, False):
        least = partial(_least, _cost, 0, forward)
        yield making(m.MAX_FOR_MIN, partial(least, pick=max, outside=-inf))
        yield making(m.ZERO_OUTSIDE, partial(least, outside=0))
        yield making(m.LEFT_OUT_THE_CELL, partial(least, base=lambda value: 0))
        yield from _infinities(_cost, 0, forward, constants)
        yield from _overflows(
            lambda value, across, along, _: min(wrapped(across + value), wrapped(along + value)), 0, forward
        )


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


def _one_more_inside(across: int, along: int) -> int:
    return across + along + (across > 0 and along > 0)


def _with_open_edges(forward: bool, past_a_wall_only: bool, board: Board) -> Any:
    """The first row and column are filled with 1, whatever walls lie before."""

    def rule(is_wall: int, across: int | None, along: int | None, _: object) -> int:
        if across is None or along is None:
            return 1 - is_wall * past_a_wall_only
        return 0 if is_wall else across + along

    return last_entry(board, forward, lambda is_wall: rule(is_wall, None, None, None), rule, None)


def _binomial(bits: int, choose: Callable[[int, int], int], from_the_top: bool, board: Board) -> int:
    moves, chosen = sum(board.shape) - 2, choose(*board.shape) - 1
    ways = 1
    for index in range(1, chosen + 1):
        ways = wrapped(ways * (moves + 1 - index if from_the_top else moves - chosen + index), bits)
        ways = abs(ways) // index * (1 if ways > 0 else -1)
    return ways


def unique_paths(constants: Sequence[int]) -> Iterator[Suspect]:
    for forward in (True, False):
        ways = partial(_ways, forward)
        yield making(m.READ_A_WALL, partial(ways, base=lambda is_wall: 1))
        yield making(m.READ_A_WALL, partial(ways, wall=int.__add__, base=lambda is_wall: 1))
        yield making(m.READ_A_WALL, partial(ways, wall=int.__add__))
        yield making(m.READ_A_WALL, partial(ways, wall=lambda across, along: 1, base=lambda is_wall: 1))
        yield making(m.READ_A_WALL, partial(ways, wall=lambda across, along: along))  # in a rolling row
        for past_a_wall_only in (True, False):
            yield answering(
                msg("filled the first row and column with 1"),
                msg("Along an edge, no path gets past a wall."),
                partial(_with_open_edges, forward, past_a_wall_only),
            )
        yield making(m.MISSED_A_NEIGHBOUR, partial(ways, free=lambda across, along: across))
        yield making(m.MISSED_A_NEIGHBOUR, partial(ways, free=lambda across, along: along))
        yield making(m.ADDED_ONE, partial(ways, free=lambda across, along: across + along + 1))
        yield making(m.ADDED_ONE, partial(ways, free=_one_more_inside))
    yield answering(
        msg("worked modulo {modulus:,}", modulus=MODULUS),
        msg("This judge wants the whole number of paths."),
        lambda board: _ways(True, board) % MODULUS,
    )
    sides: tuple[Callable[[int, int], int], ...] = (min, max, lambda m, n: m, lambda m, n: n)
    for choose, from_the_top in product(sides, (False, True)):
        yield answering(
            OVERFLOW,
            msg("The answer fits in 32 bits, but a product on the way to it does not."),
            partial(_binomial, 32, choose, from_the_top),
        )
