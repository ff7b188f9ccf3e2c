"""A step's working as a tree, for built-in problems and for programs in any language.

Whoever works a value out builds the tree, and everything else is read from it. Text is made last: `rows`
gives runs that still know their leaves, so that a painter can move a number between its cell and the formula.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from visualizer.base.clipping import clipped
from visualizer.base.messages import Message, Words, say

INPUT_GRID = ""  # as a table's name: the grid of a built-in problem
# Precedences: the larger binds tighter. A language numbers its other operators in between, in its own order.
OR, AND, NEGATION, CLOSED = 1, 2, 50, 100
_MINUS_SIGNS = ("-", "−")
_FIELD = "\0"


class TableCell(NamedTuple):
    """`Scene.slot_of` says where it is drawn."""

    table: str
    place: tuple[int, ...]  # along each axis, from 0


@dataclass(frozen=True)
class Leaf:
    """A value, a name, or both. Where the one that is asked for is missing, the other is printed."""

    value: str = ""
    name: str = ""
    cell: TableCell | None = None  # where the value comes from or, if it is a result, where it goes
    field: int = 0  # which of its cell's numbers it is: a count beneath a score is 1
    is_result: bool = False
    amount: float | None = None  # the value as a number, where ties have to be found by arithmetic


@dataclass(frozen=True)
class Operation:
    """Operands with text round them: ("", " + ", "") or ("abs(", ")"). A line break in that starts a row."""

    pieces: tuple[str, ...]
    operands: tuple[Expression, ...]
    precedence: int = CLOSED
    floors: tuple[int, ...] = ()  # for each operand, the least precedence that needs no brackets
    amount: float | None = None


@dataclass(frozen=True)
class BestOf:
    """A min or a max. `winner` is an index into `operands`, and so are the `ties`, which were as good."""

    pieces: tuple[str, ...]
    operands: tuple[Expression, ...]
    winner: int
    ties: tuple[int, ...] = ()
    amount: float | None = None

    def loses(self, index: int) -> bool:
        return index != self.winner and index not in self.ties


# A string or a message is words, such as a recurrence in general. A message's arguments are expressions.
Expression: TypeAlias = Leaf | Operation | BestOf | Message | str


def pieces_for(count: int, opening: str, joint: str, closing: str) -> tuple[str, ...]:
    """The text round a number of operands, such as ("min(", ", ", ")")."""
    return (opening, *[joint] * (count - 1), closing) if count else (opening + closing,)


def joined(joint: str, *operands: Expression) -> Operation:
    """With an operator such as " + " between them. Only negative values get brackets."""
    return Operation(pieces_for(len(operands), "", joint, ""), operands)


def best_of(function: str, options: Sequence[Expression], best: Sequence[bool]) -> BestOf:
    """`best` says of each option whether it wins. The first that does is the winner, and the others tie."""
    winner, *ties = (index for index, wins in enumerate(best) if wins)
    return BestOf(pieces_for(len(options), f"{function}(", ", ", ")"), tuple(options), winner, tuple(ties))


def nodes(expression: Expression, *, losers: bool = True) -> Iterator[Expression]:
    """The expression and all within it, from the left. Without `losers`, options that lost are left out."""
    yield expression
    if isinstance(expression, Message):
        for argument in expression.arguments.values():
            yield from nodes(_as_expression(argument), losers=losers)
    elif isinstance(expression, Operation | BestOf):
        for index, operand in enumerate(expression.operands):
            if losers or not (isinstance(expression, BestOf) and expression.loses(index)):
                yield from nodes(operand, losers=losers)


def leaves(expression: Expression, *, losers: bool = True) -> list[Leaf]:
    return [node for node in nodes(expression, losers=losers) if isinstance(node, Leaf)]


def _as_expression(argument: object) -> Expression:
    assert isinstance(argument, Expression)
    return argument


class LineRole(Enum):
    TARGET = auto()  # names the cell
    GENERAL = auto()  # the recurrence, or a program's expression with its cells named
    VALUES = auto()  # the same with the numbers put in
    RESULT = auto()


class TextRun(NamedTuple):
    """A stretch of a printed line: a whole leaf, or some of what stands between leaves."""

    text: str
    leaf: Leaf | None = None
    losing: bool = False  # It lies in an option that lost.
    breaks: bool = False  # A narrow layout may start a new line with it.


Runs: TypeAlias = tuple[TextRun, ...]


def text_of_runs(runs: Sequence[TextRun]) -> str:
    return "".join(run.text for run in runs)


class FormulaLine(NamedTuple):
    role: LineRole
    expression: Expression
    sign: str = "="  # "" for a line that has none

    def rows(self, language: str = "en") -> list[Runs]:
        """One, unless the line holds a line break."""
        named = self.role in (LineRole.TARGET, LineRole.GENERAL)
        rows = [[TextRun(f"{self.sign} ")] if self.sign else []]
        for run in _Printer(named, language).runs(self.expression):
            if run.text.startswith("\n"):
                rows.append([])
                run = run._replace(text=run.text[1:], breaks=False)
            rows[-1] += [run] if run.text else []
        return [tuple(row) for row in rows]

    @property
    def words(self) -> Words:
        """To quote in a sentence."""
        if not isinstance(message := self.expression, Message):
            return " ".join(map(text_of_runs, self.rows()))
        fields = {name: printed(_as_expression(one), named=False) for name, one in message.arguments.items()}
        return self.sign, replace(message, arguments=fields)


@dataclass(frozen=True)
class Formula:
    """A chain of lines from a cell's name to its value. A program's middle lines print one tree two ways."""

    lines: tuple[FormulaLine, ...] = ()

    @classmethod
    def of(cls, target: Expression, *lines: FormulaLine) -> Formula:
        return cls((FormulaLine(LineRole.TARGET, target, ""), *lines))

    @classmethod
    def stating(cls, name: str, value: str, cell: TableCell | None = None) -> Formula:
        """A name and its value, with no working between them."""
        return cls.of(Leaf(name=name, cell=cell), result_line(value, cell))

    def __bool__(self) -> bool:
        return bool(self.lines)

    def line(self, role: LineRole) -> FormulaLine | None:
        """The first that has the role."""
        return next((line for line in self.lines if line.role is role), None)

    def only(self, *roles: LineRole) -> Formula:
        return Formula(tuple(line for line in self.lines if line.role in roles))

    @property
    def expression(self) -> Expression | None:
        """What is worked out, if that is shown."""
        line = self.line(LineRole.VALUES) or self.line(LineRole.GENERAL)
        return line.expression if line else None

    @property
    def substitutes(self) -> bool:
        """Whether it is given in general and then with the numbers put in."""
        return bool(self.line(LineRole.GENERAL) and self.line(LineRole.VALUES))

    def texts(self, language: str = "en") -> tuple[str, ...]:
        """Each row as plain text."""
        return tuple(text_of_runs(row) for line in self.lines for row in line.rows(language))


NO_FORMULA = Formula()


def general_line(rule: Expression) -> FormulaLine:
    """Of a recurrence in words, which has its own equals sign."""
    return FormulaLine(LineRole.GENERAL, rule, "")


def values_line(expression: Expression, sign: str = "=") -> FormulaLine:
    return FormulaLine(LineRole.VALUES, expression, sign)


def result_line(value: str, cell: TableCell | None = None, sign: str = "=") -> FormulaLine:
    return FormulaLine(LineRole.RESULT, Leaf(value, cell=cell, is_result=True), sign)


def printed(expression: Expression, *, named: bool) -> str:
    """On its own, with the leaves' names or with their values."""
    return text_of_runs(list(_Printer(named, "en").runs(expression)))


