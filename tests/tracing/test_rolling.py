"""A rolling array, however it rolls, unrolls to the table that it stands for."""

import pytest

from tests.tracing.recorded import last_write, main_table, shown, working
from visualizer.base.messages import say
from visualizer.teaching.program.steps import reasons

START = "items = [(2, 3), (1, 2), (3, 6)]\n"
BEST = "max({0}[j], {0}[j - w] + v) if j >= w else {0}[j]"
KNAPSACKS = {
    "overwritten": f"""
dp = [0] * 5
for w, v in items:
    for j in range(4, w - 1, -1):
        dp[j] = {BEST.format("dp")}
print(dp[4])""",
    "overwritten by a helper": f"""
dp = [0] * 5
def take(w, v):
    for j in range(4, w - 1, -1):
        dp[j] = {BEST.format("dp")}
for w, v in items:
    take(w, v)
print(dp[4])""",
    "swapped": f"""
dp, new = [0] * 5, [0] * 5
for w, v in items:
    for j in range(5):
        new[j] = {BEST.format("dp")}
    dp, new = new, dp
print(dp[4])""",
    "rebuilt": f"""
dp = [0] * 5
for w, v in items:
    new = dp[:]
    for j in range(w, 5):
        new[j] = {BEST.format("dp")}
    dp = new
print(dp[4])""",
    "copied back": f"""
dp, new = [0] * 5, [0] * 5
for w, v in items:
    for j in range(5):
        new[j] = {BEST.format("dp")}
    dp = new.copy()
print(dp[4])""",
    "a comprehension": f"""
dp = [0] * 5
for w, v in items:
    dp = [{BEST.format("dp")} for j in range(5)]
print(dp[4])""",
    "modulo 2": f"""
dp = [[0] * 5, [0] * 5]
for i, (w, v) in enumerate(items):
    for j in range(5):
        dp[(i + 1) % 2][j] = {BEST.format("dp[i % 2]")}
print(dp[1][4])""",
    "toggled": f"""
dp, now = [[0] * 5, [0] * 5], 0
for w, v in items:
    now ^= 1
    for j in range(5):
        dp[now][j] = {BEST.format("dp[1 - now]")}
print(dp[now][4])""",
}


@pytest.mark.parametrize("source", KNAPSACKS.values(), ids=KNAPSACKS)
def test_each_pass_is_a_row(source):
    table = main_table(START + source)
    assert (table.name, table.unrolled, table.rolls) == ("dp", True, True)
    assert shown(table) == [[0, 0, 0, 0, 0], [0, 0, 3, 3, 3], [0, 2, 3, 5, 5], [0, 2, 3, 6, 8]]
    assert shown(table, 1)[2] == ["."] * 5
    write = last_write(table, 3, 4)
    assert (write.reads, write.chosen, table.keys(write.place)) == (((2, 4), (2, 1)), ((2, 1),), [3, 4])
    assert table.traceback[:2] == [(3, 4), (2, 1)]
    assert table.traceback[-1] == (0, 0) or table.traceback[-1] == (1, 0)
    assert (3, 4) in table.readers((2, 1))


@pytest.mark.parametrize("way", ["overwritten", "swapped", "rebuilt", "a comprehension"])
def test_as_it_really_is(way):
    table = main_table(START + KNAPSACKS[way], unrolled=False)
    assert (table.unrolled, table.rolls, shown(table)) == (False, True, [0, 2, 3, 6, 8])


def test_the_working_uses_the_programs_own_names():
    write = last_write(main_table(START + KNAPSACKS["swapped"]), 3, 4)
    assert working(write) == "new[4] = max(dp[4], dp[1] + v) = max(5, 2 + 6) = 8"


def test_a_forward_pass_reads_its_own_row_and_is_labelled_with_its_item():
    table = main_table("""
        ways = [0] * 5
        ways[0] = 1
        coins = [1, 2]
        for coin in coins:
            for total in range(coin, 5):
                ways[total] += ways[total - coin]
    """)
    assert shown(table) == [[1, 0, 0, 0, 0], [1, 1, 1, 1, 1], [1, 1, 2, 2, 3]]
    assert last_write(table, 2, 4).reads == ((1, 4), (2, 2))
    assert (table.dimensions[0].walks_over, list(table.dimensions[0].items)) == ("coin", ["", "1", "2"])


