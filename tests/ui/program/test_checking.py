"""Check, on the five problems that have a solver."""

import json
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.diagnosis.solutions import RACE
from tests.ui.program.driving import is_alive
from visualizer.base.messages import say

RIGHT = """\
class Solution:
    def calculateMinimumHP(self, dungeon):
        rows, columns = len(dungeon), len(dungeon[0])
        need = [[float("inf")] * (columns + 1) for _ in range(rows + 1)]
        need[rows][columns - 1] = 1
        for r in reversed(range(rows)):
            for c in reversed(range(columns)):
                need[r][c] = max(1, min(need[r + 1][c], need[r][c + 1]) - dungeon[r][c])
        return need[0][0]
"""
UNCLAMPED = RIGHT.replace("max(1, min", "(min")
TOP_ROW = """\
class Solution {
public:
    int minPathSum(vector<vector<int>>& grid) {
        return accumulate(grid[0].begin(), grid[0].end(), 0);
    }
};
"""
needs_cpp = pytest.mark.skipif(not (shutil.which("g++") or shutil.which("clang++")), reason="no compiler")


def failing(coder):
    return coder.page.checking.checker.outcome.verdict.failure.case.plain()


def test_a_wrong_table_stops_at_its_line_and_leaves_the_users_grid_alone(coder):
    dungeon = coder.window.workspace.documents["dungeon"]
    own = dungeon.case
    coder.check(UNCLAMPED)
    [[value]] = failing(coder)
    assert f"Expected 1, got {1 - value}" in coder.verdict
    assert len(coder.scene.panels) == 3
    assert coder.editor.step_line == 8
    assert coder.page.request().failure[0] is coder.page.checking.checker.outcome.verdict
    assert (coder.window.width(), coder.window.height()) == (1280, 720)
    coder.press("Ctrl+Shift+C")
    assert not QApplication.clipboard().image().isNull()
    coder.click("Copy Input")
    assert json.loads(QApplication.clipboard().text().rpartition("=")[2]) == [[value]]
    assert coder.cases == [(QApplication.clipboard().text(), "1")]
    assert dungeon.case is own and not dungeon.unsaved
    coder.click("Show in Dungeon")
    assert (coder.window.workspace.name, coder.grid, coder.answer) == ("dungeon", [[value]], "1")
    coder.press("Ctrl+Z")
    assert coder.grid == own.plain() and not dungeon.unsaved


def test_a_mended_solution_passes_as_evidence(coder):
    coder.check(UNCLAMPED)
    coder.check(RIGHT)
    assert "failed before is now answered rightly" in coder.verdict
    assert "no proof" in coder.verdict
    assert coder.page.view.run is None
    coder.menu("File", "Export…")
    assert coder.notice == "There is nothing to export yet. Press Run first."


def test_a_crash_is_marked_at_its_line_until_the_code_changes(coder):
    coder.check(RIGHT.replace("len(dungeon[0])", "len(dungeon[1])"))
    assert "It crashed" in coder.verdict
    assert "IndexError" in coder.verdict
    assert set(coder.editor.flaws) == {3}
    coder.editor.setFocus()
    coder.type("x")
    assert not coder.editor.flaws
    assert "before your last edit" in coder.verdict


def test_a_game_that_fails_is_shown(coder):
    coder.check("input()\nprint(1)\n", "Sugoroku")
    assert "Wrong answer" in coder.verdict
    coder.click("Copy Input")
    coder.click("Show in Sugoroku")
    assert [*map(int, QApplication.clipboard().text().split())] == coder.grid
    assert coder.page.request().case is coder.document.case


def test_extra_output_names_its_line(coder):
    coder.check(RACE.replace("for i in", "print(by_p, by_q)\nfor i in"), "Sugoroku")
    assert "Extra output" in coder.verdict and "Line 6: It prints “1 1”" in coder.verdict


def test_a_wrong_residue_comes_with_its_fraction(coder):
    coder.check(RACE.replace("print(win[a][b][0])", "print(min(win[a][b][0], 1))"), "Sugoroku")
    assert "stands for the chance 1/2" in coder.verdict
    assert not any(say(panel.title).startswith("Right table") for panel in coder.scene.panels)


