"""Integers of any length as text."""

from decimal import Decimal


def digits(number: int) -> str:
    """`str` refuses integers of over 4,300 digits; exact fractions have more."""
    return f"{Decimal(number):f}"
