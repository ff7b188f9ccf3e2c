"""The recorder, as the child process uses it."""

from __future__ import annotations

import ast
import warnings
from array import array
from typing import Any

from visualizer.languages.python.child.caches import deepen_caches
from visualizer.languages.python.child.expressions import PREFIX
from visualizer.languages.python.child.hooks import hooks
from visualizer.languages.python.child.journal import Journal
from visualizer.languages.python.child.statements import Statements
from visualizer.tracing.schema import END, LEAVE, Site


class Recorder:
    def __init__(self, tree: ast.Module, source: str, filename: str) -> None:
        deepen_caches()
        self._journal = Journal()
        self._misses: list[BaseException] = []
        self._facts: dict[str, Any] = {"spelling": {"empty_set": "set()"}}
        self._sites = [Site() for _ in range(LEAVE + 1)]
        with warnings.catch_warnings(action="ignore"):
            try:
                rewriter = Statements(tree)
                self.code = compile(rewriter.module, filename, "exec", dont_inherit=True)
                self._sites, self._facts["walks"] = rewriter.sites, rewriter.walks
            except (SyntaxError, RecursionError, ValueError):  # It is at one of Python's own limits.
                self.code = compile(source, filename, "exec", dont_inherit=True)
                self._journal.stop()
        made = hooks(self._journal, len(self._sites), self._misses, PREFIX + "live")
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

    def hand_over(self) -> tuple[dict[str, Any], dict[str, array[Any]]]:
        """Ends the recording. Another thread may call it while the program is running."""
        complete = bool(self._journal.live)
        self._journal.stop()
        self._journal.words.extend((END, 0, 0))
        facts, arrays = self._journal.codes.hand_over(complete)
        facts |= {**self._facts, "complete": complete, "sites": [vars(site) for site in self._sites]}
        return facts, {**arrays, "events": self._journal.words}
