"""What C++ and Java share: calling a compiler, and the application's side of their harnesses."""

import re
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.base.progress import Progress
from visualizer.languages.harness import MOST_PRINTED, Executable, HarnessServer, past_limit, short_answer
from visualizer.languages.model import Invocation, Response, Signature, Submission
from visualizer.languages.outline import Function
from visualizer.languages.source import BadSource
from visualizer.languages.values import answer_text, arguments_json, misfit_error, whole_if_it_is
from visualizer.process.limited import Ended, Limits, Process, scratch

_TO_COMPILE = Limits(seconds=120)
# A harness keeps the time itself, so that it can name the line. These are for when it cannot.
_TO_START, _TO_ANSWER = 10, 1
_SHARE_ONCE_SLOW = 0.1  # of the time limit, for a checked build that has already been too slow
_MOST_SHOWN = 2000  # characters of what a function prints
_ERROR = re.compile(r"(?:error: |sorry, |(?=undefined reference|Undefined symbols))(.*)")
_INSTALLERS = {"linux": ("apt", "dnf", "pacman"), "darwin": ("xcode-select", "brew"), "win32": ("winget",)}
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
_descriptions: dict[tuple[object, ...], str] = {}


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


def self_description(command: Sequence[str], progress: Progress) -> str:
    """Returns what a compiler says when it is asked about itself, or "" if it fails.

    It is asked once while the application runs, unless its file changes. The file alone would not do for
    the cache's keys, as on a Mac it only passes the command on.
    """
    key = (*command, Path(command[0]).stat().st_mtime_ns)
    if not _descriptions.get(key):
        with scratch() as folder:
            ended = tool(command, folder, progress)
        _descriptions[key] = "" if ended.status else ended.stdout + ended.stderr
    return _descriptions[key]


def missing(needs: Message, packages: Mapping[str, str]) -> InputError:
    """Says how to install a compiler here. `packages` has a command for each of `_INSTALLERS`."""
    usual = _INSTALLERS.get(sys.platform, _INSTALLERS["linux"])
    present = [one for one in usual if one in packages and shutil.which(one)]
    commands = [packages[one] for one in present[:1] or usual if one in packages]
    return InputError(msg("{needs} To install it, run: {command}", needs=needs, command=_either(commands)))


def _either(commands: Sequence[str]) -> Words:
    first, *rest = commands
    return msg("{first}, or {second}", first=first, second=_either(rest)) if rest else first


def first_error(output: str) -> str:
    error = _ERROR.search(output)
    return (error[1] if error else output).strip()


def compile_error(
    output: str, filename: str, text: str, entry: Function | None, cause: Message | None = None
) -> InputError:
    """Returns the first error. One inside a template is put at the user's line that led to it."""
    error = _ERROR.search(output)
    cause = cause or msg("It does not compile: {cause}", cause=short_answer(first_error(output)))
    places = list(re.finditer(rf"{re.escape(filename)}:(\d+)(?::(\d+))?", output))
    before = [place for place in places if error and place.start() < error.start()]
    last = text.rstrip().count("\n") + 1
    if place := next(iter(before[-1:] or places), None):
        return BadSource(cause, min(int(place[1]), last), int(place[2] or 1))
    if first_error(output).startswith("expected"):  # What is left unfinished runs on into our own code.
        return BadSource(cause, last, 1)
    return BadSource(cause, entry.line, 1) if entry else InputError(cause)


def executable_of(
    built: Built, submission: Submission, entry: Function, signature: Signature, time_limit: float
) -> Executable:
    arguments = None if entry.is_main else entry.arguments(signature)
    role = "program" if arguments is None else "function"
    as_run = submission._replace(function=entry.label)
    return Executable(
        as_run, arguments, partial(_CompiledServer, built, entry, role), time_limit, built.caveat
    )


class _CompiledReply(NamedTuple):
    kind: str
    details: str
    wrapped: str  # the details of an overflow that the run went on from


