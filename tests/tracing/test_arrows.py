"""What each write read, tested and chose, and its working."""

import pytest

from tests.tracing.recorded import last_write, main_table, recorded, shown, working

GRID = """
toll = [[1, 5, 2], [2, 9, 1], [4, 1, 3]]
dp = [[0] * 3 for _ in range(3)]
for i in range(3):
    for j in range(3):
        if i == 0 or j == 0:
            dp[i][j] = toll[i][j] + (dp[i - 1][j] if i else dp[i][j - 1] if j else 0)
            continue
        {}
print(dp[2][2])
"""
WAYS_TO_TAKE_THE_LESSER = {
    "directly": "dp[i][j] = min(dp[i - 1][j], dp[i][j - 1]) + toll[i][j]",
    "temporaries": "up = dp[i - 1][j]; left = dp[i][j - 1]; low = min(up, left); dp[i][j] = low + toll[i][j]",
    "a tuple of them": "up, left = dp[i - 1][j], dp[i][j - 1]; dp[i][j] = min(up, left) + toll[i][j]",
    "aliases": "above, row = dp[i - 1], dp[i]; row[j] = min(above[j], row[j - 1]) + toll[i][j]",
    "a generator": "dp[i][j] = min(dp[a][b] for a, b in ((i - 1, j), (i, j - 1))) + toll[i][j]",
    "a list": "dp[i][j] = min([dp[i - 1][j], dp[i][j - 1]]) + toll[i][j]",
    "a scratch list": "ways = [dp[i - 1][j]]; ways.append(dp[i][j - 1]); dp[i][j] = min(ways) + toll[i][j]",
    "a walrus": "dp[i][j] = min(up := dp[i - 1][j], dp[i][j - 1]) + toll[i][j]",
}


