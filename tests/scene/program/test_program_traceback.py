"""The steps that follow a program's fill."""

import pytest

from tests.scene.program.test_winners import SPLITS, show_of, trailed
from tests.tracing.idioms import CHOICES, program
from visualizer.base.messages import say
from visualizer.scene.held_back import held_back
from visualizer.scene.model import Role

PADDED = """grid = [[1, 3, 1], [1, 5, 1], [4, 2, 1]]
dp = [[99] * 4 for _ in range(4)]
dp[0][1] = 0
for i in range(1, 4):
    for j in range(1, 4):
        dp[i][j] = min(dp[i - 1][j], dp[i][j - 1]) + grid[i - 1][j - 1]
print(dp[3][3])
"""
BACKWARD = """grid = [[1, 3, 1], [1, 5, 1], [4, 2, 1]]
dp = [[99] * 4 for _ in range(4)]
for i in (2, 1, 0):
    for j in (2, 1, 0):
        dp[i][j] = grid[i][j] + (0 if i == j == 2 else min(dp[i + 1][j], dp[i][j + 1]))
print(dp[0][0])
"""
SUMMED = """dp = [1, 0, 0, 0]
for i in range(1, 4):
    dp[i] = 2 * dp[i - 1]
total = 0
for i in (1, 2):
    total += dp[i]
print(total)
"""
LONG = """dp = [0] * 500
for i in range(2, 500):
    dp[i] = max(dp[i - 1], dp[i - 2] + i % 7)
print(dp[499])
"""


def traceback(show):
    return [show.scene(step) for step in range(show.fill_steps + 1, show.steps + 1)]


def test_the_path_is_found_a_cell_a_step_on_the_table_and_on_its_input_grid():
    show = show_of(PADDED)
    *finding, walk, finished = traceback(show)
    assert show.fill_steps == 10
    assert not show.scene(10).path
    assert [scene.focus for scene in finding] == [(3, 3), (2, 3), (1, 3), (1, 2), (1, 1), (0, 1)]
    assert "From dp[2][3], which was chosen over dp[3][2]." in say(finding[0].explanation.sentence)
    assert show.line_at(11) == 6
    assert trailed(finding[1].panels[0]) == {(2, 2), (1, 2)}
    assert trailed(finished.panels[0]) == {(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)}
    assert [walk.panels[0].tokens[0].label(at) for at in range(5)] == ["1", "4", "5", "6", "7"]
    assert not held_back(show, 11).panels[1].arrows


def test_a_grid_that_was_filled_from_its_goal_is_walked_from_its_start():
    first, *_, walk, finished = traceback(show_of(BACKWARD))
    route = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]
    for panel in first.panels:
        assert [(arrow.tail, arrow.head) for arrow in panel.arrows] == [((0, 0), (0, 1))]
    assert [panel.trails[0].cells.tolist() for panel in finished.panels] == [route, route]
    assert [walk.panels[0].tokens[0].label(at) for at in range(5)] == ["7", "6", "3", "2", "1"]
    assert "from the answer at dp[0][0] to dp[2][2]" in say(walk.explanation.sentence)
    assert say(finished.path).startswith("The winning choices: dp[0][0] → dp[0][1]")
    assert not finished.summary


def lit_at_the_end(show):
    return [mark.cell for mark in show.scene(show.steps).panels[-1].marks if mark.role is Role.PATH]


def test_the_cells_of_a_summed_answer_are_lit_at_the_last_step():
    show = show_of(SUMMED)
    assert (show.steps, lit_at_the_end(show)) == (3, [(0, 1), (0, 2)])
    assert "The answer then uses dp[1] = 2, dp[2] = 4." in say(show.scene(3).explanation.sentence)
    assert not lit_at_the_end(show_of(SUMMED, hide_answer=True))


def test_cells_that_changed_after_the_answer_took_them_are_not_lit():
    assert not lit_at_the_end(show_of(SUMMED.replace("print", "dp[1] = dp[3] + 1\nprint")))


