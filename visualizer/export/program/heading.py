"""What an export says above the table, for a reader who has neither the program nor its input."""

import ast
import json
import re
from contextlib import suppress
from functools import partial
from itertools import chain

from visualizer.base.clipping import clipped
from visualizer.base.messages import InputError, Words, counted, msg
from visualizer.languages.python.source import parsed
from visualizer.languages.running import entry_name, planned_call
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Case
from visualizer.teaching.explanation import Introduction
from visualizer.teaching.phrases import lines
from visualizer.teaching.program.gallery import entry_like, text_in
from visualizer.teaching.program.source import SourceLines
from visualizer.teaching.program.words import INTRODUCTION
from visualizer.tracing.model import Recording, Table

_LONGEST_INPUT, _LONGEST_TO_WORK_FROM = 100, 400
_MOST_LINES, _MOST_LINES_ON_A_SLIDE, _SAMPLED_WRITES = 24, 10, 40
_LONGEST_READ = 10_000  # characters of input. The window asks for the caption on its own thread.


def gallery_title(case: Case, language: str) -> str:
    """Empty for anything but a copy of a gallery entry."""
    entry = entry_like(case.source) if isinstance(case, Program) else None
    return entry.full_title(language) if entry else ""


def problem(program: Program, recording: Recording, table: Table | None, language: str) -> Words:
    """For a slide: the program's statement, or else its code if that is short, or else what the run does."""
    short = sum(bool(line.strip()) for line in program.source.splitlines()) <= _MOST_LINES_ON_A_SLIDE
    return statement(program, language) or (
        worksheet(program, None).rules if short else what_runs(program, recording, table)
    )


def statement(program: Program, language: str) -> str:
    """A gallery entry's, or else the program's docstring, if it has one."""
    if entry := entry_like(program.source):
        return f"{text_in(entry.problem, language)} {text_in(entry.cell, language)}"
    with suppress(InputError):
        module = parsed(program.source).tree
        classes = (one.body for one in module.body if isinstance(one, ast.ClassDef))
        functions = (one for one in chain(module.body, *classes) if isinstance(one, ast.FunctionDef))
        for said in (ast.get_docstring(module), *map(ast.get_docstring, functions)):
            if said and not said.startswith(":"):  # LeetCode's stubs list only the types.
                return clipped(" ".join(said.split()), _LONGEST_TO_WORK_FROM)
    return ""


def what_runs(program: Program, recording: Recording, table: Table | None) -> Words:
    """The call that is made, with its input, and the table that it fills."""
    given, name = input_line(program, _LONGEST_INPUT), ""
    with suppress(InputError):
        name = clipped(entry_name(program) or "", 60)
    task: Words = msg("Find what the program prints.")
    if name:
        task = msg("Find what {call} returns.", call=f"{name}({given})")
    elif given:
        task = msg("Find what the program prints for the input {input}.", input=given)
    if table is not None and table.states is not None:
        return task, counted(
            "On the way it fills the table {name}, of {count:,} state.",
            "On the way it fills the table {name}, of {count:,} states.",
            len(table.states),
            name=table.name,
        )
    if table is not None:
        size = " × ".join(f"{length:,}" for length in table.shape)
        return task, msg("On the way it fills the table {name}, of size {size}.", name=table.name, size=size)
    if recording.calls is not None:
        return task, msg("On the way {name} calls itself.", name=recording.calls.function)
    return task


def input_line(program: Program, longest: int) -> str:
    """A function's arguments as `a = [1,2], k = 3`, however they were pasted, or a script's lines."""
    with suppress(InputError, TypeError, ValueError):  # JSON has no tuple for a key, nor a huge integer.
        if len(program.input) <= _LONGEST_READ and (call := planned_call(program)):
            compact = partial(json.dumps, separators=(",", ":"), ensure_ascii=False, default=repr)
            given = (f"{name} = {compact(value)}" for name, value in call.arguments.items())
            return clipped(", ".join(given), longest)
    start = program.input.strip()[: 2 * longest + 2].removeprefix("Input:")
    return clipped("; ".join(filter(None, map(str.strip, start.splitlines()))), longest)


def details(program: Program, to_work_from: bool, memo: bool) -> list[Words]:
    """The entry's name, the input, and the memo if it is off."""
    said: list[Words] = []
    with suppress(InputError):  # A program that cannot be read has no entry.
        if call := planned_call(program):
            said.append(clipped(call.name, 60))
    longest = _LONGEST_TO_WORK_FROM if to_work_from else _LONGEST_INPUT
    if given := input_line(program, longest):
        said.append(msg("Input: {input}", input=given))
    return said if memo else [*said, msg("Memo off")]


def worksheet(program: Program, table: Table | None) -> Introduction:
    """The task is a short program in full or, of a long one, the lines that write the table."""
    code = [line.expandtabs(4) for line in re.split(r"\r\n?|\n", program.source) if line.strip()]
    if len(code) <= _MOST_LINES:
        indents = [len(line) - len(line.lstrip()) for line in code]
        levels = sorted(set(indents))
        quoted: list[Words] = [  # Wrapping drops spaces, so dots stand for the indent.
            clipped("· · " * levels.index(indent) + line.strip())
            for indent, line in zip(indents, code, strict=True)
        ]
    elif table is not None:
        every = range(1, len(table) + 1)
        sample = {*every[:_SAMPLED_WRITES], *every[:: len(every) // _SAMPLED_WRITES + 1], *every[-1:]}
        numbers = sorted({table.write(number).line for number in sample} - {0})
        quoted = list(map(SourceLines(program.source).quoted, numbers[:_MOST_LINES]))
    else:
        return INTRODUCTION
    return INTRODUCTION._replace(
        rules=msg("Follow this code by hand to find the answer.\n{code}", code=lines(*quoted))
    )