class _CompiledServer(HarnessServer[_CompiledReply]):
    """Speaks to resources/judge/harness.cpp or Harness.java.

    The role is "program", "function", or "wrapping" for a function whose overflows wrap round.
    """

    def __init__(self, built: Built, entry: Function, role: str, time_limit: float) -> None:
        super().__init__(time_limit)
        self._built, self._entry, self._role = built, entry, role
        self._seconds = time_limit  # that this build gets

    def respond_alone(self, invocation: Invocation, progress: Progress) -> Response:
        response = self.respond(invocation, progress)
        if self._role == "program":
            return response
        self.close()
        return response._replace(printed=self._process.end().stdout[:_MOST_SHOWN])

    def forget(self) -> None:
        if self._role != "program":  # The harness starts a whole program afresh for each case.
            self.close()
            self._seconds = self._time_limit

    def _start(self) -> None:
        built, replies = self._built, f"replies-{uuid4().hex}"
        environment = {
            **built.environment,
            "DPV_ROLE": self._role,
            "DPV_REPLIES": replies,
            "DPV_SECONDS": str(min(self._seconds, 10**6)),
            "DPV_MOST_PRINTED": str(MOST_PRINTED),
        }
        self._launch(
            built.folder / replies,
            lambda: Process(built.command, built.folder, Limits(), stdin=None, environment=environment),
        )

    def _exchange(self, invocation: Invocation, progress: Progress) -> _CompiledReply:
        allowed = self._seconds + (_TO_ANSWER if self._is_up else _TO_START)
        if not self._is_up:
            self._start()
        data = invocation.stdin.encode() if self._entry.is_main else arguments_json(invocation.values)
        self._send(b"%d\n%b" % (len(data), data))
        limits, wrapped = self._limits(allowed), ""
        while True:
            cut = self._wait(limits, progress)
            if (line := self._take_reply()) is None:
                line = cut or f"ended {self._process.end().status}"
            kind, _, details = line.partition(" ")
            if kind != "wrapped":
                return _CompiledReply(kind, re.sub("\r+", "\n", details), wrapped)
            wrapped = details.strip()

    def _is_out_of_memory(self, reply: _CompiledReply) -> bool:
        return reply.kind == "memory" or (reply.kind == "exception" and "OutOfMemoryError" in reply.details)

    def _response(self, reply: _CompiledReply, invocation: Invocation, progress: Progress) -> Response:
        kind, details, wrapped = reply
        if kind in ("returned", "printed"):
            got = answer_text(details, whole_if_it_is) if kind == "returned" else details
            cause, line = self._fault("wrapped", wrapped, progress) if wrapped else ("", None)
            return Response("answered", got, cause, line)
        if self._role != "program" or kind in ("time", "memory", "output", "ended"):
            self.close()
        if kind == "misfit":
            raise misfit_error(self._entry, details)
        if kind in ("status", "ended"):
            return Response("crashed", None, msg("The program ended with exit({status}).", status=details))
        if kind == "overflow" and self._role == "function" and invocation.may_overflow():
            with _CompiledServer(self._built, self._entry, "wrapping", self._time_limit) as lenient:
                return lenient.respond(invocation, progress)
        cause, line = self._fault(kind, details, progress)
        if kind in ("time", "memory", "stack") and (built := self._built.optimised(progress)):
            if kind == "time":
                self._seconds = self._time_limit * _SHARE_ONCE_SLOW
            with _CompiledServer(built, self._entry, self._role, self._time_limit) as server:
                second = server.respond(invocation, progress)
            if second.kind == "answered" or (second.kind, kind) == ("crashed", "time"):
                return second
        if kind in ("time", "memory", "output"):
            return past_limit(kind, self._time_limit, line)
        return Response("crashed", None, cause, line)

    def _fault(self, kind: str, details: str, progress: Progress) -> tuple[Words, int | None]:
        """Returns its cause and its line."""
        place, _, said = details.partition(";")
        return words_for_fault(kind, said), self._built.line_at(place, progress) if place else None


def words_for_fault(kind: str, said: str) -> Words:
    """Words a fault. `said` is the harness's detail: an exception, the operands, or a memory error's name."""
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
    return _CAUSES.get(kind) or short_answer(said.removeprefix("java.lang."))
