"""The spellings of one cell."""

import re
from decimal import Decimal
from enum import Enum, auto

from visualizer.base.messages import InputError, Message, msg
from visualizer.formats.parsing.text import normalised, shortened
from visualizer.solver.grid.problem import (
    GOAL_LETTER,
    MISPLACED_LETTER,
    START_LETTER,
    GridProblem,
    not_on_a_board,
    out_of_range,
)

WALLS, FREE = "X#*", "."
# On a lettered board these stand for the corners until the board is checked.
START, GOAL = 10, 11
GRID_CHARACTERS = r"[\dESXesx.#*]"

_LONGEST_NUMBER = 100
_MOST_REMEMBERED = 100_000
_DECORATION = re.compile(r"(?:(?<=\d)(?:\s?\([KP]\)|LL?)|\([KP]\))$", re.IGNORECASE)
_SIGNED = re.compile(r"(?P<before>[-+ー]?)(?P<digits>[\d.].*?)(?P<after>-?)")
_DECIMAL = re.compile(r"(\d+([.,]\d*)?|\.\d+)(e[-+]?\d{1,4})?", re.IGNORECASE)
_GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,.' _])\d{3}(\2\d{3})*)(?P<rest>(?!\2)[.,]\d+)?")
_LIKE_A_VALUE = re.compile(
    r"\(?[-+ー#.*\d∞]|(nan|inf|infinity|null|none|nil|n/?a|true|false|int_m(ax|in))$", re.IGNORECASE
)
# What is left of a full-width digit or sign that was decoded as something else.
_GARBLED = re.compile(r"£[¨-¹\xad]|¡¡|'[O-X](?:'[O-X])*(?![A-Za-z'])|｣[ｨ-ｹ]|\ufffd\D?\d")


class NumberMark(Enum):
    """What the point or comma of 1.000 and 1,000 means."""

    THOUSANDS = auto()
    DECIMAL = auto()


class TwoValues(InputError):
    """A number such as 1.000. `values` holds its readings that are whole."""

    def __init__(self, message: Message, text: str, values: dict[NumberMark, int]) -> None:
        super().__init__(message)
        self.text, self.values = text, values


def bare(text: str) -> str:
    """Without spaces, quotes or Markdown's bold round it."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'`":
        return text[1:-1].strip()
    if text.startswith("**") and text.endswith("**") and text[2:-2].lstrip("-").isalnum():
        return text[2:-2]
    return text


def is_like_a_value(text: str) -> bool:
    """Whether a cell is a number, or was meant to be one."""
    return (_LIKE_A_VALUE.match(text) or _GARBLED.match(text)) is not None


class Numbers:
    """Reads whole numbers however they are spelled, and notes the spellings that it had to interpret."""

    def __init__(
        self, point: NumberMark | None = None, comma: NumberMark | None = None, spaced: bool = True
    ) -> None:
        self._marks = {".": point, ",": comma}
        self._spaced = spaced  # whether "1 000" can be one number
        self._noted: dict[str, Message] = {}

    @property
    def notes(self) -> tuple[Message, ...]:
        return tuple(self._noted.values())

    def read(self, text: str) -> int | None:
        """None if the text is no number."""
        if not text:
            raise InputError(msg("The cell is empty."))
        if len(text) > _LONGEST_NUMBER:
            return 10**_LONGEST_NUMBER if text.removeprefix("-").isdecimal() else None
        if text.removeprefix("-").isdecimal():
            return int(text)
        spelling = _DECORATION.sub("", text).strip()
        in_brackets = spelling.startswith("(") and spelling.endswith(")")
        signed = _SIGNED.fullmatch(f"-{spelling[1:-1]}" if in_brackets else spelling)
        if signed is None or (signed["before"] and signed["after"]):
            return None
        sign = -1 if signed["after"] or signed["before"] in ("-", "ー") else 1
        size = self._size(signed["digits"], sign, text)
        if size is None:
            return None
        if size != size.to_integral_value():
            raise InputError(msg("Values are whole numbers, and “{text}” is not.", text=shortened(text)))
        value = sign * int(min(size, 10**_LONGEST_NUMBER))
        if in_brackets:
            self._note("brackets", text, value)
        return value

    def _size(self, digits: str, sign: int, text: str) -> Decimal | None:
        if grouped := _GROUPED.fullmatch(digits):
            mark, whole = grouped["mark"], grouped["whole"]
            size = Decimal(whole.replace(mark, "") + (grouped["rest"] or "").replace(",", "."))
            if mark == " " and not self._spaced:
                return None
            if mark not in self._marks or grouped["rest"] or whole.count(mark) > 1:
                return size
            if self._marks[mark] is None:
                raise _two_values(text, sign * int(size))
            if self._marks[mark] is NumberMark.THOUSANDS:
                self._note("thousands", text, sign * int(size))
                return size
        return Decimal(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None

    def _note(self, kind: str, text: str, value: int) -> None:
        if kind not in self._noted:
            self._noted[kind] = msg(
                "Read “{text}” as {value}, and others like it the same way.",
                text=shortened(text),
                value=value,
            )


def _two_values(text: str, large: int) -> TwoValues:
    small = Decimal(large) / 1000
    values = {NumberMark.THOUSANDS: large} | ({} if large % 1000 else {NumberMark.DECIMAL: int(small)})
    message = msg(
        "“{text}” could be {small} or {large}. Write a whole number in digits alone.",
        text=shortened(text),
        small=str(small),
        large=large,
    )
    return TwoValues(message, shortened(text), values)


def highest_number(problem: GridProblem) -> int:
    """A wall that is numbered next to the values, as a judge's 1 is next to 0, may be written so."""
    return problem.wall if problem.wall == problem.values.stop and problem.wall else problem.values[-1]


class CellValues(dict[str, int]):
    """A problem's value for each spelling, worked out when first asked for."""

    def __init__(self, problem: GridProblem, numbers: Numbers) -> None:
        super().__init__()
        self.problem, self.numbers = problem, numbers
        self.allowed = range(problem.values[0], highest_number(problem) + 1)
        self.symbols: dict[str, int] = {}
        if problem.wall is not None:
            self.symbols = {**dict.fromkeys(WALLS, problem.wall), FREE: 0}
        if problem.lettered:
            self.symbols |= {START_LETTER: START, GOAL_LETTER: GOAL}

    def __missing__(self, spelling: str) -> int:
        text = bare(spelling)
        value = self.symbols.get(text.upper())
        if value is None:
            value = self.numbers.read(text)
            if value is None:
                raise InputError(self._unknown(shortened(text)))
            if value not in self.allowed:
                raise InputError(out_of_range(self.problem, shortened(text)))
        if len(self) < _MOST_REMEMBERED:
            self[spelling] = value
        return value

    def _unknown(self, text: str) -> Message:
        if _GARBLED.search(text) or "\ufffd" in text:
            return msg("“{text}” seems to be in another encoding. Save the file as UTF-8.", text=text)
        if self.problem.lettered:
            return not_on_a_board(text)
        if self.problem.wall is not None:
            return msg("“{text}” is neither a free cell (0 or .) nor a wall (1 or #).", text=text)
        if text == "...":
            return msg("The dots stand for values that were left out. Print the whole grid.")
        return msg("“{text}” is not a number.", text=text)


def read_cell(text: str, problem: GridProblem) -> int:
    """One typed value."""
    value = CellValues(problem, Numbers(comma=NumberMark.THOUSANDS))[normalised(text)]
    if problem.lettered and value in (START, GOAL):
        raise InputError(MISPLACED_LETTER)
    return value
