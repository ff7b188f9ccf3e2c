"""Sugoroku's mistakes, and a wrong residue as the chance that it stands for."""

from fractions import Fraction
from functools import partial

from visualizer.base.messages import Words, msg
from visualizer.base.progress import unwatched
from visualizer.diagnosis.mistakes import Mistake
from visualizer.diagnosis.problems import common
from visualizer.solver.grid.problem import MODULUS
from visualizer.solver.sugoroku.answer import fraction, residue
from visualizer.solver.sugoroku.game import PRIME, Game
from visualizer.solver.sugoroku.walk import unfinished_ways

_READABLE = 10**12  # a denominator
_TELLING = 1000  # Under one residue in 1,000 is by chance a fraction with no greater terms.


def as_fractions(game: Game, got: str | None) -> Words:
    """The chances that the expected residue and the program's stand for."""
    chance = fraction(game)
    if got is None or chance is None:
        return ""
    facts = {"residue": str(residue(game)), "prime": PRIME}
    right = msg(
        "The expected {residue} stands for the chance {chance}, modulo {prime:,}.",
        chance=str(chance) if chance.denominator < _READABLE else f"≈ {float(chance):.6g}",
        **facts,
    )
    theirs = _simple_fraction(int(got)) if got.isdecimal() and int(got) < PRIME else None
    yours = theirs and theirs.denominator > 1 and msg("Your {got} is {chance}.", got=got, chance=str(theirs))
    return right if chance.denominator > 1 else "", yours or ""


def _simple_fraction(number: int) -> Fraction | None:
    tops = ((number * bottom % PRIME, bottom) for bottom in range(1, _TELLING + 1))
    return next((Fraction(top, bottom) for top, bottom in tops if top <= _TELLING), None)


def _modulo(modulus: int, game: Game) -> int:
    chance = fraction(game)
    assert chance is not None  # The judge's tracks are short.
    return chance.numerator * pow(chance.denominator, -1, modulus) % modulus


def _second_moves_first(game: Game) -> int:
    return (1 - residue(Game(game.n, game.b, game.a, game.q, game.p))) % PRIME


def _unclamped(game: Game) -> int:
    """A roll past the goal leads to no state, so the first player wins only by landing on it."""
    distance, rolls = game.n - game.a, game.n - max(game.a, game.b)
    short, up_to = (unfinished_ways(far, game.p, rolls, unwatched) for far in (distance, distance + 1))
    second = unfinished_ways(game.n - game.b, game.q, rolls, unwatched)
    total = 0
    for roll in range(1, rolls + 1):
        ways = (up_to[roll] - short[roll]) * second[roll - 1] * game.q
        total += ways * pow(game.p * game.q, -roll, PRIME)
    return total % PRIME


def _is_unreduced(game: Game, got: str) -> bool:
    return got.removeprefix("-").isdecimal() and len(got) < 4000 and int(got) % PRIME == residue(game)


MISTAKES = (
    Mistake(
        msg("did not stop a roll at N"), msg("A roll that would pass the goal ends on it, and wins too.")
    ).made_by(_unclamped),
    Mistake(
        msg("let the second player move first"),
        msg("The first player rolls first, and so wins when both need the same number of rolls."),
    ).made_by(_second_moves_first),
    Mistake(
        msg("gave the second player's chance"), msg("The judge wants the chance that the first player wins.")
    ).made_by(lambda game: (1 - residue(game)) % PRIME),
    Mistake(
        msg("swapped the dice"), msg("The first player's die has P faces, and the second player's has Q.")
    ).made_by(lambda game: residue(Game(game.n, game.a, game.b, game.q, game.p))),
    *(common.wrong_modulus(one, PRIME).made_by(partial(_modulo, one)) for one in (MODULUS, MODULUS + 2)),
    common.unreduced(_is_unreduced),
)