class _Printer(NamedTuple):
    named: bool
    language: str

    def runs(self, node: Expression, floor: int = 0, after_operator: bool = False) -> Iterator[TextRun]:
        """Brackets go round what binds more loosely than `floor`, and round the −2 of 3 + (−2)."""
        if isinstance(node, Message):
            yield from self._words(node)
        elif isinstance(node, str):
            yield from _split_at_spaces(node)
        elif isinstance(node, Leaf):
            text = clipped((node.name or node.value) if self.named else (node.value or node.name))
            bracketed = text.startswith(_MINUS_SIGNS) and (after_operator or floor > NEGATION)
            yield from _within_brackets([TextRun(text, node)], bracketed)
        else:
            bracketed = isinstance(node, Operation) and node.precedence < floor
            yield from _within_brackets(self._operands(node, after_operator and not bracketed), bracketed)

    def _operands(self, node: Operation | BestOf, after_operator: bool) -> Iterator[TextRun]:
        floors = node.floors if isinstance(node, Operation) else ()
        for index, operand in enumerate(node.operands):
            if before := node.pieces[index]:
                yield from _between_operands(before)
                after_operator = not before.endswith(("(", "[", "{", ", "))
            runs = self.runs(operand, floors[index] if floors else 0, after_operator)
            lost = isinstance(node, BestOf) and node.loses(index)
            yield from (run._replace(losing=True) for run in runs) if lost else runs
        yield from _between_operands(node.pieces[-1])

    def _words(self, message: Message) -> Iterator[TextRun]:
        """A translation may put its fields in any order. Words break at any space."""
        fields = {name: f"{_FIELD}{name}{_FIELD}" for name in message.arguments}
        for index, part in enumerate(say(replace(message, arguments=fields), self.language).split(_FIELD)):
            if index % 2:
                yield from self.runs(_as_expression(message.arguments[part]))
            else:
                yield from _split_at_spaces(part)


@lru_cache(1024)
def _split_at_spaces(text: str) -> Runs:
    return tuple(TextRun(word, breaks=word[0] == " ") for word in re.findall(r" *[^ ]+| +", text))


@lru_cache(256)
def _between_operands(piece: str) -> Runs:
    """A break may come at its first space, which is before an operator or after a comma."""
    head, space, tail = ("", "", piece) if piece.startswith("\n") else piece.partition(" ")
    rest = TextRun(space + tail, breaks=bool(tail) or head.endswith(","))
    return tuple(run for run in (TextRun(head), rest) if run.text)


def _within_brackets(runs: Iterable[TextRun], bracketed: bool) -> Iterable[TextRun]:
    return (TextRun("("), *runs, TextRun(")")) if bracketed else runs
