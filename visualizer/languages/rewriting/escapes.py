"""The variables that may change with no BIND in the log, so that their last binding cannot be trusted."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from visualizer.languages.rewriting import syntax
from visualizer.languages.rewriting.dialect import Dialect
from visualizer.languages.rewriting.syntax import bare, child, operands, sign_of
from visualizer.languages.trees import descendants, text_of

_SETTERS = re.compile(
    r"swap|tie|exchange|getline|ref|from_chars|move|r?begin|data|sort|reverse|fill|replace|erase|\w+_permutation"
)
_LOOKERS = re.compile(r"size|length|(isE|e)mpty|(charA|a)t|substr(ing)?|equals|find|indexOf|compare(To)?")
_WHOLE = ("expression_statement", "condition_clause")


def escaping_names(dialect: Dialect, root: Node) -> frozenset[str]:
    """By name alone, so a namesake in another function is distrusted too. That only hides its value."""
    lent: dict[str, set[int]] = defaultdict(set)  # the places of each function's reference parameters
    found: list[Node] = []
    for node in descendants(root):
        if function := dialect.as_function(node):
            places = [at for at, name in enumerate(function.parameters) if _is_reference(name)]
            lent[function.name].update(places)
            found += [function.parameters[at] for at in places]
    for node in descendants(root):
        if call := dialect.as_call(node):
            sets = _SETTERS.fullmatch(call.name) and call.name not in lent
            found += [each for at, each in enumerate(call.arguments) if sets or at in lent.get(call.name, ())]
            found += [call.owner] if call.owner and not _LOOKERS.fullmatch(call.name) else []
        else:
            found += _changed_by(dialect, node)
    return frozenset(text_of(_owner(dialect, each)) for each in found)


def _owner(dialect: Dialect, node: Node) -> Node:
    """The `s` of s[i] and the `p` of p.first."""
    owner = bare(node)
    while part := dialect.as_subscript(owner) or dialect.as_field(owner):
        owner = bare(part[0])
    return owner


def _is_reference(name: Node) -> bool:
    declarator = name.parent
    if declarator is None or declarator.type != "reference_declarator" or declarator.parent is None:
        return False
    return not text_of(declarator.parent).startswith("const")


def _changed_by(dialect: Dialect, node: Node) -> Iterator[Node]:
    if node.type == "pointer_expression" and sign_of(node) == "&":
        yield child(node, "argument")
    elif node.type == "init_declarator" and child(node, "declarator").type == "reference_declarator":
        yield from (*operands(child(node, "declarator")), child(node, "value"))
    elif node.type in syntax.ASSIGNMENTS:  # as in s[i] = 'x' and p.first++
        if _owner(dialect, target := operands(node)[0]) != bare(target):
            yield target
    elif node.type == "for_range_loop" and child(node, "declarator").type == "reference_declarator":
        if not any(text_of(each) == "const" for each in node.children):
            yield child(node, "right")
    elif node.type == "binary_expression" and sign_of(node) == ">>":
        is_input = re.match(r"(std::)?cin\b", text_of(node)) or (node.parent and node.parent.type in _WHOLE)
        while is_input and node.type == "binary_expression" and sign_of(node) == ">>":
            yield child(node, "right")
            node = child(node, "left")
