from itertools import product

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from visualizer.base.formula import Formula, Leaf, best_of, joined, result_line, values_line
from visualizer.render.look import Look
from visualizer.render.text import Column, Paragraph, Typesetter, explanation_paragraphs
from visualizer.teaching.explanation import Explanation

OPTIONS = [Leaf("f(10, 20)"), joined(" + ", Leaf("dp[𝑖, 4]"), Leaf("77"))]
FORMULA = Formula.of(
    Leaf(name="dp[9]"), values_line(best_of("max", OPTIONS, [True, False])), result_line("42")
)
pytestmark = [pytest.mark.usefixtures("qapp"), pytest.mark.parametrize("on_screen", [True, False])]


def laid_out(width, on_screen):
    paragraphs = explanation_paragraphs(Explanation("A step", "It is worked out.", FORMULA), Look())
    return Column(Typesetter(Look(), on_screen=on_screen), paragraphs, width)


def ink(column, opacity=None):
    image = QImage(400, 300, QImage.Format.Format_Grayscale8)
    image.fill(255)
    with QPainter(image) as painter:
        column.paint(painter, 0, 0, opacity)
    return 255 - np.frombuffer(image.constBits(), np.uint8).reshape(300, 400).astype(int)


def within(rect):
    box = rect.toRect()
    return slice(box.top(), box.bottom() + 1), slice(box.left(), box.right() + 1)


def test_no_width_breaks_a_leaf_that_fits(on_screen):
    for width in range(150, 400, 7):
        placed = laid_out(width, on_screen).leaves
        assert [one.run.leaf.value or one.run.leaf.name for one in placed] == [
            "dp[9]",
            "f(10, 20)",
            "dp[𝑖, 4]",
            "77",
            "42",
        ]
        assert all(0 <= one.rect.left() < one.rect.right() <= width for one in placed)
    assert len({one.rect.top() for one in laid_out(150, on_screen).leaves}) > 3


def test_hiding_the_result_blanks_its_rectangle_and_nothing_else(on_screen):
    column = laid_out(150, on_screen)
    result = column.leaves[-1]
    expected = ink(column)
    assert expected[within(result.rect)].any()
    expected[within(result.rect)] = 0
    assert (ink(column, lambda one: float(one.at != result.at)) == expected).all()


def test_a_loser_fades_and_the_winner_stays(on_screen):
    column = laid_out(400, on_screen)
    whole, faded = ink(column), ink(column, lambda one: 0.3 if one.run.losing else 1)
    shares = [faded[within(one.rect)].sum() / whole[within(one.rect)].sum() for one in column.leaves]
    assert shares == pytest.approx([1, 1, 0.3, 0.3, 1], abs=0.06)


def test_no_line_ends_inside_a_subscript_or_between_two(on_screen):
    sentence = Paragraph("It reads dp[0][3] and dp[i - 1][j], so it is large.")
    for width, plain in product(range(130, 300, 3), {False, not on_screen}):  # Only a file is plain.
        setter = Typesetter(Look(), on_screen=on_screen, plain=plain)
        layout = Column(setter, [sentence], width)._layouts[0][0].layout
        assert not plain or layout.text().replace("\u2028", " ") == sentence.words
        for line in map(layout.lineAt, range(1, layout.lineCount())):
            before, after = layout.text()[: line.textStart()], layout.text()[line.textStart() :]
            assert before.count("[") == before.count("]")
            assert not after.lstrip("\u2060").startswith("[")
