"""A table keeps its shape and its arrows, whatever names and lists its values go through."""

import pytest

from tests.tracing.recorded import last_write, main_table, recorded, shown, working
from visualizer.base.messages import say
from visualizer.teaching.program import steps, words


@pytest.mark.parametrize(
    "rows",
    [
        "row = dp[i]; above = dp[i - 1]",
        "above, row = dp[i - 1], dp[i]",
        "row, above = dp[i - 1 : i + 1][::-1]",
    ],
)
def test_rows_under_other_names(rows):
    table = main_table(f"""
        dp = [[1] * 3 for _ in range(3)]
        for i in range(1, 3):
            {rows}
            for j in range(1, 3):
                row[j] = row[j - 1] + above[j]
    """)
    assert (table.rolls, shown(table)) == (False, [[1, 1, 1], [1, 2, 3], [1, 3, 6]])
    assert last_write(table, 2, 2).reads == ((2, 1), (1, 2))


def test_the_caption_of_a_list_that_is_shown_in_part_gives_both_sizes():
    table = main_table("""
        dp = [[1] * 30 for _ in range(100)]
        for i in range(1, 5):
            for j in range(30):
                dp[i][j] = dp[i - 1][j] + 1
    """)
    assert say(words.table_caption(table)) == "Cropped to 5 × 30, of 100 × 30."


def test_a_recording_that_ends_before_its_program_gives_no_count_of_writes():
    recording = recorded("dp = [0] * 3\nfor i in (1, 2):\n    dp[i] = dp[i - 1] + 1")
    table = recording.table("dp")
    assert "2 times" in say(words.before_the_first_step(table, recording).sentence)
    recording.complete = False
    assert "2" not in say(words.before_the_first_step(table, recording).sentence)


PAIRS = {
    "unpacked": """
        (a, m), (b, n) = dp[i - 1][j], dp[i][j - 1]
        top = max(a, b)
        dp[i][j] = [top + gain[i][j], m * (a == top) + n * (b == top)]""",
    "indexed": """
        top = max(dp[i - 1][j][0], dp[i][j - 1][0])
        ways = sum(dp[r][c][1] for r, c in ((i - 1, j), (i, j - 1)) if dp[r][c][0] == top)
        dp[i][j] = [top + gain[i][j], ways]""",
    "replaced and then changed": """
        dp[i][j] = [-1, 0]
        for score, count in (dp[i - 1][j], dp[i][j - 1]):
            if score + gain[i][j] > dp[i][j][0]:
                dp[i][j] = [score + gain[i][j], count]
            elif score + gain[i][j] == dp[i][j][0]:
                dp[i][j][1] += count""",
    "built under a name": """
        best = [-1, 0]
        for cell in [dp[i - 1][j], dp[i][j - 1]]:
            if cell[0] > best[0]:
                best = cell[:]
            elif cell[0] == best[0]:
                best[1] += cell[1]
        best[0] += gain[i][j]
        dp[i][j] = best""",
}


@pytest.mark.parametrize("body", PAIRS.values(), ids=PAIRS)
def test_a_short_list_in_each_cell_is_one_value(body):
    recording = recorded(
        "gain = [[0, 0, 0], [0, 1, 5], [0, 2, 4]]\ndp = [[[0, 1] for _ in row] for row in gain]\n"
        f"for i in range(1, 3):\n    for j in range(1, 3):{body}\nprint(dp[2][2])"
    )
    table = recording.table(recording.main)
    assert (table.name, table.shape, recording.warnings) == ("dp", (3, 3), [])
    assert shown(table)[1:] == [[[0, 1], [1, 2], [6, 2]], [[0, 1], [3, 2], [10, 2]]]
    assert table.traceback[:3] == [(2, 2), (1, 2), (1, 1)]
    for number in range(1, len(table) + 1):
        assert table.state(number, table.write(number).place).values == table.write(number).value


def test_a_cell_holds_its_list_as_it_was_then():
    table = main_table("""
        how = [[]] + [None] * 3
        for t in range(1, 4):
            mine = how[t - 1].copy()
            mine.append(t)
            how[t] = mine
    """)
    assert (shown(table, 1), shown(table)) == ([[], [1], None, None], [[], [1], [1, 2], [1, 2, 3]])
    assert table.write(3).reads == ((2,),)


