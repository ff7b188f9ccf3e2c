"""A chart as a file's bytes, through Matplotlib, which is loaded only now."""

import io

from visualizer.export.content import Graph
from visualizer.export.job import Job
from visualizer.messages import Words, msg
from visualizer.render.theme import THEMES

_INCHES = (8.0, 4.6)
_PIXELS_PER_INCH = 96


def chart_file(job: Job, graph: Graph, kind: str, scale: float = 1) -> bytes:
    """`kind` is png, svg or pdf."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    from visualizer.render.charts import draw_chart
    from visualizer.render.charts_heading import add_heading

    theme, language = THEMES[job.options.theme], job.options.language
    figure, file = Figure(_INCHES), io.BytesIO()
    draw_chart(figure, graph.chart, theme, language, 1.1)
    answer: Words = (graph.headline.figure, graph.headline.meaning)
    lines = [
        job.details,
        job.task,
        msg("Answer: {blank}", blank="_" * 14) if job.subject.hide_answer else answer,
    ]
    whole = add_heading(figure, job.title, lines, theme, language)
    # Text stays text, to be searched and edited.
    with rc_context({"svg.fonttype": "none", "pdf.fonttype": 42}):
        figure.savefig(
            file, format=kind, dpi=_PIXELS_PER_INCH * scale, bbox_inches=whole, metadata={"Title": job.title}
        )
    return file.getvalue()
