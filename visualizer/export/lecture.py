"""A lecture's documents as one file. It runs no program: a request brings its recording."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.export.catalogue import FIT, LECTURE_FORMATS, format_of
from visualizer.export.job import Job, title_line
from visualizer.export.program.heading import gallery_title
from visualizer.export.request import Options, Request
from visualizer.export.saving import lecture_writer_of
from visualizer.export.subjects import solved, subject_of
from visualizer.formats.atomic import atomic_write
from visualizer.formats.lecture import LectureDocument, SkippedDocument, unnumbered
from visualizer.scene.playing import Playing
from visualizer.tracing.model import Recording

USUAL_PAGE = "16:9"
_SOLVING = 0.05  # of a document's progress


def request_of(document: LectureDocument, recording: Recording | None = None) -> Request:
    """The document as it was saved. A program needs the recording of its run."""
    saved = document.saved
    playing = Playing.as_saved(saved)
    playing = replace(playing, step=None, view=subject_of(saved.case.problem).view_on_show(playing))
    return Request(saved.case, playing, saved.title, recording=recording, file_name=document.path.name)


def save_lecture(
    requests: Sequence[Request],
    path: Path,
    options: Options | None = None,
    progress: Progress = unwatched,
    title: str = "",
) -> list[Words]:
    """The extension of `path` picks the format. Returns notes for the user, such as what was skipped.

    To cancel, raise from `progress`, which leaves any earlier file as it was.
    """
    format_, options = format_of(path, LECTURE_FORMATS), options or Options()
    options = replace(options, step=None, steps=None, every_step=True, page=options.page or USUAL_PAGE)
    if format_.video and options.page == FIT:
        raise InputError(msg("A lecture's video has one shape throughout, so it cannot be cropped to fit."))
    notes: list[Words] = []

    def jobs() -> Iterator[Job]:
        """One at a time, so that the documents' tables are not all in memory at once."""
        any_written = False
        for index, request in enumerate(requests):
            share, name = portion(progress, index, len(requests)), request.file_name or request.title
            request = replace(request, title=_title_of(request, options.language))
            try:
                content = solved(request, _stretch(share, 0, _SOLVING))
            except InputError as error:
                notes.append(SkippedDocument(Path(name), error.message).message)
                continue
            job = Job(request, format_, options, _stretch(share, _SOLVING, 1), content, in_a_lecture=True)
            yield job
            any_written = True
            notes.extend(msg("{place}: {cause}", place=name or job.title, cause=note) for note in job.notes)
        if not any_written:
            raise InputError(msg("The lecture has no document to export. {notes}", notes=tuple(notes)))

    with atomic_write(path) as file:
        lecture_writer_of(format_)(file, title_line(title or path.stem), jobs())
        progress(1)  # the last chance to cancel
    return notes


def _title_of(request: Request, language: str) -> str:
    named = unnumbered(Path(request.file_name).stem)
    return request.title.strip() or gallery_title(request.case, language) or named


def _stretch(progress: Progress, start: float, end: float) -> Progress:
    return lambda fraction: progress(start + (end - start) * fraction)
