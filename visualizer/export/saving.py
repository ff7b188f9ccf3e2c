"""Hands a job to its format's writer, for a whole file or for the start of one."""

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from visualizer.export.catalogue import Format
from visualizer.export.job import Job
from visualizer.formats.atomic import atomic_write


def writer_of(format_: Format) -> Callable[[BinaryIO, Job], None]:
    """Imports only the writer that is asked for: text needs no Qt, and only a video needs PyAV."""
    match format_.extension:
        case ".png":
            from visualizer.export.writers.png import write
        case ".svg":
            from visualizer.export.writers.svg import write
        case ".pdf":
            from visualizer.export.writers.pdf import write
        case ".gif":
            from visualizer.export.writers.gif import write
        case ".mp4":
            from visualizer.export.writers.mp4 import write
        case ".html":
            from visualizer.export.writers.html import write
        case ".md":
            from visualizer.export.writers.markdown import write
        case ".csv":
            from visualizer.export.writers.csv import write
        case ".json":
            from visualizer.export.writers.json import write
        case unknown:
            raise KeyError(unknown)
    return write


def lecture_writer_of(format_: Format) -> Callable[[BinaryIO, str, Iterable[Job]], None]:
    """It takes the title of the whole, and at least one job."""
    match format_.extension:
        case ".pdf":
            from visualizer.export.writers.pdf import write_all
        case ".mp4":
            from visualizer.export.writers.mp4 import write_all
        case ".html":
            from visualizer.export.writers.html import write_all
        case unknown:
            raise KeyError(unknown)
    return write_all


def save(job: Job, path: Path) -> None:
    with atomic_write(path) as file:
        writer_of(job.format)(file, job)
        job.progress(1)  # the last chance to cancel


def opening(job: Job, length: int) -> str:
    """The start of a text format's file, for a preview."""
    file = _Opening(length)
    with suppress(_Enough):
        writer_of(job.format)(file, job)
    return file.getvalue()[:length].decode("utf-8-sig", "ignore") + ("…" if file.tell() > length else "")


class _Enough(Exception):
    pass


class _Opening(io.BytesIO):
    def __init__(self, length: int) -> None:
        super().__init__()
        self._length = length

    def write(self, data: Any, /) -> int:
        written = super().write(data)
        if self.tell() > self._length:
            raise _Enough
        return written
