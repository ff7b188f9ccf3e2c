"""Cases, and readers that share no code with the exporters."""

import io
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader

from visualizer.export.request import Request
from visualizer.formats.result import query_for
from visualizer.scene.playing import Playing
from visualizer.solver.catalogue import PROBLEMS

CAVE = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
CAVE_TABLE = [[7, 5, 2], [6, 11, 5], [1, 1, 6]]
COINS = ["E12", "1X1", "21S"]
RACE = [4, 2, 3, 3, 2]
SVG = "{http://www.w3.org/2000/svg}"


def subject(problem="dungeon", rows=CAVE, method=None, order=None, path=None, title="", **playing):
    query = query_for(PROBLEMS[problem].case_of(rows), method, order=order, path=path)
    return Request(query.case, Playing(query.method, query.order, None, path=path, **playing), title)


def at_step(request, step):
    return replace(request, playing=replace(request.playing, step=step))


def random_cave(height, width):
    return np.random.default_rng(7).integers(-9, 7, (height, width))


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def pixels_of(source):
    with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def drawn_by(name, *arguments):
    done = subprocess.run([program(name), *map(str, arguments)], capture_output=True, check=True)
    assert done.stderr == b""
    return pixels_of(done.stdout)


def count_of(pixels, colour):
    return int((pixels == list(bytes.fromhex(colour[1:]))).all(axis=2).sum())


def unlikeness(first, second, side=6):
    """The share of small squares that differ. Renderers smooth edges differently, so pixels may."""
    height, width = np.minimum(first.shape, second.shape)[:2] // side
    one, other = (
        pixels[: height * side, : width * side].reshape(height, side, width, side, 3).mean(axis=(1, 3))
        for pixels in (first, second)
    )
    return (abs(one - other).max(axis=2) > 48).mean()


def svg_texts(path):
    return [element.text for element in ElementTree.parse(path).iter(f"{SVG}text")]


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path, strict=True).pages]


def markdown_tree(path):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(path.read_text("utf-8"))
    return ElementTree.fromstring(f"<body>{page}</body>")


def markdown_tables(path):
    return [
        [["".join(cell.itertext()) for cell in row] for row in table.find("tbody")]
        for table in markdown_tree(path).iter("table")
    ]
