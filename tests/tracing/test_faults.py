"""Warnings for wrong programs and none for right ones, and where a bad index points."""

import pytest

from tests.tracing.recorded import recorded, shown
from visualizer.base.messages import say


def test_shared_rows_are_warned_of_and_change_together():
    recording = recorded("""
        dp = [[0] * 2] * 3
        for i in range(1, 3):
            dp[i][1] = dp[i - 1][1] + 1
    """)
    (warning,) = recording.warnings
    table = recording.table("dp")
    assert (warning.kind, warning.line, warning.write) == ("shared-rows", 1, 1)
    assert (table.write(2).place, table.write(2).reads) == ((2, 1), ((1, 1),))
    assert shown(table, 1) == [[0, 1]] * 3


@pytest.mark.parametrize(
    "making",
    [
        "dp = [[[0] * 2] * 2 for _ in range(2)]",
        "dp = [[[0] * 2 for _ in range(2)]] * 2",
        "layer = [[0, 0], [0, 0]]\ndp = []\nfor _ in range(2): dp.append(layer)",
    ],
)
def test_rows_shared_at_any_depth(making):
    recording = recorded(making + "\nfor i in range(2): dp[1][i][1] = dp[0][i][0] + 1")
    assert [warning.kind for warning in recording.warnings] == ["shared-rows"]
    assert recording.table("dp").write(2).place == (1, 1, 1)


def test_a_loop_that_runs_the_wrong_way():
    recording = recorded("""
        word = "abca"
        dp = [[0] * 4 for _ in word]
        for i in range(4):
            dp[i][i] = 1
            for j in range(i + 1, 4):
                dp[i][j] = max(dp[i + 1][j], dp[i][j - 1])
    """)
    (warning,) = recording.warnings
    assert (warning.kind, warning.line, warning.write, warning.at.place) == ("read-too-early", 6, 2, (1, 1))
    assert say(warning.message).startswith("dp[1][1] is read on line 6 before the loop has filled it")


def test_a_guard_that_is_read_too_early():
    recording = recorded("""
        word = "aaaa"
        same = [[False] * 4 for _ in word]
        for i in range(4):
            for j in range(i, 4):
                if word[i] == word[j] and (j - i < 2 or same[i + 1][j - 1]):
                    same[i][j] = True
    """)
    assert [warning.kind for warning in recording.warnings] == ["read-too-early"]


RIGHT = {
    "shared rows, replaced": "dp = [[0] * 2] * 3\nfor i in (1, 2): dp[i] = [x + 1 for x in dp[i - 1]]",
    "a wrap on to a blank": "dp = [0] * 4\nfor i in range(4): dp[i] = max(dp[i - 1], dp[i - 2] + 3)",
    "indexed by the input": "dp = [0] * 9\nfor x in [5, 4, 6]: dp[x] = dp[x - 1] + 1",
    "by input, in a range": "a, dp = [5, 4], [0] * 9\nfor i in range(2):\n x = a[i]\n dp[x] = dp[x - 1] + 1",
    "one pass": "dp = [0] * 6\nfor w in [2]:\n for j in range(5, 1, -1): dp[j] = max(dp[j], dp[j - w] + 1)",
    "differences in place": "a = [1, 4, 9, 16]\nfor i in range(3): a[i] = a[i + 1] - a[i]",
    "a printed table": "dp = [1] * 4\nfor i in range(1, 3):\n dp[i] = dp[i - 1] * 2\n print(dp[i + 1])",
    "the greatest so far": "dp = [0] * 4\nfor i in range(4): dp[i] = max(dp) + 1",
    "a push": "dp = [0, 9, 9, 9]\nfor i in range(3):\n if dp[i + 1] > dp[i] + 1: dp[i + 1] = dp[i] + 1",
    "all pairs' distances": "d = [[0, 9, 1], [9, 0, 9], [9, 1, 0]]\nfor k in range(3):\n for i in range(3):\n"
    "  for j in range(3): d[i][j] = min(d[i][j], d[i][k] + d[k][j])",
    "all four neighbours, until nothing changes": "d = [9, 9, 9, 9, 0]\nfor _ in range(4):\n"
    " for i in range(1, 4): d[i] = min(d[i - 1], d[i + 1]) + 1",
    "both neighbours, in two sweeps": "d = [9, 9, 0, 9, 9, 9]\n"
    "for i in range(1, 5): d[i] = min(d[i], d[i - 1] + 1, d[i + 1] + 1)\n"
    "for i in range(4, 0, -1): d[i] = min(d[i], d[i - 1] + 1, d[i + 1] + 1)",
    "every other cell, most of them blank": "dp = [1, 0, 0, 0]\nfor i in range(1, 4):\n for j in range(4):\n"
    "  if j < i: dp[i] += dp[j]",
    "a sum over edges that are not there": "edge = [[0, 1, 1], [0, 0, 1], [0, 0, 0]]\ndp = [1, 0, 0]\n"
    "for i in range(1, 3):\n for j in range(3): dp[i] += dp[j] * edge[j][i]",
}


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_a_right_program_gets_no_warning(source):
    recording = recorded(source)
    assert recording.main and (recording.warnings, recording.error) == ([], None)


@pytest.mark.parametrize(
    ("line", "place", "text"),
    [
        ("dp[i][j] = dp[i][j + 1]", (0, 3), "dp[i][j + 1], j + 1 = 3"),
        ("dp[i][j] = dp[i + 1][j + 1 - 1] if j < 2 else 0", (2, 0), "dp[i + 1][j + 1 - 1], i + 1 = 2"),
        ("dp[i][j] = dp[i + j][j]", (2, 2), "dp[i + j][j], i + j = 2"),
        ("dp[i][j + 1] += dp[i][j]", (0, 3), "dp[i][j + 1], j + 1 = 3"),
        ("dp[i][j + 5] = 1", (0, 3), "dp[i][j + 5], j + 5 = 5"),
        ("dp[i][j] = dp[i][j - 4]", (0, -1), "dp[i][j - 4], j - 4 = -4"),
    ],
)
def test_an_index_out_of_range_points_one_step_outside(line, place, text):
    recording = recorded(f"dp = [[0] * 3, [0] * 3]\nfor i in range(2):\n for j in range(3): {line}")
    assert (recording.main, recording.error.at[:3]) == ("dp", ("dp", place, text))
    assert text.endswith((f"= {recording.error.at.key}", f"[{recording.error.at.key}]"))


def test_an_index_error_that_was_caught_is_not_the_one_that_ended_the_run():
    recording = recorded("dp = [1]\ntry: dp[4]\nexcept IndexError: pass\n[].pop()")
    assert recording.error.at is None


def test_a_run_that_fails_early_shows_all_of_the_table_that_it_was_to_fill():
    recording = recorded("sizes = [1, 2]\ndp = [9] * 500\nfor i in range(1, 9):\n dp[i] = sizes[i + 1]")
    assert (recording.main, recording.table("dp").shape, recording.error.at.table) == ("dp", (500,), "sizes")
