"""Small programs of the kind that learners write. Each makes the one mistake that it is asked to."""

from math import inf


def dungeon(grid, slip=None, outside=inf):
    """With a padding row and column at the end."""
    m, n = len(grid), len(grid[0])
    dp = [[0 if slip == "zero outside" else outside] * (n + 1) for _ in range(m + 1)]
    least = 0 if slip == "alive at 0" else 1
    dp[m][n - 1] = dp[m - 1][n] = 1
    for r in reversed(range(m)):
        for c in reversed(range(n)):
            options = [dp[r + 1][c], dp[r][c + 1]]
            if slip == "max inside":
                options = [option for option in options if option != outside]
            go = max(options) if slip in ("max", "max inside") else min(options)
            need = go + grid[r][c] if slip == "add" else go - grid[r][c]
            dp[r][c] = need if slip == "no clamp" else max(least, need)
            if slip == "clamp below 0":
                dp[r][c] = 1 if need < 0 else need
    return dp


def dungeon_memo(grid):
    m, n = len(grid), len(grid[0])
    memo = [[-1] * n for _ in range(m)]

    def need(r, c):
        if (r, c) == (m - 1, n - 1):
            return max(1, 1 - grid[r][c])
        if r == m or c == n:
            return inf
        if memo[r][c] == -1:
            memo[r][c] = max(1, min(need(r, c + 1), need(r + 1, c)) - grid[r][c])
        return memo[r][c]

    need(0, 0)
    return memo


def dungeon_from_the_start(grid):
    """The classic wrong idea."""
    kept = {}
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            before = [kept[other] for other in ((r, c - 1), (r - 1, c)) if other in kept] or [(1, 0)]
            offers = [(max(need, 1 - gain - cell), gain + cell) for need, gain in before]
            kept[r, c] = min(offers, key=lambda offer: (offer[0], -offer[1]))
    return [[kept[r, c][0] for c in range(len(row))] for r, row in enumerate(grid)]


def max_score(board, slip=None, nothing=(-1, 0)):
    """From S, with no padding."""
    m, n = len(board), len(board[0])
    dp = [[nothing] * n for _ in range(m)]
    dp[-1][-1] = (0, 1)
    for r in reversed(range(m)):
        for c in reversed(range(n)):
            if board[r][c] == "S" or (board[r][c] == "X" and slip != "ignore walls"):
                continue
            best, ways = None, 0
            for down, right in [(1, 0), (0, 1), (1, 1)][: 2 if slip == "no diagonal" else 3]:
                if r + down == m or c + right == n:
                    continue
                score, count = dp[r + down][c + right]
                if not count and slip != "read walls":
                    continue
                if best is None or (score < best if slip == "min" else score > best):
                    best, ways = score, ways + count if slip == "keep counts" else count
                elif score == best:
                    ways = count if slip == "replace on a tie" else ways + count
                elif slip == "keep counts":
                    ways += count
            if best is not None:
                coins = int(board[r][c]) if board[r][c].isdigit() and slip != "no coins" else 0
                dp[r][c] = (best + coins, ways)
    return dp


def max_score_counting_ties(board):
    scores = [[score for score, _ in row] + [-1] for row in max_score(board)] + [[-1] * (len(board[0]) + 1)]

    def ties(r, c):
        near = [scores[r + 1][c], scores[r][c + 1], scores[r + 1][c + 1]]
        return near.count(max(near)) if max(near) >= 0 else 1

    return [
        [(score, ties(r, c)) if score >= 0 else (-1, 0) for c, score in enumerate(row[:-1])]
        for r, row in enumerate(scores[:-1])
    ]


def max_score_from_zeros(board):
    """It skips walls, but takes a cell that no path reaches for a score of 0."""
    m, n = len(board), len(board[0])
    dp = [[(0, 0)] * n for _ in range(m)]
    dp[-1][-1] = (0, 1)
    for r in reversed(range(m)):
        for c in reversed(range(n)):
            near = [(r + 1, c), (r, c + 1), (r + 1, c + 1)]
            near = [dp[y][x] for y, x in near if y < m and x < n and board[y][x] != "X"]
            if near and board[r][c] != "X":
                best = max(near)[0]
                dp[r][c] = best + int(board[r][c].strip("SE") or 0), sum(k for s, k in near if s == best)
    return dp


def min_path_sum(grid, slip=None, outside=inf):
    """With a padding row and column at the start."""
    m, n = len(grid), len(grid[0])
    dp = [[0 if slip == "zero outside" else outside] * (n + 1) for _ in range(m + 1)]
    dp[0][1] = dp[1][0] = 0
    for r in range(m):
        for c in range(n):
            dp[r + 1][c + 1] = (max if slip == "max" else min)(dp[r][c + 1], dp[r + 1][c]) + grid[r][c]
    return dp


def unique_paths(grid, slip=None):
    m, n = len(grid), len(grid[0])
    dp = [[0] * n for _ in range(m)]
    for r in range(m):
        for c in range(n):
            up, left = dp[r - 1][c] if r else 0, dp[r][c - 1] if c else 0
            if grid[r][c] and slip != "ignore walls":
                continue
            if (r, c) == (0, 0) or (slip == "ones along the edge" and 0 in (r, c)):
                dp[r][c] = 1
            else:
                dp[r][c] = max(up, left) if slip == "max" else up + left + (slip == "add one")
    return dp


def from_the_goal(grid, cell, seed, outside):
    """`cell` gives a value from the two neighbours and the grid's own."""
    m, n = len(grid), len(grid[0])
    dp = [[outside] * (n + 1) for _ in range(m + 1)]
    dp[m][n - 1] = seed
    for r in reversed(range(m)):
        for c in reversed(range(n)):
            dp[r][c] = cell((dp[r + 1][c], dp[r][c + 1]), grid[r][c])
    return [row[:n] for row in dp[:m]]


def dungeon_deficit(grid):
    return from_the_goal(grid, lambda near, value: min(0, max(near) + value), 0, -inf)


def dungeon_spare_health(grid):
    return from_the_goal(grid, lambda near, value: max(0, min(near) - value), 0, inf)


def dungeon_on_leaving(grid):
    m, n = len(grid), len(grid[0])
    dp = [[1] * n for _ in range(m)]
    for r in reversed(range(m)):
        for c in reversed(range(n)):
            near = [(y, x) for y, x in ((r + 1, c), (r, c + 1)) if y < m and x < n]
            dp[r][c] = min((max(1, dp[y][x] - grid[y][x]) for y, x in near), default=1)
    return dp


def unique_paths_memo(grid, edges_are_bases=False):
    """From the start, as a dictionary. It stores its base case, but no wall."""
    m, n, memo = len(grid), len(grid[0]), {}

    def ways(r, c):
        if r == m or c == n or grid[r][c]:
            return 0
        if edges_are_bases and (r == m - 1 or c == n - 1):
            return 1
        if (r, c) not in memo:
            memo[r, c] = 1 if (r, c) == (m - 1, n - 1) else ways(r + 1, c) + ways(r, c + 1)
        return memo[r, c]

    ways(0, 0)
    return memo
