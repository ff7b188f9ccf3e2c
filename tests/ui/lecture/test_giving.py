from itertools import groupby

from PySide6.QtWidgets import QPushButton

from tests.ui.lecture.driving import NAMES, Lecturer, files_in, runs_beside, write_document, write_program


def walk(lecturer, key):
    """Every (document, step) that the key leads to, until it leads no further."""
    seen = []
    while (now := (lecturer.name, lecturer.page.player.step)) not in seen[-1:]:
        seen.append(now)
        assert not lecturer.page.why_no_show()
        assert lecturer.stage.place[:3] == (NAMES.index(lecturer.name) + 1, 5, lecturer.name)
        lecturer.press(key)
    return seen


def test_two_keys_give_the_whole_lecture_after_a_restart(qtbot, lecturer, open_window, folder):
    before = files_in(folder)
    lecturer.pick("3 Pit")
    lecturer.press("Ctrl+Q")
    lecturer = Lecturer(qtbot, open_window().window)
    assert (lecturer.listed, lecturer.name) == (NAMES, "1 Cave")
    lecturer.press("F5")
    assert "10 Stairs.dpviz" in lecturer.dialog.text()
    assert (runs_beside(folder), lecturer.window.presentation) == (0, None)
    lecturer.click("Run Them")
    screen = lecturer.window.presentation
    assert lecturer.stage.place.next_title == "Counting"
    onward = walk(lecturer, "PgDown")
    steps = {name: [step for _, step in seen] for name, seen in groupby(onward, lambda one: one[0])}
    assert list(steps) == NAMES
    assert all(seen == list(range(len(seen))) and len(seen) > 2 for seen in steps.values())
    assert len(steps["1 Cave"]) > 5  # Its traceback follows its four cells.
    assert walk(lecturer, "PgUp") == onward[::-1]
    assert lecturer.window.presentation is screen
    lecturer.press("Esc", "F5")
    assert (lecturer.dialog, runs_beside(folder), files_in(folder)) == (None, 1, before)


def test_a_program_that_is_declined_is_not_run_and_not_asked_about_again(lecturer, folder):
    lecturer.pick("10 Stairs")
    lecturer.press("F5")
    lecturer.click("Do Not Run")
    lecturer.press("PgUp")
    assert (lecturer.name, runs_beside(folder)) == ("4 Race", 0)
    lecturer.press("Esc", "F5")
    assert lecturer.window.presentation


def test_a_program_that_has_changed_is_asked_about_again(lecturer, folder):
    lecturer.menu("File", "Lecture", "Run Its Programs…")
    lecturer.click("Run Them")
    assert "have not been run" not in lecturer.texts()
    write_program(folder / "10 Stairs.dpviz", "def f(:\n")
    (folder / "notes.txt").touch()
    lecturer.until(lambda: "have not been run: 10 Stairs" in lecturer.texts())
    lecturer.pick("10 Stairs")
    lecturer.press("F5")
    lecturer.click("Run Them")
    assert "could not be run" in lecturer.stage.excuse.text()


def test_the_teachers_own_run_is_kept(lecturer, folder):
    write_program(folder / "11 More.dpviz", "dp = [0, 0]\ndp[1] = dp[0] + 1\nprint(dp[1])\n")
    lecturer.until(lambda: len(lecturer.listed) == 6)
    lecturer.pick("10 Stairs")
    lecturer.press("Ctrl+Return")
    lecturer.pick("11 More")
    assert lecturer.page.view.run is None
    lecturer.pick("10 Stairs")
    assert (lecturer.answer, runs_beside(folder)) == ("3", 1)


def test_a_program_whose_file_is_read_again_keeps_its_run(lecturer, folder):
    lecturer.pick("10 Stairs")
    lecturer.click("Run Them…")
    lecturer.click("Run Them")
    write_program(folder / "10 Stairs.dpviz", lecturer.document.case.source, title="Steps")
    lecturer.until(lambda: lecturer.document.title == "Steps")
    lecturer.press("F5", "PgDown")
    assert (lecturer.page.player.step, runs_beside(folder)) == (1, 1)


