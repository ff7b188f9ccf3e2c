import pytest

from visualizer.messages import say
from visualizer.render.fonts import missing_font

ACTIVITIES = [
    ("Guided Lesson",),
    ("Practise",),
    ("Try a Route",),
    ("Check My Table",),
    ("Why Not…?", "Greedy (wrong)"),
    ("Why Not…?", "Why not fill it from the start?"),
]
SAMPLE = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"


@pytest.mark.parametrize("titles", ACTIVITIES)
def test_an_activity_outlives_whatever_happens_round_it(user, titles):
    user.menu("Learn", *titles)
    activity = user.page.activity
    user.click_cell((0, 0))
    user.paste("[[5]]")
    user.paste(SAMPLE)
    user.press("Ctrl+Z", "Ctrl+Y", "Ctrl+Tab", "Ctrl+Shift+Tab", "F5", "F5")
    user.menu("View", "Theme", "Dark")
    assert user.page.activity is activity
    assert user.scene.panels[0].shape == (3, 3)
    user.click("Close (Esc)")
    user.choose(user.page.choices.method, "Backward")
    assert (user.answer, user.page.editor.locked) == ("7", False)


def test_one_activity_gives_way_to_another(user):
    for titles in (*ACTIVITIES, *ACTIVITIES[::-1]):
        user.menu("Learn", *titles)
        assert user.window.preferences.hide_answer == (titles == ("Practise",))
        assert user.page.activity.isVisible()


def test_a_change_of_language_ends_practice_where_it_stood(user):
    if advice := missing_font("ja"):
        pytest.skip(say(advice))
    user.click("Practise")
    user.press("F7", "F7")
    page = user.page
    user.menu("View", "Language", "日本語")
    user.until(lambda: user.page is not page)
    assert (user.idle().answer, user.page.player.step) == ("6", 1)
