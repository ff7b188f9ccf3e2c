import json
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.program.driving import Coder, is_alive
from visualizer.ui.check.page import CheckPage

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


class Solver(Coder):
    @property
    def editor(self):
        return self.page.code

    @property
    def verdict(self):
        return self.texts(self.page.verdict)

    def begin(self, source):
        self.menu("Learn", "Check My Solution")
        self.replace(self.editor, source)

    def check(self, source):
        self.begin(source)
        self.press("Ctrl+Return")

    def open(self, path):
        self.menu("File", "Open…")
        self.name_file(path)


@pytest.fixture
def solver(user):
    return Solver(user.qtbot, user.window)


def test_a_wrong_table_stops_at_its_line_and_leaves_the_users_grid_alone(solver):
    own = solver.grid
    solver.check(UNCLAMPED)
    [[value]] = solver.grid
    assert f"Expected 1, got {1 - value}" in solver.verdict
    assert len(solver.scene.panels) == 3
    assert solver.editor.step_line == 8
    assert solver.page.request().work.scene is solver.scene
    assert (solver.window.width(), solver.window.height()) == (1280, 720)
    solver.press("Ctrl+Shift+C")
    assert not QApplication.clipboard().image().isNull()
    solver.click("Copy Input")
    assert json.loads(QApplication.clipboard().text().rpartition("=")[2]) == [[value]]
    solver.click("Close (Esc)")
    assert (solver.grid, solver.offers) == (own, [])
    assert not solver.document.unsaved


def test_a_mended_solution_passes_as_evidence(solver):
    solver.check(UNCLAMPED)
    solver.replace(solver.editor, RIGHT)
    solver.press("Ctrl+Return")
    assert "failed before is now answered rightly" in solver.verdict
    assert "no proof" in solver.verdict
    assert not solver.page.scene_view.isVisible()
    solver.menu("File", "Export…")
    assert solver.notice == "There is no failing input to export."


def test_a_crash_is_marked_at_its_line_until_the_code_changes(solver):
    solver.check(RIGHT.replace("len(dungeon[0])", "len(dungeon[1])"))
    assert "It crashed" in solver.verdict
    assert "IndexError" in solver.verdict
    assert set(solver.editor.flaws) == {3}
    solver.type("x")
    assert not solver.editor.flaws
    assert "earlier code" in solver.verdict


def test_a_game_that_fails_is_shown(solver):
    solver.tab("Sugoroku")
    solver.check("input()\nprint(1)\n")
    assert "Wrong answer" in solver.verdict
    solver.click("Copy Input")
    assert [*map(int, QApplication.clipboard().text().split())] == solver.grid
    assert solver.page.scene_view.isVisible()
    assert solver.page.request().case is solver.document.case
    solver.press("Ctrl+Shift+C")
    assert not QApplication.clipboard().image().isNull()


@needs_cpp
def test_a_cpp_file_leads_to_its_problem_and_an_error_to_its_line(solver, tmp_path):
    (tmp_path / "a.cpp").write_text(TOP_ROW.replace("0);", "zero);"))
    solver.begin("")
    solver.open(tmp_path / "a.cpp")
    assert solver.window.workspace.name == "min-path-sum"
    assert (solver.page.code_card.language.currentText(), solver.editor.language) == ("C++", "cpp")
    solver.click("Check")
    assert set(solver.editor.flaws) == {4}
    solver.replace(solver.editor, TOP_ROW)
    solver.press("Ctrl+Return")
    assert "Wrong answer" in solver.verdict
    assert len(solver.grid) == 2


