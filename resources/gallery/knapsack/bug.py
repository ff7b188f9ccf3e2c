def pack_bag(items, limit):
    dp = [0] * (limit + 1)
    for w, v in items:
        for c in range(w, limit + 1):
            dp[c] = max(dp[c], dp[c-w] + v)
    return dp[limit]


n, limit = map(int, input().split())
items = [list(map(int, input().split())) for _ in range(n)]
print(pack_bag(items, limit))
