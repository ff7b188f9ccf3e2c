"""How an index changes as the loops turn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from visualizer.languages.rewriting.dialect import Dialect, Subscript
from visualizer.languages.rewriting.syntax import (
    ASSIGNMENTS,
    LOOPS,
    bare,
    binary,
    integer,
    operands,
    shown,
    sign_of,
)
from visualizer.languages.trees import descendants, text_of
from visualizer.tracing.schema import Index

_SIZES = ("size", "length", "ssize")
_SEARCHES = (*LOOPS, "for_range_loop", "enhanced_for_statement")


class Loop(NamedTuple):
    site: int
    counters: Sequence[str]
    items: Sequence[str]
    assigned: dict[str, list[Node]]  # the values. That of `k += 2` is the whole of it


def assignments(dialect: Dialect, root: Node) -> dict[str, list[Node]]:
    found: dict[str, list[Node]] = {}
    for node in descendants(root):
        if node.type in ASSIGNMENTS and (target := bare(operands(node)[0])).type == "identifier":
            found.setdefault(text_of(target), []).append(operands(node)[-1] if sign_of(node) == "=" else node)
        for declarator in dialect.as_declaration(node) or ():
            if declarator.value:
                found.setdefault(text_of(declarator.name), []).append(declarator.value)
    return found


def index_of(dialect: Dialect, subscript: Subscript, loops: Sequence[Loop]) -> Index:
    key = bare(subscript.key)
    changes_with: set[int] = set()
    counted, cyclic = True, _cycles(key)
    waiting, seen = [key], set()
    while waiting:
        value = waiting.pop()
        counted &= not _looks_up(dialect, value)
        for name in _names(value):
            if name in seen:
                continue
            seen.add(name)
            for loop in reversed(loops):
                if name in loop.counters or name in loop.items:
                    changes_with.add(loop.site)
                    counted &= name in loop.counters
                    break
                if values := loop.assigned.get(name):
                    if not _is_steady(dialect, values, loop):
                        changes_with.add(loop.site)
                    counted &= not any(_is_found_by_a_loop(each, key) for each in values)
                    cyclic |= name == text_of(key) and any(_cycles(each, name, loop) for each in values)
                    waiting += values
                    break
    name, offset = _linear(key)
    changing = sorted(changes_with)
    return Index(shown(key), name, offset, changing, counted, cyclic, False, integer(key), subscript.brackets)


def _names(node: Node) -> Iterator[str]:
    return (text_of(each) for each in descendants(node) if each.type == "identifier")


def _looks_up(dialect: Dialect, node: Node) -> bool:
    return any(
        dialect.as_subscript(each) or ((call := dialect.as_call(each)) and call.name not in _SIZES)
        for each in descendants(node)
    )


def _is_found_by_a_loop(value: Node, use: Node) -> bool:
    """Whether it is assigned in a loop that the use is outside, as the nearest vertex is by a search."""
    node = value.parent
    while node and not node.start_byte <= use.start_byte < node.end_byte:
        if node.type in _SEARCHES:
            return True
        node = node.parent
    return False


def _is_steady(dialect: Dialect, values: list[Node], loop: Loop) -> bool:
    """Whether a loop gives a name the same value at every turn, as an inner one does with `row = i % 2`."""
    moving = {*loop.counters, *loop.items, *loop.assigned}
    return len(values) == 1 and not _looks_up(dialect, values[0]) and moving.isdisjoint(_names(values[0]))


def _linear(node: Node) -> tuple[str, int]:
    if node.type == "identifier":
        return text_of(node), 0
    match binary(node):
        case left, "+" | "-" as sign, right if left.type == "identifier" and (offset := integer(right)):
            return text_of(left), offset if sign == "+" else -offset
        case left, "+", right if right.type == "identifier" and (offset := integer(left)):
            return text_of(right), offset
    return "", 0


def _cycles(node: Node, name: str = "", loop: Loop | None = None) -> bool:
    """Whether an index, or a value that is given to the name of one, goes round as `i % 2` does."""
    node = bare(node)
    if node.type == "identifier" and loop:  # cur and last are swapped
        return any(text_of(value) == name for value in loop.assigned.get(text_of(node), ()))
    if node.type == "unary_expression" and sign_of(node) == "!":
        return bool(name) or _cycles(operands(node)[0])
    if node.type not in ("binary_expression", "assignment_expression"):
        return False
    (left, right), sign = operands(node), sign_of(node).rstrip("=")
    if sign == "-" and integer(left) == 1:
        return bool(name) or _cycles(right)
    return sign == "%" or (sign in ("&", "^") and integer(right) == 1)
