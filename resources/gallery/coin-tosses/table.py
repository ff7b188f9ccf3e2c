def mostly_heads(n, p):
    dp = [[0.0] * (n + 1) for _ in range(n + 1)]
    dp[0][0] = 1.0
    for i in range(n):
        for h in range(i + 1):
            dp[i+1][h] += dp[i][h] * (1 - p[i])
            dp[i+1][h+1] += dp[i][h] * p[i]
    return sum(dp[n][h] for h in range(n // 2 + 1, n + 1))


n = int(input())
p = list(map(float, input().split()))
print(f"{mostly_heads(n, p):.12f}")
