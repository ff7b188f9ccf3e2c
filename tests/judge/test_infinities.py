"""An infinity that leaks into the answer, and large answers that are none."""

import shutil

import pytest

from visualizer.base.messages import say
from visualizer.judge.cases import run_cases
from visualizer.solver.program.program import Program

TABLE = """def fewest(coins, amount):
    dp = [0] + [BIG] * amount
    for total in range(1, amount + 1):
        for coin in coins:
            if coin <= total:
                dp[total] = min(dp[total], dp[total - coin] + 1)
    return dp[amount]
"""
CACHED = """def fewest(coins, amount):
    @cache
    def go(left):
        if left <= 0:
            return BIG if left else 0
        return 1 + min(go(left - coin) for coin in coins)
    return go(amount)
"""
VARIABLE = """def fewest(coins, amount):
    best = BIG
    for coin in coins:
        if amount % coin == 0 and amount // coin < best:
            best = amount // coin
    return best
"""
MOST = TABLE.replace("[BIG]", "[-(BIG)]").replace("min(", "max(")
PRINTED = TABLE + "print(fewest([2, 4], 7))\n"
CPP = """class Solution {
    int dp[99];
public:
    int fewest(vector<int>& coins, int amount) {
        FILL; dp[0] = 0;
        for (int total = 1; total <= amount; total++)
            if (total >= coins[0]) dp[total] = dp[total - coins[0]] + STEP;
        return dp[amount];
    }
};
"""
JAVA = """class Solution {
    static final int INF = Integer.MAX_VALUE / 2;
    int go(int[] coins, int left) {
        if (left <= 0) return left == 0 ? 0 : INF;
        return 1 + Math.min(go(coins, left - coins[0]), go(coins, left - coins[1]));
    }
    public int fewest(int[] coins, int amount) { return go(coins, amount); }
}
"""
ODD = "coins = [2,4], amount = 7"


def said(source, given=ODD, **more):
    recording = run_cases(Program(source, given, **more)).recording
    assert recording.error is None
    return [say(one.message) for one in recording.warnings if one.kind == "infinity"]


@pytest.mark.parametrize(
    "source", [TABLE, CACHED, VARIABLE, MOST], ids=["table", "cached", "variable", "most"]
)
@pytest.mark.parametrize(("big", "named"), [("float('inf')", "inf"), ("10**9 + 1", "1000000001")])
def test_it_is_named(source, big, named):
    [message] = said(source.replace("BIG", big))
    assert named in message
    assert not said(source.replace("BIG", big), "coins = [2,4], amount = 8")


@pytest.mark.parametrize("big", ["1e9", "int(1e9)", "sys.maxsize", "1 << 60", "0x3f3f3f3f", "999999"])
def test_in_any_spelling(big):
    assert said(CACHED.replace("BIG", big))


def test_in_a_whole_program_and_in_a_list():
    assert said(PRINTED.replace("BIG", "10**18"), "")
    assert said(TABLE.replace("BIG", "10**18").replace("return dp[amount]", "return dp"))


@pytest.mark.parametrize(
    ("tool", "source", "named"),
    [
        ("g++", CPP.replace("FILL", "memset(dp, 0x3f, sizeof dp)").replace("STEP", "1"), "0x3f3f3f3f"),
        ("g++", CPP.replace("FILL", "fill(dp, dp + 99, INT_MIN)").replace("STEP", "2"), "INT_MIN"),
        ("javac", JAVA, "1073741823"),
    ],
    ids=["memset", "limit", "java"],
)
def test_compiled_languages(tool, source, named):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    [message] = said(source)
    assert named in message


@pytest.mark.parametrize(
    ("body", "given"),
    [
        ("best = 10**9\n    for x in a: best = min(best, x)\n    return best", "[1000000000]"),
        ("best = 10**9\n    for x in a: best = min(best, x + x)\n    return best", "[499999999]"),
        ("return min(10**9, a[0] ** 9)", "[77]"),
        ("dp = [10**6] * 2\n    dp[1] = dp[0] + a[0]\n    return dp[1]", "[3]"),
        ("best = 10**18\n    for x in a: best = min(best, 10**9 - x)\n    return best", "[3, 4]"),
        ("TOP = 10**9\n    dp = [0]\n    for x in a: dp[0] = TOP - x\n    return dp[0]", "[3, 4]"),
        ("return max(10**9 - x for x in a)", "[3, 4]"),
        ("dp = [0, 0]\n    dp[1] = (dp[0] - a[0]) % (10**9 + 7)\n    return dp[1]", "[3]"),
        ("M = 10**9 + 7\n    dp = [-a[0] % 5 - 5]\n    if dp[0] < 0: dp[0] += M\n    return dp[0]", "[3]"),
        ("dp = [1]\n    for i in range(31): dp.append(dp[-1] * 2)\n    return min(dp[-1] - 1, 2**31)", "[1]"),
    ],
)
def test_a_large_answer_is_no_infinity(body, given):
    assert not said(f"def f(a):\n    {body}\n", f"a = {given}")


def test_an_infinity_that_is_expected_is_no_fault():
    assert not said(TABLE.replace("BIG", "10**9"), expected="1000000000")
