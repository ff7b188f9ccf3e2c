"""Where a check's inputs and right answers would come from. Nothing is run to find that out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.formats.classics import Classic
from visualizer.formats.page import Example
from visualizer.judge.answers import Stated
from visualizer.judge.comparing import Comparison
from visualizer.judge.given import GivenSpec
from visualizer.judge.identifying import (
    Identity,
    SeveralProblems,
    heading_of,
    named,
    parameters_of,
    recognised,
)
from visualizer.judge.model import UNKNOWN, Against, HelperError
from visualizer.judge.rules import Rules, check_agreement, read_rules
from visualizer.judge.spec import Spec
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.arguments import labels_in
from visualizer.languages.memo import without_memo
from visualizer.languages.model import Heading
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Problem

_InputSource: TypeAlias = Literal["generator", "rules", "problem", "examples"]

_NO_INPUTS = msg("Nothing tells what the inputs are. Give the problem's page, its name or a generator.")
_NO_EXAMPLE = msg("The rules need an example, which shows the form of an input.")
_INPUTS = {
    "generator": msg("Inputs come from your generator."),
    "rules": msg("Inputs are made within the rules."),
    "problem": msg("Inputs are made within the problem's own rules."),
    "examples": msg("There are no rules, so only the cases are tried."),
}
_ANSWERS: dict[Against, Words] = {
    "reference": msg("Right answers come from your reference."),
    "solver": msg("Right answers come from the built-in solver."),
    "gallery": msg("Right answers come from the gallery's solution."),
    "memo-off": msg(
        "With no reference, answers are compared with the examples', and with the program's own "
        "when its memo is off."
    ),
    "examples": msg(
        "With no reference, only the examples' answers are known. Other inputs are tried for "
        "crashes and speed."
    ),
}
_SEVERAL = msg(
    "The problem allows several answers, so only the form of the examples' answers is checked, and crashes."
)


@dataclass(frozen=True)
class Plan:
    obstacle: InputError | None = None  # what is missing or contradictory
    inputs: _InputSource = "examples"
    against: Against = "examples"
    problem: Problem | None = None  # a built-in one
    classic: Classic | None = None
    is_assumed: bool = False  # The user did not name the problem.
    rules: Rules | None = None
    spec: Spec | None = None
    examples: Sequence[Stated] = ()
    reference: Program | None = None
    has_several_answers: bool = False
    notes: tuple[Words, ...] = ()

    @property
    def choices(self) -> tuple[tuple[str, str], ...]:
        """Each problem that it may be, by its name and its judge's."""
        return self.obstacle.choices if isinstance(self.obstacle, SeveralProblems) else ()

    @property
    def summary(self) -> Words:
        return (
            self.obstacle.message if self.obstacle else (self.assumption, _INPUTS[self.inputs], self.answers)
        )

    @property
    def answers(self) -> Words:
        return _SEVERAL if self.has_several_answers else _ANSWERS[self.against]

    @property
    def summary_of_a_pass(self) -> Words:
        """What a pass leaves open."""
        if self.inputs == "examples":
            return _INPUTS[self.inputs]
        return self.answers if self.against in ("memo-off", "examples") else ""

    @property
    def assumption(self) -> Words:
        if not self.is_assumed or not (found := self.classic or self.problem):
            return ""
        name = (self.classic and self.classic.judge) or found.name
        others = self.classic.namesakes if self.classic else ()
        warning = msg(
            "If it solves {others}, which has the same heading, give that page.", others=", ".join(others)
        )
        return msg("It is checked as {problem}.", problem=name), warning if others else ""


def plan_of(program: Program, *, may_assume: bool = True) -> Plan:
    rules: list[Rules] = []  # They are to be shown, and mended, also when they are the obstacle.
    try:
        return _plan(program, may_assume, rules)
    except InputError as obstacle:
        return Plan(obstacle, rules=rules[-1] if rules else None)


def _plan(program: Program, may_assume: bool, read: list[Rules]) -> Plan:
    cases = [one for one in program.cases if one.input.strip()]
    found = named(program.checked_as) if program.checked_as else Identity()
    if found.problem:
        return _for_a_built_in(program, found, cases, read)
    own = [Example(*one) for one in found.classic.examples] if found.classic else []
    heading = heading_of(program, own or cases, found.classic.method if found.classic else "")
    if may_assume and not found.classic:
        found = _assumed(program, heading, cases)
    if found.problem:
        with suppress(_Disagreement):
            return _for_a_built_in(program, found, cases, read)
        found = Identity()
    return _for_any(program, found, heading, cases, read)


def _assumed(program: Program, heading: Heading | None, cases: Sequence[Example]) -> Identity:
    has_inputs = bool(program.generator or program.page.rule_lines)
    if has_inputs and program.reference:
        return Identity()
    try:
        return recognised(heading, program.page.number, cases)
    except SeveralProblems:
        if program.page.rule_lines and any(one.expected for one in cases):
            return Identity()  # The page has been given, and is none of them.
        raise


class _Disagreement(InputError):
    """An example is not one of the built-in problem's."""


