"""Reads Java with tree-sitter, and fits it to the harness. Every line keeps its number."""

from collections.abc import Iterator

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from visualizer.languages import ESCAPED_LINE_MARK
from visualizer.languages.outline import Function, Outline, Parameter, ParameterShape
from visualizer.languages.source import cleaned
from visualizer.languages.trees import Edit, descendants, edited, field_text, line_of, text_of, tokens

_GRAMMAR = Language(tree_sitter_java.language())
_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_PRINTERS = ("print", "println", "printf", "write")
_HEADINGS = ("package_declaration", "import_declaration")
# The version of Java that brought each kind of node.
_SINCE = {
    "switch_rule": 14,
    "yield_statement": 14,
    "multiline_string_fragment": 15,
    "record_declaration": 16,
    "permits": 17,
    "pattern": 21,
    "record_pattern": 21,
    "underscore_pattern": 22,
}


def parsed(text: str) -> Node:
    return Parser(_GRAMMAR).parse(text.encode()).root_node


def outline_of(root: Node) -> Outline:
    inputs = {"System.in", "FileDescriptor.in", '"/dev/stdin"'}
    kinds = ("field_access", "scoped_identifier", "string_literal")
    reads = any(node.type in kinds and _plain(node) in inputs for node in descendants(root))
    return Outline(list(_methods(root, ())), reads)


def versions_needed(root: Node) -> Iterator[tuple[int, int]]:
    """Yields for each piece of recent syntax its line, and the first version of Java that has it."""
    for node in descendants(root):
        if node.type in _SINCE:
            yield line_of(node), _SINCE[node.type]
        elif node.type == "instanceof_expression" and node.child_by_field_name("name"):
            yield line_of(node), 16
        elif node.type == "type_identifier" and text_of(node) == "var":
            yield line_of(node), 10


def for_the_harness(text: str) -> str:
    """Returns the text fit for a file of our name, and for cases that share one JVM and its streams."""
    root = parsed(text)
    text = edited(text, _edits(root))
    if not any(node.type == "method_declaration" for node in root.children):
        return text
    start = max((node.end_byte for node in parsed(text).children if node.type in _HEADINGS), default=0)
    return edited(text.rstrip(), [Edit(start, start, " class Solution { ")]) + "\n}"


def with_line_marks(source: str) -> str:
    """Returns a copy in which each `print`, `println`, `printf` and `write` first prints a LINE_MARK."""
    text, edits = cleaned(source), []
    for node in descendants(parsed(text)):
        stream, name = node.child_by_field_name("object"), node.child_by_field_name("name")
        if stream and name and text_of(name) in _PRINTERS:
            mark = ESCAPED_LINE_MARK.format(line_of(name))
            edits.append(Edit(stream.end_byte, stream.end_byte, f'.append("{mark}")'))
    return edited(text, edits)


def _edits(root: Node) -> Iterator[Edit]:
    for node in descendants(root):
        if node.type == "package_declaration":
            yield Edit(node.start_byte, node.end_byte, "")
        elif node.type in _TYPES and node.parent == root:
            yield from (Edit(one.start_byte, one.end_byte, "") for one in _modifiers(node, "public"))
        elif node.type == "field_access" and _plain(node) == "FileDescriptor.in":
            yield Edit(node.start_byte, node.end_byte, "dpv.Harness.in()")
        elif node.type == "method_invocation" and field_text(node, "name") == "exit":
            owner, name = node.child_by_field_name("object"), node.child_by_field_name("name")
            if owner and name and _plain(owner) == "System":
                yield Edit(node.start_byte, name.end_byte, "dpv.Harness.exit")
        elif node.type == "object_creation_expression" and (
            _plain(node) == "newFileOutputStream(FileDescriptor.out)"
        ):
            yield Edit(node.start_byte, node.end_byte, "dpv.Harness.out()")


def _plain(node: Node) -> str:
    """Returns its text without spaces, comments, or the packages that need not be named."""
    return "".join(map(text_of, tokens(node))).replace("java.lang.", "").replace("java.io.", "")


def _modifiers(declaration: Node, word: str) -> list[Node]:
    lists = [node for node in declaration.children if node.type == "modifiers"]
    return [one for node in lists for one in node.children if one.type == word]


def _methods(parent: Node, scopes: tuple[str, ...]) -> Iterator[Function]:
    for node in parent.named_children:
        body, name = node.child_by_field_name("body"), node.child_by_field_name("name")
        listed = node.child_by_field_name("parameters")
        if node.type in _TYPES and body:
            yield from _methods(body, (*scopes, text_of(name)))
        elif node.type in ("enum_body_declarations", "ERROR"):
            yield from _methods(node, scopes)
        elif node.type == "method_declaration" and body and name and listed:
            parameters = [_parameter(one) for one in listed.named_children if one.type.endswith("_parameter")]
            yield Function(
                scopes=scopes,
                in_class=True,
                name=text_of(name),
                result=field_text(node, "type"),
                is_private=bool(_modifiers(node, "private")),
                parameters=parameters,
                arity=len(parameters),
                is_template=False,
                line=line_of(name),
                callees=frozenset(_callees(body)),
            )


def _parameter(node: Node) -> Parameter:
    kinds = {one.type for one in descendants(node)}
    kind = field_text(node, "type")
    shape: ParameterShape = "unknown"
    if kinds & {"dimensions", "type_arguments", "spread_parameter"}:
        shape = "container"
    elif kinds & {"integral_type", "floating_point_type"} or kind in ("Integer", "Long"):
        shape = "number"
    name = field_text(node, "name") or text_of(tokens(node)[-1])
    return Parameter(kind, name, shape, " ".join(text_of(node).split()))


def _callees(body: Node) -> Iterator[str]:
    for node in descendants(body):
        if node.type == "method_invocation":
            yield field_text(node, "name")
        elif node.type == "method_reference":
            yield text_of(node.children[-1])
