"""Getting to the step that matters, and asking why nothing happened."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.ui.driving import LEFT
from visualizer.base.messages import say
from visualizer.scene.landmarks import Landmark

SUMS = """\
def reach(weights, room):
    can = [True] + [False] * room
    for w in weights:
        for c in range(room, w - 1, -1):
            can[c] = can[c] or can[c - w]
    return can[room]
"""
GIVEN = "weights = [3,5], room = 20"  # Steps 1 to 18 are the first pass; 18, 31 and 34 change a cell.
EARLY = """\
dp = [0] * 6
for i in range(5):
    dp[i] = dp[i + 1] + 1
dp[5] = dp[9]
"""
CUBE = """\
dp = [[[0] * 3 for _ in range(3)] for _ in range(4)]
for k in range(1, 4):
    for r in range(3):
        for c in range(3):
            if r != c:
                dp[k][r][c] = dp[k - 1][c][r] + r
"""


def steps_after(coder, *keys):
    return [coder.press(key) or coder.page.player.step for key in keys]


def click_gutter(coder, line):
    editor = coder.editor
    (place,) = [place for block, place in editor.lines_in_sight() if block.blockNumber() + 1 == line]
    point = QPoint(editor.viewport().x() - 5, editor.viewport().y() + round(place.center().y()))
    gutter = editor.childAt(point)
    QTest.mouseClick(gutter, LEFT, pos=gutter.mapFromParent(point))
    return coder.idle().page.player.step


def go_to_cell(coder, typed):
    coder.menu("Play", "Go to Cell…")
    coder.type(typed + "\n")
    return say(coder.scene.explanation.title)


def test_changes_and_passes(coder):
    coder.run(SUMS, GIVEN)
    assert list(coder.page.bar.timeline.marks[Landmark.PASS]) == [1, 19]
    assert steps_after(coder, "]", "]", "]", "]") == [18, 31, 34, 34]
    assert coder.notice == "No later step changes a cell."
    assert steps_after(coder, "[", ",", "[") == [31, 30, 18]
    assert not coder.notice


def test_playing_skips_what_changes_nothing(coder):
    coder.run(SUMS, GIVEN)
    player, seen = coder.page.player, []
    coder.choose(coder.page.bar.speed, "5 steps/s")
    coder.menu("Play", "Skip Steps That Change Nothing")
    player.moved.connect(lambda: seen.append(player.step))
    coder.menu("Play", "Play or Pause")
    coder.until(lambda: player.step >= 34)
    assert {step for step in seen if step <= 34} <= {18, 31, 34}


def test_lines(coder):
    coder.run(SUMS, GIVEN)
    assert [click_gutter(coder, 5), *steps_after(coder, "F4")] == [1, 2]
    assert (click_gutter(coder, 3), coder.notice) == (19, "Line 3 ran on the way to this step.")
    assert steps_after(coder, "F4") == [1]
    coder.editor.setFocus()
    coder.type("#")
    assert click_gutter(coder, 5) == 1
    assert coder.notice.startswith("The code has changed.")


def test_a_warning_and_the_error(coder):
    coder.run(EARLY)
    marks = coder.page.bar.timeline.marks
    assert marks[Landmark.ERROR] == [6]
    assert steps_after(coder, "F8") == marks[Landmark.WARNING]
    assert coder.notice == coder.findings[1]
    assert steps_after(coder, "F8") == [6]


def test_going_to_a_cell(coder):
    coder.run(SUMS, GIVEN)
    assert (go_to_cell(coder, "2\t8"), coder.page.player.step) == ("Cell can[8] (pass 2)", 31)
    go_to_cell(coder, "2\t21")
    assert (coder.notice, coder.page.player.step) == ("The table has no cell at 21.", 31)


def test_going_to_an_unwritten_cell_of_another_slice(coder):
    coder.run(CUBE)
    assert go_to_cell(coder, "1\t2\t2") == "Cell dp[1][2][2]"
    assert "With k = 1, r = 2, c = 2: 2 != 2 is False" in say(coder.scene.explanation.sentence)
