import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tests.render.scenes import scene_of, table
from tests.render.trees import calls_of, chain, fib, tree_scene
from visualizer.base.messages import say
from visualizer.render.theme import LIGHT
from visualizer.render.tree.painter import fold_handle
from visualizer.scene.tree.layout import TreeLayout
from visualizer.scene.tree.view import Node
from visualizer.ui.parts.jobs import stop_all
from visualizer.ui.player.scene_view import SceneView

LEFT, KEY = Qt.MouseButton.LeftButton, Qt.Key


@pytest.fixture
def scenes(qtbot):
    qtbot.addWidget(scenes := SceneView(), before_close_func=stop_all)
    scenes.resize(900, 560)
    scenes.show()
    return scenes


def shown(scenes, scene):
    scenes.show_scene(scene)
    QApplication.processEvents()
    return scenes.tree_card.view


def at(view, call):
    return view.frame.rect(call).center().toPoint()


def test_a_tree_is_alone_beside_a_table_or_gone(scenes):
    layout, card = fib(6), scenes.tree_card
    shown(scenes, tree_scene(layout))
    assert card.width() == scenes.width() and not any(one.isVisible() for one in scenes.cards)
    shown(scenes, tree_scene(layout, None, table((3, 3))))
    assert scenes.cards[0].isVisible() and scenes.cards[0].geometry().right() < card.x()
    scenes.resize(500, 560)
    shown(scenes, scenes.scene)
    assert scenes.cards[0].geometry().bottom() < card.y() and card.width() == 500
    shown(scenes, scene_of(table((3, 3))))
    assert not card.isVisible() and scenes.cards[0].width() == scenes.width()


def test_no_call_moves_as_the_tree_grows_and_only_the_current_one_is_amber(scenes):
    layout, places = fib(6), set()
    for time in range(1, layout.facts.last_time + 1):
        view = shown(scenes, tree_scene(layout, time))
        rects, picture = [view.frame.rect(call) for call in range(15)], view.grab().toImage()
        places.add(tuple(rect.getRect() for rect in rects))
        fills = [picture.pixelColor(int(rect.left() + 6), int(rect.bottom() - 7)).name() for rect in rects]
        assert [call for call, fill in enumerate(fills) if fill == LIGHT.current_fill] == [view.tree.current]
        assert set(fills[view.tree.made :]) <= {LIGHT.card}
    assert len(places) == 1


def test_a_click_chooses_a_call_once_it_has_been_made(scenes, qtbot):
    view, chosen = shown(scenes, tree_scene(fib(6), 4)), []
    scenes.call_chosen.connect(chosen.append)
    for call in (3, 9, 1):
        qtbot.mouseClick(view, LEFT, pos=at(view, call))
    assert chosen == [3, 1]


def test_the_keys_walk_the_tree(scenes, qtbot):
    view, chosen = shown(scenes, tree_scene(fib(6))), []
    scenes.call_chosen.connect(chosen.append)
    for key in (
        KEY.Key_Up,
        KEY.Key_Down,
        KEY.Key_Right,
        KEY.Key_Down,
        KEY.Key_Left,
        KEY.Key_Up,
        KEY.Key_Home,
    ):
        qtbot.keyClick(view, key)
        qtbot.keyClick(view, KEY.Key_Return)
    assert chosen == [0, 1, 10, 11, 7, 1, 0]


def test_a_fold_closes_the_tree_up_and_can_be_opened_again(scenes, qtbot):
    layout = fib(6)
    view = shown(scenes, tree_scene(layout))
    qtbot.mouseDClick(view, LEFT, pos=at(view, 1))
    qtbot.waitUntil(lambda: view.frame.layout.width < layout.width)
    assert at(view, 4) == at(view, 1)
    qtbot.mouseClick(view, LEFT, pos=fold_handle(view.frame, 1).center().toPoint())
    qtbot.waitUntil(lambda: view.frame.layout is layout)
    qtbot.keyClick(view, KEY.Key_F)
    qtbot.waitUntil(lambda: view.frame.layout.height == 1)
    qtbot.mouseClick(scenes.tree_card.unfold_button, LEFT)
    qtbot.waitUntil(lambda: view.frame.layout is layout)
    assert not scenes.tree_card.unfold_button.isVisible()


