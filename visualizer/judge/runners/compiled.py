"""What C++ and Java share: calling a compiler, and the application's side of their harnesses."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from visualizer.judge.model import Response, Runner
from visualizer.judge.runners.calls import Signature
from visualizer.judge.runners.limits import MEMORY, MOST_PRINTED, past_limit
from visualizer.judge.runners.outline import Function
from visualizer.judge.runners.scripts import Script, shortened
from visualizer.messages import InputError, Words, msg
from visualizer.recorder.process import Ended, Limits, Process
from visualizer.recorder.source import BadSource
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.progress import Progress
from visualizer.solver.subject import Case, Problem

_TO_COMPILE = Limits(seconds=120)
# A harness keeps the time itself, so that it can name the line. These are for when it cannot.
_TO_START, _TO_ANSWER = 10, 1
_NUMBERS = {"rows": 0, "columns": 1} | {letter: index for index, letter in enumerate("nabpq")}
_CAUSES = {
    "access": msg("The program used memory that is not its own (a segmentation fault)."),
    "stack": msg("The stack overflowed: the recursion is too deep, or a local array too large."),
    "division": msg("The program divided by zero."),
    "trap": msg("An index is outside its array, or a function ended without returning a value."),
    "abort": msg("A check failed, such as an assert or that an index is inside its vector."),
}


class Built(NamedTuple):
    command: Sequence[str]
    folder: Path
    line_at: Callable[[str, Progress], int | None]  # the user's line, from a place as the harness gives it


def tool(command: Sequence[str], folder: Path, progress: Progress) -> Ended:
    with Process(command, folder, _TO_COMPILE, environment={"LANGUAGE": "en"}) as process:
        ended = process.end(process.watch(lambda _: progress(0)))
    if ended.cut:
        raise InputError(msg("The compiler ran out of time or memory."))
    return ended


def compile_error(output: str, filename: str, text: str, entry: Function | None) -> InputError:
    """The first error. One inside a template is put at the user's line that led to it."""
    error = re.search(r"(?:error: |(?=undefined reference|Undefined symbols))(.*)", output)
    cause = msg("It does not compile: {cause}", cause=shortened((error[1] if error else output).strip()))
    if lack := re.search(r"sorry, unimplemented: (.*)", output):
        error = lack
        cause = msg("g++ cannot compile this, but clang++ may, once it is installed: {cause}", cause=lack[1])
    places = list(re.finditer(rf"{re.escape(filename)}:(\d+)(?::(\d+))?", output))
    before = [place for place in places if error and place.start() < error.start()]
    if place := next(iter(before[-1:] or places), None):
        return BadSource(cause, min(int(place[1]), text.rstrip().count("\n") + 1), int(place[2] or 1))
    return BadSource(cause, entry.line, 1) if entry else InputError(cause)


def sources_of(signature: Signature) -> list[str]:
    """For each parameter, `grid` or its place among the numbers that start a case."""
    return [str(_NUMBERS.get(role, role)) for role in signature.roles]


@contextmanager
def runner_of(
    built: Built, problem: Problem, entry: Function, text: str, time_limit: float, progress: Progress
) -> Iterator[Runner]:
    with ExitStack() as servers:
        if entry.name == "main":
            server = servers.enter_context(_Server(built, "program", time_limit))
            yield Script.fitted(problem, text, server.respond, progress)
        else:
            yield _Calls(
                lambda: servers.enter_context(_Server(built, "function", time_limit)),
                entry.signature(problem),
            )


class _Server(ExitStack):
    """One harness process. It starts when it is needed, also after it has been closed."""

    def __init__(self, built: Built, role: str, time_limit: float) -> None:
        super().__init__()
        self._built, self._role, self._time_limit = built, role, time_limit
        self._is_up = False

    def respond(self, given: str, progress: Progress) -> Response:
        was_used = self._is_up
        try:
            kind, details = self._exchange(given.encode(), progress)
        except BaseException:
            self.close()
            raise
        if kind in ("returned", "printed"):
            return Response("answered", shortened(details) if kind == "returned" else details)
        if self._role == "function" or kind in ("time", "memory", "output", "ended"):
            self.close()
        if was_used and (kind == "memory" or "OutOfMemoryError" in details):
            self.close()  # The earlier cases may have leaked it.
            return self.respond(given, progress)
        if kind in ("status", "ended"):
            return Response("crashed", None, msg("The program ended with exit({status}).", status=details))
        place, _, thrown = details.partition(";")
        line = self._built.line_at(place, progress) if place else None
        if kind in ("time", "memory", "output"):
            return past_limit(kind, self._time_limit, line)
        cause: Words = _CAUSES.get(kind) or shortened(thrown.removeprefix("java.lang."))
        return Response("crashed", None, cause, line)

    def _start(self) -> None:
        path = self._built.folder / f"replies-{uuid4().hex}"
        path.touch()
        self._replies = self.enter_context(path.open("rb"))
        environment = {
            "DPV_ROLE": self._role,
            "DPV_REPLIES": path.name,
            "DPV_SECONDS": str(min(self._time_limit, 10**6)),
            "DPV_MOST_PRINTED": str(MOST_PRINTED),
        }
        self._process = self.enter_context(
            Process(self._built.command, self._built.folder, Limits(), stdin=None, environment=environment)
        )
        self._is_up = True
        self.callback(setattr, self, "_is_up", False)

    def _exchange(self, data: bytes, progress: Progress) -> tuple[str, str]:
        progress(0)
        allowed = self._time_limit + (_TO_ANSWER if self._is_up else _TO_START)
        if not self._is_up:
            self._start()
        self._reply = b""
        assert self._process.stdin
        with suppress(OSError):  # It has died, which the wait for its reply shows.
            unsent = b"%d\n%b" % (len(data), data)
            while unsent:
                unsent = unsent[self._process.stdin.write(unsent) :]
        limits = Limits(self._process.age + allowed, MEMORY)
        cut = self._process.watch(lambda _: progress(0), None, self._has_replied, limits)
        if not self._has_replied():
            return (cut, "") if cut else ("ended", str(self._process.end().status))
        kind, _, details = self._reply[:-1].decode(errors="replace").partition(" ")
        return kind, re.sub("\r+", "\n", details)

    def _has_replied(self) -> bool:
        if not self._reply.endswith(b"\n"):
            self._reply += self._replies.readline()
        return self._reply.endswith(b"\n")


class _Calls:
    is_function = True
    caveat: Words = ""

    def __init__(self, new_server: Callable[[], _Server], signature: Signature) -> None:
        self.new_server, self.signature, self.takes_sizes = new_server, signature, signature.takes_sizes

    def together(self, cases: Iterable[Case], progress: Progress) -> Iterator[Response]:
        with self.new_server() as server:
            for case in cases:
                yield server.respond(_request(case), progress)

    def alone(self, case: Case, progress: Progress) -> Response:
        with self.new_server() as server:
            return server.respond(_request(case), progress)

    def input_text(self, case: Case) -> str:
        return self.signature.input_text(case)


def _request(case: Case) -> str:
    plain = case.plain()
    rows = [[len(plain), len(plain[0])], *plain] if isinstance(case.problem, GridProblem) else [plain]
    return "\n".join(row if isinstance(row, str) else " ".join(map(str, row)) for row in rows)
