"""Small programs of many kinds, each recorded once."""

from functools import cache

from visualizer.languages.running import record
from visualizer.scene.playing import Playing
from visualizer.scene.program.show import program_show
from visualizer.solver.program.program import Program

PROGRAMS = {
    "common": Program(
        """def common(a, b):
    dp = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, first in enumerate(a, 1):
        for j, second in enumerate(b, 1):
            if first == second:
                dp[i][j] = dp[i - 1][j - 1] + 1
            else:
                dp[i][j] = max(dp[i - 1][j], dp[i][j - 1])
    return dp[-1][-1]
""",
        'a = "stone", b = "longest"',
    ),
    "grid": Program(
        """def cheapest(grid):
    h, w = len(grid), len(grid[0])
    dp = [[float("inf")] * w for _ in range(h)]
    dp[0][0] = grid[0][0]
    for r in range(h):
        for c in range(w):
            if r or c:
                up = dp[r - 1][c] if r else float("inf")
                left = dp[r][c - 1] if c else float("inf")
                dp[r][c] = min(up, left) + grid[r][c]
    return dp[h - 1][w - 1]
""",
        "grid = [[1,3,1,2],[1,-5,1,7],[4,2,1,1]]",
    ),
    "coins": Program(
        """def fewest(coins, amount):
    dp = [10**9] * (amount + 1)
    dp[0] = 0
    for x in range(1, amount + 1):
        dp[x] = min([dp[x - c] + 1 for c in coins if c <= x] + [10**9])
    return dp[amount]
""",
        "coins = [4,7,9], amount = 43",
    ),
    "rising": Program(
        """def rising(nums):
    dp = [1] * len(nums)
    for i in range(len(nums)):
        for j in range(i):
            if nums[j] < nums[i]:
                dp[i] = max(dp[i], dp[j] + 1)
    return max(dp)
""",
        "nums = [10,9,2,5,3,7,101,18]",
    ),
    "rolling": Program(
        """def pack(weights, values, room):
    dp = [0] * (room + 1)
    for w, v in zip(weights, values):
        for c in range(room, w - 1, -1):
            dp[c] = max(dp[c], dp[c - w] + v)
    return dp[room]
""",
        "weights = [3,4,2], values = [30,50,15], room = 8",
    ),
    "slices": Program(
        """def walks(n, moves):
    dp = [[[0] * n for _ in range(n)] for _ in range(moves + 1)]
    dp[0][0][0] = 1
    for k in range(1, moves + 1):
        for r in range(n):
            for c in range(n):
                dp[k][r][c] = dp[k - 1][(r + 1) % n][c] + dp[k - 1][r][(c + 1) % n]
    return dp[moves][1][2]
""",
        "n = 3, moves = 3",
    ),
    "ragged": Program(
        """def pascal(n):
    rows = [[1] * (i + 1) for i in range(n)]
    for i in range(2, n):
        for j in range(1, i):
            rows[i][j] = rows[i - 1][j - 1] + rows[i - 1][j]
    return rows[n - 1][n // 2]
""",
        "n = 7",
    ),
    "cached": Program(
        """def stairs(n):
    @cache
    def go(i):
        if i < 2:
            return 1
        return go(i - 1) + go(i - 2)
    return go(n)
""",
        "n = 6",
    ),
    "memo": Program(
        """def splits(s, words):
    seen = {}
    def go(rest):
        if rest in seen:
            return seen[rest]
        ways = int(not rest)
        for word in words:
            if rest.startswith(word):
                ways += go(rest[len(word):])
        seen[rest] = ways
        return ways
    return go(s)
""",
        's = "catsanddog", words = ["cat","cats","and","sand","dog"]',
    ),
    "tested": Program(
        """def breaks(s, words):
    ok = [False] * (len(s) + 1)
    ok[0] = True
    for i in range(1, len(s) + 1):
        for j in range(i):
            if ok[j] and s[j:i] in words:
                ok[i] = True
    return ok[-1]
""",
        's = "applepenapplepenapplepen", words = ["apple","pen"]',
    ),
    "pairs": Program(
        """def chances(n):
    dp = [(0.0, 0)] * (n + 1)
    dp[0] = (1.0, 0)
    for i in range(1, n + 1):
        dp[i] = (dp[i - 1][0] / 3, dp[i - 1][1] - 1)
    return dp[n][1]
""",
        "n = 5",
    ),
    "overshoot": Program(
        """def paths(n):
    dp = [[1] * n for _ in range(n)]
    for i in range(1, n):
        for j in range(1, n + 1):
            dp[i][j] = dp[i - 1][j] + dp[i][j - 1]
    return dp[-1][-1]
""",
        "n = 4",
    ),
    "wraps": Program(
        """def rob(nums):
    dp = [0] * len(nums)
    for i in range(len(nums)):
        dp[i] = max(dp[i - 1], dp[i - 2] + nums[i])
    return dp[-1]
""",
        "nums = [2,7,9,3,1]",
    ),
    "shared": Program(
        """def paths(n):
    dp = [[1] * n] * n
    for i in range(1, n):
        for j in range(1, n):
            dp[i][j] = dp[i - 1][j] + dp[i][j - 1]
    return dp[-1][-1]
""",
        "n = 3",
    ),
    "texts": Program(
        """dp = ["=1+1", -5, "<b>x</b>|", "@a", ""]
for i in range(4, 5):
    dp[i] = dp[i - 2] + "\\x01é"  # ``` </script><i>\x02
dp[1] = dp[1] + 0
dp[0] = dp[0] + ""
print(dp[4])
"""
    ),
    "deep": Program(
        """def climb(cost):
    @cache
    def go(i):
        if i == 0:
            return 0
        return go(0) + cost[i] + go(i + 1)
    return go(1)
""",
        "cost = [1,2,3]",
    ),
    "scalars": Program("a, b = 0, 1\nfor _ in range(10):\n    a, b = b, a + b\nprint(a)\n"),
    "formula": Program("n = 10\nprint(n * (n + 1) // 2)\n"),
    "raises": Program("x = 1\nraise ValueError('<b>\\x01\\ud800')\nprint(x)\n"),
}


@cache
def recorded(name):
    return record(PROGRAMS[name])


def shown(name, **playing):
    return program_show(recorded(name), Playing("trace", **playing), source=PROGRAMS[name].source)
