"""Checks a program for any problem, with the inputs and the answers that its plan names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.judge.answers import Answers, consulted
from visualizer.judge.check import check
from visualizer.judge.generator import generating
from visualizer.judge.given import GivenSpec
from visualizer.judge.model import TIME_LIMIT, Against, Failure, HelperError, Input, Tried, Verdict
from visualizer.judge.plan import Plan, plan_of
from visualizer.judge.rules import ANY_ORDER, MOST_VALUES, Rules, exceeds_cap
from visualizer.judge.spec import Inputs, Spec, Trial
from visualizer.languages.model import Submission
from visualizer.solver.program.program import Program
from visualizer.solver.shrinking import Simplifier

# Seconds for an input. A brute force is hopeless soon after it gets slow, so it is not waited for long.
_PATIENCE: dict[Against, float] = {"gallery": TIME_LIMIT, "reference": 2, "memo-off": 0.5}
_UNMADE = msg("Inputs of more than {most:,} values were not tried.", most=MOST_VALUES)


def checked(
    program: Program,
    *,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
    progress: Progress = unwatched,
    tell: Callable[[Tried], None] = lambda _: None,
) -> Verdict:
    """Raises InputError if it cannot be checked, and HelperError if that is not the program's fault.

    `tell` hears what has been tried so far. To cancel, raise from `progress`.
    """
    done = 0.0

    def advance(fraction: float) -> None:
        nonlocal done
        progress(done := max(done, fraction))

    with ExitStack() as stack:
        waiting = partial(_ignoring, advance)
        plan, answers = _with_answers(program, plan_of(program), time_limit, waiting, stack)
        assert plan.spec
        inputs: Inputs | None = None
        generator = None
        if program.generator:
            inputs = generator = stack.enter_context(
                generating(program.generator, plan.spec, seed, time_limit, waiting)
            )
        elif plan.problem and plan.rules:
            inputs = _Confined(plan.spec, plan.rules)
        verdict = check(
            plan.spec,
            _submission(program),
            seed=seed,
            time_limit=time_limit,
            inputs=inputs,
            answers=answers,
            progress=advance,
            tell=tell,
        )
        is_capped = generator.was_too_large if generator else bool(plan.rules and exceeds_cap(plan.rules))
    return _told(verdict, plan, answers, is_capped)


def _ignoring(advance: Progress, _: float) -> None:
    advance(0)


def _submission(program: Program) -> Submission:
    return Submission(program.source, program.language, program.function)


def _with_answers(
    program: Program, plan: Plan, time_limit: float, progress: Progress, stack: ExitStack
) -> tuple[Plan, Answers]:
    """Starts the reference. One that the user did not ask for is dropped if it fails an example."""
    if plan.obstacle:
        raise plan.obstacle
    assert plan.spec
    if plan.reference is None:
        return plan, Answers(plan.examples)
    patience = _PATIENCE[plan.against] * max(1, time_limit / TIME_LIMIT)
    is_own = plan.against == "memo-off"
    try:
        reference = stack.enter_context(
            consulted(
                plan.spec,
                _submission(plan.reference),
                plan.examples,
                patience,
                progress,
                is_trusted=not is_own,
            )
        )
    except HelperError as error:
        if is_own:
            return replace(plan, against="examples"), Answers(plan.examples)
        if plan.against == "reference":
            raise
        assert plan.classic
        differs = msg("The examples are not those of {problem}.", problem=plan.classic.judge), error.cause
        other = plan_of(program, may_assume=False)
        if not plan.is_assumed or other.inputs == "examples":
            raise InputError(msg("{cause}", cause=differs)) from None
        return _with_answers(program, replace(other, notes=(differs[0],)), time_limit, progress, stack)
    return plan, Answers(plan.examples, reference)


def _told(verdict: Verdict, plan: Plan, answers: Answers, is_capped: bool) -> Verdict:
    failure = verdict.failure
    is_thorough = verdict.is_thorough and plan.against not in ("memo-off", "examples")
    notes: list[Words] = [plan.assumption, *plan.notes]
    if failure is None:
        notes += [plan.summary_of_a_pass, *verdict.notes, _UNMADE if is_capped else ""]
    elif (
        plan.against == "memo-off"
        and failure.response.kind == "answered"
        and not answers.is_stated(failure.case)
    ):
        notes.append(
            msg("The expected answer is the program's own with its memo off, so the memo changes the answer.")
        )
    elif _differs_only_in_order(failure, plan):
        notes.append(
            msg(
                "Only the order differs. If the judge takes any order, add the rule “{rule}”.", rule=ANY_ORDER
            )
        )
    # A reference may answer another question about a built-in problem's inputs.
    is_built_in = plan.spec and (failure is None or plan.spec.expected(failure.case) == failure.expected)
    return replace(
        verdict,
        reference=answers.reference.program if answers.reference else None,
        against=plan.against,
        is_thorough=is_thorough,
        rules=tuple(plan.rules.understood) if plan.rules else (),
        unread_rules=tuple(plan.rules.unread) if plan.rules else (),
        notes=tuple(one for one in notes if one),
        problem=plan.problem if is_built_in else None,
        classic=plan.classic,
    )


def _differs_only_in_order(failure: Failure, plan: Plan) -> bool:
    spec, response = plan.spec, failure.response
    if plan.classic or not isinstance(spec, GivenSpec) or response.kind != "answered" or failure.after:
        return False
    lenient = replace(spec, comparison=replace(spec.comparison, any_order=True))
    return lenient.agrees(response.got or "", failure.expected)


class _Confined:
    """A built-in problem's inputs, which are made to find its usual mistakes, kept within a page's rules."""

    def __init__(self, spec: Spec, rules: Rules) -> None:
        self._spec, self._rules = spec, rules
        self._arguments = spec.signature.bind(rules.names)

    def trials(self, chance: Random, plenty: int) -> list[Trial]:
        return [one for one in self._spec.trials(chance, plenty) if self._allows(one.case)]

    @property
    def stages(self) -> Sequence[Simplifier[Any]]:
        return [partial(self._steps, stage) for stage in self._spec.stages]

    def _steps(self, stage: Simplifier[Any], case: Input) -> Iterator[Input]:
        return filter(self._allows, stage(case))

    def _allows(self, case: Input) -> bool:
        with suppress(InputError):
            return not self._rules.broken_by(
                self._rules.values_of(self._spec.call_text(case, self._arguments))
            )
        return True  # The page writes its inputs in another form, and the problem's own limits still hold.
