import pytest

from tests.diagnosis.table_check import programs

CAVE = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]


@pytest.fixture
def checking(user):
    user.paste(str(CAVE))
    user.menu("Learn", "Compare a Printout")
    user.paste(str(programs.dungeon(CAVE, "no clamp", outside=2**31 - 1)))
    return user


def test_the_first_difference_is_found_and_diagnosed(checking):
    pane = checking.page.activity
    choices = [chooser.currentText() for chooser in (pane.direction, pane.padding, pane.stand_in)]
    assert choices == ["Backward", "Last row and column", "1e9, INT_MAX or more"]
    assert checking.grid == CAVE
    assert "(2, 1) holds −24, but should hold 1" in checking.texts()
    assert "Likely mistake: forgot the clamp." in checking.texts()
    assert checking.cells()[2] == ["−34\n1", "−24\n1", "6"]
    checking.click("Next difference")
    assert "fix that one first" in checking.texts()
    checking.click_cell((2, 2), panel=1)
    assert "(2, 2) matches: 6" in checking.texts()
    checking.click("First difference")
    assert checking.scene.focus == (2, 1)


def test_a_choice_can_be_overruled(checking):
    pane = checking.page.activity
    checking.choose(pane.padding, "None")
    assert "Your table is 4 × 4, but with this padding it would be 3 × 3." in checking.texts()
    checking.choose(pane.padding, "First row and column")
    assert checking.scene.focus == (2, 2)


def test_it_follows_edits_and_remembers_the_table(checking):
    checking.paste(str(programs.dungeon(CAVE)))
    assert "Every cell matches." in checking.texts()
    checking.click_cell((0, 0))
    checking.type("-3\n")
    assert "1 of 9 cells differs." in checking.texts()
    checking.press("Ctrl+Z")
    checking.click("Close (Esc)")
    checking.press("Ctrl+K")
    assert "Every cell matches." in checking.texts()


def test_a_paste_goes_to_the_grid_only_after_a_click_on_it(checking):
    checking.click_cell((0, 0), panel=1)
    checking.paste("1 2 3\n4 5 <b>")
    assert (checking.grid, "“<b>” is not a number" in checking.texts()) == (CAVE, True)
    checking.click_cell((0, 0))
    checking.paste("[[1, 2]]")
    assert checking.grid == [[1, 2]]


def test_hide_answer_withholds_the_right_values(checking):
    checking.press("Ctrl+Shift+H")
    assert checking.cells()[2] == ["−34", "−24", "6"]
    assert "(2, 1) should not hold −24" in checking.texts()
    assert checking.scene.panels[1].ask((0, 0)).formula.texts()[-1] == "= ?"


def test_a_long_table_is_checked_without_being_laid_out(user):
    grid = [[(row * column) % 7 - 4 for column in range(100)] for row in range(100)]
    user.paste(str(grid))
    user.press("Ctrl+K")
    user.paste(str(programs.dungeon(grid)))
    assert "Every cell matches." in user.texts()
    assert "characters pasted" in user.page.activity.box.placeholderText()


def test_another_convention_is_shown_in_its_own_terms(checking):
    table = programs.dungeon_deficit(CAVE)
    table[0][0] = -50
    checking.paste(str(table[::-1]))
    pane = checking.page.activity
    assert (pane.arrangement.currentText(), pane.meaning.currentText()) == ("Last row first", "1 − need")
    assert "(0, 0) holds −50, but should hold −6" in checking.texts()
    checking.choose(pane.meaning, "As in our table")
    assert "9 of 9 cells differ." in checking.texts()
