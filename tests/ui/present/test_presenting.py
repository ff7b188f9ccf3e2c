import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from tests.ui.present.driving import Speaker
from tests.ui.program.driving import Coder
from visualizer.scene.model import Role

WHOLE = slice(None), slice(None)
STAIRS = "dp = [1, 1, 0, 0]\nfor i in range(2, 4):\n    dp[i] = dp[i - 1] + 70 * dp[i - 2]\nprint(dp[3])\n"
CALLS = "def f(n):\n    return 400 if n < 2 else f(n - 1) + f(n - 2)\nprint(f(3))\n"
KNAPSACK = """\
def best_load(weights, values, limit):
    n = len(weights)
    dp = [[0] * (limit + 1) for _ in range(n + 1)]
    for i in range(1, n + 1):
        w, v = weights[i-1], values[i-1]
        for c in range(limit + 1):
            if c < w:
                dp[i][c] = dp[i-1][c]
            else:
                dp[i][c] = max(dp[i-1][c],
                               dp[i-1][c-w] + v)
    return dp[n][limit]
"""
ITEMS = "weights = [2, 3, 4, 1], values = [3, 5, 6, 1], limit = 6"


class Teacher(Speaker, Coder):
    @property
    def working(self):
        return self.stage.working.accessibleName()

    @property
    def shown(self):
        return self.stage.scene_view.scene

    def present(self, source, given=""):
        self.tab("Your Code")
        self.write(source, given)
        self.run_and_present()

    def project(self, *size):
        self.window.presentation.showNormal()
        self.window.presentation.resize(*size)
        self.idle().idle().idle()

    def run_and_present(self):
        self.press("Ctrl+Return")
        self.until(lambda: self.page.view.run is not None)
        self.press("F5")


@pytest.fixture
def teacher(qtbot, user):
    return Teacher(qtbot, user.window)


@pytest.mark.parametrize("title", ["Dungeon", "Unique Paths", "Sugoroku"])
def test_a_clicker_steps_and_esc_restores_the_window(teacher, title):
    teacher.tab(title)
    geometry, case = teacher.window.geometry(), teacher.document.case
    teacher.press("F5", "PgDown", "Right", "Down", "Right", "PgUp", "5", "Del")
    assert teacher.window.presentation.isFullScreen()
    assert not any(button.isVisible() for button in teacher.stage.findChildren(QAbstractButton))
    assert (teacher.page.player.step, "Answer" in teacher.working) == (3, False)
    teacher.press("End")
    assert "Answer" in teacher.working
    teacher.press("Home", "Space")
    assert teacher.page.player.playing
    teacher.press("Esc")
    assert teacher.window.presentation is None
    assert (teacher.window.geometry(), teacher.document.case) == (geometry, case)


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
@pytest.mark.parametrize("title", ["Dungeon", "Sugoroku"])
def test_the_cells_are_no_smaller_and_everything_fits(teacher, title, size):
    teacher.tab(title)
    teacher.window.resize(*size)
    teacher.document.play(view="table")
    teacher.idle().type("..")
    before = teacher.idle().page.presenter.scene_view.main_view.viewport.size
    teacher.press("F5")
    screen = teacher.window.presentation
    teacher.project(*size)
    view, scale = teacher.stage.scene_view.main_view, screen.transform().m11()
    assert view.viewport.size * scale >= before
    assert view.mapTo(teacher.stage, QPoint(view.width(), 0)).x() * scale <= size[0]


def test_each_value_is_held_back_for_one_press_and_so_is_the_answer(teacher):
    teacher.paste("[[-100, -20], [-30, -4]]")
    teacher.press("F5", "Home", "H")
    for (row, column), value in {(1, 1): "5", (1, 0): "35", (0, 1): "25", (0, 0): "125"}.items():
        teacher.press("PgDown")
        table = teacher.shown.panels[1]
        assert table.texts(WHOLE)[row][column] == "?"
        assert value not in teacher.working and "Answer" not in teacher.working
        assert not (table.arrows or table.trails or table.flow or table.ask)
        teacher.press("PgDown")
        assert teacher.shown.panels[1].texts(WHOLE)[row][column] == value
    assert {mark.cell for mark in table.marks if mark.role is Role.READ} == {(0, 1), (1, 0)}
    assert "Answer: 125" in teacher.working


