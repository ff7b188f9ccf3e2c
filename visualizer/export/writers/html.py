"""HTML: one page that plays the run with no network. The page's own files are in resources/player."""

import base64
import gzip
import io
import json
import re
from collections.abc import Iterable
from dataclasses import asdict
from html import escape
from itertools import chain
from string import Template
from typing import BinaryIO
from urllib.parse import quote

from visualizer.base.messages import Words, msg
from visualizer.base.resources import resource
from visualizer.export.catalogue import SPEEDS, speed_title
from visualizer.export.chart_file import chart_file
from visualizer.export.content import Graph, Run
from visualizer.export.job import Job
from visualizer.export.writers.html_figures import palette_of
from visualizer.export.writers.html_motion import rounded
from visualizer.export.writers.html_stage import HtmlStage, Parts
from visualizer.render.theme import THEMES

_KEYS = msg("Keys: Space plays and pauses, “.” and “,” step, “>” and “<” go to the ends.")
_NAMES = {
    "first": msg("First step"),
    "previous": msg("Step back"),
    "play": msg("Play"),
    "pause": msg("Pause"),
    "next": msg("Step forward"),
    "last": msg("Last step"),
}


def write(file: BinaryIO, job: Job) -> None:
    script = _script() if isinstance(job.content, Run) else ""
    file.write(_page(job, job.title, _body(job) + script))


def write_all(file: BinaryIO, title: str, jobs: Iterable[Job]) -> None:
    """The page holds every document, and plays the one that its address names."""
    links: list[str] = []
    documents = []
    for job in jobs:
        links.append(f'<li><a href="#document={len(links) + 1}">{escape(job.title)}</a></li>')
        documents.append(f'<section class="document">{_body(job)}</section>')
    body = _filled(
        "lecture.html",
        title=escape(title),
        links="".join(links),
        documents="\n".join(documents),
        contents_name=_text(job, msg("Contents")),
        earlier_name=_text(job, msg("Previous document")),
        later_name=_text(job, msg("Next document")),
        player=_script(),
        script=resource("player", "lecture.js").read_text(encoding="utf-8"),
    )
    file.write(_page(job, title, body, "lecture.css"))


def _page(job: Job, title: str, body: str, *more_styles: str) -> bytes:
    colours = asdict(THEMES[job.options.theme])
    style = "".join(_filled(name, **colours) for name in ("player.css", *more_styles))
    page = _filled("page.html", language=job.options.language, title=escape(title), style=style, body=body)
    return page.encode()


def _body(job: Job) -> str:
    return _player(job, job.content) if isinstance(job.content, Run) else _chart(job, job.content)


def _script() -> str:
    names = "frames.js", "views.js", "layout.js", "motion.js", "cells.js", "address.js", "player.js"
    code = "".join(resource("player", name).read_text(encoding="utf-8") for name in names)
    return f'<script type="module">\n{code}</script>'


def _filled(template: str, /, **fields: object) -> str:
    return Template(resource("player", template).read_text(encoding="utf-8")).substitute(fields)


def _text(job: Job, words: Words) -> str:
    return escape(job.say(words))


def _chart(job: Job, graph: Graph) -> str:
    wide, tall = (
        f"data:image/svg+xml;base64,{base64.b64encode(chart_file(job, graph, 'svg', 2, tall=one)).decode()}"
        for one in (False, True)
    )
    description = _text(job, graph.chart.title)
    picture = (
        f'<picture><source media="(max-width: 600px)" srcset="{tall}">'
        f'<img alt="{description}" src="{wide}"></picture>'
    )
    problem = _problem(job) if job.in_a_lecture and not job.task else ""
    return f'<main class="chart">{problem}{picture}</main>'


def _problem(job: Job) -> str:
    """Without any listing beneath its first line, since the page has the source."""
    task = _text(job, job.problem).partition("\n")[0]
    return f'<p id="problem">{task}</p>'


def _source(job: Job, run: Run) -> str:
    if run.line_at is None:
        return ""
    listing = run.about.listings[0]
    lines = ""
    for line in re.split(r"\r\n?|\n", listing.text.rstrip()):
        indent, code = line.removesuffix(line.lstrip()), line.lstrip()
        lines += f"<li><span>{indent}</span><code>{escape(code)}</code></li>"
    return f'<ol id="source" tabindex="0" aria-label="{_text(job, listing.title)}">{lines}</ol>'


