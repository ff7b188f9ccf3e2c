"""Runs a program as a judge would: its top level, then its entry. Nothing here records."""

import ast
import atexit
import io
import json
import math
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any, cast

from visualizer.languages.python.child.limits import recursion_facts
from visualizer.languages.python.child.prelude import Lender, linked, listed, supplied, unbound_names
from visualizer.languages.python.child.protocol import FILENAME, Call


class ProgramHost:
    def __init__(self, tree: ast.Module, is_script: bool) -> None:
        # Where the entry is called for it, a program's `if __name__ == "__main__"` is left out.
        module = ModuleType("__main__" if is_script else "solution")
        self.namespace = vars(module)
        self.namespace.update(__file__="solution.py")
        self._tree, self._is_script = tree, is_script
        sys.modules[module.__name__] = module
        sys.argv[:] = ["solution.py"]

    def supply_names(self, source: str, not_imported: dict[str, int]) -> None:
        """Supplies LeetCode's names. Each that a script needs goes into `not_imported`, with its line."""
        names = supplied(self._tree)
        is_for_leetcode = any(getattr(node, "name", "") == "Solution" for node in self._tree.body)
        if self._is_script and not is_for_leetcode and (lent := unbound_names(source) & names.keys()):
            self.namespace["__builtins__"] = Lender({name: names.pop(name) for name in lent}, not_imported)
        self.namespace.update(names)

    def load(self, code: CodeType) -> None:
        exec(code, self.namespace)

    def entry(self, call: Call) -> Callable[..., object]:
        """Returns the function to call. A method comes on a fresh object."""
        holder = self.namespace
        if call["owner"]:
            found: Callable[..., object] = getattr(holder[call["owner"]](), call["name"])
        elif call["takes_self"]:
            methods = {name: one for name, one in holder.items() if _is_the_programs(one)}
            methods[call["name"]] = holder[call["name"]]
            found = getattr(type("Solution", (), methods)(), call["name"])
        else:
            found = holder[call["name"]]
        return found

    def arguments(self, call: Call) -> dict[str, object]:
        arguments = dict(call["arguments"])
        for name, kind in call["nodes"].items():
            if isinstance(values := arguments.get(name), list):
                arguments[name] = linked(kind, self.namespace[kind], values)
        return arguments

    def finish(self) -> None:
        """Does what Python does at its end: waits for threads, calls `atexit` and flushes files."""
        for ending in reversed(getattr(threading, "_threading_atexits", [])):  # lets idle pools go
            ending()
        ours = (threading.current_thread(), threading.main_thread())
        while others := [one for one in threading.enumerate() if not one.daemon and one not in ours]:
            others[0].join()
        atexit._run_exitfuncs()
        for file in (*self.namespace.values(), sys.stdout, sys.stderr, sys.__stdout__):
            if issubclass(type(file), io.IOBase):
                with suppress(OSError, ValueError):
                    file.flush()  # type: ignore[union-attr]


def _is_the_programs(value: object) -> bool:
    while hasattr(value, "__wrapped__"):
        value = value.__wrapped__
    return isinstance(value, FunctionType) and value.__code__.co_filename == FILENAME


def called(entry: Callable[..., object], call: Call, arguments: dict[str, Any]) -> object:
    """Calls the entry, by position where it can, since a home-made memo often takes only `*args`."""
    named, ordered = dict(arguments), []
    for name in call["ordered"]:
        if name not in named:
            break
        ordered.append(named.pop(name))
    rest = named.pop("*", ())
    return entry(*ordered, *rest, **named)


def answer_of(value: object) -> str:
    return json.dumps(_plain(value), separators=(",", ":"), ensure_ascii=False)


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, Mapping):
        return {key if isinstance(key, str) else answer_of(key): _plain(one) for key, one in value.items()}
    if isinstance(value, set | frozenset):
        with suppress(TypeError):
            value = sorted(value)
    if type(value).__name__ in ("TreeNode", "ListNode"):
        value = listed(value)
    if isinstance(value, list | tuple | set | frozenset | deque | range | Iterator | MappingView):
        return [_plain(one) for one in cast(Iterable[object], value)]
    return str(value)


def raised(error: BaseException) -> dict[str, object]:
    """Describes an error, with the deepest line of the program that it came through."""
    line, caller, step = None, None, error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == FILENAME:
            caller, line = line, step.tb_lineno or line
        step = step.tb_next
    if isinstance(error, RecursionError):  # The call is the cause, wherever in it the room ran out.
        line = caller or line
    text = ""
    with suppress(Exception):
        text = str(error)[:1000]
    facts: dict[str, object] = {
        "kind": type(error).__name__,
        "text": text,
        "memory": isinstance(error, MemoryError),
    }
    if isinstance(error, RecursionError):
        facts |= recursion_facts()
    if isinstance(error, ImportError):
        facts["library"] = error.name if isinstance(error, ModuleNotFoundError) else None
    return {"line": line, "raised": facts}
