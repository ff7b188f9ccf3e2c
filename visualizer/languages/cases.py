"""Takes a page, a test-case box or a single input into a program's cases. Nothing here runs the program."""

from dataclasses import replace

from visualizer.base.messages import InputError, msg
from visualizer.formats.page import MOST_PAGE, Example, examples_in, is_page, read_page
from visualizer.languages.arguments import cases_in, given_values
from visualizer.languages.running import planned_call
from visualizer.solver.program.program import Program

_MOST_PARAMETERS = 12


def with_pasted(program: Program, pasted: str) -> Program:
    """A page replaces the cases and the rules. The cases of any other text replace the chosen one."""
    if not is_page(pasted):
        cases = [*program.before, *cases_for(program, pasted), *program.after]
        return program.with_cases(cases, program.chosen)
    page = read_page(pasted)
    if not page.examples:
        raise InputError(msg("The page has no examples. Copy all of it, with each input and its output."))
    return replace(program, page=replace(page, examples=())).with_cases(page.examples)


def cases_for(program: Program, text: str) -> list[Example]:
    """A test-case box has no marks between cases, so it is split only if the function cannot take it whole.

    The shortest run of values that the function takes is then one case.
    """
    if len(text) > MOST_PAGE:
        return [Example(text)]
    if examples := examples_in(text):
        return examples
    if not _takes(program, text):
        try:
            count = len([*given_values(text)])
        except InputError:
            count = 0
        for size in range(1, min(count, _MOST_PARAMETERS + 1)):
            if count % size == 0 and _takes(program, (cases := cases_in(text, size))[0].input):
                return cases
    return [Example(text)]


def _takes(program: Program, text: str) -> bool:
    try:
        planned_call(replace(program, input=text))
    except InputError:
        return False
    return True
