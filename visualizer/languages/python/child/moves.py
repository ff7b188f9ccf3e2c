"""What goes into and out of a set, a deque or a heap, and the bits that an integer gains or loses.

The usual methods are logged as they are, with no need to compare the whole container round them.
"""

from __future__ import annotations

import ast
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from types import BuiltinMethodType
from typing import Any

from visualizer.languages.python.child.changes import Changes
from visualizer.languages.python.child.codes import Bits, is_literal
from visualizer.languages.python.child.journal import Journal
from visualizer.tracing.schema import CAST, CONTAINER, FALSE, GONE, SITE_BITS, TRUE, Nature

PUSHERS = frozenset({"heappush", "heapreplace", "heappushpop"})
MOVERS = PUSHERS | {"heappop", "heapify", "pop", "popleft", "discard", "remove"}
MOST_BITS = 1_000_000


class Moves:
    """A mover's site is for what it changes. The next is the READ of what it takes, and then comes a push."""

    def __init__(self, journal: Journal, changes: Changes, step: Callable[[], None]) -> None:
        self._codes, self._changes, self._step = journal.codes, changes, step
        self._put = journal.pending.extend
        self._bits: dict[str, Bits] = {}

    def moving(self, site: int, function: Any) -> Any:
        if type(function) is BuiltinMethodType and not self._codes.closed:
            owner, name = function.__self__, function.__name__
            if type(owner) is deque and name in ("pop", "popleft"):
                return partial(self._from_deque, site, function)
            if type(owner) is set:
                return partial(self._from_set, site, function)
            if function.__module__ == "_heapq":
                return partial(self._in_heap, site, function)
        return self._changes.checked(site, function)

    def added(self, site: int, method: Any, value: Any) -> None:
        """`add` of a set, or `append` or `appendleft` of a deque."""
        owner, codes = method.__self__, self._codes
        number, size = codes.before_writing(owner), len(owner)
        method(value)
        self._step()
        if type(owner) is set:
            if len(owner) > size or is_literal(value):  # An equal object has another code.
                self._put((site + number, codes.code(value), TRUE))
        elif len(owner):
            front, is_left = codes.fronts.get(id(owner), 0), method.__name__ == "appendleft"
            is_full = len(owner) == size  # It has a `maxlen`, so one falls off the other end.
            codes.fronts[id(owner)] = front - 1 if is_left else front + is_full
            key = front - 1 if is_left else front + size
            if is_full:  # Both are one step, since it never holds one item more.
                self._put((CAST, key, site + 1, site + 1 + number, key, codes.code(value)))
                self._remove(site + 1, number, front + size - 1 if is_left else front)
            else:
                self._put((site + number, key, codes.code(value)))

    def _remove(self, site: int, number: int, key: int) -> None:
        self._step()
        self._put((CAST, key, site, site + number, key, GONE))

    def _from_deque(self, site: int, method: Any, /, *arguments: Any, **options: Any) -> Any:
        owner, codes = method.__self__, self._codes
        number, front = codes.before_writing(owner), codes.fronts.get(id(owner), 0)
        value = method(*arguments, **options)
        is_left = method.__name__ == "popleft"
        key = front if is_left else front + len(owner)
        codes.fronts[id(owner)] = front + is_left
        self._put((site + 1 + number, key, codes.code(value)))
        self._remove(site, number, key)
        return value

    def _from_set(self, site: int, method: Any, /, *arguments: Any, **options: Any) -> Any:
        owner = method.__self__
        if not all(map(is_literal, arguments)):
            return self._changes.checked(site, method)(*arguments, **options)
        number, size = self._codes.before_writing(owner), len(owner)
        value = method(*arguments, **options)
        if len(owner) < size:
            self._remove(site, number, self._codes.code(arguments[0] if arguments else value))
        return value

    def _in_heap(self, site: int, function: Any, /, *arguments: Any, **options: Any) -> Any:
        codes, heap = self._codes, arguments[0] if arguments else None
        if type(heap) is not list or not (number := codes.number(heap)):
            return function(*arguments, **options)
        codes.kinds[number >> SITE_BITS] = Nature.HEAP
        before, top, pushed = self._changes.snapshot(site, heap), heap[:1], None
        try:
            value = function(*arguments, **options)
            if top and value is top[0]:
                self._put((site + 1 + number, 0, codes.code(value)))
            pushed = codes.code(arguments[1]) if len(arguments) > 1 else None
            return value
        finally:
            self._changes.compare(site, before, pushed)

    def bits(self, site: int, variable: str, value: Any, goes_on: bool) -> None:
        """After a bitset's variable is assigned. `site` binds its container, and the next is for changes."""
        bits = self._bits.get(variable)
        if type(value) is not int or value < 0 or value.bit_length() > MOST_BITS:
            if bits is not None and goes_on:
                self._changes.give_up(site + 1, self._bits.pop(variable))
        elif bits is None or not goes_on:
            self._bits[variable] = bits = Bits(value)
            if number := self._codes.number(bits):
                self._put((site, 0, CONTAINER + (number >> SITE_BITS)))
        else:
            flipped, bits.value = bits.value ^ value, value
            bits.width = max(bits.width, value.bit_length())
            self._changes.log(site + 1, bits, flipped.bit_count(), self._flips(bits, flipped))

    def _flips(self, bits: Bits, flipped: int) -> Iterator[tuple[int, int, int]]:
        number, now = self._codes.number(bits), f"{bits.value:0{bits.width}b}"[::-1]
        for found in re.finditer("1", f"{flipped:b}"[::-1]):
            yield number, found.start(), TRUE if now[found.start()] == "1" else FALSE


def shifts_into_itself(name: str, value: ast.expr) -> bool:
    """Whether assigning this uses an integer as a bitset, as `bits = (bits | bits << x) & mask` does.

    It must be an `or` of the variable with itself, shifted by something that varies. So `n |= n >> 1` and
    `mask |= 1 << i` stay numbers. A bitset that goes by way of a second variable is missed.
    """

    def operands(node: ast.expr) -> list[ast.expr]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            return operands(node.left) + operands(node.right)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd):
            return max(operands(node.left), operands(node.right), key=len)
        match node:
            case ast.Name(own) | ast.BinOp(ast.Name(own), ast.LShift() | ast.RShift()) if own == name:
                return [node]
        return []

    found = operands(value)
    return len(found) > 1 and any(
        isinstance(each, ast.BinOp) and not isinstance(each.right, ast.Constant) for each in found
    )