SCRATCH = [
    "near = [t[k] for k in (i - 1, i - 2) if k >= 0] or [0]; best = min(v for v in near)",
    "near = [t[i - 1], t[i - 2]]; near = [v for v in near if v >= 0]; best = min(near)",
    "near = sorted([t[i - 1], t[i - 2]]); best = near[0]",
    "near = [t[i - 1], t[i - 2]]; near.sort(); best = near[0]",
    "near = [t[i - 1], t[i - 2]]; near = sorted(near, reverse=True); best = near.pop()",
    "near = [t[i - 1], t[i - 2]]; best = sorted(near)[0]",
    "near = [t[i - 1], t[i - 2]]; again = near.copy(); best = min(again)",
    "near = t[i - 2 : i]; best = min(near[0], near[1])",
    "near = sorted(t[i - 2 : i]); best = near[0]",
    "near = []; heappush(near, t[i - 1]); heappush(near, t[i - 2]); best = near[0]",
    "best = min(v for v in (t[i - 1], t[i - 2]))",
    "best = min(around(i))",
]


@pytest.mark.parametrize("lines", SCRATCH)
def test_reads_go_through_a_scratch_list(lines):
    table = main_table(f"""
        from heapq import heappush
        def around(i):
            return [t[i - 1], t[i - 2]]
        fee, t = [1, 5, 2, 3, 4], [1, 5, 0, 0, 0]
        for i in range(2, 5):
            {lines}
            t[i] = best + fee[i]
        print(t[4])
    """)
    assert (table.name, shown(table)) == ("t", [1, 5, 3, 6, 7])
    assert [(set(write.reads), write.chosen) for write in map(table.write, (1, 2, 3))] == [
        ({(0,), (1,)}, ((0,),)),
        ({(1,), (2,)}, ((2,),)),
        ({(2,), (3,)}, ((2,),)),
    ]


def test_an_index_that_wraps_round_inside_a_scratch_list_is_named():
    table = main_table("""
        best = [0, 0, 7, 5]
        for p in range(1, 3):
            options = [best[p - s] for s in (1, 2)]
            options = [v for v in options if v > 0]
            best[p] = min(options) + 1
    """)
    write = table.write(1)
    assert (table.name, write.reads, write.tests) == ("best", ((3,),), ((0,),))
    assert working(write) == "best[1] = min([best[3]]) + 1 = min([5]) + 1 = 6"
    assert [one.text for one in write.wrapped] == ["best[p - s], p - s = -1"]


def test_a_box_of_one_cell_is_no_main_table():
    filling = "for i in (1, 2, 3):\n t[i] = max(t[i - 1], 0) + [0, 2, 3, -9][i]\n top[0] = max(top[0], t[i])"
    table = main_table(f"top, t = [0], [0] * 4\n{filling}\nprint(top[0])")
    assert (table.name, table.traceback) == ("t", [(2,), (1,), (0,)])
    assert recorded("top = [0]\nfor x in (1, 2):\n    top[0] = top[0] + x\nprint(top[0])").main is None


@pytest.mark.parametrize(
    "line",
    [
        "can[i] |= can[i - 1]; can[i] |= can[i - 2]",
        "can[i] = can[i - 1] | can[i - 2]",
        "can[i] = can[i - 1] or can[i - 2]",
        "ok = False; ok |= can[i - 1]; ok |= can[i - 2]; can[i] = ok",
    ],
)
@pytest.mark.parametrize("start", [True, False])
def test_only_a_true_cell_is_chosen(line, start):
    table = main_table(f"can = [{start}, False, False]\nfor i in (2,):\n    {line}")
    assert last_write(table, 2).chosen == (((0,),) if start else ())


def test_a_variable_that_was_stored_stands_for_its_cell():
    table = main_table("""
        gain, dp = [2, 7, 1, 1], [0] * 4
        older = old = 0
        for i in range(4):
            best = max(old, older + gain[i])
            dp[i] = best
            older, old = old, best
    """)
    assert [(set(write.reads), write.chosen) for write in map(table.write, (3, 4))] == [
        ({(0,), (1,)}, ((1,),)),
        ({(1,), (2,)}, ((1,),)),
    ]
    assert working(table.write(4)) == "dp[3] = max(dp[2], dp[1] + gain[3]) = max(7, 7 + 1) = 8"


def test_a_read_that_lost_to_a_plain_value_is_said_to_have_lost():
    table = main_table("dp = [-5, 0]\nfor i, x in [(1, 3)]:\n    dp[i] = max(x, dp[i - 1] + x)")
    assert say(steps.reasons(table, table.write(1))) == "It reads dp[0]. It chooses none of them."


def test_cells_of_two_dictionaries_that_swap_go_by_the_names_in_the_line():
    table = main_table("""
        new, old = {}, {0: 1}
        for _ in range(3):
            for total in old:
                new[total + 1] = old[total] * 2
            new, old = old, new
    """)
    write = table.write(2)
    assert (write.working.texts()[0], say(steps.reasons(table, write))) == ("new[2]", "It reads old[1].")


