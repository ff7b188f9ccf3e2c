"""What C++ and Java share: calling a compiler, and the application's side of their harnesses."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.base.progress import Progress
from visualizer.judge.model import Response, Runner
from visualizer.languages.calls import Signature, may_overflow
from visualizer.languages.limits import MEMORY, MOST_PRINTED, past_limit
from visualizer.languages.outline import Function
from visualizer.languages.output import shortened
from visualizer.languages.python.source import BadSource
from visualizer.languages.scripts import Script
from visualizer.process.limited import Ended, Limits, Process
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.subject import Case, Problem

_TO_COMPILE = Limits(seconds=120)
# A harness keeps the time itself, so that it can name the line. These are for when it cannot.
_TO_START, _TO_ANSWER = 10, 1
_SHARE_ONCE_SLOW = 0.1  # of the time limit, for a checked build that has already been too slow
_MOST_SHOWN = 2000  # characters of what a function prints
_ERROR = re.compile(r"(?:error: |sorry, |(?=undefined reference|Undefined symbols))(.*)")
_NUMBERS = {"rows": 0, "columns": 1} | {letter: index for index, letter in enumerate("nabpq")}
_CAUSES = {
    "access": msg("The program used memory that is not its own (a segmentation fault)."),
    "stack": msg("The stack overflowed: the recursion is too deep, or a local array too large."),
    "division": msg("The program divided by zero."),
    "trap": msg("An index is outside its array, or a function ended without returning a value."),
    "return": msg("A function ended without returning a value."),
    "abort": msg("A check failed, such as an assert or that an index is inside its vector."),
}
# By AddressSanitizer's names for them.
_MEMORY_ERRORS = {
    "heap-buffer-overflow": msg("The program used memory outside an array on the heap."),
    "stack-buffer-overflow": msg("The program used memory outside a local array."),
    "global-buffer-overflow": msg("The program used memory outside a global array."),
    "heap-use-after-free": msg("The program used memory that had been freed."),
}


class Built(NamedTuple):
    command: Sequence[str]
    folder: Path
    line_at: Callable[[str, Progress], int | None]  # the user's line, from a place as the harness gives it
    environment: Mapping[str, str] = {}
    caveat: Words = ""
    # Where checks weigh this build down, one as lean as the judge's. It has the last word on limits.
    optimised: "Callable[[Progress], Built | None]" = lambda _: None


def tool(
    command: Sequence[str], folder: Path, progress: Progress, environment: Mapping[str, str] | None = None
) -> Ended:
    with Process(command, folder, _TO_COMPILE, environment=environment or {"LANGUAGE": "en"}) as process:
        ended = process.end(process.watch(lambda _: progress(0)))
    if ended.cut:
        raise InputError(msg("The compiler ran out of time or memory."))
    return ended


def first_error(output: str) -> str:
    error = _ERROR.search(output)
    return (error[1] if error else output).strip()


def compile_error(
    output: str, filename: str, text: str, entry: Function | None, cause: Message | None = None
) -> InputError:
    """The first error. One inside a template is put at the user's line that led to it."""
    error = _ERROR.search(output)
    cause = cause or msg("It does not compile: {cause}", cause=shortened(first_error(output)))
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
            yield replace(Script.fitted(problem, text, server.respond, progress), caveat=built.caveat)
        else:
            yield _Calls(
                lambda role: servers.enter_context(_Server(built, role, time_limit)),
                entry.signature(problem),
                built.caveat,
            )


