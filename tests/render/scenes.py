"""Scenes of the kinds that a traced program makes, and their pictures."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QImage, QPainter

from visualizer.render.look import Look
from visualizer.render.sheet.layout import Heading, Sheet
from visualizer.scene.model import Arrow, Axis, Labels, Link, Mark, Panel, Role, Scene, Shade, Trail
from visualizer.teaching.explanation import Explanation, Headline

LEGEND = [(Role.CURRENT, "this cell"), (Role.READ, "reads"), (Role.CHOSEN, "chosen")]


def table(shape, text=lambda row, column: str((7 * row + 3 * column) % 40), **fields):
    def texts(window):
        return [
            [text(row, column) for column in range(shape[1])[window[1]]] for row in range(shape[0])[window[0]]
        ]

    shades = np.broadcast_to(Shade.VALUE.at(np.linspace(0, 1, shape[1])), shape)
    return replace(Panel("dp", "The best so far", shape, shades.__getitem__, texts), **fields)


def strip(length, **fields):
    return table((1, length), rows=None, **fields)


def reading(cell, reads, chosen):
    """A panel's fields for one step."""
    arrows = [
        Arrow(cell, read, *((Role.CHOSEN, 0.9) if read == chosen else (Role.READ, 0.15))) for read in reads
    ]
    return {"marks": [*(Mark(read, Role.READ) for read in reads), Mark(cell, Role.CURRENT)], "arrows": arrows}


def scene_of(*panels, **fields):
    explanation = Explanation("Fill a cell", sentence="It takes the better of the cells that it reads. " * 3)
    return Scene(panels, explanation, Headline("42", "is the result"), LEGEND, **fields)


def strip_under_a_table():
    knapsack = table(
        (5, 7),
        rows=Axis("i", beside=(Labels("a[i-1]", " abcd".__getitem__),)),
        columns=Axis("j", beside=(Labels("b[j-1]", " banana".__getitem__),)),
        **reading((3, 6), [(2, 6), (2, 2), (3, 1), (0, 6), (0, 3)], (2, 2)),
    )
    rising = strip(
        12,
        columns=Axis("k", beside=(Labels("c[k]", lambda index: str(index * 37 % 101)),)),
        trails=[Trail(np.array([(0, 0), (0, 3), (0, 4), (0, 9)]), Role.PATH)],
        **reading((0, 11), [(0, column) for column in range(11)], (0, 4)),
    )
    return scene_of(rising, knapsack, links=[Link((1, 3, 6), (0, 0, 2), Role.READER)])


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return rows[..., :3].astype(int)


def drawn(size, paint):
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        paint(painter)
    return image


def on_a_sheet(scene, laid_out_for=None):
    model = laid_out_for or scene
    sheet = Sheet(Heading("Title", ""), [model], model, Look(), most_numbered=50)
    return drawn(sheet.size, lambda painter: sheet.paint(painter, scene, ""))


def changed(first, second, by=30):
    return abs(pixels(first) - pixels(second)).max(2) > by


def with_panel(scene, place, **fields):
    panels = list(scene.panels)
    panels[place] = replace(panels[place], **fields)
    return replace(scene, panels=panels)


def no_texts(window):
    return [[""]]
