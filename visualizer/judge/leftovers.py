"""Finds state that outlives a call. LeetCode runs all of a function's cases in one process."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from visualizer.base.messages import InputError, Message, Words, counted, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.judge.model import TIME_LIMIT
from visualizer.languages.following import Stopped
from visualizer.languages.harness import short_answer
from visualizer.languages.lasting import left_over
from visualizer.languages.model import Argument, EntryCall, Invocation, Response, Signature, Submission
from visualizer.languages.registry import toolchain
from visualizer.languages.running import planned_call
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Finding

_Session = Callable[[Sequence[int]], list[Response]]  # runs these cases in one fresh process


def leftover_state(
    program: Program,
    known: Mapping[int, str],
    progress: Progress = unwatched,
    *,
    time_limit: float = TIME_LIMIT,
    stop: threading.Event | None = None,
) -> Finding | None:
    """Warns of a case that answers differently after others. `known` has the answers of cases run alone."""
    calls = _calls(program)
    if len(calls) < 2:
        return None

    def watching(fraction: float) -> None:
        progress(fraction)
        if stop and stop.is_set():
            raise Stopped

    name = next(iter(calls.values())).name

    def bind(parameters: Sequence[str]) -> list[Argument]:
        given = ([call.arguments.get(one, "") for call in calls.values()] for one in parameters)
        # The longest value is the least likely to be an empty list, which shows no type.
        likes = (max(values, key=lambda value: len(repr(value))) for values in given)
        return [*map(Argument, parameters, likes)]

    signature = Signature(name, (name,), "", bind, has_any_result=True)
    submission = Submission(program.source, program.language, program.function)
    build = toolchain(program.language).build
    with (
        suppress(InputError, Stopped),  # Run takes some programs that a judge would not.
        build(submission, signature, min(time_limit, TIME_LIMIT), watching) as executable,
    ):
        names = [one.name for one in executable.arguments or ()]

        def session(order: Sequence[int]) -> list[Response]:
            responses: list[Response] = []
            with executable.session() as server:
                for index in order:
                    values = [calls[index].arguments[one] for one in names]
                    responses.append(server.respond(Invocation("", values, lambda: True), watching))
                    if responses[-1].kind != "answered":
                        break
            return responses

        is_callable = names and all(call.arguments.keys() == set(names) for call in calls.values())
        if is_callable and (seen := _first_difference([*calls], known, session)):
            return _warning(program, seen)
    return None


def _calls(program: Program) -> dict[int, EntryCall]:
    calls = {}
    for index, case in enumerate(program.cases if len(program.cases) > 1 else ()):
        with suppress(InputError):
            if case.input.strip() and (call := planned_call(program.choosing(index))):
                calls[index] = call
    return calls


def _first_difference(cases: Sequence[int], known: Mapping[int, str], session: _Session) -> Message | None:
    """The first case is run last too, so that it also comes after another."""
    order = [*cases, cases[0]]
    for place, (index, later) in enumerate(zip(order, session(order), strict=False)):
        if not place or later.kind == "slow" or (index in known and later.got == known[index]):
            continue
        [alone] = session([index])
        if alone.got is None or alone.got == later.got:
            continue
        # A program that draws random numbers differs from itself too, but not in the same way every time.
        is_steady = all(
            session([index])[0].got == alone.got and session(order[: place + 1])[-1].got == later.got
            for _ in range(2)
        )
        return _difference(index + 1, order[place - 1] + 1, alone.got, later) if is_steady else None
    return None


def _difference(case: int, previous: int, alone: str, later: Response) -> Message:
    facts = {"case": case, "previous": previous, "alone": short_answer(alone)}
    if later.got is None:
        return msg("Case {case} gives {alone} alone, but crashes after case {previous}.", **facts)
    facts["later"] = short_answer(later.got)
    return msg("Case {case} gives {alone} alone, but {later} after case {previous}.", **facts)


def culprits(program: Program) -> tuple[Words, int | None]:
    """Names what is left over, with the line of the first. Empty if the source does not show it."""
    found = left_over(program)
    if not found:
        return "", None
    named = counted(
        "{names} keeps what the last case left in it.",
        "{names} keep what the last case left in them.",
        len(found),
        names=", ".join(one.name for one in found),
    )
    return named, found[0].line


def _warning(program: Program, seen: Message) -> Finding:
    named, line = culprits(program)
    advice = msg(
        "LeetCode runs every case in one process, so a global, static or class variable must be reset on "
        "each call."
    )
    return Finding("leftover-state", line, (seen, named, advice))
