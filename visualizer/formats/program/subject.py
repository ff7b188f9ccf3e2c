"""How a program is read and saved. It has no result until `trace` or the Run button runs it."""

import json
from typing import NoReturn

from visualizer.base.messages import InputError, msg
from visualizer.formats.file_subject import FileSubject, SourceFormat
from visualizer.formats.program.fields import fields_of, program_from, version_for
from visualizer.formats.program.source import is_program, program_in, with_source
from visualizer.solver.program.recognising import SUFFIXES


def _needs_a_run(*asked: object) -> NoReturn:
    raise InputError(msg("This is a program. Run it with the command “trace”."))


SUBJECT = FileSubject(
    read_table=_needs_a_run,
    json_rows=lambda program, progress: map(json.dumps, program.plain()),
    judge_input=lambda program: program.input,
    checked=_needs_a_run,
    answer=_needs_a_run,
    result=_needs_a_run,
    shown=("view", "memo", "values"),
    views=("table", "tree", "both", "input"),
    version=2,
    version_for=version_for,
    source=SourceFormat(
        SUFFIXES.keys(),
        is_program,
        program_in,
        reread=lambda work, read: with_source(work, read.source),
        fields=fields_of,
        from_fields=program_from,
        offer=msg("Open It in Your Code"),
        held_a_grid=msg("This grid was found inside a program."),
        held_no_grid=lambda cause: msg("This is a program, with no grid to read. {cause}", cause=cause),
    ),
)
