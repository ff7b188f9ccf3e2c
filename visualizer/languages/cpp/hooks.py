"""The text of each hook in C++. resources/recorder/hooks.cpp says what they do."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from visualizer.languages.cpp.declarations import Declared, declared, names_in
from visualizer.languages.cpp.reading import CppReading
from visualizer.languages.rewriting.dialect import Assignment, Declarator, Function
from visualizer.languages.rewriting.expressions import Traced
from visualizer.languages.rewriting.syntax import bare, child, is_literal, operands, spliced, with_lines
from visualizer.languages.trees import descendants, line_of, text_of
from visualizer.tracing.schema import NOWHERE, SiteKind

_STEPS = {"++": "i", "--": "d"}
_REPLACES, _UPDATES, _MAY_BE_CELL, _REWORKS = 1, 2, 4, 8  # flags of a target


def hook(action: str, site: int = NOWHERE, slot: int = 0, more: object = 0) -> str:
    return f"dpv::Hook{{dpv::{action},{site},{slot},{more}}}"


class CppHooks(CppReading):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self._slots = 1
        self._chains: dict[int, int] = {}  # the slot of dp[i][j], by the site of its dp[i]
        self.unread: set[Node] = set()  # subscripts that only say where a cell is, as in `cin >> a[i]`

    def slots(self, number: int) -> int:
        """The first of so many new ones."""
        self._slots += number
        return self._slots - number

    def seen(self, by: str, text: str, node: Node) -> str:
        """The operand, which a hook sees on its way."""
        node = bare(node)
        if self.is_constant(node) and "dpv::copy" not in text:
            return f"({by}, dpv::copy({text}))"
        found = self.variable(node) if node.type == "identifier" else None
        # No template can take a variable-length array.
        return f"({by}({text_of(node)}), {text})" if found and found.rank else f"({by}, {text})"

    def logged(self, site: int, text: str, node: Node) -> Traced:
        kind = self.sites[site].kind
        if kind == SiteKind.OUTPUT and self.is_discarded(node):
            return f"({text}, {hook('note', site)}(nullptr))", site
        if not self.can_note(node) or self.is_discarded(node) or (text == "0" and self._may_be_null(node)):
            return text, site
        return self.seen(hook("called" if kind == SiteKind.CALL else "note", site), text, node), site

    def _may_be_null(self, zero: Node) -> bool:
        """Whether it is the argument for a pointer, which only a plain 0 can be."""
        call = self.as_call(zero.parent.parent) if zero.parent and zero.parent.parent else None
        functions = (self.as_function(each) for each in self.names.functions)
        return bool(call) and any(
            argument == zero and declared(name).is_pointer
            for function in functions
            if function and call and function.name == call.name
            for argument, name in zip(call.arguments, function.parameters, strict=False)
        )

    def note(self, site: int, value: str) -> str:
        return f"({hook('note', site)}, {value})"

    def test(self, site: int, condition: str, node: Node) -> str:
        return f"({hook('test', site)}, static_cast<bool>({condition}))"

    def read(self, site: int, container: str, key: str, node: Node) -> str:
        if not self.written_subscript(node):
            return text_of(node) if node in self.unread else f"({hook('pointee', site)}, {text_of(node)})"
        slot, text = self._subscript(site, container, key, node)
        if node in self.unread:
            return f"({hook('target', NOWHERE, slot)}, {text})"
        action = "row" if self.sites[site].kind == SiteKind.ROW else "read"
        return f"({hook(action, site, slot, int(self.at.testing))}, {text})"

    def based(self, site: int, container: str, node: Node) -> tuple[int, str]:
        """A subscript's slot, and the text of its container, which leaves itself there."""
        row = self.sites[site].row
        self._chains[site] = slot = self._chains.get(row) or self.slots(2)
        return slot, container if row in self._chains else self.seen(
            hook("base", site, slot), container, node
        )

    def _subscript(self, site: int, container: str, key: str, node: Node) -> tuple[int, str]:
        """Its slot, and its text with the operands hooked."""
        subscript = self.written_subscript(node)
        assert subscript
        slot, container = self.based(site, container, subscript.container)
        if subscript.key.type == "argument_list":
            self.sites[site].indices = [
                *self.sites[site].indices[:-1],
                self.sites[site].indices[-1]._replace(text="size() - 1", from_end=True),
            ]
            return slot, f"({hook('back', site, slot, line_of(node))}, {container}).back()"
        if self.can_note(subscript.key):
            key = self.seen(hook("key", site, slot, line_of(node)), key, subscript.key)
        return slot, spliced(node, {subscript.container: container, subscript.key: key})

    def read_field(self, site: int, cell: str, node: Node) -> str:
        text = spliced(node, {bare(child(node, "argument")): cell})
        return f"({hook('note', site, 0, self.place_of_field(node))}, {text})"

    def whole(self, site: int, container: str) -> str:
        return f"({hook('whole', site)}, {container})"

    def choose(self, site: int, options: Sequence[str], node: Node) -> str:
        slot, nodes = self.slots(len(options)), self.options(node)
        texts = {
            each: self.seen(hook("keep", NOWHERE, slot + place), text, each) if self.can_note(each) else text
            for place, (each, text) in enumerate(zip(nodes, options, strict=True))
        }
        return f"({hook('choose', site, slot, len(options))}, {spliced(node, texts)})"

    def options(self, call: Node) -> list[Node]:
        """Of `min(a, b)` or `min({a, b, c})`."""
        given = operands(child(call, "arguments"))
        return operands(given[0]) if len(given) == 1 and given[0].type == "initializer_list" else given

    def operate(self, overflow: int, left: str, sign: str, right: str) -> str:
        slot = self.slots(2)
        left, right = (
            f"({hook('number', NOWHERE, slot + at)}, {each})" for at, each in enumerate((left, right))
        )
        return f"({hook('overflow', overflow, slot, repr(sign))}, {left} {sign} {right})"

    def write(self, assignment: Assignment, container: str, key: str) -> str:
        target, site = self.target_of(assignment.node), assignment.site
        cell, flags = target, _REPLACES if assignment.sign == "=" else _UPDATES
        if self.sites[site].field:
            cell, flags = bare(child(target, "argument")), 0
        old = assignment.old
        if self.written_subscript(cell):
            slot, text = self._subscript(site, container, key, cell)
            text = f"({hook('target', old, slot, flags)}, {text})"
        else:
            text = f"({hook('referent', old, slot := self.slots(2), flags)}, {text_of(cell)})"
        text = (
            self.read_field(assignment.old_field, text, target)
            if assignment.old_field
            else spliced(target, {cell: text})
        )
        return self._stored(assignment, slot, text)

    def bind(self, assignment: Assignment, variable: str) -> str:
        target, slot = self.target_of(assignment.node), self.slots(2)
        root = target
        while inner := root.child_by_field_name("argument"):
            root = bare(inner)
        found = self.variable(root)
        may_be_cell = bool(
            found and (found.is_reference or (root != target and re.search(r"^\*|->", variable)))
        )
        flags = (_REPLACES if assignment.sign == "=" else _UPDATES) + _MAY_BE_CELL * may_be_cell
        if given := assignment.node.child_by_field_name("right"):
            flags += _REWORKS * any(text_of(each) == variable for each in descendants(given))
        text = self._stored(
            assignment, slot, f"({hook('variable', assignment.old, slot, flags)}, {variable})"
        )
        if may_be_cell:
            bound = self.sites[assignment.site]
            self.writing_site(
                SiteKind.WRITE,
                target,
                parts=bound.parts,
                guards=bound.guards,
                relaxes=bound.relaxes,
                text=variable,
            )
        return text

    def target_of(self, node: Node) -> Node:
        """Of an assignment, or of a call such as chmin's."""
        call = self.as_call(node)
        target = bare(call.arguments[0] if call else operands(node)[0])
        return self.target_of(target) if target.type == "assignment_expression" else target

    def _stored(self, assignment: Assignment, slot: int, target: str) -> str:
        node, sign, call = assignment.node, assignment.sign, self.as_call(assignment.node)
        self.site(SiteKind.OVERFLOW, node, text=sign[0].strip("="))
        texts = {call.arguments[0] if call else operands(node)[0]: target}
        if given := call.arguments[1] if call else node.child_by_field_name("right"):
            is_kept = self.can_note(given) and text_of(given) != "0" and not call
            kept = self.seen(hook("number", NOWHERE, slot + 1), assignment.value, given)
            texts[given] = kept if is_kept else assignment.value
        letter = ("?" if self.updaters[call.name] else " ") if call else _STEPS.get(sign, sign[0])
        text, stored = spliced(node, texts), hook("stored", assignment.site, slot, repr(letter))
        # A struct's own operator may have no value for a comma to take.
        is_statement = node.parent and node.parent.type == "expression_statement"
        return f"({text}, {stored}())" if is_statement else f"({stored}, {text})"

    def declare(self, node: Node, declarators: Sequence[tuple[Declarator, str, int]]) -> str:
        texts = {each.node: text for each, text, _ in declarators}
        if not node.parent or (
            node.parent.type
            not in (
                *self.BLOCKS,
                "translation_unit",
                "declaration_list",
                "labeled_statement",
                "if_statement",
                "else_clause",
            )
            and not self._is_body(node)
        ):
            return spliced(node, texts)
        kind = child(node, "type")
        texts[kind] = self.passing(kind)
        after = [self._born(site, each) for each, _, site in declarators]
        specifiers = (node.text or b"")[: declarators[0][0].node.start_byte - node.start_byte].decode()
        if "{" in specifiers or not self.at.function:
            return spliced(node, texts) + "".join(after)
        # Each is declared alone, so that it is logged before the next uses it.
        pieces = [
            f"{' '.join(specifiers.split())} {text};{born}"
            for (_, text, _), born in zip(declarators, after, strict=True)
        ]
        return with_lines(node, "".join(pieces))

    def _is_body(self, node: Node) -> bool:
        return bool(node.parent and node.parent.child_by_field_name("body") == node)

    def _born(self, site: int, declarator: Declarator) -> str:
        names, found = names_in(declarator.node), declared(declarator.name)
        if found.says("extern", "constexpr", "thread_local"):
            return ""
        if len(names) > 1:
            first = self.sites[site]
            self.introduce(names)
            first.unpacks = 0
            sites = [
                site,
                *(
                    self.binding(name, name, None, first.parts[0], unpacks=at)
                    for at, name in enumerate(names)
                    if at
                ),
            ]
            return "".join(
                f"{hook('note', each)}({text_of(name)});" for each, name in zip(sites, names, strict=True)
            ) * bool(self.at.function)
        is_lasting = not self.at.function or found.says("static")
        is_given = bool(found.value) or declarator.node.type == "function_declarator"
        if (self.names.is_scalar(found) or found.is_reference) and (is_lasting or not is_given):
            return ""
        return "static " * is_lasting + self._binder(site, found, is_blank=not (is_lasting or is_given))

    def _binder(self, site: int, variable: Declared, is_blank: bool = False) -> str:
        """The statement that logs a variable which has just been made."""
        name, parent = text_of(variable.name), variable.name.parent
        if self.names.is_constant(variable):
            return f"{hook('note', site)}(dpv::copy({name}));"
        if variable.is_reference or self.names.is_scalar(variable) or (parent and "binding" in parent.type):
            return f"{hook('note', site)}({name});"
        begun = f"dpv::Life dpv_{site}({site}, dpv::Life::{'blank' if is_blank else 'initialised'}, {name}"
        sizes = ", ".join(f"sizeof {name}{'[0]' * depth}" for depth in reversed(range(variable.rank)))
        return f"{begun}{'[0]' * variable.rank}, {{{sizes}}});" if variable.rank else f"{begun});"

    def turn(self, site: int, variables: Sequence[str]) -> str:
        items = self.at.loops[-1].items
        logged = (
            self._binder(site + at, declared(self.at.variables[name].name))
            if items
            else f"{hook('note', site + at)}({name});"
            for at, name in enumerate(variables)
        )
        return "".join(logged) or f"{hook('note', site)}();"

    def frame(self, site: int, function: Function, body: str, ending: int) -> str:
        given = "".join(
            self._binder(site + at, declared(name)) for at, name in enumerate(function.parameters, 1)
        )
        return f"{{dpv::Frame dpv_frame({site});{given}{body}{hook('note', ending)}(nullptr);}}"

    def give_back(self, site: int, value: Node | None, text: str) -> str:
        noting, returns = hook("note", site), self.at.definition.returns if self.at.definition else ""
        if value and value.type == "initializer_list" and returns not in ("", "auto", "void"):
            return f"return ({noting}, dpv::copy<{returns}>({text}));"
        if not value or not self.can_note(value):
            return (
                f"{{{noting}(nullptr); return {text};}}"
                if not value or is_literal(value)
                else f"return {text};"
            )
        # A name is left as it was, so that it is still moved and not copied. So is the 0 of a null pointer.
        if value.type == "identifier" or is_literal(value):
            return f"{{{self.seen(noting, text, value)}; return {text_of(value)};}}"
        return f"return ({noting}, {text});"
