"""Rewrites statements. Each loop and function keeps a plain copy of its body, for when the log is full."""

from __future__ import annotations

import ast
from itertools import count
from typing import Any

from visualizer.languages.python.child import scopes
from visualizer.languages.python.child.expressions import (
    PREFIX,
    changed,
    code_of,
    form_of,
    hook,
    is_plain,
    loaded,
)
from visualizer.languages.python.child.moves import shifts_into_itself
from visualizer.languages.python.child.operators import HOLE, shape_of
from visualizer.languages.python.child.scopes import Scope, called, last_word
from visualizer.languages.python.child.sequences import Comprehension, Sequences, Sources
from visualizer.tracing.schema import NOWHERE, Site, SiteKind

IN_PLACE = {
    **{ast.Add: "iadd", ast.Sub: "isub", ast.Mult: "imul", ast.Div: "itruediv", ast.FloorDiv: "ifloordiv"},
    **{ast.Mod: "imod", ast.Pow: "ipow", ast.LShift: "ilshift", ast.RShift: "irshift", ast.BitOr: "ior"},
    **{ast.BitXor: "ixor", ast.BitAnd: "iand", ast.MatMult: "imatmul"},
}
CACHES = ("cache", "lru_cache")
EXITS = (ast.Return, ast.Continue, ast.Break)
MOST_GUARDS = 24


