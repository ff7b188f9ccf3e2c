"""Why a cell was not written, what was in scope, and which writes change anything."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tracing.recorded import recorded
from visualizer.languages.running import record
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Unreached

needs_cpp = pytest.mark.skipif(not (shutil.which("g++") or shutil.which("clang++")), reason="no compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no JDK")
RISING = """
nums = {}
dp = [1] * len(nums)
for i in range(len(nums)):
    for j in range(i):
        if nums[j] < nums[i]:
            dp[i] = max(dp[i], dp[j] + 1)
print(max(dp))
"""
PUSHING = """
coins = [3, 5]
dp = [0] + [99] * 9
for x in range(10):
    if dp[x] == 99:
        continue
    for k in range(2):
        if x + coins[k] < 10 and dp[x] + 1 < dp[x + coins[k]]:
            dp[x + coins[k]] = dp[x] + 1
print(dp[9])
"""
BODY = """
        int best = 0;
        for (int i = 0; i < n; i++) {
            dp[i] = 1;
            for (int j = 0; j < i; j++) {
                if (nums[j] >= nums[i]) continue;
                int longer = dp[j] + 1;
                if (longer > dp[i]) dp[i] = longer;
            }
            if (dp[i] > best) best = dp[i];
        }
        return best;
    }
}"""
CPP = "class Solution { public: int f(vector<int>& nums) { int n = nums.size(); vector<int> dp(n);"
JAVA = "class Solution { public int f(int[] nums) { int n = nums.length; int[] dp = new int[n];"


def told(table, *place):
    return [(one.line, one.working, one.outcome) for one in table.refusals(place, None)]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 5), min_size=2, max_size=6))
def test_every_failed_test_and_every_change_is_found(rest):
    nums = [1, 2, 3, *rest]
    table = recorded(RISING.format(nums)).table("dp", unrolled=False)
    dp, changes = [1] * len(nums), []
    for i, value in enumerate(nums):
        assert told(table, i) == [(5, f"{other} < {value}", "False") for other in nums[:i] if other >= value]
        for j in (j for j in range(i) if nums[j] < value):
            changes.append(dp[j] + 1 > dp[i])
            dp[i] = max(dp[i], dp[j] + 1)
    assert list(table.changing_writes) == [number for number, did in enumerate(changes, 1) if did]


def test_a_cell_that_is_pushed_to():
    table = recorded(PUSHING).table("dp", unrolled=False)
    assert told(table, 8) == [(7, "5 + 3 < 10 and 1 + 1 < 2", "False")]
    assert table.refusals((8,), None)[0].variables == (("x", "5"), ("k", "0"))
    assert not table.refusals((8,), 1)


def test_nothing_is_claimed_of_an_index_that_changes_after_the_test():
    source = "dp = [0] * 6\nk = 0\nfor x in [1, 0, 1, 0, 1]:\n  if x:\n    k += 1\n    dp[k] = dp[k - 1] + x"
    table = recorded(source).table("dp", unrolled=False)
    assert [told(table, at) for at in range(6)] == [[]] * 6


def test_a_variable_that_a_pass_leaves_alone():
    table = recorded("""
        hold, sold = -99, 0
        for p in [7, 1, 5, 3]:
            if sold - p > hold:
                hold = sold - p
            sold = max(sold, hold + p)
        print(sold)
    """).table("variables")
    hold, sold = map(list(table.dimensions[1].keys).index, ("hold", "sold"))
    assert [told(table, row, hold) for row in range(5)] == [[], [], [], [(3, "0 - 5 > (-1)", "False")], []]
    assert not told(table, 3, sold)
    assert table.scope(4) == (("p", "7"),)


def test_a_loop_that_stops_short():
    table = recorded("dp = [1] * 6\nfor i in range(2, 5):\n    dp[i] = dp[i - 1] + dp[i - 2]").table("dp")
    assert table.unreached((5,)) == [Unreached(2, "i", 5, (2, 4), ())]
    assert table.unreached((3,)) == []
    assert table.scope(2) == (("i", "3"),)


@needs_cpp
def test_a_letter_is_shown_and_a_string_that_changed_unseen_is_not():
    source = """class Solution { public: int f(string s) {
        string a = "ab", b = "ab", c = "ab";
        for (char& x : a) x = 'z';
        swap(b[0], b[1]);
        c.at(0) = 'z';
        vector<int> dp(5, 1);
        for (int i = 1; i <= 4; i++) if (s[i - 1] != '0') dp[i] += dp[i - 1];
        return dp[4] + (a + b + c).size();
    }};"""
    table = record(Program(source, 's = "1302"')).table("dp")
    assert told(table, 3) == [(7, "'0' != '0'", "false")]
    assert dict(table.scope(1)) == {"i": "1", "s": '"1302"'}


@pytest.mark.parametrize(
    "source",
    [pytest.param(CPP + BODY + ";", marks=needs_cpp), pytest.param(JAVA + BODY, marks=needs_java)],
    ids=["cpp", "java"],
)
def test_compiled_languages(source):
    table = record(Program(source, "nums = [4,9,2,5,10]")).table("dp", unrolled=False)
    assert told(table, 3) == [(6, "9 >= 5", "true"), (8, "2 > 2", "false")]
    scope = dict(table.scope(table.history((3,))[-1]))
    assert scope == {"longer": "2", "j": "0", "i": "3", "best": "2", "n": "5"}


@pytest.mark.parametrize(
    ("rest", "turned"),
    [
        ("  else:\n    dp[i] = dp[i - 1]", []),
        ("    continue\n  dp[i] = dp[i - 1]", []),
        ("  elif i == 2:\n    dp[i] = dp[i - 1]", [4]),
        ("  else:\n    dp[i - 1] = dp[i - 2]", [2, 4]),
    ],
)
def test_a_cell_that_the_other_branch_writes_was_not_turned_away(rest, turned):
    source = f"dp = [1] * 6\nfor i in range(2, 6):\n  if i % 2:\n    dp[i] = dp[i - 1] + 1\n{rest}"
    table = recorded(source).table("dp", unrolled=False)
    assert [
        at for at in range(6) if any(outcome == "0" or outcome == "False" for *_, outcome in told(table, at))
    ] == turned
    assert not told(table, 5)
