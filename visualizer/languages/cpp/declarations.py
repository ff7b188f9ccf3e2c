"""What the source alone says of a program's names. Their types are otherwise left to the compiler."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from visualizer.languages.cpp.source import CLASSES
from visualizer.languages.rewriting.syntax import ASSIGNMENTS, bare, binary, operands, shown
from visualizer.languages.trees import descendants, field_text, text_of, tokens

MOST_FIELDS = 6
_HOLDERS = (
    *("declaration", "field_declaration", "for_range_loop"),
    *("parameter_declaration", "optional_parameter_declaration"),
)
_READERS = re.compile(r"\b(getchar\w*|getc|fread|cin|scanf)\b")


class Declared(NamedTuple):
    name: Node
    holder: Node  # the declaration, the parameter or the loop
    value: Node | None
    rank: int  # of a raw array
    is_reference: bool
    is_pointer: bool

    @property
    def type(self) -> str:
        return field_text(self.holder, "type")

    def says(self, *words: str) -> bool:
        """Whether it has one of these specifiers, such as `static`."""
        return any(text_of(each) in words for each in self.holder.children)


def names_in(declarator: Node | None) -> list[Node]:
    """One name, none, or those of `[first, second]`."""
    while declarator and declarator.type.endswith("declarator") and operands(declarator):
        if declarator.type == "structured_binding_declarator":
            return operands(declarator)
        declarator = declarator.child_by_field_name("declarator") or operands(declarator)[-1]
    return [declarator] if declarator and declarator.type in ("identifier", "field_identifier") else []


def declared(name: Node) -> Declared:
    node, value, kinds = name, None, []
    while node.parent and node.type not in _HOLDERS:
        node = node.parent
        kinds.append(node.type)
        value = node.child_by_field_name("value") if node.type == "init_declarator" else value
    if node.type == "field_declaration":
        value = node.child_by_field_name("default_value")
    rank = next(at for at, kind in enumerate([*kinds, ""]) if kind != "array_declarator")
    is_pointer = "pointer_declarator" in kinds or ("parameter" in node.type and rank > 0)
    return Declared(name, node, value, rank, "reference_declarator" in kinds, is_pointer)


def header_of(function: Node) -> Node | None:
    """The declarator that has a function's or a lambda's parameters."""
    found = function.child_by_field_name("declarator")
    while found and not found.type.endswith("function_declarator"):
        found = found.child_by_field_name("declarator") or next(reversed(operands(found)), None)
    return found


def parameters_of(function: Node) -> list[Node]:
    header = header_of(function)
    listed = header and header.child_by_field_name("parameters")
    return operands(listed) if listed else []


def parameter_names(function: Node) -> list[Node]:
    return [name for each in parameters_of(function) for name in _declared_by(each)]


def function_name(function: Node) -> str:
    """A lambda has that of the variable that it is given to."""
    if function.type == "function_definition":
        header = header_of(function)
        return field_text(header, "declarator").rpartition("::")[2].strip() if header else ""
    holder = function.parent
    while (
        holder
        and holder.type in ("argument_list", "call_expression")
        and "combinator" in text_of(holder.parent)
    ):
        holder = holder.parent
    if holder and holder.type == "assignment_expression":
        return field_text(holder, "left")
    return "".join(map(text_of, names_in(holder))) if holder and holder.type == "init_declarator" else ""


def _declared_by(holder: Node) -> list[Node]:
    return [name for each in holder.children_by_field_name("declarator") for name in names_in(each)]


class Names:
    def __init__(self, root: Node) -> None:
        nodes = list(descendants(root))
        self.types = {
            field_text(node, "declarator" if node.type == "type_definition" else "name")
            or text_of(tokens(node)[-1])
            for node in nodes
            if node.type in (*CLASSES, "enum_specifier", "type_definition", "alias_declaration")
            or node.type.endswith("type_parameter_declaration")
        }
        self._numbers = {"auto"}
        for node in nodes:
            if node.type in ("type_definition", "alias_declaration") and self.is_number(
                field_text(node, "type")
            ):
                self._numbers.add(field_text(node, "name") or field_text(node, "declarator"))
        self._numbers.remove("auto")
        self.variables: dict[str, list[Declared]] = {}
        # The `n` of `vector<int> dp(n)` is known by then, and is taken by the parser for a type.
        for node in nodes:
            for name in self.declared_by(node) if node.type in _HOLDERS else ():
                self.variables.setdefault(text_of(name), []).append(declared(name))
        self.functions = [node for node in nodes if node.type in ("function_definition", "lambda_expression")]
        self.fields = {"first": 0, "second": 1} | {
            text_of(field.name): place
            for node in nodes
            if node.type == "field_declaration_list"
            for place, field in enumerate(self.fields_of(node))
        }

    def declared_by(self, holder: Node) -> list[Node]:
        return [name for each in self.declarators(holder) for name in names_in(each)]

    def declarators(self, holder: Node) -> Iterator[Node]:
        """Those of variables, and not of functions."""
        for each in holder.children_by_field_name("declarator"):
            header = each if each.type == "function_declarator" else None
            if each.type in ("pointer_declarator", "reference_declarator"):
                header = next((one for one in operands(each) if one.type == "function_declarator"), None)
            listed = header and header.child_by_field_name("parameters")
            given = operands(listed) if listed else []
            if not header or (given and text_of(tokens(given[0])[0]) in self.variables):
                yield each

    def is_number(self, spelt: str) -> bool:
        words = re.sub(r"\b(const|std::)", "", spelt).split()
        plain = r"int|long|short|char|bool|float|double|signed|unsigned|\w+_t|__int128"
        return bool(words) and all(word in self._numbers or re.fullmatch(plain, word) for word in words)

    def is_type(self, spelt: str) -> bool:
        return spelt in self.types or self.is_number(spelt)

    def is_scalar(self, variable: Declared) -> bool:
        """Whether it is surely no container, and has none in it."""
        if variable.rank and "parameter" not in variable.holder.type:
            return False
        return variable.is_pointer or self.is_number(variable.type)

    def is_constant(self, variable: Declared, depth: int = 0) -> bool:
        """Whether it is a number that the compiler may know, as it must an array's size."""
        if not variable.value or not variable.says("const", "constexpr"):
            return False
        if variable.rank or variable.is_pointer or variable.is_reference or depth > MOST_FIELDS:
            return False
        if any(each.type == "lambda_expression" for each in descendants(variable.value)):
            return False
        used = (self.variables.get(text_of(each), ()) for each in tokens(variable.value))
        return (variable.type == "auto" or self.is_number(variable.type)) and all(
            not found or any(self.is_constant(each, depth + 1) for each in found) for found in used
        )

    def fields_of(self, body: Node) -> list[Declared]:
        """Of a struct that is small and plain enough to be a cell's value, and otherwise none."""
        members = [each for each in operands(body) if each.type == "field_declaration"]
        every = (declared(name) for each in members for name in self.declared_by(each))
        fields = [each for each in every if not each.says("static")]
        is_plain = not any(
            each.rank
            or each.is_reference
            or re.search(r"vector|map|set|function", each.type)
            or any(part.type == "bitfield_clause" for part in each.holder.children)
            for each in fields
        )
        owner = body.parent
        is_named = owner and owner.type != "union_specifier" and owner.child_by_field_name("name")
        return fields if is_plain and is_named and len(fields) <= MOST_FIELDS else []

    def is_number_class(self, body: Node) -> bool:
        """Whether it is one number with arithmetic of its own, as a modint is."""
        return len(self.fields_of(body)) == 1 and bool(re.search(r"operator\s*[+*]", text_of(body)))


