import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driving import LEFT
from tests.ui.program.driving import STAIRS, is_alive

COINS = """\
def ways(coins, total):
    dp = [1] + [0] * total
    for coin in coins:
        for t in range(coin, total + 1):
            dp[t] += dp[t - coin]
    return dp[total]
"""
CUBE = """\
def cube(n):
    dp = [[[1] * n for _ in range(n)] for _ in range(n)]
    for a in range(1, n):
        for b in range(1, n):
            for c in range(1, n):
                dp[a][b][c] = dp[a - 1][b][c] + dp[a][b - 1][c] + dp[a][b][c - 1]
    return dp[-1][-1][-1]
"""


def test_the_example_waits_for_run_and_then_space_plays(coder):
    source = coder.source
    assert "no sandbox" in coder.texts() and "Not run yet" in coder.texts()
    coder.click("Run")
    assert coder.answer == "4" and not coder.document.unsaved
    coder.press("Space")
    assert coder.page.player.playing and coder.source == source


def test_a_step_marks_its_line_and_shows_its_working(coder):
    coder.run(STAIRS, "n = 5")
    coder.type("..")
    assert coder.marked_lines == {4}
    assert "i = 3" in coder.texts() and "2 + 1" in coder.texts()
    coder.editor.setFocus()
    coder.click("Last step (>)")
    assert coder.table == [["1", "1", "2", "3", "5", "8"]] and not coder.editor.hasFocus()


def test_an_edit_takes_the_marks_away_and_undo_brings_them_back(coder):
    coder.run(STAIRS, "n = 5")
    coder.type(".")
    coder.editor.setFocus()
    coder.press("Ctrl+Home", "Return")
    assert coder.marked_lines == set() and "earlier code" in coder.texts()
    assert coder.page.request().case.source == STAIRS
    coder.press("Ctrl+Z")
    assert coder.marked_lines == {4} and "earlier" not in coder.texts()
    coder.replace(coder.page.pane.input, "n = 6")
    assert coder.marked_lines == {4} and "earlier input" in coder.texts()
    coder.press("Ctrl+Return")
    assert coder.answer == "13" and "earlier" not in coder.texts()


def test_a_syntax_error_is_marked_and_the_cursor_goes_there(coder):
    coder.run(STAIRS.replace("n + 1):", "n + 1)"), "n = 5")
    assert coder.findings[0].startswith("Line 3") and coder.marked_lines == {3}
    coder.type(":")
    assert coder.source == STAIRS and coder.marked_lines == set()
    coder.press("Ctrl+Return")
    assert (coder.answer, coder.findings) == ("8", [])


def test_an_exception_keeps_the_steps_and_a_click_goes_to_its_line(coder):
    coder.run(STAIRS.replace("2, n + 1", "2, n + 2"), "n = 3")
    assert "Line 4: IndexError" in coder.findings[0]
    assert coder.table == [["1", "1", "2", "3"]]
    coder.click_row(coder.page.pane.findings, 0)
    assert coder.editor.hasFocus() and coder.editor.textCursor().blockNumber() == 3


def test_an_error_that_only_just_wraps_keeps_its_height(coder):
    coder.run(f"raise ValueError({'so on and ' * 6!r})")
    findings, heights = coder.page.pane.findings, []
    for width in range(200, 700, 3):
        findings.setFixedWidth(width)
        heights.append(findings.height())
    assert heights == sorted(heights, reverse=True) and heights[0] > heights[-1]


def test_arguments_that_do_not_fit_lead_to_the_input(coder):
    coder.run(STAIRS, "m = 1, k = 2")
    assert len(coder.findings) == 1 and coder.page.pane.input.hasFocus()


def test_the_window_asks_which_function_and_forgets_it_with_the_function(coder):
    coder.run("def twice(n):\n    return 2 * n\ndef square(n):\n    return n * n\n", "n = 5")
    assert coder.offers == ["twice", "square"]
    coder.click("square")
    assert coder.answer == "25"
    coder.choose(coder.page.controls.function, "twice")
    coder.click("Run")
    assert coder.answer == "10"
    coder.run(STAIRS, "n = 5")
    assert (coder.answer, coder.document.case.function) == ("8", None)


def test_a_script_shows_its_output_as_text(coder):
    coder.run("print('<b>' + input())", "x")
    assert coder.page.side.output.isVisible() and coder.page.side.output.toPlainText() == "<b>x\n"
    assert coder.answer == "<b>x"


def test_a_rolling_array_is_unrolled_or_real_and_a_cell_lists_its_writes(coder):
    coder.run(COINS, "coins = [1, 2], total = 4")
    coder.type(">")
    assert coder.table[-2:] == [["1", "1", "1", "1", "1"], ["1", "1", "2", "2", "3"]]
    coder.choose(coder.page.view.rolling, "As it really is")
    assert coder.table == [["1", "1", "2", "2", "3"]]
    coder.click_cell((0, 4), coder.scene.main_place)
    writes = coder.page.side.writes.view
    assert writes.model().rowCount() == 2
    coder.click_row(writes, 0)
    assert coder.page.player.step == 4 and not writes.isVisible()


