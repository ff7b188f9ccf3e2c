"""Which tables a run has, their shapes and axes, and what they hold at each step."""

import math

import numpy as np
import pytest

from tests.tracing.recorded import last_write, main_table, recorded, shown, working
from visualizer.base.messages import say
from visualizer.languages.python.child import journal
from visualizer.tracing.tables import seek_cache as seek_cache

TRIANGLES = {
    "appended cell by cell": """
        rows = [[1]]
        for i in range(1, 4):
            rows.append([1])
            for j in range(1, i):
                rows[i].append(rows[i - 1][j - 1] + rows[i - 1][j])
            rows[i].append(1)
    """,
    "filled and then appended": """
        rows = [[1]]
        for i in range(1, 4):
            row = [1]
            for j in range(1, i):
                row += [rows[-1][j - 1] + rows[-1][j]]
            row.append(1)
            rows.append(row)
    """,
    "by comprehension": """
        rows = [[1]]
        for i in range(1, 4):
            rows.append([1] + [rows[-1][j - 1] + rows[-1][j] for j in range(1, i)] + [1])
    """,
    "by zip": """
        rows = [[1]]
        for i in range(1, 4):
            rows.append([a + b for a, b in zip([0] + rows[-1], rows[-1] + [0])])
    """,
}


@pytest.mark.parametrize("source", TRIANGLES.values(), ids=TRIANGLES)
def test_ragged_rows(source):
    table = main_table(source)
    assert shown(table) == [[1, " ", " ", " "], [1, 1, " ", " "], [1, 2, 1, " "], [1, 3, 3, 1]]
    assert shown(table, 0)[3] == [".", ".", ".", "."]
    assert working(last_write(table, 3, 1)) == "rows[3][1] = rows[2][0] + rows[2][1] = 1 + 2 = 3"


def test_a_row_that_is_replaced_by_a_copy():
    table = main_table("""
        dp = [[0, 0] for _ in range(3)]
        for i in (1, 2):
            dp[i] = dp[i - 1][:]
            dp[i][i - 1] = dp[i - 1][0] + 5
    """)
    assert shown(table, 1) == [[0, 0], [5, 0], [0, 0]]
    assert shown(table) == [[0, 0], [5, 0], [5, 10]]


def test_four_dimensions():
    table = main_table("""
        dp = [[[[1, 1] for _ in "ab"] for _ in "ab"] for _ in "abc"]
        for day in (1, 2):
            for a in (0, 1):
                for b in (0, 1):
                    for c in (0, 1):
                        dp[day][a][b][c] = dp[day - 1][b][c][a] + a
    """)
    assert (table.shape, [each.name for each in table.dimensions]) == ((3, 2, 2, 2), ["day", "a", "b", "c"])
    assert last_write(table, 2, 1, 0, 0).reads == ((1, 0, 0, 1),)
    assert table.state(len(table), (2, slice(None), 0, slice(None, None, 2))).values.shape == (2, 1)


def test_only_the_touched_part_is_shown():
    table = main_table("""
        dp = [1] * 100_005
        for i in range(1, 5):
            dp[i] = 2 * dp[i - 1]
    """)
    assert shown(table) == [1, 2, 4, 8, 16]
    assert table.state(2, (slice(None),)).written.tolist() == [False, True, True, False, False]


def test_tuple_keys_and_get():
    table = main_table("""
        ways = {(0, 0): 1}
        for r in range(2):
            for c in range(r == 0, 3):
                ways[r, c] = ways.get((r - 1, c), 0) + ways.get((r, c - 1), 0)
    """)
    assert shown(table, 2) == [[1, 1, 1], [".", ".", "."]]
    assert working(last_write(table, 1, 0)) == "ways[1, 0] = ways[0, 0] + 0 = 1 + 0 = 1"
    assert (table.keys((1, 2)), table.cell_name((1, 2))) == ([1, 2], "ways[1, 2]")


@pytest.mark.parametrize("made", ["Counter()", "defaultdict(int)"])
def test_string_keys(made):
    table = main_table(f"""
        from collections import Counter, defaultdict
        chain = {made}
        for word in ["b", "ba", "bab"]:
            chain[word] = chain[word[:-1]] + 1
        print(max(chain.values()))
    """)
    assert [table.cell_name(place) for place in table.traceback] == [
        f"chain[{word!r}]" for word in ("bab", "ba", "b", "")
    ]
    assert table.keys(table.answer_place) == ["bab"]


@pytest.mark.parametrize("cell", ["dp[{}, {}]", "dp[{}][{}]"])
def test_numpy_arrays(cell):
    table = main_table(f"""
        import numpy as np
        dp = np.ones((3, 3), dtype=int)
        for i in range(1, 3):
            for j in np.arange(1, 3):
                {cell.format("i", "j")} = {cell.format("i - 1", "j")} + {cell.format("i", "j - 1")}
    """)
    assert shown(table, 3) == [[1, 1, 1], [1, 2, 3], [1, 3, 1]]
    assert working(table.write(4)) == "dp[2, 2] = dp[1, 2] + dp[2, 1] = 3 + 3 = 6"


def test_a_value_that_an_array_rounds_has_no_false_working():
    table = main_table("""
        import numpy as np
        dp = np.array([7, 0, 0])
        for i in (1, 2):
            dp[i] = dp[i - 1] / 2
    """)
    assert (working(table.write(1)), table.write(1).reads) == ("dp[1] = 3", ((0,),))


