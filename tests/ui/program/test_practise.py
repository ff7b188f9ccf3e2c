import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.program.driving import STAIRS, writing_to
from visualizer.teaching.practice.exercise import Question

KNAPSACK = """\
def best(items, room):
    dp = [0] * (room + 1)
    for weight, worth in items:
        for w in range(room, weight - 1, -1):
            dp[w] = max(dp[w], dp[w - weight] + worth)
    return dp[room]
"""
CACHED = """\
from functools import cache
@cache
def go(n):
    return (n, 0.5) if n < 2 else (go(n - 1)[0] + go(n - 2)[0], go(n - 1)[1] / 4)
print(go(4))
"""
WORDS = """\
memo = {}
def splits(s):
    if s not in memo:
        memo[s] = not s or any(s.startswith(w) and splits(s[len(w):]) for w in ("a", "ab", "c"))
    return memo[s]
print(splits("abca"))
"""
SLICES = """\
dp = [[[float("inf")] * 2 for _ in range(2)] for _ in range(3)]
for k in range(3):
    for i in range(2):
        for j in range(2):
            dp[k][i][j] = i + 2 * j if k == 0 else min(dp[k - 1][j][i], dp[0][i][j] + 1)
print(dp[2][1][0])
"""


@pytest.fixture
def learner(coder):
    coder.run(STAIRS, "n = 4")
    coder.click("Practise")
    return coder


def click_place(learner, place):
    host, cards = learner.page.activity.host, range(len(learner.scene.panels))
    scenes = host._scenes[learner.page.activity.practice.exercise]
    cell = scenes.cell_of(place)
    learner.click_cell(cell, next(card for card in cards if scenes.place_at(card, cell) == place))


def test_a_strip_with_nothing_given_away(learner):
    learner.press(".", ">")
    assert (learner.answer, learner.table) == ("?", [["1"] * 5])
    assert not learner.page.side.output.isVisible() and not learner.page.bar.isVisible()
    assert learner.scene.panels[0].ask((0, 4)).formula.texts() == ("ways[4]", "= 1")
    learner.click_cell((0, 3))
    assert "ways[3] is not written next." in learner.texts()
    for index in (2, 0, 1):
        learner.click_cell((0, index))
    learner.type("1+1\n")
    assert "“1+1” is not a value." in learner.texts()
    learner.type("2\n")
    assert learner.table == [["1", "1", "2", "1", "1"]]
    assert "Right first time: 2 of 3. 2 writes to go." in learner.texts()
    learner.click("Ask for values only")
    learner.type("3\n5\n")
    assert learner.answer == "5"
    assert len(set(learner.scene.panels[0].shades((slice(None), slice(2, 5))).flat)) == 1
    learner.press("Esc")
    assert learner.page.bar.isVisible() and learner.page.player.finished


@pytest.mark.parametrize(
    ("source", "given"),
    [
        (KNAPSACK, "items = [(2, 3), (1, 2)], room = 3"),
        (CACHED, ""),
        (WORDS, ""),
        (SLICES, ""),
        (STAIRS, "17"),
    ],
    ids=["unrolled", "cached", "dictionary", "slices", "wrapped"],
)
def test_every_question_can_be_answered(coder, source, given):
    coder.run(source, given)
    coder.click("Practise")
    practice = coder.page.activity.practice
    exercise = practice.exercise
    for _ in range(4 * exercise.left):
        if practice.question is Question.VALUE:
            coder.type(exercise.printed.lower().strip("()") + "\n")
        elif practice.question:
            wanted = {Question.NEXT: [exercise.cell], Question.READS: exercise.reads()}
            for place in wanted.get(practice.question, exercise.winners()[:1]):
                click_place(coder, place)
    asked = practice.results.total()
    assert "The table is full" in coder.texts()
    assert f"Right first time: {asked} of {asked}." in coder.texts()


def test_it_waits_for_run(coder, tmp_path):
    coder.write(writing_to(tmp_path / "ran"))
    coder.click("Practise")
    assert "There is no table to practise on yet. Press Run." in coder.texts()
    assert not (tmp_path / "ran").exists()
    coder.press("Ctrl+Return")
    assert "This run has no table to practise on." in coder.texts()
    coder.run(STAIRS, "n = 3")
    assert "2 writes to go." in coder.texts()


def test_it_outlasts_an_edit_an_undo_and_a_language_but_not_a_new_run(learner):
    learner.press("F7", "F7", "F7")
    learner.replace(learner.page.pane.input, "n = 6")
    assert "an earlier input" in learner.texts() and "2 writes to go." in learner.texts()
    learner.press("Ctrl+Z")
    for language in ("ja", "en"):
        learner.window.workspace.preferences.language = language
        learner.idle().idle()
    assert "Right first time: 0 of 3. 2 writes to go." in learner.texts()
    assert (learner.answer, learner.table) == ("?", [["1", "1", "2", "1", "1"]])
    learner.run(STAIRS, "n = 6")
    assert "5 writes to go." in learner.texts() and learner.table == [["1"] * 7]


def test_the_work_is_what_is_exported(learner):
    learner.press("F7", "F7", "F7")
    (panel,) = learner.page.request().work.scene.panels
    assert panel.texts((slice(None), slice(None))) == [["1", "1", "2", "1", "1"]]
    QApplication.clipboard().clear()
    learner.menu("Edit", "Copy Picture")
    assert not QApplication.clipboard().image().isNull()


def test_hide_answer_lists_no_write_that_is_to_come(coder):
    coder.run(STAIRS, "n = 4")
    coder.menu("View", "Hide Answer")
    coder.click_cell((0, 3))
    assert coder.page.side.writes.view.model().rowCount() == 0
    coder.press(".", ".")
    coder.click_cell((0, 3))
    assert coder.page.side.writes.view.model().rowCount() == 1


def test_any_of_the_best_wins_a_tie(coder):
    coder.run("dp = [5, 4, 5, 0, 0]\nfor i in (3, 4):\n    dp[i] = min(dp[0] + 1, dp[1] + 2, dp[2] + 9)\n")
    coder.click("Practise")
    coder.press("F7", "F7")
    coder.type("6\n")
    coder.click_cell((0, 2))
    assert "dp[2] is read, but the program did not choose it." in coder.texts()
    coder.click_cell((0, 1))
    assert "Right. dp[1] ties for the best. It chooses dp[0]." in coder.texts()


def test_quitting_leaves_hide_answer_as_it_was(coder, open_window):
    coder.press("Ctrl+Return")
    coder.click("Practise")
    assert coder.window.close()
    assert not open_window().page.playing.hide_answer


def test_the_call_tree_gives_way_and_comes_back(coder):
    coder.run(CACHED)
    coder.document.play(view="tree")
    coder.idle().click("Practise")
    coder.idle().press("F7", "F7")
    assert coder.scene.tree is None and "4 writes to go." in coder.texts()
    coder.press("Esc")
    assert coder.scene.tree is not None
