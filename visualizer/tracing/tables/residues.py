"""Chances and expectations that a contest program keeps modulo a prime, as the fractions that they stand for.

Two fractions whose terms are at most √(p/2) never share a residue, so within that bound there is only one.
But three residues in ten have one by chance, so a table is taken for fractions only if

    1. every value in it has a fraction that is not negative,
    2. one of them is simple: no integer, and numerator × denominator ≤ 10,000, as 1/6 and 37/100 are,
    3. and no denominator has a prime that the simple ones lack.

About 60,000 fractions are simple, so a count that is taken modulo a prime near 10⁹ passes the second test
once in 16,000 times, and then each other large value must pass the first and the third. Those also turn away
a table whose denominators have outgrown the bound. The sign matters: 2²³ is -1/119 modulo 998244353.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from visualizer.base.formula import Expression, Formula, Leaf, LineRole, Operation
from visualizer.solver.trace import Array
from visualizer.tracing.log.heap import HeldValues

PRIMES = (998_244_353, 1_000_000_007)
SIMPLE = 10_000
_MOST_VALUES = 20_000
_OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
}


def fraction_of(residue: int, prime: int) -> Fraction | None:
    """By Euclid's algorithm, stopped half way: each remainder is the residue times its factor."""
    bound = math.isqrt(prime // 2)
    earlier, remainder, earlier_factor, factor = prime, residue, 0, 1
    while remainder > bound:
        times = earlier // remainder
        earlier, remainder = remainder, earlier - times * remainder
        earlier_factor, factor = factor, earlier_factor - times * factor
    return Fraction(remainder, factor) if residue < prime and 0 < factor <= bound else None


class Residues(NamedTuple):
    prime: int
    denominators: int  # a multiple of the simple fractions'

    @classmethod
    def among(cls, numbers: Array) -> Residues | None:
        """A negative number or an infinity is a mark, as in a memo, and is left as it is."""
        numbers = numbers[np.isfinite(numbers) & (numbers >= 0)]
        if len(numbers) > _MOST_VALUES or (numbers % 1).any():
            return None
        for prime in PRIMES:
            fractions = []
            for number in numbers[::-1].tolist():
                if (fraction := fraction_of(int(number), prime)) is None:
                    break
                fractions.append(fraction)
            else:
                simple = (one.denominator for one in fractions if one.numerator * one.denominator <= SIMPLE)
                found = cls(prime, math.lcm(*simple))
                if found.denominators > 1 and all(map(found._has_usual_primes, fractions)):
                    return found
        return None

    def _has_usual_primes(self, fraction: Fraction) -> bool:
        return not pow(self.denominators, fraction.denominator.bit_length(), fraction.denominator)

    def text(self, text: str) -> str:
        """The fraction, or the same text if it is no residue of one."""
        fraction = fraction_of(int(text), self.prime) if text.isdecimal() and len(text) < 11 else None
        return str(fraction) if fraction and self._has_usual_primes(fraction) else text

    def working(self, formula: Formula) -> Formula:
        """The line of values stays only if it is still true as arithmetic."""
        lines = [line._replace(expression=self._in_fractions(line.expression)) for line in formula.lines]
        result = _worked_out(lines[-1].expression)
        return Formula(
            tuple(
                line
                for line, before in zip(lines, formula.lines, strict=True)
                if line.role is not LineRole.VALUES
                or line == before
                or _worked_out(line.expression) == result
            )
        )

    def _in_fractions(self, node: Expression, divides: bool = False) -> Expression:
        if isinstance(node, Leaf):
            text = self.text(node.value)
            shown = f"({text})" if divides else text
            return node if text == node.value else replace(node, value=shown, amount=None)
        if not isinstance(node, Operation):
            return node
        pairs = zip(node.pieces, node.operands, strict=False)
        return replace(node, operands=tuple(self._in_fractions(one, "/" in piece) for piece, one in pairs))


def _worked_out(node: Expression) -> Fraction | None:
    with suppress(ValueError, ZeroDivisionError):
        if isinstance(node, Leaf):
            return Fraction(node.value.strip("()"))
        if isinstance(node, Operation) and len(node.operands) == 2:
            work_out, (left, right) = (
                _OPERATORS.get("".join(node.pieces).strip()),
                map(_worked_out, node.operands),
            )
            return work_out(left, right) if work_out and left is not None and right is not None else None
    return None


class FractionValues(HeldValues):
    """The same values by the same ids, read as fractions."""

    def __init__(self, values: HeldValues, residues: Residues) -> None:
        super().__init__(values.heap, values.codes)
        self._residues, self.numbers = residues, values.numbers.copy()
        for value in np.flatnonzero(np.isfinite(self.numbers) & (self.numbers > 1)).tolist():
            self.numbers[value] = fraction_of(int(self.numbers[value]), residues.prime)

    def text(self, value: int) -> str:
        return self._residues.text(super().text(value))
