"""PNG, and the same picture for the clipboard."""

from typing import BinaryIO

from PIL import Image
from PIL.PngImagePlugin import PngInfo
from PySide6.QtGui import QImage

from visualizer.base.progress import Progress, unwatched
from visualizer.export.catalogue import FORMATS, USUAL_SCALE
from visualizer.export.chart_file import chart_file
from visualizer.export.content import Graph, Run
from visualizer.export.job import Job
from visualizer.export.pages import Pages
from visualizer.export.request import Options, Request
from visualizer.export.subjects import solved
from visualizer.render.look import Look


def picture_of(request: Request, look: Look, progress: Progress = unwatched) -> QImage:
    """Safe on any thread. As in the window, a step of None or one past the end is the finished table."""
    content, step = solved(request, progress), request.playing.step
    step = min(step, content.steps) if step and isinstance(content, Run) else step
    options = Options(step, past_the_fill=True, theme=look.theme.name, language=look.language)
    job = Job(request, FORMATS[".png"], options, progress, content)
    return _picture(job)[0]


def write(file: BinaryIO, job: Job) -> None:
    (picture, scale), info = _picture(job), PngInfo()
    info.add_itxt("Title", job.title)
    # Pillow lets other threads run while it compresses, and reports a full disk.
    picture.convertTo(QImage.Format.Format_RGBX8888)
    pixels = Image.new("RGB", (picture.width(), picture.height()), None)
    pixels.frombytes(picture.constBits(), "raw", "RGBX")
    pixels.save(file, "png", pnginfo=info, dpi=(96 * scale,) * 2)


def _picture(job: Job) -> tuple[QImage, float]:
    """With its scale."""
    scale = job.options.scale or USUAL_SCALE
    if isinstance(job.content, Graph):
        return QImage.fromData(chart_file(job, job.content, "png", scale)), scale
    pages = Pages(job, job.content)
    scale = job.options.scale or pages.usual_scale
    return pages.image(pages.frames[0], scale), scale
