"""Right programs in many layouts, each with a slip that a student might make."""

from typing import NamedTuple


class Bug(NamedTuple):
    problem: str
    right: str
    old: str
    new: str

    @property
    def source(self):
        assert self.old in self.right
        return self.right.replace(self.old, self.new, 1)


KNAPSACK = """\
n, cap = map(int, input().split())
best = [0] * (cap + 1)
for _ in range(n):
    w, v = map(int, input().split())
    for j in range(cap, w - 1, -1):
        best[j] = max(best[j], best[j - w] + v)
print(best[cap])
"""
KNAPSACK_FULL = """\
n, cap = map(int, input().split())
items = [tuple(map(int, input().split())) for _ in range(n)]
t = [[0] * (n + 1) for _ in range(cap + 1)]
for i, (w, v) in enumerate(items):
    for c in range(cap + 1):
        t[c][i + 1] = t[c][i]
        if c >= w:
            t[c][i + 1] = max(t[c][i], t[c - w][i] + v)
print(t[cap][n])
"""
WAYS = """\
class Solution:
    def change(self, amount, coins):
        ways = [0] * (amount + 1)
        ways[0] = 1
        for c in coins:
            for a in range(1, amount + 1):
                if a >= c:
                    ways[a] += ways[a - c]
        return ways[amount]
"""
COINS = """\
class Solution:
    def coinChange(self, coins, amount):
        big = amount + 1
        dp = [big] * (amount + 1)
        dp[0] = 0
        for a in range(1, amount + 1):
            for c in coins:
                if c <= a:
                    dp[a] = min(dp[a], dp[a - c] + 1)
        return dp[amount] if dp[amount] < big else -1
"""
LCS = """\
class Solution:
    def longestCommonSubsequence(self, a, b):
        dp = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
        for i in range(1, len(a) + 1):
            for j in range(1, len(b) + 1):
                if a[i - 1] == b[j - 1]:
                    dp[i][j] = dp[i - 1][j - 1] + 1
                else:
                    dp[i][j] = max(dp[i - 1][j], dp[i][j - 1])
        return dp[-1][-1]
"""
LCS_OF_SUFFIXES = """\
class Solution:
    def longestCommonSubsequence(self, a, b):
        @cache
        def go(i, j):
            if i == len(a) or j == len(b):
                return 0
            if a[i] == b[j]:
                return 1 + go(i + 1, j + 1)
            return max(go(i + 1, j), go(i, j + 1))
        return go(0, 0)
"""
EDITS = """\
class Solution:
    def minDistance(self, a, b):
        d = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
        for i in range(len(a) + 1):
            d[i][0] = i
        for j in range(len(b) + 1):
            d[0][j] = j
        for i in range(1, len(a) + 1):
            for j in range(1, len(b) + 1):
                if a[i - 1] == b[j - 1]:
                    d[i][j] = d[i - 1][j - 1]
                else:
                    d[i][j] = 1 + min(d[i - 1][j], d[i][j - 1], d[i - 1][j - 1])
        return d[-1][-1]
"""
EDITS_IN_A_ROW = """\
class Solution:
    def minDistance(self, a, b):
        d = [0] * (len(b) + 1)
        for j in range(len(b) + 1):
            d[j] = j
        for i in range(1, len(a) + 1):
            corner = d[0]; d[0] = i
            for j in range(1, len(b) + 1):
                up = d[j]
                d[j] = corner if a[i - 1] == b[j - 1] else 1 + min(corner, up, d[j - 1])
                corner = up
        return d[-1]
"""
LIS = """\
class Solution:
    def lengthOfLIS(self, nums):
        dp = [1] * len(nums)
        for i in range(len(nums)):
            for j in range(i):
                if nums[j] < nums[i]:
                    dp[i] = max(dp[i], dp[j] + 1)
        return max(dp)
"""
ROB = """\
class Solution:
    def rob(self, nums):
        if len(nums) == 1:
            return nums[0]
        dp = [0] * len(nums)
        dp[0] = nums[0]
        dp[1] = max(nums[0], nums[1])
        for i in range(2, len(nums)):
            dp[i] = max(dp[i - 1], dp[i - 2] + nums[i])
        return dp[-1]
"""
FROG = """\
n = int(input())
h = list(map(int, input().split()))
cost = [10**9] * n
cost[0] = 0
for i in range(n):
    for step in (1, 2):
        if i + step < n:
            cost[i + step] = min(cost[i + step], cost[i] + abs(h[i] - h[i + step]))
print(cost[-1])
"""
HALVES = """\
class Solution:
    def canPartition(self, nums):
        if sum(nums) % 2:
            return False
        half = sum(nums) // 2
        can = [True] + [False] * half
        for x in nums:
            for t in range(half, x - 1, -1):
                can[t] = can[t] or can[t - x]
        return can[half]
"""
SQUARE = """\
class Solution:
    def maximalSquare(self, m):
        side = [[0] * (len(m[0]) + 1) for _ in range(len(m) + 1)]
        for i in range(len(m)):
            for j in range(len(m[0])):
                if m[i][j] == "1":
                    side[i + 1][j + 1] = 1 + min(side[i][j], side[i][j + 1], side[i + 1][j])
        return max(map(max, side)) ** 2
"""
PALINDROME = """\
class Solution:
    def longestPalindromeSubseq(self, s):
        n = len(s)
        dp = [[0] * n for _ in range(n)]
        for i in range(n - 1, -1, -1):
            dp[i][i] = 1
            for j in range(i + 1, n):
                dp[i][j] = dp[i + 1][j - 1] + 2 if s[i] == s[j] else max(dp[i + 1][j], dp[i][j - 1])
        return dp[0][n - 1]
"""
LIS_IN_CPP = """\
class Solution {
public:
    int lengthOfLIS(vector<int>& a) {
        vector<int> f(a.size(), 1);
        for (int i = 0; i < a.size(); i++)
            for (int j = 0; j < i; j++)
                if (a[j] < a[i]) f[i] = max(f[i], f[j] + 1);
        return *max_element(f.begin(), f.end());
    }
};
"""
COINS_IN_JAVA = """\
class Solution {
    public int coinChange(int[] coins, int amount) {
        int[] dp = new int[amount + 1];
        Arrays.fill(dp, 1000000);
        dp[0] = 0;
        for (int c : coins)
            for (int a = c; a <= amount; a++) dp[a] = Math.min(dp[a], dp[a - c] + 1);
        return dp[amount] >= 1000000 ? -1 : dp[amount];
    }
}
"""
# These keep other numbers than the gallery's programs do.
ROB_ENDING_HERE = """\
class Solution:
    def rob(self, nums):
        dp = [0] * (len(nums) + 3)
        for i, x in enumerate(nums):
            dp[i + 3] = x + max(dp[i + 1], dp[i])
        return max(dp[-1], dp[-2])
"""
KNAPSACK_SORTED = KNAPSACK_FULL.replace("t = [[", "items.sort()\nt = [[")
KNAPSACK_EXACT = KNAPSACK.replace("[0] * (cap + 1)", "[0] + [-10**18] * cap").replace(
    "print(best[cap])", "print(max(best))"
)
LIS_FROM_HERE = """\
class Solution:
    def lengthOfLIS(self, nums):
        dp = [1] * len(nums)
        for i in reversed(range(len(nums))):
            for j in range(i + 1, len(nums)):
                if nums[i] < nums[j]:
                    dp[i] = max(dp[i], dp[j] + 1)
        return max(dp)
"""

