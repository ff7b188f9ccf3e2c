"""What an index would have come to at some times, for a line that did not run then."""

from __future__ import annotations

import ast
from collections.abc import Callable

import numpy as np

from visualizer.base.syntax import expression_of
from visualizer.solver.trace import Array
from visualizer.tracing.log.events import Log
from visualizer.tracing.log.heap import is_coded, tagged
from visualizer.tracing.schema import CONTAINER, DICT, UNKNOWN

# These bind in the same order in every language, and mean the same for small numbers that are not negative.
_SIGNED: dict[type, Callable[[Array, Array], Array]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.BitOr: np.bitwise_or,
    ast.BitAnd: np.bitwise_and,
    ast.BitXor: np.bitwise_xor,
}
_SHIFTS: dict[type, Callable[[Array, Array], Array]] = {ast.LShift: np.left_shift, ast.RShift: np.right_shift}
_DIVISIONS: dict[type, Callable[[Array, Array], Array]] = {
    ast.Div: np.floor_divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
}
_BITS, _LONGEST_LIST, _LONGEST_INDEX = 31, 200_000, 80


def index_codes(log: Log, text: str, times: Array, variable: Callable[[str], Array]) -> Array:
    """`variable` gives a name's codes at those times. UNKNOWN wherever it is not plain arithmetic.

    `j + w[i]` and `mask | 1 << k` are worked out, and `j + len(word)` and `k++` are not.
    """
    unknown = np.full(len(times), UNKNOWN)

    def codes(node: ast.expr) -> Array:
        match node:
            case ast.Name(name):
                return variable(name)
            case ast.Constant(int(number)) if abs(number) < 1 << _BITS:
                return np.full(len(times), int(number))
            case ast.BinOp(left, sign, right):
                return _operated(type(sign), codes(left), codes(right))
            case ast.Subscript(ast.Name(name), key):
                return _items(log, variable(name), codes(key), times)
        return unknown

    try:
        return codes(expression_of(text)) if len(text) <= _LONGEST_INDEX else unknown
    except (SyntaxError, ValueError):
        return unknown


def _operated(sign: type, left: Array, right: Array) -> Array:
    known = (abs(left) < 1 << _BITS) & (abs(right) < 1 << _BITS)
    if sign in _SHIFTS:
        known &= (left >= 0) & (right >= 0) & (right < _BITS)
    elif sign in _DIVISIONS:
        known &= (left >= 0) & (right > 0)
    operate = (_SIGNED | _SHIFTS | _DIVISIONS).get(sign)
    if operate is None:
        return np.full(len(left), UNKNOWN)
    return np.where(known, operate(np.where(known, left, 1), np.where(known, right, 1)), UNKNOWN)


def _items(log: Log, holders: Array, keys: Array, times: Array) -> Array:
    """Of one list that stays the same through all the times, as an input does."""
    found, code = np.full(len(times), UNKNOWN), int(holders[0])
    if not tagged(code, CONTAINER) or log.heap.kinds[code - CONTAINER] == DICT:
        return found
    writes = log.contents.writes_to(code - CONTAINER)
    if max(len(writes), log.heap.sizes[code - CONTAINER]) > _LONGEST_LIST:
        return found
    held = dict(log.contents.items(code - CONTAINER, int(times[0])))
    items = np.array([held.get(key, UNKNOWN) for key in range(len(held))], np.int64)
    unchanged = np.searchsorted(writes, times) == np.searchsorted(writes, times[0])
    known = (holders == code) & unchanged & ~is_coded(keys) & (keys >= 0) & (keys < len(items))
    found[known] = items[keys[known]]
    return found