class Statements(Sequences):
    def __init__(self, tree: ast.Module) -> None:
        super().__init__(tree)
        self._statements = count(1)
        self._conditions: dict[int, ast.expr] = {}
        self._exits: list[int] = []  # tests that may have left the block, and so lead to what follows
        self._cached = {
            last_word(node.args[0])
            for node in ast.walk(tree)
            if isinstance(node, ast.Call) and node.args and _is_cache(node.func)
        }
        self._bitsets = {
            name
            for node in ast.walk(tree)
            for name, value in _assigned(node)
            if shifts_into_itself(name, value)
        }
        # Before any body is copied, so that the copies have it too.
        for node in list(ast.walk(tree)):
            if isinstance(node, scopes.AnyFunctionDef):
                start = ast.get_docstring(node, clean=False) is not None
                node.body[start:start] = scopes.hoist_declarations(node.body)
        scopes.hoist_declarations(tree.body)
        self.module = ast.fix_missing_locations(changed(tree, body=self.block(tree.body)))

    def block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        rewritten = []
        with self.inside():
            for statement in body:
                exits, first = len(self._exits), len(self.sites)
                with self.inside(statement=next(self._statements)):
                    rewritten += [ast.copy_location(each, statement) for each in self.statement(statement)]
                    if isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr):
                        self.note_uses(statement, self.sites[first:])
                    rewritten += self.bitsets(statement, self.sites[first:])
                self.at = self.at._replace(guards=(*self.at.guards, *self._exits[exits:])[-MOST_GUARDS:])
        return rewritten

    def bitsets(self, node: ast.stmt, made: list[Site]) -> list[ast.stmt]:
        """What follows an assignment to an integer that is used as a bitset."""
        logging: list[ast.stmt] = []
        for name, value in _assigned(node):
            binds = [site for site in made if site.kind == SiteKind.BIND and site.name == name and site.parts]
            if name in self._bitsets and binds:
                variable, fields = binds[-1].variable + ":bits", {"name": name, "parts": binds[-1].parts}
                site = self.writing_site(SiteKind.BIND, node, variable=variable, **fields)
                call = hook("bits", node, site, variable, loaded(name), _mentions(value, name))
                logging.append(ast.copy_location(ast.Expr(call), node))
        return logging

    def note_uses(self, node: ast.stmt, made: list[Site]) -> None:
        writes = [site for site in made if site.kind == SiteKind.WRITE]
        if writes and self.at.loops:
            outer = self.at.loops[0].assigned.keys() - self.at.loops[-1].assigned.keys()
            outer |= {index.name for site in writes for index in site.indices} & self.at.loops[
                0
            ].assigned.keys()
            names = sorted(
                {each.id for each in ast.walk(node) if isinstance(each, ast.Name)} & outer,
                key=ast.unparse(node).find,
            )
            uses = [self.site(SiteKind.NAME, node, **self.naming(loaded(name))) for name in names]
            for site in writes:
                site.uses = uses

    def statement(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Assign():
                return self.assignment(node, node.targets, node.value)
            case ast.AnnAssign(ast.Name() | ast.Attribute() as target, _, ast.expr() as value):
                return self.assignment(node, [target], value)
            case ast.AugAssign():
                return self.update(node)
            case ast.If():
                return [self.conditional(node)]
            case ast.For():
                over, sources = self.walked(node.target, node.iter)
                body = self.loop_body(node, node.target, node.iter, sources)
                return [
                    changed(
                        node,
                        target=self.unseen(node.target),
                        iter=over,
                        body=body,
                        orelse=self.block(node.orelse),
                    )
                ]
            case ast.While():
                test = ast.IfExp(loaded(PREFIX + "live"), self.passing(node.test), node.test)
                body = self.loop_body(node, None, None, {})
                return [changed(node, test=test, body=body, orelse=self.block(node.orelse))]
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                return [self.function(node, method=False)]
            case ast.ClassDef():
                return [self.methods(node)]
            case ast.Return(value) if self.at.framed:
                given = value or ast.copy_location(ast.Constant(None), node)
                return [changed(node, value=self.noted(given, SiteKind.RETURN, guards=self.at.guards)[0])]
            case ast.Expr(value):
                return [changed(node, value=self.passing(value))]
            case ast.Delete(targets):
                return [changed(node, targets=[self.unseen(target) for target in targets])]
            case ast.Assert():
                return [self.rebuilt(node, self.passing)]
            case ast.Try() | ast.TryStar() | ast.With() | ast.Match():
                return [self.compound(node)]
        return [node]

    def unseen(self, target: ast.expr) -> ast.expr:
        """A target of `del` or `for`, whose value comes from no expression."""
        if isinstance(target, ast.Subscript):
            site, container, key = self.subscripted(target, SiteKind.WRITE, parts=[])
            return changed(target, value=self.own_hook(("target", site), target, container), slice=key)
        return self.rebuilt(target, self.unseen) if isinstance(target, ast.Tuple | ast.List) else target

    def compound(self, node: Any) -> Any:
        fields: dict[str, Any] = {}
        for field, part in ast.iter_fields(node):
            if field in ("body", "orelse", "finalbody"):
                fields[field] = self.block(part)
            elif field in ("handlers", "cases"):
                fields[field] = [self.compound(each) for each in part]
            elif field == "subject":
                fields[field] = self.passing(part)
        return changed(node, **fields)

    def conditional(self, node: ast.If) -> ast.If:
        test, site = self.condition(node.test)
        self._conditions[site] = node.test
        with self.inside(guards=(*self.at.guards, site)):
            body, middle, orelse = self.block(node.body), len(self.sites), self.block(node.orelse)
        leaves = [bool(block) and isinstance(block[-1], EXITS) for block in (node.body, node.orelse)]
        self.sites[site].branches, self.sites[site].leaves = (middle, len(self.sites)), leaves
        if any(leaves):
            self._exits.append(site)
        return changed(node, test=test, body=body, orelse=orelse)

    def loop_body(
        self, node: ast.For | ast.While, target: ast.expr | None, over: ast.expr | None, sources: Sources
    ) -> list[ast.stmt]:
        exits = len(self._exits)
        with self.inside(statement=next(self._statements)):
            turn = self.turn(node, target, over, node.body, sources)
            body = self.block(node.body)
        if not any(isinstance(each, ast.Return) for each in scopes.within(node.body)):
            del self._exits[exits:]
        return [_either(turn, body, node.body)]

    def methods(self, node: ast.ClassDef) -> ast.ClassDef:
        body = [
            self.function(each, method=True)
            if isinstance(each, scopes.AnyFunctionDef)
            else self.methods(each)
            if isinstance(each, ast.ClassDef)
            else each
            for each in node.body
        ]
        return changed(node, body=body)

    def function(self, node: scopes.AnyFunctionDef, method: bool) -> ast.stmt:
        start = int(ast.get_docstring(node, clean=False) is not None)
        declared = [each for each in node.body if isinstance(each, ast.Global | ast.Nonlocal)]
        head, body = node.body[: start + len(declared)], node.body[start + len(declared) :]
        if not body:
            return node
        names = scopes.parameters(node.args)
        own = {*names, *scopes.stored(body)} - {name for each in declared for name in each.names}
        module_names = frozenset(name for each in declared if type(each) is ast.Global for name in each.names)
        framed = isinstance(node, ast.FunctionDef) and not any(
            isinstance(each, ast.Yield | ast.YieldFrom) for each in scopes.within(body)
        )
        site, exits = len(self.sites), len(self._exits)
        scope = Scope(site, site, frozenset(own), self.at.scope, module_names)
        if method and "staticmethod" not in map(last_word, node.decorator_list):
            names = names[1:]
        with self.inside(
            scope=scope,
            statement=next(self._statements),
            loops=(),
            guards=(),
            framed=framed,
            floating=not framed,
        ):
            cached = node.name in self._cached or any(map(_is_cache, node.decorator_list))
            self.site(
                SiteKind.ENTER, node, name=node.name, cached=cached, defaults=_defaults(node.args, names)
            )
            self.sites[site].binds = [
                self.site(SiteKind.BIND, node, owner=site, **self.naming(loaded(name))) for name in names
            ]
            ending = [ast.copy_location(ast.Return(None), body[-1])] if framed else []
            rewritten = self.block([*body, *ending])
        del self._exits[exits:]
        if framed:
            leaving = ast.Try(rewritten, [], [], [ast.Expr(hook("leave", node))])
            rewritten = [_either(hook("enter", node, site, *map(loaded, names)), [leaving], body)]
        return changed(node, body=[*head, *rewritten])

    def effect(self, target: ast.expr, part: int, **fields: Any) -> dict[str, Any]:
        """The fields of a write or a binding."""
        text, relaxes = ast.unparse(target), NOWHERE
        for guard in self.at.guards:
            if (
                guard in self._conditions
                and guard not in self._exits
                and _orders(self._conditions[guard], text)
            ):
                relaxes = guard
        return {"parts": [part], "guards": self.at.guards, "relaxes": relaxes, **fields}

    def assignment(self, node: ast.stmt, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        first = targets[0]
        pairs = scopes.paired(first, value) if len(targets) == 1 else [(first, value)]
        traced = {id(part): self.stored_value(part) for _, part in pairs}

        def whole(part: ast.expr) -> ast.expr:
            return traced[id(part)][0] if id(part) in traced else self.rebuilt(part, whole)

        new_value = whole(value)
        if len(targets) == 1 and isinstance(first, ast.Subscript):
            fields = self.effect(first, traced[id(value)][1], reduces=_reduces(first, value))
            fields["at_once"] = isinstance(first.slice, ast.Slice) and not _is_comprehended(value)
            site, container, key = self.subscripted(first, SiteKind.WRITE, **fields)
            return [ast.Expr(self.cell_hook("writer", site, first, new_value, container, key))]
        if len(targets) == 1 and isinstance(first, ast.Attribute):
            site = self.site(
                SiteKind.BIND, node, **self.naming(first), **self.effect(first, traced[id(value)][1])
            )
            return [changed(node, value=hook("note", value, site, new_value))]
        values = {id(target): part for target, part in pairs} | {id(target): value for target in targets[1:]}
        binds: list[int] = []
        writes: list[int] = []

        def rewritten(target: ast.expr, given: ast.expr | None, unpacks: int | None) -> ast.expr:
            if id(target) in values:
                given = values[id(target)]
            if isinstance(target, ast.Tuple | ast.List):
                flat = unpacks is None and is_plain(target.elts)
                places = [(place if flat else -1) if given else None for place in range(len(target.elts))]
                return changed(
                    target,
                    elts=[rewritten(each, given, at) for each, at in zip(target.elts, places, strict=True)],
                )
            if isinstance(target, ast.Starred):
                return changed(target, value=rewritten(target.value, given, -1))
            assert given
            fields = self.effect(target, traced[id(given)][1], unpacks=unpacks)
            if isinstance(target, ast.Subscript):
                at_once = isinstance(target.slice, ast.Slice)
                site, container, key = self.subscripted(target, SiteKind.WRITE, at_once=at_once, **fields)
                writes.append(site)
                return changed(target, value=self.own_hook(("target", site), target, container), slice=key)
            if isinstance(target, ast.Attribute):
                return self.field(node, target, NOWHERE, fields)
            if isinstance(target, ast.Name):
                binds.append(self.writing_site(SiteKind.BIND, node, **self.naming(target), **fields))
                if unpacks is None and (original := _copied(given)):
                    self.sites[binds[-1]].copies = self.naming(original)["variable"]
                elif unpacks is None and _gathers_a_set(given):
                    self.sites[binds[-1] + 1].remakes = True
                elif unpacks is None and self.sites[fields["parts"][0]].kind in (
                    SiteKind.VALUE,
                    SiteKind.SPAN,
                    SiteKind.FORMULA,
                ):
                    self.sites[binds[-1] + 1].remakes = _mentions(given, target.id)
            return target

        new_targets = [rewritten(target, None, None) for target in targets]
        if len(targets) > 1 and len(writes) == 1:
            for site in binds:
                self.sites[site].twin = writes[0]
        changes = {"targets": new_targets} if isinstance(node, ast.Assign) else {}
        return [changed(node, value=new_value, **changes), *(self.logged(node, site) for site in binds)]

    def field(self, node: ast.stmt, target: ast.Attribute, old: int, fields: dict[str, Any]) -> ast.expr:
        """As a target, it logs what it is given."""
        site = self.writing_site(SiteKind.BIND, node, **self.naming(target), **fields)
        return changed(target, value=hook("Owner", target, site, old, target.value))

    def logged(self, node: ast.stmt, site: int) -> ast.stmt:
        using = "rebound" if self.sites[site + 1].remakes else "note"
        return ast.Expr(hook(using, node, site, loaded(self.sites[site].name)))

    def update(self, node: ast.AugAssign) -> list[ast.stmt]:
        target = node.target
        if isinstance(target, ast.Name) and isinstance(node.op, ast.Add) and _is_listed(node.value):
            is_tuple = isinstance(node.value, ast.Tuple)
            more, part = self.traced(node.value) if is_tuple else self.listing(node.value, kept=False)
            site = self.writing_site(
                SiteKind.WRITE, node, parts=[part], guards=self.at.guards, bulk=True, **self.naming(target)
            )
            return [ast.Assign([target], hook("extend", node, site, loaded(target.id), more))]
        if isinstance(target, ast.Name | ast.Attribute):
            old = self.name(changed(target, ctx=ast.Load()))[1]
        else:
            old, container, key = self.subscripted(target, SiteKind.READ)
        value, operand = self.traced(node.value)
        holed = ast.BinOp(loaded(HOLE), node.op, loaded(HOLE))
        shape, form = shape_of(holed), form_of(holed)
        part = self.site(SiteKind.FORMULA, node, parts=[old, operand], shape=shape, form=form)
        fields = self.effect(target, part) | {"relaxes": NOWHERE}
        if isinstance(target, ast.Attribute):
            return [changed(node, target=self.field(node, target, old, fields), value=value)]
        if isinstance(target, ast.Name):
            site = self.writing_site(SiteKind.BIND, node, **self.naming(target), **fields)
            before = hook("before_update", node, old, loaded(target.id), site, isinstance(node.op, ast.Add))
            after = hook("after_update", node, site, loaded(target.id))
            return [ast.Expr(before), changed(node, value=value), ast.Expr(after)]
        sliced = isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice)
        fields |= {"bulk": sliced, "at_once": sliced}
        site = self.rewrite_of(old, target, reduces=isinstance(node.op, ast.Mod) and not sliced, **fields)
        fetched = self.own_hook(("fetcher", old), target, container, key)
        return [ast.Expr(self.own_hook(("updater", site, IN_PLACE[type(node.op)]), node, fetched, value))]

    def rewrite_of(self, read: int, node: ast.expr, **fields: Any) -> int:
        """The site of a write to the cell that was just read."""
        old = vars(self.sites[read])
        same = {
            field: old[field]
            for field in ("row", "indices", "text", "name", "variable", "local")
            if field in old
        }
        return self.writing_site(SiteKind.WRITE, node, **same, **fields)


def _either(begin: ast.expr, recorded: list[ast.stmt], plain: list[ast.stmt]) -> ast.stmt:
    return ast.copy_location(
        ast.If(ast.BoolOp(ast.And(), [loaded(PREFIX + "live"), begin]), recorded, plain), begin
    )


def _assigned(node: ast.AST) -> list[tuple[str, ast.expr]]:
    """The variables that a statement assigns, each with its whole new value."""
    match node:
        case ast.AugAssign(ast.Name(name), sign, value):
            return [(name, ast.BinOp(loaded(name), sign, value))]
        case ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            return [(name, value)]
        case ast.Assign(targets, value):
            pairs = (pair for target in targets for pair in scopes.paired(target, value))
            return [(target.id, part) for target, part in pairs if isinstance(target, ast.Name)]
    return []


def _gathers_a_set(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return _gathers_a_set(node.left) or _gathers_a_set(node.right)
    if isinstance(node, ast.Call) and called(node) in ("set", "union"):
        return any(isinstance(each, Comprehension) for each in node.args)
    return isinstance(node, ast.SetComp)


def _is_listed(node: ast.expr) -> bool:
    return isinstance(node, ast.Tuple | ast.ListComp) or (isinstance(node, ast.List) and is_plain(node.elts))


def _is_comprehended(node: ast.expr) -> bool:
    return any(isinstance(part, ast.ListComp) for part in (node, *ast.iter_child_nodes(node)))


def _mentions(node: ast.AST, name: str) -> bool:
    """Whether the name's contents may go into the value, as they do not in `[0] * len(dp)`."""
    if isinstance(node, ast.Name):
        return node.id == name
    sizing = called(node) == "len" or called(node).endswith("_like") or last_word(node) == "shape"
    return not sizing and any(_mentions(part, name) for part in ast.iter_child_nodes(node))


def _is_cache(node: ast.expr) -> bool:
    return (called(node) or last_word(node)) in CACHES


def _defaults(arguments: ast.arguments, names: list[str]) -> list[int]:
    positional = reversed([*arguments.posonlyargs, *arguments.args])
    pairs = [
        *zip(positional, reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    given = {parameter.arg: default for parameter, default in pairs}
    return [code_of(given.get(name)) for name in names]


def _orders(condition: ast.expr, text: str) -> bool:
    """Whether it asks if something is less or greater than the text, or than the first of that pair."""
    return any(
        isinstance(part, ast.Compare)
        and isinstance(part.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        and any(ast.unparse(side) in (text, text + "[0]") for side in (part.left, part.comparators[0]))
        for part in ast.walk(condition)
    )


def _reduces(target: ast.expr, value: ast.expr) -> bool:
    return (
        isinstance(value, ast.BinOp)
        and isinstance(value.op, ast.Mod)
        and ast.unparse(value.left) == ast.unparse(target)
    )


def _copied(value: ast.expr) -> ast.Name | None:
    match value:
        case ast.Subscript(ast.Name() as original, ast.Slice(None, None, None)) | ast.Call(
            ast.Attribute(ast.Name() as original, "copy"), []
        ):
            return original
        case ast.Call(_, [ast.Name() as original]) if called(value) in (
            "list",
            "dict",
            "set",
            "copy",
            "deepcopy",
        ):
            return original
        case ast.ListComp(item, [ast.comprehension(ast.Name(name), ast.Name() as original, [])]):
            return original if last_word(_copied(item) or item) == name else None
    return None
