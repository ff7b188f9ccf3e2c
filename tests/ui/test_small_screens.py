import pytest

from visualizer.ui.main_window import MainWindow
from visualizer.ui.preferences import Preferences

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


@pytest.mark.parametrize("presenting", [False, True])
def test_every_grid_tab_fits_full_hd_at_double_scale(user, presenting):
    if presenting:
        user.press("F5")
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


def test_a_narrow_presentation_gives_most_of_the_width_to_the_grids(user):
    user.press("F5")
    user.window.resize(944, 500)
    user.idle()
    assert user.page.stage.width() > 0.55 * user.window.width()
