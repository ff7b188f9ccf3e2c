"""Rewrites what goes through many values: comprehensions, the heads of loops, min, max and sum."""

from __future__ import annotations

import ast
from typing import Any

from visualizer.languages.python.child import scopes
from visualizer.languages.python.child.expressions import (
    FOLDS,
    GROWERS,
    Expressions,
    Traced,
    changed,
    hook,
    is_plain,
    loaded,
)
from visualizer.languages.python.child.scopes import Scope, called, last_word
from visualizer.tracing.schema import NOWHERE, Index, SiteKind

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Sources = dict[str, dict[str, Any]]  # for a loop's variable, the fields that say where its values come from


class Sequences(Expressions):
    def traced(self, node: ast.expr) -> Traced:
        match node:
            case ast.Name() | ast.Attribute():
                return self.name(node)
            case ast.Subscript():
                return self.subscript(node)
            case ast.IfExp():
                return self.branch(node)
            case ast.BoolOp():
                return self.logic(node)
            case ast.NamedExpr():
                value, site = self.noted(node.value, SiteKind.BIND, **self.naming(node.target))
                return changed(node, value=value), site
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                return self.listing(node, kept=False)
            case ast.Call() if not self.is_operator(node):
                return self.call(node)
        return self.formula(node) if self.is_operator(node) else self.opaque(node)

    def stored_value(self, node: ast.expr) -> Traced:
        """If it makes a row, each of its items may be a write."""
        rows = _joined(node)
        if rows and any(self.is_worked_out(row) for row in rows):
            return self.listing(node, kept=True)
        return self.traced(node)

    def is_worked_out(self, row: ast.expr) -> bool:
        """Whether its items could depend on cells, unlike those of `[0 for _ in range(n)]`."""
        if isinstance(row, ast.List):
            return any(isinstance(part, ast.Name | ast.Subscript) for part in ast.walk(row))
        assert isinstance(row, Comprehension)
        loops = [scopes.loop_of(0, each.target, each.iter, []) for each in row.generators]
        items = {name for loop in loops for name in loop.items}
        return any(
            isinstance(part, ast.Subscript)
            or called(part) in self.functions | FOLDS | {"get"}
            or (isinstance(part, ast.Name) and part.id in items)
            for part in ast.walk(row.value if isinstance(row, ast.DictComp) else row.elt)
        )

    def call(self, node: ast.Call) -> Traced:
        name, simple = self.builtin(node), is_plain(node.args) and bool(node.args)
        if called(node) in self.functions:
            return self.own_call(node)
        if name in FOLDS and simple and all(each.arg in ("key", "default") for each in node.keywords):
            if len(node.args) == 1:
                return self.fold(node, name)
            if name in ("min", "max"):
                return self.choice(node, name)
        if name == "print" or ast.unparse(node.func).endswith("stdout.write"):
            with self.inside(printing=True):
                return self.opaque(node, SiteKind.OUTPUT, guards=self.at.guards)
        method = node.func
        match node:
            case ast.Call(
                ast.Name("list" | "sorted" | "tuple" | "set"), [ast.Name() | ast.Subscript() as over]
            ) if name:
                whole, part = self.sequence(over)
                call = changed(node, args=[whole], keywords=[self.passing(each) for each in node.keywords])
                site = self.site(
                    SiteKind.VALUE, node, parts=[part], text=ast.unparse(node), in_order=name == "list"
                )
                return hook("note", node, site, call), site
            case ast.Call(ast.Attribute(ast.Name() | ast.Subscript() as over, "copy") as copying, [], []):
                whole, part = self.sequence(over)
                site = self.site(SiteKind.VALUE, node, parts=[part], text=ast.unparse(node), in_order=True)
                return hook("note", node, site, changed(node, func=changed(copying, value=whole))), site
        if (
            isinstance(method, ast.Attribute)
            and method.attr in GROWERS | {"get"}
            and simple
            and not node.keywords
            and (method.attr != "add" or len(node.args) == 1)
        ):
            return self.method_call(node, method)
        # A function that was passed in, as to a decorator, may be the program's own.
        passed = isinstance(method, ast.Name) and not name
        return self.opaque(node, SiteKind.CALL if passed else SiteKind.VALUE)

    def choice(self, node: ast.Call, name: str) -> Traced:
        given = [self.traced(each) for each in node.args]
        site = self.site(SiteKind.CHOICE, node, parts=[site for _, site in given], text=name)
        self.sites[site].keywords = [str(each.arg) for each in node.keywords]
        using = "choose_of_two" if len(given) == 2 and not node.keywords else "choose"
        call = hook(using, node, site, node.func, *(argument for argument, _ in given))
        return changed(call, keywords=[self.passing(each) for each in node.keywords]), site

    def fold(self, node: ast.Call, name: str) -> Traced:
        (over,) = node.args
        listed = isinstance(over, ast.GeneratorExp) or bool(_joined(over))
        argument, part = self.listing(over, kept=False) if listed else self.sequence(over)
        keywords = [self.passing(each) for each in node.keywords]
        site = self.site(SiteKind.FOLD, node, parts=[part], name=name, text=ast.unparse(node))
        self.sites[site].keywords = [str(each.arg) for each in node.keywords]
        if name in ("min", "max") and not listed:
            return changed(hook("choose", node, site, node.func, argument), keywords=keywords), site
        return hook("note", node, site, changed(node, args=[argument], keywords=keywords)), site

    def listing(self, node: ast.expr, kept: bool) -> Traced:
        site = self.site(SiteKind.BUILT, node, text=ast.unparse(node))
        items: list[int] = []

        def item(element: ast.expr) -> ast.expr:
            with self.inside(testing=False):
                inner, part = self.stored_value(element) if kept else self.traced(element)
            items.append(self.site(SiteKind.ITEM, element, parts=[part], owner=site, guards=self.at.guards))
            return hook("item" if kept else "note", element, items[-1], inner)

        def rewritten(part: ast.expr) -> ast.expr:
            if isinstance(part, ast.BinOp):
                return changed(part, left=rewritten(part.left), right=rewritten(part.right))
            if isinstance(part, ast.List):
                return changed(part, elts=[item(each) for each in part.elts])
            assert isinstance(part, Comprehension)
            names = frozenset(scopes.stored(each.target for each in part.generators))
            scope = Scope(len(self.sites), self.at.scope.function, names, self.at.scope)
            generators = []
            with self.inside():
                for generator in part.generators:
                    over, sources = self.walked(generator.target, generator.iter)
                    floating = self.at.floating or isinstance(part, ast.GeneratorExp)
                    self.at = self.at._replace(scope=scope, floating=floating)
                    tests = [self.turn(generator.iter, generator.target, generator.iter, [], sources)]
                    for condition in generator.ifs:
                        test, guard = self.condition(condition)
                        tests.append(test)
                        self.at = self.at._replace(guards=(*self.at.guards, guard))
                    generators.append(changed(generator, iter=over, ifs=tests))
                if isinstance(part, ast.DictComp):
                    key, _ = self.noted(part.key, SiteKind.KEY, owner=site)
                    return changed(part, generators=generators, key=key, value=item(part.value))
                return changed(part, generators=generators, elt=item(part.elt))

        if not kept and isinstance(node, ast.ListComp) and not self.is_worked_out(node) and _is_filler(node):
            return node, site
        made = rewritten(node)
        self.sites[site].parts = items
        return (hook("built", node, site, made) if kept else made), site

    def turn(
        self,
        node: ast.AST,
        target: ast.expr | None,
        over: ast.expr | None,
        body: list[ast.stmt],
        sources: Sources,
    ) -> ast.expr:
        """The call that begins each turn of a loop. The context is left inside the loop."""
        first, names = len(self.sites), scopes.stored([target]) if target else []
        loop = scopes.loop_of(first, target, over, body)
        self.at = self.at._replace(loops=(*self.at.loops, loop))
        for place, name in enumerate(names):
            fields = dict(sources.get(name, {}))
            if key := fields.pop("key", None):
                fields["keyed_by"] = first + names.index(key)
            self.site(SiteKind.BIND if place else SiteKind.LOOP, node, **self.naming(loaded(name)), **fields)
        if not names:
            self.site(SiteKind.LOOP, node)
        self.sites[first].binds = list(range(first, first + len(names)))
        return hook("turns" if len(names) > 1 else "turn", node, first, *map(loaded, names))

    def walked(self, target: ast.expr, over: ast.expr) -> tuple[ast.expr, Sources]:
        """What a loop goes over, and the cells from which each of its variables comes."""
        targets = target.elts if isinstance(target, ast.Tuple | ast.List) else []
        match over, targets:
            case ast.Call(ast.Name("enumerate"), [inner, *rest]), [counter, each] if is_plain(over.args):
                rewritten, sources = self.walked(each, inner)
                self.note_counter(counter, inner, [*rest, *(keyword.value for keyword in over.keywords)])
                return changed(over, args=[rewritten, *map(self.passing, rest)]), sources
            case ast.Call(ast.Name("zip"), inners), _ if len(inners) == len(targets) and is_plain(inners):
                walks = [self.walked(*pair) for pair in zip(targets, inners, strict=True)]
                sources = {name: fields for _, found in walks for name, fields in found.items()}
                return changed(over, args=[rewritten for rewritten, _ in walks]), sources
            case ast.Call(ast.Name("reversed"), [ast.Name() | ast.Subscript() as inner]), _:
                rewritten, sources = self.walked(target, inner)
                return changed(over, args=[rewritten]), _with(sources, backward=True)
            case ast.Call(ast.Name("reversed"), [ast.Call() as inner]), _:
                return changed(over, args=[self.walked(target, inner)[0]]), {}
            case ast.Call(ast.Name("list"), [ast.Call() as inner]), _:
                rewritten, sources = self.walked(target, inner)
                return changed(over, args=[rewritten]), sources
            case (
                (
                    ast.Call(ast.Name("list" | "sorted" | "tuple" | "set"), [ast.Name() | ast.Subscript()])
                    | ast.Call(ast.Attribute(ast.Name() | ast.Subscript(), "copy"), [])
                ),
                _,
            ):
                return self.walked_copy(target, over)
            case ast.Call(ast.Attribute(inner, "items") as method, []), [key, ast.Name(name)]:
                rewritten, site = self.sequence(inner)
                keys = scopes.stored([key])
                found = {name: {"source": site, "key": keys[0], "unpacks": len(keys)}} if keys else {}
                return changed(over, func=changed(method, value=rewritten)), found
            case ast.BinOp(ast.List(padding) as left, ast.Add(), inner), _ if is_plain(padding):
                before = self.passing(left)
                rewritten, sources = self.walked(target, inner)
                return changed(over, left=before, right=rewritten), _with(sources, shift=len(padding))
            case ast.BinOp(inner, ast.Add(), ast.List() as right), _:
                rewritten, sources = self.walked(target, inner)
                return changed(over, left=rewritten, right=self.passing(right)), sources
            case ast.Name() | ast.Subscript() | ast.Attribute(), _:
                rewritten, site = self.sequence(over)
                places = {each.id: place for place, each in enumerate(targets) if isinstance(each, ast.Name)}
                return rewritten, {
                    name: {"source": site, "unpacks": places.get(name)} for name in scopes.stored([target])
                }
            case _ if self.is_gathered(over):
                rewritten, site = self.noted(over)
                return rewritten, {name: {"drawn_from": site} for name in scopes.stored([target])}
        return self.passing(over), {}

    def walked_copy(self, target: ast.expr, over: ast.expr) -> tuple[ast.expr, Sources]:
        """For `list(sums)`, which lets the loop add to `sums`."""
        first = len(self.sites)
        rewritten, made = self.noted(over) if self.is_gathered(over) else (self.passing(over), NOWHERE)
        spans = [each for each in range(first, len(self.sites)) if self.sites[each].kind == SiteKind.SPAN]
        fields = {"drawn_from": made, "source": spans[-1] if spans else NOWHERE, "of_copy": True}
        return rewritten, dict.fromkeys(scopes.stored([target]), fields)

    def is_gathered(self, over: ast.expr) -> bool:
        """Whether a loop goes over values that may have come from cells, as in `for v in (dp[i], dp[j])`."""
        if isinstance(over, ast.Tuple | ast.List):
            return is_plain(over.elts) and any(
                isinstance(each, ast.Name | ast.Subscript | ast.Call) for each in over.elts
            )
        return isinstance(over, ast.ListComp | ast.BoolOp) or called(over) in ("sorted", "set")

    def note_counter(self, counter: ast.expr, over: ast.expr, start: list[ast.expr]) -> None:
        """In `enumerate(s, 1)` the counter walks over s as it would in `s[i - 1]`."""
        skipped: object = 0
        match over:
            case ast.Subscript(inner, ast.Slice(ast.Constant(skipped), _, None)):
                over = inner
        first = getattr(start[0], "value", None) if start else 0
        if isinstance(first, int) and isinstance(skipped, int) and (naming := self.naming(over)):
            self.note_walk(Index("", last_word(counter), skipped - first, (), True, False, False), naming)


def _with(sources: Sources, **fields: Any) -> Sources:
    return {name: {**known, **fields} for name, known in sources.items()}


def _joined(node: ast.expr) -> list[ast.expr]:
    """The lists of `[1] + [... for ...] + [1]`, or none if it is anything else."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        left, right = _joined(node.left), _joined(node.right)
        return left + right if left and right else []
    if isinstance(node, ast.ListComp | ast.DictComp) or (isinstance(node, ast.List) and is_plain(node.elts)):
        return [node]
    return []


def _is_filler(node: ast.ListComp) -> bool:
    """Whether it only makes a blank table, with nothing in it to log."""
    return not any(
        isinstance(part, ast.Subscript | ast.NamedExpr)
        or called(part) not in ("", "range", "xrange", "len", "float", "set", "list", "dict")
        for part in ast.walk(node)
    )
