"""The types of Java expressions, as far as the source spells them out. An unknown one is ""."""

from __future__ import annotations

import re
from collections.abc import Callable

from tree_sitter import Node

from visualizer.languages.rewriting.syntax import ASSIGNMENTS, bare, child, operands, shown
from visualizer.languages.trees import descendants, field_text, text_of

BIG_NUMBERS = ("BigInteger", "BigDecimal")
BIG_ARITHMETIC = {"add": "+", "subtract": "-", "multiply": "*", "remainder": "%", "mod": "mod"}
_ELEMENT_GETTERS = ("get", "getOrDefault", "computeIfAbsent", "getValue", "getFirst", "getLast")
_KINDS = {
    **dict.fromkeys(("List", "ArrayList", "Vector", "Stack"), "list"),
    **dict.fromkeys(("Queue", "Deque", "ArrayDeque", "LinkedList", "PriorityQueue"), "queue"),
    **dict.fromkeys(("Set", "HashSet", "LinkedHashSet", "TreeSet", "SortedSet", "NavigableSet"), "set"),
    "BitSet": "bits",
}
_SCALARS = re.compile(r"int|long|short|byte|char|float|double|boolean|Integer|Long|Double|Boolean|String")


def base(spelt: str) -> str:
    """The `Map` of java.util.Map<K, V>. An array's is "[]"."""
    return "[]" if spelt.endswith("]") else spelt.partition("<")[0].rpartition(".")[2]


def is_scalar(spelt: str) -> bool:
    return bool(_SCALARS.fullmatch(spelt))


def element(spelt: str) -> str:
    """Of an array, a list, or a map's values."""
    if spelt.endswith("[]"):
        return spelt[:-2]
    depth = 0
    for place in reversed(range(len(spelt))):
        depth += (spelt[place] == ">") - (spelt[place] == "<")
        if (depth, spelt[place]) in ((0, "<"), (1, ",")):
            return spelt[place + 1 : -1]
    return ""


class Types:
    def __init__(self, root: Node, local: Callable[[str], Node | None]) -> None:
        """`local` gives the name in the declaration of a variable that is now in scope."""
        self._local = local
        self._targets = [bare(operands(node)[0]) for node in descendants(root) if node.type in ASSIGNMENTS]
        self.classes: set[str] = set()
        self._members: dict[str, list[Node]] = {}
        self._results: dict[str, set[str]] = {}
        for node in descendants(root):
            if node.type in (
                "class_declaration",
                "record_declaration",
                "enum_declaration",
                "interface_declaration",
            ):
                self.classes.add(field_text(node, "name"))
            elif node.type == "method_declaration":
                self._results.setdefault(field_text(node, "name"), set()).add(_spelt(node, "type"))
            elif node.type == "field_declaration":
                for each in node.children_by_field_name("declarator"):
                    self._members.setdefault(field_text(each, "name"), []).append(child(each, "name"))

    def declarations(self, node: Node) -> list[Node]:
        """The names in the declarations that a variable or a field could mean."""
        if node.type == "identifier" and (name := self._local(text_of(node))):
            return [name]
        return self._members.get(field_text(node, "field") or text_of(node), [])

    def is_unchanging(self, body: Node) -> bool:
        """Whether a class is a few plain values that only its constructors assign, as a pair is."""
        fields = [each for each in operands(body) if each.type == "field_declaration"]
        names = {
            field_text(one, "name") for each in fields for one in each.children_by_field_name("declarator")
        }
        is_plain = all(
            is_scalar(self._declared(name))
            for each in names
            for name in self._members[each]
            if _within(name, [body])
        )
        constructors = [each for each in operands(body) if each.type == "constructor_declaration"]
        return bool(names and constructors and is_plain) and all(
            _within(target, constructors) and field_text(target, "object") in ("", "this")
            for target in self._targets
            if field_text(target, "field") in names or (text_of(target) in names and _within(target, [body]))
        )

    def kind(self, node: Node) -> str:
        """Whether it is a "list", "map", "set", "queue" or "bits" of the library's, or else ""."""
        name = base(self.of(node))
        if name in self.classes:
            return ""
        return "map" if name.endswith(("Map", "Hashtable")) else _KINDS.get(name, "")

    def of(self, node: Node) -> str:
        node = bare(node)
        if node.type in ("identifier", "field_access"):
            return _only({self._declared(name) for name in self.declarations(node)})
        if node.type == "array_access":
            return element(self.of(child(node, "array")))
        if node.type in ("object_creation_expression", "cast_expression"):
            return _spelt(node, "type")
        if node.type == "array_creation_expression":
            return _spelt(node, "type") + "".join(
                "[]" if each.type == "dimensions_expr" else shown(each)
                for each in node.children_by_field_name("dimensions")
            )
        if node.type != "method_invocation":
            return ""
        name, owner = field_text(node, "name"), node.child_by_field_name("object")
        if not owner or owner.type == "this":
            return _only(self._results.get(name, set()))
        if name == "clone":
            return self.of(owner)
        if name in BIG_ARITHMETIC:
            return spelt if (spelt := self.of(owner)) in BIG_NUMBERS else ""
        if name in ("entrySet", "values") and self.kind(owner):
            value = element(self.of(owner))
            return f"Set<Entry<?,{value}>>" if name == "entrySet" else f"Collection<{value}>"
        outer = self.of(owner) if name in _ELEMENT_GETTERS else ""
        return "" if base(outer) in self.classes else element(outer)

    def _declared(self, name: Node) -> str:
        declarator = name.parent
        assert declarator and declarator.parent
        typed = declarator.parent if declarator.type == "variable_declarator" else declarator
        if typed.type == "spread_parameter":
            return shown(operands(typed)[-2]) + "[]"
        spelt, value = _spelt(typed, "type"), declarator.child_by_field_name("value")
        if spelt == "var" and value:
            return element(self.of(value)) if typed.type == "enhanced_for_statement" else self.of(value)
        return spelt + _spelt(declarator, "dimensions")


def _within(node: Node, others: list[Node]) -> bool:
    return any(each.start_byte <= node.start_byte < each.end_byte for each in others)


def _spelt(node: Node, field: str) -> str:
    return "".join(field_text(node, field).split())


def _only(spellings: set[str]) -> str:
    return next(iter(spellings)) if len(spellings) == 1 else ""
