def best_lead(n, a):
    dp = [[0] * n for _ in range(n)]
    for i in range(n - 1, -1, -1):
        dp[i][i] = a[i]
        for j in range(i + 1, n):
            dp[i][j] = max(a[i] - dp[i+1][j],
                           a[j] - dp[i][j-1])
    return dp[0][n-1]


n = int(input())
a = list(map(int, input().split()))
print(best_lead(n, a))
