"""Which problem a program solves. It is read, never run, and a doubt is a question for the user."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from visualizer.base.messages import InputError, msg
from visualizer.formats.classics import Classic, classic_named, classics, classics_with_method
from visualizer.formats.page import Example
from visualizer.judge.comparing import Comparison
from visualizer.judge.specs.registry import SPECS
from visualizer.languages.arguments import given_values, labels_in
from visualizer.languages.model import Heading
from visualizer.languages.registry import toolchain
from visualizer.languages.running import entry_name
from visualizer.languages.source import SeveralEntries
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Problem

_USUAL_TYPES = {"s": "str", "word": "str", "words": "list[str]", "strs": "list[str]", "nums": "list[int]"}
_TELLING_EXAMPLES = 3  # The two knapsacks share two.


class Identity(NamedTuple):
    problem: Problem | None = None  # a built-in one
    classic: Classic | None = None
    is_assumed: bool = False  # from a method's name, or a page's number or examples


class SeveralProblems(InputError):
    def __init__(self, method: str, found: Sequence[Classic]) -> None:
        self.choices = tuple((one.name, one.judge) for one in found)
        names = [f"{one.name} ({one.judge})" for one in found] + [
            name for one in found for name in one.namesakes
        ]
        super().__init__(
            msg(
                "Several problems have a method “{method}”: {names}. Choose one, or give its page.",
                method=method,
                names=", ".join(names),
            )
        )


def named(name: str) -> Identity:
    classic = None if name in PROBLEMS else classic_named(name)
    if problem := PROBLEMS.get(classic.name if classic else name):
        return Identity(problem)
    if classic is None:
        names = ", ".join(dict.fromkeys([*PROBLEMS, *classics()]))
        raise InputError(
            msg(
                "There is no problem “{name}”. Give its judge's number, or choose from: {names}.",
                name=name,
                names=names,
            )
        )
    return Identity(None, classic)


def heading_of(program: Program, examples: Sequence[Example], method: str = "") -> Heading | None:
    """Returns the function that the judge would call, or None for a whole program."""
    headings = toolchain(program.language).headings(program)
    labels = labels_in(examples[0].input) if examples else []
    judged = [one for one in headings if one.owner == "Solution"]
    if not program.function and (prescribed := [one for one in judged or headings if one.name == method]):
        return prescribed[0]
    # These settle it where the file also has a driver that reads input, or a helper that nothing calls.
    fitting = [one for one in judged if labels and [*one.parameters] == labels]
    known = [one for one in judged if _problems_with(one.name) or classics_with_method(one.name)]
    likely = fitting or (known if labels or not examples else [])
    try:
        name = entry_name(replace(program, input=examples[0].input if examples else "0"))
    except SeveralEntries:
        if len(likely) != 1:
            raise
        return likely[0]
    if name is None:
        return likely[0] if len(likely) == 1 else None
    namesakes = [one for one in headings if one.name == name]
    return min(namesakes, key=lambda one: (one not in likely, one not in judged, len(one.parameters)))


def recognised(heading: Heading | None, number: str, examples: Sequence[Example]) -> Identity:
    """By the page's number, else by the method's name or a program's examples. Raises SeveralProblems."""
    if heading and (problems := _problems_with(heading.name)):
        return Identity(problems[0], None, True)
    if number:  # It settles the matter also where the gallery lacks that problem.
        with suppress(InputError):
            found = named(number)
            if found.problem or (found.classic and _fits(heading, found.classic)):
                return found._replace(is_assumed=True)
        return Identity()
    if heading is None:
        whole = (one for one in classics().values() if not one.method)
        known = [one for one in whole if sum(_has(one, case) for case in examples) >= _TELLING_EXAMPLES]
        return Identity(None, known[0], True) if len(known) == 1 else Identity()
    sharing = classics_with_method(heading.name)
    fitting = [one for one in sharing if _fits(heading, one)]
    if not fitting:
        return Identity()
    fitting = [one for one in fitting if parameters_of(one) == [*heading.parameters]] or fitting
    if len(sharing) > 1 and (
        len(fitting) > 1 or fitting[0].namesakes or parameters_of(fitting[0]) != [*heading.parameters]
    ):
        return Identity(None, _by_examples(heading.name, fitting, examples), True)
    return Identity(None, fitting[0], True)


def parameters_of(classic: Classic) -> list[str]:
    return labels_in(classic.examples[0].input)


def _problems_with(method: str) -> list[Problem]:
    return [problem for problem, spec in SPECS.items() if method in spec.signature.methods]


def _fits(heading: Heading | None, classic: Classic) -> bool:
    """Parameters may be renamed, but one that has the judge's name must be in the judge's place."""
    if heading is None or not classic.method:
        return heading is None and not classic.method
    given = [*given_values(classic.examples[0].input)]
    return len(given) == len(heading.parameters) and all(
        (name == one.name or name not in (*parameters_of(classic), "root"))
        and _may_hold(name, declared, one.value)
        for name, declared, one in zip(heading.parameters, heading.types, given, strict=True)
    )


def _may_hold(name: str, declared: str, value: object) -> bool:
    """Tells `maxProduct(s: str)` from `maxProduct(nums)`. With no type, only the judge's habits tell."""
    declared = declared or _USUAL_TYPES.get(name, "")
    is_list = isinstance(value, list)
    while isinstance(value, list) and value:
        value = value[0]
    if re.search(r"\b(str|[sS]tring|char)\b", declared):
        return isinstance(value, str)
    if re.search(r"\b(int|Integer|long)\b", declared) and isinstance(value, str):
        return False
    return is_list or not re.search(r"[lL]ist|vector|Node", declared)


def _by_examples(method: str, fitting: Sequence[Classic], examples: Sequence[Example]) -> Classic:
    """Returns the only one that has all of these examples, of which two problems may share one."""
    stated = [one for one in examples if one.expected]
    found = [one for one in fitting if len(stated) > 1 and all(_has(one, example) for example in stated)]
    if len(found) != 1:
        raise SeveralProblems(method, fitting)
    return found[0]


def _has(classic: Classic, example: Example) -> bool:
    return any(
        "".join(text.split()) == "".join(example.input.split())
        and Comparison().agrees(example.expected or "", answer, not classic.method)
        for text, answer in classic.examples
    )
