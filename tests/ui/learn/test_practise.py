import pytest

from visualizer.teaching.practice.exercise import Question

CAVE = "[[-1, 9], [-5, -2]]"


@pytest.fixture
def learner(user):
    user.paste(CAVE)
    user.press("<")
    user.click("Practise")
    return user


def test_a_whole_table_by_keyboard(learner):
    assert "Which cell gets its value next?" in learner.texts()
    learner.press("Ctrl+End", "Return")
    learner.type("3\n")
    learner.press("Left", "Return", "Right", "Return")
    learner.type("1\n")
    assert "Likely mistake: added the cell instead of subtracting." in learner.texts()
    learner.type("8\n")
    learner.press("Up", "Right", "Return", "Down", "Return")
    learner.type("-6\n")
    assert "Likely mistake: forgot the clamp." in learner.texts()
    learner.press("F6")
    assert "max(1, min(right, down) − cell)" in learner.texts()
    learner.press("F7", "Left", "Return", "Right", "Return", "Down", "Left", "Return")
    assert (learner.answer, learner.cells()) == ("?", [["", "1"], ["8", "3"]])
    learner.type("2\n")
    learner.press("Right", "Return")
    tally = "Right first time: 10 of 12.\nAfter a hint or another try: 1.\nShown to you: 1."
    assert tally in learner.texts()
    assert learner.answer == "2"
    learner.press("Space")
    assert learner.cells() == [["", ""], ["", ""]]


def test_nothing_else_gives_the_table_away(learner):
    learner.press(".", ">", "Space")
    learner.click_cell((0, 0), panel=1)
    assert learner.cells() == [["", ""], ["", ""]]
    assert not learner.page.presenter.code_pane.isVisible()
    assert learner.page.request().playing.hide_answer


@pytest.mark.parametrize("hidden_before", [False, True])
def test_hide_answer_is_put_back_as_it_was(user, hidden_before):
    preferences = user.window.preferences
    preferences.hide_answer = hidden_before
    user.click("Practise")
    assert preferences.hide_answer
    user.press("F7", "F7")
    user.tab("Max Score")
    assert preferences.hide_answer == hidden_before
    user.tab("Dungeon")
    assert (user.answer, user.cells()[4][3:]) == ("?", ["", "6"])
    user.press("Escape")
    assert (preferences.hide_answer, user.page.player.step) == (hidden_before, 1)


def test_scores_counts_and_no_path(user):
    user.tab("Max Score")
    user.paste('["EX4", "11S"]')
    user.press("<")
    user.click("Practise")
    user.click("Ask for values only")
    user.type("0\nmany\n")
    assert "“many” is not a number." in user.texts()
    user.type("1\n")
    user.type("4\n1\n")
    assert "read a wall" in user.texts()
    user.click("No path")
    assert user.cells()[0] == ["0\n×1", "", "∅"]


def test_the_direction_and_the_order_can_be_changed(user):
    user.tab("Min Path Sum")
    user.click("Practise")
    pane = user.page.activity
    user.choose(pane.host.method, "Backward")
    user.choose(pane.host.order, "Recursive, with a memo")
    user.click_cell((3, 4), panel=1)
    assert "What is dp[3][4]?" in user.texts()


def test_a_wrong_method_gives_way_to_the_right_one(user):
    user.choose(user.page.choices.method, "Greedy (wrong)")
    user.click("Practise")
    assert "it is now Backward" in user.notice
    user.click_cell((4, 4), panel=1)
    assert user.page.activity.practice.question is Question.VALUE


def test_a_new_grid_is_practised_afresh(learner):
    learner.press("F7", "F7")
    learner.paste("[[-4, -4, -7]]")
    assert (learner.answer, learner.cells()) == ("?", [["", "", "8"]])
    learner.press("Ctrl+Z")
    assert (learner.answer, learner.cells()) == ("?", [["", ""], ["", "3"]])


def test_a_large_grid_is_shown_close_up(user):
    user.paste(str([[-1] * 120] * 120))
    user.click("Practise")
    viewport = user.view(1).viewport
    assert viewport.size >= 40
    assert viewport.area.contains(viewport.rect((119, 119)).center())
    user.press("F7", "F7", "F8")
    user.click("Go on")
    assert "14,399 cells to go." in user.texts()


def test_another_grid_keeps_the_tally_and_the_users_own_grid(learner):
    own, met = learner.document, [learner.grid]
    for shown in (1, 2):
        learner.press("F7")
        learner.click("Another grid")
        learner.idle()
        assert learner.document.scratch and learner.grid not in met
        assert f"Right first time: 0 of {shown}. 9 cells to go." in learner.texts()
        assert (learner.answer, learner.cells()) == ("?", [[""] * 3] * 3)
        met.append(learner.grid)
        for language in ("zh", "en"):
            learner.window.workspace.preferences.language = language
            learner.idle().idle()
    learner.press("Esc")
    assert learner.document is own and learner.grid == met[0]
    assert not learner.page.playing.hide_answer


def test_quitting_on_another_grid_asks_about_the_users_own(learner):
    own = learner.grid
    learner.click("Another grid")
    learner.idle().window.close()
    assert "Save the changes" in learner.idle().texts(learner.dialog)
    learner.click("Cancel")
    assert learner.grid != own and learner.page.activity.isVisible()
    learner.click("Close (Esc)")
    assert learner.grid == own and not learner.page.playing.hide_answer