def test_a_split_lights_both_halves():
    first, *_ = steps = traceback(show_of(SPLITS))
    assert {arrow.tail for arrow in first.panels[-1].arrows if arrow.role is Role.PATH} == {(0, 1), (2, 3)}
    assert sorted(scene.focus for scene in steps[:-1]) == sorted(trailed(steps[-1].panels[-1]))


def test_a_long_chain_is_traced_in_runs():
    steps = traceback(show_of(LONG))
    assert len(steps) == 25
    assert trailed(steps[-2].panels[-1]) == trailed(steps[-1].panels[-1])


def test_hide_answer_has_no_traceback():
    assert show_of(PADDED, hide_answer=True).steps == 10


@pytest.mark.parametrize("unrolled", [True, False])
@pytest.mark.parametrize("idiom", CHOICES)
def test_every_step_has_words_and_draws_only_winners(idiom, unrolled):
    show = show_of(program(CHOICES[idiom], ([2, 5, 3, 4], 7)), unrolled=unrolled)
    for step, scene in enumerate(traceback(show), show.fill_steps + 1):
        assert say(scene.explanation.title)
        assert say(scene.counter) == f"Path, {step - show.fill_steps} of {show.steps - show.fill_steps}"
        if show.layers == 1:
            assert trailed(scene.panels[-1]) <= trailed(show.scene(show.steps).panels[-1])


UNSTORED = """grid = [[1, 3, 1], [1, 5, 1], [4, 2, 7]]
memo = [[-1] * 3 for _ in range(3)]
def go(i, j):
    if i == 2 and j == 2:
        return grid[i][j]
    if i == 3 or j == 3:
        return 99
    if memo[i][j] != -1:
        return memo[i][j]
    memo[i][j] = min(go(i, j + 1), go(i + 1, j)) + grid[i][j]
    return memo[i][j]
print(go(0, 0))
"""


def test_a_path_reaches_a_goal_that_the_memo_never_stores():
    *_, last, walk, finished = traceback(show_of(UNSTORED))
    route = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]
    assert [panel.trails[0].cells.tolist() for panel in finished.panels] == [route, route[:-1]]
    assert "From go(2, 2), which returned 7 without storing it" in say(last.explanation.sentence)
    assert [walk.panels[0].tokens[0].label(at) for at in range(5)] == ["13", "12", "9", "8", "7"]
    assert "from the answer at memo[0][0] to go(2, 2)" in say(walk.explanation.sentence)
    assert say(finished.path).endswith("memo[1][2] → go(2, 2)")


def first_titled(show, title):
    return next(one for one in map(show.scene, range(show.steps)) if say(one.explanation.title) == title)


def ringed(scene):
    return [mark.cell for mark in scene.panels[-1].marks if mark.role is Role.CURRENT]


def test_a_call_that_is_never_stored_is_ringed_where_its_arguments_point():
    show = show_of(UNSTORED)
    returned = first_titled(show, "Return from go(2, 2)")
    assert ringed(first_titled(show, "Call go(2, 2)")) == ringed(returned) == [(2, 2)]
    assert returned.panels[-1].texts((slice(2, 3), slice(2, 3))) == [["−1"]]
    assert not ringed(first_titled(show, "Call go(1, 3)"))
    said = say(first_titled(show, "Return from go(1, 2)").explanation.sentence)
    assert said.startswith("It comes from go(2, 2), grid.")


def test_a_call_with_an_argument_that_the_memo_lacks_is_not_ringed():
    source = """memo = [-1] * 5
def go(i, tight):
    if i == 4:
        return 1
    if not tight and memo[i] != -1:
        return memo[i]
    ways = go(i + 1, False) + go(i + 1, tight)
    if not tight:
        memo[i] = ways
    return ways
print(go(0, True))
"""
    show = show_of(source)
    assert ringed(first_titled(show, "Call go(1, False)")) == [(0, 1)]
    assert not ringed(first_titled(show, "Call go(1, True)"))
