"""Qt's screens are fixed when it starts, so this runs again in a process that has two."""

import json
import os
import subprocess
import sys

from PySide6.QtGui import QGuiApplication

from tests.ui.lecture.driving import Lecturer, write_document

SCREENS = [
    {"name": name, "x": x, "y": 0, "width": 1280, "height": 800} for name, x in (("own", 0), ("room", 1280))
]


def test_the_room_gets_the_screen_that_the_window_is_not_on(qtbot, user, tmp_path):
    if [screen.name() for screen in QGuiApplication.screens()] != ["own", "room"]:
        assert "configfile" not in os.environ["QT_QPA_PLATFORM"]
        (tmp_path / "screens.json").write_text(json.dumps({"screens": SCREENS}))
        again = subprocess.run(
            [sys.executable, "-m", "pytest", "-n0", "-q", __file__],
            cwd=tmp_path,
            env=os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"},
            capture_output=True,
            text=True,
            check=False,
        )
        assert again.returncode == 0, again.stdout
        return

    def places():
        screen = lecturer.window.presentation
        windows = lecturer.window, screen, screen.console
        return [QGuiApplication.screenAt(window.geometry().center()).name() for window in windows]

    lecturer = Lecturer(qtbot, user.window)
    write_document(tmp_path / "cave.dpviz", "dungeon", [[-1]], notes="Not for the room")
    lecturer.drop(tmp_path / "cave.dpviz")
    lecturer.press("F5")
    assert places() == ["own", "room", "own"]
    lecturer.press("S")
    assert places() == ["own", "own", "room"]
    lecturer.press("Esc")
    lecturer.window.move(1290, 10)
    lecturer.idle().press("F5")
    assert places() == ["room", "own", "room"]
