"""Runs Python for the judge: as Your Code does, but unrecorded, in child/serving.py."""

import ast
import json
import marshal
import os
from functools import partial
from typing import Any, TypeAlias, cast

from visualizer.base.messages import msg
from visualizer.base.progress import Progress
from visualizer.languages.harness import MOST_PRINTED, Executable, HarnessServer, past_limit
from visualizer.languages.model import Invocation, Response, Signature, Submission
from visualizer.languages.python.child import protocol
from visualizer.languages.python.entry import EntryPoint, driver_of, entry_of, reads_input
from visualizer.languages.python.runner import (
    fetch_stack,
    refuse_a_failed_import,
    started,
    stuck_line,
    words_for_raised,
)
from visualizer.languages.python.source import PythonSource, parsed
from visualizer.languages.python.task import call_of
from visualizer.languages.source import SeveralEntries
from visualizer.process.limited import Limits, scratch

_PythonReply: TypeAlias = tuple[str | None, dict[str, Any]]  # the limit that was met, and the child's JSON

_TO_START, _TO_ANSWER = 60, 0.5  # seconds
_FORKS = hasattr(os, "fork")


def build(submission: Submission, signature: Signature, time_limit: float, progress: Progress) -> Executable:
    source, entry = _as_judged(submission, signature)
    task: protocol.Task = {"source": source.text, "call": call_of(entry, {}) if entry else None}
    function, arguments, parameters = None, None, []
    if entry:
        function = ".".join(filter(None, (entry.owner, entry.name)))
        parameters = entry.required or [one.arg for one in entry.parameters]
        arguments = signature.arguments_of(entry.name, parameters)
    as_run = submission._replace(source=source.text, function=function)
    return Executable(as_run, arguments, partial(_PythonServer, task, parameters), time_limit)


def _as_judged(submission: Submission, signature: Signature) -> tuple[PythonSource, EntryPoint | None]:
    """Returns the source, and the judge's method or else the entry as in Your Code: None for a script."""
    source, wanted = parsed(submission.source), submission.function
    methods = {
        f"Solution.{method.name}": method.name
        for owner in source.tree.body
        if isinstance(owner, ast.ClassDef) and owner.name == "Solution"
        for method in owner.body
        if isinstance(method, ast.FunctionDef) and method.name in signature.methods
    }
    if methods:
        source = _without(source, driver_of(source.tree))
        if not wanted and len(methods) == 1:
            [wanted] = methods
        elif not wanted and reads_input(source.tree.body):
            raise SeveralEntries(list(methods.values()))
    return source, entry_of(source.tree, True, wanted)


def _without(source: PythonSource, statements: list[ast.stmt]) -> PythonSource:
    """Returns the source with `pass` for these statements. Every line keeps its number."""
    lines = source.text.encode().split(b"\n")  # Columns count bytes.
    for one in reversed(statements):
        first, last = one.lineno - 1, (one.end_lineno or one.lineno) - 1
        rest = lines[first][: one.col_offset] + b"pass" + lines[last][one.end_col_offset :]
        lines[first : last + 1] = [rest] + [b""] * (last - first)
    return parsed(b"\n".join(lines).decode()) if statements else source


class _PythonServer(HarnessServer[_PythonReply]):
    def __init__(self, task: protocol.Task, parameters: list[str], time_limit: float) -> None:
        super().__init__(time_limit)
        self._task, self._parameters = task, parameters

    def forget(self) -> None:
        if not _FORKS:
            self.close()
        elif self._is_used:
            self._send(protocol.FORGET)
            self._is_used = False

    def _start(self) -> None:
        self._folder = folder = self.enter_context(scratch())
        (folder / protocol.TASK).write_bytes(marshal.dumps(cast(Any, self._task)))
        (folder / protocol.OUTPUT).touch()
        # Without fork a fresh process is slow to start, so a session's scripts get a tidied one.
        reuse = [] if _FORKS else [protocol.REUSE]
        self._launch(folder / protocol.REPLIES, lambda: started(folder, Limits(), protocol.SERVE, *reuse))

    def _exchange(self, invocation: Invocation, progress: Progress) -> _PythonReply:
        if not self._is_up:
            self._start()
            if cut := self._wait(self._limits(_TO_START), progress):
                return cut, {}
            self._take_reply()  # It says that it is ready.
        arguments = dict(zip(self._parameters, invocation.values, strict=True))
        data = marshal.dumps(arguments) if self._task["call"] else invocation.stdin.encode()
        (self._folder / protocol.INPUT).write_bytes(data)
        os.truncate(self._folder / protocol.OUTPUT, 0)
        reloads = invocation.reloads and self._is_used and self._task["call"]
        self._send(protocol.RELOAD if reloads else protocol.RUN)
        met: str | None = self._wait(self._limits(self._time_limit), progress, unless=self._floods)
        if met := met or ("output" if self._floods() else None):
            (self._folder / protocol.STOP).touch()
            if self._wait(self._limits(_TO_ANSWER, spare_memory=2**29), progress):
                fetch_stack(self._process, self._folder)
        line = self._take_reply()
        reply = json.loads(line) if line else {"ended": self._process.status}
        return met, {"line": stuck_line(self._folder), **reply} if "ended" in reply else reply

    def _is_out_of_memory(self, reply: _PythonReply) -> bool:
        return reply[0] == "memory"

    def _response(self, reply: _PythonReply, invocation: Invocation, progress: Progress) -> Response:
        cut, fields = reply
        response = self._meaning(cut, fields)._replace(printed=fields.get("printed", ""))
        if cut or "ended" in fields:
            self.close()
        elif not (response.kind == "answered" if self._task["call"] else fields.get("reusable")):
            self.forget()
        return response

    def _floods(self) -> bool:
        return (self._folder / protocol.OUTPUT).stat().st_size > MOST_PRINTED

    def _printed(self) -> str:
        return (self._folder / protocol.OUTPUT).read_bytes().decode(errors="replace")

    def _meaning(self, cut: str | None, reply: dict[str, Any]) -> Response:
        line, raised = reply.get("line"), reply.get("raised")
        if cut or (raised and raised["memory"]):
            return past_limit(cut or "memory", self._time_limit, line)
        if "ended" in reply:
            cause = msg("Python itself ended, with status {status}.", status=reply["ended"])
            return Response("crashed", None, cause, line)
        if raised and raised["kind"] == "SystemExit":
            cause = msg("The program ended with exit({status}).", status=raised["text"])
            return Response("crashed", None, cause, line)
        if raised:
            refuse_a_failed_import(raised, line)
            return Response("crashed", None, words_for_raised(raised), line)
        return Response("answered", reply["answer"] if self._task["call"] else self._printed())
