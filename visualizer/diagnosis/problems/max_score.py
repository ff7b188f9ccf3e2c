"""Max Score's mistakes, and the other numbers that a right table may hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations
from typing import Any, TypeAlias

from visualizer.base.messages import msg
from visualizer.diagnosis.mistakes import Mistake, Outcomes
from visualizer.diagnosis.problems import common
from visualizer.diagnosis.problems.meanings import WITHOUT_THE_CELL, linear
from visualizer.diagnosis.problems.wrong_solvers import (
    last_entry,
    wrapped,
)
from visualizer.solver.grid.problem import MODULUS, Board
from visualizer.solver.grid.table import GridTable, Working
from visualizer.solver.sugoroku.game import PRIME

Pair: TypeAlias = tuple[int, int]  # a score and a count


def _of_the_best(best: int, offers: list[Pair]) -> int:
    return sum(count for score, count in offers if score == best)


@dataclass(frozen=True)
class _Program:
    """A solver that is right until a part is replaced."""

    from_e: bool
    read: Callable[[Sequence[Pair | None]], list[Pair]] = lambda around: [one for one in around if one]
    pick: Callable[[list[int]], int] = max
    count: Callable[[int, list[Pair]], int] = _of_the_best
    reduce: Callable[[int], int] = lambda count: count % MODULUS
    gain: Callable[[int], int | None] = lambda coins: None if coins < 0 else coins
    nothing: Pair | None = None  # what a wall, the outside and a cell with no path offer
    finish: Callable[[int, int], Pair] = lambda score, count: (score, count)

    def _entry(self, coins: int, *around: Pair | None) -> Pair | None:
        gain, offers = self.gain(coins), self.read(around)
        if gain is None or not offers:
            return self.nothing
        best = self.pick([score for score, _ in offers])
        return best + gain, self.reduce(self.count(best, offers))

    def pair(self, board: Board) -> Pair:
        entry = last_entry(board, self.from_e, lambda coins: (0, 1), self._entry, self.nothing)
        return self.finish(*entry) if entry else (0, 0)

    def __call__(self, board: Board) -> str:
        return "[{},{}]".format(*self.pair(board))


def _but(**parts: Any) -> list[_Program]:
    return [_Program(from_e, **parts) for from_e in (False, True)]


def _in_any_order(count: Callable[[int, list[Pair]], int]) -> list[_Program]:
    """The solvers that count like this, for each order in which the neighbours may be read."""

    def read(order: Sequence[int], around: Sequence[Pair | None]) -> list[Pair]:
        return [one for place in order if (one := around[place])]

    return [one for order in permutations(range(3)) for one in _but(read=partial(read, order), count=count)]


def _replaced_on_a_tie(table: GridTable, working: Working) -> Outcomes:
    if working.entry:
        for _, (_, count) in working.chosen:
            yield working.entry[0], count


def _sums_of_some(counts: Sequence[int]) -> Iterator[int]:
    return (sum(some) for size in range(1, len(counts) + 1) for some in combinations(counts, size))


def _counting_the_worse(table: GridTable, working: Working) -> Outcomes:
    if working.entry:
        worse = [entry[1] for neighbour, entry in working.usable if not neighbour.chosen]
        for extra in _sums_of_some(worse):
            yield working.entry[0], working.entry[1] + extra


def _never_afresh(best: int, offers: list[Pair]) -> int:
    """Each neighbour that is the best so far is added."""
    return sum(count for at, (score, count) in enumerate(offers) if score == max(offers[: at + 1])[0])


def _counting_neighbours(table: GridTable, working: Working) -> Outcomes:
    if working.entry and working.chosen:
        yield working.entry[0], len(working.chosen)


def _without(place: int, around: Sequence[Pair | None]) -> list[Pair]:
    return [one for index, one in enumerate(around) if one and index != place]


def _unless_uncounted(score: int, count: int) -> Pair:
    return (score, count) if count else (0, 0)


def _is_unreduced(board: Board, got: str) -> bool:
    found = re.fullmatch(r"\[(\d{1,9}),(\d{1,200})\]", got)
    return found is not None and (int(found[1]), int(found[2]) % MODULUS) == _Program(False).pair(board)


def _remainder(count: int) -> int:
    """As in C++ and Java, where it keeps the sign."""
    return count % MODULUS if count >= 0 else -(-count % MODULUS)


def _overflow(bits: int) -> Mistake:
    reduce = partial(wrapped, bits=bits)
    return Mistake(
        msg("took the modulus late or never, so the count overflowed {bits} bits", bits=bits),
        msg("Take the modulus after every addition."),
    ).made_by(
        *_but(reduce=reduce, finish=lambda score, count: (score, wrapped(count))),
        *_but(reduce=reduce, finish=lambda score, count: (score, _remainder(count))),
    )


def with_constants(constants: Sequence[int]) -> Iterator[Mistake]:
    """One mistake for each wrong modulus that a program's constants could make."""
    near = {one + more for one in constants if 10**5 < one < 2**31 for more in (0, 7, 9)}
    for modulus in {PRIME, *near} - {MODULUS}:
        yield common.wrong_modulus(modulus, MODULUS).made_by(*_but(reduce=modulus.__rmod__))


MISTAKES = (
    Mistake(
        msg("replaced the count on a tie"),
        msg("Neighbours that tie for the best score bring different paths, so their counts add up."),
        _replaced_on_a_tie,
    ).made_by(*_in_any_order(lambda best, offers: next(count for score, count in offers if score == best))),
    Mistake(
        msg("added the count of a worse neighbour"),
        msg("Only paths with the best score count, so a better score starts the count afresh."),
        _counting_the_worse,
    ).made_by(
        *_in_any_order(_never_afresh), *_but(count=lambda best, offers: sum(count for _, count in offers))
    ),
    common.READ_A_WALL.made_by(*_but(gain=partial(max, 0))),
    common.ZERO_FOR_NO_PATH.made_by(*_but(nothing=(0, 0))),
    common.MIN_FOR_MAX.made_by(*_but(pick=min)),
    Mistake(
        msg("counted neighbours instead of paths"),
        msg("Each best neighbour brings all of its paths, not just one."),
        _counting_neighbours,
    ).made_by(*_but(count=lambda best, offers: [score for score, _ in offers].count(best))),
    common.MISSED_A_NEIGHBOUR.made_by(*(one for at in range(3) for one in _but(read=partial(_without, at)))),
    common.LEFT_OUT_THE_CELL.made_by(*_but(gain=lambda coins: None if coins < 0 else 0)),
    Mistake(
        msg("took a count of 0 for no path"),
        msg("A multiple of 1,000,000,007 gives 0 too, so let the score say whether there is a path."),
    ).made_by(
        *_but(finish=_unless_uncounted), *_but(read=lambda around: [one for one in around if one and one[1]])
    ),
    Mistake(
        msg("left out the modulus"), msg("The judge wants the answer modulo {modulus:,}.", modulus=MODULUS)
    ).made_by(*_but(reduce=int)),
    _overflow(32),
    _overflow(64),
    # This variant also takes a count of 0 for no path, which is the narrower name.
    Mistake(common.ZERO_FOR_NO_PATH.name, common.ZERO_FOR_NO_PATH.advice, is_broad=True).made_by(
        *_but(nothing=(0, 0), finish=_unless_uncounted)
    ),
    common.unreduced(_is_unreduced),
)
MEANINGS = (
    linear(
        msg("Score + 1"),
        msg("Your cells hold score + 1, so your program must subtract 1 to get the answer."),
        1,
        1,
    ),
    WITHOUT_THE_CELL,
)
