"""What a file will hold, made quickly enough to follow a dialog's controls."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtGui import QImage

from visualizer.base.messages import Words, counted, msg
from visualizer.export.catalogue import USUAL_SCALE
from visualizer.export.chart_file import chart_file
from visualizer.export.content import Graph
from visualizer.export.film import video_size
from visualizer.export.job import Job
from visualizer.export.pages import Pages
from visualizer.export.saving import opening

_OPENING = 6_000  # bytes
_CHART_SCALE = 2


@dataclass(frozen=True)
class Preview:
    sample: QImage | str
    frames: Sequence[int] = ()  # the steps that a painted format will hold
    summary: Words = ""


def preview_of(job: Job, step: int, room: QSize) -> Preview:
    """A painted format shows the frame nearest to `step`, in at most `room` pixels."""
    if not job.format.painted:
        text = opening(job, _OPENING)
        return Preview(text, summary=tuple(job.notes))
    video = job.format.video
    if isinstance(job.content, Graph):
        chart = QImage.fromData(chart_file(job, job.content, "png", _CHART_SCALE))
        size = chart.size() * ((job.options.scale or (1 if video else USUAL_SCALE)) / _CHART_SCALE)
        return Preview(chart, summary=(_pixels(job, size), *job.notes))
    frames = job.frames()
    nearest = min(frames, key=lambda frame: abs(frame - step))
    pages = Pages(job, job.content, only=nearest)
    size = (
        pages.pixels(job.options.scale or (1 if video else pages.usual_scale))
        if "scale" in job.format.takes
        else QSize()
    )
    extent = _length(job, frames), _pixels(job, size)
    fitted = QSizeF(pages.size).scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio)
    return Preview(
        pages.image(nearest, fitted.width() / pages.natural_size.width()), frames, (*extent, *job.notes)
    )


def _pixels(job: Job, size: QSize) -> Words:
    if "scale" not in job.format.takes:
        return ""
    size = video_size(size) if job.format.video else size
    return msg("{width} × {height} pixels.", width=size.width(), height=size.height())


def _length(job: Job, steps: Sequence[int]) -> Words:
    frames = len(steps)
    if not job.format.animated:
        return counted("{count:,} page.", "{count:,} pages.", frames) if "steps" in job.format.takes else ""
    seconds = round(sum(job.stays()))
    time = f"{seconds // 60}:{seconds % 60:02}"
    if job.format.video:
        return msg("It lasts {time}.", time=time)
    return counted("{count:,} frame, lasting {time}.", "{count:,} frames, lasting {time}.", frames, time=time)
