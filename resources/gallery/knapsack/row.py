def best_load(items, limit):
    dp = [0] * (limit + 1)
    for w, v in items:
        for c in range(limit, w - 1, -1):
            dp[c] = max(dp[c], dp[c-w] + v)
    return dp[limit]


n, limit = map(int, input().split())
items = [list(map(int, input().split())) for _ in range(n)]
print(best_load(items, limit))
