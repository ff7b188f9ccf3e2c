from copy import copy

import pytest

from tests.scene.program.runs import recorded, shown
from tests.scene.program.test_program_show import arrows, cells, said, texts
from visualizer.base.messages import say
from visualizer.languages.running import record
from visualizer.scene.model import Role
from visualizer.scene.playing import Playing
from visualizer.scene.program.show import program_show
from visualizer.solver.program.program import Program
from visualizer.teaching.program.words import INCOMPLETE


def run(source, given=""):
    return program_show(record(Program(source, given)), Playing("trace"), source=source)


def test_a_cell_is_explained_by_the_write_that_set_its_value():
    show = shown("rising")
    main = show.scene(0).main
    scene = show.asked(show.steps, main, (0, 7))
    assert "It chooses dp[5]." in said(scene.explanation) and "later write" not in said(scene.explanation)
    scene = show.asked(show.history(main, (0, 6))[2][0], main, (0, 6))
    assert "j = 0." in said(scene.explanation)
    assert "2 later writes left it unchanged." in said(scene.explanation)
    assert arrows(scene.panels[main]) == {((0, 0), (0, 6), Role.CHOSEN)}


def test_the_end_names_each_pass_and_marks_the_answers_cell():
    show = shown("rolling")
    scene = show.scene(show.steps)
    assert say(scene.path).endswith("dp[8] (pass 2) → dp[8] (pass 3)")
    assert scene.explanation.formula.texts()[0] == "dp[8]"
    assert cells(scene.panels[-1], Role.CURRENT) == {(3, 8)}


def test_a_slice_has_a_short_title_and_its_item_in_the_caption():
    show = run(
        """def f(costs):
    dp = [[[0] * 2 for _ in range(2)] for _ in range(len(costs) + 1)]
    for i in range(1, len(costs) + 1):
        for j in range(2):
            for k in range(2):
                dp[i][j][k] = dp[i - 1][k][j] + costs[i - 1]
    return dp[-1][1][1]
""",
        "costs = [7,8,9]",
    )
    panels = show.scene(10).panels
    assert [say(panel.title) for panel in panels] == ["dp, i = 2", "dp, i = 3"]
    assert say(panels[0].caption) == "For the value 8 in costs. The slice that is read."
    assert say(panels[1].caption).startswith("For the value 9 in costs.")


@pytest.mark.parametrize(("index", "label"), [("i + 1", "[4]"), ("i + 20", "[23]"), ("9", "[9]")])
def test_a_cell_out_of_range_is_labelled_with_the_real_index(index, label):
    show = run(f"dp = [1] * 4\nfor i in range(1, 4):\n    dp[i] = dp[i - 1] + 1\nprint(dp[{index}])\n")
    assert show.scene(show.steps).panels[-1].tags == [((0, 4), label)]


def test_a_read_cell_that_changes_with_its_shared_row_is_explained():
    words = said(shown("shared").scene(1).explanation)
    assert "dp[0][1] held 1 when it was read" in words and "this write changed it too" in words


def test_four_dimensions_are_sliced_by_the_first_two():
    show = run(
        """dp = [[[[1] * 3 for _ in range(2)] for _ in range(2)] for _ in range(3)]
for a in range(1, 3):
    for b in range(2):
        for c in range(2):
            for d in range(3):
                dp[a][b][c][d] = dp[a - 1][b][c][d] + b + c * d
print(dp[2][1][1][2])
"""
    )
    scene = show.scene(23)
    assert show.layers == 6
    assert [say(panel.title) for panel in scene.panels] == ["dp, a = 1, b = 1", "dp, a = 2, b = 1"]
    assert texts(scene) == [["3", "3", "3"], ["3", "5", "1"]]
    assert [link[:2] for link in scene.links] == [((0, 1, 1), (1, 1, 1))]


def test_a_numpy_table_has_plain_values_and_its_own_subscripts():
    scene = run(
        """import numpy as np
dp = np.ones((3, 3), dtype=int)
for i in range(1, 3):
    for j in range(1, 3):
        dp[i, j] = dp[i - 1, j] + dp[i, j - 1]
print(dp[2, 2])
"""
    ).scene(3)
    assert texts(scene) == [["1", "1", "1"], ["1", "2", "3"], ["1", "3", "1"]]
    assert scene.explanation.formula.texts() == ("dp[2, 1]", "= dp[1, 1] + dp[2, 0]", "= 2 + 1", "= 3")
    assert {tail for tail, _, _ in arrows(scene.panels[-1])} == {(1, 1), (2, 0)}


def test_a_second_array_is_beside_the_table_as_it_was_at_that_step():
    scene = run(
        """dp, extra = [1] * 5, [0] * 5
for i in range(1, 5):
    extra[i] = dp[i - 1] * 2
    dp[i] = dp[i - 1] + extra[i]
print(dp[4])
"""
    ).scene(2)
    assert [say(panel.title) for panel in scene.panels] == ["extra", "dp"]
    assert scene.panels[0].texts((slice(None), slice(None))) == [["0", "2", "6", "0", "0"]]
    assert [link[:2] for link in scene.links] == [((0, 0, 2), (1, 0, 2))]


@pytest.mark.parametrize("complete", [False, True])
def test_an_incomplete_recording_is_said_at_both_ends(complete):
    recording = copy(recorded("common"))
    recording.complete = complete
    show = program_show(recording, Playing("trace"))
    told = [say(INCOMPLETE) in said(show.scene(step).explanation) for step in (0, 1, show.steps)]
    assert told == [not complete, False, not complete]


def test_half_of_a_swap_says_what_the_other_cell_held():
    show = run("a = [1, 2, 3]\nfor i in (0, 1):\n    a[i], a[i + 1] = a[i + 1], a[i]\nprint(a)")
    assert "a[0] held 1 when it was read." in said(show.scene(2).explanation)


def test_a_plain_sum_chooses_nothing_in_a_table_that_otherwise_chooses():
    show = run(
        "a = [1, 2, 3]\nfor i in (1, 2):\n    a[i] += a[i - 1] if i == 1 else min(a[0], a[1])\nprint(a)"
    )
    assert ["chooses" in said(show.scene(step).explanation) for step in (1, 2)] == [False, True]


def test_a_call_tells_what_was_written_on_the_way_to_it():
    source = "t = [0] * 3\ndef go(i):\n if i < 3:\n  t[i] = t[i - 1] + 5\n  go(i + 1)\ngo(1)\nprint(t)"
    assert "Just before this: t[1] goes from 0 to 5." in said(run(source).scene(2).explanation)


def test_the_traceback_calls_a_tie_a_tie():
    show = run("t = [4, 3, 0]\nfor i in (2,):\n    t[i] = max(t[i - 2], t[i - 1] + 1)\nprint(t[2])")
    assert "From t[0]. It ties with t[1]" in said(show.scene(show.fill_steps + 1).explanation)
