"""Named rulers, bit masks and tables of states, from real runs."""

import csv
import shutil
from functools import cache

import pytest

from visualizer.base.messages import say
from visualizer.cli import main
from visualizer.languages.running import record
from visualizer.scene.model import Role
from visualizer.scene.playing import Playing
from visualizer.scene.program.show import program_show
from visualizer.solver.program.program import Program
from visualizer.solver.trace import EVERYTHING

needs_cpp = pytest.mark.skipif(not (shutil.which("g++") or shutil.which("clang++")), reason="no compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no JDK")
SUMS = """\
def sums(nums):
    n = len(nums)
    dp = [0] * (1 << n)
    for m in range(1, 1 << n):
        for j in range(n):
            bit = 1 << j
            if {test}:
                dp[m] = dp[m - bit] + nums[j]
    return dp[-1]
"""
SUMS_IN_BRACES = """\
class Solution {{
    {public} int sums({array} nums) {{
        {table};
        for (int m = 1; m < 8; m++)
            for (int j = 0; j < 3; j++)
                if ((m & (1 << j)) != 0) dp[m] = dp[m ^ (1 << j)] + nums[j];
        return dp[7];
    }}
}};
"""
RISING = """\
def best(a, k):
    memo = {}
    def go(i, used, last):
        if (i, used, last) in memo:
            return memo[i, used, last]
        most = 0 if i == len(a) else go(i + 1, used, last)
        if i < len(a) and used < k and a[i] > last:
            most = max(most, a[i] + go(i + 1, used + 1, a[i]))
        memo[i, used, last] = most
        return most
    return go(0, 0, 0)
"""
ITEMS = [3, 1, 4, 2, 6, 5]
GIVEN = f"a = {ITEMS}, k = 3"
ONES = """\
class Solution {{
    {table};
    int go(int i, int ones, int tight) {{
        if (i == 3) return ones;
        if (f[i][ones][tight] != 0) return f[i][ones][tight];
        int top = tight == 1 ? 3 - i : 9, total = 0;
        for (int d = 0; d <= top; d++) total += go(i + 1, ones + (d == 1 ? 1 : 0), d == top ? tight : 0);
        return f[i][ones][tight] = total;
    }}
    {public} int count(int n) {{ return go(0, 0, 1); }}
}};
"""


@cache
def played(source, given):
    return program_show(record(Program(source, given)), Playing("trace"), source=source)


def finished(source, given):
    show = played(source, given)
    return show.scene(show.steps).panels[-1]


def lines(axis, count):
    return {say(one.name): [*map(one.text, range(count))] for one in axis.beside}


def states_on(panel):
    """Each row of each block, as its arguments and its value."""
    names = [panel.columns.label(column) for column in range(panel.shape[1])]
    pitch = [*names, ""].index("") + 1
    rows = [
        line[at : at + pitch - 1] for line in panel.texts(EVERYTHING) for at in range(0, len(names), pitch)
    ]
    return {tuple(int(text.split()[0]) for text in row[:-1]): row[-1] for row in rows if row[0]}


def rising_memo():
    scope = {}
    exec(RISING.replace("return go(0, 0, 0)", "return go(0, 0, 0), memo"), scope)
    return scope["best"](ITEMS, 3)[1]


def test_a_pass_and_its_item_are_named_apart():
    source = """\
def best(w, cap):
    dp = [0] * (cap + 1)
    for i in range(len(w)):
        for c in range(cap, w[i] - 1, -1):
            dp[c] = max(dp[c], dp[c - w[i]] + w[i])
    return dp[cap]
"""
    rows = finished(source, "w = [2,3,4], cap = 7").rows
    assert (say(rows.name), lines(rows, 4)) == ("pass", {"w[i]": ["", "2", "3", "4"]})


@pytest.mark.parametrize(
    "source",
    [
        *(SUMS.format(test=test) for test in ("m >> j & 1", "(1 << j) & m", "m & bit", "(m >> j) % 2")),
        pytest.param(
            SUMS_IN_BRACES.format(public="public:", array="vector<int>&", table="vector<int> dp(8)"),
            marks=needs_cpp,
        ),
        pytest.param(
            SUMS_IN_BRACES.format(public="public", array="int[]", table="int[] dp = new int[8]"),
            marks=needs_java,
        ),
    ],
    ids=["shifted", "anded", "named", "remainder", "cpp", "java"],
)
def test_a_mask_is_in_binary_beside_the_items_that_it_picks(source):
    assert lines(finished(source, "nums = [5,7,9]").columns, 8) == {
        "binary": ["000", "001", "010", "011", "100", "101", "110", "111"],
        "{nums[j]}": ["{}", "{5}", "{7}", "{5,7}", "{9}", "{5,9}", "{7,9}", "{5,7,9}"],
    }


def test_in_a_long_list_each_sum_stands_over_its_items_and_the_rulers_spell_its_mask():
    panel = finished(SUMS.format(test="m >> j & 1"), "nums = [1,2,4,8,16]")
    for row, texts in enumerate(panel.texts(EVERYTHING)):
        for column, text in enumerate(texts):
            value, picks = text.split("\n")
            binary = panel.rows.beside[0].text(row) + panel.columns.beside[0].text(column)
            assert int(value) == sum(map(int, filter(None, picks[1:-1].split(","))))
            assert int(value) == int(binary.replace("·", ""), 2)


