import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from visualizer.render.legend import LegendLayout
from visualizer.scene.model import Role
from visualizer.ui.theme.appearance import look

LONG = "the deeper the colour, the more routes pass"


@pytest.mark.parametrize("width", [120, 180, 240])
def test_an_entry_wider_than_the_legend_wraps_inside_it(qapp, width):
    legend = LegendLayout([(Role.CHOSEN, "chosen"), (Role.CURRENT, LONG)], look(), width)
    image = QImage(500, 150, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        legend.paint(painter, QPointF(0, 0))
    inked = [(x, y) for x in range(500) for y in range(150) if image.pixelColor(x, y).alpha()]
    assert width / 2 < max(x for x, _ in inked) <= width
    assert legend.height - 8 < max(y for _, y in inked) <= legend.height + 1


def test_the_entry_after_a_wrapped_one_goes_below_it(qapp):
    long, short = (Role.CURRENT, LONG), (Role.CHOSEN, "x")
    apart = [LegendLayout([entry], look(), 180).height for entry in (long, short)]
    assert apart[0] > apart[1]
    assert LegendLayout([long, short], look(), 180).height > sum(apart)
