"""A user's program with its input, as text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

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
        if not is_list_of(plain, str) or len(plain) != 3:
            raise InputError(msg("A program is its source, its input and the name of its function."))
        return Program(plain[0], plain[1], plain[2] or None)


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
        return [self.source, self.input, self.function or ""]

    def patch_to(self, other: "Program") -> Patch | None:
        return None if other == self else Replacement(other, len(other.source) + len(other.input))
