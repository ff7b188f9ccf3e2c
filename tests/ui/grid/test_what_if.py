"""What an edit changed stays on show, plays as a ripple, and can be done on the full screen."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.ui.driving import LEFT
from tests.ui.present.test_presenting import Teacher
from visualizer.export.grid.subject import SUBJECT
from visualizer.scene.model import Role

GRID = [[-1, -2], [-1, -1]]
EDITED = [[-1, -2], [-9, -1]]
OLD, NEW, MARKED = [["4", "4"], ["3", "2"]], [["5", "4"], ["11", "2"]], [["5\n(4)", "4"], ["11\n(3)", "2"]]


@pytest.fixture
def teacher(qtbot, user):
    teacher = Teacher(qtbot, user.window)
    teacher.paste(str(GRID))
    teacher.type(">")
    return teacher


def edit(user, cell=(1, 0), text="-9\n"):
    user.click_cell(cell)
    user.type(text)


def ghost(scene):
    return [trail.cells.tolist() for trail in scene.panels[0].trails if trail.role is Role.GHOST]


def click_on_screen(teacher, cell):
    teacher.activate()
    screen, view = teacher.window.presentation, teacher.stage.scene_view.cards[0].view
    point = view.viewport.rect(cell).center() + view.mapTo(teacher.stage, QPoint())
    QTest.mouseClick(screen.viewport(), LEFT, pos=screen.mapFromScene(point))
    teacher.idle()


def test_the_marks_stay_until_the_next_edit_or_esc(teacher):
    edit(teacher)
    teacher.type("<>")
    assert (teacher.cells(), ghost(teacher.scene)) == (MARKED, [[[0, 0], [1, 0], [1, 1]]])
    assert "changes 2 table cells" in teacher.texts()
    teacher.press("Ctrl+Z")
    assert teacher.cells() == [["4\n(5)", "4"], ["3\n(11)", "2"]]
    assert ghost(teacher.scene) == [[[0, 0], [0, 1], [1, 1]]]
    teacher.press("Esc")
    assert (teacher.cells(), ghost(teacher.scene), teacher.page.what_if.isVisible()) == (OLD, [], False)


def test_a_drag_is_one_edit(teacher):
    teacher.click("Erase")
    teacher.drag((1, 0), (1, 1))
    assert teacher.cells(0)[1] == ["0\n(−1)", "0\n(−1)"]


def test_the_ripple_plays_to_the_new_path_and_is_what_an_export_takes(teacher):
    edit(teacher)
    teacher.click("Play the change")
    assert teacher.page.player.playing
    teacher.type("<")
    assert teacher.cells() == OLD
    teacher.type(".")
    assert teacher.cells() == [["4", "4"], ["11\n(3)", "2"]]
    request = teacher.page.request()
    run = SUBJECT.content(request, lambda _: None)
    assert (run.steps, request.playing.step, teacher.document.snapshot().step) == (3, 1, None)
    assert run.scene(1).panels[1].texts((slice(None), slice(None))) == teacher.cells()
    assert [[*block.rows] for block in run.blocks(1)] == [[[4, 4], [11, 2]]]
    teacher.type("..")
    assert (teacher.cells(), teacher.page.player.finished) == (MARKED, True)
    assert teacher.scene.panels[0].trails[-1].cells.tolist() == [[0, 0], [0, 1], [1, 1]]
    teacher.click("Back to the fill")
    assert (teacher.cells(), teacher.page.player.steps > 3, teacher.page.player.finished) == (
        MARKED,
        True,
        True,
    )


def test_hide_answer_ends_the_ripple_and_hides_the_marks(teacher):
    edit(teacher)
    teacher.click("Play the change")
    teacher.press("Ctrl+Shift+H")
    assert (teacher.cells(), ghost(teacher.scene)) == ([["", "4"], ["11", "2"]], [])
    assert "ripple" not in teacher.page.handlers() and not teacher.page.what_if.isVisible()


def test_a_cell_is_edited_on_the_full_screen_and_a_clicker_plays_the_change(teacher):
    teacher.press("F5")
    click_on_screen(teacher, (1, 0))
    teacher.type("-9\n")
    assert (teacher.grid, teacher.cells(), bool(ghost(teacher.shown))) == (EDITED, MARKED, True)
    assert any(area.role is Role.CHANGED for area in teacher.shown.panels[1].areas)
    assert "was 4 and is now 5" in teacher.working and "Step on to replay" in teacher.working
    teacher.press("PgDown")
    assert teacher.cells() == OLD and "Replay: how the change spread" in teacher.working
    teacher.press("PgUp")
    assert teacher.cells() == MARKED
    teacher.press(*["PgDown"] * 4)
    assert "The new path" in teacher.working and "Answer: 5" in teacher.working
    teacher.press("Ctrl+Z")
    assert teacher.grid == GRID
    teacher.press("Ctrl+Y", "Esc")
    assert (teacher.cells(), teacher.window.presentation is None) == (NEW, False)
    teacher.press("Esc")
    assert teacher.window.presentation is None


def test_a_bad_value_on_the_full_screen_is_explained_and_changes_nothing(teacher):
    teacher.press("F5")
    click_on_screen(teacher, (1, 0))
    teacher.type("ch\n")
    assert "“ch”" in teacher.texts(teacher.window.presentation)
    teacher.press("Esc")
    assert (teacher.grid, teacher.window.presentation is None) == (GRID, False)
    click_on_screen(teacher, (1, 0))
    teacher.press("PgDown", "Home")
    assert (teacher.grid, teacher.page.player.step) == (GRID, 0)


def test_x_puts_a_wall_on_the_full_screen(teacher):
    teacher.tab("Unique Paths")
    teacher.paste("m = 3, n = 3")
    teacher.press("F5", "End")
    click_on_screen(teacher, (1, 1))
    teacher.type("x")
    assert teacher.cells()[2][2] == "2\n(6)"


def test_the_marks_outlast_a_new_order_and_the_ripple_holds_a_value_back(teacher):
    edit(teacher)
    teacher.choose(teacher.page.choices.order, "Column by column")
    assert teacher.cells() == MARKED
    teacher.press("F5", "H", "PgDown", "PgDown")
    assert teacher.shown.panels[1].texts((slice(None), slice(None))) == [["4", "4"], ["?\n(3)", "2"]]
    teacher.press("PgDown")
    assert teacher.cells() == [["4", "4"], ["11\n(3)", "2"]]