def test_stepping_back_takes_back_the_question_alone(teacher):
    teacher.press("F5", "Right", "H", "Right", "Left")
    assert (teacher.page.player.step, teacher.stage.question) == (1, None)


def test_sugoroku_holds_back_every_state_that_a_roll_reaches(teacher):
    teacher.tab("Sugoroku")
    teacher.click("State table")
    teacher.press("F5", "H", "Right")
    assert sum(line.count("?") for line in teacher.shown.panels[1].texts(WHOLE)) == teacher.document.case.p
    assert "0.1" not in teacher.working and "P = 6" in teacher.working
    assert "first player on i" in teacher.stage.key.context.text()


def test_a_programs_values_are_held_back_and_its_line_is_marked(teacher):
    teacher.present(STAIRS)
    teacher.press("C", "H")
    for value in ("71", "141"):
        teacher.press("Right")
        assert value not in teacher.working + str(teacher.shown.panels[-1].texts(WHOLE))
        teacher.press("Right")
        assert value in teacher.working
    assert [one.cursor.blockNumber() for one in teacher.stage.code.extraSelections()] == [2]


def test_a_call_is_asked_about_before_it_returns(teacher):
    teacher.present(CALLS)
    teacher.press("H")
    asked = []
    while not teacher.page.player.finished:
        teacher.press("Right")
        if teacher.stage.question:
            tree = teacher.shown.tree
            assert "00" not in teacher.working and not tree.has_returned(tree.selected)
            asked.append(tree.equation(tree.selected))
    assert asked == ["f(1)", "f(0)", "f(2)", "f(1)", "f(3)"]


