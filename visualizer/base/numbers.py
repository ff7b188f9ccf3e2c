"""Numbers as people read them."""

import re
from decimal import Decimal

from visualizer.base.digits import digits

MINUS = "−"
ABOUT = "≈"
_LONG_NUMBER = re.compile(r"([+−]?)(?<![\d.])(\d{5,})(?![\d.])")


def with_minus(text: str) -> str:
    return text.replace("-", MINUS)


def number(value: int) -> str:
    return with_minus(str(value))


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def operand(value: int) -> str:
    """A number after an operator: negative ones go in brackets."""
    return f"({number(value)})" if value < 0 else str(value)


def cell_name(cell: tuple[int, int]) -> str:
    return f"({number(cell[0])}, {number(cell[1])})"


def elided(value: int, longest: int = 18) -> str:
    """All the digits if they fit, or else both ends."""
    text = with_minus(digits(value))
    return text if len(text) <= longest else f"{text[: longest // 2]}…{text[-(longest // 4) :]}"


def rounded(value: int) -> str:
    """All the digits, grouped, if they are few, or else the magnitude."""
    return f"{value:,}" if abs(value) < 10**12 else _scientific(MINUS * (value < 0), Decimal(abs(value)), 2)


def abbreviated(text: str, places: int = 1) -> str:
    """The text with each long whole number in it cut to its magnitude."""
    return _LONG_NUMBER.sub(lambda found: _scientific(found[1], Decimal(found[2]), places), text).replace(
        ".0e", "e"
    )


def _scientific(sign: str, size: Decimal, places: int) -> str:
    """Marked as rough if any digit is lost."""
    text = f"{size:.{places}e}".replace("e+", "e")
    return ABOUT * (Decimal(text) != size) + sign + text
