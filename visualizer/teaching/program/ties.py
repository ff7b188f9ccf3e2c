"""A recording names one winner of a min or a max. Its working shows which others were as good."""

import ast
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}


def tied_with(winner: str, working: Sequence[str]) -> set[str]:
    """The cells in the arguments that came to as much as the winner's, as far as that can be told."""
    if len(working) < 4:
        return set()
    named, valued = _choices(working[1]), _choices(working[2])
    tied: set[str] = set()
    if [len(call.args) for call in named] == [len(call.args) for call in valued]:
        for names, values in zip(named, valued, strict=True):
            options = [
                (_cells(one), _amount(other)) for one, other in zip(names.args, values.args, strict=True)
            ]
            best = [amount for cells, amount in options if winner in cells]
            if len(best) == 1 and best[0] is not None:
                tied.update(*(cells for cells, amount in options if amount == best[0]))
    return tied


def winning_constant(working: Sequence[str]) -> str | None:
    """The 1 of `max(1, ...)`, if that is the whole formula and it came to 1."""
    try:
        formula, value = (ast.parse(line, mode="eval").body for line in (working[1], working[-1]))
    except (IndexError, SyntaxError, ValueError):  # A working may be cut short.
        return None
    if not isinstance(formula, ast.Call) or not _is_a_choice(formula) or (amount := _amount(value)) is None:
        return None
    return next((ast.unparse(option) for option in formula.args if _amount(option) == amount), None)


def _choices(line: str) -> list[ast.Call]:
    """The innermost ones."""
    try:
        tree = ast.parse(line, mode="eval")
    except (SyntaxError, ValueError):  # A working may be cut short.
        return []
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _is_a_choice(node)]
    return [call for call in calls if sum(map(_is_a_choice, ast.walk(call))) == 1]


def _is_a_choice(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("min", "max")


def _cells(option: ast.expr) -> set[str]:
    return {ast.unparse(node) for node in ast.walk(option) if isinstance(node, ast.Subscript | ast.Call)}


def _amount(node: ast.expr) -> Any:
    """Of sums and products of plain numbers; None for anything else."""
    match node:
        case ast.Constant(value=int() | float() as number):
            return number if abs(number) < 10**100 else None
        case ast.Name(id="inf"):
            return math.inf
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return None if (amount := _amount(operand)) is None else -amount
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            first, second = _amount(left), _amount(right)
            return None if first is None or second is None else _OPERATORS[type(sign)](first, second)
    return None
