import math

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tests.solver.grid import brute
from visualizer.base.messages import say
from visualizer.ui.window.tab_registry import TABS

SAMPLE = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]"


def tooltip(user, cell):
    point, view = user.point_of(cell, 1), user.view(1)
    QApplication.sendEvent(view, QHelpEvent(QEvent.Type.ToolTip, point, view.mapToGlobal(point)))
    return QToolTip.text()


def route(user):
    return user.scene.panels[0].trails[0].cells.tolist()


def test_the_order_decides_which_cells_fill_first(user):
    user.paste(SAMPLE)
    user.type("...")
    assert user.cells()[2] == ["1", "1", "6"]
    user.choose(user.page.choices.order, "Column by column")
    assert [row[2] for row in user.cells()] == ["2", "5", "6"]
    assert user.cells()[2][:2] == ["", ""]


def test_two_methods_play_side_by_side_to_one_answer(user):
    user.tab("Min Path Sum")
    user.paste("[[1,3,1],[1,5,1],[4,2,1]]")
    user.choose(user.page.choices.compare, "Backward")
    user.type(">")
    assert (user.cells(1)[2][2], user.cells(2)[0][0], user.answer) == ("7", "7", "7")
    assert user.cells(1) != user.cells(2)
    assert user.page.editor.isVisible()


def test_a_method_with_no_table_has_no_order_and_is_labelled_wrong(user):
    user.paste("[[0,1,-9],[0,-9,-9],[0,0,0]]")
    user.choose(user.page.choices.method, "Greedy (wrong)")
    assert (user.answer, user.page.choices.order.isVisible()) == ("18", False)
    assert "Wrong method's answer" in user.texts()


def test_the_recursion_shows_its_stack_and_its_totals(user):
    user.paste(SAMPLE)
    user.choose(user.page.choices.order, "Recursive, with a memo")
    user.type("...")
    user.page.presenter.side_panes.bring_forward(user.page.calls)
    model = user.page.calls.stack.model()
    stack = [model.index(row).data().strip("▶ ") for row in range(model.rowCount())]
    assert stack == ["need(0, 2)", "need(0, 1)", "need(0, 0)"]
    user.type(">")
    summary = user.page.presenter.step_pane.summary.text()
    assert "17. Of those, computing a cell: 8; memo hits: 3; off the grid: 4; the base case: 2" in summary


def test_a_grid_too_large_for_the_recursion_says_so_and_fills_by_rows(user):
    user.tab("Unique Paths")
    user.choose(user.page.choices.order, "Recursive, with a memo")
    user.paste("m = 501, n = 500")
    assert "250,000" in user.notice
    assert (user.page.choices.order.currentText(), user.page.show_now.fill_steps) == ("Row by row", 250_500)


def test_the_code_marks_its_lines_and_runs_when_copied(user):
    code = user.page.presenter.code_pane
    user.page.presenter.side_panes.bring_forward(code)
    user.type("..")
    marked = [selection.cursor.block().text().strip() for selection in code.text.extraSelections()]
    assert marked == [
        "right = dp[i][j+1] if j < n-1 else inf",
        "down = dp[i+1][j] if i < m-1 else inf",
        "go = min(right, down)",
        "dp[i][j] = max(1, go - dungeon[i][j])",
    ]
    user.click("Copy")
    exec(QApplication.clipboard().text(), names := {})
    assert names["Solution"]().calculateMinimumHP(dungeon=user.grid) == 6


def test_any_cell_can_be_asked_about_and_jumped_to(user):
    user.click_cell((2, 2), panel=1)
    told = user.texts()
    assert "It reads (2, 3), (3, 2)." in told and "It is read by (2, 1), (1, 2)." in told
    assert "through this cell: 0 of 2" in told
    assert "min(5, 1)" in tooltip(user, (2, 2))
    user.click("Go to its step")
    assert (user.page.player.step, user.scene.focus) == (13, (2, 2))


def test_hide_answer_hides_it_everywhere(user):
    user.press("Ctrl+Shift+H")
    assert user.answer == "?"
    assert "min(5, 1)" not in tooltip(user, (2, 2))
    user.type(">")
    assert (user.cells()[0][:2], user.scene.panels[0].trails) == (["", "4"], ())
    assert not user.page.paths.isVisible()


def test_any_of_a_vast_number_of_paths_can_be_reached(user):
    user.tab("Unique Paths")
    user.paste("m = 200, n = 200")
    user.type(">")
    paths, total = user.page.paths, math.comb(398, 199)
    assert paths.exact.toPlainText() == str(total)
    assert str(total % 1_000_000_007) in paths.residue.text()
    user.fill_in(paths.box, f"{total}\n")
    assert route(user)[199] == [199, 0]
    user.click("Next path")
    assert route(user)[199] == [0, 199]
    user.click("Random")
    assert 1 < int(paths.box.text()) <= total
    user.fill_in(paths.box, f"{total + 1}\n")
    assert "numbered from 1" in paths.fault.text()


