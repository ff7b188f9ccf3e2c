"""Stops on the timeline, and what the full screen and the speaker's console make of them."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driving import LEFT
from tests.ui.present.test_presenting import Teacher
from visualizer.ui.present.console import Console

NOTES = "Ask for <b>the middle</b> cell."
CAVE = {
    "format": "dp-visualizer",
    "version": 1,
    "problem": "dungeon",
    "title": "A cave",
    "input": [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]],
}


class Speaker(Teacher):
    @property
    def player(self):
        return self.page.player

    @property
    def stops(self):
        return self.document.playing.stops

    @property
    def console(self):
        return self.window.presentation.console

    def open(self, **keys):
        self.file.write_text(json.dumps(CAVE | keys))
        self.window.opening.open(str(self.file))
        self.idle().idle()

    def play_on(self, key):
        self.press(key)
        self.until(lambda: not self.player.playing)
        return self.player.step

    def on_the_timeline(self, step):
        timeline = self.page.bar.timeline
        return QPoint(round(timeline.x_of(step)), timeline.height() // 2)


@pytest.fixture
def speaker(qtbot, user, tmp_path):
    made = Speaker(qtbot, user.window)
    made.file = tmp_path / "cave.dpviz"
    return made


def test_stops_are_work_that_is_saved_and_undone_in_turn(speaker):
    speaker.open()
    speaker.type("..")
    assert not speaker.document.unsaved
    speaker.press("Ctrl+B")
    assert (speaker.stops, speaker.window.isWindowModified()) == ((2,), True)
    speaker.press("Ctrl+S")
    assert (json.loads(speaker.file.read_text())["stops"], speaker.document.unsaved) == ([2], False)
    speaker.click_cell((0, 0))
    speaker.type("7\n")
    speaker.menu("Play", "Stops on the Timeline", "Remove All Stops")
    assert (speaker.stops, speaker.grid[0][0]) == ((), 7)
    speaker.press("Ctrl+Z")
    assert (speaker.player.stops, speaker.grid[0][0], speaker.document.unsaved) == ((2,), 7, True)
    speaker.press("Ctrl+Z")
    assert (speaker.stops, speaker.grid[0][0], speaker.document.unsaved) == ((2,), -2, False)
    speaker.press("Ctrl+Y", "Ctrl+Y")
    assert speaker.stops == ()


def test_a_stop_amid_typing_keeps_both(speaker):
    speaker.present("dp = [1, 0]\ndp[1] = dp[0] + 1\nprint(dp[1])\n")
    speaker.press("Esc")
    speaker.page.pane.boxes[0].setFocus()
    speaker.type("a")
    source = speaker.source
    speaker.press("Ctrl+B")
    speaker.type("b")
    assert (len(speaker.stops), len(speaker.source)) == (1, len(source) + 1)
    speaker.press("Ctrl+Z", "Ctrl+Z")
    assert (speaker.stops, speaker.source) == ((), source)


def test_the_mouse_marks_and_removes_them(speaker):
    speaker.open()
    timeline = speaker.page.bar.timeline
    QTest.mouseDClick(timeline, LEFT, pos=speaker.on_the_timeline(4))
    QTest.mouseRelease(timeline, LEFT)
    speaker.type(".")
    speaker.click("Mark a stop here, for Play to wait at")
    assert speaker.stops == (4, 5)
    at = speaker.on_the_timeline(4)
    QApplication.sendEvent(timeline, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    speaker.menu("Remove This Stop", within=QApplication.activePopupWidget())
    assert (speaker.stops, speaker.player.step) == ((5,), 5)


def test_a_click_hits_a_stop_in_a_long_run(speaker):
    speaker.open(input=[[1] * 50] * 50, stops=[1234])
    QTest.mouseClick(speaker.page.bar.timeline, LEFT, pos=speaker.on_the_timeline(1234) + QPoint(3, 0))
    assert speaker.player.step == 1234


@pytest.mark.parametrize("speed", ["20", "1000"])
def test_play_waits_at_each(speaker, speed):
    speaker.open(stops=[2, 3, 7, 500])
    speaker.window.preferences.speed = speed
    assert [speaker.play_on("Space") for _ in range(4)] == [2, 3, 7, speaker.player.steps]
    assert [speaker.play_on(key) for key in ("Shift+F9", "Shift+F9", "F9")] == [7, 3, 7]


def test_they_outlast_a_shorter_run_another_method_and_another_language(speaker):
    speaker.open(stops=[9])
    speaker.paste("[[1]]")
    assert not speaker.player.has_stops
    speaker.press("Ctrl+Z")
    speaker.document.play(order="columns", method="forward")
    speaker.window.preferences.language = "ja"
    speaker.idle().idle()
    assert (speaker.player.stops, speaker.player.has_stops) == ((9,), True)


def test_a_clicker_goes_by_stops_and_a_second_press_never_waits(speaker):
    speaker.open(stops=[4, 8])
    speaker.window.preferences.speed = "slowest"
    speaker.press("F5", "PgDown")
    assert speaker.player.playing
    speaker.press("PgDown")
    assert (speaker.player.step, speaker.player.playing) == (4, False)
    speaker.window.preferences.speed = "1000"
    keys = "PgDown", ".", "PgUp", "PgUp", "PgUp", "End", "PgUp", "PgDown"
    end = speaker.player.steps
    assert [speaker.play_on(key) for key in keys] == [8, 9, 8, 4, 0, end, 8, end]


def test_the_value_after_a_stop_is_held_back(speaker):
    speaker.open(stops=[4, 8], step=4)
    speaker.window.preferences.speed = "1000"
    speaker.press("F5", "H")
    assert (speaker.play_on("PgDown"), speaker.stage.question is None) == (4, False)
    assert (speaker.play_on("PgDown"), speaker.stage.question) == (8, None)


def test_the_room_sees_the_title_the_place_and_the_legend_but_no_notes(speaker):
    speaker.open(notes=NOTES, step=2)
    speaker.press("F5")
    seen = speaker.texts(speaker.stage)
    assert "A cave" in seen and "Step 2 of 9" in seen and NOTES not in seen
    legend = speaker.stage.key.legend
    assert legend.isVisible() and "reads" in legend.accessibleName()


def test_the_window_behind_has_the_notes_and_the_next_stop_and_takes_the_keys(speaker):
    speaker.open(notes=NOTES, stops=[1, 5])
    focused = speaker.window.focusWidget()
    speaker.press("F5")
    console = speaker.console
    assert (console.notes.toPlainText(), console.geometry()) == (NOTES, speaker.window.rect())
    speaker.window.activateWindow()
    speaker.until(console.hasFocus)
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_5, Qt.Key.Key_Return, Qt.Key.Key_PageDown):
        QTest.keyClick(QApplication.focusWidget(), key)
    assert (speaker.player.step, speaker.document.unsaved) == (1, False)
    assert "stop 2 of 2" in console.coming.text()
    assert console.preview.scene.focus == speaker.page.presenter.show.scene(5).focus
    QTest.keyClick(console, Qt.Key.Key_Escape)
    assert speaker.window.presentation is None
    assert speaker.idle().window.focusWidget() is focused


def test_on_a_screen_of_its_own_the_preview_does_not_take_the_keys(speaker):
    speaker.press("F5", "Home")
    console, pressed = Console(speaker.window, speaker.window.screen()), []
    console.pressed.connect(lambda key: pressed.append(key.toString()))
    console.follow(speaker.stage)
    console.activateWindow()
    speaker.until(lambda: QApplication.activeWindow() is console)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_PageDown)
    console.withdraw()
    assert pressed == ["PgDown"]


def test_without_notes_the_window_stays_as_it_is(speaker):
    speaker.press("F5")
    assert speaker.console is None


def test_a_clicker_turns_a_lessons_pages(speaker):
    speaker.menu("Learn", "Guided Lesson")
    lesson = speaker.page.activity
    speaker.press("F5", "PgDown", "PgDown", "PgUp")
    seen = speaker.texts(speaker.stage)
    assert (lesson.number, lesson.text.text() in seen, "Page 2 of" in seen) == (1, True, True)