def test_values_of_every_kind():
    recording = recorded("""
        dp = [float("inf"), True, 1, 1.0, -(2**63), 10**30, None, "1", -0.0, 0]
        for i in range(9, 10):
            dp[i] = dp[i - 4] * 10**5000
    """)
    table = recording.table("dp")
    ids = table.state(0, (slice(None),)).values.tolist()
    texts = ["inf", "True", "1", "1.0", str(-(2**63)), str(10**30), "None", "'1'", "-0.0", "0"]
    assert [table.values.text(each) for each in ids] == texts
    assert table.values.json(ids[0]) == "inf"
    assert table.values.numbers[ids[:6]].tolist() == [math.inf, 1, 1, 1, -(2.0**63), 1e30]
    assert table.values.text(table.write(1).value) == "1" + "0" * 5030


def test_an_input_that_is_changed_in_place():
    table = main_table("""
        def least(toll):
            for i in range(2, len(toll)):
                toll[i] += min(toll[i - 1], toll[i - 2])
            return toll[-1]
        print(least([4, 1, 7, 2]))
    """)
    assert (table.name, shown(table, 0), shown(table)) == ("toll", [4, 1, 7, 2], [4, 1, 8, 3])
    assert table.traceback == [(3,), (1,)]


@pytest.mark.parametrize(
    ("loop", "letter", "row", "items"),
    [
        ("for i in range(1, 4)", "word[i - 1]", "i", ["", "c", "a", "t"]),
        ("for i in range(3)", "word[i]", "i + 1", ["", "c", "a", "t"]),
        ("for i, letter in enumerate(word, 1)", "letter", "i", ["", "c", "a", "t"]),
        ("for i in range(2, -1, -1)", "word[i]", "i", ["c", "a", "t", ""]),
    ],
)
def test_an_axis_carries_the_items_that_its_index_walks_over(loop, letter, row, items):
    other = f"{row} + 1" if items[0] else f"{row} - 1"
    table = main_table(f"""
        word, dp = "cat", [0] * 4
        {loop}:
            dp[{row}] = dp[{other}] + ({letter} == "a")
    """)
    (axis,) = table.dimensions
    assert (axis.name, axis.walks_over, list(axis.items)) == ("i", "word", items)


def test_the_main_table_depends_on_itself_and_is_nearest_the_answer():
    recording = recorded("""
        gains = []
        for text in "3 1 4 1 5 9".split():
            gains.append(int(text))
        totals = [0] * 7
        for i in range(6):
            totals[i + 1] = totals[i] + gains[i]
        best = [0] * 4
        for i in range(1, 4):
            best[i] = max(best[i - 1], totals[2 * i] - totals[2 * i - 2])
        print(best[3])
    """)
    assert (recording.main, recording.tables) == ("best", ["best", "totals", "gains"])
    assert recording.table("totals").writes_when(recording.table("best"), 1) == 6


@pytest.mark.parametrize(
    "source",
    [
        "n = 10\nprint(n * (n + 1) // 2)",
        "",
    ],
)
def test_a_program_with_no_table_says_so(source):
    recording = recorded(source)
    assert recording.main is None
    assert "no table" in say(tuple(recording.notes))


def test_past_the_limit_the_program_runs_on_unrecorded(monkeypatch):
    monkeypatch.setattr(journal, "MOST_STEPS", 25)
    recording = recorded("""
        dp = [[1] * 10 for _ in range(10)]
        for i in range(1, 10):
            for j in range(1, 10):
                dp[i][j] = dp[i - 1][j] + dp[i][j - 1]
        print(dp[9][9])
    """)
    table = recording.table(recording.main)
    assert (recording.answer, recording.complete, len(table), table.traceback) == ("48620", False, 25, None)


@pytest.mark.parametrize(
    "source",
    [
        *TRIANGLES.values(),
        "dp = [1] + [0] * 5\nfor c in (1, 2, 3):\n    for j in range(c, 6):\n        dp[j] += dp[j - c]",
        "dp = [1] + [0] * 7\nfor i in range(5):\n    for c in (1, 3):\n        dp[i + c] += dp[i]",
        "from collections import Counter\ndp = Counter()\nfor i in range(5):\n    dp[i] += dp[i - 2] + dp[9]",
    ],
)
def test_the_outline_of_a_large_table_gives_what_a_search_does(source, monkeypatch):
    searched = main_table(source)
    monkeypatch.setattr(seek_cache, "FEWEST_CELLS", 0)
    outlined = main_table(source)
    assert outlined.seek_cache and not searched.seek_cache
    rest = [slice(None)] * (len(searched.shape) - 1)
    for region in [(slice(None), *rest), (slice(1, None, 2), *rest), (1, *rest)]:
        for step in range(len(searched) + 1):
            np.testing.assert_equal(outlined.state(step, region), searched.state(step, region))


@pytest.mark.parametrize("size", [1, 2])
def test_a_table_is_shown_though_the_input_is_too_small_for_its_loop_to_turn(size):
    recording = recorded(f"""
        n = 1
        ways = [0] * {size}
        ways[0] = 1
        for i in range(1, n):
            ways[i] = 2 * ways[i - 1]
        print(ways[n - 1])
    """)
    assert recording.main == "ways"
    assert len(recording.table("ways")) == 1
