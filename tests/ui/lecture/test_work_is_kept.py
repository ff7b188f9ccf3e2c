import json

from tests.ui.lecture.driving import Lecturer, files_in


def first_cell(file):
    return json.loads(file.read_text())["input"][0][0]


def test_changes_and_their_undo_wait_while_the_tab_shows_another_document(lecturer, folder):
    before = files_in(folder)
    lecturer.change_a_cell(9)
    lecturer.pick("3 Pit")
    assert (lecturer.dialog, lecturer.grid, lecturer.listed[0]) == (None, [[-7, 1]], "1 Cave •")
    lecturer.pick("1 Cave")
    assert (lecturer.grid[0], lecturer.document.unsaved) == ([9, 3], True)
    lecturer.press("Ctrl+Z")
    assert (lecturer.grid[0], lecturer.listed[0], files_in(folder)) == ([-2, 3], "1 Cave", before)


def test_quitting_asks_about_each_changed_document(lecturer, folder):
    lecturer.change_a_cell(9)
    lecturer.pick("3 Pit")
    lecturer.change_a_cell(8)
    lecturer.press("Ctrl+Q")
    assert ("3 Pit" in lecturer.dialog.text(), lecturer.name) == (True, "3 Pit")
    lecturer.click("Discard")
    assert ("1 Cave" in lecturer.dialog.text(), lecturer.name) == (True, "1 Cave")
    lecturer.click("Cancel")
    assert lecturer.listed[:3] == ["1 Cave •", "2 Paths", "3 Pit •"]
    lecturer.press("Ctrl+Q")
    lecturer.click("Save")
    assert (lecturer.name, lecturer.grid) == ("3 Pit", [[8, 1]])
    lecturer.click("Discard")
    assert not lecturer.window.isVisible()
    assert (first_cell(folder / "1 Cave.dpviz"), first_cell(folder / "3 Pit.dpviz")) == (9, -7)


def test_closing_the_lecture_asks_about_what_was_set_aside(lecturer, folder):
    lecturer.change_a_cell(9)
    lecturer.pick("3 Pit")
    lecturer.click("Close Lecture")
    lecturer.click("Cancel")
    assert (lecturer.list.isVisible(), lecturer.grid[0]) == (True, [9, 3])
    lecturer.pick("3 Pit")
    lecturer.click("Close Lecture")
    lecturer.click("Save")
    assert (lecturer.list.isVisible(), first_cell(folder / "1 Cave.dpviz")) == (False, 9)


def test_what_was_set_aside_has_a_recovery_copy(lecturer, open_window, tmp_path):
    lecturer.change_a_cell(9)
    lecturer.pick("3 Pit")
    root = tmp_path / "settings" / "recovery"
    lecturer.until(lambda: [copy.name for copy in root.glob("*/*.stamp")] == ["dungeon+0.stamp"])
    (root / "lost").mkdir()
    for copy in list(root.glob("*/dungeon+0.*")):
        (root / "lost" / copy.name).write_bytes(copy.read_bytes())
    other = open_window()
    other.click("Restore")
    assert (other.grid[0], other.document.path.name) == ([9, 3], "1 Cave.dpviz")


def test_two_documents_of_one_tab_are_restored_with_no_question(qtbot, lecturer, open_window, tmp_path):
    lecturer.change_a_cell(9)
    lecturer.pick("3 Pit")
    lecturer.change_a_cell(8)
    root = tmp_path / "settings" / "recovery"
    lecturer.until(lambda: len(list(root.glob("*/dungeon+0.stamp"))) == 1)
    lecturer.until(lambda: any(b"[8,1]" in copy.read_bytes() for copy in root.glob("*/dungeon.dpviz")))
    lecturer.idle()
    copies = list(root.glob("*/dungeon*"))
    (root / "lost").mkdir()
    for copy in copies:
        (root / "lost" / copy.name).write_bytes(copy.read_bytes())
    other = Lecturer(qtbot, open_window().window)
    other.click("Restore")
    assert (other.dialog, other.listed[:3]) == (None, ["1 Cave •", "2 Paths", "3 Pit •"])
    assert sorted(map(first_cell, root.glob("*/*.dpviz"))) == [8, 8, 9, 9]  # Each window has its two.
    other.pick("3 Pit")
    assert other.grid == [[8, 1]]


def test_other_work_is_asked_about_before_the_full_screen_opens(qtbot, user, folder):
    lecturer = Lecturer(qtbot, user.window)
    lecturer.tab("Unique Paths")
    lecturer.paste("[[0,0,0],[0,1,0]]")
    lecturer.drop(folder / "1 Cave.dpviz", folder / "2 Paths.dpviz")
    lecturer.press("F5")
    lecturer.click("Cancel")
    assert (lecturer.window.presentation, lecturer.grid) == (None, [[0, 0, 0], [0, 1, 0]])
    lecturer.click("Present from the Start")
    lecturer.click("Discard")
    assert lecturer.name == "1 Cave"
    lecturer.press("End", "PgDown")
    assert (lecturer.name, lecturer.dialog) == ("2 Paths", None)


def test_the_lecture_outlives_a_change_of_language(lecturer):
    lecturer.change_a_cell(9)
    lecturer.pick("3 Pit")
    lecturer.window.preferences.language = "ja"
    lecturer.idle().idle().pick("1 Cave")
    assert lecturer.grid[0] == [9, 3]


def test_quitting_asks_about_what_was_set_aside_though_its_file_is_open_again(lecturer, folder):
    lecturer.change_a_cell(9)
    lecturer.pick("3 Pit")
    lecturer.drop(folder / "1 Cave.dpviz")
    lecturer.press("Ctrl+Q")
    assert lecturer.window.isVisible()
    lecturer.click("Save")
    assert first_cell(folder / "1 Cave.dpviz") == 9


def test_closing_the_lecture_shows_each_document_that_it_asks_about(lecturer, folder):
    before = files_in(folder)
    lecturer.change_a_cell(9)
    lecturer.pick("3 Pit")
    lecturer.change_a_cell(8)
    lecturer.click("Close Lecture")
    assert ("1 Cave" in lecturer.dialog.text(), lecturer.grid[0]) == (True, [9, 3])
    lecturer.click("Discard")
    assert ("3 Pit" in lecturer.dialog.text(), lecturer.grid) == (True, [[8, 1]])
    lecturer.click("Discard")
    assert (lecturer.list.isVisible(), lecturer.grid, lecturer.document.unsaved) == (False, [[-7, 1]], False)
    assert files_in(folder) == before
