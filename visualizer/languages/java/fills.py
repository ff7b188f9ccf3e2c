"""Finds the loops that only fill an array with one value."""

from collections.abc import Sequence

from tree_sitter import Node

from visualizer.languages.java.hooks import JavaHooks
from visualizer.languages.rewriting.syntax import ASSIGNMENTS, child, integer, operands, shown, sign_of
from visualizer.languages.trees import descendants, text_of


def filled_by(java: JavaHooks, node: Node, counters: Sequence[str] = ()) -> list[str] | None:
    """The arrays, if all that a statement does is `dp[i][j] = -1` for each i and j."""
    if node.type == "block":
        inner = [filled_by(java, each, counters) for each in operands(node)]
        return [name for each in inner for name in each or ()] if all(inner) else None
    if node.type == "for_statement":
        body, start = child(node, "body"), node.child_by_field_name("init")
        declared = [text_of(each.name) for each in (start and java.as_declaration(start)) or ()]
        head = [part for each in operands(node) if each != body for part in descendants(each)]
        changed = {text_of(operands(each)[0]) for each in head if each.type in ASSIGNMENTS}
        is_plain = changed == set(declared) and not any(map(java.as_call, head))
        return filled_by(java, body, (*counters, *declared)) if is_plain else None
    stored = operands(node)[0] if node.type == "expression_statement" else node
    if stored.type != "assignment_expression" or sign_of(stored) != "=":
        return None
    (target, value), keys = operands(stored), []
    while target.type == "array_access":
        keys.append(child(target, "index"))
        target = child(target, "array")
    indexed = {text_of(key) for key in keys if integer(key) is None} == set(counters)
    is_fixed = java.is_constant(value) or (value.type == "identifier" and text_of(value) not in counters)
    is_fixed &= '"' not in text_of(value)  # Its tokens could not be joined with spaces.
    return [shown(target)] if keys and indexed and is_fixed and java.is_variable(target) else None
