"""Code that is being checked is work like any other, and files open again at the next start."""

import pytest

from tests.ui.program.driving import STAIRS, Coder, writing_to
from tests.ui.program.test_checking import RIGHT, TOP_ROW, UNCLAMPED
from visualizer.formats.document import decode, encode
from visualizer.formats.reading import SUFFIX, SavedDocument
from visualizer.solver.program.program import Program


def marked_tabs(coder):
    bar = coder.window.problem_tabs.tab_bar
    return [text for index in range(bar.count()) if "•" in (text := bar.tabText(index))]


def test_pasted_code_is_marked_until_it_is_undone(coder):
    first = coder.document.case
    coder.replace(coder.editor, RIGHT)
    assert marked_tabs(coder) == ["Your Code •"] and coder.window.isWindowModified()
    coder.press("Ctrl+Z")
    assert marked_tabs(coder) == [] and coder.document.case == first
    coder.press("Ctrl+Shift+Z")
    assert marked_tabs(coder) == ["Your Code •"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_quitting_shows_pasted_code_and_asks(coder, language):
    coder.replace(coder.editor, RIGHT)
    coder.tab("Max Score")
    coder.window.preferences.language = language
    coder.idle().idle()
    assert not coder.window.close()
    assert coder.dialog and coder.editor.text == RIGHT


def test_quitting_offers_to_save_the_code_with_its_failing_case(coder, tmp_path):
    coder.check(UNCLAMPED)
    assert not coder.window.close()
    coder.click("Save")
    coder.name_file(tmp_path / "mine")
    saved = decode((tmp_path / f"mine{SUFFIX}").read_bytes()).case
    assert (saved.source, saved.expected) == (UNCLAMPED, "1")
    assert not coder.window.isVisible()


def test_opening_a_file_asks_about_pasted_code_and_ends_its_verdict(coder, tmp_path):
    (path := tmp_path / "a.py").write_text(RIGHT)
    coder.check(UNCLAMPED)
    coder.open(path)
    coder.click("Cancel")
    assert coder.editor.text == UNCLAMPED and "Wrong answer" in coder.verdict
    coder.open(path)
    coder.click("Discard")
    assert coder.editor.text == RIGHT and not coder.verdict and coder.window.close()


def test_an_opened_file_is_followed_and_its_loss_leaves_the_code_unsaved(coder, tmp_path):
    (path := tmp_path / "a.cpp").write_text(TOP_ROW)
    coder.open(path)
    path.write_text(mended := TOP_ROW.replace("0);", "1);"))
    coder.until(lambda: coder.editor.text == mended)
    assert marked_tabs(coder) == []
    path.unlink()
    coder.until(lambda: marked_tabs(coder) == ["Your Code •"])


def test_the_solutions_that_an_earlier_version_kept_are_restored_in_turn(qtbot, open_window, tmp_path):
    source = writing_to(tmp_path / "ran")
    (dead := tmp_path / "settings" / "recovery" / "dead").mkdir(parents=True)
    (dead / f"dungeon-solution{SUFFIX}").write_bytes(encode(SavedDocument(Program(source))))
    (dead / f"sugoroku-solution{SUFFIX}").write_bytes(encode(SavedDocument(Program(STAIRS))))
    later = Coder(qtbot, open_window().window)
    later.click("Restore")
    assert (later.editor.text, later.document.case.checked_as) == (source, "dungeon")
    later.click("Save")
    later.name_file(tmp_path / "first")
    assert decode((tmp_path / f"first{SUFFIX}").read_bytes()).case.source == source
    assert later.editor.text == STAIRS and later.window.isWindowModified()
    assert not (tmp_path / "ran").exists()


def test_the_last_files_open_again_and_nothing_runs(coder, open_window, tmp_path):
    (program := tmp_path / "a.py").write_text(writing_to(tmp_path / "ran"))
    for tab, name in (("Dungeon", "grid.csv"), ("Min Path Sum", "gone.csv")):
        (tmp_path / name).write_text("5,6\n7,8\n")
        coder.tab(tab)
        coder.open(tmp_path / name)
    coder.open(program)
    assert coder.window.close()
    (tmp_path / "gone.csv").unlink()
    later = Coder(coder.qtbot, open_window().window).idle()
    documents = later.window.workspace.documents
    assert (later.editor.text, later.document.path) == (program.read_text(), program)
    assert documents["dungeon"].case.plain() == [[5, 6], [7, 8]]
    assert (documents["min-path-sum"].path, later.notice, marked_tabs(later)) == (None, "", [])
    assert not (tmp_path / "ran").exists()
