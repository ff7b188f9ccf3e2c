"""Walking and editing tree-sitter's trees, in any language. Places are offsets into the text's UTF-8."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def descendants(root: Node) -> Iterator[Node]:
    """Yields the node and all below it, in the text's order. A long expression is too deep for recursion."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.children)


def tokens(root: Node) -> list[Node]:
    """Returns the leaves, without comments. They are there even where the parser could not join them."""
    return [node for node in descendants(root) if not node.child_count and "comment" not in node.type]


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def field_text(node: Node, field: str) -> str:
    return text_of(node.child_by_field_name(field))


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits that do not overlap. Every line keeps its number."""
    data = text.encode()
    for start, end, new in sorted(edits, reverse=True):
        data = data[:start] + new.encode() + b"\n" * data.count(b"\n", start, end) + data[end:]
    return data.decode()