def _player(job: Job, run: Run) -> str:
    stage, speed = HtmlStage(job, run), job.options.speed
    frames, last = _packed(job, run, stage)
    speeds = {f"{one:g}": speed_title(one) for one in sorted({*SPEEDS, speed or SPEEDS[0]})}
    theme, chosen = stage.look.theme, f"{speed or 0:g}"
    data = {
        "frames": frames,
        "palette": base64.b64encode(palette_of(stage.look).tobytes()).decode(),
        "followed": [theme.current, theme.call, theme.read],
        "stops": sorted(job.stops),
        "grids": stage.grids(),
    }
    return _filled(
        "player.html",
        title=escape(job.title),
        details=escape(job.details),
        problem=_problem(job),
        stage=stage.markup(last, _source(job, run)),
        highest=len(stage.steps) - 1,
        **{f"{key}_name": _text(job, name) for key, name in _NAMES.items()},
        **{
            f"{key}_icon": resource("icons", f"{key}.svg").read_text(encoding="utf-8").strip()
            for key in _NAMES
        },
        zoom_in_name=_text(job, msg("Zoom in")),
        zoom_out_name=_text(job, msg("Zoom out")),
        close_name=_text(job, msg("Close")),
        asking=_text(job, msg("Click a cell to ask why.")),
        step_name=_text(job, msg("Step")),
        speed_name=_text(job, msg("Speed")),
        speeds="".join(
            f'<option value="{value}"{" selected" * (value == chosen)}>{_text(job, title)}</option>'
            for value, title in (speeds if speed else {"0": msg("Auto pace"), **speeds}).items()
        ),
        keys=_text(job, _KEYS),
        notes=_text(job, tuple(job.notes)),
        click=_text(job, msg("Click here to use the keys.")),
        swipe=_text(job, msg("Swipe sideways to step.")),
        no_script=_text(job, msg("This page needs JavaScript to play.")),
        data=json.dumps(data).replace("<", r"\u003c"),  # A ruler's label could end the script element.
    )


def _packed(job: Job, run: Run, stage: HtmlStage) -> tuple[str, Parts]:
    """A line for each frame, with only what differs from the frame before; and the last frame's parts.

    A piece of markup is written out the first time, and is known by its number from then on.
    """
    numbers: dict[str, int] = {}
    before: Parts = {}
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as lines:
        for step, parts, heat, changes, beats, cells in stage.frames():
            changed = {name: pieces for name, pieces in parts.items() if pieces != before.get(name)}
            passing = (change.picture or () for change in chain(*changes.values()))
            whys = (cell.why for cell in chain(*cells.values()))
            wanted = dict.fromkeys(chain(*changed.values(), *passing, whys))
            fresh = [one for one in wanted if one not in numbers]
            numbers |= {piece: number for number, piece in enumerate(fresh, len(numbers))}
            frame = {
                "step": step,
                "line": run.line_at(step) if run.line_at else None,
                "cells": {
                    name: [(place, text, numbers[why]) for place, text, why in some]
                    for name, some in cells.items()
                },
                "counter": job.say(job.counter(step)),
                "seconds": round(job.seconds(step), 3),
                "fresh": fresh,
                "parts": {name: [numbers[one] for one in pieces if one] for name, pieces in changed.items()},
                "heat": heat,
                "motion": beats or None,
                "changes": {
                    name: [
                        (rounded(start, stop), [numbers[one] for one in picture] if picture else None, glides)
                        for start, stop, picture, glides in some
                    ]
                    for name, some in changes.items()
                },
            }
            lines.write(json.dumps(frame, separators=(",", ":")).encode() + b"\n")
            before = parts
    return base64.b64encode(packed.getvalue()).decode(), before


def embed_snippet(name: str, title: str) -> str:
    """For a page that is in the same folder as the exported file."""
    return (
        f'<iframe src="{quote(name)}" title="{escape(title)}" width="700" height="500" '
        'style="max-width:100%;border:0" loading="lazy"></iframe>'
    )
