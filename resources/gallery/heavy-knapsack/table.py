from math import inf


def best_heavy_load(items, limit):
    total = sum(v for _, v in items)
    dp = [0] + [inf] * total
    for w, v in items:
        for t in range(total, v - 1, -1):
            dp[t] = min(dp[t], dp[t-v] + w)
    return max(t for t in range(total + 1) if dp[t] <= limit)


n, limit = map(int, input().split())
items = [list(map(int, input().split())) for _ in range(n)]
print(best_heavy_load(items, limit))