@pytest.mark.parametrize("line", WAYS_TO_TAKE_THE_LESSER.values(), ids=WAYS_TO_TAKE_THE_LESSER)
def test_arrows_are_the_same_however_the_choice_is_written(line):
    table = main_table(GRID.format(line))
    write = last_write(table, 1, 2)
    assert (table.name, write.reads, write.chosen) == ("dp", ((0, 2), (1, 1)), ((0, 2),))
    assert write.foreign == (("toll", (1, 2)),)
    assert write.variables == (("i", "1"), ("j", "2"))
    assert table.traceback == [(2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
    assert table.answer_place == (2, 2)
    assert set(table.readers((1, 1))) == {(1, 2), (2, 1)}


@pytest.mark.parametrize("way", ["directly", "temporaries", "aliases", "a generator"])
def test_the_working_names_the_cells_and_then_their_values(way):
    write = last_write(main_table(GRID.format(WAYS_TO_TAKE_THE_LESSER[way])), 1, 2)
    assert working(write) == "dp[1][2] = min(dp[0][2], dp[1][1]) + toll[1][2] = min(8, 12) + 1 = 9"


def test_a_conditional_reads_its_branch_and_tests_the_rest():
    line = "dp[i][j] = toll[i][j] + (dp[i - 1][j] if dp[i - 1][j] < dp[i][j - 1] else dp[i][j - 1])"
    write = last_write(main_table(GRID.format(line)), 1, 2)
    assert (write.reads, write.chosen, write.tests) == (((0, 2),), ((0, 2),), ((1, 1),))


def test_a_helper_passes_on_what_it_was_given():
    table = main_table("""
        def plus(a, b):
            return (a + b) % 7
        dp = [1, 1, 0, 0, 0]
        for i in range(2, 5):
            dp[i] = plus(dp[i - 1], dp[i - 2])
    """)
    assert working(last_write(table, 4)) == "dp[4] = plus(3, 2) = 5"
    assert last_write(table, 4).reads == ((3,), (2,))


def test_the_winner_of_a_slice():
    table = main_table("""
        dp = [4, 2, 3, 0, 0, 0]
        for i in range(3, 6):
            dp[i] = min(dp[i - 3 : i]) + 5
        print(max(dp))
    """)
    assert working(last_write(table, 4)) == "dp[4] = min(dp[1], dp[2], dp[3]) + 5 = min(2, 3, 7) + 5 = 7"
    assert last_write(table, 4).chosen == ((1,),)
    assert table.traceback == [(5,), (2,)]


JUMPS = """
height = [3, 9, 4, 5]
dp = [0, 99, 99, 99]
for i in range(1, 4):
    best = 99
    for j in range(i):
        cost = dp[j] + abs(height[i] - height[j]) ** 2
        {}
    {}
print(dp[-1])
"""


def test_a_running_best_keeps_its_losers():
    write = last_write(main_table(JUMPS.format("best = min(best, cost)", "dp[i] = best")), 3)
    assert (write.reads, write.chosen) == (((0,), (1,), (2,)), ((2,),))


def test_if_better_into_a_temporary():
    write = last_write(main_table(JUMPS.format("if cost < best: best = cost", "dp[i] = best")), 3)
    assert (write.chosen, write.tests) == (((2,),), ((0,), (1,)))


def test_if_better_into_the_cell():
    table = main_table(JUMPS.format("if cost < dp[i]: dp[i] = cost", ""))
    assert (last_write(table, 3).chosen, last_write(table, 3).tests) == (((2,),), ((3,),))
    assert table.traceback == [(3,), (2,), (0,)]


def test_cells_that_only_guard_a_write_are_its_tests():
    table = main_table("""
        reach = [True] + [False] * 7
        for i in range(1, 8):
            for step in (3, 4):
                if i >= step and reach[i - step]:
                    reach[i] = True
                    break
        print("Yes" if reach[7] else "No")
    """)
    assert (last_write(table, 7).reads, last_write(table, 7).tests) == ((), ((4,),))
    assert table.traceback == [(7,), (4,), (0,)]


@pytest.mark.parametrize("reduce", ["dp[i + step] %= 5", "dp[i + step] = dp[i + step] % 5"])
def test_a_push_and_its_modulus_are_one_step(reduce):
    table = main_table(f"""
        dp = [1] + [0] * 6
        for i in range(5):
            for step in (1, 2):
                dp[i + step] += dp[i]
                {reduce}
        print(dp[5])
    """)
    write = last_write(table, 4)
    assert (len(table), table.rolls, table.traceback) == (10, False, None)
    assert working(write) == "dp[4] = (dp[4] + dp[3]) % 5 = (2 + 3) % 5 = 0"
    assert (write.reads, write.chosen) == (((4,), (3,)), ())


def test_tuple_assignment_gives_each_cell_its_own_part():
    table = main_table("""
        dp = [[1, 2], [0, 0], [0, 0]]
        for i in (1, 2):
            dp[i][0], dp[i][1] = dp[i - 1][1] * 2, dp[i - 1][0] + 10
    """)
    assert working(last_write(table, 2, 0)) == "dp[2][0] = dp[1][1] * 2 = 11 * 2 = 22"
    assert last_write(table, 2, 1).reads == ((1, 0),)


def test_a_negative_operand_keeps_its_meaning():
    table = main_table("""
        dp = [-3, 0, 0]
        for i in (1, 2):
            dp[i] = 1 - dp[i - 1] ** 2
    """)
    assert working(table.write(1)) == "dp[1] = 1 - dp[0] ** 2 = 1 - (-3) ** 2 = -8"


def test_a_cell_that_has_changed_since_is_not_named():
    table = main_table("""
        dp = [1, 1, 1]
        for i in range(2):
            old = dp[i]
            dp[i] = 50
            dp[i + 1] = old + 1
    """)
    assert working(table.write(2)) == "dp[1] = old + 1 = 1 + 1 = 2"


def test_the_programs_own_max_is_no_choice():
    recording = recorded("""
        def max(a, b):
            return a + b
        dp = [1, 1, 0, 0]
        for i in (2, 3):
            dp[i] = max(dp[i - 1], dp[i - 2])
        print(dp[3])
    """)
    table = recording.table("dp")
    assert (shown(table), table.traceback, last_write(table, 3).chosen) == ([1, 1, 2, 3], None, ())


def test_a_pair_is_read_whole():
    table = main_table("""
        dp = [(0, "")] * 3
        for i in (1, 2):
            dp[i] = (dp[i - 1][0] + 1, dp[i - 1][1] + "x")
    """)
    assert (
        working(table.write(2)) == "dp[2] = (dp[1][0] + 1, dp[1][1] + 'x') = (1 + 1, 'x' + 'x') = (2, 'xx')"
    )
    assert (table.write(2).reads, table.values.json(table.write(2).value)) == (((1,),), [2, "xx"])


def test_a_computed_index_that_wraps_is_said_but_one_that_means_to_is_not():
    table = main_table("""
        dp = [[0, 0], [0, 0], [0, 0]]
        for i in range(3):
            dp[i][-1] = dp[i - 1][1] + 1
    """)
    assert table.write(1).place == (0, 1)
    assert table.write(1).wrapped == (("dp", (2, 1), "dp[i - 1][1], i - 1 = -1", -1),)
    assert table.write(2).wrapped == ()


def test_the_answer_is_found_behind_a_long_running_best():
    recording = recorded("""
        dp, best = [0] * 6000, 0
        for i in range(1, 6000):
            dp[i] = max(dp[i - 1] + (1 if i < 4 else -1), 0)
            best = max(best, dp[i])
        print(best)
    """)
    assert recording.table("dp").traceback == [(3,), (2,), (1,), (0,)]
