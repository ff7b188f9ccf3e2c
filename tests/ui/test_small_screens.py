from itertools import combinations

import pytest
from PySide6.QtCore import Qt

from tests.platforms import WINDOWS
from visualizer.render.viewport import SMALLEST_NUMBERED_CELL
from visualizer.ui.parts.notices import Notice
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import label
from visualizer.ui.window.main_window import MainWindow

GRID_TABS = ["Dungeon", "Max Score", "Min Path Sum", "Unique Paths"]


def test_a_first_window_leaves_room_for_its_title_bar(tmp_path):
    window = MainWindow(Preferences(tmp_path))
    height, room = window.height(), window.screen().availableSize().height()
    window.shut_down()
    window.deleteLater()
    assert height <= room - 30


@pytest.mark.parametrize("title", ["Manual", "Keyboard Shortcuts"])
def test_help_opens_within_the_screen(user, title):
    user.menu("Help", title)
    assert user.dialog.width() < user.dialog.screen().availableSize().width()
    assert user.dialog.height() < user.dialog.screen().availableSize().height()


def test_every_grid_tab_fits_full_hd_at_double_scale(user):
    for title in GRID_TABS:
        user.tab(title)
        assert user.window.minimumSizeHint().width() <= 960, title


@pytest.mark.parametrize("title", GRID_TABS)
def test_the_tools_keep_their_words_and_their_places_in_a_narrow_window(user, title):
    user.tab(title)
    user.window.resize(944, 500)
    user.idle()
    buttons = user.page.tools.buttons.values()
    places = [button.geometry() for button in buttons]
    user.click("Fill")
    assert [button.geometry() for button in buttons] == places
    assert all(button.width() >= button.sizeHint().width() for button in buttons)


@pytest.mark.parametrize("size", [(900, 600), (1280, 720), (1920, 1080)])
def test_a_comparison_keeps_the_grid_and_its_numbers_in_sight(user, size):
    if WINDOWS and size[1] > user.window.screen().availableSize().height():
        pytest.skip("Windows keeps a window within the screen")
    user.paste(str([[-1] * 5] * 5))
    user.window.resize(*size)
    user.choose(user.page.choices.compare, "Forward (wrong)")
    user.idle()
    cards = user.page.scene_view.cards
    assert user.window.size().toTuple() == size
    assert all(card.isVisible() and card.view.viewport.size >= SMALLEST_NUMBERED_CELL for card in cards)
    assert not any(one.geometry().intersects(other.geometry()) for one, other in combinations(cards, 2))
    user.choose(user.page.choices.compare, "Nothing")
    user.until(lambda: user.view(0).height() == user.view(1).height())
    assert user.page.scene_view.legend.isVisible()


@pytest.mark.parametrize("word", ["W" * 250, "é" * 5000, "1-" * 200], ids=["wide", "long", "digits"])
def test_one_long_word_wraps_and_leaves_the_window_its_size(user, word):
    user.document.describe(word, word)
    user.window.tell(Notice(word))
    user.idle().idle()
    assert user.window.size().toTuple() == (1280, 720)
    assert user.notice == word
    shown = user.window.problem_tabs.notices.text
    assert shown.heightForWidth(shown.width()) > 1.5 * shown.fontMetrics().height()


def test_a_list_of_choices_is_wider_than_its_items_when_its_box_is_not(user):
    user.window.resize(900, 600)
    user.idle()
    order = user.page.choices.order
    widest = order.fontMetrics().horizontalAdvance("Recursive, with a memo")
    order.setFixedWidth(widest // 2)
    order.showPopup()
    assert order.view().viewport().width() > widest + 20
    order.hidePopup()


def test_the_lists_in_help_show_their_items_whole(user):
    user.menu("Help", "Manual")
    contents = user.dialog.contents
    assert contents.viewport().width() >= contents.sizeHintForColumn(0)
    user.dialog.close()
    user.menu("Help", "Keyboard Shortcuts")
    tree = user.dialog.tree
    assert all(tree.columnWidth(column) >= tree.sizeHintForColumn(column) for column in (0, 1))


def test_the_markup_of_a_formula_is_never_broken(qtbot):
    formula, markup = label(wrap=True), f"<b>{'1' * 100}</b>&nbsp;<i>2</i>"
    qtbot.addWidget(formula)
    formula.setTextFormat(Qt.TextFormat.RichText)
    formula.setText(markup)
    assert formula.property("text") == markup


def test_a_line_never_ends_between_two_subscripts(qtbot):
    name = label("dp[1][2]", wrap=True)
    qtbot.addWidget(name)
    assert name.heightForWidth(name.fontMetrics().horizontalAdvance("dp[1][")) == name.heightForWidth(500)


def test_a_line_never_ends_inside_the_name_of_a_cell(qtbot):
    name = label("(10, 10)", wrap=True)
    qtbot.addWidget(name)
    assert name.heightForWidth(name.fontMetrics().horizontalAdvance("(10, 1")) == name.heightForWidth(500)


def test_no_notice_makes_the_window_grow(user):
    size = user.window.minimumSizeHint()
    user.window.resize(size)
    user.window.tell(Notice("A line.\n" * 3, choices=[("A long choice " * 12, print)]))
    user.idle()
    assert user.window.minimumSizeHint().height() > size.height()
    assert user.window.size() == user.window.minimumSize() == size