class _Server(ExitStack):
    """One harness process. It starts when it is needed, also after it has been closed."""

    def __init__(self, built: Built, role: str, time_limit: float) -> None:
        super().__init__()
        self._built, self._role, self._time_limit = built, role, time_limit
        self._seconds = time_limit  # that this build gets
        self.has_overflowed = False  # on the last case, which stopped it
        self._is_up = False

    def respond(self, given: str, progress: Progress) -> Response:
        was_used = self._is_up
        try:
            kind, details = self._exchange(given.encode(), progress)
        except BaseException:
            self.close()
            raise
        self.has_overflowed = kind == "overflow"
        if kind in ("returned", "printed"):
            got = shortened(details) if kind == "returned" else details
            return Response("answered", got, *self._fault("wrapped", self._wrapped, progress))
        if self._role != "program" or kind in ("time", "memory", "output", "ended"):
            self.close()
        if was_used and (kind == "memory" or "OutOfMemoryError" in details):
            self.close()  # The earlier cases may have leaked it.
            return self.respond(given, progress)
        if kind in ("status", "ended"):
            return Response("crashed", None, msg("The program ended with exit({status}).", status=details))
        cause, line = self._fault(kind, details, progress)
        if kind in ("time", "memory", "stack") and (built := self._built.optimised(progress)):
            if kind == "time":
                self._seconds = self._time_limit * _SHARE_ONCE_SLOW
            with _Server(built, self._role, self._time_limit) as server:
                second = server.respond(given, progress)
            if second.kind == "answered" or (second.kind, kind) == ("crashed", "time"):
                return second
        if kind in ("time", "memory", "output"):
            return past_limit(kind, self._time_limit, line)
        return Response("crashed", None, cause, line)

    def end(self) -> str:
        """Ends the harness, and returns the start of what a function printed in it."""
        self.close()
        return self._process.end().stdout[:_MOST_SHOWN]

    def _fault(self, kind: str, details: str, progress: Progress) -> tuple[Words, int | None]:
        """Its cause and its line."""
        if kind == "wrapped" and not details:
            return "", None
        place, _, said = details.partition(";")
        return _cause(kind, said), self._built.line_at(place, progress) if place else None

    def _start(self) -> None:
        path = self._built.folder / f"replies-{uuid4().hex}"
        path.touch()
        self._replies = self.enter_context(path.open("rb"))
        environment = {
            **self._built.environment,
            "DPV_ROLE": self._role,
            "DPV_REPLIES": path.name,
            "DPV_SECONDS": str(min(self._seconds, 10**6)),
            "DPV_MOST_PRINTED": str(MOST_PRINTED),
        }
        self._process = self.enter_context(
            Process(self._built.command, self._built.folder, Limits(), stdin=None, environment=environment)
        )
        self._is_up = True
        self.callback(setattr, self, "_is_up", False)

    def _exchange(self, data: bytes, progress: Progress) -> tuple[str, str]:
        progress(0)
        allowed = self._seconds + (_TO_ANSWER if self._is_up else _TO_START)
        if not self._is_up:
            self._start()
        self._reply, self._wrapped = b"", ""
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
        if self._reply.startswith(b"wrapped ") and self._reply.endswith(b"\n"):  # The run goes on.
            self._reply, self._wrapped = b"", self._reply.decode().strip().removeprefix("wrapped ")
            return self._has_replied()
        return self._reply.endswith(b"\n")


def _cause(kind: str, said: str) -> Words:
    """`said` is what the harness has to add: an exception, the operands, or the name of a memory error."""
    if kind in ("overflow", "wrapped"):
        operation, _, bits = said.partition(";")
        overflow = msg(
            "Signed integer overflow: {operation} does not fit in {bits} bits.",
            operation=operation,
            bits=bits,
        )
        return (overflow, msg("The value wrapped round.")) if kind == "wrapped" else overflow
    if kind == "index":
        index, _, array = said.partition(";")
        return msg("The index {index} is outside its array, {array}.", index=index, array=array)
    if kind == "misuse":
        known = _MEMORY_ERRORS.get(said.removeprefix("dynamic-").replace("underflow", "overflow"))
        return known or msg("The program misused memory ({error}).", error=said)
    return _CAUSES.get(kind) or shortened(said.removeprefix("java.lang."))


class _Calls:
    is_function = True

    def __init__(self, new_server: Callable[[str], _Server], signature: Signature, caveat: Words) -> None:
        self.caveat = caveat
        self.new_server, self.signature, self.takes_sizes = new_server, signature, signature.takes_sizes

    def together(self, cases: Iterable[Case], progress: Progress) -> Iterator[Response]:
        with self.new_server("function") as server:
            for case in cases:
                yield self._respond(server, case, progress)

    def alone(self, case: Case, progress: Progress) -> Response:
        with self.new_server("function") as server:
            return self._respond(server, case, progress)._replace(printed=server.end())

    def _respond(self, server: _Server, case: Case, progress: Progress) -> Response:
        response = server.respond(_request(case), progress)
        if server.has_overflowed and may_overflow(case):
            with self.new_server("wrapping") as lenient:
                return lenient.respond(_request(case), progress)
        return response

    def input_text(self, case: Case) -> str:
        return self.signature.input_text(case)


def _request(case: Case) -> str:
    plain = case.plain()
    rows = [[len(plain), len(plain[0])], *plain] if isinstance(case.problem, GridProblem) else [plain]
    return "\n".join(row if isinstance(row, str) else " ".join(map(str, row)) for row in rows)
