"""Rewrites expressions so that they log, and keeps the outline of each. The given tree is not changed."""

from __future__ import annotations

import ast
import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from visualizer.languages.python.child import scopes
from visualizer.languages.python.child.changes import CHANGING_METHODS, READING_FUNCTIONS, READING_METHODS
from visualizer.languages.python.child.moves import MOVERS, PUSHERS
from visualizer.languages.python.child.operators import HOLE, shape_of
from visualizer.languages.python.child.scopes import Loop, Scope, called, last_word
from visualizer.tracing.schema import (
    FALSE,
    LEAVE,
    NONE,
    NOWHERE,
    TRUE,
    UNKNOWN,
    Form,
    Index,
    Site,
    SiteKind,
    Walk,
)

PREFIX = "dp·"  # of the hooks' names in the program
PURE = frozenset({"abs", "int", "float", "bool", "pow", "round", "str", "ord", "chr", "divmod"})
FOLDS = frozenset({"min", "max", "sum", "any", "all"})
GROWERS = frozenset({"append", "appendleft", "add", "extend", "setdefault"})
TAKERS = frozenset({"pop", "popleft", "heappop", "next"})
ALTERERS = frozenset({"add", "remove", "discard", "pop", "popleft", "appendleft", "update", "clear"})
OPERATORS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Tuple, ast.List, ast.Constant)

AstNode = TypeVar("AstNode", bound=ast.AST)
Traced = tuple[ast.expr, int]  # the rewritten expression, and its site


class Context(NamedTuple):
    scope: Scope
    statement: int = 0
    loops: tuple[Loop, ...] = ()
    guards: tuple[int, ...] = ()
    floating: bool = False
    framed: bool = True  # False in a generator, whose events fall among its caller's
    testing: bool = False  # in a condition, where no values are needed for a working
    printing: bool = False


def changed(node: AstNode, **fields: Any) -> AstNode:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def hook(name: str, at: ast.AST, *arguments: ast.expr | int | str) -> ast.Call:
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.copy_location(ast.Call(loaded(PREFIX + name), given, []), at)


