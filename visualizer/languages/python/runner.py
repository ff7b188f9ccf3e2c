"""Runs a program in a child process, and takes back its answer and its steps."""

import json
import marshal
import platform
import re
import sys
import threading
import time
from pathlib import Path
from typing import Any, cast

from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.base.progress import Progress, portion
from visualizer.languages.early import EarlySteps, Viewer
from visualizer.languages.following import STEPS_LOST, cut_short, follow, outcome_of
from visualizer.languages.python.child import protocol, stuck
from visualizer.languages.python.dialects import PYTHON_2, lacks_an_old_name
from visualizer.languages.python.task import task_of
from visualizer.languages.source import BadSource
from visualizer.process.limited import Cut, Ended, Limits, Process, scratch, with_a_console
from visualizer.solver.program.program import Program
from visualizer.tracing.analysis import analysed
from visualizer.tracing.model import Finding, Recording
from visualizer.tracing.schema import FACTS_FILE

_CHILD = Path(protocol.__file__).with_name("__main__.py")
# With a fixed seed, a set of strings has the same order in every run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", "OPENBLAS_NUM_THREADS": "1"}
_TO_DUMP = 0.5  # seconds


def record(
    program: Program, limits: Limits, stop: threading.Event | None, progress: Progress, viewer: Viewer | None
) -> Recording:
    task, stdin, notes = task_of(program)
    with scratch() as folder:
        (folder / protocol.TASK).write_bytes(marshal.dumps(cast(Any, task)))
        (folder / protocol.INPUT).write_bytes(stdin)
        early = EarlySteps(folder, viewer)
        with early.during_the_run(), started(folder, limits) as child:
            ended = child.end(_follow(child, folder, portion(progress, 0, 2), stop))
        report = _read_json(folder / protocol.REPORT) or {"line": stuck_line(folder)}
        said = notes if (folder / FACTS_FILE).exists() else [*notes, STEPS_LOST]
        error = _error(report, ended, limits)
        outcome = outcome_of(ended, limits, report.get("answer"), error, said, report.get("status"))
        outcome = outcome._replace(warnings=_not_imported(report))
        early.before_the_analysis(lambda _: progress(0.5))
        return analysed(folder, outcome, portion(progress, 1, 2))


def started(folder: Path, limits: Limits, *arguments: str) -> Process:
    """Starts the child on the task in `folder`."""
    (empty := folder / "work").mkdir()
    command = [with_a_console(sys.executable), "-P", "-X", "utf8", str(_CHILD), str(folder), *arguments]
    return Process(command, folder, limits, stdin=None, cwd=empty, environment=_ENVIRONMENT)


def _follow(child: Process, folder: Path, progress: Progress, stop: threading.Event | None) -> Cut | None:
    """The child waits at its end to be killed, so that all that it started can still be found."""
    reported, handed_over = (folder / protocol.REPORT).exists, (folder / FACTS_FILE).exists
    return follow(child, progress, stop, reported, handed_over, lambda: fetch_stack(child, folder))


def _read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path.exists() else {}


def fetch_stack(child: Process, folder: Path) -> None:
    """Makes a child that does not answer write its stack, for `stuck_line`. It may not survive."""
    (folder / protocol.STUCK).write_bytes(b"")
    stuck.request_stack(folder, child.pid)
    deadline = child.age + _TO_DUMP
    while stuck_line(folder) is None and child.status is None and child.age < deadline:
        time.sleep(0.002)


def stuck_line(folder: Path) -> int | None:
    dump = folder / protocol.STUCK
    text = dump.read_text("utf-8", "replace") if dump.exists() else ""
    found = re.search(rf'File "{re.escape(protocol.FILENAME)}", line (\d+) ', text)
    return int(found[1]) if found else None


def _not_imported(report: dict[str, Any]) -> list[Finding]:
    lines = report.get("not_imported")
    if not lines:
        return []
    message = msg(
        "The program never imports {names}. It runs here, but plain Python and a judge of whole programs "
        "stop with a NameError.",
        names=", ".join(lines),
    )
    return [Finding("not-imported", next(iter(lines.values())), message)]


def _error(report: dict[str, Any], ended: Ended, limits: Limits) -> Finding | None:
    line = report.get("line")
    if raised := report.get("raised"):
        if raised["memory"]:
            return cut_short("memory", limits, line)
        refuse_a_failed_import(raised, line)
        return Finding("exception", line, words_for_raised(raised))
    if report.get("finished"):
        return None
    if ended.cut:
        return cut_short(ended.cut, limits, line)
    return Finding("exception", line, msg("Python itself ended, with status {status}.", status=ended.status))


def refuse_a_failed_import(raised: dict[str, Any], line: int | None) -> None:
    """Raises InputError for an ImportError: what this computer lacks may be no fault of the program."""
    if "library" not in raised:
        return
    version = platform.python_version()
    if lacks_an_old_name(raised["text"]):
        cause = msg("{error}. {remark}", error=raised["text"], remark=PYTHON_2)
    elif raised["library"]:
        cause = msg(
            "The library “{name}” is not installed for this Python {version}, so the program cannot be run.",
            name=raised["library"],
            version=version,
        )
    else:
        cause = msg("An import fails in Python {version}: {error}", version=version, error=raised["text"])
    raise BadSource(cause, line, 1) if line else InputError(cause)


def words_for_raised(raised: dict[str, Any]) -> Words:
    kind, text = raised["kind"], raised["text"]
    said = f"{kind}: {text}" if text else kind
    if "room" in raised:
        return _too_deep(said, raised["asked"], raised["room"])
    if lacks_an_old_name(text):
        return msg("{error}. {remark}", error=said, remark=PYTHON_2)
    if kind == "EOFError":
        return msg("{error}. The program reads more lines than its input has.", error=said)
    return said


def _too_deep(said: str, asked: int, room: int | None) -> Message:
    if room is None:
        return msg(
            "{error}. The recursion limit is {limit:,}. Raise it with sys.setrecursionlimit, unless the "
            "recursion never ends.",
            error=said,
            limit=asked,
        )
    if asked > room:
        return msg(
            "{error}. The depth limit here is {room:,} frames, which is less than the program asks for.",
            error=said,
            room=room,
        )
    return msg("{error}. The recursion may never reach a base case.", error=said)