def reads_input(function: Node) -> bool:
    """Whether it is a helper such as `int read()`, whose steps are of no interest."""
    is_short = not any(each.type == "lambda_expression" for each in descendants(function) if each != function)
    return (
        is_short
        and function_name(function) not in ("main", "solve")
        and bool(_READERS.search(text_of(function)))
        and not _has_cells(function)
    )


def _has_cells(function: Node) -> bool:
    return any(each.type == "subscript_expression" for each in descendants(function))


def update_made_by(function: Node) -> str | None:
    """What a helper such as `chmin(T &a, T b)` does to its first argument, if that is all that it does.

    It is "min" or "max" if it only compares its two and keeps one, or else "", as for `a += b; a %= mod`.
    Such a call is shown as one step of the caller, even if it leaves the cell as it was.
    """
    names, body = parameter_names(function), function.child_by_field_name("body")
    if len(names) != 2 or not body or len(parameters_of(function)) != 2 or _has_cells(body):
        return None
    first, (kept, offered) = declared(names[0]), map(text_of, names)
    nodes = list(descendants(body))
    assigned = {shown(bare(operands(each)[0])) for each in nodes if each.type in ASSIGNMENTS}
    called = {
        field_text(each, "function").removeprefix("std::") for each in nodes if each.type == "call_expression"
    }
    changed = {each for each in assigned if each.isidentifier()}
    if not first.is_reference or kept not in changed or changed - {kept, offered} or called - {"min", "max"}:
        return None
    operations = [found for each in nodes if each.type == "binary_expression" and (found := binary(each))]
    if any(each.type in ASSIGNMENTS and field_text(each, "operator") != "=" for each in nodes):
        return ""
    if len(called) == 1 and not operations:
        return called.pop()
    match operations:
        case [(left, "<" | ">" as sign, right)] if {text_of(left), text_of(right)} == {kept, offered}:
            test = next(each for each in nodes if each.type == "binary_expression").parent
            outcome = test and (test.next_named_sibling if test.type == "condition_clause" else None)
            if outcome and re.match(rf"[{{\s]*(return\s*\(?)?{kept}\s*=\s*{offered}\b", text_of(outcome)):
                return "max" if (sign == "<") == (text_of(left) == kept) else "min"
    return next(
        (word for word in ("min", "max") if word in function_name(function).lower() and len(operations) == 1),
        "",
    )
