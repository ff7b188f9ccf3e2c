import pytest

from visualizer.lessons.syllabus import LESSONS
from visualizer.messages import say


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


def test_unsaved_work_comes_back(user):
    user.paste("[[1, -7]]")
    user.press("Ctrl+L", "Right", "Escape")
    user.click("Bring it back")
    assert (user.grid, user.document.unsaved) == ([[1, -7]], True)
    user.press("Ctrl+L")
    assert "Page 2 of 6" in user.texts()
    user.press("Ctrl+Z")
    assert user.grid == [[1, -7]]


def test_an_open_file_comes_back(user, tmp_path):
    user.press("Ctrl+S")
    user.name_file(tmp_path / "mine.dpviz")
    grid = user.grid
    user.press("Ctrl+L", "Escape")
    user.click("Bring it back")
    assert (user.grid, user.document.path.name) == (grid, "mine.dpviz")


def test_an_edited_example_can_be_shown_again(user):
    user.press("Ctrl+L")
    grid = user.grid
    user.click_cell((0, 0))
    user.type("5\n")
    user.click("Show this page's example again")
    assert user.grid == grid