def loaded(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


class Expressions(ABC):
    def __init__(self, tree: ast.Module) -> None:
        self._escaping = scopes.bound_unseen(tree)
        self.sites = [Site(floating=True) for _ in range(LEAVE + 1)]
        self.at = Context(Scope(0, NOWHERE, frozenset(), None))
        self.functions = {node.name for node in ast.walk(tree) if isinstance(node, scopes.AnyFunctionDef)}
        self.walks: list[Walk] = []
        self.own_hooks: dict[str, tuple[Any, ...]] = {}  # by name: which maker makes it, and from what
        # Without one, `key in memo` is left to run at its own speed.
        self._makes_sets = any(
            isinstance(node, ast.Set | ast.SetComp) or (isinstance(node, ast.Name) and node.id == "set")
            for node in ast.walk(tree)
        )

    @contextmanager
    def inside(self, **changes: Any) -> Iterator[None]:
        before, self.at = self.at, self.at._replace(**changes)
        yield
        self.at = before

    def site(self, kind: int, node: ast.AST, **fields: Any) -> int:
        at = self.at
        place = {"line": getattr(node, "lineno", 0), "statement": at.statement, "function": at.scope.function}
        loops = [loop.site for loop in at.loops]
        self.sites.append(Site(kind=kind, floating=at.floating, loops=loops, **place, **fields))
        return len(self.sites) - 1

    def own_hook(self, making: tuple[Any, ...], at: ast.AST, *arguments: ast.expr) -> ast.Call:
        """A call of a hook that serves this place alone. `making` is its maker's name and arguments."""
        name = f"hook{len(self.own_hooks)}"
        self.own_hooks[name] = making
        return hook(name, at, *arguments)

    def cell_hook(self, maker: str, site: int, at: ast.AST, *arguments: ast.expr) -> ast.Call:
        """As `own_hook`, for arguments that end with a container and a key.

        The same call finds the row if the key is inert, though that works the key out before the row. Only
        a key and a row that both fail, or are both objects whose operators have effects, could tell.
        """
        *value, container, key = arguments
        if (row := self.sites[site].row) and _is_inert(key):
            assert isinstance(container, ast.Call)
            return self.own_hook((f"row_{maker}", site, row), at, *value, *container.args, key)
        return self.own_hook((maker, site), at, *arguments)

    def change_site(self, node: ast.AST, parts: Sequence[int], **fields: Any) -> int:
        """For the cells that turn out to have changed, however it was done."""
        fields |= {"parts": parts, "guards": self.at.guards, "bulk": True, "at_once": True, "changes": True}
        return self.site(SiteKind.WRITE, node, **fields)

    def writing_site(self, kind: int, node: ast.AST, **fields: Any) -> int:
        """A site that is followed by one for whatever else its statement changes."""
        site = self.site(kind, node, **fields)
        named = {field: fields[field] for field in ("name", "variable", "local") if field in fields}
        self.change_site(node, fields.get("parts", ()), **named)
        return site

    def naming(self, node: ast.expr) -> dict[str, Any]:
        if isinstance(node, ast.Name):
            owner = self.at.scope.owner(node.id)
            local = self.at.framed and owner.function == self.at.scope.function
            named = {"name": node.id, "variable": f"{owner.number}:{node.id}", "local": local}
            return named | {"escapes": True} if node.id in self._escaping else named
        if isinstance(node, ast.Attribute):
            return {"name": node.attr, "variable": "." + node.attr, "escapes": True}
        return {}

    def passing(self, node: AstNode) -> AstNode:
        """For a node whose own value is of no interest, though something inside it may be."""
        if isinstance(node, ast.Lambda):
            names = frozenset(scopes.parameters(node.args))
            scope = Scope(len(self.sites), self.at.scope.function, names, self.at.scope)
            self.site(SiteKind.MARK, node)
            with self.inside(scope=scope, floating=True):
                return changed(node, body=self.passing(node.body))
        if isinstance(
            node, ast.Call | ast.NamedExpr | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
        ) or (isinstance(node, ast.Subscript) and type(node.ctx) is ast.Load):
            with self.inside(testing=True):
                return self.traced(node)[0]  # type: ignore[return-value]
        return self.rebuilt(node, self.passing)

    def rebuilt(self, node: AstNode, rewrite: Callable[[Any], Any]) -> AstNode:
        def each(part: object) -> object:
            if isinstance(part, list):
                return [each(one) for one in part]
            if isinstance(part, ast.keyword | ast.Starred | ast.FormattedValue | ast.Slice):
                return self.rebuilt(part, rewrite)
            return rewrite(part) if isinstance(part, ast.expr) else part

        return changed(node, **{field: each(part) for field, part in ast.iter_fields(node)})

    @abstractmethod
    def traced(self, node: ast.expr) -> Traced:
        """For an expression whose value may reach a cell."""

    @abstractmethod
    def stored_value(self, node: ast.expr) -> Traced:
        """For the whole of what is assigned."""

    def noted(self, node: ast.expr, kind: int = SiteKind.VALUE, **fields: Any) -> Traced:
        with self.inside(testing=False):
            inner, part = self.traced(node)
        site = self.site(kind, node, parts=[part], **fields)
        return hook("note", node, site, inner), site

    def name(self, node: ast.Name | ast.Attribute) -> Traced:
        inner, parts = (node, []) if isinstance(node, ast.Name) else self.parts_of(node)
        site = self.site(SiteKind.NAME, node, text=ast.unparse(node), parts=parts, **self.naming(node))
        return (inner if self.at.testing else hook("note", node, site, inner)), site

    def parts_of(self, node: ast.expr) -> tuple[ast.expr, list[int]]:
        parts = []

        def trace(part: ast.expr) -> ast.expr:
            if isinstance(part, ast.Lambda | ast.Constant) and part is not _pushed(node):
                return self.passing(part)
            with self.inside(testing=part is not _pushed(node)):
                rewritten, site = self.traced(part)
            parts.append(site)
            return rewritten

        with self.inside(testing=True):
            return self.rebuilt(node, trace), parts

    def opaque(self, node: ast.expr, kind: int = SiteKind.VALUE, **fields: Any) -> Traced:
        inner, parts = (self.passing(node), []) if isinstance(node, ast.Lambda) else self.parts_of(node)
        if isinstance(inner, ast.Call) and isinstance(node, ast.Call):
            inner = self.checked(node, inner, parts)
        if self.at.testing and kind == SiteKind.VALUE:
            return inner, self.site(SiteKind.FORMULA, node, parts=parts, text=ast.unparse(node))
        takes_item = any(called(part) in TAKERS for part in ast.walk(node))
        site = self.site(kind, node, parts=parts, text=ast.unparse(node), takes_item=takes_item, **fields)
        return hook("note", node, site, inner), site

    def checked(self, node: ast.Call, call: ast.Call, parts: list[int]) -> ast.Call:
        """The rewritten call, made so that what it changes is seen. So is what `map(dp.append, …)` does."""

        def watched(using: str, function: ast.expr) -> ast.expr:
            owner = node.func.value if isinstance(node.func, ast.Attribute) else node
            naming = self.naming(owner) if isinstance(owner, ast.Name | ast.Attribute) else {}
            return hook(using, function, self.change_site(node, parts, **naming, **how), function)

        method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        how = {"by_method": bool(method), "alters": method in ALTERERS}
        reads = self.builtin(node) in READING_FUNCTIONS or method in READING_METHODS
        given = [
            watched("handed_on", new)
            if isinstance(old, ast.Attribute) and old.attr in CHANGING_METHODS
            else new
            for old, new in zip(node.args, call.args, strict=True)
        ]
        if called(node) not in MOVERS:
            return changed(call, func=call.func if reads else watched("checked", call.func), args=given)
        function = watched("moving", call.func)
        is_heap = called(node).startswith("heap") and node.args
        naming = self.naming(node.args[0] if is_heap else getattr(node.func, "value", node))
        taken = self.site(SiteKind.READ, node, text=ast.unparse(node), takes_item=True, **naming)
        pushed = parts[-1:] if _pushed(node) else []
        self.site(SiteKind.WRITE, node, parts=pushed, guards=self.at.guards, at_once=True, **naming)
        parts.append(taken)
        return changed(call, func=function, args=given)

    def is_operator(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Call):
            return self.builtin(node) in PURE and not node.keywords and is_plain(node.args)
        if isinstance(node, ast.Tuple | ast.List):
            return is_plain(node.elts) and not any(isinstance(each, ast.Slice) for each in node.elts)
        return isinstance(node, OPERATORS)

    def builtin(self, node: ast.Call) -> str:
        """The name that is called, unless the program has its own function of that name."""
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        return "" if name in self.functions or self.at.scope.owner(name).outer else name

    def formula(self, node: ast.expr) -> Traced:
        parts: list[int] = []
        members: list[int] = []  # They have no holes, so they come last.

        def split(part: ast.expr) -> tuple[ast.expr, ast.expr]:
            """As it will run, and with holes for its operands."""
            if not self.is_operator(part):
                rewritten, site = self.traced(part)
                parts.append(site)
                return rewritten, loaded(HOLE)
            running, holed = copy.copy(part), copy.copy(part)
            for field, inner in ast.iter_fields(part):
                if isinstance(inner, ast.expr) and field != "func":
                    vars(running)[field], vars(holed)[field] = split(inner)
                elif isinstance(inner, list) and field in ("args", "elts", "comparators"):
                    pairs = [split(each) for each in inner]
                    vars(running)[field] = [pair[0] for pair in pairs]
                    vars(holed)[field] = [pair[1] for pair in pairs]
            match part, running:
                case ast.Compare(key, [ast.In() | ast.NotIn() as sign], [among]), ast.Compare(
                    left, _, [right]
                ):
                    if self._makes_sets and not self.is_operator(among):
                        fields = {"indices": self.indices_of(key), **self.naming(among)}
                        members.append(self.site(SiteKind.READ, part, text=ast.unparse(part), **fields))
                        running = hook("member", part, members[-1], left, right)
                        running = running if isinstance(sign, ast.In) else ast.UnaryOp(ast.Not(), running)
            return running, holed

        running, holed = split(node)
        parts += members
        fields = {"shape": shape_of(holed), "form": form_of(holed), "constant": code_of(node)}
        return running, self.site(SiteKind.FORMULA, node, parts=parts, **fields)

    def condition(self, node: ast.expr) -> Traced:
        with self.inside(testing=True):
            inner, part = self.traced(node)
        site = self.site(SiteKind.TEST, node, parts=[part])
        # Python decides the truth here, so that each operand is asked once, as it was.
        held, failed = (
            hook("put", node, ast.Tuple([*map(ast.Constant, (site, 0, truth))], ast.Load()))
            for truth in (TRUE, FALSE)
        )
        # `put` returns None.
        return ast.copy_location(ast.IfExp(inner, ast.UnaryOp(ast.Not(), held), failed), node), site

    def branch(self, node: ast.IfExp) -> Traced:
        (test, asked), (body, first), (orelse, second) = (
            self.condition(node.test),
            self.traced(node.body),
            self.traced(node.orelse),
        )
        site = self.site(SiteKind.BRANCH, node, parts=[asked, first, second])
        return changed(node, test=test, body=body, orelse=orelse), site

    def logic(self, node: ast.BoolOp) -> Traced:
        if self.at.testing:
            inner, site = self.opaque(node)
            if len(self.sites[site].parts) == len(node.values):
                self.sites[site].shape = shape_of(changed(node, values=[loaded(HOLE)] * len(node.values)))
            return inner, site
        operands = [
            self.traced(each) if isinstance(each, ast.BoolOp | ast.IfExp) else self.noted(each)
            for each in node.values
        ]
        word = "or" if isinstance(node.op, ast.Or) else "and"
        site = self.site(SiteKind.LOGIC, node, parts=[site for _, site in operands], text=word)
        return changed(node, values=[operand for operand, _ in operands]), site

    def subscripted(self, node: ast.Subscript, kind: int, **fields: Any) -> tuple[int, ast.expr, ast.expr]:
        """The site, the container and the key."""
        base, row, parts = node.value, NOWHERE, []
        if isinstance(base, ast.Subscript) and not isinstance(base.slice, ast.Slice):
            row, outer, key = self.subscripted(base, SiteKind.ROW)
            container: ast.expr = self.own_hook(("row_finder", row), base, outer, key)
        else:
            with self.inside(testing=True):
                container, part = self.traced(base)
            parts = [part]
        root = base
        while isinstance(root, ast.Subscript):
            root = root.value
        indices = [*self.sites[row].indices, *self.indices_of(node.slice)]
        naming = self.naming(root)
        if naming and kind == SiteKind.READ and not row and indices[0].name:
            self.note_walk(indices[0], naming)
        key, key_parts = self.key_of(node.slice)
        parts += key_parts if kind == SiteKind.SPAN and self.at.testing else []
        bulk = kind == SiteKind.WRITE and isinstance(node.slice, ast.Slice)
        fields = {"parts": parts, "shown": self.at.printing, "bulk": bulk, **naming, **fields}
        if isinstance(node.slice, ast.Slice):
            sliced = any((node.slice.lower, node.slice.upper, node.slice.step))
            fields |= {"sliced": sliced, "copies_cell": bool(row) and not sliced}
        make = self.writing_site if kind == SiteKind.WRITE else self.site
        return make(kind, node, row=row, indices=indices, text=ast.unparse(node), **fields), container, key

    def indices_of(self, key: ast.expr) -> list[Index]:
        keys = key.elts if isinstance(key, ast.Tuple) else [key]
        return [scopes.index_of(each, self.at.loops) for each in keys]

    def key_of(self, key: ast.expr) -> tuple[ast.expr, list[int]]:
        return self.parts_of(key) if isinstance(key, ast.Slice) else (self.passing(key), [])

    def note_walk(self, index: Index, naming: dict[str, Any]) -> None:
        place = (self.at.scope.function, index.loops)
        self.walks.append(Walk(*place, index.name, index.offset, naming["variable"], naming["name"]))

    def subscript(self, node: ast.Subscript) -> Traced:
        sliced = isinstance(node.slice, ast.Slice)
        site, container, key = self.subscripted(node, SiteKind.SPAN if sliced else SiteKind.READ)
        if sliced:
            return self.own_hook(("slicer", site), node, container, key), site
        logged: ast.expr = self.cell_hook("reader", site, node, container, key)
        if self.at.testing and isinstance(container, ast.Name) and scopes.linear(key)[0]:
            # A condition has no use for a string's letters, and they are a third of many a program's reads.
            is_text = ast.Compare(hook("type", node, container), [ast.Is()], [loaded(PREFIX + "str")])
            logged = ast.copy_location(ast.IfExp(is_text, node, logged), node)
        return logged, site

    def sequence(self, node: ast.expr) -> Traced:
        """Something all of whose items are used."""
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return self.subscript(node)
        with self.inside(testing=True):
            inner, part = self.traced(node)
        site = self.site(SiteKind.SPAN, node, parts=[part], text=ast.unparse(node), **self.naming(node))
        return self.own_hook(("spanner", site), node, inner), site

    def own_call(self, node: ast.Call) -> Traced:
        """Of one of the program's functions. A cache may answer it, so its arguments are logged here."""
        if not is_plain(node.args) or not all(keyword.arg for keyword in node.keywords):
            return self.opaque(node, SiteKind.CALL)
        function = self.passing(node.func)
        if isinstance(node.func, ast.Attribute) and node.func.attr in CHANGING_METHODS:  # It may be a list's.
            function = hook("checked", node, self.change_site(node, ()), function)
        given = [self.argument(each) for each in (*node.args, *(each.value for each in node.keywords))]
        count = len(node.args)
        keywords = [
            changed(old, value=new) for old, (new, _) in zip(node.keywords, given[count:], strict=True)
        ]
        call = changed(node, func=function, args=[new for new, _ in given[:count]], keywords=keywords)
        names = [""] * count + [keyword.arg for keyword in node.keywords]
        parts = [site for _, site in given]
        site = self.site(SiteKind.CALL, node, parts=parts, keywords=names, name=last_word(node.func))
        for part in parts:
            self.sites[part].owner = site
        return hook("note", node, site, call), site

    def argument(self, node: ast.expr) -> Traced:
        with self.inside(testing=True):
            inner, part = self.traced(node)
        site = self.site(SiteKind.VALUE, node, parts=[part], text=ast.unparse(node))
        return hook("note", node, site, inner), site

    def method_call(self, node: ast.Call, method: ast.Attribute) -> Traced:
        """get, append and their like. The hook is given the bound method, so it is looked up in its turn."""
        bound = self.passing(method)
        with self.inside(testing=False):
            given = [self.stored_value(each) for each in node.args[method.attr in ("get", "setdefault") :]]
        key = [self.passing(node.args[0])] if len(given) < len(node.args) else []
        fields = {
            "parts": [site for _, site in given],
            "text": ast.unparse(node),
            **self.naming(method.value),
        }
        arguments = [bound, *key, *(argument for argument, _ in given)]
        if key or method.attr == "add":
            fields["indices"] = self.indices_of(node.args[0])
        if called(node) == "get":
            site = self.site(SiteKind.READ, node, **fields)
            return hook("get", node, site, *arguments), site
        bulk = called(node) == "extend"
        alters = method.attr in ALTERERS
        site = self.writing_site(
            SiteKind.WRITE, node, guards=self.at.guards, bulk=bulk, alters=alters, **fields
        )
        return hook("grow", node, site, *arguments), self.site(SiteKind.FORMULA, node, parts=fields["parts"])


def _pushed(node: ast.expr) -> ast.expr | None:
    """The `x` of `heappush(heap, x)`."""
    is_push = isinstance(node, ast.Call) and called(node) in PUSHERS and not node.keywords
    return node.args[1] if isinstance(node, ast.Call) and is_push and len(node.args) == 2 else None


def _is_inert(key: ast.expr) -> bool:
    """Whether it only adds and subtracts names and constants, as `j - w + 1` does."""
    inert = (ast.Name, ast.Load, ast.Constant, ast.BinOp, ast.Add, ast.Sub)
    return all(isinstance(node, inert) for node in ast.walk(key))


def is_plain(arguments: Sequence[ast.expr]) -> bool:
    return not any(isinstance(each, ast.Starred) for each in arguments)


def form_of(holed: ast.expr) -> int:
    """Of a formula whose operands are holes."""
    nodes = [node for node in ast.walk(holed) if isinstance(node, ast.expr) and last_word(node) != HOLE]
    signs = [type(node.op) if isinstance(node, ast.BinOp) else type(node) for node in nodes]
    if signs and set(signs) <= {ast.List, ast.Tuple}:
        return Form.LIST
    if signs and set(signs) == {ast.BitOr}:
        return Form.EITHER
    return Form.PRODUCT if ast.Mult in signs else Form.OTHER


def code_of(node: ast.expr | None) -> int:
    """Of a plain integer, True, False or None. Anything else is UNKNOWN."""
    if isinstance(node, ast.Constant) and (node.value is None or type(node.value) is bool):
        return NONE if node.value is None else TRUE if node.value else FALSE
    number = scopes.integer(node) if node else None
    return UNKNOWN if number is None or abs(number) >= 10**17 else number
