"""Right solutions in several styles, for the tests to spoil."""

from visualizer.languages.model import Submission
from visualizer.solver.catalogue import PROBLEMS

NEED = """\
def need(dungeon):
    m, n = len(dungeon), len(dungeon[0])
    dp = [[float("inf")] * (n + 1) for _ in range(m + 1)]
    dp[m][n - 1] = dp[m - 1][n] = 1
    for i in range(m - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            dp[i][j] = max(1, min(dp[i + 1][j], dp[i][j + 1]) - dungeon[i][j])
    return dp[0][0]
"""
NEED_ROLLING = """\
def need(dungeon):
    n = len(dungeon[0])
    row = [float("inf")] * (n + 1)
    row[n - 1] = 1
    for cells in reversed(dungeon):
        for j in range(n - 1, -1, -1):
            row[j] = max(1, min(row[j], row[j + 1]) - cells[j])
    return row[0]
"""
NEED_CACHED = """\
from functools import cache
def need(dungeon):
    m, n = len(dungeon), len(dungeon[0])
    @cache
    def go(i, j):
        if i == m or j == n:
            return 1 if (i, j) == (m, n - 1) else float("inf")
        return max(1, min(go(i + 1, j), go(i, j + 1)) - dungeon[i][j])
    return go(0, 0)
"""
NEED_SPARE = """\
def need(dungeon):
    m, n = len(dungeon), len(dungeon[0])
    dp = [[10**9] * (n + 1) for _ in range(m + 1)]
    dp[m][n - 1] = 0
    for i in range(m - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            dp[i][j] = max(0, min(dp[i + 1][j], dp[i][j + 1]) - dungeon[i][j])
    return dp[0][0] + 1
"""
COST = """\
def cost(grid):
    m, n = len(grid), len(grid[0])
    dp = [[10**9] * (n + 1) for _ in range(m + 1)]
    dp[0][1] = 0
    for i in range(1, m + 1):
        for j in range(1, n + 1):
            dp[i][j] = min(dp[i - 1][j], dp[i][j - 1]) + grid[i - 1][j - 1]
    return dp[m][n]
"""
COST_IN_PLACE = """\
def cost(grid):
    m, n = len(grid), len(grid[0])
    for j in range(1, n):
        grid[0][j] += grid[0][j - 1]
    for i in range(1, m):
        grid[i][0] += grid[i - 1][0]
        for j in range(1, n):
            grid[i][j] += min(grid[i - 1][j], grid[i][j - 1])
    return grid[-1][-1]
"""
COST_TRANSPOSED = """\
m, n = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(m)]
dp = [[10**9] * 205 for _ in range(205)]
dp[0][1] = 0
for x in range(1, n + 1):
    for y in range(1, m + 1):
        dp[x][y] = min(dp[x - 1][y], dp[x][y - 1]) + grid[y - 1][x - 1]
print(dp[n][m])
"""
COST_MEMO = """\
def cost(grid):
    memo = {}
    def go(i, j):
        if i < 0 or j < 0:
            return 10**9
        if i == j == 0:
            return grid[0][0]
        if (i, j) not in memo:
            memo[i, j] = min(go(i - 1, j), go(i, j - 1)) + grid[i][j]
        return memo[i, j]
    return go(len(grid) - 1, len(grid[0]) - 1)
"""
WAYS = """\
def ways(obstacleGrid):
    m, n = len(obstacleGrid), len(obstacleGrid[0])
    dp = [[0] * n for _ in range(m)]
    dp[0][0] = 1 - obstacleGrid[0][0]
    for i in range(m):
        for j in range(n):
            if (i or j) and not obstacleGrid[i][j]:
                dp[i][j] = (dp[i - 1][j] if i else 0) + (dp[i][j - 1] if j else 0)
    return dp[-1][-1]
"""
WAYS_ROLLING = """\
def ways(m, n):
    row = [1] * n
    for i in range(1, m):
        for j in range(1, n):
            row[j] = row[j] + row[j - 1]
    return row[-1]
"""
SCORE = """\
def best(board):
    n, MOD = len(board), 10**9 + 7
    score = [[-1] * (n + 1) for _ in range(n + 1)]
    count = [[0] * (n + 1) for _ in range(n + 1)]
    score[n - 1][n - 1], count[n - 1][n - 1] = 0, 1
    for i in range(n - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            if board[i][j] in "XS":
                continue
            around = [(i + 1, j), (i, j + 1), (i + 1, j + 1)]
            top = max(score[a][b] for a, b in around)
            if top >= 0:
                score[i][j] = top + (0 if board[i][j] == "E" else int(board[i][j]))
                count[i][j] = sum(count[a][b] for a, b in around if score[a][b] == top) % MOD
    return [score[0][0], count[0][0]] if score[0][0] >= 0 else [0, 0]
"""
SCORE_IN_PAIRS = """\
def best(board):
    n = len(board)
    dp = [[(-1, 0)] * (n + 1) for _ in range(n + 1)]
    dp[n - 1][n - 1] = (0, 1)
    for i in range(n - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            around = [dp[i + 1][j], dp[i][j + 1], dp[i + 1][j + 1]]
            top = max(around)[0]
            if board[i][j] not in "XS" and top >= 0:
                ways = sum(one[1] for one in around if one[0] == top) % 1000000007
                dp[i][j] = (top + int(board[i][j].replace("E", "0")), ways)
    return [max(0, dp[0][0][0]), dp[0][0][1]]
"""
SCORE_IN_LISTS = """\
def best(board):
    n = len(board)
    dp = [[[-10**9, 0] for _ in range(n + 1)] for _ in range(n + 1)]
    dp[n - 1][n - 1] = [0, 1]
    for i in range(n - 1, -1, -1):
        for j in range(n - 1, -1, -1):
            if board[i][j] in "XS":
                continue
            for a, b in (i + 1, j), (i, j + 1), (i + 1, j + 1):
                if dp[a][b][0] > dp[i][j][0]:
                    dp[i][j] = [dp[a][b][0], 0]
                if dp[a][b][0] == dp[i][j][0]:
                    dp[i][j][1] += dp[a][b][1]
            dp[i][j][0] += int(board[i][j]) if i or j else 0
    return [max(0, dp[0][0][0]), dp[0][0][1] % (10**9 + 7)]
"""
RACE = """\
n, a, b, p, q = map(int, input().split())
MOD = 998244353
win = [[[0, 0] for _ in range(n + 11)] for _ in range(n + 11)]
win[n] = [[1, 1] for _ in range(n + 11)]
by_p, by_q = pow(p, MOD - 2, MOD), pow(q, MOD - 2, MOD)
for i in range(n - 1, a - 1, -1):
    for j in range(n - 1, b - 1, -1):
        win[i][j][0] = sum(win[min(i + k, n)][j][1] for k in range(1, p + 1)) * by_p % MOD
        win[i][j][1] = sum(win[i][min(j + k, n)][0] for k in range(1, q + 1)) * by_q % MOD
print(win[a][b][0])
"""
_PROBLEMS = {
    "dungeon": (NEED, NEED_ROLLING, NEED_CACHED, NEED_SPARE),
    "min-path-sum": (COST, COST_IN_PLACE, COST_TRANSPOSED, COST_MEMO),
    "unique-paths": (WAYS, WAYS_ROLLING),
    "max-score": (SCORE, SCORE_IN_PAIRS, SCORE_IN_LISTS),
    "sugoroku": (RACE,),
}


def spoilt(source, old, new):
    """The problem, and the solution with one change."""
    assert old in source
    name = next(name for name, sources in _PROBLEMS.items() if source in sources)
    return PROBLEMS[name], Submission(source.replace(old, new), "python")
