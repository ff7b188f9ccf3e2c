"""Max Score, solved with each of its usual mistakes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from visualizer.base.messages import msg
from visualizer.diagnosis import mistakes as m
from visualizer.diagnosis.grid_suspects import last_entry, making
from visualizer.diagnosis.suspect import (
    UNREDUCED,
    Suspect,
    answering,
    remainder,
    wrapped,
    wrong_modulus,
)
from visualizer.solver.grid.board import Board
from visualizer.solver.grid.problem import MODULUS
from visualizer.solver.sugoroku.game import PRIME

Pair: TypeAlias = tuple[int, int]  # a score and a count


def _of_the_best(best: int, offers: list[Pair]) -> int:
    return sum(count for score, count in offers if score == best)


@dataclass(frozen=True)
class _Program:
    """Right, until a part is replaced."""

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


def _unless_uncounted(score: int, count: int) -> Pair:
    return (score, count) if count else (0, 0)


def _without(place: int, around: Sequence[Pair | None]) -> list[Pair]:
    return [one for index, one in enumerate(around) if one and index != place]


def _one_of_the_best(place: int, best: int, offers: list[Pair]) -> int:
    return [count for score, count in offers if score == best][place]


def _never_afresh(best: int, offers: list[Pair]) -> int:
    """Each neighbour that is the best so far is added."""
    return sum(count for at, (score, count) in enumerate(offers) if score == max(offers[: at + 1])[0])


def _in_any_order(order: Sequence[int], around: Sequence[Pair | None]) -> list[Pair]:
    return [one for place in order if (one := around[place])]


def _is_unreduced(board: Board, got: str) -> bool:
    found = re.fullmatch(r"\[(\d{1,9}),(\d{1,200})\]", got)
    return found is not None and (int(found[1]), int(found[2]) % MODULUS) == _Program(False).pair(board)


def _slips(but: Callable[..., _Program]) -> Iterator[Suspect]:
    for order in ((0, 1, 2), (1, 0, 2), (2, 0, 1), (2, 1, 0), (0, 2, 1), (1, 2, 0)):
        read = partial(_in_any_order, order)
        yield making(m.REPLACED_ON_A_TIE, but(read=read, count=partial(_one_of_the_best, 0)))
        yield making(m.COUNTED_THE_WORSE, but(read=read, count=_never_afresh))
    yield making(m.COUNTED_THE_WORSE, but(count=lambda best, offers: sum(count for _, count in offers)))
    yield making(m.READ_A_WALL, but(gain=partial(max, 0)))
    yield making(m.ZERO_FOR_NO_PATH, but(nothing=(0, 0)))
    yield making(m.ZERO_FOR_NO_PATH, but(nothing=(0, 0), finish=_unless_uncounted))._replace(is_broad=True)
    yield making(m.MIN_FOR_MAX, but(pick=min))
    yield making(m.COUNTED_NEIGHBOURS, but(count=lambda best, offers: [one[0] for one in offers].count(best)))
    yield from (making(m.MISSED_A_NEIGHBOUR, but(read=partial(_without, place))) for place in range(3))
    yield making(m.LEFT_OUT_THE_CELL, but(gain=lambda coins: None if coins < 0 else 0))


def _large_counts(but: Callable[..., _Program], constants: Sequence[int]) -> Iterator[Suspect]:
    zero = partial(
        answering,
        msg("took a count of 0 for no path"),
        msg("A multiple of 1,000,000,007 gives 0 too, so let the score say whether there is a path."),
    )
    yield zero(but(finish=_unless_uncounted))
    yield zero(but(read=lambda around: [one for one in around if one and one[1]]))
    yield answering(
        msg("left out the modulus"),
        msg("The judge wants the answer modulo {modulus:,}.", modulus=MODULUS),
        but(reduce=int),
    )
    for bits in (32, 64):
        yield answering(
            msg("took the modulus late or never, so the count overflowed {bits} bits", bits=bits),
            msg("Take the modulus after every addition."),
            but(reduce=partial(wrapped, bits=bits), finish=lambda score, count: (score, wrapped(count))),
        )
        yield answering(
            msg("took the modulus late or never, so the count overflowed {bits} bits", bits=bits),
            msg("Take the modulus after every addition."),
            but(
                reduce=partial(wrapped, bits=bits),
                finish=lambda score, count: (score, remainder(count, MODULUS)),
            ),
        )
    for modulus in {
        PRIME,
        *(near for one in constants if 10**5 < one < 2**31 for near in (one, one + 7, one + 9)),
    }:
        if modulus != MODULUS:
            yield answering(*wrong_modulus(modulus, MODULUS), but(reduce=modulus.__rmod__))


def max_score(constants: Sequence[int]) -> Iterator[Suspect]:
    for from_e in (False, True):
        but: Any = partial(replace, _Program(from_e))
        yield from _slips(but)
        yield from _large_counts(but, constants)
    yield Suspect(*UNREDUCED, _is_unreduced, is_broad=True)
