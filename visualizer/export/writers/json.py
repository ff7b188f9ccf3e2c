"""JSON: the object that `solve --json --table` or `trace --json` prints."""

from typing import BinaryIO

from visualizer.base.messages import InputError, msg
from visualizer.export.job import Job
from visualizer.export.subjects import subject_of
from visualizer.formats.file_subject import Query
from visualizer.formats.result import result_json


def write(file: BinaryIO, job: Job) -> None:
    playing = job.request.playing
    if job.request.work:
        raise InputError(msg("A JSON result holds the right table, not your work. Close the activity first."))
    if playing.hide_answer:
        raise InputError(msg("A JSON result always holds the answer, so the answer cannot be hidden in it."))
    if playing.compared:
        job.note(msg("A JSON result holds one method: here, {method}.", method=playing.method))
    query = Query(job.request.case, playing.method, playing.order, playing.path)
    own = subject_of(job.request.case.problem).result
    for piece in own(job.request, job.progress) if own else result_json(query, True, job.progress):
        file.write(piece.encode())
