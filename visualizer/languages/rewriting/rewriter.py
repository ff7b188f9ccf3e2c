"""Rewrites statements, and so a whole program. A language subclasses `Rewriter`: see `dialect`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from tree_sitter import Node

from visualizer.languages.rewriting import syntax
from visualizer.languages.rewriting.dialect import Assignment, Declarator, Function
from visualizer.languages.rewriting.escapes import escaping_names
from visualizer.languages.rewriting.expressions import Expressions, Traced, Variable, binary_shape, form_of
from visualizer.languages.rewriting.indices import Loop, assignments
from visualizer.languages.rewriting.syntax import (
    bare,
    binary,
    child,
    operands,
    rebuilt,
    same,
    sign_of,
    spliced,
)
from visualizer.languages.trees import descendants, field_text, text_of
from visualizer.tracing.schema import NOWHERE, UNKNOWN, Site, SiteKind, Spelling

MOST_GUARDS = 24
_EXITS = ("return_statement", "continue_statement", "break_statement")


class Rewritten(NamedTuple):
    text: str
    facts: dict[str, Any]  # those of the log that are known before the run


class Rewriter(Expressions):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self._root, self._statements = root, count(1)
        self._conditions: dict[int, Node] = {}
        self._exits: list[int] = []  # tests that may have left the block, and so lead to what follows

    def rewritten(self, spelling: Spelling) -> Rewritten:
        text = "\n" * self._root.start_point[0] + self.passing(self._root)
        escaping = escaping_names(self, self._root)
        for site in self.sites:
            if site.variable and site.name in escaping:
                site.escapes = True
        facts = {"sites": [vars(site) for site in self.sites], "walks": self.walks}
        return Rewritten(text, {**facts, "declared": True, "spelling": spelling._asdict()})

    def passing(self, node: Node) -> str:
        if not node.named_child_count or node.type == "ERROR" or self.is_left_alone(node):
            return text_of(node)
        if function := self.as_function(node):
            return self.function(node, function)
        if (names := self.lambda_parameters(node)) is not None:
            with self.inside(floating=True):
                self.introduce(names)
                return spliced(node, {child(node, "body"): self.passing(child(node, "body"))})
        if declarators := self.as_declaration(node):
            return self.declaration(node, declarators)
        if node.type in self.BLOCKS:
            return self.block(node)
        if node.type == "if_statement":
            return self.conditional(node)
        if node.type in syntax.LOOPS or self.as_each(node):
            return self.loop(node)
        if node.type == "return_statement" and self.at.function:
            return self.returning(node)
        if node.type in syntax.ASSIGNMENTS or self.as_subscript(node) or self.as_call(node):
            return self.tested(node)[0]
        return self.tested(node)[0] if self.is_output(node) else rebuilt(node, self.passing)

    def introduce(self, names: Iterable[Node]) -> None:
        """Brings variables into scope, until the innermost `inside` ends."""
        new = {text_of(name): Variable(name, self.at.function) for name in names}
        self.at = self.at._replace(variables={**self.at.variables, **new})

    def begin_statement(self) -> None:
        self.at = self.at._replace(statement=next(self._statements), testing=False, printing=False)

    def block(self, node: Node) -> str:
        with self.inside():
            return rebuilt(node, self.statement)

    def statement(self, node: Node) -> str:
        exits, first = len(self._exits), len(self.sites)
        self.begin_statement()
        text = self.passing(node)
        if node.type == "expression_statement":
            self._note_uses(node, self.sites[first:])
        self.at = self.at._replace(guards=(*self.at.guards, *self._exits[exits:])[-MOST_GUARDS:])
        return text

    def _note_uses(self, node: Node, made: list[Site]) -> None:
        writes = [site for site in made if site.kind == SiteKind.WRITE]
        if writes and (loops := self.at.loops):
            indices = {index.name for site in writes for index in site.indices}
            outer = loops[0].assigned.keys() - (loops[-1].assigned.keys() - indices)
            outer -= {name for loop in loops for name in loop.counters}
            names = {text_of(each): each for each in descendants(node) if text_of(each) in outer}
            uses = [self.site(SiteKind.NAME, node, **self.naming(each)) for each in names.values()]
            for site in writes:
                site.uses = uses

    def braced(self, node: Node, opening: str = "") -> str:
        """A branch or a loop's body, as a block."""
        with self.inside():
            return f"{{{opening}{self.statement(node)}}}"

    def conditional(self, node: Node) -> str:
        asked, taken = child(node, "condition"), child(node, "consequence")
        other = node.child_by_field_name("alternative")
        branches = [
            taken,
            *([] if not other else operands(other) if other.type == "else_clause" else [other]),
        ]
        text, site = self.condition(asked)
        self._conditions[site] = asked
        with self.inside(guards=(*self.at.guards, site)):
            texts, middle = {asked: text, taken: self.braced(taken)}, len(self.sites)
            texts |= {each: self.braced(each) for each in branches[1:]}
        ends = (operands(each)[-1:] if each.type in self.BLOCKS else [each] for each in branches)
        leaves = [*(any(last.type in _EXITS for last in end) for end in ends), False][:2]
        self.sites[site].branches, self.sites[site].leaves = (middle, len(self.sites)), leaves
        if any(leaves):
            self._exits.append(site)
        return spliced(node, texts)

    def loop(self, node: Node) -> str:
        body, exits, each = child(node, "body"), len(self._exits), self.as_each(node)
        texts: dict[Node, str] = {}
        fields: dict[str, Any] = {}
        with self.inside():
            if each:
                texts[each.over], fields["source"] = self.sequence(each.over)
                self.introduce(names := each.names)
            else:
                names = self._counters(node)
                texts = {part: self.loop_head(part, names) for part in operands(node) if part != body}
            opening = self.begin_loop(node, names, body, counts=not each, **fields)
            texts[body] = self.braced(body, opening)
        if not any(part.type == "return_statement" for part in descendants(body)):
            del self._exits[exits:]
        return spliced(node, texts)

    def begin_loop(self, node: Node, names: Sequence[Node], body: Node, counts: bool, **fields: Any) -> str:
        """The text that begins each turn. The context is left inside the loop."""
        self.begin_statement()
        first, words = len(self.sites), [text_of(name) for name in names]
        loop = Loop(first, words if counts else [], [] if counts else words, assignments(self, body))
        self.at = self.at._replace(loops=(*self.at.loops, loop))
        for place, name in enumerate(names):
            fields |= {"unpacks": place} if not counts and len(names) > 1 else {}
            self.site(SiteKind.BIND if place else SiteKind.LOOP, node, **self.naming(name), **fields)
        if not names:
            self.site(SiteKind.LOOP, node)
        self.sites[first].binds = list(range(first, first + len(names)))
        return self.turn(first, words)

    def _counters(self, node: Node) -> list[Node]:
        """The variables that the last part of a `for` changes."""
        targets = (
            bare(operands(part)[0])
            for update in node.children_by_field_name("update")
            for part in descendants(update)
            if part.type in syntax.ASSIGNMENTS
        )
        return list({text_of(each): each for each in targets if each.type == "identifier"}.values())

    def loop_head(self, node: Node, counters: Sequence[Node]) -> str:
        """One of the parts in a loop's brackets. A counter is logged at each turn, and so not here."""
        if declarators := self.as_declaration(node):
            self.introduce(each.name for each in declarators)
            return spliced(node, {each.value: self.passing(each.value) for each in declarators if each.value})
        counts = node.type in syntax.ASSIGNMENTS and any(same(operands(node)[0], each) for each in counters)
        if counts or node.type == "comma_expression":
            return rebuilt(node, lambda part: self.loop_head(part, counters))
        return self.passing(node)

    def function(self, node: Node, function: Function) -> str:
        site, exits = len(self.sites), len(self._exits)
        with self.inside(function=site, definition=function, loops=(), guards=(), floating=False):
            self.begin_statement()
            self.introduce(function.parameters)
            self.site(SiteKind.ENTER, node, name=function.name, defaults=[UNKNOWN] * len(function.parameters))
            self.sites[site].binds = [
                self.site(SiteKind.BIND, node, owner=site, **self.naming(name))
                for name in function.parameters
            ]
            body = self.block(function.body)[1:-1]
            self.begin_statement()
            closing = function.body.children[-1]
            nothing = self.site(SiteKind.FORMULA, closing)
            ending = self.site(SiteKind.RETURN, closing, parts=[nothing])
            text = self.frame(site, function, body, ending)
        del self._exits[exits:]
        return spliced(node, {function.body: text})

    def returning(self, node: Node) -> str:
        value = next(iter(operands(node)), None)
        text, part = self.traced(value) if value else ("", self.site(SiteKind.FORMULA, node))
        site = self.site(SiteKind.RETURN, node, parts=[part], guards=self.at.guards)
        return self.give_back(site, value, text)

    def declaration(self, node: Node, declarators: Sequence[Declarator]) -> str:
        made = []
        for each in declarators:
            self.begin_statement()
            if self.is_local(node):
                self.introduce([each.name])
            text, part = self.initial_value(node, each)
            made.append((each, text, self.binding(each.node, each.name, each.value, part)))
        return self.declare(node, made)

    def is_local(self, declaration: Node) -> bool:
        return bool(self.at.function) and declaration.type != "field_declaration"

    def initial_value(self, declaration: Node, declarator: Declarator) -> Traced:
        """The rewritten declarator, and the site of its value."""
        if not declarator.value:
            return text_of(declarator.node), self.site(SiteKind.FORMULA, declaration)
        text, part = self.traced(declarator.value)
        return spliced(declarator.node, {declarator.value: text}), part

    def copied(self, value: Node) -> Node | None:
        """The variable that a value is a copy of, if it is one."""
        return None

    def binding(self, node: Node, target: Node, value: Node | None, part: int, **fields: Any) -> int:
        if original := value and self.copied(bare(value)):
            fields["copies"] = self.naming(original).get("variable", "")
        return self.writing_site(
            SiteKind.BIND, node, **self.naming(target), **self.effect(target, part) | fields
        )

    def effect(self, target: Node, part: int) -> dict[str, Any]:
        """The fields of a write or a binding."""
        asked = (each for each in reversed(self.at.guards) if each in self._conditions)
        relaxing = (
            each for each in asked if each not in self._exits and _orders(self._conditions[each], target)
        )
        return {"parts": [part], "guards": self.at.guards, "relaxes": next(relaxing, NOWHERE)}

    def is_variable(self, node: Node) -> bool:
        """Whether it is a name, or a field that is reached through names alone."""
        while field := self.as_field(node):
            node = field.owner
        return node.type in ("identifier", "this")

    def assignment(self, node: Node) -> Traced:
        """Also of `+=` and `++`. It may be an operand itself, as in `return memo[i] = x`."""
        target, sign = bare(operands(node)[0]), sign_of(node)
        given = operands(node)[1] if node.type == "assignment_expression" else None
        if self.as_subscript(target) or self.is_variable(target):
            return self.store(node, target, sign, given)
        if (field := self.as_field(target)) and self.place_of_field(target) is not None:
            return self.store(node, bare(field.owner), sign, given, field=target)
        return self.other_assignment(node)

    def store(
        self, node: Node, target: Node, sign: str, given: Node | None, field: Node | None = None
    ) -> Traced:
        """Whatever gives a cell, a `field` of one or a variable a value, as a call of chmin also does."""
        subscript, old, overflow = self.as_subscript(target), NOWHERE, NOWHERE
        if sign != "=" and subscript:
            old, container, key = self.subscripted(target, subscript, SiteKind.READ)
        elif sign != "=":
            old = self.name(target)[1]
        value, part = self.stored_value(given) if given else ("", NOWHERE)
        fields: dict[str, Any] = {}
        old_field = self.field_site(field, old) if field and old else NOWHERE
        if sign != "=":
            operator = sign[:-1]
            part, fields = self.updated(node, old_field or old, operator, part), {"relaxes": NOWHERE}
            if operator in syntax.ARITHMETIC:
                overflow = self.site(SiteKind.OVERFLOW, node, text=operator)
        if not subscript:
            site = self.binding(node, target, given if sign == "=" else None, part, **fields)
            text = self.bind(Assignment(node, site, sign, value, old, overflow), syntax.shown(target))
            return text, self._value_of(node, site)
        reduced = binary(given) if given and sign == "=" else None
        reduces = sign == "%=" or bool(reduced and reduced[1] == "%" and same(reduced[0], target))
        fields = self.effect(field or target, part) | fields | {"reduces": reduces and not field}
        if field:
            fields |= {"field": field_text(field, "field"), "field_place": self.place_of_field(field)}
        if old:
            site = self.rewrite_of(old, target, **fields)
        else:
            site, container, key = self.subscripted(target, subscript, SiteKind.WRITE, **fields)
        text = self.write(Assignment(node, site, sign, value, old, overflow, old_field), container, key)
        return text, self._value_of(node, site)

    def _value_of(self, node: Node, site: int) -> int:
        """The site that stands for an assignment as an operand. The `i` of `i++` is its value before."""
        is_postfix = node.type == "update_expression" and node.children[0].is_named
        return self.sites[self.sites[site].parts[0]].parts[0] if is_postfix else site

    def other_assignment(self, node: Node) -> Traced:
        """To what is neither a variable nor a cell."""
        target, *given = operands(node)
        with self.inside(testing=True):
            texts = {target: rebuilt(target, self.passing)} | {each: self.passing(each) for each in given}
        return self.logged(
            self.site(SiteKind.VALUE, node, text=syntax.shown(node)), spliced(node, texts), node
        )

    def updated(self, node: Node, old: int, sign: str, operand: int) -> int:
        """The formula of `old += operand`. With no operand it is that of `old++`."""
        pieces, precedence, floors, arithmetic = binary_shape(sign)
        shape = (pieces, precedence, floors, [None, None if operand else ("1", 1)], arithmetic)
        parts = [old, operand] if operand else [old]
        return self.site(SiteKind.FORMULA, node, parts=parts, shape=shape, form=form_of({sign}))

    def rewrite_of(self, read: int, node: Node, **fields: Any) -> int:
        """The site of a write to the cell that was just read."""
        old = vars(self.sites[read])
        kept = ("row", "indices", "text", "name", "variable", "local")
        return self.writing_site(
            SiteKind.WRITE, node, **{each: old[each] for each in kept if each in old}, **fields
        )


def _orders(condition: Node, target: Node) -> bool:
    """Whether it asks if something is less or greater than the target."""
    comparisons = (binary(node) for node in descendants(condition))
    return any(
        sign in ("<", "<=", ">", ">=") and (same(left, target) or same(right, target))
        for left, sign, right in filter(None, comparisons)
    )