_COINS_OUTSIDE = "for c in coins:\n            for a in range(1, amount + 1):"
_COINS_INSIDE = "for a in range(1, amount + 1):\n            for c in coins:"
BUGS = {
    "loop direction": Bug("knapsack", KNAPSACK, "range(cap, w - 1, -1)", "range(w, cap + 1)"),
    "loop stops short": Bug("knapsack", KNAPSACK, "w - 1, -1", "w, -1"),
    "transposed, strict": Bug("knapsack", KNAPSACK_FULL, "c >= w", "c > w"),
    "row not copied": Bug("knapsack", KNAPSACK_FULL, "        t[c][i + 1] = t[c][i]\n", ""),
    "loop order": Bug("coin-ways", WAYS, _COINS_OUTSIDE, _COINS_INSIDE),
    "small infinity": Bug("fewest-coins", COINS, "amount + 1\n", "20\n"),
    "no minimum": Bug("fewest-coins", COINS, "min(dp[a], dp[a - c] + 1)", "dp[a - c] + 1"),
    "off by one": Bug("common-subsequence", LCS, "range(1, len(b) + 1)", "range(2, len(b) + 1)"),
    "wrong neighbour": Bug("common-subsequence", LCS, "dp[i - 1][j - 1] + 1", "dp[i - 1][j] + 1"),
    "memo of suffixes": Bug("common-subsequence", LCS_OF_SUFFIXES, "go(i + 1, j + 1)", "go(i + 1, j)"),
    "base case": Bug("edit-distance", EDITS, "d[i][0] = i", "pass"),
    "no replacement": Bug("edit-distance", EDITS, ", d[i - 1][j - 1])", ")"),
    "late corner": Bug("edit-distance", EDITS_IN_A_ROW, "corner = d[0]; d[0] = i", "d[0] = i; corner = d[0]"),
    "not strict": Bug("increasing-subsequence", LIS, "] < nums", "] <= nums"),
    "no maximum": Bug("increasing-subsequence", LIS, "max(dp[i], dp[j] + 1)", "dp[j] + 1"),
    "last cell": Bug("increasing-subsequence", LIS, "max(dp)", "dp[-1]"),
    "second house": Bug("house-robber", ROB, "max(nums[0], nums[1])", "nums[1]"),
    "pushed, small infinity": Bug("frog", FROG, "10**9", "1000"),
    "reused item": Bug("equal-halves", HALVES, "range(half, x - 1, -1)", "range(x, half + 1)"),
    "reused item, of 0 and 1": Bug(
        "equal-halves", HALVES.replace("[True] + [False]", "[1] + [0]"), "(half, x - 1, -1)", "(x, half + 1)"
    ),
    "no diagonal": Bug("largest-square", SQUARE, "side[i][j], ", ""),
    "fill order": Bug("palindromic-subsequence", PALINDROME, "range(n - 1, -1, -1)", "range(n)"),
    "inner neighbour": Bug("palindromic-subsequence", PALINDROME, "dp[i][j - 1]", "dp[i + 1][j - 1]"),
    "C++": Bug("increasing-subsequence", LIS_IN_CPP, "] < a[", "] <= a["),
    "Java": Bug("fewest-coins", COINS_IN_JAVA, "int a = c; a <= amount; a++", "int a = amount; a >= c; a--"),
    "ending here": Bug("house-robber", ROB_ENDING_HERE, "max(dp[i + 1], dp[i])", "dp[i + 1]"),
    "ending here, last cell": Bug("house-robber", ROB_ENDING_HERE, "max(dp[-1], dp[-2])", "dp[-1]"),
    "sorted": Bug("knapsack", KNAPSACK_SORTED, "c >= w", "c > w"),
    "exact weight": Bug("knapsack", KNAPSACK_EXACT, "range(cap, w - 1, -1)", "range(w, cap + 1)"),
    "from here": Bug("increasing-subsequence", LIS_FROM_HERE, "] < nums", "] <= nums"),
}
