"""Open in Your Code brings the listing and the input, runs nothing and loses nothing."""


def code_pane(user):
    presenter = user.page.presenter
    presenter.side_panes.bring_forward(presenter.code_pane)
    return presenter.code_pane


def test_the_code_comes_with_its_input_and_waits_for_run(user):
    user.paste("[[-2,-3,3],[-5,-10,1],[10,30,-5]]")
    code_pane(user)
    user.click("Open in Your Code")
    assert "\n    def calculateMinimumHP(self, dungeon):\n" in user.page.pane.code.text
    assert (user.page.running.outcome, user.notice) == (None, "")
    user.press("Ctrl+Return")
    assert user.answer == "7"


def test_unsaved_work_is_asked_about(user):
    user.tab("Your Code")
    user.page.pane.code.setFocus()
    user.type("mine")
    mine = user.document.case
    for choice, kept in (("Cancel", True), ("Discard", False)):
        user.tab("Dungeon")
        code_pane(user)
        user.click("Open in Your Code")
        (button,) = [one for one in user.dialog.buttons() if user.dialog.standardButton(one).name == choice]
        user.click(button.text().replace("&", ""))
        assert (user.document.case == mine) == kept
    assert "class Solution" in user.document.case.source


def test_unique_paths_has_two_forms_and_says_what_was_left_behind(user):
    user.tab("Unique Paths")
    pane = code_pane(user)
    assert "uniquePathsWithObstacles(" in pane.text.toPlainText()
    user.choose(pane.form, "LeetCode 62")
    user.click("Open in Your Code")
    assert user.document.case.input == "m = 4, n = 5"
    assert "no walls" in user.notice
    user.tab("Unique Paths")
    user.paste("m = 501, n = 500")
    user.click("Open in Your Code")
    assert "def uniquePaths(self, m, n):" in user.document.case.source
    assert user.document.case.input == "" and "too large" in user.notice


def test_the_code_follows_the_memo(user):
    user.choose(user.page.choices.order, user.page.choices.order.itemText(3))
    pane = code_pane(user)
    assert "if dp[i][j] is not None:" in pane.text.toPlainText()
    user.document.play(memo=False)
    user.idle()
    assert "def need(i, j):" in pane.text.toPlainText() and "dp" not in pane.text.toPlainText()
