"""How typing and pasting change the program in a document, whose history is the only undo."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from visualizer.formats.program.source import with_source
from visualizer.solver.program.page import Example, Page
from visualizer.solver.program.program import Program
from visualizer.teaching.program.gallery import GalleryEntry, entry_like
from visualizer.ui.tab.document import Document


def _with_only(program: Program, cases: Sequence[Example], page: Page) -> Program:
    emptied = replace(program, page=page, reference=None, generator=None, checked_as=None)
    return emptied if cases == program.cases else emptied.with_cases(cases)


class ProgramEdits:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._typed: Program | None = None  # what the last keystroke made

    @property
    def program(self) -> Program:
        return cast(Program, self.document.case)

    @property
    def opened_entry(self) -> GalleryEntry | None:
        """The gallery's entry that the document began as."""
        source = cast(Program, self.document.given).source
        entry = entry_like(source)
        return entry if entry and entry.program.source == source else None

    def type(self, program: Program, goes_on: bool) -> None:
        """A word's letters are undone together."""
        ours = goes_on and self.document.made is self._typed
        self._typed = program
        (self.document.amend if ours else self.document.edit)(program)

    def take_code(self, source: str) -> None:
        """A whole program. A language that was chosen for other code goes; one chosen just before stays."""
        program, entry = with_source(self.program, source), self.opened_entry
        if self.program.source.strip():
            program = replace(program, chosen_language=None)
        method, own = entry.classic.method if entry else "", self._own_cases()
        is_another_problem = entry and not (method in source if method else entry_like(source))
        if is_another_problem and own != list(program.cases):  # The gallery's cases go with its code.
            program = program.with_cases(own)
        self.document.edit(program)

    def take_cases(self, cases: tuple[Example, ...], page: Page | None, *, over_the_chosen: bool) -> None:
        """A page's examples lead and other cases follow. A case that is there already is not repeated."""
        program = self.program.removing(self.program.chosen) if over_the_chosen else self.program
        if page:
            inputs = [case.input.split() for case in cases]
            kept = [case for case in self._own_cases() if case.input.split() not in inputs]
            program = replace(self.program, page=page).with_cases([*cases, *kept])
        else:
            for case in cases:
                program = program.adding(case)
            program = program.adding(Example(cases[0].input))  # which only chooses it
        self.document.edit(program)

    def has_more_than(self, cases: Sequence[Example], page: Page) -> bool:
        """Whether anything else of the user's bears on Run or Check."""
        program = self.program
        has_other_cases = any(case not in cases for case in self._own_cases())
        return has_other_cases or program != _with_only(program, program.cases, page)

    def keep_only(self, cases: Sequence[Example], page: Page) -> None:
        self.document.edit(_with_only(self.program, cases, page))

    def _own_cases(self) -> list[Example]:
        """Those that the user would miss: neither blank, nor just as the gallery gave them."""
        entry = self.opened_entry
        given = entry.program.cases if entry else ()
        return [one for one in self.program.cases if (one.input.strip() or one.expected) and one not in given]
