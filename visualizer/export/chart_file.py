"""A chart as a file's bytes, through Matplotlib, which is loaded only now."""

import io

from visualizer.base.messages import Words, msg
from visualizer.export.catalogue import TALL
from visualizer.export.content import Graph
from visualizer.export.job import Job
from visualizer.render.theme import THEMES
from visualizer.teaching.phrases import BLANK

_INCHES, _TALL_INCHES = (8.0, 4.6), (4.0, 4.4)
_PAGE_WIDTH, _TALL_PAGE_WIDTH, _PAGE_MARGIN = 9.0, 7.0, 0.4  # inches, with text of the usual size
_PIXELS_PER_INCH = 96
_TRUE_TYPE = 42  # a kind of font in a PDF


def chart_file(job: Job, graph: Graph, kind: str, scale: float = 1, *, tall: bool = False) -> bytes:
    """`kind` is png, svg or pdf. `tall` is for a phone, whatever the job's layout."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.transforms import Bbox

    from visualizer.render.charts.drawing import draw_chart
    from visualizer.render.charts.frame import POINTS_PER_INCH
    from visualizer.render.charts.heading import add_heading
    from visualizer.render.charts.lettering import writable
    from visualizer.render.charts.track_strip import STRIP_HEIGHT, add_track

    theme, language = THEMES[job.options.theme], job.options.language
    answer: Words = (graph.headline.figure, graph.headline.meaning)
    lines = [
        job.details,
        job.task,
        msg("Answer: {blank}", blank=BLANK) if job.request.playing.hide_answer else answer,
    ]
    title = writable(job.title, language)
    if title != job.title:
        job.note(msg("The chart's fonts lack some characters of the title."))
    tall = tall or job.layout == TALL
    inches, file = _TALL_INCHES if tall else _INCHES, io.BytesIO()
    larger, strip = 1.0, STRIP_HEIGHT / POINTS_PER_INCH if graph.track else 0
    if job.page:
        # The heading's height depends on the width alone, and the chart takes what is left.
        width, height = (side / POINTS_PER_INCH for side in job.page)
        larger = width / (_TALL_PAGE_WIDTH if tall else _PAGE_WIDTH)
        across = width - 2 * _PAGE_MARGIN
        heading = add_heading(Figure((across, 1)), title, lines, theme, language, larger).y1 - 1
        inches = across, max(height - heading - strip * larger - 1.5 * _PAGE_MARGIN, 1)
    figure = Figure(inches)
    draw_chart(figure, graph.chart, theme, language, 1.1 * larger)
    whole = add_heading(figure, title, lines, theme, language, larger)
    if job.page:
        whole = Bbox.from_bounds(-_PAGE_MARGIN, -_PAGE_MARGIN - strip * larger, width, height)
    else:
        whole = Bbox.from_extents(whole.x0, whole.y0 - strip, whole.x1, whole.y1)
    if graph.track:
        add_track(figure, graph.track, theme, language, larger)
    if kind == "png":
        slack = 0.25 / (_PIXELS_PER_INCH * scale)  # Matplotlib rounds pixels down.
        whole = Bbox.from_bounds(whole.x0, whole.y0, whole.width + slack, whole.height + slack)
    # Text stays text, to be searched and edited.
    with rc_context({"svg.fonttype": "none", "pdf.fonttype": _TRUE_TYPE}):
        figure.savefig(
            file, format=kind, dpi=_PIXELS_PER_INCH * scale, bbox_inches=whole, metadata={"Title": job.title}
        )
    return file.getvalue()
