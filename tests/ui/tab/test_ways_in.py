import pytest
from PySide6.QtWidgets import QPushButton

from visualizer.base.messages import say


@pytest.mark.parametrize(
    ("link", "title"),
    [
        ("Take the lesson", "Lesson: the dungeon"),
        ("Try a route yourself", "Try a route"),
    ],
)
def test_a_link_on_the_first_screen_opens_its_activity(user, link, title):
    user.click(link)
    assert say(user.page.activity.title) == title
    assert not user.page.ways_in.isVisible()
    user.click("Close (Esc)")
    assert user.page.ways_in.isVisible()


def test_the_links_lead_to_playing_and_to_ones_own_code(user):
    user.click("Watch the table fill")
    assert user.page.player.playing
    user.click("Check your own code")
    assert user.window.workspace.name == "program"


def test_a_problem_with_no_lesson_offers_none(user):
    user.tab("Min Path Sum")
    with pytest.raises(ValueError, match="not enough values"):
        user.click("Take the lesson")


def test_no_link_is_clipped_in_a_narrow_window(user):
    user.window.resize(900, 600)
    links = [link for link in user.idle().page.ways_in.findChildren(QPushButton) if link.isVisible()]
    assert len(links) == 4 and all(link.width() >= link.sizeHint().width() for link in links)
