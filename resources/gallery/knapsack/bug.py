def pack_bag(weights, values, limit):
    dp = [0] * (limit + 1)
    for w, v in zip(weights, values):
        for c in range(w, limit + 1):
            dp[c] = max(dp[c], dp[c-w] + v)
    return dp[limit]


n, limit = map(int, input().split())
weights, values = [0] * n, [0] * n
for i in range(n):
    weights[i], values[i] = map(int, input().split())
print(pack_bag(weights, values, limit))
