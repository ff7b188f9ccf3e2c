from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.render.scenes import changed, no_texts, scene_of, strip, strip_under_a_table, table, with_panel
from visualizer.render.viewport import SMALLEST_NUMBERED_CELL
from visualizer.scene.model import Axis, Labels, Shade
from visualizer.ui.player.scene_view import SceneView


@pytest.fixture
def view(qtbot):
    qtbot.addWidget(view := SceneView())
    view.resize(900, 560)
    view.show()
    return view


def shown(view, scene):
    view.show_scene(scene)
    QApplication.processEvents()
    return view.grab().toImage()


def middle(view, place, cell):
    return view.cards[place].view.viewport.rect(cell).center().toPoint()


def zoom_button(card):
    return next(one for one in card.findChildren(QAbstractButton) if one.accessibleName() == "Zoom in")


@pytest.mark.parametrize(("count", "main"), [(1, 0), (4, 1), (4, 3), (5, 2)])
def test_every_panel_is_seen_and_the_main_one_has_the_legend(view, qtbot, count, main):
    scene = scene_of(*(table((3, 3 + index)) for index in range(count)), main=main or 1)
    picture = shown(view, scene)
    cards = [card for card in view.cards if card.isVisible()]
    assert len(cards) == count
    assert not any(one.geometry().intersects(other.geometry()) for one, other in combinations(cards, 2))
    assert view.legend.isVisible() and cards[main].isAncestorOf(view.legend)
    assert zoom_button(cards[main]).isVisible()
    for place, card in enumerate(cards):
        assert changed(picture, shown(view, with_panel(scene, place, texts=no_texts))).any()
        with qtbot.waitSignal(view.cell_chosen) as chosen:
            qtbot.mouseClick(card.view, Qt.MouseButton.LeftButton, pos=middle(view, place, (1, 2)))
        assert chosen.args == [place, (1, 2)]
    shown(view, scene_of(table((2, 2)), table((2, 2))))
    assert [card.geometry().top() for card in view.cards if card.isVisible()] == [0, 0]


def test_a_strip_goes_under_a_table_and_a_link_joins_them(view):
    scene = strip_under_a_table()
    link = changed(shown(view, scene), shown(view, replace(scene, links=())))
    low, high = view.cards[:2]
    assert low.y() > high.geometry().bottom()
    assert low.width() == high.width() == view.width() == 900
    assert min(card.view.viewport.size for card in (low, high)) >= SMALLEST_NUMBERED_CELL
    ys, xs = np.nonzero(link)
    for card, end, cell in ((high, ys.argmin(), (3, 6)), (low, ys.argmax(), (0, 2))):
        assert card.view.viewport.cell_at(card.view.mapFrom(view, QPointF(xs[end], ys[end]))) == cell


def test_only_panels_of_one_shape_zoom_and_hover_together(view, qtbot):
    shown(view, scene_of(table((30, 30)), table((20, 20)), table((20, 20))))
    before = [card.view.viewport.size for card in view.cards]
    qtbot.mouseClick(zoom_button(view.cards[1]), Qt.MouseButton.LeftButton)
    assert [card.view.viewport.size > size for card, size in zip(view.cards, before, strict=True)] == [
        False,
        True,
        True,
    ]
    qtbot.mouseMove(view.cards[2].view, middle(view, 2, (10, 10)))
    qtbot.waitUntil(lambda: [card.view.camera.hovered for card in view.cards] == [None, (10, 10), (10, 10)])


def test_a_long_strip_zooms_in_to_its_numbers_and_follows_the_focus(view):
    scene = scene_of(strip(100_000), table((5, 7)), main=0, focus=(0, 70_000))
    shown(view, scene)
    for _ in range(40):
        view.zoom_in()
    shown(view, replace(scene, focus=(0, 123)))
    viewport = view.cards[0].view.viewport
    assert viewport.size >= SMALLEST_NUMBERED_CELL
    assert viewport.area.contains(viewport.rect((0, 123)))


def test_a_cell_that_does_not_exist_cannot_be_chosen(view, qtbot):
    shades = np.where(np.tri(3), Shade.PLAIN, Shade.ABSENT).astype(np.uint8)
    shown(view, scene_of(table((3, 3), shades=shades.__getitem__)))
    with qtbot.assertNotEmitted(view.cell_chosen):
        qtbot.mouseClick(view.cards[0].view, Qt.MouseButton.LeftButton, pos=middle(view, 0, (0, 2)))


def test_grids_of_one_shape_line_up_whatever_their_rulers_need(view):
    named = replace(table((3, 3)), rows=Axis("row"), columns=Axis("column", beside=(Labels("item", str),)))
    shown(view, scene_of(table((3, 3)), named))
    left, right = (card.view.viewport.rect((2, 2)) for card in view.cards[:2])
    assert (left.top(), left.height()) == pytest.approx((right.top(), right.height()), abs=1)


@pytest.mark.parametrize("times", [1, 12])
def test_a_low_window_keeps_the_caption_beside_the_title(view, times):
    caption = " ".join(["Beside each i is its item of w."] * times)
    scene = scene_of(strip(4), replace(table((4, 9)), title="dp", caption=caption))
    view.resize(450, 480)
    shown(view, scene)
    card = view.cards[1]
    assert card.aside.isVisible() and not card.caption.isVisible()
    assert card.aside.text().startswith("Beside each i is its item of w.")
    assert card.aside.text().endswith("…") == (times > 1)
    assert card.aside.heightForWidth(card.aside.width()) <= card.aside.height()
    assert card.title.width() >= card.title.sizeHint().width()
    assert not card.title.geometry().intersects(card.aside.geometry())
    view.resize(450, 800)
    shown(view, scene)
    assert card.caption.isVisible() and not card.aside.isVisible()
