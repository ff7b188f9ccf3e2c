"""The application's side of languages/python/child/serving.py."""

import json
import marshal
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeAlias, cast

from visualizer.base.messages import msg
from visualizer.base.progress import Progress
from visualizer.judge.model import Response
from visualizer.languages.limits import MEMORY, MOST_PRINTED, past_limit
from visualizer.languages.output import shortened
from visualizer.languages.python.child import protocol
from visualizer.languages.python.runner import (
    fetch_stack,
    refuse_a_failed_import,
    started,
    stuck_line,
    words_for_raised,
)
from visualizer.process.limited import Limits, scratch

Given: TypeAlias = str | dict[str, object]  # standard input, or arguments

_TO_START, _TO_ANSWER = 60, 0.5  # seconds
_TAIL = 2**16  # bytes of the output, in which the answer is
_FORKS = hasattr(os, "fork")


class Servers(ExitStack):
    """Keeps idle ones for later. A case may be run alone while a series is under way."""

    def __init__(self, task: protocol.Task, time_limit: float) -> None:
        super().__init__()
        self._task, self._time_limit = task, time_limit
        self._idle: list[_Server] = []
        self._reused = self.enter_context(_Server(task, time_limit, protocol.REUSE))

    def once(self, given: Given, progress: Progress) -> Response:
        with self._borrowed() as server:
            return server.respond(given, progress)

    def quickly(self, given: Given, progress: Progress) -> Response:
        """For a script. Where a fresh process is slow to start, it gets a tidied one."""
        return self.once(given, progress) if _FORKS else self._reused.respond(given, progress)

    def in_turn(self, series: Iterable[Given], progress: Progress) -> Iterator[Response]:
        with self._borrowed() as server:
            for given in series:
                yield server.respond(given, progress)

    @contextmanager
    def _borrowed(self) -> Iterator["_Server"]:
        server = self._idle.pop() if self._idle else self.enter_context(_Server(self._task, self._time_limit))
        try:
            yield server
        finally:
            server.forget()
            self._idle.append(server)


class _Server(ExitStack):
    """It starts when it is needed, also after it has been closed."""

    def __init__(self, task: protocol.Task, time_limit: float, *arguments: str) -> None:
        super().__init__()
        self._task, self._time_limit, self._arguments = task, time_limit, (protocol.SERVE, *arguments)
        self._is_up = self._is_used = False

    def respond(self, given: Given, progress: Progress) -> Response:
        was_used = self._is_used
        try:
            cut, reply = self._exchange(given, progress)
        except BaseException:
            self.close()
            raise
        response = self._response(cut, reply)._replace(printed=reply.get("printed", ""))
        if cut or "ended" in reply:
            self.close()
        elif not (response.kind == "answered" if self._task["call"] else reply.get("reusable")):
            self.forget()
        if cut == "memory" and was_used:  # A cache may still hold all the earlier cases.
            return self.respond(given, progress)
        return response

    def forget(self) -> None:
        """The next case gets a fresh process."""
        if not _FORKS:
            self.close()
        elif self._is_used:
            self._order(protocol.FORGET)
            self._is_used = False

    def _start(self) -> None:
        self._folder = self.enter_context(scratch())
        (self._folder / protocol.TASK).write_bytes(marshal.dumps(cast(Any, self._task)))
        (self._folder / protocol.OUTPUT).touch()
        (self._folder / protocol.REPLIES).touch()
        self._replies = self.enter_context((self._folder / protocol.REPLIES).open("rb"))
        self._process = self.enter_context(started(self._folder, Limits(_TO_START, MEMORY), *self._arguments))
        self._is_up, self._reply = True, b""
        self.callback(vars(self).update, _is_up=False, _is_used=False)

    def _exchange(self, given: Given, progress: Progress) -> tuple[str | None, dict[str, Any]]:
        progress(0)
        if not self._is_up:
            self._start()
            if cut := self._process.watch(lambda _: progress(0), until=self._has_replied):
                return cut, {}
        data = given.encode() if isinstance(given, str) else marshal.dumps(cast(Any, given))
        (self._folder / protocol.INPUT).write_bytes(data)
        os.truncate(self._folder / protocol.OUTPUT, 0)
        self._reply, self._is_used = b"", True
        self._order(protocol.RUN)
        limits = Limits(self._process.age + self._time_limit, MEMORY)
        met: str | None = self._process.watch(
            lambda _: progress(0), None, lambda: self._has_replied() or self._floods(), limits
        )
        if met := met or ("output" if self._floods() else None):
            (self._folder / protocol.STOP).touch()
            grace = Limits(self._process.age + _TO_ANSWER, MEMORY + 2**29)
            if self._process.watch(lambda _: progress(0), None, self._has_replied, grace):
                fetch_stack(self._process, self._folder)
        reply = json.loads(self._reply) if self._has_replied() else {"ended": self._process.status}
        return met, {"line": stuck_line(self._folder), **reply} if "ended" in reply else reply

    def _order(self, order: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError):  # It has died, which the wait for its reply shows.
            self._process.stdin.write(order)

    def _has_replied(self) -> bool:
        if not self._reply.endswith(b"\n"):
            self._reply += self._replies.readline()
        return self._reply.endswith(b"\n")

    def _floods(self) -> bool:
        return (self._folder / protocol.OUTPUT).stat().st_size > MOST_PRINTED

    def _printed(self) -> str:
        with (self._folder / protocol.OUTPUT).open("rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - _TAIL, 0))
            return file.read().decode(errors="replace")

    def _response(self, cut: str | None, reply: dict[str, Any]) -> Response:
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
        return Response("answered", shortened(reply["answer"]) if self._task["call"] else self._printed())
