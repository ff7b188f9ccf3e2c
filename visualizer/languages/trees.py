"""Walking and editing tree-sitter's trees, in any language. Places are offsets into the text's UTF-8."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from visualizer.languages.model import Branch, Branches, Lasting
from visualizer.languages.source import cleaned

_FUNCTIONS = ("function_definition", "lambda_expression", "method_declaration")
_DECLARATIONS = ("declaration", "field_declaration")
_JOINS = ("&&", "||", "and", "or")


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
            body, then = field_text(function, "body"), field_text(node, "consequence")
            found += [
                Branch(name[0] if name else "", body, test.start_byte, test.end_byte, text_of(test), then)
                for test in _operands(condition)
            ]
    return Branches(source, found, ("false", "true"))


def _operands(condition: Node) -> Iterator[Node]:
    """Yields what its `&&` and `||` join, without brackets."""
    waiting = [condition]
    while waiting:
        node = waiting.pop()
        is_joined = node.type == "binary_expression" and field_text(node, "operator") in _JOINS
        if is_joined or node.type in ("condition_clause", "parenthesized_expression"):
            waiting += node.named_children
        else:
            yield node


def lasting_in(parsed: Callable[[str], Node], source: str) -> tuple[list[Lasting], str]:
    """Returns the globals and the statics, and the functions' code without the statics' declarations."""
    found, code = [], []
    waiting = [(parsed(cleaned(source)), False)]
    while waiting:
        node, is_inside = waiting.pop()
        declared = node.children_by_field_name("declarator") if node.type in _DECLARATIONS else []
        is_static = bool(declared) and any("static" in text_of(one).split() for one in node.children[:2])
        if is_static or (declared and node.type == "declaration" and not is_inside):
            names = (re.search(r"\w+", text_of(one)) for one in declared)
            found += [Lasting(name[0], line_of(node)) for name in names if name]
        elif is_inside and not node.child_count:
            code += [text_of(node)] * ("comment" not in node.type)
        else:
            is_inside |= node.type in _FUNCTIONS or node.type == "constructor_declaration"
            waiting += [(child, is_inside) for child in reversed(node.children)]
    return found, re.sub(r"(?<=\W) | (?=\W)", "", " ".join(code)).replace(";", ";\n")


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits that do not overlap. Every line keeps its number."""
    data = text.encode()
    for start, end, new in sorted(edits, reverse=True):
        data = data[:start] + new.encode() + b"\n" * data.count(b"\n", start, end) + data[end:]
    return data.decode()
