"""GIF. Each frame is written as it is painted, and holds only the pixels that changed."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QImage, QPainter

from visualizer.export.chart_file import chart_file
from visualizer.export.content import Graph
from visualizer.export.job import Job
from visualizer.export.pages import Pages
from visualizer.export.writers.gif_colours import Quantizer
from visualizer.render.layers import FrameCompositor
from visualizer.render.panel import heat_palette
from visualizer.render.theme import THEMES
from visualizer.solver.trace import Array

_KEEP = 1  # how a frame is disposed of


def write(file: BinaryIO, job: Job) -> None:
    quantizer = Quantizer(heat_palette(THEMES[job.options.theme]), thrifty=len(job.frames()) > 1)
    for index, (duration, (pixels, places)) in enumerate(zip(_durations(job), _pictures(job), strict=True)):
        if not index:
            file.writelines(GifImagePlugin.getheader(Image.new("P", pixels.shape[::-1]), info={"loop": 0})[0])
        file.writelines(_frame(pixels, places, duration, quantizer))
    file.write(b";")


def _durations(job: Job) -> Iterator[int]:
    """In milliseconds. A GIF counts in hundredths of a second, so what is rounded off is carried over."""
    ends = (10 * round(100 * end) for end in accumulate(job.stays(), initial=0.0))
    return (end - start for start, end in pairwise(ends))


def _pictures(job: Job) -> Iterator[tuple[Array, Array]]:
    """Each frame's pixels, and the places of those that changed."""
    if isinstance(job.content, Graph):
        chart = QImage.fromData(chart_file(job, job.content, "png"))
        compositor = FrameCompositor(chart.size())
        yield compositor.pixels, compositor.advance(partial(_copy, chart))
    else:
        pages = Pages(job, job.content)
        compositor = FrameCompositor(pages.pixels(1))
        for step in pages:
            # A compositor repaints in whole pixels, so a sheet that is scaled to a page is painted afresh.
            paint = partial(_copy, pages.image(step, 1)) if job.page else partial(pages.paint, step=step)
            yield compositor.pixels, compositor.advance(paint)


def _copy(image: QImage, painter: QPainter) -> None:
    painter.drawImage(0, 0, image)


def _frame(pixels: Array, places: Array, duration: int, quantizer: Quantizer) -> list[bytes]:
    places = places if len(places) else np.zeros(1, int)  # A frame needs a pixel, even if none changed.
    rows, columns = np.divmod(places, pixels.shape[1])
    top, left = int(rows.min()), int(columns.min())
    palette, indices = quantizer.indexed(pixels, places)
    patch = np.zeros((rows.max() + 1 - top, columns.max() + 1 - left), np.uint8)
    patch.put((rows - top) * patch.shape[1] + columns - left, indices + 1)
    image = Image.fromarray(patch)
    image.putpalette(bytes(3) + palette.tobytes())
    return GifImagePlugin.getdata(
        image,
        (left, top),
        duration=duration,
        transparency=0,
        disposal=_KEEP,
        include_color_table=True,
    )
