"""Records a program and its references, until the table of one can be set beside the program's."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress, portion
from visualizer.diagnosis.solution_check.paired_replay import PairedReplay
from visualizer.diagnosis.solution_check.pairing import FEWEST_SAMPLES, match_of
from visualizer.diagnosis.solution_check.sheets import Sheet, sheet_of, views_of
from visualizer.languages.running import planned_call, record
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording

SECONDS = 10  # for one recording, of several at once on a machine that may be busy
_SAMPLES, _AT_ONCE = 6, 3
_MODEST, _PLENTY = 200, 12  # a number in an input, and a count of them
_DULL = ("0", "-1", "false")


def paired_replay(
    program: Program, references: Sequence[Program], agreed: Mapping[str, str], progress: Progress
) -> PairedReplay | None:
    """`program` has the failing input. `agreed` has inputs on which it is right, with their answers."""
    samples = _most_telling(agreed)
    if len(samples) < FEWEST_SAMPLES:
        return None
    inputs, further = [program.input, *samples[:_SAMPLES]], samples[_SAMPLES : 3 * _SAMPLES]
    shares = [portion(progress, part, len(references) + 2) for part in range(len(references) + 2)]
    if not (own := _recorded(program, inputs, shares[0])):
        return None
    answers = None
    for reference, watch in zip(references, shares[1:], strict=False):
        if not (right := _recorded(reference, inputs, watch)):
            continue
        answers = answers or [one.answer for one in right]
        replay, needs_more = _replay(own, right, False, watch)
        if needs_more and further:
            more = (_recorded(one, further, watch) for one in (program, reference))
            replay, _ = _replay(own + next(more), right + next(more), False, watch)
            further = []
        if replay:
            return replay
    # A table of suffixes is the reference's table of prefixes on the input back to front.
    if answers and (mirrored := _mirrored(references[0], inputs)):
        right = _recorded(references[0], mirrored, shares[-1])
        if [one.answer for one in right] == answers:
            return _replay(own, right, True, shares[-1])[0]
    return None


def _most_telling(agreed: Mapping[str, str]) -> list[str]:
    """The commonest answer is usually that there is no way, from an empty table, so the others take turns."""
    by_answer = defaultdict(list)
    for text in sorted(agreed, key=_promise, reverse=True):
        by_answer[agreed[text]].append(text)
    dullest = max(by_answer, key=lambda answer: len(by_answer[answer]), default=None)
    turns = {
        text: (turn + 1) * (3 if answer == dullest or answer in _DULL else 1)
        for answer, texts in by_answer.items()
        for turn, text in enumerate(texts)
    }
    return sorted(turns, key=lambda text: _promise(text) / turns[text], reverse=True)


def _promise(text: str) -> float:
    """An uneven input tells pairings apart best. One with a large number may make too large a table."""
    values = re.findall(r"\d+|[^\W\d]|[*.#]", re.sub(r"\w+ = ", "", text))
    is_modest = all(len(one) < 4 and int(one) <= _MODEST for one in values if one.isdecimal())
    return (min(len(values), _PLENTY) + min(len(set(values)), _PLENTY // 2)) / (1 if is_modest else 5)


def _recorded(program: Program, inputs: Sequence[str], progress: Progress) -> list[Recording]:
    """Nothing, if it has no table on its second input, which is larger than the failing one."""
    run: Callable[[Program], Recording] = partial(record, progress=lambda _: progress(0), time_limit=SECONDS)
    cases = [replace(program, input=text) for text in inputs]
    try:
        sample = run(cases.pop(at := min(1, len(cases) - 1)))  # alone, so that it is compiled only once
        if not sample.tables:
            return []
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            rest = list(pool.map(run, cases))
    except InputError:  # The judge can call some programs that the recorder cannot.
        return []
    return [*rest[:at], sample, *rest[at:]]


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
) -> tuple[PairedReplay | None, bool]:
    """Also returns whether further samples might confirm a pairing that these leave in doubt."""
    sound, needs_more = None, False
    for rank, (failing, *ours) in enumerate(_sheets(own, False)):
        for wanted, *theirs in _sheets(right, True):
            if not (failing and wanted and len(failing.keys) == len(wanted.keys)):
                continue
            samples = [(one, other) for one, other in zip(ours, theirs, strict=False) if one and other]
            if (match := match_of(samples, is_mirrored, lambda _: progress(1))) is None:
                continue
            if not match.holds:
                needs_more |= not any(sample.faults for sample in match.samples)
            elif paired := match.applied(failing, wanted):
                replay = PairedReplay(paired, match.harmless, is_mirrored)
                if replay.first_wrong is not None:
                    return replay, False
                if replay.is_sound and rank < 1 + failing.table.rolls:  # It is the main table.
                    sound = sound or replay
    return sound, needs_more and not sound


def _sheets(runs: Sequence[Recording], with_last_rows: bool) -> Iterator[list[Sheet | None]]:
    """Each view of every run. The longest sample decides, since a short run may not be seen to roll."""
    longest = max(runs[1:], key=lambda run: len(run.table(run.main)) if run.main else 0)
    for view in views_of(longest, with_last_rows):
        yield [sheet_of(run, view) for run in runs]
