"""The `check` command. It never loads Qt."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from visualizer.base.messages import InputError, Words, counted, msg, say
from visualizer.cli.console import FAILURE, progress_bar
from visualizer.cli.programs import asking_for_the_function, decoded, placed, read_bytes
from visualizer.diagnosis.solution_check.verdicts import Diagnosis, diagnose
from visualizer.formats.page import MOST_PAGE, Page, read_page
from visualizer.judge.checking import checked
from visualizer.judge.model import TIME_LIMIT, Failure, HelperError, Verdict
from visualizer.languages.harness import short_answer
from visualizer.languages.source import check_size
from visualizer.solver.program.program import MOST_SOURCE_BYTES, Program
from visualizer.solver.program.recognising import SUFFIXES, language_of

_SEARCHING = 0.9  # its share of the progress


def run(arguments: argparse.Namespace) -> int:
    program = _asked(arguments)
    with asking_for_the_function(), progress_bar(arguments.program.name) as progress:
        verdict = checked(
            program,
            seed=arguments.seed,
            time_limit=arguments.time_limit or TIME_LIMIT,
            progress=lambda part: progress(part * _SEARCHING),
        )
        diagnosis = diagnose(verdict, lambda part: progress(_SEARCHING + part * (1 - _SEARCHING)))
    if arguments.json:
        print(json.dumps(_fields(verdict, diagnosis)))
    else:
        print(*map(say, _report(verdict, diagnosis)), sep="\n")
    if verdict.failure and (printed := verdict.failure.response.printed.rstrip()):
        print(say(msg("On this input it printed:")), printed, sep="\n", file=sys.stderr)
    for note in filter(None, (*verdict.notes, verdict.caveat)):
        print(say(note), file=sys.stderr)
    return FAILURE if verdict.failure else 0


def _asked(arguments: argparse.Namespace) -> Program:
    program = _read(arguments.program)
    page = _page(arguments.page) if arguments.page else Page()
    generator = arguments.inputs and _read(arguments.inputs)
    if generator and generator.is_compiled:
        raise InputError(msg("The generator must be a Python script."))
    if generator and not generator.source.strip():
        raise HelperError("generator", msg("The program is empty."))
    return replace(
        program.with_cases(page.examples),
        function=arguments.function,
        checked_as=arguments.problem,
        page=replace(page, examples=()),
        reference=arguments.against and _read(arguments.against),
        generator=generator.source if generator else None,
    )


def _page(path: Path) -> Page:
    data = read_bytes(path, MOST_PAGE)
    if len(data) > MOST_PAGE:
        raise InputError(msg("The page is larger than {most} MiB.", most=MOST_PAGE // 2**20))
    page = read_page(decoded(data))
    if not any(one.expected is not None for one in page.examples):
        raise InputError(msg("The page “{name}” has no example with an input and an output.", name=path.name))
    return page


def _read(path: Path) -> Program:
    data = read_bytes(path, MOST_SOURCE_BYTES)
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(msg("“{name}” must end in .py, .cpp or .java.", name=path.name))
    check_size(len(data))
    source = decoded(data)
    return Program(source, chosen_language=language_of(source, path.suffix))


def _fields(verdict: Verdict, diagnosis: Diagnosis) -> dict[str, object]:
    failure = verdict.failure
    return {
        "verdict": verdict.name,
        "cases": verdict.cases,
        "input": failure and failure.case.plain(),
        "expected": (failure and failure.expected) or None,
        "got": (failure and failure.response.got) or None,
        "cell": diagnosis.cell,
        "diagnosis": (failure and say(_what_went_wrong(failure, diagnosis))) or None,
        "against": verdict.against,
        "rules": verdict.rules,
        "unread_rules": verdict.unread_rules,
    }


def _what_went_wrong(failure: Failure, diagnosis: Diagnosis) -> Words:
    response = failure.response
    if response.got == "":
        return msg("The program printed nothing."), diagnosis.words
    return response.cause and placed(response.cause, response.line), diagnosis.words


def _report(verdict: Verdict, diagnosis: Diagnosis) -> Iterator[Words]:
    failure = verdict.failure
    if failure is None:
        if verdict.is_thorough:
            yield counted("Passed {count:,} input:", "Passed {count:,} inputs:", verdict.cases)
        else:
            yield counted(
                "No fault showed on {count:,} input, but that is not a pass:",
                "No fault showed on {count:,} inputs, but that is not a pass:",
                verdict.cases,
            )
        yield from (f"{count:7,}  {say(kind)}" for kind, count in verdict.tried)
        yield msg("This is evidence, and no proof.")
        return
    yield {
        "wrong": msg("Wrong answer on this input:"),
        "crashed": msg("Crashed on this input:"),
        "slow": msg("Too slow on this input:"),
        "extra-output": msg("Every answer is right, but there is extra output, as on this input:"),
    }[verdict.name]
    yield f"\n{failure.text.rstrip()}\n"
    if verdict.unread_rules:
        yield msg("It may break these rules, which were not understood:")
        yield from (f"  {rule}" for rule in verdict.unread_rules)
    if failure.after is not None:
        yield msg("After: {case}", case=failure.after_text.strip().replace("\n", " / "))
    if failure.expected:
        yield msg("Expected: {answer}", answer=short_answer(failure.expected))
    if failure.response.got:
        yield msg("Got: {answer}", answer=short_answer(failure.response.got))
    if cause := say(_what_went_wrong(failure, diagnosis)):
        yield cause
