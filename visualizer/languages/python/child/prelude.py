"""What judges supply: LeetCode's trees, lists and names that need no import, and modules that only tune."""

import ast
import builtins
import symtable
import sys
from collections import deque
from importlib import import_module
from types import ModuleType
from typing import Any

# A later one wins, so that Counter is the class in collections.
_OPENED = ("typing", "operator", "math", "bisect", "heapq", "itertools", "functools", "collections")
# These are loaded only for a program that uses them, to start sooner.
_MODULES = {"copy", "datetime", "json", "random", "re", "statistics", "string"}
_MEMBERS = {
    "copy": ("deepcopy",),
    "random": ("choice", "randint", "randrange", "shuffle"),
    "sortedcontainers": ("SortedDict", "SortedList", "SortedSet"),
    "string": (
        *("ascii_letters", "ascii_lowercase", "ascii_uppercase", "digits", "hexdigits", "octdigits"),
        *("printable", "punctuation", "whitespace", "capwords", "Formatter", "Template"),
    ),
    "sys": ("maxsize", "setrecursionlimit"),
}


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r})"


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next

    def __repr__(self) -> str:
        return f"ListNode({self.val!r})"


def linked(kind: str, make: Any, values: list[object]) -> object:
    """Builds a list or tree of `make`'s nodes. A tree comes a level at a time, with None for no child."""
    nodes = [None if value is None else make(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            for side in ("left", "right") if kind == "TreeNode" else ("next",):
                setattr(node, side, next(children, None))
    return nodes[0] if nodes else None


def listed(first: Any) -> list[object]:
    sides = ("left", "right") if type(first).__name__ == "TreeNode" else ("next",)
    values, pending = [], deque([first])
    while pending:
        node = pending.popleft()
        values.append(None if node is None else node.val)
        pending.extend(() if node is None else (getattr(node, side) for side in sides))
    while values and values[-1] is None:
        values.pop()
    return values


def supplied(tree: ast.Module) -> dict[str, object]:
    names: dict[str, object] = {"sys": sys, "xrange": range, "TreeNode": TreeNode, "ListNode": ListNode}
    for module in map(import_module, _OPENED):
        public = getattr(module, "__all__", None) or [name for name in vars(module) if name[0] != "_"]
        names |= {name: vars(module)[name] for name in public if name in vars(module)}
        names[module.__name__] = module
    nodes = list(ast.walk(tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    names |= {name: import_module(name) for name in used & _MODULES}
    for home, members in _MEMBERS.items():
        names |= {name: getattr(import_module(home), name) for name in used.intersection(members)}
    # Both a module and a function in it have this name.
    if any(isinstance(node, ast.Call) and getattr(node.func, "id", "") == "bisect" for node in nodes):
        names["bisect"] = names["bisect_right"]
    return {name: value for name, value in names.items() if not hasattr(builtins, name)}


def unbound_names(source: str) -> set[str]:
    """Returns the globals that a program mentions, and neither assigns nor imports by name."""
    used, bound = set[str](), set[str]()
    scopes = [top := symtable.symtable(source, "", "exec")]
    while scopes:
        scopes += (scope := scopes.pop()).get_children()
        for symbol in scope.get_symbols():
            if scope is top or symbol.is_global():
                (bound if symbol.is_assigned() or symbol.is_imported() else used).add(symbol.get_name())
    return used - bound


class Lender(dict[str, object]):
    """Built-ins that also lend other names, and note the line that first needs each.

    Python looks here last, so code that never runs, or a name from `import *`, borrows nothing.
    """

    def __init__(self, names: dict[str, object], borrowed: dict[str, int]) -> None:
        super().__init__(vars(builtins))
        self._names, self._borrowed = names, borrowed

    def __missing__(self, name: str) -> object:
        value = self[name] = self._names[name]
        self._borrowed[name] = sys._getframe(1).f_lineno
        return value


def ignore_tuning() -> None:
    """Makes `pypyjit` and a limit on the stack do nothing: this is no PyPy, and the stack is large."""
    jit = sys.modules["pypyjit"] = ModuleType("pypyjit")
    hooks = ("set_param", "set_compile_hook", "set_abort_hook", "dont_trace_here", "releaseall")
    vars(jit).update(dict.fromkeys(hooks, lambda *_, **__: None))
    if sys.platform == "win32":
        limits = sys.modules["resource"] = ModuleType("resource")
        vars(limits).update(RLIMIT_STACK=3, RLIM_INFINITY=-1, getrlimit=lambda _: (-1, -1))
        vars(limits).update(setrlimit=lambda *_: None)
    else:
        import resource

        set_limit, stack = resource.setrlimit, resource.RLIMIT_STACK
        vars(resource)["setrlimit"] = lambda kind, sizes: None if kind == stack else set_limit(kind, sizes)
