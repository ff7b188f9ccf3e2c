"""From a judge's test case to its answer and its paths."""

import json

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import LEFT
from visualizer.scene.model import Role
from visualizer.solver import solve_grid

SAMPLE = "Input: dungeon = [[-2,-3,3],[-5,-10,1],[10,30,-5]]"


def test_it_opens_paused_on_an_example_with_its_answer(user):
    assert (user.answer, user.page.player.step, user.page.player.playing) == ("6", 0, False)
    assert "LeetCode 174" in user.texts()
    assert "Press Play" in user.texts()
    assert not user.window.isWindowModified()


def test_a_pasted_dungeon_plays_to_its_answer_and_route(user):
    user.paste(SAMPLE)
    user.choose(user.page.bar.speed, "100 steps/s")
    user.press("Space")
    user.until(lambda: user.page.player.finished)
    assert user.answer == "7"
    assert user.cells() == [["7", "5", "2"], ["6", "11", "5"], ["1", "1", "6"]]
    (route,) = user.scene.panels[0].trails
    assert route.cells.tolist() == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]
    assert route.badges.tolist() == [5, 2, 5, 6, 1]


def test_an_edit_solves_again_and_undo_takes_it_back(user):
    user.paste(SAMPLE)
    user.type(">")
    user.click_cell((0, 1))
    user.type("-30\n")
    assert (user.answer, user.page.player.finished) == ("8", True)
    user.press("Ctrl+Z")
    assert user.answer == "7"
    user.press("Ctrl+Shift+Z")
    assert user.answer == "8"


def test_an_edit_keeps_the_step_and_a_finished_table_stays_finished(user):
    user.type("....")
    user.click_cell((4, 4))
    user.type("-1\n")
    assert user.page.player.step == 4
    assert user.cells()[4] == ["", "1", "3", "1", "2\n(6)"]
    user.type(">")
    user.menu("Edit", "Rows and Columns", "Insert Rows Below")
    assert user.page.player.finished and user.page.presenter.show.fill_steps == 30


def test_a_pasted_board_moves_to_its_problem_and_shows_both_paths(user):
    user.paste('["E12","1X1","21S"]')
    user.type(">")
    assert (user.window.workspace.name, user.answer) == ("max-score", "[4,2]")
    first = user.scene.panels[0].trails[0].cells.tolist()
    user.click("Next path")
    assert first == [[2, 2], [1, 2], [0, 2], [0, 1], [0, 0]]
    assert user.scene.panels[0].trails[0].cells.tolist() == [[2, 2], [2, 1], [2, 0], [1, 0], [0, 0]]
    lit = user.scene.panels[1].areas[0]
    assert (lit.role, int(lit.mask.sum())) == (Role.PATH, 8)


def test_no_path_says_so(user):
    user.paste('["E11","XXX","11S"]')
    user.type(">")
    assert user.answer == "No path"
    assert "[0,0]" in user.texts()


def test_each_tab_keeps_its_own_input_step_and_undo(user):
    user.paste(SAMPLE)
    user.type("..")
    user.tab("Min Path Sum")
    user.paste("[[1,3,1],[1,5,1],[4,2,1]]")
    assert user.answer == "7"
    user.press("Ctrl+Z", "Ctrl+Z")
    user.tab("Dungeon")
    assert (user.grid[0], user.page.player.step) == ([-2, -3, 3], 2)


def test_a_judges_largest_dungeon_plays_to_the_end(user):
    rows = np.random.default_rng(1).integers(-1000, 1000, (200, 200)).tolist()
    user.paste(json.dumps(rows))
    user.choose(user.page.bar.speed, "All in 2 s")
    user.click("Play (Space)")
    user.until(lambda: user.page.player.finished)
    assert (user.page.player.step, user.answer) == (
        40_000 + 37,
        solve_grid("dungeon", rows).answer,
    )  # and the path


def test_a_step_shows_its_cells_formula_and_sentence(user):
    user.type("." * 13)
    marks = {(mark.cell, mark.role) for mark in user.scene.panels[1].marks}
    assert marks == {((2, 2), Role.CURRENT), ((2, 3), Role.READ), ((3, 2), Role.READ)}
    assert "max(1, min(5, 1) − (−7))" in user.texts()
    assert "The monster here takes 7" in user.texts()


@pytest.mark.parametrize("focused", ["editor", "table", "speed", "timeline", "play", "tabs"])
def test_the_player_keys_work_wherever_the_focus_is(user, focused):
    page = user.page
    controls = {
        "editor": page.editor,
        "table": user.view(1),
        "speed": page.bar.speed,
        "timeline": page.bar.timeline,
        "play": page.bar.play_button,
        "tabs": user.window.problem_tabs.tab_bar,
    }
    controls[focused].setFocus()
    steps = []
    for key in "..,><":
        user.type(key)
        steps.append(page.player.step)
    assert steps == [1, 2, 1, 25 + 22, 0]  # the fill, and then the traceback and the walk
    assert page.editor.input.isHidden()


def test_the_player_keys_are_text_inside_a_text_box(user):
    user.type("12.0")
    assert (user.page.editor.input.text(), user.page.player.step) == ("12.0", 0)


def test_space_plays_and_pauses_unless_the_control_needs_it(user):
    user.press("Space")
    assert user.page.player.playing
    user.press("Space")
    assert not user.page.player.playing
    user.page.tools.buttons["brush_tool"].setFocus()
    user.press("Space")
    assert user.page.tools.buttons["brush_tool"].isChecked()
    assert not user.page.player.playing


def test_the_timeline_seeks(user):
    timeline = user.page.bar.timeline
    QTest.mouseClick(timeline, LEFT, pos=timeline.rect().center())
    assert user.page.player.step in (23, 24)
    QTest.keyClick(timeline, Qt.Key.Key_End)
    assert user.page.player.finished


def test_both_grids_zoom_pan_and_fit_together(user):
    fitted = user.view(0).viewport
    user.click("Zoom in")
    zoomed = user.view(0).viewport
    assert zoomed.size > fitted.size
    table = user.view(1)
    QTest.mousePress(table, LEFT, pos=user.point_of((2, 2), 1))
    QTest.mouseMove(table, user.point_of((2, 3), 1))
    QTest.mouseRelease(table, LEFT)
    assert user.view(0).viewport.left > zoomed.left
    assert user.view(0).viewport.size == table.viewport.size
    user.click("Fit")
    assert user.view(0).viewport == fitted


@pytest.mark.parametrize(
    ("tab", "text", "answer", "table"),
    [
        ("Dungeon", SAMPLE, "7", "7,5,2"),
        ("Dungeon", str([[-1] * 200] * 200), "400", "400,399,398"),
        ("Max Score", '["E12","1X1","21S"]', "[4,2]", "0,1,3"),
        ("Sugoroku", "100 1 1 10 10", "264077814", "\n1,0"),
    ],
    ids=["dungeon", "200×200", "max-score", "sugoroku"],
)
def test_each_result_is_exported_from_the_window(user, tmp_path, tab, text, answer, table):
    user.tab(tab)
    user.paste(text)
    for extension in ("png", "json", "csv"):
        user.click("Export…")
        QTest.keyClicks(user.dialog.form.formats, extension)
        user.idle().click("Export…")
        user.name_file(tmp_path / f"out.{extension}")
        assert f"out.{extension}" in user.notice
    with Image.open(tmp_path / "out.png") as picture:
        assert picture.width > 800 and len(picture.getcolors(1 << 24)) > 50
    assert json.loads((tmp_path / "out.json").read_text())["answer"] == answer
    assert table in (tmp_path / "out.csv").read_text(encoding="utf-8")