def test_a_slice_can_be_fixed(coder):
    coder.run(CUBE, "n = 3")
    coder.type(">")
    coder.page.view.slice.setFocus()
    coder.press("Up", "Up")
    assert coder.table == [["1", "1", "1"], ["1", "3", "5"], ["1", "5", "11"]]


def test_another_table_is_one_click_away_and_is_saved(coder, tmp_path):
    coder.run(
        STAIRS.replace("    for", "    twice = [0] * (n + 1)\n    for").replace(
            "    return", "        twice[i] = 2 * ways[i]\n    return"
        ),
        "n = 3",
    )
    coder.type(">")
    tables = coder.page.view.tables
    (index,) = [index for index in range(tables.count()) if tables.tabText(index) == "twice"]
    QTest.mouseClick(tables, LEFT, pos=tables.tabRect(index).center())
    assert coder.idle().table[0][-2:] == ["4", "6"]
    coder.type(",")
    coder.press("Ctrl+S")
    coder.name_file(tmp_path / "a")
    coder.press("Ctrl+N")
    coder.window.opening.open(tmp_path / "a.dpviz")
    coder.idle().click("Run")
    assert (coder.page.view.show_now.table.name, coder.page.player.step) == ("twice", 1)


def test_a_recursion_shows_its_open_calls(coder):
    coder.run("@cache\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n", "n = 6")
    coder.type("...")
    assert all(f"fib({n})" in coder.texts() for n in (6, 5, 4))


def test_export_and_copy_picture_wait_for_a_run(coder):
    for keys in ("Ctrl+E", "Ctrl+Shift+C"):
        coder.press(keys)
        assert "Press Run" in coder.notice and coder.dialog is None
    coder.press("Ctrl+Return", "Ctrl+Shift+C")
    assert QApplication.clipboard().image().width() > 300


def test_export_writes_the_run_on_show_not_the_edited_program(coder, tmp_path):
    coder.run(STAIRS, "n = 5")
    coder.replace(coder.page.pane.input, "n = 6")
    coder.press("Ctrl+E")
    coder.until(lambda: coder.dialog is not None)
    formats = coder.idle().dialog.form.formats
    coder.choose(formats, formats.itemText(formats.findText("JSON", Qt.MatchFlag.MatchContains)))
    coder.click("Export…")
    coder.name_file(tmp_path / "run.json")
    assert json.loads((tmp_path / "run.json").read_bytes())["answer"] == "8"


def test_stop_ends_the_process_and_keeps_the_steps(coder, tmp_path):
    pid = coder.start_for_ever(tmp_path)
    assert "Running" in coder.texts()
    coder.click("Stop")
    assert not is_alive(pid)
    assert coder.table == [["1", "2", "4", "8"]] and "stopped" in coder.findings[0]


@pytest.mark.parametrize("leave", ["new", "open", "quit"])
def test_no_process_is_left_behind(coder, tmp_path, leave):
    pid, file = coder.start_for_ever(tmp_path), tmp_path / "stairs.py"
    file.write_text(STAIRS)
    coder.window.preferences.language = "ja"  # The run passes to another page, and back.
    coder.window.preferences.language = "en"
    coder.window.opening.open(file) if leave == "open" else coder.window.menus.run(leave)
    coder.until(lambda: coder.dialog is not None)
    assert is_alive(pid)
    coder.click("Discard")
    coder.until(lambda: not is_alive(pid))
    assert coder.idle().page.running.outcome is None


def test_a_change_of_language_keeps_the_run_and_the_history(coder):
    coder.run(STAIRS, "n = 5")
    coder.type("..")
    run, page = coder.page.view.run, coder.page
    coder.window.preferences.language = "zh"
    coder.idle()
    assert coder.page is not page and coder.page.view.run is run
    assert (coder.page.player.step, coder.marked_lines) == (2, {4})
    coder.type(".")
    assert coder.page.player.step == 3
    coder.press("Ctrl+Z")
    assert coder.source.startswith("class Solution:\n    def longestCommonSubsequence")


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
def test_every_tab_fits_a_small_screen(coder, language):
    coder.window.preferences.language = language
    coder.idle().run(COINS, "coins = [1, 2], total = 4")
    bar = coder.window.problem_tabs.tab_bar
    assert coder.window.size().toTuple() == (1280, 720) and bar.width() >= bar.sizeHint().width()
    assert coder.window.minimumSizeHint().width() <= 960


def test_the_step_keys_play_a_run_after_a_visit_to_another_tab(coder):
    coder.run(STAIRS, "n = 5")
    coder.tab("Dungeon")
    coder.tab("Your Code")
    coder.type(".")
    assert (coder.source, coder.page.player.step) == (STAIRS, 1)
    coder.write(STAIRS, "n = 6")
    coder.tab("Dungeon")
    coder.tab("Your Code")
    assert coder.editor.hasFocus()


def test_a_run_with_no_table_invites_no_click_on_one(coder):
    coder.run("1 / 0\n")
    assert "ZeroDivisionError" in coder.texts() and "Click any table cell" not in coder.texts()
