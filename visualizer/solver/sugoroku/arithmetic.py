"""Three ways to hold a chance in a table. Entries add and scale by whole numbers as NumPy's own do."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

import numpy as np

from visualizer.solver.sugoroku.chances import ALMOST_NEVER
from visualizer.solver.sugoroku.game import PRIME, Game
from visualizer.solver.trace import Array

Chance: TypeAlias = float | int | Fraction  # a decimal, a residue or a fraction


class Arithmetic(Protocol):
    dtype: type
    one: Any

    def divided(self, entries: Array, faces: int) -> Array: ...

    def chances(self, entries: Array) -> Array:
        """What the entries stand for."""


class Decimals:
    """A chance that underflows stays above 0, so the table also tells what is possible."""

    dtype: type = np.float64
    one: Any = 1.0

    def divided(self, entries: Array, faces: int) -> Array:
        return np.where(entries > 0, np.maximum(entries / faces, ALMOST_NEVER), 0.0)

    def chances(self, entries: Array) -> Array:
        return np.minimum(entries, 1.0)


class Residues:
    dtype: type = np.int64
    one: Any = 1

    def divided(self, entries: Array, faces: int) -> Array:
        return self.chances(self.chances(entries) * pow(faces, -1, PRIME))

    def chances(self, entries: Array) -> Array:
        return entries % PRIME


class Fractions:
    """Numerators over one denominator that every division goes into, which spares a gcd for each sum."""

    dtype: type = object

    def __init__(self, game: Game) -> None:
        self.one: Any = (game.p * game.q) ** game.n

    def divided(self, entries: Array, faces: int) -> Array:
        return entries // faces

    def chances(self, entries: Array) -> Array:
        return np.array([Fraction(entry, self.one) for entry in entries.flat], object).reshape(entries.shape)


ARITHMETICS: dict[str, Callable[[Game], Arithmetic]] = {
    "decimal": lambda game: Decimals(),
    "residue": lambda game: Residues(),
    "fraction": Fractions,
}


def share(value: Chance, faces: int) -> Chance:
    """One face's part of a chance that is above 0, in the arithmetic that the chance is in."""
    if isinstance(value, int):
        return value * pow(faces, -1, PRIME) % PRIME
    return value / faces or ALMOST_NEVER
