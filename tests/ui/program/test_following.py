"""What stays in sight from step to step, table to table and run to run."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driving import LEFT
from tests.ui.program.driving import STAIRS

TWO = """\
def best(gains):
    dp = [0] * (len(gains) + 1)
    twice = [0] * (len(gains) + 1)
    for i in range(1, len(gains) + 1):
        dp[i] = dp[i - 1] + gains[i - 1]
        if i % 2 == 0:
            twice[i] = 2 * dp[i]
    return dp[-1]
"""
GAINS = "gains = [3, 1, 4, 1, 5, 9]"
PATHS = """\
def paths(m, n):
    dp = [[1] * n for _ in range(m)]
    for i in range(1, m):
        for j in range(1, n):
            dp[i][j] = (dp[i - 1][j] + dp[i][j - 1]) % 97
    return dp[-1][-1]
"""
SHARED = PATHS.replace("[[1] * n for _ in range(m)]", "[[1] * n] * m")


def pick(coder, name):
    tables = coder.page.view.tables
    (index,) = [index for index in range(tables.count()) if tables.tabText(index) == name]
    QTest.mouseClick(tables, LEFT, pos=tables.tabRect(index).center())
    coder.idle()


def place(coder):
    return coder.page.view.show_now.table.name, coder.page.player.step


def test_a_picked_table_is_kept_only_while_it_is_written(coder):
    coder.run(TWO, GAINS)
    pick(coder, "twice")
    coder.run(TWO.replace("2 *", "3 *"), GAINS)
    assert place(coder) == ("twice", 0)
    pick(coder, "gains")
    coder.run(TWO, GAINS)
    assert place(coder) == ("dp", 0) and coder.page.view.show_now.fill_steps == 6


def test_switching_tables_keeps_the_moment(coder):
    coder.run(TWO, GAINS)
    coder.type(".....")
    pick(coder, "gains")
    pick(coder, "twice")
    assert place(coder) == ("twice", 2)
    pick(coder, "dp")
    assert place(coder) == ("dp", 5)
    pick(coder, "twice")
    coder.type(",")
    pick(coder, "dp")
    assert place(coder) == ("dp", 2)


def test_a_large_table_is_readable_until_the_user_zooms(coder):
    view = coder.page.scene_view
    coder.run(PATHS, "m = 4, n = 101")
    coder.type(">")
    viewport = view.main_view.viewport
    assert viewport.size >= 36 and viewport.area.contains(viewport.rect((3, 100)))
    coder.run(PATHS, "m = 40, n = 40")
    coder.type(".")
    assert view.camera.size >= 36
    coder.type(">")
    assert view.camera.size is None
    coder.type(",")
    coder.click("Fit")
    coder.type(",")
    assert view.camera.size is None


def test_an_earlier_run_does_not_speak_for_a_new_one(coder):
    findings = coder.page.pane.findings
    coder.run(SHARED, "m = 3, n = 4")
    assert coder.findings and findings.property("kind") == "warnings"
    coder.run(STAIRS.replace("):", ")"), "n = 5")
    assert "could not start" in coder.page.view.caveat.text() and findings.property("kind") == "findings"
    coder.write("while True:\n    pass\n")
    QTest.keyClick(coder.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert coder.findings == [] and "under way" in coder.page.view.caveat.text()
    coder.click("Stop")
    assert "stopped" in coder.findings[0] and findings.property("kind") == "warnings"
    assert coder.page.answer.figure.property("kind") == "no-figure"


def test_the_input_grows_within_reason_and_shows_its_start(coder):
    pane = coder.page.pane
    coder.write("print(input())")  # The gallery's words leave, and give up their room.
    coder.until(lambda: pane.height() > 450)
    coder.replace(pane.input, "1 2\n" * 5)
    assert pane.input.verticalScrollBar().maximum() == 0
    coder.replace(pane.input, "3 4\n" * 200)
    assert pane.input.firstVisibleBlock().blockNumber() == 0 and pane.input.height() < pane.code.height()


def test_the_last_of_very_many_writes_has_its_place_at_once(coder):
    writes = coder.page.side.writes
    writes.show_writes([(1, "one")] * 1_000_000)
    assert writes.view.visualRect(writes.view.model().index(999_999, 0)).height() > 0
