"""A run's frames as sheets: what every painted format starts from."""

from collections.abc import Iterator

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from visualizer.export.content import Run
from visualizer.export.job import Job
from visualizer.messages import InputError, msg
from visualizer.render.look import Look
from visualizer.render.sheet import Heading, Sheet
from visualizer.render.theme import THEMES
from visualizer.scene.model import Scene

MOST_PIXELS = 64_000_000
# Cells a side. An animation has to fit a screen, and a still picture can be zoomed.
MOST_NUMBERED, MOST_NUMBERED_IN_MOTION = 50, 24
_MEASURING = 0.1  # of the progress


class Pages:
    def __init__(self, job: Job, run: Run, *, vectors: bool = False) -> None:
        self._job, self._run = job, run
        self.frames = job.frames()
        self._sheet = Sheet(
            Heading(job.title, job.details, job.task),
            self._scenes(),
            run.scene(run.steps),
            Look(THEMES[job.options.theme], job.options.language),
            most_numbered=MOST_NUMBERED_IN_MOTION if job.format.animated else MOST_NUMBERED,
            vectors=vectors,
        )
        self.size: QSize = self._sheet.size

    def __iter__(self) -> Iterator[int]:
        """The steps, with progress."""
        for index, step in enumerate(self.frames):
            self._job.progress(_MEASURING + (1 - _MEASURING) * index / len(self.frames))
            yield step

    def paint(self, painter: QPainter, step: int) -> None:
        finished_picture = len(self.frames) == 1 and step == self._run.steps
        self._sheet.paint(painter, self._run.scene(step), "" if finished_picture else self._job.counter(step))

    def image(self, step: int, scale: float) -> QImage:
        image = QImage(self.pixels(scale), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(THEMES[self._job.options.theme].card)
        with QPainter(image) as painter:
            self.paint(painter, step)
        image.setDevicePixelRatio(1)
        return image

    def pixels(self, scale: float) -> QSize:
        size = self.size * scale
        if size.width() * size.height() > MOST_PIXELS:
            raise InputError(
                msg(
                    "A picture of {width} × {height} is past the limit of {limit:,} pixels. Lower the scale.",
                    width=size.width(),
                    height=size.height(),
                    limit=MOST_PIXELS,
                )
            )
        return size

    def _scenes(self) -> Iterator[Scene]:
        for index, step in enumerate(self.frames):
            self._job.progress(_MEASURING * index / len(self.frames))
            yield self._run.scene(step)
