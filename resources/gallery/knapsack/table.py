def best_load(weights, values, limit):
    n = len(weights)
    dp = [[0] * (limit + 1) for _ in range(n + 1)]
    for i in range(1, n + 1):
        w, v = weights[i-1], values[i-1]
        for c in range(limit + 1):
            if c < w:
                dp[i][c] = dp[i-1][c]
            else:
                dp[i][c] = max(dp[i-1][c],
                               dp[i-1][c-w] + v)
    return dp[n][limit]


n, limit = map(int, input().split())
weights, values = [0] * n, [0] * n
for i in range(n):
    weights[i], values[i] = map(int, input().split())
print(best_load(weights, values, limit))
