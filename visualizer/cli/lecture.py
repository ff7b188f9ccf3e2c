"""The `lecture` command."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from visualizer.base.messages import InputError, msg
from visualizer.cli.console import tell
from visualizer.cli.programs import placed
from visualizer.cli.writing import checked_format, look_of, spare, written
from visualizer.export.catalogue import LECTURE_FORMATS
from visualizer.export.lecture import request_of, save_lecture
from visualizer.export.request import Request
from visualizer.formats.lecture import Lecture, LectureDocument, SkippedDocument, read_lecture
from visualizer.judge.cases import examined
from visualizer.languages.running import record
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording


def run(arguments: argparse.Namespace) -> int:
    format_, lecture = checked_format(arguments, LECTURE_FORMATS), read_lecture(arguments.paths)
    for skipped in lecture.skipped:
        tell(skipped.message, arguments.lang)
    if lecture.programs and not arguments.run:
        raise InputError(
            msg(
                "These documents hold programs: {names}. Add --run to run them, if you trust them.",
                names=", ".join(one.path.name for one in lecture.programs),
            )
        )
    if not lecture.documents:
        raise InputError(msg("There is no document to export in “{name}”.", name=str(arguments.paths[0])))
    files = (one.path for part in (lecture.documents, lecture.skipped) for one in part)
    spare(arguments.output, *(file for file in files if file.exists()))
    requests = [
        replace(one, playing=replace(one.playing, hide_answer=arguments.hide_answer))
        for one in _requests(lecture, arguments.lang)
    ]
    title, look = arguments.title or lecture.name, look_of(arguments)
    return written(
        lambda progress: save_lecture(requests, arguments.output, look, progress, title), format_, arguments
    )


def _requests(lecture: Lecture, language: str) -> Iterator[Request]:
    for document in lecture.documents:
        try:
            yield request_of(document, _recorded(document, language) if document.holds_a_program else None)
        except InputError as error:
            tell(SkippedDocument(document.path, error.message).message, language)


def _recorded(document: LectureDocument, language: str) -> Recording:
    """A run that ends in an error is shown as far as it got, since a lecture may be about that error."""
    program = cast(Program, document.saved.case)
    recording = examined(program, record(program))
    if error := recording.error:
        cause = placed(error.message, error.line)
        tell(msg("{place}: {cause}", place=document.path.name, cause=cause), language)
    return recording
