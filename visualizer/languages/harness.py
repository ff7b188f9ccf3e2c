"""Runs a program on case after case, in a harness: a process that reads cases and appends replies to a file.

A language subclasses HarnessServer with what its own harness is sent and what the replies mean.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from visualizer.base.clipping import truncated
from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.languages.model import Argument, Invocation, Response, Submission
from visualizer.process.limited import Cut, Limits, Process

ReplyT = TypeVar("ReplyT")
_LONGEST_ANSWER = 200
MEMORY = Limits().memory
MOST_PRINTED = 64 * 10**6  # bytes; room for a large table to be printed many times over


def past_limit(cut: str, time_limit: float, line: int | None = None) -> Response:
    """Returns the response of a case that met a limit. `cut` is "time", "memory" or "output"."""
    if cut == "memory":
        cause = msg("The program needed more than {most} GB of memory.", most=f"{MEMORY / 10**9:g}")
        return Response("crashed", None, cause, line)
    if cut == "output":  # It is in an endless loop, which a slower machine would stop at the time limit.
        cause = msg("The program was stopped after printing {most} MB.", most=MOST_PRINTED // 10**6)
    else:
        cause = msg("The program was stopped after {seconds} s.", seconds=f"{time_limit:g}")
    return Response("slow", None, cause, line)


def short_answer(answer: str) -> str:
    return truncated(answer, _LONGEST_ANSWER)


class HarnessServer(ExitStack, ABC, Generic[ReplyT]):
    """The application's side of one harness. It starts when it is needed, also after it has been closed."""

    def __init__(self, time_limit: float) -> None:
        super().__init__()
        self._time_limit = time_limit
        self._is_up = self._is_used = False

    def respond(self, invocation: Invocation, progress: Progress) -> Response:
        """Runs one case, in the process of the case before if that is still sound."""
        was_used = self._is_used
        try:
            progress(0)
            reply = self._exchange(invocation, progress)
        except BaseException:
            self.close()
            raise
        if was_used and self._is_out_of_memory(reply):  # The earlier cases may have filled or leaked it.
            self.close()
            return self.respond(invocation, progress)
        return self._response(reply, invocation, progress)

    def respond_alone(self, invocation: Invocation, progress: Progress) -> Response:
        """Runs the only case of a session. The response has what a function printed."""
        return self.respond(invocation, progress)

    @abstractmethod
    def forget(self) -> None:
        """Sees to it that the next case finds nothing left of the earlier ones."""

    @abstractmethod
    def _exchange(self, invocation: Invocation, progress: Progress) -> ReplyT:
        """Starts the harness unless it is up, sends the case, and waits for the reply or a limit."""

    @abstractmethod
    def _is_out_of_memory(self, reply: ReplyT) -> bool: ...

    @abstractmethod
    def _response(self, reply: ReplyT, invocation: Invocation, progress: Progress) -> Response:
        """Says what the reply means, and ends a process that cannot go on."""

    def _launch(self, replies: Path, start: Callable[[], Process]) -> None:
        replies.touch()
        self._replies, self._line = self.enter_context(replies.open("rb")), b""
        self._process = self.enter_context(start())
        self._is_up = True
        self.callback(vars(self).update, _is_up=False, _is_used=False)

    def _send(self, data: bytes) -> None:
        assert self._process.stdin
        self._is_used = True
        with suppress(OSError):  # It has died, which the wait for its reply shows.
            while data:
                data = data[self._process.stdin.write(data) :]

    def _limits(self, seconds: float, spare_memory: int = 0) -> Limits:
        """Returns the limits for a wait that starts now."""
        return Limits(self._process.age + seconds, MEMORY + spare_memory)

    def _wait(self, limits: Limits, progress: Progress, unless: Callable[[], bool] = bool) -> Cut | None:
        """Waits for a reply or the harness's end. Returns the limit that came first, if one did."""
        return self._process.watch(
            lambda _: progress(0), None, lambda: self._has_replied() or unless(), limits
        )

    def _has_replied(self) -> bool:
        if not self._line.endswith(b"\n"):
            self._line += self._replies.readline()
        return self._line.endswith(b"\n")

    def _take_reply(self) -> str | None:
        """Returns the next reply, or None if no whole one has come."""
        if not self._has_replied():
            return None
        line, self._line = self._line, b""
        return line[:-1].decode(errors="replace")


class Executable(ExitStack):
    """A submission that is built and ready. Leaving its `with` ends every process that it started."""

    def __init__(
        self,
        submission: Submission,
        arguments: Sequence[Argument] | None,
        new_server: Callable[[float], HarnessServer[Any]],
        time_limit: float,
        caveat: Words = "",
    ) -> None:
        super().__init__()
        self.submission = submission  # as it is run: cleaned, and with its entry named
        self.arguments = arguments  # None for a whole program
        self.caveat = caveat  # which of the judge's checks cannot be made on this computer, if any
        self.time_limit = time_limit
        self._new_server = new_server
        self._idle: dict[float, list[HarnessServer[Any]]] = {}  # by their time limits

    @contextmanager
    def session(self, time_limit: float | None = None) -> Iterator[HarnessServer[Any]]:
        """Lends a server that starts afresh. A function's cases then share its process, as on LeetCode."""
        seconds = time_limit or self.time_limit
        idle = self._idle.setdefault(seconds, [])
        server = idle.pop() if idle else self.enter_context(self._new_server(seconds))
        try:
            yield server
        finally:
            server.forget()
            idle.append(server)
