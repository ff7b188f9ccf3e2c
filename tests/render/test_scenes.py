import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSize

from tests.render.scenes import (
    changed,
    drawn,
    no_texts,
    on_a_sheet,
    pixels,
    reading,
    scene_of,
    strip,
    strip_under_a_table,
    table,
    with_panel,
)
from visualizer.render.cell_text import TextFitter
from visualizer.render.look import Look
from visualizer.render.panel import PanelPainter
from visualizer.render.viewport import Viewport
from visualizer.scene.model import Area, Arrow, Axis, Labels, Mark, Role, Shade, Trail
from visualizer.teaching.explanation import Explanation, Headline

pytestmark = pytest.mark.usefixtures("qapp")
CANVAS = QSize(640, 400)


def painted(panel, size=None, centre=None):
    """The picture, and where its texts are."""
    grids, inks = PanelPainter(Look()), []
    area = QRectF(QPointF(), CANVAS).marginsRemoved(grids.rulers.margins(panel)).adjusted(0, 0, -7, -7)
    viewport = Viewport.of(area, panel.shape, size, centre and QPointF(*centre))
    return drawn(CANVAS, lambda painter: inks.append(grids.paint(painter, panel, viewport))), inks[0]


def labels_of(ink):
    return [QRectF(QPointF(*box[:2]), QPointF(*box[2:])) for box in ink.labels]


def added(panel, *view, **fields):
    return changed(painted(panel, *view)[0], painted(replace(panel, **fields), *view)[0])


def under(mask, rect):
    rect = rect.toAlignedRect()
    return mask[max(0, rect.top()) : rect.bottom() + 1, max(0, rect.left()) : rect.right() + 1]


def place_of_numbers(scene, place):
    ys, xs = np.nonzero(
        changed(on_a_sheet(scene), on_a_sheet(with_panel(scene, place, texts=no_texts), scene))
    )
    return QRectF(QPointF(xs.min(), ys.min()), QPointF(xs.max(), ys.max())) if len(xs) else None


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize(
    "part", [{"explanation": Explanation("")}, {"legend": ()}, {"headline": Headline("", "")}]
)
def test_a_sheet_keeps_its_words_with_any_number_of_panels(count, part):
    scene = scene_of(*[table((2, 2))] * count)
    assert changed(on_a_sheet(scene), on_a_sheet(replace(scene, **part), scene)).sum() > 100


@pytest.mark.parametrize("count", [1, 4, 7])
def test_each_panel_has_a_place_of_its_own_and_the_words_stay_wide(count):
    scene = scene_of(*(table((2 + index, 3)) for index in range(count)))
    places = [place_of_numbers(scene, place) for place in range(count)]
    assert None not in places
    assert not any(one.intersects(other) for one, other in combinations(places, 2))
    words = changed(on_a_sheet(scene), on_a_sheet(replace(scene, explanation=Explanation("")), scene))
    assert np.ptp(np.nonzero(words)[1]) > 280


def test_a_strip_goes_under_a_table_and_a_link_joins_them():
    scene = strip_under_a_table()
    low, high = place_of_numbers(scene, 0), place_of_numbers(scene, 1)
    assert low.top() > high.bottom()
    ys, xs = np.nonzero(changed(on_a_sheet(scene), on_a_sheet(replace(scene, links=()))))
    assert high.center().y() < ys.min() < high.bottom()
    assert low.top() - 25 < ys.max() < low.top()
    assert int((xs[ys.argmax()] - low.left()) / low.width() * 11 + 0.2) == 2


def test_each_panel_decides_whether_it_has_numbers():
    scene = scene_of(table((60, 60)), strip(60), strip(1000), table((5, 7)))
    assert [place_of_numbers(scene, place) is not None for place in range(4)] == [False, True, False, True]


@pytest.mark.parametrize("size", [20, 30, 48])
@pytest.mark.parametrize("head", [(4, 0), (3, 1), (0, 7), (0, 0), (6, 2), (4, 9)])
def test_a_long_arrow_joins_its_cells_and_touches_no_number(size, head):
    panel = table((7, 10), lambda row, column: "−48")
    arrow = added(panel, size, arrows=[Arrow((4, 7), head, Role.CHOSEN, 0.9)])
    viewport = painted(panel, size)[1].viewport
    assert under(arrow, viewport.rect((4, 7))).any()
    assert under(arrow, viewport.rect(head)).any()
    assert not (arrow & added(panel, size, texts=no_texts)).any()


def test_a_dozen_arcs_from_one_cell_each_arrive_under_a_strip():
    panel = strip(14)
    arcs = added(panel, arrows=reading((0, 13), [(0, column) for column in range(12)], (0, 3))["arrows"])
    viewport = painted(panel)[1].viewport
    assert all(
        under(arcs, viewport.rect((1, column)).adjusted(12, 0, -12, -34)).any() for column in range(12)
    )