def test_a_diagonal_kept_in_a_temporary_is_from_the_pass_before():
    table = main_table("""
        a, b = "ab", "bab"
        row = [0] * 4
        for i in range(1, 3):
            corner = 0
            for j in range(1, 4):
                corner, row[j] = row[j], corner + 1 if a[i - 1] == b[j - 1] else max(row[j], row[j - 1])
    """)
    assert last_write(table, 2, 3).reads == ((1, 2),)
    assert [list(axis.items) for axis in table.dimensions] == [["", "a", "b"], ["", "b", "a", "b"]]


def test_a_single_pass_over_a_first_row_is_a_row():
    table = main_table("""
        row = [0] * 3
        for j in range(3):
            row[j] = j
        for i in range(1, 2):
            row[0] = i
            for j in range(1, 3):
                row[j] = min(row[j], row[j - 1]) + 1
    """)
    assert shown(table) == [[0, 1, 2], [1, 2, 3]]


def test_a_turn_that_writes_nothing_is_counted_after_the_pass_before_it():
    table = main_table("""
        dp = [0] * 4
        for w in (9, 1, 9, 9, 2):
            for j in range(3, w - 1, -1):
                dp[j] = max(dp[j], dp[j - w] + w)
    """)
    assert list(table.idle_turns) == [1, 2, 0]


def test_a_dictionary_that_is_rebuilt():
    table = main_table("""
        from collections import Counter
        ways = Counter({0: 1})
        for x in (1, 1):
            after = Counter()
            for total, count in ways.items():
                after[total + x] += count
                after[total - x] += count
            ways = after
    """)
    assert shown(table) == [[" ", " ", 1, " ", " "], [" ", 1, " ", 1, " "], [1, " ", 2, " ", 1]]
    assert set(last_write(table, 2, 0).reads) == {(2, 0), (1, 1)}


def test_three_cells_that_take_turns_unroll_to_one_row():
    table = main_table("""
        dp = [1, 1, 0]
        for i in range(2, 7):
            dp[i % 3] = dp[(i - 1) % 3] + dp[(i - 2) % 3]
    """)
    assert (shown(table), table.write(5).reads) == ([1, 1, 2, 3, 5, 8, 13], ((5,), (4,)))


@pytest.mark.parametrize(
    "loops",
    [
        "for i in range(1, 4):\n for j in range(i):\n  dp[i][0] = max(dp[i][0], dp[j][0] + 1)",
        "for i in range(3):\n for j in range(i + 1, 4):\n  dp[j][0] = max(dp[j][0], dp[i][0] + 1)",
        "for i in range(3):\n for k in (1, 2):\n  for j in range(2):\n   dp[i + 1][j + k] += dp[i][j]",
        "for n in range(1, 4):\n for i in range(4 - n):\n  j = i + n\n  for k in range(i, j):\n"
        "   dp[i][j] += dp[i][k] * dp[k + 1][j]",
    ],
)
def test_a_table_whose_cells_are_only_written_often_does_not_roll(loops):
    assert not main_table("dp = [[1] * 4 for _ in range(4)]\n" + loops).rolls


def test_what_a_pass_reads_in_labels_it_and_is_among_the_variables():
    table = main_table("""
        lines, dp = iter(["2 3", "1 2"]), [0] * 4
        for _ in range(2):
            w, v = map(int, next(lines).split())
            for j in range(3, w - 1, -1):
                dp[j] = max(dp[j], dp[j - w] + v)
    """)
    assert table.write(1).variables == (("j", "3"), ("w", "2"), ("v", "3"))
    assert (table.dimensions[0].walks_over, list(table.dimensions[0].items)) == ("w, v", ["", "2, 3", "1, 2"])


@pytest.mark.parametrize("unrolled", [True, False])
@pytest.mark.parametrize(
    ("order", "fresh"), [("range(w, 6)", ["dp[2]", "dp[3]"]), ("range(5, w - 1, -1)", [])], ids=["up", "down"]
)
def test_a_read_of_what_this_pass_wrote_is_told_as_a_fact(order, fresh, unrolled):
    source = (
        f"dp = [0] * 6\nfor w in (2, 3):\n    for j in {order}:\n        dp[j] = max(dp[j], dp[j - w] + 1)"
    )
    table = main_table(source + "\nprint(dp[5])", unrolled)
    writes = [table.write(number) for number in range(len(table))]
    assert [table.cell_name(place) for write in writes for place in write.fresh] == fresh
    told = [say(reasons(table, write)) for write in writes]
    assert sum("has already been written in this pass" in one for one in told) == len(fresh)
