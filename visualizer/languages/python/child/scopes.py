"""What the source says of names: whose they are, and how an index changes as the loops turn."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from visualizer.tracing.schema import Index

AnyFunctionDef = ast.FunctionDef | ast.AsyncFunctionDef
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def within(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Every node, but not the insides of functions and classes, nor a comprehension's own variables."""
    stack = list(nodes)
    while stack:
        node = stack.pop()
        yield node
        if isinstance(node, ast.comprehension):
            stack += [node.iter, *node.ifs]
        elif not isinstance(node, SCOPES):
            stack += ast.iter_child_nodes(node)


def stored(nodes: Iterable[ast.AST]) -> list[str]:
    names = [node for node in within(nodes) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store]
    return [name.id for name in sorted(names, key=lambda name: (name.lineno, name.col_offset))]


def parameters(arguments: ast.arguments) -> list[str]:
    every = [
        *arguments.posonlyargs,
        *arguments.args,
        arguments.vararg,
        *arguments.kwonlyargs,
        arguments.kwarg,
    ]
    return [each.arg for each in every if each]


def called(node: ast.AST) -> str:
    """The last word of what a call calls."""
    return last_word(node.func) if isinstance(node, ast.Call) else ""


def last_word(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def hoist_declarations(body: list[ast.stmt]) -> list[ast.stmt]:
    """Take out `global` and `nonlocal`, which may not come after a use, as they would in a second copy."""
    found: list[ast.stmt] = []
    for node in within([ast.Module(body, [])]):
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list) and not isinstance(node, SCOPES):
                for place, statement in enumerate(block):
                    if isinstance(statement, ast.Global | ast.Nonlocal):
                        found.append(statement)
                        block[place] = ast.copy_location(ast.Pass(), statement)
    return found


class Scope(NamedTuple):
    number: int
    function: int
    names: frozenset[str]
    outer: Scope | None
    globals: frozenset[str] = frozenset()

    def owner(self, name: str) -> Scope:
        scope = self
        declared_global = False
        while scope.outer and (declared_global or name not in scope.names):
            declared_global |= name in scope.globals
            scope = scope.outer
        return scope


class Loop(NamedTuple):
    site: int
    counters: Sequence[str]
    items: Sequence[str]
    assigned: dict[str, list[ast.expr | None]]  # None where the value is not plain to see


def loop_of(site: int, target: ast.expr | None, over: ast.expr | None, body: Sequence[ast.AST]) -> Loop:
    names = stored([target]) if target else []
    while isinstance(over, ast.Call) and called(over) in ("reversed", "list") and over.args:
        over = over.args[0]
    counters = {"range": names, "xrange": names, "enumerate": names[:1]}.get(called(over) if over else "", [])
    values: dict[int, ast.expr] = {}
    assigned: dict[str, list[ast.expr | None]] = {}
    for node in within(body):
        if isinstance(node, ast.Assign):
            values |= {id(part): value for each in node.targets for part, value in paired(each, node.value)}
        elif isinstance(node, ast.AugAssign):
            values[id(node.target)] = ast.BinOp(node.target, node.op, node.value)
        elif isinstance(node, ast.Name) and type(node.ctx) is ast.Store:
            assigned.setdefault(node.id, []).append(values.get(id(node)))
    return Loop(site, counters, [name for name in names if name not in counters], assigned)


def paired(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    """`a, b = x, y` as a with x and b with y."""
    if (
        isinstance(target, ast.Tuple | ast.List)
        and isinstance(value, ast.Tuple)
        and len(target.elts) == len(value.elts)
        and not any(isinstance(each, ast.Starred) for each in (*target.elts, *value.elts))
    ):
        return [pair for both in zip(target.elts, value.elts, strict=True) for pair in paired(*both)]
    return [(target, value)]


def index_of(node: ast.expr, loops: Sequence[Loop]) -> Index:
    changes_with: set[int] = set()
    counted, cyclic = True, _cycles(node, "")
    waiting, seen = [node], set()
    while waiting:
        for part in ast.walk(waiting.pop()):
            if isinstance(part, ast.Subscript | ast.Call) and called(part) != "len":
                counted = False
            if not isinstance(part, ast.Name) or part.id in seen:
                continue
            seen.add(name := part.id)
            for loop in reversed(loops):
                if name in loop.counters or name in loop.items:
                    changes_with.add(loop.site)
                    counted &= name in loop.counters
                    break
                if name in loop.assigned:
                    values = [value for value in loop.assigned[name] if value]
                    if not _is_steady(name, loop):
                        changes_with.add(loop.site)
                    counted &= len(values) == len(loop.assigned[name])
                    cyclic |= part is node and any(_cycles(value, name, loop) for value in values)
                    waiting += values
                    break
    name, offset = linear(node)
    return Index(
        ast.unparse(node), name, offset, sorted(changes_with), counted, cyclic, _from_end(node), integer(node)
    )


def _is_steady(name: str, loop: Loop) -> bool:
    """Whether a loop gives a name the same value at every turn, as an inner one does with `row = i % 2`."""
    value, *others = loop.assigned[name]
    moving = {*loop.counters, *loop.items, *loop.assigned}
    return bool(value and not others) and not any(
        isinstance(part, ast.Call | ast.Subscript | ast.Attribute) or last_word(part) in moving
        for part in ast.walk(value or ast.Pass())
    )


def integer(node: ast.expr) -> int | None:
    match node:
        case ast.Constant(int(number)) if type(number) is int:
            return number
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
    return None


def linear(node: ast.expr) -> tuple[str, int]:
    match node:
        case ast.Name(name):
            return name, 0
        case ast.BinOp(ast.Name(name), ast.Add() | ast.Sub() as sign, ast.Constant(int(offset))):
            return name, offset if isinstance(sign, ast.Add) else -offset
        case ast.BinOp(ast.Constant(int(offset)), ast.Add(), ast.Name(name)):
            return name, offset
    return "", 0


def _cycles(node: ast.expr, name: str, loop: Loop | None = None) -> bool:
    match node:
        case ast.BinOp(op=ast.Mod()) | ast.BinOp(_, ast.BitAnd() | ast.BitXor(), ast.Constant(1)):
            return True
        case ast.BinOp(ast.Constant(1), ast.Sub(), inner) | ast.UnaryOp(ast.Not(), inner):
            return bool(name) or _cycles(inner, name)
        case ast.Name(other) if loop:  # cur, last = last, cur
            return any(value and last_word(value) == name for value in loop.assigned.get(other, ()))
    return False


def _from_end(node: ast.expr) -> bool:
    match node:
        case ast.UnaryOp(ast.USub() | ast.Invert()):
            return True
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult()):
            return _from_end(left)
    return False


def bound_unseen(tree: ast.Module) -> frozenset[str]:
    """The names that something changes without logging it: `with`, `except`, `match`, `del` or an import."""
    names: set[str | None] = set()
    for node in ast.walk(tree):
        match node:
            case ast.withitem(_, ast.expr() as target) | ast.AsyncFor(target):
                names.update(stored([target]))
            case ast.ExceptHandler(_, name) | ast.MatchAs(_, name) | ast.MatchStar(name):
                names.add(name)
            case ast.Name(name, ast.Del()) | ast.alias(name, None) | ast.alias(_, name):
                names.add(name)
    return frozenset(filter(None, names))
