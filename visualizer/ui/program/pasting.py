"""Tells a problem's page, or several cases, from text that simply goes where the cursor is."""

from typing import NamedTuple

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.solver.program.page import Example, Page
from visualizer.solver.program.program import Program


class PastedCases(NamedTuple):
    cases: tuple[Example, ...]
    page: Page | None


def cases_pasted(program: Program, text: str, html: str, progress: Progress) -> PastedCases | None:
    """None for plain text. The HTML comes first, since a copy as text loses its powers and indices."""
    from visualizer.formats.page import is_page  # Late, so that the tab opens sooner.
    from visualizer.languages.cases import with_pasted

    blank, faults = program.with_cases([]), []
    for page in filter(is_page, filter(None, (html, text))):
        try:
            read = with_pasted(blank, page)
            return PastedCases(read.cases, read.page)
        except InputError as fault:
            faults.append(fault)
    if faults:
        raise faults[-1]
    try:
        cases = with_pasted(blank, text).cases
    except InputError:  # Run will say what is wrong with it, and the user can mend it in the box.
        return None
    return PastedCases(cases, None) if len(cases) > 1 or cases[0].expected is not None else None


def has_another_entry(old: Program, new: Program, progress: Progress) -> bool:
    """A function of another name most likely solves another problem."""
    from visualizer.languages.running import entry_name

    try:
        return bool(old.source.strip()) and entry_name(old) != entry_name(new)
    except InputError:
        return False
