"""Integers and fractions of any length as text."""

from decimal import Decimal
from fractions import Fraction


def digits(number: int) -> str:
    """`str` refuses integers of over 4,300 digits; exact fractions have more."""
    return f"{Decimal(number):f}"


def fraction_digits(fraction: Fraction) -> str:
    return f"{digits(fraction.numerator)}/{digits(fraction.denominator)}"
