"""Code in Check My Solution is work like any other."""

import shutil

import pytest

from tests.ui.check.test_check_my_solution import RIGHT, TOP_ROW, UNCLAMPED, Solver


@pytest.fixture
def solver(user):
    return Solver(user.qtbot, user.window)


def marked_tabs(solver):
    bar = solver.window.problem_tabs.tab_bar
    return [text for index in range(bar.count()) if "•" in (text := bar.tabText(index))]


def test_pasted_code_is_marked_until_it_is_undone_or_cleared(solver):
    solver.begin(RIGHT)
    assert marked_tabs(solver) == ["Dungeon •"] and solver.window.isWindowModified()
    solver.press("Ctrl+Z")
    assert marked_tabs(solver) == []
    solver.press("Ctrl+Shift+Z")
    assert marked_tabs(solver) == ["Dungeon •"]
    solver.press("Ctrl+A", "Backspace")
    assert marked_tabs(solver) == [] and solver.window.close()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_quitting_shows_pasted_code_and_asks(solver, language):
    solver.begin(RIGHT)
    solver.click("Close (Esc)")
    solver.tab("Max Score")
    solver.window.preferences.language = language
    solver.idle().idle()
    assert not solver.window.close()
    assert solver.dialog and solver.editor.text == RIGHT


def test_a_cancelled_quit_keeps_the_code_and_a_lesson_over_it(solver):
    solver.begin(RIGHT)
    solver.press("Ctrl+L")
    lesson = solver.page.activity
    solver.press("Ctrl+Q")
    assert "Dungeon solution" in solver.dialog.text()
    solver.click("Cancel")
    assert solver.page.activity is lesson and marked_tabs(solver) == ["Dungeon •"]


def test_save_writes_the_code_and_leaves_the_grid_unsaved(solver, tmp_path):
    solver.type("9\n")
    solver.begin(TOP_ROW)
    solver.press("Ctrl+S")
    solver.name_file(tmp_path / "mine")
    assert (tmp_path / "mine.cpp").read_text() == TOP_ROW
    assert "mine.cpp" in solver.window.windowTitle() and not solver.window.isWindowModified()
    assert solver.window.workspace.unsaved == [solver.window.workspace.documents["dungeon"]]


def test_opening_a_file_asks_about_pasted_code(solver, tmp_path):
    (path := tmp_path / "a.py").write_text(RIGHT)
    solver.begin(UNCLAMPED)
    solver.open(path)
    solver.click("Cancel")
    assert solver.editor.text == UNCLAMPED
    solver.open(path)
    solver.click("Discard")
    assert solver.editor.text == RIGHT and solver.window.close()


def test_an_opened_file_is_followed_and_its_loss_leaves_the_code_unsaved(solver, tmp_path):
    (path := tmp_path / "a.cpp").write_text(TOP_ROW)
    solver.begin("")
    solver.open(path)
    path.write_text(mended := TOP_ROW.replace("0);", "1);"))
    solver.until(lambda: solver.editor.text == mended)
    assert marked_tabs(solver) == []
    path.unlink()
    solver.until(lambda: marked_tabs(solver) == ["Min Path Sum •"])


def test_code_from_your_code_does_not_take_back_what_was_mended(solver):
    solver.tab("Your Code")
    solver.replace(solver.page.pane.code, UNCLAMPED)
    solver.click("Check My Solution")
    solver.press("Ctrl+End")
    solver.type("#")
    solver.tab("Your Code")
    solver.click("Check My Solution")
    assert solver.editor.text == UNCLAMPED + "#"


def test_the_code_and_the_grid_are_both_restored_and_nothing_runs(solver, open_window, tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    solver.paste("[[5,6]]")
    solver.begin(source)
    recovery = tmp_path / "settings" / "recovery"
    solver.until(lambda: len(list(recovery.glob("*/*.stamp"))) == 2)
    shutil.copytree(next(recovery.iterdir()), recovery / "dead", ignore=shutil.ignore_patterns("lock"))
    later = Solver(solver.qtbot, open_window().window)
    assert "Dungeon, Dungeon solution" in later.texts()
    later.click("Restore")
    assert later.editor.text == source and later.window.isWindowModified()
    assert later.page.draft.outcome is None and not (tmp_path / "ran").exists()
    later.click("Close (Esc)")
    assert later.grid == [[5, 6]]
