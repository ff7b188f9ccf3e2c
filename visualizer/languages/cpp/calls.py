"""What the rewriter knows of C++'s library, of reading the input, and of helpers like chmin."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from visualizer.languages.cpp.hooks import CppHooks, hook
from visualizer.languages.rewriting.dialect import Call, Subscript
from visualizer.languages.rewriting.expressions import Traced
from visualizer.languages.rewriting.indices import index_of
from visualizer.languages.rewriting.syntax import (
    bare,
    binary,
    child,
    is_literal,
    number,
    operands,
    same,
    shown,
    sign_of,
    spliced,
)
from visualizer.languages.trees import text_of
from visualizer.tracing.schema import NOWHERE, Form, SiteKind

# No list of the functions that change a container would be whole, so this is of those that cannot.
_READING = re.compile(
    r"s?size|length|empty|count(_if)?|find.*|contains|[cr]{0,2}(begin|end)|data|c_str|substr|top|front|test|any|all"
    r"|none|val|(lower|upper)_bound|binary_search|(min|max)(_element)?|accumulate|reduce|(any|all|none)_of|to_.*"
    r"|sto[a-z]+|strlen|printf|puts|assert|move|forward|__builtin.*|vector|string|pair|tie|.*_with|distance"
)
_ENDS = re.compile(r"r?(begin|end)|data|(back_)?inserter|next|prev|move|ref")
_INSERTS = ("insert", "emplace", "try_emplace", "insert_or_assign")
_SEARCHES = ("count", "contains", "find")
_MOVES = re.compile(r"(push|emplace|pop)_(back|front)|push|pop")
_FOLDS = {"min_element": "min", "max_element": "max", "accumulate": "sum", "reduce": "sum"}


class CppCalls(CppHooks):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self.lent: dict[Node, str] = {}  # to code that is not rewritten, each with the hook that watches it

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
        if len(given) > 1 and not re.match("mem|str|swap", name):
            self.unfollowed.update(self._end_of_rows(*given[:2]))
        if name in _INSERTS and (inserted := self._insertion(node, call)):
            return inserted
        if call.owner and self._moves_one(node, call, call.owner):
            return self._grown(node, call, call.owner)
        if name in ("min", "max") and not call.owner and given:
            options = self.options(node)
            if len(options) == 2 or given[0].type == "initializer_list":
                return (
                    self.choice(node, name, options)
                    if all(map(self.is_option, options))
                    else self.opaque(node)
                )
        if name in ("min", "max", "accumulate", "reduce") and (folded := self.fold(node, call)):
            return folded
        if self.is_discarded(node):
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

    def _end_of_rows(self, first: Node, last: Node) -> list[Node]:
        """The subscripts of the `dp[n]` or `&dp[n][0]` that ends a range in a raw array. It may be no row."""
        is_address = last.type == "pointer_expression" and sign_of(last) == "&"
        node = bare(child(last, "argument")) if is_address else last
        start, found = self._reached(first), self.variable(root := self.root_of(node))
        if not (start and found and found.rank > 1 and same(self.root_of(start), root)):
            return []
        chain, keys = [], []
        while subscript := self.written_subscript(node):
            chain.append(node)
            keys.append(text_of(subscript.key))
            node = bare(subscript.container)
        is_pointer = len(chain) < found.rank + is_address
        return chain if is_pointer and set(keys[:-1]) <= {"0"} else []

    def library_call(self, node: Node, texts: dict[Node, str], parts: list[int]) -> str:
        callee, call = bare(child(node, "function")), self.as_call(node)
        if call and call.owner and sign_of(callee) == ".":
            texts = texts | {call.owner: self._asked(node, call, call.owner, texts[call.owner], parts)}
        # The callee may be a lambda, as in `int ready = [] { … }();`.
        return spliced(node, texts | {callee: self.passing(callee)} if self.as_function(callee) else texts)

    def _asked(self, node: Node, call: Call, owner: Node, text: str, parts: list[int]) -> str:
        """The owner of a method, which logs a READ if that gives a queue's front or finds a set's member."""
        fields = {"text": shown(node), **self.naming(self.root_of(owner))}
        if call.name in ("front", "top") and not call.arguments:
            parts.append(self.site(SiteKind.READ, node, **fields))
            return f"({hook('first', parts[-1])}, {text})"
        if call.name in _SEARCHES and len(call.arguments) == 1 and self._has(owner, "set"):
            indices = [index_of(self, Subscript(owner, call.arguments[0]), self.at.loops)]
            parts.append(self.site(SiteKind.READ, node, indices=indices, **fields))
            return f"{hook('found', parts[-1], self.slots(2))}.asking({text})"
        return text

    def _has(self, owner: Node, kinds: str) -> bool:
        """Whether its declaration names one. If that is hidden, as by `auto`, it is compared instead."""
        found = self.variable(root := self.root_of(owner))
        search = re.match if root == bare(owner) else re.search
        return bool(found and search(rf"(std::)?\b(unordered_|priority_)?({kinds})\b", found.type))

    def _moves_one(self, node: Node, call: Call, owner: Node) -> bool:
        """Whether it puts one item in or takes one out, so that the rest need not be compared."""
        if sign_of(child(node, "function")) != ".":
            return False
        inserts = call.name == "emplace" or (call.name == "insert" and len(call.arguments) == 1)
        if inserts and self._has(owner, "set"):
            return True
        is_push = call.name == "emplace" and self._has(owner, "queue")
        return self.is_discarded(node) and bool(is_push or _MOVES.fullmatch(call.name))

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
        self.lent |= {each: hook("touch", site) for each in lent if each not in arrays}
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
        holds_none = re.match(r"(std::)?(stack|\w*multiset)\b", found.type) and not found.rank
        return None if root == node and (is_plain or holds_none) else node

    def _is_cell_of_array(self, node: Node | None) -> bool:
        depth = 0
        while node and (subscript := self.as_subscript(node)):
            node, depth = bare(subscript.container), depth + 1
        found = self.variable(node) if node else None
        return bool(found and 0 < found.rank <= depth)

    def input(self, node: Node) -> Traced:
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
                self.lent[target] = hook("touch", site, 0, 1)
            texts[each] = self.passing(each)
        text = spliced(node, texts)
        text = f"(dpv::Watch(), {text})" if "dpv::touch" in text else text
        return self.logged(self.site(SiteKind.VALUE, node, text=shown(node)), text, node)

    def _grown(self, node: Node, call: Call, owner: Node) -> Traced:
        slot, container = self.slots(1), self.passing(owner)
        traced = {each: self.stored_value(each) for each in call.arguments}
        parts = [part for _, part in traced.values()]
        parts = parts if len(parts) == 1 else [self.site(SiteKind.FORMULA, node, parts=parts, form=Form.LIST)]
        fields = {"parts": parts, "guards": self.at.guards, **self.naming(owner)}
        is_insertion = call.name in _INSERTS and self._has(owner, "set")
        if is_insertion and len(traced) == 1:
            fields["indices"] = [index_of(self, Subscript(owner, call.arguments[0]), self.at.loops)]
        site = self.writing_site(SiteKind.WRITE, node, **fields)
        texts = {each: text for each, (text, _) in traced.items()}
        text = spliced(node, texts | {owner: f"({hook('grow', site, slot)}, {container})"})
        if is_insertion:
            text = f"({hook('admitted', site, slot)}, {text})"
        done = hook("grown", site, slot, int(call.name == "pop" or call.name.endswith("_front")))
        text = f"({text}, {done}())" if self.is_discarded(node) else f"({done}, {text})"
        return text, self.site(SiteKind.FORMULA, node)

    def _insertion(self, node: Node, call: Call) -> Traced | None:
        """Such as `memo.emplace(key, value)` and `memo.insert({key, value})`."""
        pair = call.arguments
        if call.name == "insert":
            maker = self.as_call(pair[0]) if len(pair) == 1 else None
            is_listed = len(pair) == 1 and pair[0].type == "initializer_list"
            is_made = maker and maker.name in ("make_pair", "pair")
            pair = operands(pair[0]) if is_listed else maker.arguments if maker and is_made else ()
        if not call.owner or len(pair) != 2 or sign_of(child(node, "function")) != ".":
            return None
        if not self._has(call.owner, "map") or self._has(call.owner, "set"):
            return None
        text, part = self.stored_value(pair[1])
        cell = Subscript(call.owner, pair[0])
        site, container, key = self.subscripted(node, cell, SiteKind.WRITE, **self.effect(node, part))
        self.sites[site].text = f"{shown(call.owner)}[{shown(pair[0])}]"
        slot, container = self.based(site, container, call.owner)
        placing = hook("placed", site, slot, int(call.name == "insert_or_assign"))
        text = spliced(node, {call.owner: container, pair[0]: key, pair[1]: text})
        return f"{placing}.inserted({text})", self.site(SiteKind.FORMULA, node)

    def _swap(self, node: Node, pair: Sequence[Node]) -> Traced:
        with self.inside(testing=False):
            names = [self.name(each) for each in pair]
        text, site = self.rebinding(node, pair, [part for _, part in reversed(names)], {}, pair[::-1])
        return f"({names[0][0]}, void(), {names[1][0]}, void(), {text})", site

    def _copy(self, node: Node, given: Sequence[Node]) -> Traced | None:
        """`memcpy(dp, next, sizeof dp)` is `dp = next`."""
        arrays = [found for each in given[:2] if each.type == "identifier" and (found := self.variable(each))]
        whole = len(given) == 3 and re.sub(r"[\s()]", "", text_of(given[2])).removeprefix("sizeof")
        if len(arrays) < 2 or not arrays[0].rank or whole not in [text_of(each) for each in given[:2]]:
            return None
        return self.rebinding(node, given[:1], [self.site(SiteKind.FORMULA, node)], {}, given[1:2])

    def rebinding(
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
                self.lent[target] = hook("touch", self.change_site(node, [part]), 0, 1)
                texts[target] = self.passing(target)
            elif found := self.variable(target):
                original = originals[place] if originals else None
                site = self.binding(node, target, original, part, unpacks=place if unpacks else None)
                after.append(f"{hook('note', site)}({shown(target)})")
                if found.is_reference or target.type != "identifier" or not self.names.is_scalar(found):
                    before.append(f"{hook('renew', site + 1)}({shown(target)})")
        steps = ["dpv::Watch()", *before, f"void({spliced(node, texts)})", *after]
        return f"({', '.join(steps)})", self.site(SiteKind.FORMULA, node)

    def fold(self, node: Node, call: Call) -> Traced | None:
        """Such as `*max_element(dp.begin(), dp.end())`, `accumulate(a, a + n, 0)` and `ranges::max(dp)`."""
        name, given = _FOLDS.get(call.name, call.name), list(call.arguments)
        start = bare(given.pop()) if call.name == "accumulate" and given else None
        if start and (len(given) != 2 or not is_literal(start)):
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
        if len(given) == 2 and self._end_of_rows(*map(bare, given)):
            return None
        slot, texts = self.slots(2), {}
        if len(given) == 2:  # A container is known by an address in it only once it has been seen.
            self.lent[over] = hook("whole")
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
        kind = SiteKind.VALUE if start and number(start) != 0 else SiteKind.FOLD  # It is more than their sum.
        site = self.site(kind, node, parts=[span], name=name, text=shown(node))
        return f"({hook('fold', site, slot, span)}, {spliced(node, texts)})", site
