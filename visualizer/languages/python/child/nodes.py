"""LeetCode's trees and linked lists, which it shows as lists."""

from collections import deque
from typing import Any


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r})"


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next

    def __repr__(self) -> str:
        return f"ListNode({self.val!r})"


def linked(kind: str, make: Any, values: list[object]) -> object:
    """`make` may be the program's own class. A tree comes a level at a time, with None for no child."""
    nodes = [None if value is None else make(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            for side in ("left", "right") if kind == "TreeNode" else ("next",):
                setattr(node, side, next(children, None))
    return nodes[0] if nodes else None


def listed(first: Any) -> list[object]:
    sides = ("left", "right") if type(first).__name__ == "TreeNode" else ("next",)
    values, pending = [], deque([first])
    while pending:
        node = pending.popleft()
        values.append(None if node is None else node.val)
        pending.extend(() if node is None else (getattr(node, side) for side in sides))
    while values and values[-1] is None:
        values.pop()
    return values
