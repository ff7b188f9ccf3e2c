import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.scene.program.test_compiled_runs import POWERS, needs_cpp, needs_java
from tests.tracing.test_residues import COINS
from tests.ui.program.driving import STAIRS
from visualizer.teaching.program.gallery import entry_named

BARE = "int twice(int n) {\n    return 2 * n;\n}\n"


def language(coder):
    return coder.page.pane.language.currentText(), coder.editor.language


def test_the_language_is_recognised_and_a_choice_goes_with_its_code(coder):
    coder.write(BARE)
    assert language(coder) == ("C++", "cpp")
    coder.choose(coder.page.pane.language, "Java")
    assert language(coder) == ("Java", "java")
    coder.replace(coder.editor, STAIRS)
    assert language(coder) == ("Python", "python")
    coder.press("Ctrl+Z")
    assert (coder.source, language(coder)) == (BARE, ("Java", "java"))


def test_code_that_is_pasted_or_opened_elsewhere_comes_here(user, tmp_path):
    user.paste(POWERS)
    user.click("Open It in Your Code")
    assert (user.document.case.source, user.document.case.language) == (POWERS, "java")
    user.press("Ctrl+Z")
    user.tab("Dungeon")
    (tmp_path / "a.cpp").write_text(BARE)
    user.press("Ctrl+O")
    user.name_file(tmp_path / "a.cpp")
    assert (user.document.case.source, user.page.running.outcome) == (BARE, None)


@needs_cpp
def test_it_says_that_it_compiles_and_an_error_is_at_its_line(coder):
    coder.write(BARE.replace("2 *", "two *"), "n = 4")
    QTest.keyClick(coder.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert coder.page.controls.status.text() == "Compiling…"
    assert set(coder.idle().editor.flaws) == {2} and "two" in coder.findings[0]


@needs_java
def test_one_of_several_methods_is_picked(coder):
    coder.run("public " + BARE + "public " + BARE.replace("twice", "thrice").replace("2", "3"), "n = 4")
    coder.click("thrice")
    assert coder.answer == "12"


def test_fractions_are_offered_only_for_residues_and_are_saved(coder, tmp_path):
    coder.run(STAIRS, "n = 30")
    assert not coder.page.view.values.isVisible()
    coder.run(COINS.format(prime=998244353))
    coder.choose(coder.page.view.values, "Fractions")
    coder.page.take_focus()
    coder.press(".", ".", ".", ".")
    assert coder.table == [["1", "2/3", "4/9", "8/27", "16/81"]]
    coder.press("Ctrl+S")
    coder.name_file(tmp_path / "coins")
    assert json.loads(coder.document.path.read_bytes())["values"] == "fraction"


@needs_cpp
def test_the_contest_entry_keeps_its_fractions_in_another_language_and_when_reopened(coder, tmp_path):
    coder.click("Gallery…")
    coder.type("c++\n")
    coder.press("Ctrl+Return")
    coder.press(".", ".")
    assert coder.cells(1)[1][0] == "1/2"
    coder.press("Ctrl+S")
    coder.name_file(tmp_path / "game")
    path = coder.document.path
    coder.press("Ctrl+N", "Ctrl+O")
    coder.name_file(path)
    coder.press("Ctrl+Return")
    coder.window.preferences.language = "ja"
    assert (coder.idle().page.player.step, coder.cells(1)[1][0], coder.editor.language) == (2, "1/2", "cpp")


@needs_cpp
def test_two_slices_are_practised_by_keyboard_in_a_small_window(coder):
    coder.window.resize(1280, 720)
    coder.run(entry_named("sugoroku/table").program.source, "5 1 2 2 3")
    coder.click("Practise")
    left, right = coder.page.scene_view.cards[:2]
    assert right.title.width() >= right.title.sizeHint().width()
    coder.press("Ctrl+Home", "Left")
    assert left.view.hasFocus() and left.view.cursor_cell == (0, 3)
    coder.press("Home", "Return")
    coder.type("1\n")
    assert left.view.hasFocus() and left.view.cursor_cell == (0, 0)
    coder.press("Down", "End", "Right", "Return")
    assert "Which cells does dp[2][2][1] read?" in coder.texts()


def test_a_run_with_no_steps_does_not_ask_for_play(coder):
    coder.run("print(2)", "")
    assert coder.page.player.steps == 0 and not coder.page.presenter.step_pane.hint.text()
