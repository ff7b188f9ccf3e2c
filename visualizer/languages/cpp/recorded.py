"""Rewrites C++ so that it logs. Here is what it knows of the library, pointers and helpers like chmin."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from tree_sitter import Node

from visualizer.base.formula import CLOSED
from visualizer.languages.cpp.declarations import declared
from visualizer.languages.cpp.edits import unambiguous
from visualizer.languages.cpp.hooks import CppHooks, hook
from visualizer.languages.cpp.reading import EXPLICIT_THIS, stream_of
from visualizer.languages.cpp.source import parsed
from visualizer.languages.rewriting.dialect import Call, Declarator, Function
from visualizer.languages.rewriting.expressions import Traced
from visualizer.languages.rewriting.rewriter import Rewritten
from visualizer.languages.rewriting.syntax import (
    ASSIGNMENTS,
    bare,
    binary,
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

# No list of the functions that change a container would be whole, so this is of those that cannot.
_READING = re.compile(
    r"s?size|length|empty|count(_if)?|find.*|contains|[cr]{0,2}(begin|end)|data|c_str|substr|top|front|test|any|all"
    r"|none|val|(lower|upper)_bound|binary_search|(min|max)(_element)?|accumulate|reduce|(any|all|none)_of|to_.*"
    r"|sto[a-z]+|strlen|printf|puts|assert|move|forward|__builtin.*|vector|string|pair|tie|.*_with|distance"
)
_ENDS = re.compile(r"r?(begin|end)|data|(back_)?inserter|next|prev|move|ref")
_FOLDS = {"min_element": "min", "max_element": "max", "accumulate": "sum", "reduce": "sum"}


def recorded(text: str, entry: str) -> Rewritten:
    """`text` has its own macros expanded. The answer of a `main` is what it prints last."""
    root = parsed(unambiguous(re.sub(r"(?<=\() *this +(const +)?auto\b", EXPLICIT_THIS, text)))
    rewriter = _CppRewriter(root)
    unseen = rewriter.change_site(root, ())
    vars(rewriter.sites[unseen]).update(floating=True, line=0)
    text, facts = rewriter.rewritten(SPELLING)
    text = text.replace(EXPLICIT_THIS, "this auto") + f"\nconst int dpv::unseen_site = {unseen};\n"
    return Rewritten(text, facts if entry == "main" else facts | {"entry": entry})


class _CppRewriter(CppHooks):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self._lent: dict[Node, str] = {}  # to code that is not rewritten, each with the hook that watches it

    def passing(self, node: Node) -> str:
        if node.type == "field_declaration_list":
            return super().passing(node)[:-1] + self._fields(node) + "}"
        is_followed = (
            node.type == "pointer_expression" or stream_of(node, ">>") == "cin" or node in self._lent
        )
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
        watching = self._lent.pop(node, None)
        if node.type == "pointer_expression" and not self.as_subscript(node):
            text, site = self._address(node) if sign_of(node) == "&" else self._pointee(node)
        elif stream_of(node, ">>") == "cin":
            text, site = self._input(node)
        else:
            text, site = super().traced(node)
            is_list = node.type == "initializer_list" or text_of(node).removeprefix("std::").startswith(
                "make_"
            )
            if is_list and self.is_operator(node) and not any(map(self.is_operator, self.operation(node)[0])):
                self.sites[site].form = Form.LIST
        return self.seen(watching, text, node) if watching else text, site

    def name(self, node: Node) -> Traced:
        field = self.as_field(node)
        if field and self._is_field_of_cell(node):
            owner, cell = self.traced(bare(field.owner))
            site = self._field_read(node, cell)
            text = spliced(node, {bare(field.owner): owner})
            return f"({hook('note', site, 0, self.names.fields[field.name])}, {text})", site
        text, site = super().name(node)
        # It may have no address, so that only its value can go on to a hook.
        return f"dpv::copy({text})" if self.is_constant(node) and text == text_of(node) and self.variable(
            node
        ) else text, site

    def _is_field_of_cell(self, node: Node) -> bool:
        field = self.as_field(node)
        return bool(
            field
            and sign_of(node) == "."
            and field.name in self.names.fields
            and self.as_subscript(bare(field.owner))
        )

    def _field_read(self, node: Node, cell: int) -> int:
        same = {
            each: getattr(self.sites[cell], each)
            for each in ("indices", "name", "variable", "local", "shown")
        }
        return self.site(
            SiteKind.READ, node, row=cell, field=text_of(child(node, "field")), text=shown(node), **same
        )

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
        if call and call.name.endswith("_element") and (folded := self._fold(node, call)):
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
        if self._is_field_of_cell(target := bare(target)):
            return self.store(node, bare(child(target, "argument")), sign_of(node), next(iter(given), None))
        if target.type == "assignment_expression" and given and self._repeats_safely(target):
            return self._in_turn(node, target, given[0])
        call = self.as_call(target)
        if call and call.name == "tie" and self.is_discarded(node):
            with self.inside(testing=False):
                text, part = self.traced(given[0])
            return self._rebinding(
                node, call.arguments, [part] * len(call.arguments), {given[0]: text}, unpacks=True
            )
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
        target = self.target_of(node)
        is_field = self._is_field_of_cell(target) and not self.as_subscript(target)
        return super().updated(node, self._field_read(target, old) if is_field else old, sign, operand)

    def call(self, node: Node, call: Call) -> Traced:
        name, given = call.name, [bare(each) for each in call.arguments]
        if (
            name in self.updaters
            and len(given) == 2
            and (self.as_subscript(given[0]) or self.is_variable(given[0]))
            and not (call.owner and name in ("insert", "assign", "set"))
        ):
            return self.store(node, given[0], "?=", call.arguments[1])
        if self.is_own(call):
            return self.own_call(node, call)
        if name == "freopen" and len(given) == 3 and text_of(given[2]) in ("stdin", "stdout"):
            # Its author's files are not here, so it keeps the Input and the Output.
            return text_of(given[2]), self.site(SiteKind.FORMULA, node)
        if name in ("min", "max") and not call.owner and given:
            options = self.options(node)
            if len(options) == 2 or given[0].type == "initializer_list":
                return (
                    self.choice(node, name, options)
                    if all(map(self.is_option, options))
                    else self.opaque(node)
                )
        if name in ("min", "max", "accumulate", "reduce") and (folded := self._fold(node, call)):
            return folded
        if self.is_discarded(node):
            if (
                call.owner
                and name in ("push_back", "emplace_back", "pop_back")
                and sign_of(child(node, "function")) == "."
            ):
                return self._grown(node, call.owner, call.arguments)
            pair = [*([bare(call.owner)] if call.owner else []), *given]
            if (
                name == "swap"
                and len(pair) == 2
                and all(self.is_variable(each) and not self.as_subscript(each) for each in pair)
            ):
                return self._swap(node, pair)
            if name == "memcpy" and (copied := self._copy(node, given)):
                return copied
        if name in ("scanf", "getline") or name in self.readers:
            return self._read_into(node, given)
        return (
            self.opaque(node)
            if _READING.fullmatch(name) or self.names.is_type(name)
            else self._lending(node, call)
        )

    def library_call(self, node: Node, texts: dict[Node, str], parts: list[int]) -> str:
        callee = bare(child(node, "function"))  # as in `int ready = [] { … }();`
        return spliced(node, texts | {callee: self.passing(callee)} if self.as_function(callee) else texts)

    def _lending(self, node: Node, call: Call) -> Traced:
        """A call of code that is not rewritten. What it could change is compared when its statement ends."""
        given = (
            [call.owner]
            if call.owner and call.name != "swap"
            else [*filter(None, [call.owner]), *call.arguments]
        )
        lent = [
            reached
            for each in given[: 1 if call.name in ("memset", "memcpy", "fill") else None]
            if (reached := self._reached(each))
        ]
        if not lent:
            return self.opaque(node)
        site = self.change_site(
            node, (), by_method=bool(call.owner) or "sort" in call.name, **self.naming(self.root_of(lent[0]))
        )
        arrays = [
            each
            for each in lent
            if (found := self.variable(each)) and found.rank and each.type == "identifier"
        ]
        self._lent |= {each: hook("touch", site) for each in lent if each not in arrays}
        text, made = self.opaque(node)
        self.sites[site].parts = self.sites[made].parts
        touches = "".join(f"{hook('touch', site)}({name}), " for name in dict.fromkeys(map(text_of, arrays)))
        return f"(dpv::Watch(), {touches}{text})", made

    def _reached(self, node: Node) -> Node | None:
        """The container or the cell that an argument leads to, as `dp[i].begin() + 1` does to dp[i]."""
        node, call = bare(node), self.as_call(bare(node))
        if call and _ENDS.fullmatch(call.name) and (call.owner or call.arguments):
            return self._reached(call.owner or call.arguments[0])
        if node.type == "cast_expression":
            return self._reached(child(node, "value"))
        if (operation := binary(node)) and operation[1] in "+-":
            inner = self._reached(operation[0])
            return None if inner == operation[0] and self._is_cell_of_array(inner) else inner
        if node.type == "pointer_expression":
            subscript = self.written_subscript(operand := bare(child(node, "argument")))
            return self._reached(subscript.container if subscript and sign_of(node) == "&" else operand)
        found = self.variable(root := self.root_of(node))
        if not found or not (self.as_subscript(node) or self.is_variable(node)):
            return None
        if root != node and found.rank > 1 and not self._is_cell_of_array(node) and root.type == "identifier":
            return root
        is_plain = self.names.is_number(found.type) and not (
            found.rank or found.is_pointer or found.is_reference
        )
        holds_none = (
            re.match(r"(std::)?(\w*queue|stack|\w*set\b(?<!bitset)|deque)", found.type) and not found.rank
        )
        return None if root == node and (is_plain or holds_none) else node

    def _is_cell_of_array(self, node: Node | None) -> bool:
        depth = 0
        while node and (subscript := self.as_subscript(node)):
            node, depth = bare(subscript.container), depth + 1
        found = self.variable(node) if node else None
        return bool(found and 0 < found.rank <= depth)

    def _input(self, node: Node) -> Traced:
        targets, rest = [], node
        while (operation := binary(rest)) and operation[1] == ">>":
            rest = operation[0]
            targets.append(operation[2])
        return self._read_into(node, targets[::-1])

    def _read_into(self, node: Node, given: Sequence[Node]) -> Traced:
        """What is read from the input is written, though it looks like an operand."""
        texts = {}
        for each in given:
            is_address = each.type == "pointer_expression" and sign_of(each) == "&"
            operand = bare(child(each, "argument")) if is_address else each
            if target := self._reached(operand):
                site = self.change_site(node, (), **self.naming(self.root_of(target)))
                self.unread.add(operand)
                self._lent[target] = hook("touch", site, 0, 1)
            texts[each] = self.passing(each)
        text = spliced(node, texts)
        text = f"(dpv::Watch(), {text})" if "dpv::touch" in text else text
        return self.logged(self.site(SiteKind.VALUE, node, text=shown(node)), text, node)

    def _grown(self, node: Node, owner: Node, given: Sequence[Node]) -> Traced:
        slot, container = self.slots(1), self.passing(owner)
        with self.inside(testing=False):
            traced = {each: self.traced(each) for each in given}
        parts = [part for _, part in traced.values()]
        parts = parts if len(parts) == 1 else [self.site(SiteKind.FORMULA, node, parts=parts, form=Form.LIST)]
        site = self.writing_site(
            SiteKind.WRITE, node, parts=parts, guards=self.at.guards, **self.naming(owner)
        )
        texts = {each: text for each, (text, _) in traced.items()}
        text = spliced(node, texts | {owner: f"({hook('grow', site, slot)}, {container})"})
        return f"({text}, {hook('grown', site, slot)}())", self.site(SiteKind.FORMULA, node)

    def _swap(self, node: Node, pair: Sequence[Node]) -> Traced:
        with self.inside(testing=False):
            names = [self.name(each) for each in pair]
        text, site = self._rebinding(node, pair, [part for _, part in reversed(names)], {}, pair[::-1])
        return f"({names[0][0]}, void(), {names[1][0]}, void(), {text})", site

    def _copy(self, node: Node, given: Sequence[Node]) -> Traced | None:
        """`memcpy(dp, next, sizeof dp)` is `dp = next`."""
        arrays = [found for each in given[:2] if each.type == "identifier" and (found := self.variable(each))]
        whole = len(given) == 3 and re.sub(r"[\s()]", "", text_of(given[2])).removeprefix("sizeof")
        if len(arrays) < 2 or not arrays[0].rank or whole not in [text_of(each) for each in given[:2]]:
            return None
        return self._rebinding(node, given[:1], [self.site(SiteKind.FORMULA, node)], {}, given[1:2])

    def _rebinding(
        self,
        node: Node,
        targets: Sequence[Node],
        parts: Sequence[int],
        texts: dict[Node, str],
        originals: Sequence[Node] = (),
        unpacks: bool = False,
    ) -> Traced:
        """A statement that gives whole new values to several things at once."""
        before, after = [], []
        for place, (target, part) in enumerate(zip(targets, parts, strict=True)):
            if not self.is_variable(target) or self.as_subscript(target):
                self.unread.add(target)
                self._lent[target] = hook("touch", self.change_site(node, [part]), 0, 1)
                texts[target] = self.passing(target)
            elif found := self.variable(target):
                original = originals[place] if originals else None
                site = self.binding(node, target, original, part, unpacks=place if unpacks else None)
                after.append(f"{hook('note', site)}({shown(target)})")
                if found.is_reference or target.type != "identifier" or not self.names.is_scalar(found):
                    before.append(f"{hook('renew', site + 1)}({shown(target)})")
        steps = ["dpv::Watch()", *before, f"void({spliced(node, texts)})", *after]
        return f"({', '.join(steps)})", self.site(SiteKind.FORMULA, node)

    def _fold(self, node: Node, call: Call) -> Traced | None:
        """Such as `*max_element(dp.begin(), dp.end())`, `accumulate(a, a + n, 0)` and `ranges::max(dp)`."""
        name, given = _FOLDS.get(call.name, call.name), list(call.arguments)
        if call.name == "accumulate" and (
            len(given) != 3 or not re.fullmatch(r"0[.0uUlL]*", text_of(given.pop()))
        ):
            return None
        if (
            call.owner
            or name not in ("min", "max", "sum")
            or len(given) not in (1, 2)
            or not all(map(self.can_note, given))
        ):
            return None
        over = self._reached(given[0])
        if not over or (len(given) == 2 and (call.name in ("min", "max") or "rbegin" in text_of(node))):
            return None
        slot, texts = self.slots(2), {}
        if len(given) == 2:  # A container is known by an address in it only once it has been seen.
            self._lent[over] = hook("whole")
        for place, each in enumerate(given):
            by = hook("end", NOWHERE, slot + place) if len(given) == 2 else hook("whole", NOWHERE, slot)
            texts[each] = self.seen(by, self.passing(each), each)
        is_sliced = (
            not re.search(r"begin(\(\)|\(\w+\)), *[^,]*end(\(\)|\(\w+\))[,)]", shown(node))
            and len(given) == 2
        )
        span = self.site(
            SiteKind.SPAN,
            node,
            text=shown(over),
            sliced=is_sliced,
            shown=self.at.printing,
            **self.naming(over),
        )
        site = self.site(SiteKind.FOLD, node, parts=[span], name=name, text=shown(node))
        return f"({hook('fold', site, slot, span)}, {spliced(node, texts)})", site
