"""Rewrites expressions so that they log, and keeps the outline of each as sites."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from tree_sitter import Node

from visualizer.base.formula import AND, CLOSED, NEGATION, OR
from visualizer.languages.rewriting import syntax
from visualizer.languages.rewriting.dialect import Call, Dialect, Function, Subscript
from visualizer.languages.rewriting.indices import Loop, index_of
from visualizer.languages.rewriting.syntax import bare, child, operands, shown, sign_of, spliced
from visualizer.languages.trees import descendants, field_text, line_of, text_of
from visualizer.tracing import schema
from visualizer.tracing.schema import LEAVE, NOWHERE, UNKNOWN, Form, FormulaShape, Site, SiteKind, Walk

Traced = tuple[str, int]  # the rewritten expression, and its site
# The operands, and the rest of a `FormulaShape`.
Operation = tuple[Sequence[Node], list[str], int, list[int], str]
_WORDS = {"true": schema.TRUE, "false": schema.FALSE, "null": schema.NONE, "nullptr": schema.NONE}


class Variable(NamedTuple):
    name: Node  # where it is declared
    function: int  # the ENTER of the function whose own it is


class Context(NamedTuple):
    variables: Mapping[str, Variable]  # Members and globals are not among them, and go by name alone.
    function: int = NOWHERE
    definition: Function | None = None
    statement: int = 0
    loops: tuple[Loop, ...] = ()
    guards: tuple[int, ...] = ()
    floating: bool = False
    testing: bool = False  # in a condition, where no values are needed for a working
    printing: bool = False


class Expressions(Dialect):
    def __init__(self, root: Node) -> None:
        self.sites = [Site(floating=True) for _ in range(LEAVE + 1)]
        self.walks: list[Walk] = []
        self.at = Context({})
        self.functions = {found.name for node in descendants(root) if (found := self.as_function(node))}

    @abstractmethod
    def passing(self, node: Node) -> str:
        """For any node whose own value is of no interest, though something inside it may be."""

    @abstractmethod
    def assignment(self, node: Node) -> Traced: ...

    @contextmanager
    def inside(self, **changes: Any) -> Iterator[None]:
        before, self.at = self.at, self.at._replace(**changes)
        try:
            yield
        finally:
            self.at = before

    def site(self, kind: int, node: Node, **fields: Any) -> int:
        at = self.at
        place = {"line": line_of(node), "statement": at.statement, "function": at.function}
        place |= {"floating": at.floating or kind == SiteKind.OVERFLOW}
        self.sites.append(Site(kind=kind, loops=[loop.site for loop in at.loops], **place, **fields))
        return len(self.sites) - 1

    def change_site(self, node: Node, parts: Sequence[int], **fields: Any) -> int:
        """For the cells that turn out to have changed, however it was done."""
        fields |= {"parts": parts, "guards": self.at.guards, "bulk": True, "at_once": True, "changes": True}
        return self.site(SiteKind.WRITE, node, **fields)

    def writing_site(self, kind: int, node: Node, **fields: Any) -> int:
        """A site that is followed by one for whatever else its statement changes."""
        site = self.site(kind, node, **fields)
        named = {field: fields[field] for field in ("name", "variable", "local") if field in fields}
        self.change_site(node, fields.get("parts", ()), **named)
        return site

    def naming(self, node: Node) -> dict[str, Any]:
        node = bare(node)
        name = field.name if (field := self.as_field(node)) else text_of(node)
        if not field and (found := self.at.variables.get(name)):
            local = found.function == self.at.function
            return {"name": name, "variable": f"{found.name.start_byte}:{name}", "local": local}
        if field:  # Every object's field of that name is taken for one variable.
            return {"name": name, "variable": "." + name, "escapes": True}
        return {"name": name, "variable": "." + name} if node.type.endswith("identifier") else {}

    def root_of(self, node: Node) -> Node:
        """The `dp` of dp[i][j]."""
        while subscript := self.as_subscript(node := bare(node)):
            node = subscript.container
        return node

    def is_discarded(self, node: Node) -> bool:
        """Whether its value goes unused, so that it may have none."""
        parent = node.parent
        if parent and parent.type == "for_statement":
            return node != parent.child_by_field_name("condition")
        return not parent or parent.type in ("expression_statement", "lambda_expression", "comma_expression")

    def traced(self, node: Node) -> Traced:
        """For an expression whose value may reach a cell."""
        if (inner := bare(node)) != node:
            text, site = self.traced(inner)
            return spliced(node, {inner: text}), site
        if self.is_left_alone(node):
            return self.opaque(node)
        if self.is_output(node):
            with self.inside(printing=True):
                return self.opaque(node, SiteKind.OUTPUT, guards=self.at.guards)
        if subscript := self.as_subscript(node):
            site, container, key = self.subscripted(node, subscript, SiteKind.READ)
            return self.read(site, container, key, node), site
        if node.type.endswith("identifier") or self.as_field(node):
            return self.name(node)
        if node.type in syntax.ASSIGNMENTS:
            return self.assignment(node)
        if node.type in syntax.BRANCHES:
            return self.branch(node)
        if node.type == "binary_expression" and sign_of(node) in syntax.LOGIC:
            return self.logic(node)
        if self.is_operator(node):
            return self.formula(node)
        return self.call(node, call) if (call := self.as_call(node)) else self.opaque(node)

    def tested(self, node: Node) -> Traced:
        with self.inside(testing=True):
            return self.traced(node)

    def stored_value(self, node: Node) -> Traced:
        """For what is put in a cell or a variable, which has a working even inside a condition."""
        with self.inside(testing=False):
            return self.traced(node)

    def logged(self, site: int, text: str, node: Node) -> Traced:
        return self.note(site, text) if self.can_note(node) and not self.is_discarded(node) else text, site

    def name(self, node: Node) -> Traced:
        text, parts, field = text_of(node), [], self.as_field(node)
        if field and self.place_of_field(node) is not None:
            owner, cell = self.traced(bare(field.owner))
            site = self.field_site(node, cell)
            return self.read_field(site, owner, node), site
        if field:
            owner, part = self.tested(field.owner)
            text, parts = spliced(node, {field.owner: owner}), [part]
        site = self.site(SiteKind.NAME, node, text=shown(node), parts=parts, **self.naming(node))
        return (text, site) if self.at.testing else self.logged(site, text, node)

    def field_site(self, node: Node, cell: int) -> int:
        kept = ("indices", "name", "variable", "local", "shown")
        same = {each: getattr(self.sites[cell], each) for each in kept}
        return self.site(
            SiteKind.READ, node, row=cell, field=field_text(node, "field"), text=shown(node), **same
        )

    def opaque(self, node: Node, kind: int = SiteKind.VALUE, **fields: Any) -> Traced:
        """For what is not looked into, though the cells that went into it are known."""
        parts: list[int] = []

        def trace(part: Node) -> str:
            if part.type.endswith("_list") or "dimensions" in part.type or part.type == "array_initializer":
                return syntax.rebuilt(part, trace)
            if not self.is_value(part):
                return self.passing(part)
            text, site = self.tested(part)
            parts.append(site)
            return text

        if call := self.as_call(node):
            given = [*([call.owner] if call.owner else []), *call.arguments]
            text = self.library_call(node, {each: trace(each) for each in given}, parts)
        elif self.is_left_alone(node) or node.type == "lambda_expression":
            text = self.passing(node)
        else:
            text = syntax.rebuilt(node, trace)
        if self.at.testing and kind == SiteKind.VALUE:
            return text, self.site(SiteKind.FORMULA, node, parts=parts, text=shown(node))
        return self.logged(self.site(kind, node, parts=parts, text=shown(node), **fields), text, node)

    def is_value(self, node: Node) -> bool:
        """Whether it is an expression that cells may go into."""
        is_expression = node.type.endswith("_expression") and node.type != "lambda_expression"
        looks_up = self.as_subscript(node) or self.as_call(node) or self.as_field(node)
        return bool(is_expression or looks_up or node.type == "identifier")

    def is_own(self, call: Call) -> bool:
        """Whether it is of one of the program's functions."""
        return call.name in self.functions

    def is_operator(self, node: Node) -> bool:
        if call := self.as_call(node):
            return call.name in self.PURE and bool(call.arguments) and not self.is_own(call)
        if node.type == "binary_expression":
            return sign_of(node) in syntax.PRECEDENCE and sign_of(node) not in syntax.LOGIC
        if node.type == "cast_expression":
            return self.can_note(child(node, "value")) or syntax.is_literal(child(node, "value"))
        return node.type == "unary_expression" or syntax.is_literal(node)

    def formula(self, node: Node) -> Traced:
        parts: list[int] = []
        signs: set[str] = set()

        def split(whole: Node) -> tuple[str, FormulaShape]:
            part, before = bare(whole), len(parts)
            if not self.is_operator(part) or self.is_left_alone(part) or self.is_output(part):
                text, site = self.traced(whole)
                parts.append(site)
                return text, None
            if syntax.is_literal(part):
                return text_of(whole), (shown(part), syntax.number(part))
            inner, pieces, precedence, floors, arithmetic = self.operation(part)
            texts, shapes = zip(*map(split, inner), strict=True)
            signs.add(sign := pieces[1].strip())
            may_overflow = part.type == "binary_expression" and sign in syntax.ARITHMETIC
            if may_overflow and len(parts) > before and not self.at.testing:
                overflow = self.site(SiteKind.OVERFLOW, part, text=sign)
                replaced = {part: self.operate(overflow, texts[0], sign, texts[1])}
            else:
                replaced = dict(zip(inner, texts, strict=True))
            return spliced(whole, replaced), (pieces, precedence, floors, shapes, arithmetic)

        text, shape = split(node)
        whole = syntax.integer(node)
        constant = _WORDS.get(text, UNKNOWN) if whole is None or abs(whole) >= 10**17 else whole
        fields = {"parts": parts, "shape": shape, "form": form_of(signs), "constant": constant}
        return text, self.site(SiteKind.FORMULA, node, **fields)

    def operation(self, node: Node) -> Operation:
        if call := self.as_call(node):
            pieces = [self.callee(node) + "(", *[", "] * (len(call.arguments) - 1), ")"]
            return call.arguments, pieces, CLOSED, [], ""
        if node.type == "cast_expression":
            return [child(node, "value")], [f"({field_text(node, 'type')}) ", ""], NEGATION, [NEGATION], ""
        if node.type == "unary_expression":
            return (
                operands(node),
                [sign_of(node), ""],
                NEGATION,
                [NEGATION],
                "negate" * (sign_of(node) == "-"),
            )
        return operands(node), *binary_shape(sign_of(node))

    def callee(self, node: Node) -> str:
        """As it is written, such as Math.min."""
        return shown(node).partition("(")[0].strip()

    def condition(self, node: Node) -> Traced:
        inner = bare(node)
        text, part = self.tested(inner)
        site = self.site(SiteKind.TEST, node, parts=[part])
        return spliced(node, {inner: self.test(site, text, inner)}), site

    def branch(self, node: Node) -> Traced:
        asked, *outcomes = operands(node)
        traced = {asked: self.condition(asked)} | {each: self.traced(each) for each in outcomes}
        site = self.site(SiteKind.BRANCH, node, parts=[site for _, site in traced.values()])
        return spliced(node, {each: text for each, (text, _) in traced.items()}), site

    def logic(self, node: Node) -> Traced:
        if self.at.testing:
            text, site = self.opaque(node)
            if len(self.sites[site].parts) == 2:
                level = AND if syntax.LOGIC[sign_of(node)] == "and" else OR
                pieces = ["", f" {sign_of(node)} ", ""]
                self.sites[site].shape = pieces, level, [level, level + 1], [None, None], ""
            return text, site
        sign, joined = sign_of(node), [node]
        while joined[0].type == "binary_expression" and sign_of(joined[0]) == sign:
            joined[:1] = operands(joined[0])
        texts, parts = {}, []
        for each in joined:
            text, site = self.traced(each)
            if self.sites[site].kind not in (SiteKind.LOGIC, SiteKind.BRANCH):
                site = self.site(SiteKind.VALUE, each, parts=[site])
                text = self.test(site, text, each)
            texts[each] = text
            parts.append(site)
        return spliced(node, texts), self.site(SiteKind.LOGIC, node, parts=parts, text=syntax.LOGIC[sign])

    def subscripted(self, node: Node, subscript: Subscript, kind: int, **fields: Any) -> tuple[int, str, str]:
        """The site, the container and the key."""
        base, row, parts = bare(subscript.container), NOWHERE, []
        if outer := self.as_subscript(base):
            row, container, key = self.subscripted(base, outer, SiteKind.ROW)
            container = self.read(row, container, key, base)
        else:
            container, part = self.tested(subscript.container)
            parts = [part]
        indices = [*self.sites[row].indices, index_of(self, subscript, self.at.loops)]
        naming, first = self.naming(self.root_of(base)), indices[0]
        if naming and kind == SiteKind.READ and not row and first.name:
            walked = (naming["variable"], naming["name"])
            self.walks.append(Walk(self.at.function, first.loops, first.name, first.offset, *walked))
        key = self.passing(subscript.key)
        fields = {"parts": parts, "shown": self.at.printing, **naming, **fields}
        make = self.writing_site if kind == SiteKind.WRITE else self.site
        return make(kind, node, row=row, indices=indices, text=shown(node), **fields), container, key

    def sequence(self, node: Node) -> Traced:
        """Something all of whose items are used."""
        text, part = self.tested(node)
        site = self.site(SiteKind.SPAN, node, parts=[part], text=shown(node), **self.naming(node))
        return self.whole(site, text) if self.can_note(node) else text, site

    def listing(self, node: Node, items: Sequence[Node]) -> tuple[int, dict[Node, str]]:
        """The BUILT of a list that is made of its items, and their texts. The caller logs the BUILT."""
        site, texts, parts = self.site(SiteKind.BUILT, node, text=shown(node)), {}, []
        for item in items:
            text, part = self.stored_value(item)
            parts.append(self.site(SiteKind.ITEM, item, parts=[part], owner=site, guards=self.at.guards))
            texts[item] = self.logged(parts[-1], text, item)[0]
        self.sites[site].parts = parts
        return site, texts

    def call(self, node: Node, call: Call) -> Traced:
        if self.is_own(call):
            return self.own_call(node, call)
        if (
            call.name in ("min", "max")
            and len(call.arguments) == 2
            and all(map(self.is_option, call.arguments))
        ):
            return self.choice(node, call.name, call.arguments)
        return self.opaque(node)

    def is_option(self, node: Node) -> bool:
        """Whether a min or a max could choose it, as it could not a comparator."""
        return self.is_value(node) or syntax.is_literal(node)

    def choice(self, node: Node, name: str, options: Sequence[Node]) -> Traced:
        texts, parts = zip(*map(self.traced, options), strict=True)
        site = self.site(SiteKind.CHOICE, node, parts=parts, text=name, name=self.callee(node))
        return self.choose(site, texts, node), site

    def own_call(self, node: Node, call: Call) -> Traced:
        texts, parts = {call.owner: self.passing(call.owner)} if call.owner else {}, []
        for argument in call.arguments:
            text, part = self.tested(argument)
            parts.append(self.site(SiteKind.VALUE, argument, parts=[part], text=shown(argument)))
            texts[argument] = self.logged(parts[-1], text, argument)[0]
        site = self.site(SiteKind.CALL, node, parts=parts, keywords=[""] * len(parts), name=call.name)
        for part in parts:
            self.sites[part].owner = site
        return self.logged(site, spliced(node, texts), node)


def binary_shape(sign: str) -> tuple[list[str], int, list[int], str]:
    """The pieces, the precedence, the floors and the arithmetic of an operator's `FormulaShape`."""
    level = syntax.PRECEDENCE.get(sign, 0)
    return ["", f" {sign} ", ""], level, [level, level + 1], syntax.ARITHMETIC.get(sign, "")


def form_of(signs: set[str]) -> int:
    return Form.EITHER if signs == {"|"} else Form.PRODUCT if "*" in signs else Form.OTHER
