"""Paints a problem's stored outline in the theme's colours. Nothing is run to make one."""

import json
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from visualizer.base.resources import resource
from visualizer.ui.theme.appearance import look

SIZE = QSize(150, 60)
_AREA = QRectF(6, 6, SIZE.width() - 12, SIZE.height() - 12)
_LARGEST_CELL = 18


def thumbnail(folder: str, pixel_ratio: float) -> QPixmap:
    path, theme = resource("gallery", folder, "thumbnail.json"), look().theme
    outline = json.loads(path.read_bytes()) if path.is_file() else {}
    picture = QPixmap(SIZE * pixel_ratio)
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(QColor(theme.window))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if "parents" in outline:
            _paint_calls(painter, outline["parents"])
        elif "rows" in outline:
            _paint_table(painter, outline["rows"])
        else:
            painter.setPen(QColor(theme.muted))
            painter.setFont(look().font(20, monospace=True))
            painter.drawText(_AREA, Qt.AlignmentFlag.AlignCenter, "def")
    return picture


def _paint_table(painter: QPainter, rows: Sequence[str]) -> None:
    """A digit is a cell's shade, and a dot a cell with no number."""
    columns = len(rows[0])
    height = min(_AREA.height() / len(rows), _LARGEST_CELL)
    width = min(_AREA.width() / columns, _LARGEST_CELL)
    corner = _AREA.center() - QPointF(width * columns, height * len(rows)) / 2
    for down, shades in enumerate(rows):
        for along, shade in enumerate(shades):
            fill = QColor(look().theme.border if shade == "." else look().theme.accent)
            fill.setAlphaF(1 if shade == "." else 0.15 + 0.09 * int(shade))
            painter.fillRect(
                QRectF(corner.x() + along * width, corner.y() + down * height, width - 1, height - 1), fill
            )


def _paint_calls(painter: QPainter, parents: Sequence[int]) -> None:
    """Calls are in the order in which they began, so the leaves are from left to right."""
    depths: list[int] = []
    for parent in parents:
        depths.append(depths[parent] + 1 if parent >= 0 else 0)
    leaves = sorted(set(range(len(parents))) - set(parents))
    below: list[list[int]] = [[] for _ in parents]
    for place, call in enumerate(leaves):
        while call >= 0:
            below[call].append(place)
            call = parents[call]
    gap, drop = _AREA.width() / len(leaves), _AREA.height() / max(*depths, 1)
    points = [
        _AREA.topLeft() + QPointF((places[0] + places[-1] + 1) / 2 * gap, depth * drop)
        for places, depth in zip(below, depths, strict=True)
    ]
    painter.setPen(QColor(look().theme.muted))
    for point, parent in zip(points, parents, strict=True):
        if parent >= 0:
            painter.drawLine(point, points[parent])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(look().theme.accent))
    radius = min(max(gap / 2, 1.5), 3)
    for point in points:
        painter.drawEllipse(point, radius, radius)
