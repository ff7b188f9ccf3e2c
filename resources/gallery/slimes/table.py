from math import inf


def cheapest_merge(n, a):
    dp = [[0] * n for _ in range(n)]
    for gap in range(1, n):
        for i in range(n - gap):
            j = i + gap
            best = inf
            for k in range(i, j):
                best = min(best, dp[i][k] + dp[k+1][j])
            size = sum(a[i:j+1])
            dp[i][j] = best + size
    return dp[0][n-1]


n = int(input())
a = list(map(int, input().split()))
print(cheapest_merge(n, a))
