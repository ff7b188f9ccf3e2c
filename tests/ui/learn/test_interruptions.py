import pytest

from visualizer.base.messages import say
from visualizer.render.fonts import missing_font

ACTIVITIES = [
    ("Guided Lesson",),
    ("Practise",),
    ("Try a Route",),
    ("Compare a Printout",),
    ("Why Not…?", "Greedy (wrong)"),
    ("Why Not…?", "Why not fill it from the start?"),
]
SAMPLE = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"


@pytest.mark.parametrize("titles", ACTIVITIES)
def test_an_activity_outlives_whatever_happens_round_it(user, titles):
    user.menu("Learn", *titles)
    activity, scratch = user.page.activity, user.document.scratch
    user.click_cell((0, 0))
    user.paste("[[5]]")
    user.paste(SAMPLE)
    user.press("Ctrl+Z", "Ctrl+Y", "Ctrl+Tab", "Ctrl+Shift+Tab", "F5", "F5")
    user.menu("View", "Theme", "Dark")
    assert user.page.activity is activity
    assert user.scene.panels[0].shape == (3, 3)
    user.click("Close (Esc)")
    if scratch:
        user.click("Use the scratch copy instead")
    user.choose(user.page.choices.method, "Backward")
    assert (user.answer, user.page.editor.locked) == ("7", False)


def test_one_activity_gives_way_to_another(user):
    for titles in (*ACTIVITIES, *ACTIVITIES[::-1]):
        user.menu("Learn", *titles)
        assert user.window.preferences.hide_answer == (titles == ("Practise",))
        assert user.page.activity.isVisible()


def speak_japanese(user):
    if advice := missing_font("ja"):
        pytest.skip(say(advice))
    page = user.page
    user.menu("View", "Language", "日本語")
    user.until(lambda: user.page is not page)
    user.idle()


@pytest.mark.parametrize("titles", ACTIVITIES)
def test_an_activity_outlives_a_change_of_language(user, titles):
    user.menu("Learn", *titles)
    user.press("Right")
    kind, grid, cells, hidden = (
        type(user.page.activity),
        user.grid,
        user.cells(),
        user.window.preferences.hide_answer,
    )
    trails = [trail.cells.tolist() for trail in user.scene.panels[0].trails]
    speak_japanese(user)
    assert (type(user.page.activity), user.grid, user.cells()) == (kind, grid, cells)
    assert [trail.cells.tolist() for trail in user.scene.panels[0].trails] == trails
    assert user.page.activity.isVisible() and user.window.preferences.hide_answer == hidden
    user.click(user.page.activity_card.close_button.accessibleName())
    assert not user.window.preferences.hide_answer and not user.document.scratch


def test_a_change_of_language_keeps_the_tally(user):
    user.click("Practise")
    user.press("F7", "F7")
    speak_japanese(user)
    user.press("F7")
    assert user.page.activity.practice.results.total() == 3


def test_a_change_of_language_keeps_the_choices_of_check_my_table(user):
    user.paste("[[-2,-3,3],[-5,-10,1],[10,30,-5]]")
    user.menu("Learn", "Compare a Printout")
    user.paste("[[7,5,2],[6,11,5],[1,1,6]]")
    layouts = user.page.activity.arrangement
    user.choose(layouts, layouts.itemText(layouts.count() - 1))
    chosen = user.page.activity.check.convention
    assert chosen.layout == layouts.value != layouts.itemData(0)
    user.window.preferences.language = "ja"
    assert user.idle().idle().page.activity.check.convention == chosen


def test_a_change_of_language_keeps_sugorokus_view(user):
    user.tab("Sugoroku")
    user.click("State table")
    user.choose(user.page.table.values, "Fractions")
    speak_japanese(user)
    assert (user.page.view, user.page.table.arithmetic) == ("table", "fraction")


@pytest.mark.parametrize("titles", ACTIVITIES)
def test_new_gives_a_grid_to_type_in(user, titles):
    user.menu("Learn", *titles)
    user.press("Ctrl+N")
    user.type("5\n")
    assert (user.page.activity, user.grid[0][:2], user.document.unsaved) == (None, [5, 0], True)


def test_typing_while_a_narrow_comparison_is_solved(user):
    user.window.resize(900, 720)
    user.paste(str([[1] * 40] * 40))
    user.menu("Learn", "Why Not…?", "Greedy (wrong)")
    user.page.editor.setFocus()
    user.type("5\n6")
    user.type("\n")
    assert (user.grid[0][0], user.grid[1][0]) == (5, 6)
    assert "happens to get this grid right" in user.texts()


@pytest.mark.parametrize(
    ("title", "act", "expected"),
    [
        ("Practise", lambda user: user.press("F7", "F7"), "Shown to you: 2."),
        ("Practise", lambda user: user.click_cell((0, 0), 1), "Wrong tries at: (2, 2)."),
        ("Try a Route", lambda user: user.press("Down", "Down", "Right", "Right"), "## Your route"),
        ("Compare a Printout", lambda user: user.paste("[[7,5,2],[6,99,5],[1,1,6]]"), "99 11"),
    ],
)
def test_an_export_holds_the_students_work(user, tmp_path, title, act, expected):
    user.paste(SAMPLE)
    user.menu("Learn", title)
    act(user)
    user.press("Ctrl+E")
    user.choose(user.dialog.form.formats, "Markdown notes")
    user.click("Export…")
    user.name_file(tmp_path / "work.md")
    assert expected in (tmp_path / "work.md").read_text("utf-8")
