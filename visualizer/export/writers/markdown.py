"""Markdown: the input, the table, the answer and the path, and the worked steps if they are asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import BinaryIO

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.numbers import MINUS
from visualizer.export.content import Block, Graph, Run, Verbatim
from visualizer.export.job import Job
from visualizer.scene.model import Axis, Panel, Role, Shade
from visualizer.scene.program.board import FLAWS
from visualizer.scene.tree.view import CallTree, Node
from visualizer.solver.grid.problem import WALL_LETTER
from visualizer.solver.trace import EVERYTHING, Cell
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.teaching.phrases import BLANK

MOST_CELLS = 40_000
MOST_CALLS, MOST_LEVELS = 10_000, 40
# Dollars start mathematics, and a number sign at the end closes a heading.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|$~&#]")


def write(file: BinaryIO, job: Job) -> None:
    content = job.content
    introduction = content.about.introduction
    # A program's task quotes its code, which the listings give in full.
    rules = "" if job.task and content.about.listings else introduction.rules
    opening = [f"# {_escaped(job.title)}", _escaped(job.details), _text(job, rules)]
    body = _run(job, content) if isinstance(content, Run) else _graph(job, content)
    file.write("\n\n".join(filter(None, opening)).encode() + b"\n")
    for paragraph in filter(None, chain(_listings(job, content.about.listings), body)):
        file.write(f"\n{paragraph}\n".encode(errors="backslashreplace"))


def _listings(job: Job, listings: Iterable[Verbatim]) -> Iterator[str]:
    for listing in listings:
        if listing.text.strip():
            yield f"## {_text(job, listing.title)}"
            yield _fenced(listing.text.rstrip(), listing.language)


def _run(job: Job, run: Run) -> Iterator[str]:
    frames = job.frames()
    scene = run.scene(frames[-1])
    if scene.panels and run.cells > MOST_CELLS:
        _check_size(run.cells // scene.panels[-1].shape[1], scene.panels[-1].shape[1])
    for panel in run.panels(frames[-1]) if run.panels and scene.panels else scene.panels:
        if panel.diagram:  # A picture has no cells, so its numbers take its place.
            for block in () if panel.is_input else run.blocks(frames[-1]):
                yield from _block(job, block)
            continue
        _check_size(*panel.shape)
        yield f"## {_text(job, panel.title)}"
        unfinished = frames[-1] < run.fill_steps and not panel.is_input
        yield _text(
            job,
            msg("{caption} ({step})", caption=panel.caption, step=job.counter(frames[-1]))
            if unfinished
            else panel.caption,
        )
        yield _panel(job, panel)
    if scene.tree:
        yield from _tree(job, scene.tree)
    if job.request.work:
        yield from _explanation(job, scene.explanation)
    yield from _answer(job, scene.headline)
    yield _text(job, run.scene(run.steps).uncounted)
    if job.options.step is None and not (job.options.steps or job.options.every_step):
        return
    yield f"## {_text(job, msg('Worked steps'))}"
    yield from (_text(job, note) for note in job.notes)
    for index, step in enumerate(frames):
        job.progress(index / len(frames))
        scene = run.scene(step)
        yield f"### {_text(job, job.counter(step))}"
        for explanation in filter(None, (scene.explanation, scene.compared)):
            yield from _explanation(job, explanation)
        yield _text(job, scene.summary)


def _tree(job: Job, tree: CallTree) -> Iterator[str]:
    """A nested list. The current call is bold."""
    depths = tree.layout.facts.depths[: tree.made]
    if tree.made > MOST_CALLS or depths.max(initial=0) >= MOST_LEVELS:
        raise InputError(
            msg(
                "This tree is past Markdown's limit of {calls:,} calls or {levels} levels. Use CSV.",
                calls=MOST_CALLS,
                levels=MOST_LEVELS,
            )
        )
    yield f"## {_text(job, tree.title)}"
    yield _text(job, tree.words)
    remarks = {node: _text(job, words) for node, words in tree.legend()}
    del remarks[Node.RETURNED]
    items = []
    for call, depth in enumerate(depths.tolist()):
        job.progress(call / tree.made)
        text, remark = _escaped(tree.equation(call)), remarks.get(tree.kind(call))
        text = f"**{text}**" if call == tree.current else text
        items.append(f"{'  ' * depth}- {text}" + (f" · *{remark}*" if remark else ""))
    yield "\n".join(items)


def _graph(job: Job, graph: Graph) -> Iterator[str]:
    yield from _block(job, graph.block)
    yield from _answer(job, graph.headline)


def _block(job: Job, block: Block) -> Iterator[str]:
    _check_size(block.height, len(block.header))
    yield f"## {_text(job, block.title)}"
    rows = ([f"{value:.6g}" if value is not None else "" for value in row] for row in block.rows)
    yield _table([_text(job, name) for name in block.header], rows)


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise InputError(
            msg(
                "A table of {rows} × {columns} is past Markdown's limit of {limit:,} cells. Use CSV.",
                rows=rows,
                columns=columns,
                limit=MOST_CELLS,
            )
        )


def _panel(job: Job, panel: Panel) -> str:
    """The path's cells, or the step's, are bold."""
    bold: set[Cell] = {mark.cell for mark in panel.marks if mark.role in (Role.CURRENT, Role.PATH)}
    for trail in panel.trails:
        if trail.role in (Role.PATH, Role.WRONG):
            bold.update((row, column) for row, column in trail.cells.tolist())
    flawed = {mark.cell: FLAWS[mark.role] for mark in panel.marks if mark.role in FLAWS}
    names = panel.index_names(job.options.language)
    walls, rows = (panel.shades(EVERYTHING) == Shade.WALL).tolist(), []
    for row, texts in enumerate(panel.texts(EVERYTHING)):
        job.progress(row / panel.shape[0])
        cells = [_label(panel.rows, row)] if panel.rows else [""] * bool(names)
        for column, text in enumerate(texts):
            text = WALL_LETTER if walls[row][column] else text or "." * panel.is_input
            text = _escaped(" ".join(text.splitlines()).replace(MINUS, "-").removeprefix("+"))
            text = f"**{text}**" if text and (row, column) in bold else text
            cells.append(f"{text} *({_text(job, flawed[row, column])})*" if (row, column) in flawed else text)
        rows.append(cells)
    corner = [_escaped(names)] if panel.rows or names else []
    return _table([*corner, *(_label(panel.columns, column) for column in range(panel.shape[1]))], rows)


def _label(axis: Axis, index: int) -> str:
    labels = filter(None, (axis.label(index), *(one.text(index) for one in axis.beside)))
    return _escaped(" ".join(": ".join(labels).splitlines()))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """With its columns lined up, so that it reads well as plain text too."""
    lines = [header, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * (width - 1) + ":" for width in widths])
    return "\n".join(f"| {' | '.join(map(str.rjust, line, widths))} |" for line in lines)


def _answer(job: Job, headline: Headline) -> Iterator[str]:
    title = msg("Wrong method's answer") if headline.wrong else msg("Answer")
    yield f"## {_text(job, title)}"
    if job.request.playing.hide_answer:
        yield _escaped(BLANK)
        return
    yield f"**{_text(job, headline.figure)}** {_text(job, headline.meaning)}"
    facts = [fact for fact in job.content.about.facts(job.progress) if fact != (title, headline.figure)]
    yield "\n".join(
        f"- {_text(job, msg('{name}: {value}', name=name, value=value))}" for name, value in facts
    )
    yield from _listings(job, filter(None, [job.content.about.output]))


def _explanation(job: Job, explanation: Explanation) -> Iterator[str]:
    yield f"**{_text(job, explanation.title)}**"
    if rows := [part.text for part in explanation.parts(job.options.language) if part.style.is_formula]:
        name, *lines = rows
        yield _fenced("\n".join([name, *(f"  {line}" for line in lines)]), "text")
    yield _text(job, explanation.sentence)


def _fenced(block: str, language: str) -> str:
    fence = "`" + max(["``", *re.findall("`+", block)], key=len)
    return f"{fence}{language}\n{block}\n{fence}"


def _text(job: Job, words: Words) -> str:
    return _escaped(" ".join(job.say(words).split()))


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