def _for_a_built_in(program: Program, found: Identity, cases: Sequence[Example], read: list[Rules]) -> Plan:
    assert found.problem
    spec, examples, notes = spec_of(found.problem), list[Stated](), list[Words]()
    for number, (text, stated) in enumerate(cases, 1):
        try:
            right = spec.expected(case := spec.case_in(text))
        except InputError:
            right = None
        if right is None and stated and found.is_assumed and program.page.rule_lines:
            raise _Disagreement(_NO_INPUTS)
        if right is None:
            notes.append(
                msg(
                    "Case {number} is not an input of {problem}, so it was left out.",
                    number=number,
                    problem=found.problem.name,
                )
            )
            continue
        is_solvers = not stated or Comparison().agrees(
            right.strip("[]").replace(",", " "), stated.strip("[]\n ").replace(",", " "), True
        )
        if not is_solvers and not program.reference:
            raise _Disagreement(_disagreement(number, stated or "", found.problem.name, right))
        examples.append(Stated(case, (right if is_solvers else stated) if stated else UNKNOWN))
    lines = program.page.rule_lines
    if lines and not cases:
        raise InputError(_NO_EXAMPLE)
    rules = _read(lines, cases, (), read) if lines else None
    return Plan(
        inputs=_source_of_inputs(program),
        against="reference" if program.reference else "solver",
        problem=found.problem,
        is_assumed=found.is_assumed,
        rules=rules,
        spec=spec,
        examples=examples,
        reference=program.reference,
        notes=tuple(notes),
    )


def _disagreement(number: int, stated: str, problem: str, right: str) -> Message:
    return msg(
        "Example {number} has the answer {stated}, but in {problem} it is {right}.",
        number=number,
        stated=stated,
        problem=problem,
        right=right,
    )


def _for_any(
    program: Program, found: Identity, heading: Heading | None, cases: Sequence[Example], read: list[Rules]
) -> Plan:
    classic, lines = found.classic, program.page.rule_lines
    if heading and any(line.startswith("input:") for line in lines or (classic.rules if classic else ())):
        raise _no_whole_program(heading)
    names = _names(heading, cases, None if lines and any(labels_in(one.input) for one in cases) else classic)
    spec = GivenSpec(names, heading.name if heading else "", None, Comparison.of(program.page_with_cases))
    cases = [Example(case.text, expected or None) for case, expected in _stated(spec, cases)]
    lent: list[Example] = []
    if classic:
        spec = replace(spec, comparison=Comparison(spec.comparison.tolerance or classic.tolerance))
        is_alike = names is None or [*names] == parameters_of(classic)
        lent = [Example(*one) for one in classic.examples if is_alike]
        lines = _with_those_of(classic, lines, lent[0].input) if lent else lines
    if not (cases or lent or program.generator):
        raise InputError(_NO_EXAMPLE if lines else _NO_INPUTS)
    rules = _read(lines, cases, names or (), read, lent) if lines and (cases or lent) else None
    makes_inputs = bool(rules and rules.names and rules.understood)
    spec = replace(
        spec, rules=rules, samples=[one.input for one in (*cases, *lent)], makes_inputs=makes_inputs
    )
    examples = [one for one in _stated(spec, cases) if one.expected or spec.is_legal(one.case)]
    examples += [one for one in _stated(spec, lent) if spec.is_legal(one.case)]
    against, reference = _source_of_answers(program, classic, spec.comparison)
    return Plan(
        inputs=_source_of_inputs(program) if makes_inputs or program.generator else "examples",
        against=against,
        classic=classic,
        is_assumed=found.is_assumed,
        rules=rules,
        spec=spec,
        examples=examples,
        reference=reference,
        has_several_answers=spec.comparison.several_answers,
    )


def _source_of_inputs(program: Program) -> _InputSource:
    if program.generator:
        return "generator"
    return "rules" if program.page.rule_lines else "problem"


def _no_whole_program(heading: Heading) -> InputError:
    return InputError(
        msg(
            "The inputs are for a program that reads standard input, and this one is only the "
            "function “{name}”.",
            name=heading.name,
        )
    )


def _with_those_of(classic: Classic, lines: tuple[str, ...], sample: str) -> tuple[str, ...]:
    """The gallery has as rules what a page says only in words, such as that the answer fits in 32 bits."""
    if not lines or not classic.method:
        return lines or classic.rules
    is_read = not read_rules(lines, [sample]).unread
    further = [one for one in classic.rules if not is_read or one.startswith("answer")]
    return tuple(dict.fromkeys([*lines, *further]))


def _names(
    heading: Heading | None, cases: Sequence[Example], classic: Classic | None
) -> tuple[str, ...] | None:
    """Returns the names of the judge's arguments, or None for standard input."""
    labels = (
        parameters_of(classic) if classic else next(filter(None, (labels_in(one.input) for one in cases)), [])
    )
    if heading is None and labels:
        raise InputError(
            msg(
                "The program reads standard input, but the inputs are a function's arguments: {names}.",
                names=", ".join(labels),
            )
        )
    return (
        None
        if heading is None
        else tuple(labels or [one or f"_{place}" for place, one in enumerate(heading.parameters, 1)])
    )


def _read(
    lines: Sequence[str],
    cases: Sequence[Example],
    names: Sequence[str],
    read: list[Rules],
    lent: Sequence[Example] = (),
) -> Rules:
    """Only a case with an answer must keep to the rules. The rest, and the gallery's, show the form."""
    stated = [one.input for one in cases if one.expected]
    try:
        read.append(
            rules := read_rules(lines, [*stated, *(one.input for one in lent)] or [cases[0].input], names)
        )
        check_agreement(replace(rules, examples=stated))
    except InputError as error:
        raise HelperError("rules", error.message) from None
    return rules


def _stated(spec: GivenSpec, cases: Sequence[Example]) -> Iterator[Stated]:
    for number, (text, expected) in enumerate(cases, 1):
        try:
            yield Stated(spec.case_in(text), (expected or UNKNOWN).strip())
        except InputError as error:
            raise InputError(error.message.at(msg("Example {number}", number=number))) from None


def _source_of_answers(
    program: Program, classic: Classic | None, comparison: Comparison
) -> tuple[Against, Program | None]:
    if comparison.several_answers:
        return "examples", None
    if program.reference:
        return "reference", program.reference
    if classic:
        return "gallery", classic.reference
    plain = without_memo(program)
    return ("memo-off", plain) if plain else ("examples", None)
