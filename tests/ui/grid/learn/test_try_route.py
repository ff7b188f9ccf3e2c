from PySide6.QtWidgets import QApplication


def test_a_route_is_walked_taken_back_and_judged(user):
    user.paste("[[-2,-3,3],[-5,-10,1],[10,30,-5]]")
    user.menu("Learn", "Try a Route")
    user.press("Down", "Up")
    assert "So far your route needs 8 health at the start." in user.texts()
    assert "not one of this problem's moves" in user.texts()
    assert user.cells() == [[""] * 3] * 3
    user.press("Backspace", "Right", "Down")
    user.click_cell((2, 1))
    user.click("→ right")
    assert "Your route needs 16 health at the start." in user.texts()
    verdict = (
        "The best route needs 7 health at the start. Move 2 gave up the best result: at (0, 1) you went down."
    )
    assert verdict in user.texts()
    assert user.page.activity.plot.isVisible()
    user.click_cell((0, 1))
    user.press("Right", "Down", "Down")
    assert "No route does better." in user.texts()
    user.press("Escape", "Down")
    assert user.page.editor.selection


def test_a_diagonal_a_wall_and_a_dead_end(user):
    user.tab("Max Score")
    user.paste('["EX4", "121", "1XS"]')
    user.press("Ctrl+T", "Left")
    assert "A wall is in the way." in user.texts()
    user.press("Home")
    assert "Coins: 2" in user.texts()
    user.click("Start again")
    user.press("Up", "Up")
    assert "You are stuck" in user.texts()
    assert "Move 2 gave up the best result" in user.texts()


def test_hide_answer_withholds_the_best_route(user):
    user.paste("[[0, -9], [-1, 0]]")
    user.press("Ctrl+Shift+H", "Ctrl+T", "Right", "Down")
    assert "The best route needs" not in user.texts()
    assert not user.scene.panels[1].trails
    user.press("Ctrl+Shift+H")
    assert "The best route needs 2 health" in user.texts()


def test_copy_picture_takes_the_route_and_not_the_table(user):
    pictures = []
    for key in ("Ctrl+T", "Right"):
        user.press(key, "Ctrl+Shift+C")
        pictures.append(QApplication.clipboard().image())
    assert pictures[0] != pictures[1]


def test_a_walk_leaves_the_selection_as_it_was(user):
    user.click_cell((2, 1))
    selected = user.page.editor.selection
    user.press("Ctrl+T", "Right", "Right", "Right", "Escape")
    assert user.page.editor.selection == selected
