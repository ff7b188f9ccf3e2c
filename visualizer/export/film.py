"""A run as a video's pictures: which moment of which step each frame shows."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from visualizer.base.messages import InputError, msg
from visualizer.export.chart_slides import ChartSlides
from visualizer.export.content import Graph
from visualizer.export.job import Job
from visualizer.export.pages import MEASURING, Pages
from visualizer.render.theme import THEMES
from visualizer.scene.motion import Motion

RATE = 30  # frames a second
MOST_PIXELS = 4096 * 2304  # H.264's level 5.2, past which few players go
_MOVING_SHARE = 0.85  # of a step's time, at most, so that its result is seen at rest
_FEWEST_MOVING = 4  # frames
_MOST_HURRIED = 4  # Motion that would have to go more times faster than this is left out.


class Film:
    def __init__(self, job: Job) -> None:
        self._job, self._scale = job, job.options.scale or 1
        self._source: Pages | ChartSlides
        if isinstance(job.content, Graph):
            self._source = ChartSlides(job, job.content, self._scale)
            self.size, stays = video_size(self._source.chart.size()), job.stays() * len(self._source.frames)
        else:
            self._source = Pages(job, job.content)
            self.size, stays = video_size(self._source.pixels(self._scale)), job.stays()
        ends = [round(RATE * end) for end in accumulate(stays, initial=0.0)]
        self._counts, self._length = [end - start for start, end in pairwise(ends)], ends[-1]

    def report(self, frame: int) -> None:
        self._job.progress(MEASURING + (1 - MEASURING) * frame / self._length)

    def __iter__(self) -> Iterator[tuple[QImage, int]]:
        """Each picture, and for how many frames it stays. A step too quick for a frame is passed over."""
        pages = self._source
        if isinstance(pages, ChartSlides):
            yield from zip(map(self._padded, map(pages.image, pages.frames)), self._counts, strict=True)
            return
        before = None
        for step, count in zip(pages.frames, self._counts, strict=True):
            motion, moving = _fitted_motion(pages, step, count) if before == step - 1 else (None, 0)
            for frame in range(1, moving + 1):
                yield self._padded(pages.image(step, self._scale, motion, frame / (moving + 1))), 1
            if count:
                yield self._padded(pages.image(step, self._scale)), count - moving
            before = step

    def _padded(self, picture: QImage) -> QImage:
        if picture.size() == self.size:
            return picture
        padded = QImage(self.size, QImage.Format.Format_RGB32)
        padded.fill(THEMES[self._job.options.theme].card)
        with QPainter(padded) as painter:
            painter.drawImage(0, 0, picture)
        return padded


def video_size(picture: QSize) -> QSize:
    """With even sides, since yuv420p has a colour for each square of four pixels."""
    width, height = (side + side % 2 for side in (picture.width(), picture.height()))
    if width * height > MOST_PIXELS:
        raise InputError(
            msg(
                "A picture of {width} × {height} is past the limit of {limit:,} pixels. Lower the scale.",
                width=width,
                height=height,
                limit=MOST_PIXELS,
            )
        )
    return QSize(width, height)


def _fitted_motion(pages: Pages, step: int, count: int) -> tuple[Motion | None, int]:
    """The fullest motion that a step of `count` frames has time for, and how many of them it takes."""
    room = int(count * _MOVING_SHARE)
    for beats in (True, False) if room >= _FEWEST_MOVING else ():
        motion = pages.motion(step, beats=beats)
        if (natural := round(motion.seconds * RATE)) <= room * _MOST_HURRIED:
            return motion, min(natural, room)
    return None, 0
