"""Inputs from the user's generator. One is made simpler by answering its calls to `random` with less."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from random import Random

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.base.resources import resource
from visualizer.judge.model import HelperError, Input
from visualizer.judge.rules import MOST_VALUES
from visualizer.judge.spec import Spec, Trial, key_of
from visualizer.languages.harness import HarnessServer, short_answer
from visualizer.languages.model import Argument, Invocation, Signature, Submission
from visualizer.languages.python.source import parsed
from visualizer.languages.registry import toolchain
from visualizer.languages.source import BadSource

GENERATED = msg("Inputs from your generator")
_BATCH, _LEAST_BATCHES = 25, 8  # Each batch is tried from small to large.
_ENOUGH = 2_000_000  # values in all
_SEEDS_APART = 10_000
_EFFORT, _A_REPLAY = 3_000_000, 600  # in choices
_MOST_TIES = 8
_SECONDS = 5.0
_ARGUMENTS = [Argument("source", ""), Argument("seed", 0), Argument("choices", [0])]


@contextmanager
def generating(
    source: str, spec: Spec, seed: int, time_limit: float, progress: Progress
) -> Iterator["Generator"]:
    try:
        text = parsed(source).text
    except BadSource as error:
        raise HelperError("generator", error.cause, error.line) from None
    except InputError as error:
        raise HelperError("generator", error.message) from None
    host = Submission(resource("judge", "generate.py").read_text(encoding="utf-8"), "python", "generate")
    signature = Signature("", (), "", lambda _: _ARGUMENTS)
    built = toolchain("python").build(host, signature, max(time_limit, _SECONDS), progress)
    with built as executable, executable.session() as server:
        yield Generator(text, spec, seed * _SEEDS_APART + 1, server, progress)


class Generator:
    def __init__(
        self, source: str, spec: Spec, first_seed: int, server: HarnessServer[object], progress: Progress
    ) -> None:
        self._source, self._spec, self._server, self._progress = source, spec, server, progress
        self._seeds = count(first_seed)
        self._origins: dict[str, tuple[int, list[int]]] = {}  # the seed and the choices that made a case
        self._replays: dict[tuple[int, tuple[int, ...]], tuple[Input, list[int]] | None] = {}
        self._effort = _EFFORT
        self.was_too_large = False
        self.stages = [self._shorter, self._plainer]

    def trials(self, chance: Random, plenty: int) -> Iterator[Trial]:
        spent = 0
        for _ in range(_LEAST_BATCHES + 2 * plenty):
            batch: list[Input] = []
            while len(batch) < _BATCH and spent < _ENOUGH:
                seed = next(self._seeds)
                case, choices = self._made(seed, None)
                self._origins.setdefault(key_of(case), (seed, choices))
                spent += (values := self._spec.size(case).values)
                if values > MOST_VALUES:
                    self.was_too_large = True
                else:
                    batch.append(case)
            yield from (Trial(GENERATED, case) for case in sorted(batch, key=self._spec.size))

    def _made(self, seed: int, choices: list[int] | None) -> tuple[Input, list[int]]:
        response = self._server.respond(Invocation(values=[self._source, seed, choices]), self._progress)
        on_seed = msg("Its seed was {seed}.", seed=seed)
        if response.got is None:
            self._effort = 0
            raise HelperError("generator", (response.cause, on_seed))
        printed, made, error, line = json.loads(response.got)
        if error:
            raise HelperError(
                "generator", (msg("It crashed with {error}.", error=short_answer(error)), on_seed), line
            )
        if not printed.strip():
            raise HelperError("generator", (msg("It printed nothing."), on_seed))
        try:
            return self._spec.case_in(printed), made
        except InputError as unread:
            quoted = msg("It printed “{text}”.", text=short_answer(printed.strip()))
            raise HelperError("generator", (quoted, unread.message, on_seed)) from None

    def _replayed(self, seed: int, choices: list[int], than: list[int]) -> tuple[Input, list[int]] | None:
        """Returns the input and the choices that were really used, if those are simpler."""
        asked = seed, tuple(choices)
        self._effort -= len(choices) + _A_REPLAY * (asked not in self._replays)
        if self._effort < 0:
            return None
        if asked not in self._replays:
            try:
                self._replays[asked] = self._made(seed, choices)
            except HelperError:  # No seed need ever make these choices.
                self._replays[asked] = None
        if (replay := self._replays[asked]) is None:
            return None
        case, made = replay
        if _complexity(made) >= _complexity(than):
            return None
        known = self._origins.get(key := key_of(case))
        if known is None or _complexity(made) < _complexity(known[1]):
            self._origins[key] = seed, made
        return case, made

    def _shorter(self, case: Input) -> Iterator[Input]:
        """Lowers a choice that is a count, and drops the choices that it no longer needs from each place."""
        seed, choices = self._origins.get(key_of(case), (0, []))
        for place, choice in enumerate(choices):
            for lower in _nearer_zero(choice):
                lowered = [*choices[:place], lower, *choices[place + 1 :]]
                found = self._replayed(seed, lowered, choices)
                if self._effort < 0:
                    return
                if found is None or not (spare := len(choices) - len(found[1])):
                    break
                yield found[0]
                for rest in _without(lowered[place + 1 :], spare, abs(choice - lower)):
                    if other := self._replayed(seed, lowered[: place + 1] + rest, choices):
                        yield other[0]

    def _plainer(self, case: Input) -> Iterator[Input]:
        seed, choices = self._origins.get(key_of(case), (0, []))
        ties = [value for value, times in Counter(choices).most_common(_MOST_TIES) if times > 1]
        for value in ties:  # A fault may need them to stay equal.
            for lower in _nearer_zero(value):
                if found := self._replayed(
                    seed, [lower if one == value else one for one in choices], choices
                ):
                    yield found[0]
        for place, choice in enumerate(choices):
            for lower in _nearer_zero(choice):
                if self._effort < 0:
                    return
                if found := self._replayed(seed, [*choices[:place], lower, *choices[place + 1 :]], choices):
                    yield found[0]


def _complexity(choices: Sequence[int]) -> tuple[int, list[int]]:
    return len(choices), [*map(abs, choices)]


def _nearer_zero(number: int) -> list[int]:
    """Returns the boldest step first: for 100, that is 0, 1, 2, 50, 75, 88 and so on to 99."""
    size, sign = abs(number), 1 if number > 0 else -1
    sizes = [0, 1, 2, *(size - (size >> shift) for shift in range(1, size.bit_length()))]
    return [sign * one for one in dict.fromkeys(sizes) if one < size]


def _without(choices: list[int], spare: int, items: int) -> Iterator[list[int]]:
    """Yields them less `spare`, which made so many items: as one run, or as a run from each of two lists."""
    step = max(1, spare // items if spare < 8 else spare)
    for start in range(0, len(choices) - spare + 1, step):
        yield choices[:start] + choices[start + spare :]
    half, middle = spare // 2, len(choices) // 2
    if half and not spare % 2:
        for start in range(0, middle - half + 1, half):
            yield choices[:start] + choices[start + half : middle + start] + choices[middle + start + half :]
