"""Reads C++ with tree-sitter. Expand its macros first: `rep(i, n) x += i;` is no C++ until then."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from visualizer.languages.outline import Function, Outline, Parameter, ParameterShape
from visualizer.languages.trees import descendants, field_text, line_of, text_of, tokens

_GRAMMAR = Language(tree_sitter_cpp.language())
CLASSES = ("class_specifier", "struct_specifier", "union_specifier")
_READERS = {"scanf", "getchar", "getchar_unlocked", "stdin", "/dev/stdin"}
_PREAMBLE = re.compile(r"(?:\s+|//.*|/\*[\s\S]*?\*/|#(?:\\\n|.)*\n|using\s+namespace\s+\w+\s*;)*+")
_SETTINGS = {"tie", "sync_with_stdio", "exceptions"}  # of cin, which read nothing


def parsed(text: str) -> Node:
    return Parser(_GRAMMAR).parse(text.encode()).root_node


def outline_of(root: Node) -> Outline:
    return Outline(_Reader(root).functions(), _reads_input([*_words(root)]))


def undefined_among(names: Iterable[str], root: Node) -> list[str]:
    """Returns those of these classes that it uses and does not define."""
    defined = {
        field_text(node, "name")
        for node in descendants(root)
        if node.type == "alias_declaration" or (node.type in CLASSES and node.child_by_field_name("body"))
    }
    used = set(_words(root))
    return [name for name in names if name in used and name not in defined]


def starts_inside_class(root: Node) -> bool:
    """Returns whether it was copied from `public:` on."""
    return [*map(text_of, tokens(root)[:2])] in (["public", ":"], ["private", ":"])


def start_of_code(text: str) -> int:
    """Returns the place of the first character after the comments, directives and `using namespace`s."""
    found = _PREAMBLE.match(text)
    return found.end() if found else 0


def line_of_explicit_this(root: Node) -> int | None:
    """Returns where C++23's `this auto&& self` is first used."""
    found = tokens(root)
    for before, token, after in zip(found, found[1:], found[2:], strict=False):
        if (text_of(before), text_of(token)) == ("(", "this") and text_of(after).isidentifier():
            return line_of(token)
    return None


def _words(root: Node) -> Iterator[str]:
    for token in tokens(root):  # A macro's body is one token.
        yield from _words(parsed(text_of(token))) if token.type == "preproc_arg" else [text_of(token)]


def _reads_input(words: list[str]) -> bool:
    return any(
        word in _READERS
        or (word == "cin" and not _SETTINGS & set(words[index + 2 : index + 3]))
        or words[index : index + 3] == ["read", "(", "0"]
        for index, word in enumerate(words)
    )


class _Place(NamedTuple):
    scopes: tuple[str, ...] = ()
    in_class: bool = False
    is_private: bool = False
    is_template: bool = False


class _Reader:
    def __init__(self, root: Node) -> None:
        self._root = root
        self._namespaces: set[str] = set()
        self._aliases: dict[str, ParameterShape] = {}

    def functions(self) -> list[Function]:
        """Returns the definitions. One outside its class has its defaults and its access from inside it."""
        first: dict[object, Function] = {}
        defined = []
        for function, has_body in self._within(self._root, _Place()):
            key = function.scopes, function.name, function.arity
            declared = None if has_body and key not in first else first.setdefault(key, function)
            if has_body and declared:
                required = function.parameters[: len(declared.parameters)]
                function = function._replace(parameters=required, is_private=declared.is_private)
            if has_body:
                defined.append(function)
        return defined

    def _within(self, parent: Node, place: _Place) -> Iterator[tuple[Function, bool]]:
        """Yields each function outside other functions, and whether this is its definition."""
        for node in parent.named_children:
            body, name = node.child_by_field_name("body"), field_text(node, "name")
            if node.type == "access_specifier":
                place = place._replace(is_private=text_of(node) != "public")
            elif node.type in CLASSES and body:
                is_private = node.type == "class_specifier"
                yield from self._within(body, _Place((*place.scopes, name), True, is_private))
            elif node.type == "namespace_definition" and body:
                names = [part.strip() for part in name.split("::") if part]
                self._namespaces.update(names)
                yield from self._within(body, _Place((*place.scopes, *names)))
            elif node.type in ("alias_declaration", "type_definition"):
                self._aliases[name or field_text(node, "declarator")] = self._shape(node)
            elif function := self._function(node, place):
                yield function, body is not None
            elif node.type == "template_declaration":
                yield from self._within(node, place._replace(is_template=True))
            elif node.type != "function_definition" and not node.type.endswith(("_expression", "declarator")):
                yield from self._within(node, place)

    def _function(self, node: Node, place: _Place) -> Function | None:
        if node.type not in ("function_definition", "declaration", "field_declaration"):
            return None
        header = next((one for one in _declarators(node) if one.type == "function_declarator"), None)
        named = header and header.child_by_field_name("declarator")
        listed = header and header.child_by_field_name("parameters")
        if not (header and named and listed):
            return None
        *owners, name = (part.strip() for part in text_of(named).split("::"))
        if not name.isidentifier():  # an operator, a destructor, a pointer to a function
            return None
        parameters = [
            one for one in listed.named_children if "parameter" in one.type and text_of(one) != "void"
        ]
        trailing = [one.named_children[0] for one in header.children if one.type == "trailing_return_type"]
        result = text_of(trailing[0]) if trailing else field_text(node, "type")
        body = node.child_by_field_name("body")
        return Function(
            scopes=(*place.scopes, *filter(None, owners)),
            in_class=owners[-1] not in self._namespaces if any(owners) else place.in_class,
            name=name,
            result=result,
            is_private=place.is_private,
            parameters=[self._parameter(one) for one in parameters if one.type == "parameter_declaration"],
            arity=len(parameters),
            is_template=place.is_template or any(field_text(one, "type") == "auto" for one in parameters),
            line=line_of(named),
            callees=frozenset(_callees(body) if body else ()),
        )

    def _parameter(self, node: Node) -> Parameter:
        name = next((text_of(one) for one in _declarators(node) if one.type == "identifier"), "")
        return Parameter(field_text(node, "type"), name, self._shape(node), " ".join(text_of(node).split()))

    def _shape(self, declaration: Node) -> ParameterShape:
        if any("array" in one.type or "pointer" in one.type for one in _declarators(declaration)):
            return "container"
        kind = declaration.child_by_field_name("type")
        if kind is None:
            return "unknown"
        if kind.type == "type_descriptor":
            return self._shape(kind)
        if kind.type in ("primitive_type", "sized_type_specifier"):
            return "number"
        if any(one.type == "template_argument_list" for one in descendants(kind)):
            return "container"
        name = text_of(tokens(kind)[-1])
        return self._aliases.get(name, "number" if name.endswith("_t") else "unknown")


def _declarators(declaration: Node) -> Iterator[Node]:
    """Yields them from the outermost in: for `int *a[3]`, the pointer, the array and the name."""
    node = declaration.child_by_field_name("declarator")
    while node:
        yield node
        is_unlabelled = node.type in ("reference_declarator", "parenthesized_declarator")
        node = node.named_children[-1] if is_unlabelled else node.child_by_field_name("declarator")


def _callees(body: Node) -> Iterator[str]:
    for call in descendants(body):
        node = call.child_by_field_name("function") if call.type == "call_expression" else None
        while node and (inner := node.child_by_field_name("field") or node.child_by_field_name("name")):
            node = inner
        if node:
            yield text_of(node)
