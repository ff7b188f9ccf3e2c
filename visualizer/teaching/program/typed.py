"""Whether what a learner typed is a value that a program printed. Nothing is evaluated."""

import ast
import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from visualizer.base.clipping import clipped
from visualizer.base.messages import InputError, msg
from visualizer.base.syntax import expression_of

_WORDS = {"true": "1", "t": "1", "yes": "1", "false": "0", "f": "0", "no": "0"}
_INFINITY = re.compile(r"([-+]?)(?:float\(['\"]([-+]?)inf(?:inity)?['\"]\)|(?:math\.|np\.)?inf(?:inity)?|∞)")
_DECIMAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,_ ]\d{3})+(\.\d+)?")
_POWER = re.compile(r"([-+]?)10 ?(?:\^|\*\*) ?(\d{1,3})")
_FRACTION = re.compile(r"([-+]?\d{1,30}) ?/ ?([1-9]\d{0,29})")
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|.""", re.DOTALL)
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_PLAIN = str.maketrans("−–‘’“”、", "--''\"\",", "≈")
_FEWEST_DIGITS = 3  # of a rounded decimal


def can_be_typed(printed: str) -> bool:
    """Not an object, or a list that was too long to keep."""
    return not re.search("[<…]", _STRING.sub("", printed))


def check_readable(typed: str, printed: str) -> None:
    """A slip of the keys is no wrong answer."""
    if not typed.strip():
        raise InputError(msg("Type the value."))
    if _number(printed) is not None and _number(_plain(typed)) is None and not _is_none(typed):
        raise InputError(
            msg(
                "“{text}” is not a value. Type the result, such as 7, 0.25, true or inf.",
                text=clipped(typed, 30),
            )
        )


def is_same(typed: str, printed: str, in_order: bool = False) -> bool:
    """`in_order` is for a language whose braces hold a pair or a list, and no set."""
    typed = typed.strip()
    if typed == printed:
        return True
    if _STRING.fullmatch(printed):
        quoted = len(typed) > 1 and _STRING.fullmatch(_plain(typed))
        return ast.literal_eval(expression_of(printed)) in (typed, typed[1:-1] if quoted else typed)
    if printed[:1] in ("(", "[", "{"):
        return _has_same_parts(typed, printed, in_order)
    if _is_none(printed):
        return _is_none(typed)
    mine, right = _number(_plain(typed)), _number(printed)
    if mine is None or right is None:
        return _plain(typed).replace(" ", "") == printed.replace(" ", "")
    is_float = isinstance(right, Decimal) and right.is_finite() and re.search(r"\.|\de", printed)
    return mine == right or bool(is_float and _is_near(mine, float(right)))


def _plain(text: str) -> str:
    """Full-width characters and a cell's own signs, as a keyboard has them."""
    raised = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", text)
    return unicodedata.normalize("NFKC", raised).translate(_PLAIN).strip()


def _is_none(typed: str) -> bool:
    return _plain(typed).lower() in ("none", "null", "nullptr", "nil")


def _number(text: str) -> Decimal | Fraction | None:
    text = _WORDS.get(text.lower(), text.lower())
    if found := _INFINITY.fullmatch(text):
        return Decimal("-inf" if found.groups().count("-") == 1 else "inf")
    if found := _POWER.fullmatch(text):
        return Decimal(f"{found[1]}1e{found[2]}")
    if found := _FRACTION.fullmatch(text):
        return Fraction(int(found[1]), int(found[2]))
    if _GROUPED.fullmatch(text):
        text = re.sub("[,_ ]", "", text)
    return Decimal(text) if _DECIMAL.fullmatch(text) else None


def _is_near(mine: Decimal | Fraction, right: float) -> bool:
    """But for a float's own error, or rounded to a few digits."""
    if math.isclose(mine, right, rel_tol=1e-9):
        return True
    if isinstance(mine, Fraction):
        return False
    _, digits, last = mine.as_tuple()
    rounded = isinstance(last, int) and last < 0 and len(digits) >= _FEWEST_DIGITS
    return rounded and abs(float(mine) - right) <= 0.5000001 * 10.0 ** int(last)


def _has_same_parts(typed: str, printed: str, in_order: bool) -> bool:
    """The outer brackets may be of any kind, or left out. A set or a dictionary may be in any order."""
    right = _parts(printed[1:-1])
    typed = typed if re.search("['\"]", printed) else _plain(typed)
    bracketed = typed[:1] in ("(", "[", "{") and typed[-1] in ")]}"
    for inside in (typed[1:-1], typed) if bracketed else (typed,):
        mine = _parts(inside)
        if len(mine) == 1 < len(right):
            mine = inside.split()
        if len(mine) != len(right):
            continue
        if printed[0] == "{" and not in_order:
            if all(any(is_same(one, part) for one in mine) for part in right):
                return True
        elif all(is_same(one, part, in_order) for one, part in zip(mine, right, strict=True)):
            return True
    return False


def _parts(text: str) -> list[str]:
    """Split at the commas that are in no bracket and no string."""
    parts, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token == "," and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in (parts if parts[-1].strip() else parts[:-1])]
