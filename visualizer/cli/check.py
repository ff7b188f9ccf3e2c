"""The `check` command. It never loads Qt."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from visualizer.base.messages import InputError, Words, counted, msg, say
from visualizer.cli.console import FAILURE, progress_bar
from visualizer.cli.programs import asking_for_the_function, decoded, placed, read_bytes
from visualizer.diagnosis.solution_check.verdicts import Diagnosis, diagnose
from visualizer.judge.check import check
from visualizer.judge.model import TIME_LIMIT, Failure, Verdict
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.model import Submission
from visualizer.languages.source import check_size
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.program.program import MOST_SOURCE_BYTES
from visualizer.solver.program.recognising import SUFFIXES, language_of

_SEARCHING = 0.9  # its share of the progress


def run(arguments: argparse.Namespace) -> int:
    problem, submission = PROBLEMS[arguments.problem], _read(arguments.program, arguments.function)
    with asking_for_the_function(), progress_bar(arguments.program.name) as progress:
        verdict = check(
            spec_of(problem),
            submission,
            seed=arguments.seed,
            time_limit=arguments.time_limit or TIME_LIMIT,
            progress=lambda part: progress(part * _SEARCHING),
        )
        diagnosis = diagnose(
            problem, submission, verdict, lambda part: progress(_SEARCHING + part * (1 - _SEARCHING))
        )
    if arguments.json:
        print(json.dumps(_fields(verdict, diagnosis)))
    else:
        print(*map(say, _report(verdict, diagnosis)), sep="\n")
    if verdict.failure and (printed := verdict.failure.response.printed.rstrip()):
        print(say(msg("On this input it printed:")), printed, sep="\n", file=sys.stderr)
    if verdict.caveat:
        print(say(verdict.caveat), file=sys.stderr)
    return FAILURE if verdict.failure else 0


def _read(path: Path, function: str | None) -> Submission:
    data = read_bytes(path, MOST_SOURCE_BYTES)
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(msg("“{name}” must end in .py, .cpp or .java.", name=path.name))
    check_size(len(data))
    source = decoded(data)
    return Submission(source, language_of(source, path.suffix), function)


def _fields(verdict: Verdict, diagnosis: Diagnosis) -> dict[str, object]:
    failure = verdict.failure
    return {
        "verdict": verdict.name,
        "cases": verdict.cases,
        "input": failure and failure.case.plain(),
        "expected": failure and failure.expected,
        "got": (failure and failure.response.got) or None,
        "cell": diagnosis.cell and [*map(int, diagnosis.cell)],
        "diagnosis": (failure and say(_what_went_wrong(failure, diagnosis))) or None,
    }


def _what_went_wrong(failure: Failure, diagnosis: Diagnosis) -> Words:
    response = failure.response
    if response.got == "":
        return msg("The program printed nothing."), diagnosis.words
    return response.cause and placed(response.cause, response.line), diagnosis.words


def _report(verdict: Verdict, diagnosis: Diagnosis) -> Iterator[Words]:
    failure = verdict.failure
    if failure is None:
        yield counted("Passed {count:,} input:", "Passed {count:,} inputs:", verdict.cases)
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
    if failure.after is not None:
        yield msg("After: {case}", case=json.dumps(failure.after.plain(), separators=(",", ":")))
    yield msg("Expected: {answer}", answer=failure.expected)
    if failure.response.got:
        yield msg("Got: {answer}", answer=failure.response.got)
    if cause := say(_what_went_wrong(failure, diagnosis)):
        yield cause