def test_a_token_walks_the_route_with_its_health(user):
    user.paste("[[-2,5]]")
    user.type(">")
    user.click("Walk it")
    user.until(lambda: [token.label(1) for token in user.scene.panels[0].tokens] == ["6"])
    assert user.scene.panels[0].tokens[0].cells.tolist() == [[0, 0], [0, 1]]
    user.until(lambda: user.page.player.finished and user.page.paths.isVisible())


def test_also_survives_marks_more_than_the_route(user):
    user.paste("[[10,-4],[-3,0]]")
    user.type(">")
    user.click("Also survives")
    assert len(route(user)) == 3
    assert user.scene.panels[0].areas[0].mask.all()
    assert "Routes: 1" in user.texts()
    assert "Surviving paths: 2" in user.texts()
    assert "One other path survives on 1 health too, making 2." in user.texts()


def test_surviving_paths_arrive_later_or_are_given_a_floor(user):
    user.paste(str([[0] * 10] * 10))
    user.type(">")
    user.until(lambda: "Surviving paths: 48,620" in user.texts())
    assert "No other path survives" in user.texts()
    user.paste(str(brute.tangled_dungeon(30).tolist()))
    user.type(">")
    user.until(lambda: "Surviving paths: at least" in user.texts())
    assert "Other paths may survive" in user.texts()


def test_steps_ease_in_unless_motion_is_off(user):
    eases = []
    user.page.player.moved.connect(lambda: eases.append(user.page.player.time))
    user.type(".")
    user.menu("View", "Motion")
    user.type(".")
    assert eases == [0, 1]


@pytest.mark.parametrize("name", [name for name, tab in TABS.items() if not tab.has_gallery])
def test_every_example_opens_from_the_menu_with_nothing_to_save(user, name):
    user.tab(TABS[name].title.id)
    for title, example in TABS[name].examples:
        user.menu("File", "Examples", say(title))
        assert (user.document.case, user.document.unsaved) == (example.case, False)


def test_an_example_over_unsaved_work_can_be_undone(user):
    user.paste("[[1,2]]")
    user.menu("File", "Examples", "The judge's sample")
    assert user.answer == "7"
    user.press("Ctrl+Z")
    assert user.grid == [[1, 2]]


def test_seeking_paints_the_same_as_stepping(user):
    user.menu("View", "Motion")
    user.choose(user.page.choices.order, "Recursive, with a memo")
    stepped = []
    for _ in range(12):
        user.type(".")
        stepped.append(user.page.scene_view.grab().toImage())
    user.type(">")
    for step in (7, 2, 12, 1):
        user.page.bar.timeline.setValue(step)
        assert user.idle().page.scene_view.grab().toImage() == stepped[step - 1]
    assert stepped[0] != stepped[1]


def test_a_method_with_no_table_shows_both_values_that_it_compares(user):
    user.paste(SAMPLE)
    user.choose(user.page.choices.method, "Greedy (wrong)")
    user.type("..")
    assert user.cells() == [["−2", "−3", "+3"], ["", "−10", ""], ["", "", ""]]


def test_a_path_of_one_cell_offers_no_walk(user):
    user.paste("[[5]]")
    user.type(">")
    assert user.page.paths.isVisible()
    assert not user.page.paths.walk_button.isVisible()
    assert "walk" not in user.page.handlers()


def test_space_still_plays_after_a_click_on_also_survives(user):
    user.type(">")
    user.click("Also survives")
    user.press("Space")
    assert user.page.player.playing
    assert user.page.paths.survivors.isChecked()


def test_tab_goes_through_the_grids_controls_before_the_table(user):
    reached = []
    while not user.view(1).hasFocus() and len(reached) < 20:
        reached.append(QApplication.focusWidget())
        user.press("Tab")
    assert user.page.size_button in reached


def test_the_legend_has_never_called_only_where_a_cell_was_not(user):
    def legend():
        return [meaning.id for _, meaning in user.scene.legend]

    user.tab("Unique Paths")
    user.choose(user.page.choices.order, "Recursive, with a memo")
    user.type(">")
    user.paste("[[0,1],[0,0]]")
    assert "never called" not in legend()
    user.paste("[[0,0,1],[0,1,0],[0,0,0]]")
    assert "never called" in legend()


def test_a_comparison_offers_no_path_to_pick(user):
    user.tab("Max Score")
    user.type(">")
    assert user.page.paths.isVisible()
    user.choose(user.page.choices.compare, "Forward")
    assert not user.page.paths.isVisible()


def test_the_marked_lines_stay_in_sight_when_the_pane_changes(user):
    text = user.page.presenter.code_pane.text
    user.window.resize(1920, 1080)
    user.type("..")
    user.window.resize(1500, 560)
    user.page.presenter.side_panes.bring_forward(user.page.presenter.code_pane)
    user.idle().idle()
    assert text.verticalScrollBar().maximum() > 0
    assert text.viewport().rect().contains(text.cursorRect(text.extraSelections()[-1].cursor).center())
