"""A program's keys in a document."""

from dataclasses import replace
from typing import Any, cast, get_args

from visualizer.formats.fields import field, optional, wrong
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.program.page import Example, Page
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import Language

_FACTS: dict[str, tuple[type, ...]] = {
    "title": (str,),
    "number": (str,),
    "tolerance": (float, int),
    "any_order": (bool,),
    "several_answers": (bool,),
}
_FIRST_IN_VERSION_3 = {"cases", "page", "rules", "reference", "generator"}


def version_for(program: Program) -> int:
    """The earliest whose readers take the program for what it is, and drop none of the user's text."""
    return 3 if program.is_compiled or _FIRST_IN_VERSION_3 & fields_of(program).keys() else 2


def fields_of(program: Program) -> dict[str, object]:
    given: dict[str, object] = {"input": program.input, "expected": program.expected}
    if len(program.cases) > 1:
        given = {"cases": [case._asdict() for case in program.cases], "case": program.chosen + 1}
    facts = {key: value for key in _FACTS if (value := getattr(program.page, key)) != getattr(Page, key)}
    fields = {"source": program.source} | given | _code(program)
    fields |= {
        "checked_as": program.checked_as,
        "page": facts or None,
        "rules": list(program.page.rule_lines) or None,
        "reference": program.reference and _code(program.reference),
        "generator": program.generator,
    }
    return {key: value for key, value in fields.items() if value is not None}


def _code(program: Program) -> dict[str, object]:
    chosen = {"language": program.chosen_language} if program.chosen_language else {}
    return {"source": program.source, "function": program.function or "", **chosen}


def program_from(fields: dict[str, Any]) -> Program:
    cases = [_example(case) for case in optional(fields, "cases", list) or [fields]]
    chosen = field({"case": 1} | fields, "case", int)
    if not 1 <= chosen <= len(cases):
        raise wrong("case")
    reference = optional(fields, "reference", dict)
    program = replace(
        _program(fields),
        checked_as=optional(fields, "checked_as", str),
        page=_page(fields),
        reference=None if reference is None else _program(reference),
        generator=optional(fields, "generator", str),
    )
    return program.with_cases(cases, chosen - 1)


def _program(fields: dict[str, Any]) -> Program:
    language = optional(fields, "language", str) or None
    if language not in (None, *get_args(Language)):
        raise wrong("language")
    function = optional(fields, "function", str) or None
    return Program(field(fields, "source", str), "", function, cast(Language | None, language))


def _example(fields: object) -> Example:
    if not isinstance(fields, dict):
        raise wrong("cases")
    return Example(optional(fields, "input", str) or "", optional(fields, "expected", str))


def _page(fields: dict[str, Any]) -> Page:
    rules, facts = optional(fields, "rules", list) or [], optional(fields, "page", dict) or {}
    if not all(isinstance(rule, str) for rule in rules):
        raise wrong("rules")
    given = {key: field(facts, key, *kinds) for key, kinds in _FACTS.items() if facts.get(key) is not None}
    if not 0 <= given.get("tolerance", 0) <= 1:
        raise wrong("tolerance")
    return Page(rule_lines=tuple(rules), **given)


def recovered(program: Program, copy_name: str) -> Program:
    """An earlier version kept a solution to each problem apart, in a copy such as `dungeon-solution`."""
    return replace(program, checked_as=SOLUTION_COPIES.get(copy_name, program.checked_as))


SOLUTION_COPIES = {f"{name}-solution": name for name in PROBLEMS}
