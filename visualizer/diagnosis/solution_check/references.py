"""Records a program and its references, until the table of one can be set beside the program's."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress, portion
from visualizer.diagnosis.solution_check.paired_replay import PairedReplay
from visualizer.diagnosis.solution_check.pairing import FEWEST_SAMPLES, match_of
from visualizer.diagnosis.solution_check.sheets import Sheet, View, sheet_of, views_of
from visualizer.languages.running import planned_call, record
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording

SECONDS = 5  # for one recording
_SAMPLES, _AT_ONCE = 6, 3
_MODEST, _PLENTY = 200, 12  # a number in an input, and a count of them


def paired_replay(
    program: Program, references: Sequence[Program], agreed: Sequence[str], progress: Progress
) -> PairedReplay | None:
    """`program` has the failing input, and `agreed` are inputs on which it is right."""
    inputs = [program.input, *sorted(dict.fromkeys(agreed), key=_promise, reverse=True)[:_SAMPLES]]
    if len(inputs) <= FEWEST_SAMPLES:
        return None
    parts = len(references) + 2
    own = _recorded(program, inputs, portion(progress, 0, parts))
    if not own:
        return None
    answers = None
    for done, reference in enumerate(references, 1):
        watch = portion(progress, done, parts)
        right = _recorded(reference, inputs, watch)
        answers = answers or [one.answer for one in right]
        if right and (replay := _replay(own, right, False, watch)):
            return replay
    # A table of suffixes is the reference's table of prefixes on the input back to front.
    watch = portion(progress, parts - 1, parts)
    if answers and (mirrored := _mirrored(references[0], inputs)):
        right = _recorded(references[0], mirrored, watch)
        if [one.answer for one in right] == answers:
            return _replay(own, right, True, watch)
    return None


def _promise(text: str) -> tuple[bool, int, int]:
    """An uneven input tells pairings apart best. One with a large number may make too large a table."""
    values = re.findall(r"\d+|[^\W\d]|[*.#]", re.sub(r"\w+ = ", "", text))
    greatest = max((int(one[:18]) for one in values if one.isdecimal()), default=0)
    return greatest <= _MODEST, min(len(values), _PLENTY) + len(set(values)), greatest


def _recorded(program: Program, inputs: Sequence[str], progress: Progress) -> list[Recording]:
    """Nothing, if it has no table on the first input."""
    run: Callable[[Program], Recording] = partial(record, progress=lambda _: progress(0), time_limit=SECONDS)
    first, *rest = (replace(program, input=text) for text in inputs)
    try:
        failing = run(first)  # alone, so that it is compiled only once
        if failing.error or not any(views_of(failing, False)):
            return []
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            return [failing, *pool.map(run, rest)]
    except InputError:  # The judge can call some programs that the recorder cannot.
        return []


def _mirrored(reference: Program, inputs: Sequence[str]) -> list[str]:
    calls = [planned_call(replace(reference, input=text)) for text in inputs]
    values = [list(call.arguments.values()) for call in calls if call]
    mirrored = [[*map(_back_to_front, each)] for each in values]
    return [] if mirrored == values else ["\n".join(map(json.dumps, each)) for each in mirrored]


def _back_to_front(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_back_to_front, reversed(value))]
    return value[::-1] if isinstance(value, str) else value


def _replay(
    own: Sequence[Recording], right: Sequence[Recording], is_mirrored: bool, progress: Progress
) -> PairedReplay | None:
    sound = None
    for own_sheets in _sheets(own, False):
        for right_sheets in _sheets(right, True):
            (failing, *ours), (wanted, *theirs) = own_sheets, right_sheets
            if not (failing and wanted and len(failing.keys) == len(wanted.keys)):
                continue
            samples = [(one, other) for one, other in zip(ours, theirs, strict=True) if one and other]
            match = match_of(samples, lambda _: progress(1))
            if match and (paired := match.applied(failing, wanted)):
                replay = PairedReplay(paired, match.harmless, is_mirrored)
                if replay.first_wrong is not None:
                    return replay
                if replay.is_sound and failing.table.name == own[0].main:
                    sound = sound or replay
    return sound


def _sheets(runs: Sequence[Recording], with_last_rows: bool) -> Iterator[list[Sheet | None]]:
    """For each view of the failing run, that view of every run."""
    for view in views_of(runs[0], with_last_rows):
        if first := sheet_of(runs[0], view):
            # On a small input an array may have one pass, and so not be seen to roll.
            alike = View(view.name, first.table.unrolled, view.last_row)
            yield [first, *(sheet_of(run, alike, len(first.keys)) for run in runs[1:])]
