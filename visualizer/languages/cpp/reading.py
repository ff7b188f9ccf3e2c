"""How the rewriter reads C++'s nodes, and which of them it must leave as they are."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from visualizer.base.formula import CLOSED
from visualizer.languages.cpp.declarations import (
    Declared,
    Names,
    declared,
    function_name,
    header_of,
    names_in,
    parameter_names,
    parameters_of,
    reads_input,
    update_made_by,
)
from visualizer.languages.rewriting.dialect import Call, Declarator, Each, Field, Function, Subscript
from visualizer.languages.rewriting.expressions import Operation
from visualizer.languages.rewriting.rewriter import Rewriter
from visualizer.languages.rewriting.syntax import (
    ASSIGNMENTS,
    bare,
    binary,
    child,
    is_literal,
    operands,
    sign_of,
)
from visualizer.languages.trees import descendants, field_text, text_of, tokens

EXPLICIT_THIS = "dpv_this_auto"  # stands for `this auto`, which the parser does not know
_UNEVALUATED = (
    *("sizeof_expression", "alignof_expression", "decltype", "requires_expression", "requires_clause"),
    *("template_argument_list", "template_parameter_list", "parameter_list", "static_assert_declaration"),
    *("enum_specifier", "type_definition", "alias_declaration", "concept_definition", "fold_expression"),
    *("field_initializer_list", "lambda_capture_specifier", "gnu_asm_expression", "concatenated_string"),
    *("string_literal", "char_literal", "raw_string_literal", "preproc_include", "preproc_call"),
)
_CASTS = ("static_cast", "make_pair", "make_tuple")
# The library's containers have these, so on an object they are not taken for the program's own.
_LIBRARY_METHODS = re.compile(
    r"assign|at|back|begin|clear|count|empty|end|erase|fill|find|front|insert|reset|resize|set|size|swap|top"
    r"|(emplace|pop|push)(_back|_front)?"
)


class CppReading(Rewriter):
    BLOCKS = ("compound_statement", "case_statement")
    PURE = frozenset({"abs", "llabs", "fabs", "pow", "sqrt", "floor", "ceil", "gcd", "__gcd", "lcm", *_CASTS})

    def __init__(self, root: Node) -> None:
        self.names = Names(root)
        named = [(function_name(each), each) for each in self.names.functions]
        self.updaters = {
            name: how for name, each in named if name and (how := update_made_by(each)) is not None
        }
        self.readers = {name for name, each in named if reads_input(each)}
        self.unfollowed = {each for name, each in named if not self._is_followed(name, each)}
        # The parameter by which a lambda calls itself, with the lambda's own name.
        self.selves = {own: name for name, each in named if (own := _self_of(each))}
        super().__init__(root)

    def _is_followed(self, name: str, function: Node) -> bool:
        body, parent = function.child_by_field_name("body"), function.parent
        if not body or body.type != "compound_statement" or not operands(body):
            return False
        if name in self.updaters or name in self.readers or re.match(r"operator\b|~", name):
            return False
        if parent and parent.type == "field_declaration_list" and self.names.is_number_class(parent):
            return False
        if any(text_of(each) in ("constexpr", "consteval") for each in function.children):
            return False
        if any("variadic" in each.type for each in parameters_of(function)):
            return False
        # One with no name that changes nothing is a comparator or the like.
        return bool(name) or any(each.type in ASSIGNMENTS for each in descendants(body))

    def variable(self, node: Node) -> Declared | None:
        """The declaration of a name, or of a member, if the program has one."""
        field = self.as_field(node := bare(node))
        if not field and (local := self.at.variables.get(text_of(node))):
            return declared(local.name)
        every = self.names.variables.get(field.name if field else text_of(node), [])
        outer = [
            each
            for each in every
            if not _is_in_function(each.holder) or each.holder.type == "field_declaration"
        ]
        return next(iter(outer or every), None)

    def is_constant(self, node: Node) -> bool:
        """Or else a macro of the library's, such as INT_MAX."""
        found = self.variable(node) if node.type == "identifier" else None
        return (
            self.names.is_constant(found) if found else node.type == "identifier" and text_of(node).isupper()
        )

    def as_subscript(self, node: Node) -> Subscript | None:
        return self.written_subscript(node) or self._referred_to(node)

    def written_subscript(self, node: Node) -> Subscript | None:
        if node.type == "subscript_expression":
            keys = operands(child(node, "indices"))
            return Subscript(child(node, "argument"), keys[0]) if len(keys) == 1 else None
        match self.as_call(node):
            case Call("at", Node() as owner, [key]) if _is_by_dot(node):
                return Subscript(owner, key, (".at(", ")"))
            case Call("back", Node() as owner, []) if _is_by_dot(node):
                return Subscript(owner, child(node, "arguments"))
        return None

    def _referred_to(self, node: Node) -> Subscript | None:
        """The cell that `ret`, `*p` or `it->second` was declared to be. Its address has the last word."""
        name, kind = node, node.type
        if (kind == "pointer_expression" and sign_of(node) == "*") or (
            kind == "field_expression" and sign_of(node) == "->" and field_text(node, "field") == "second"
        ):
            name = child(node, "argument")
        local = self.at.variables.get(text_of(name)) if name.type == "identifier" else None
        found = declared(local.name) if local and local.name != name else None
        if not found or not found.value or found.name.parent is None or "binding" in found.name.parent.type:
            return None
        value = bare(found.value)
        if kind == "field_expression":
            match self.as_call(value):
                case Call("find", Node() as owner, [key]):
                    return Subscript(owner, key)
        elif kind == "pointer_expression" and value.type == kind and sign_of(value) == "&":
            return self.written_subscript(bare(child(value, "argument")))
        elif kind == "identifier" and found.is_reference and not self._is_gone_into(node):
            return self.written_subscript(value)
        return None

    def _is_gone_into(self, node: Node) -> bool:
        """Whether it is used as a container, as in `row[j]` and `row.size()`."""
        parent = node.parent
        if parent and parent.type == "field_expression":
            return bool(parent.parent and parent.parent.child_by_field_name("function") == parent)
        return bool(parent and parent.type in ("subscript_expression", "for_range_loop"))

    def as_call(self, node: Node) -> Call | None:
        if node.type != "call_expression":
            return None
        callee, arguments = child(node, "function"), operands(child(node, "arguments"))
        owner = callee.child_by_field_name("argument") if callee.type == "field_expression" else None
        while inner := callee.child_by_field_name("field") or callee.child_by_field_name("name"):
            callee = inner
        name = text_of(callee)
        if arguments and text_of(arguments[0]) == name and not owner:  # as in self(self, i)
            arguments = arguments[1:]
        local = self.at.variables.get(name) if hasattr(self, "at") and not owner else None
        return Call(self.selves.get(local.name, name) if local else name, owner, arguments)

    def as_field(self, node: Node) -> Field | None:
        is_field = node.type == "field_expression"
        return Field(child(node, "argument"), field_text(node, "field")) if is_field else None

    def place_of_field(self, node: Node) -> int | None:
        field = self.as_field(node)
        is_of_cell = field and sign_of(node) == "." and self.as_subscript(bare(field.owner))
        return self.names.fields.get(field.name) if field and is_of_cell else None

    def as_function(self, node: Node) -> Function | None:
        if node.type not in ("function_definition", "lambda_expression") or node in self.unfollowed:
            return None
        header = header_of(node)
        trailing = [
            operands(each)[0]
            for each in (header.children if header else ())
            if each.type == "trailing_return_type"
        ]
        returns = text_of(trailing[0]) if trailing else field_text(node, "type")
        names = [each for each in parameter_names(node) if each not in self.selves]
        return Function(function_name(node) or "lambda", names, child(node, "body"), returns)

    def as_declaration(self, node: Node) -> Sequence[Declarator] | None:
        if node.type != "declaration":
            return None
        every = node.children_by_field_name("declarator")
        if list(self.names.declarators(node)) != every or not all(map(names_in, every)):
            return None
        return [Declarator(each, names_in(each)[0], each.child_by_field_name("value")) for each in every]

    def as_each(self, node: Node) -> Each | None:
        is_each = node.type == "for_range_loop"
        return Each(names_in(child(node, "declarator")), child(node, "right")) if is_each else None

    def lambda_parameters(self, node: Node) -> Sequence[Node] | None:
        return None

    def is_output(self, node: Node) -> bool:
        if call := self.as_call(node):
            return call.name in ("printf", "puts") and not call.owner
        is_inner = node.parent and node.parent.type == "binary_expression" and sign_of(node.parent) == "<<"
        return not is_inner and stream_of(node, "<<") == "cout"

    def is_left_alone(self, node: Node) -> bool:
        kind, parent = node.type, node.parent
        if kind in _UNEVALUATED or node in self.unfollowed:
            return kind not in ("string_literal", "char_literal")
        if (
            kind in ("declaration", "expression_statement", "return_statement", "condition_clause")
            and node.has_error
        ):
            return not any(each.type == "lambda_expression" for each in descendants(node))
        if kind == "field_declaration":
            return not any(each.type == "field_declaration_list" for each in descendants(node))
        if kind == "initializer_list":
            return not any(each.type == "identifier" for each in tokens(node))
        return bool(
            parent and parent.type == "case_statement" and node == parent.child_by_field_name("value")
        )

    def can_note(self, node: Node) -> bool:
        node = bare(node)
        if node.type == "identifier":  # It may be a function's name, which has no one type.
            return bool(self.variable(node) or self.is_constant(node))
        if call := self.as_call(node):
            return call.name not in ("move", "forward")
        if is_literal(node):
            return node.type in ("number_literal", "char_literal", "true", "false")
        return node.type.endswith("_expression") and node.type not in (
            "lambda_expression",
            "throw_expression",
        )

    def is_own(self, call: Call) -> bool:
        is_librarys = call.owner and call.owner.type != "this" and _LIBRARY_METHODS.fullmatch(call.name)
        return super().is_own(call) and not is_librarys

    def is_operator(self, node: Node) -> bool:
        call = self.as_call(node)
        if call and not call.owner and len(call.arguments) == 1 and self.names.is_type(call.name):
            return True
        if node.type == "initializer_list":
            return bool(operands(node)) and not any("pair" in each.type for each in operands(node))
        if node.type == "binary_expression" and (stream_of(node, ">>") == "cin" or sign_of(node) == "<=>"):
            return False
        return super().is_operator(node) and not (call and call.owner)

    def operation(self, node: Node) -> Operation:
        if node.type != "initializer_list":
            return super().operation(node)
        return operands(node), ["{", *[", "] * (len(operands(node)) - 1), "}"], CLOSED, [], ""

    def is_variable(self, node: Node) -> bool:
        """Or what a pointer in one points at."""
        is_pointee = node.type == "pointer_expression" and sign_of(node) == "*"
        return super().is_variable(bare(child(node, "argument")) if is_pointee else node)

    def copied(self, value: Node) -> Node | None:
        match self.as_call(value):
            case Call("move", None, [original]):
                value = original
        if value.type in ("argument_list", "initializer_list") and len(operands(value)) == 1:
            value = operands(value)[0]
        return value if value.type == "identifier" else None


def stream_of(node: Node, sign: str) -> str:
    """The `cin` of `std::cin >> a >> b`."""
    first = None
    while node.type == "binary_expression" and (operation := binary(node)) and operation[1] == sign:
        node = first = operation[0]
    return text_of(first).removeprefix("std::")


def _is_by_dot(call: Node) -> bool:
    return sign_of(child(call, "function")) == "."


def _is_in_function(node: Node) -> bool:
    while node.parent and node.type not in ("compound_statement", "parameter_list"):
        node = node.parent
    return bool(node.parent)


def _self_of(function: Node) -> Node | None:
    """The `self` of `[&](auto &&self, int i) { … self(self, i + 1) … }`."""
    first = next(iter(parameter_names(function)), None)
    if (
        function.type != "lambda_expression"
        or not first
        or declared(first).type not in ("auto", EXPLICIT_THIS)
    ):
        return None
    calls = (each for each in descendants(function) if each.type == "call_expression")
    return (
        first
        if declared(first).type == EXPLICIT_THIS
        or any(field_text(each, "function") == text_of(first) for each in calls)
        else None
    )
