"""A long run can be watched while it goes on. Each program here waits for a file that the test makes."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import LEFT
from tests.ui.program.driving import STAIRS, Coder
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.page import Example
from visualizer.solver.program.program import Program
from visualizer.ui.parts.jobs import Lane

# It never touches the first rows, so its table changes shape when the run ends.
UPWARDS = """\
dp = [[1] * 40 for _ in range(60)]
for i in range(58, 19, -1):
    if i == 40:
        wait()
    for j in range(38, -1, -1):
        dp[i][j] = min(dp[i + 1][j], dp[i][j + 1]) + 1
print(dp[20][0])
"""
TWO_TABLES = """\
sums = [0] * 9
for i in range(1, 9):
    sums[i] = sums[i - 1] + i
wait()
dp = [0] * 9
for i in range(1, 9):
    dp[i] = dp[i - 1] + sums[i]
print(dp[8])
"""
EARLY, WHOLE = 18 * 39, 39 * 39


class Watcher(Coder):
    def idle(self):
        """The run itself may go on."""
        self.qtbot.wait(1)
        self.until(
            lambda: all(
                lane is self.page.running.lane for lane in self.window.findChildren(Lane) if lane.busy
            )
        )
        return self

    def gated(self, source):
        wait = f"def wait():\n    while not os.path.exists({str(self.gate)!r}):\n        time.sleep(1e-5)\n"
        return f"import os, time\n{wait}{source}"

    def watch(self, source=None):
        self.gate.unlink(missing_ok=True)
        if source:
            self.write(self.gated(source))
        self.click("Run")
        self.until(lambda: self.page.view.is_early and self.page.view.run is self.page.running.so_far)
        return self.idle()

    def ended(self):
        self.until(lambda: not self.page.running.busy)
        return self.idle()

    def let_it_end(self):
        self.gate.touch()
        return self.ended()

    def where_is_the_step(self):
        return self.page.scene_view.main_view.viewport.rect(self.scene.focus)


@pytest.fixture
def watcher(qtbot, coder, tmp_path):
    watcher = Watcher(qtbot, coder.window)
    watcher.gate = tmp_path / "gate"
    return watcher


def test_the_first_steps_can_be_stepped_and_the_rest_move_nothing(watcher):
    watcher.watch(UPWARDS).type("...")
    assert "Still running" in watcher.texts() and f"Step 3 of {EARLY} so far" in watcher.texts()
    assert watcher.findings == [] and watcher.marked_lines == {10}
    watcher.page.player.seek(400)
    watcher.page.scene_view.zoom_handlers()["zoom_in"]()
    place, told = watcher.idle().where_is_the_step(), watcher.texts(watcher.page.presenter.step_pane)
    watcher.let_it_end()
    assert watcher.answer == "40" and "Still running" not in watcher.texts()
    assert (watcher.page.player.step, watcher.page.view.show_now.fill_steps) == (400, WHOLE)
    assert watcher.where_is_the_step() == place
    assert "i = 48, j = 29" in told == watcher.texts(watcher.page.presenter.step_pane)


def test_the_cell_that_is_asked_about_stays(watcher):
    watcher.watch(UPWARDS).type(".")
    watcher.click_cell(watcher.scene.focus, watcher.scene.main_place)
    title = watcher.scene.explanation.title
    assert watcher.let_it_end().scene.explanation.title == title and watcher.page.presenter.asked


def test_play_waits_at_the_last_step_so_far_and_goes_on_to_a_stop(watcher):
    watcher.watch(UPWARDS).type(">")
    watcher.window.preferences.speed = "1000"
    watcher.document.set_stops([EARLY + 50])
    watcher.press("Space")
    player = watcher.page.player
    assert (player.playing, player.step, watcher.document.playing.step) == (True, EARLY, EARLY)
    watcher.let_it_end().until(lambda: not player.playing)
    assert player.step == EARLY + 50


@pytest.mark.parametrize(("keys", "table", "step"), [("", "dp", 0), ("..", "sums", 2)])
def test_the_table_changes_only_if_nobody_is_watching_it(watcher, keys, table, step):
    watcher.watch(TWO_TABLES).type(keys)
    assert watcher.page.view.show_now.table.name == "sums"
    assert (watcher.let_it_end().page.view.show_now.table.name, watcher.page.player.step) == (table, step)


def test_a_saved_step_and_the_last_runs_place_outlast_the_first_steps(watcher):
    watcher.document.replace(SavedDocument(Program(watcher.gated(UPWARDS)), step=1200))
    assert watcher.watch().document.snapshot().step == 1200
    assert watcher.let_it_end().page.player.step == 1200
    assert watcher.watch().page.player.step == EARLY
    assert watcher.let_it_end().page.player.step == 1200


@pytest.mark.parametrize(("keys", "step"), [("", EARLY + 1), ("..", 2)])
def test_stop_keeps_the_steps(watcher, keys, step):
    watcher.watch(UPWARDS).type(keys)
    watcher.click("Stop")
    assert "stopped" in watcher.ended().findings[0] and watcher.page.player.step == step


def test_a_run_that_is_given_up_gives_way_to_the_one_before(watcher):
    watcher.run(STAIRS, "n = 5")
    watcher.ended().type("..")
    watcher.watch(UPWARDS).type(".....")
    for _ in range(2):
        QTest.mouseClick(watcher.page.controls.stop_button, LEFT, Qt.KeyboardModifier.NoModifier)
    assert "Still running" not in watcher.idle().texts()
    assert (watcher.page.view.show_now.table.name, watcher.page.player.step) == ("ways", 2)


def test_a_refusal_takes_the_first_steps_away(watcher):
    watcher.watch(UPWARDS + "import no_such_library").let_it_end()
    assert "no_such_library" in watcher.findings[0] and "Not run yet" in watcher.texts()


def test_export_and_practice_wait_for_the_end(watcher):
    watcher.watch(UPWARDS).press("Ctrl+E")
    assert "still running" in watcher.notice and watcher.dialog is None
    assert not watcher.page.activities()
    assert watcher.let_it_end().page.activities() and not watcher.page.why_no_export()


def test_an_edit_meanwhile_is_kept_and_said(watcher):
    watcher.watch(UPWARDS).type(".")
    watcher.editor.setFocus()
    watcher.press("Ctrl+Home", "Return")
    assert "earlier code" in watcher.texts() and watcher.marked_lines == set()
    assert watcher.let_it_end().source.startswith("\nimport") and watcher.page.player.step == 1


@pytest.mark.parametrize(("keys", "step"), [("", 0), ("...", 3)])
def test_the_run_goes_on_through_a_change_of_language(watcher, keys, step):
    watcher.watch(UPWARDS).type(keys)
    watcher.window.preferences.language = "ja"
    assert watcher.idle().page.view.is_early and watcher.page.controls.stop_button.isVisible()
    assert (watcher.let_it_end().answer, watcher.page.player.step) == ("40", step)


def test_the_full_screen_says_once_that_the_run_goes_on(watcher):
    watcher.watch(UPWARDS).type(">")
    assert "The rest are on their way" in watcher.texts()
    watcher.press("F5")
    assert watcher.window.presentation.stage.working.accessibleName().count("Still running") == 1


def test_the_full_screen_opens_on_the_cell_that_is_asked_about(watcher):
    watcher.watch(UPWARDS).type(".")
    watcher.page.view.reveal(far := (2, 2))
    watcher.idle().click_cell(far, watcher.scene.main_place)
    watcher.press("F5")
    viewport = watcher.window.presentation.stage.scene_view.main_view.viewport
    assert viewport.area.contains(viewport.rect(far)) and not viewport.area.contains(viewport.rect((58, 38)))


def test_a_case_that_goes_wrong_is_played_instead(watcher):
    source = watcher.gated(TWO_TABLES + "print(1 // int(input()))")
    watcher.document.replace(SavedDocument(Program(source, "1", after=(Example("0", None),))))
    watcher.watch().type("..")
    assert "ZeroDivisionError" in watcher.let_it_end().findings[0] and watcher.page.player.finished