def test_a_missing_compiler_is_named(solver, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    solver.tab("Min Path Sum")
    solver.check(TOP_ROW)
    assert "g++" in solver.page.code_card.findings.item(0).text()


def test_your_code_brings_its_program_and_asks_for_the_problem(solver, tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    solver.tab("Your Code")
    solver.replace(solver.page.pane.code, source)
    solver.click("Check My Solution")
    assert len(solver.offers) == 5
    solver.click("Unique Paths")
    assert (solver.window.workspace.name, solver.editor.text) == ("unique-paths", source)
    assert not (tmp_path / "ran").exists()


def test_a_solution_to_another_problem_is_offered_there(solver):
    solver.begin(TOP_ROW)
    solver.click("Check It There")
    assert (solver.window.workspace.name, solver.editor.text) == ("min-path-sum", TOP_ROW)


def test_the_offer_of_another_problem_comes_back_with_a_failure(solver):
    solver.tab("Max Score")
    solver.check(RIGHT)
    assert "It crashed" in solver.verdict
    assert solver.notice == "This looks like a solution to Dungeon."
    solver.click("Check It There")
    assert (solver.window.workspace.name, solver.editor.text) == ("dungeon", RIGHT)


def test_a_long_input_follows_the_reason_and_a_short_one_leads(solver):
    solver.check(RIGHT.replace('float("inf")', "20000"))
    card = solver.page.verdict
    assert card.account.text().startswith("Likely mistake: let 20000 stand for infinity")
    assert card.account.y() < card.input.y()
    solver.replace(solver.editor, UNCLAMPED)
    solver.press("Ctrl+Return")
    assert card.input.y() < card.account.y()


def test_several_entries_ask(solver):
    solver.check("def one(grid):\n    return 1\n\ndef two(grid):\n    return -2\n")
    solver.click("two")
    assert "got -2" in solver.verdict


def test_code_and_verdict_outlast_closing_a_lesson_and_another_language(solver):
    solver.check(UNCLAMPED)
    solver.menu("Learn", "Guided Lesson")
    assert not isinstance(solver.page, CheckPage)
    solver.menu("Learn", "Check My Solution")
    solver.choose(solver.page.code_card.language, "Java")
    solver.window.preferences.language = "ja"
    solver.idle().idle()
    assert (solver.editor.text, solver.editor.language) == (UNCLAMPED, "java")
    assert len(solver.scene.panels) == 3


def test_quitting_offers_to_save_edited_code(solver, tmp_path):
    solver.begin(RIGHT)
    solver.type("#")
    solver.press("Ctrl+Z")
    assert solver.editor.text == RIGHT
    solver.press("Ctrl+Shift+Z")
    edited = solver.editor.text
    solver.click("Close (Esc)")
    assert not solver.window.close()
    solver.click("Save")
    solver.name_file(tmp_path / "mine")
    assert (tmp_path / "mine.py").read_text() == edited != RIGHT
    assert not solver.window.isVisible()


@pytest.mark.parametrize("way_out", ["Cancel", "Close (Esc)", "quit"])
def test_no_process_is_left(solver, tmp_path, way_out):
    note = tmp_path / "pid"
    solver.begin(
        f"import os\ndef spin(grid):\n    with open({str(note)!r}, 'w') as file:\n"
        "        print(os.getpid(), file=file)\n    while True:\n        pass\n"
    )
    QTest.keyClick(solver.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    solver.until(lambda: note.exists() and note.read_text().endswith("\n"))
    pid, draft = int(note.read_text()), solver.page.draft
    solver.until(solver.page.verdict.busy.isVisible)
    if way_out == "quit":
        solver.window.close()
    solver.click("Discard" if way_out == "quit" else way_out)
    solver.until(lambda: not is_alive(pid))
    assert not draft.lane.busy
    assert draft.outcome is None


def test_a_long_strip_opens_at_the_cell_that_is_explained(solver):
    solver.tab("Min Path Sum")
    solver.check(
        "def minPathSum(grid):\n    assert len(grid[0]) < 90\n"
        "    row = [0] + [10**9] * len(grid[0])\n    for costs in grid:\n"
        "        for c, cost in enumerate(costs):\n            row[c] = min(row[c - 1], row[c]) + cost\n"
        "    return row[-2]\n"
    )
    assert (len(solver.grid), len(solver.grid[0])) == (1, 90)
    solver.until(lambda: solver.page.scene_view.camera.size is not None)
    viewport = solver.page.scene_view.main_view.viewport
    assert not viewport.area.contains(viewport.rect((0, 0)).center())
    assert viewport.area.contains(viewport.rect((0, 89)).center())