def test_no_other_window_flashes_up(teacher, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWindowType():
                shown.append(watched.objectName())
            return False

    shown, watcher = [], Watcher()
    qapp.installEventFilter(watcher)
    teacher.present(STAIRS)
    qapp.removeEventFilter(watcher)
    assert shown == ["ScreenClassWindow"]


def test_before_a_run_it_says_what_to_do(teacher):
    teacher.tab("Your Code")
    teacher.press("F5", "Right", "C")
    assert "Press Esc, then Run" in teacher.texts(teacher.stage)
    assert teacher.stage.code.toPlainText() == teacher.source


@pytest.mark.parametrize(("title", "steps"), [("Guided Lesson", True), ("Practise", False)])
def test_an_activity_is_kept(teacher, title, steps):
    teacher.menu("Learn", title)
    activity = teacher.page.activity
    teacher.press("F5", "Home", ".")
    assert (teacher.page.player.step == 1, "Press Esc to go on" not in teacher.working) == (steps, steps)
    assert ("PageDown" in teacher.window.presentation.hint.text()) == steps
    teacher.press("Esc")
    assert teacher.page.activity is activity


def test_it_goes_on_in_another_language(teacher):
    teacher.press("F5", "Right")
    teacher.window.preferences.language = "ja"
    teacher.idle().idle().press("Right")
    assert (teacher.stage.page, teacher.page.player.step) == (teacher.page, 2)


def test_quitting_leaves_the_full_screen_to_ask_about_unsaved_work(teacher):
    teacher.type("5\n")
    teacher.press("F5", "Ctrl+Q")
    assert teacher.window.presentation is None
    assert teacher.window.isVisible() and teacher.dialog


def test_a_question_gives_what_no_cell_shows(teacher):
    teacher.present(KNAPSACK, ITEMS)
    teacher.page.player.seek(11)
    teacher.press("H", "Right")
    assert "Given: i = 2, c = 4, w = 3, v = 5, values[1] = 5\n" in teacher.working
    assert "values = [3,5,6,1]" in teacher.stage.key.context.text()


def test_a_comparison_asks_with_both_recurrences(teacher):
    teacher.document.play(compared="forward")
    teacher.idle().press("F5", "Home", "Right", "H", "Right")
    assert "min(right, down)" in teacher.working and "dp[0][1]" in teacher.working
    assert teacher.working.count("= ?") == 2


def test_wrapped_code_hangs_and_a_whole_statement_is_marked(teacher):
    teacher.present(KNAPSACK, ITEMS)
    teacher.page.player.seek(12)
    teacher.press("C")
    teacher.project(1024, 768)
    code = teacher.stage.code
    first, second = (code.document().findBlockByNumber(line).layout() for line in (9, 10))
    assert second.lineCount() > 1 and second.lineAt(1).x() > first.lineAt(0).cursorToX(16)[0]
    rows = {code.cursorRect(one.cursor).y() for one in code.extraSelections()}
    assert len(rows) == first.lineCount() + second.lineCount()


def test_code_leaves_two_tables_large_on_a_square_screen(teacher):
    teacher.tab("Min Path Sum")
    teacher.press("F5", "Home", "Right", "C")
    teacher.project(1024, 768)
    assert (
        teacher.stage.scene_view.main_view.viewport.size * teacher.window.presentation.transform().m11() > 65
    )


def test_the_start_states_the_problem_and_keeps_the_marks_of_an_edit(teacher):
    teacher.tab("Min Path Sum")
    teacher.type("42\n")
    teacher.idle().press("F5", "Home")
    assert teacher.page.presenter.scene_view.scene.panels[1].areas == teacher.shown.panels[1].areas != []
    assert "least that you can pay" in teacher.working
    teacher.press("Right")
    assert "least that you can pay" not in teacher.working


def test_a_caption_too_long_for_its_heading_goes_under_the_tables(teacher):
    teacher.press("F5")
    teacher.window.preferences.language = "ja"
    teacher.idle().idle()
    teacher.project(1024, 768)
    card = teacher.stage.scene_view.cards[1]
    assert card.title.fontMetrics().horizontalAdvance(card.title.text()) <= card.title.width()
    assert card.caption.text() in card.title.text() + teacher.stage.key.context.text()


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
@pytest.mark.parametrize("keys", [(), ("C",)])
def test_the_hint_covers_nothing_and_the_tables_stay_still_when_it_goes(teacher, size, keys):
    teacher.press("F5", *keys)
    teacher.project(*size)
    teacher.press("H", "H")
    stage, hint = teacher.stage, teacher.window.presentation.hint
    tables = stage.scene_view.parentWidget()
    place, parts = tables.geometry(), [tables, stage.working, stage.code]
    assert hint.isVisible() and stage.rect().contains(hint.geometry())
    assert not any(part.isVisible() and part.geometry().intersects(hint.geometry()) for part in parts)
    teacher.press("Right")
    assert not hint.isVisible() and tables.geometry() == place


FROG = """\
h, dp = [0] * 6, [0] * 6
for i in range(6):
    h[i] = i * 7 % 5
for i in range(1, 6):
    dp[i] = dp[i - 1] + abs(h[i] - h[i - 1])
print(dp[5])
"""


def test_a_row_that_is_read_keeps_its_numbers_on_a_wide_screen(teacher):
    teacher.present(FROG)
    teacher.project(1280, 720)
    cards = teacher.stage.scene_view.cards[: len(teacher.shown.panels)]
    assert len(cards) == 2
    assert min(card.view.viewport.size for card in cards) >= 30


def test_a_step_hides_the_pointer_until_it_moves(teacher):
    teacher.press("F5", "PgDown")
    screen = teacher.window.presentation
    assert screen.viewport().cursor().shape() == Qt.CursorShape.BlankCursor
    QTest.mouseMove(screen.windowHandle(), QPoint(40, 90))
    teacher.until(lambda: screen.viewport().cursor().shape() != Qt.CursorShape.BlankCursor)
