def best_load(items, limit):
    n = len(items)
    dp = [[0] * (limit + 1) for _ in range(n + 1)]
    for i in range(1, n + 1):
        w, v = items[i-1]
        for c in range(limit + 1):
            if c < w:
                dp[i][c] = dp[i-1][c]
            else:
                dp[i][c] = max(dp[i-1][c],
                               dp[i-1][c-w] + v)
    return dp[n][limit]


n, limit = map(int, input().split())
items = [list(map(int, input().split())) for _ in range(n)]
print(best_load(items, limit))
