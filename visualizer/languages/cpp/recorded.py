"""Rewrites C++ so that it logs. Here is what it knows of pointers, references and structs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from tree_sitter import Node

from visualizer.base.formula import CLOSED
from visualizer.languages.cpp.calls import CppCalls
from visualizer.languages.cpp.declarations import declared
from visualizer.languages.cpp.edits import unambiguous
from visualizer.languages.cpp.hooks import hook
from visualizer.languages.cpp.reading import EXPLICIT_THIS, stream_of
from visualizer.languages.cpp.source import parsed
from visualizer.languages.rewriting.dialect import Declarator, Function
from visualizer.languages.rewriting.expressions import Traced
from visualizer.languages.rewriting.rewriter import Rewritten
from visualizer.languages.rewriting.syntax import (
    ASSIGNMENTS,
    bare,
    child,
    is_literal,
    operands,
    shown,
    sign_of,
    spliced,
)
from visualizer.languages.trees import descendants, text_of
from visualizer.tracing.schema import NOWHERE, Form, FormulaShape, SiteKind, Spelling

_LIMITS = {
    **{"INT_MAX": 2**31 - 1, "INT_MIN": -(2**31), "LLONG_MAX": 2**63 - 1, "LLONG_MIN": -(2**63)},
    **{"0x3f3f3f3f": 0x3F3F3F3F, "0x3f3f3f3f3f3f3f3f": 0x3F3F3F3F3F3F3F3F},
}
SPELLING = Spelling(
    "nullptr", "false", "true", "&&", "||", '"', ("{", "}"), ("{", "}"), list(_LIMITS.items())
)


def recorded(text: str) -> Rewritten:
    """`text` has its own macros expanded."""
    root = parsed(unambiguous(re.sub(r"(?<=\() *this +(const +)?auto\b", EXPLICIT_THIS, text)))
    rewriter = _CppRewriter(root)
    unseen = rewriter.change_site(root, ())
    vars(rewriter.sites[unseen]).update(floating=True, line=0)
    text, facts = rewriter.rewritten(SPELLING)
    text = text.replace(EXPLICIT_THIS, "this auto") + f"\nconst int dpv::unseen_site = {unseen};\n"
    return Rewritten(text, facts)


class _CppRewriter(CppCalls):
    def passing(self, node: Node) -> str:
        if node.type == "field_declaration_list":
            return super().passing(node)[:-1] + self._fields(node) + "}"
        is_followed = node.type == "pointer_expression" or stream_of(node, ">>") == "cin" or node in self.lent
        return self.tested(node)[0] if is_followed else super().passing(node)

    def _fields(self, body: Node) -> str:
        """The method by which the recorder sees a struct's value."""
        shows, is_number = (
            [text_of(each.name) for each in self.names.fields_of(body)],
            self.names.is_number_class(body),
        )
        if is_number and (getter := re.search(r"\b(val|value|get)\s*\(\s*\)\s*const", text_of(body))):
            shows = [f"{getter[1]}()"]
        elif is_number and re.search("reduce|ontgomery", text_of(body)):  # What it keeps is not its value.
            shows = []
        visits = "".join(f"dpv_visitor(this->{each});" for each in shows)
        method = f"public: void dpv_fields(dpv::Visitor &dpv_visitor) const {{{visits}}}"
        return method + "enum {dpv_is_number};" * is_number if shows else ""

    def traced(self, node: Node) -> Traced:
        watching = self.lent.pop(node, None)
        if node.type == "pointer_expression" and not self.as_subscript(node):
            text, site = self._address(node) if sign_of(node) == "&" else self._pointee(node)
        elif stream_of(node, ">>") == "cin":
            text, site = self.input(node)
        else:
            text, site = super().traced(node)
            is_list = node.type == "initializer_list" or text_of(node).removeprefix("std::").startswith(
                "make_"
            )
            if is_list and self.is_operator(node) and not any(map(self.is_operator, self.operation(node)[0])):
                self.sites[site].form = Form.LIST
        return self.seen(watching, text, node) if watching else text, site

    def name(self, node: Node) -> Traced:
        text, site = super().name(node)
        # It may have no address, so that only its value can go on to a hook.
        is_own_constant = self.is_constant(node) and text == text_of(node) and self.variable(node)
        return f"dpv::copy({text})" if is_own_constant else text, site

    def _address(self, node: Node) -> Traced:
        """`&a[n]` may be just past the end, so its last index is checked only if it is used as a cell."""
        operand = bare(child(node, "argument"))
        subscript = self.written_subscript(operand)
        if subscript and operand not in self.unread:
            texts = {each: self.passing(each) for each in subscript[:2] if isinstance(each, Node)}
        else:
            texts = {operand: self.passing(operand)}
        return spliced(node, texts), self.site(SiteKind.FORMULA, node)

    def _pointee(self, node: Node) -> Traced:
        operand = bare(child(node, "argument"))
        call = self.as_call(operand)
        if call and call.name.endswith("_element") and (folded := self.fold(node, call)):
            return folded
        text, part = self.tested(operand)
        site = self.site(SiteKind.READ, node, parts=[part], text=shown(node), shown=self.at.printing)
        return f"({hook('pointee', site)}, {spliced(node, {operand: text})})", site

    def condition(self, node: Node) -> Traced:
        """That of an `if` may declare a variable first."""
        value, first = node.child_by_field_name("value"), node.child_by_field_name("initializer")
        is_constexpr = node.prev_sibling and node.prev_sibling.type == "constexpr"
        if node.type == "condition_clause" and (
            is_constexpr or node.has_error or not value or value.type == "declaration"
        ):
            return text_of(node), self.site(SiteKind.TEST, node)
        if node.type != "condition_clause" or not first or not value:
            return super().condition(node)
        texts = {first: self.passing(first)}
        self.begin_statement()
        texts[value], site = super().condition(value)
        return spliced(node, texts), site

    def function(self, node: Node, function: Function) -> str:
        with self.inside():
            self.introduce(
                each
                for each in self.selves
                if declared(each).holder.parent in (node.child_by_field_name("declarator") or node).children
            )
            return super().function(node, function)

    def begin_loop(self, node: Node, names: Sequence[Node], body: Node, counts: bool, **fields: Any) -> str:
        first, each = len(self.sites), self.as_each(node)
        text = super().begin_loop(node, names, body, counts, **fields)
        over = self.variable(self.root_of(each.over)) if each and len(names) == 2 else None
        if over and "map" in over.type:
            self.sites[first].source, self.sites[first + 1].keyed_by = NOWHERE, first
        return text

    def sequence(self, node: Node) -> Traced:
        text, part = self.tested(node)
        site = self.site(SiteKind.SPAN, node, parts=[part], text=shown(node), **self.naming(node))
        return self.seen(hook("whole", site), text, node) if self.can_note(node) else text, site

    def initial_value(self, declaration: Node, declarator: Declarator) -> Traced:
        found, value = declared(declarator.name), declarator.value and bare(declarator.value)
        is_lambda = value and any(each.type == "lambda_expression" for each in descendants(value))
        if found.says("constexpr") or self.names.is_constant(found) or not (self.at.function or is_lambda):
            return text_of(declarator.node), self.site(SiteKind.FORMULA, declaration)
        if value and value.type == "pointer_expression" and sign_of(value) == "&":
            self.unread.add(bare(child(value, "argument")))
        elif value and found.is_reference and "binding" not in getattr(found.name.parent, "type", ""):
            self.unread.add(value)
        return super().initial_value(declaration, declarator)

    def declare(self, node: Node, declarators: Sequence[tuple[Declarator, str, int]]) -> str:
        for each, _, site in declarators:  # The parser takes `vector<int> next(dp)` for a function.
            given = (
                operands(child(each.node, "parameters")) if each.node.type == "function_declarator" else []
            )
            if len(given) == 1 and text_of(given[0]).isidentifier():
                self.sites[site].copies = self.naming(operands(given[0])[0])["variable"]
        return super().declare(node, declarators)

    def other_assignment(self, node: Node) -> Traced:
        target, *given = operands(node)
        target = bare(target)
        if target.type == "assignment_expression" and given and self._repeats_safely(target):
            return self._in_turn(node, target, given[0])
        call = self.as_call(target)
        if call and call.name == "tie" and self.is_discarded(node):
            text, part = self.stored_value(given[0])
            return self.rebinding(
                node, call.arguments, [part] * len(call.arguments), {given[0]: text}, unpacks=True
            )
        while field := self.as_field(target):
            target = bare(field.owner)
        call = self.as_call(target)
        if call and call.name == "front" and call.owner and (queue := self._reached(call.owner)):
            self.lent[queue] = hook("touch", self.change_site(node, (), **self.naming(self.root_of(queue))))
            text, site = super().other_assignment(node)
            return f"(dpv::Watch(), {text})", site
        return super().other_assignment(node)

    def _repeats_safely(self, assignment: Node) -> bool:
        """Whether its target is a cell or a variable that can be named twice."""
        target = self.target_of(assignment)
        acts = any(each.type in (*ASSIGNMENTS, "call_expression") for each in descendants(target))
        return not acts and bool(self.as_subscript(target) or self.is_variable(target))

    def _in_turn(self, node: Node, first: Node, given: Node) -> Traced:
        """`(dp[i] += x) %= mod` as `dp[i] += x` and then `dp[i] %= mod`, if the order cannot matter."""
        if not self.is_constant(bare(given)) and not (is_literal(bare(given)) or self.variable(given)):
            return super().other_assignment(node)
        earlier, _ = self.assignment(first)
        later, site = self.store(node, self.target_of(first), sign_of(node), given)
        return f"(void({earlier}), {' '.join(later.splitlines())})", site

    def updated(self, node: Node, old: int, sign: str, operand: int) -> int:
        if call := self.as_call(node):
            if choice := self.updaters[call.name]:
                return self.site(SiteKind.CHOICE, node, parts=[old, operand], text=choice)
            shape: FormulaShape = ([f"{call.name}(", ", ", ")"], CLOSED, [], [None, None], "")
            return self.site(SiteKind.FORMULA, node, parts=[old, operand], shape=shape)
        return super().updated(node, old, sign, operand)
