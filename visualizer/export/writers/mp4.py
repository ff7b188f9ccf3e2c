"""MP4: H.264 at 30 frames a second, with the window's motion. A still is painted and converted once."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import BinaryIO

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from PySide6.QtGui import QImage

from visualizer.export.film import RATE, Film
from visualizer.export.job import Job

# Flat colour and small text: a quick preset loses nothing that a lower `crf` does not win back.
_X264 = {"preset": "veryfast", "tune": "animation", "crf": "18"}
_SECONDS_BETWEEN_KEY_FRAMES = 5
_BT709_PRIMARIES, _SRGB_CURVE = 1, 13  # as H.273 numbers them


def write(file: BinaryIO, job: Job) -> None:
    write_all(file, job.title, [job])


def write_all(file: BinaryIO, title: str, jobs: Iterable[Job]) -> None:
    """The first job sets the picture's size."""
    films = map(Film, jobs)
    first = next(films)
    size = first.size
    with av.open(file, "w", format="mp4") as container:
        container.metadata["title"] = title
        stream = container.add_stream("libx264", RATE, _X264)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = size.width(), size.height(), "yuv420p"
        codec.gop_size, codec.time_base = _SECONDS_BETWEEN_KEY_FRAMES * RATE, Fraction(1, RATE)
        # Without these, each player guesses, and shifts the colours in its own way.
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = _BT709_PRIMARIES, _SRGB_CURVE
        for number, frame in enumerate(chain.from_iterable(map(_frames, chain([first], films)))):
            frame.pts = number
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def _frames(film: Film) -> Iterator[av.VideoFrame]:
    converter, shown = VideoReformatter(), 0
    for picture, count in film:
        frame = converter.reformat(
            _frame_of(picture),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
        )
        for number in range(shown, shown + count):
            film.report(number)
            yield frame
        shown += count


def _frame_of(picture: QImage) -> av.VideoFrame:
    """It shares the picture's memory."""
    pixels = np.frombuffer(picture.constBits(), np.uint8).reshape(picture.height(), picture.width(), 4)
    return av.VideoFrame.from_numpy_buffer(pixels, format="bgra")
