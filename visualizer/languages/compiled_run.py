"""One recorded run of C++ or Java: what its harness is given, and what is made of what it leaves."""

import json
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.base.progress import Progress, portion
from visualizer.languages.arguments import Header, arguments_for, as_a_judge_sends, input_text
from visualizer.languages.compiled import Built, words_for_fault
from visualizer.languages.early import EarlySteps, Viewer
from visualizer.languages.following import STEPS_LOST, UNREAD_INPUT, Stopped, cut_short, follow, outcome_of
from visualizer.languages.model import EntryCall, Heading
from visualizer.languages.outline import Function, Outline, entry_to_run
from visualizer.languages.rewriting.rewriter import Rewritten
from visualizer.languages.source import BadSource
from visualizer.languages.values import answer_text, arguments_json, misfit_error
from visualizer.process.limited import Ended, Limits, Process
from visualizer.solver.program.program import Program
from visualizer.tracing.analysis import analysed
from visualizer.tracing.model import Finding, Outcome, Recording
from visualizer.tracing.schema import FACTS_FILE

_INPUT, _REPLIES, _RUN_FACTS = "input.txt", "replies", "run.json"


class Job(NamedTuple):
    entry: Function
    arguments: dict[str, object]  # in the order of the parameters
    input: bytes  # those as JSON, or a whole program's standard input
    notes: list[Message]


class Runnable(NamedTuple):
    built: Built
    facts: Mapping[str, Any] | None  # what the rewriter knows of the source. None if it runs plain.
    note: Message | None = None


def job_of(program: Program, outline: Outline) -> Job:
    text = input_text(program.input)
    entry = entry_to_run(outline, text, program.function)
    if entry.is_main:
        is_unread = text.strip() and not outline.reads_input
        return Job(entry, {}, as_a_judge_sends(text), [UNREAD_INPUT] if is_unread else [])
    names = [one.name or f"_{place}" for place, one in enumerate(entry.parameters, 1)]
    given, notes = arguments_for(Header(entry.name, names, names), text)
    arguments = {name: given[name] for name in names}
    return Job(entry, arguments, arguments_json(list(arguments.values())), notes)


def readers(
    outline: Callable[[Program], Outline],
) -> tuple[
    Callable[[Program], str | None], Callable[[Program], EntryCall | None], Callable[[Program], list[Heading]]
]:
    """Returns a Toolchain's `entry_name`, `planned_call` and `headings`."""

    def entry_name(program: Program) -> str | None:
        entry = entry_to_run(outline(program), program.input, program.function)
        return None if entry.is_main else entry.name

    def planned_call(program: Program) -> EntryCall | None:
        job = job_of(program, outline(program))
        return None if job.entry.is_main else EntryCall(job.entry.name, job.arguments)

    def headings(program: Program) -> list[Heading]:
        return [
            Heading(
                one.name,
                [each.name for each in one.parameters],
                one.scopes[-1] if one.scopes else None,
                [each.type for each in one.parameters],
            )
            for one in outline(program).functions
        ]

    return entry_name, planned_call, headings


def until_stopped(stop: threading.Event | None, progress: Progress) -> Progress:
    """Returns the progress of a build, which Stop ends."""

    def watching(fraction: float) -> None:
        progress(fraction)
        if stop and stop.is_set():
            raise Stopped

    return watching


def rewritten(rewrite: Callable[[str], Rewritten], text: str, entry: Function) -> Rewritten:
    """Raises InputError if the rewriter cannot follow the text, which need not even compile."""
    try:
        text, facts = rewrite(text)
    except InputError:
        raise
    except Exception as error:  # Whatever the cause, the user can still have the answer or the error.
        raise InputError(msg("The program could not be followed, so it ran without its steps.")) from error
    # The answer of a `main` is what it prints last.
    return Rewritten(text, facts if entry.is_main else facts | {"entry": entry.name})


def unfollowed(built: Built, error: InputError) -> Runnable:
    """Returns the plain build, for a program that met this error when it was made to record its steps."""
    if isinstance(error, BadSource):
        note = msg(
            "Line {line} could not be followed, so the program ran without its steps.", line=error.line
        )
    else:
        note = msg("The program could not be followed, so it ran without its steps.")
    return Runnable(built, None, note)


def run(
    runnable: Runnable,
    job: Job,
    limits: Limits,
    stop: threading.Event | None,
    progress: Progress,
    viewer: Viewer | None,
) -> Recording:
    built, facts, note = runnable
    folder, replies = built.folder, built.folder / _REPLIES
    (folder / _INPUT).write_bytes(job.input)
    replies.touch()
    environment = {**built.environment, "DPV_ROLE": "once", "DPV_REPLIES": _REPLIES}
    environment["DPV_LOG"] = "" if facts is None else "."

    def reported() -> bool:
        return replies.stat().st_size > 0 and replies.read_bytes().endswith(b"\n")

    # It is not left to end by itself, since a JVM first waits 0.3 s for the thread that listens for Stop.
    handed_over = reported if facts is None else (folder / _RUN_FACTS).exists
    with Process(built.command, folder, limits, stdin=None, environment=environment) as child:
        ended = child.end(follow(child, portion(progress, 0, 2), stop, reported, handed_over))
    notes: list[Words] = [*job.notes, *filter(None, [note])]
    if facts is not None and not _joined(facts, folder):
        notes.append(STEPS_LOST)
    reply = replies.read_bytes().decode(errors="replace").partition("\n")[0]
    outcome = _outcome(reply, ended, built, job.entry, limits, notes, progress)
    EarlySteps(folder, viewer).before_the_analysis(lambda _: progress(0.5))
    return analysed(folder, outcome, portion(progress, 1, 2))


def _joined(facts: Mapping[str, Any], folder: Path) -> bool:
    """Completes the log, from what the rewriter knew and what the run found. Returns whether it could."""
    try:
        found = json.loads((folder / _RUN_FACTS).read_bytes().decode(errors="replace"))
    except (OSError, ValueError):
        return False
    (folder / FACTS_FILE).write_bytes(json.dumps({**facts, **found}).encode())
    return True


def _outcome(
    reply: str,
    ended: Ended,
    built: Built,
    entry: Function,
    limits: Limits,
    notes: list[Words],
    progress: Progress,
) -> Outcome:
    kind, _, details = reply.replace("\r", "\n").partition(" ")
    if kind == "misfit":
        raise misfit_error(entry, details)
    if kind == "returned":
        return outcome_of(ended, limits, answer_text(details), None, notes)
    if kind == "status" or not (kind or ended.cut):
        status = int(details or ended.status)
        if entry.is_main and status >= 0:
            return outcome_of(ended, limits, None, None, notes, status)
        error = Finding("exception", None, msg("The program ended with exit({status}).", status=status))
        return outcome_of(ended, limits, None, error, notes)
    place, _, said = details.partition(";")
    line = built.line_at(place, lambda _: progress(0.5)) if place else None
    if "OutOfMemoryError" in said or "bad_alloc" in said:
        error = cut_short("memory", limits, line)
    elif ended.cut and kind in ("", "time"):
        error = cut_short(ended.cut, limits, line)
    else:
        error = Finding("exception", line, words_for_fault(kind, said))
    return outcome_of(ended, limits, None, error, notes)
