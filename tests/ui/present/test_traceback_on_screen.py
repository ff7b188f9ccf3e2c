"""The traceback in the window and on the full screen."""

import json

import pytest

from tests.ui.present.test_presenting import Teacher
from visualizer.scene.landmarks import Landmark

GRID = "[[-100, -20], [-30, -4]]"


@pytest.fixture
def teacher(qtbot, user):
    return Teacher(qtbot, user.window)


@pytest.mark.parametrize("held", [False, True])
def test_a_clicker_goes_through_the_traceback_and_back(teacher, held):
    teacher.paste(GRID)
    teacher.type("....")
    teacher.press("F5", *["H"] * held, "PgDown")
    if held:
        assert "Where did this value come from?" in teacher.working and "right" not in teacher.working
        assert "Answer: 125" in teacher.working
        teacher.press("PgDown")
    assert "From the 25 in the cell to the right, which beat 35." in teacher.working
    teacher.press(*["PgDown"] * 5)
    assert teacher.shown.panels[0].tokens[0].label(1) == "1"
    teacher.press("PgDown")
    assert teacher.page.player.finished and "Answer: 125" in teacher.working
    assert "The result" in teacher.working and "→ ↓" in teacher.working
    teacher.press(*["PgUp"] * 7)
    assert teacher.page.player.step == 4 and not teacher.shown.panels[0].trails


def test_the_bar_counts_the_traceback_apart_and_a_document_opens_in_the_middle_of_it(user, tmp_path):
    user.paste(GRID)
    user.type("....")
    assert (user.page.bar.position.text(), user.page.bar.timeline.marks[Landmark.END_OF_FILL]) == (
        "Step 4 of 4",
        [4],
    )
    user.type("..")
    assert user.page.bar.position.text() == "Step 4 of 4 · Path, 2 of 7"
    user.press("Ctrl+S")
    user.name_file(path := tmp_path / "a.dpviz")
    assert json.loads(path.read_text())["step"] == 6
    user.type("<")
    user.press("Ctrl+O")
    user.name_file(path)
    assert user.page.bar.position.text() == "Step 4 of 4 · Path, 2 of 7"
    user.menu("View", "Hide Answer")
    assert (user.page.bar.position.text(), user.page.bar.timeline.marks[Landmark.END_OF_FILL]) == (
        "Step 4 of 4",
        [],
    )
