"""A sheet as SVG elements that each stand alone, without the nested groups that Qt writes."""

import base64
import io
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from html import escape
from typing import Any, Protocol
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from PySide6.QtCore import QBuffer, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from visualizer.render.fonts import MONOSPACE_FAMILIES
from visualizer.render.sheet.rows import PaintedT, ReusingPainter
from visualizer.solver.trace import Array

_DEFAULTS = {
    "fill-opacity": "1",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-dashoffset": "0",
    "vector-effect": "none",
    "transform": "matrix(1,0,0,1,0,0)",
    "font-weight": "400",
    "font-style": "normal",
}
_OFF_THE_SHEET = -999
_PLACING = ("x", "y", "width", "height", "clip-path")
_PIXELATED = 'preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated"'


def data_address(pixels: Array) -> str:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "png")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


class Paintable(Protocol):
    size: QSize

    def paint(self, painter: QPainter, step: int) -> None: ...


class Drawings:
    """Turns frames into elements. Painting is slow, so a row of cells is kept until it changes."""

    def __init__(self, pages: Paintable) -> None:
        self._pages = pages
        self._kept: dict[Hashable, tuple[object, list[str], Any]] = {}

    def elements(self, step: int) -> list[str]:
        """In the order in which they are painted."""
        return self._drawn(partial(self._pages.paint, step=step))[0]

    def part(
        self, place: Hashable, content: object, paint: Callable[[QPainter], PaintedT]
    ) -> tuple[list[str], PaintedT]:
        if place not in self._kept or self._kept[place][0] != content:
            self._kept[place] = content, *self._drawn(paint)
        return self._kept[place][1:]

    def _drawn(self, paint: Callable[[QPainter], PaintedT]) -> tuple[list[str], PaintedT]:
        size = self._pages.size
        buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setResolution(96)
        generator.setSize(size)
        generator.setViewBox(QRect(0, 0, size.width(), size.height()))
        with (painter := _Keeper(generator, self)):
            result = paint(painter)
        images, parts, found = iter(painter.images), iter(painter.parts), []
        for tag, attributes, element in _leaves(ElementTree.fromstring(buffer.data().data()), {}):
            if tag == "image":
                place = " ".join(f'{name}="{attributes[name]}"' for name in _PLACING if name in attributes)
                found.append(f'<image {place} {_PIXELATED} xlink:href="{data_address(next(images))}"/>')
            elif tag == "rect" and attributes["x"] == str(_OFF_THE_SHEET):
                found += next(parts)
            elif tag == "clipPath":
                found.append(
                    f'<clipPath id="{element.get("id")}"><path d="{element[0].get("d")}"/></clipPath>'
                )
            else:
                found.append(_written(tag, attributes, element.text or ""))
        return found, result


class _Keeper(ReusingPainter):
    """Keeps each image and each reusable part, and draws a dot to mark its turn."""

    def __init__(self, generator: QSvgGenerator, drawings: Drawings) -> None:
        super().__init__(generator)
        self._drawings = drawings
        self.images: list[Array] = []
        self.parts: list[list[str]] = []

    def reuse(self, place: Hashable, content: object, paint: Callable[[QPainter], PaintedT]) -> PaintedT:
        elements, result = self._drawings.part(place, content, paint)
        self.parts.append(elements)
        self.drawRect(QRectF(_OFF_THE_SHEET, 0, 1, 1))
        return result

    def drawImage(self, target: QRectF, image: QImage, *_: Any) -> None:  # type: ignore[override]
        plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
        pixels = np.frombuffer(plain.constBits(), np.uint8).reshape(plain.height(), plain.width(), 4)
        self.images.append(pixels.copy())
        super().drawImage(target, image.copy(0, 0, 1, 1))


def _leaves(
    group: ElementTree.Element, inherited: dict[str, str]
) -> Iterator[tuple[str, dict[str, str], ElementTree.Element]]:
    for element in group:
        tag = element.tag.partition("}")[2]
        if tag in ("g", "defs"):
            if len(element):
                yield from _leaves(element, inherited | element.attrib)
        elif tag not in ("title", "desc"):
            yield tag, inherited | element.attrib, element


def _written(tag: str, attributes: dict[str, str], text: str) -> str:
    unused: tuple[str, ...] = ("stroke", "fill-rule", "{") if tag == "text" else ("font",)
    unused += ("stroke",) if attributes["stroke"] == "none" else ()
    kept = {
        name: value
        for name, value in attributes.items()
        if not name.startswith(unused) and _DEFAULTS.get(name) != value
    }
    if tag == "text":  # Whoever opens the file may not have this font.
        families = [family.strip(" '\"") for family in kept["font-family"].split(",")]
        generic = "monospace" if families[0] in MONOSPACE_FAMILIES else "sans-serif"
        kept["font-family"] = ", ".join([*(f"'{family}'" for family in families), generic])
    # A clip on the element itself would move with its transform.
    clip = kept.pop("clip-path", None) if "transform" in kept else None
    opening = " ".join([tag, *(f'{name}="{value.strip()}"' for name, value in kept.items())])
    element = f"<{opening}>{escape(text, False)}</{tag}>" if text else f"<{opening}/>"
    return f'<g clip-path="{clip}">{element}</g>' if clip else element