@pytest.mark.parametrize(
    ("call", "start", "second"),
    [
        ("seen.append(x); total += grow(seen); seen.pop()", "[]", "[1]"),
        ("total += grow(seen + [x])", "[]", "[1]"),
        (
            "seen[len(seen) - seen.count(0)] = x; total += grow(seen); seen[seen.index(x)] = 0",
            "[0, 0, 0]",
            "[1, 0, 0]",
        ),
    ],
)
def test_a_list_argument_is_as_it_was_at_each_call(call, start, second):
    calls = recorded(f"""
        def grow(seen):
            total = 0
            for x in (1, 2, 3):
                if x not in seen:
                    {call}
            return total or 1
        print(grow({start}))
    """).calls
    assert (len(calls.first), len(set(calls.first.tolist()))) == (16, 16)
    assert [calls.arguments(call) for call in (0, 1)] == [start, second]


def test_a_memo_with_one_write_is_a_table():
    recording = recorded("""
        class Stairs:
            known = {}
            def ways(self, n):
                if n and n not in self.known:
                    self.known[n] = self.ways(n - 1) + 1
                return self.known[n] if n else 0
        print(Stairs().ways(1))
    """)
    assert (recording.main, len(recording.table("known"))) == ("known", 1)


def test_a_pair_that_is_copied_by_a_slice_into_a_row_named_in_the_inner_loop():
    table = main_table("""
        dp = [[[0, 1], [2, 1]], [[0, 0], [0, 0]]]
        for i in range(1, 3):
            for j in range(2):
                row = i % 2
                dp[row][j] = dp[1 - row][1][:]
    """)
    assert (table.shape, table.write(1).reads) == ((3, 2), ((0, 1),))
    assert working(table.write(1)) == "dp[1][0] = dp[0][1] = [2, 1]"


@pytest.mark.parametrize(
    ("line", "pure"),
    [
        ("box[0] += 1", True),
        ("near = [0]; near[0] = n; n = near[0]", True),
        ("seen.add(n); n -= n - 1 in seen", False),
        ("box[0] += 1; n -= box[0] > 2", False),
    ],
)
def test_a_function_that_looks_at_what_it_changes_is_not_pure(line, pure):
    calls = recorded(f"""
        from functools import cache
        box, seen = [0], set()
        @cache
        def go(n):
            {line}
            return 1 if n < 2 else go(n - 1) + go(n - 2)
        go(5)
    """).calls
    assert calls.is_pure is pure


def test_a_row_that_is_appended_to_through_a_scratch_list_is_the_main_table():
    table = main_table("""
        above = [2]
        for fees in [[3, 4], [6, 5, 7]]:
            row = []
            for j, fee in enumerate(fees):
                near = []
                for k in range(max(j - 1, 0), min(j + 1, len(above))):
                    near.append(above[k])
                row.append(min(near) + fee)
            above = row
        print(min(above))
    """)
    assert (shown(table)[-1], last_write(table, 2, 1).chosen) == ([11, 10, 13], ((1, 0),))
    assert not table.dimensions[-1].items


def test_a_value_is_followed_through_a_heap_whose_loop_makes_no_passes():
    table = main_table("""
        from heapq import heappop, heappush
        fee, far, heap = [[1, 3], [1, 5]], [[1, 99], [99, 99]], [(1, 0, 0)]
        while heap:
            d, i, j = heappop(heap)
            for x, y in ((i + 1, j), (i, j + 1)):
                if x < 2 and y < 2 and d + fee[x][y] < far[x][y]:
                    far[x][y] = d + fee[x][y]
                    heappush(heap, (far[x][y], x, y))
        print(far[1][1])
    """)
    assert (table.name, table.shape, last_write(table, 1, 1).reads) == ("far", (2, 2), ((1, 0),))


def test_axes_are_not_labelled_by_a_pairs_index_or_by_a_row_that_is_being_filled():
    pairs = "for i in (1,):\n for j in (0, 1):\n  dp[i][j] = [0, 0]\n  dp[i][j][1] += dp[i - 1][j][1]"
    table = recorded(f"dp = [[[0, 1]] * 2, [None] * 2]\n{pairs}\n  dp[i][j][0] += 1").table("dp")
    assert [axis.name for axis in table.dimensions] == ["i", "j"]
    rows = "for i in (1, 2):\n row = dp[i]\n for j in (0, 1):\n  row[j] = dp[i - 1][j] + fee[i - 1][j]"
    table = recorded(f"fee, dp = [[1, 2], [3, 4]], [[0, 0] for _ in 'abc']\n{rows}").table("fee")
    assert not any(table.dimensions[-1].items)
