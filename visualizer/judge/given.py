"""The Spec of any problem that is told by its examples: a page's, a gallery entry's or the user's own."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from visualizer.base.messages import InputError, msg
from visualizer.judge.comparing import Comparison
from visualizer.judge.layouts import LayoutFinder
from visualizer.judge.model import UNKNOWN, InputForm
from visualizer.judge.output import MarkedText
from visualizer.judge.rules import Rules, made_inputs, simplifiers
from visualizer.judge.spec import Size, Spec, Trial
from visualizer.languages.arguments import Header, arguments_for, as_a_judge_sends
from visualizer.languages.model import Argument, Response, Signature
from visualizer.solver.shrinking import Simplifier

_BY_HAND = 30  # values


@dataclass(frozen=True)
class Given:
    """One input, as the judge sends it."""

    text: str
    values: Mapping[str, Any] | None = field(
        compare=False
    )  # by name. None for standard input that is not read.

    def plain(self) -> str:
        return self.text

    @cached_property
    def size(self) -> Size:
        if self.values is None:
            tokens = self.text.split()
            numbers = [abs(int(one)) for one in tokens if re.fullmatch(r"-?\d{1,18}", one)]
            others = sum(len(one) for one in tokens if not re.fullmatch(r"-?[\d.]{1,18}", one))
            return Size(len(numbers) + others, max(numbers, default=0))
        return _size_of([*self.values.values()])


def _size_of(items: list[Any]) -> Size:
    count = greatest = 0
    for item in items:
        if isinstance(item, list):
            inner = _size_of(item)
            count, greatest = count + inner.values, max(greatest, inner.greatest)
        elif isinstance(item, str):
            count += len(item)
        else:
            count += 1
            if isinstance(item, int) and abs(item) > greatest:
                greatest = abs(item)
    return Size(count, greatest)


class _StandardInput(NamedTuple):
    given: tuple[str, ...] = ()

    def text(self, case: Given) -> str:
        return case.text


def spelt(values: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{name} = {json.dumps(value, separators=(',', ':'), ensure_ascii=False)}"
        for name, value in values.items()
    )


@dataclass(frozen=True)
class GivenSpec(Spec):
    names: tuple[str, ...] | None  # of a function's arguments. None for standard input.
    method: str
    rules: Rules | None
    comparison: Comparison
    samples: Sequence[str] = ()  # inputs that show the arguments' types
    makes_inputs: bool = True  # Rules that bound nothing would only be guessed at.

    def case_in(self, text: str) -> Given:
        if self.names is not None:
            values = arguments_for(Header(self.method, self.names, self.names), text)[0]
            return self._case_of(values)
        sent = as_a_judge_sends(text).decode()
        try:
            return Given(sent, self.rules.values_of(sent) if self.rules and self.makes_inputs else None)
        except InputError:
            return Given(sent, None)

    def _case_of(self, values: Mapping[str, Any]) -> Given:
        if self.names is None:
            assert self.rules
            return Given(as_a_judge_sends(self.rules.text_of(dict(values))).decode(), values)
        ordered = {name: values[name] for name in self.names}
        return Given(spelt(ordered), ordered)

    def is_legal(self, case: Given) -> bool:
        """As far as the rules can tell."""
        if not (self.rules and self.makes_inputs):
            return True
        try:
            return not self.rules.broken_by(self.rules.values_of(case.text))
        except InputError:
            return False

    def trials(self, chance: Random, plenty: int) -> Iterator[Trial]:
        if self.rules and self.makes_inputs:
            for kind, values in made_inputs(self.rules, chance, plenty):
                yield Trial(kind, self._case_of(values))

    @cached_property
    def stages(self) -> list[Simplifier[Given]]:
        def on_cases(stage: Simplifier[Any]) -> Simplifier[Given]:
            return lambda case: () if case.values is None else map(self._case_of, stage(dict(case.values)))

        return [*map(on_cases, simplifiers(self.rules))] if self.rules and self.makes_inputs else []

    def size(self, case: Given) -> Size:
        return case.size

    def work(self, case: Given) -> int:
        return case.size.values

    def is_small(self, case: Given) -> bool:
        return case.size.values <= _BY_HAND

    def expected(self, case: Given) -> str:
        return UNKNOWN

    def allows_answer(self, answer: str) -> bool:
        return self.rules is None or self.rules.allows_answer(answer)

    def agrees(self, got: str, expected: str) -> bool:
        return self.comparison.agrees(got, expected, self.names is None)

    def answer_in(self, response: Response, expected: str) -> Response:
        """Tells a right answer with something before or after it from a wrong one.

        With `3` expected, `Answer: 3` and `[0, 1, 3]` above `3` are right. `1 3` is not, since a longer list
        is a likelier mistake than a bare number printed on the answer's own line.
        """
        if self.names is not None or response.got is None:
            return response
        marked = MarkedText(response.got)
        text = marked.text.rstrip()
        if expected and not self.agrees(text, expected):
            for start, end in _places_for(expected, text):
                if self.agrees(text[start:end], expected):
                    extra = marked.extra_in(0, start) or marked.extra_in(end, len(text))
                    return response._replace(got=text[start:end].strip(), extra=extra)
        return response._replace(got=text)

    @cached_property
    def signature(self) -> Signature:
        usage = msg("standard input") if self.names is None else f"({', '.join(self.names)})"
        return Signature(msg("this problem"), (self.method,), usage, self._bind, has_any_result=True)

    def _bind(self, parameters: Sequence[str]) -> list[Argument]:
        if self.names is None:
            return [Argument("", "")] * (len(parameters) + 1)  # No function fits.
        known = [self.case_in(one).values or {} for one in self.samples]
        names = parameters if sorted(parameters) == sorted(self.names) else self.names
        # The longest is the least likely to be an empty list, which shows no type.
        return [
            Argument(name, max((one[name] for one in known), key=lambda one: len(repr(one)), default=""))
            for name in names
        ]

    def values(self, case: Given) -> Mapping[str, Any]:
        return case.values or {}

    def call_text(self, case: Given, arguments: Sequence[Argument]) -> str:
        return case.text

    def layout_for(self, source: str, finder: LayoutFinder) -> InputForm:
        if self.names is not None:
            raise InputError(
                msg(
                    "It reads standard input, but the inputs are a function's arguments: {names}.",
                    names=", ".join(self.names),
                )
            )
        return _StandardInput()


def _places_for(expected: str, text: str) -> Iterator[tuple[int, int]]:
    """Yields where an answer like this one may be: the last lines, with or without a label, or the first."""
    count = len(expected.strip().split("\n"))
    above, *last = text.rsplit("\n", count) if text.count("\n") >= count else ("", text)
    start = len(text) - len("\n".join(last))
    yield start, len(text)
    for label in re.finditer(r"[:=>：]|[^\W\d]\s", last[0][:1000]):
        yield start + label.end(), len(text)
    if above:
        yield 0, len("\n".join(text.split("\n", count)[:count]))