@pytest.mark.parametrize("make", [lambda: fib(18), lambda: chain(50_000)])
def test_a_large_tree_opens_whole_and_follows_until_it_is_dragged(scenes, qtbot, make):
    layout = make()
    view = shown(scenes, tree_scene(layout, 10))
    assert view.frame.scale == view.frame.fitted and not view.frame.labelled
    early = view.grab().toImage()
    assert shown(scenes, tree_scene(layout, 4000)).grab().toImage() != early
    assert shown(scenes, tree_scene(layout, 10)).grab().toImage() == early
    qtbot.mouseClick(scenes.tree_card.follow_button, LEFT)
    for time in (3000, 17, 5000):
        shown(scenes, tree_scene(layout, time))
        assert view.frame.labelled and view.frame.area.contains(view.frame.rect(view.tree.current))
    qtbot.mousePress(view, LEFT, pos=QPoint(200, 200))
    qtbot.mouseMove(view, QPoint(260, 260))
    qtbot.mouseRelease(view, LEFT, pos=QPoint(260, 260))
    frame = view.frame
    assert shown(scenes, tree_scene(layout, 20)).frame == frame
    assert not scenes.tree_card.follow_button.isChecked()


def test_the_wheel_zooms_about_the_pointer_and_the_menu_fits_again(scenes):
    view = shown(scenes, tree_scene(fib(11)))
    point, fitted = QPointF(at(view, 90)), view.frame.scale
    for _ in range(9):
        none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        QApplication.sendEvent(view, QWheelEvent(point, point, QPoint(), QPoint(0, 120), *none, False))
    assert view.frame.labelled and view.frame.rect(90).contains(point)
    scenes.fit()
    assert view.frame.scale == fitted
    scenes.zoom_in()
    assert view.frame.scale > fitted


def test_a_tooltip_gives_the_whole_label_as_text(scenes):
    view = shown(scenes, tree_scene(fib(4, memo=True, label="a_long_name('<b>{}</b>')".format)))
    QApplication.sendEvent(view, QHelpEvent(QEvent.Type.ToolTip, at(view, 4), view.mapToGlobal(at(view, 4))))
    text = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert text.startswith("a_long_name('<b>2</b>') = 1\nThe memo answered it")


def coins(**options):
    def below(amount):
        return [amount - coin for coin in (1, 3, 4) if coin <= amount]

    return TreeLayout.of(calls_of(6, below, label="need({})".format, **options))


@pytest.mark.parametrize(("memo", "height", "valued"), [(False, 450, True), (True, 260, False)])
def test_a_small_tree_is_readable_in_a_small_pane(scenes, memo, height, valued):
    scenes.resize(450, height)
    frame = shown(scenes, tree_scene(coins(memo=memo))).frame
    assert frame.compact.text >= 10 and frame.compact.valued == valued
    rects = [frame.rect(call) for call in range(frame.layout.facts.count)]
    assert all(frame.area.contains(rect) and sum(map(rect.intersects, rects)) == 1 for rect in rects)
    assert frame.layout.facts.arguments(0) == "6"


def test_the_legend_shows_dots_when_the_tree_does(scenes):
    legend, pictures = scenes.tree_card.legend, []
    for n, dots in ((5, False), (12, True), (5, False)):
        shown(scenes, tree_scene(fib(n))).grab()
        assert legend.dots == dots
        pictures.append(legend.grab().toImage())
    assert pictures[0] == pictures[2] != pictures[1]


def test_the_legend_is_whole_at_every_width(scenes):
    shown(scenes, tree_scene(fib(6)))
    legend = scenes.tree_card.legend
    for width in range(400, 700, 3):
        scenes.resize(width, 500)
        QApplication.processEvents()
        assert legend.legend().height <= legend.height()


@pytest.mark.parametrize("count", [1, 2, 3])
def test_tables_and_a_tree_fit_the_room_that_there_is(scenes, count):
    scenes.resize(450, 470)
    view = shown(scenes, tree_scene(fib(6, memo=True), None, *[table((5, 5))] * count))
    assert scenes.height() == 470
    assert view.geometry().bottom() < scenes.tree_card.legend.y()


def test_a_base_case_that_the_memo_never_holds_is_no_rework():
    calls = calls_of(5, lambda k: (k - 1, k - 2) if k > 2 else (), memo=True)
    base = 5  # fib(2), under fib(4)
    assert calls.label(base) == "fib(2)" and calls.hits[base]
    calls.hits[base] = False
    tree = tree_scene(TreeLayout.of(calls)).tree
    assert tree.kind(base) is Node.RETURNED and Node.REPEAT not in dict(tree.legend())
    assert say(tree.words) == (
        "Calls made: 7. Distinct: 5. Memo hits: 1. Repeated base cases, answered at once and never stored: 1."
    )
    assert say(next(tree.remarks(base))).startswith("A base case is answered at once")
