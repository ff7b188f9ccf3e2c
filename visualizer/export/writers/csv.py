"""CSV: a table, a tree or a chart. Text that a spreadsheet would take for a formula gets an apostrophe."""

import codecs
import csv
import re
from typing import BinaryIO

from visualizer.base.progress import portion
from visualizer.export.call_rows import call_block
from visualizer.export.content import Block, Run
from visualizer.export.job import Job

_FORMULA = re.compile(r"(?!-\d+(\.\d*)?(e[+-]?\d+)?\Z)(\s*[=+@＝＋－＠-]|[\t\r])")


def write(file: BinaryIO, job: Job) -> None:
    """One table is bare. Several each get a line that names them, and an empty line between."""
    content = job.content
    blocks = _blocks(content, job.frames()[0]) if isinstance(content, Run) else [content.block]
    # Spreadsheets need the byte-order mark to read anything but ASCII.
    plain = job.options.language == "en" and all(one.text.isascii() for one in content.about.listings)
    lines = csv.writer(codecs.getwriter("utf-8" if plain else "utf-8-sig")(file, "backslashreplace"))
    for index, block in enumerate(blocks):
        job.note(block.note)
        if len(blocks) > 1:
            lines.writerows([*([[]] if index else []), [_inert(job.say(block.title))]])
        if block.header:
            lines.writerow(_inert(job.say(name)) for name in block.header)
        progress = portion(job.progress, index, len(blocks))
        for done, row in enumerate(block.rows):
            progress(done / block.height)
            lines.writerow([_inert(cell) if type(cell) is str else cell for cell in row])


def _blocks(run: Run, step: int) -> list[Block]:
    if run.overview(0).tree is None:
        return list(run.blocks(step))
    scene = run.scene(step)
    return [*(run.blocks(step) if scene.panels else ()), *([call_block(scene.tree)] if scene.tree else ())]


def _inert(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text
