"""Walking and editing tree-sitter's trees, in any language. Places are offsets into the text's UTF-8."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from visualizer.languages.model import Branch, Branches
from visualizer.languages.source import cleaned

_FUNCTIONS = ("function_definition", "lambda_expression", "method_declaration")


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


def branches_in(parsed: Callable[[str], Node], source: str) -> Branches:
    source, found = cleaned(source), []
    for node in descendants(parsed(source)):
        function = node.parent if node.type == "if_statement" else None
        while function and function.type not in _FUNCTIONS:
            function = function.parent
        if function and (condition := node.child_by_field_name("condition")):
            named = function.parent if function.type == "lambda_expression" and function.parent else function
            name = re.search(
                r"\w+(?=\s*(\(|$))", field_text(named, "name") or field_text(named, "declarator")
            )
            start, end = condition.start_byte + 1, condition.end_byte - 1  # inside its brackets
            texts = text_of(condition)[1:-1], field_text(node, "consequence")
            found.append(Branch(name[0] if name else "", field_text(function, "body"), start, end, *texts))
    return Branches(source, found, ("false", "true"))


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits that do not overlap. Every line keeps its number."""
    data = text.encode()
    for start, end, new in sorted(edits, reverse=True):
        data = data[:start] + new.encode() + b"\n" * data.count(b"\n", start, end) + data[end:]
    return data.decode()
