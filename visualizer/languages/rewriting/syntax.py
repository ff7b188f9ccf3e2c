"""What the grammars of C++ and Java have in common: operators, numbers, and how to put a text together."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from tree_sitter import Node

from visualizer.languages.trees import field_text, text_of

_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >> >>>", "+ -", "* / %")
# On the scale of `base.formula`.
PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS, 1) for sign in signs.split()}
ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply"}
LOGIC = {"&&": "and", "and": "and", "||": "or", "or": "or"}
BRANCHES = ("ternary_expression", "conditional_expression")
LOOPS = ("for_statement", "while_statement", "do_statement")
ASSIGNMENTS = ("assignment_expression", "update_expression")
_BRACKETED = ("parenthesized_expression", "condition_clause")
_WHOLE = re.compile(r"(0x[0-9a-f]+|0b[01]+|\d+)[ul]*")


def child(node: Node, field: str) -> Node:
    found = node.child_by_field_name(field)
    assert found, f"{node.type} has no {field}"
    return found


def operands(node: Node) -> list[Node]:
    """Its children, without punctuation or comments."""
    return [each for each in node.named_children if "comment" not in each.type]


def bare(node: Node) -> Node:
    """Without the brackets round it."""
    while node.type in _BRACKETED and len(inner := operands(node)) == 1:
        node = inner[0]
    return node


def shown(node: Node) -> str:
    """Its text, on one line."""
    return " ".join(text_of(node).split())


def same(one: Node, other: Node) -> bool:
    return shown(bare(one)).replace(" ", "") == shown(bare(other)).replace(" ", "")


def sign_of(node: Node) -> str:
    """The operator of a unary, binary, assignment or update expression."""
    if node.type == "update_expression":
        return next(each.type for each in node.children if each.type in ("++", "--"))
    return field_text(node, "operator")


def binary(node: Node) -> tuple[Node, str, Node] | None:
    node = bare(node)
    if node.type != "binary_expression":
        return None
    return bare(child(node, "left")), sign_of(node), bare(child(node, "right"))


def is_literal(node: Node) -> bool:
    is_word = node.type in ("true", "false", "null", "nullptr")
    return is_word or (node.type.endswith("_literal") and node.type != "class_literal")


def number(node: Node) -> int | float | None:
    """The value of a plain number, with or without a minus sign."""
    node = bare(node)
    if node.type == "unary_expression" and sign_of(node) == "-":
        value = number(operands(node)[0])
        return value and -value
    text = re.sub("[_']", "", text_of(node).lower())
    if not is_literal(node) or "char" in node.type:
        return None
    sign, digits = -1 if text[0] == "-" else 1, text.lstrip("+-")
    try:
        if whole := _WHOLE.fullmatch(digits):
            return sign * int(whole[1], 8 if whole[1].isdigit() and digits[0] == "0" else 0)
        return sign * float(digits.rstrip("fdl")) if digits[0] in ".0123456789" else None
    except ValueError:
        return None


def integer(node: Node) -> int | None:
    value = number(node)
    return value if isinstance(value, int) else None


def rebuilt(node: Node, rewrite: Callable[[Node], str]) -> str:
    """Its text, with each named child rewritten in turn. The lines of a child that lost some are put back."""
    data, start, pieces = node.text or b"", 0, []
    for each in operands(node):
        pieces += [data[start : each.start_byte - node.start_byte].decode(), with_lines(each, rewrite(each))]
        start = each.end_byte - node.start_byte
    return "".join(pieces) + data[start:].decode()


def spliced(node: Node, texts: Mapping[Node, str]) -> str:
    """Its text, with other texts for some of the nodes below it."""
    if node in texts:
        return texts[node]
    if not any(node.start_byte <= each.start_byte and each.end_byte <= node.end_byte for each in texts):
        return text_of(node)
    return rebuilt(node, lambda each: spliced(each, texts))


def with_lines(node: Node, text: str) -> str:
    return text + "\n" * (node.end_point[0] - node.start_point[0] - text.count("\n"))
