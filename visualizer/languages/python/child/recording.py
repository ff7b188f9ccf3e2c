"""The recorder, as the child process uses it."""

from __future__ import annotations

import ast
import warnings
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

from visualizer.languages.python.child.caches import deepen_caches
from visualizer.languages.python.child.changes import Changes
from visualizer.languages.python.child.expressions import PREFIX
from visualizer.languages.python.child.hooks import hooks
from visualizer.languages.python.child.journal import Journal, Steps
from visualizer.languages.python.child.statements import Statements
from visualizer.languages.python.child.subscripts import hook_makers
from visualizer.tracing.schema import ARRAYS_FILE, END, LEAVE, Site, write_log


class Recorder:
    def __init__(self, tree: ast.Module, source: str, filename: str, folder: Path) -> None:
        """The log goes into `folder`."""
        deepen_caches()
        self.folder, self._journal = folder, Journal(folder / ARRAYS_FILE)
        self._misses: list[BaseException] = []
        self._facts: dict[str, Any] = {"spelling": {"empty_set": "set()"}}
        self._sites = [Site() for _ in range(LEAVE + 1)]
        with warnings.catch_warnings(action="ignore"):
            try:
                rewriter = Statements(tree)
                self.code = compile(rewriter.module, filename, "exec", dont_inherit=True)
                self._sites, self._facts["walks"] = rewriter.sites, rewriter.walks
                own_hooks = rewriter.own_hooks
            except (SyntaxError, RecursionError, ValueError):  # It is at one of Python's own limits.
                self.code = compile(source, filename, "exec", dont_inherit=True)
                self._journal.stop()
                own_hooks = {}
        changes, steps = Changes(self._journal, PREFIX + "live"), Steps(self._journal)
        makers = hook_makers(self._journal, changes, steps, self._misses)
        made = hooks(self._journal, changes, steps)
        made |= {name: makers[maker](*given) for name, (maker, *given) in own_hooks.items()}
        self.globals = {PREFIX + name: hook for name, hook in made.items()}

    def entering(self, function_name: str, arguments: dict[str, object]) -> None:
        self._facts["entry"] = function_name
        self._facts["given"] = [self._journal.codes.code(value) for value in arguments.values()]
        for value in arguments.values():
            self._journal.codes.note_tree(value)

    def returned(self, value: object) -> None:
        self._facts["returned"] = self._journal.codes.code(value)

    def failed(self, exception: BaseException) -> None:
        self._facts["missed"] = bool(self._journal.live) and any(miss is exception for miss in self._misses)

    @property
    def event_count(self) -> int:
        return (self._journal.written + len(self._journal.words)) // 3

    def between_changes(self, call: Callable[[], object]) -> None:
        """Has the program's own thread make a call now and then, at moments that suit `hand_over_so_far`."""
        self._journal.between_changes = call

    def hand_over_so_far(self, folder: Path) -> bool:
        """Leaves an early log, and changes nothing in the final one. Returns whether it could."""
        journal = self._journal
        journal.write()
        facts, arrays = journal.codes.twin().hand_over(complete=False)
        if journal.pending:  # Another thread has gone on meanwhile.
            return False
        facts |= self._facts_of_the_run(complete=False) | {"shared": journal.written}
        write_log(folder, facts, {**arrays, "events": array("q", (END, 0, 0))})
        return True

    def hand_over(self) -> None:
        """Ends the recording. Another thread may call it while the program is running."""
        journal = self._journal
        complete = bool(journal.live)
        journal.stop()
        journal.words.extend((END, 0, 0))
        facts, arrays = journal.codes.hand_over(complete)
        facts |= self._facts_of_the_run(complete)
        write_log(self.folder, facts, {**arrays, "events": journal.words}, journal.written)

    def _facts_of_the_run(self, complete: bool) -> dict[str, Any]:
        return {**self._facts, "complete": complete, "sites": [vars(site) for site in self._sites]}