def test_a_damaged_document_is_named_and_skipped(lecturer, folder):
    (folder / "2 Paths.dpviz").write_text("{")
    lecturer.press("F5")
    lecturer.click("Do Not Run")
    lecturer.press("End", "PgDown")
    assert lecturer.name == "3 Pit"
    lecturer.press("Esc")
    assert "Skipped: 2 Paths" in lecturer.texts()
    lecturer.drop(folder)
    assert "“2 Paths.dpviz” was skipped" in lecturer.notice


def test_the_lecture_is_exported_with_its_unsaved_changes(lecturer, folder, tmp_path):
    lecturer.change_a_cell(-4321)
    lecturer.pick("3 Pit")
    lecturer.menu("File", "Lecture", "Export Lecture…")
    lecturer.click("Run Them")
    formats = lecturer.dialog.formats
    lecturer.choose(formats, next(formats.itemText(at) for at in range(3) if "HTML" in formats.itemText(at)))
    lecturer.click("Export…")
    lecturer.name_file(tmp_path / "talk.html")
    page = (tmp_path / "talk.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("A cave", "Counting", "A race", "Stairs"))
    assert "4321" in page or "4,321" in page
    assert (lecturer.notice, runs_beside(folder)) == ("Exported “talk.html”.", 1)


def test_a_chart_takes_one_press_and_an_edit_on_the_way_asks_nothing(lecturer, folder):
    for name, view in (("5 Starts", "starts"), ("6 Games", "simulate"), ("7 States", "table")):
        write_document(folder / f"{name}.dpviz", "sugoroku", [4, 2, 3, 3, 2], view=view)
    lecturer.until(lambda: len(lecturer.listed) == 8)
    lecturer.pick("4 Race")
    lecturer.fill_in(lecturer.page.game_card.inputs["N"].box, "5\n")
    lecturer.press("F5")
    lecturer.click("Do Not Run")
    lecturer.press("End")
    for key, name in (("PgDown", "5 Starts"), ("PgDown", "6 Games"), ("PgDown", "7 States")):
        lecturer.press(key)
        assert (lecturer.name, lecturer.page.player.step) == (name, 0)
    lecturer.press("PgUp", "PgUp", "PgUp")
    assert (lecturer.name, lecturer.document.case.n, lecturer.page.player.finished) == ("4 Race", 5, True)


def test_a_press_before_the_next_table_is_ready_does_not_move_the_last_one(lecturer):
    lecturer.press("F5")
    lecturer.click("Do Not Run")
    lecturer.press("End")
    lecturer.document.edit(lecturer.document.case.problem.case_of([[1, 2], [3, 4]]))
    lecturer.page.open_at(end=False)
    lecturer.stage.run("back")
    assert (lecturer.idle().name, lecturer.page.player.step) == ("1 Cave", 0)


def test_leaving_on_another_tab_gives_that_tab_the_keys(lecturer):
    lecturer.press("F5")
    lecturer.click("Do Not Run")
    lecturer.press("End", "PgDown", "Esc")
    assert lecturer.name == "2 Paths"
    assert lecturer.page.isAncestorOf(lecturer.window.focusWidget())


def test_the_list_says_which_programs_are_running_until_they_are_cancelled(lecturer, folder):
    write_program(folder / "11 Nap.dpviz", "import time\ntime.sleep(60)\n")
    lecturer.until(lambda: "11 Nap" in lecturer.listed)
    lecturer.menu("File", "Lecture", "Run Its Programs…")
    lecturer.dialog.defaultButton().click()
    lecturer.until(lambda: "Running: 11 Nap" in lecturer.texts() and lecturer.window.busy.isVisible())
    lecturer.window.busy.findChild(QPushButton).click()
    assert "have not been run: 11 Nap" in lecturer.idle().texts()


def test_the_first_export_is_offered_the_lectures_folder(lecturer, folder):
    lecturer.click("Export Lecture…")
    lecturer.click("Do Not Run")
    lecturer.click("Export…")
    assert lecturer.dialog.directory().absolutePath() == folder.as_posix()