@pytest.mark.parametrize(
    "line",
    [
        "dp[mask] = dp[mask >> 1] + (mask & 1)",
        "dp[mask] = dp[mask - (mask & -mask)] + 1",
        "dp[mask] = dp[mask - 1] + (n >> mask & 1)",
        "dp[mask] = dp[mask - 1] + (mask >> 1 & 1)",
    ],
)
def test_a_name_or_other_bit_arithmetic_makes_no_mask(line):
    source = f"""\
def count(n):
    dp = [0] * n
    for mask in range(n):
        odd = [j for j in range(3) if mask >> j & 1]
    for mask in range(1, n):
        {line}
    return dp[-1]
"""
    assert not finished(source, "n = 8").columns.beside


def test_sparse_states_have_a_row_each_with_the_values_of_a_plain_run():
    panel, memo = finished(RISING, GIVEN), rising_memo()
    assert [panel.columns.label(column) for column in range(6)] == ["i", "used", "last", "memo", "", "i"]
    assert states_on(panel) == {state: str(value) for state, value in memo.items()}
    assert played(RISING, GIVEN).layers == 1


def test_arrows_and_the_traceback_join_the_rows_of_the_states_that_were_read():
    show = played(RISING, GIVEN)
    table, texts = show.table, finished(RISING, GIVEN).texts(EVERYTHING)

    def keys_at(cell):
        return [int(text.split()[0]) for text in texts[cell[0]][cell[1] - 3 : cell[1]]]

    for number in range(1, len(table) + 1):
        write, arrows = table.write(number), show.scene(show.step_of_write(number)).panels[-1].arrows
        assert sorted(keys_at(one.tail) for one in arrows) == sorted(map(table.keys, write.reads))
        assert all(keys_at(one.head) == table.keys(write.place) for one in arrows)
    (trail,) = (one for one in finished(RISING, GIVEN).trails if one.role is Role.PATH)
    assert sorted(map(keys_at, trail.cells.tolist())) == sorted(map(table.keys, table.traceback))


def test_a_click_on_an_argument_asks_about_its_state():
    show = played(RISING, GIVEN)
    assert say(show.asked(show.steps, 0, (0, 1)).explanation.title) == "Cell memo[0, 0, 0]"


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(ONES.format(public="public:", table="int f[20][20][2] = {}"), marks=needs_cpp),
        pytest.param(
            ONES.format(public="public", table="int[][][] f = new int[20][20][2]"), marks=needs_java
        ),
    ],
    ids=["cpp", "java"],
)
def test_a_memo_in_an_array_lists_only_the_states_that_were_reached(source):
    states = states_on(finished(source, "n = 321"))
    assert states[0, 0, 1] == str("".join(map(str, range(322))).count("1"))
    assert len(states) == 8


def test_a_full_table_keeps_its_slices():
    source = """\
from functools import cache
def paths(n):
    @cache
    def go(x, y, z):
        return sum(go(*to) for to in ((x - 1, y, z), (x, y - 1, z), (x, y, z - 1)) if min(to) >= 0) or 1
    return go(n, n, n)
"""
    assert played(source, "n = 2").layers == 3


def test_a_csv_has_a_line_for_each_state(tmp_path):
    program, given, out = (tmp_path / name for name in ("best.py", "in.txt", "out.csv"))
    program.write_text(RISING)
    given.write_text(GIVEN)
    assert main(["trace", str(program), str(given), "-o", str(out)]) == 0
    header, *rows = csv.reader(out.read_text().splitlines())
    assert header == ["i", "used", "last", "memo"]
    assert [[*map(int, row)] for row in rows] == sorted([*key, value] for key, value in rising_memo().items())


def test_a_wide_mask_among_states_is_in_groups_too_short_to_be_rounded():
    source = """\
from functools import cache
def distinct(n):
    @cache
    def go(i, seen, odd):
        free = [d for d in (1, 4, 9) if not seen >> d & 1]
        return 1 if i == n else sum(go(i + 1, seen | 1 << d, d % 2) for d in free)
    return go(0, 0, 0)
"""
    panel = finished(source, "n = 2")
    assert panel.columns.are_headings
    assert lines(panel.columns, 5)[""] == ["", "{d}", "9–8", "7–4", "3–0"]
    assert panel.texts(EVERYTHING)[-1] == ["2", "528\n{4,9}", "10", "0001", "0000", "1", "1"]


def test_a_diagonal_does_not_name_the_columns():
    source = """\
def mirror(s):
    n = len(s)
    dp = [[0] * n for _ in range(n)]
    for i in range(n):
        dp[i][i] = 1
    for gap in range(1, n):
        for i in range(n - gap):
            j = i + gap
            dp[i][j] = dp[i + 1][j - 1] + 2 if s[i] == s[j] else max(dp[i + 1][j], dp[i][j - 1])
    return dp[0][n - 1]
"""
    scene = program_show(record(Program(source, 's = "bbbab"')), Playing("trace")).scene(0)
    panel = scene.panels[scene.main_place]
    assert panel.index_names() == "i: s[i] \\ j: s[j]"
    assert say(panel.caption).endswith("Beside each i is its item of s. Beside each j is its item of s.")
