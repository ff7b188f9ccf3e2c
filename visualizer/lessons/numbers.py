"""Numbers as people read them."""

import re
from decimal import Decimal

from visualizer.solver.digits import digits

MINUS = "−"
_LONG_NUMBER = re.compile(r"(?<![\d.])\d{5,}(?![\d.])")


def with_minus(text: str) -> str:
    return text.replace("-", MINUS)


def number(value: int) -> str:
    return with_minus(str(value))


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def operand(value: int) -> str:
    """A number after an operator: negative ones go in brackets."""
    return f"({number(value)})" if value < 0 else str(value)


def elided(value: int, longest: int = 18) -> str:
    """All the digits if they fit, or else both ends."""
    text = with_minus(digits(value))
    return text if len(text) <= longest else f"{text[: longest // 2]}…{text[-(longest // 4) :]}"


def rounded(value: int) -> str:
    """All the digits, grouped, if they are few, or else the magnitude."""
    return f"{value:,}" if abs(value) < 10**12 else _scientific(value, 2)


def abbreviated(text: str) -> str:
    """The text with each long whole number in it cut to its magnitude."""
    return _LONG_NUMBER.sub(lambda found: _scientific(found[0], 1).replace(".0e", "e"), text)


def _scientific(value: int | str, places: int) -> str:
    return f"{Decimal(value):.{places}e}".replace("e+", "e")
