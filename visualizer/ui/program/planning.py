"""What Check would do with the document as it is now. Nothing here runs any of the user's code."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.solver.program.page import Example
from visualizer.solver.program.program import Program
from visualizer.teaching.program.gallery import GalleryEntry, entry_like
from visualizer.ui.parts.jobs import debounce

if TYPE_CHECKING:
    from visualizer.judge.plan import Plan


class Prospect(NamedTuple):
    program: Program  # as the judge gets it
    plan: "Plan"
    left_out: dict[int, Example]  # by place: cases that the code cannot take, such as an earlier problem's
    rival: str | None  # the problem that the code seems to solve, if the user has named another


class _Form(NamedTuple):
    """What an input's arguments look like."""

    kinds: list[tuple[bool, bool]]  # whether each is a text, and whether it is a number
    strange_names: set[str]  # those that the input uses and the function does not

    def fits(self, examples: "list[_Form]") -> bool:
        is_named_alike = any(self.strange_names <= one.strange_names for one in examples)
        return self.kinds == examples[0].kinds and is_named_alike


def problem_of(plan: "Plan") -> str | None:
    return plan.problem.name if plan.problem else plan.classic.name if plan.classic else None


def prospect_soon(program: Program, opened: GalleryEntry | None, progress: Progress) -> Prospect:
    debounce(progress)
    return prospect_of(program, opened)


def prospect_of(program: Program, opened: GalleryEntry | None) -> Prospect:
    """A program that is still a copy of the `opened` entry has its problem, where nothing else tells."""
    from visualizer.judge.plan import plan_of  # Late, so that the tab opens sooner.

    name, reference = program.checked_as, program.reference
    program = replace(
        program.with_rules([line for line in program.page.rule_lines if line.strip()]),
        checked_as=None,
        reference=reference if reference and reference.source.strip() else None,
        generator=program.generator if (program.generator or "").strip() else None,
    )
    left_out = {at: program.cases[at] for at in _cases_that_do_not_fit(replace(program, checked_as=name))}
    program = program.with_cases([case for at, case in enumerate(program.cases) if at not in left_out])
    plan = plan_of(program)
    recognised = problem_of(plan)
    if not (name or recognised) and opened and (like := entry_like(program.source)):
        name = like.folder if like.classic is opened.classic else None
    if name:
        plan = plan_of(program := replace(program, checked_as=name))
    return Prospect(program, plan, left_out, None if name in (None, recognised) else recognised)


def _cases_that_do_not_fit(program: Program) -> tuple[int, ...]:
    """Arguments are bound by position, so `s = "a", t = "b"` would reach `coinChange(coins, amount)`.

    A case must therefore also have the kinds of values of an example: the gallery's, or the page's first.
    If it names them, they must be an example's names or the function's own.
    """
    from visualizer.judge.plan import plan_of
    from visualizer.languages.running import entry_name

    written = {at: case.input for at, case in enumerate(program.cases) if case.input.strip()}
    try:
        if not written or entry_name(program) is None:
            return ()
    except InputError:
        return ()
    classic = plan_of(program.with_cases([])).classic
    examples = [one.input for one in classic.examples[:1]] if classic else []
    if program.page.rule_lines:
        examples.append(next(iter(written.values())))
    models = [form for given in examples if (form := _form_of(program, given))]
    forms = {at: _form_of(program, given) for at, given in written.items()}
    return tuple(at for at, form in forms.items() if form is None or not form.fits(models or [form]))


def _form_of(program: Program, given: str) -> _Form | None:
    """None if the function cannot take the input."""
    from visualizer.languages.arguments import labels_in
    from visualizer.languages.running import planned_call

    try:
        call = planned_call(replace(program, input=given))
    except InputError:
        return None
    arguments = call.arguments if call else {}
    kinds = [(isinstance(value, str), isinstance(value, int | float)) for value in arguments.values()]
    return _Form(kinds, set(labels_in(given)) - set(arguments))