@needs_cpp
def test_a_cpp_file_leads_to_its_problem_and_an_error_to_its_line(coder, tmp_path):
    (tmp_path / "a.cpp").write_text(TOP_ROW.replace("0);", "zero);"))
    coder.open(tmp_path / "a.cpp")
    assert coder.page.checking.line.problem.text() == "Problem: Min Path Sum"
    assert (coder.page.pane.language.currentText(), coder.editor.language) == ("C++", "cpp")
    coder.click("Check")
    assert set(coder.editor.flaws) == {4}
    coder.check(TOP_ROW)
    assert "Wrong answer" in coder.verdict
    assert len(failing(coder)) == 2


def test_a_missing_compiler_is_named(coder, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    coder.check(TOP_ROW)
    assert "g++" in coder.findings[0]


def test_naming_the_problem_runs_nothing_and_can_be_undone(coder, tmp_path):
    coder.replace(coder.editor, f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    assert coder.page.checking.line.problem.text() == "Name the problem…"
    coder.name_the_problem("Unique Paths")
    assert coder.page.checking.line.problem.text() == "Problem: Unique Paths"
    coder.press("Ctrl+Z")
    assert coder.document.case.checked_as is None
    assert not (tmp_path / "ran").exists()


def test_a_solution_to_another_problem_is_offered_as_that_one(coder):
    coder.check(RIGHT, "Max Score")
    assert "It crashed" in coder.verdict
    assert "This looks like a solution to Dungeon." in coder.plan
    coder.click("Check it as Dungeon")
    assert (coder.document.case.checked_as, coder.editor.text) == ("dungeon", RIGHT)


def test_a_long_input_follows_the_reason_and_a_short_one_leads(coder):
    coder.check(RIGHT.replace('float("inf")', "20000"))
    card = coder.page.checking.card
    assert card.account.text().startswith("Likely mistake: let 20000 stand for infinity")
    assert card.account.y() < card.input.y()
    coder.check(UNCLAMPED)
    assert card.input.y() < card.account.y()


def test_several_entries_ask(coder):
    coder.check("def one(grid):\n    return 1\n\ndef two(grid):\n    return -2\n", "Dungeon")
    coder.click("two")
    assert "got -2" in coder.verdict


def test_code_and_verdict_outlast_a_lesson_and_another_language(coder):
    coder.check(UNCLAMPED)
    step = coder.page.player.step
    coder.tab("Dungeon")
    coder.menu("Learn", "Guided Lesson")
    coder.menu("Learn", "Check Your Own Code")
    coder.choose(coder.page.pane.language, "Java")
    coder.window.preferences.language = "ja"
    coder.idle().idle()
    assert (coder.editor.text, coder.editor.language) == (UNCLAMPED, "java")
    assert (len(coder.scene.panels), coder.page.player.step) == (3, step)
    assert coder.page.checking.card.isVisible()


@pytest.mark.parametrize("way_out", ["Cancel", "Ctrl+.", "quit"])
def test_no_process_is_left(coder, tmp_path, way_out):
    note = tmp_path / "pid"
    coder.replace(
        coder.editor,
        f"import os\ndef minPathSum(grid):\n    with open({str(note)!r}, 'w') as file:\n"
        "        print(os.getpid(), file=file)\n    while True:\n        pass\n",
    )
    QTest.mouseClick(coder.page.controls.check_button, Qt.MouseButton.LeftButton)
    coder.until(lambda: note.exists() and note.read_text().endswith("\n"))
    pid, checker = int(note.read_text()), coder.page.checking.checker
    coder.until(coder.page.checking.card.busy.isVisible)
    assert "Checking…" in coder.verdict
    if way_out == "quit":
        coder.window.close()
    coder.press(way_out) if way_out == "Ctrl+." else coder.click("Discard" if way_out == "quit" else way_out)
    coder.until(lambda: not is_alive(pid))
    assert not checker.lane.busy
    assert checker.outcome is None


def test_a_long_strip_opens_at_the_cell_that_is_explained(coder):
    coder.check(
        "def minPathSum(grid):\n    assert len(grid[0]) < 90\n"
        "    row = [0] + [10**9] * len(grid[0])\n    for costs in grid:\n"
        "        for c, cost in enumerate(costs):\n            row[c] = min(row[c - 1], row[c]) + cost\n"
        "    return row[-2]\n"
    )
    coder.click("Show in Min Path Sum")
    assert (len(coder.grid), len(coder.grid[0])) == (1, 90)
    assert coder.page.player.finished