@pytest.mark.parametrize("shape", [(1, 100_000), (1000, 1000), (3, 2000)])
@pytest.mark.parametrize("size", [None, 8, 40])
def test_an_arrow_to_a_distant_cell_is_seen_at_any_zoom(shape, size):
    row, column = shape[0] // 2, shape[1] * 3 // 4
    panel = strip(shape[1]) if shape[0] == 1 else table(shape)
    view = size, (column, row)
    xs = np.nonzero(added(panel, *view, arrows=[Arrow((row, column), (row, 0), Role.CHOSEN)]))[1]
    viewport = painted(panel, *view)[1].viewport
    assert xs.min() == pytest.approx(viewport.bounds.left(), abs=8)
    assert xs.max() == pytest.approx(viewport.rect((row, column)).center().x(), abs=8)


@pytest.mark.parametrize("size", [4, 40])
def test_a_trail_jumps_right_across_the_view(size):
    trail = Trail(np.array([(500, 900), (500, 100)]), Role.PATH)
    assert np.ptp(np.nonzero(added(table((1000, 1000)), size, trails=[trail]))[1]) > 550


@pytest.mark.parametrize("cell", [(-1, 2), (5, 2), (2, -1), (2, 8)])
def test_a_mark_off_the_grid_has_room(cell):
    panel = table((5, 8), outside=[cell])
    ring, ink = added(panel, marks=[Mark(cell, Role.WRONG)]), painted(panel)[1]
    assert min(map(np.ptp, np.nonzero(ring))) > 24
    assert under(ring, ink.viewport.rect(cell)).sum() == ring.sum()
    assert not any(under(ring, label).any() for label in labels_of(ink))


@pytest.mark.parametrize("size", [10, 24, 48])
def test_a_cell_that_does_not_exist_is_not_drawn(size):
    shades = np.where(np.tri(6), Shade.PLAIN, Shade.ABSENT).astype(np.uint8)
    image, ink = painted(table((6, 6), texts=no_texts, shades=shades.__getitem__), size)
    inked = (pixels(image) < 255).any(2)
    assert not under(inked, ink.viewport.rect((0, 3), 2, 3).adjusted(0, -1, 1, 0)).any()
    assert under(inked, ink.viewport.rect((3, 0))).mean() > 0.8


@pytest.mark.parametrize("size", [None, 9, 20, 50, 150])
@pytest.mark.parametrize(
    "axis",
    [
        Axis("i", -500),
        Axis("a_long_name" * 9, key=lambda index: f"({index}, 2)"),
        Axis(
            key=lambda index: "ba\nb" * (1 + index % 30),
            beside=(Labels("", lambda index: "W" * (1 + index % 17)),),
        ),
        Axis("j", beside=(Labels("cubes[j]" * 9, lambda index: str(index**3)), Labels("j", bin))),
    ],
)
def test_labels_neither_overlap_nor_leave_the_picture(axis, size):
    labels = labels_of(painted(table((1000, 1000), rows=axis, columns=axis), size)[1])
    assert len(labels) >= 5
    assert all(QRectF(QPointF(), CANVAS).contains(label) for label in labels if label.width())
    assert not any(one.intersects(other) for one, other in combinations(labels, 2))


@pytest.mark.parametrize("size", [None, 40])
def test_few_labels_of_a_long_axis_are_asked_for(size):
    asked = set()
    painted(strip(100_000, columns=Axis(key=lambda index: asked.add(index) or "key")), size)
    assert 0 < len(asked) < 100


def test_a_strip_has_no_row_ruler():
    assert [len(painted(panel)[1].labels) for panel in (strip(12), table((1, 12)))] == [12, 13]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("True", "True"),
        ("0.125", r"0\.125"),
        ("0.3333333333333", r"≈0\.33+"),
        ("1.23456789012e-07", r"≈1(\.23?)?e−7"),
        ("123456789012.5", r"≈1(\.23?)?e11"),
        ("'1000000000000'", r"'10*…"),
        ("'abcdefghijklmnop'", r"'abc\w*…"),
    ],
)
def test_a_text_too_long_for_its_cell_does_not_pass_for_another(text, pattern):
    fitter = TextFitter(Look())
    fitted = fitter.fit(text, 44, 16) or fitter.cut(text, 44, 16)
    assert re.fullmatch(pattern, fitted.text.text())
    assert fitted.width <= 44


@pytest.mark.parametrize("role", [Role.OVERFLOW, Role.UNSET, Role.WRAPPED])
def test_a_fault_is_clear_of_the_corner_of_a_cell_that_has_changed(role):
    plain, areas = table((2, 2)), [Area(np.ones((2, 2), bool), Role.CHANGED)]
    corner = added(plain, areas=areas)
    sign = added(replace(plain, areas=areas), marks=[Mark((1, 1), role)])
    assert sign.any() and corner.any() and not (sign & corner).any()
