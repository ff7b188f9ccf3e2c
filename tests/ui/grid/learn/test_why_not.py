import pytest

from visualizer.solver.counterexample import fails_on
from visualizer.teaching.grid.problems.dungeon_lesson import WHY_NOT_FORWARD


@pytest.mark.parametrize(
    ("title", "method"),
    [("Forward (wrong)", "forward"), ("Largest sum (wrong)", "max-sum"), ("Greedy (wrong)", "greedy")],
)
def test_a_lucky_method_is_offered_a_counter_example(user, title, method):
    user.paste("[[-1, -2], [-3, -4]]")
    user.menu("Learn", "Why Not…?", title)
    assert f"{title} happens to get this grid right: 8. It is still wrong." in user.texts()
    seen = [user.grid]
    for _ in range(2):
        user.click("Find a counter-example")
        assert user.grid != seen[-1]
        assert fails_on(method, user.document.case)
        assert "but the answer is" in user.texts()
        assert all(user.view(panel).isVisible() for panel in range(3))
        assert user.page.presenter.step_pane.plot.isVisible()
        seen.append(user.grid)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.grid == seen[0]
    user.click("Close (Esc)")
    assert len(user.scene.panels) == 2


def test_it_follows_examples_and_the_compare_choice(user):
    user.menu("Learn", "Why Not…?", "Forward (wrong)")
    user.menu("File", "Examples", "The judge's sample")
    assert len(user.scene.panels) == 3
    user.choose(user.page.choices.compare, "Greedy (wrong)")
    assert "Greedy (wrong) happens to get this grid right: 7." in user.texts()
    user.choose(user.page.choices.compare, "Nothing")
    user.until(lambda: user.page.activity is None)


def test_the_story_of_forward_leads_to_the_comparison_and_back(user):
    user.menu("Learn", "Why Not…?", "Why not fill it from the start?")
    assert [trail.badges[-1] for trail in user.scene.panels[0].trails] == [11, 1]
    user.press("Right", "Right", "Right")
    user.click("Compare on other grids")
    assert "Forward (wrong) says 6 on this grid, but the answer is 2." in user.texts()
    user.click("The idea…")
    assert "Equal needs, unequal health" in user.texts()


def test_the_story_names_every_path_that_it_draws(user):
    user.menu("Learn", "Why Not…?", "Why not fill it from the start?")
    for _ in WHY_NOT_FORWARD.pages:
        drawn = {trail.role for panel in user.scene.panels for trail in panel.trails}
        assert drawn and drawn <= {role for role, _ in user.scene.legend}
        user.press("Right")


@pytest.mark.parametrize("turns", range(len(WHY_NOT_FORWARD.pages)))
def test_closing_the_story_leaves_only_the_right_method(user, turns):
    user.menu("Learn", "Why Not…?", "Why not fill it from the start?")
    user.press(*["Right"] * turns, "Escape")
    choices = user.page.choices
    assert (choices.method.currentText(), choices.compare.currentText()) == ("Backward", "Nothing")
    assert [panel.wrong for panel in user.scene.panels] == [False, False]
