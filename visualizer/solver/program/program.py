"""A user's program with its input, as text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, cast, get_args

from visualizer.base.messages import InputError, msg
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
    problem: ClassVar[ProgramProblem] = PROGRAM

    source: str
    input: str = ""
    function: str | None = None  # the entry, where there are several
    chosen_language: Language | None = None  # by the user or a file's suffix, in place of what is recognised

    @cached_property
    def language(self) -> Language:
        return self.chosen_language or language_of(self.source)

    @property
    def is_compiled(self) -> bool:
        return self.language != "python"

    def plain(self) -> list[str]:
        return [self.source, self.input, self.function or "", *filter(None, [self.chosen_language])]

    def patch_to(self, other: "Program") -> Patch | None:
        return None if other == self else Replacement(other, len(other.source) + len(other.input))
