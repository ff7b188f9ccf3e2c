import pytest

from visualizer.base.messages import say
from visualizer.teaching.syllabus import LESSONS


@pytest.mark.parametrize(
    ("tab", "name"), [("Dungeon", "dungeon"), ("Max Score", "max-score"), ("Sugoroku", "sugoroku")]
)
def test_each_page_loads_its_example_at_its_step(user, tab, name):
    user.tab(tab)
    user.menu("Learn", "Guided Lesson")
    pages = LESSONS[name].pages
    for page in pages:
        player = user.page.player
        assert say(page.text) in user.texts()
        assert user.document.case == page.example.case
        assert player.step == (player.steps if page.example.step is None else page.example.step)
        user.click("Finish" if page is pages[-1] else "Next")
    user.until(lambda: user.page.activity is None)
    assert not user.document.unsaved


def test_closing_it_shows_the_users_work_as_it_was(user):
    user.paste("[[1, -7]]")
    user.press(".", "Ctrl+L", "Right", "Escape")
    assert (user.grid, user.document.unsaved, user.page.player.step) == ([[1, -7]], True, 1)
    assert not user.offers
    user.press("Ctrl+L")
    assert "Page 2 of 6" in user.texts()


def test_an_open_file_stays_open(user, tmp_path):
    user.press("Ctrl+S")
    user.name_file(tmp_path / "mine.dpviz")
    grid = user.grid
    user.press("Ctrl+L", "Escape")
    assert (user.grid, user.document.path.name, user.document.unsaved) == (grid, "mine.dpviz", False)


def test_an_edit_of_the_example_is_offered_on_closing(user):
    own = user.grid
    user.press("Ctrl+L")
    user.paste("[[1, -7]]")
    user.click("Next")
    user.click("Close (Esc)")
    assert user.grid == own
    user.click("Use the scratch copy instead")
    assert (user.grid, user.document.scratch) == ([[1, -7]], False)
    user.press("Ctrl+Z")
    assert user.grid == own


def test_an_edited_example_can_be_shown_again(user):
    user.press("Ctrl+L")
    grid = user.grid
    user.click_cell((0, 0))
    user.type("5\n")
    user.click("Show this page's example again")
    assert user.grid == grid
