"""Runs Python as Your Code does, but unrecorded."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from visualizer.base.progress import Progress
from visualizer.judge.model import Response, Runner, Submission
from visualizer.languages.calls import JUDGES_NAMES, Signature
from visualizer.languages.python.entry import Entry, SeveralEntries, driver_of, entry_of, reads_input
from visualizer.languages.python.servers import Servers
from visualizer.languages.python.source import Source, parsed
from visualizer.languages.python.task import call_of
from visualizer.languages.scripts import Script
from visualizer.solver.subject import Case, Problem


@contextmanager
def ready(
    problem: Problem, submission: Submission, time_limit: float, progress: Progress
) -> Iterator[Runner]:
    source, entry = as_judged(problem, submission)
    if entry is None:
        with Servers({"source": source.text, "call": None}, time_limit) as servers:
            yield Script.fitted(problem, source.text, servers.once, progress, servers.quickly)
    else:
        parameters = entry.required or [one.arg for one in entry.parameters]
        signature = Signature.of(problem, entry.name, parameters)
        with Servers({"source": source.text, "call": call_of(entry, {})}, time_limit) as servers:
            yield _Function(servers, signature)


def as_judged(problem: Problem, submission: Submission) -> tuple[Source, Entry | None]:
    """With the method that the judge would call, or else the entry as in Your Code. None for a script."""
    source, wanted = parsed(submission.source), submission.function
    methods = {
        f"Solution.{method.name}": method.name
        for owner in source.tree.body
        if isinstance(owner, ast.ClassDef) and owner.name == "Solution"
        for method in owner.body
        if isinstance(method, ast.FunctionDef) and method.name in JUDGES_NAMES[problem.name]
    }
    if methods:
        source = _without(source, driver_of(source.tree))
        if not wanted and len(methods) == 1:
            [wanted] = methods
        elif not wanted and reads_input(source.tree.body):
            raise SeveralEntries(list(methods.values()))
    return source, entry_of(source.tree, True, wanted)


def _without(source: Source, statements: list[ast.stmt]) -> Source:
    """Every line keeps its number."""
    lines = source.text.encode().split(b"\n")  # Columns count bytes.
    for one in reversed(statements):
        first, last = one.lineno - 1, (one.end_lineno or one.lineno) - 1
        rest = lines[first][: one.col_offset] + b"pass" + lines[last][one.end_col_offset :]
        lines[first : last + 1] = [rest] + [b""] * (last - first)
    return parsed(b"\n".join(lines).decode()) if statements else source


@dataclass(frozen=True)
class _Function:
    servers: Servers
    signature: Signature
    is_function = True
    caveat = ""

    @property
    def takes_sizes(self) -> bool:
        return self.signature.takes_sizes

    def together(self, cases: Iterable[Case], progress: Progress) -> Iterator[Response]:
        return self.servers.in_turn(map(self._arguments, cases), progress)

    def alone(self, case: Case, progress: Progress) -> Response:
        return self.servers.once(self._arguments(case), progress)

    def input_text(self, case: Case) -> str:
        return self.signature.input_text(case)

    def _arguments(self, case: Case) -> dict[str, object]:
        return dict(zip(self.signature.names, self.signature.arguments(case), strict=True))
