"""Whether a program is a script or has a function to call, and which. It is read, never run."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from visualizer.base.messages import InputError, msg
from visualizer.languages.source import SeveralEntries

_JUDGED = "Solution"
_READERS = {"input", "raw_input", "stdin", "__stdin__", "fileinput"}
_WRITERS = {"print", "pprint", "stdout", "__stdout__"}


class EntryPoint(NamedTuple):
    owner: str | None  # its class
    function: ast.FunctionDef

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def takes_self(self) -> bool:
        """Whether its first parameter is its object. A method may have been copied without its class."""
        first = [one.arg for one in self.function.args.posonlyargs + self.function.args.args][:1]
        if self.owner is None:
            return first == ["self"]
        return bool(first) and "staticmethod" not in _names_in(self.function.decorator_list)

    @property
    def parameters(self) -> list[ast.arg]:
        taken = self.function.args
        return (taken.posonlyargs + taken.args)[self.takes_self :] + taken.kwonlyargs

    @property
    def required(self) -> list[str]:
        taken = self.function.args
        ordered = taken.posonlyargs + taken.args
        named = [one for one, usual in zip(taken.kwonlyargs, taken.kw_defaults, strict=True) if not usual]
        return [one.arg for one in ordered[self.takes_self : len(ordered) - len(taken.defaults)] + named]


def entry_of(tree: ast.Module, has_input: bool, wanted: str | None = None) -> EntryPoint | None:
    """Returns the function to call, or None for a script.

    A program is a script if it reads standard input or, given no input, prints or calls its function itself.
    Otherwise the entry is the function that no other calls, in `Solution` if there is one: of `minPathSum`
    and the `dfs` that it calls, the first. A helper that nothing calls is a rival, and raises SeveralEntries.
    """
    entries = entries_in(tree)
    if wanted:
        if reads_input([statement for statement in tree.body if not _is_main_guard(statement)]):
            raise InputError(msg("The program reads standard input, so it has no function to choose."))
        return _named(wanted, entries)
    if not entries or reads_input(tree.body):
        return None
    if not has_input:
        used = _names_in(_reached(tree.body), deep=False)
        if used & _WRITERS:
            return None
    found = _uncalled(_likeliest(entries, has_input), tree)
    if not has_input and any(entry.name in used for entry in found):
        return None  # It calls the function itself.
    if len(found) > 1:
        raise SeveralEntries([_label(entry, entries) for entry in found])
    return found[0]


def reads_input(statements: list[ast.stmt]) -> bool:
    reached = list(_reached(statements))
    # A parameter may have the name `input`, but it is not called.
    used = _names_in(reached, deep=False) - {node.arg for node in reached if isinstance(node, ast.arg)}
    used |= _names_in((node.func for node in reached if isinstance(node, ast.Call)), deep=False)
    return bool(used & _READERS) or any(map(_opens_input, reached))


def driver_of(tree: ast.Module) -> list[ast.stmt]:
    """Returns the statements of the top level that read standard input, or use what those have read."""
    kept = [statement for statement in tree.body if not _is_main_guard(statement)]
    if not reads_input(kept):
        return []
    driver: list[ast.stmt] = []
    definitions: list[ast.stmt] = []
    read: set[str] = set()
    for statement in kept:
        is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        if not is_definition and (_names_in([statement]) & read or reads_input([*definitions, statement])):
            driver.append(statement)
            names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            read |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        else:
            definitions.append(statement)
    return driver


def _opens_input(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=called, args=[ast.Constant(value=0), *_]):
            return bool(_names_in([called], deep=False) & {"open", "fdopen", "read", "FileIO"})
        case ast.Constant(value="/dev/stdin"):
            return True
    return False


def _reached(statements: list[ast.stmt]) -> Iterator[ast.AST]:
    """Yields all that the top level may run: a definition counts once its name is used."""
    waiting: dict[str, list[ast.AST]] = defaultdict(list)
    used: set[str] = set()
    pending: list[ast.AST] = list(statements)

    def define(name: str, parts: Iterable[ast.AST]) -> None:
        (pending if name in used else waiting[name]).extend(parts)

    while pending:
        match node := pending.pop():
            case ast.FunctionDef() if not node.name.startswith("__"):
                define(node.name, [node.args, *node.body])
                if node.name == "run":  # of a thread
                    define("start", [ast.Name("run", ast.Load())])
            case ast.ClassDef():
                define(node.name, node.body)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Attribute() | ast.Name() | ast.Lambda()):
                define(name, [node.value])  # input = sys.stdin.readline reads nothing yet
            case ast.alias(asname=str(name)):
                define(name, [ast.Name(node.name, ast.Load())])
            case _:
                yield node
                pending.extend(ast.iter_child_nodes(node))
                for name in _names_in([node], deep=False):
                    used.add(name)
                    pending.extend(waiting.pop(name, ()))


def _names_in(nodes: Iterable[ast.AST], deep: bool = True) -> set[str]:
    every = (inner for node in nodes for inner in ast.walk(node)) if deep else nodes
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in every
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
    }


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in _names_in([statement.test])


def entries_in(tree: ast.Module) -> list[EntryPoint]:
    """Returns the functions and methods. Of two definitions with one name, the later holds."""
    found = []
    for node in _definitions(tree.body):
        if isinstance(node, ast.FunctionDef):
            found.append(EntryPoint(None, node))
        else:
            found += [
                EntryPoint(node.name, one)
                for one in _definitions(node.body)
                if isinstance(one, ast.FunctionDef)
            ]
    return [entry for entry in found if not entry.name.endswith("__")]


def _definitions(body: list[ast.stmt]) -> Iterable[ast.FunctionDef | ast.ClassDef]:
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}.values()


def _likeliest(entries: list[EntryPoint], has_input: bool) -> list[EntryPoint]:
    if has_input:  # A main() or a test that takes nothing is not what the input is for.
        entries = [one for one in entries if one.parameters or one.function.args.vararg] or entries
    return (
        [entry for entry in entries if entry.owner == _JUDGED]
        or [entry for entry in entries if (entry.owner or "").startswith(_JUDGED)]
        or [entry for entry in entries if entry.owner is None]
        or entries
    )


def _uncalled(entries: list[EntryPoint], tree: ast.Module) -> list[EntryPoint]:
    called: set[str] = set()
    for entry in entries:
        called |= _mentioned(entry) - {entry.name}
    for node in _definitions(tree.body):
        if isinstance(node, ast.ClassDef) and node.name == entries[0].owner:
            called |= _names_in(one for one in _definitions(node.body) if one.name == "__init__")
    found = [entry for entry in entries if entry.name not in called] or entries
    return [entry for entry in found if not entry.name.startswith("_")] or found


def _mentioned(entry: EntryPoint) -> set[str]:
    """Returns the names that it may call: no local names, and methods only by their object."""
    function = entry.function
    nodes = list(ast.walk(function))
    local = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    bare = {node.id for node in nodes if isinstance(node, ast.Name)} - local
    if entry.owner is None and not entry.takes_self:
        return bare
    selves = {"self", entry.owner, *(one.arg for one in function.args.args[: entry.takes_self])}
    dotted = {
        node.attr for node in nodes if isinstance(node, ast.Attribute) and _names_in([node.value]) & selves
    }
    return dotted | _names_in(function.decorator_list) | (bare if entry.owner is None else set())


def _label(entry: EntryPoint, entries: list[EntryPoint]) -> str:
    namesakes = sum(other.name == entry.name for other in entries)
    return f"{entry.owner}.{entry.name}" if entry.owner and namesakes > 1 else entry.name


def _named(wanted: str, entries: list[EntryPoint]) -> EntryPoint:
    found = [entry for entry in entries if wanted in (entry.name, f"{entry.owner}.{entry.name}")]
    found = [entry for entry in found if _label(entry, entries) == wanted] or found
    if not entries:
        raise InputError(msg("The program has no function “{name}”.", name=wanted))
    if not found:
        names = ", ".join(_label(entry, entries) for entry in entries)
        raise InputError(
            msg("There is no function “{name}”. Choose from: {names}.", name=wanted, names=names)
        )
    if len(found := _likeliest(found, has_input=False)) > 1:
        raise SeveralEntries([_label(entry, entries) for entry in found])
    return found[0]
