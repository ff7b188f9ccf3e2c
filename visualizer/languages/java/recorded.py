"""Rewrites Java so that it logs. Here is what it knows of the library: collections, arrays and streams."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from tree_sitter import Node

from visualizer.languages.java.fills import filled_by
from visualizer.languages.java.hooks import JavaHooks, is_statement, see, tell
from visualizer.languages.java.source import parsed
from visualizer.languages.java.types import base, is_scalar
from visualizer.languages.rewriting.dialect import Call, Subscript
from visualizer.languages.rewriting.expressions import Traced
from visualizer.languages.rewriting.indices import index_of
from visualizer.languages.rewriting.rewriter import Rewritten
from visualizer.languages.rewriting.syntax import (
    bare,
    binary,
    child,
    integer,
    operands,
    shown,
    spliced,
)
from visualizer.languages.trees import descendants, text_of, tokens
from visualizer.tracing.schema import NOWHERE, TRUE, Index, SiteKind, Spelling

_LIMITS = {
    f"{name}.{end}": limit
    for name, bits in (("Integer", 31), ("Long", 63))
    for end, limit in (("MAX_VALUE", 2**bits - 1), ("MIN_VALUE", -(2**bits)))
}
SPELLING = Spelling("null", "false", "true", "&&", "||", '"', limits=list(_LIMITS.items()))

# No list of the methods that change a container would be whole, so this is of those that cannot.
_READING = re.compile(
    r"get(?!Chars|Bytes).*|contains.*|is[A-Z].*|has.*|.*[iI]ndexOf|(floor|ceiling|lower|higher|first|last).*"
    r"|size|length|equals|.*[tT]oString|valueOf|clone|copyOf.*|binarySearch|stream|of|asList|min|max|peek.*"
    r"|keySet|values|entrySet|iterator|forEach|next|print.*|format|append|join|subList|compare.*"
    r"|(next|previous)(Set|Clear)Bit|cardinality|intersects|element"
)
_JOININGS = {
    f"{owner}::{name}": "+" if name == "sum" else name
    for owner in ("Math", "Integer", "Long", "Double")
    for name in ("sum", "min", "max")
}
_VIEWS = ("subList", "asList", "keySet", "values", "entrySet", "headMap", "tailMap", "subMap")
_VOID_PUSHES = ("push", "addFirst", "addLast")
_VOID = ("fill", "sort", "setAll", "arraycopy", "reverse", "swap", "clear", "putAll", "replaceAll")
# The sights of the methods that put one item in, take one out or look at one.
_PUSHES = {
    **dict.fromkeys(("add", "offer", "addLast", "offerLast"), "PUSHED_LAST"),
    **dict.fromkeys(("push", "addFirst", "offerFirst"), "PUSHED_FIRST"),
}
_POPS = {
    **dict.fromkeys(("poll", "pop", "remove", "pollFirst", "removeFirst"), "POPPED_FIRST"),
    **dict.fromkeys(("pollLast", "removeLast"), "POPPED_LAST"),
}
_PEEKS = {
    **dict.fromkeys(("peek", "element", "peekFirst", "getFirst"), "PEEKED_FIRST"),
    **dict.fromkeys(("peekLast", "getLast"), "PEEKED_LAST"),
}
# What follows `Arrays.stream(dp)` to make one number of it.
_FOLD = re.compile(r"\.(sum)\(\)|\.(min|max)\(\)\.(?:getAs\w+\(\)|orElse(?:Throw)?\(-?[\w.]*\))")


def recorded(text: str) -> Rewritten:
    """`text` is as `source.for_the_harness` leaves it."""
    return _JavaRewriter(parsed(text)).rewritten(SPELLING)


class _JavaRewriter(JavaHooks):
    def call(self, node: Node, call: Call) -> Traced:
        kind = self.types.kind(call.owner) if call.owner else ""
        if (
            call.owner
            and call.name == "forEach"
            and (looped := self._for_each(node, call.owner, call.arguments))
        ):
            return looped
        if call.owner and kind and call.arguments:
            owner, (first, *rest) = call.owner, call.arguments
            cell = Subscript(owner, first, (".get(", ")"))
            match kind, call.name, rest:
                case "list", "add", []:
                    return self._add(node, owner, first)
                case _ if not self.can_note(first):
                    pass
                case "set" | "queue", name, [] if name in _PUSHES and (
                    name not in _VOID_PUSHES or is_statement(node)
                ):
                    return self._push(node, call, cell)
                case "bits", "set", [] if is_statement(node):
                    return self._set_bit(node, cell)
                case ("map", "put" | "putIfAbsent", [value]) | ("list", "set", [value]):
                    return self._put(node, cell, value, only_new=call.name == "putIfAbsent")
                case "map", "getOrDefault", [default]:
                    return self._get_or_default(node, cell, default)
                case "map", "computeIfAbsent", [function]:
                    return self._compute_if_absent(node, cell, function)
                case "map", "merge", [value, function]:
                    return self._merge(node, cell, value, function)
                case "map", "compute" | "computeIfPresent", [function]:
                    return self._merge(node, cell, None, function)
        return self._entry_value(node, call) or self._fold(node, call) or super().call(node, call)

    def choice(self, node: Node, name: str, options: Sequence[Node]) -> Traced:
        is_of_numbers = self.callee(node).rpartition(".")[0] in ("", "Math", "Integer", "Long", "Double")
        return super().choice(node, name, options) if is_of_numbers else self.opaque(node)

    def copied(self, value: Node) -> Node | None:
        call = self.as_call(value)
        if call and call.name in ("clone", "copyOf"):
            return call.arguments[0] if call.arguments else call.owner
        if value.type == "object_creation_expression" and self.types.kind(value):
            given = operands(child(value, "arguments"))
            return given[0] if len(given) == 1 and self.types.kind(given[0]) else None
        return None

    def loop(self, node: Node) -> str:
        """Filling a vast table cell by cell would use up the log, so a plain copy of the loops does that."""
        filled = filled_by(self, node)
        if not filled:
            return super().loop(node)
        plain, tables = " ".join(map(text_of, tokens(node))), ",".join(filled)
        asked = f"dpv.Hooks.areVastAndUnused(new Object[]{{{tables}}})"
        return f"{{if({asked}){{{plain}}}else {super().loop(node)}}}"

    def _add(self, node: Node, owner: Node, value: Node) -> Traced:
        container, (text, part) = self.passing(owner), self.stored_value(value)
        site = self.site(SiteKind.WRITE, node, parts=[part], guards=self.at.guards, **self.naming(owner))
        added = spliced(node, {owner: see("TARGET", site, container), value: text})
        return see("ADDED", site, added), self.site(SiteKind.FORMULA, node)

    def _push(self, node: Node, call: Call, cell: Subscript) -> Traced:
        container, (text, part) = self.passing(cell.container), self.stored_value(cell.key)
        fields = {"parts": [part], "guards": self.at.guards, **self.naming(self.root_of(cell.container))}
        if self.types.kind(cell.container) == "set":
            fields["indices"] = [index_of(self, cell, self.at.loops)]
        site, sight = self.writing_site(SiteKind.WRITE, node, **fields), _PUSHES[call.name]
        text = spliced(
            node, {cell.container: see("TARGET", site, container), cell.key: see("ITEM", site, text)}
        )
        text = f"{text};{tell(sight, site)}" if call.name in _VOID_PUSHES else see(sight, site, text)
        return text, self.site(SiteKind.FORMULA, node)

    def _set_bit(self, node: Node, cell: Subscript) -> Traced:
        true = self.site(SiteKind.FORMULA, node, shape=("true", None), constant=TRUE)
        site, container, key = self._written(node, cell, true)
        text = spliced(node, {cell.container: container, cell.key: see("KEY", site, key)})
        return f"{text};{tell('WROTE', site)}", self.site(SiteKind.FORMULA, node)

    def _one_item(self, node: Node, call: Call, texts: dict[Node, str], parts: list[int]) -> str | None:
        """A call that takes one item out of a set or a queue, or looks at one."""
        kind = self.types.kind(call.owner) if call.owner else ""
        if not call.owner or kind not in ("set", "queue") or not all(map(self.can_note, call.arguments)):
            return None
        owner, naming = call.owner, self.naming(self.root_of(call.owner))
        read = {"text": shown(node), **naming}
        match kind, call.name, call.arguments:
            case _, name, [] if name in _POPS:
                site, sights = self.writing_site(SiteKind.WRITE, node, **naming), ["DRAWN", _POPS[name]]
                parts.append(self.site(SiteKind.READ, node, takes_item=True, **read))
            case "set", "remove", [_]:
                site, sights = (
                    self.writing_site(SiteKind.WRITE, node, **naming),
                    ["TARGET", "ITEM", "REMOVED"],
                )
            case _, name, [] if name in _PEEKS:
                site, sights = self.site(SiteKind.READ, node, **read), ["SOURCE", _PEEKS[name]]
                parts.append(site)
            case "set", "contains", [member]:
                read["indices"] = [index_of(self, Subscript(owner, member), self.at.loops)]
                site, sights = self.site(SiteKind.READ, node, **read), ["SOURCE", "MEMBER", "CONTAINED"]
                parts.append(site)
            case _:
                return None
        may_be_view = kind == "set" and self.sites[site].kind == SiteKind.WRITE
        if may_be_view:
            texts = texts | {owner: see("VIEWED", site + 1, texts[owner])}
        seen = {each: see(sight, site, texts[each]) for each, sight in zip(texts, sights[:-1], strict=True)}
        text = see(sights[-1], site, spliced(node, seen))
        return see("RETURNED", site + 1, text) if may_be_view else text

    def _written(self, node: Node, cell: Subscript, part: int, **fields: Any) -> tuple[int, str, str]:
        text = f"{shown(cell.container)}.get({shown(cell.key)})"
        site, container, key = self.subscripted(
            node, cell, SiteKind.WRITE, **self.effect(node, part), **fields
        )
        self.sites[site].text = text
        return site, see("TARGET", site, container), key

    def _put(self, node: Node, cell: Subscript, value: Node, only_new: bool) -> Traced:
        text, part = self.stored_value(value)
        site, container, key = self._written(node, cell, part)
        key = see("SOUGHT" if only_new else "KEY", site, key)
        put = spliced(node, {cell.container: container, cell.key: key, value: text})
        done = see("DROPPED", site, see("SUPPLIED", site, put)) if only_new else see("WROTE", site, put)
        return done, self.site(SiteKind.FORMULA, node)

    def _get_or_default(self, node: Node, cell: Subscript, default: Node) -> Traced:
        text, part = self.traced(default)
        site, container, key = self.subscripted(node, cell, SiteKind.READ, parts=[part])
        texts = {cell.container: see("SOURCE", site, container), cell.key: see("SOUGHT", site, key)}
        return see("FOUND", site, spliced(node, {**texts, default: text})), site

    def _result_of(self, function: Node, given: Sequence[int] = ()) -> Traced:
        """Of a function that a map calls. `given` has the sites of what its parameters will be."""
        if function.type != "lambda_expression" or self.as_function(function):
            return self.passing(function), self.site(SiteKind.CALL, function)
        names, body = self.lambda_parameters(function) or (), child(function, "body")
        with self.inside():
            self.introduce(names)
            binds = [
                tell("NOTE", self.site(SiteKind.BIND, name, parts=[part], **self.naming(name)), text_of(name))
                for name, part in zip(names, given, strict=False)
                if part
            ]
            text, site = self.stored_value(body)
        return spliced(function, {body: "{" + ";".join([*binds, f"return {text};"]) + "}"}), site

    def _noting_call(self, result: int, function: Node, text: str) -> str:
        """A function with a block is recorded as any other, and what it returned is logged after it."""
        is_called = function.type != "lambda_expression" or self.as_function(function)
        return self.note(result, text) if is_called else text

    def is_discarded(self, node: Node) -> bool:
        """The body of a lambda that is given to a map has a value, unless it is that of `forEach`."""
        given = node.parent.parent if node.parent and node.parent.type == "lambda_expression" else None
        call = self.as_call(given.parent) if given and given.parent else None
        return not (call and call.name.startswith(("compute", "merge"))) and super().is_discarded(node)

    def _compute_if_absent(self, node: Node, cell: Subscript, function: Node) -> Traced:
        text, part = self._result_of(function)
        read, container, key = self.subscripted(node, cell, SiteKind.READ)
        site = self.rewrite_of(read, node, **self.effect(node, part))
        texts = {cell.container: see("TARGET", site, container), cell.key: see("SOUGHT", site, key)}
        text = spliced(node, {**texts, function: text})
        return see("READ", read, see("SUPPLIED", site, self._noting_call(part, function, text))), read

    def _merge(self, node: Node, cell: Subscript, value: Node | None, function: Node) -> Traced:
        """Its working is that of `the key is there ? old + value : value`. A `compute` has no value."""
        old, container, key = self.subscripted(node, cell, SiteKind.READ)
        there = self.site(SiteKind.TEST, node)
        texts = {cell.container: see("TARGET", old, container), cell.key: see("MERGED", old, key)}
        given, joining = NOWHERE, _JOININGS.get(shown(function), "")
        if value:
            texts[value], given = self.stored_value(value)
        if value and joining:
            texts[value] = see("OPERAND", 0, texts[value])
            if joining == "+":
                merged = self.updated(node, old, joining, given)
                text = see("SUM", self.site(SiteKind.OVERFLOW, node, text="+"), spliced(node, texts))
            else:
                name = shown(function).replace("::", ".")
                merged = self.site(SiteKind.CHOICE, node, parts=[old, given], text=joining, name=name)
                text = see("CHOSE", merged, spliced(node, texts))
        else:
            texts[function], merged = self._result_of(function, [old, given] if value else [NOWHERE, old])
            text = self._noting_call(merged, function, spliced(node, texts))
        part = self.site(SiteKind.BRANCH, node, parts=[there, merged, given]) if value else merged
        site = self.rewrite_of(old, node, **self.effect(node, part))
        return see("WROTE", site, text), site

    def _for_each(self, node: Node, owner: Node, arguments: Sequence[Node]) -> Traced | None:
        """`dp.forEach((key, ways) -> ...)` is a loop, and so is that of a list or a range."""
        function = arguments[0] if len(arguments) == 1 else None
        names = function and self.lambda_parameters(function)
        if not (function and names) or any(each.type == "return_statement" for each in descendants(function)):
            return None
        body, kind = child(function, "body"), self.types.kind(owner)
        container, span = self.sequence(owner) if kind else (self.passing(owner), NOWHERE)
        with self.inside():
            self.introduce(names)
            turn, counts = len(self.sites), shown(owner).startswith("IntStream.range")
            opening = self.begin_loop(node, names, body, counts)
            for place, site in enumerate(self.sites[turn:]):  # Of a map, only the value is a cell.
                site.unpacks, site.source = (None, span) if kind != "map" else (place or None, span * place)
                site.keyed_by = turn * place
            text = f"{{{opening}{self.statement(body)}{';' * (body.type != 'block')}}}"
        return spliced(node, {owner: container, body: text}), self.site(SiteKind.FORMULA, node)

    def _entry_value(self, node: Node, call: Call) -> Traced | None:
        """The `e.getValue()` of `for (var e : dp.entrySet())` is a read of one of dp's cells."""
        entry = self.at.variables.get(text_of(call.owner)) if call.name == "getValue" else None
        each = entry and entry.name.parent and self.as_each(entry.name.parent)
        walked = each and self.as_call(each.over)
        if not (entry and walked and walked.name == "entrySet" and walked.owner):
            return None
        # The map is named again here, which a lambda may be unable to do.
        if entry.function != self.at.function or self.at.floating or not self._is_steady(walked.owner):
            return None
        name, held = text_of(entry.name), shown(walked.owner)
        loops = [loop.site for loop in self.at.loops if name in loop.items][-1:]
        index = Index(f"{name}.getKey()", "", 0, loops, False, False, False, None, (".get(", ")"))
        naming = self.naming(self.root_of(walked.owner))
        site = self.site(SiteKind.READ, node, indices=[index], text=shown(node), **naming)
        value = see("ENTRY", tell("SOURCE", site, held, site), name) + ".getValue()"
        return see("READ", site, value), site

    def _is_steady(self, node: Node) -> bool:
        """Whether naming it again in a loop over it has no effect, and gives the same."""
        if node.type != "array_access":
            steady = not any(text_of(node) in loop.assigned for loop in self.at.loops[-1:])
            return steady and self.is_variable(node)
        key = child(node, "index")
        terms = (operation[0], operation[2]) if (operation := binary(key)) else (key,)
        plain = all(integer(each) is not None or self._is_steady(each) for each in terms)
        return plain and self._is_steady(child(node, "array"))

    def _fold(self, node: Node, call: Call) -> Traced | None:
        """Such as `Arrays.stream(dp).max().getAsInt()` and `Collections.max(dp)`."""
        start, source = node, call
        while source.owner and (inner := self.as_call(source.owner)):
            start, source = source.owner, inner
        callee, rest = f"{text_of(source.owner)}.{source.name}", "".join(text_of(node).split())
        fold = _FOLD.fullmatch(rest.removeprefix("".join(text_of(start).split())))
        if len(source.arguments) != 1:
            return None
        if start == node and callee in ("Collections.min", "Collections.max"):
            name = call.name
        elif fold and callee in ("Arrays.stream", "IntStream.of", "LongStream.of"):
            name = fold[1] or fold[2]
        else:
            return None
        text, part = self.sequence(source.arguments[0])
        site = self.site(SiteKind.FOLD, node, parts=[part], name=name, text=shown(node))
        return see(
            "NOTE" if name == "sum" else "PICKED", site, spliced(node, {source.arguments[0]: text})
        ), site

    def library_call(self, node: Node, texts: dict[Node, str], parts: list[int]) -> str:
        call = self.as_call(node)
        assert call
        if moved := self._one_item(node, call, texts, parts):
            return moved
        lent = [] if _READING.fullmatch(call.name) else [each for each in texts if self._may_have_cells(each)]
        if call.name == "arraycopy":
            lent = [each for each in lent if each in call.arguments[2:]]
        # The `dp` of `items.forEach(dp::add)`.
        bound = [operands(each)[0] for each in call.arguments if each.type == "method_reference"]
        bound = [each for each in bound if self.types.kind(each)]
        in_lambda = (
            bool(node.parent and node.parent.type == "lambda_expression")
            and call.name in _VOID + _VOID_PUSHES
        )
        if (
            not (lent or bound)
            or not self.can_note(node)
            or (self.is_discarded(node) and not (is_statement(node) or in_lambda))
        ):
            return spliced(node, texts)
        naming = self.naming(self.root_of([*lent, *bound][0]))
        site = self.change_site(node, parts, by_method=call.owner in lent or call.name == "sort", **naming)
        sight = "FILLED" if self._only_fills(call) else "LENT"
        texts = {each: text for each, text in texts.items() if not any(one.parent == each for one in bound)}
        text = spliced(
            node, texts | {each: see(sight, site, texts.get(each, text_of(each))) for each in lent + bound}
        )
        if not self.is_discarded(node):
            return see("RETURNED", site, text)
        text += ";" + self._copied_over(node, call) + tell("RETURNED", site)
        return f"{{{text};}}" if in_lambda else text

    def _copied_over(self, node: Node, call: Call) -> str:
        """A loop's `System.arraycopy(next, 0, dp, 0, n)` rolls a table as `dp = next.clone()` does."""
        if call.name != "arraycopy" or not self.at.loops or [*map(integer, call.arguments[1::2])] != [0, 0]:
            return ""
        source, target = call.arguments[0], call.arguments[2]
        if not (self.is_variable(source) and self.is_variable(target)):
            return ""
        whole, span = self.sequence(source)
        copies = self.naming(source)["variable"]
        site = self.site(SiteKind.BIND, node, parts=[span], copies=copies, **self.naming(target))
        return f"{whole};{tell('REPLACED', site, shown(target))};"

    def _may_have_cells(self, node: Node) -> bool:
        node, spelt = bare(node), self.types.of(node)
        if node.type in ("identifier", "field_access") and not self.types.declarations(node):
            return False  # It may be the name of a class.
        if call := self.as_call(node):
            return bool(call.name in _VIEWS or self.types.kind(node) or base(spelt) == "[]")
        if not (self.is_variable(node) or self.as_subscript(node)):
            return False
        return not is_scalar(spelt) and not re.search("String|Scanner|Writer", base(spelt))

    def _only_fills(self, call: Call) -> bool:
        """`Arrays.fill(dp[0], 1)` is rather a base case, and so a step."""
        row = self.as_subscript(call.arguments[0]) if call.arguments else None
        return call.name == "fill" and len(call.arguments) == 2 and not (row and integer(row.key) is not None)
