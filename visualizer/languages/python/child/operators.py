"""Describes a formula's operators, so that `tracing` can print it with no knowledge of Python's grammar."""

from __future__ import annotations

import ast

from visualizer.tracing.schema import LONGEST_FORMULA, FormulaShape

HOLE = "\0"  # the name that stands for each of a formula's parts

# On the scale of `base.formula`.
_NOT, _COMPARISON, _UNARY, _POWER, _CLOSED = 3, 4, 50, 51, 100
_BINARY: dict[type, int] = {
    ast.BitOr: 5,
    ast.BitXor: 6,
    ast.BitAnd: 7,
    **dict.fromkeys((ast.LShift, ast.RShift), 8),
    **dict.fromkeys((ast.Add, ast.Sub), 9),
    **dict.fromkeys((ast.Mult, ast.MatMult, ast.Div, ast.FloorDiv, ast.Mod), 10),
}
_ARITHMETIC: dict[type, str] = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.USub: "negate"}


def shape_of(node: ast.expr) -> FormulaShape:
    """Of an expression in which holes have taken the place of the parts."""
    text = ast.unparse(node)
    return _shape(node) if len(text) <= LONGEST_FORMULA else (text, None)


def _shape(node: ast.expr) -> FormulaShape:
    hole = ast.Name(HOLE)
    bare: ast.expr
    match node:
        case ast.BinOp(left, sign, right):
            bare, operands = ast.BinOp(hole, sign, hole), [left, right]
            precedence = _BINARY.get(type(sign), _POWER)
            floors = [_POWER + 1, _POWER] if precedence == _POWER else [precedence, precedence + 1]
        case ast.UnaryOp(sign, operand):
            bare, operands = ast.UnaryOp(sign, hole), [operand]
            precedence = _NOT if isinstance(sign, ast.Not) else _UNARY
            floors = [precedence]
        case ast.Compare(left, signs, others):
            bare, operands = ast.Compare(hole, signs, [hole] * len(others)), [left, *others]
            precedence, floors = _COMPARISON, [_COMPARISON + 1] * len(operands)
        case ast.BoolOp(sign, operands):
            bare, precedence = ast.BoolOp(sign, [hole] * len(operands)), 1 + isinstance(sign, ast.And)
            floors = [precedence + 1] * len(operands)
        case ast.Call(function, operands):
            bare, precedence, floors = ast.Call(function, [hole] * len(operands), []), _CLOSED, []
        case ast.Tuple(operands) | ast.List(operands):
            bare, precedence, floors = type(node)([hole] * len(operands)), _CLOSED, []
        case ast.Constant(value):
            return ast.unparse(node), value if isinstance(value, int | float) else None
        case _:
            return None
    arithmetic = _ARITHMETIC.get(type(getattr(node, "op", None)), "")
    return ast.unparse(bare).split(HOLE), precedence, floors, [_shape(each) for each in operands], arithmetic
