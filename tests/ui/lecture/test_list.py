from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QComboBox, QLineEdit

from tests.ui.lecture.driving import NAMES, Lecturer, files_in, runs_beside, write_document


def test_a_folder_opens_on_its_first_step_and_runs_nothing(qtbot, user, folder):
    lecturer = Lecturer(qtbot, user.window)
    lecturer.menu("File", "Lecture", "Open Lecture…")
    lecturer.name_file(folder)
    assert (lecturer.listed, lecturer.name, lecturer.page.player.step) == (NAMES, "1 Cave", 0)
    lecturer.pick("10 Stairs")
    assert (lecturer.page.view.run, runs_beside(folder)) == (None, 0)


def test_a_new_order_renames_files_only_when_that_is_agreed_to(lecturer, folder):
    before = files_in(folder)
    lecturer.pick("2 Paths")
    lecturer.click("Move Up")
    lecturer.list.model().moveRow(QModelIndex(), 2, QModelIndex(), 4)  # as a drag does
    assert lecturer.listed == ["2 Paths", "1 Cave", "4 Race", "3 Pit", "10 Stairs"]
    lecturer.click("Keep This Order…")
    assert "2 Paths.dpviz → 1 Paths.dpviz" in lecturer.dialog.text()
    lecturer.click("Cancel")
    assert files_in(folder) == before
    lecturer.click("Keep This Order…")
    lecturer.click("Rename")
    assert lecturer.listed == ["1 Paths", "2 Cave", "3 Race", "4 Pit", "5 Stairs"]
    assert files_in(folder)["2 Cave.dpviz"] == before["1 Cave.dpviz"]
    assert (lecturer.name, "This order lasts" in lecturer.texts()) == ("1 Paths", False)


def test_a_rename_takes_no_other_files_name_and_keeps_unsaved_work(lecturer, folder):
    lecturer.change_a_cell(9)
    lecturer.click("Rename…")
    lecturer.type("2 Paths\n")
    assert "There is already a file “2 Paths.dpviz”" in lecturer.texts(lecturer.dialog)
    lecturer.fill_in(lecturer.dialog.name, "5 Cave\n")
    assert lecturer.listed == [*NAMES[1:4], "5 Cave •", NAMES[4]]
    lecturer.press("Ctrl+S")
    assert (lecturer.dialog, "1 Cave.dpviz" in files_in(folder)) == (None, False)
    assert b"[9,3]" in files_in(folder)["5 Cave.dpviz"]


def test_files_dropped_on_the_list_are_copied_to_its_end(lecturer, folder, tmp_path):
    write_document(tmp_path / "Gold.dpviz", "dungeon", [[5]])
    (tmp_path / "Broken.dpviz").write_text("{")
    (tmp_path / "Hops.py").write_text("dp = [0] * 3\nprint(dp[2])\n")
    added = (tmp_path / name for name in ("Gold.dpviz", "Broken.dpviz", "Hops.py"))
    lecturer.drop(*added, onto=lecturer.window.lecture_pane)
    assert lecturer.listed == [*NAMES, "11 Gold", "12 Hops"]
    assert "Broken.dpviz" in lecturer.notice
    assert files_in(folder)["11 Gold.dpviz"] == (tmp_path / "Gold.dpviz").read_bytes()


def test_a_lecture_is_begun_in_an_empty_folder(qtbot, user, tmp_path):
    lecturer = Lecturer(qtbot, user.window)
    (tmp_path / "new").mkdir()
    lecturer.drop(tmp_path / "new")
    lecturer.menu("File", "Lecture", "Add the Document on Show…")
    lecturer.name_file("1 Start")
    assert (lecturer.listed, list(files_in(tmp_path / "new"))) == (["1 Start"], ["1 Start.dpviz"])


def test_several_files_stay_where_they_are(lecturer, folder):
    lecturer.drop(folder / "10 Stairs.dpviz", folder / "3 Pit.dpviz")
    lecturer.drop(folder / "4 Race.dpviz", onto=lecturer.window.lecture_pane)
    assert (lecturer.listed, len(files_in(folder))) == (NAMES[2:], 5)


def test_the_list_leaves_room_for_every_tab_on_a_small_screen(lecturer):
    for name in NAMES:
        lecturer.pick(name)
        assert lecturer.window.minimumSizeHint().width() <= 1280
    lecturer.menu("File", "Lecture", "Lecture's List")
    assert lecturer.idle().window.minimumSizeHint().width() <= 1024


def test_documents_stay_in_the_order_of_adding_under_their_titles(qtbot, user, tmp_path):
    lecturer = Lecturer(qtbot, user.window)
    (tmp_path / "new").mkdir()
    lecturer.drop(tmp_path / "new")
    for title in ("Why: backwards?", "Greedy fails", ""):
        lecturer.menu("File", "Title and Notes…")
        lecturer.dialog.findChild(QLineEdit).setText(title)
        lecturer.click("OK")
        lecturer.menu("File", "Lecture", "Add the Document on Show…")
        lecturer.dialog.accept()
        lecturer.idle().idle()
    assert lecturer.listed == ["01 Why backwards", "02 Greedy fails", "03 Greedy fails"]


def test_a_name_that_is_cut_short_still_shows_unsaved_work(lecturer):
    lecturer.click("Rename…")
    lecturer.type("1 Why the table is filled from the goal\n")
    saved = lecturer.list.grab().toImage()
    lecturer.change_a_cell(9)
    assert lecturer.list.grab().toImage() != saved


def test_the_list_leaves_room_for_the_timeline(lecturer):
    lecturer.window.resize(1264, 680)
    bar = lecturer.idle().page.bar
    assert bar.timeline.width() >= 200
    lecturer.window.resize(1800, 680)
    choices = [one for one in bar.findChildren(QComboBox) if one.isVisible()]
    lecturer.until(lambda: all(one.width() >= one.sizeHint().width() for one in choices))


def test_a_file_that_is_written_over_in_place_is_read_again(lecturer, folder):
    for title in ("Routes", "Ways"):
        write_document(folder / "2 Paths.dpviz", "unique-paths", [[0]], title=title)
        lecturer.until(lambda title=title: lecturer.window.lecturing.place.next_title == title)
