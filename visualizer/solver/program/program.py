"""A user's program with its cases and all that checks it, as text."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, cast, get_args

from visualizer.base.messages import InputError, msg
from visualizer.solver.program.page import Example, Page
from visualizer.solver.program.recognising import Language, language_of
from visualizer.solver.subject import Patch, Replacement, is_list_of

MOST_SOURCE_BYTES = 512 << 10


@dataclass(frozen=True)
class ProgramProblem:
    subject: ClassVar[str] = "program"
    name: str = "program"
    methods: tuple[str, ...] = ("trace",)

    def case_of(self, plain: Any) -> "Program":
        if not is_list_of(plain, str) or len(plain) not in (3, 4):
            raise InputError(msg("A program is its source, its input and the name of its function."))
        source, given, function, language = [*plain, ""][:4]
        if language and language not in get_args(Language):
            raise InputError(msg("A program's language is python, cpp or java."))
        return Program(source, given, function or None, cast(Language, language) or None)


PROGRAM = ProgramProblem()


@dataclass(frozen=True)
class Program:
    """`input` and `expected` are the chosen case, which lies between those `before` and `after` it."""

    problem: ClassVar[ProgramProblem] = PROGRAM

    source: str
    input: str = ""
    function: str | None = None  # the entry, where there are several
    chosen_language: Language | None = None  # by the user or a file's suffix, in place of what is recognised
    expected: str | None = None
    before: tuple[Example, ...] = ()
    after: tuple[Example, ...] = ()
    checked_as: str | None = None  # the name of a built-in problem, or of one in the gallery
    page: Page = field(default_factory=Page)  # without its examples, which have become cases
    reference: "Program | None" = None
    generator: str | None = None  # a Python script

    @cached_property
    def language(self) -> Language:
        return self.chosen_language or language_of(self.source)

    @property
    def is_compiled(self) -> bool:
        return self.language != "python"

    @property
    def cases(self) -> tuple[Example, ...]:
        return (*self.before, Example(self.input, self.expected), *self.after)

    @property
    def chosen(self) -> int:
        return len(self.before)

    @property
    def bare(self) -> "Program":
        """All that a recording depends on."""
        return Program(self.source, self.input, self.function, self.chosen_language)

    @property
    def page_with_cases(self) -> Page:
        """A case that is still blank is no example."""
        return replace(self.page, examples=tuple(case for case in self.cases if case.input.strip()))

    def with_cases(self, cases: Sequence[Example], chosen: int = 0) -> "Program":
        """There is always a case to type into, if only a blank one."""
        cases = tuple(cases) or (Example(""),)
        chosen = min(chosen, len(cases) - 1)
        given, expected = cases[chosen]
        return replace(self, input=given, expected=expected, before=cases[:chosen], after=cases[chosen + 1 :])

    def choosing(self, index: int) -> "Program":
        return self.with_cases(self.cases, index)

    def adding(self, case: Example) -> "Program":
        """Chooses the case. It takes the place of one with the same input, or else of a blank one."""
        cases = list(self.cases)
        same = [index for index, one in enumerate(cases) if one.input.split() == case.input.split()]
        blank = [index for index, one in enumerate(cases) if not (one.input.strip() or one.expected)]
        index = [*same, *blank, len(cases)][0]
        if same and case.expected is None:
            return self.choosing(index)
        cases[index : index + 1] = [case]
        return self.with_cases(cases, index)

    def removing(self, index: int) -> "Program":
        cases = self.cases
        return self.with_cases(cases[:index] + cases[index + 1 :], self.chosen - (index < self.chosen))

    def with_rules(self, lines: Sequence[str]) -> "Program":
        return replace(self, page=replace(self.page, rule_lines=tuple(lines)))

    def plain(self) -> list[str]:
        return [self.source, self.input, self.function or "", *filter(None, [self.chosen_language])]

    def patch_to(self, other: "Program") -> Patch | None:
        texts = [other.source, other.generator or "", *(case.input for case in other.cases)]
        texts += [other.reference.source] if other.reference else []
        return None if other == self else Replacement(other, sum(map(len, texts)))
