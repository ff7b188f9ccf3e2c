"""The `trace` command. Without -o it loads no Qt."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.cli.console import FAILURE, tell
from visualizer.cli.programs import asking_for_the_function, decoded, placed, read_bytes
from visualizer.formats import document
from visualizer.formats.parsing.text import MOST_BYTES, check_length
from visualizer.formats.program.source import program_in
from visualizer.formats.reading import SUFFIX, SavedDocument
from visualizer.judge.cases import examined, result_of
from visualizer.judge.leftovers import leftover_state
from visualizer.languages.arguments import MOST_INPUT, check_input_size
from visualizer.languages.cases import with_pasted
from visualizer.languages.harness import short_answer
from visualizer.languages.running import TIME_LIMIT, entry_name, record
from visualizer.languages.source import check_size
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording
from visualizer.tracing.result import result_json, table_name


def run(arguments: argparse.Namespace) -> int:
    program, saved = _read_program(arguments.program)
    program = replace(program, function=arguments.function or program.function)
    if arguments.file is not None:
        program = with_pasted(program.with_cases(()), _read_input(arguments.file))
    program = _on_the_case(program, arguments.case, arguments.lang)
    time_limit = arguments.time_limit or TIME_LIMIT
    export = _exporter(arguments, program, saved) if arguments.output else None
    with asking_for_the_function():
        recording = record(program, _meanwhile(arguments), time_limit=time_limit)
    recording = examined(program, recording, time_limit=time_limit)
    if len(program.cases) > 1 and recording.answer is not None:
        warning = leftover_state(program, {program.chosen: recording.answer}, time_limit=time_limit)
        recording = recording.warned(warning) if warning else recording
    _report(recording, program, arguments.lang)
    # A run that ended early may not have reached the table that was asked for. Its error matters more.
    reached = recording.error is None or arguments.show in recording.tables
    table = table_name(recording, arguments.show if reached else None)
    if arguments.json:
        sys.stdout.writelines(result_json(recording, table, expected=program.expected))
    elif recording.answer:
        print(recording.answer)
    status = export(recording, table) if export else 0
    return FAILURE if recording.error else status


def _on_the_case(program: Program, number: int | None, language: str) -> Program:
    count = len(program.cases)
    if number is None:
        if count > 1:
            which = {"number": program.chosen + 1, "count": count}
            tell(msg("This is case {number} of {count}. Choose another with --case.", **which), language)
        return program
    if number > count:
        raise InputError(msg("There is no case {number}: the input has {count}.", number=number, count=count))
    return program.choosing(number - 1)


def _meanwhile(arguments: argparse.Namespace) -> Progress:
    """Loads the exporter while the program runs on another core."""

    @cache
    def load() -> None:
        from visualizer.cli.writing import load_writer

        load_writer(arguments)

    return (lambda fraction: load()) if arguments.output else unwatched


def _read_program(path: Path) -> tuple[Program, SavedDocument]:
    """With the document that holds it."""
    data = read_bytes(path, MOST_BYTES)
    check_length(len(data))
    if path.suffix.lower() == SUFFIX or data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{"):
        saved = document.decode(data)
    else:
        check_size(len(data))
        saved = SavedDocument(program_in(decoded(data), path.suffix))
    if not isinstance(saved.case, Program):
        raise InputError(msg("“{name}” holds no program. Use solve or export.", name=path.name))
    return saved.case, saved


def _read_input(name: str) -> str:
    data = sys.stdin.buffer.read(MOST_INPUT + 1) if name == "-" else read_bytes(Path(name), MOST_INPUT)
    check_input_size(len(data))
    return decoded(data)


def _exporter(
    arguments: argparse.Namespace, program: Program, saved: SavedDocument
) -> Callable[[Recording, str | None], int]:
    """What can be refused is refused before the program runs."""
    from visualizer.cli.writing import checked_format, spare, write
    from visualizer.export.request import Request
    from visualizer.scene.playing import Playing

    format_ = checked_format(arguments)
    spare(arguments.output, arguments.program, arguments.file)
    title = saved.title if arguments.title is None else arguments.title

    def export(recording: Recording, table: str | None) -> int:
        playing = Playing.as_saved(saved if "view" in format_.takes else SavedDocument(program))
        if arguments.show or playing.table not in recording.tables:
            playing = replace(
                playing, table=table, layer=None if arguments.show or playing.table else playing.layer
            )
        playing = replace(playing, step=None, hide_answer=arguments.hide_answer)
        return write(Request(program, playing, title, recording=recording), format_, arguments)

    return export


def _report(recording: Recording, program: Program, language: str) -> None:
    """Standard output is for the answer alone, so all else that the program printed goes with the notes."""
    printed = recording.output
    with suppress(InputError):  # Macros may hide the entry from all but the compiler.
        if recording.answer and printed and entry_name(program) is None:
            printed = printed.lstrip().removeprefix(recording.answer)
    if printed.strip():
        print(printed.strip("\n"), file=sys.stderr)
    for note in recording.notes:
        tell(note, language)
    for warning in recording.warnings:
        tell(msg("Warning: {text}", text=placed(warning.message, warning.line)), language)
    if result_of(program, recording).mark == "wrong":
        expected = short_answer(program.expected or "")
        tell(msg("The answer differs from the expected one, {expected}.", expected=expected), language)
    if recording.error:
        tell(placed(recording.error.message, recording.error.line), language)
