from math import inf


def cheapest_leaps(n, k, h):
    dp = [0] + [inf] * (n - 1)
    for i in range(1, n):
        for j in range(max(0, i - k), i):
            dp[i] = min(dp[i], dp[j] + abs(h[i] - h[j]))
    return dp[n-1]


n, k = map(int, input().split())
h = list(map(int, input().split()))
print(cheapest_leaps(n, k, h))
